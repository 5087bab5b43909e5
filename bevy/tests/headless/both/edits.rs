//! Changing the components of a body.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::schedule::ScheduleLabel;

use super::*;

#[test]
fn an_edited_transform_moves_any_body_in_that_frame() {
    for kind in [RigidBody::Dynamic, RigidBody::Kinematic, RigidBody::Static] {
        play_weightless(|game| {
            let body = game.spawn((kind, ball(0.5)));
            game.run(0.7);
            game.edit::<Transform>(body).translation = Vec3::new(7.0, 3.0, 0.0);
            for _ in 0..8 {
                game.frame();
                assert_at(game.position(body), xy(7.0, 3.0), 1e-5);
                assert_eq!(game.ray(xy(7.0, 9.0), Vector::NEG_Y).unwrap().body, body);
            }
            assert_at(game.drawn(body), xy(7.0, 3.0), 1e-5);
        });
    }
}

#[test]
fn turning_a_body_in_every_frame_does_not_disturb_its_flight() {
    play_weightless(|game| {
        let body = game.spawn((RigidBody::Dynamic, ball(0.5), Velocity::linear(xy(5.0, 0.0))));
        game.app.add_systems(Update, move |mut all: Query<&mut Transform>, time: Res<Time>| {
            let mut own = all.get_mut(body).unwrap();
            (own.rotation, own.translation.y) =
                (Quat::from_rotation_z(time.elapsed_secs()), time.elapsed_secs());
        });
        game.run(0.1);
        for _ in 0..game.hertz {
            game.frame();
            assert_at(game.drawn(body), xy(5.0 * (game.time() - STEP), game.time()), 1e-3);
        }
        assert_at(game.position(body), xy(5.0 * game.stepped_time(), game.time()), 1e-3);
        let turned = game.physics().pose(body).unwrap().rotation * Vector::X;
        assert_near(turned.y, game.time().sin(), 1e-5);
    });
}

#[test]
fn a_nudge_in_every_frame_adds_to_a_bodys_own_motion() {
    play_weightless(|game| {
        let own = Velocity { linear: xy(8.0, 0.0), angular: about_z(1.0) };
        let body = game.spawn((RigidBody::Dynamic, ball(0.5), own));
        game.app.add_systems(Update, move |mut all: Query<&mut Transform>, time: Res<Time>| {
            let mut own = all.get_mut(body).unwrap();
            own.translation.x += time.delta_secs();
            own.rotate_z(0.25 * time.delta_secs());
        });
        game.run(1.0);
        // The first edit is a teleport, which loses up to a step.
        assert_near(game.position(body).x, 8.0 * game.stepped_time() + 1.0, 8.0 * STEP + 1e-3);
        let turned = game.physics().pose(body).unwrap().rotation * Vector::X;
        assert_near(turned.y.atan2(turned.x), game.stepped_time() + 0.25, STEP + 1e-3);

        game.edit::<Transform>(body).translation.x = -5.0;
        sync_physics(game.world());
        assert_eq!(game.position(body).x, -5.0);
    });
}

fn ride_a_lift(schedule: impl ScheduleLabel + Clone, velocity: Vector) {
    play(|game| {
        let lift = game.spawn((RigidBody::Kinematic, block(4.0, 0.05), at(0.0, -0.05)));
        let hero = game.spawn((Character::default(), block(0.3, 0.8), at(-1.0, 0.8)));
        let load = game.spawn((RigidBody::Dynamic, block(0.3, 0.3), at(1.0, 0.3)));
        game.run(0.2);
        game.listen::<CollisionEnd>();
        let start = game.time();
        game.app.add_systems(
            schedule.clone(),
            move |mut all: Query<&mut Transform>, time: Res<Time>| {
                let share = (time.elapsed_secs() - start).clamp(0.0, 1.0);
                all.get_mut(lift).unwrap().translation +=
                    raise(velocity) * share * time.delta_secs();
            },
        );
        game.run(2.0);
        let moved = game.position(lift) - xy(0.0, -0.05);
        assert_at(moved, 1.5 * velocity, 0.1);
        // They trail a lift that is moved in every frame by up to a frame and a step.
        let tolerance = velocity.length() * (1.0 / game.hertz as f32 + STEP) + 0.02;
        assert_at(game.position(hero) - moved, xy(-1.0, 0.8), tolerance);
        assert_at(game.position(load) - moved, xy(1.0, 0.3), tolerance);
        assert_eq!(game.get::<Footing>(hero).ground.unwrap().body, lift);
        assert_eq!(game.seen::<CollisionEnd>(), []);
    });
}

#[test]
fn a_lift_that_is_moved_by_its_transform_carries_its_riders() {
    for velocity in [xy(2.0, 3.0), xy(-1.0, -2.0)] {
        ride_a_lift(Update, velocity);
        ride_a_lift(FixedUpdate, velocity);
    }
}

#[test]
fn a_kinematic_body_with_a_velocity_or_a_teleport_is_not_swept() {
    play_weightless(|game| {
        let driven = game.spawn((RigidBody::Kinematic, ball(0.5), Velocity::linear(xy(1.0, 0.0))));
        let still = game.spawn((RigidBody::Kinematic, ball(0.5), at(0.0, 2.0)));
        let between = game.spawn((RigidBody::Dynamic, block(0.5, 3.0), at(-5.0, 0.0)));
        game.run(0.2);
        game.edit::<Transform>(driven).translation.x = -10.0;
        game.physics_mut().teleport(still, xy(-10.0, 2.0));
        game.run(1.0);
        assert_eq!([game.drawn(between), game.drawn(still)], [xy(-5.0, 0.0), xy(-10.0, 2.0)]);
        assert_near(game.drawn(driven).x, -9.0, 2.0 * STEP);
    });
}

