//! Proposing a path for every awake body.
//!
//! A body that touches nothing flies. The rest are solved island by island, each with the effort
//! that it needs: by the wide soft step, with more substeps where it sags, or directly where heavy
//! bodies load light ones. There is no restitution here: a bounce is an impact with a time of its
//! own.

mod audit;
mod ballast;
mod brakes;
mod bundle;
mod colouring;
pub(crate) mod commit;
mod direct;
mod effort;
mod entry;
mod flight;
mod islands;
mod jointed;
mod rows;
mod shares;
mod sleep;
mod soft_step;
mod stalls;
mod stored;
#[cfg(test)]
mod tests;
mod whirl;
mod wide;

use super::body::{Bodies, BodyState};
use super::dim::{Spin, Vector, spin_length};
use super::joint::Joints;
use super::mechanism::Mechanisms;
use super::narrow_phase::{self, Contact, Contacts, Manifold};
use super::{angles, body, broad_phase, constraint, dim, joint, math, mechanism, query, shape};
use crate::base::each::Each;
use crate::base::error::LARGEST;
use crate::base::id::NONE;
use crate::base::tuning::{BALLAST_ROUNDS, Tuning};
use audit::Audit;
use ballast::Ballast;
use direct::Direct;
use effort::{Island, Method};
use entry::Entry;
use islands::Islands;
use shares::Shares;
use whirl::Whirls;

pub(crate) use sleep::{IslandFinder, Sleepers};
pub(crate) use stalls::Stalls;

/// How an awake body is carried in this step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Support {
    /// `NONE` for a body in flight.
    pub(crate) island: u32,
    /// Its place among the bodies that are being solved together, or 0.
    member: u32,
    /// How deep it sinks into what it touches.
    pub(crate) depth: f32,
    /// Whether the latest solve gave it a new path.
    pub(crate) is_fresh: bool,
    /// Whether a kinematic body presses on its island, which is small enough to be solved well. So
    /// if it sinks, it is being crushed.
    pub(crate) may_be_crushed: bool,
    is_on_belt: bool,
    is_crowded: bool,
    is_jointed: bool,
    /// Whether its motion is that of its own substeps, and not the island's.
    is_whirled: bool,
    /// The normal of a manifold that bears on it, or zero.
    normal: Vector,
}

impl Support {
    pub(crate) const FLYING: Self = Self {
        island: NONE,
        member: 0,
        depth: 0.0,
        is_fresh: false,
        may_be_crushed: false,
        is_on_belt: false,
        is_crowded: false,
        is_jointed: false,
        is_whirled: false,
        normal: Vector::ZERO,
    };

    #[inline(always)]
    pub(crate) fn is_solved(&self) -> bool {
        self.island != NONE
    }
}

/// What a solve reads and writes.
struct Problem<'a> {
    bodies: &'a mut Bodies,
    contacts: &'a mut Contacts,
    supports: &'a mut [Support],
    joints: &'a Joints,
    mechanisms: &'a mut Mechanisms,
    gravity: Vector,
    tuning: &'a Tuning,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Solver {
    supports: Vec<Support>,
    islands: Islands,
    /// The manifolds of the islands that are due by one method.
    batch: Vec<Entry>,
    shares: Shares,
    direct: Direct,
    ballast: Ballast,
    whirls: Whirls,
    audit: Audit,
}

impl Solver {
    /// For each awake body, as of the latest solve.
    pub(crate) fn supports(&self) -> &[Support] {
        &self.supports
    }

    /// The number of manifolds in each island.
    pub(crate) fn island_sizes(&self) -> impl ExactSizeIterator<Item = u32> {
        self.islands.list.iter().map(|island| island.manifolds)
    }

