//! The soft step, and the effort that an island gets.

/// At the least effort a contact is a spring of this many hertz, or an eighth of the substep rate
/// if that is less.
pub(crate) const CONTACT_HERTZ: f32 = 30.0;

/// Its damping ratio: heavy, so that overlap eases out and never rings.
pub(crate) const CONTACT_DAMPING: f32 = 10.0;

/// Shares of the thickness by which a contact may sag: in a small calm island, and at most.
pub(crate) const CALM_SAG: f32 = 0.01;
pub(crate) const STIRRED_SAG: f32 = 0.3;

/// Shares of the thickness: how high the top of a stack may hop as its sag is pushed out.
pub(crate) const CALM_HOP: f32 = 0.2;
pub(crate) const STIRRED_HOP: f32 = 1.25;

/// An island of more bodies may sag more, by the root of their number.
pub(crate) const SMALL_ISLAND: u32 = 64;

/// Each level of effort doubles the substeps, up to this many times.
pub(crate) const TOP_LEVEL: u8 = 5;
pub(crate) const DIRECT_BODIES: u32 = 16;

/// An island is a stack from this many layers, and a single column with up to this many manifolds a
/// body.
pub(crate) const STACK_LAYERS: f32 = 12.0;
pub(crate) const COLUMN: f32 = 1.25;

/// Steps for which a level is kept after it was last needed.
pub(crate) const LEVEL_PATIENCE: u8 = 4;

/// A manifold moves if its bodies pass each other by this share of its allowance in a step. An
/// island is stirred once one manifold in this many moves.
pub(crate) const MOVING: f32 = 0.03;
pub(crate) const STIRRED_SHARE: u32 = 8;

/// A manifold is steady while it closes or parts by less than this share of that, and slips if it
/// slides by more than this many times that.
pub(crate) const STEADY: f32 = 0.03;
pub(crate) const FAST_SLIP: f32 = 4.0;

/// A kinematic body jerks another if it closes on it by this share of the allowance in a step.
pub(crate) const JERK: f32 = 0.25;

/// In a large island one manifold in this many may sag further than the rest.
pub(crate) const OUTLIERS: u32 = 48;

/// The share of an overlap that a step pushes out.
pub(crate) const PUSH_SHARE: f32 = 0.3;

/// A solve ends at this share of the speed that would use up the least slop in a step.
pub(crate) const DIRECT_PRECISION: f32 = 1e-3;

/// A slight tilt at each of a stack's layers moves its top by their square. The direct solve is that
/// much finer and stiffer, times this share.
pub(crate) const STACK_LEVERAGE: f32 = 0.1;

/// Manifolds: an island of more than each of these has one level less, which bounds its work.
pub(crate) const LARGE_ISLANDS: [u32; 2] = [1024, 4096];

/// Radians: the least turn in a step for which a solved body's angular momentum is carried along
/// its path.
pub(crate) const CARRIED_TURN: f32 = 0.05;

/// The share of its energy that carrying may change with no check.
pub(crate) const CARRIED_CHANGE: f32 = 0.01;

/// Radians in a step, past which a path says little of how a body nods. Its momentum is then not
/// carried, and its energy is checked only once it has sunk by this share of its thickness.
pub(crate) const WHIRLING_TURN: f32 = 1.5;
pub(crate) const WHIRLING_DEPTH: f32 = 0.25;

/// The least turn for carrying in a crowd and at an impact, where friction soon takes what a slower turn would gain.
pub(crate) const CROWDED_TURN: f32 = 0.15;

/// Radians in a step: the energy of a body that turns more is checked.
pub(crate) const AUDITED_TURN: f32 = 0.002;

/// The least share of the energy of its spin that the check leaves, so that it is never seen to stop.
pub(crate) const LEAST_KEPT: f32 = 0.8;

/// Radians in a step: a body that turns more on firm ground is integrated again, by itself.
pub(crate) const WHIRL_TURN: f32 = 0.15;

/// So is a lone hull that turns more than the first of these, and by the second's share of the angle
/// from the normal to a corner that bears it.
pub(crate) const FACET_TURN: (f32, f32) = (0.04, 0.25);

/// Radians in each of its substeps, and the most and the least for a hull. A wheel's is a share of
/// the angle of one side.
pub(crate) const WHIRL_SUBSTEP: [f32; 3] = [0.25, 0.08, 0.005];
pub(crate) const FACET_SHARE: f32 = 0.2;

/// The most of those, and of the sweeps in each.
pub(crate) const MOST_WHIRL_SUBSTEPS: f32 = 256.0;
pub(crate) const WHIRL_SWEEPS: usize = 16;

/// Shares of its radius: how near to a point of its manifolds a plane may bear it, and the most lever
/// with which a rim resists rolling.
pub(crate) const WHIRL_REACH: f32 = 0.2;
pub(crate) const WOBBLE_LEVER: f32 = 0.005;

/// It is round about an axis if a turn moves its bounds by less than this share of its radius.
pub(crate) const ROUNDNESS: f32 = 0.1;

/// Its path ends at its exact pose, unless that tilts the path by this many times the miss.
pub(crate) const WHIRL_TILT: f32 = 4.0;
