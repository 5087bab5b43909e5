//! What the shared tests need of the plane.

pub use bevy_carom::d2::*;
pub use bevy_math::Vec2 as Vector;
use bevy_math::prelude::*;
use bevy_mesh::Mesh;
pub use bevy_mesh::Mesh2d as MeshHandle;

pub const UNIT_BALL: f32 = std::f32::consts::PI;
pub const HINGE_AXIS: Vector = Vec2::X;
pub const WHEELS: [Vec3; 2] = [Vec3::new(1.4, -0.3, 0.0), Vec3::new(-1.4, -0.3, 0.0)];

pub fn xy(x: f32, y: f32) -> Vector {
    Vec2::new(x, y)
}

pub fn raise(vector: Vector) -> Vec3 {
    vector.extend(0.0)
}

pub fn lower(vector: Vec3) -> Vector {
    vector.truncate()
}

pub fn about_z(rate: f32) -> f32 {
    rate
}

pub fn turn(angle: f32) -> Rot2 {
    Rot2::radians(angle)
}

/// Some turn the sprite over, which is a common way to mirror it.
pub fn any_turn(numbers: Vec3) -> Quat {
    let flip = if numbers.x > 1.0 { std::f32::consts::PI } else { 0.0 };
    Quat::from_rotation_z(numbers.z) * Quat::from_rotation_y(flip)
}

pub fn ray(from: Vector, direction: Vector) -> Ray2d {
    Ray2d::new(from, Dir2::new(direction).unwrap())
}

pub fn ball(radius: f32) -> Collider {
    Circle::new(radius).into()
}

/// By half extents.
pub fn block(x: f32, y: f32) -> Collider {
    Rectangle { half_size: Vec2::new(x, y) }.into()
}

/// Its hole has a radius of 1.
pub fn ring() -> Mesh {
    Annulus::new(1.0, 2.0).into()
}
