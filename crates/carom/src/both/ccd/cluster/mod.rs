//! The bodies that one impact moves: the pair, and what they press on in turn.
//!
//! They are solved twice: for the velocities that they keep, and with no friction for paths that
//! close no contact. What only gets a pair out of overlap goes into the paths alone.

mod gather;
mod jointed;
mod paths;

use super::constraint::{Newton, System};
use super::dim::{DVector, Spin, Vector};
use super::links::{Link, Links};
use super::proof::Impact;
use super::state::State;
use super::zones::Zones;
use crate::base::tuning::{
    FEW_MEMBERS, FEWEST_SWEEPS, HIGH_MASS_RATIO, IMPACT_PRECISION, LIVELY, LONE_HITS, MOST_SWEEPS,
    ROUGH_SWEEPS, SWEEP_WORK,
};

/// What an impact is resolved in.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) zones: &'a Zones,
    /// The most that either body has chattered, and has slid or turned into overlap.
    pub(super) chatter: u16,
    pub(super) slides: u8,
    /// Whether their island has spent its budget, so that only the pair is solved.
    pub(super) is_hurried: bool,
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
}

impl Cluster {
    /// Works out the velocities and the paths that follow an impact.
    pub(super) fn resolve(
        &mut self,
        state: &mut State,
        impact: &Impact,
        setting: Setting<'_>,
        links: &mut Links,
    ) -> Outcome {
        self.members.clear();
        self.seen.clear();
        self.joined.clear();
        self.system.clear();
        (self.is_redundant, self.is_wedged) = (false, false);
        let timestep = state.tuning.timestep;
        (self.now, self.left) = (impact.time, (timestep - impact.time).max(1e-3 * timestep));
        for collider in impact.colliders {
            self.member(state, state.bodies.colliders[collider].body, setting);
        }
        self.take_mechanisms(state, setting);
        let tolerance = state.bodies.tolerance(impact.colliders, &state.tuning);
        // A pair that ran out of iterations while apart needs no impulse, only a new start.
        if impact.separation > tolerance.slop {
            self.plan_paths(0.0, 0.0);
            return Outcome::default();
        }
        self.join(state, impact.into(), Some(impact), &tolerance, setting);
        self.join_simultaneous(state, impact, setting);
        self.take_mechanisms(state, setting);
        let closing_speed = self.system.speeds(0).fold(0.0, |most, speed| f32::max(most, -speed));
        let bounces = self.joined[0].restitution > 0.0;
        if bounces {
            self.restore_energy(state, impact.normal, closing_speed);
        }
        let slop_speed = tolerance.slop / self.left;
        let precision = IMPACT_PRECISION * closing_speed.clamp(0.4 * slop_speed, 10.0 * slop_speed);
        self.solve(precision);
        if !setting.is_hurried && (!bounces || setting.chatter > LONE_HITS) {
            // A rough solve shows who has moved, and only the whole cluster needs a fine one.
            let mut is_fine = true;
            while self.expand(state, links, slop_speed, setting) {
                self.take_mechanisms(state, setting);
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
        let push = self.separating_push(state, impact, &tolerance, setting.slides);
        if !bounces {
            self.settle(state, precision);
        }
        let is_met = self.plan_paths(push, precision);
        let is_jammed = !is_met
            && self.system.speeds(0).any(|speed| -speed > slop_speed.max(0.1 * closing_speed));
        self.is_wedged = self.struck.is_empty() && self.squirts(state);
        let is_lively = matches!(self.joined[..], [own] if own.restitution >= LIVELY);
        Outcome { closing_speed, impulse, parts, is_lively, is_jammed: is_jammed || self.is_wedged }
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
