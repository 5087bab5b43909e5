//! Bad values.

use super::*;
use crate::errors;

const NAN: f32 = f32::NAN;

#[test]
fn a_bad_value_is_logged_once_with_its_entity_and_the_game_goes_on() {
    let cases: [(fn(&mut EntityWorldMut), &str); 15] = [
        (|own| _ = own.insert(ball(-1.0)), "Collider: `radius`"),
        (|own| _ = own.insert(Collider::Hull(Vec::new())), "Collider"),
        (|own| _ = own.insert(Collider::HalfSpace(Vector::Y)), "Collider"),
        (|own| _ = own.insert(at(NAN, 0.0)), "Transform: `position`"),
        (|own| _ = own.insert(at(0.0, 9.0).with_rotation(Quat::from_array([0.0; 4]))), "Transform"),
        (|own| _ = own.insert(at(0.0, 9.0).with_scale(Vec3::NAN)), "Collider: `scale`"),
        (|own| _ = own.insert(Velocity::linear(xy(f32::INFINITY, 0.0))), "Velocity"),
        (|own| _ = own.insert(Mass(0.0)), "Mass: `mass`"),
        (|own| _ = own.insert(Density(NAN)), "`density`"),
        (|own| _ = own.insert(GravityScale(NAN)), "GravityScale"),
        (
            |own| _ = own.insert(PhysicsMaterial { friction: -1.0, ..Default::default() }),
            "`friction`",
        ),
        (|own| _ = own.insert(Character { max_slope: 2.0, ..Default::default() }), "`max_slope`"),
        (
            |own| _ = own.insert(Joint::fixed(None, Entity::PLACEHOLDER, Vector::ZERO)),
            "does not exist",
        ),
        (|own| _ = own.insert(Vehicle::new([Wheel::new(Vector::X, NAN)])), "Vehicle"),
        (|own| _ = own.insert(Ragdoll::humanoid(-1.0, 70.0)), "Ragdoll"),
    ];
    play(|game| {
        for (spoil, words) in cases {
            let body =
                game.spawn((RigidBody::Dynamic, ball(0.5), at(0.0, 9.0), Name::new("the culprit")));
            game.run(0.05);
            spoil(&mut game.entity(body));
            game.run(0.2);
            game.assert_error(body, words);
            assert!(game.drawn(body).y < 8.9, "{words}");
            game.entity(body).despawn();
        }
    });
}

#[test]
fn a_body_that_is_spawned_wrong_appears_when_it_is_mended() {
    play(|game| {
        let body = game.spawn((RigidBody::Dynamic, ball(0.5), at(NAN, 0.0), Name::new("crate")));
        game.run(0.1);
        game.assert_error(body, "\"crate\": Transform");
        game.edit::<Transform>(body).translation.x = 2.0;
        game.frame();
        assert_eq!(game.ray(xy(2.0, 5.0), Vector::NEG_Y).unwrap().body, body);
    });
}

#[test]
fn what_is_wrong_only_between_two_commands_is_no_error() {
    play(|game| {
        let body = game.spawn((RigidBody::Dynamic, Collider::HalfSpace(Vector::Y)));
        game.entity(body).insert(RigidBody::Static);
        game.frame();
        assert_eq!(game.ray(xy(2.0, 5.0), Vector::NEG_Y).unwrap().distance, 5.0);
    });
}

#[test]
fn a_refused_call_is_logged() {
    play(|game| {
        let (body, bare) = (game.spawn((RigidBody::Dynamic, ball(0.5))), game.spawn(()));
        for (entity, impulse, words) in
            [(body, Vector::NAN, "apply_impulse: `impulse`"), (bare, Vector::X, "no body")]
        {
            game.physics_mut().apply_impulse(entity, impulse);
            game.frame();
            game.assert_error(entity, words);
        }
        assert_eq!(game.ray(Vector::NAN, Vector::X), None);
        assert!(errors::take()[0].starts_with("cast_ray"));
    });
}

#[test]
fn bad_settings_give_way_to_the_defaults() {
    play_with(CaromPlugin::default().units_per_meter(0.0), |game| {
        assert!(errors::take()[0].contains("units_per_meter"));
        assert_eq!(game.physics().gravity(), xy(0.0, -GRAVITY));
    });
}
