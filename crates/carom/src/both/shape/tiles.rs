//! A map of tiles, whose pieces are made as they are asked for.

use super::convex::{Convex, Core};
use super::dim::{Vector, widen};
use super::math::{Aabb, BoxCast};
use super::pieces::{Kind, Shape};
use super::quadtree::{Cell, Quadtree, Square};
use crate::base::digest::{mix, mix_numbers};

/// Covers the roundings in placing a tile, as a share of a coordinate.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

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
}

const TILES: [Tile; 5] = [Tile::Empty, Tile::Solid, Tile::Rising, Tile::Falling, Tile::OneWay];

/// Rows count down from the top, and pieces are numbered in reading order, empty cells included.
#[derive(Clone)]
pub(crate) struct Tiles {
    tree: Quadtree<Tile>,
    pub(crate) counts: Cell,
    /// How many there are of each of `TILES`.
    census: [u32; TILES.len()],
    /// The exclusive or of every cell's key, which an edit updates at once (Zobrist 1970).
    keys: u64,
    /// Of one tile. It is negative on a mirrored axis.
    pub(crate) size: Vector,
    pub(super) radius: f32,
}

impl Tiles {
    /// Short rows end in empty tiles.
    pub(crate) fn new(rows: &[Vec<Tile>], counts: Cell, size: Vector) -> Self {
        let mut census = [0; TILES.len()];
        let mut keys = 0;
        for (row, tiles) in (0..).zip(rows) {
            for (column, &tile) in (0..).zip(tiles) {
                census[tile as usize] += 1;
                keys ^= key([column, row], tile);
            }
        }
        let known = |Square { corner: [column, row], side }| {
            let tile = || rows[row as usize].get(column as usize).copied().unwrap_or_default();
            let is_outside = column >= counts[0] || row >= counts[1];
            if is_outside { Some(Tile::Empty) } else { (side == 1).then(tile) }
        };
        let tree = Quadtree::build(root(counts), &known);
        Self { tree, counts, census, keys, size, radius: 0.0 }
    }

    pub(crate) fn into_shape(self) -> Shape {
        Shape::new(Kind::Tiles(self))
    }

    pub(crate) fn with(&self, cell: Cell, tile: Tile) -> Self {
        let mut census = self.census;
        census[tile as usize] += 1;
        census[self.get(cell) as usize] = census[self.get(cell) as usize].saturating_sub(1);
        let keys = self.keys ^ key(cell, self.get(cell)) ^ key(cell, tile);
        Self { tree: self.tree.with(root(self.counts), cell, tile), census, keys, ..*self }
    }

    pub(super) fn digest(&self) -> u64 {
        let hash = self.counts.into_iter().fold(self.keys, |hash, count| mix(hash, count.into()));
        mix_numbers(hash, [self.size.x, self.size.y, self.radius])
    }

