//! Mechanisms in the solver: those that touch nothing fly, and the rest join the soft step.
//!
//! There each pass over the contacts is followed by an exact solve of every mechanism, so that the
//! joints have the last word before the bodies move.

use super::body::{Bodies, BodyKind};
use super::dim::Vector;
use super::effort::Island;
use super::entry::Entry;
use super::islands::drive;
use super::joint::Joints;
use super::mechanism::{Mechanism, Mechanisms, Source, Touched};
use super::wide::Motion;
use super::{Problem, Support};
use crate::base::each::Each;
use crate::base::threads::for_each_run;
use crate::base::tuning::Tuning;

/// Mechanisms for one thread at a time.
const RUN: usize = 8;

/// Loads every awake mechanism, and gives paths to those that are in no island.
pub(super) fn launch(
    (mechanisms, joints): (&mut Mechanisms, &Joints),
    bodies: &mut Bodies,
    supports: &[Support],
    (gravity, tuning): (Vector, &Tuning),
) {
    let flies = |own: &Mechanism, bodies: &Bodies| {
        !supports.get(bodies.states[own.body(1)].slot as usize).is_some_and(Support::is_solved)
    };
    let source = Source { bodies, joints, gravity, tuning };
    for_each_run(mechanisms.all_mut(), RUN, |_, run| {
        for own in run.iter_mut().filter(|own| own.is_awake(source.bodies)) {
            own.load(source);
            if flies(own, source.bodies) {
                own.fly();
                own.plan_leg(0.0, source);
            }
        }
    });
    for own in mechanisms.all_mut() {
        if own.is_awake(bodies) && flies(own, bodies) {
            own.depart(bodies);
        }
    }
}

/// The same for those of some bodies, whose tows have stopped.
pub(super) fn launch_again(
    due: &[u32],
    (mechanisms, joints): (&mut Mechanisms, &Joints),
    bodies: &mut Bodies,
    supports: &[Support],
    (gravity, tuning): (Vector, &Tuning),
) {
    for &body in due {
        let flies =
            !supports.get(bodies.states[body].slot as usize).is_some_and(Support::is_solved);
        if let Some((index, _)) = mechanisms.seat(body).filter(|_| flies) {
            let (own, source) =
                (&mut mechanisms[index], Source { bodies, joints, gravity, tuning });
            own.load(source);
            own.fly();
            own.plan_leg(0.0, source);
            own.depart(bodies);
        }
    }
}

/// Tells the islands of their mechanisms.
pub(super) fn size_up(
    mechanisms: &Mechanisms,
    bodies: &Bodies,
    supports: &[Support],
    islands: &mut [Island],
    tuning: &Tuning,
) {
    for (_, own) in mechanisms.iter() {
        let support = supports.get(bodies.states[own.body(1)].slot as usize);
        if let Some(island) = support.and_then(|own| islands.get_mut(own.island as usize)) {
            island.note_mechanism(own.top_pace(), tuning);
            own.anchors().for_each(|anchor| island.note_tow(drive(&bodies.states[anchor])));
        }
    }
}

/// Tells the mechanisms what they touch.
pub(super) fn note_touches(
    Problem { bodies, contacts, mechanisms, .. }: &mut Problem<'_>,
    entries: &[Entry],
) {
    if mechanisms.is_empty() {
        return;
    }
    for entry in entries {
        let contact = &contacts[entry.contact as usize];
        let seats = contact.bodies.each(|body| mechanisms.seat(body).map(|own| own.0));
        let is_inert = entry.depth.is_some()
            && contact.manifolds[entry.manifold as usize].surface.velocity == Vector::ZERO;
        for (side, index) in (0..2).filter_map(|side| Some((side, seats[side]?))) {
            let is_fixed = bodies.states[contact.bodies[1 - side]].kind == BodyKind::Static;
            let is_ground = is_inert && (is_fixed || seats[0] == seats[1]);
            mechanisms[index].note_touch(if is_ground { Touched::Ground } else { Touched::Mover });
        }
    }
}

/// A mechanism that has been taken out of the world's list for a solve.
#[derive(Clone, Debug, Default)]
struct Seated {
    index: u32,
    mechanism: Mechanism,
    /// Where its dynamic members start among the seats.
    first: usize,
}

/// The mechanisms of the islands that are being solved together.
#[derive(Clone, Debug, Default)]
pub(super) struct Jointed {
    batch: Vec<Seated>,
    /// The place of each of their members among the soft step's.
    seats: Vec<u32>,
}

