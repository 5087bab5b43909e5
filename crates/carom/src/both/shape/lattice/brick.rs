//! A cube of eight voxels on a side.

use std::sync::OnceLock;

use super::dim::{DIM, Vector};
use super::line::Blocks;
use super::math::Aabb;
use super::search::{Boxes, CHILDREN, Probe, Search};
use crate::base::digest::mix;
use crate::base::each::Each;

/// The bits of a coordinate that count within a brick.
pub(super) const BITS: u32 = 3;
pub(super) const SIDE: u32 = 1 << BITS;
pub(super) const CELLS: u32 = SIDE.pow(DIM as u32);

/// A search looks at each cell of a window of up to this many.
const SMALL_WINDOW: i32 = 64;

/// A cell within a brick. Its number counts along x first.
type Within = [u32; DIM];

pub(crate) type Cell = [i32; DIM];

#[inline(always)]
pub(super) fn number(cell: Within) -> u32 {
    cell.into_iter().rev().fold(0, |number, at| (number << BITS) + at % SIDE)
}

#[inline(always)]
pub(super) fn within(number: u32) -> Within {
    std::array::from_fn(|axis| (number >> (BITS * axis as u32)) % SIDE)
}

/// The palette indices of a brick's cells.
#[derive(Clone)]
enum Indices {
    Even(u8),
    Each(Box<[u8; CELLS as usize]>),
}

/// A box of voxels with one palette index, by the numbers of its first and its last.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub(super) first: u16,
    pub(super) last: u16,
}

#[derive(Clone)]
pub(super) struct Brick {
    pub(super) corner: Cell,
    /// The number of its first piece.
    pub(super) base: u32,
    /// A bit for each cell.
    rows: [u8; (CELLS / SIDE) as usize],
    indices: Indices,
    blocks: OnceLock<Box<[Block]>>,
}

impl Brick {
    pub(super) fn new(corner: Cell) -> Self {
        Self { corner, base: 0, rows: [0; _], indices: Indices::Even(0), blocks: OnceLock::new() }
    }

    #[inline(always)]
    pub(super) fn has(&self, cell: u32) -> bool {
        self.rows[(cell % CELLS / SIDE) as usize] >> (cell % SIDE) & 1 != 0
    }

    #[inline]
    pub(super) fn get(&self, cell: u32) -> Option<u8> {
        self.has(cell).then(|| match &self.indices {
            Indices::Even(index) => *index,
            Indices::Each(indices) => indices[(cell % CELLS) as usize],
        })
    }

    #[inline]
    pub(super) fn set(&mut self, cell: u32, index: Option<u8>) {
        match (&mut self.indices, index) {
            (Indices::Each(indices), Some(index)) => indices[cell as usize] = index,
            (&mut Indices::Even(old), Some(index)) if index != old => {
                let mut indices = [old; _];
                indices[cell as usize] = index;
                let is_empty = self.rows == [0; _];
                self.indices =
                    if is_empty { Indices::Even(index) } else { Indices::Each(indices.into()) };
            }
            _ => {}
        }
        let (row, x) = (&mut self.rows[(cell / SIDE) as usize], cell % SIDE);
        *row = *row & !(1 << x) | u8::from(index.is_some()) << x;
        self.blocks = OnceLock::new();
    }

    /// The box of its voxels, if it has any.
    pub(super) fn bounds(&self) -> Option<Aabb> {
        // A bit for each slab that holds a voxel.
        let mut slabs = [0_u8; DIM];
        for (row, bits) in (0..).zip(self.rows).filter(|&(_, bits)| bits != 0) {
            slabs[0] |= bits;
            (1..DIM).for_each(|axis| slabs[axis] |= 1 << within(row * SIDE)[axis]);
        }
        let range = || [slabs.each(u8::trailing_zeros), slabs.each(u8::ilog2)].each(number);
        (slabs[0] != 0).then(|| self.bounds_of(range()))
    }

    #[inline(always)]
    pub(super) fn cell(&self, number: u32) -> Cell {
        std::array::from_fn(|axis| self.corner[axis] + within(number)[axis] as i32)
    }

    #[inline(always)]
    fn bounds_of(&self, [first, last]: [u32; 2]) -> Aabb {
        Aabb { min: point(self.cell(first)), max: point(self.cell(last)) + 1.0 }
    }

