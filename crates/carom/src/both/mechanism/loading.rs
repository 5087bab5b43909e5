//! Taking a mechanism from the world as a step starts, and handing it back as the step ends.

use arrayvec::ArrayVec;

use super::body::Bodies;
use super::dim::{
    DIM, NO_INERTIA, NO_SPIN, SPIN_DIM, Vector, inertia_to_array, inverse_inertia, narrow,
    spin_length,
};
use super::joint::{FREEDOMS, Freedoms, Gauge, JointKind, Joints, Twist};
use super::law::Law;
use super::network::split;
use super::parts::{Mechanism, Member, Standing};
use crate::base::each::Each;
use crate::base::error::LARGEST;
use crate::base::real::{dot, plus};
use crate::base::tuning::{
    ANGLE_ALLOWANCE, AT_LIMIT, EASING, JOINT_ALLOWANCE, LOCK_COMPLIANCE, LOCKING_SPEED,
    PHASE_ANGLE, PULLEY_STOP, ROLLING_ALOFT, Tuning,
};

/// What a mechanism is loaded from.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) bodies: &'a Bodies,
    pub(crate) joints: &'a Joints,
    pub(crate) gravity: Vector,
    pub(crate) tuning: &'a Tuning,
}

impl Mechanism {
    /// Goes back to the start of the step. Each anchor must have its path.
    pub(crate) fn load(&mut self, source: Source<'_>) {
        if self.is_fresh {
            return;
        }
        (self.now, self.clock, self.flies, self.leg_end) = (0.0, 0.0, true, source.tuning.timestep);
        self.span.timestep = source.tuning.timestep.into();
        self.forget();
        self.load_members(source);
        self.load_links(source);
        self.measure();
        self.damping = self.hand_damping(source).or_else(|| self.taut_damping(source));
        self.set_masses(0.0);
        self.load_drives(source);
        self.start_easing(source.tuning);
        self.openings = [self.opening(); 2];
        // The game may have struck one body, or set an anchor moving.
        let Self { network, standings, velocities, span, .. } = &*self;
        let is_struck = network.nodes.iter().zip(standings).any(|(node, own)| {
            let speeds = network.speeds(node, velocities);
            let is_off = |row: usize| {
                speeds[row].abs() * span.timestep > (AT_LIMIT * own.allowances[row]).into()
            };
            (0..3).any(|row| node.locked >> row & 1 != 0 && is_off(row))
        });
        self.is_resuming = !is_struck;
        if is_struck {
            self.begin_impact();
            self.solve();
            self.end();
        }
        (self.top_pace, self.is_on_its_own) = (self.pace(), false);
        self.keep_accounts();
        self.restart_plan();
        (self.is_loaded, self.is_fresh) = (true, true);
    }

    /// Nothing of an earlier step may count, least of all one whose numbers ran away.
    fn forget(&mut self) {
        (self.stride, self.warm, self.aim_budget, self.span.moves) = (0.0, 0.0, 0.0, false);
        self.pending.fill(Freedoms::default());
        self.network.nodes.iter_mut().for_each(|own| own.targets = [0.0; 3]);
        self.drives.iter_mut().for_each(|own| (own.lead, own.law) = (0.0, Law::FREE));
    }

    fn load_members(&mut self, Source { bodies, gravity, .. }: Source<'_>) {
        for place in 1..self.members.len() {
            let body = self.members[place].body;
            let (own, path) = (&bodies.states[body], bodies.path(body));
            let (is_dynamic, inverse) = (own.is_dynamic(), own.inverse_inertia);
            let parts = inertia_to_array(inverse);
            let (diagonal, others) = parts.split_at(SPIN_DIM);
            self.members[place] = Member {
                body,
                center: path.center,
                rotation: path.rotation,
                turn: NO_SPIN,
                inverse_mass: if is_dynamic { own.inverse_mass } else { 0.0 },
                inverse_inertia: if is_dynamic { inverse } else { NO_INERTIA },
                inertia: if is_dynamic { inverse_inertia(inverse) } else { NO_INERTIA },
                precesses: diagonal.iter().any(|&own| own != parts[0])
                    || others.iter().any(|&own| own != 0.0),
                euler_spin: NO_SPIN,
                acceleration: own.acceleration(gravity),
                torque: own.torque,
                damping: [own.damping, own.angular_damping],
                inner_radius: if is_dynamic { own.inner_radius } else { f32::INFINITY },
                outer_radius: if is_dynamic { own.outer_radius } else { 0.0 },
                stiffness: [0.0; 2],
                has_added_inertia: false,
            };
            let start = (own.history.velocity, own.history.spin);
            self.set_motion(place, if is_dynamic { start } else { (path.velocity, path.spin) });
        }
    }

