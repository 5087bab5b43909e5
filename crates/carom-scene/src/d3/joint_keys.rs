//! The keys that only a joint in space has.

use super::dim::engine::{self, Axis, JointKind, JointRef};
use super::dim::{self, Rotation, Vector};

super::format::joints! {
    axes { x: X, y: Y, z: Z, about_x: AboutX, about_y: AboutY, about_z: AboutZ, }
    /// The direction that a wheel turns about. The default is +z.
    axle: Vector,
    /// The angle that a wheel is turned to, about its suspension.
    steer: f32,
    /// The half angle of a ball joint's cone.
    swing: f32,
    /// The low and the high of a ball joint's turn about its axis.
    twist: [f32; 2],
    /// The rotation of `b`, in the axes of `a`, that a ball joint's motor or spring drives to.
    aim: Rotation,
}

pub(super) fn apply(given: &Edit, joint: engine::Joint) -> engine::Joint {
    let joint = given.axle.into_iter().fold(joint, engine::Joint::axle);
    let joint = given.steer.into_iter().fold(joint, engine::Joint::steer);
    let joint = given.swing.into_iter().fold(joint, engine::Joint::swing);
    let joint = given.twist.into_iter().fold(joint, |joint, [low, high]| joint.twist(low, high));
    given.aim.into_iter().fold(joint, engine::Joint::aim)
}

/// It comes after the `axes` have been recorded.
pub(super) fn record(keys: &mut Edit, joint: JointRef<'_>) {
    let own = joint.settings();
    (keys.swing, keys.twist, keys.aim) = (own.swing, own.twist, own.aim.map(dim::written_rotation));
    let steering = joint.dof(Axis::AboutY);
    let [angle, _] = steering.settings().limits;
    if joint.kind() == JointKind::Wheel
        && steering == engine::Dof::limited(angle, angle)
        && let Some(axes) = &mut keys.axes
    {
        keys.steer = axes.about_y.take().map(|_| angle);
    }
}
