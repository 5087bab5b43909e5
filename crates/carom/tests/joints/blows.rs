//! Impacts on jointed bodies.

use super::common::*;

fn shot(radius: f32, mass: f32, restitution: f32) -> Body {
    Body::dynamic(Collider::new(Shape::ball(radius).unwrap()).friction(0.0).restitution(restitution)).mass(mass)
}

#[test]
fn a_shot_at_a_door_conserves_spin_about_its_hinge() {
    for (speed, mass, bounce, reach) in [(300.0, 0.1, 1.0, 0.9), (100.0, 0.2, 0.5, 0.3), (20.0, 30.0, 1.0, 0.9), (200.0, 0.1, 0.0, 0.5)] {
        let (mut world, (door, inertia)) = (World::new(), arm(1.0, 20.0));
        let door = world.add(door).unwrap();
        world.add_joint(hinge(None, door, Vector::ZERO)).unwrap();
        let start = xy(reach, -0.05 - 0.6 * speed * DT);
        let shot = world.add(shot(0.03, mass, bounce).at(start).velocity(xy(0.0, speed))).unwrap();
        assert_under(step_gaps(&mut world)[0], 0.005);
        let spin = (1.0 + bounce) * mass * speed * reach / (inertia + mass * reach * reach);
        assert_near(body(&world, door).angular_velocity().z() / spin, 1.0, 0.005);
        assert_near(body(&world, shot).velocity().y, spin * reach - bounce * speed, 0.005 * speed);
    }
}

#[test]
fn a_flipper_that_swings_within_a_step_does_not_miss() {
    for (rate, reach, angle) in [(80.0, 0.5, 0.7_f32), (150.0, 0.9, 0.4), (600.0, 0.7, 0.5)] {
        let (mut world, (paddle, inertia)) = (World::new(), arm(1.0, 5.0));
        let paddle = world.add(paddle).unwrap();
        let motor = Motor::speed(rate, inertia * rate * rate * 20.0);
        world.add_joint(hinge(None, paddle, Vector::ZERO).limits(0.0, 1.0).motor(motor)).unwrap();
        let pinball = world.add(shot(0.04, 0.02, 1.0).at(xy(angle.cos(), angle.sin()) * reach)).unwrap();
        assert_under(widest_gaps(&mut world, 3).0[0], 0.005);
        assert_near(body(&world, pinball).velocity().length() / (2.0 * rate * reach), 1.0, 0.04);
        assert_near(heading(&world, paddle), 1.0, 0.002);
    }
}

#[test]
fn a_newtons_cradle_hands_its_swing_to_the_last_ball() {
    let mut world = falling();
    let balls: Vec<_> = (0..5).map(|index| {
        let top = xy(0.0401 * index as f32, 0.0);
        let at = top + if index == 0 { xy(-0.18, -0.24) } else { xy(0.0, -0.3) };
        let own = world.add(shot(0.02, 0.1, 1.0).at(at)).unwrap();
        world.add_joint(Joint::distance(None, own, top, at)).unwrap();
        own
    }).collect();
    let before = energy(&world);
    run(&mut world, 34);
    assert_near(body(&world, balls[4]).position().y, -0.24, 2e-3);
    balls[..4].iter().for_each(|&own| assert_near(body(&world, own).position().y, -0.3, 1e-4));
    run(&mut world, 600);
    assert_near(energy(&world), before, 0.1 * 0.1 * G * 0.06);
}

#[test]
fn a_light_tip_stops_the_heavy_body_that_it_is_welded_to() {
    let mut world = World::new();
    world.add(Body::fixed(brick(0.5, 5.0, 5.0)).at(xy(3.5, 0.0))).unwrap();
    let parts = [(0.0, 1000.0), (1.0, 0.1)].map(|(x, mass)| world.add(shot(0.1, mass, 0.5).at(xy(x, 0.0)).velocity(xy(50.0, 0.0))).unwrap());
    world.add_joint(Joint::fixed(parts[0], parts[1], xy(0.5, 0.0))).unwrap();
    let ([gap, _], held) = widest_gaps(&mut world, 5);
    assert!(gap < 1e-3 && held == 0.0);
    assert_near(body(&world, parts[0]).velocity().x, -25.0, 0.1);
}

