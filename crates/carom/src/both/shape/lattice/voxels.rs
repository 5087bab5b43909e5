//! Voxels: bricks under an octree that grows to hold them, with a tight box for each child.
//!
//! Cells have no bounds, but pieces have 32-bit numbers. So each brick is given a slot, which it
//! keeps while it holds a voxel, and a piece's number is a slot and a place in that brick.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::brick::{self, BITS, Block, Brick, CELLS, Cell, SIDE, number, point};
use super::cells::{Cells, cuboid};
use super::convex::Convex;
use super::dim::{DIM, Vector};
use super::math::Aabb;
use super::search::{Boxes, CHILDREN, Probe, Search};
use super::shared_vec::SharedVec;
use crate::base::each::Each;
use crate::base::error::{Error, Result};

/// A coordinate is at least minus this and less than it, so that `f32` holds each corner exactly.
pub(crate) const FURTHEST: i32 = 1 << 23;

/// Their pieces' numbers fit in 31 bits.
const MOST_BRICKS: usize = 1 << 22;

/// Bricks are counted from here. Its bits alternate, so the origin is far from every large split,
/// and a model around it needs no deep tree.
const BIAS: i32 = 0x2a_aaaa;

/// Where a cell's brick is in the octree: each bit chooses a child on one level.
#[inline(always)]
fn path(cell: Cell) -> [u32; DIM] {
    cell.each(|at| ((at >> BITS) + BIAS) as u32)
}

#[inline(always)]
fn child_of(path: [u32; DIM], level: u32) -> usize {
    (0..DIM).map(|axis| (path[axis] as usize >> level & 1) << axis).sum()
}

#[derive(Clone, Default)]
enum Node {
    #[default]
    Empty,
    Brick(Arc<Brick>),
    Branch(Arc<Branch>),
}

#[derive(Clone)]
struct Branch {
    children: [Node; CHILDREN],
    bounds: Boxes,
}

impl Default for Branch {
    fn default() -> Self {
        Self { children: Default::default(), bounds: Boxes::EMPTY }
    }
}

impl Node {
    /// Puts a brick, or nothing, at a path `levels` below. Returns this node's new bounds.
    fn put(&mut self, path: [u32; DIM], levels: u32, (node, bounds): (Self, Aabb)) -> Aabb {
        let Some(level) = levels.checked_sub(1) else {
            *self = node;
            return bounds;
        };
        let mut shared = match std::mem::take(self) {
            Self::Branch(branch) => branch,
            _ => Arc::default(),
        };
        let (branch, child) = (Arc::make_mut(&mut shared), child_of(path, level));
        branch.bounds.set(child, branch.children[child].put(path, level, (node, bounds)));
        let bounds = (0..CHILDREN)
            .map(|child| branch.bounds.get(child))
            .fold(Aabb::EMPTY, |all, own| all.union(own));
        if !bounds.is_empty() {
            *self = Self::Branch(shared);
        }
        bounds
    }
}

#[derive(Clone, Copy)]
struct Slot {
    /// Of the brick that has it, or last had it.
    corner: Cell,
    next_free: Option<u32>,
}

#[derive(Clone)]
pub(crate) struct Voxels {
    root: Node,
    bounds: Aabb,
    /// The levels below the root, and the path to any brick that it can hold.
    levels: u32,
    anchor: [u32; DIM],
    slots: SharedVec<Slot>,
    first_free: Option<u32>,
    pub(crate) count: u64,
    keys: u64,
    /// Whether its pieces are blocks of like voxels, each numbered as its first. The step has fewer
    /// manifolds and seams with those, while queries name each voxel.
    pub(crate) is_merged: bool,
}

impl Voxels {
    pub(crate) fn empty() -> Self {
        let (root, levels, anchor, slots, first_free, count, keys, is_merged) = Default::default();
        Self {
            root,
            bounds: Aabb::EMPTY,
            levels,
            anchor,
            slots,
            first_free,
            count,
            keys,
            is_merged,
        }
    }

    #[inline(always)]
    fn root_holds(&self, path: [u32; DIM]) -> bool {
        (0..DIM).all(|axis| (path[axis] ^ self.anchor[axis]) >> self.levels == 0)
    }

    #[inline]
    fn brick(&self, cell: Cell) -> Option<&Brick> {
        let (path, mut level) = (path(cell), self.levels);
        let mut node = self.root_holds(path).then_some(&self.root)?;
        loop {
            match node {
                Node::Empty => return None,
                Node::Brick(brick) => return Some(brick),
                Node::Branch(branch) => node = &branch.children[child_of(path, level - 1)],
            }
            level -= 1;
        }
    }

    /// In the order of their slots.
    fn bricks(&self) -> impl Iterator<Item = &Brick> {
        self.slots().filter_map(|(_, brick)| brick)
    }

