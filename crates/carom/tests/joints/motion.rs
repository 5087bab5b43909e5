//! Joints that only guide.

use super::common::*;

#[test]
fn a_pendulum_of_any_size_keeps_its_period_and_its_swing() {
    for (length, on_rod) in [(0.03, false), (1.0, false), (30.0, false), (0.1, true), (2.0, true)] {
        let (mut world, swing) = (falling(), 0.4_f32);
        let start = xy(swing.sin(), -swing.cos()) * length;
        let bob = world.add(ball(0.1 * length, 2.0, start)).unwrap();
        let joint = if on_rod { Joint::distance(None, bob, Vector::ZERO, start) } else { pivot(None, bob, Vector::ZERO) };
        world.add_joint(joint).unwrap();
        let reach = length * if on_rod { 1.0 } else { 1.0 + 0.01 * ROUND };
        let expected = TAU * (reach / G).sqrt() * (1.0 + swing * swing / 16.0);
        let before = energy(&world);
        let sample = |_| (world.step().steps(), body(&world, bob).position().x).1;
        let places: Vec<_> = (0..(8.0 * expected / DT) as usize).map(sample).collect();
        assert_near(period(&places) / expected, 1.0, 0.01);
        assert_near(energy(&world), before, 0.03 * 2.0 * G * length * (1.0 - swing.cos()));
    }
}

#[test]
fn a_whirled_weight_keeps_its_speed_and_its_arc() {
    for (length, rate) in [(0.05, 30.0), (0.5, 60.0), (2.0, 60.0), (1.0, 400.0)] {
        let mut world = World::new();
        let bob = ball(0.1 * length, 1.0, xy(length, 0.0)).velocity(xy(0.0, rate * length));
        let bob = world.add(bob.angular_velocity(Spin::about_z(rate))).unwrap();
        let joint = world.add_joint(hinge(None, bob, Vector::ZERO)).unwrap();
        let ([within, _], _) = widest_gaps(&mut world, 60);
        assert_under(within, (0.025 * length).min(0.01));
        let joint = world.joint(joint).unwrap();
        assert_near(joint.speed() / rate, 1.0, 0.02);
        assert_near(joint.coordinate() / rate, 1.0, 0.02);
    }
}

#[test]
fn a_block_runs_down_a_rail_and_stops_at_its_end() {
    let (mut world, way) = (falling(), xy(0.8, -0.6));
    let block = world.add(Body::dynamic(brick(0.3, 0.3, 0.3))).unwrap();
    let rail = world.add_joint(Joint::slider(None, block, xy(0.0, 0.3), way).limits(-1.0, 5.0)).unwrap();
    run(&mut world, 60);
    assert_near(world.joint(rail).unwrap().coordinate(), 0.5 * 0.6 * G, 1e-3);
    run(&mut world, 90);
    assert_under(body(&world, block).position().distance(way * 5.0), 1e-3);
    assert_eq!(awake(&world), 0);
}

#[test]
fn a_bead_on_a_spinning_rod_slides_out_as_a_cosh() {
    let (mut world, rate) = (World::new(), 3.0_f32);
    let rod = world.add(Body::kinematic(Shape::ball(0.01).unwrap()).angular_velocity(Spin::about_z(rate))).unwrap();
    let bead = ball(0.05, 1.0, xy(0.5, 0.0)).velocity(xy(0.0, 0.5 * rate)).angular_velocity(Spin::about_z(rate));
    let bead = world.add(bead).unwrap();
    world.add_joint(Joint::slider(rod, bead, xy(0.5, 0.0), Vector::X)).unwrap();
    run(&mut world, 60);
    assert_near(body(&world, bead).position().length() / (0.5 * rate.cosh()), 1.0, 0.005);
}

