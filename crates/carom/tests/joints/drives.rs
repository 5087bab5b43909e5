//! Limits, motors, springs and friction.

use super::common::*;

#[test]
fn a_motor_spins_a_flywheel_up_by_its_torque() {
    for (speed, mass) in [(2.0, 0.1), (-300.0, 1000.0), (5000.0, 1.0)] {
        let mut world = World::new();
        let wheel = world.add(ball(0.5, mass, Vector::ZERO)).unwrap();
        let torque = ROUND * mass * 0.25 * f32::abs(speed);
        let joint = world.add_joint(hinge(None, wheel, Vector::ZERO).motor(Motor::speed(speed, torque))).unwrap();
        run(&mut world, 30);
        assert_near(body(&world, wheel).angular_velocity().z() / speed, 0.5, 1e-3);
        assert_near(world.joint(joint).unwrap().torque().z() / torque, speed.signum(), 1e-3);
        run(&mut world, 60);
        assert_near(world.joint(joint).unwrap().coordinate() / speed, 1.0, 2e-3);
    }
}

#[test]
fn a_brake_or_friction_holds_only_with_torque_enough() {
    for (share, is_friction) in [(1.05, false), (0.95, false), (1.05, true), (0.95, true)] {
        let mut world = falling();
        let (bar, torque) = (world.add(arm(2.0, 50.0).0).unwrap(), share * 50.0 * G);
        let joint = hinge(None, bar, Vector::ZERO);
        world.add_joint(if is_friction { joint.friction(torque) } else { joint.motor(Motor::speed(0.0, torque)) }).unwrap();
        run(&mut world, 600);
        // It stops where the work of its weight is spent: sin(angle) = share * angle.
        assert_near(-heading(&world, bar), if share > 1.0 { 0.0 } else { 0.552 }, if share > 1.0 { 1e-4 } else { 0.01 });
        assert_eq!(awake(&world), 0);
    }
}

#[test]
fn a_slammed_door_stops_at_a_limit_of_several_turns() {
    for (rate, stop) in [(5.0, 1.0), (300.0, 2.0), (300.0, 20.0), (3000.0, 0.5)] {
        let mut world = World::new();
        let door = arm(1.0, 10.0).0.velocity(xy(0.0, 0.5 * rate)).angular_velocity(Spin::about_z(rate));
        let door = world.add(door).unwrap();
        let joint = world.add_joint(hinge(None, door, Vector::ZERO).limits(-0.5, stop)).unwrap();
        for _ in 0..30 {
            assert_under(step_gaps(&mut world)[0], 0.005);
            assert_under(world.joint(joint).unwrap().coordinate(), stop + 0.002);
        }
        assert_near((heading(&world, door) - stop).sin(), 0.0, 0.01);
    }
}

#[test]
fn a_spring_has_its_period_its_sag_and_no_damping_of_its_own() {
    for (hertz, mass) in [(0.7, 1000.0), (2.0, 0.1), (8.0, 1.0)] {
        let (rate, mut heights) = (TAU * hertz, Vec::new());
        let sag = G / (rate * rate);
        for spring in [Spring::frequency(hertz, 0.0), Spring::stiffness(mass * rate * rate, 2.0 * mass * rate)] {
            let mut world = World::builder().gravity(xy(0.0, -G)).sleep(false).build().unwrap();
            let weight = world.add(ball(0.2, mass, Vector::ZERO)).unwrap();
            world.add_joint(Joint::slider(None, weight, Vector::ZERO, Vector::Y).spring(spring)).unwrap();
            let sample = |_| (world.step().steps(), body(&world, weight).position().y / sag + 1.0).1;
            heights.push((0..300).map(sample).collect::<Vec<_>>());
        }
        assert_near(period(&heights[0]) * hertz, 1.0, 0.01);
        assert_near(heights[0][200..].iter().copied().fold(0.0, f32::max), 1.0, if hertz < 5.0 { 0.03 } else { 0.2 });
        assert!(heights[1].iter().all(|&own| own > -0.005) && heights[1][299] < 0.005);
    }
}

#[test]
fn a_door_swings_at_the_frequency_of_its_spring() {
    let mut world = World::new();
    let door = world.add(arm(1.0, 20.0).0).unwrap();
    let joint = world.add_joint(hinge(None, door, Vector::ZERO).spring(Spring::frequency(1.5, 0.0).target(0.3))).unwrap();
    let angles: Vec<_> = (0..300).map(|_| (world.step().steps(), world.joint(joint).unwrap().coordinate() - 0.3).1).collect();
    assert_near(period(&angles) * 1.5, 1.0, 0.01);
}

#[test]
fn a_spring_of_any_stiffness_is_stable() {
    let mut world = falling();
    let weight = world.add(ball(0.2, 1.0, xy(0.0, -1.0))).unwrap();
    let spring = Spring::stiffness(1e12, 0.0);
    world.add_joint(Joint::distance(None, weight, Vector::ZERO, xy(0.0, -1.0)).spring(spring)).unwrap();
    world.body_mut(weight).unwrap().set_velocity(xy(0.0, -3.0)).unwrap();
    run(&mut world, 120);
    assert_under(body(&world, weight).position().distance(xy(0.0, -1.0)), 1e-4);
    assert_eq!(awake(&world), 0);
}

