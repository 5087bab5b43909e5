//! What the shared tests need of space.

pub use bevy_carom::d3::*;
pub use bevy_math::Vec3 as Vector;
use bevy_math::prelude::*;
use bevy_mesh::Mesh;
pub use bevy_mesh::Mesh3d as MeshHandle;

pub const UNIT_BALL: f32 = 4.0 / 3.0 * std::f32::consts::PI;
pub const HINGE_AXIS: Vector = Vec3::Z;
pub const WHEELS: [Vec3; 4] = [
    Vec3::new(1.4, -0.3, 0.9),
    Vec3::new(1.4, -0.3, -0.9),
    Vec3::new(-1.4, -0.3, 0.9),
    Vec3::new(-1.4, -0.3, -0.9),
];

pub fn xy(x: f32, y: f32) -> Vector {
    Vec3::new(x, y, 0.0)
}

pub fn raise(vector: Vector) -> Vec3 {
    vector
}

pub fn lower(vector: Vec3) -> Vector {
    vector
}

pub fn about_z(rate: f32) -> Vec3 {
    Vec3::Z * rate
}

pub fn turn(angle: f32) -> Quat {
    Quat::from_rotation_z(angle)
}

pub fn any_turn(numbers: Vec3) -> Quat {
    Quat::from_scaled_axis(numbers)
}

pub fn ray(from: Vector, direction: Vector) -> Ray3d {
    Ray3d::new(from, Dir3::new(direction).unwrap())
}

pub fn ball(radius: f32) -> Collider {
    Sphere::new(radius).into()
}

/// By half extents. It is as deep as it is wide.
pub fn block(x: f32, y: f32) -> Collider {
    Cuboid { half_size: Vec3::new(x, y, x) }.into()
}

/// Its hole has a radius of 1.
pub fn ring() -> Mesh {
    Torus::new(1.0, 2.0).into()
}