    /// The palette index of a voxel.
    #[inline]
    pub(crate) fn get(&self, cell: Cell) -> Option<u8> {
        self.brick(cell)?.get(number(cell.each(|at| at as u32)))
    }

    /// The cell that a piece is, or starts at.
    #[inline]
    pub(crate) fn cell(&self, piece: u32) -> Option<Cell> {
        let (corner, within) =
            (self.slots.get((piece / CELLS) as usize)?.corner, brick::within(piece));
        Some(std::array::from_fn(|axis| corner[axis] + within[axis] as i32))
    }

    /// Of the voxels in a piece, the number of the one that is nearest to a point, in cells.
    pub(crate) fn part_near(&self, piece: u32, at: Vector) -> u32 {
        let Aabb { min, max } = self.bounds_of(piece);
        let cell = at.floor().clamp(min, max - 1.0).to_array().each(|at| at as i32 as u32);
        piece / CELLS * CELLS + number(cell)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.bricks().flat_map(|brick| {
            (0..CELLS).filter_map(|cell| Some((brick.cell(cell), brick.get(cell)?)))
        })
    }

    pub(crate) fn blocks(&self) -> impl Iterator<Item = ([Cell; 2], u8)> {
        self.bricks().flat_map(|brick| {
            brick.blocks().iter().filter_map(|&Block { first, last }| {
                Some(([first, last].each(|cell| brick.cell(cell.into())), brick.get(first.into())?))
            })
        })
    }

    /// Fills or empties cells, and tells `changed` of each that differs. After an error it must be
    /// dropped.
    pub(crate) fn edit(
        &mut self,
        edits: impl Iterator<Item = Result<(Cell, Option<u8>)>>,
        mut changed: impl FnMut(Cell),
    ) -> Result<()> {
        let (mut drafts, mut places, mut place) = (Vec::<Brick>::new(), FxHashMap::default(), 0);
        for edit in edits {
            let (cell, index) = edit?;
            let corner = cell.each(|at| at & -(SIDE as i32));
            if drafts.get(place).is_none_or(|draft| draft.corner != corner) {
                place = *places.entry(corner).or_insert_with(|| {
                    drafts.push(self.brick(corner).cloned().unwrap_or_else(|| Brick::new(corner)));
                    drafts.len() - 1
                });
                if drafts.len() > MOST_BRICKS {
                    return Err(too_many());
                }
            }
            let (draft, within) = (&mut drafts[place], number(cell.each(|at| at as u32)));
            let old = draft.get(within);
            if old != index {
                draft.set(within, index);
                self.count = self.count + u64::from(index.is_some()) - u64::from(old.is_some());
                self.keys ^= brick::key(cell, old) ^ brick::key(cell, index);
                changed(cell);
            }
        }
        drafts.into_iter().try_for_each(|draft| self.commit(draft))
    }

    fn commit(&mut self, mut brick: Brick) -> Result<()> {
        let (path, bounds) = (path(brick.corner), brick.bounds());
        match (self.brick(brick.corner).is_some(), bounds) {
            (false, None) => return Ok(()),
            (false, Some(_)) => brick.base = self.take_slot(brick.corner)? * CELLS,
            (true, None) => {
                let slot = brick.base / CELLS;
                self.slots.get_mut(slot as usize).next_free = self.first_free.replace(slot);
            }
            (true, Some(_)) => {}
        }
        if matches!(self.root, Node::Empty) {
            (self.levels, self.anchor) = (0, path);
        }
        while !self.root_holds(path) {
            let (mut above, child) = (Branch::default(), child_of(self.anchor, self.levels));
            above.children[child] = std::mem::take(&mut self.root);
            above.bounds.set(child, self.bounds);
            (self.root, self.levels) = (Node::Branch(above.into()), self.levels + 1);
        }
        let leaf =
            bounds.map_or((Node::Empty, Aabb::EMPTY), |own| (Node::Brick(brick.into()), own));
        self.bounds = self.root.put(path, self.levels, leaf);
        Ok(())
    }

    fn take_slot(&mut self, corner: Cell) -> Result<u32> {
        let taken = Slot { corner, next_free: None };
        if let Some(slot) = self.first_free {
            self.first_free = std::mem::replace(self.slots.get_mut(slot as usize), taken).next_free;
            return Ok(slot);
        }
        self.slots.push(taken);
        if self.slots.len() > MOST_BRICKS {
            Err(too_many())
        } else {
            Ok(self.slots.len() as u32 - 1)
        }
    }

    pub(super) fn slot_count(&self) -> usize {
        self.slots.len()
    }

    /// The corner of each slot, and its brick unless it is free.
    pub(super) fn slots(&self) -> impl Iterator<Item = (Cell, Option<&Brick>)> {
        (0..).zip(self.slots.iter()).map(|(index, slot)| {
            (slot.corner, self.brick(slot.corner).filter(|brick| brick.base == index * CELLS))
        })
    }

