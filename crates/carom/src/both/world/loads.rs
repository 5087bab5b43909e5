//! The forces that the game has given, and the share of them that falls in each step.

use rustc_hash::FxHashMap;

use super::dim::{Spin, Vector, spin_to_array};
use super::state::State;
use crate::base::codec::{plain, record};
use crate::base::error::amount;
use crate::base::id::BodyId;

/// A force at the centre of mass, and a torque.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Load {
    pub(super) force: Vector,
    pub(super) torque: Spin,
}

impl Load {
    fn add(&mut self, other: Self, share: f32) {
        self.force += other.force * share;
        self.torque += other.torque * share;
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Loads {
    /// What the game has added since the last frame or step.
    added: Load,
    /// What acts throughout the frame that is being stepped.
    frame: Load,
    /// The part of the next step that earlier frames have filled.
    carried: Load,
}

/// Gives each step the mean of the forces over its own time, so that their impulse is the same at
/// any frame rate. Each body's sum is its own, so the order of the map changes nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Forces(FxHashMap<BodyId, Loads>);

plain!(Load { force, torque }, |own: &Load| {
    amount("torque", spin_to_array(own.torque * 1e-4))
        .and(amount("force", (own.force * 1e-4).to_array()))
});
record!(Loads { added, frame, carried });
plain!(Forces { 0 });

impl Forces {
    /// What has been added so far acts throughout the frame that begins.
    pub(super) fn begin_frame(&mut self) {
        self.0.values_mut().for_each(|loads| loads.frame = std::mem::take(&mut loads.added));
    }

    /// The frame's forces fill this share of the next step.
    pub(super) fn carry(&mut self, share: f32) {
        self.0.values_mut().for_each(|loads| loads.carried.add(loads.frame, share));
    }

    pub(super) fn end_frame(&mut self) {
        self.0.retain(|_, loads| {
            loads.frame = Load::default();
            loads.next() != Load::default()
        });
    }

    /// Hands the bodies their loads for the step that begins.
    pub(super) fn apply(&mut self, state: &mut State) {
        self.0.retain(|body, loads| {
            if let Some(body) = state.bodies.states.find(body.0)
                && let state = &mut state.bodies.states[body]
                && state.is_awake()
            {
                Load { force: state.force, torque: state.torque } = loads.next();
            }
            (loads.added, loads.carried) = Default::default();
            loads.frame != Load::default()
        });
    }

    /// What would act on a body if a step were taken now.
    pub(super) fn on(&self, body: BodyId) -> Load {
        self.0.get(&body).map(Loads::next).unwrap_or_default()
    }

    pub(super) fn add(&mut self, body: BodyId, load: Load) {
        self.0.entry(body).or_default().added.add(load, 1.0);
    }

    pub(super) fn forget(&mut self, body: BodyId) {
        self.0.remove(&body);
    }
}

impl Loads {
    fn next(&self) -> Load {
        let mut sum = self.added;
        sum.add(self.carried, 1.0);
        sum
    }
}
