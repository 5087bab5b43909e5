//! Makes the calls of a scene's `actions`, each before its step.

use std::hash::Hash;
use std::sync::Arc;

use carom::{BodyId, JointId};
use foldhash::HashMap;
use serde::Serialize;
use serde_json::{Value, json};

use super::dim::engine::World;
use super::format::{self, Action, JointAction, Refusal};
use super::scene::Scene;
use super::shapes::Shapes;
use super::{body, joint};
use crate::error::{Error, Result, quoted};
use crate::json::Node;

/// An action of a body or of a joint.
pub(super) trait Timed: Copy {
    fn step(&self) -> u64;
    fn before(self, step: u64) -> Self;
}

macro_rules! timed {
    ($($action:ty),*) => {$(
        impl Timed for $action {
            fn step(&self) -> u64 {
                self.step
            }

            fn before(self, step: u64) -> Self {
                Self { step, ..self }
            }
        }
    )*};
}

timed!(Action, JointAction);

#[derive(Clone)]
pub(super) struct Script<Id, A> {
    /// By step, and then in the order of the file.
    cues: Arc<Vec<(Id, A)>>,
    done: usize,
}

impl<Id, A> Default for Script<Id, A> {
    fn default() -> Self {
        Self { cues: Arc::default(), done: 0 }
    }
}

impl<Id: Copy + Eq + Hash, A: Timed> Script<Id, A> {
    pub(super) fn new(mut cues: Vec<(Id, A)>) -> Self {
        cues.sort_by_cached_key(|(_, action)| action.step());
        Self { cues: Arc::new(cues), done: 0 }
    }

    /// From cues whose ids are numbers.
    pub(super) fn of_cues(cues: Vec<(u64, A)>, id: fn(u64) -> Option<Id>) -> Self {
        Self::new(cues.into_iter().filter_map(|(bits, action)| Some((id(bits)?, action))).collect())
    }

    /// Those that are to come, in that form.
    pub(super) fn cues(&self, bits: fn(Id) -> u64) -> impl Iterator<Item = (u64, A)> {
        self.cues[self.done..].iter().map(move |&(id, action)| (bits(id), action))
    }

    /// What each has yet to do, with its steps counted from now.
    pub(super) fn remaining(&self, world: &World) -> HashMap<Id, Vec<A>> {
        let mut remaining = HashMap::<_, Vec<_>>::default();
        for &(id, action) in &self.cues[self.done..] {
            let step = action.step().saturating_sub(world.step_count());
            remaining.entry(id).or_default().push(action.before(step));
        }
        remaining
    }

    fn written(&self) -> impl Iterator<Item = (Id, Value)>
    where
        A: Serialize,
    {
        self.cues[self.done..].iter().map(|(id, action)| (*id, json!(action)))
    }

    /// Takes the next cue, if it comes before the step `next`.
    fn take_due(&mut self, next: u64) -> Option<(Id, A)> {
        let &cue = self.cues.get(self.done).filter(|(_, action)| action.step() <= next)?;
        self.done += 1;
        Some(cue)
    }
}

impl Scene {
    /// The `actions` that are still to come, as the file writes them and in their order, for a host
    /// that makes the calls itself: those of the bodies, and those of the joints.
    pub fn actions(
        &self,
    ) -> (impl Iterator<Item = (BodyId, Value)>, impl Iterator<Item = (JointId, Value)>) {
        (self.script.written(), self.joint_script.written())
    }

    /// Makes the calls of the file's `actions`, or of a replay, that are due before the next step, each once. A game
    /// that steps [`world`](Self::world) itself calls this first; a
    /// [`Simulation`](crate::Simulation) does so for it. Those of bodies come first. The calls of
    /// a body or a joint that is gone are passed over.
    ///
    /// # Errors
    /// The first call that the world refuses, such as a jump by a body that the game has made
    /// static. The other actions are still made.
    pub fn run_actions(&mut self) -> Result<()> {
        self.play_back();
        let (next, mut outcome) = (self.world.step_count() + 1, Ok(()));
        let mut refuse = |name: Option<&str>, step, (key, error): Refusal| {
            let place = format_args!("{key} of {} before step {step}", quoted(name.unwrap_or("")));
            outcome = outcome.clone().and(Err(Error::new(error).at(place)));
        };
        while let Some((id, action)) = self.script.take_due(next) {
            if self.world.body(id).is_some()
                && let Err(refusal) = action.perform(&mut self.world, id)
            {
                refuse(self.name(id), action.step, refusal);
            }
        }
        while let Some((id, action)) = self.joint_script.take_due(next) {
            if self.world.joint(id).is_some()
                && let Err(refusal) = joint::perform(&action, &mut self.world, id)
            {
                refuse(self.joint_name(id), action.step, refusal);
            }
        }
        outcome
    }
}

/// Makes a body's calls on a copy of it, alone in a copy of the `empty` world, so that a bad one is
/// refused with its place as the file is read.
pub(super) fn rehearse<'a>(
    given: &format::Body,
    at: Node<'a>,
    shapes: &mut Shapes<'a>,
    empty: &World,
) -> Result<()> {
    let Some(actions) = &given.actions else { return Ok(()) };
    // A list that grows can take twice what it holds.
    shapes.budget.spend((2 * actions.0.len() * size_of::<(BodyId, Action)>()) as u64, at)?;
    let mut world = empty.clone();
    let id = body::add(given, at, std::iter::empty(), shapes, &mut world)?;
    let mut in_order: Vec<_> = actions.0.iter().zip(at.at("actions").items()?).collect();
    in_order.sort_by_key(|(action, _)| action.step);
    for (action, at) in in_order {
        if action.is_empty() {
            return Err(at.error(r#"an action needs a call beside its "step", such as "jump""#));
        }
        action.perform(&mut world, id).or_else(|(key, error)| at.at(key).check(Err(error)))?;
        if let Some(body) = world.body(id).filter(|_| action.remakes_colliders()) {
            body.colliders().try_for_each(|own| shapes.budget.remake(own.shape(), at))?;
            body::count_solids(body, at, &mut shapes.budget)?;
        }
    }
    Ok(())
}
