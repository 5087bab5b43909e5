//! Where every collider is, and which pairs may meet.
//!
//! Each collider has a box that holds it, with half the contact margin, for all of its path. Every
//! pair whose boxes overlap is a candidate, if one of the two is awake. The boxes of one step
//! therefore also give the contacts of the next, and serve the queries in between.

mod anchor;
mod boxes;
mod candidates;
mod search;
mod stored;

use super::body::{self, Bodies, Response};
use super::dim::DVector;
use super::index::{self, SpatialHash, Tree};
use super::math::Aabb;
use super::{dim, math, shape};
use crate::base::cache::prefetch;
use crate::base::id::{NONE, push_thriftily};
use crate::base::threads::Gather;
use crate::base::tuning::Tuning;
use boxes::{fat_box, needed};

/// The structure that holds a collider.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Place {
    #[default]
    Nowhere,
    Hash(u32),
    Loose(u32),
    Resting(u32),
}

#[derive(Clone, Copy, Debug)]
struct Proxy {
    bounds: Aabb,
    place: Place,
    /// Whether its pairs have yet to be looked for.
    moved: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    /// The absolute position that all boxes count from.
    anchor: DVector,
    proxies: Vec<Proxy>,
    /// The awake colliders as of the last rebuild. One that has left since is `NONE`.
    hash: SpatialHash,
    hashed: Vec<u32>,
    /// Awake colliders that have left their box since.
    loose: Tree,
    /// Static and sleeping colliders.
    resting: Tree,
    moved: Vec<u32>,
    /// The candidates that push, and those that only report. Some are stale or listed twice.
    pub(crate) colliding: Vec<[u32; 2]>,
    pub(crate) watched: Vec<[u32; 2]>,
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

impl BroadPhase {
    /// Takes note of a collider that is new, moved, edited or woken.
    pub(crate) fn place(&mut self, bodies: &Bodies, collider: u32, tuning: &Tuning) {
        let empty = Proxy { bounds: Aabb::EMPTY, place: Place::Nowhere, moved: false };
        while self.proxies.len() <= collider as usize {
            push_thriftily(&mut self.proxies, empty);
        }
        let bounds = fat_box(needed(bodies, collider, self.anchor, tuning), false, tuning);
        let is_awake = bodies.states[bodies.colliders[collider].body].is_awake();
        self.move_proxy(collider, bounds, is_awake);
        self.edited = true;
        self.pair_later(collider);
    }

    /// Has the pairs of a collider looked for before they are next needed.
    pub(crate) fn pair_later(&mut self, collider: u32) {
        self.moving.clear();
        if !std::mem::replace(&mut self.proxies[collider as usize].moved, true) {
            self.moved.push(collider);
        }
    }

    /// Moves a collider that has gone to sleep in among those that do not move.
    pub(crate) fn rest(&mut self, collider: u32) {
        self.move_proxy(collider, self.bounds(collider), false);
        self.moving.clear();
        self.changes += 1;
    }

    pub(crate) fn remove(&mut self, collider: u32) {
        self.evict(collider);
        self.moving.clear();
        self.edited = true;
    }

    #[inline]
    fn bounds(&self, collider: u32) -> Aabb {
        self.proxies[collider as usize].bounds
    }

    /// Starts to fetch what is known of a collider.
    #[inline]
    pub(crate) fn prefetch(&self, collider: u32) {
        prefetch(&self.proxies[collider as usize]);
    }

    /// Starts to fetch the boxes that a search about a collider would read.
    #[inline]
    pub(crate) fn prefetch_around(&self, collider: u32) {
        self.hash.prefetch_around(self.bounds(collider));
    }

    /// The hash of the awake colliders, as of its last rebuild.
    pub(crate) fn hash(&self) -> Option<&SpatialHash> {
        (!self.hashed.is_empty()).then_some(&self.hash)
    }

    fn evict(&mut self, collider: u32) {
        match std::mem::take(&mut self.proxies[collider as usize].place) {
            Place::Loose(leaf) => self.loose.remove(leaf),
            Place::Resting(leaf) => self.resting.remove(leaf),
            Place::Hash(item) => self.hashed[item as usize] = NONE,
            Place::Nowhere => {}
        }
    }

    fn move_proxy(&mut self, collider: u32, bounds: Aabb, is_awake: bool) {
        self.evict(collider);
        let proxy = &mut self.proxies[collider as usize];
        proxy.bounds = bounds;
        proxy.place = if is_awake {
            Place::Loose(self.loose.insert(bounds, collider))
        } else {
            Place::Resting(self.resting.insert(bounds, collider))
        };
    }
}
