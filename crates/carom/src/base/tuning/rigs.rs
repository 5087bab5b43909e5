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

/// The share of its tyre's grip that a brake may use, on a wheel that leads and on one that trails.
/// The trailing ones keep more in hand, since they hold the vehicle straight.
pub(crate) const BRAKE_GRIP: [f32; 2] = [0.98, 0.85];

/// The share of that which a locked wheel's brake lets go of, so that it soon rolls again.
pub(crate) const BRAKE_RELEASE: f32 = 0.5;

/// Metres a second over the ground, under which a brake may lock, and so holds with all the grip.
pub(crate) const LOCKING_SPEED: f32 = 0.5;

/// The share of its rolling speed that the brake leaves a trailing wheel in the air.
pub(crate) const ROLLING_ALOFT: f32 = 0.9;
