//! Colliders from Bevy's primitives.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy_math::primitives::*;
use bevy_math::{Isometry3d, Quat, Vec3};

use super::Collider;
use super::components::colliders_from;

/// The straight parts in a circle, where carom has no exact shape. They stray by 0.5% of its radius.
const SEGMENTS: u32 = 32;

colliders_from! {
    |own: Sphere| Self::Sphere(own),
    |own: Cuboid| Self::Cuboid(own),
    |own: Capsule3d| Self::Capsule(own),
    |own: Cylinder| Self::Cylinder(own),
    |own: Cone| Self::Cone(own),
    |own: Tetrahedron| Self::Hull(own.vertices.to_vec()),
    |own: Triangle3d| Self::Hull(own.vertices.to_vec()),
    |own: Segment3d| Self::Hull(own.vertices.to_vec()),
    |own: InfinitePlane3d| Self::HalfSpace(*own.normal),
    |own: Plane3d| {
        let (turn, [x, z]) = (Quat::from_rotation_arc(Vec3::Y, *own.normal), own.half_size.into());
        Self::Hull([[x, z], [-x, z], [-x, -z], [x, -z]].map(|[x, z]| turn * Vec3::new(x, 0.0, z)).into())
    },
    |own: ConicalFrustum| {
        let rim = |radius, y| turns().map(move |turn| turn * Vec3::new(radius, y, 0.0));
        let half = 0.5 * own.height;
        Self::Hull(rim(own.radius_top, half).chain(rim(own.radius_bottom, -half)).collect())
    },
    |own: Torus| {
        let half_length = own.major_radius * libm::tanf(0.5 * TAU / SEGMENTS as f32);
        let link = Self::Capsule(Capsule3d { radius: own.minor_radius, half_length });
        let first = Isometry3d::new(Vec3::X * own.major_radius, Quat::from_rotation_x(FRAC_PI_2));
        Self::Compound(turns().map(|turn| (Isometry3d::from(turn) * first, link.clone())).collect())
    },
}

fn turns() -> impl Iterator<Item = Quat> {
    (0..SEGMENTS).map(|index| Quat::from_rotation_y(TAU * index as f32 / SEGMENTS as f32))
}
