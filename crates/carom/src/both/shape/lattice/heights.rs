//! A height field: samples in square chunks, under a pyramid of their greatest heights (Tevs, Ihrke
//! and Seidel 2008). The ground is solid below, so the least heights cull nothing.
//!
//! A sample or a cell is a column along x and a row along z. In 2D every row is 0.

use std::sync::{Arc, OnceLock};

use super::Cells;
use super::column::Column;
use super::convex::{Convex, Core};
use super::dim::{DIM, DVector, Vector, widen};
use super::line::{Blocks, Line, Span};
use super::math::Aabb;
use super::search::{Boxes, Probe, Search};
use super::shared_vec::SharedVec;
use crate::base::digest::{mix, mix_numbers};
use crate::base::each::Each;

pub(crate) type Place = [u32; 2];

/// The cells along a chunk, and along a block, which is the finest level of the pyramid.
const CHUNK: u32 = 32;
const BLOCK: u32 = 4;

/// The pieces of a cell, and the rows of samples that it spans.
const SPAN: u32 = DIM as u32 - 1;

/// A search looks at each cell of a window of up to this many.
const SMALL_WINDOW: u32 = 64;

/// How many things a square holds that has `side` on a side.
const fn area(side: u32) -> usize {
    side.pow(SPAN) as usize
}

/// The corners of each piece of a cell, as steps along x and z.
const CORNERS: [[Place; 3]; 2] = [[[0, 0], [1, 0], [0, 1]], [[1, 1], [0, 1], [1, 0]]];

#[derive(Clone)]
struct Chunk {
    /// With a copy of the first samples of the next chunks. The field's last ones fill it up.
    heights: [f32; area(CHUNK + 1)],
    tops: [f32; area(CHUNK / BLOCK)],
    /// A bit for each cell.
    holes: [u32; area(CHUNK) / CHUNK as usize],
    /// The palette index of each cell, unless all are 0.
    indices: Option<Arc<[u8; area(CHUNK)]>>,
    digest: OnceLock<u64>,
}

impl Chunk {
    #[inline(always)]
    fn height(&self, [x, z]: Place) -> f32 {
        self.heights[(x + z * (CHUNK + 1)) as usize]
    }

    #[inline(always)]
    fn top(&self, [x, z]: Place) -> f32 {
        self.tops[(x / BLOCK + z / BLOCK * (CHUNK / BLOCK)) as usize]
    }

    #[inline(always)]
    fn is_hole(&self, [x, z]: Place) -> bool {
        self.holes[z as usize] >> x & 1 != 0
    }

    fn index(&self, [x, z]: Place) -> u8 {
        self.indices.as_ref().map_or(0, |indices| indices[(x + z * CHUNK) as usize])
    }

    /// Works out the blocks' tops, and returns the least and the greatest height.
    fn survey(&mut self) -> [f32; 2] {
        const WIDTH: usize = CHUNK as usize + 1;
        let higher = |a: f32, b: f32| if b > a { b } else { a };
        let (mut lows, rows) = ([f32::INFINITY; WIDTH], self.heights.as_chunks::<WIDTH>().0);
        for (band, tops) in self.tops.chunks_mut((CHUNK / BLOCK) as usize).enumerate() {
            let mut highs = [f32::NEG_INFINITY; WIDTH];
            for row in rows.iter().skip(band * BLOCK as usize).take(BLOCK as usize + 1) {
                for x in 0..WIDTH {
                    (lows[x], highs[x]) = (-higher(-lows[x], -row[x]), higher(highs[x], row[x]));
                }
            }
            let blocks = highs.windows(BLOCK as usize + 1).step_by(BLOCK as usize);
            for (top, block) in tops.iter_mut().zip(blocks) {
                *top = block.iter().copied().fold(f32::NEG_INFINITY, higher);
            }
        }
        self.digest = OnceLock::new();
        [
            lows.into_iter().fold(f32::INFINITY, f32::min),
            self.tops.into_iter().fold(f32::MIN, higher),
        ]
    }

    fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| {
            let cells = (0..area(CHUNK) as u32).map(|cell| [cell % CHUNK, cell / CHUNK]);
            let words =
                cells.map(|cell| if self.is_hole(cell) { 256 } else { self.index(cell).into() });
            words.fold(mix_numbers(0, self.heights), mix)
        })
    }
}

#[derive(Clone)]
pub(crate) struct Heights {
    chunks: SharedVec<Arc<Chunk>>,
    /// The least and the greatest height of each chunk, and of all.
    ranges: Arc<[[f32; 2]]>,
    range: [f32; 2],
    /// Of cells.
    pub(crate) counts: Place,
    /// How far the ground reaches under its lowest sample.
    pub(crate) depth: f32,
}

/// Which of its cell's pieces a piece is.
#[inline(always)]
fn half_of(piece: u32) -> u32 {
    piece & (SPAN - 1)
}

