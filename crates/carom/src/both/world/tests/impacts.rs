//! Impacts have the time and the outcome that mechanics gives them.

use super::*;

#[test]
fn a_ball_between_two_walls_loses_no_time() {
    let mut world = World::new();
    for x in [-0.11, 2.11] {
        world.add(Body::fixed(slab(0.01, 3.0)).at(xy(x, 0.0))).unwrap();
    }
    let ball = world
        .add(Body::dynamic(elastic(ball(0.1))).at(xy(0.5, 0.0)).velocity(xy(6030.0, 0.0)))
        .unwrap();
    let report = world.step();
    // 100.5 m of path: 50 bounces, and then 1 m from the left wall.
    assert_eq!((story(report.events()), report.held_time()), ("be".repeat(50), 0.0));
    assert_close(position(&world, ball), xy(1.0, 0.0), 1e-3);
}

#[test]
fn unequal_masses_part_as_restitution_says() {
    for restitution in [0.0, 0.5, 1.0] {
        let mut world = World::new();
        let light = Body::dynamic(Collider::new(ball(0.1)).restitution(restitution)).mass(1.0);
        let light = world.add(light.at(xy(-3.0, 0.0)).velocity(xy(400.0, 0.0))).unwrap();
        let heavy = world.add(Body::dynamic(cube(0.5)).mass(7.0)).unwrap();
        let events = run(&mut world, 2);
        let Event::Begin(hit) = events[0] else { panic!("{events:?}") };
        assert_near(hit.time as f32, 2.4 / 400.0, 1e-6);
        assert_near(hit.speed, 400.0, 0.01);
        assert_close(hit.point, xy(-0.5, 0.0), 1e-3);
        assert_close(hit.normal, xy(if hit.a.body == light { 1.0 } else { -1.0 }, 0.0), 1e-4);
        let kick = (1.0 + restitution) * 400.0 / 8.0;
        assert_close(velocity(&world, heavy), xy(kick, 0.0), 0.1);
        assert_close(velocity(&world, light), xy(400.0 - 7.0 * kick, 0.0), 0.1);
    }
}

#[test]
fn a_row_of_touching_balls_hands_on_its_momentum() {
    let mut world = World::new();
    let row: Vec<_> = (0..5)
        .map(|i| world.add(Body::dynamic(elastic(ball(0.5))).at(xy(i as f32, 0.0))).unwrap())
        .collect();
    let cue = world
        .add(Body::dynamic(elastic(ball(0.5))).at(xy(-2.0, 0.0)).velocity(xy(4.0, 0.0)))
        .unwrap();
    run(&mut world, 30);
    assert_close(velocity(&world, row[4]), xy(4.0, 0.0), 0.01);
    for body in [cue, row[0], row[1], row[2], row[3]] {
        assert_close(velocity(&world, body), Vector::ZERO, 0.01);
    }
}

#[test]
fn friction_turns_a_glancing_ball_into_a_rolling_one() {
    let mut world = World::new();
    world.add(Body::fixed(Shape::half_space(Vector::Y).unwrap())).unwrap();
    let ball = Body::dynamic(Collider::new(ball(0.2)).friction(2.0)).at(xy(0.0, 1.0));
    let ball = world.add(ball.velocity(xy(30.0, -100.0))).unwrap();
    world.step();
    let rolling = 30.0 / if DIM == 2 { 1.5 } else { 1.4 };
    assert_close(velocity(&world, ball), xy(rolling, 0.0), 0.02);
    assert_close(
        world.body(ball).unwrap().velocity_at(position(&world, ball) - xy(0.0, 0.2)),
        Vector::ZERO,
        0.05,
    );
}

#[test]
fn a_spinning_bar_hits_the_ball_on_its_first_pass() {
    let mut world = World::new();
    world.add(Body::kinematic(slab(1.0, 0.02)).angular_velocity(about_z(900.0))).unwrap();
    world.add(Body::dynamic(ball(0.05)).at(xy(0.0, 0.7))).unwrap();
    let events = run(&mut world, 1);
    let Event::Begin(hit) = events[0] else { panic!("{events:?}") };
    assert_near(hit.time as f32 * 900.0, (0.07_f32 / 0.7).acos(), 0.003);
    assert_eq!(world.report().held_time(), 0.0);
}

