//! Solving one island directly, with rigid contacts and no substeps.
//!
//! It is solved twice, as in velocity Verlet: for the paths, with half of the step's forces and
//! with the separations to keep, and for the velocities at the end, with all of them. So pushing
//! out an overlap adds no speed.

use super::constraint::{Newton, Softness, SolverBody, System};
use super::dim::{NO_SPIN, Spin, Vector};
use super::effort::{Island, Outcome, softnesses};
use super::entry::Entry;
use super::narrow_phase::Manifold;
use super::{Problem, flight, slip_rate, start_of};
use crate::base::each::Each;
use crate::base::error::LARGEST;
use crate::base::tuning::{DIRECT_PRECISION, PUSH_SHARE, Tuning};

#[derive(Clone, Debug, Default)]
pub(super) struct Direct {
    members: Vec<u32>,
    /// For each member: its free velocity at the end, and then its path.
    motions: Vec<(Vector, Spin)>,
    /// For each entry, at the end of the step.
    depths: Vec<f32>,
    system: System,
    newton: Newton,
}

impl Direct {
    /// Returns false, with nothing changed, if the island is too large or too hard.
    pub(super) fn solve(
        &mut self,
        problem: &mut Problem<'_>,
        entries: &[Entry],
        islands: &mut [Island],
    ) -> bool {
        let slop = self.prepare(problem, entries);
        let precision = DIRECT_PRECISION * slop / problem.tuning.timestep;
        let island = entries.first().map(|own| &islands[own.island as usize]);
        let (leverage, may_be_rough) =
            (island.and_then(Island::leverage), island.is_some_and(Island::bears_rough_solve));
        let is_solved = self.meet(precision, leverage).is_some_and(|is_met| is_met || may_be_rough);
        if is_solved {
            self.turn_to_end(problem, entries);
            self.meet(precision, leverage);
        }
        for (index, &body) in self.members.iter().enumerate().skip(1) {
            let end = &self.system.bodies[index];
            problem.release(
                body,
                is_solved.then_some([self.motions[index], (end.velocity, end.spin)]),
            );
        }
        for (index, entry) in entries.iter().enumerate().filter(|_| is_solved) {
            let (tuning, depth, mut sag) = (problem.tuning, self.depths[index], 0.0);
            problem.store(entry, depth, |own| sag = self.store(index, own, tuning));
            islands[entry.island as usize].note(entry, Outcome { depth, sag });
        }
        is_solved
    }

    /// As [`Newton::solve`], and finer for a tall stack.
    fn meet(&mut self, precision: f32, leverage: Option<f32>) -> Option<bool> {
        let is_met = self.newton.solve(&mut self.system, precision)?;
        if is_met && let Some(leverage) = leverage {
            self.newton.refine(&mut self.system, precision, leverage);
        }
        Some(is_met)
    }

    /// Sets up the solve for the paths. Returns the least slop.
    fn prepare(&mut self, problem: &mut Problem<'_>, entries: &[Entry]) -> f32 {
        let Self { members, motions, system, .. } = self;
        let (timestep, mut slop) = (problem.tuning.timestep, f32::MAX);
        system.clear();
        system.bodies.push(SolverBody::immovable(Vector::ZERO, NO_SPIN));
        members.clear();
        members.push(0);
        motions.clear();
        motions.push((Vector::ZERO, NO_SPIN));
        for (index, entry) in entries.iter().enumerate() {
            let pair = [0, 1].each(|side| problem.enrol(entry.slots[side], members) as usize);
            for &body in &members[system.bodies.len()..] {
                let (own, path) = (&problem.bodies.states[body], problem.bodies.path(body));
                let start @ (velocity, spin) = start_of(own);
                let [mean, end] = if own.is_dynamic() {
                    flight::free(own, path, problem.gravity, timestep)
                } else {
                    [start; 2]
                };
                let inertia = problem.bodies.world_inverse_inertia(body);
                system.bodies.push(SolverBody {
                    velocity,
                    spin,
                    ..SolverBody::new(mean, own.inverse_mass, inertia)
                });
                motions.push(end);
            }
            let contact = &problem.contacts[entry.contact as usize];
            let own = &contact.manifolds[entry.manifold as usize];
            slop = slop.min(contact.tolerance.slop);
            system.add(pair, own.normal, &own.anchors(), &own.surface, contact.tolerance.slop);
            system.set_friction(index, own.friction.times(0.5));
            system.set_slip(
                index,
                own.surface.velocity + slip_rate(contact, problem.bodies) * (0.5 * timestep),
            );
            for (row, point) in
                system.rows[system.constraints[index].normals()].iter_mut().zip(&own.points)
            {
                let speed = -point.separation / timestep;
                row.target = speed.min(PUSH_SHARE * speed).min(problem.tuning.push_speed);
                row.impulse = 0.5 * point.impulse;
            }
        }
        slop
    }

    /// Keeps the paths, and sets up the solve for the velocities at the end.
    fn turn_to_end(&mut self, problem: &Problem<'_>, entries: &[Entry]) {
        let (system, timestep) = (&mut self.system, problem.tuning.timestep);
        self.depths.clear();
        for (index, entry) in entries.iter().enumerate() {
            let contact = &problem.contacts[entry.contact as usize];
            let own = &contact.manifolds[entry.manifold as usize];
            let (rows, mut least) = (system.constraints[index].normals(), f32::MAX);
            for (place, point) in own.points.iter().enumerate() {
                let speed = system.speeds(index).nth(place).unwrap_or(0.0);
                let (row, separation) =
                    (&mut system.rows[rows.start + place], point.separation + speed * timestep);
                let touches = row.impulse > 0.0 || separation <= contact.tolerance.graze;
                (row.target, row.impulse) =
                    if touches { (0.0, point.impulse) } else { (-LARGEST, 0.0) };
                least = least.min(separation);
            }
            system.set_friction(index, own.friction);
            system.set_slip(
                index,
                own.surface.velocity + slip_rate(contact, problem.bodies) * timestep,
            );
            self.depths.push((-least).max(0.0));
        }
        for (body, motion) in system.bodies.iter_mut().zip(&mut self.motions) {
            body.free = std::mem::replace(motion, (body.velocity, body.spin));
        }
    }

    /// Returns how far the soft step would sag under these impulses, at the least effort.
    fn store(&self, index: usize, own: &mut Manifold, tuning: &Tuning) -> f32 {
        let (system, mut speed) = (&self.system, 0.0_f32);
        for (point, row) in own.points.iter_mut().zip(system.constraints[index].normals()) {
            point.impulse = system.rows[row].impulse;
            speed = speed.max(point.impulse * system.inverse_effective_mass(row));
        }
        (own.friction, own.total_impulse) = (system.friction(index), system.load(index));
        if !(own.total_impulse + own.friction.sliding.element_sum()).is_finite() {
            own.forget_impulses();
        }
        let softness: Softness = softnesses(tuning, 0)[0];
        speed / tuning.substeps as f32 * softness.compliance()
    }
}
