//! Making components follow a resource that has been put back.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;

use super::engine::BodyKind;
use super::state::{Edits, Physics};
use super::{DEEPEST, Watch, write_back};

/// Gives each entity that the resource knows the components that it had then, and marks it. The sync
/// that follows finds no difference, but for what has been edited since the last one.
pub(super) fn restore_components(world: &mut World) {
    let mut watch = world.resource_mut::<Watch>();
    watch.rewinds = 0;
    let (since, noticed) = (watch.since, std::mem::take(&mut watch.dirty));

    let Physics { world: bodies, links, .. } = world.resource::<Physics>();
    let parent_of = |entity: &Entity| world.get::<ChildOf>(*entity).map(ChildOf::parent);
    let mut saved = Vec::from_iter(links.nodes.iter().map(|(&entity, node)| {
        let link = links.body_on(entity).filter(|_| node.spec.body.is_some());
        let character = link.filter(|link| link.kind == BodyKind::Character);
        let footing =
            character.and_then(|link| Some(write_back::footing(links, bodies.body(link.id)?)));
        let has_transform = world.get::<Transform>(entity).is_some();
        let transform =
            (has_transform && parent_of(&entity) == node.parent).then(|| links.shown(node));
        (entity, node.spec.clone(), transform, link.map(|link| link.velocity), footing)
    }));
    let depth = |entity| std::iter::successors(Some(entity), parent_of).take(DEEPEST).count();
    saved.sort_by_cached_key(|own| (depth(own.0), own.0));

    for (entity, spec, transform, velocity, footing) in &saved {
        let Ok(mut own) = world.get_entity_mut(*entity) else { continue };
        let edits = Edits { since, has_removals: noticed.contains_key(entity) };
        // These first, since a `RigidBody` would bring in a new `Velocity` that looks like an edit.
        transform.iter().for_each(|saved| edits.restore(&mut own, Some(saved)));
        velocity.iter().for_each(|saved| edits.restore(&mut own, Some(saved)));
        footing.iter().for_each(|saved| edits.restore(&mut own, Some(saved)));
        spec.write(&mut own, &edits);
    }
    let known = saved.iter().map(|own| (own.0, true));
    world.resource_mut::<Watch>().dirty = known.chain(noticed).collect();
}
