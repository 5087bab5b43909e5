//! The arithmetic of the plane. Everything in `both/` is written against these names.

use std::ops::Mul;

use crate::base::error::{Result, finite};

/// A point or a direction.
pub type Vector = glam::Vec2;
/// An absolute position, which is exact far from the origin.
pub type DVector = glam::DVec2;
/// Angular velocity or torque, from +x toward +y.
pub type Spin = f32;
/// Rotational inertia.
pub type Inertia = f32;

pub(crate) const DIM: usize = 2;
pub(crate) const SPIN_DIM: usize = 1;
pub(crate) const NO_SPIN: Spin = 0.0;
pub(crate) const NO_INERTIA: Inertia = 0.0;

pub(crate) type Matrix = glam::Mat2;

pub(crate) type DMatrix = glam::DMat2;
pub(crate) type DSpin = f64;

/// An orientation, kept as a cosine and a sine. Multiply a vector by it to turn the vector.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rotation(#[cfg_attr(feature = "serde", serde(deserialize_with = "unit"))] Vector);

#[cfg(feature = "serde")]
fn unit<'de, D: serde::Deserializer<'de>>(from: D) -> std::result::Result<Vector, D::Error> {
    let turn = Some(<Vector as serde::Deserialize>::deserialize(from)?);
    turn.filter(|turn| turn.is_normalized())
        .ok_or_else(|| serde::de::Error::custom("a rotation is a cosine and a sine"))
}

impl Rotation {
    /// No turn.
    pub const IDENTITY: Self = Self(Vector::X);

    pub(crate) fn from_array(parts: [f32; 2]) -> Self {
        Self(parts.into())
    }

    /// A turn of `radians` from +x toward +y.
    pub fn from_angle(radians: f32) -> Self {
        let (sin, cos) = libm::sincosf(radians);
        Self(Vector::new(cos, sin))
    }

    /// The angle in radians, from -π to π.
    pub fn angle(self) -> f32 {
        libm::atan2f(self.0.y, self.0.x)
    }

    /// The opposite turn.
    #[inline]
    #[must_use]
    pub fn inverse(self) -> Self {
        Self(Vector::new(self.0.x, -self.0.y))
    }

    /// The cosine and the sine.
    #[inline]
    pub fn to_array(self) -> [f32; 2] {
        self.0.to_array()
    }
}

impl Default for Rotation {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul<Vector> for Rotation {
    type Output = Vector;

    #[inline]
    fn mul(self, vector: Vector) -> Vector {
        self.0.rotate(vector)
    }
}

impl Mul for Rotation {
    type Output = Self;

