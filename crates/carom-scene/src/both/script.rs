//! The `actions` of a scene, in the order of their steps.

use std::hash::Hash;
use std::sync::Arc;

use carom::BodyId;
use foldhash::HashMap;
use serde::Serialize;
use serde_json::{Value, json};

use super::body;
use super::dim::engine::Replay;
use super::dim::engine::World;
use super::format::{self, Action, JointAction};
use super::shapes::Shapes;
use crate::error::Result;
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

    pub(super) fn written(&self) -> impl Iterator<Item = (Id, Value)>
    where
        A: Serialize,
    {
        self.cues[self.done..].iter().map(|(id, action)| (*id, json!(action)))
    }

    /// Takes the next cue, if it comes before the step `next`.
    pub(super) fn take_due(&mut self, next: u64) -> Option<(Id, A)> {
        let &cue = self.cues.get(self.done).filter(|(_, action)| action.step() <= next)?;
        self.done += 1;
        Some(cue)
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
    in_order.sort_by_cached_key(|(action, _)| action.step);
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

/// The calls of a replay that have yet to be made.
#[derive(Clone)]
pub(super) struct Playback {
    pub(super) replay: Replay,
    /// The count of steps before which the last were made.
    pub(super) made_before: Option<u64>,
    pub(super) is_true: Option<bool>,
}

impl Playback {
    pub(super) fn steps(&self) -> u64 {
        self.replay.steps()
    }
}
