//! What the cursor meets in space: a ray, or with slack a narrow cone.

use std::sync::LazyLock;

use glam::{DMat3, DVec3, Vec2, Vec3};

use super::camera::{Camera, around};
use super::dim::dmatrix;
use super::math::Frame;
use super::math::{Aabb, BoxCast, Ray};
use super::query::{Difference, RayHit, cast_ray};
use super::shape::{Convex, Core, Shape};
use crate::base::each::Each;

/// The cone touches a piece once the gap is this share of its radius.
const TOUCH: f64 = 1e-3;

/// Each advance at least halves the depth that is left, even where the cone only grazes.
const MOST_ADVANCES: usize = 48;

/// The cone's cross-section, of radius 1 about y.
static DISC: LazyLock<Option<Shape>> = LazyLock::new(|| Shape::cylinder(0.0, 1.0).ok());

/// A cursor in the world.
pub(super) struct Sight<'a> {
    camera: &'a Camera,
    ray: Ray,
    /// Distance along the ray for each unit of depth.
    stretch: f64,
    /// The slack in pixels.
    radius: f32,
}

impl<'a> Sight<'a> {
    pub(super) const HAS_DEPTH: bool = true;

    pub(super) fn new(camera: &'a Camera, cursor: Vec2, radius: f32) -> Self {
        let stretch = camera.sight(cursor)[1].as_dvec3().length();
        Self { camera, ray: camera.ray(cursor), stretch, radius }
    }

    /// Where it meets a shape, and whether it does so without its slack. What is beyond `limit`
    /// may be left out.
    pub(super) fn meet(&self, shape: &Shape, frame: &Frame, limit: f64) -> Option<(RayHit, bool)> {
        let near = f64::from(self.camera.near()) * self.stretch;
        let length = f64::from(self.camera.reach()) * self.stretch - near;
        // A direct hit stands for the shape even where the slack touches it sooner.
        let (hit, direct) = match cast_ray(shape, frame, self.ray, length) {
            Some(hit) => (hit, true),
            None if self.radius > 0.0 => {
                (self.graze(shape, frame, length.min(limit - near))?, false)
            }
            None => return None,
        };
        Some((RayHit { distance: hit.distance + near as f32, ..hit }, direct))
    }

    /// The first touch of the cone within `length` of the near plane.
    fn graze(&self, shape: &Shape, frame: &Frame, length: f64) -> Option<RayHit> {
        let (disc, camera) = (DISC.as_ref()?.as_convex()?, self.camera);
        let axes = frame.matrix.transpose() * dmatrix(camera.rotation());
        let radius_at = |depth: f32| f64::from(self.radius) * f64::from(camera.pixel_size(depth));
        let cone = Cone {
            disc,
            start: frame.local_point(self.ray.origin.as_dvec3()),
            heading: frame.local_vector(self.ray.direction.as_dvec3()),
            axes: DMat3::from_cols(axes.x_axis, -axes.z_axis, axes.y_axis),
            radius: radius_at(camera.near()),
            growth: (radius_at(1.0) - radius_at(0.0)) / self.stretch,
        };
        let deepest = depths(camera, frame.bounds(shape.local_bounds()))?[1];
        let half_extents = Vec3::splat(radius_at(deepest) as f32);
        let (center, velocity) = (cone.start.as_vec3(), cone.heading.as_vec3());
        let (mut first, mut length) = (None, length);
        shape.visit_cast(BoxCast { center, half_extents, velocity }, length as f32, |index| {
            if let Some((distance, point, normal)) = cone.touch(&shape.piece(index), length) {
                length = distance;
                first = Some(RayHit {
                    distance: distance as f32,
                    point: frame.point(point).as_vec3(),
                    normal: frame.vector(normal).as_vec3(),
                    piece: shape.part_of(index),
                });
            }
            length as f32
        });
        first
    }

    /// The weights of a triangle's corners that give a point on it.
    pub(super) fn weights(corners: [Vec3; 3], frame: &Frame, point: Vec3) -> Vec3 {
        let point = frame.local_point(point.as_dvec3());
        let [a, b, c] = corners.each(|corner| corner.as_dvec3() - point);
        let normal = (b - a).cross(c - a);
        let areas = DVec3::from([b.cross(c), c.cross(a), a.cross(b)].each(|area| area.dot(normal)));
        let areas = areas.max(DVec3::ZERO);
        if areas.element_sum() > 0.0 {
            return (areas / areas.element_sum()).as_vec3();
        }
        // The triangle has no area, so its nearest corner stands for the point.
        Vec3::AXES[DVec3::from([a, b, c].each(DVec3::length)).min_position()]
    }
}

/// A disc that faces the camera and grows as it goes along a ray, in the axes of a shape.
struct Cone<'a> {
    disc: &'a Convex,
    start: DVec3,
    heading: DVec3,
    /// The disc's own axes.
    axes: DMat3,
    radius: f64,
    /// Radius gained for each unit along the ray.
    growth: f64,
}

impl Cone<'_> {
    /// The distance, point and normal of the first touch within `length`. The gap is a convex
    /// function of the distance, so Newton's method never steps past the touch.
    fn touch(&self, piece: &Convex, length: f64) -> Option<(f64, DVec3, DVec3)> {
        let (mut distance, mut normal) = (0.0, -self.heading);
        for advance in 0.. {
            let radius = self.radius + self.growth * distance;
            // The disc is only asked for support points, which a frame that scales maps rightly.
            let offset = self.start + self.heading * distance;
            let frame = &Frame { matrix: self.axes * radius, offset };
            let gap = Difference { a: piece, b: self.disc, frame }.gap(normal, f64::INFINITY)?;
            if gap.distance <= TOUCH * radius || advance == MOST_ADVANCES {
                return Some((distance, gap.on_a, if advance == 0 { gap.normal } else { normal }));
            }
            normal = gap.normal;
            let sideways = normal.reject_from_normalized(self.axes.y_axis).length();
            let closing = self.growth * sideways - normal.dot(self.heading);
            if closing <= 0.0 || gap.distance > closing * (length - distance) {
                break;
            }
            distance += gap.distance / closing;
        }
        None
    }
}

/// The least and the greatest depth at which a camera can see any of a box.
fn depths(camera: &Camera, bounds: Aabb) -> Option<[f32; 2]> {
    // Twice the reach leaves room for rounding, and for a box of no thickness.
    let (middle, reach) = (camera.depth(bounds.center()), 2.0 * bounds.half_extents().length());
    let (near, far) = ((middle - reach).max(camera.near()), (middle + reach).min(camera.reach()));
    (near <= far).then_some([near, far])
}

/// What a camera sees between two pixels at the depths of the box `near`, in its own axes.
pub(super) fn volume_between(camera: &Camera, pixels: [Vec2; 2], near: Aabb) -> Option<Shape> {
    let lines = around(pixels).each(|pixel| camera.sight(pixel));
    let corners =
        depths(camera, near)?.each(|depth| lines.each(|[start, slope]| start + slope * depth));
    Shape::from_core(Core::hull_of(corners.as_flattened().to_vec()), 0.0).ok()
}
