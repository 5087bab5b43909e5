//! A platformer: the arrow keys walk, space jumps, and down drops through a ledge.

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy_carom::d2::*;

const LEVEL: &str = r"#..............................#
#..............................#
#..............................#
#..............................#
#................./##\.........#
#................/####\........#
###########....#################";

#[derive(Component)]
struct Lift;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, CaromPlugin::default().gravity(Vec2::NEG_Y * 25.0)))
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, raise_lift)
        .add_systems(Update, control)
        .run();
}

fn setup(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) -> Result {
    let mut solid = |shape: Collider, hue: f32, x: f32, y: f32| -> Result<_> {
        let mesh = Mesh2d(meshes.add(shape.to_mesh()?));
        let paint = MeshMaterial2d(materials.add(Color::hsl(hue, 0.5, 0.55)));
        Ok((shape, mesh, paint, Transform::from_xyz(x, y, 0.0)))
    };
    commands.spawn(solid(Collider::tiles(LEVEL, Vec2::ONE), 130.0, 0.0, 0.0)?);
    for (x, y) in [(5.5, 2.9), (9.5, 4.9)] {
        commands.spawn((OneWay(Vec2::Y), solid(Rectangle::new(3.0, 0.2).into(), 90.0, x, y)?));
    }
    let lift = solid(Rectangle::new(3.0, 0.3).into(), 210.0, 13.0, 0.85)?;
    commands.spawn((Lift, RigidBody::Kinematic, lift));
    for (x, y) in [(7.0, 1.4), (7.9, 1.4), (7.45, 2.2), (13.5, 1.4)] {
        commands.spawn((RigidBody::Dynamic, solid(Rectangle::new(0.8, 0.8).into(), 30.0, x, y)?));
    }
    for (x, y) in [(5.5, 3.6), (9.5, 5.6), (13.0, 6.5), (19.0, 3.6), (26.0, 1.6)] {
        commands.spawn((Sensor, solid(Circle::new(0.25).into(), 55.0, x, y)?)).observe(collect);
    }
    let feel = Character { acceleration: Some(60.0), coyote_time: 0.1, ..default() };
    let hero = commands.spawn((feel, solid(Capsule2d::new(0.35, 0.7).into(), 0.0, 3.0, 1.7)?)).id();

    let scaling_mode = ScalingMode::FixedHorizontal { viewport_width: 22.0 };
    let lens = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    let bounds = Some(Rect::new(0.0, 0.0, 32.0, 20.0));
    let follow = FollowCamera { look_ahead: 0.2, bounds, ..FollowCamera::new(hero) };
    commands.spawn((Camera2d, Projection::from(lens), follow));
    Ok(())
}

fn collect(enter: On<SensorEnter>, heroes: Query<&Character>, mut commands: Commands) {
    if heroes.contains(enter.other_body) {
        commands.entity(enter.entity).despawn();
    }
}

fn raise_lift(mut lift: Single<&mut Transform, With<Lift>>, time: Res<Time>) {
    lift.translation.y = 2.85 - 2.0 * time.elapsed_secs().cos();
}

fn control(
    hero: Single<(Entity, &mut Character, &mut Transform)>,
    keys: Res<ButtonInput<KeyCode>>,
    mut physics: ResMut<Physics>,
) {
    let (hero, mut character, mut transform) = hero.into_inner();
    let held = |key| f32::from(keys.pressed(key));
    character.walk.x = 6.0 * (held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft));
    if keys.just_pressed(KeyCode::Space) {
        physics.try_jump(hero, 11.0);
    } else if keys.just_released(KeyCode::Space) {
        physics.cut_jump(hero, 0.5);
    } else if keys.just_pressed(KeyCode::ArrowDown) {
        physics.drop_through(hero);
    }
    if transform.translation.y < -5.0 {
        transform.translation = Vec3::new(3.0, 4.0, 0.0);
    }
}
