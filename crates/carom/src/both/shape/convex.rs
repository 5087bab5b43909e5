//! A convex piece: a core, grown by a radius. Every shape is made of these.

use std::sync::Arc;

use super::column::Column;
use super::dim::{DIM, DVector, Vector, narrow, widen};
use super::hull::Hull;
use super::smooth::Smooth;
use crate::base::lanes::{Simd, with_simd};

/// Every point within `radius` of `core`, in the axes of the shape that it belongs to.
#[derive(Clone, Debug)]
pub(crate) struct Convex {
    pub(crate) core: Core,
    pub(crate) radius: f32,
}

#[derive(Clone, Debug)]
pub(crate) enum Core {
    Point(Vector),
    Segment([Vector; 2]),
    Triangle([Vector; 3]),
    Cuboid {
        center: Vector,
        half_extents: Vector,
    },
    Hull(Arc<Hull>),
    /// A hull at an offset, as every tile of one kind is.
    Shifted(Arc<Hull>, DVector),
    Column(Column),
    Smooth(Arc<Smooth>),
    /// Solid on the side opposite the unit `normal`. It has no support point.
    HalfSpace {
        point: Vector,
        normal: Vector,
    },
}

/// The corners of a flat part of a core, in order around it: a vertex, an edge or a polygon.
pub(crate) type Face = arrayvec::ArrayVec<Vector, MOST_FACE_CORNERS>;

/// A face with more corners is stood in for by some of them.
pub(crate) const MOST_FACE_CORNERS: usize = if DIM == 2 { 2 } else { 16 };

impl Convex {
    /// Whether it is curved, or is a prism of so many sides that it rocks as a coin does.
    #[inline]
    pub(crate) fn has_rim(&self) -> bool {
        matches!(self.core, Core::Smooth(_)) || self.cap().is_some()
    }

    /// The axis of such a prism.
    #[inline]
    pub(crate) fn cap(&self) -> Option<Vector> {
        match &self.core {
            Core::Hull(hull) | Core::Shifted(hull, _) if DIM == 3 => hull.cap,
            _ => None,
        }
    }
}

impl Core {
    /// A point that lies furthest along `direction`, which may have any length.
    #[inline(always)]
    pub(crate) fn support_with<S: Simd>(&self, simd: S, direction: DVector) -> DVector {
        match self {
            Self::Point(point) | Self::HalfSpace { point, .. } => widen(*point),
            Self::Segment(ends) => widen(furthest_corner(ends, direction)),
            Self::Triangle(corners) => widen(furthest_corner(corners, direction)),
            Self::Cuboid { center, half_extents } => {
                widen(*center) + widen(*half_extents).copysign(direction)
            }
            Self::Hull(hull) => widen(hull.vertices.furthest(simd, narrow(direction))),
            Self::Shifted(hull, offset) => {
                widen(hull.vertices.furthest(simd, narrow(direction))) + offset
            }
            Self::Column(column) => column.support(direction),
            Self::Smooth(smooth) => smooth.support(direction),
        }
    }

    pub(crate) fn support(&self, direction: DVector) -> DVector {
        with_simd!(simd => self.support_with(simd, direction))
    }

    /// A measure of the memory that a turned copy takes.
    pub(super) fn corner_count(&self) -> usize {
        if let Self::Smooth(smooth) = self {
            smooth.corner_count() + 1
        } else {
            self.corners().count()
        }
    }

    /// The points whose hull the core is. A smooth core and a half-space have none.
    pub(crate) fn corners(&self) -> impl Iterator<Item = DVector> + Clone {
        let count = match self {
            Self::Point(_) => 1,
            Self::Segment(_) => 2,
            Self::Triangle(_) => 3,
            Self::Cuboid { .. } => 1 << DIM,
            Self::Hull(hull) | Self::Shifted(hull, _) => hull.vertices.len(),
            Self::Column(_) => 2 * DIM,
            Self::Smooth(_) | Self::HalfSpace { .. } => 0,
        };
        (0..count).map(move |index| match self {
            Self::Segment(ends) => widen(ends[index]),
            Self::Triangle(corners) => widen(corners[index]),
            Self::Cuboid { center, half_extents } => {
                let signs = std::array::from_fn(|axis| [-1.0, 1.0][index >> axis & 1]);
                widen(*center) + widen(*half_extents) * DVector::from_array(signs)
            }
            Self::Hull(hull) => widen(hull.vertices.get(index)),
            Self::Shifted(hull, offset) => widen(hull.vertices.get(index)) + offset,
            Self::Column(column) => widen(column.corner(index)),
            _ => self.support(DVector::ZERO),
        })
    }
}

/// The first of some corners that lies furthest along `direction`, with no branch to mispredict.
#[inline(always)]
pub(super) fn furthest_corner<const N: usize>(corners: &[Vector; N], direction: DVector) -> Vector {
    let (first, mut best, mut most) = (widen(corners[0]), &corners[0], 0.0);
    for corner in &corners[1..] {
        let height = (widen(*corner) - first).dot(direction);
        best = std::hint::select_unpredictable(height > most, corner, best);
        most = if height > most { height } else { most };
    }
    *best
}
