//! Proposing a path for every awake body.
//!
//! Bodies in contact go through a soft-step solver (Catto, "Solver2D", 2024): each substep warm
//! starts, solves with soft springs, moves, and then relaxes the speed that the springs added.
//! It has no restitution, because every bounce is an impact with a time of its own.

mod bundle;
mod colouring;
mod commit;
mod rows;
mod sleep;
mod wide;

use super::body::{Bodies, BodyKind, BodyState, Path};
use super::dim::{Inertia, NO_INERTIA, NO_SPIN, Spin, Vector, rotated_inertia, spin_length};
use super::index::Pose;
use super::narrow_phase::contact::{self, Role};
use super::step::State;
use super::{body, dim, query};
use crate::base::cache::prefetch;
use crate::base::disjoint::Disjoint;
use crate::base::error::LARGEST;
use crate::base::id::NONE;
use crate::base::lanes::{WIDTH, with_simd};
use crate::base::threads::for_each_run;
use bundle::{Bundle, Softnesses};
use colouring::{Colouring, Entry};
use rows::Pass;
pub(crate) use sleep::Islands;
use wide::Twist;

/// Bundles for one thread at a time.
const RUN: usize = 24;

/// How an awake body is carried.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Support {
    /// Its place among the solver's members, or 0, which stands for all that is at rest.
    member: u32,
    /// How deep it has sunk into what it touches.
    pub(crate) depth: f32,
    /// Whether a kinematic body presses on it, so that sinking into anything may be a crush.
    pub(crate) is_driven: bool,
}

impl Support {
    /// Whether the solver moved it. If not, it is in flight.
    pub(crate) fn is_solved(&self) -> bool {
        self.member != 0
    }
}

/// A body that the solver moves.
#[derive(Clone, Copy, Debug)]
struct Member {
    body: u32,
    inverse_mass: f32,
    inverse_inertia: Inertia,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Solver {
    supports: Vec<Support>,
    members: Vec<Member>,
    /// For each member: its velocity, the same before this substep's impulses, how far it has
    /// come, and what a substep adds and keeps.
    velocities: Vec<Twist>,
    unpushed: Vec<Twist>,
    shifts: Vec<Twist>,
    gains: Vec<[Twist; 2]>,
    colouring: Colouring,
    bundles: Vec<Bundle>,
}

/// What gravity, forces and torques do to a body.
#[inline(always)]
pub(crate) fn accelerations(state: &BodyState, path: &Path, gravity: Vector) -> (Vector, Spin) {
    if !state.is_dynamic() {
        return (Vector::ZERO, NO_SPIN);
    }
    let turning = if state.torque == NO_SPIN {
        NO_SPIN
    } else {
        rotated_inertia(state.inverse_inertia, path.rotation) * state.torque
    };
    // A tangle floats, or it would lie flat on the floor with no room to come apart.
    let weight = if state.is_tangled { 0.0 } else { state.gravity_scale };
    (gravity * weight + state.force * state.inverse_mass, turning)
}

/// The shares of its velocity and its spin that a body keeps after `seconds`.
#[inline(always)]
fn retention(state: &BodyState, seconds: f32) -> [f32; 2] {
    let keep = |rate: f32| {
        if rate == 0.0 || !state.is_dynamic() { 1.0 } else { libm::expf(-rate * seconds) }
    };
    [keep(state.damping), keep(state.angular_damping)]
}

impl Solver {
    pub(crate) fn supports(&self) -> &[Support] {
        &self.supports
    }

    /// Gives every awake body its velocity at the end of the step, and a straight path to there.
    pub(crate) fn propose(&mut self, state: &mut State) {
        self.enrol(state);
        if !self.colouring.is_empty() {
            self.prepare(state);
            self.take_substeps(state);
            let (colouring, bundles) = (&self.colouring, &self.bundles);
            for_each_run(&mut state.contacts, RUN * WIDTH, |_, contacts| {
                for touch in contacts.iter_mut().flat_map(|contact| &mut contact.touches[..]) {
                    if let Some((bundle, lane)) = colouring.find(touch.seat) {
                        bundles[bundle].store(lane, touch);
                    }
                }
            });
        }
        self.lay_paths(state);
    }

    fn take_substeps(&mut self, state: &State) {
        let substep = state.tuning.timestep / state.tuning.substeps as f32;
        for index in 0..state.tuning.substeps {
            let velocities = self.velocities.iter_mut().zip(&mut self.unpushed);
            for ((velocity, unpushed), [gain, keep]) in velocities.zip(&self.gains) {
                // The rows stay the same all step, so the impulses that they hold would change a
                // velocity just as they did in the last substep. That warm start needs no sweep.
                let push = velocity.zip(unpushed, |now, before| now - before);
                *unpushed = velocity.zip(gain, |a, b| a + b).zip(keep, |a, b| a * b);
                *velocity = unpushed.zip(&push, |a, b| a + b);
            }
            if index == 0 {
                self.pass(Pass::WarmStart, state);
            }
            self.pass(Pass::Push, state);
            for (shift, velocity) in self.shifts.iter_mut().zip(&self.velocities) {
                *shift = shift.zip(velocity, |a, b| a + b * substep);
            }
            self.pass(Pass::Relax, state);
        }
    }

