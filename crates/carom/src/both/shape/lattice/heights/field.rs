//! The samples and the cells of a height field, read and edited.

use std::sync::{Arc, OnceLock};

use super::chunk::{CHUNK, Chunk};
use super::column::Column;
use super::dim::{Vector, widen};
use super::math::Aabb;
use super::place::{Place, place_of, plus, point};
use super::shared_vec::SharedVec;
use crate::base::each::Each;

/// The corners of each piece of a cell, as steps along x and z.
pub(super) const CORNERS: [[Place; 3]; 2] = [[[0, 0], [1, 0], [0, 1]], [[1, 1], [0, 1], [1, 0]]];

#[derive(Clone)]
pub(crate) struct Heights {
    pub(super) chunks: SharedVec<Arc<Chunk>>,
    /// The least and the greatest height of each chunk, and of all.
    pub(super) ranges: Arc<[[f32; 2]]>,
    pub(super) range: [f32; 2],
    /// Of cells.
    pub(crate) counts: Place,
    /// How far the ground reaches under its lowest sample.
    pub(crate) depth: f32,
}

impl Heights {
    /// From rows of samples, laid end to end.
    pub(crate) fn new(samples: &[f32], counts: Place, depth: f32) -> Self {
        let (width, [across, down]) = (counts[0] as usize + 1, counts.each(|n| n.div_ceil(CHUNK)));
        let (mut chunks, mut ranges) = (SharedVec::default(), Vec::new());
        for [x, z] in (0..down).flat_map(|z| (0..across).map(move |x| [x * CHUNK, z * CHUNK])) {
            let (tops, holes, indices, digest) = ([0.0; _], [0; _], None, OnceLock::new());
            let mut chunk = Chunk { heights: [0.0; _], tops, holes, indices, digest };
            for (row, own) in (z..).zip(chunk.heights.chunks_mut(CHUNK as usize + 1)) {
                let given = &samples[row.min(counts[1]) as usize * width..][x as usize..width];
                let count = given.len().min(own.len());
                own[..count].copy_from_slice(&given[..count]);
                own[count..].fill(given[count - 1]);
            }
            ranges.push(chunk.survey());
            chunks.push(Arc::new(chunk));
        }
        Self { chunks, range: overall(&ranges), ranges: ranges.into(), counts, depth }
    }

    /// The last sample on each axis.
    pub(crate) fn last_sample(&self) -> Place {
        plus([0, 0], self.counts)
    }

    #[inline(always)]
    pub(super) fn chunk_index(&self, [x, z]: Place) -> usize {
        (x / CHUNK + z / CHUNK * self.counts[0].div_ceil(CHUNK)) as usize
    }

    #[inline(always)]
    pub(super) fn has(&self, cell: Place) -> bool {
        cell[0] < self.counts[0] && cell[1] < self.counts[1]
    }

    /// The chunk of a cell, and the cell's place in it.
    #[inline(always)]
    pub(super) fn locate(&self, cell: Place) -> (&Chunk, Place) {
        let chunk = self.chunks.get(self.chunk_index(cell)).expect("the cell is in the field");
        (chunk, cell.each(|at| at % CHUNK))
    }

    pub(crate) fn height(&self, sample: Place) -> f32 {
        let cell = [0, 1].each(|axis| sample[axis].min(self.counts[axis] - 1));
        let (chunk, within) = self.locate(cell);
        chunk.height(plus(within, [sample[0] - cell[0], sample[1] - cell[1]]))
    }

    /// The palette index of a cell, unless it is a hole or lies outside.
    pub(crate) fn get(&self, cell: Place) -> Option<u8> {
        let (chunk, within) = self.has(cell).then(|| self.locate(cell))?;
        (!chunk.is_hole(within)).then(|| chunk.index(within))
    }

    #[inline]
    pub(crate) fn cell(&self, part: u32) -> Option<Place> {
        Some([part % self.counts[0], part / self.counts[0]]).filter(|at| at[1] < self.counts[1])
    }

    /// The height of the surface over a point, both in cells, unless there is a hole or nothing.
    pub(crate) fn height_over(&self, at: Vector) -> Option<f32> {
        let at = at.with_y(0.0);
        let is_inside = at.cmpge(Vector::ZERO).all() && at.cmple(point(self.counts, 0.0)).all();
        let cell = place_of(at.to_array().each(|at| at as u32));
        let cell = [0, 1].each(|axis| cell[axis].min(self.counts[axis] - 1));
        self.get(cell).filter(|_| is_inside)?;
        let half = u32::from((at - point(cell, 0.0)).element_sum() > 1.0);
        let column = self.column(cell, half, Vector::ONE);
        let (corner, normal) = (widen(column.top[0]), column.top_normal());
        Some(((corner - widen(at)).dot(normal) / normal.y) as f32)
    }

