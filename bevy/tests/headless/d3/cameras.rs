//! The camera rigs of space.

use bevy_camera::Projection;

use super::both::*;

#[test]
fn an_orbit_trails_a_steady_target_by_the_same_lag_at_any_frame_rate() {
    play_weightless(|game| {
        let target = game.spawn((RigidBody::Dynamic, ball(0.5), Velocity::linear(xy(4.0, 0.0))));
        let gaze = Gaze { yaw: 1.0, pitch: -0.5 };
        let camera = game.spawn(OrbitCamera {
            target: Some(target),
            offset: Vec3::Y,
            gaze,
            ..Default::default()
        });
        game.run(2.0);
        let eye = game.get::<GlobalTransform>(camera);
        let lag = 4.0 * 0.1 / 2.0_f32.ln();
        assert_at(
            eye.translation() + 5.0 * eye.forward(),
            game.drawn(target) + xy(-lag, 1.0),
            2e-3,
        );
        assert_at(
            *eye.forward(),
            Quat::from_euler(EulerRot::YXZ, 1.0, -0.5, 0.0) * Vec3::NEG_Z,
            1e-5,
        );
    });
}

#[test]
fn a_boom_comes_in_front_of_a_wall_and_back_out() {
    play_weightless(|game| {
        let target = game.spawn((RigidBody::Dynamic, ball(0.5)));
        let orbit = OrbitCamera { target: Some(target), ..Default::default() };
        let camera = game.spawn((orbit, CameraBoom::default(), Projection::default()));
        let wall = game.spawn((
            Collider::from(Cuboid::new(20.0, 20.0, 0.2)),
            Transform::from_xyz(0.0, 0.0, 3.0),
        ));
        game.frame();
        assert!((2.5..2.9).contains(&game.drawn(camera).z));
        game.entity(wall).despawn();
        game.run(3.0);
        assert_near(game.drawn(camera).z, 5.0, 0.02);
    });
}

#[test]
fn a_transition_eases_from_an_orbit_to_the_eyes_of_its_target() {
    play_weightless(|game| {
        let target = game.spawn((RigidBody::Dynamic, ball(0.5), Velocity::linear(xy(4.0, 0.0))));
        let camera = game.spawn(OrbitCamera::default());
        game.frame();
        let eyes =
            FirstPersonCamera { target: Some(target), offset: Vec3::Y, ..Default::default() };
        game.entity(camera).remove::<OrbitCamera>().insert((eyes, CameraTransition(1.0)));
        game.run(0.5);
        assert!((1.0..4.0).contains(&game.drawn(camera).z));
        game.run(0.6);
        assert_at(game.drawn(camera), game.drawn(target) + Vec3::Y, 1e-5);
        assert!(!game.entity(camera).contains::<CameraTransition>());
    });
}