#[test]
fn a_gas_of_spinning_bodies_keeps_its_energy_and_momentum() {
    let (mut world, mut random) = (World::new(), Random::new(1));
    let side = if DIM == 2 { 7 } else { 4 };
    for (index, site) in lattice(side, 0.6).enumerate() {
        let body = Body::dynamic(elastic(solid(&mut random, index, 0.25)))
            .at(site)
            .rotation(random.rotation());
        world
            .add(
                body.velocity(random.vector(5.0) - site * 30.0).angular_velocity(random.spin(30.0)),
            )
            .unwrap();
    }
    let totals = |world: &World| {
        world.bodies().fold((0.0, Vector::ZERO), |(energy, momentum), body| {
            let collider = body.colliders().next().unwrap();
            let inertia = dim::rotated_inertia(
                collider.shape().mass_properties(1.0).unwrap().inertia,
                body.pose().rotation,
            );
            let turning = dim::spin_dot(body.angular_velocity(), inertia * body.angular_velocity());
            (
                energy + body.mass() * body.velocity().length_squared() + turning,
                momentum + body.velocity() * body.mass(),
            )
        })
    };
    let (before, scale) = (
        totals(&world),
        world.bodies().map(|body| body.mass() * body.velocity().length()).sum::<f32>(),
    );
    assert!(run(&mut world, 20).len() > 100);
    let after = totals(&world);
    assert_near(after.0 / before.0, 1.0, 0.02);
    assert_close(after.1, before.1, 1e-5 * scale);
}

#[test]
fn an_elastic_ball_under_gravity_keeps_its_height() {
    let (mut world, _) = on_floor();
    let ball = world.add(Body::dynamic(elastic(ball(0.2))).at(xy(0.0, 2.2))).unwrap();
    assert!(story(&run(&mut world, 3600)).len() > 80);
    let height = position(&world, ball).y + velocity(&world, ball).length_squared() / 20.0;
    assert_near(height, 2.2, 0.02);
}

#[test]
fn a_shot_that_clears_a_corner_by_a_millimetre_flies_on() {
    let mut world = World::new();
    world.add(Body::fixed(cube(0.5))).unwrap();
    let shot =
        world.add(Body::dynamic(ball(0.1)).at(xy(-0.51, 0.601)).velocity(xy(500.0, 0.0))).unwrap();
    assert_eq!(story(&run(&mut world, 2)), "");
    assert_eq!(velocity(&world, shot), xy(500.0, 0.0));
}

fn press(speed: f32, unstoppable: bool) -> (World, [BodyId; 2], Vec<Event>) {
    let mut world = World::new();
    world.add(Body::fixed(slab(0.01, 3.0)).at(xy(2.01, 0.0))).unwrap();
    let crate_ = world.add(Body::dynamic(cube(0.5)).at(xy(1.0, 0.0)).lock_rotation(true)).unwrap();
    let ram = world
        .add(Body::kinematic(slab(0.1, 1.0)).velocity(xy(speed, 0.0)).unstoppable(unstoppable))
        .unwrap();
    let events = run(&mut world, (4.0 / speed / DT) as usize + 5);
    (world, [ram, crate_], events)
}

#[test]
fn a_kinematic_body_stops_before_it_crushes_and_says_so() {
    for speed in [0.3, 2.0, 500.0] {
        let (mut world, [ram, crate_], events) = press(speed, false);
        assert_near(position(&world, ram).x, 0.9, 0.12);
        assert_near(position(&world, crate_).x, 1.5, 0.06);
        assert!(events.iter().any(|event| matches!(event, Event::Blocked(pair) if pair.a.body == ram && pair.b.body == crate_)));
        world.remove(crate_).unwrap();
        let before = position(&world, ram).x;
        world.step();
        assert_near(position(&world, ram).x - before, speed * DT, 1e-4);
    }
}

#[test]
fn an_unstoppable_body_goes_on_and_the_wall_still_holds() {
    for speed in [2.0, 500.0] {
        let (world, [ram, crate_], events) = press(speed, true);
        assert_near(position(&world, ram).x, speed * world.time() as f32, 1e-3);
        assert!(position(&world, crate_).x < 1.76 && !story(&events).contains('s'));
    }
}
