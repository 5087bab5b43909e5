//! Finding the entities that the game has changed.

use bevy_app::App;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_reflect::GetTypeRegistration;
use bevy_transform::components::Transform;

use super::components::{Footing, Velocity};
use super::state::{Clock, EachComponent, Physics, Spec};
use super::watch::{Scan, Watch};

/// Marks what has been edited in place since a tick, or else all that has physics.
pub(super) fn scan(world: &mut World, since: Option<Tick>) {
    let mut watch = world.resource_mut::<Watch>();
    let (mut scans, mut dirty) =
        (std::mem::take(&mut watch.scans), std::mem::take(&mut watch.dirty));
    let nodes = &world.resource::<Physics>().links.nodes;
    for (scan, is_spec) in &mut scans {
        scan(world, since, &mut |entity| {
            if *is_spec || nodes.contains_key(&entity) {
                *dirty.entry(entity).or_default() |= *is_spec;
            }
        });
    }
    let mut watch = world.resource_mut::<Watch>();
    (watch.scans, watch.dirty) = (scans, dirty);
}

/// `Changed<C>`, but on whole runs of ticks, which the compiler compares several at a time. That is
/// all that a sleeper costs.
fn scan_of<C: Component>(world: &mut World) -> Scan {
    const RUN: usize = 256;
    let mut query = world.query::<(Entity, Ref<'static, C>)>();
    Box::new(move |world, since, found| {
        let first = since.map_or(0, |since| since.get().wrapping_add(1));
        let span = since.map_or(u32::MAX, |_| world.read_change_tick().get().wrapping_sub(first));
        let is_new = |tick: &Tick| tick.get().wrapping_sub(first) <= span;
        let tables = query.contiguous_iter(world).expect("these components are stored in tables");
        for (entities, values) in tables {
            for (entities, ticks) in
                entities.chunks(RUN).zip(values.changed_ticks_slice().chunks(RUN))
            {
                if ticks.iter().fold(false, |any, tick| any | is_new(tick)) {
                    entities
                        .iter()
                        .zip(ticks)
                        .filter(|own| is_new(own.1))
                        .for_each(|own| found(*own.0));
                }
            }
        }
    })
}

/// Has an entity taken in once the command that changes it is done.
fn notice(entity: Entity, watch: &mut Watch, commands: &mut Commands) {
    watch.dirty.insert(entity, true);
    commands.queue(watch.absorb);
}

fn notice_any<E: EntityEvent>(event: On<E>, mut watch: ResMut<Watch>, mut commands: Commands) {
    notice(event.event_target(), &mut watch, &mut commands);
}

/// For components that entities with no physics have too.
fn notice_known<E: EntityEvent>(
    event: On<E>,
    physics: Option<Res<Physics>>,
    mut watch: ResMut<Watch>,
    mut commands: Commands,
) {
    if physics.is_some_and(|own| own.links.nodes.contains_key(&event.event_target())) {
        notice(event.event_target(), &mut watch, &mut commands);
    }
}

struct Registrar<'a> {
    app: &'a mut App,
    scans: Vec<(Scan, bool)>,
    components: Vec<bevy_ecs::component::ComponentId>,
}

impl EachComponent for Registrar<'_> {
    fn visit<C: Component + GetTypeRegistration>(&mut self) {
        let world = self.app.register_type::<C>().world_mut();
        self.components.push(world.register_component::<C>());
        self.scans.push((scan_of::<C>(world), true));
    }
}

pub(super) fn build(app: &mut App, interpolates: bool, absorb: fn(&mut World)) {
    app.register_type::<Velocity>().register_type::<Footing>();
    let mut registrar = Registrar { app, scans: Vec::new(), components: Vec::new() };
    Spec::for_each_type(&mut registrar);
    let Registrar { mut scans, components, .. } = registrar;

    let world = app.world_mut();
    scans.extend([(scan_of::<Transform>(world), false), (scan_of::<Velocity>(world), false)]);
    let common = [
        world.register_component::<Transform>(),
        world.register_component::<Velocity>(),
        world.register_component::<ChildOf>(),
        world.register_component::<Children>(),
        world.register_component::<Disabled>(),
    ];
    let (dirty, happenings, shapes) = Default::default();
    let (since, clock) = (Tick::new(0), Clock::Step);
    world.insert_resource(Watch {
        since,
        count: 0,
        dirty,
        scans,
        clock,
        rewinds: 0,
        interpolates,
        happenings,
        shapes,
        absorb,
    });
    for (observer, components) in [
        (Observer::new(notice_any::<Insert>), &components[..]),
        (Observer::new(notice_any::<Remove>), &components),
        (Observer::new(notice_known::<Insert>), &common),
        (Observer::new(notice_known::<Remove>), &common),
    ] {
        world.spawn(components.iter().copied().fold(observer, Observer::with_component));
    }
}