    /// In the order in which they are taken.
    pub(super) fn free_slots(&self) -> impl Iterator<Item = u32> {
        std::iter::successors(self.first_free, |&slot| self.slots.get(slot as usize)?.next_free)
    }

    /// Adds a slot with the palette index of each cell. Returns false if no brick can lie there.
    pub(super) fn push_slot(&mut self, corner: Cell, cells: &[Option<u8>]) -> Result<bool> {
        let is_free = cells.iter().all(Option::is_none);
        if corner.iter().any(|at| at % SIDE as i32 != 0) || !is_free && self.brick(corner).is_some()
        {
            return Ok(false);
        }
        if is_free {
            return self.take_slot(corner).map(|_| true);
        }
        let brick = Brick::new(corner);
        let edits = (0..).zip(cells).map(|(cell, &index)| Ok((brick.cell(cell), index)));
        self.edit(edits, |_| {}).map(|()| true)
    }

    /// Returns false unless they are those with no brick, each once.
    pub(super) fn set_free_slots(&mut self, free: &[u32]) -> bool {
        let mut unlisted: Vec<_> = self.slots().map(|(_, brick)| brick.is_none()).collect();
        for &slot in free.iter().rev() {
            if !unlisted.get_mut(slot as usize).is_some_and(std::mem::take) {
                return false;
            }
            self.slots.get_mut(slot as usize).next_free = self.first_free.replace(slot);
        }
        !unlisted.contains(&true)
    }

    #[inline]
    fn bounds_of(&self, piece: u32) -> Aabb {
        let cell = self.cell(piece).unwrap_or_default();
        match self.is_merged.then(|| self.brick(cell)).flatten() {
            Some(brick) => brick.block_at(piece % CELLS),
            None => Aabb { min: point(cell), max: point(cell) + 1.0 },
        }
    }

    fn descend(&self, node: &Node, bounds: Aabb, search: &mut Search<'_, impl Probe>) {
        match node {
            Node::Empty => {}
            Node::Brick(brick) if self.is_merged => brick.search_blocks(search),
            Node::Brick(brick) => brick.search_cells(bounds, search),
            Node::Branch(branch) => search.in_order(&branch.bounds, |search, child| {
                self.descend(&branch.children[child], branch.bounds.get(child), search);
            }),
        }
    }
}

#[cold]
fn too_many() -> Error {
    let problem = format_args!("must lie in at most {MOST_BRICKS} cubes of {SIDE} cells on a side");
    Error::invalid("cells", problem)
}

impl Cells for Voxels {
    #[inline]
    fn extent(&self) -> Aabb {
        if self.count == 0 { Aabb::around(Vector::ZERO, Vector::ZERO) } else { self.bounds }
    }

    #[inline]
    fn piece_count(&self) -> u32 {
        self.slots.len() as u32 * CELLS
    }

    fn pieces(&self) -> Box<dyn Iterator<Item = u32> + '_> {
        if self.is_merged {
            return Box::new(self.bricks().flat_map(|brick| {
                brick.blocks().iter().map(|block| brick.base + u32::from(block.first))
            }));
        }
        Box::new(
            self.bricks().flat_map(|brick| {
                (brick.base..brick.base + CELLS).filter(|&piece| brick.has(piece))
            }),
        )
    }

    #[inline]
    fn piece(&self, piece: u32, size: Vector) -> Convex {
        let Aabb { min, max } = self.bounds_of(piece);
        cuboid(min * size, max * size)
    }

    #[inline]
    fn part_of(&self, piece: u32) -> u32 {
        piece
    }

    fn inner_radius(&self, size: Vector) -> f32 {
        0.5 * size.abs().min_element()
    }

    #[inline]
    fn search(&self, search: &mut Search<'_, impl Probe>) {
        if self.count > 0 && search.meets(self.bounds) {
            self.descend(&self.root, self.bounds, search);
        }
    }

    fn visit_exposed(&self, piece: u32, size: Vector, visit: &mut dyn FnMut(&[Vector])) -> bool {
        let Some(cell) = self.cell(piece).filter(|_| !self.is_merged) else { return false };
        let own = self.brick(cell);
        for (axis, step) in (0..DIM).flat_map(|axis| [(axis, -1), (axis, 1)]) {
            let mut next = cell;
            next[axis] += step;
            let brick =
                if next[axis] >> BITS == cell[axis] >> BITS { own } else { self.brick(next) };
            if !brick.is_some_and(|brick| brick.has(number(next.each(|at| at as u32)))) {
                let outward = Vector::AXES[axis] * size.signum() * step as f32;
                visit(&self.piece(piece, size).core.face(outward));
            }
        }
        true
    }

    fn digest(&self) -> u64 {
        self.keys
    }
}
