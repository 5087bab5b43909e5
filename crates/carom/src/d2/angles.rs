//! The angular coordinate of a joint in the plane.

use super::dim::{Rotation, Spin, Vector};
use crate::base::turns::nearest_turn;

/// One way in which a body can move: against another in a joint's frame, or in world axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Axis {
    /// Along x.
    X,
    /// Along y.
    Y,
    /// Turning, from +x toward +y.
    AboutZ,
}

impl Axis {
    /// Every axis, the linear ones first.
    pub const ALL: [Self; 3] = [Self::X, Self::Y, Self::AboutZ];

    pub(crate) fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// How many angular coordinates a joint has.
pub(crate) const ANGLES: usize = 1;

/// The way that a hinge's frame points unless it is told. In the plane that changes nothing.
pub(crate) const HINGE_AXIS: Vector = Vector::X;

/// The frame whose x is the unit vector `x`.
pub(crate) fn frame_along(x: Vector) -> Rotation {
    Rotation::from_angle(libm::atan2f(x.y, x.x))
}

/// The frame of a wheel, whose y is the unit vector `up`.
pub(crate) fn wheel_frame(up: Vector, _axle: Option<Vector>) -> Option<Rotation> {
    Some(frame_along(-up.perp()))
}

/// How a rotation is split into angles. The plane has one way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chart {
    is_world: bool,
}

impl Chart {
    /// Spin in world axes, with no angle.
    pub(crate) const WORLD: Self = Self { is_world: true };

    pub(crate) fn gimbal(_ranges: [f32; 1]) -> Self {
        Self::default()
    }

    pub(crate) fn swing_twist(_aim: Rotation) -> Self {
        Self::default()
    }

    /// The most that the angles' second derivative can be, on constant spins.
    #[inline(always)]
    pub(crate) fn most_bend(&self, _spins: [Spin; 2]) -> f32 {
        0.0
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Angles {
    pub(crate) values: [f64; ANGLES],
    /// The rate of each is its row times the second body's spin against the first's.
    pub(crate) rows: [Spin; ANGLES],
}

impl Angles {
    /// Measures two frames, with the count of turns that is nearest to `near`.
    #[inline]
    pub(crate) fn of(chart: &Chart, [a, b]: [Rotation; 2], [near]: [f64; ANGLES]) -> Self {
        let angle =
            if chart.is_world { 0.0 } else { nearest_turn((b * a.inverse()).angle(), near) };
        Self { values: [angle], rows: [1.0] }
    }

    /// Their second derivatives, on constant spins.
    #[inline(always)]
    pub(crate) fn bends(&self, _chart: &Chart, _spins: [Spin; 2]) -> [f32; ANGLES] {
        [0.0]
    }
}

/// The torque that a spin needs to stay as it is, `w × I w`.
#[inline(always)]
pub(crate) fn gyroscopic_torque(_spin: Spin, _inertia: f32, _rotation: Rotation) -> Spin {
    0.0
}

/// The plane has one axis.
#[inline(always)]
pub(crate) fn carried_spin(spin: Spin, _turn: Spin) -> Spin {
    spin
}

/// The sum of the diagonal of a product.
#[inline(always)]
pub(crate) fn trace_of(a: f32, b: f32) -> f32 {
    a * b
}
