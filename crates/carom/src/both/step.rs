//! The step: propose, certify, commit.
//!
//! The guarantee is that at every instant, no colliding pair of pieces overlaps by more than its
//! allowance: half the least inner radius among its dynamic pieces. The solver only proposes
//! paths, and may be wrong. Nothing moves along a path until every pair on it is proven safe.

use super::body::{Bodies, EventLog, Report};
use super::broad_phase::BroadPhase;
use super::ccd::{Impacts, Legs};
use super::dim::Vector;
use super::narrow_phase::{contacts::Contacts, sensors::Sensors};
use super::solver::{Islands, Solver};
use crate::base::stage::Stage;
use crate::base::threads;
use crate::base::tuning::Tuning;

/// Is told as each stage of a step ends.
pub(crate) type Observer<'a> = dyn FnMut(Stage, &State, &Legs) + Send + 'a;

/// With fewer awake bodies than this, handing the step to another thread costs more than it gains.
const FEW_BODIES: usize = 256;

/// What lasts from one step to the next.
#[derive(Clone, Debug)]
pub(crate) struct State {
    pub(crate) tuning: Tuning,
    pub(crate) gravity: Vector,
    pub(crate) may_sleep: bool,
    pub(crate) bodies: Bodies,
    pub(crate) broad: BroadPhase,
    pub(crate) contacts: Contacts,
    pub(crate) islands: Islands,
    pub(crate) events: EventLog,
}

impl State {
    pub(crate) fn new(tuning: Tuning, gravity: Vector, may_sleep: bool) -> Self {
        let (bodies, broad, contacts, islands, events) = Default::default();
        Self { tuning, gravity, may_sleep, bodies, broad, contacts, islands, events }
    }
}

/// The stages, and the memory that they reuse.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stepper {
    solver: Solver,
    pub(crate) impacts: Impacts,
    sensors: Sensors,
}

impl Stepper {
    /// Takes one step, and adds what happened to `report`.
    pub(crate) fn step(&mut self, state: &mut State, report: &mut Report, done: &mut Observer) {
        threads::enter(state.bodies.awake.len() > FEW_BODIES, || {
            self.plan(state, report, done);
            self.commit(state, report);
            done(Stage::Commit, state, &self.impacts.legs);
        });
    }

    /// Gives every awake body a path through the step that is proven safe.
    pub(crate) fn plan(&mut self, state: &mut State, report: &mut Report, done: &mut Observer) {
        state.ready_characters();
        state.quarantine_runaways();
        self.sensors.drop_edited(state);
        state.find_contacts();
        state.put_islands_to_sleep();
        done(Stage::Contacts, state, &self.impacts.legs);
        self.solver.propose(state);
        state.start_characters();
        done(Stage::Solver, state, &self.impacts.legs);
        state.broad.find_candidates(&state.bodies, state.contacts.len(), &state.tuning);
        done(Stage::Candidates, state, &self.impacts.legs);
        self.impacts.certify(state, self.solver.supports());
        done(Stage::Certify, state, &self.impacts.legs);
        self.impacts.resolve(state, report);
        state.land_characters(&mut self.impacts.legs);
        done(Stage::Impacts, state, &self.impacts.legs);
    }

    /// Moves every body to the end of its path.
    pub(crate) fn commit(&mut self, state: &mut State, report: &mut Report) {
        self.sensors.sweep(state, &self.impacts.legs);
        state.finish_paths(self.solver.supports());
        state.events.publish(report);
        state.events.epoch += f64::from(state.tuning.timestep);
        report.steps += 1;
    }
}
