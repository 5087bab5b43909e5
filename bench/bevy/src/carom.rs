//! A scene in carom's plugins, with their default settings.

use bevy::prelude::*;
use bevy_carom::{d2, d3};

use crate::scenes::{Form, GRAVITY, Scene};

pub fn in_space(scene: &Scene) -> App {
    let plugin = d3::CaromPlugin::default().gravity(GRAVITY).sleep(scene.sleeps);
    let solid = |(form, place): &(Form, Vec3)| {
        let collider = match form.clone() {
            Form::Box(half_size) => d3::Collider::Cuboid(Cuboid { half_size }),
            Form::Hull(points) => d3::Collider::Hull(points),
        };
        (collider, Transform::from_translation(*place))
    };
    crate::app(|app| {
        let world = app.add_plugins(plugin).world_mut();
        scene.fixed.iter().for_each(|own| _ = world.spawn(solid(own)));
        scene.dynamic.iter().for_each(|own| _ = world.spawn((d3::RigidBody::Dynamic, solid(own))));
    })
}

pub fn in_the_plane(scene: &Scene) -> App {
    let plugin = d2::CaromPlugin::default().gravity(GRAVITY.xy()).sleep(scene.sleeps);
    let solid = |(form, place): &(Form, Vec3)| {
        let collider = match form {
            Form::Box(half_size) => {
                d2::Collider::Rectangle(Rectangle { half_size: half_size.xy() })
            }
            Form::Hull(points) => d2::Collider::Hull(points.iter().map(|own| own.xy()).collect()),
        };
        (collider, Transform::from_translation(*place))
    };
    crate::app(|app| {
        let world = app.add_plugins(plugin).world_mut();
        world.spawn_batch(scene.fixed.iter().map(solid));
        world.spawn_batch(scene.dynamic.iter().map(|own| (d2::RigidBody::Dynamic, solid(own))));
    })
}