    /// Finds the bodies with a touch to solve, and colours the touches.
    fn enrol(&mut self, state: &mut State) {
        let bodies = &state.bodies;
        self.supports.clear();
        self.supports.resize(bodies.awake.len(), Support::default());
        self.members.clear();
        self.members.push(Member { body: 0, inverse_mass: 0.0, inverse_inertia: NO_INERTIA });
        self.colouring.clear(bodies.awake.len() + 1);
        for (place, contact) in (0..).zip(state.contacts.iter_mut()) {
            let [a, b] = contact.bodies;
            let states = [&bodies.states[a], &bodies.states[b]];
            let pushed = states.map(BodyState::is_dynamic);
            let drives = states.iter().any(|own| own.kind == BodyKind::Kinematic && own.moves());
            for (index, touch) in (0..).zip(&mut contact.touches[..]) {
                touch.seat = NONE;
                if touch.role == Role::Solved && pushed != [false; 2] {
                    let members = [
                        self.member(bodies, a, -touch.gap, drives),
                        self.member(bodies, b, -touch.gap, drives),
                    ];
                    touch.seat =
                        self.colouring.add(Entry { contact: place, touch: index, members, pushed });
                }
            }
        }
        self.colouring.finish();
    }

    /// The place among the members of a body that has a touch of some `depth`.
    #[inline(always)]
    fn member(&mut self, bodies: &Bodies, body: u32, depth: f32, is_driven: bool) -> u32 {
        let own = &bodies.states[body];
        let Some(support) = self.supports.get_mut(own.slot as usize) else { return 0 };
        if support.member == 0 {
            support.member = self.members.len() as u32;
            let inverse_inertia = bodies.world_inverse_inertia(body);
            self.members.push(Member { body, inverse_mass: own.inverse_mass, inverse_inertia });
        }
        if own.is_dynamic() {
            support.depth = support.depth.max(depth);
            support.is_driven |= is_driven;
        }
        support.member
    }

    fn prepare(&mut self, state: &State) {
        let substep = state.tuning.timestep / state.tuning.substeps as f32;
        self.velocities.clear();
        self.velocities.push(Twist::default());
        self.gains.clear();
        self.gains.push(Default::default());
        for member in &self.members[1..] {
            let own = &state.bodies.states[member.body];
            let (linear, angular) =
                accelerations(own, state.bodies.path(member.body), state.gravity);
            // A character's walk would push with infinite mass.
            let velocity = own.character.as_ref().map_or(own.velocity, |own| own.drift);
            self.velocities.push(Twist::new(velocity, own.spin));
            self.gains.push([
                Twist::new(linear * substep, angular * substep),
                Twist::splat(retention(own, substep)),
            ]);
        }
        self.unpushed.clone_from(&self.velocities);
        self.shifts.clear();
        self.shifts.resize(self.members.len(), Twist::default());

        let count = self.colouring.bundle_count();
        if self.bundles.len() < count {
            self.bundles.resize_with(count, Bundle::default);
        }
        let (colouring, members, springs) =
            (&self.colouring, &self.members, Softnesses::new(substep));
        for_each_run(&mut self.bundles[..count], RUN, |first, bundles| {
            with_simd!(simd => for (index, bundle) in bundles.iter_mut().enumerate() {
                for entry in colouring.entries((first + index + 1).min(count - 1)) {
                    prefetch(&state.contacts[entry.contact as usize]);
                }
                bundle.prepare(simd, colouring.entries(first + index), members, state, &springs);
            });
        });
    }

    /// Runs over every bundle once, a colour at a time.
    fn pass(&mut self, pass: Pass, state: &State) {
        let rate = state.tuning.substeps as f32 / state.tuning.timestep;
        let (velocities, shifts) = (Disjoint::new(&mut self.velocities), &self.shifts[..]);
        for (range, is_independent) in self.colouring.colours() {
            let run = if is_independent { RUN } else { usize::MAX };
            for_each_run(&mut self.bundles[range], run, |_, bundles| {
                rows::run(pass, bundles, &velocities, shifts, rate, state.tuning.push_speed);
            });
        }
    }

    fn lay_paths(&self, state: &mut State) {
        let (gravity, timestep) = (state.gravity, state.tuning.timestep);
        state.bodies.for_each_awake(|own, path| {
            let support = &self.supports[own.slot as usize];
            let (linear, angular) = accelerations(own, path, gravity);
            own.previous = Pose { position: path.center, rotation: path.rotation };
            let solved = (support.is_solved() && own.is_dynamic()).then(|| {
                let member = support.member as usize;
                (self.velocities[member].parts(), self.shifts[member].parts())
            });
            let is_sound = |(linear, angular): (Vector, Spin)| {
                linear.length() + spin_length(angular) <= 4.0 * LARGEST
            };
            match solved {
                // A solve that overflowed is dropped, and the impacts keep its bodies apart.
                Some((end, (shift, turn))) if is_sound(end) && is_sound((shift, turn)) => {
                    (path.velocity, path.spin) = (shift / timestep, turn / timestep);
                    (own.velocity, own.spin) = end;
                }
                _ => {
                    // The mean of the two ends follows a parabola exactly.
                    let [keep, keep_spin] = retention(own, timestep);
                    let (velocity, spin) = (
                        (own.velocity + linear * timestep) * keep,
                        (own.spin + angular * timestep) * keep_spin,
                    );
                    (path.velocity, path.spin) =
                        (0.5 * (own.velocity + velocity), 0.5 * (own.spin + spin));
                    (own.velocity, own.spin) = (velocity, spin);
                }
            }
            path.travel = path.speed(own.swing_radius) * timestep;
        });
    }
}
