//! Impacts in time order. Each changes some paths, and those are then certified again.

use super::body::{BodyKind, Event, Legs, Report, Response};
use super::cluster::{Cluster, Outcome, Setting};
use super::dim::{NO_SPIN, Vector};
use super::flush::true_normal;
use super::leg_ends::LegEnds;
use super::links::Links;
use super::narrow_phase::Arrival;
use super::policy::Policy;
use super::proof::{Impact, Prover};
use super::queue::Queue;
use super::solver::{Solver, Support};
use super::state::State;
use super::zones::{Carrier, Paths, Zones};
use crate::base::cache::{prefetch, prefetch_at};
use crate::base::each::Each;
use crate::base::id::NONE;
use crate::base::threads::{Gather, at_hand, run_among};
use crate::base::tuning::{
    CHATTER_BUDGET, HURRIED_CHATTER_BUDGET, IMPACT_BUDGET, ISLAND_BUDGET, JAM_COST, LEG_CHATTER,
};

/// With no more awake bodies than this, reading ahead of the impacts costs more than it gains.
const CACHED_BODIES: usize = 16_384;

/// Pairs for one thread at a time, and as many as are proven before another thread has woken.
const RUN: usize = 64;
const FEW_PAIRS: usize = 32;

/// What an awake body has been through in this step.
#[derive(Clone, Copy, Debug, Default)]
struct Ledger {
    impacts: u16,
    /// Impacts since it last got anywhere, and how far it has come since.
    chatter: u16,
    progress: f32,
    /// Impacts that it slid or turned into.
    slides: u8,
    /// The last two bodies that it bounced off.
    partners: [Option<u32>; 2],
    /// Whether it is a character or a kinematic body that stands still for the rest of the step.
    is_held: bool,
    /// Whether a kinematic body has pushed it where there is no way out.
    is_pinched: bool,
    /// Whether its new path has yet to be certified.
    is_pending: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Impacts {
    pub(super) queue: Queue,
    pub(super) leg_ends: LegEnds,
    ledgers: Vec<Ledger>,
    /// For each island, how many more paths its impacts may change before they must hurry.
    budgets: Vec<u32>,
    is_hurried: bool,
    links: Links,
    cluster: Cluster,
    pub(super) zones: Zones,
    /// The bodies whose paths the present impact has changed.
    pub(super) changed: Vec<u32>,
    neighbours: Vec<[u32; 2]>,
    /// The pairs that those paths may meet, and their hits.
    unproven: Vec<[u32; 2]>,
    hits: Gather<Impact>,
}

/// What the impacts read and write.
pub(super) struct Scene<'a> {
    pub(super) state: &'a mut State,
    pub(super) legs: &'a mut Legs,
    pub(super) report: &'a mut Report,
    supports: &'a [Support],
}