#[test]
fn a_blow_breaks_a_weak_joint_and_loses_only_its_strength() {
    let mut world = World::new();
    let target = world.add(ball(0.3, 1.0, Vector::ZERO)).unwrap();
    world.add_joint(Joint::fixed(None, target, Vector::ZERO).break_force(10.0 / DT)).unwrap();
    let ram = world.add(shot(0.2, 9.0, 0.0).at(xy(-1.0, 0.0)).velocity(xy(100.0, 0.0))).unwrap();
    run(&mut world, 2);
    assert_eq!(world.joint_count(), 0);
    assert_near(9.0 * body(&world, ram).velocity().x + body(&world, target).velocity().x, 890.0, 0.5);
}

#[test]
fn a_chain_that_is_shot_stays_whole_and_gains_no_energy() {
    for seed in 0..4 {
        let mut world = World::new();
        chain(&mut world, Vector::ZERO, 10, 0.4);
        let start = Vector::from_slice(&[0.25 + 0.77 * seed as f32, -2.0, 0.01 * seed as f32]);
        world.add(shot(0.05, 1.0, 0.5).at(start).velocity(xy(0.0, 300.0))).unwrap();
        let mut most = energy(&world);
        for _ in 0..30 {
            assert_under(step_gaps(&mut world)[0], 0.01);
            assert_under(energy(&world), 1.02 * most);
            most = most.min(energy(&world));
        }
    }
}

/// Twenty links of 1 kg, down from the origin.
fn hanging_rope(world: &mut World, scale: f32) {
    let (half, mut last) = (xy(0.0, 0.15 * scale), None);
    for index in 0..20 {
        let (top, link) = (half * -2.0 * index as f32, Shape::capsule(-half, half, 0.04 * scale).unwrap());
        let link = world.add(Body::dynamic(link).mass(1.0).at(top - half)).unwrap();
        world.add_joint(pivot(last.replace(link), link, top)).unwrap();
    }
}

#[test]
fn a_heavy_ball_sweeps_a_hanging_rope_aside() {
    for (scale, mass, speed) in [(1.0, 2e3, 30.0), (1.0, 2e3, 50.0), (1.0, 2e4, 300.0), (0.1, 2e3, 10.0), (10.0, 2e3, 200.0)] {
        for depth in [3.9, 4.3, 4.7, 5.1] {
            let mut world = falling();
            hanging_rope(&mut world, scale);
            let shot = world.add(shot(0.28 * scale, mass, 0.0).at(xy(-0.8, -depth) * scale).velocity(xy(speed, 0.0))).unwrap();
            let start = energy(&world);
            // Until the rope has wrapped round it, the hinge can hardly hold it back.
            while body(&world, shot).position().x < 0.5 * scale {
                assert_under(step_gaps(&mut world)[0], 0.01 * scale);
                assert_under(energy(&world) - start, 1e-3 * mass * speed * speed);
                // Links that are whipped round take up to twice its speed.
                assert_under(1.0 - body(&world, shot).velocity().x / speed, 2.0 * 20.0 / mass);
                assert_under(world.time() as f32, 1.4 * scale / speed + 2.0 * DT);
            }
        }
    }
}

#[test]
fn a_ball_that_a_rope_wraps_round_gains_no_energy() {
    for (mass, depth) in [(10.0, 2.4), (10.0, 3.9), (2e3, 3.9)] {
        let mut world = falling();
        hanging_rope(&mut world, 1.0);
        world.add(ball(0.28, mass, xy(-0.8, -depth)).velocity(xy(30.0, 0.0))).unwrap();
        let start = energy(&world);
        for _ in 0..12 {
            world.step();
            assert_under(energy(&world), start);
        }
    }
}
