//! Handing the hits in a crowd back to the solver.
//!
//! An inelastic hit needs no turn of its own. Where an island has many, each becomes a speculative
//! contact with the points and the normal of its time of impact, and the island is solved again.
//! Only proven hits do, so none is a ghost.

use super::body::{Bodies, BodyKind};
use super::constraint::Surface;
use super::dim::{narrow, widen};
use super::flush::true_normal;
use super::math::Pose;
use super::narrow_phase::{Manifold, Role};
use super::proof::Impact;
use super::query::PiecePair;
use super::solver::Solver;
use super::state::State;
use crate::base::each::Each;
use crate::base::forest::Forest;
use crate::base::tuning::{BODIES_A_HIT, CROWD_HITS, CROWD_ROUNDS, IMPACT_COST, SETTLING, SHOT};

#[derive(Clone, Debug, Default)]
pub(crate) struct Crowds {
    /// The hits that the solver could take, each with a node of its group.
    candidates: Vec<(Impact, u32)>,
    /// A node for each island, and then for each awake body.
    forest: Forest,
    /// For each root, its hits and its manifolds.
    counts: Vec<[u32; 2]>,
    due: Vec<u32>,
}

impl Crowds {
    /// The bodies whose islands have gained contacts.
    pub(crate) fn due(&self) -> &[u32] {
        &self.due
    }

    /// Makes contacts of the hits that are in crowds. Returns whether there were any. After the
    /// first rounds only small islands go on, and only with thin bodies that settle layer by layer.
    pub(crate) fn foresee(
        &mut self,
        hits: &[Impact],
        round: usize,
        solver: &Solver,
        state: &mut State,
    ) -> bool {
        let is_late = round >= CROWD_ROUNDS;
        self.group(hits, is_late, solver, state);
        self.due.clear();
        for (hit, node) in &self.candidates {
            let [hits, manifolds] = self.counts[self.forest.root(*node) as usize];
            let is_tangled = hit.colliders.iter().any(|&own| state.bodies.is_tangled(own));
            if (hits >= CROWD_HITS || is_tangled)
                && hits.saturating_mul(IMPACT_COST) >= manifolds
                && !(is_late && manifolds > SETTLING.1)
            {
                for body in hit.colliders.each(|own| state.bodies.colliders[own].body) {
                    if state.bodies.states[body].is_dynamic() {
                        state.wake(body);
                        self.due.push(body);
                    }
                }
                let manifold = manifold_of(&true_normal(state, hit), &state.bodies);
                let place = state.contacts.find_or_add(&state.bodies, hit.colliders, &state.tuning);
                state.contacts[place].foresee(manifold);
            }
        }
        !self.due.is_empty()
    }

    fn group(&mut self, hits: &[Impact], is_late: bool, solver: &Solver, state: &State) {
        let (bodies, islands) = (&state.bodies, solver.island_sizes().len());
        let support = |body: u32| {
            solver.supports().get(bodies.states[body].slot as usize).filter(|own| own.is_solved())
        };
        self.candidates.clear();
        for hit in hits.iter().filter(|hit| !is_late || settles(hit, state)) {
            let pair = hit.colliders.each(|own| bodies.colliders[own].body);
            let is_borne = |&body: &u32| {
                let own = &bodies.states[body];
                support(body).is_some()
                    || own.history.is_tangled
                    || (own.is_dynamic() && !own.is_awake())
            };
            // The solver's rows know of one straight path for a step.
            let has_legs = |&body: &u32| {
                state
                    .mechanisms
                    .seat(body)
                    .is_some_and(|own| state.mechanisms[own.0].has_more_legs())
            };
            if !(pair.iter().any(is_borne) || weight(hit, state) >= CROWD_HITS)
                || pair.iter().any(has_legs)
                || !suits_solver(hit, pair, state)
            {
                continue;
            }
            if self.candidates.is_empty() {
                self.forest.reset(islands + bodies.awake.len());
            }
            let nodes = pair.each(|body| {
                let own =
                    Some(&bodies.states[body]).filter(|own| own.is_dynamic() && own.is_awake());
                own.map(|own| support(body).map_or(islands as u32 + own.slot, |own| own.island))
            });
            if let Some(node) = nodes[0].or(nodes[1]) {
                self.forest.join(node, nodes[1].unwrap_or(node));
                self.candidates.push((*hit, node));
            }
        }
        if self.candidates.is_empty() {
            return;
        }
        self.counts.clear();
        self.counts.resize(islands + bodies.awake.len(), [0; 2]);
        for (hit, node) in &self.candidates {
            self.counts[self.forest.root(*node) as usize][0] += weight(hit, state);
        }
        for (island, manifolds) in (0..).zip(solver.island_sizes()) {
            self.counts[self.forest.root(island) as usize][1] += manifolds;
        }
    }
}

