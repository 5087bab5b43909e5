//! The ground under one segment or triangle of a height field.

use std::hint::select_unpredictable;

use super::convex::{Core, Face, furthest_corner};
use super::dim::{DIM, DVector, Vector, narrow, widen};
use super::math::Aabb;
use super::moments::{Moments, facet_normal};
use crate::base::each::Each;

/// An upright prism between a facet and a level floor. In a mirrored field the floor is above.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Column {
    pub(crate) top: [Vector; DIM],
    pub(crate) floor: f32,
}

impl Column {
    /// The sign of y from the floor toward the top.
    #[inline(always)]
    pub(crate) fn up(&self) -> f64 {
        if self.top[0].y > self.floor { 1.0 } else { -1.0 }
    }

    /// The top alone. Along any direction that does not point down, it reaches as far as the whole.
    #[inline(always)]
    pub(crate) fn cap(&self) -> Core {
        match DIM {
            2 => Core::Segment(std::array::from_fn(|i| self.top[i])),
            _ => Core::Triangle(std::array::from_fn(|i| self.top[i])),
        }
    }

    /// Those of the top, and then those under them.
    #[inline(always)]
    pub(super) fn corner(&self, index: usize) -> Vector {
        if index < DIM { self.top[index] } else { self.top[index - DIM].with_y(self.floor) }
    }

    #[inline(always)]
    pub(crate) fn support(&self, direction: DVector) -> DVector {
        let is_top = direction.y * self.up() >= 0.0;
        let along = direction.with_y(select_unpredictable(is_top, direction.y, 0.0));
        let corner = widen(furthest_corner(&self.top, along));
        corner.with_y(select_unpredictable(is_top, corner.y, self.floor.into()))
    }

    #[inline]
    pub(super) fn bounds(&self) -> Aabb {
        Aabb::from_points(self.top).union(Aabb::from_points([self.corner(DIM)]))
    }

    /// The footprint is a segment, or a right triangle with its legs along the axes.
    #[inline]
    pub(super) fn inner_radius(&self) -> f32 {
        let legs = (2.0 * Aabb::from_points(self.top).half_extents()).with_y(0.0);
        let width = legs.element_sum() - if DIM == 2 { 0.0 } else { legs.length() };
        let heights = self.top.each(|corner| (corner.y - self.floor).abs());
        // The ball lies on the floor, under the lowest corner.
        0.5 * heights.into_iter().fold(width, f32::min)
    }

    /// The outward normal of the top, of any length.
    #[inline(always)]
    pub(crate) fn top_normal(&self) -> DVector {
        let corner = |index: usize| widen(self.top[index]);
        let (along, across) = (corner(1) - corner(0), corner(DIM - 1) - corner(0));
        let normal = DVector::from_array(std::array::from_fn(|axis| match DIM {
            2 => [-along.y, along.x][axis],
            _ => {
                let [i, j] = [(axis + 1) % DIM, (axis + 2) % DIM];
                along[i] * across[j] - along[j] * across[i]
            }
        }));
        if (normal.y > 0.0) == (self.top[0].y > self.floor) { normal } else { -normal }
    }

    /// A point of the wall that is opposite a corner of the top, and its outward normal, of any
    /// length. Two columns that share a wall get the same point, and exactly opposite normals.
    #[inline(always)]
    pub(crate) fn wall_plane(&self, opposite: usize) -> [DVector; 2] {
        let [a, b] = [1, DIM - 1].each(|step| widen(self.top[(opposite + step) % DIM]));
        let mut normal = DVector::X;
        if DIM == 3 {
            (normal[0], normal[DIM - 1]) = (b[DIM - 1] - a[DIM - 1], a.x - b.x);
        }
        let point = a.midpoint(b);
        [point, normal * normal.dot(point - widen(self.top[opposite])).signum()]
    }

    /// Faces are numbered with the walls first, each by the corner that it is opposite.
    pub(crate) const TOP: usize = DIM;
    const FLOOR: usize = DIM + 1;

    /// The corners of a face, counter-clockwise seen from outside.
    #[inline]
    pub(crate) fn ring(&self, face: usize) -> Face {
        let (mut ring, outward): (Face, _) = match face {
            Self::TOP => (self.top.into_iter().collect(), DVector::Y * self.up()),
            Self::FLOOR => {
                ((DIM..2 * DIM).map(|i| self.corner(i)).collect(), DVector::Y * -self.up())
            }
            wall => {
                let edge = (1..DIM).map(|step| (wall + step) % DIM);
                let corners = edge.clone().chain(edge.rev().map(|i| DIM + i));
                (corners.map(|i| self.corner(i)).collect(), self.wall_plane(wall)[1])
            }
        };
        if facet_normal(std::array::from_fn(|i| widen(ring[i]))).dot(outward) < 0.0 {
            ring.reverse();
        }
        ring
    }

    pub(crate) fn rings(&self) -> impl Iterator<Item = Face> {
        (0..=Self::FLOOR).map(|face| self.ring(face))
    }

    /// Of the faces at the support corner, the one that is most nearly across the unit `direction`.
    #[inline]
    pub(super) fn face(&self, direction: Vector) -> Face {
        let toward = widen(direction);
        let mut best = match toward.y * self.up() {
            rise if rise >= 0.0 => (self.top_normal().normalize_or_zero().dot(toward), Self::TOP),
            rise => (-rise, Self::FLOOR),
        };
        // No wall can do better than the level part of the direction.
        if best.0 < 0.0 || best.0 * best.0 < 1.0 - toward.y * toward.y {
            let furthest = narrow(self.support(toward)).with_y(0.0);
            for wall in (0..DIM).filter(|&wall| self.top[wall].with_y(0.0) != furthest) {
                let alignment = self.wall_plane(wall)[1].normalize_or_zero().dot(toward);
                if alignment > best.0 {
                    best = (alignment, wall);
                }
            }
        }
        self.ring(best.1)
    }

    pub(super) fn moments(&self) -> Moments {
        let origin = widen(self.top[0]);
        let fan = |ring: Face| {
            let corner = move |step, i| widen(ring[if i == 0 { 0 } else { step + i }]) - origin;
            move |step| Moments::cone(std::array::from_fn(|i| corner(step, i)))
        };
        let cones = self.rings().flat_map(|ring| (0..ring.len() + 1 - DIM).map(fan(ring)));
        cones.sum::<Moments>().moved(origin)
    }
}