#[test]
fn an_edited_velocity_and_an_impulse_both_count() {
    play_weightless(|game| {
        let body =
            game.spawn((RigidBody::Dynamic, ball(0.5), Mass(2.0), Velocity::linear(xy(4.0, 4.0))));
        game.run(0.1);
        game.physics_mut().apply_impulse(body, xy(0.0, 6.0));
        game.edit::<Velocity>(body).linear *= 0.5;
        game.frame();
        assert_eq!(game.get::<Velocity>(body).linear, xy(2.0, 5.0));
    });
}

#[test]
fn options_take_effect_when_inserted_edited_and_removed() {
    play(|game| {
        let body = game.spawn((
            RigidBody::Dynamic,
            ball(1.0),
            GravityScale(0.0),
            Velocity::linear(xy(1.0, 0.0)),
        ));
        let mass = |game: &Game| game.physics().body(body).unwrap().mass();
        game.entity(body).insert((Density(3.0), Damping { linear: 2.0, angular: 0.0 }));
        assert_near(mass(game), 3.0 * UNIT_BALL, 1e-4);
        game.entity(body).insert(Mass(5.0));
        game.edit::<Mass>(body).0 = 7.0;
        game.run(0.5);
        assert_near(mass(game), 7.0, 1e-5);
        assert_at(
            game.get::<Velocity>(body).linear,
            xy((-2.0 * game.stepped_time()).exp(), 0.0),
            1e-4,
        );

        game.entity(body).remove::<(Mass, Density, Damping, GravityScale)>();
        game.entity(body).insert((LockedAxes(vec![DofAxis::X]), Velocity::default()));
        let (from, start) = (game.position(body), game.stepped_time());
        game.physics_mut().apply_impulse(body, xy(50.0, 0.0));
        game.run(0.5);
        assert_near(mass(game), UNIT_BALL, 1e-4);
        assert_at(
            game.position(body) - from,
            xy(0.0, -0.5 * GRAVITY * (game.stepped_time() - start).powi(2)),
            0.03,
        );

        game.entity(body).insert(LockedAxes::rotation());
        game.physics_mut().apply_angular_impulse(body, about_z(5.0));
        game.run(0.1);
        assert_eq!(game.get::<Velocity>(body).angular, about_z(0.0));

        *game.edit::<RigidBody>(body) = RigidBody::Static;
        game.run(0.1);
        assert_eq!(game.get::<Velocity>(body), Velocity::default());
        assert_eq!(game.drawn(body), game.position(body));
    });
}

#[test]
fn layers_and_ignored_pairs_let_bodies_through() {
    play(|game| {
        let floor = game.floor();
        let mut drop = |x| game.spawn((RigidBody::Dynamic, ball(0.5), at(x, 0.5)));
        let [plain, masked, ignoring] = [0.0, 2.0, 4.0].map(&mut drop);
        game.entity(masked).insert(CollisionLayers { layers: 1, mask: 2 });
        game.entity(ignoring).insert(IgnoreCollisions(vec![floor]));
        game.run(1.0);
        assert_eq!(
            [plain, masked, ignoring].map(|own| game.drawn(own).y > 0.0),
            [true, false, false]
        );
        game.entity(ignoring).remove::<IgnoreCollisions>().insert(at(4.0, 1.0));
        game.run(0.5);
        assert_near(game.drawn(ignoring).y, 0.5, 0.01);
    });
}

#[test]
fn a_disabled_body_stands_still_and_is_not_there() {
    fn check<Marker: Component + Default>(game: &mut Game) {
        let body = game.spawn((RigidBody::Dynamic, ball(0.5), Marker::default()));
        game.run(0.2);
        assert!(
            game.position(body) == Vector::ZERO && game.ray(xy(0.0, 5.0), Vector::NEG_Y).is_none()
        );
        game.entity(body).remove::<Marker>();
        game.run(0.2);
        assert!(game.drawn(body).y < -0.1 && game.ray(xy(0.0, 5.0), Vector::NEG_Y).is_some());
        game.entity(body).despawn();
    }
    play(check::<PhysicsDisabled>);
    play(check::<Disabled>);
}

#[test]
fn a_character_walks_jumps_and_stands_up_when_it_has_room() {
    play(|game| {
        game.floor();
        game.spawn((block(1.0, 0.5), at(3.0, 1.6)));
        let hero = game.spawn((Character::default(), block(0.3, 0.8), at(0.0, 0.8)));
        game.run(0.2);
        assert!(game.get::<Footing>(hero).is_grounded() && game.physics_mut().try_jump(hero, 4.0));
        game.run(0.4);
        assert_near(game.position(hero).y, 0.8 + 16.0 / (2.0 * GRAVITY), 0.01);
        assert!(
            !game.get::<Footing>(hero).is_grounded() && !game.physics_mut().try_jump(hero, 4.0)
        );
        game.run(0.6);

        game.entity(hero).insert(block(0.3, 0.4));
        game.edit::<Character>(hero).walk = xy(3.0, 0.0);
        game.run(1.0);
        game.entity(hero).insert(block(0.3, 0.8));
        game.run(0.2);
        assert_at(game.drawn(hero), xy(3.55, 0.4), 0.1);
        game.run(0.8);
        assert!(game.drawn(hero).x > 5.8);
        assert_near(game.drawn(hero).y, 0.8, 0.01);
    });
}
