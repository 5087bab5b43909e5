//! Where every collider is, and which pairs may meet.
//!
//! Each collider has a box that holds it, with half the contact margin, for all of its path. Every
//! pair whose boxes overlap is a candidate, if one of the two is awake. The boxes of one step
//! therefore also give the contacts of the next, and serve the queries in between.

mod search;

use super::body::{Bodies, BodyKind, Response};
use super::dim::rotate;
use super::index::{self, Aabb, SpatialHash, Tree};
use super::shape::{Convex, Core};
use crate::base::cache::prefetch;
use crate::base::id::{NONE, push_thriftily};
use crate::base::threads::{Gather, for_each_run};
use crate::base::tuning::Tuning;

/// Once more than one awake collider in this many is loose, rebuilding the hash is cheaper.
const LOOSE_SHARE: usize = 16;

/// Colliders for one thread at a time.
const RUN: usize = 512;

/// The structure that holds a collider.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Home {
    #[default]
    Nowhere,
    Hash(u32),
    Loose(u32),
    Resting(u32),
}

#[derive(Clone, Copy, Debug)]
struct Proxy {
    bounds: Aabb,
    home: Home,
    /// Whether its pairs have yet to be looked for.
    unpaired: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Broad {
    proxies: Vec<Proxy>,
    /// The awake colliders as of the last rebuild. One that has left since is `NONE`.
    hash: SpatialHash,
    hashed: Vec<u32>,
    /// Awake colliders that have left their box since.
    loose: Tree,
    /// Static and sleeping colliders.
    resting: Tree,
    unpaired: Vec<u32>,
    /// The candidates that push, and those that only report. Some are stale or listed twice.
    pub(super) colliding: Vec<[u32; 2]>,
    pub(super) watched: Vec<[u32; 2]>,
    /// Those that push and have no contact, and some that have. It is kept only from the second
    /// step after a rebuild, as in a pile, where nearly all have one.
    apart: Vec<[u32; 2]>,
    /// Whether there are more contacts than awake colliders.
    is_pile: bool,
    /// Steps since the last rebuild, up to 2.
    age: u8,
    /// How many changes those lists have had since the last rebuild.
    changes: usize,
    /// Whether an edit may have changed what a listed pair does.
    edited: bool,
    /// The awake colliders. It is emptied whenever they may have changed.
    moving: Vec<u32>,
    boxes: Vec<Aabb>,
    found: Vec<[u32; 2]>,
    gather: Gather<([u32; 2], Response)>,
}

/// The box that a collider needs for the rest of its path.
#[inline]
fn needed(bodies: &Bodies, collider: u32, tuning: &Tuning) -> Aabb {
    let state = &bodies.colliders[collider];
    let bounds = bodies.path(state.body).bounds_of(state, tuning.timestep);
    let rounding = 4.0 * f32::EPSILON * bounds.min.abs().max(bounds.max.abs()).max_element();
    bounds.grown(0.5 * tuning.margin + rounding)
}

/// Room to spare, so that a body that only trembles keeps its box. In a pile, more room adds few
/// pairs, and lets it sway.
#[inline]
fn roomy(bounds: Aabb, in_pile: bool, tuning: &Tuning) -> Aabb {
    let sway = if in_pile { 0.05 * (bounds.max - bounds.min).min_element() } else { 0.0 };
    bounds.grown(sway.max(0.25 * tuning.margin).min(2.5 * tuning.margin))
}

/// False if `collider` is a static half-space, whose box is everything, and `region` is clear of it.
#[inline]
fn reaches(bodies: &Bodies, collider: u32, region: Aabb, tuning: &Tuning) -> bool {
    let state = &bodies.colliders[collider];
    let Some(Convex { core: Core::HalfSpace { point, normal }, .. }) =
        state.shape.as_convex().filter(|_| state.kind == BodyKind::Static)
    else {
        return true;
    };
    let pose = bodies.path(state.body).pose_of(state);
    let (outward, apart) =
        (rotate(pose.rotation, *normal), region.center() - pose.to_world(*point));
    let rounding = 8.0 * f32::EPSILON * (apart.abs() + region.max.abs()).element_sum();
    apart.dot(outward) <= region.half_extents().dot(outward.abs()) + tuning.margin + rounding
}

impl Broad {
    /// Takes note of a collider that is new, moved, edited or woken.
    pub(crate) fn place(&mut self, bodies: &Bodies, collider: u32, tuning: &Tuning) {
        let empty = Proxy { bounds: Aabb::EMPTY, home: Home::Nowhere, unpaired: false };
        while self.proxies.len() <= collider as usize {
            push_thriftily(&mut self.proxies, empty);
        }
        let bounds = roomy(needed(bodies, collider, tuning), false, tuning);
        let is_awake = bodies.states[bodies.colliders[collider].body].is_awake();
        self.rehouse(collider, bounds, is_awake);
        self.edited = true;
        self.pair_later(collider);
    }

    /// Has the pairs of a collider looked for before they are next needed.
    pub(super) fn pair_later(&mut self, collider: u32) {
        self.moving.clear();
        if !std::mem::replace(&mut self.proxies[collider as usize].unpaired, true) {
            self.unpaired.push(collider);
        }
    }

