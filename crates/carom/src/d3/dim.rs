//! The arithmetic of space. Everything in `both/` is written against these names.
//!
//! Quaternions are multiplied here in scalars, because glam's order of rounding for them differs
//! between targets.

use crate::base::each::Each;
use crate::base::error::{Error, Result, finite};

/// A point or a direction.
pub type Vector = glam::Vec3;
/// An absolute position, which is exact far from the origin.
pub type DVector = glam::DVec3;
/// An orientation.
pub type Rotation = glam::Quat;
/// Angular velocity or torque, as a vector in world axes.
pub type Spin = glam::Vec3;
/// Rotational inertia.
pub type Inertia = glam::Mat3;

pub(crate) const DIM: usize = 3;
pub(crate) const SPIN_DIM: usize = 3;
pub(crate) const NO_SPIN: Spin = Spin::ZERO;
pub(crate) const NO_INERTIA: Inertia = Inertia::ZERO;

pub(crate) type Matrix = glam::Mat3;

pub(crate) type DMatrix = glam::DMat3;
pub(crate) type DSpin = glam::DVec3;

/// How far a quaternion's squared length may be from 1 and still count as unit: rounding only.
const UNIT_SLACK: f32 = 8.0 * f32::EPSILON;

mod sealed {
    pub trait Sealed<const N: usize> {}
    impl<const N: usize, T: Into<[f32; N]>> Sealed<N> for T {}
}

/// An argument that gives an orientation: any quaternion that converts to `[x, y, z, w]`.
pub trait IntoRotation: sealed::Sealed<4> {
    /// The orientation, not yet checked or normalised.
    fn into_rotation(self) -> Rotation;
}

impl<T: Into<[f32; 4]>> IntoRotation for T {
    fn into_rotation(self) -> Rotation {
        Rotation::from_array(self.into())
    }
}

/// An argument that gives an angular velocity or a torque: any vector.
pub trait IntoSpin: sealed::Sealed<3> {
    /// The value, not yet checked.
    fn into_spin(self) -> Spin;
}

impl<T: Into<[f32; 3]>> IntoSpin for T {
    fn into_spin(self) -> Spin {
        Spin::from_array(self.into())
    }
}

/// Normalises a quaternion, and refuses one that is zero or not finite.
#[inline(always)]
pub(crate) fn checked_rotation(rotation: Rotation) -> Result<Rotation> {
    let is_unit = (length_squared(rotation) - 1.0).abs() <= UNIT_SLACK;
    if is_unit { Ok(rotation) } else { made_unit(rotation) }
}

#[cold]
fn made_unit(rotation: Rotation) -> Result<Rotation> {
    let [x, y, z, w] = finite("rotation", rotation.to_array())?.each(f64::from);
    let length = (x * x + y * y + z * z + w * w).sqrt();
    if length == 0.0 {
        return Err(Error::invalid("rotation", "is a zero quaternion; no turn is [0, 0, 0, 1]"));
    }
    Ok(Rotation::from_array([x, y, z, w].each(|part| (part / length) as f32)))
}

#[inline(always)]
fn length_squared(rotation: Rotation) -> f32 {
    let [x, y, z, w] = rotation.to_array();
    (x * x + y * y) + (z * z + w * w)
}

#[inline(always)]
pub(crate) fn rotate(rotation: Rotation, vector: Vector) -> Vector {
    let twice = 2.0 * rotation.xyz().cross(vector);
    vector + rotation.w * twice + rotation.xyz().cross(twice)
}

/// `second` applied after `first`.
#[inline(always)]
pub(crate) fn compose(second: Rotation, first: Rotation) -> Rotation {
    let (u, v) = (second.xyz(), first.xyz());
    let axis = second.w * v + first.w * u + u.cross(v);
    let product = Rotation::from_xyzw(axis.x, axis.y, axis.z, second.w * first.w - u.dot(v));
    // One Newton step keeps the length at 1 however many turns are chained.
    product * (1.5 - 0.5 * length_squared(product))
}

