//! Impacts in time order. Each changes some paths, and those are then certified again.

mod characters;
mod cluster;
mod impulses;
mod legs;
mod links;
mod proof;
mod queue;

use std::ops::Range;

use super::body::{BodyKind, Event, Report, Response};
use super::dim::{NO_SPIN, Vector};
use super::narrow_phase::{contact, contacts::Arrival};
use super::solver::Support;
use super::step::State;
use super::{body, dim, query, solver};
use crate::base::cache::{prefetch, prefetch_at};
use crate::base::id::NONE;
use crate::base::threads::Gather;
use crate::base::tuning::{CHATTER_BUDGET, DRIVEN_CHATTER_BUDGET, IMPACT_BUDGET};
use cluster::{Cluster, Outcome};
pub(crate) use legs::Legs;
use links::Links;
use proof::{Certifier, Impact};
use queue::Queue;

/// Candidates for one thread at a time.
const RUN: usize = 256;

/// With no more awake bodies than this, reading ahead of the impacts costs more than it gains.
const CACHED_BODIES: usize = 16_384;

/// What an awake body has been through in this step.
#[derive(Clone, Copy, Debug, Default)]
struct Ledger {
    impacts: u16,
    /// Impacts since it last got anywhere, and how far it has come since.
    chatter: u16,
    progress: f32,
    /// Impacts that it slid or turned into.
    slides: u8,
    held: bool,
    /// Whether it was let go again once, for a kinematic body to push.
    released: bool,
    /// Whether a kinematic body has had a part in its impacts.
    driven: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Impacts {
    pub(crate) legs: Legs,
    queue: Queue,
    ledgers: Vec<Ledger>,
    supports: Vec<Support>,
    links: Links,
    cluster: Cluster,
    /// The bodies whose paths the present impact has changed.
    changed: Vec<u32>,
    neighbours: Vec<[u32; 2]>,
    gather: Gather<Impact>,
}

impl Impacts {
    /// Tests every candidate along the proposed paths, and queues those that are not safe.
    pub(crate) fn certify(&mut self, state: &State, supports: &[Support]) {
        let certifier = Certifier { state, supports, now: 0.0 };
        let is_calm =
            |&body: &u32| 2.0 * state.bodies.path(body).travel <= state.tuning.clearance();
        let all_calm = state.bodies.awake.iter().all(is_calm);
        let pairs = if all_calm { &[][..] } else { state.broad.apart() };
        let known = state.contacts.len();
        self.gather.fill(known + pairs.len(), RUN, |Range { start, end }, found| {
            for contact in &state.contacts[start.min(known)..end.min(known)] {
                found.extend(certifier.contact(contact));
            }
            let pairs = &pairs[start.max(known) - known..end.max(known) - known];
            state.bodies.read_ahead(pairs, |pair| found.extend(certifier.pair(pair, true)));
        });
        self.legs.clear();
        self.queue.start(self.gather.drain());
        self.ledgers.clear();
        self.supports.clear();
        self.links.clear();
        if !self.queue.is_empty() {
            self.supports.extend_from_slice(supports);
        }
    }

    /// Resolves the impacts in time order, until every path is safe to the end of the step.
    pub(crate) fn resolve(&mut self, state: &mut State, report: &mut Report) {
        while let Some(impact) = self.queue.pop() {
            if state.bodies.awake.len() > CACHED_BODIES {
                self.read_ahead(state);
            }
            let pair = impact.colliders.map(|collider| state.bodies.colliders[collider].body);
            if pair.map(|body| state.bodies.path(body).earlier) != impact.paths {
                continue;
            }
            for body in pair {
                if state.bodies.states[body].is_dynamic() {
                    state.wake(body);
                }
            }
            self.ledgers.resize(state.bodies.awake.len(), Ledger::default());
            self.changed.clear();
            match pair.iter().position(|&body| state.bodies.states[body].character.is_some()) {
                Some(side) => self.meet_character(state, &impact, pair, side, report),
                None => self.meet(state, &impact, pair, report),
            }
            self.certify_again(state, impact.time);
            report.impacts += 1;
        }
    }

    /// Starts to fetch what the next impacts need. Each link of a chain of indices takes a turn.
    fn read_ahead(&self, State { bodies, broad, .. }: &State) {
        let coming = |turns| self.queue.coming(turns).into_iter().flat_map(|own| own.colliders);
        self.queue.coming(3).into_iter().for_each(prefetch);
        for collider in coming(2) {
            prefetch(&bodies.colliders[collider]);
            broad.prefetch(collider);
        }
        for body in coming(1).map(|collider| bodies.colliders[collider].body) {
            prefetch(&bodies.states[body]);
            prefetch(bodies.path(body));
        }
        for collider in coming(0) {
            let slot = bodies.states[bodies.colliders[collider].body].slot;
            prefetch_at(&self.ledgers, slot as usize);
            prefetch_at(&self.supports, slot as usize);
            if slot != NONE {
                broad.prefetch_around(collider);
            }
        }
    }

