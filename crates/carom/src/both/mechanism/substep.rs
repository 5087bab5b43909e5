//! Substeps, by RATTLE (Andersen 1983): find velocities that end on the joints, move, and project
//! the velocities on the joints as they then lie. A swing keeps its energy.
//!
//! With no contacts a mechanism takes substeps of its own, as long as its speed allows, with half
//! of the forces on either side of the move. Among contacts it takes those of the soft step.

use super::angles::gyroscopic_torque;
use super::dim::{DIM, NO_SPIN, Vector, narrow, rotated_inertia, spin_length};
use super::joint::Twist;
use super::network::{joined, split};
use super::parts::Mechanism;
use crate::base::each::Each;
use crate::base::real::plus;
use crate::base::tuning::{
    AIM_AGAIN, ANGLE_ALLOWANCE, AT_LIMIT, GEOMETRIC_STIFFNESS, LEVERED_PACE, LIMIT_EVENT,
    MOST_STRAIN, PACE_SLACK, PRECESSION_ANGLE, SPIN_ANGLE, SUBSTEP_BEND, SUBSTEP_BUDGET,
    SWING_ANGLE,
};

impl Mechanism {
    /// The substeps a second that its present speeds ask for.
    pub(super) fn pace(&self) -> f32 {
        let mut square = 0.0_f32;
        for link in self.links.iter().filter(|own| own.broken_at.is_none()) {
            let [linear, angular] = link.gauge.most_bends(
                &link.reading,
                link.members.each(|own| self.motion(own)),
                link.slack,
            );
            let room =
                (8.0 * SUBSTEP_BEND * link.allowance).min(SWING_ANGLE * SWING_ANGLE * link.reach);
            square =
                square.max(linear / room).max(angular / (8.0 * SUBSTEP_BEND * ANGLE_ALLOWANCE));
        }
        let angle = |own: usize| {
            if self.members[own].precesses { PRECESSION_ANGLE.0 } else { SPIN_ANGLE.0 }
        };
        let spins = self
            .pushed()
            .filter(|_| DIM == 3)
            .map(|own| spin_length(self.motion(own).1) / angle(own));
        let spin = spins.fold(0.0, f32::max);
        square.sqrt().max(spin.min(SPIN_ANGLE.1 / self.span.timestep as f32))
    }

    /// The most substeps a second that it has asked for in this step.
    pub(crate) fn top_pace(&self) -> f32 {
        self.top_pace
    }

    /// Gives the members what gravity, their forces and their damping do in `seconds`.
    fn kick(&mut self, seconds: f32) {
        for place in self.pushed().filter(|_| seconds > 0.0) {
            let (own, velocity) = (&self.members[place], &mut self.velocities[place]);
            *velocity = plus(*velocity, joined((own.acceleration, NO_SPIN)), seconds.into());
            if own.torque != NO_SPIN {
                let turn = self.network.masses[place].times(joined((Vector::ZERO, own.torque)));
                *velocity = plus(*velocity, turn, seconds.into());
            }
            let (linear, angular) = velocity.split_at_mut(DIM);
            for (parts, rate) in
                [linear, angular].into_iter().zip(own.damping).filter(|own| own.1 > 0.0)
            {
                let keep = f64::from(libm::expf(-rate * seconds));
                parts.iter_mut().for_each(|own| *own *= keep);
            }
        }
    }

    /// Picks the spins for half a substep of Euler's equations, while they are as the joints left them.
    ///
    /// Each explicit half turns a spin by some `θ` and gains `θ²` of its energy. So the one after the
    /// move goes by the spin at the end, `ω + k (ω - ω₀)`. The two then gain `2 (1 - k) θ² + (1 + k)² θ⁴`,
    /// and `k` is just enough over 1 to take out the second term.
    fn pick_spins(&mut self, moved: Option<f32>) {
        for place in self.pushed() {
            let (spin, own) = (self.motion(place).1, &mut self.members[place]);
            own.euler_spin = moved.filter(|_| own.precesses).map_or(spin, |substep| {
                let angle = spin_length(spin) * substep;
                spin + (spin - own.euler_spin) * (1.0 + 0.25 * angle * angle)
            });
        }
    }

