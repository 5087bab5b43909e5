//! A scene in avian, with its default settings.

use avian3d::prelude::*;
use bevy::prelude::*;

use crate::scenes::{FRICTION, Form, GRAVITY, Scene};

pub fn build(scene: &Scene) -> App {
    let solid = |kind: RigidBody, (form, place): &(Form, Vec3)| {
        let collider = match form.clone() {
            Form::Box(half_size) => Collider::from(Cuboid { half_size }),
            Form::Hull(points) => Collider::convex_hull(points).expect("the points span a volume"),
        };
        (kind, collider, Friction::new(FRICTION), Transform::from_translation(*place))
    };
    let mut app = crate::app(|app| {
        _ = app.add_plugins(PhysicsPlugins::default()).insert_resource(Gravity(GRAVITY))
    });
    let world = app.world_mut();
    world.spawn_batch(scene.fixed.iter().map(|own| solid(RigidBody::Static, own)));
    world.spawn_batch(
        scene.dynamic.iter().map(|own| (solid(RigidBody::Dynamic, own), SleepingDisabled)),
    );
    app
}
