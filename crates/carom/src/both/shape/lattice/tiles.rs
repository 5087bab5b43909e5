//! A map of tiles.

use std::sync::{Arc, OnceLock};

use super::affine::Affine;
use super::cells::{Cells, cuboid};
use super::convex::{Convex, Core};
use super::dim::{DVector, Vector, narrow, widen};
use super::material::Material;
use super::math::Aabb;
use super::quadtree::{Cell, Quadtree, Square};
use super::search::{Boxes, Probe, Search};
use super::tile_kind::{Flip, Form, FormPiece, TileKind};
use crate::base::digest::mix;
use crate::base::each::Each;
use crate::base::error::{Error, Result};

/// What fills one cell of a tile map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Tile {
    /// Nothing.
    #[default]
    Empty,
    /// `#`: the whole cell.
    Solid,
    /// `/`: a slope that rises to the right.
    Rising,
    /// `\`: a slope that falls to the right.
    Falling,
    /// `-`: the cell's top edge, which stops only what comes from above.
    OneWay,
    /// One of the map's own kinds, by its index, and how it is flipped.
    Kind(u16, Flip),
}

/// The tiles that every map has.
const PLAIN: [Tile; 5] = [Tile::Empty, Tile::Solid, Tile::Rising, Tile::Falling, Tile::OneWay];

impl Tile {
    /// Its place in the census: the plain tiles, and then the kinds.
    fn place(self) -> usize {
        match self {
            Self::Kind(kind, _) => PLAIN.len() + usize::from(kind),
            plain => PLAIN.iter().position(|&tile| tile == plain).unwrap_or(0),
        }
    }
}

/// The kinds of a map.
pub(crate) struct TileSet {
    pub(crate) kinds: Box<[TileKind]>,
    /// The size of a tile that they were given for.
    size: Vector,
    /// The low bits of a piece's number that count within its cell.
    bits: u32,
    /// How many cells a kind may reach beyond its own, however it is flipped.
    overhang: f32,
    digest: u64,
}

impl TileSet {
    pub(crate) fn new(kinds: Box<[TileKind]>, size: Vector) -> Result<Self> {
        let (mut most, mut overhang) = (1, 0.0_f32);
        for (index, kind) in kinds.iter().enumerate() {
            most = most.max(kind.check().map_err(|error| {
                Error::invalid("kinds", format_args!("has a bad one at index {index}: {error}"))
            })?);
            let Aabb { min, max } = kind.settings().shape.local_bounds();
            overhang = overhang.max((-min / size).max(max / size - 1.0).max_element());
        }
        let digest = kinds.iter().fold(0, |hash, kind| kind.mixed_into(hash));
        Ok(Self { kinds, size, bits: u32::next_power_of_two(most).ilog2(), overhang, digest })
    }

    pub(crate) fn has(&self, tile: Tile) -> bool {
        tile.place() < PLAIN.len() + self.kinds.len()
    }

    fn no_forms(&self) -> Arc<[OnceLock<Form>]> {
        (0..self.kinds.len() * Flip::COUNT).map(|_| OnceLock::new()).collect()
    }
}

/// Rows count down from the top, and cells are numbered in reading order, empty ones included.
#[derive(Clone)]
pub(crate) struct Tiles {
    tree: Quadtree<Tile>,
    pub(crate) counts: Cell,
    pub(crate) set: Arc<TileSet>,
    /// Each kind under each flip, at the map's present size. They are made when first needed.
    forms: Arc<[OnceLock<Form>]>,
    /// How many there are of each plain tile and of each kind.
    census: Arc<[u32]>,
    /// The exclusive or of every cell's key, which an edit updates at once (Zobrist 1970).
    keys: u64,
}

impl Tiles {
    /// Short rows end in empty tiles. The set has every tile.
    pub(crate) fn new(rows: &[Vec<Tile>], counts: Cell, set: TileSet) -> Self {
        let (mut census, mut keys) = (vec![0; PLAIN.len() + set.kinds.len()], 0);
        for (row, tiles) in (0..).zip(rows) {
            for (column, &tile) in (0..).zip(tiles) {
                census[tile.place()] += 1;
                keys ^= key([column, row], tile);
            }
        }
        let known = |Square { corner: [column, row], side }| {
            let tile = || rows[row as usize].get(column as usize).copied().unwrap_or_default();
            let is_outside = column >= counts[0] || row >= counts[1];
            if is_outside { Some(Tile::Empty) } else { (side == 1).then(tile) }
        };
        let (tree, forms) = (Quadtree::build(root(counts), &known), set.no_forms());
        Self { tree, counts, set: set.into(), forms, census: census.into(), keys }
    }