    /// Answers an impact with impulses or, where a budget is spent, by holding a body.
    fn meet(&mut self, state: &mut State, impact: &Impact, pair: [u32; 2], report: &mut Report) {
        let driver = (0..2).find(|&side| {
            state.bodies.states[pair[side]].kind == BodyKind::Kinematic
                && state.bodies.path(pair[side]).moves()
        });
        let mut any_free = false;
        for body in pair {
            if state.bodies.states[body].is_dynamic() {
                any_free |= self.charge(state, body, impact, driver.is_some(), report);
            }
        }
        if any_free {
            let outcome = self.exchange_impulses(state, impact);
            announce(state, impact, outcome.closing_speed, outcome.parts);
        } else if let Some(side) = driver {
            self.block(state, impact, side, report);
        }
    }

    fn exchange_impulses(&mut self, state: &mut State, impact: &Impact) -> Outcome {
        let Self { cluster, supports, ledgers, links, legs, .. } = self;
        let outcome = cluster.resolve(state, impact, supports, ledgers, links);
        links.note(state, impact);
        for index in 0..cluster.len() {
            if let Some((body, velocity, spin)) = cluster.apply(index, state) {
                let end = state.tuning.timestep;
                legs.turn(&mut state.bodies, body, impact.time, (velocity, spin), end);
                self.changed.push(body);
            }
        }
        outcome
    }

    /// Stops the kinematic body on one `side` of an impact, unless it is unstoppable.
    fn block(&mut self, state: &mut State, impact: &Impact, side: usize, report: &mut Report) {
        let body = state.bodies.colliders[impact.colliders[side]].body;
        if !state.bodies.states[body].unstoppable {
            self.hold(state, body, impact.time, report);
            let parts = [side, 1 - side]
                .map(|side| state.bodies.part(impact.colliders[side], impact.pieces[side]));
            state.events.push(Event::Blocked(state.events.pair(parts, impact.time)));
        }
    }

    /// Counts an impact against a pushed body's budgets. Returns whether it may still move.
    fn charge(
        &mut self,
        state: &mut State,
        body: u32,
        impact: &Impact,
        driven: bool,
        report: &mut Report,
    ) -> bool {
        let (own, path) = (&state.bodies.states[body], state.bodies.path(body));
        let ledger = &mut self.ledgers[own.slot as usize];
        if ledger.held {
            if !driven || ledger.released || ledger.driven {
                return false;
            }
            // It was held for some other reason, which is no cause to stop a kinematic body.
            (ledger.held, ledger.released, ledger.chatter) = (false, true, 0);
            report.held_time -= f64::from(state.tuning.timestep - impact.time);
        }
        ledger.progress += path.speed(own.swing_radius) * (impact.time - path.start);
        if ledger.progress >= own.inner_radius {
            (ledger.progress, ledger.chatter) = (0.0, 0);
        }
        ledger.impacts = ledger.impacts.saturating_add(1);
        ledger.chatter += 1;
        ledger.driven |= driven;
        ledger.slides = ledger.slides.saturating_add(u8::from(impact.sinking_speed > 0.0));
        let budget = if ledger.driven { DRIVEN_CHATTER_BUDGET } else { CHATTER_BUDGET };
        let is_free = ledger.chatter <= budget && ledger.impacts <= IMPACT_BUDGET;
        if !is_free {
            self.hold(state, body, impact.time, report);
        }
        is_free
    }

    /// Keeps a body at its proven pose for the rest of the step. It keeps its velocity.
    fn hold(&mut self, state: &mut State, body: u32, time: f32, report: &mut Report) {
        let timestep = state.tuning.timestep;
        self.ledgers[state.bodies.states[body].slot as usize].held = true;
        self.legs.turn(&mut state.bodies, body, time, (Vector::ZERO, NO_SPIN), timestep);
        self.changed.push(body);
        report.held_time += f64::from(timestep - time);
    }

    /// Looks along the new paths for what is in their way.
    fn certify_again(&mut self, state: &mut State, now: f32) {
        for (done, &body) in self.changed.iter().enumerate() {
            if self.changed[done + 1..].contains(&body) {
                continue;
            }
            let slot = state.bodies.states[body].slot as usize;
            if let Some(support) = self.supports.get_mut(slot) {
                support.is_driven |= self.ledgers[slot].driven;
            }
            for index in 0..state.bodies.states[body].colliders.len() {
                let collider = state.bodies.states[body].colliders[index];
                state.broad.follow(&state.bodies, collider, &state.tuning, &mut self.neighbours);
                let certifier = Certifier { state, supports: &self.supports, now };
                for &pair in &self.neighbours {
                    // A body that is still to come will find this one, once its own box is right.
                    if state.bodies.response(pair) == Response::Collide
                        && !self.changed[done..].contains(&state.bodies.colliders[pair[0]].body)
                        && let Some(impact) = certifier.pair(pair, false)
                    {
                        self.queue.push(impact);
                    }
                }
            }
        }
    }
}

/// Raises the events of an impact. A pair that `parts` at once needs no contact to end it later.
fn announce(state: &mut State, impact: &Impact, closing_speed: f32, parts: bool) {
    let Impact { colliders, pieces, time, point, normal, .. } = *impact;
    if impact.gap <= state.tuning.slop {
        state.begin(Arrival { colliders, pieces, time, point, normal, closing_speed }, parts);
    }
}
