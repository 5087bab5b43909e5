//! A hero, a car and a ragdoll. WASD walks or drives, E gets in and out, space jumps or brakes, and
//! the mouse looks.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use bevy_carom::d3::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, CaromPlugin::default()))
        .insert_resource(ClearColor(Color::hsl(205.0, 0.5, 0.75)))
        .add_observer(paint)
        .add_systems(Startup, setup)
        .add_systems(Update, control)
        .run();
}

fn setup(mut commands: Commands) {
    let at = Transform::from_xyz;
    let block = |x, y, z| Collider::from(Cuboid::new(x, y, z));
    commands.spawn((block(200.0, 1.0, 200.0), at(0.0, -0.5, 0.0)));
    let tilt = Quat::from_rotation_x(0.2);
    commands.spawn((block(5.0, 0.4, 8.0), at(3.0, 0.5, -24.0).with_rotation(tilt)));
    for (x, y) in [(0.0, 0.0), (1.0, 0.0), (2.0, 0.0), (0.5, 0.9), (1.5, 0.9), (1.0, 1.8)] {
        let place = at(x - 5.0, y + 0.45, -6.0);
        commands.spawn((RigidBody::Dynamic, block(0.9, 0.9, 0.9), Mass(15.0), place));
    }

    let wheel = |(x, z): (f32, f32)| Wheel {
        width: Some(0.3),
        steered: z < 0.0,
        ..Wheel::new(Vec3::new(x, -0.3, z), 0.38)
    };
    let car = Vehicle::new([(-1.0, -1.3), (1.0, -1.3), (-1.0, 1.3), (1.0, 1.3)].map(wheel));
    let cabin = children![(block(1.5, 0.5, 1.8), at(0.0, 0.5, 0.3))];
    commands.spawn((car, block(1.7, 0.5, 4.0), Mass(1200.0), at(3.0, 0.68, -3.0), cabin));
    let standing = RagdollPose { strength: 1.0, ..default() };
    let place = at(-1.5, 0.0, -2.0).looking_to(Dir3::X, Dir3::Y);
    commands.spawn((Ragdoll::humanoid(1.8, 75.0), standing, place, Visibility::default()));

    let figure = (Collider::from(Capsule3d::new(0.35, 1.1)), Mass(80.0), at(0.0, 0.9, 0.0));
    let target = Some(commands.spawn((Character::default(), figure)).id());
    let gaze = Gaze { yaw: 0.0, pitch: -0.3 };
    let orbit = OrbitCamera { target, offset: Vec3::Y, gaze, distance: 7.0, ..default() };
    commands.spawn((Camera3d::default(), Tonemapping::Reinhard, orbit, CameraBoom::default()));
    let sun = DirectionalLight { shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, at(-1.0, 2.0, 1.0).looking_at(Vec3::ZERO, Dir3::Y)));
}

/// Draws each collider as it is, the wheels and the bones too.
fn paint(
    added: On<Add, Collider>,
    colliders: Query<&Collider>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    mut commands: Commands,
) -> Result {
    let color = Color::hsl((110.0 + 47.0 * meshes.len() as f32) % 360.0, 0.4, 0.5);
    let mesh = Mesh3d(meshes.add(colliders.get(added.entity)?.to_mesh()?));
    commands.entity(added.entity).insert((mesh, MeshMaterial3d(materials.add(color))));
    Ok(())
}

fn control(
    mut hero: Single<(Entity, &mut Character)>,
    mut car: Single<(Entity, &mut Controls)>,
    mut camera: Single<&mut OrbitCamera>,
    (keys, mouse): (Res<ButtonInput<KeyCode>>, Res<AccumulatedMouseMotion>),
    mut physics: ResMut<Physics>,
) {
    camera.gaze.turn(mouse.delta * 0.0025);
    if keys.just_pressed(KeyCode::KeyE) {
        camera.target = Some(if camera.target == Some(car.0) { hero.0 } else { car.0 });
    }
    let held = |key| f32::from(keys.pressed(key));
    let stick =
        vec2(held(KeyCode::KeyD) - held(KeyCode::KeyA), held(KeyCode::KeyW) - held(KeyCode::KeyS));
    if camera.target == Some(car.0) {
        *car.1 = Controls { throttle: stick.y, brake: held(KeyCode::Space), steer: -stick.x };
        hero.1.walk = Vec3::ZERO;
    } else {
        *car.1 = Controls { brake: 1.0, ..default() };
        hero.1.walk = 5.0 * camera.gaze.heading(stick);
        if keys.just_pressed(KeyCode::Space) {
            physics.try_jump(hero.0, 5.0);
        }
    }
}