#[test]
fn a_slack_rope_does_nothing_and_a_taut_one_stops_any_speed() {
    for speed in [3.0, 400.0, 4000.0] {
        let (mut world, length) = (World::new(), 1.0 + 2.3 * speed * DT);
        let weight = world.add(ball(0.1, 1.0, Vector::X).velocity(Vector::X * speed)).unwrap();
        world.add_joint(Joint::distance(None, weight, Vector::ZERO, Vector::X).limits(0.0, length)).unwrap();
        run(&mut world, 2);
        assert_near(body(&world, weight).velocity().x / speed, 1.0, 1e-5);
        run(&mut world, 2);
        assert_near(body(&world, weight).position().x, length, 2e-3);
        assert_under(body(&world, weight).velocity().length(), 1e-4 * speed);
    }
}

#[test]
fn a_double_pendulum_gains_no_energy_and_loses_under_a_tenth_in_twenty_seconds() {
    let mut world = falling();
    let links = chain(&mut world, Vector::ZERO, 2, 1.0);
    world.add_joint(pivot(None, links[0], Vector::ZERO)).unwrap();
    for _ in 0..1200 {
        world.step();
        let share = energy(&world) / (2.0 * G);
        assert!((-0.1..0.03).contains(&share), "{share}");
    }
}

#[test]
fn a_pulley_stops_when_an_end_reaches_its_wheel() {
    for mass in [2.0, 100.0] {
        let mut world = falling();
        let [a, b] = [(-1.0, mass), (1.0, 1.0)].map(|(x, mass)| world.add(ball(0.1, mass, xy(x, 0.0))).unwrap());
        let wheels = [xy(-1.0, 2.0), xy(1.0, 2.0)];
        world.add_joint(Joint::pulley(a, b, [xy(-1.0, 0.0), xy(1.0, 0.0)], wheels)).unwrap();
        run(&mut world, 240);
        assert_near(body(&world, a).position().y, -1.92, 0.01);
        assert_eq!(awake(&world), 0);
    }
}

#[test]
fn a_balloon_on_a_taut_rope_is_still() {
    let mut world = falling();
    let balloon = world.add(ball(0.5, 2.0, Vector::Y).gravity_scale(-3.0)).unwrap();
    let rope = Joint::distance(None, balloon, Vector::ZERO, Vector::Y).limits(0.0, 2.0);
    let rope = world.add_joint(rope).unwrap();
    run(&mut world, 120);
    assert_near(world.joint(rope).unwrap().force().y, -6.0 * G, 0.01);
    assert_eq!(awake(&world), 0);
}

#[test]
fn a_free_mechanism_keeps_its_momentum_and_falls_like_a_stone() {
    let mut world = falling();
    let links = chain(&mut world, Vector::ZERO, 5, 0.4);
    world.body_mut(links[4]).unwrap().apply_impulse(xy(10.0, 50.0)).unwrap();
    run(&mut world, 60);
    let center = links.iter().map(|&own| body(&world, own).position()).sum::<Vector>() / 5.0;
    assert_under(center.distance(xy(3.0, 10.0 - 0.5 * G)), 1e-3);
}

#[test]
fn an_atwood_machine_accelerates_by_the_difference_of_its_weights() {
    for ratio in [1.0, 3.0] {
        let mut world = falling();
        let [a, b] = [(-1.0, 3.0), (1.0, 1.0)].map(|(x, mass)| world.add(ball(0.1, mass, xy(x, 0.0))).unwrap());
        let wheels = [xy(-1.0, 5.0), xy(1.0, 5.0)];
        world.add_joint(Joint::pulley(a, b, [xy(-1.0, 0.0), xy(1.0, 0.0)], wheels).ratio(ratio)).unwrap();
        run(&mut world, 30);
        let falls = G * (3.0 - 1.0 / ratio) / (3.0 + 1.0 / (ratio * ratio));
        assert_near(body(&world, a).velocity().y, -0.5 * falls, 1e-3);
        assert_near(body(&world, b).velocity().y, 0.5 * falls / ratio, 1e-3);
    }
}

