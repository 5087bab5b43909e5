//! When a body is at rest.

/// Metres a second, and its own outer radii a second: a body in a crowd, where something always
/// trembles, is at rest while no point of it is faster.
pub(super) const REST_SPEED: (f32, f32) = (0.05, 0.2);

/// The share of that for any other body. What it has, it has for a reason.
pub(crate) const LONE_REST: f32 = 0.01;

/// A body in a crowd sways while its spin is within this many times that speed, or what gravity
/// adds in a step, and turns round within this many seconds. It then loses spin at this rate a
/// swing.
pub(crate) const SWAY_SPEED: f32 = 4.0;
pub(crate) const SWAY_TIME: f32 = 0.75;
pub(crate) const SWAY_DAMPING: f32 = 3.0;

/// A body in a crowd topples if its spin is above this share of the speed of rest, has not turned
/// round for this many seconds, and grows by this share a second.
pub(crate) const TOPPLING: (f32, f32, f32) = (0.05, 0.25, 0.2);

/// Steps: a body whose swings are shorter than this only trembles, and counts as at rest.
pub(crate) const TREMBLE: f32 = 6.5;

/// Steps of rest that a body in a crowd loses for each in which it is only a little too fast.
pub(crate) const TWITCH: f32 = 2.0;

/// A blocked kinematic body stalls if it has come under this share of its way in a step.
pub(crate) const STALL_HEADWAY: f32 = 0.05;

/// It goes on once the cosine between its motion now and then is under the first of these, or its
/// overlap with what it has trapped is down to the second share of what it was.
pub(crate) const SAME_WAY: f64 = 0.999;
pub(crate) const STALL_RELIEF: f32 = 0.5;

/// Seconds at rest before an island sleeps.
pub(crate) const REST_TIME: f32 = 0.5;

/// Islands are looked for once in this many steps, since that reads every contact.
pub(crate) const STEPS_BETWEEN_LOOKS: u32 = 4;