    fn precess(&mut self, substep: f32) {
        for place in self.pushed() {
            let (own, spin) = (&self.members[place], self.members[place].euler_spin);
            if own.precesses && spin_length(spin) * substep <= PRECESSION_ANGLE.1 {
                let torque = gyroscopic_torque(spin, own.inertia, own.rotation);
                let turn = self.network.masses[place].times(joined((Vector::ZERO, torque)));
                self.velocities[place] =
                    plus(self.velocities[place], turn, f64::from(-0.5 * substep));
            }
        }
    }

    fn prepare(&mut self, substep: f32) {
        self.stride = substep;
        if self.weigh_pulls(substep) {
            self.set_masses(substep);
        }
        self.is_resuming = false;
        self.aim(substep);
    }

    /// The seconds until a fast coordinate meets its limit.
    fn time_to_limit(&self) -> f32 {
        let mut least = f64::INFINITY;
        for drive in self.drives.iter().filter(|own| own.limits.iter().any(|own| own.is_finite())) {
            let speed = self.network.speed(drive.place, &self.velocities);
            let gap = drive.limits[usize::from(speed > 0.0)] - drive.value;
            if speed.abs() * self.span.timestep > f64::from(LIMIT_EVENT.0) * drive.allowance
                && gap.abs() > f64::from(AT_LIMIT) * drive.allowance
            {
                least = least.min(gap / speed);
            }
        }
        (least as f32).max(LIMIT_EVENT.1 * self.span.timestep as f32)
    }

    /// Takes one substep with no contacts.
    pub(super) fn fly_substep(&mut self) {
        let (timestep, start) = (self.span.timestep as f32, self.now);
        let most = (SUBSTEP_BUDGET.0 / self.links.len() as f32)
            .clamp(SUBSTEP_BUDGET.1, SUBSTEP_BUDGET.2)
            / timestep;
        let taut = (self.strain() / MOST_STRAIN).sqrt();
        let (mut pace, to_limit) =
            (self.pace().max(self.least_pace).max(taut).min(most), self.time_to_limit());
        self.saved.clone_from(&self.velocities);
        let (end, seconds, is_corner) = loop {
            let count = ((timestep - start) * pace - 1e-3).ceil();
            let end = if count > 1.0 { start + (timestep - start) / count } else { timestep };
            let is_corner = start + 1.001 * to_limit < end;
            let end = if is_corner { start + to_limit } else { end };
            let (substep, seconds) = (end - start, 0.5 * (end - self.clock.max(start)).max(0.0));
            self.prepare(substep);
            self.pick_spins(None);
            self.kick(seconds);
            self.precess(substep);
            self.begin(substep, [seconds, 0.5 * substep], true);
            self.solve();
            let mut found = self.pace();
            if found * substep > AIM_AGAIN
                && found * substep <= PACE_SLACK
                && self.network.layers.len() == 1
            {
                self.aim_again();
                self.solve();
                // Limits that hold anew may lever the bodies to far more speed.
                found = if self.drives.is_empty() { found } else { LEVERED_PACE * self.pace() };
            }
            if pace >= most || found * substep <= PACE_SLACK || found.is_nan() {
                break (end, seconds, is_corner);
            }
            pace = (PACE_SLACK * found.max(pace)).min(most);
            self.velocities.clone_from(&self.saved);
            self.mend_after(start);
        };
        self.end();
        self.advance(end);
        self.arrive();
        self.pick_spins(Some(end - start));
        self.damp(2.0 * seconds);
        self.kick(seconds);
        self.precess(end - start);
        self.begin(end - start, [seconds, 0.5 * (end - start)], false);
        self.solve();
        self.end();
        self.clock = self.clock.max(end);
        self.add_waypoints(is_corner);
    }

