//! Makes the calls of a scene's `actions`, each before its step.

use carom::{BodyId, JointId};
use serde_json::Value;

use super::format::Refusal;
use super::joint;
use super::scene::Scene;
use crate::error::{Error, Result, quoted};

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
