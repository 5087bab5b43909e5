//! A mechanism's poses: measuring its joints there, moving on, and correcting what has drifted.

use super::angles::trace_of;
use super::dim::{
    DIM, DVector, Inertia, NO_INERTIA, Vector, inertia_to_array, integrate_rotation,
    inverse_inertia, point_inertia, rotated_inertia, spin_dot,
};
use super::joint::{FREEDOMS, Freedoms};
use super::law::FLOOR;
use super::network::{InverseMass, joined, split};
use super::parts::{Link, Mechanism, Member, Standing};
use crate::base::each::Each;
use crate::base::real::{plus, times};
use crate::base::tuning::{
    CORRECTIONS, EASING_COMPLIANCE, GEOMETRIC_STIFFNESS, JOINT_SLOP, LARGE_ERROR, LEVERAGE,
    LOCK_COMPLIANCE, LOOP_CORRECTIONS,
};

impl Standing {
    /// What is left at `now` of the error that a row began the step with.
    #[inline(always)]
    fn offset(&self, row: usize, now: f32) -> f64 {
        if now < self.easing { (self.offsets[row] * (1.0 - now / self.easing)).into() } else { 0.0 }
    }
}

impl Member {
    #[inline(always)]
    fn shift(&mut self, by: Freedoms) {
        let turn = split(by).1;
        self.center += DVector::from_slice(&by);
        (self.rotation, self.turn) = (integrate_rotation(self.rotation, turn), self.turn + turn);
    }
}

impl Mechanism {
    /// Brings the rows and their errors up to date with the poses.
    pub(super) fn measure(&mut self) {
        self.measured_at = self.now;
        let Self { members, links, network, standings, now, .. } = self;
        network.is_stale = true;
        for link in links.iter_mut().filter(|own| own.broken_at.is_none()) {
            let [a, b] = link.members.each(|own| &members[own]);
            let turn = b.turn - a.turn;
            (link.reading, link.turn) =
                (link.gauge.read([a.pose(), b.pose()], link.angles_at(turn)), turn);
            for (third, node) in link.nodes.into_iter().enumerate() {
                let Some(node) = node.map(|own| own as usize) else { continue };
                let (own, first) = (
                    &mut standings[node],
                    network.nodes[node].sides.start as usize + link.first_side(),
                );
                let sides = &mut network.sides[first..first + 2];
                if let Some((half, coordinate, factor)) = link.geared {
                    let rest =
                        if half == 0 { -own.goals[0] - own.offset(0, *now) } else { own.errors[0] };
                    own.errors[0] = rest + factor * link.reading.value(coordinate);
                    for (side, row) in
                        sides.iter_mut().zip(link.gauge.jacobian(&link.reading, coordinate))
                    {
                        side.rows[0] = times(joined(row), factor);
                    }
                    continue;
                }
                for row in 0..3 {
                    let [of_a, of_b] = link.gauge.jacobian(&link.reading, 3 * third + row);
                    (sides[0].rows[row], sides[1].rows[row]) = (joined(of_a), joined(of_b));
                    let error = link.reading.value(3 * third + row)
                        - own.goals[row]
                        - own.offset(row, *now);
                    own.errors[row] =
                        if network.nodes[node].locked >> row & 1 != 0 { error } else { 0.0 };
                }
            }
        }
        self.ease_limits();
    }

    /// Brings the drives up to date with their joints' readings.
    pub(super) fn ease_limits(&mut self) {
        for drive in &mut self.drives {
            let (own, link) = (&mut self.standings[drive.place[0]], &self.links[drive.link]);
            let (offset, [low, high]) =
                (own.offset(drive.place[1], self.now), drive.given_limits());
            drive.value = link.reading.value(drive.coordinate);
            drive.limits = [low + offset.min(0.0), high + offset.max(0.0)];
            own.errors[drive.place[1]] =
                drive.value - drive.value.max(drive.limits[0]).min(drive.limits[1]);
        }
    }

    /// Works out each member's `stiffness` under the `forces` of the nodes, for a substep. Returns
    /// whether any has outgrown the inertia that was added for it.
    pub(super) fn weigh_pulls(&mut self, substep: f32) -> bool {
        let scale = GEOMETRIC_STIFFNESS.0 * substep * substep;
        self.members.iter_mut().for_each(|own| own.stiffness[0] = 0.0);
        self.for_each_pull(|members, _, member, lever, pull| {
            members[member].stiffness[0] += scale * pull * lever.length()
        });
        self.members
            .iter()
            .any(|own| own.stiffness[0] > 2.0 * own.stiffness[1] && own.is_overstrained())
    }

    /// The worst geometric stiffness over inertia, for a substep of one second.
    pub(super) fn strain(&mut self) -> f32 {
        self.weigh_pulls(1.0);
        let sways = self.drives.iter().filter(|own| own.is_sway).map(|own| {
            let length = self.links[own.link].reading.value(0).max(own.allowance);
            GEOMETRIC_STIFFNESS.0
                * self.standings[own.place[0]].forces[0].abs()
                * (own.inverse_masses[0] / length) as f32
        });
        self.members.iter().map(Member::strain).chain(sways).fold(0.0, f32::max)
    }