    /// Takes the whole step with no contacts.
    pub(crate) fn fly(&mut self) {
        while self.now < self.span.timestep as f32 {
            self.fly_substep();
        }
    }

    /// Starts a substep of the soft step. `motion` gives a member's, with the forces in it.
    ///
    /// Contacts may need far shorter substeps than the joints do, so the rows are measured and
    /// factored only as often as the mechanism's own pace asks.
    pub(crate) fn warm_start(&mut self, substep: f32, motion: impl Fn(usize) -> Twist) {
        self.flies = false;
        let is_new = self.measured_at == self.now;
        if is_new {
            let left = ((self.span.timestep as f32 - self.now) / substep).round();
            // Contacts know nothing of added inertia, so among them it is a last resort.
            let taut = (self.strain() / GEOMETRIC_STIFFNESS.1).sqrt();
            self.top_pace = self.top_pace.max(0.5 * taut);
            let strides =
                (left * substep * self.pace().max(self.least_pace).max(taut)).ceil().max(1.0);
            self.prepare((left / strides).floor().max(1.0) * substep);
            self.pick_spins(None);
        }
        self.take_motions(motion);
        if is_new {
            self.precess(self.stride);
        }
        self.begin(substep, [substep; 2], true);
    }

    /// Solves for the velocities to move by, and moves to the time `end`.
    pub(crate) fn push(&mut self, end: f32, motion: impl Fn(usize) -> Twist) {
        self.take_motions(motion);
        self.solve();
        let (pace, substep, elapsed) = (self.pace(), end - self.now, end - self.measured_at);
        self.top_pace = self.top_pace.max(pace);
        for (own, node) in self
            .standings
            .iter_mut()
            .zip(&self.network.nodes)
            .filter(|_| self.now > self.measured_at)
        {
            own.carried = plus(own.carried, node.impulses, 1.0);
        }
        self.advance(end);
        if elapsed + 0.5 * substep > self.stride || (elapsed + substep) * pace > PACE_SLACK {
            self.stride = elapsed;
            return self.arrive();
        }
        for drive in &mut self.drives {
            drive.value += (self.network.speed(drive.place, &self.velocities) - drive.lead)
                * f64::from(substep);
        }
    }

    /// Ends a substep of the soft step, and takes back the speed that moved the bodies.
    pub(crate) fn relax(&mut self, motion: impl Fn(usize) -> Twist) {
        let has_arrived = self.measured_at == self.now;
        if has_arrived {
            self.pick_spins(Some(self.stride));
        }
        self.take_motions(motion);
        self.damp(self.span.substep as f32);
        if has_arrived {
            self.precess(self.stride);
            self.stop_aiming();
        } else {
            self.span.moves = false;
            self.drives.iter_mut().for_each(|own| own.law.bounds = own.bounds(self.span));
        }
        self.enter_drives();
        self.solve();
        self.end();
        self.clock = self.now;
        if has_arrived {
            self.add_waypoints(false);
        }
    }

    #[inline(always)]
    fn take_motions(&mut self, motion: impl Fn(usize) -> Twist) {
        for place in self.pushed() {
            let (own, (velocity, spin)) = (&self.members[place], motion(place));
            if own.has_added_inertia {
                // The contacts know only its own inertia.
                let before = self.motion(place).1;
                let torque = rotated_inertia(own.inertia, own.rotation) * (spin - before);
                let turn = self.network.masses[place].times(joined((Vector::ZERO, torque)));
                self.velocities[place] = plus(joined((velocity, before)), turn, 1.0);
            } else {
                self.set_motion(place, (velocity, spin));
            }
        }
    }

    /// How far a member has moved and turned in this step.
    #[inline(always)]
    pub(crate) fn displacement(&self, member: usize) -> Twist {
        let (own, (shift, turn)) = (&self.members[member], split(self.pending[member]));
        (narrow(own.center - self.waypoints[member].pose.position) + shift, own.turn + turn)
    }
}