    pub(crate) fn with(&self, cell: Cell, tile: Tile) -> Self {
        let (old, mut new) = (self.get(cell), self.clone());
        let census = Arc::make_mut(&mut new.census);
        census[tile.place()] += 1;
        census[old.place()] = census[old.place()].saturating_sub(1);
        new.keys ^= key(cell, old) ^ key(cell, tile);
        Self { tree: self.tree.with(root(self.counts), cell, tile), ..new }
    }

    pub(super) fn for_another_size(&self) -> Self {
        Self { forms: self.set.no_forms(), ..self.clone() }
    }

    #[inline]
    pub(crate) fn get(&self, cell: Cell) -> Tile {
        self.tree.get(root(self.counts), cell)
    }

    #[inline]
    pub(crate) fn len(&self) -> u32 {
        self.counts[0] * self.counts[1]
    }

    #[inline]
    pub(crate) fn cell(&self, part: u32) -> Cell {
        [part % self.counts[0], part / self.counts[0]]
    }

    /// The point at which a column and a row begin, in cells.
    #[inline]
    fn corner(&self, [column, row]: Cell) -> Vector {
        Vector::X * column as f32 + Vector::Y * (self.counts[1] as f32 - row as f32)
    }

    /// A box that holds whatever is put in the square of cells from `corner` on.
    #[inline]
    pub(crate) fn bounds_of(&self, corner: Cell, side: u32) -> Aabb {
        let end = [0, 1].each(|axis| self.counts[axis].min(corner[axis] + side));
        Aabb::from_points([self.corner(corner), self.corner(end)]).grown(self.set.overhang)
    }

    #[inline]
    fn form(&self, kind: u16, flip: Flip, size: Vector) -> &Form {
        let kind = usize::from(kind);
        self.forms[kind * Flip::COUNT + flip.index()]
            .get_or_init(|| self.set.kinds[kind].form(flip, self.set.size, size))
    }

    /// The tile of a piece, and the piece's form if the tile is of a kind.
    #[inline]
    fn find(&self, piece: u32, size: Vector) -> (Tile, Option<&FormPiece>) {
        let tile = self.get(self.cell(self.part_of(piece)));
        let Tile::Kind(kind, flip) = tile else { return (tile, None) };
        (tile, self.form(kind, flip, size).get((piece % (1 << self.set.bits)) as usize))
    }

    /// The numbers of the pieces of a tile in a cell.
    #[inline]
    fn pieces_of(&self, part: u32, tile: Tile) -> std::ops::Range<u32> {
        let count = match tile {
            Tile::Empty => 0,
            Tile::Kind(kind, _) => {
                self.set.kinds[usize::from(kind)].settings().shape.piece_indices().count() as u32
            }
            _ => 1,
        };
        part << self.set.bits..(part << self.set.bits) + count
    }

    #[inline]
    fn plain_piece(&self, [column, row]: Cell, tile: Tile, size: Vector) -> Convex {
        let [top_left, top_right, bottom_left, bottom_right] = [[0, 0], [1, 0], [0, 1], [1, 1]]
            .each(|[x, y]| self.corner([column + x, row + y]) * size);
        let core = match tile {
            Tile::Rising => Core::Triangle([bottom_left, bottom_right, top_right]),
            Tile::Falling => Core::Triangle([bottom_left, bottom_right, top_left]),
            Tile::OneWay => Core::Segment([top_left, top_right]),
            _ => return cuboid(bottom_left, top_right),
        };
        Convex { core, radius: 0.0 }
    }

    #[inline]
    pub(super) fn solid_side(&self, piece: u32, size: Vector) -> Option<Vector> {
        if self.set.kinds.is_empty() && self.census[Tile::OneWay.place()] == 0 {
            return None;
        }
        match self.find(piece, size) {
            (Tile::OneWay, _) => Some(Vector::Y * size.y.signum()),
            (_, form) => form?.solid_side,
        }
    }

