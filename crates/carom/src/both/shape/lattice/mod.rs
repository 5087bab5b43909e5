//! Shapes that fill the cells of a regular grid: tile maps, height fields and voxels.
//!
//! Each stores only what is in its cells, in a tree that an edited copy shares but for one branch,
//! and makes a piece when it is asked for one. [`Cells`] is all that the rest of the library needs
//! of them. They count in cells; [`Lattice`] brings in the size of a cell, a scale and a radius.

pub(crate) mod brick;
mod cells;
pub(crate) mod heights;
mod line;
#[allow(dead_code, reason = "only 2D makes tile maps")]
mod quadtree;
mod search;
mod shared_vec;
mod stored;
#[allow(dead_code, reason = "only 2D makes tile maps")]
pub(crate) mod tile_kind;
#[allow(dead_code, reason = "only 2D makes tile maps")]
pub(crate) mod tiles;
pub(crate) mod voxels;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::convex::Convex;
use super::dim::Vector;
use super::material::Material;
use super::math::{Aabb, BoxCast};
use super::pieces::{Kind, Shape};
use super::{affine, column, convex, dim, material, math, pieces, shapes};
use crate::base::digest::{mix, mix_numbers};
use cells::Cells;
use heights::Heights;
use search::{Cast, Near, ROUNDING, Search};
use tiles::Tiles;
use voxels::Voxels;

#[derive(Clone)]
pub(crate) enum Content {
    #[allow(dead_code, reason = "only 2D makes tile maps")]
    Tiles(Tiles),
    Heights(Heights),
    Voxels(Voxels),
}

/// Calls a method of [`Cells`] with no dynamic dispatch.
macro_rules! cells {
    ($lattice:ident.$($call:tt)*) => {
        match &$lattice.content {
            Content::Tiles(cells) => cells.$($call)*,
            Content::Heights(cells) => cells.$($call)*,
            Content::Voxels(cells) => cells.$($call)*,
        }
    };
}

/// Cells, scaled and then grown by a radius.
#[derive(Clone)]
pub(crate) struct Lattice {
    pub(crate) content: Content,
    /// As it was given. A height field's has a y of 1.
    pub(super) cell_size: Vector,
    pub(super) scale: Vector,
    pub(super) radius: f32,
    /// The materials of a height field's or voxels' palette indices.
    pub(super) palette: Option<Arc<BTreeMap<u8, Material>>>,
}

impl Lattice {
    pub(crate) fn new(content: Content, cell_size: Vector) -> Self {
        Self { content, cell_size, scale: Vector::ONE, radius: 0.0, palette: None }
    }

    pub(crate) fn into_shape(self) -> Shape {
        Shape::new(Kind::Lattice(self))
    }

    /// The same lattice with other cells.
    pub(crate) fn holding(&self, content: Content) -> Self {
        Self { content, palette: self.palette.clone(), ..*self }
    }

    pub(super) fn altered(&self, scale: Vector, radius: f32) -> Self {
        let content = match &self.content {
            Content::Tiles(tiles) if scale != self.scale => {
                Content::Tiles(tiles.for_another_size())
            }
            content => content.clone(),
        };
        Self { scale, radius, ..self.holding(content) }
    }

    /// Of one cell. It is negative on a mirrored axis.
    #[inline(always)]
    pub(crate) fn size(&self) -> Vector {
        self.cell_size * self.scale
    }

    /// A box in cells, in the shape's axes.
    pub(crate) fn placed(&self, cells: Aabb) -> Aabb {
        Aabb::from_points([cells.min * self.size(), cells.max * self.size()]).grown(self.radius)
    }

    pub(super) fn bounds(&self) -> Aabb {
        self.placed(cells!(self.extent()))
    }

    #[inline]
    pub(super) fn piece_count(&self) -> u32 {
        cells!(self.piece_count())
    }

    pub(super) fn pieces(&self) -> Box<dyn Iterator<Item = u32> + '_> {
        cells!(self.pieces())
    }

    #[inline]
    pub(super) fn piece(&self, piece: u32) -> Convex {
        let mut piece = cells!(self.piece(piece, self.size()));
        piece.radius += self.radius;
        piece
    }

    #[inline]
    pub(super) fn part_of(&self, piece: u32) -> u32 {
        cells!(self.part_of(piece))
    }

    pub(super) fn inner_radius(&self) -> f32 {
        cells!(self.inner_radius(self.size())) + self.radius
    }

    pub(super) fn visit_exposed(&self, piece: u32, visit: &mut dyn FnMut(&[Vector])) -> bool {
        self.radius == 0.0 && cells!(self.visit_exposed(piece, self.size(), visit))
    }

    #[inline]
    pub(super) fn solid_side(&self, piece: u32) -> Option<Vector> {
        let Content::Tiles(tiles) = &self.content else { return None };
        tiles.solid_side(piece, self.size())
    }

    /// The palette index of a cell, by its number.
    pub(super) fn palette_index(&self, part: u32) -> Option<u8> {
        match &self.content {
            Content::Tiles(_) => None,
            Content::Heights(heights) => heights.get(heights.cell(part)?),
            Content::Voxels(voxels) => voxels.get(voxels.cell(part)?),
        }
    }

    #[inline]
    pub(super) fn material(&self, piece: u32) -> Option<&Material> {
        match &self.content {
            Content::Tiles(tiles) => tiles.material(piece, self.size()),
            _ => self.palette.as_ref()?.get(&self.palette_index(self.part_of(piece))?),
        }
    }

    pub(super) fn digest(&self) -> u64 {
        let palette = self.palette.iter().flat_map(|palette| palette.iter());
        let hash = palette.fold(cells!(self.digest()), |hash, (&index, material)| {
            material.mixed_into(mix(hash, index.into()))
        });
        mix_numbers(hash, self.size().to_array().into_iter().chain([self.radius]))
    }

    /// The radius in cells, with room for rounding at any piece and in a query that reaches `far`.
    #[inline]
    fn margin(&self, far: Vector) -> Vector {
        self.radius * (1.0 + ROUNDING) / self.size().abs()
            + ROUNDING * (cells!(self.extent()).magnitudes() + far)
    }

    #[inline]
    pub(super) fn visit_cast(&self, cast: BoxCast, limit: f32, visit: &mut dyn FnMut(u32) -> f32) {
        let size = self.size();
        let (center, half_extents) = (cast.center / size, cast.half_extents / size.abs());
        let half_extents = half_extents + self.margin(center.abs() + half_extents);
        let probe = Cast::new(BoxCast { center, half_extents, velocity: cast.velocity / size });
        cells!(self.search(&mut Search { probe, limit, visit }));
    }

    #[inline]
    pub(super) fn visit_nearest(&self, near: Aabb, limit: f32, visit: &mut dyn FnMut(u32) -> f32) {
        if near.is_empty() {
            return;
        }
        let near = Aabb::from_points([near.min / self.size(), near.max / self.size()]);
        let margin = self.margin(near.magnitudes());
        let region = Aabb { min: near.min - margin, max: near.max + margin };
        let probe = Near { region, weights: self.size().abs() };
        cells!(self.search(&mut Search { probe, limit, visit }));
    }
}

impl Shape {
    /// Whether it is a height field or voxels: one solid, however many pieces it has.
    #[inline]
    pub(crate) fn is_ground(&self) -> bool {
        self.as_lattice().is_some_and(|own| !matches!(own.content, Content::Tiles(_)))
    }

    #[inline]
    pub(crate) fn as_lattice(&self) -> Option<&Lattice> {
        match self.kind() {
            Kind::Lattice(lattice) => Some(lattice),
            _ => None,
        }
    }
}
