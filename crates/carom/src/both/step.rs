//! The step: propose, certify, commit.
//!
//! The guarantee is that at every instant, no colliding pair of pieces overlaps by more than its
//! allowance, which keeps every obstacle from the centre of a dynamic piece. The solver only
//! proposes paths, and may be wrong. Nothing moves along a path until every pair on it is proven
//! safe.

use super::body::{Legs, Report};
use super::ccd::{Crowds, Impacts, Sweep};
use super::character::Characters;
use super::field::Ambience;
use super::narrow_phase::{NarrowPhase, Sensors};
use super::solver::{IslandFinder, Solver, commit};
use super::state::State;
use crate::base::stage::Stage;
use crate::base::threads;
use crate::base::tuning::SETTLING;

/// Is told as each stage of a step ends. A crowd goes through some stages more than once.
pub(crate) type Observer<'a> = dyn FnMut(Stage, &State, &Legs) + Send + 'a;

/// With fewer awake bodies and contacts than this, handing the step to another thread costs more
/// than it gains.
const FEW_BODIES: usize = 256;

/// The stages, and the memory that they reuse.
#[derive(Debug, Default)]
pub(crate) struct Stepper {
    ambience: Ambience,
    characters: Characters,
    narrow_phase: NarrowPhase,
    islands: IslandFinder,
    solver: Solver,
    sweep: Sweep,
    crowds: Crowds,
    impacts: Impacts,
    sensors: Sensors,
    legs: Legs,
}

impl Stepper {
    /// Takes one step, and adds what happened to `report`.
    pub(crate) fn step(&mut self, state: &mut State, report: &mut Report, done: &mut Observer) {
        threads::enter_with((state.bodies.awake.len() + state.contacts.len()) / FEW_BODIES, || {
            self.legs.clear();
            self.find_contacts(state);
            done(Stage::Contacts, state, &self.legs);
            self.propose_and_certify(state, done);
            self.impacts.resolve(&self.sweep.hits, &self.solver, state, &mut self.legs, report);
            self.characters.land(state, &mut self.legs);
            done(Stage::Impacts, state, &self.legs);
            self.commit(state, report);
            done(Stage::Commit, state, &self.legs);
        });
    }

    fn find_contacts(&mut self, state: &mut State) {
        state.stalls.pause(&mut state.bodies, &state.contacts, &mut state.events);
        self.ambience.apply(state);
        self.characters.ready(state);
        // They go before they meet any other, so that nothing spreads.
        for body in commit::runaways(&mut state.bodies, state.gravity, state.tuning.timestep) {
            state.quarantine(body);
        }
        state.ready_mechanisms();
        let State { bodies, mechanisms, broad, contacts, inside, sleepers, events, .. } = state;
        let setting = (state.gravity, &state.tuning);
        Sensors::drop_edited(inside, bodies, events);
        self.narrow_phase.update((bodies, mechanisms), broad, contacts, events, setting);
        for body in self.narrow_phase.met() {
            if bodies.states[body].is_dynamic() {
                sleepers.wake(body, bodies, broad, contacts);
            }
        }
        self.narrow_phase.finish(bodies, broad, contacts, events, setting);
        self.islands.put_to_sleep(sleepers, bodies, broad, contacts, mechanisms);
    }

    /// Gives every awake body a path, and finds the hits along those paths.
    fn propose_and_certify(&mut self, state: &mut State, done: &mut Observer) {
        self.characters.lend(state);
        let State { bodies, contacts, joints, mechanisms, stalls, events, gravity, tuning, .. } =
            state;
        self.solver.propose(bodies, contacts, (mechanisms, joints), (*gravity, tuning));
        let torn = stalls.stop_tows(bodies, mechanisms, events, tuning);
        if !torn.is_empty() {
            self.solver.propose_again(
                &torn,
                bodies,
                contacts,
                (mechanisms, joints),
                (*gravity, tuning),
            );
        }
        self.characters.start(state, None);
        for round in 0..=SETTLING.0 {
            done(Stage::Solver, state, &self.legs);
            state.broad.find_candidates(&state.bodies, state.contacts.len(), &state.tuning);
            done(Stage::Candidates, state, &self.legs);
            let State { bodies, broad, contacts, tuning, .. } = &*state;
            self.sweep.certify(
                bodies,
                broad.apart(),
                contacts,
                self.solver.supports(),
                tuning,
                round > 0,
            );
            done(Stage::Certify, state, &self.legs);
            if round == SETTLING.0
                || !self.crowds.foresee(&self.sweep.hits, round, &self.solver, state)
            {
                break;
            }
            let State { bodies, contacts, joints, mechanisms, gravity, tuning, .. } = state;
            let (due, jointed) = (self.crowds.due(), (mechanisms, &*joints));
            self.solver.propose_again(due, bodies, contacts, jointed, (*gravity, tuning));
            let supports = self.solver.supports();
            let is_fresh = |slot: u32| supports.get(slot as usize).is_some_and(|own| own.is_fresh);
            self.characters.start(state, Some(&is_fresh));
        }
        self.solver.finish(&mut state.bodies);
        self.characters.take_back(state);
        self.ambience.restore(state);
        state.contacts.begin_solved(&state.bodies, &mut state.events, state.tuning.timestep);
    }

    /// Moves every body to the end of its path.
    fn commit(&mut self, state: &mut State, report: &mut Report) {
        let State { bodies, broad, contacts, inside, sleepers, stalls, events, tuning, .. } = state;
        self.sensors.sweep(inside, (bodies, &self.legs), broad, events, tuning);
        sleepers.any_rested = commit::finish_paths(
            bodies,
            self.solver.supports(),
            state.may_sleep,
            (state.gravity, tuning),
        );
        stalls.resume(events.pending(), bodies, (broad, contacts, &state.mechanisms), tuning);
        state.mechanisms.store(bodies, &mut state.joints, events);
        events.publish(report);
        events.epoch += f64::from(tuning.timestep);
        (events.steps, report.steps) = (events.steps + 1, report.steps + 1);
        self.islands.report(bodies, report);
    }
}
