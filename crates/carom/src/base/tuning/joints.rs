//! Joints and mechanisms.

/// Metres a second squared, which is thirty times gravity, and seconds: how hard and how softly a
/// drag pulls unless it is told.
pub(crate) const DRAG_ACCELERATION: f32 = 300.0;
pub(crate) const DRAG_RESPONSE: f32 = 0.06;

/// What hangs from a drag is damped at this many times the rate of a pendulum that is as long as it
/// reaches, which is just short of critical.
pub(crate) const DRAG_DAMPING: f32 = 2.0;

/// Metres, and a share of the thickness of its bodies: how far a joint may ever be out. Nothing
/// can enter a gap that narrow.
pub(crate) const JOINT_ALLOWANCE: (f32, f32) = (0.01, 0.25);

/// Radians: the same for an angle.
pub(crate) const ANGLE_ALLOWANCE: f32 = 0.02;

/// Shares of those. A leg may bend away by the first, and a substep is chosen to bend by the second.
pub(crate) const LEG_BEND: f32 = 0.75;
pub(crate) const SUBSTEP_BEND: f32 = 0.5;

/// Shares of the allowance. An error under the first is left alone, one over the second is measured
/// again after it is corrected, and a coordinate within the third of a limit touches it.
pub(crate) const JOINT_SLOP: f32 = 0.005;
pub(crate) const LARGE_ERROR: f32 = 0.2;
pub(crate) const AT_LIMIT: f32 = 0.1;

/// A share of the push speed, so that contacts win, and radians a second: a joint that is out of
/// true is eased in no faster.
pub(crate) const EASING: (f32, f32) = (0.5, 6.0);

/// Radians that an arm may swing in a substep. It loses a 24th of the fourth power of its speed.
pub(crate) const SWING_ANGLE: f32 = 0.18;

/// Radians that a body may spin in a substep in space, up to this many substeps. Past the third
/// figure a second-order term is no guide, and is left out.
pub(crate) const SPIN_ANGLE: (f32, f32, f32) = (1.0, 64.0, 1.5);

/// Radians of its own phase that a spring or a pendulum may go through in a substep, up to twice
/// the world's substeps.
pub(crate) const PHASE_ANGLE: f32 = 0.15;

/// A leg that contacts have bent is cut to no less than this share.
pub(crate) const SHORTEST_LEG: f32 = 0.03;

/// Substeps times joints for one mechanism in one step, and the fewest and most substeps that makes.
pub(crate) const SUBSTEP_BUDGET: (f32, f32, f32) = (32_768.0, 8.0, 512.0);

/// A coordinate that travels this many allowances in a step meets its limit at a time of its own,
/// to within this share of the step.
pub(crate) const LIMIT_EVENT: (f32, f32) = (5.0, 0.125);

/// A pull `F` at an arm `r` is a stiffness `F r`, against which a substep `h` is stable if the
/// inertia is above `h² F r / 4`. It is made up to this factor, once it is short by the second.
pub(crate) const GEOMETRIC_STIFFNESS: (f32, f32) = (0.5, 0.5);

/// Substeps are shortened until that inertia is within this many times a body's own, as far as the
/// budget goes.
pub(crate) const MOST_STRAIN: f32 = 8.0;

/// A share of the pace: a substep in which a joint moves faster is aimed again at what it found.
pub(crate) const AIM_AGAIN: f32 = 0.25;

/// The most work that aiming may do in a substep, as a share of the kinetic energy.
pub(crate) const AIM_WORK: f64 = 0.1;

/// Radians that a body whose inertia differs from axis to axis may spin in a substep. Past the second
/// figure its spin keeps its axis.
pub(crate) const PRECESSION_ANGLE: (f32, f32) = (0.3, 0.85);

/// The top level of effort for a tumbling island that is mostly jointed: if it is large, or its masses
/// are within this ratio. Their joints are exact at any level, and a deep contact is an impact.
pub(crate) const TUMBLING: (u8, f32) = (1, 32.0);

/// A share of a pulley's rope: neither end comes nearer to its wheel.
pub(crate) const PULLEY_STOP: f32 = 0.02;

/// A jointed body costs the soft step as much as this many manifolds.
pub(crate) const JOINTED_COST: u32 = 8;

/// The compliance of a row, as a share of what the whole mechanism's mass would have: for a lock,
/// for a limit, and for a motor or friction. Each gives way to the one before.
pub(crate) const LOCK_COMPLIANCE: f64 = 1e-11;
pub(crate) const LIMIT_COMPLIANCE: f64 = 4e-9;
pub(crate) const DRIVE_COMPLIANCE: f64 = 1e-8;

