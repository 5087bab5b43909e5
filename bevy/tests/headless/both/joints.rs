//! Joints as components.

use super::*;

fn bob(game: &mut Game, x: f32, y: f32) -> Entity {
    game.spawn((RigidBody::Dynamic, ball(0.02), Mass(1.0), at(x, y)))
}

fn hinge(a: impl Into<Option<Entity>>, b: Entity, anchor: Vector) -> Joint {
    Joint::hinge(a, b, anchor).axis(HINGE_AXIS)
}

#[test]
fn a_pendulum_keeps_its_period_and_its_component_stays_true() {
    play(|game| {
        let (sin, cos) = 0.1_f32.sin_cos();
        let bob = bob(game, 5.0 + sin, -cos);
        game.entity(bob).insert(hinge(None, bob, xy(5.0, 0.0)));
        game.run(0.5);
        let joint = game.entity(bob).take::<Joint>().unwrap();
        game.spawn(joint);
        game.run(1.0);
        let angle = 0.1 * (GRAVITY.sqrt() * game.stepped_time()).cos();
        assert_at(game.position(bob), xy(5.0 + angle.sin(), -angle.cos()), 2e-3);
    });
}

#[test]
fn an_edited_motor_keeps_its_count_of_turns_and_drives_a_gear() {
    play_weightless(|game| {
        let [first, second] = [0.0, 5.0].map(|x| {
            let cog = game.spawn((RigidBody::Dynamic, ball(0.5), at(x, 0.0)));
            game.entity(cog).insert(hinge(None, cog, xy(x, 0.0))).id()
        });
        game.spawn(Joint::gear(first, second, -0.5));
        game.edit::<Joint>(first).motor = Some(Motor::speed(10.0, 1e4));
        game.run(1.0);
        game.edit::<Joint>(first).motor = Some(Motor::position(12.0, 1e4));
        game.run(0.5);
        for (cog, angle) in [(first, 12.0_f32), (second, -6.0)] {
            assert_near(game.physics().joint(cog).unwrap().coordinate(), angle, 1e-2);
            assert_near((game.get::<Transform>(cog).rotation * Vec3::X).y, angle.sin(), 1e-2);
        }
    });
}

#[test]
fn a_spring_a_rope_a_slider_and_a_pulley_hang_where_statics_says() {
    play(|game| {
        let [sprung, roped, slid, light, heavy] =
            [0.0, 2.0, 4.0, 6.0, 8.0].map(|x| bob(game, x, -1.0));
        let tied = |bob, x| Joint::distance(None, bob, xy(x, 0.0), xy(x, -1.0));
        game.spawn(tied(sprung, 0.0).spring(Spring::stiffness(100.0, 20.0)));
        game.spawn(tied(roped, 2.0).limits(0.0, 1.5));
        game.spawn(Joint::slider(None, slid, xy(4.0, -1.0), xy(0.6, -0.8)).limits(0.0, 1.0));
        let (anchors, wheels) = ([6.0, 8.0].map(|x| xy(x, -1.0)), [6.0, 8.0].map(|x| xy(x, 20.0)));
        game.entity(heavy).insert((Mass(3.0), Joint::pulley(light, heavy, anchors, wheels)));
        game.run(1.5);
        assert_at(game.position(sprung), xy(0.0, -1.0 - GRAVITY / 100.0), 2e-3);
        assert_at(game.position(roped), xy(2.0, -1.5), 2e-3);
        assert_at(game.position(slid), xy(4.6, -1.8), 2e-3);
        assert_near(
            game.position(light).y,
            -1.0 + 0.25 * GRAVITY * game.stepped_time().powi(2),
            0.1,
        );
    });
}

#[test]
fn local_anchors_take_the_scale_of_their_entity() {
    play(|game| {
        let post = game.spawn((ball(0.1), at(1.0, 0.0).with_scale(Vec3::new(-2.0, 2.0, 2.0))));
        let bob = bob(game, -1.0, 0.0);
        game.spawn(hinge(post, bob, Vector::ZERO).local_anchors(Vector::X, Vector::ZERO));
        game.run(0.2);
        assert_at(game.position(bob), xy(-1.0, 0.0), 1e-3);
        game.edit::<Transform>(post).scale = Vec3::new(-2.5, 2.5, 2.5);
        game.run(0.7);
        assert_at(game.position(bob), xy(-1.5, 0.0), 1e-3);
    });
}

#[test]
fn a_joint_that_breaks_says_so_and_one_whose_body_goes_says_nothing() {
    play(|game| {
        let [weak, strong, hanger] = [0.0, 2.0, 4.0].map(|x| bob(game, x, 0.0));
        let weld = |body, force| Joint {
            break_force: Some(force),
            ..Joint::fixed(None, body, Vector::ZERO)
        };
        let joint = game.spawn(weld(weak, 5.0));
        game.spawn(weld(strong, 50.0));
        game.spawn(Joint::fixed(strong, hanger, xy(3.0, 0.0)));
        game.listen::<JointBroken>();
        game.run(0.3);
        assert!(matches!(game.seen::<JointBroken>()[..], [own] if own.entity == joint));
        assert!(!game.entity(joint).contains::<Joint>() && game.drawn(weak).y < -0.2);
        assert_near(game.drawn(hanger).y, 0.0, 1e-3);
        game.entity(strong).despawn();
        game.run(0.3);
        assert!(game.drawn(hanger).y < -0.2 && game.physics().world().joint_count() == 0);
    });
}