    /// Moves a collider that has gone to sleep in among those that do not move.
    pub(super) fn rest(&mut self, collider: u32) {
        self.rehouse(collider, self.bounds(collider), false);
        self.moving.clear();
        self.changes += 1;
    }

    pub(crate) fn remove(&mut self, collider: u32) {
        self.evict(collider);
        self.moving.clear();
        self.edited = true;
    }

    #[inline]
    pub(crate) fn bounds(&self, collider: u32) -> Aabb {
        self.proxies[collider as usize].bounds
    }

    /// Starts to fetch what is known of a collider.
    #[inline]
    pub(super) fn prefetch(&self, collider: u32) {
        prefetch(&self.proxies[collider as usize]);
    }

    /// Starts to fetch the boxes that a search about a collider would read.
    #[inline]
    pub(super) fn prefetch_around(&self, collider: u32) {
        self.hash.prefetch_around(self.bounds(collider));
    }

    /// The hash of the awake colliders, as of its last rebuild.
    pub(crate) fn hash(&self) -> Option<&SpatialHash> {
        (!self.hashed.is_empty()).then_some(&self.hash)
    }

    fn evict(&mut self, collider: u32) {
        match std::mem::take(&mut self.proxies[collider as usize].home) {
            Home::Loose(leaf) => self.loose.remove(leaf),
            Home::Resting(leaf) => self.resting.remove(leaf),
            Home::Hash(item) => self.hashed[item as usize] = NONE,
            Home::Nowhere => {}
        }
    }

    fn rehouse(&mut self, collider: u32, bounds: Aabb, is_awake: bool) {
        self.evict(collider);
        let proxy = &mut self.proxies[collider as usize];
        proxy.bounds = bounds;
        proxy.home = if is_awake {
            Home::Loose(self.loose.insert(bounds, collider))
        } else {
            Home::Resting(self.resting.insert(bounds, collider))
        };
    }

    /// The colliders that were placed since the candidates were last brought up to date.
    pub(super) fn unpaired(&self) -> &[u32] {
        &self.unpaired
    }

    /// Brings the candidates up to date with the edits since the last step.
    pub(super) fn pair_edits(&mut self, bodies: &Bodies) {
        if std::mem::take(&mut self.edited) {
            // The pairs of a collider that was placed are about to be listed again.
            let stays = |pair: &[u32; 2]| {
                bodies.response(*pair) == Response::Collide
                    && pair.iter().all(|&collider| !self.proxies[collider as usize].unpaired)
            };
            self.colliding.retain(stays);
            self.apart.retain(stays);
            self.watched.retain(|&pair| bodies.response(pair) == Response::Watch);
        }
        let mut found = std::mem::take(&mut self.found);
        for index in 0..self.unpaired.len() {
            let collider = self.unpaired[index];
            self.proxies[collider as usize].unpaired = false;
            if self.proxies[collider as usize].home != Home::Nowhere {
                // Those that are still to come will find this one.
                self.overlapping(collider, self.bounds(collider), &mut found, |other| {
                    !self.proxies[other as usize].unpaired
                });
                self.list(bodies, &found);
            }
        }
        self.unpaired.clear();
        self.found = found;
    }

    /// The candidates that may need a new contact.
    pub(super) fn apart(&self) -> &[[u32; 2]] {
        if self.age < 2 { &self.colliding } else { &self.apart }
    }

    /// Drops the pairs that have a contact from [`Self::apart`]. It is called once in each step.
    pub(super) fn forget_in_contact(&mut self, has_contact: impl Fn([u32; 2]) -> bool) {
        if self.age == 1 {
            self.apart.clone_from(&self.colliding);
        }
        self.age = 2.min(self.age + 1);
        if self.age == 2 {
            self.apart.retain(|&pair| !has_contact(pair));
        }
    }

    /// Takes note of a pair that has lost its contact.
    pub(super) fn note_apart(&mut self, pair: [u32; 2]) {
        if self.age == 2 {
            self.apart.push(pair);
            self.changes += 1;
        }
    }

    /// Finds every pair that may meet along the paths that the solver proposed.
    pub(super) fn find_candidates(&mut self, bodies: &Bodies, contacts: usize, tuning: &Tuning) {
        let awake = || bodies.awake.iter().flat_map(|&body| &bodies.states[body].colliders[..]);
        if self.moving.is_empty() {
            self.moving.reserve(bodies.awake.len());
            self.moving.extend(awake());
        }
        debug_assert_eq!(awake().count(), self.moving.len());
        self.is_pile = contacts > self.moving.len();
        self.boxes.resize(self.moving.len(), Aabb::EMPTY);
        let moving = &self.moving;
        for_each_run(&mut self.boxes, RUN, |first, boxes| {
            for (bounds, &collider) in boxes.iter_mut().zip(&moving[first..]) {
                *bounds = needed(bodies, collider, tuning);
            }
        });
        let fits = |broad: &Self, index: usize| {
            broad.bounds(broad.moving[index]).contains(broad.boxes[index])
        };
        let spare =
            (self.moving.len() / LOOSE_SHARE).checked_sub(self.changes + self.unpaired.len());
        let mut escaped = (0..self.moving.len()).filter(|&index| !fits(self, index));
        if spare.is_none_or(|spare| escaped.nth(spare).is_some()) {
            return self.rebuild(bodies, tuning);
        }
        self.pair_edits(bodies);
        for index in 0..self.moving.len() {
            if !fits(self, index) {
                self.keep_up(bodies, self.moving[index], tuning);
            }
        }
    }

