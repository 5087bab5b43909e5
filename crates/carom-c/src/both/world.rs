//! A world, and the game loop.

use std::ops::{Deref, DerefMut};

use super::*;

pub(super) const KINDS: Choices<engine::BodyKind> = Choices(&[
    (BODY_STATIC, engine::BodyKind::Static),
    (BODY_KINEMATIC, engine::BodyKind::Kinematic),
    (BODY_DYNAMIC, engine::BodyKind::Dynamic),
    (BODY_CHARACTER, engine::BodyKind::Character),
]);

/// The handle of a world.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct World {
    pub bits: u64,
}
handle!(World for Named);

/// A world with the names of its scene, if it came from one.
#[derive(Clone)]
pub(crate) struct Named(pub(super) Scene);

impl Named {
    pub(super) fn new(world: engine::World) -> Self {
        Self(Scene::new(world))
    }

    pub(super) fn live_body(&self, body: carom::BodyId) -> Result<engine::BodyRef<'_>> {
        self.body(body).ok_or_else(|| Error::removed("body"))
    }
}

impl Deref for Named {
    type Target = engine::World;

    fn deref(&self) -> &engine::World {
        &self.0.world
    }
}

impl DerefMut for Named {
    fn deref_mut(&mut self) -> &mut engine::World {
        &mut self.0.world
    }
}

/// Start from `world_settings_default`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WorldSettings {
    pub gravity: Vector,
    /// Scales the tolerances that are in metres: 16 for a game in pixels with 16 to the metre.
    pub units_per_meter: f32,
    /// The length of a step in seconds.
    pub timestep: f32,
    /// The fewest times that resting contacts are solved in a step.
    pub substeps: u32,
    /// The most steps that `world_advance` takes at once. It drops the rest of a longer frame.
    pub max_steps_per_frame: u32,
    /// Whether bodies at rest may sleep.
    pub sleep: bool,
}

impl From<&engine::World> for WorldSettings {
    fn from(world: &engine::World) -> Self {
        let rest = world.settings();
        Self {
            gravity: world.gravity().into(),
            units_per_meter: world.units_per_meter(),
            timestep: world.timestep(),
            substeps: rest.substeps,
            max_steps_per_frame: rest.max_steps_per_frame,
            sleep: rest.sleep,
        }
    }
}

/// What the last call that stepped a world did.
#[repr(C)]
pub struct Report {
    pub steps: u32,
    pub impacts: u64,
    /// Seconds for which bodies were stood still to stay safe, summed over the bodies.
    pub held_time: f64,
}

export!(
    /// Metres, no gravity, and 60 steps a second.
    fn world_settings_default() -> WorldSettings {
        (&engine::World::new()).into()
    }

    /// An empty world.
    fn world_new(settings: In<WorldSettings>, made: Out<World>) -> Result {
        let builder = engine::World::builder()
            .gravity(settings.gravity)
            .units_per_meter(settings.units_per_meter)
            .timestep(settings.timestep)
            .substeps(settings.substeps)
            .max_steps_per_frame(settings.max_steps_per_frame)
            .sleep(settings.sleep);
        made.give(Named::new(builder.build()?))
    }

    /// Destroys a world with all that is in it.
    fn world_destroy(world: World) -> Result {
        world.destroy()
    }

    /// Takes one step.
    fn world_step(world: World) -> Result {
        world.write()?.step();
        Ok(())
    }

    /// Takes as many steps as a frame of `seconds` has earned, which may be none. Draw each body at
    /// its smooth pose.
    fn world_advance(world: World, seconds: f32) -> Result {
        world.write()?.advance(seconds)?;
        Ok(())
    }

    /// For a game that calls `world_step` itself: how far the smooth poses are from before the last
    /// step, at 0, to after it, at 1.
    fn world_set_blend(world: World, blend: f32) -> Result {
        Ok(world.write()?.set_blend(blend)?)
    }

    fn world_report(world: World, report: Out<Report>) -> Result {
        let world = world.read()?;
        let own = world.report();
        report.give(Report {
            steps: own.steps(),
            impacts: own.impacts(),
            held_time: own.held_time(),
        })
    }

    /// Seconds stepped since the world was made.
    fn world_time(world: World, time: Out<f64>) -> Result {
        time.give(world.read()?.time())
    }

    fn world_settings(world: World, settings: Out<WorldSettings>) -> Result {
        settings.give(&**world.read()?)
    }

    /// Changes gravity, and wakes every body.
    fn world_set_gravity(world: World, gravity: Vector) -> Result {
        Ok(world.write()?.set_gravity(gravity)?)
    }

    fn world_set_timestep(world: World, timestep: f32) -> Result {
        Ok(world.write()?.set_timestep(timestep)?)
    }

    /// The absolute position that every `float` position counts from.
    fn world_origin(world: World, origin: Out<DVector>) -> Result {
        origin.give(world.read()?.origin())
    }

    /// Moves that, which changes no result. `shift` is what to add to the positions that the game
    /// holds.
    fn world_set_origin(world: World, origin: DVector, shift: MaybeOut<Vector>) -> Result {
        shift.give(world.write()?.set_origin(origin)?)
    }
);
