//! The numbers of the plane. Everything in `both/` is written against these names.

use super::*;

/// A point or a direction.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct Vector {
    pub x: f32,
    pub y: f32,
}

/// An absolute position, which is exact far from the origin.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DVector {
    pub x: f64,
    pub y: f64,
}

/// The coordinates of a voxel.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

/// An angle in radians, from +x toward +y.
pub type Rotation = f32;
/// Angular velocity or torque, from +x toward +y.
pub type Spin = f32;
/// A sample or a cell of a height field, counted along x.
pub type FieldIndex = u32;

arrays!(Vector [f32; 2] { x, y }, DVector [f64; 2] { x, y }, Cell [i32; 2] { x, y });
vectors!(Vector, DVector);

pub(super) const NO_TURN: Rotation = 0.0;

pub(super) const AXES: Choices<engine::Axis> = Choices(&[
    (AXIS_X, engine::Axis::X),
    (AXIS_Y, engine::Axis::Y),
    (AXIS_ABOUT_Z, engine::Axis::AboutZ),
]);

pub(super) fn rotation(rotation: engine::Rotation) -> Rotation {
    rotation.angle()
}

pub(super) fn spin(spin: engine::Spin) -> Spin {
    spin
}

pub(super) fn field_index(index: FieldIndex) -> engine::FieldIndex {
    index
}

pub(super) fn with_axle(_: engine::Joint, _: Vector) -> Result<engine::Joint> {
    Err(Error::invalid("axle", "must be zero in the plane"))
}

pub(super) fn on_screen(camera: &engine::Camera, point: Vector) -> Option<Pixel> {
    Some(camera.world_to_screen(point).into())
}
