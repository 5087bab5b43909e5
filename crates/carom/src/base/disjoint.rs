//! A slice that several threads write at once, each to elements of its own.
//!
//! The contact solver needs this: its lanes read and write whole velocities of scattered bodies,
//! and going through atomics would split each vector load into scalar ones.
#![allow(unsafe_code)]

use std::cell::Cell;

pub(crate) struct Disjoint<'a, T>(&'a [Cell<T>]);

// SAFETY: the only access is through `get` and `set`, whose callers promise that nothing races.
unsafe impl<T: Send> Sync for Disjoint<'_, T> {}

impl<'a, T: Copy> Disjoint<'a, T> {
    pub(crate) fn new(values: &'a mut [T]) -> Self {
        Self(Cell::from_mut(values).as_slice_of_cells())
    }

    /// # Safety
    /// No other thread may be setting this element.
    #[inline(always)]
    pub(crate) unsafe fn get(&self, index: u32) -> T {
        self.0[index as usize].get()
    }

    /// # Safety
    /// No other thread may be getting or setting this element.
    #[inline(always)]
    pub(crate) unsafe fn set(&self, index: u32, value: T) {
        self.0[index as usize].set(value);
    }
}
