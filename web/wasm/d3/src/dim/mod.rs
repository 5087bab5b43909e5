//! What is particular to space.

pub mod camera;
pub mod shape;

pub use carom::d3 as engine;
use carom_tape::{Arguments, Result, unknown};
use engine::{Inertia, Joint, Pose, Rotation};

use crate::both::values::vector;

pub const DIM: usize = 3;

/// The numbers in a pose.
pub const POSE: usize = 7;

pub fn flatten(Pose { position, rotation, .. }: Pose) -> [f32; POSE] {
    let [x, y, z, w] = rotation.to_array();
    [position.x, position.y, position.z, x, y, z, w]
}

pub fn rotation(a: &Arguments) -> Rotation {
    Rotation::from_array(a.take())
}

pub fn inertia(a: &Arguments) -> Inertia {
    Inertia::from_cols_array(&a.take())
}

pub fn joint_option(joint: Joint, key: &str, a: &Arguments) -> Result<Joint> {
    Ok(match key {
        "axle" => joint.axle(vector(a)),
        "steer" => joint.steer(a.take()),
        "swing" => joint.swing(a.take()),
        "twist" => joint.twist(a.take(), a.take()),
        "aim" => joint.aim(rotation(a)),
        _ => return unknown(key),
    })
}
