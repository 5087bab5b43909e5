//! One solve of a mechanism's velocities: exact for its locks, with an active set for the rest.

use super::dim::{Vector, cross, spin_length};
use super::drive::{Span, Switch};
use super::joint::{Freedoms, Twist};
use super::law::Law;
use super::network::{Node, split};
use super::parts::{Link, Mechanism, Member};
use crate::base::each::Each;
use crate::base::real::{dot, plus, times};
use crate::base::tuning::{ACTIVE_SET_ROUNDS, AIM_WORK, GEOMETRIC_STIFFNESS, SPIN_ANGLE};

/// An active set may cycle. Its last rounds then leave no motor past its force, and no limit passed.
const SWITCHES: [Switch; 5] = [Switch::Any, Switch::Grip, Switch::Slip, Switch::Stop, Switch::Stop];

impl Mechanism {
    /// Aims the rows for a substep. A straight path leaves a joint by its second derivative times
    /// `h² / 2`, so each starts off inward by that much.
    pub(super) fn aim(&mut self, substep: f32) {
        let may_be_taut =
            self.network.has_loops || self.members.iter().any(Member::is_overstrained);
        self.aim_budget =
            if may_be_taut { AIM_WORK * self.kinetic_energy() } else { f64::INFINITY };
        for link in self.links.iter().filter(|own| own.broken_at.is_none()) {
            let motions = link.members.each(|own| split(self.velocities[own]));
            let is_followed =
                motions.iter().all(|own| spin_length(own.1) * substep <= SPIN_ANGLE.2);
            let bends = if is_followed {
                link.gauge.bends(&link.reading, motions, substep)
            } else {
                Default::default()
            };
            for (third, node) in link.nodes.into_iter().enumerate() {
                let Some(node) = node else { continue };
                let targets = &mut self.network.nodes[node as usize].targets;
                let target = |coordinate: usize| f64::from(-0.5 * substep * bends[coordinate]);
                match link.geared {
                    Some((half, own, factor)) => {
                        targets[0] = half as f64 * targets[0] + factor * target(own)
                    }
                    None => *targets = [0, 1, 2].each(|row| target(3 * third + row)),
                }
            }
        }
        for drive in &mut self.drives {
            drive.set_lead(self.network.nodes[drive.place[0]].targets[drive.place[1]], self.span);
        }
    }

    /// The same within a solve, by the spins that it has found. That is Newton's method on the poses
    /// at the end, without which the energy drifts.
    pub(super) fn aim_again(&mut self) {
        self.aim(self.stride);
        self.enter_drives();
    }

    /// Has the rows hold the joints as they lie, for velocities that nothing moves by.
    pub(super) fn stop_aiming(&mut self) {
        self.span.moves = false;
        self.network.nodes.iter_mut().for_each(|own| own.targets = [0.0; 3]);
        self.drives.iter_mut().for_each(|own| own.set_lead(0.0, self.span));
    }

    pub(super) fn enter_drives(&mut self) {
        for drive in self.drives.iter().filter(|own| self.links[own.link].broken_at.is_none()) {
            drive.enter(&mut self.network, &mut self.velocities);
        }
    }

    /// Starts a solve in which forces act for `seconds`, from the last one's over `warm` seconds.
    pub(super) fn begin(&mut self, substep: f32, [seconds, warm]: [f32; 2], moves: bool) {
        self.is_fresh = false;
        self.span = Span { substep: substep.into(), seconds: seconds.into(), moves, ..self.span };
        self.warm = warm;
        for (node, own) in self.network.nodes.iter_mut().zip(&self.standings) {
            node.impulses = own.forces.each(|own| f64::from(own * warm));
        }
        if !moves {
            self.stop_aiming();
        }
        for index in 0..self.drives.len() {
            let drive = &mut self.drives[index];
            let (place, (network, velocities)) = (drive.place, (&self.network, &self.velocities));
            match self.links[drive.link].broken_at {
                Some(_) => drive.law = Law::FREE,
                None if drive.is_sway => {
                    drive.start_speed = network.speed(place, velocities);
                    self.weigh_sway(index);
                }
                None => drive.set_law(
                    self.span,
                    network.speed(place, velocities),
                    network.nodes[place[0]].impulses[place[1]],
                ),
            }
            if let Some(impulse) = self.drives[index].set_row(&mut self.network) {
                self.network.nodes[place[0]].impulses[place[1]] = impulse;
            }
        }
        self.network.apply_all(1.0, &mut self.velocities);
    }