    fn load_links(&mut self, Source { bodies, joints, tuning, .. }: Source<'_>) {
        let mass: f64 =
            self.pushed().map(|own| f64::from(self.members[own].inverse_mass).recip()).sum();
        let mut swing = 0.0_f32;
        self.may_break = false;
        for link in &mut self.links {
            let (state, [a, b]) =
                (&joints.slots[link.joint], link.members.each(|own| &self.members[own]));
            let (given, source) = (&state.given, &joints.slots[link.source]);
            link.gauge = Gauge::of(source, bodies);
            if link.geared.is_none() && DIM == 3 && link.nodes[1..].iter().all(Option::is_none) {
                link.gauge = link.gauge.without_angles();
            }
            link.geared
                .iter_mut()
                .for_each(|(half, _, factor)| *factor = given.gear_factors()[*half]);
            (link.reading.angles.values, link.reading.angles.rows) =
                (source.given.angles, Default::default());
            let thickness = a.inner_radius.min(b.inner_radius);
            link.allowance =
                (JOINT_ALLOWANCE.0 * tuning.units_per_meter).min(JOINT_ALLOWANCE.1 * thickness);
            let is_held_at =
                |&length: &f32| link.gauge.is_length() && 0.0 < length && length < LARGEST;
            link.slack = given.dofs[0].0.limits.into_iter().find(is_held_at).unwrap_or(0.0);
            link.reach = link
                .gauge
                .longest_arm()
                .max(a.outer_radius)
                .max(b.outer_radius)
                .max(link.slack)
                .max(link.allowance);
            link.strengths = given.strengths.each(|own| own * tuning.timestep);
            (link.impulse, link.broken_at) = (Default::default(), None);
            self.may_break |= link.strengths != [f32::INFINITY; 2];
            swing = swing.max(
                a.acceleration.length_squared().max(b.acceleration.length_squared())
                    / link.reach.powi(2),
            );

            let lightness = (mass * f64::from(a.inverse_mass + b.inverse_mass)).max(1.0).recip();
            let is_turning = |coordinate: usize| link.geared.map_or(coordinate, |own| own.1) >= DIM;
            for (third, node) in link.nodes.into_iter().enumerate() {
                let Some(node) = node.map(|own| own as usize) else { continue };
                let (own, mut standing) = (&mut self.network.nodes[node], Standing::default());
                for (row, coordinate) in (3 * third..3 * third + 3).enumerate() {
                    standing.goals[row] = given.dofs[coordinate].0.limits[0].into();
                    standing.allowances[row] =
                        if is_turning(coordinate) { ANGLE_ALLOWANCE } else { link.allowance };
                    standing.forces[row] = state.memory.forces[coordinate];
                }
                if given.kind == JointKind::Gear {
                    standing.goals[0] = given.angles[0];
                }
                (own.active, own.impulses, own.gives) = (own.locked, [0.0; 3], [0.0; 3]);
                (own.softnesses, self.standings[node]) =
                    ([LOCK_COMPLIANCE * lightness; 3], standing);
                (own.lightness, own.allowance) = (lightness, standing.allowances[0].into());
            }
        }
        self.least_pace = swing.sqrt().sqrt() / PHASE_ANGLE;
        for drive in &mut self.drives {
            let link = &self.links[drive.link];
            let state = &joints.slots[link.joint];
            drive.given = state.given.dofs[drive.coordinate].0;
            if DIM == 3 && state.given.kind == JointKind::Wheel && drive.coordinate == DIM {
                let motion = split(self.velocities[link.members[1]]);
                let most = brake_aloft(link.members.each(|own| &self.members[own]), motion, tuning);
                drive.given.friction = drive.brake.unwrap_or(drive.given.friction.min(most));
            }
            if link.gauge.is_length() && drive.given.limits[0] <= 0.0 {
                drive.given.limits[0] = f32::NEG_INFINITY;
            }
            if state.given.kind == JointKind::Pulley && drive.coordinate == 1 {
                drive.given.limits[0] = PULLEY_STOP * link.slack.max(link.reach);
            }
            (drive.segment, drive.spent) = (state.memory.segments[drive.coordinate], 0.0);
            drive.allowance = self.standings[drive.place[0]].allowances[drive.place[1]].into();
        }
    }

    fn load_drives(&mut self, Source { tuning, .. }: Source<'_>) {
        for index in 0..self.drives.len() {
            let (drive, alone) =
                (&self.drives[index], self.network.inverse_mass(self.drives[index].place));
            let held = if drive.follows_mass() { self.inverse_mass_in_joint(index) } else { alone };
            let drive = &mut self.drives[index];
            drive.inverse_masses = [alone, held];
            self.least_pace =
                self.least_pace.max((drive.spring()[0] * held).sqrt() as f32 / PHASE_ANGLE);
        }
        let usual = tuning.substeps as f32 / tuning.timestep;
        let least = if self.network.layers.len() > 1 { 0.25 * usual } else { 0.0 };
        self.least_pace = self.least_pace.clamp(least, 2.0 * usual);
    }

