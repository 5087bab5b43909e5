//! Parents and children.

use super::*;

/// A turn, a shift, and a scale that may be uneven and mirrored.
fn any_transform(random: &mut fastrand::Rng, is_even: bool) -> Transform {
    let mut number = || 2.0 * random.f32() - 1.0;
    let [shift, turn, signs, sizes] = [(); 4].map(|()| Vec3::new(number(), number(), number()));
    let sizes = 1.5 + if is_even { Vec3::splat(sizes.x) } else { sizes };
    Transform {
        translation: raise(lower(shift)),
        rotation: any_turn(3.0 * turn),
        scale: sizes * signs.signum(),
    }
}

const CORNERS: [[f32; 3]; 4] =
    [[0.9, 0.1, 0.2], [-0.3, 0.7, -0.1], [-0.4, -0.5, 0.6], [0.1, -0.6, -0.8]];

fn lopsided() -> Collider {
    Collider::Hull(CORNERS.map(|own| lower(own.into())).into())
}

/// The collider reaches as far in each direction as Bevy draws its corners.
#[track_caller]
fn assert_as_drawn(game: &Game, entity: Entity) {
    let drawn = game.get::<GlobalTransform>(entity);
    let corners = CORNERS.map(|own| lower(drawn.transform_point(raise(lower(own.into())))));
    let collider = game.physics().collider(entity).unwrap();
    let points = collider.shape().facets(1).flat_map(|facet| facet.corners);
    let points: Vec<_> =
        points.map(|own| Vector::from(collider.pose().to_world(own).to_array())).collect();
    for direction in CORNERS.map(|own| lower(own.into())).into_iter().flat_map(|own| [own, -own]) {
        let reach =
            |all: &[Vector]| all.iter().map(|own| own.dot(direction)).fold(f32::MIN, f32::max);
        assert_near(reach(&points), reach(&corners), 2e-3);
    }
}

#[test]
fn a_child_collider_has_the_shape_that_bevy_draws() {
    play_with(CaromPlugin::default().interpolate(false), |game| {
        let mut random = fastrand::Rng::with_seed(game.hertz.into());
        for round in 0..24 {
            let kind = [None, Some(RigidBody::Static), Some(RigidBody::Dynamic)][round % 3];
            // What turns under an uneven scale is not rigid.
            let evens = [kind == Some(RigidBody::Dynamic), false, false, false];
            let chain = evens.map(|is_even| game.spawn(any_transform(&mut random, is_even)));
            game.entity(chain[3]).insert(lopsided());
            if let Some(kind) = kind {
                game.entity(chain[1]).insert((kind, Velocity::angular(about_z(3.0))));
            }
            for link in [2, 0, 1] {
                game.entity(chain[link + 1]).insert(ChildOf(chain[link]));
            }
            for (entity, is_even) in chain.into_iter().zip(evens) {
                game.frame();
                assert_as_drawn(game, chain[3]);
                *game.edit::<Transform>(entity) = any_transform(&mut random, is_even);
            }
            game.run(0.1);
            assert_as_drawn(game, chain[3]);
            game.entity(chain[0]).despawn();
            assert_eq!(game.physics().world().body_count(), 0);
        }
    });
}

#[test]
fn a_collider_goes_with_its_parent_and_takes_its_material() {
    play_weightless(|game| {
        let ice = PhysicsMaterial { friction: 0.01, ..Default::default() };
        let first = game.spawn((RigidBody::Dynamic, ball(1.0), ice));
        let second = game.spawn((RigidBody::Dynamic, ball(1.0), at(10.0, 0.0)));
        let child = game.spawn((ball(1.0), at(0.0, 3.0), ChildOf(first)));
        let check = |game: &mut Game, x: f32, body, masses: [f32; 2], friction| {
            assert_eq!(
                game.ray(xy(x, 9.0), Vector::NEG_Y).map(|hit| (hit.collider, hit.body)),
                Some((child, body))
            );
            for (own, mass) in [first, second].into_iter().zip(masses) {
                assert_near(game.physics().body(own).unwrap().mass(), mass * UNIT_BALL, 1e-4);
            }
            assert_eq!(game.physics().collider(child).unwrap().settings().friction, friction);
            game.run(0.1);
        };
        check(game, 0.0, first, [2.0, 1.0], 0.01);
        game.entity(child).insert(ChildOf(second));
        check(game, 10.0, second, [1.0, 2.0], 0.5);
        game.entity(child).remove::<ChildOf>();
        check(game, 0.0, child, [1.0, 1.0], 0.5);
        game.entity(child).insert(ChildOf(first)).insert(RigidBody::Kinematic);
        check(game, 0.0, child, [1.0, 1.0], 0.5);
        game.entity(child).remove::<RigidBody>().insert(ChildOf(first));
        check(game, 0.0, first, [2.0, 1.0], 0.01);
    });
}

