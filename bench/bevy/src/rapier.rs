//! A scene in bevy_rapier, with its default settings, in the fixed schedule.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use crate::scenes::{FRICTION, Form, GRAVITY, Scene};

pub fn build(scene: &Scene) -> App {
    let solid = |(form, place): &(Form, Vec3)| {
        let collider = match form {
            Form::Box(half) => Collider::cuboid(half.x, half.y, half.z),
            Form::Hull(points) => Collider::convex_hull(points).expect("the points span a volume"),
        };
        (collider, Friction::new(FRICTION), Transform::from_translation(*place))
    };
    let mut app = crate::app(|app| {
        app.insert_resource(TimestepMode::Fixed { dt: crate::STEP.as_secs_f32(), substeps: 1 })
            .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule());
    });
    let world = app.world_mut();
    world
        .query::<&mut RapierConfiguration>()
        .iter_mut(world)
        .for_each(|mut own| own.gravity = GRAVITY);
    world.spawn_batch(scene.fixed.iter().map(solid));
    world.spawn_batch(
        scene.dynamic.iter().map(|own| (RigidBody::Dynamic, solid(own), Sleeping::disabled())),
    );
    app
}
