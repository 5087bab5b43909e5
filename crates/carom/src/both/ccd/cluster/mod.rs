//! The bodies that one impact moves: the pair, and what they press on in turn.
//!
//! They are solved twice: for the velocities that they keep, and with no friction for paths that
//! close no contact. What only gets a pair out of overlap goes into the paths alone.

mod audit;
mod gather;
mod jointed;
mod paths;

use super::angles::carried_spin;
use super::body::BodyState;
use super::constraint::{Newton, System};
use super::dim::{DIM, DVector, Spin, Vector, spin_length};
use super::links::{Link, Links};
use super::proof::Impact;
use super::state::State;
use super::zones::Zones;
use crate::base::tuning::{
    CROWDED_TURN, FEW_MEMBERS, FEWEST_SWEEPS, FREE_FALL, HIGH_MASS_RATIO, IMPACT_PRECISION, LIVELY,
    LONE_HITS, MOST_SWEEPS, ROUGH_SWEEPS, SWEEP_WORK,
};

/// What an impact is resolved in.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) zones: &'a Zones,
    pub(super) strain: Strain,
}

/// What a pair has been through in this step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Strain {
    /// The most that either body has chattered, and has slid or turned into overlap.
    pub(super) chatter: u16,
    pub(super) slides: u8,
    /// Whether their island has spent its budget, so that only the pair is solved.
    pub(super) is_hurried: bool,
}

/// The world, as a cluster may use it. One that shares it can take no mechanism, and has the links
/// only if they are all listed.
pub(super) enum Access<'a> {
    Sole(&'a mut State, &'a mut Links),
    Shared(&'a State, Option<&'a Links>),
}

