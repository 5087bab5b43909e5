//! The soft step (Catto, "Solver2D", 2024), eight manifolds at a time. Each substep warm starts,
//! solves with soft springs, moves, and then relaxes the speed that the springs added.

use super::bundle::{Bundle, Context};
use super::colouring::{Colouring, Seat};
use super::constraint::Softness;
use super::dim::{Inertia, NO_INERTIA, NO_SPIN};
use super::effort::{Island, Outcome, softnesses};
use super::entry::Entry;
use super::jointed::Jointed;
use super::rows::{self, Clock, Pass};
use super::wide::Motion;
use super::{Problem, flight, start_of};
use crate::base::cache::prefetch;
use crate::base::disjoint::Disjoint;
use crate::base::each::Each;
use crate::base::lanes::with_simd;
use crate::base::threads::for_each_run;
use crate::base::tuning::{GENTLE_RATE, GENTLE_SHARE, Tuning};

/// Bundles for one thread at a time.
const RUN: usize = 24;

/// For a colour of no more bundles, moving velocities between caches costs what a fork gains.
const FEW_BUNDLES: usize = 64;

/// The bias rate for what was put down at some `depth`. It may be in many others at once, whose
/// pushes add up, so more effort must not speed it up. A small body still has to lift its weight.
fn gentle_rate(tuning: &Tuning, depth: f32) -> f32 {
    (GENTLE_SHARE * tuning.push_speed / depth).max(GENTLE_RATE).min(0.75 / tuning.timestep)
}

#[derive(Clone, Debug, Default)]
pub(super) struct SoftStep {
    members: Vec<u32>,
    /// For each member: its inverse mass and inertia, its velocity, the same before this substep's
    /// impulses, its delta position and rotation, and what a substep adds to it and keeps of it.
    masses: Vec<(f32, Inertia)>,
    velocities: Vec<Motion>,
    unpushed: Vec<Motion>,
    deltas: Vec<Motion>,
    forces: Vec<[Motion; 2]>,
    colouring: Colouring,
    bundles: Vec<Bundle>,
    jointed: Jointed,
}

impl SoftStep {
    /// Takes on the entries of any number of islands, with their bodies and mechanisms.
    pub(super) fn enrol(&mut self, problem: &mut Problem<'_>, entries: &[Entry]) {
        self.members.clear();
        self.members.push(0);
        self.colouring.clear(problem.bodies.awake.len().min(2 * entries.len()) + 1);
        for (index, entry) in (0..).zip(entries) {
            let members = [0, 1].each(|side| problem.enrol(entry.slots[side], &mut self.members));
            self.colouring.add(Seat { entry: index, members, pushed: entry.pushed });
        }
        self.colouring.finish();
        self.jointed.enrol(problem, &mut self.members);
        // A kinematic body may also be a member of another share.
        for &body in &self.members[1..] {
            problem.supports[problem.bodies.states[body].slot as usize].member = 0;
        }
    }

    /// Solves them at one level of effort.
    pub(super) fn solve(&mut self, problem: &Problem<'_>, batch: (&[Entry], &[Island]), level: u8) {
        let substeps = problem.tuning.substeps << level;
        self.jointed.load(problem);
        self.prepare_bodies(problem, substeps);
        self.prepare_bundles(problem, batch, softnesses(problem.tuning, level), substeps);
        self.take_substeps(problem.tuning, substeps);
    }

    /// Hands out the paths and the impulses, and tells the islands how they came out.
    pub(super) fn finish(
        &mut self,
        problem: &mut Problem<'_>,
        (entries, islands): (&[Entry], &mut [Island]),
        level: u8,
    ) {
        let (tuning, softnesses) = (problem.tuning, softnesses(problem.tuning, level));
        let substeps = tuning.substeps << level;
        for (index, &body) in self.members.iter().enumerate().skip(1) {
            let (mut shift, mut turn) = self.deltas[index].parts();
            let (own, end) = (&problem.bodies.states[body], self.velocities[index].parts());
            if islands
                .get(problem.supports[own.slot as usize].island as usize)
                .is_some_and(Island::glides)
            {
                // A substep moves by its last velocity. The trapezoid rule takes back the half
                // substep that this gains, which on a slope is a steady loss of energy.
                let (start, lag) = (start_of(own), 0.5 * tuning.timestep / substeps as f32);
                (shift, turn) = (shift - (end.0 - start.0) * lag, turn - (end.1 - start.1) * lag);
            }
            let path = (shift / tuning.timestep, turn / tuning.timestep);
            problem.release(body, Some([path, end]));
        }
        self.jointed.finish(problem, islands);
        let compliances = softnesses.each(|own| own.compliance());
        let bundles = &mut self.bundles[..self.colouring.bundle_count()];
        with_simd!(simd => for (index, bundle) in bundles.iter_mut().enumerate() {
            bundle.sum_up(simd);
            for (lane, seat) in self.colouring.seats(index).iter().enumerate() {
                if !bundle.is_quiet(lane) {
                    let (entry, [depth, speed]) = (&entries[seat.entry as usize], bundle.summary(lane));
                    let sag = speed * compliances[usize::from(entry.pushed != [true; 2])];
                    islands[entry.island as usize].note(entry, Outcome { depth, sag: sag.min(depth) });
                }
            }
        });
        // The impulses of a solve that has failed would be a violent start for the next.
        let any_failed = islands.iter().any(Island::has_failed);
        for (index, entry) in entries.iter().enumerate() {
            if !(any_failed && islands[entry.island as usize].has_failed()) {
                let (bundle, lane) = self.colouring.find(index);
                let (bundle, substeps) = (&bundles[bundle], substeps as f32);
                problem
                    .store(entry, bundle.summary(lane)[0], |own| bundle.store(lane, own, substeps));
            }
        }
    }

