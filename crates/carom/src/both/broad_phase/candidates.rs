//! The lists of pairs that may meet: rebuilt when much has moved, and mended when little has.

use super::body::{Bodies, Path, Response};
use super::boxes::{fat_box, needed, needed_on, reaches};
use super::math::Aabb;
use super::{BroadPhase, Place};
use crate::base::cache::prefetch;
use crate::base::each::Each;
use crate::base::threads::for_each_run;
use crate::base::tuning::Tuning;

/// Once more than one awake collider in this many is loose, rebuilding the hash is cheaper.
const LOOSE_SHARE: usize = 16;

/// Colliders for one thread at a time.
const RUN: usize = 512;

impl BroadPhase {
    /// The colliders that were placed since the candidates were last brought up to date.
    pub(crate) fn moved(&self) -> &[u32] {
        &self.moved
    }

    /// Brings the candidates up to date with the edits since the last step.
    pub(crate) fn pair_edits(&mut self, bodies: &Bodies) {
        if std::mem::take(&mut self.edited) {
            // The pairs of a collider that was placed are about to be listed again.
            let stays = |pair: &[u32; 2]| {
                bodies.response(*pair) == Response::Collide
                    && pair.iter().all(|&collider| !self.proxies[collider as usize].moved)
            };
            self.colliding.retain(stays);
            self.apart.retain(stays);
            self.watched.retain(|&pair| bodies.response(pair) == Response::Watch);
        }
        let mut found = std::mem::take(&mut self.found);
        for index in 0..self.moved.len() {
            let collider = self.moved[index];
            self.proxies[collider as usize].moved = false;
            if self.proxies[collider as usize].place != Place::Nowhere {
                // Those that are still to come will find this one.
                self.overlapping(collider, self.bounds(collider), &mut found, |other| {
                    !self.proxies[other as usize].moved
                });
                self.list(bodies, &found);
            }
        }
        self.moved.clear();
        self.found = found;
    }

    /// The candidates that may need a new contact.
    pub(crate) fn apart(&self) -> &[[u32; 2]] {
        if self.age < 2 { &self.colliding } else { &self.apart }
    }

    /// Drops the pairs that have a contact from [`Self::apart`]. It is called once in each step.
    pub(crate) fn forget_in_contact(&mut self, has_contact: impl Fn([u32; 2]) -> bool) {
        if self.age == 1 {
            self.apart.clone_from(&self.colliding);
        }
        self.age = 2.min(self.age + 1);
        if self.age == 2 {
            self.apart.retain(|&pair| !has_contact(pair));
        }
    }

    /// Takes note of a pair that has lost its contact.
    pub(crate) fn note_apart(&mut self, pair: [u32; 2]) {
        if self.age == 2 {
            self.apart.push(pair);
            self.changes += 1;
        }
    }

    /// Finds every pair that may meet along the paths that the solver proposed.
    pub(crate) fn find_candidates(&mut self, bodies: &Bodies, contacts: usize, tuning: &Tuning) {
        self.measure_boxes(bodies, tuning);
        self.is_pile = contacts > self.moving.len();
        self.mend(bodies, tuning);
    }

    /// Lists all the pairs anew, as it must when bodies join or leave a tangle.
    pub(crate) fn pair_all(&mut self, bodies: &Bodies, tuning: &Tuning) {
        self.measure_boxes(bodies, tuning);
        self.rebuild(bodies, tuning);
    }

    fn measure_boxes(&mut self, bodies: &Bodies, tuning: &Tuning) {
        let awake = || bodies.awake.iter().flat_map(|&body| &bodies.states[body].colliders[..]);
        if self.moving.is_empty() {
            self.moving.reserve(bodies.awake.len());
            self.moving.extend(awake());
        }
        debug_assert_eq!(awake().count(), self.moving.len());
        self.boxes.resize(self.moving.len(), Aabb::EMPTY);
        let (moving, anchor) = (&self.moving, self.anchor);
        for_each_run(&mut self.boxes, RUN, |first, boxes| {
            for (bounds, &collider) in boxes.iter_mut().zip(&moving[first..]) {
                *bounds = needed(bodies, collider, anchor, tuning);
            }
        });
    }

