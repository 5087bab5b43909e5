//! A coordinate that is neither free nor locked: its limits, its motor, its spring and its friction.

use std::f64::consts::TAU;

use super::joint::{DofSettings, Freedoms, MotorSettings};
use super::law::{CEILING, FLOOR, Law, Mode};
use super::network::Network;
use crate::base::each::Each;
use crate::base::error::LARGEST;
use crate::base::tuning::{AT_LIMIT, DRIVE_COMPLIANCE, JOINT_SLOP, LIMIT_COMPLIANCE, REDUNDANT};

/// The stretch of time that one solve stands for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    /// The substep, and the seconds for which forces act. Both are zero for an impact.
    pub(super) substep: f64,
    pub(super) seconds: f64,
    /// Whether the bodies are about to move by the velocities that it finds.
    pub(super) moves: bool,
    pub(super) timestep: f64,
}

/// Which changes of segment a round allows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Switch {
    Any,
    /// What slides may hold.
    Grip,
    /// What holds may let go.
    Slip,
    /// A limit may hold.
    Stop,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Drive {
    pub(super) link: usize,
    pub(super) coordinate: usize,
    /// Its node, and its row there.
    pub(super) place: [usize; 2],
    /// Whether it lies across a rod, and only adds the mass that keeps a taut one stable.
    pub(super) is_sway: bool,
    pub(super) given: DofSettings,
    /// What the brake of a rolling wheel gives in this step, in place of its friction.
    pub(super) brake: Option<f32>,
    pub(super) value: f64,
    /// The speed of its row at which the coordinate stays as it is along the coming path.
    pub(super) lead: f64,
    /// As they are now, while one that was passed is eased back.
    pub(super) limits: [f64; 2],
    pub(super) allowance: f64,
    /// Of the row alone, and with the locks of its own joint holding.
    pub(super) inverse_masses: [f64; 2],
    /// The speed that a sway began the solve with.
    pub(super) start_speed: f64,
    pub(super) law: Law,
    pub(super) segment: u8,
    /// The impulse that its motor and its friction have given in this step.
    pub(super) spent: f64,
    /// The part of that which no impact can take back.
    pub(super) kept: f64,
}

impl Drive {
    /// Its limits, with none where the coordinate cannot go.
    pub(super) fn given_limits(&self) -> [f64; 2] {
        self.given.limits.each(|own| {
            if own.abs() < LARGEST { own.into() } else { f64::INFINITY.copysign(own.into()) }
        })
    }

    /// Whether it needs the mass that its joint's locks leave it.
    pub(super) fn follows_mass(&self) -> bool {
        self.given.spring.is_some_and(|own| own.0.is_by_frequency)
            || self.given.motor.is_some_and(|own| own.0.position.is_some())
    }

    /// Its spring's stiffness and damping.
    #[inline]
    pub(super) fn spring(&self) -> [f64; 2] {
        let Some(own) = self.given.spring.filter(|_| self.inverse_masses[1] > 0.0) else {
            return [0.0; 2];
        };
        let [first, second] = [own.0.stiffness, own.0.damping].each(f64::from);
        match own.0.is_by_frequency {
            true => [(TAU * first).powi(2), 2.0 * second * TAU * first]
                .each(|own| own / self.inverse_masses[1]),
            false => [first, second],
        }
    }

    /// A servo comes in no faster than half of its force could stop.
    #[inline]
    fn motor_speed(&self, motor: MotorSettings, timestep: f64) -> f64 {
        let Some(position) = motor.position else { return motor.speed.into() };
        let way = f64::from(position) - self.value;
        let braking = (f64::from(motor.max_force) * self.inverse_masses[1] * way.abs()).sqrt();
        (way.abs() / timestep.max(motor.response.into()))
            .min(braking)
            .min(motor.speed.into())
            .copysign(way)
    }

    /// The speeds at which it would pass a limit.
    #[inline]
    pub(super) fn bounds(&self, span: Span) -> [f64; 2] {
        let gaps = self.limits.each(|own| own - self.value);
        if span.moves {
            return [gaps[0].min(0.0), gaps[1].max(0.0)].each(|gap| gap / span.substep + self.lead);
        }
        let (near, lead) = (f64::from(AT_LIMIT) * self.allowance, self.lead);
        let [low, high] = Law::FREE.bounds;
        [if gaps[0] > -near { lead } else { low }, if gaps[1] < near { lead } else { high }]
    }