    #[inline]
    pub(super) fn material(&self, piece: u32, size: Vector) -> Option<&Material> {
        if self.set.kinds.is_empty() { None } else { self.find(piece, size).1?.material.as_ref() }
    }

    fn descend(&self, node: &Quadtree<Tile>, square: Square, search: &mut Search<'_, impl Probe>) {
        if let (&Quadtree::Even(tile), Square { corner: [column, row], side: 1 }) = (node, square) {
            for piece in self.pieces_of(row * self.counts[0] + column, tile) {
                search.offer(piece, self.bounds_of(square.corner, 1));
            }
            return;
        }
        let bounds = |index| {
            let Square { corner, side } = square.quarter(index);
            let is_empty = matches!(node.quarter(index), Quadtree::Even(Tile::Empty));
            (!is_empty).then(|| self.bounds_of(corner, side))
        };
        search.in_order(&Boxes::of(4, bounds), |search, index| {
            self.descend(node.quarter(index), square.quarter(index), search);
        });
    }
}

impl Cells for Tiles {
    /// Of the whole grid, so that no edit changes it.
    #[inline]
    fn extent(&self) -> Aabb {
        self.bounds_of([0, 0], root(self.counts).side)
    }

    #[inline]
    fn piece_count(&self) -> u32 {
        self.len() << self.set.bits
    }

    fn pieces(&self) -> Box<dyn Iterator<Item = u32> + '_> {
        Box::new((0..self.len()).flat_map(|part| self.pieces_of(part, self.get(self.cell(part)))))
    }

    #[inline]
    fn piece(&self, piece: u32, size: Vector) -> Convex {
        let cell @ [column, row] = self.cell(self.part_of(piece));
        match self.find(piece, size) {
            (_, Some(form)) => {
                form.convex.shifted(widen(self.corner([column, row + 1])) * widen(size))
            }
            (tile, None) => self.plain_piece(cell, tile, size),
        }
    }

    #[inline]
    fn part_of(&self, piece: u32) -> u32 {
        piece >> self.set.bits
    }

    fn inner_radius(&self, size: Vector) -> f32 {
        // A diagonal flip takes either side of the cell to the other.
        let (sides, given) = (size.abs(), self.set.size);
        let stretch = match given.x == given.y {
            true => sides.min_element() / given.x,
            false => (sides / given).min_element().min(sides.min_element() / given.max_element()),
        };
        let of = |place: usize| match PLAIN.get(place) {
            Some(&tile) => self.plain_piece([0, self.counts[1] - 1], tile, size).inner_radius(),
            None => stretch * self.set.kinds[place - PLAIN.len()].settings().shape.inner_radius(),
        };
        let held = (1..self.census.len()).filter(|&place| self.census[place] > 0);
        held.map(of).fold(f32::INFINITY, f32::min)
    }

    fn search(&self, search: &mut Search<'_, impl Probe>) {
        self.descend(&self.tree, root(self.counts), search);
    }

    fn digest(&self) -> u64 {
        self.counts.into_iter().fold(self.keys ^ self.set.digest, |hash, n| mix(hash, n.into()))
    }
}

impl Convex {
    /// Each corner is rounded once, as those of a plain tile are, so that neighbours meet exactly.
    #[inline]
    fn shifted(&self, offset: DVector) -> Self {
        let core = match self.core {
            Core::Hull(ref hull) => Core::Shifted(hull.clone(), offset),
            Core::Cuboid { center, half_extents } => {
                let (center, half) = (widen(center) + offset, widen(half_extents));
                cuboid(narrow(center - half), narrow(center + half)).core
            }
            ref core => core.mapped(&Affine { offset, ..Affine::IDENTITY }),
        };
        Self { core, radius: self.radius }
    }
}

fn key([column, row]: Cell, tile: Tile) -> u64 {
    let flip = if let Tile::Kind(_, flip) = tile { flip.index() } else { 0 };
    let word = u64::from(column) << 48 | u64::from(row) << 32;
    if tile == Tile::Empty { 0 } else { mix(0, word | (tile.place() * Flip::COUNT + flip) as u64) }
}

#[inline]
fn root([columns, rows]: Cell) -> Square {
    Square { corner: [0, 0], side: columns.max(rows).next_power_of_two() }
}