    fn mend(&mut self, bodies: &Bodies, tuning: &Tuning) {
        let fits = |broad: &Self, index: usize| {
            broad.bounds(broad.moving[index]).contains(broad.boxes[index])
        };
        let spare = (self.moving.len() / LOOSE_SHARE).checked_sub(self.changes + self.moved.len());
        let mut escaped = (0..self.moving.len()).filter(|&index| !fits(self, index));
        if bodies.any_tangled || spare.is_none_or(|spare| escaped.nth(spare).is_some()) {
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
            if let Place::Resting(leaf) = proxy.place {
                self.resting.remove(leaf);
            }
            *bounds = fat_box(*bounds, self.is_pile, tuning);
            (proxy.bounds, proxy.place) = (*bounds, Place::Hash(item));
        }
        for collider in self.moved.drain(..) {
            self.proxies[collider as usize].moved = false;
        }
        // Every new collider passes through the tree, which need not stay large enough for a level.
        if self.moving.len() > 2 * self.hashed.len() + RUN {
            (self.loose, self.moved) = Default::default();
        }
        self.loose.clear();
        self.apart.clear();
        (self.changes, self.age) = (0, 0);
        self.hashed.clone_from(&self.moving);
        self.hash.rebuild_from(&self.boxes);
        self.found.clear();
        if bodies.any_tangled {
            self.find_untangled_pairs(bodies);
        } else {
            self.hash.find_pairs(&mut self.found);
        }

        let (hashed, boxes, found, resting) =
            (&self.hashed, &self.boxes, &self.found, &self.resting);
        let pairs = self.gather.run(hashed.len() + found.len(), 4 * RUN, |range, pairs| {
            let mut note = |pair: [u32; 2]| pairs.push((pair, bodies.response(pair)));
            for index in range {
                for &item in found.get(index + 8).into_iter().flatten() {
                    prefetch(&bodies.colliders[hashed[item as usize]]);
                }
                match found.get(index) {
                    Some(items) => note(items.each(|item| hashed[item as usize])),
                    None => resting.visit_overlaps(boxes[index - found.len()], |other| {
                        if reaches(bodies, other, (self.anchor, boxes[index - found.len()]), tuning)
                        {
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

    /// The pairs within a tangle are too many to list, so only the others search.
    fn find_untangled_pairs(&mut self, bodies: &Bodies) {
        let is_tangled = |item: u32| bodies.is_tangled(self.hashed[item as usize]);
        for item in (0..self.hashed.len() as u32).filter(|&item| !is_tangled(item)) {
            self.hash.visit_overlaps(self.boxes[item as usize], |other| {
                if other < item || is_tangled(other) {
                    self.found.push([other, item]);
                }
                true
            });
        }
    }

    /// Follows a collider onto a new path, and fills `found` with the pairs that it may meet there.
    pub(crate) fn follow(
        &mut self,
        bodies: &Bodies,
        collider: u32,
        tuning: &Tuning,
        found: &mut Vec<[u32; 2]>,
    ) {
        let (before, bounds) =
            (self.bounds(collider), needed(bodies, collider, self.anchor, tuning));
        let is_inside = before.contains(bounds);
        if !is_inside {
            self.move_proxy(collider, fat_box(bounds, self.is_pile, tuning), true);
            self.changes += 1;
        }
        let region = if is_inside { bounds } else { self.bounds(collider) };
        self.overlapping(collider, region, found, |other| {
            prefetch(&bodies.colliders[other]);
            prefetch(&self.proxies[other as usize]);
            true
        });
        found.iter().for_each(|&[other, _]| prefetch(bodies.path(bodies.colliders[other].body)));
        found.retain(|&[other, _]| reaches(bodies, other, (self.anchor, region), tuning));
        for index in (0..found.len()).filter(|_| !is_inside) {
            // What met the old box is listed already.
            let other = found[index][0];
            if !before.overlaps(self.bounds(other))
                || !reaches(bodies, other, (self.anchor, before), tuning)
            {
                self.list(bodies, &found[index..=index]);
            }
        }
    }

    /// The pairs that [`Self::follow`] would find on another path, with no change to the boxes.
    pub(crate) fn foresee(
        &self,
        bodies: &Bodies,
        (collider, path): (u32, &Path),
        tuning: &Tuning,
        found: &mut Vec<[u32; 2]>,
    ) {
        let region = needed_on(path, &bodies.colliders[collider], self.anchor, tuning);
        self.overlapping(collider, region, found, |other| {
            reaches(bodies, other, (self.anchor, region), tuning)
        });
    }

    /// [`Self::follow`], where the pairs only need to be listed.
    pub(crate) fn keep_up(&mut self, bodies: &Bodies, collider: u32, tuning: &Tuning) {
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
        self.visit_boxes(region, &mut |other| {
            if other != collider && wanted(other) {
                found.push([other, collider]);
            }
        });
    }

    fn list(&mut self, bodies: &Bodies, pairs: &[[u32; 2]]) {
        for &pair in pairs {
            match bodies.response(pair) {
                _ if bodies.are_tangled(pair) => continue,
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