    #[inline]
    fn mul(self, first: Self) -> Self {
        let product = self.0.rotate(first.0);
        // One Newton step keeps the length at 1 however many turns are chained.
        Self(product * (1.5 - 0.5 * product.length_squared()))
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for f32 {}
    impl Sealed for super::Rotation {}
}

/// An argument that gives an orientation: an angle in radians, or a [`Rotation`].
pub trait IntoRotation: sealed::Sealed {
    /// The orientation, not yet checked.
    fn into_rotation(self) -> Rotation;
}

impl IntoRotation for f32 {
    fn into_rotation(self) -> Rotation {
        Rotation::from_angle(self)
    }
}

impl IntoRotation for Rotation {
    fn into_rotation(self) -> Rotation {
        self
    }
}

/// An argument that gives an angular velocity or a torque: a number.
pub trait IntoSpin: sealed::Sealed {
    /// The value, not yet checked.
    fn into_spin(self) -> Spin;
}

impl IntoSpin for f32 {
    fn into_spin(self) -> Spin {
        self
    }
}

/// Refuses a rotation that came from an angle that is not finite.
#[inline(always)]
pub(crate) fn checked_rotation(rotation: Rotation) -> Result<Rotation> {
    finite("rotation", [rotation.0.x]).map(|_| rotation)
}

#[inline(always)]
pub(crate) fn rotate(rotation: Rotation, vector: Vector) -> Vector {
    rotation * vector
}

/// `second` applied after `first`.
#[inline(always)]
pub(crate) fn compose(second: Rotation, first: Rotation) -> Rotation {
    second * first
}

/// `rotation`, followed by a turn through `angle` in world axes.
#[inline]
pub(crate) fn integrate_rotation(rotation: Rotation, angle: Spin) -> Rotation {
    if angle == 0.0 { rotation } else { Rotation::from_angle(angle) * rotation }
}

/// The shortest turn that takes `from` to `to`.
pub(crate) fn turn_between(from: Rotation, to: Rotation) -> Spin {
    if from == to { 0.0 } else { (to * from.inverse()).angle() }
}

#[inline(always)]
pub(crate) fn matrix(rotation: Rotation) -> Matrix {
    Matrix::from_cols(rotation.0, rotation.0.perp())
}

#[inline(always)]
pub(crate) fn dmatrix(rotation: Rotation) -> DMatrix {
    let x = widen(rotation.0);
    let x = x * (1.5 - 0.5 * x.length_squared());
    DMatrix::from_cols(x, x.perp())
}

/// The matrix of a turn through `angle`, which may be several revolutions.
pub(crate) fn dturn(angle: DSpin) -> DMatrix {
    let (sin, cos) = libm::sincos(angle);
    DMatrix::from_cols_array(&[cos, sin, -sin, cos])
}

#[inline(always)]
pub(crate) fn widen(vector: Vector) -> DVector {
    vector.as_dvec2()
}

#[inline(always)]
pub(crate) fn narrow(vector: DVector) -> Vector {
    vector.as_vec2()
}

#[inline(always)]
pub(crate) fn widen_spin(spin: Spin) -> DSpin {
    spin.into()
}

/// The torque of `force` applied at `arm`.
#[inline(always)]
pub(crate) fn cross(arm: Vector, force: Vector) -> Spin {
    arm.perp_dot(force)
}

/// The velocity that `spin` gives the point at `arm`.
#[inline(always)]
pub(crate) fn spin_cross(spin: Spin, arm: Vector) -> Vector {
    arm.perp() * spin
}

#[inline(always)]
pub(crate) fn dspin_cross(spin: DSpin, arm: DVector) -> DVector {
    arm.perp() * spin
}

#[inline(always)]
pub(crate) fn spin_dot(a: Spin, b: Spin) -> f32 {
    a * b
}

#[inline(always)]
pub(crate) fn spin_length(spin: Spin) -> f32 {
    spin.abs()
}

#[inline(always)]
pub(crate) fn dspin_length(spin: DSpin) -> f64 {
    spin.abs()
}

#[inline(always)]
pub(crate) fn spin_to_array(spin: Spin) -> [f32; SPIN_DIM] {
    [spin]
}

#[inline(always)]
pub(crate) fn spin_from_array([spin]: [f32; SPIN_DIM]) -> Spin {
    spin
}

/// Unit vectors that complete the unit `normal` to a basis.
#[inline(always)]
pub(crate) fn tangents(normal: Vector) -> [Vector; DIM - 1] {
    [normal.perp()]
}

/// An inertia, or its inverse, after its body has turned by `rotation`.
#[inline(always)]
pub(crate) fn rotated_inertia(inertia: Inertia, _rotation: Rotation) -> Inertia {
    inertia
}

/// The inertia of a unit mass at `arm`.
pub(crate) fn point_inertia(arm: Vector) -> Inertia {
    arm.length_squared()
}

/// The inverse of an inertia, or zero where it has none.
pub(crate) fn inverse_inertia(inertia: Inertia) -> Inertia {
    if inertia.recip().is_finite() { inertia.recip() } else { NO_INERTIA }
}

/// The two axes that each part of a spin turns between.
pub(crate) const SPIN_PLANES: [[usize; 2]; SPIN_DIM] = [[0, 1]];

/// The distinct elements of an inertia, diagonal first.
#[inline(always)]
pub(crate) fn inertia_to_array(inertia: Inertia) -> [f32; 1] {
    [inertia]
}

/// An upper bound on the angle between two rotations that are close, with no trigonometry.
#[inline(always)]
pub(crate) fn small_angle_between(a: Rotation, b: Rotation) -> f32 {
    let apart = (a.0 - b.0).abs();
    1.6 * (apart.x + apart.y)
}

/// The spin of a free body's path, and its spin after `seconds`. In the plane no axis can wander.
#[inline(always)]
pub(crate) fn precession(spin: Spin, _: Rotation, _inverse: Inertia, _seconds: f32) -> [Spin; 2] {
    [spin; 2]
}

/// The unit direction at right angles to two others. The plane has none.
#[inline(always)]
pub(crate) fn across(_a: DVector, _b: DVector) -> Option<DVector> {
    None
}

/// The axes about which a body twists on a surface. The plane has none.
#[inline(always)]
pub(crate) fn twist_axes(_normal: Vector) -> [Spin; DIM - 2] {
    []
}

/// The axes about which it rolls.
#[inline(always)]
pub(crate) fn rolling_axes(_normal: Vector) -> [Spin; DIM - 1] {
    [1.0]
}

/// Whether it resists turning.
pub(crate) fn is_positive_inertia(inertia: Inertia) -> bool {
    inertia > 0.0
}
