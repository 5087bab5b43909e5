//! One mechanism: its bodies and its joints, as the solver keeps them through a step.

use std::ops::Range;

use super::angles::ANGLES;
use super::dim::{DVector, Inertia, Rotation, Spin, Vector, spin_dot};
use super::drive::{Drive, Span};
use super::factor::Triple;
use super::joint::{COORDINATES, Freedoms, Gauge, Reading, Twist};
use super::math::DPose;
use super::network::{Network, joined, split};

/// The nodes that a joint's coordinates fill.
pub(super) const NODES: usize = COORDINATES / 3;

/// What has touched a mechanism in this step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Touched {
    #[default]
    Nothing,
    /// Only itself, and what is fixed and gives no energy.
    Ground,
    Mover,
}

/// A body of a mechanism, or one that it is anchored to. The first is the world.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Member {
    pub(super) body: u32,
    pub(super) center: DVector,
    pub(super) rotation: Rotation,
    /// The sum of its rotation vectors in this step, which counts whole turns.
    pub(super) turn: Spin,
    pub(super) inverse_mass: f32,
    /// In its own axes.
    pub(super) inverse_inertia: Inertia,
    pub(super) inertia: Inertia,
    /// Whether its inertia differs from axis to axis.
    pub(super) precesses: bool,
    /// The spin at which Euler's equations are taken.
    pub(super) euler_spin: Spin,
    pub(super) acceleration: Vector,
    pub(super) torque: Spin,
    pub(super) damping: [f32; 2],
    pub(super) inner_radius: f32,
    pub(super) outer_radius: f32,
    /// The sum of pull times arm over its joints, times the square of the substep: now, and as its
    /// inertia was last made up for.
    pub(super) stiffness: [f32; 2],
    pub(super) has_added_inertia: bool,
}

impl Member {
    #[inline(always)]
    pub(super) fn pose(&self) -> DPose {
        DPose { position: self.center, rotation: self.rotation }
    }
}

/// A joint, or one of the two that a gear measures.
#[derive(Clone, Debug, Default)]
pub(super) struct Link {
    pub(super) joint: u32,
    /// The joint whose frames it measures: itself, unless it is half of a gear.
    pub(super) source: u32,
    pub(super) members: [usize; 2],
    /// For each three coordinates: their node, if any is held or driven.
    pub(super) nodes: [Option<u32>; NODES],
    /// For half of a gear: which half, the coordinate that it reads, and its factor.
    pub(super) geared: Option<(usize, usize, f64)>,
    pub(super) gauge: Gauge,
    pub(super) reading: Reading,
    /// The second body's `turn` less the first's, as of the reading.
    pub(super) turn: Spin,
    pub(super) allowance: f32,
    /// The length against which its swing is measured, and that under which a rope is slack.
    pub(super) reach: f32,
    pub(super) slack: f32,
    /// The impulse and the angular impulse that break it, and those of this step so far.
    pub(super) strengths: [f32; 2],
    pub(super) impulse: Twist,
    /// The part of that which no impact can take back.
    pub(super) kept: Twist,
    pub(super) broken_at: Option<f32>,
}

impl Link {
    /// The angles that tell its counts of whole turns, after its bodies have come to `turn`.
    #[inline(always)]
    pub(super) fn angles_at(&self, turn: Spin) -> [f64; ANGLES] {
        let (own, turn) = (&self.reading.angles, turn - self.turn);
        std::array::from_fn(|angle| own.values[angle] + f64::from(spin_dot(own.rows[angle], turn)))
    }

    /// Where its two sides start among those of each of its nodes.
    #[inline(always)]
    pub(super) fn first_side(&self) -> usize {
        self.geared.map_or(0, |(half, ..)| 2 * half)
    }
}

/// Where the rows of a node stand, beside what the linear system needs.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Standing {
    /// What each locked row is locked at.
    pub(super) goals: Triple,
    /// How far each row is from its lock or past its limit, less what is yet to be eased out.
    pub(super) errors: Triple,
    /// The errors that it began the step with, and the seconds in which they are eased out.
    pub(super) offsets: [f32; 3],
    pub(super) easing: f32,
    pub(super) allowances: [f32; 3],
    /// As the last substep ended.
    pub(super) forces: [f32; 3],
    /// The impulses since the first substep of the present stride.
    pub(super) carried: Triple,
}