    /// The speed that a unit impulse gives a drive while its joint's locks hold, by Gram-Schmidt in
    /// the metric of the inverse masses.
    fn inverse_mass_in_joint(&self, drive: usize) -> f64 {
        let (drive, network) = (&self.drives[drive], &self.network);
        let link = &self.links[drive.link];
        let rows = |[node, row]: [usize; 2]| {
            [0, 1].each(|side| {
                network.sides[network.nodes[node].sides.start as usize + side].rows[row]
            })
        };
        let product = |a: &[Freedoms; 2], b: &[Freedoms; 2]| -> f64 {
            (0..2).map(|side| dot(a[side], network.masses[link.members[side]].times(b[side]))).sum()
        };
        let mut basis = ArrayVec::<_, FREEDOMS>::new();
        let reduced = |basis: &[([Freedoms; 2], f64)], place: [usize; 2]| {
            let own = basis.iter().fold(rows(place), |own, (other, size)| {
                let share = -product(&own, other) / size;
                [0, 1].each(|side| plus(own[side], other[side], share))
            });
            (own, product(&own, &own))
        };
        for node in link.nodes.into_iter().flatten().map(|own| own as usize) {
            for row in (0..3).filter(|row| network.nodes[node].locked >> row & 1 != 0) {
                let found = reduced(&basis, [node, row]);
                basis.extend((found.1 > 0.0 && !basis.is_full()).then_some(found));
            }
        }
        reduced(&basis, drive.place).1
    }

    /// Whatever is out as the step starts is eased in at a bounded speed.
    fn start_easing(&mut self, tuning: &Tuning) {
        let towing = self.velocities[self.dynamic + 1..].iter().map(|&own| split(own));
        let (speed, rate) = towing.fold((0.0_f32, 0.0_f32), |most, own| {
            (most.0.max(own.0.length()), most.1.max(spin_length(own.1)))
        });
        let speeds = [EASING.0 * tuning.push_speed + speed, EASING.1 + rate];
        for own in &mut self.standings {
            own.offsets = std::mem::take(&mut own.errors).each(|own| own as f32);
            let seconds = |row: usize| {
                own.offsets[row] / speeds[usize::from(own.allowances[row] == ANGLE_ALLOWANCE)]
            };
            own.easing = (0..3).map(|row| seconds(row).powi(2)).sum::<f32>().sqrt();
        }
        self.ease_limits();
    }

    /// Hands the joints what the step has learned, and tells `broken` of each that broke, and when.
    pub(super) fn store(
        &mut self,
        bodies: &mut Bodies,
        joints: &mut Joints,
        mut broken: impl FnMut(u32, f32),
    ) {
        (self.is_loaded, self.is_fresh) = (false, false);
        let rate = (self.span.timestep as f32).recip();
        for link in &self.links {
            if link.gauge.has_angles() {
                joints.slots[link.source].given.angles = link.reading.angles.values;
            }
            let memory = &mut joints.slots[link.joint].memory;
            (memory.force, memory.torque) = (link.impulse.0 * rate, link.impulse.1 * rate);
            for (forces, node) in memory.forces.as_chunks_mut().0.iter_mut().zip(link.nodes) {
                *forces = node.map_or([0.0; 3], |node| self.standings[node as usize].forces);
            }
            if let Some(time) = link.broken_at.filter(|_| link.geared.is_none_or(|own| own.0 == 1))
            {
                broken(link.joint, time);
            }
        }
        for drive in &mut self.drives {
            drive.brake = None;
            joints.slots[self.links[drive.link].joint].memory.segments[drive.coordinate] =
                drive.segment;
        }
        if self.drives.iter().any(|own| own.is_running()) {
            bodies.states[self.members[1].body].rest_time = 0.0;
        }
    }
}

/// The most torque of a brake on a wheel that touches nothing. One that trails is kept rolling, or it
/// would land locked, and the vehicle would spin on a rough road.
fn brake_aloft([chassis, wheel]: [&Member; 2], (velocity, spin): Twist, tuning: &Tuning) -> f32 {
    let (speed, trails) =
        (velocity.length(), narrow(wheel.center - chassis.center).dot(velocity) < 0.0);
    if !trails || speed < LOCKING_SPEED * tuning.units_per_meter {
        return f32::INFINITY;
    }
    let inertia =
        inertia_to_array(wheel.inertia)[..SPIN_DIM].iter().fold(0.0, |a, &b| f32::max(a, b));
    inertia * (spin_length(spin) - ROLLING_ALOFT * speed / wheel.outer_radius).max(0.0)
        / tuning.timestep
}