    /// Works out its law for a solve, which it starts with some `speed` and `impulse`.
    #[inline]
    pub(super) fn set_law(&mut self, span: Span, speed: f64, impulse: f64) {
        let (DofSettings { motor, spring, friction, .. }, mut law) = (self.given, Law::FREE);
        let forces = [friction, motor.map_or(0.0, |own| own.0.max_force)].each(f64::from);
        let (most, left) =
            (forces[0] + forces[1], (forces[0] + forces[1]) * span.timestep - self.spent);
        if span.substep == 0.0 && most > 0.0 {
            // A blow is resisted with what is left of the step's budget. A spring gives no impulse.
            law.steps = [(speed, left.max(0.0)), (speed, 0.0)];
        } else if most > 0.0 {
            let seconds = span.seconds.min(left.max(0.0) / most);
            let target = motor.map_or(0.0, |own| self.motor_speed(own.0, span.timestep));
            law.steps = [(0.0, forces[0] * seconds), (target, forces[1] * seconds)];
            if target == 0.0 {
                law.steps = [(0.0, most * seconds), (0.0, 0.0)];
            } else if target < 0.0 {
                law.steps.swap(0, 1);
            }
        }
        law.steps.iter_mut().for_each(|own| own.0 += if span.moves { self.lead } else { 0.0 });
        if let Some(spring) = spring {
            // Explicit, and so undamped, as far as that is stable: up to `h² k / m` of a quarter.
            let [stiffness, damping] = self.spring();
            let implicit =
                (1.0 - 0.25 / (stiffness * self.inverse_masses[0] * span.substep.powi(2))).max(0.0);
            let stretch = self.value - f64::from(spring.0.target.unwrap_or(0.0));
            law.base = -span.seconds * stiffness * stretch;
            law.slope = span.seconds * (damping + implicit * span.substep * stiffness);
        }
        self.law = Law { bounds: self.bounds(span), ..law };
        // A guess that a motor is at its limit must be borne out, since that may be any size.
        if matches!(self.law.mode(self.segment), Mode::Slides(_)) {
            let found = self.law.locate(speed, impulse, self.inverse_masses[0]);
            self.segment = self.law.next(self.segment, speed, found);
        }
    }

    /// Sets its row up for its segment. Returns the impulse that it is to have, if that is fixed.
    #[inline]
    pub(super) fn set_row(&self, network: &mut Network) -> Option<f64> {
        let ([node, row], slope) = (self.place, self.law.slope);
        let own = &mut network.nodes[node];
        let before = (own.active, own.gives[row], own.softnesses[row]);
        let compliance = if self.segment >= FLOOR { LIMIT_COMPLIANCE } else { DRIVE_COMPLIANCE };
        let (mut fixed, softness) =
            (None, compliance * own.lightness * if network.has_loops { REDUNDANT.1 } else { 1.0 });
        (own.targets[row], own.gives[row], own.softnesses[row]) = match self.law.mode(self.segment)
        {
            Mode::Holds(speed) => (speed, 0.0, softness),
            Mode::Slides(level) if slope > 0.0 => (level / slope, slope.recip(), 0.0),
            Mode::Slides(level) => {
                fixed = Some(level);
                (0.0, 0.0, 0.0)
            }
        };
        own.active = own.active & !(1 << row) | u8::from(fixed.is_none()) << row;
        network.is_stale |= before != (own.active, own.gives[row], own.softnesses[row]);
        fixed
    }

    /// The same, and gives the bodies whatever that changes of its impulse.
    #[inline]
    pub(super) fn enter(&self, network: &mut Network, velocities: &mut [Freedoms]) {
        let [node, row] = self.place;
        if let Some(impulse) =
            self.set_row(network).filter(|&own| own != network.nodes[node].impulses[row])
        {
            let mut change = [0.0; 3];
            change[row] =
                impulse - std::mem::replace(&mut network.nodes[node].impulses[row], impulse);
            network.apply(node, change, velocities);
        }
    }

    /// Moves to the segment that a solve points to. Returns whether that changes anything.
    #[inline]
    pub(super) fn review(
        &mut self,
        network: &Network,
        velocities: &[Freedoms],
        timestep: f64,
        switch: Switch,
    ) -> bool {
        let (impulse, old) =
            (network.nodes[self.place[0]].impulses[self.place[1]], self.law.mode(self.segment));
        // What holds is judged by its impulse alone, not by the speed that its compliance leaves.
        let speed =
            if let Mode::Holds(own) = old { own } else { network.speed(self.place, velocities) };
        let (segment, found) = self.law.locate(speed, impulse, self.inverse_masses[0]);
        let segment = self.law.next(self.segment, speed, (segment, found));
        let new = self.law.mode(segment);
        let is_allowed = match switch {
            Switch::Any => true,
            Switch::Grip => matches!((old, new), (Mode::Slides(_), Mode::Holds(_))),
            Switch::Slip => matches!(old, Mode::Holds(_)),
            Switch::Stop => segment >= FLOOR,
        };
        let is_slight =
            (found - speed).abs() * timestep <= f64::from(JOINT_SLOP * JOINT_SLOP) * self.allowance;
        if new == old || !is_slight && is_allowed {
            self.segment = segment;
        }
        self.segment == segment && new != old
    }

    /// Aims its law anew, within a solve.
    pub(super) fn set_lead(&mut self, lead: f64, span: Span) {
        let change = lead - std::mem::replace(&mut self.lead, lead);
        self.law.steps.iter_mut().for_each(|own| own.0 += change);
        self.law.bounds = self.bounds(span);
    }

    /// Makes the nearer of its limits hold.
    pub(super) fn hold_limit(&mut self, network: &mut Network) {
        let side = usize::from(2.0 * self.value > self.limits[0] + self.limits[1]);
        (self.segment, self.law.bounds[side]) = ([FLOOR, CEILING][side], 0.0);
        self.set_row(network);
    }

    /// Whether its motor keeps it moving, however slowly.
    pub(super) fn is_running(&self) -> bool {
        let is_there = |position: f32| {
            (f64::from(position) - self.value).abs() <= f64::from(AT_LIMIT) * self.allowance
        };
        self.segment < FLOOR
            && self.given.motor.is_some_and(|own| !own.0.position.is_some_and(is_there))
            && matches!(self.law.mode(self.segment), Mode::Holds(speed) if speed != 0.0)
    }
}