/// The soft step's velocities, and the same before this substep's contacts.
pub(super) type Velocities<'a> = (&'a mut [Motion], &'a mut [Motion]);

impl Jointed {
    /// Takes the mechanisms that `members` are in, and adds the rest of their bodies.
    pub(super) fn enrol(&mut self, problem: &mut Problem<'_>, members: &mut Vec<u32>) {
        self.seats.clear();
        let count = if problem.mechanisms.is_empty() { 0 } else { members.len() };
        for place in 1..count {
            let Some((index, _)) = problem.mechanisms.seat(members[place]) else { continue };
            if problem.mechanisms[index].is_awake(problem.bodies) {
                let (mechanism, first) =
                    (std::mem::take(&mut problem.mechanisms[index]), self.seats.len());
                for body in mechanism.bodies() {
                    self.seats.push(problem.enrol(problem.bodies.states[body].slot, members));
                }
                self.batch.push(Seated { index, mechanism, first });
            }
        }
    }

    pub(super) fn load(&mut self, problem: &Problem<'_>) {
        let source = problem.source();
        for_each_run(&mut self.batch, RUN, |_, run| {
            run.iter_mut().for_each(|own| own.mechanism.load(source))
        });
    }

    /// Gives the soft step the velocities that the mechanisms start with.
    pub(super) fn start(&self, velocities: &mut [Motion]) {
        self.for_each_member(|own, member, seat| {
            let (linear, angular) = own.motion(member);
            velocities[seat] = Motion::new(linear, angular);
        });
    }

    pub(super) fn warm_start(&mut self, substep: f32, velocities: Velocities<'_>) {
        self.pass(velocities, |own, motion| own.warm_start(substep, motion));
    }

    pub(super) fn push(&mut self, end: f32, velocities: Velocities<'_>) {
        self.pass(velocities, |own, motion| own.push(end, motion));
    }

    /// Tells the contacts where the mechanisms have really gone.
    pub(super) fn place(&self, deltas: &mut [Motion]) {
        self.for_each_member(|own, member, seat| {
            let (shift, turn) = own.displacement(member);
            deltas[seat] = Motion::new(shift, turn);
        });
    }

    pub(super) fn relax(&mut self, velocities: Velocities<'_>) {
        self.pass(velocities, |own, motion| own.relax(motion));
    }

    #[inline(always)]
    fn pass(
        &mut self,
        (velocities, unpushed): Velocities<'_>,
        work: impl Fn(&mut Mechanism, Motions<'_>) + Sync,
    ) {
        let (seats, read) = (&self.seats, &*velocities);
        for_each_run(&mut self.batch, RUN, |_, run| {
            for Seated { mechanism, first, .. } in run {
                work(mechanism, &|member| read[seats[*first + member - 1] as usize].parts());
            }
        });
        self.for_each_member(|own, member, seat| {
            // A joint's rows turn, so what it gives is no part of the contacts' warm start.
            let (linear, angular) = own.motion(member);
            let new = Motion::new(linear, angular);
            let change =
                new.zip(&std::mem::replace(&mut velocities[seat], new), |new, old| new - old);
            unpushed[seat] = unpushed[seat].zip(&change, |own, change| own + change);
        });
    }

    #[inline(always)]
    fn for_each_member(&self, mut visit: impl FnMut(&Mechanism, usize, usize)) {
        for Seated { mechanism, first, .. } in &self.batch {
            for (member, &seat) in mechanism.pushed().zip(&self.seats[*first..]) {
                visit(mechanism, member, seat as usize);
            }
        }
    }

    /// Sets the mechanisms on their first legs, and puts them back.
    pub(super) fn finish(&mut self, problem: &mut Problem<'_>, islands: &mut [Island]) {
        let source = problem.source();
        for_each_run(&mut self.batch, RUN, |_, run| {
            run.iter_mut().for_each(|own| own.mechanism.plan_leg(0.0, source))
        });
        for Seated { index, mut mechanism, .. } in self.batch.drain(..) {
            mechanism.depart(problem.bodies);
            let support = &problem.supports[problem.bodies.states[mechanism.body(1)].slot as usize];
            islands[support.island as usize].note_mechanism(mechanism.top_pace(), problem.tuning);
            problem.mechanisms[index] = mechanism;
        }
    }
}

type Motions<'a> = &'a dyn Fn(usize) -> super::joint::Twist;

impl Problem<'_> {
    fn source(&self) -> Source<'_> {
        Source {
            bodies: self.bodies,
            joints: self.joints,
            gravity: self.gravity,
            tuning: self.tuning,
        }
    }
}