    pub(crate) fn begin_impact(&mut self) {
        if self.members.iter().any(|own| own.stiffness[1] > 0.0) {
            self.set_masses(0.0);
        }
        self.stride = 0.0;
        self.begin(0.0, [0.0; 2], false);
    }

    /// A rod with a pull `F` is a spring `F / length` across itself. Where a substep could not follow
    /// that, its ends resist a change of their relative speed as a mass between them would.
    fn weigh_sway(&mut self, drive: usize) -> bool {
        let own = &mut self.drives[drive];
        let (pull, length) =
            (self.standings[own.place[0]].forces[0].abs(), self.links[own.link].reading.value(0));
        let [scale, least] = [GEOMETRIC_STIFFNESS.0 * pull, GEOMETRIC_STIFFNESS.1].each(f64::from);
        let mass = scale * f64::from(self.stride).powi(2) / length.max(own.allowance)
            - least / own.inverse_masses[0];
        let (mass, before) = (mass.max(0.0), own.law.slope);
        own.law = Law { base: mass * own.start_speed, slope: mass, ..Law::FREE };
        (mass - 2.0 * before) * own.inverse_masses[0] > least
    }

    /// Returns whether the active set had to change.
    pub(crate) fn solve(&mut self) -> bool {
        let seconds = if self.span.substep > 0.0 { self.span.substep } else { self.span.timestep };
        let (mut round, mut repeats, mut has_changed) = (0, 0, false);
        loop {
            self.network.solve(&mut self.velocities, seconds);
            let mut is_switched = false;
            while let Some(&switch) =
                SWITCHES.get(round.max(ACTIVE_SET_ROUNDS.0) - ACTIVE_SET_ROUNDS.0)
            {
                (is_switched, round) = (self.review_drives(switch), round + 1);
                if is_switched || switch == Switch::Any {
                    break;
                }
            }
            if is_switched {
                has_changed = true;
                continue;
            }
            if repeats < ACTIVE_SET_ROUNDS.1 && (self.review_aim() || self.review_pulls()) {
                (round, repeats) = (0, repeats + 1);
            } else if self.break_weakest() {
                round = 0;
            } else {
                return has_changed;
            }
            has_changed = true;
        }
    }

    fn review_drives(&mut self, switch: Switch) -> bool {
        self.switched.clear();
        for (index, drive) in self.drives.iter_mut().enumerate().filter(|own| !own.1.is_sway) {
            if drive.review(&self.network, &self.velocities, self.span.timestep, switch) {
                self.switched.push(index);
            }
        }
        self.switched
            .iter()
            .for_each(|&own| self.drives[own].enter(&mut self.network, &mut self.velocities));
        !self.switched.is_empty()
    }

    /// Aiming inward does work, which the next projection takes back from the spins. A taut loop may
    /// ask for more than they have: they would stop within the substep, and so bend less.
    fn review_aim(&mut self) -> bool {
        if !self.span.moves || self.aim_budget == f64::INFINITY {
            return false;
        }
        let locked = |own: &Node| {
            [0, 1, 2].each(|row| if own.locked >> row & 1 != 0 { own.targets[row] } else { 0.0 })
        };
        let work: f64 = self.network.nodes.iter().map(|own| dot(locked(own), own.impulses)).sum();
        let share = self.aim_budget / work * f64::from(self.warm / self.stride);
        for node in
            self.network.nodes.iter_mut().filter(|_| (0.0..0.5).contains(&share) && work > 0.0)
        {
            node.targets = plus(node.targets, locked(node), share.sqrt() - 1.0);
        }
        (0.0..0.5).contains(&share) && work > 0.0
    }

    /// Adds inertia for the pulls that a solve has found, if they have outgrown what it had.
    fn review_pulls(&mut self) -> bool {
        if !self.span.moves {
            return false;
        }
        self.note_forces();
        let (substep, mut any) = (self.stride, false);
        if self.weigh_pulls(substep) {
            self.network.apply_all(-1.0, &mut self.velocities);
            self.set_masses(substep);
            self.network.apply_all(1.0, &mut self.velocities);
            any = true;
        }
        for index in 0..self.drives.len() {
            let before = self.drives[index].law;
            if self.drives[index].is_sway && self.weigh_sway(index) {
                self.drives[index].enter(&mut self.network, &mut self.velocities);
                any = true;
            } else {
                self.drives[index].law = before;
            }
        }
        any
    }

