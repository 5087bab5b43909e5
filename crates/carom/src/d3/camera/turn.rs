//! The turn from one camera to another. The shortest one tilts the horizon, so level cameras yaw
//! and pitch instead.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3, Quat, Vec3};

use super::Camera;

/// The sines of the roll up to which a camera is level: but for rounding, and but for a shake.
const LEVEL: [f32; 2] = [1e-3, 0.35];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Turn {
    /// Changes of yaw, roll and pitch, in axes whose +y is the vertical.
    Level { axes: DQuat, change: DVec3 },
    /// A turn about one axis. Its sign says which way round.
    Free(DQuat),
}

impl Turn {
    /// The short way round.
    pub(super) fn new(from: &Camera, to: &Camera) -> Self {
        let Some(vertical) = vertical_of([from, to]) else {
            return Self::Free(DQuat::IDENTITY).followed(from, to);
        };
        let axes = DQuat::from_rotation_arc(DVec3::Y, vertical.as_dvec3().normalize());
        let change = angles(axes, to) - angles(axes, from);
        Self::Level { axes, change: change.with_x(libm::remainder(change.x, TAU)) }
    }

    /// The same way round as before, to a camera that has turned a little since.
    pub(super) fn followed(self, from: &Camera, to: &Camera) -> Self {
        match self {
            Self::Level { axes, change } => {
                let since = angles(axes, to) - angles(axes, from) - change;
                Self::Level {
                    axes,
                    change: change + since.map(|angle| libm::remainder(angle, TAU)),
                }
            }
            Self::Free(before) => {
                let turn = exact(to) * exact(from).conjugate();
                Self::Free(if turn.dot(before) < 0.0 { -turn } else { turn })
            }
        }
    }

    pub(super) fn rotation(self, from: &Camera, share: f32) -> Quat {
        let rotation = match self {
            Self::Level { axes, change } => {
                let [yaw, roll, pitch] = (angles(axes, from) + change * f64::from(share)).into();
                axes * about(DVec3::Y, yaw) * about(DVec3::Z, roll) * about(DVec3::X, pitch)
            }
            Self::Free(turn) => {
                let angle = 2.0 * libm::atan2(turn.xyz().length(), turn.w);
                about(turn.xyz().normalize_or(DVec3::Y), angle * f64::from(share)) * exact(from)
            }
        };
        rotation.as_quat()
    }
}

/// A direction about which both cameras are level and upright.
fn vertical_of([a, b]: [&Camera; 2]) -> Option<Vec3> {
    let candidates = [a.vertical.0, b.vertical.0, Vec3::Y, Vec3::Z];
    let suits = |up: Vec3, roll: f32| {
        let is_upright = |camera: &Camera| {
            camera.right().dot(up).abs() <= roll && camera.up().dot(up) > -LEVEL[0]
        };
        // Two that face opposite ways along it are side by side, and not one above the other.
        let are_opposed =
            (a.up() + b.up()).dot(up) < LEVEL[0] && a.forward().dot(b.forward()) < 0.0;
        is_upright(a) && is_upright(b) && !are_opposed
    };
    LEVEL.into_iter().find_map(|roll| candidates.into_iter().find(|&up| suits(up, roll)))
}

/// Yaw, roll and pitch. The first two are those of the camera's right, so looking straight down is
/// no special case.
fn angles(axes: DQuat, camera: &Camera) -> DVec3 {
    let rotation = axes.conjugate() * exact(camera);
    let right = rotation * DVec3::X;
    let yaw = libm::atan2(-right.z, right.x);
    let roll = libm::atan2(right.y, right.with_y(0.0).length());
    let rest = (about(DVec3::Y, yaw) * about(DVec3::Z, roll)).conjugate() * rotation;
    DVec3::new(yaw, roll, libm::remainder(2.0 * libm::atan2(rest.x, rest.w), TAU))
}

fn exact(camera: &Camera) -> DQuat {
    camera.rotation().as_dquat().normalize()
}

fn about(axis: DVec3, angle: f64) -> DQuat {
    let (sin, cos) = libm::sincos(0.5 * angle);
    DQuat::from_vec4((axis * sin).extend(cos))
}