impl Access<'_> {
    #[inline(always)]
    fn state(&self) -> &State {
        match self {
            Self::Sole(state, _) => state,
            Self::Shared(state, _) => state,
        }
    }

    #[inline(always)]
    fn links(&mut self) -> Option<(&State, &Links)> {
        match self {
            Self::Sole(state, links) => {
                links.note_contacts(&state.bodies, &mut state.contacts);
                Some((state, links))
            }
            Self::Shared(state, links) => Some((state, (*links)?)),
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Member {
    body: u32,
    center: DVector,
    /// The velocity that gravity and forces have yet to add in this step.
    pending: Vector,
    /// How its path differs from the velocity that it keeps.
    lead: (Vector, Spin),
    /// The velocity that it keeps, once that is solved.
    kept: (Vector, Spin),
    flies: bool,
    has_landed: bool,
    /// The normal of what now bears its weight, or zero for nothing, if that has changed.
    leans_on: Option<Vector>,
    is_pushed: bool,
    /// Whether its path may change.
    is_free: bool,
    is_expanded: bool,
    /// Whether a mechanism moves it.
    is_jointed: bool,
}

/// A link that has a constraint.
#[derive(Clone, Copy, Debug)]
struct Joined {
    link: Link,
    point: DVector,
    /// Zero if it does not bounce.
    restitution: f32,
    impulse: Vector,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outcome {
    pub(super) closing_speed: f32,
    pub(super) impulse: f32,
    /// Whether the pair bounces clear.
    pub(super) parts: bool,
    /// Whether it was a bounce of the pair alone that lost next to no energy.
    pub(super) is_lively: bool,
    /// Whether no paths were found that close no contact.
    pub(super) is_jammed: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cluster {
    members: Vec<Member>,
    seen: Vec<Link>,
    simultaneous: Vec<Link>,
    joined: Vec<Joined>,
    system: System,
    newton: Newton,
    struck: jointed::Struck,
    now: f32,
    left: f32,
    /// Whether several pieces share the hit, between which sweeps pass the load slowly.
    is_redundant: bool,
    is_wedged: bool,
    /// Whether a belt or a bumper gives it energy.
    is_fed: bool,
    has_read_links: bool,
    is_sound: bool,
    turns: Vec<(u32, (Vector, Spin))>,
}

impl Cluster {
    /// Works out the velocities and the paths that follow an impact, unless `access` is too
    /// little for it.
    pub(super) fn resolve(
        &mut self,
        mut access: Access<'_>,
        impact: &Impact,
        setting: Setting<'_>,
    ) -> Option<Outcome> {
        let state = access.state();
        self.members.clear();
        self.seen.clear();
        self.joined.clear();
        self.system.clear();
        self.struck.clear();
        (self.is_redundant, self.is_wedged, self.is_fed, self.has_read_links) = Default::default();
        let timestep = state.tuning.timestep;
        (self.now, self.left) = (impact.time, (timestep - impact.time).max(1e-3 * timestep));
        for collider in impact.colliders {
            self.member(state, state.bodies.colliders[collider].body, setting);
        }
        self.take_mechanisms(&mut access, setting)?;
        let state = access.state();
        let tolerance = state.bodies.tolerance(impact.colliders, &state.tuning);
        // A pair that ran out of iterations while apart needs no impulse, only a new start.
        if impact.separation > tolerance.slop {
            self.plan_paths(0.0, 0.0);
            self.conclude(state);
            return Some(Outcome::default());
        }
        self.join(state, impact.into(), Some(impact), &tolerance, setting);
        self.join_simultaneous(state, impact, setting);
        self.take_mechanisms(&mut access, setting)?;
        let closing_speed = self.system.speeds(0).fold(0.0, |most, speed| f32::max(most, -speed));
        let bounces = self.joined[0].restitution > 0.0;
        if bounces {
            self.restore_energy(access.state(), impact.normal, closing_speed);
            self.take_off(access.state(), impact.normal);
        }
        let slop_speed = tolerance.slop / self.left;
        let precision = IMPACT_PRECISION * closing_speed.clamp(0.4 * slop_speed, 10.0 * slop_speed);
        self.solve(precision);
        if !setting.strain.is_hurried && (!bounces || setting.strain.chatter > LONE_HITS) {
            // A rough solve shows who has moved, and only the whole cluster needs a fine one.
            let mut is_fine = true;
            while self.expand(&mut access, slop_speed, setting)? {
                self.take_mechanisms(&mut access, setting)?;
                is_fine = match self.struck.is_empty() {
                    true => self.system.sweep(precision, ROUGH_SWEEPS),
                    false => self.solve(precision),
                };
            }
            if !is_fine {
                self.solve(precision);
            }
        }
        if self.joined.iter().any(|own| own.restitution > 0.0) {
            for (index, own) in self.joined.iter().enumerate() {
                self.system.rebound(index, own.restitution);
            }
            self.solve(precision);
        }
        for (index, own) in self.joined.iter_mut().enumerate() {
            own.impulse =
                own.link.normal * self.system.load(index) + self.system.friction(index).sliding;
        }
        let parts =
            bounces && self.system.speeds(0).any(|speed| speed * timestep > tolerance.parting());
        let own = (0..self.joined.len())
            .filter(|&index| self.joined[index].link.colliders == impact.colliders);
        let impulse = own.map(|index| self.system.load(index)).sum();
        let state = access.state();
        let push = self.separating_push(state, impact, &tolerance, setting.strain.slides);
        if !bounces {
            self.settle(state, precision);
        }
        let is_met = self.plan_paths(push, precision);
        let is_jammed = !is_met
            && self.system.speeds(0).any(|speed| -speed > slop_speed.max(0.1 * closing_speed));
        self.is_wedged = self.struck.is_empty() && self.squirts(state);
        self.conclude(state);
        if !bounces {
            self.audit(state);
        }
        let is_lively = matches!(self.joined[..], [own] if own.restitution >= LIVELY);
        let is_jammed = is_jammed || self.is_wedged;
        Some(Outcome { closing_speed, impulse, parts, is_lively, is_jammed })
    }

    /// The bodies that get new paths, each with its velocity and spin.
    pub(super) fn turns(&self) -> impl Iterator<Item = (u32, (Vector, Spin))> {
        self.turns.iter().copied()
    }

    pub(super) fn bodies(&self) -> impl Iterator<Item = u32> {
        self.members.iter().map(|own| own.body)
    }

    /// All that it has looked at, whether they joined or not.
    pub(super) fn colliders(&self) -> impl Iterator<Item = u32> {
        self.seen.iter().flat_map(|own| own.colliders)
    }

    pub(super) fn has_read_links(&self) -> bool {
        self.has_read_links
    }

    fn solve(&mut self, precision: f32) -> bool {
        if !self.struck.is_empty() {
            return self.struck.solve(&mut self.system, precision);
        }
        let sweeps = FEWEST_SWEEPS.max(SWEEP_WORK / self.system.rows.len()).min(MOST_SWEEPS);
        self.system.sweep(precision, sweeps)
            || self.members.len() <= FEW_MEMBERS
                && (self.is_redundant || self.system.mass_ratio() > HIGH_MASS_RATIO)
                && self.newton.solve(&mut self.system, precision) == Some(true)
    }
}

/// How much of a free fall a body's path has in it: one that tips over a corner gains less. The path's
/// velocity is the mean of those at its ends.
#[inline]
fn fallen_share(State { bodies, gravity, tuning, .. }: &State, body: u32) -> f32 {
    let (own, path) = (&bodies.states[body], bodies.path(body));
    let pull = own.acceleration(*gravity);
    let free = 0.5 * pull.length_squared() * (tuning.timestep - path.start);
    let gained = (own.velocity - path.velocity).dot(pull).max(0.0);
    if gained < FREE_FALL * free { gained / free } else { 1.0 }
}

/// A spin that goes along with its body through a `turn`, and so keeps its energy. The one that a body
/// stores is for the end of its path.
#[inline]
fn carried(own: &BodyState, spin: Spin, turn: Spin) -> Spin {
    if DIM == 2 || own.swing_radius == 0.0 || spin_length(turn) < CROWDED_TURN {
        return spin;
    }
    carried_spin(spin, turn)
}
