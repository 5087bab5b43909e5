//! The angular coordinates of a joint in space.

use super::dim::{
    Inertia, Matrix, Rotation, Spin, Vector, compose, integrate_rotation, matrix, rotate,
    turn_between,
};
use crate::base::each::Each;
use crate::base::turns::nearest_turn;

/// One way in which a body can move: against another in a joint's frame, or in world axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Axis {
    /// Along x.
    X,
    /// Along y.
    Y,
    /// Along z.
    Z,
    /// Turning about x, right-handed.
    AboutX,
    /// Turning about y.
    AboutY,
    /// Turning about z.
    AboutZ,
}

impl Axis {
    /// Every axis, the linear ones first.
    pub const ALL: [Self; 6] =
        [Self::X, Self::Y, Self::Z, Self::AboutX, Self::AboutY, Self::AboutZ];

    pub(crate) fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// How many angular coordinates a joint has: one for each axis, then a ball joint's swing and
/// twist, and one that fills their block.
pub(crate) const ANGLES: usize = 6;
pub(crate) const SWING: usize = 3;
pub(crate) const TWIST: usize = 4;

/// The way that a hinge's frame points unless it is told: that of a door.
pub(crate) const HINGE_AXIS: Vector = Vector::Y;

/// No divisor is let below this, at the poles of a chart.
const POLE: f32 = 0.01;

/// A frame whose x is the unit vector `x`, by the shortest turn from the world's.
pub(crate) fn frame_along(x: Vector) -> Rotation {
    let half = (x + Vector::X).try_normalize().unwrap_or(Vector::Z);
    compose(Rotation::from_xyzw(0.0, -half.z, half.y, half.x), Rotation::IDENTITY)
}

/// The frame of a wheel, whose x is its unit `axle` and whose y is nearest to `up`, unless the two
/// are parallel.
pub(crate) fn wheel_frame(up: Vector, axle: Option<Vector>) -> Option<Rotation> {
    let x = axle.unwrap_or(Vector::Z);
    let z = Some(x.cross(up)).filter(|z| z.length() > POLE)?.normalize();
    Some(compose(Rotation::from_mat3(&Matrix::from_cols(x, z.cross(x), z)), Rotation::IDENTITY))
}

/// How a rotation is split into angles.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Chart {
    /// Spin in world axes, with no angles.
    #[default]
    World,
    /// Tait-Bryan angles: about an axis of the first frame, then the middle one, then one of the
    /// second frame. The middle one stays within a quarter turn, and the others count whole turns.
    Gimbal([usize; 3]),
    /// The rotation vector from a frame that is aimed for, and the swing and the twist of x.
    SwingTwist(Rotation),
}

impl Chart {
    pub(crate) const WORLD: Self = Self::World;

    /// Puts the axis with the least of `ranges` in the middle.
    pub(crate) fn gimbal([x, y, z]: [f32; 3]) -> Self {
        Self::Gimbal(match () {
            _ if z <= x.min(y) => [1, 2, 0],
            _ if y <= x => [2, 1, 0],
            _ => [1, 0, 2],
        })
    }

    pub(crate) fn swing_twist(aim: Rotation) -> Self {
        Self::SwingTwist(aim)
    }

