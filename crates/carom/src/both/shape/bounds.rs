//! The boxes and balls that hold a convex piece, and the ball that it holds.

use super::affine::Affine;
use super::cloud::heights;
use super::convex::{Convex, Core};
use super::dim::{DIM, DMatrix, DVector, Matrix, Vector, dmatrix, matrix, narrow, rotate, widen};
use super::hull::Hull;
use super::math::{Aabb, Pose};
use super::moments::facet_normal;
use super::sphere::{Sphere, furthest_from};
use crate::base::each::Each;
use crate::base::lanes::*;

impl Convex {
    #[inline]
    pub(crate) fn local_bounds(&self) -> Aabb {
        let core = match &self.core {
            Core::Point(point) => Aabb { min: *point, max: *point },
            Core::Segment(ends) => Aabb::from_points(*ends),
            Core::Triangle(corners) => Aabb::from_points(*corners),
            Core::Cuboid { center, half_extents } => Aabb::around(*center, *half_extents),
            Core::Hull(hull) => hull.bounds,
            Core::Shifted(hull, offset) => {
                let [min, max] = [hull.bounds.min, hull.bounds.max].each(|at| widen(at) + offset);
                Aabb { min: narrow(min), max: narrow(max) }
            }
            Core::Column(column) => column.bounds(),
            Core::Smooth(smooth) => smooth.bounds,
            Core::HalfSpace { .. } => return Aabb::EVERYTHING,
        };
        core.grown(self.radius)
    }

    /// The smallest box that holds the piece at `pose`.
    #[inline]
    pub(crate) fn bounds(&self, pose: Pose) -> Aabb {
        let turned = |point: Vector| rotate(pose.rotation, point);
        let core = match &self.core {
            Core::Point(point) => Aabb::from_points([turned(*point)]),
            Core::Segment(ends) => Aabb::from_points(ends.each(turned)),
            Core::Triangle(corners) => Aabb::from_points(corners.each(turned)),
            Core::Cuboid { center, half_extents } => {
                let turn = matrix(pose.rotation);
                Aabb::around(turn * *center, turn.abs() * *half_extents)
            }
            Core::Hull(hull) => turned_hull_bounds(hull, matrix(pose.rotation)),
            core @ (Core::Shifted(..) | Core::Column(_)) => {
                Aabb::from_points(core.corners().map(|corner| turned(narrow(corner))))
            }
            Core::Smooth(smooth) => smooth.turned_bounds(dmatrix(pose.rotation)),
            Core::HalfSpace { .. } => return Aabb::EVERYTHING,
        };
        let Aabb { min, max } = core.grown(self.radius);
        Aabb { min: pose.position + min, max: pose.position + max }
    }

    /// A ball that holds the piece.
    #[inline]
    pub(crate) fn sphere(&self) -> Sphere {
        let (center, radius) = match &self.core {
            Core::Point(point) => (*point, 0.0),
            Core::Segment([a, b]) => {
                let center = 0.5 * (a + b);
                (center, center.distance_squared(*a).max(center.distance_squared(*b)).sqrt())
            }
            Core::Triangle(corners) => {
                let center = Aabb::from_points(*corners).center();
                let [a, b, c] = corners.each(|corner| corner.distance_squared(center));
                (center, a.max(b).max(c).sqrt())
            }
            Core::Cuboid { center, half_extents } => (*center, half_extents.length()),
            Core::Hull(hull) => (hull.sphere.center, hull.sphere.radius),
            Core::Shifted(..) | Core::Column(_) => {
                let Aabb { min, max } = self.local_bounds().grown(-self.radius);
                let center = 0.5 * (min + max);
                (center, (max - center).max(center - min).length())
            }
            Core::Smooth(smooth) => (smooth.sphere.center, smooth.sphere.radius),
            Core::HalfSpace { point, .. } => (*point, Sphere::EVERYTHING.radius),
        };
        Sphere { center, radius: radius + self.radius }
    }

    /// The radius of a ball that fits inside the piece.
    #[inline]
    pub(crate) fn inner_radius(&self) -> f32 {
        let core = match &self.core {
            Core::Triangle(corners) if DIM == 2 => incircle_radius(corners.each(widen)),
            Core::Point(_) | Core::Segment(_) | Core::Triangle(_) => 0.0,
            Core::Cuboid { half_extents, .. } => half_extents.min_element(),
            Core::Hull(hull) | Core::Shifted(hull, _) => hull.inner_radius,
            Core::Column(column) => column.inner_radius(),
            Core::Smooth(smooth) => smooth.inner_radius,
            Core::HalfSpace { .. } => Sphere::EVERYTHING.radius,
        };
        core + self.radius
    }

    /// No point of the piece, after `map`, is further than this from `center`.
    pub(crate) fn reach_from(&self, map: &Affine, center: DVector) -> f64 {
        let core = match &self.core {
            Core::Smooth(smooth) => smooth.reach_from(map, center),
            core => {
                let corners = core.corners().map(|corner| map.apply(corner));
                furthest_from(center, corners).distance(center)
            }
        };
        match self.radius {
            0.0 => core,
            radius => core + f64::from(radius) * map.greatest_stretch(),
        }
    }

    /// A point of the piece that is about the furthest from `center`.
    pub(crate) fn far_point(&self, center: DVector) -> DVector {
        let far = match &self.core {
            Core::Smooth(smooth) => smooth.far_point(center),
            core => furthest_from(center, core.corners()),
        };
        far + (far - center).normalize_or(DVector::X) * f64::from(self.radius)
    }
}

/// The box around whatever has the given support function, after it is turned.
pub(super) fn support_bounds(turn: DMatrix, support: impl Fn(DVector) -> DVector) -> Aabb {
    let rows = turn.transpose();
    let side = |sign: f64| {
        let reach = |axis| support(sign * rows.col(axis)).dot(rows.col(axis));
        narrow(DVector::from_array(std::array::from_fn(reach)))
    };
    Aabb { min: side(-1.0), max: side(1.0) }
}

fn turned_hull_bounds(hull: &Hull, turn: Matrix) -> Aabb {
    let rows = turn.transpose();
    with_simd!(simd => {
        let mut bounds = Aabb::EMPTY;
        for axis in 0..DIM {
            let mut low = Wide::splat(simd, f32::INFINITY);
            let mut high = Wide::splat(simd, f32::NEG_INFINITY);
            for block in hull.vertices.blocks() {
                let height = heights(simd, block, rows.col(axis));
                (low, high) = (low.min(height), high.max(height));
            }
            (bounds.min[axis], bounds.max[axis]) = (low.reduce_min(), high.reduce_max());
        }
        bounds
    })
}

fn incircle_radius([a, b, c]: [DVector; 3]) -> f32 {
    let twice_area = facet_normal(std::array::from_fn(|i| [a, b, c][i])).dot(c - a).abs();
    let perimeter = a.distance(b) + b.distance(c) + c.distance(a);
    (twice_area / perimeter.max(f64::MIN_POSITIVE)) as f32
}
