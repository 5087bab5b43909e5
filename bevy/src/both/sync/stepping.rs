//! One step.

use bevy_time::{Fixed, Time};

use super::Syncer;
use super::components::Joint;
use super::engine::Event;
use super::events::Happening;
use super::faults;
use super::state::{Physics, lift_pose, lower_pose};
use crate::Error;

impl Syncer<'_, '_> {
    pub(super) fn step(&mut self, time: &Time<Fixed>) {
        self.rewind();
        let (world, timestep) = (&mut self.physics.world, time.timestep().as_secs_f32());
        if timestep != world.timestep()
            && let Err(error) = world.set_timestep(timestep)
        {
            return log::error!("Time<Fixed>: {error}");
        }
        self.steer(time.overstep_fraction());
        self.physics.world.step();
        let carried = self.write_moved();
        self.wait_at_goals();
        self.write_riders(carried);
        self.gather_events();
    }

    /// Sends each kinematic body with a goal over its share of the way. A goal from the last frame is
    /// due as this one ends, `overstep` steps after this step, which keeps its speed even.
    fn steer(&mut self, overstep: f32) {
        let Physics { world, links, .. } = &mut *self.physics;
        let mut steered = std::mem::take(&mut links.steered);
        steered.sort_unstable();
        steered.dedup();
        steered.retain(|&id| {
            let (Ok(mut body), Some(link)) = (world.body_mut(id), links.body_mut(id)) else {
                return false;
            };
            let Some(goal) = &mut link.goal else { return false };
            let (reached, due) = (goal.reached, goal.due.unwrap_or(1.0 + overstep));
            let is_timed_by_step = goal.due.replace(due - 1.0) == Some(1.0);
            link.previous = lift_pose(reached);
            let aim = lower_pose(link.pose_at((due > 1.0).then(|| due.recip())));
            let outcome = body.set_pose(reached).and_then(|()| body.steer_to(aim));
            self.faults.check(link.entity, "Transform", outcome);
            // A transform that is moved in every frame is where it belongs already.
            let start = if is_timed_by_step { link.previous } else { link.current };
            (link.previous, link.current) = (start, start);
            link.goal.take_if(|_| due <= 1.0);
            due > 1.0
        });
        links.steered = steered;
    }

    fn wait_at_goals(&mut self) {
        let Physics { world, links, .. } = &mut *self.physics;
        for index in 0..links.steered.len() {
            let id = links.steered[index];
            if let (Ok(mut body), Some(link)) = (world.body_mut(id), links.body_mut(id))
                && let Some(goal) = &mut link.goal
            {
                goal.reached = body.view().pose();
                self.faults.check(
                    link.entity,
                    "Transform",
                    body.set_pose(lower_pose(link.current)),
                );
            }
        }
    }

    fn gather_events(&mut self) {
        let Physics { world, links, .. } = &mut *self.physics;
        for event in world.step_events() {
            self.watch.happenings.extend(Happening::of(event, links));
            match *event {
                Event::Broken { joint, .. } => {
                    if let Some(entity) = links.joints.remove(&joint) {
                        self.commands.entity(entity).try_remove::<Joint>();
                    }
                }
                Event::Quarantined { body, .. } => {
                    let error =
                        Error::new("its numbers ran out of range; move it to bring it back");
                    if let Some(link) = links.body(body) {
                        faults::log(&self.names, link.entity, "RigidBody", &error);
                    }
                }
                _ => {}
            }
        }
        links.departed.clear();
    }
}