    /// Gives every awake body its velocity at the end of the step, and a straight path to there.
    pub(crate) fn propose(
        &mut self,
        bodies: &mut Bodies,
        contacts: &mut Contacts,
        (mechanisms, joints): (&mut Mechanisms, &Joints),
        (gravity, tuning): (Vector, &Tuning),
    ) {
        self.supports.clear();
        self.islands.find(bodies, contacts, mechanisms, &mut self.supports);
        let (islands, supports) = (&mut self.islands, &mut self.supports[..]);
        let problem =
            &mut Problem { bodies, contacts, supports, joints, mechanisms, gravity, tuning };
        self.ballast.take_on(problem, islands);
        flight::launch(bodies, &self.supports, gravity, tuning.timestep);
        jointed::launch((mechanisms, joints), bodies, &self.supports, (gravity, tuning));
        self.islands.list.iter_mut().for_each(|island| island.is_due = true);
        self.solve(bodies, contacts, (mechanisms, joints), gravity, tuning);
        for _ in 0..BALLAST_ROUNDS {
            let (islands, supports) = (&mut self.islands, &mut self.supports[..]);
            let problem =
                &mut Problem { bodies, contacts, supports, joints, mechanisms, gravity, tuning };
            if !self.ballast.raise(problem, islands, false) {
                break;
            }
            islands.list.iter_mut().for_each(Island::start_over);
            self.solve(bodies, contacts, (mechanisms, joints), gravity, tuning);
        }
    }

    /// Gives the bodies their own masses again, once their paths are proposed.
    pub(crate) fn finish(&mut self, bodies: &mut Bodies) {
        self.ballast.put_off(bodies);
    }

    /// Solves again, from the start of the step, the islands that some bodies are now in.
    pub(crate) fn propose_again(
        &mut self,
        due: &[u32],
        bodies: &mut Bodies,
        contacts: &mut Contacts,
        (mechanisms, joints): (&mut Mechanisms, &Joints),
        (gravity, tuning): (Vector, &Tuning),
    ) {
        self.islands.find(bodies, contacts, mechanisms, &mut self.supports);
        jointed::launch_again(due, (mechanisms, joints), bodies, &self.supports, (gravity, tuning));
        for support in
            due.iter().filter_map(|&body| self.supports.get(bodies.states[body].slot as usize))
        {
            self.islands
                .list
                .get_mut(support.island as usize)
                .into_iter()
                .for_each(|own| own.is_due = true);
        }
        self.solve(bodies, contacts, (mechanisms, joints), gravity, tuning);
    }

    fn solve(
        &mut self,
        bodies: &mut Bodies,
        contacts: &mut Contacts,
        (mechanisms, joints): (&mut Mechanisms, &Joints),
        gravity: Vector,
        tuning: &Tuning,
    ) {
        let Self {
            supports,
            islands: Islands { list, entries, .. },
            batch,
            shares,
            direct,
            whirls,
            audit,
            ..
        } = self;
        if entries.is_empty() {
            return;
        }
        jointed::size_up(mechanisms, bodies, supports, list, tuning);
        effort::plan(list, entries, bodies, supports, gravity, tuning);
        let problem =
            &mut Problem { bodies, contacts, supports, joints, mechanisms, gravity, tuning };
        while list.iter().any(|island| island.is_due) {
            let mut last = None;
            while let Some(method) =
                list.iter().map(Island::due_method).filter(|&own| own > last).min().flatten()
            {
                last = Some(method);
                let is_whole = list.iter().all(|own| own.due_method() == last);
                if !is_whole || method == Method::Direct {
                    batch.clear();
                    batch.extend(
                        entries.iter().filter(|own| list[own.island as usize].due_method() == last),
                    );
                }
                if let Method::Soft { level } = method {
                    shares.solve(problem, if is_whole { entries } else { batch }, level, list);
                    continue;
                }
                batch.sort_unstable_by_key(|entry| (entry.island, entry.rank));
                for own in batch.chunk_by(|a, b| a.island == b.island) {
                    if !direct.solve(problem, own, list) {
                        list[own[0].island as usize].refuse_direct();
                    }
                }
            }
            list.iter_mut().filter(|island| island.is_due).for_each(|island| island.review());
        }
        whirls.follow(problem, entries);
        effort::remember(list, problem.bodies, problem.supports, gravity, tuning);
        jointed::note_touches(problem, entries);
        audit.check(problem, entries, list);
        effort::watch_crushed(list, entries, problem.contacts, tuning);
    }
}