    fn prepare_bodies(&mut self, problem: &Problem<'_>, substeps: u32) {
        let timestep = problem.tuning.timestep;
        let substep = timestep / substeps as f32;
        self.masses.clear();
        self.masses.push((0.0, NO_INERTIA));
        self.velocities.clear();
        self.velocities.push(Motion::default());
        self.forces.clear();
        self.forces.push(Default::default());
        for &body in &self.members[1..] {
            let (own, path) = (&problem.bodies.states[body], problem.bodies.path(body));
            let (velocity, spin) = start_of(own);
            // A mechanism turns its own bodies in each substep.
            let gyroscopic = match problem.supports[own.slot as usize].is_jointed {
                true => NO_SPIN,
                false => (flight::coasting(own, path, timestep)[1] - spin) / timestep,
            };
            let angular = flight::angular_acceleration(own, path) + gyroscopic;
            self.masses.push((own.inverse_mass, problem.bodies.world_inverse_inertia(body)));
            self.velocities.push(Motion::new(velocity, spin));
            self.forces.push([
                Motion::new(own.acceleration(problem.gravity) * substep, angular * substep),
                Motion::splat(flight::retention(own, substep)),
            ]);
        }
        self.jointed.start(&mut self.velocities);
        self.unpushed.clone_from(&self.velocities);
        self.deltas.clear();
        self.deltas.resize(self.members.len(), Motion::default());
    }

    fn prepare_bundles(
        &mut self,
        problem: &Problem<'_>,
        (entries, islands): (&[Entry], &[Island]),
        softnesses: [Softness; 2],
        substeps: u32,
    ) {
        let count = self.colouring.bundle_count();
        if self.bundles.len() < count {
            self.bundles.resize_with(count, Bundle::default);
        }
        let (bodies, contacts, masses) =
            (&*problem.bodies, &problem.contacts[..], &self.masses[..]);
        let gentle_rate = &|depth| gentle_rate(problem.tuning, depth);
        let context = Context {
            bodies,
            contacts,
            entries,
            islands,
            masses,
            softnesses,
            gentle_rate,
            share: 1.0 / substeps as f32,
        };
        let colouring = &self.colouring;
        let run = if count > 4 * FEW_BUNDLES { RUN } else { count.max(1) };
        for_each_run(&mut self.bundles[..count], run, |first, bundles| {
            with_simd!(simd => for (index, bundle) in bundles.iter_mut().enumerate() {
                for seat in colouring.seats((first + index + 1).min(count - 1)) {
                    prefetch(&contacts[entries[seat.entry as usize].contact as usize]);
                }
                bundle.prepare(simd, colouring.seats(first + index), &context);
            });
        });
    }

    fn take_substeps(&mut self, tuning: &Tuning, substeps: u32) {
        let substep = tuning.timestep / substeps as f32;
        for index in 0..substeps {
            let time = (index as f32 + 0.5) * substep;
            let clock = Clock { rate: substep.recip(), time, push_speed: tuning.push_speed };
            let velocities = self.velocities.iter_mut().zip(&mut self.unpushed);
            for ((velocity, unpushed), [gain, keep]) in velocities.zip(&self.forces) {
                // The rows stay the same all step, so the impulses that they hold would change a
                // velocity just as they did in the last substep. That warm start needs no sweep.
                let push = velocity.zip(unpushed, |now, before| now - before);
                *unpushed = velocity.zip(gain, |a, b| a + b).zip(keep, |a, b| a * b);
                *velocity = unpushed.zip(&push, |a, b| a + b);
            }
            if index == 0 {
                self.pass(Pass::WarmStart, clock);
            }
            self.jointed.warm_start(substep, (&mut self.velocities, &mut self.unpushed));
            self.pass(Pass::Push, clock);
            let end =
                if index + 1 == substeps { tuning.timestep } else { (index + 1) as f32 * substep };
            self.jointed.push(end, (&mut self.velocities, &mut self.unpushed));
            for (delta, velocity) in self.deltas.iter_mut().zip(&self.velocities) {
                *delta = delta.zip(velocity, |a, b| a + b * substep);
            }
            self.jointed.place(&mut self.deltas);
            self.pass(Pass::Relax, clock);
            self.jointed.relax((&mut self.velocities, &mut self.unpushed));
        }
    }

    /// Runs over every bundle once, a colour at a time.
    fn pass(&mut self, pass: Pass, clock: Clock) {
        let (velocities, deltas) = (Disjoint::new(&mut self.velocities), &self.deltas[..]);
        for (range, is_independent) in self.colouring.colours() {
            let bundles = &mut self.bundles[range.clone()];
            if *is_independent && bundles.len() > FEW_BUNDLES {
                for_each_run(bundles, RUN, |_, bundles| {
                    rows::run(pass, bundles, &velocities, deltas, clock)
                });
            } else {
                rows::run(pass, bundles, &velocities, deltas, clock);
            }
        }
    }
}