#[test]
fn gears_and_a_rack_keep_their_ratios_over_many_turns() {
    let mut world = World::new();
    let [a, b, rack] = [0.0, 2.0, 4.0].map(|x| world.add(ball(0.5, 1.0, xy(x, 0.0))).unwrap());
    let first = world.add_joint(hinge(None, a, Vector::ZERO).motor(Motor::speed(40.0, 1e3))).unwrap();
    let second = world.add_joint(hinge(None, b, xy(2.0, 0.0))).unwrap();
    let third = world.add_joint(Joint::slider(None, rack, xy(4.0, 0.0), Vector::Y)).unwrap();
    let gear = world.add_joint(Joint::gear(first, second, -2.5)).unwrap();
    world.add_joint(Joint::gear(second, third, 0.01)).unwrap();
    run(&mut world, 300);
    let [first_turn, second_turn, travel] = [first, second, third].map(|own| world.joint(own).unwrap().coordinate());
    assert_near(first_turn, 200.0, 1.0);
    assert_near(second_turn, -2.5 * first_turn, 1e-3);
    assert_near(travel, 0.01 * second_turn, 1e-3);
    assert_near((heading(&world, b) - second_turn).sin(), 0.0, 1e-3);
    world.remove_joint(first).unwrap();
    assert!(world.joint(gear).is_none() && world.joint_count() == 3);
}

#[test]
fn a_piston_follows_its_crank_with_no_phantom_force() {
    for rate in [5.0, 30.0, 300.0] {
        let mut world = World::new();
        let mut part = |shape, x| world.add(Body::dynamic(Collider::new(shape).mask(0)).mass(2.0).at(xy(x, 0.0))).unwrap();
        let (crank, rod) = (part(Shape::ball(0.35).unwrap(), 0.0), part(brick(0.5, 0.04, 0.04), 0.8));
        let head = part(brick(0.15, 0.15, 0.15), 1.3);
        world.add_joint(hinge(None, crank, Vector::ZERO).motor(Motor::speed(rate, 1e6))).unwrap();
        world.add_joint(hinge(crank, rod, xy(0.3, 0.0))).unwrap();
        world.add_joint(hinge(rod, head, xy(1.3, 0.0))).unwrap();
        let guide = world.add_joint(Joint::slider(None, head, xy(1.3, 0.0), Vector::X)).unwrap();
        for _ in 0..60 {
            assert_under(step_gaps(&mut world)[0], 0.01);
            let end = body(&world, crank).pose().rotation * xy(0.3, 0.0);
            assert_near(body(&world, head).position().x, end.x + (1.0 - end.y * end.y).sqrt(), 1e-3);
            let force = world.joint(guide).unwrap().force();
            assert_under(force.distance(xy(0.0, force.y)), 0.01 * rate * rate);
        }
        assert_near(body(&world, crank).angular_velocity().z() / rate, 1.0, 0.01);
    }
}

#[test]
fn a_locked_axis_does_not_move_and_follows_a_teleport() {
    let mut world = falling();
    world.add(Body::fixed(Shape::half_space(xy(0.6, 0.8)).unwrap())).unwrap();
    let locks = [Axis::X, Axis::AboutZ];
    let block = world.add(Body::dynamic(brick(0.2, 0.2, 0.2)).at(xy(0.0, 2.0)).lock_axes(locks)).unwrap();
    for x in [0.0, -3.0] {
        world.body_mut(block).unwrap().set_position(xy(x, 4.0)).unwrap();
        assert_eq!(run(&mut world, 120), 0.0);
        assert_under(body(&world, block).position().distance(xy(x, 0.35 - 0.75 * x)), 5e-3);
        assert_near(heading(&world, block), 0.0, 1e-4);
    }
    assert!(world.joint_count() == 0 && body(&world, block).locked_axes().eq(locks) && awake(&world) == 0);
}