    /// Visits each end of each joint, with the size of the force there.
    #[inline(always)]
    fn for_each_pull(&mut self, visit: impl Fn(&mut [Member], &mut [Inertia], usize, Vector, f32)) {
        for link in self.links.iter().filter(|own| own.geared.is_none()) {
            let Some(node) = link.nodes[0] else { continue };
            let pull = Vector::from_slice(&self.standings[node as usize].forces).length();
            for (member, lever) in link.members.into_iter().zip(link.gauge.levers(&link.reading)) {
                visit(&mut self.members, &mut self.added, member, lever, pull);
            }
        }
    }

    /// Brings the inverse masses up to date with the poses and with the `stiffness` of each member.
    ///
    /// A taut chain is a stiff spring across its length (Tournier, Nesme, Gilles and Faure 2015).
    /// Where a substep could not follow that, a link turns as if there were a mass at each anchor.
    /// That slows only the zigzag, and unlike damping it takes no energy from a swing.
    pub(super) fn set_masses(&mut self, substep: f32) {
        let scale = GEOMETRIC_STIFFNESS.0 * substep * substep;
        if substep == 0.0 {
            self.members.iter_mut().for_each(|own| own.stiffness[0] = 0.0);
        }
        self.added.clear();
        if self.members.iter().any(Member::is_overstrained) {
            self.added.resize(self.members.len(), NO_INERTIA);
            self.for_each_pull(|_, added, member, lever, pull| {
                added[member] += point_inertia(lever)
                    * (scale * pull / lever.length().max(f32::MIN_POSITIVE.sqrt()));
            });
        }
        for place in self.pushed() {
            let own = &mut self.members[place];
            let mut inverse = rotated_inertia(own.inverse_inertia, own.rotation);
            own.has_added_inertia = false;
            if let Some(&added) = self.added.get(place) {
                let spare = GEOMETRIC_STIFFNESS.1 * (DIM - 1) as f32 / trace_of(inverse, added);
                if (0.0..1.0).contains(&spare) {
                    let inertia = rotated_inertia(own.inertia, own.rotation);
                    (inverse, own.has_added_inertia) =
                        (inverse_inertia(inertia + added * (1.0 - spare)), true);
                    // What a link gains in inertia it loses in spin, or that would be energy.
                    let before = own.stiffness[1] / own.stiffness[0];
                    if before < 1.0 && !self.is_resuming {
                        let (velocity, spin) = split(self.velocities[place]);
                        let momentum = (inertia + added * (before - spare).max(0.0)) * spin;
                        self.velocities[place] = joined((velocity, inverse * momentum));
                    }
                }
            }
            own.stiffness[1] = own.stiffness[0];
            self.network.masses[place] = InverseMass::new(own.inverse_mass, inverse);
        }
        self.network.is_stale = true;
    }

    /// That of its dynamic members.
    pub(super) fn kinetic_energy(&self) -> f64 {
        let twice = |place: usize| {
            let (own, (velocity, spin)) = (&self.members[place], self.motion(place));
            velocity.length_squared() / own.inverse_mass
                + spin_dot(spin, rotated_inertia(own.inertia, own.rotation) * spin)
        };
        self.pushed().map(|own| 0.5 * f64::from(twice(own))).sum()
    }

    /// Adds the velocities to the pending motion, up to the time `end`.
    pub(super) fn advance(&mut self, end: f32) {
        let substep = f64::from(end - std::mem::replace(&mut self.now, end));
        for (own, &velocity) in self.pending.iter_mut().zip(&self.velocities) {
            *own = plus(*own, velocity, substep);
        }
    }

    /// Moves the members by that motion, and corrects what has drifted.
    pub(super) fn arrive(&mut self) {
        for (own, motion) in self.members.iter_mut().zip(&mut self.pending).skip(1) {
            own.shift(std::mem::take(motion));
        }
        // A force that kept its old direction all stride would feed every swing. By the trapezoid
        // rule half of it takes the new one.
        self.apply_carried(-0.5);
        self.measure();
        self.apply_carried(0.5);
        self.standings.iter_mut().for_each(|own| own.carried = [0.0; 3]);
        self.set_masses(self.stride);
        self.correct();
    }

    /// The largest error, with what is yet to be eased out, as a share of its allowance.
    pub(super) fn opening(&self) -> f32 {
        let shares = self.standings.iter().flat_map(|own| {
            [0, 1, 2].each(|row| {
                (own.errors[row] + own.offset(row, self.now)).abs() as f32 / own.allowances[row]
            })
        });
        shares.fold(0.0, f32::max)
    }

    fn apply_carried(&mut self, share: f64) {
        for (node, own) in self.standings.iter().enumerate().filter(|own| own.1.carried != [0.0; 3])
        {
            self.network.apply(node, times(own.carried, share), &mut self.velocities);
        }
    }