/// In a loop, a lock that the others leave less than that share of its mobility is redundant, and is
/// given that much. Limits
/// and motors are this many times softer there, so that they make no lock look so.
pub(crate) const REDUNDANT: (f64, f64) = (1e-4, 1e5);

/// The compliance of a lock while a large error is corrected, which loops that cannot be met share.
pub(crate) const EASING_COMPLIANCE: f64 = 1e-3;

/// Products of blocks that one factorisation may take, and more for each block. A mechanism that
/// needs more is split into layers, in which no body has more than the third figure of joints.
pub(crate) const MECHANISM_BUDGET: (usize, usize, u8) = (30_000, 24, 8);

/// The most sweeps over those layers in one solve. It ends when none moves a joint by this share of
/// its allowance in a substep.
pub(crate) const LAYER_SWEEPS: (usize, f64) = (16, 0.005);

/// Times that a solve may freely change which limits and motors hold, and start over with more
/// inertia or less aim.
pub(crate) const ACTIVE_SET_ROUNDS: (usize, usize) = (5, 4);

/// Times that a substep may correct its poses, and the most radians that one turns a body.
pub(crate) const CORRECTIONS: (usize, f64) = (4, 0.25);

/// The first for a loop that is factored whole, since its softened locks close it slowly.
pub(crate) const LOOP_CORRECTIONS: usize = 12;

/// The bodies of one mechanism whose contacts an impact takes in.
pub(crate) const STRUCK_BODIES: usize = 24;

/// Impacts times joints that one mechanism may have in a step, and the fewest impacts that makes.
pub(crate) const MECHANISM_IMPACTS: usize = 65_536;
pub(crate) const FEWEST_IMPACTS: usize = 8;

/// A hit on a mechanism counts toward a crowd once more for each this many of its bodies.
pub(crate) const BODIES_A_HIT: u32 = 16;

/// Sweeps over the contacts of a struck mechanism, and times that its limits may then change.
pub(crate) const COUPLED_SWEEPS: usize = 64;
pub(crate) const COUPLED_ROUNDS: usize = 4;

/// A contact that joints leave under this share of its mobility cannot move, and gets no impulse.
pub(crate) const LEAST_MOBILITY: f32 = 2e-5;

/// A substep may turn out this many times as long as a mechanism asks for, and still be certified.
pub(crate) const PACE_SLACK: f32 = 1.2;

/// Among joints a body has the inertia that the load through it would move at this many times
/// gravity.
pub(crate) const BALLAST: f32 = 8.0;

/// That is at most this share of its island's mass, with what the motors there could lift.
pub(crate) const MOST_BALLAST: f32 = 0.25;

/// Metres a second squared: gravity counts as no less for the ballast.
pub(crate) const USUAL_GRAVITY: f32 = 10.0;

/// The share of that inertia which it keeps from one step to the next.
pub(crate) const BALLAST_KEPT: f32 = 0.75;

/// An island is solved again if a body turns out to need this many times its inertia, up to this
/// many times in a step.
pub(crate) const BALLAST_OUTGROWN: f32 = 4.0;
pub(crate) const BALLAST_ROUNDS: usize = 2;

/// A share of the allowance: a mechanism whose tow opens it this much further in a step is torn.
pub(crate) const TORN: f32 = 0.1;

/// A span is straight if it pulls on its anchors with this many times its load: it then sags by
/// under a 64th of its length.
pub(crate) const STRAIGHT: f32 = 8.0;

/// A share of that pull times that length: with less kinetic energy, it only hums.
pub(crate) const HUM: f32 = 1e-3;

/// A correction of a loop may move a body this many times as far as it closes the joints. An error
/// over the second figure, as a share of the allowance, may be worth more.
pub(crate) const LEVERAGE: (f32, f32) = (16.0, 0.1);

/// A share of its kinetic energy that a mechanism may gain in a step, since its substeps give and take.
pub(crate) const UNNOTICED_GAIN: f32 = 0.005;

/// A hinge within this share of a body's radius from its centre is an axle.
pub(crate) const AXLE_OFFSET: f32 = 0.1;

/// The least share of its mass that a cart keeps, as it gives up what a wheel takes on.
pub(crate) const CART_KEPT: f32 = 0.5;

/// The share of the pace after a second aim that counts. A substep that has come so far is taken again
/// only if it is far too long.
pub(crate) const LEVERED_PACE: f32 = 0.5;
