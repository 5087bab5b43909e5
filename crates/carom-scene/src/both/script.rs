//! Makes the calls of a scene's `actions`, each before its step.

use std::sync::Arc;

use carom::BodyId;
use foldhash::HashMap;

use super::body;
use super::dim::engine::World;
use super::format::{self, Action};
use super::scene::Scene;
use super::shapes::Shapes;
use crate::error::{Error, Result, quoted};
use crate::json::Node;

#[derive(Clone, Default)]
pub(super) struct Script {
    /// By step, and then in the order of the file.
    cues: Arc<Vec<(BodyId, Action)>>,
    done: usize,
}

impl Script {
    pub(super) fn new(mut cues: Vec<(BodyId, Action)>) -> Self {
        cues.sort_by_cached_key(|(_, action)| action.step);
        Self { cues: Arc::new(cues), done: 0 }
    }

    /// What each body has yet to do, with its steps counted from now.
    pub(super) fn remaining(&self, world: &World) -> HashMap<BodyId, Vec<Action>> {
        let mut remaining = HashMap::<_, Vec<_>>::default();
        for &(id, action) in &self.cues[self.done..] {
            let step = action.step.saturating_sub(steps_taken(world));
            remaining.entry(id).or_default().push(Action { step, ..action });
        }
        remaining
    }
}

impl Scene {
    /// Makes the calls of the file's `actions` that are due before the next step, each once. A game
    /// that steps [`world`](Self::world) itself calls this first; a
    /// [`Simulation`](crate::Simulation) does so for it. A removed body's calls are passed over.
    ///
    /// # Errors
    /// The first call that the world refuses, such as a jump by a body that the game has made
    /// static. The other actions are still made.
    pub fn run_actions(&mut self) -> Result<()> {
        let (next, mut outcome) = (steps_taken(&self.world) + 1, Ok(()));
        while let Some(&(id, ref action)) = self.script.cues.get(self.script.done)
            && action.step <= next
        {
            self.script.done += 1;
            if self.world.body(id).is_some()
                && let Err((key, error)) = action.perform(&mut self.world, id)
            {
                let name = quoted(self.name(id).unwrap_or_default());
                let place = format_args!("{key} of {name} before step {}", action.step);
                outcome = outcome.and(Err(Error::new(error).at(place)));
            }
        }
        outcome
    }
}

fn steps_taken(world: &World) -> u64 {
    (world.time() / f64::from(world.timestep())).round() as u64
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
