//! Impacts in time order. Each changes some paths, and those are then certified again.

use super::body::{Bodies, BodyKind, Event, Legs, Report, Response};
use super::cluster::{Access, Cluster, Outcome, Setting, Strain};
use super::dim::{NO_SPIN, Vector};
use super::flush::true_normal;
use super::forecast::Forecasts;
use super::ledger::Ledger;
use super::leg_ends::LegEnds;
use super::links::Links;
use super::narrow_phase::Arrival;
use super::policy::Policy;
use super::proof::{Impact, Prover};
use super::queue::Queue;
use super::solver::{Solver, Support};
use super::state::State;
use super::zones::{Carrier, Paths, Zones};
use crate::base::each::Each;
use crate::base::id::NONE;
use crate::base::threads::{Gather, MAY_FORK, at_hand, run_among};
use crate::base::tuning::{ISLAND_BUDGET, JAM_COST};

/// With no more awake bodies than this, reading ahead of the impacts costs more than it gains.
const CACHED_BODIES: usize = 16_384;

/// Pairs for one thread at a time, and as many as are proven before another thread has woken.
const RUN: usize = 64;
const FEW_PAIRS: usize = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Impacts {
    pub(super) queue: Queue,
    pub(super) leg_ends: LegEnds,
    pub(super) ledgers: Vec<Ledger>,
    /// For each island, how many more paths its impacts may change before they must hurry.
    budgets: Vec<u32>,
    is_hurried: bool,
    pub(super) links: Links,
    cluster: Cluster,
    pub(super) zones: Zones,
    /// The bodies whose paths the present impact has changed.
    pub(super) changed: Vec<u32>,
    neighbours: Vec<[u32; 2]>,
    /// The pairs that those paths may meet, and their hits.
    unproven: Vec<[u32; 2]>,
    hits: Gather<Impact>,
    pub(super) forecasts: Forecasts,
    /// The impacts that were looked at for the last forecasts.
    pub(super) coming: Vec<Impact>,
}