    fn note_forces(&mut self) {
        for (own, node) in self.standings.iter_mut().zip(&self.network.nodes) {
            own.forces = node.impulses.each(|own| own as f32 / self.warm);
        }
    }

    /// The impulse of this solve on a link's second body, and about its anchor.
    #[inline(always)]
    fn impulse_of(&self, link: &Link) -> Twist {
        let mut sum = Freedoms::default();
        for node in link.nodes.into_iter().flatten().map(|own| &self.network.nodes[own as usize]) {
            let side = &self.network.sides[node.sides.start as usize + link.first_side() + 1];
            sum = plus(sum, side.load(node.impulses), 1.0);
        }
        let (force, torque) = split(sum);
        (force, torque - cross(link.reading.arms[1], force))
    }

    /// Breaks the joint that is furthest past its strength, which then gives only what was left of
    /// that. The others may hold without it.
    fn break_weakest(&mut self) -> bool {
        let sizes = |(force, torque): Twist| [Vector::length(force), spin_length(torque)];
        let mut weakest = (1.0, 0);
        for (index, link) in
            self.links.iter().enumerate().filter(|own| self.may_break && own.1.broken_at.is_none())
        {
            let now = self.impulse_of(link);
            let [before, after] =
                [link.impulse, (link.impulse.0 + now.0, link.impulse.1 + now.1)].each(sizes);
            for kind in (0..2).filter(|&kind| after[kind] > link.strengths[kind]) {
                let share = (link.strengths[kind] - before[kind]).max(0.0)
                    / (after[kind] - before[kind]).max(f32::MIN_POSITIVE);
                if share < weakest.0 {
                    weakest = (share, index);
                }
            }
        }
        if weakest.0 >= 1.0 {
            return false;
        }
        let (joint, time) = (
            self.links[weakest.1].joint,
            self.now + if self.span.moves { self.span.substep as f32 } else { 0.0 },
        );
        self.links
            .iter_mut()
            .filter(|own| own.joint == joint)
            .for_each(|own| own.broken_at = Some(time));
        for node in self.links[weakest.1].nodes.into_iter().flatten().map(|own| own as usize) {
            let whole = self.network.nodes[node].impulses;
            self.network.apply(
                node,
                times(whole, f64::from(weakest.0) - 1.0),
                &mut self.velocities,
            );
            let own = &mut self.network.nodes[node];
            (own.impulses, own.active) = (times(whole, weakest.0.into()), 0);
            self.standings[node].errors = [0.0; 3];
        }
        for drive in self.drives.iter_mut().filter(|own| own.link == weakest.1) {
            drive.law = Law {
                base: self.network.nodes[drive.place[0]].impulses[drive.place[1]],
                ..Law::FREE
            };
        }
        self.network.is_stale = true;
        true
    }

    /// Mends the joints that were to break after `time`.
    pub(super) fn mend_after(&mut self, time: f32) {
        for link in self.links.iter_mut().filter(|own| own.broken_at.is_some_and(|own| own > time))
        {
            link.broken_at = None;
            for node in link.nodes.into_iter().flatten() {
                let own = &mut self.network.nodes[node as usize];
                (own.active, self.network.is_stale) = (own.locked, true);
            }
        }
    }

    /// Ends a solve, and keeps its forces to start the next from.
    pub(crate) fn end(&mut self) {
        for index in 0..self.links.len() {
            let (force, torque) = self.impulse_of(&self.links[index]);
            let own = &mut self.links[index].impulse;
            *own = (own.0 + force, own.1 + torque);
        }
        if self.warm > 0.0 {
            self.note_forces();
        }
        for drive in &mut self.drives {
            let ([node, row], Law { base, steps, .. }) = (drive.place, drive.law);
            drive.spent +=
                (self.network.nodes[node].impulses[row] - base).abs().min(steps[0].1 + steps[1].1);
            if drive.is_sway {
                self.standings[node].forces[row] = 0.0;
            }
        }
        for link in self.links.iter().filter(|own| self.may_break && own.broken_at.is_some()) {
            link.nodes
                .into_iter()
                .flatten()
                .for_each(|own| self.standings[own as usize].forces = [0.0; 3]);
        }
        self.network.nodes.iter_mut().for_each(|own| own.impulses = [0.0; 3]);
    }
}
