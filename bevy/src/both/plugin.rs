//! The plugin, and its settings.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_transform::TransformSystems;

use super::dim::{self, Vector};
use super::state::Physics;
use super::{engine, events, rigs, sync};
use crate::PhysicsSystems;

/// The Earth's, in metres a second squared.
const GRAVITY: f32 = 9.81;

/// Adds physics in this dimension. It steps by `Time<Fixed>`.
#[derive(Clone, Debug)]
#[must_use]
pub struct CaromPlugin {
    gravity: Option<Vector>,
    units_per_meter: f32,
    world: engine::WorldBuilder,
    interpolate: bool,
    schedule: Option<InternedScheduleLabel>,
}

impl Default for CaromPlugin {
    fn default() -> Self {
        let world = engine::World::builder();
        Self { gravity: None, units_per_meter: 1.0, world, interpolate: true, schedule: None }
    }
}

impl CaromPlugin {
    /// In world units a second squared. The default is 9.81 m/s² toward -y.
    pub fn gravity(self, gravity: Vector) -> Self {
        Self { gravity: Some(gravity), ..self }
    }

    /// The scale of the game, such as 16 for one in pixels with 16 to the metre. The default is 1.
    pub fn units_per_meter(self, units_per_meter: f32) -> Self {
        Self { units_per_meter, ..self }
    }

    /// The fewest times that resting contacts are solved in a step. The default is 4.
    pub fn substeps(self, substeps: u32) -> Self {
        Self { world: self.world.substeps(substeps), ..self }
    }

    /// Whether bodies at rest may sleep. The default is true.
    pub fn sleep(self, sleep: bool) -> Self {
        Self { world: self.world.sleep(sleep), ..self }
    }

    /// Whether transforms are drawn between the last two steps. The default is true.
    pub fn interpolate(self, interpolate: bool) -> Self {
        Self { interpolate, ..self }
    }

    /// Takes a step whenever this schedule runs, in place of `FixedPostUpdate`, as a rollback library
    /// needs. Transforms are then not interpolated.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: Some(schedule.intern()), ..self }
    }

    fn world(&self) -> engine::World {
        let gravity = self.gravity.unwrap_or(Vector::NEG_Y * GRAVITY * self.units_per_meter);
        let world = self.world.units_per_meter(self.units_per_meter).gravity(gravity).build();
        world.unwrap_or_else(|error| {
            log::error!("CaromPlugin takes its default settings: {error}");
            Self::default().world()
        })
    }
}

impl Plugin for CaromPlugin {
    fn build(&self, app: &mut App) {
        use PhysicsSystems::{Cameras, Interpolate, Rewind, Step, Sync};

        app.insert_resource(Physics::new(self.world()));
        sync::build(app, self.interpolate && self.schedule.is_none());
        app.configure_sets(PostUpdate, (Sync, Cameras).chain().before(TransformSystems::Propagate))
            .add_systems(PostStartup, sync::sync_physics.before(TransformSystems::Propagate))
            .add_systems(PostUpdate, sync::sync_physics.in_set(Sync));
        if let Some(schedule) = self.schedule {
            app.add_systems(schedule, sync::step.in_set(Step));
        } else {
            let after_steps = Interpolate.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
            app.configure_sets(RunFixedMainLoop, after_steps)
                .add_systems(FixedFirst, sync::rewind.in_set(Rewind))
                .add_systems(FixedPostUpdate, sync::step.in_set(Step))
                .add_systems(RunFixedMainLoop, sync::interpolate.in_set(Interpolate));
        }

        events::build(app);
        rigs::build(app);
        dim::build(app);
        #[cfg(feature = "camera")]
        super::camera::build(app);
        #[cfg(feature = "mesh")]
        super::mesh::build(app);
        #[cfg(feature = "picking")]
        super::picking::build(app);
    }
}