    pub(crate) fn set_heights(&mut self, edits: &[(Place, f32)]) {
        let (mut changed, last) = (Vec::new(), self.last_sample());
        for &(sample, height) in edits {
            // A sample on the border of a chunk is in the one before too.
            let [xs, zs] = [0, 1].each(|axis| {
                sample[axis].saturating_sub(1) / CHUNK
                    ..=sample[axis].min(self.counts[axis] - 1) / CHUNK
            });
            for corner in zs.flat_map(|z| xs.clone().map(move |x| [x * CHUNK, z * CHUNK])) {
                let index = self.chunk_index(corner);
                let chunk = Arc::make_mut(self.chunks.get_mut(index));
                let [xs, zs] = [0, 1].each(|axis| {
                    let first = sample[axis] - corner[axis];
                    first..=if sample[axis] == last[axis] {
                        plus([0, 0], [CHUNK; 2])[axis]
                    } else {
                        first
                    }
                });
                for (x, z) in zs.flat_map(|z| xs.clone().map(move |x| (x, z))) {
                    chunk.heights[(x + z * (CHUNK + 1)) as usize] = height;
                }
                if changed.last() != Some(&index) {
                    changed.push(index);
                }
            }
        }
        changed.sort_unstable();
        changed.dedup();
        let ranges = Arc::make_mut(&mut self.ranges);
        for index in changed {
            ranges[index] = Arc::make_mut(self.chunks.get_mut(index)).survey();
        }
        self.range = overall(ranges);
    }

    pub(crate) fn set_cell(&mut self, cell: Place, index: Option<u8>) {
        let (place, [x, z]) = (self.chunk_index(cell), cell.each(|at| at % CHUNK));
        let chunk = Arc::make_mut(self.chunks.get_mut(place));
        let holes = &mut chunk.holes[z as usize];
        *holes = *holes & !(1 << x) | u32::from(index.is_none()) << x;
        if let Some(index) = index.filter(|&index| index != chunk.index([x, z])) {
            let indices = chunk.indices.get_or_insert_with(|| Arc::new([0; _]));
            Arc::make_mut(indices)[(x + z * CHUNK) as usize] = index;
        }
        chunk.digest = OnceLock::new();
    }

    /// A depth that rounding has lost would leave a column with no thickness.
    #[inline(always)]
    pub(super) fn floor(&self) -> f32 {
        self.range[0] - self.depth.max(1e-5 * self.range[0].abs())
    }

    pub(crate) fn surface(&self) -> Aabb {
        Aabb { min: point([0, 0], self.range[0]), max: point(self.counts, self.range[1]) }
    }

    pub(crate) fn bounds_of_cell(&self, cell: Place) -> Aabb {
        self.bounds_between(cell, plus(cell, [1, 1]))
    }

    /// A box that holds the cells around a sample.
    pub(crate) fn bounds_around(&self, sample: Place) -> Aabb {
        self.bounds_between(sample.each(|at| at.saturating_sub(1)), plus(sample, [1, 1]))
    }

    fn bounds_between(&self, first: Place, last: Place) -> Aabb {
        let last = [0, 1].each(|axis| last[axis].min(self.last_sample()[axis]));
        let samples = (first[1]..=last[1]).flat_map(|z| (first[0]..=last[0]).map(move |x| [x, z]));
        let top = samples.map(|sample| self.height(sample)).fold(f32::MIN, f32::max);
        Aabb { min: point(first, self.floor()), max: point(last, top) }
    }

    #[inline(always)]
    pub(super) fn column(&self, cell: Place, half: u32, size: Vector) -> Column {
        let ((chunk, within), steps) = (self.locate(cell), CORNERS[half as usize % 2]);
        let corner = |i: usize| point(plus(cell, steps[i]), chunk.height(plus(within, steps[i])));
        Column { top: std::array::from_fn(|i| corner(i) * size), floor: self.floor() * size.y }
    }
}

fn overall(ranges: &[[f32; 2]]) -> [f32; 2] {
    let widened = |[low, high]: [f32; 2], own: &[f32; 2]| [low.min(own[0]), high.max(own[1])];
    ranges.iter().fold([f32::MAX, f32::MIN], widened)
}