/// A point, with no z in 2D.
#[inline(always)]
fn point([x, z]: Place, y: f32) -> Vector {
    Vector::from_array(std::array::from_fn(|axis| [x as f32, y, z as f32][axis]))
}

/// The column and the row among a point's coordinates.
#[inline(always)]
fn place_of(coordinates: [u32; DIM]) -> Place {
    [coordinates[0], if DIM == 3 { coordinates[DIM - 1] } else { 0 }]
}

#[inline(always)]
fn plus([x, z]: Place, [right, on]: Place) -> Place {
    [x + right, z + on * (SPAN - 1)]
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
    fn chunk_index(&self, [x, z]: Place) -> usize {
        (x / CHUNK + z / CHUNK * self.counts[0].div_ceil(CHUNK)) as usize
    }

    #[inline(always)]
    fn has(&self, cell: Place) -> bool {
        cell[0] < self.counts[0] && cell[1] < self.counts[1]
    }

    /// The chunk of a cell, and the cell's place in it.
    #[inline(always)]
    fn locate(&self, cell: Place) -> (&Chunk, Place) {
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
    fn floor(&self) -> f32 {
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
    fn bounds_of(&self, corner: Place, side: u32, top: f32) -> Aabb {
        let end = [0, 1].each(|axis| self.counts[axis].min(corner[axis] + side));
        Aabb { min: point(corner, self.floor()), max: point(end, top) }
    }

    #[inline(always)]
    fn column(&self, cell: Place, half: u32, size: Vector) -> Column {
        let ((chunk, within), steps) = (self.locate(cell), CORNERS[half as usize % 2]);
        let corner = |i: usize| point(plus(cell, steps[i]), chunk.height(plus(within, steps[i])));
        Column { top: std::array::from_fn(|i| corner(i) * size), floor: self.floor() * size.y }
    }

    /// Visits the pieces of a cell that is in `chunk`, each with its greatest height.
    #[inline(always)]
    fn visit_cell(&self, chunk: &Chunk, cell: Place, mut visit: impl FnMut(u32, f32)) {
        let within = cell.each(|at| at % CHUNK);
        if chunk.is_hole(within) {
            return;
        }
        for (half, steps) in (0..SPAN).zip(CORNERS) {
            let heights = steps[..DIM].iter().map(|&step| chunk.height(plus(within, step)));
            let top = heights.fold(f32::MIN, |a, b| if b > a { b } else { a });
            visit((cell[0] + cell[1] * self.counts[0]) * SPAN + half, top);
        }
    }

    #[inline(always)]
    fn offer_cell(&self, cell: Place, search: &mut Search<'_, impl Probe>) {
        self.visit_cell(self.locate(cell).0, cell, |piece, top| {
            search.offer(piece, self.bounds_of(cell, 1, top));
        });
    }

    fn descend(&self, corner: Place, side: u32, search: &mut Search<'_, impl Probe>) {
        if side == 1 {
            return self.offer_cell(corner, search);
        }
        let side = side / 2;
        let child = |index: usize| plus(corner, [index as u32 % 2 * side, index as u32 / 2 * side]);
        let top = |cell: Place| match side {
            ..=BLOCK => self.locate(cell).0.top(cell.each(|at| at % CHUNK)),
            _ if side <= CHUNK => self.ranges[self.chunk_index(cell)][1],
            _ => self.range[1],
        };
        let bounds = |index| {
            let cell = Some(child(index)).filter(|&cell| self.has(cell));
            cell.map(|cell| self.bounds_of(cell, side, top(cell)))
        };
        search.in_order(&Boxes::of(area(2), bounds), |search, index| {
            self.descend(child(index), side, search)
        });
    }

    /// The blocks of `side` cells that fill a square of `whole` cells, as far as the field goes.
    #[inline(always)]
    fn blocks(&self, corner: Place, whole: u32, side: u32) -> Blocks {
        let [x, z] = [0, 1].each(|axis| whole.min(self.counts[axis] - corner[axis]).div_ceil(side));
        let counts = std::array::from_fn(|axis| [x, 1, z][axis]);
        Blocks { corner: widen(point(corner, 0.0)), side: side.into(), counts }
    }

    /// Marches through the chunks, and through the blocks and the cells of those that it dips under.
    #[inline(always)]
    fn march(&self, line: &Line, span: Span, search: &mut Search<'_, impl Probe>) {
        let mut offer = |chunk: &Chunk, cell: Place, span: Span| {
            self.visit_cell(chunk, cell, |piece, top| {
                let meets = |span: Span| {
                    // On the diagonal, x + z is one more than at the cell's first corner.
                    let [low, high] = line.range_along(DVector::ONE.with_y(0.0), span);
                    let diagonal = f64::from(cell[0] + cell[1] + 1);
                    span[0] <= search.limit.into()
                        && if half_of(piece) == 0 { low <= diagonal } else { high >= diagonal }
                };
                if line.under(top, span).is_some_and(meets) {
                    search.limit = search.limit.min((search.visit)(piece));
                }
            });
            search.limit
        };
        if let Some(cell) = line.only_column(span).map(place_of).filter(|&at| self.has(at)) {
            offer(self.locate(cell).0, cell, span);
            return;
        }
        let axes = line.by_speed::<{ DIM - 1 }>(std::array::from_fn(|index| 2 * index));
        if line.travel(axes[0], span) <= BLOCK.into() {
            return line.march(axes, self.blocks([0, 0], u32::MAX, 1), span, |cell, span| {
                offer(self.locate(place_of(cell)).0, place_of(cell), span)
            });
        }
        let mut limit = f32::INFINITY;
        line.march(axes, self.blocks([0, 0], u32::MAX, CHUNK), span, |chunk, span| {
            let corner = place_of(chunk).each(|at| at * CHUNK);
            let Some(span) = line.under(self.ranges[self.chunk_index(corner)][1], span) else {
                return limit;
            };
            let chunk = self.locate(corner).0;
            line.march(axes, self.blocks(corner, CHUNK, BLOCK), span, |block, span| {
                let within = place_of(block).each(|at| at * BLOCK);
                if let Some(span) = line.under(chunk.top(within), span) {
                    let corner = plus(corner, within);
                    line.march(axes, self.blocks(corner, BLOCK, 1), span, |cell, span| {
                        limit = offer(chunk, plus(corner, place_of(cell)), span);
                        limit
                    });
                }
                limit
            });
            limit
        });
    }
}

fn overall(ranges: &[[f32; 2]]) -> [f32; 2] {
    let widened = |[low, high]: [f32; 2], own: &[f32; 2]| [low.min(own[0]), high.max(own[1])];
    ranges.iter().fold([f32::MAX, f32::MIN], widened)
}

impl Cells for Heights {
    #[inline]
    fn extent(&self) -> Aabb {
        Aabb { min: point([0, 0], self.floor()), max: point(self.counts, self.range[1]) }
    }

    #[inline]
    fn piece_count(&self) -> u32 {
        self.counts[0] * self.counts[1] * SPAN
    }

    fn pieces(&self) -> Box<dyn Iterator<Item = u32> + '_> {
        let is_solid = |piece: &u32| self.cell(piece / SPAN).and_then(|at| self.get(at)).is_some();
        Box::new((0..self.piece_count()).filter(is_solid))
    }

    #[inline]
    fn piece(&self, piece: u32, size: Vector) -> Convex {
        let cell = self.cell(piece / SPAN).unwrap_or_default();
        Convex { core: Core::Column(self.column(cell, half_of(piece), size)), radius: 0.0 }
    }

    #[inline]
    fn part_of(&self, piece: u32) -> u32 {
        piece / SPAN
    }

    fn inner_radius(&self, size: Vector) -> f32 {
        let top = std::array::from_fn(|i| point(CORNERS[0][i], self.range[0]) * size);
        Column { top, floor: self.floor() * size.y }.inner_radius()
    }

    #[inline]
    fn search(&self, search: &mut Search<'_, impl Probe>) {
        let extent = self.extent();
        if let Some(line) = search.probe.line() {
            if let Some(span) = line.within(extent, search.limit) {
                self.march(&line, span, search);
            }
            return;
        }
        let Some(window) = search.window(extent) else { return };
        let [first, last] = window.each(|cell| place_of(cell.each(|at| at as u32)));
        if (last[0] + 1 - first[0]) * (last[1] + 1 - first[1]) <= SMALL_WINDOW {
            for z in first[1]..=last[1] {
                (first[0]..=last[0]).for_each(|x| self.offer_cell([x, z], search));
            }
            return;
        }
        // The smallest square of the pyramid that holds the window.
        let side = 2 << ((first[0] ^ last[0]) | (first[1] ^ last[1])).ilog2();
        self.descend(first.each(|at| at / side * side), side, search);
    }

    fn visit_exposed(&self, piece: u32, size: Vector, visit: &mut dyn FnMut(&[Vector])) -> bool {
        let (cell @ [x, z], half) = (self.cell(piece / SPAN).unwrap_or_default(), half_of(piece));
        let column = self.column(cell, half, size);
        visit(&column.ring(Column::TOP));
        // What lies behind the wall that is opposite each corner. A diagonal is never exposed.
        let step = if half == 0 { u32::MAX } else { 1 };
        let behind =
            [[x + 3 - DIM as u32, z], [x.wrapping_add(step), z], [x, z.wrapping_add(step)]];
        for wall in (0..DIM).filter(|&wall| self.get(behind[wall]).is_none()) {
            visit(&column.ring(wall));
        }
        true
    }

    fn digest(&self) -> u64 {
        let hash =
            self.counts.into_iter().fold(mix_numbers(0, [self.depth]), |h, n| mix(h, n.into()));
        self.chunks.iter().fold(hash, |hash, chunk| mix(hash, chunk.digest()))
    }
}