    /// The most that the angles' second derivative can be, on constant spins.
    #[inline(always)]
    pub(crate) fn most_bend(&self, [a, b]: [Spin; 2]) -> f32 {
        match self {
            Self::World => 0.0,
            Self::Gimbal(_) => a.cross(b).length(),
            Self::SwingTwist(_) => a.cross(b).length() + 0.5 * a.distance_squared(b),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Angles {
    pub(crate) values: [f64; ANGLES],
    /// The rate of each is its row times the second body's spin against the first's.
    pub(crate) rows: [Spin; ANGLES],
    /// A gimbal's three axes in order; or the x of each frame.
    axes: [Vector; 3],
}

/// Most angles of most joints are locked at zero.
#[inline(always)]
fn angle(sine: f32, cosine: f32) -> f32 {
    if sine.abs() < 4e-3 * cosine { sine / cosine } else { libm::atan2f(sine, cosine) }
}

impl Angles {
    /// Measures two frames, with the counts of turns that are nearest to `near`.
    #[inline]
    pub(crate) fn of(chart: &Chart, frames: [Rotation; 2], near: [f64; ANGLES]) -> Self {
        let mut own = Self::default();
        match *chart {
            Chart::World => own.rows[..3].copy_from_slice(&Vector::AXES),
            Chart::Gimbal(order) => own.read_gimbal(order, frames.each(matrix), near),
            Chart::SwingTwist(aim) => own.read_swing_twist(aim, frames, near[TWIST]),
        }
        own
    }

    /// The relative spin is `Σ rate · axis`, so the rows are the basis that is dual to the axes.
    #[inline(always)]
    fn read_gimbal(&mut self, [i, j, k]: [usize; 3], [a, b]: [Matrix; 2], near: [f64; ANGLES]) {
        let sign = if (i + 1) % 3 == j { 1.0 } else { -1.0 };
        let (first, last) = (a.col(i), b.col(k));
        let (sine, middle) = (first.dot(last), last.cross(first) * sign);
        let cosine = middle.length().max(POLE);
        let outer = [
            (i, angle(-sign * a.col(j).dot(last), a.col(k).dot(last)), first - last * sine),
            (k, angle(-sign * first.dot(b.col(j)), first.dot(b.col(i))), last - first * sine),
        ];
        for (axis, angle, row) in outer {
            self.values[axis] = nearest_turn(angle, near[axis]);
            self.rows[axis] = row * (cosine * cosine).recip();
        }
        (self.values[j], self.rows[j]) = (angle(sign * sine, cosine).into(), middle / cosine);
        self.axes = [first, self.rows[j], last];
    }

    #[inline(always)]
    fn read_swing_twist(&mut self, aim: Rotation, [a, b]: [Rotation; 2], near: f64) {
        let (axes, error) = (matrix(a), turn_between(compose(a, aim), b));
        for axis in 0..3 {
            (self.values[axis], self.rows[axis]) =
                (error.dot(axes.col(axis)).into(), axes.col(axis));
        }
        let (from, to, turn) = (axes.x_axis, matrix(b).x_axis, compose(a.conjugate(), b));
        let (across, sine) = from.cross(to).normalize_and_length();
        self.values[SWING] = angle(sine, from.dot(to)).into();
        self.rows[SWING] = if sine > 0.0 { across } else { axes.y_axis };
        self.values[TWIST] = nearest_turn(2.0 * angle(turn.x, turn.w), near);
        self.rows[TWIST] = (from + to) / (1.0 + from.dot(to)).max(POLE);
        self.axes = [from, to, Vector::ZERO];
    }

    /// Their second derivatives, on constant spins.
    #[inline(always)]
    pub(crate) fn bends(&self, chart: &Chart, [a, b]: [Spin; 2]) -> [f32; ANGLES] {
        let mut bends = [0.0; ANGLES];
        match *chart {
            Chart::World => {}
            Chart::Gimbal(order) => {
                // The relative spin is constant, so `Σ bend · axis = -Σ rate · axis'`.
                let [first, middle, last] =
                    [0, 1, 2].each(|own| self.axes[own] * self.rows[order[own]].dot(b - a));
                let sum = a.cross(first) + (a + first).cross(middle) + b.cross(last);
                (0..3).for_each(|axis| bends[axis] = -self.rows[axis].dot(sum));
            }
            Chart::SwingTwist(_) => {
                // A great circle leaves a cone by the square of its speed times the cotangent.
                let ([from, to, _], swing) = (self.axes, self.values[SWING] as f32);
                let speed = (b - a).cross(to).dot(self.rows[SWING]);
                let sine = from.cross(to).length().max(0.1 * swing).max(POLE);
                bends[SWING] = speed * speed * from.dot(to) / sine;
            }
        }
        bends
    }
}

/// The torque that a spin needs to stay as it is, `w × I w`.
#[inline(always)]
pub(crate) fn gyroscopic_torque(spin: Spin, inertia: Inertia, rotation: Rotation) -> Spin {
    spin.cross(rotate(rotation, inertia * rotate(rotation.conjugate(), spin)))
}

/// A spin that is fixed in a body, once that has turned by a rotation vector.
#[inline]
pub(crate) fn carried_spin(spin: Spin, turn: Spin) -> Spin {
    rotate(integrate_rotation(Rotation::IDENTITY, turn), spin)
}

/// The sum of the diagonal of a product of symmetric matrices.
#[inline(always)]
pub(crate) fn trace_of(a: Inertia, b: Inertia) -> f32 {
    a.x_axis.dot(b.x_axis) + a.y_axis.dot(b.y_axis) + a.z_axis.dot(b.z_axis)
}
