//! Messages and observers.

use super::*;

#[test]
fn a_hit_is_one_message_and_is_observed_from_each_side() {
    play_weightless(|game| {
        let bouncy = PhysicsMaterial { restitution: 0.5, ..Default::default() };
        let wall = game.spawn((block(0.5, 5.0), at(3.0, 0.0)));
        let body = game.spawn((
            RigidBody::Dynamic,
            Mass(2.0),
            Velocity::linear(xy(10.0, 0.0)),
            at(0.0, 1.0),
            bouncy,
        ));
        let child = game.spawn((ball(0.5), ChildOf(body)));
        game.listen::<CollisionStart>();
        game.collect::<[CollisionStart; 1]>();
        for entity in [wall, body, child] {
            game.entity(entity).observe(
                |hit: On<CollisionStart>, mut seen: ResMut<Seen<[CollisionStart; 1]>>| {
                    seen.0.push([*hit]);
                },
            );
        }
        game.run(0.5);

        let (messages, observed) =
            (game.seen::<CollisionStart>(), game.seen::<[CollisionStart; 1]>().concat());
        assert_eq!((messages.len(), observed.len()), (1, 3));
        assert!(
            [wall, body, child].iter().all(|&own| observed.iter().any(|hit| hit.entity == own))
        );
        for hit in messages.into_iter().chain(observed) {
            let (sides, normal) = match hit.entity == wall {
                true => ([wall, wall, child, body], Vector::NEG_X),
                false => ([child, body, wall, wall], Vector::X),
            };
            assert_eq!([hit.collider, hit.body, hit.other_collider, hit.other_body], sides);
            assert_at(hit.point, xy(2.5, 1.0), 5e-3);
            assert_at(hit.normal, normal, 1e-4);
            assert_near(hit.speed, 10.0, 1e-3);
            assert_near(hit.impulse, 2.0 * 10.0 * 1.5, 1e-2);
            assert_near(hit.time as f32, 0.2, 1e-3);
        }
    });
}

#[test]
fn a_fast_shot_enters_and_leaves_a_thin_sensor() {
    play_weightless(|game| {
        let gate = game.spawn((block(0.01, 5.0), Sensor, at(10.0, 0.0)));
        let shot = game.spawn((RigidBody::Dynamic, ball(0.01), Velocity::linear(xy(900.0, 0.0))));
        game.listen::<SensorEnter>();
        game.listen::<SensorExit>();
        game.run(0.2);
        assert!(
            matches!(game.seen::<SensorEnter>()[..], [own] if (own.collider, own.other_body) == (gate, shot))
        );
        assert!(
            matches!(game.seen::<SensorExit>()[..], [own] if (own.collider, own.other_body) == (gate, shot))
        );
    });
}

#[test]
fn a_despawn_ends_its_contacts_under_its_own_name() {
    play(|game| {
        let floor = game.floor();
        let body = game.spawn((RigidBody::Dynamic, ball(0.5), Mass(3.0), at(0.0, 0.5)));
        game.listen::<CollisionEnd>();
        game.run(0.3);
        let load: Vector = game.physics().contacts(body).map(|own| own.impulse).sum();
        assert_at(load / STEP, xy(0.0, 3.0 * GRAVITY), 0.3);
        game.entity(body).despawn();
        // This takes its slot.
        game.spawn((ball(0.5), at(0.0, 9.0)));
        game.run(0.1);
        let [end] = game.seen::<CollisionEnd>()[..] else { panic!("not one end") };
        assert!([[floor, body], [body, floor]].contains(&[end.body, end.other_body]));
    });
}

#[test]
fn an_observer_may_despawn_what_it_hears_of() {
    play_weightless(|game| {
        let coin = game.spawn((ball(0.5), Sensor));
        for x in [-2.0, 2.0] {
            game.spawn((
                RigidBody::Dynamic,
                ball(0.1),
                at(x, 0.3 * x.signum()),
                Velocity::linear(xy(-5.0 * x, 0.0)),
            ));
        }
        game.collect::<Entity>();
        game.entity(coin).observe(
            |enter: On<SensorEnter>, mut seen: ResMut<Seen<Entity>>, mut commands: Commands| {
                seen.0.push(enter.other_body);
                commands.entity(enter.entity).despawn();
            },
        );
        game.run(0.5);
        assert_eq!((game.seen::<Entity>().len(), game.physics().world().body_count()), (1, 2));
    });
}

#[test]
fn an_observer_can_stick_an_arrow_where_it_has_struck() {
    play_weightless(|game| {
        let target = game.spawn((block(0.5, 0.5), at(5.0, 0.0).with_scale(Vec3::splat(2.0))));
        let dead = PhysicsMaterial { restitution: 0.0, ..Default::default() };
        let shot = Velocity::linear(xy(100.0, 0.0));
        let arrow = game.spawn((RigidBody::Dynamic, ball(0.05), dead, shot, at(0.0, 0.3)));
        game.entity(arrow).observe(|hit: On<CollisionStart>, mut commands: Commands| {
            commands.entity(hit.body).remove::<RigidBody>().set_parent_in_place(hit.other_body);
        });
        game.run(0.3);
        assert_eq!(game.get::<ChildOf>(arrow).parent(), target);
        assert_at(game.drawn(arrow), xy(3.95, 0.3), 0.01);
    });
}
