//! What is particular to the plane.

pub mod camera;
pub mod shape;

pub use carom::d2 as engine;
use carom_tape::{Arguments, Result, unknown};
use engine::{Inertia, Joint, Pose, Rotation};

pub const DIM: usize = 2;

/// The numbers in a pose.
pub const POSE: usize = 3;

pub fn flatten(Pose { position, rotation, .. }: Pose) -> [f32; POSE] {
    [position.x, position.y, rotation.angle()]
}

pub fn rotation(a: &Arguments) -> Rotation {
    Rotation::from_angle(a.take())
}

pub fn inertia(a: &Arguments) -> Inertia {
    a.take()
}

pub fn joint_option(_: Joint, key: &str, _: &Arguments) -> Result<Joint> {
    unknown(key)
}