    /// The largest error and the sum of all, each as a share of its allowance.
    fn errors(&self) -> [f32; 2] {
        let live = self
            .standings
            .iter()
            .zip(&self.network.nodes)
            .filter(|own| own.1.active | own.1.locked != 0 || !self.may_break);
        let shares = live.flat_map(|(own, _)| {
            [0, 1, 2].each(|row| own.errors[row].abs() as f32 / own.allowances[row])
        });
        shares.fold([0.0; 2], |[worst, sum], own| [worst.max(own), sum + own])
    }

    /// Projects the poses on the joints by Newton's method. The velocities stay, so this adds no
    /// speed. Joints that cannot all be met are brought no further than their least error.
    fn correct(&mut self) {
        let errors @ [worst, _] = self.errors();
        if worst <= JOINT_SLOP {
            return;
        }
        if worst <= LARGE_ERROR {
            return self.project_poses(errors);
        }
        self.release_drives();
        self.soften_locks(if self.network.has_loops { EASING_COMPLIANCE } else { LOCK_COMPLIANCE });
        self.project_poses(errors);
        self.soften_locks(LOCK_COMPLIANCE);
        if self.may_be_towed && self.links.iter().all(|own| own.broken_at.is_none()) {
            self.openings[1] = self.openings[1].max(self.opening());
        }
    }

    /// Has motors and friction give way. Each solve sets their rows up again.
    pub(super) fn release_drives(&mut self) {
        for drive in self.drives.iter().filter(|own| own.segment < FLOOR) {
            self.network.nodes[drive.place[0]].active &= !(1 << drive.place[1]);
        }
        self.network.is_stale = true;
    }

    fn soften_locks(&mut self, compliance: f64) {
        for node in &mut self.network.nodes {
            for row in (0..3).filter(|row| node.locked >> row & 1 != 0) {
                node.softnesses[row] = compliance * node.lightness;
            }
        }
        self.network.is_stale = true;
    }

    fn project_poses(&mut self, [mut worst, mut sum]: [f32; 2]) {
        let is_soft = self.network.has_loops && self.network.layers.len() == 1;
        for _ in 0..if is_soft { LOOP_CORRECTIONS } else { CORRECTIONS.0 } {
            if worst <= JOINT_SLOP {
                return;
            }
            for drive in
                self.drives.iter_mut().filter(|own| self.links[own.link].broken_at.is_none())
            {
                if self.standings[drive.place[0]].errors[drive.place[1]].abs()
                    > f64::from(JOINT_SLOP) * drive.allowance
                {
                    drive.hold_limit(&mut self.network);
                }
            }
            self.shifts.clear();
            self.shifts.resize(self.members.len(), Freedoms::default());
            self.network
                .project(&mut self.shifts, 1.0, |node| times(self.standings[node].errors, -1.0));
            let turns = self.shifts.iter().flat_map(|own| &own[DIM..FREEDOMS]);
            let turn = turns.fold(0.0_f64, |most, own| most.max(own.abs()));
            let mut share = (CORRECTIONS.1 / turn).min(1.0);
            // A loop that is nearly straight must move far to close a little. That would lift a
            // level bridge in every step, only for it to fall again.
            let is_urgent = worst > LEVERAGE.1;
            let cost = self.cost_of_shifts(is_urgent);
            if !is_urgent && cost > sum + worst {
                return;
            }
            self.shift_by(share);
            // What is left is of the order of the turn, times the error or the arm.
            if worst <= LARGE_ERROR && turn <= f64::from(JOINT_SLOP) {
                return;
            }
            let before = [worst, sum];
            for trial in 1..=CORRECTIONS.0 {
                self.measure();
                [worst, sum] = self.errors();
                let gain = before[0] - worst + (before[1] - sum).max(0.0);
                if worst < before[0] && gain >= cost * share as f32
                    || is_urgent && worst < 0.5 * before[0]
                {
                    break;
                }
                let back = if trial == CORRECTIONS.0 { share } else { 0.75 * share };
                self.shift_by(-back);
                share -= back;
            }
            if share == 0.0 {
                return self.measure();
            }
        }
    }

    /// The allowances by which the `shifts` of a loop must close its joints, to be worth making. A
    /// large error is closed at any cost, unless the loop has come to rest with it.
    fn cost_of_shifts(&self, is_urgent: bool) -> f32 {
        if !self.network.has_loops || is_urgent && self.damping.is_none() {
            return 0.0;
        }
        let cost = |link: &Link| split(self.shifts[link.members[1]]).0.length() / link.allowance;
        self.links.iter().map(cost).fold(0.0, f32::max) / LEVERAGE.0
    }

    fn shift_by(&mut self, share: f64) {
        for place in self.pushed() {
            self.members[place].shift(times(self.shifts[place], share));
        }
    }
}

impl Member {
    /// Its `stiffness` over its inertia, about the worst axis or a little more.
    #[inline(always)]
    fn strain(&self) -> f32 {
        self.stiffness[0]
            * inertia_to_array(self.inverse_inertia)[..FREEDOMS - DIM].iter().sum::<f32>()
    }

    #[inline(always)]
    pub(super) fn is_overstrained(&self) -> bool {
        self.strain() > GEOMETRIC_STIFFNESS.1
    }
}
