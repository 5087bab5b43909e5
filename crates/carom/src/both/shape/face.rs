//! The flat feature of a core that a contact manifold is clipped from.

use super::convex::{Core, Face, MOST_FACE_CORNERS};
use super::dim::{DIM, Matrix, Vector, narrow, widen};
use super::hull::Hull;
use crate::base::lanes::with_simd;

impl Core {
    /// The feature whose outward normal is about the unit `direction`, counter-clockwise seen
    /// from outside. A half-space has no corners.
    #[inline]
    pub(crate) fn face(&self, direction: Vector) -> Face {
        match self {
            Self::Point(point) => Face::from_iter([*point]),
            Self::Segment(ends) => facing(ends, direction),
            Self::Triangle(corners) if DIM == 2 => best_edge(*corners, direction),
            Self::Triangle(corners) => facing(corners, direction),
            Self::Cuboid { center, half_extents } => cuboid_face(*center, *half_extents, direction),
            Self::Hull(hull) => hull_face(hull, direction),
            Self::Shifted(hull, offset) => hull_face(hull, direction)
                .into_iter()
                .map(|at| narrow(widen(at) + offset))
                .collect(),
            Self::Column(column) => column.face(direction),
            Self::Smooth(smooth) => smooth.face(direction),
            Self::HalfSpace { .. } => Face::new(),
        }
    }
}

/// Positive if the first `DIM` corners run counter-clockwise around `direction`.
#[inline]
fn winding(corners: &[Vector], direction: Vector) -> f32 {
    let column = |i: usize| if i == 0 { direction } else { corners[i] - corners[0] }.to_array();
    Matrix::from_cols_array_2d(&std::array::from_fn(column)).determinant()
}

#[inline]
fn facing(corners: &[Vector], direction: Vector) -> Face {
    let mut face: Face = corners.iter().copied().collect();
    if corners.len() == DIM && winding(corners, direction) < 0.0 {
        face.swap(0, 1);
    }
    face
}

/// Of the two edges at the support corner, the one that is more nearly across `direction`.
fn best_edge(mut corners: [Vector; 3], direction: Vector) -> Face {
    let origin = corners[0];
    let height = |corner: &Vector| (corner - origin).dot(direction);
    corners.sort_unstable_by(|a, b| height(b).total_cmp(&height(a)));
    let [top, a, b] = corners;
    let slope = |end: Vector| (top - end).try_normalize().map_or(2.0, |edge| edge.dot(direction));
    facing(&[top, if slope(a) <= slope(b) { a } else { b }], direction)
}

#[inline]
fn cuboid_face(center: Vector, half_extents: Vector, direction: Vector) -> Face {
    const SQUARE: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    let axis = direction.abs().max_position();
    let side = 1.0f32.copysign(direction[axis]);
    // In the plane, the axis after y is a clockwise turn from it.
    let handedness = if DIM == 2 && axis == 1 { -side } else { side };
    let corner = |&[along, across]: &[f32; 2]| {
        let mut signs = Vector::splat(across);
        signs[(axis + 1) % DIM] = along * handedness;
        signs[axis] = side;
        center + half_extents * signs
    };
    SQUARE[..1 << (DIM - 1)].iter().map(corner).collect()
}

fn hull_face(hull: &Hull, direction: Vector) -> Face {
    let top = with_simd!(simd => hull.vertices.furthest_index(simd, direction));
    let alignment = |face: u32| hull.normals.get(face as usize).dot(direction);
    let aligned = hull.faces_at(top).iter().map(|&face| (alignment(face), face));
    let best = aligned.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, face)| face);
    let ring = hull.face(best as usize);
    let vertex = |index: u32| hull.vertices.get(index as usize);
    if ring.len() <= MOST_FACE_CORNERS {
        return ring.iter().copied().map(vertex).collect();
    }
    let first = ring.iter().position(|&index| index as usize == top).unwrap_or(0);
    let kept = |i| ring[(first + i * ring.len() / MOST_FACE_CORNERS) % ring.len()];
    (0..MOST_FACE_CORNERS).map(kept).map(vertex).collect()
}