    fn rebuild(&mut self, bodies: &Bodies, tuning: &Tuning) {
        for (item, (&collider, bounds)) in (0..).zip(self.moving.iter().zip(&mut self.boxes)) {
            let proxy = &mut self.proxies[collider as usize];
            if let Home::Resting(leaf) = proxy.home {
                self.resting.remove(leaf);
            }
            *bounds = roomy(*bounds, self.is_pile, tuning);
            (proxy.bounds, proxy.home) = (*bounds, Home::Hash(item));
        }
        for collider in self.unpaired.drain(..) {
            self.proxies[collider as usize].unpaired = false;
        }
        // Every new collider passes through the tree, which need not stay large enough for a level.
        if self.moving.len() > 2 * self.hashed.len() + RUN {
            (self.loose, self.unpaired) = Default::default();
        }
        self.loose.clear();
        self.apart.clear();
        (self.changes, self.age) = (0, 0);
        self.hashed.clone_from(&self.moving);
        self.hash.rebuild_from(&self.boxes);
        self.found.clear();
        self.hash.find_pairs(&mut self.found);

        let (hashed, boxes, found, resting) =
            (&self.hashed, &self.boxes, &self.found, &self.resting);
        let pairs = self.gather.run(hashed.len() + found.len(), 4 * RUN, |range, pairs| {
            let mut note = |pair: [u32; 2]| pairs.push((pair, bodies.response(pair)));
            for index in range {
                for &item in found.get(index + 8).into_iter().flatten() {
                    prefetch(&bodies.colliders[hashed[item as usize]]);
                }
                match found.get(index) {
                    Some(items) => note(items.map(|item| hashed[item as usize])),
                    None => resting.visit_overlaps(boxes[index - found.len()], |other| {
                        if reaches(bodies, other, boxes[index - found.len()], tuning) {
                            note([other, hashed[index - found.len()]]);
                        }
                        true
                    }),
                }
            }
        });
        self.colliding.clear();
        self.watched.clear();
        for (pair, response) in pairs {
            match response {
                Response::Collide => self.colliding.push(pair),
                Response::Watch => self.watched.push(pair),
                Response::None => {}
            }
        }
    }

    /// Follows a collider onto a new path, and fills `found` with the pairs that it may meet there.
    pub(super) fn follow(
        &mut self,
        bodies: &Bodies,
        collider: u32,
        tuning: &Tuning,
        found: &mut Vec<[u32; 2]>,
    ) {
        let (before, bounds) = (self.bounds(collider), needed(bodies, collider, tuning));
        let is_inside = before.contains(bounds);
        if !is_inside {
            self.rehouse(collider, roomy(bounds, self.is_pile, tuning), true);
            self.changes += 1;
        }
        let region = if is_inside { bounds } else { self.bounds(collider) };
        self.overlapping(collider, region, found, |other| {
            prefetch(&bodies.colliders[other]);
            prefetch(&self.proxies[other as usize]);
            true
        });
        found.iter().for_each(|&[other, _]| prefetch(bodies.path(bodies.colliders[other].body)));
        found.retain(|&[other, _]| reaches(bodies, other, region, tuning));
        for index in (0..found.len()).filter(|_| !is_inside) {
            // What met the old box is listed already.
            let other = found[index][0];
            if !before.overlaps(self.bounds(other)) || !reaches(bodies, other, before, tuning) {
                self.list(bodies, &found[index..=index]);
            }
        }
    }

    /// [`Self::follow`], where the pairs only need to be listed.
    pub(super) fn keep_up(&mut self, bodies: &Bodies, collider: u32, tuning: &Tuning) {
        let mut found = std::mem::take(&mut self.found);
        self.follow(bodies, collider, tuning, &mut found);
        self.found = found;
    }

    fn overlapping(
        &self,
        collider: u32,
        region: Aabb,
        found: &mut Vec<[u32; 2]>,
        wanted: impl Fn(u32) -> bool,
    ) {
        found.clear();
        self.visit_overlaps(region, &mut |other| {
            if other != collider && wanted(other) {
                found.push([other, collider]);
            }
        });
    }

    fn list(&mut self, bodies: &Bodies, pairs: &[[u32; 2]]) {
        for &pair in pairs {
            match bodies.response(pair) {
                Response::Collide => {
                    self.colliding.push(pair);
                    self.apart.push(pair);
                }
                Response::Watch => self.watched.push(pair),
                Response::None => continue,
            }
            self.changes += 1;
        }
    }
}