impl Problem<'_> {
    /// The place of the body in an awake `slot` among `members`, which it joins if it is new. Place 0
    /// stands for all that is at rest.
    #[inline(always)]
    fn enrol(&mut self, slot: u32, members: &mut Vec<u32>) -> u32 {
        let Some(support) = self.supports.get_mut(slot as usize) else { return 0 };
        if support.member == 0 {
            (support.member, support.depth) = (members.len() as u32, 0.0);
            members.push(self.bodies.awake[slot as usize]);
        }
        support.member
    }

    /// Gives a member its `path` and its velocity at the `end`, if it is dynamic, and lets it go.
    #[inline]
    fn release(&mut self, body: u32, solved: Option<[(Vector, Spin); 2]>) {
        let (own, path) = (&mut self.bodies.states[body], &mut self.bodies.paths[body as usize]);
        let support = &mut self.supports[own.slot as usize];
        support.member = 0;
        let Some([mean, end]) = solved.filter(|_| own.is_dynamic()) else { return };
        (support.is_fresh, support.is_crowded, support.is_whirled) = (true, false, false);
        if is_sound(mean) && is_sound(end) {
            ((path.velocity, path.spin), (own.velocity, own.spin)) = (mean, end);
            path.travel = path.speed(own.swing_radius) * self.tuning.timestep;
            own.spin = flight::carried_spin(own, path, self.tuning.timestep);
        } else {
            // A solve that overflowed is dropped, and the impacts keep its bodies apart.
            flight::fly(own, path, self.gravity, self.tuning.timestep);
        }
    }

    /// Has `store` put the impulses into an entry's manifold, and notes how its bodies are borne.
    /// `depth` is the one that it ends the step at.
    #[inline(always)]
    fn store(&mut self, entry: &Entry, depth: f32, store: impl FnOnce(&mut Manifold)) {
        let manifold =
            &mut self.contacts[entry.contact as usize].manifolds[entry.manifold as usize];
        store(manifold);
        let depth = entry.depth.map_or(0.0, |start| start.max(depth));
        let is_loaded = manifold.total_impulse > 0.0;
        let is_on_belt = is_loaded & (manifold.surface.velocity != Vector::ZERO);
        for side in 0..2 {
            if entry.pushed[side] {
                let support = &mut self.supports[entry.slots[side] as usize];
                support.depth = support.depth.max(depth);
                support.normal = if is_loaded { manifold.normal } else { support.normal };
                support.is_on_belt |= is_on_belt;
                support.is_crowded |= is_loaded & entry.pushed[1 - side];
            }
        }
    }
}

/// The velocity that a body starts the step with, as the bodies that it touches feel it. The walk
/// of a character that is not lent would push with infinite mass.
#[inline(always)]
fn start_of(own: &BodyState) -> (Vector, Spin) {
    let character = own.character.as_ref().filter(|_| !own.is_dynamic());
    (character.map_or(own.history.velocity, |own| own.drift), own.history.spin)
}

/// How the slip that friction aims for grows with time. A small body travels over a large one that
/// turns, and the ground under it runs another way: without this a crate creeps off a turntable.
#[inline(always)]
fn slip_rate(contact: &Contact, bodies: &Bodies) -> Vector {
    let [a, b] = contact.bodies.each(|body| &bodies.states[body]);
    if a.swing_radius < 2.0 * b.outer_radius || a.history.spin == dim::NO_SPIN {
        return Vector::ZERO;
    }
    dim::spin_cross(a.history.spin, b.history.velocity - a.history.velocity)
}

#[inline(always)]
pub(crate) fn is_sound((velocity, spin): (Vector, Spin)) -> bool {
    velocity.length() + spin_length(spin) <= 4.0 * LARGEST
}