#[test]
fn a_body_beneath_a_moving_one_is_free_if_dynamic_and_else_carried() {
    play_weightless(|game| {
        let velocity = Velocity { linear: xy(3.0, 0.0), angular: about_z(2.0) };
        let parent = game.spawn((
            RigidBody::Dynamic,
            ball(0.5),
            velocity,
            Transform::from_scale(Vec3::splat(2.0)),
        ));
        let free = game.spawn((RigidBody::Dynamic, ball(0.1), at(0.0, 10.0), ChildOf(parent)));
        let carried = [(RigidBody::Kinematic, 2.0), (RigidBody::Static, 3.0)]
            .map(|(kind, x)| (game.spawn((kind, ball(0.1), at(x, 0.0), ChildOf(parent))), x));
        for _ in 0..game.hertz {
            game.frame();
            assert_at(game.drawn(free), xy(0.0, 20.0), 1e-3);
            for (entity, x) in carried {
                let pose = game.physics().pose(parent).unwrap();
                assert_at(game.position(entity), pose * xy(2.0 * x, 0.0), 1e-3);
                assert_eq!(game.get::<Transform>(entity), at(x, 0.0));
            }
        }
        let turret =
            (RigidBody::Kinematic, ball(0.1), Velocity::angular(about_z(1.0)), at(-2.0, 0.0));
        let (turret, start) = (game.spawn((turret, ChildOf(parent))), game.stepped_time());
        game.run(0.5);
        let turret = game.get::<Transform>(turret);
        assert!(turret.translation.distance(Vec3::NEG_X * 2.0) < 1e-3);
        assert_near((turret.rotation * Vec3::X).y, (game.stepped_time() - start).sin(), 1e-3);

        let before = game.position(parent);
        game.edit::<Transform>(parent).translation.y = 7.0;
        game.frame();
        assert_at(game.drawn(free), xy(0.0, 27.0 - before.y), 1e-3);
    });
}

#[test]
fn any_run_of_spawns_despawns_and_new_parents_leaves_one_collider_for_each() {
    play_with(CaromPlugin::default().gravity(Vector::NEG_Y), |game| {
        let (mut random, mut alive) = (fastrand::Rng::with_seed(game.hertz.into()), Vec::new());
        for round in 0..300 {
            alive.retain(|&own| game.app.world().get_entity(own).is_ok());
            let place = at(100.0 * random.f32(), 100.0 * random.f32());
            let [Some(a), Some(b)] = [(); 2].map(|()| random.choice(&alive).copied()) else {
                alive.push(game.spawn(place));
                continue;
            };
            let kind = *random
                .choice(&[RigidBody::Dynamic, RigidBody::Kinematic, RigidBody::Static])
                .unwrap();
            let age = |entity| alive.iter().position(|&own| own == entity);
            match random.u8(0..12) {
                0 => game.entity(a).despawn(),
                1 | 2 if age(b) < age(a) => _ = game.entity(a).insert(ChildOf(b)),
                3 => _ = game.entity(a).remove::<ChildOf>(),
                4 => _ = game.entity(a).insert(kind),
                5 => _ = game.entity(a).remove::<RigidBody>(),
                6 => _ = game.entity(a).remove::<Collider>(),
                7 => _ = game.entity(a).insert(ball(0.1)),
                8 => *game.edit::<Transform>(a) = place,
                9 => alive.push(game.spawn((ball(0.1), place, ChildOf(a)))),
                _ => alive.push(game.spawn((kind, ball(0.1), place))),
            }
            if round % 4 == 0 {
                game.frame();
                // This undoes the interpolation.
                game.world().run_schedule(FixedFirst);
                let mut query = game.world().query_filtered::<Entity, With<Collider>>();
                let entities: Vec<_> = query.iter(game.app.world()).collect();
                let colliders = game.physics().world().bodies().flat_map(|body| body.colliders());
                assert_eq!(colliders.count(), entities.len());
                for entity in entities {
                    let found = game.physics().collider(entity).unwrap().pose().position.to_array();
                    let world = game.app.world();
                    let lineage = std::iter::successors(Some(entity), |&own| {
                        world.get(own).map(ChildOf::parent)
                    });
                    let place = lineage
                        .map(|own| game.get::<Transform>(own))
                        .reduce(|inner, outer| outer * inner);
                    let place = lower(place.unwrap().translation);
                    assert_at(found.into(), place, 1e-2 + 1e-5 * place.length());
                }
            }
        }
    });
}

#[test]
fn a_collider_that_is_tweened_from_and_to_nothing_is_absent_at_zero_and_logs_no_error() {
    play_weightless(|game| {
        for kind in [RigidBody::Static, RigidBody::Dynamic] {
            let own = game.spawn((kind, ball(1.0), at(0.0, 0.0).with_scale(Vec3::ZERO)));
            for scale in [0.0, 0.01, 0.5, 1.0, 0.5, 0.0] {
                game.edit::<Transform>(own).scale = Vec3::splat(scale);
                game.run(0.05);
                let found = game.ray(xy(-5.0, 0.0), Vector::X).map(|hit| 5.0 - hit.distance);
                assert_eq!(found.is_some(), scale > 0.0);
                assert_near(found.unwrap_or(0.0), scale, 1e-4);
            }
            game.entity(own).despawn();
        }
    });
}