/// `rotation`, followed by a turn through the rotation vector `angle` in world axes.
#[inline]
pub(crate) fn integrate_rotation(rotation: Rotation, angle: Spin) -> Rotation {
    let radians = angle.length();
    if radians == 0.0 {
        return rotation;
    }
    let (sin, cos) = libm::sincosf(0.5 * radians);
    let axis = angle * (sin / radians);
    compose(Rotation::from_xyzw(axis.x, axis.y, axis.z, cos), rotation)
}

/// The shortest turn that takes `from` to `to`, as a rotation vector.
pub(crate) fn turn_between(from: Rotation, to: Rotation) -> Spin {
    let turn = compose(to, from.conjugate());
    let sin = turn.xyz().length();
    if from == to || sin == 0.0 {
        return NO_SPIN;
    }
    turn.xyz() * (2.0 * libm::atan2f(sin, turn.w.abs()) / sin).copysign(turn.w)
}

#[inline(always)]
pub(crate) fn matrix(rotation: Rotation) -> Matrix {
    Matrix::from_quat(rotation)
}

#[inline(always)]
pub(crate) fn dmatrix(rotation: Rotation) -> DMatrix {
    let exact = rotation.as_dquat();
    DMatrix::from_quat(exact * (1.5 - 0.5 * exact.length_squared()))
}

/// The matrix of a turn through the rotation vector `angle`, which may be several revolutions.
pub(crate) fn dturn(angle: DSpin) -> DMatrix {
    let radians = angle.length();
    if radians == 0.0 {
        return DMatrix::IDENTITY;
    }
    let (sin, cos) = libm::sincos(0.5 * radians);
    let axis = angle * (sin / radians);
    DMatrix::from_quat(glam::DQuat::from_xyzw(axis.x, axis.y, axis.z, cos))
}

#[inline(always)]
pub(crate) fn widen(vector: Vector) -> DVector {
    vector.as_dvec3()
}

#[inline(always)]
pub(crate) fn narrow(vector: DVector) -> Vector {
    vector.as_vec3()
}

#[inline(always)]
pub(crate) fn widen_spin(spin: Spin) -> DSpin {
    spin.as_dvec3()
}

/// The torque of `force` applied at `arm`.
#[inline(always)]
pub(crate) fn cross(arm: Vector, force: Vector) -> Spin {
    arm.cross(force)
}

/// The velocity that `spin` gives the point at `arm`.
#[inline(always)]
pub(crate) fn spin_cross(spin: Spin, arm: Vector) -> Vector {
    spin.cross(arm)
}

#[inline(always)]
pub(crate) fn dspin_cross(spin: DSpin, arm: DVector) -> DVector {
    spin.cross(arm)
}

#[inline(always)]
pub(crate) fn spin_dot(a: Spin, b: Spin) -> f32 {
    a.dot(b)
}

#[inline(always)]
pub(crate) fn spin_length(spin: Spin) -> f32 {
    spin.length()
}

#[inline(always)]
pub(crate) fn dspin_length(spin: DSpin) -> f64 {
    spin.length()
}

#[inline(always)]
pub(crate) fn spin_to_array(spin: Spin) -> [f32; SPIN_DIM] {
    spin.to_array()
}

#[inline(always)]
pub(crate) fn spin_from_array(spin: [f32; SPIN_DIM]) -> Spin {
    Spin::from_array(spin)
}

/// Unit vectors that complete the unit `normal` to a basis.
#[inline(always)]
pub(crate) fn tangents(normal: Vector) -> [Vector; DIM - 1] {
    normal.any_orthonormal_pair().into()
}

/// An inertia, or its inverse, after its body has turned by `rotation`.
#[inline(always)]
pub(crate) fn rotated_inertia(inertia: Inertia, rotation: Rotation) -> Inertia {
    let turn = matrix(rotation);
    turn * inertia * turn.transpose()
}

/// The inertia of a unit mass at `arm`.
pub(crate) fn point_inertia(arm: Vector) -> Inertia {
    Inertia::from_diagonal(Vector::splat(arm.length_squared()))
        - Inertia::from_cols(arm * arm.x, arm * arm.y, arm * arm.z)
}

/// The inverse of an inertia, or zero where it has none.
pub(crate) fn inverse_inertia(inertia: Inertia) -> Inertia {
    // The determinant of a small body's inertia underflows in f32.
    let inverse = inertia.as_dmat3().try_inverse().map(|inverse| inverse.as_mat3());
    inverse.filter(Inertia::is_finite).unwrap_or(NO_INERTIA)
}

