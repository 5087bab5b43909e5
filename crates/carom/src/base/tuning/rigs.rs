//! Ragdolls and vehicles.

/// A ragdoll is made for at least this gravity in metres a second squared. At full strength a joint
/// has this many times the torque of its limb held out level, or of the whole weight at this share
/// of its bone's length.
pub(crate) const MUSCLE: (f32, f32, f32) = (10.0, 3.0, 0.2);

/// Seconds in which a driven limb closes most of the way to its pose.
pub(crate) const MUSCLE_RESPONSE: f32 = 0.06;

/// The rolling resistance of a limb, which is no hard roller.
pub(crate) const LIMB_ROLLING: f32 = 0.2;

/// A wheel's mass, as a share of its load.
pub(crate) const WHEEL_MASS: f32 = 0.05;

/// A rider can right a bike with this many times its weight at its own reach, and does so in this
/// many seconds.
pub(crate) const RIDER: (f32, f32) = (2.0, 0.15);

/// The tangent of a bike's steepest lean.
pub(crate) const STEEPEST_LEAN: f32 = 0.7;