impl Impacts {
    /// Resolves the `foreseen` impacts and all that follow, until every path is safe to the end.
    pub(crate) fn resolve(
        &mut self,
        foreseen: &[Impact],
        solver: &Solver,
        state: &mut State,
        legs: &mut Legs,
        report: &mut Report,
    ) {
        self.queue.start();
        self.ledgers.clear();
        self.budgets.clear();
        if !foreseen.is_empty() {
            let budget =
                |manifolds: u32| ISLAND_BUDGET.0 + (ISLAND_BUDGET.1 * manifolds as f32) as u32;
            self.budgets.extend(solver.island_sizes().map(budget));
        }
        self.links.clear();
        self.zones.clear();
        let scene = &mut Scene { state, legs, report, supports: solver.supports() };
        self.start_legs(scene);
        loop {
            self.turn_legs(scene, foreseen);
            let Some(impact) = self.queue.pop(foreseen) else { break };
            if scene.state.bodies.awake.len() > CACHED_BODIES {
                self.read_ahead(scene.state, foreseen);
            }
            let state = &mut *scene.state;
            let pair = impact.colliders.each(|collider| state.bodies.colliders[collider].body);
            if pair.each(|body| state.bodies.path(body).earlier) != impact.paths {
                continue;
            }
            for body in pair {
                if state.bodies.states[body].is_dynamic() {
                    state.wake(body);
                }
            }
            self.ledgers.resize(state.bodies.awake.len(), Ledger::default());
            self.changed.clear();
            let supports =
                pair.each(|body| solver.supports().get(state.bodies.states[body].slot as usize));
            let islands = supports.each(|own| own.map_or(NONE, |own| own.island) as usize);
            self.is_hurried = islands.iter().any(|&island| self.budgets.get(island) == Some(&0));
            match pair
                .iter()
                .position(|&body| state.bodies.states[body].kind == BodyKind::Character)
            {
                Some(side) => self.meet_character(scene, &impact, pair, side),
                None => self.meet(scene, &impact, pair),
            }
            self.follow_anchors(scene, impact.time);
            self.certify_again(scene, impact.time);
            if let Some(budget) = self.budgets.get_mut(islands[0].min(islands[1])) {
                *budget = budget.saturating_sub(self.changed.len() as u32);
            }
            scene.report.impacts += 1;
        }
        if !self.zones.is_empty() {
            self.finish_zones(scene);
        }
    }