/// What the impacts read and write.
pub(super) struct Scene<'a> {
    pub(super) state: &'a mut State,
    pub(super) legs: &'a mut Legs,
    pub(super) report: &'a mut Report,
    pub(super) supports: &'a [Support],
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
        self.forecasts.clear();
        self.coming.clear();
        let has_help = MAY_FORK && at_hand() > 1;
        let scene = &mut Scene { state, legs, report, supports: solver.supports() };
        self.start_legs(scene);
        loop {
            self.turn_legs(scene, foreseen);
            let Some(impact) = self.queue.pop(foreseen) else { break };
            if scene.state.bodies.awake.len() > CACHED_BODIES {
                self.read_ahead(scene.state, foreseen);
            }
            let Some(pair) = impact.bodies_if_due(&scene.state.bodies) else { continue };
            let state = &mut *scene.state;
            for body in pair {
                if state.bodies.states[body].is_dynamic() {
                    state.wake(body);
                }
            }
            self.ledgers.resize(state.bodies.awake.len(), Ledger::default());
            self.changed.clear();
            let islands = islands_of(&state.bodies, scene.supports, pair);
            self.is_hurried = self.is_spent(islands);
            if has_help {
                self.forecast(scene, &impact, foreseen);
            }
            match pair
                .iter()
                .position(|&body| scene.state.bodies.states[body].kind == BodyKind::Character)
            {
                Some(side) => {
                    self.forecasts.void();
                    self.meet_character(scene, &impact, pair, side);
                }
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

    pub(super) fn is_spent(&self, islands: [usize; 2]) -> bool {
        islands.iter().any(|&island| self.budgets.get(island) == Some(&0))
    }

    #[inline]
    pub(super) fn ledgers_of(&self, bodies: &Bodies, pair: [u32; 2]) -> [Ledger; 2] {
        pair.each(|body| {
            self.ledgers.get(bodies.states[body].slot as usize).copied().unwrap_or_default()
        })
    }

    fn strain_of(&self, bodies: &Bodies, pair: [u32; 2]) -> Strain {
        strain(self.ledgers_of(bodies, pair), self.is_hurried)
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
            let strain = self.strain_of(&scene.state.bodies, pair);
            let (impact, outcome) = match self.forecasts.take(scene.state, impact, strain) {
                Some((impact, outcome, cluster)) => {
                    apply(cluster, &impact, scene, &mut self.links, &mut self.changed);
                    (impact, outcome)
                }
                None => {
                    let impact = true_normal(scene.state, impact);
                    (impact, self.exchange_impulses(scene, &impact, pair))
                }
            };
            if outcome.is_lively && impact.sinking_speed == 0.0 {
                self.note_rally(scene.state, pair);
            }
            if outcome.is_jammed {
                self.note_jam(scene.state, pair);
            }
            return announce(scene.state, &impact, &outcome);
        }
        let (zones, mut paths) = self.zones_at(scene, impact.time);
        if let Some(trapper) = zones.absorb(impact, &mut paths) {
            self.block(scene, trapper, impact.time);
        }
        announce(scene.state, impact, &Outcome::default());
    }

    fn note_rally(&mut self, State { bodies, .. }: &State, pair: [u32; 2]) {
        for side in (0..2).filter(|&side| bodies.states[pair[side]].is_dynamic()) {
            self.ledgers[bodies.states[pair[side]].slot as usize].note_rally(pair[1 - side]);
        }
    }

    fn note_jam(&mut self, State { bodies, .. }: &State, pair: [u32; 2]) {
        let states = pair.each(|body| &bodies.states[body]);
        for own in states.iter().filter(|own| own.is_dynamic()) {
            self.ledgers[own.slot as usize].chatter += JAM_COST;
        }
        if states.iter().any(|own| own.kind == BodyKind::Kinematic && own.moves()) {
            self.forecasts.void();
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
        let strain = self.strain_of(&scene.state.bodies, pair);
        let access = Access::Sole(scene.state, &mut self.links);
        let outcome = self.cluster.resolve(access, impact, Setting { zones: &self.zones, strain });
        apply(&self.cluster, impact, scene, &mut self.links, &mut self.changed);
        let moved =
            self.cluster.bodies().filter(|&body| scene.state.bodies.states[body].is_dynamic());
        self.forecasts.note(&scene.state.bodies, moved);
        let Scene { state, legs, .. } = scene;
        self.cluster.release_mechanisms(state, |state, index| {
            self.leg_ends.turn(state, legs, index, impact.time, &mut self.changed);
        });
        outcome.unwrap_or_default()
    }

    pub(super) fn zones_at<'a>(
        &'a mut self,
        scene: &'a mut Scene<'_>,
        now: f32,
    ) -> (&'a mut Zones, Paths<'a>) {
        self.forecasts.void();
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
        let slot = state.bodies.states[body].slot;
        let ledger = &mut self.ledgers[slot as usize];
        !ledger.is_held
            && !self.zones.holds(slot)
            && ledger.charge(state, body, impact, self.is_hurried)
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
        let State { bodies, broad, tuning, .. } = &mut **state;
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
        self.forecasts.spare(bodies, &mut self.unproven, |hit| self.queue.push(hit));
        self.forecasts.note(bodies, self.changed.iter().copied());
        let is_pinched = &|body| is_pinched(&self.ledgers, &state.bodies, body);
        let (prover, pairs) = (prover(state, supports, is_pinched, now), &self.unproven);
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

/// Puts the bodies of a solved cluster on their new paths, and lists those in `changed`.
fn apply(
    cluster: &Cluster,
    impact: &Impact,
    Scene { state, legs, .. }: &mut Scene<'_>,
    links: &mut Links,
    changed: &mut Vec<u32>,
) {
    if cluster.has_read_links() {
        links.note_contacts(&state.bodies, &mut state.contacts);
    }
    links.note(&state.bodies, impact);
    for (body, motion) in cluster.turns() {
        legs.turn(&mut state.bodies, body, impact.time, motion, state.tuning.timestep);
        changed.push(body);
    }
    cluster.apply(state);
}

#[inline]
pub(super) fn islands_of(bodies: &Bodies, supports: &[Support], pair: [u32; 2]) -> [usize; 2] {
    let supports = pair.each(|body| supports.get(bodies.states[body].slot as usize));
    supports.each(|own| own.map_or(NONE, |own| own.island) as usize)
}

#[inline]
pub(super) fn strain([a, b]: [Ledger; 2], is_hurried: bool) -> Strain {
    Strain { chatter: a.chatter.max(b.chatter), slides: a.slides.max(b.slides), is_hurried }
}

#[inline]
pub(super) fn is_pinched(ledgers: &[Ledger], bodies: &Bodies, body: u32) -> bool {
    ledgers.get(bodies.states[body].slot as usize).is_some_and(|own| own.is_pinched)
}

#[inline]
pub(super) fn prover<'a>(
    State { bodies, contacts, tuning, .. }: &'a State,
    supports: &'a [Support],
    is_pinched: &'a (dyn Fn(u32) -> bool + Sync),
    now: f32,
) -> Prover<'a> {
    let policy = Policy { bodies, supports, tuning, is_after_impact: true, is_pinched };
    Prover { bodies, contacts, tuning, policy, now, turned: &[] }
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