    pub(super) fn resized(&self, size: Vector, radius: f32) -> Self {
        Self { size, radius, ..self.clone() }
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
    pub(crate) fn cell(&self, piece: u32) -> Cell {
        [piece % self.counts[0], piece / self.counts[0]]
    }

    /// The point at which a column and a row begin.
    #[inline]
    fn corner(&self, [column, row]: Cell) -> Vector {
        Vector::X * (column as f32 * self.size.x)
            + Vector::Y * ((self.counts[1] - row) as f32 * self.size.y)
    }

    #[inline]
    pub(super) fn piece(&self, index: u32) -> Convex {
        self.piece_of(self.cell(index), self.get(self.cell(index)))
    }

    #[inline]
    fn piece_of(&self, [column, row]: Cell, tile: Tile) -> Convex {
        let [top_left, top_right, bottom_left, bottom_right] =
            [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[x, y]| self.corner([column + x, row + y]));
        let core = match tile {
            Tile::Rising => Core::Triangle([bottom_left, bottom_right, top_right]),
            Tile::Falling => Core::Triangle([bottom_left, bottom_right, top_left]),
            Tile::OneWay => Core::Segment([top_left, top_right]),
            Tile::Solid | Tile::Empty => {
                // The longer half leaves no crack between neighbours when the centre is rounded.
                let center = 0.5 * (bottom_left + top_right);
                let half_extents = (top_right - center).abs().max((center - bottom_left).abs());
                Core::Cuboid { center, half_extents }
            }
        };
        Convex { core, radius: self.radius }
    }

    /// One piece of each form that the map holds.
    pub(super) fn samples(&self) -> impl Iterator<Item = Convex> {
        let held = TILES[1..].iter().filter(|&&tile| self.census[tile as usize] > 0);
        held.map(|&tile| self.piece_of([0, self.counts[1] - 1], tile))
    }

    #[inline]
    pub(super) fn solid_side(&self, piece: u32) -> Option<Vector> {
        let any = self.census[Tile::OneWay as usize] > 0;
        (any && self.get(self.cell(piece)) == Tile::OneWay)
            .then(|| Vector::Y * self.size.y.signum())
    }

    /// Of the whole grid, so that no edit changes them.
    pub(super) fn bounds(&self) -> Aabb {
        Aabb::from_points([self.corner([0, 0]), self.corner(self.counts)]).grown(self.radius)
    }

    /// A box that holds whatever is put in the square of cells from `corner` on.
    #[inline]
    pub(crate) fn bounds_of(&self, corner: Cell, side: u32) -> Aabb {
        let end = [0, 1].map(|axis| self.counts[axis].min(corner[axis] + side));
        let (a, b) = (self.corner(corner), self.corner(end));
        let margin = self.radius + ROUNDING * (a.abs().max(b.abs()) + self.radius);
        Aabb { min: a.min(b) - margin, max: a.max(b) + margin }
    }

    pub(super) fn visit_overlaps(&self, region: Aabb, mut visit: impl FnMut(u32) -> bool) {
        let rank = |bounds: Aabb| bounds.overlaps(region).then_some(0.0);
        self.search(&rank, 0.0, &mut |piece| if visit(piece) { 0.0 } else { -1.0 });
    }

    pub(super) fn visit_cast(&self, cast: BoxCast, limit: f32, mut visit: impl FnMut(u32) -> f32) {
        let half = cast.half_extents * (1.0 + ROUNDING);
        let rank = |Aabb { min, max }: Aabb| {
            let grown = Aabb { min: min - half, max: max + half };
            let time = grown.entry(widen(cast.center), widen(cast.velocity));
            time.map(|time| time as f32 * (1.0 - ROUNDING))
        };
        self.search(&rank, limit, &mut visit);
    }

    pub(super) fn visit_nearest(&self, near: Aabb, limit: f32, mut visit: impl FnMut(u32) -> f32) {
        let rank = |Aabb { min, max }: Aabb| {
            let apart = (min - near.max).max(near.min - max).max(Vector::ZERO);
            Some(apart.length() * (1.0 - ROUNDING))
        };
        self.search(&rank, limit, &mut visit);
    }

    /// Visits the tiles whose boxes rank within the limit, low ranks first. `visit` returns the new
    /// limit.
    fn search(
        &self,
        rank: &impl Fn(Aabb) -> Option<f32>,
        mut limit: f32,
        visit: &mut dyn FnMut(u32) -> f32,
    ) {
        // With one level to spare above the root, even a map of one tile is ranked before a visit.
        let above = Square { corner: [0, 0], side: 2 * root(self.counts).side };
        let empty = &Quadtree::Even(Tile::Empty);
        self.descend([&self.tree, empty, empty, empty], above, rank, &mut limit, visit);
    }

    fn descend(
        &self,
        quarters: [&Quadtree<Tile>; 4],
        square: Square,
        rank: &impl Fn(Aabb) -> Option<f32>,
        limit: &mut f32,
        visit: &mut dyn FnMut(u32) -> f32,
    ) {
        let mut order = arrayvec::ArrayVec::<(f32, usize), 4>::new();
        for (index, node) in quarters.into_iter().enumerate() {
            let Square { corner, side } = square.quarter(index);
            if !matches!(node, Quadtree::Even(Tile::Empty)) {
                let rank = rank(self.bounds_of(corner, side)).filter(|rank| rank <= limit);
                order.extend(rank.map(|rank| (rank, index)));
            }
        }
        order.sort_unstable_by_key(|&(rank, index)| (rank.to_bits(), index));
        for (own_rank, index) in order {
            match square.quarter(index) {
                _ if own_rank > *limit => return,
                Square { corner: [column, row], side: 1 } => {
                    *limit = limit.min(visit(row * self.counts[0] + column));
                }
                quarter => {
                    let within = std::array::from_fn(|next| quarters[index].quarter(next));
                    self.descend(within, quarter, rank, limit, visit);
                }
            }
        }
    }
}

fn key([column, row]: Cell, tile: Tile) -> u64 {
    let word = u64::from(column) << 32 | u64::from(row) << 8 | tile as u64;
    if tile == Tile::Empty { 0 } else { mix(0, word) }
}

#[inline]
fn root([columns, rows]: Cell) -> Square {
    Square { corner: [0, 0], side: columns.max(rows).next_power_of_two() }
}

impl Shape {
    pub(crate) fn as_tiles(&self) -> Option<&Tiles> {
        match self.kind() {
            Kind::Tiles(tiles) => Some(tiles),
            _ => None,
        }
    }
}