/// The two axes that each part of a spin turns between.
pub(crate) const SPIN_PLANES: [[usize; 2]; SPIN_DIM] = [[1, 2], [2, 0], [0, 1]];

/// The distinct elements of an inertia, diagonal first.
#[inline(always)]
pub(crate) fn inertia_to_array(inertia: Inertia) -> [f32; 6] {
    let (x, y, z) = (inertia.x_axis, inertia.y_axis, inertia.z_axis);
    [x.x, y.y, z.z, x.y, x.z, y.z]
}

/// An upper bound on the angle between two rotations that are close, with no trigonometry.
#[inline(always)]
pub(crate) fn small_angle_between(a: Rotation, b: Rotation) -> f32 {
    2.3 * length_squared(a - b).sqrt()
}

/// The spin of a free body's path, and its spin after `seconds`, by Euler's equations.
///
/// The path's spin `w` is the mean of the two ends in the body's axes. A turn about `w` leaves the
/// momentum's part along `w` as it was, so the energy is kept, and so is the angular momentum.
#[inline]
pub(crate) fn precession(
    spin: Spin,
    rotation: Rotation,
    inverse: Inertia,
    seconds: f32,
) -> [Spin; 2] {
    // Radians: the least turn worth the work, and the most for which plain iteration is quick.
    const LEAST_TURN: f32 = 1e-3;
    const SMALL_TURN: f32 = 0.3;
    const MOST_ITERATIONS: usize = 12;
    let (rate, start) = (spin.length(), rotate(rotation.conjugate(), spin));
    if rate * seconds < LEAST_TURN || inverse == Inertia::IDENTITY * inverse.x_axis.x {
        return [spin; 2];
    }
    let momentum = inverse_inertia(inverse) * start;
    let end_of = |mean: Spin| {
        let turn = integrate_rotation(Rotation::IDENTITY, mean * seconds);
        (turn, inverse * rotate(turn.conjugate(), momentum))
    };
    let (mut mean, mut gain) = (start, Matrix::IDENTITY);
    for iteration in 0..MOST_ITERATIONS {
        let (turn, end) = end_of(mean);
        let error = 0.5 * (start + end) - mean;
        if error.length() * (rate * seconds).min(1.0) <= 2e-6 * rate {
            return [mean, rotate(turn, end)].each(|own| rotate(rotation, own));
        }
        if rate * seconds > SMALL_TURN && iteration % 3 == 0 {
            // Newton's method, with the derivative by differences.
            let nudge = 1e-2 * rate.min(seconds.recip());
            let [x, y, z] = Vector::AXES
                .each(|axis| axis - (end_of(mean + axis * nudge).1 - end) * (0.5 / nudge));
            gain = Matrix::from_cols(x, y, z).try_inverse().unwrap_or(gain);
        }
        mean += gain * error;
    }
    // A steady spin keeps the energy, and the size of the momentum.
    [spin; 2]
}

/// The unit direction at right angles to two others, unless they are parallel.
#[inline(always)]
pub(crate) fn across(a: DVector, b: DVector) -> Option<DVector> {
    a.cross(b).try_normalize()
}

/// The axes about which a body twists on a surface.
#[inline(always)]
pub(crate) fn twist_axes(normal: Vector) -> [Spin; DIM - 2] {
    [normal]
}

/// The axes about which it rolls.
#[inline(always)]
pub(crate) fn rolling_axes(normal: Vector) -> [Spin; DIM - 1] {
    tangents(normal)
}

/// Whether it is symmetric and resists turning about every axis, by Sylvester's criterion.
pub(crate) fn is_positive_inertia(inertia: Inertia) -> bool {
    let (exact, size) =
        (inertia.as_dmat3(), inertia.x_axis.x + inertia.y_axis.y + inertia.z_axis.z);
    let (x, y) = (exact.x_axis, exact.y_axis);
    inertia.abs_diff_eq(inertia.transpose(), 1e-5 * size)
        && x.x > 0.0
        && x.x * y.y > x.y * y.x
        && exact.determinant() > 0.0
}
