//! Generational ids, and the slots that they name.

use std::ops::{Index, IndexMut};

use super::codec::{Read, Reader, Stored, ensure, plain};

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

impl Id {
    pub(crate) const FIRST: Self = Self { index: 0, generation: 0 };
}

// An odd generation would name a vacant slot.
plain!(Id { index, generation }, |own: &Id| {
    ensure(own.generation.is_multiple_of(2), "no world gives out such an id")
});

macro_rules! ids {
    ($($type:ident),*) => {$(
        plain!($type { 0 });

        impl $type {
            /// The id as one number, for another language or a packet. It is never 0.
            pub fn to_bits(self) -> u64 {
                u64::from(self.0.generation + 1) << 32 | u64::from(self.0.index)
            }

            /// The id of [such a number](Self::to_bits), unless no world gives it out.
            pub fn from_bits(bits: u64) -> Option<Self> {
                let (index, generation) = (bits as u32, ((bits >> 32) as u32).checked_sub(1)?);
                generation.is_multiple_of(2).then_some(Self(Id { index, generation }))
            }

            /// A small number that no other has while it lasts, to keep the game's own data in an
            /// array. After a removal it is given out again.
            pub fn index(self) -> usize {
                self.0.index as usize
            }
        }
    )*};
}

ids!(BodyId, ColliderId, JointId);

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

    /// Taken and vacant.
    pub(crate) fn capacity(&self) -> usize {
        self.values.len()
    }

    /// [`Self::is_taken`], for any index.
    pub(crate) fn has(&self, index: u32) -> bool {
        (index as usize) < self.capacity() && self.is_taken(index)
    }

    pub(crate) fn taken_mut(&mut self) -> impl Iterator<Item = &mut T> {
        let slots = self.values.iter_mut().zip(&self.generations);
        slots.filter(|(_, generation)| generation.is_multiple_of(2)).map(|(value, _)| value)
    }

    /// Forgets every id, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.values.clear();
        self.generations.clear();
        self.vacant.clear();
    }

    /// Which ids it has, and which it gives out next.
    pub(crate) fn write_ids(&self, to: &mut Vec<u8>) {
        self.generations.write(to);
        self.vacant.write(to);
    }

    /// Fills empty slots from those ids. `value` is told the index of each that is taken.
    pub(crate) fn read(
        &mut self,
        from: &mut Reader<'_>,
        mut value: impl FnMut(&mut Reader<'_>, Option<u32>) -> Read<T>,
    ) -> Read<()> {
        from.refill(&mut self.generations)?;
        from.refill(&mut self.vacant)?;
        let mut unlisted: Vec<_> =
            self.generations.iter().map(|&own| own % 2 == 1 && own < u32::MAX).collect();
        let is_new = |&index: &u32| unlisted.get_mut(index as usize).is_some_and(std::mem::take);
        let are_listed = self.vacant.iter().all(is_new) && !unlisted.contains(&true);
        ensure(are_listed, "the vacant ids are listed wrongly")?;
        from.charge(self.generations.len() as u64, size_of::<T>())?;
        self.values.reserve_exact(self.generations.len());
        for index in 0..self.generations.len() as u32 {
            self.values.push(value(from, self.is_taken(index).then_some(index))?);
        }
        Ok(())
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