    /// The box of the block that starts at a cell, or else of the cell.
    #[inline]
    pub(super) fn block_at(&self, first: u32) -> Aabb {
        let blocks = self.blocks();
        let place = blocks.binary_search_by_key(&first, |block| block.first.into());
        self.bounds_of([first, place.map_or(first, |place| blocks[place].last.into())])
    }

    /// Its voxels, merged greedily into boxes: along x, then z, then y, so that floors come out wide.
    #[inline]
    pub(super) fn blocks(&self) -> &[Block] {
        self.blocks.get_or_init(|| {
            let (mut left, mut blocks) = (self.clone(), Vec::new());
            for first in 0..CELLS {
                let Some(index) = left.get(first) else { continue };
                let (low, mut high) = (within(first), within(first));
                for axis in [0].into_iter().chain((1..DIM).rev()) {
                    while high[axis] + 1 < SIDE {
                        let [mut from, mut to] = [low, high];
                        (from[axis], to[axis]) = (high[axis] + 1, high[axis] + 1);
                        if !between(from, to).all(|cell| left.get(cell) == Some(index)) {
                            break;
                        }
                        high = to;
                    }
                }
                between(low, high).for_each(|cell| left.set(cell, None));
                blocks.push(Block { first: first as u16, last: number(high) as u16 });
            }
            blocks.into()
        })
    }

    #[inline]
    pub(super) fn search_blocks(&self, search: &mut Search<'_, impl Probe>) {
        for &Block { first, last } in self.blocks() {
            search
                .offer(self.base + u32::from(first), self.bounds_of([first, last].each(u32::from)));
        }
    }

    /// `bounds` are those of its voxels.
    #[inline]
    pub(super) fn search_cells(&self, bounds: Aabb, search: &mut Search<'_, impl Probe>) {
        let Some(line) = search.probe.line() else { return self.descend([0; DIM], SIDE, search) };
        let Some(span) = line.within(bounds, search.limit) else { return };
        let cells =
            Blocks { corner: self.corner.each(f64::from).into(), side: 1.0, counts: [SIDE; DIM] };
        line.march(
            line.by_speed::<DIM>(std::array::from_fn(|axis| axis)),
            cells,
            span,
            |cell, _| {
                self.offer(number(cell), search);
                search.limit
            },
        );
    }

    #[inline(always)]
    fn offer(&self, cell: u32, search: &mut Search<'_, impl Probe>) {
        if self.has(cell) {
            search.offer(self.base + cell, self.bounds_of([cell; 2]));
        }
    }

    fn descend(&self, corner: Within, side: u32, search: &mut Search<'_, impl Probe>) {
        let cube = |corner: Within, side: u32| {
            let min = point(self.cell(number(corner)));
            Aabb { min, max: min + Vector::splat(side as f32) }
        };
        let Some([first, last]) = search.window(cube(corner, side)) else { return };
        let count: i32 = (0..DIM).map(|axis| last[axis] + 1 - first[axis]).product();
        if count <= SMALL_WINDOW {
            let [first, last] = [first, last].each(|cell| cell.each(|at| at as u32 % SIDE));
            return between(first, last).for_each(|cell| self.offer(cell, search));
        }
        let child = |index: usize| -> Within {
            std::array::from_fn(|axis| corner[axis] + (index as u32 >> axis & 1) * side / 2)
        };
        let bounds = |index| Some(cube(child(index), side / 2));
        search.in_order(&Boxes::of(CHILDREN, bounds), |search, index| {
            self.descend(child(index), side / 2, search)
        });
    }
}

/// The numbers of the cells in a box.
#[inline(always)]
fn between(first: Within, last: Within) -> impl Iterator<Item = u32> {
    let layers = if DIM == 3 { first[DIM - 1]..last[DIM - 1] + 1 } else { 0..1 };
    let rows = layers.flat_map(move |z| (first[1]..last[1] + 1).map(move |y| z * SIDE + y));
    rows.flat_map(move |row| (first[0]..last[0] + 1).map(move |x| row * SIDE + x))
}

/// What a voxel adds to the hash of all, by exclusive or (Zobrist 1970).
#[inline]
pub(super) fn key(cell: Cell, index: Option<u8>) -> u64 {
    index.map_or(0, |index| {
        cell.into_iter().fold(index.into(), |hash, at| mix(hash, (at as u64) << 8))
    })
}

#[inline(always)]
pub(super) fn point(cell: Cell) -> Vector {
    Vector::from_array(cell.each(|at| at as f32))
}
