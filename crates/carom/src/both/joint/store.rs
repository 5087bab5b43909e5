//! The joints of a world.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::dim::{Spin, Vector};
use super::{COORDINATES, Joint};
use crate::base::id::{JointId, NONE, Slots};

/// A joint in a world.
#[derive(Clone, Debug)]
pub(crate) struct JointState {
    /// With its frames in the axes of its bodies.
    pub(crate) given: Joint,
    /// `NONE` stands for the world.
    pub(crate) bodies: [u32; 2],
    /// The joints of a gear.
    pub(crate) geared: [u32; 2],
    /// Whether it stands for the axis locks of its body, and so is not the game's to see.
    pub(crate) is_lock: bool,
    pub(crate) memory: Memory,
}

/// What the last step has learned about a joint.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Memory {
    /// Along each coordinate as the step ended, and what held or drove it.
    pub(crate) forces: [f32; COORDINATES],
    pub(crate) segments: [u8; COORDINATES],
    /// On the second body, and about its anchor: the means over the step.
    pub(crate) force: Vector,
    pub(crate) torque: Spin,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Joints {
    pub(crate) slots: Slots<JointState>,
    on_bodies: FxHashMap<u32, SmallVec<[u32; 4]>>,
    /// The bodies whose mechanisms are to be put together again.
    pub(crate) changed: Vec<u32>,
    /// How many of the slots are axis locks.
    locks: usize,
}

impl Joints {
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.on_bodies.is_empty()
    }

    /// How many the game has added.
    pub(crate) fn count(&self) -> usize {
        self.slots.len() - self.locks
    }

    /// The index of a joint that the game added, unless its id is stale.
    pub(crate) fn find(&self, id: JointId) -> Option<u32> {
        self.slots.find(id.0).filter(|&index| !self.slots[index].is_lock)
    }

    /// The joints that act on a body, in order.
    pub(crate) fn on(&self, body: u32) -> &[u32] {
        self.on_bodies.get(&body).map_or(&[], |own| own)
    }

    /// The bodies that a joint acts on, each once.
    pub(crate) fn bodies_of(&self, joint: u32) -> ArrayVec<u32, 4> {
        let (own, mut found) = (&self.slots[joint], ArrayVec::new());
        let geared = own.geared.into_iter().filter(|&joint| joint != NONE);
        for body in own.bodies.into_iter().chain(geared.flat_map(|joint| self.slots[joint].bodies))
        {
            if body != NONE && !found.contains(&body) {
                found.push(body);
            }
        }
        found
    }

    pub(crate) fn insert(&mut self, joint: JointState) -> u32 {
        let joint = self.slots.insert(joint);
        self.list(joint);
        joint
    }

    pub(super) fn list(&mut self, joint: u32) {
        self.locks += usize::from(self.slots[joint].is_lock);
        for body in self.bodies_of(joint) {
            let own = self.on_bodies.entry(body).or_default();
            own.insert(own.partition_point(|&listed| listed < joint), joint);
            self.changed.push(body);
        }
    }

    /// Has the mechanisms that a body is part of, or anchors, put together again.
    pub(crate) fn regroup_later(&mut self, body: u32) {
        for place in 0..self.on(body).len() {
            self.changed.extend(self.bodies_of(self.on(body)[place]));
        }
    }

    /// Forgets every joint, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.slots.clear();
        self.on_bodies.clear();
        self.changed.clear();
        self.locks = 0;
    }

    /// Its gears must be gone.
    pub(crate) fn remove(&mut self, joint: u32) {
        for body in self.bodies_of(joint) {
            let own = self.on_bodies.entry(body).or_default();
            if let Ok(place) = own.binary_search(&joint) {
                own.remove(place);
            }
            if own.is_empty() {
                self.on_bodies.remove(&body);
            }
            self.changed.push(body);
        }
        self.locks -= usize::from(self.slots[joint].is_lock);
        self.slots.remove(joint);
    }

    /// The gears that a joint is part of.
    pub(crate) fn gears_of(&self, joint: u32) -> SmallVec<[u32; 4]> {
        let lists = self.bodies_of(joint).into_iter().map(|body| self.on(body));
        let shortest = lists.min_by_key(|own| own.len()).unwrap_or_default();
        shortest.iter().copied().filter(|&own| self.slots[own].geared.contains(&joint)).collect()
    }
}
