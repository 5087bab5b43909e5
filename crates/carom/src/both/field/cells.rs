//! A solid as triangles or tetrahedra, which a plane cuts exactly.

use super::dim::{DIM, Vector, widen};
use super::math::Pose;
use super::shape::moments::Moments;
use super::shape::{Convex, Shape};
use crate::base::each::Each;

/// Straight parts for each quarter turn of a curve.
const SEGMENTS: usize = if DIM == 2 { 12 } else { 5 };

/// A shape with more pieces than this gets coarse curves.
const FEW_PIECES: u32 = 16;

/// A simplex, and the volume that it stands for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub(super) corners: [Vector; DIM + 1],
    pub(super) volume: f32,
}

/// The points `x` with `x · normal ≤ offset`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bound {
    pub(super) normal: Vector,
    pub(super) offset: f32,
}

impl Cell {
    pub(super) fn centroid(&self) -> Vector {
        self.corners.iter().sum::<Vector>() / (DIM + 1) as f32
    }

    pub(super) fn at(self, pose: Pose) -> Self {
        Self { corners: self.corners.each(|corner| pose.to_world(corner)), ..self }
    }

    /// Gives `emit` the parts that lie within all the `bounds`, with true, and the rest.
    pub(super) fn clip(self, bounds: &[Bound], emit: &mut impl FnMut(Self, bool)) {
        let heights = |own: &Bound| self.corners.each(|corner| corner.dot(own.normal) - own.offset);
        match bounds.split_first() {
            None => emit(self, true),
            _ if bounds.iter().any(|own| heights(own).iter().all(|&it| it >= 0.0)) => {
                emit(self, false);
            }
            Some((first, rest)) => self.split(heights(first), rest, emit),
        }
    }

    /// Cuts an edge that crosses a plane, which leaves two simplices, until none does. Each has the
    /// share of the volume that it has of the edge.
    fn split(self, heights: [f32; DIM + 1], rest: &[Bound], emit: &mut impl FnMut(Self, bool)) {
        let Some(above) = heights.iter().position(|&it| it > 0.0) else {
            return self.clip(rest, emit);
        };
        let Some(below) = heights.iter().position(|&it| it < 0.0) else { return emit(self, false) };
        let share = heights[below] / (heights[below] - heights[above]);
        let crossing = self.corners[below].lerp(self.corners[above], share);
        for (moved, share) in [(above, share), (below, 1.0 - share)] {
            let (mut part, mut heights) = (self, heights);
            (part.corners[moved], heights[moved]) = (crossing, 0.0);
            part.volume *= share;
            part.split(heights, rest, emit);
        }
    }
}

/// The edges or triangles that bound a piece of `shape`, counter-clockwise.
pub(crate) fn boundary(shape: &Shape, piece: &Convex) -> Vec<[Vector; DIM]> {
    let segments = if shape.piece_count() > FEW_PIECES { 2 } else { SEGMENTS };
    let mut sides = Vec::new();
    for facet in piece.facets(segments, 0) {
        let ring = &facet.corners[..];
        for first in 0..if DIM == 2 { ring.len() } else { 1 } {
            sides.push(std::array::from_fn(|step| ring[(first + step) % ring.len()]));
        }
    }
    sides
}

/// The cells of a solid shape. Together they have the given `volume` and `centroid`, which flat
/// facets would miss by a little.
pub(super) fn cells_of(shape: &Shape, volume: f32, centroid: Vector) -> Vec<Cell> {
    let mut cells = Vec::new();
    for piece in shape.pieces() {
        let sides = boundary(shape, &piece);
        let corners = sides.as_flattened();
        let apex = corners.iter().sum::<Vector>() / corners.len() as f32;
        cells.extend(sides.iter().map(|side| Cell {
            corners: std::array::from_fn(|place| *side.get(place).unwrap_or(&apex)),
            volume: Moments::cone(side.each(|corner| widen(corner - apex))).volume.abs() as f32,
        }));
    }
    cells.retain(|cell| cell.volume > 0.0);
    let found: f32 = cells.iter().map(|cell| cell.volume).sum();
    let shift: Vector =
        cells.iter().map(|cell| (centroid - cell.centroid()) * (cell.volume / found)).sum();
    for cell in &mut cells {
        cell.corners = cell.corners.each(|corner| corner + shift);
        cell.volume *= volume / found;
    }
    cells
}