/// Where a member is at the end of a substep, and how it moves there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Waypoint {
    pub(super) pose: DPose,
    pub(super) turn: Spin,
    pub(super) motion: Twist,
}

/// A connected set of jointed bodies.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mechanism {
    /// The world, the dynamic bodies, and then the others.
    pub(super) members: Vec<Member>,
    pub(super) dynamic: usize,
    pub(super) velocities: Vec<Freedoms>,
    pub(super) links: Vec<Link>,
    pub(super) drives: Vec<Drive>,
    pub(super) network: Network,
    pub(super) standings: Vec<Standing>,
    /// Whether any anchor is not static.
    pub(super) may_be_towed: bool,
    pub(super) may_break: bool,
    /// Whether a joint holds it to the world, or to a body that it cannot move.
    pub(super) is_anchored: bool,

    /// Whether all that follows is of this step, and whether nothing has changed it since.
    pub(super) is_loaded: bool,
    pub(super) is_fresh: bool,
    /// Whether it was solved without contacts, so that its velocities are those of their times.
    pub(super) flies: bool,
    /// The time that the members are at, and the time up to which forces have acted on them.
    pub(super) now: f32,
    pub(super) clock: f32,
    /// The same as of the last time that it left its plan.
    pub(super) forced_until: f32,
    /// Whether it has left the plan that it began the step with.
    pub(super) is_on_its_own: bool,
    pub(super) impacts: usize,
    /// Whether contacts have bent its latest leg too far, however short that was cut.
    pub(super) is_forced: bool,
    pub(super) touched: Touched,
    /// Its largest error as the step began, and since then, in allowances.
    pub(super) openings: [f32; 2],
    /// Whether its numbers have left their range, so that it must be put together anew.
    pub(super) has_run_away: bool,
    pub(super) damping: Option<Damping>,
    pub(super) span: Span,
    /// The seconds that the impulses of the present solve are spread over.
    pub(super) warm: f32,
    /// The seconds for which the rows are to stay as they are, and when they were measured. Among
    /// contacts that may be several substeps, whose motion is `pending` until then.
    pub(super) stride: f32,
    pub(super) measured_at: f32,
    pub(super) pending: Vec<Freedoms>,
    /// The most work that the rows' targets may do.
    pub(super) aim_budget: f64,
    /// Whether it has yet to get back the inertia that was added as the last step ended.
    pub(super) is_resuming: bool,
    /// The substeps a second that its springs and its weight ask for, and the most that any
    /// substep has.
    pub(super) least_pace: f32,
    pub(super) top_pace: f32,

    /// The end of each substep so far and whether a leg must end there, and each member's waypoint.
    pub(super) times: Vec<(f32, bool)>,
    pub(super) waypoints: Vec<Waypoint>,
    /// The path of each member, up to `leg_end`.
    pub(super) leg: Vec<Twist>,
    pub(super) leg_end: f32,
    /// Memory to reuse.
    pub(super) shifts: Vec<Freedoms>,
    pub(super) saved: Vec<Freedoms>,
    pub(super) added: Vec<Inertia>,
    pub(super) switched: Vec<usize>,
}

impl Mechanism {
    /// The places of its dynamic members.
    #[inline(always)]
    pub(crate) fn pushed(&self) -> std::ops::Range<usize> {
        1..self.dynamic + 1
    }

    #[inline(always)]
    pub(crate) fn body(&self, member: usize) -> u32 {
        self.members[member].body
    }

    pub(crate) fn bodies(&self) -> impl Iterator<Item = u32> {
        self.members.iter().skip(1).take(self.dynamic).map(|own| own.body)
    }

    /// The bodies that it is anchored to, which it cannot move.
    pub(crate) fn anchors(&self) -> impl Iterator<Item = u32> {
        self.members.iter().skip(self.dynamic + 1).map(|own| own.body)
    }

    #[inline(always)]
    pub(crate) fn motion(&self, member: usize) -> Twist {
        split(self.velocities[member])
    }

    #[inline(always)]
    pub(crate) fn set_motion(&mut self, member: usize, motion: Twist) {
        self.velocities[member] = joined(motion);
    }
}

/// The members whose motion dies out, and at what rate a second.
#[derive(Clone, Debug)]
pub(super) struct Damping {
    pub(super) members: Range<usize>,
    pub(super) rate: f32,
    /// The link of a drag. Motion counts against the point that it holds, so that carrying is free.
    pub(super) hand: Option<usize>,
}