#[test]
fn an_arm_of_servos_lifts_a_heavy_load_to_its_pose() {
    let mut world = falling();
    let links = [0.0, 1.0, 2.0].map(|x| world.add(arm(1.0, 1.0).0.at(xy(x + 0.5, 0.0))).unwrap());
    world.body_mut(links[2]).unwrap().set_mass(500.0).unwrap();
    let goals = [0.5, -0.8, 1.2];
    for (index, goal) in goals.into_iter().enumerate() {
        let joint = hinge(index.checked_sub(1).map(|own| links[own]), links[index], xy(index as f32, 0.0));
        world.add_joint(joint.motor(Motor::position(goal, 4e4).max_speed(1.0))).unwrap();
    }
    run(&mut world, 180);
    world.joints().zip(goals).for_each(|(joint, goal)| assert_near(joint.coordinate(), goal, 1e-3));
    assert_eq!(awake(&world), 0);
}

#[test]
fn a_slow_motor_never_falls_asleep() {
    let mut world = World::new();
    let hand = world.add(arm(0.1, 0.01).0).unwrap();
    world.add_joint(hinge(None, hand, Vector::ZERO).motor(Motor::speed(1e-3, 1.0))).unwrap();
    run(&mut world, 600);
    assert_near(heading(&world, hand), 0.01, 1e-4);
}

#[test]
fn a_drag_brings_any_mass_to_its_target_and_not_through_a_wall() {
    for mass in [0.01, 1000.0] {
        let mut world = on_floor();
        let crate_ = world.add(Body::dynamic(brick(0.3, 0.3, 0.3)).mass(mass).at(xy(0.0, 0.3))).unwrap();
        let drag = world.add_joint(Joint::drag(crate_, xy(0.0, 0.6))).unwrap();
        world.joint_mut(drag).unwrap().set_target(xy(2.0, 3.0)).unwrap();
        run(&mut world, 60);
        assert_under(world.joint(drag).unwrap().anchors()[1].distance(xy(2.0, 3.0)), 0.01);
        world.joint_mut(drag).unwrap().set_target(xy(2.0, -30.0)).unwrap();
        assert_eq!(run(&mut world, 120), 0.0);
        assert!(body(&world, crate_).position().y > 0.29);
    }
}

#[test]
fn a_motor_stalls_against_a_wall_and_nothing_is_held() {
    for torque in [50.0, 5e3, 5e5] {
        let mut world = World::new();
        world.add(Body::fixed(brick(0.1, 0.1, 1.0)).at(xy(0.7, 0.6))).unwrap();
        let bar = world.add(arm(1.0, 10.0).0).unwrap();
        world.add_joint(hinge(None, bar, Vector::ZERO).motor(Motor::speed(3.0, torque))).unwrap();
        run(&mut world, 60);
        let ([gap, _], held) = widest_gaps(&mut world, 60);
        assert_near(heading(&world, bar), 0.5_f32.atan2(0.8) - 0.02 / 0.8_f32.hypot(0.5), 0.01);
        assert!(gap < 0.005 && held == 0.0, "{gap} {held}");
    }
}

#[test]
fn a_body_that_is_held_by_its_rim_soon_hangs_still() {
    for (size, mass) in [(0.002, 1e-5), (0.02, 0.01), (0.2, 100.0), (2.0, 1e3)] {
        let mut world = falling();
        let chip = world.add(Body::dynamic(brick(size, 0.1 * size, size)).mass(mass)).unwrap();
        let point = Vector::from_slice(&[0.8, 0.1, 0.3]) * size;
        world.add_joint(Joint::drag(chip, point)).unwrap();
        // Three periods of a pendulum that is as long as it.
        run(&mut world, (3.0 * TAU * (2.0 * size / G).sqrt() / DT) as usize);
        assert_under(body(&world, chip).position().distance(point - xy(0.0, point.length())), 0.02 * size);
        run(&mut world, 240);
        assert_eq!(awake(&world), 0, "{size}");
    }
}

#[test]
fn a_chain_that_is_held_by_its_end_soon_hangs_still_and_is_carried_without_drag() {
    let mut world = falling();
    let links = chain(&mut world, Vector::ZERO, 5, 0.3);
    let hand = world.add_joint(Joint::drag(links[0], Vector::ZERO)).unwrap();
    run(&mut world, 300);
    assert_under(body(&world, links[4]).position().distance(xy(0.0, -1.35)), 0.01);
    for step in 0..300 {
        world.joint_mut(hand).unwrap().set_target(xy(2.0 * DT * step as f32, 0.0)).unwrap();
        world.step();
    }
    assert_under(world.joint(hand).unwrap().force().distance(xy(0.0, 5.0 * G)), 0.5);
}
