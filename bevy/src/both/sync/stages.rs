//! The moments of a frame at which the plugin runs, and what it does at each.

use bevy_app::App;
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy_ecs::system::SystemChangeTick;
use bevy_ecs::world::WorldId;
use bevy_time::{Fixed, Time, Virtual};

use super::faults::{self, Faults};
use super::state::{Clock, Physics};
use super::{Syncer, Watch, rollback, scanning};

/// Turns assets and rigs into plain components, just before a sync.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Prepare;

/// A vehicle is tuned to its chassis, so that needs its colliders first.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PrepareSystems {
    Colliders,
    Rigs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    /// After a command: only the bodies and colliders that it touched.
    Absorb,
    Sync,
    Rewind,
    Step,
    Interpolate,
}

fn perform(
    In(stage): In<Stage>,
    mut syncer: Syncer,
    (fixed, frame): (Option<Res<Time<Fixed>>>, Option<Res<Time<Virtual>>>),
    (ticks, world): (SystemChangeTick, WorldId),
) {
    let fixed = fixed.map_or_else(Time::default, |own| *own);
    for (entity, is_respecified) in std::mem::take(&mut syncer.watch.dirty) {
        syncer.visit(entity, is_respecified);
    }
    if stage != Stage::Absorb {
        syncer.finish();
        syncer.watch.since = ticks.this_run();
    }
    match stage {
        Stage::Absorb | Stage::Sync => {}
        Stage::Rewind => {
            syncer.rewind();
            syncer.watch.clock = Clock::Step;
            syncer.watch.rewinds = syncer.watch.rewinds.saturating_add(1);
        }
        Stage::Step => {
            syncer.watch.rewinds = 0;
            syncer.step(&fixed);
        }
        Stage::Interpolate => {
            syncer.interpolate(fixed.overstep_fraction().min(1.0));
            let steps = frame.map_or(1.0, |own| own.delta().div_duration_f32(fixed.timestep()));
            syncer.watch.clock = Clock::Frame(steps);
        }
    }
    let Syncer { mut physics, mut watch, .. } = syncer;
    watch.count += 1;
    (physics.stamp, physics.clock) = (Some((world, watch.count)), watch.clock());
}

impl Syncer<'_, '_> {
    /// What waits for a full sync, when every entity is whole.
    fn finish(&mut self) {
        self.finish_ties();
        self.hold_loading();
        self.write_touched();
        self.watch.shapes.clear();
        self.faults.flush(&self.names);
        for (entity, call, error) in std::mem::take(&mut self.physics.refusals) {
            faults::log(&self.names, entity, call, &error);
        }
    }
}

fn run(world: &mut World, stage: Stage) {
    let Some(physics) = world.get_resource::<Physics>() else { return };
    let watch = world.resource::<Watch>();
    let (is_known, since) = (watch.knows(physics, world), watch.since);
    if stage == Stage::Absorb {
        // In the middle of a rollback, entities may still be missing.
        if !is_known || watch.dirty.is_empty() {
            return;
        }
    } else {
        if !is_known {
            rollback::restore_components(world);
        }
        if matches!(stage, Stage::Sync | Stage::Step) {
            world.run_schedule(Prepare);
        }
        scanning::scan(world, is_known.then_some(since));
    }
    perform_once(world, stage);
}

fn perform_once(world: &mut World, stage: Stage) {
    if let Err(error) = world.run_system_cached_with(perform, stage) {
        log::error!("physics could not run: {error}");
    }
}

/// A system that brings physics up to date with every component, and those with it. The plugin does
/// that around each step and at the end of the frame. Add it between a system that edits a component
/// in place and one whose queries must see that.
pub fn sync_physics(world: &mut World) {
    run(world, Stage::Sync);
}

pub(crate) fn rewind(world: &mut World) {
    run(world, Stage::Rewind);
}

pub(crate) fn step(world: &mut World) {
    run(world, Stage::Step);
    let mut happenings = std::mem::take(&mut world.resource_mut::<Watch>().happenings);
    happenings.drain(..).for_each(|happening| happening.tell(world));
    world.resource_mut::<Watch>().happenings = happenings;
}

pub(crate) fn interpolate(world: &mut World) {
    run(world, Stage::Interpolate);
}

pub(crate) fn build(app: &mut App, interpolates: bool) {
    let mut prepare = Schedule::new(Prepare);
    prepare
        .set_executor(SingleThreadedExecutor::new())
        .configure_sets((PrepareSystems::Colliders, PrepareSystems::Rigs).chain());
    app.add_schedule(prepare).init_resource::<Faults>();
    // The queries that are made here see disabled entities too, and can be read a table at a time.
    let filters = app.world_mut().remove_resource::<DefaultQueryFilters>();
    scanning::build(app, interpolates, |world| run(world, Stage::Absorb));
    let world = app.world_mut();
    perform_once(world, Stage::Absorb);
    filters.into_iter().for_each(|own| world.insert_resource(own));
    // What was spawned before the plugin was added.
    scanning::scan(world, None);
}
