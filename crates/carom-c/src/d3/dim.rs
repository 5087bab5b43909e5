//! The numbers of space. Everything in `both/` is written against these names.

use super::*;

/// A point or a direction.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct Vector {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// An absolute position, which is exact far from the origin.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DVector {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// The coordinates of a voxel.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

/// A quaternion. No turn is {0, 0, 0, 1}.
#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Rotation {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

/// Angular velocity or torque, as a vector in world axes.
pub type Spin = Vector;

/// A sample or a cell of a height field.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct FieldIndex {
    /// Along x.
    pub column: u32,
    /// Along z.
    pub row: u32,
}

arrays!(
    Vector [f32; 3] { x, y, z },
    DVector [f64; 3] { x, y, z },
    Cell [i32; 3] { x, y, z },
    Rotation [f32; 4] { x, y, z, w },
    FieldIndex [u32; 2] { column, row }
);
vectors!(Vector, DVector);

pub(super) const NO_TURN: Rotation = Rotation { x: 0.0, y: 0.0, z: 0.0, w: 1.0 };

pub(super) const AXES: Choices<engine::Axis> = Choices(&[
    (AXIS_X, engine::Axis::X),
    (AXIS_Y, engine::Axis::Y),
    (AXIS_Z, engine::Axis::Z),
    (AXIS_ABOUT_X, engine::Axis::AboutX),
    (AXIS_ABOUT_Y, engine::Axis::AboutY),
    (AXIS_ABOUT_Z, engine::Axis::AboutZ),
]);

pub(super) fn rotation(rotation: engine::Rotation) -> Rotation {
    rotation.to_array().into()
}

pub(super) fn spin(spin: engine::Spin) -> Spin {
    spin.into()
}

pub(super) fn field_index(index: FieldIndex) -> engine::FieldIndex {
    index.into()
}

pub(super) fn with_axle(joint: engine::Joint, axle: Vector) -> Result<engine::Joint> {
    Ok(joint.axle(axle))
}

pub(super) fn on_screen(camera: &engine::Camera, point: Vector) -> Option<Pixel> {
    camera.world_to_screen(point).map(Pixel::from)
}