    /// Starts to fetch what the next impacts need. Each link of a chain of indices takes a turn.
    fn read_ahead(&self, State { bodies, broad, .. }: &State, foreseen: &[Impact]) {
        let coming =
            |turns| self.queue.coming(foreseen, turns).into_iter().flat_map(|own| own.colliders);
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
            if slot != NONE {
                broad.prefetch_around(collider);
            }
        }
    }

    /// Answers an impact with impulses or, where the budgets are spent, with a zone.
    fn meet(&mut self, scene: &mut Scene<'_>, impact: &Impact, pair: [u32; 2]) {
        // Each impact on a mechanism changes all its paths, which would soon spend its island's
        // budget. An anchored one would then stand, so it goes by its own.
        self.is_hurried &= !pair.iter().any(|&body| scene.state.mechanisms.is_anchored(body));
        let mut any_free = false;
        for body in pair {
            any_free |= scene.state.bodies.states[body].is_dynamic()
                && self.charge(scene.state, body, impact);
        }
        for body in pair {
            if let Some((index, _)) = scene.state.mechanisms.seat(body) {
                any_free &= scene.state.mechanisms[index].charge();
            }
        }
        if any_free && !self.zones.is_backed(&scene.state.bodies, pair, impact.normal) {
            let impact = &true_normal(scene.state, impact);
            let outcome = self.exchange_impulses(scene, impact, pair);
            if outcome.is_lively && impact.sinking_speed == 0.0 {
                self.note_rally(scene.state, pair);
            }
            if outcome.is_jammed {
                self.note_jam(scene.state, pair);
            }
            return announce(scene.state, impact, &outcome);
        }
        let (zones, mut paths) = self.zones_at(scene, impact.time);
        if let Some(trapper) = zones.absorb(impact, &mut paths) {
            self.block(scene, trapper, impact.time);
        }
        announce(scene.state, impact, &Outcome::default());
    }

    /// A light ball between a wall and a heavy one bounces hundreds of times on the spot, and then
    /// gets free. While a body has only two partners that is cheap, and no chatter.
    fn note_rally(&mut self, State { bodies, .. }: &State, pair: [u32; 2]) {
        for side in (0..2).filter(|&side| bodies.states[pair[side]].is_dynamic()) {
            let (ledger, other) =
                (&mut self.ledgers[bodies.states[pair[side]].slot as usize], Some(pair[1 - side]));
            if ledger.partners.contains(&other) || ledger.partners[1].is_none() {
                ledger.chatter = ledger.chatter.saturating_sub(1);
            }
            if ledger.partners[0] != other {
                ledger.partners = [other, ledger.partners[0]];
            }
        }
    }

    fn note_jam(&mut self, State { bodies, .. }: &State, pair: [u32; 2]) {
        let states = pair.each(|body| &bodies.states[body]);
        for own in states.iter().filter(|own| own.is_dynamic()) {
            self.ledgers[own.slot as usize].chatter += JAM_COST;
        }
        if states.iter().any(|own| own.kind == BodyKind::Kinematic && own.moves()) {
            for own in self.changed.iter().map(|&body| &bodies.states[body]) {
                self.ledgers[own.slot as usize].is_pinched |= !own.history.is_stirred;
            }
        }
    }

    pub(super) fn exchange_impulses(
        &mut self,
        scene: &mut Scene<'_>,
        impact: &Impact,
        pair: [u32; 2],
    ) -> Outcome {
        let Scene { state, legs, .. } = scene;
        let slots = pair.each(|body| state.bodies.states[body].slot as usize);
        let [a, b] = slots.each(|slot| self.ledgers.get(slot).copied().unwrap_or_default());
        let (chatter, slides) = (a.chatter.max(b.chatter), a.slides.max(b.slides));
        let setting = Setting { zones: &self.zones, chatter, slides, is_hurried: self.is_hurried };
        let outcome = self.cluster.resolve(state, impact, setting, &mut self.links);
        self.links.note(&state.bodies, impact);
        self.cluster.apply(state, |state, body, motion| {
            legs.turn(&mut state.bodies, body, impact.time, motion, state.tuning.timestep);
            self.changed.push(body);
        });
        self.cluster.release_mechanisms(state, |state, index| {
            self.leg_ends.turn(state, legs, index, impact.time, &mut self.changed);
        });
        outcome
    }

    pub(super) fn zones_at<'a>(
        &'a mut self,
        scene: &'a mut Scene<'_>,
        now: f32,
    ) -> (&'a mut Zones, Paths<'a>) {
        (&mut self.zones, Paths::new(scene.state, scene.legs, &mut self.changed, now))
    }

    /// Stops a kinematic body that has trapped something.
    pub(super) fn block(&mut self, scene: &mut Scene<'_>, trapper: Carrier, now: f32) {
        self.hold(scene, trapper.body, now);
        let events = &mut scene.state.events;
        events.push(Event::Blocked(events.pair(trapper.parts, now)));
        let (zones, mut paths) = self.zones_at(scene, now);
        zones.halt(trapper.body, &mut paths);
    }

    /// Counts an impact against a body's budgets. Returns whether it may still go its own way.
    pub(super) fn charge(&mut self, state: &State, body: u32, impact: &Impact) -> bool {
        let (own, path) = (&state.bodies.states[body], state.bodies.path(body));
        let ledger = &mut self.ledgers[own.slot as usize];
        if ledger.is_held || self.zones.holds(own.slot) {
            return false;
        }
        ledger.progress += path.speed(own.swing_radius) * (impact.time - path.start);
        if ledger.progress >= own.inner_radius {
            (ledger.progress, ledger.chatter) = (0.0, 0);
        }
        ledger.impacts = ledger.impacts.saturating_add(1);
        ledger.chatter = ledger.chatter.saturating_add(1).min(2 * IMPACT_BUDGET);
        ledger.slides = ledger.slides.saturating_add(u8::from(impact.sinking_speed > 0.0));
        let budget = if self.is_hurried { HURRIED_CHATTER_BUDGET } else { CHATTER_BUDGET };
        // Each leg of a mechanism starts as if it were free, and so hits what rests on it anew.
        let legs = if state.mechanisms.is_anchored(body) { LEG_CHATTER } else { 0.0 };
        let budget = budget + (legs * impact.time / state.tuning.timestep) as u16;
        ledger.chatter <= budget && ledger.impacts <= IMPACT_BUDGET
    }

    /// Keeps a character or a kinematic body at its proven pose for the rest of the step.
    pub(super) fn hold(
        &mut self,
        Scene { state, legs, report, .. }: &mut Scene<'_>,
        body: u32,
        now: f32,
    ) {
        let (timestep, own) = (state.tuning.timestep, &state.bodies.states[body]);
        debug_assert!(matches!(own.kind, BodyKind::Character | BodyKind::Kinematic));
        if !std::mem::replace(&mut self.ledgers[own.slot as usize].is_held, true) {
            legs.turn(&mut state.bodies, body, now, (Vector::ZERO, NO_SPIN), timestep);
            self.changed.push(body);
            report.held_time += f64::from(timestep - now);
        }
    }

    /// Looks along the new paths for what is in their way.
    pub(super) fn certify_again(
        &mut self,
        Scene { state, supports, .. }: &mut Scene<'_>,
        now: f32,
    ) {
        let State { bodies, broad, contacts, tuning, .. } = &mut **state;
        if !self.changed.is_empty() {
            self.ledgers.resize(bodies.awake.len(), Ledger::default());
        }
        let slot = |body: u32| bodies.states[body].slot as usize;
        self.changed
            .retain(|&body| !std::mem::replace(&mut self.ledgers[slot(body)].is_pending, true));
        self.unproven.clear();
        for (done, &body) in self.changed.iter().enumerate() {
            // A body that is still to come will find this one, once its own box is right.
            let is_to_come = |other: u32| match &self.changed[done..] {
                few @ ([_] | [_, _]) => few.contains(&other),
                _ => self.ledgers.get(slot(other)).is_some_and(|own| own.is_pending),
            };
            for &collider in &bodies.states[body].colliders {
                broad.follow(bodies, collider, tuning, &mut self.neighbours);
                for &pair in &self.neighbours {
                    let other = bodies.colliders[pair[0]].body;
                    if bodies.response(pair) == Response::Collide
                        && !is_to_come(other)
                        && (self.zones.is_empty() || !self.zones.exempts(bodies, [other, body]))
                    {
                        self.unproven.push(pair);
                    }
                }
            }
            self.ledgers[slot(body)].is_pending = false;
        }
        let is_pinched = &|body| self.ledgers.get(slot(body)).is_some_and(|own| own.is_pinched);
        let policy = Policy { bodies, supports, tuning, is_after_impact: true, is_pinched };
        let (prover, pairs) = (Prover { bodies, contacts, tuning, policy, now }, &self.unproven);
        let prove = |&pair: &[u32; 2]| prover.pair(pair, false);
        if pairs.len() <= FEW_PAIRS || at_hand() == 1 {
            return pairs.iter().filter_map(prove).for_each(|hit| self.queue.push(hit));
        }
        self.hits.fill(pairs.len(), run_among(pairs.len(), RUN), |range, hits| {
            hits.extend(pairs[range].iter().filter_map(prove));
        });
        self.hits.drain().for_each(|hit| self.queue.push(hit));
    }

    /// What the solver built up against a jam is no start for the next step.
    fn finish_zones(&self, Scene { state, report, .. }: &mut Scene<'_>) {
        report.held_time += self.zones.finish(state);
        for contact in state.contacts.iter_mut() {
            if contact.bodies.iter().any(|&body| self.zones.holds(state.bodies.states[body].slot)) {
                contact.manifolds.iter_mut().for_each(|own| own.restart());
            }
        }
    }
}

/// Raises the events of an impact, unless it only marks the end of what was proven.
pub(super) fn announce(state: &mut State, impact: &Impact, outcome: &Outcome) {
    let State { bodies, contacts, events, tuning, .. } = state;
    let Impact { colliders, pieces, time, point, normal, .. } = *impact;
    let Outcome { closing_speed, impulse, parts: parts_at_once, .. } = *outcome;
    if impact.separation <= bodies.tolerance(colliders, tuning).slop {
        let arrival = Arrival {
            colliders,
            pieces,
            time,
            point,
            normal,
            closing_speed,
            impulse,
            parts_at_once,
        };
        contacts.begin(arrival, bodies, events, tuning);
    }
}