/// What a hit would cost as an impact, which turns every body of a mechanism.
#[inline]
fn weight(hit: &Impact, state @ State { bodies, mechanisms, .. }: &State) -> u32 {
    let seats =
        hit.colliders.into_iter().filter_map(|own| mechanisms.seat(bodies.colliders[own].body));
    let jointed = seats.map(|own| mechanisms[own.0].pushed().len() as u32).sum::<u32>();
    (1 + jointed / BODIES_A_HIT).max(if settles(hit, state) { CROWD_HITS } else { 0 })
}

/// Whether a body that is thinner than a step's fall only sinks onto its support. A thicker one would
/// have had a contact there. As an impact it would slip, and a house of cards would walk apart.
#[inline]
fn settles(hit: &Impact, State { bodies, gravity, tuning, .. }: &State) -> bool {
    let [a, b] = hit.colliders.each(|own| &bodies.colliders[own]);
    let gain = bodies.states[b.body].acceleration(*gravity).length() * tuning.timestep;
    a.thickness.min(b.thickness) < gain * tuning.timestep && {
        let [a, b] = [a, b].each(|own| bodies.path(own.body).velocity_at(hit.point, hit.time));
        a.distance(b) <= 2.0 * gain
    }
}

/// Whether a hit is new to the solver, would not bounce, and is no shot.
fn suits_solver(
    hit: &Impact,
    pair: [u32; 2],
    state @ State { bodies, contacts, tuning, gravity, .. }: &State,
) -> bool {
    let colliders @ [a, b] = hit.colliders.each(|own| &bodies.colliders[own]);
    let paths = pair.each(|body| bodies.path(body));
    let velocity =
        paths[0].velocity_at(hit.point, hit.time) - paths[1].velocity_at(hit.point, hit.time);
    let (surface, slop) =
        (Surface::of(colliders, paths, hit.pieces), bodies.tolerance(hit.colliders, tuning).slop);
    let in_crowd = pair.iter().any(|&body| bodies.states[body].history.is_crowded);
    let bounces = Surface::is_elastic(surface.restitution, in_crowd)
        && surface.bounces(
            velocity.dot(hit.normal),
            bodies.pressing(pair, hit.normal, *gravity),
            slop,
            tuning.timestep,
        );
    let known = contacts.find(hit.colliders).and_then(|place| contacts[place].manifold(hit.pieces));
    !bounces
        && hit.separation <= slop
        && a.kind != BodyKind::Character
        && b.kind != BodyKind::Character
        && velocity.length() * tuning.timestep <= SHOT * b.outer_radius
        // A card that lies on one end has no point at the other, which is beyond its margin.
        && known.is_none_or(|own| own.role != Role::Solved || !own.is_borrowed && settles(hit, state))
}

/// The manifold at the time of a hit, with its separations dated back to the start of the step.
fn manifold_of(hit: &Impact, bodies: &Bodies) -> Manifold {
    let colliders @ [a, b] = hit.colliders.each(|own| &bodies.colliders[own]);
    let paths = colliders.each(|own| bodies.path(own.body));
    let [of_a, of_b] = [0, 1].each(|side| paths[side].motion_of(colliders[side], hit.time).frame);
    let pieces = [a.shape.piece(hit.pieces[0]), b.shape.piece(hit.pieces[1])];
    let pieces = [&*pieces[0], &*pieces[1]];
    let (pair, frame) = (PiecePair { pieces, indices: hit.pieces }, of_a.sees(&of_b));
    let deepest = (of_a.local_point(hit.point), hit.separation.into());
    let patch = pair.difference(&frame).patch_around(
        of_a.local_vector(widen(hit.normal)),
        deepest,
        b.outer_radius.into(),
    );
    let mut manifold =
        Manifold::new(colliders, pair, &patch, &frame, Surface::of(colliders, paths, hit.pieces));
    // Spin leaves a ball's frame as it was.
    let poses = [0, 1].each(|side| {
        let time = if colliders[side].is_round { 0.0 } else { hit.time };
        Pose {
            position: narrow(paths[side].center_at(hit.time) - hit.point),
            rotation: paths[side].rotation_at(time),
        }
    });
    let closing = |arms: [_; 2]| {
        let at = |side: usize| {
            paths[side].velocity_at(hit.point + widen(poses[side].position + arms[side]), hit.time)
        };
        at(0) - at(1)
    };
    manifold.follow(poses, true, closing);
    let (apart, normal) = (manifold.apart, manifold.normal);
    for point in &mut manifold.points {
        let closed = closing([apart + point.arm, point.arm]).dot(normal) * hit.time;
        // A point that is parting by then has come round a corner, and not out of the other piece.
        point.separation = (point.separation + closed).max(point.separation.min(0.0));
    }
    manifold.separation =
        manifold.points.iter().fold(f32::MAX, |least, own| least.min(own.separation));
    manifold.is_borrowed = true;
    manifold
}
