//! Boxes stored one coordinate to an array, so that any eight in a row load at once.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::Entry;
use super::dim::{DIM, Vector};
use super::math::Aabb;
use super::probe::{EightBoxes, Hits};
use crate::base::cache::prefetch_at;
use crate::base::each::Each;
use crate::base::lanes::*;
use crate::base::threads;

/// Filling is shared among threads in at most this many parts, of at least this many boxes.
const PARTS: usize = 16;
const LEAST_PART: usize = 4096;

/// Each array runs on for [`WIDTH`] values, so that a load may start at any slot or at the end.
#[derive(Clone, Debug, Default)]
pub(super) struct Columns([[Vec<f32>; DIM]; 2]);

impl Columns {
    /// Stores the box of each item, in the order of `entries`.
    pub(super) fn fill(&mut self, entries: &[Entry], boxes: &[Aabb]) {
        let part = entries.len().div_ceil(PARTS).max(LEAST_PART);
        let mut columns = self.0.each_mut().each(|corner| {
            corner.each_mut().each(|column| {
                column.resize(entries.len() + WIDTH, 0.0);
                column.chunks_mut(part)
            })
        });
        let mut parts = ArrayVec::<_, PARTS>::new();
        for entries in entries.chunks(part) {
            let columns = columns
                .each_mut()
                .each(|corner| corner.each_mut().each(|column| column.next().unwrap_or_default()));
            parts.push((entries, columns));
        }
        threads::for_each_run(&mut parts, 1, |_, part| {
            let (entries, [min, max]) = &mut part[0];
            let min = min.each_mut().each(|column| &mut column[..entries.len()]);
            let max = max.each_mut().each(|column| &mut column[..entries.len()]);
            for (slot, entry) in entries.iter().enumerate() {
                let bounds = &boxes[entry.item as usize];
                for axis in 0..DIM {
                    (min[axis][slot], max[axis][slot]) = (bounds.min[axis], bounds.max[axis]);
                }
            }
        });
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, slot: usize) {
        self.0.as_flattened().iter().for_each(|column| prefetch_at(column, slot));
    }

    #[inline(always)]
    pub(super) fn view(&self) -> View<'_> {
        let len = self.0[0][0].len();
        let mut view = View([[&[]; DIM]; 2]);
        for side in 0..2 {
            for axis in 0..DIM {
                view.0[side][axis] = &self.0[side][axis][..len];
            }
        }
        view
    }
}

/// The columns cut to one length, so that one bounds check serves them all.
#[derive(Clone, Copy)]
pub(super) struct View<'a>([[&'a [f32]; DIM]; 2]);

impl<'a> View<'a> {
    #[inline(always)]
    pub(super) fn get(&self, slot: usize) -> Aabb {
        let corner = |side: usize| std::array::from_fn(|axis| self.0[side][axis][slot]);
        Aabb { min: Vector::from_array(corner(0)), max: Vector::from_array(corner(1)) }
    }

    /// The eight boxes from `slot` on.
    #[inline(always)]
    pub(super) fn window(&self, slot: usize) -> Window<'a> {
        let mut window = Window([[&[]; DIM]; 2]);
        for side in 0..2 {
            for axis in 0..DIM {
                window.0[side][axis] = &self.0[side][axis][slot..slot + WIDTH];
            }
        }
        window
    }

    /// Which of the first eight `slots` hold a box that overlaps `region`.
    #[inline(always)]
    pub(super) fn overlapping<S: Simd>(&self, simd: S, slots: Range<usize>, region: &Aabb) -> Hits {
        self.window(slots.start).overlapping(simd, region).among_first(slots.end - slots.start)
    }
}

pub(super) struct Window<'a>([[&'a [f32]; DIM]; 2]);

impl EightBoxes for Window<'_> {
    #[inline(always)]
    fn plane<S: Simd>(&self, simd: S, side: usize, axis: usize) -> Wide<S> {
        Wide::from_slice(simd, self.0[side][axis])
    }
}
