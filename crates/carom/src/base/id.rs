//! Generational ids, and the slots that they name.

use std::ops::{Index, IndexMut};

/// The index of nothing.
pub(crate) const NONE: u32 = u32::MAX;

/// A slot, and how often it had been vacated when this id was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Id {
    pub(crate) index: u32,
    pub(super) generation: u32,
}

/// Names a body of one world. Once the body is removed, it never names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BodyId(pub(crate) Id);

/// Names a collider of one world. Once the collider is removed, it never names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ColliderId(pub(crate) Id);

/// Names a joint of one world. Once the joint is removed or has broken, it never names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct JointId(pub(crate) Id);

/// Values in a flat array. A vacated slot keeps its last value, so that indexing never fails.
#[derive(Clone, Debug)]
pub(crate) struct Slots<T> {
    values: Vec<T>,
    /// Even while the slot is taken.
    generations: Vec<u32>,
    vacant: Vec<u32>,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { values: Vec::new(), generations: Vec::new(), vacant: Vec::new() }
    }
}

impl<T> Slots<T> {
    pub(crate) fn insert(&mut self, value: T) -> u32 {
        if let Some(index) = self.vacant.pop() {
            self.values[index as usize] = value;
            self.generations[index as usize] += 1;
            return index;
        }
        push_thriftily(&mut self.values, value);
        push_thriftily(&mut self.generations, 0);
        self.values.len() as u32 - 1
    }

    pub(crate) fn remove(&mut self, index: u32) {
        let generation = &mut self.generations[index as usize];
        *generation += 1;
        // A slot that has run out of generations is never used again.
        if *generation < u32::MAX {
            self.vacant.push(index);
        }
    }

    #[inline]
    pub(crate) fn id(&self, index: u32) -> Id {
        Id { index, generation: self.generations[index as usize] }
    }

    /// The index of `id`, unless it is stale.
    #[inline]
    pub(crate) fn find(&self, id: Id) -> Option<u32> {
        (self.generations.get(id.index as usize) == Some(&id.generation)).then_some(id.index)
    }

    /// Vacated slots too.
    pub(crate) fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    pub(crate) fn is_taken(&self, index: u32) -> bool {
        self.generations[index as usize].is_multiple_of(2)
    }

    pub(crate) fn len(&self) -> usize {
        self.values.len() - self.vacant.len()
    }

    pub(crate) fn indices(&self) -> impl Iterator<Item = u32> {
        (0..self.values.len() as u32).filter(|&index| self.is_taken(index))
    }
}

impl<T> Index<u32> for Slots<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        &self.values[index as usize]
    }
}

impl<T> IndexMut<u32> for Slots<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.values[index as usize]
    }
}

/// Grows by an eighth and not twofold, for the large records that every body has.
pub(crate) fn push_thriftily<T>(values: &mut Vec<T>, value: T) {
    if values.len() == values.capacity() {
        values.reserve_exact(values.len() / 8 + 16);
    }
    values.push(value);
}

/// One number for two indices in either order.
#[inline(always)]
pub(crate) fn pair_key([a, b]: [u32; 2]) -> u64 {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}
