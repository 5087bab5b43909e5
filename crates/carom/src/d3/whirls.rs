//! What turns by radians in a step while it touches the ground.

use std::f32::consts::{FRAC_PI_2, PI};

use super::testing::*;
use super::*;

/// The least and the most tilt of a body's y axis, and the share of its spin that is left.
fn whirl(world: &mut World, body: Body, steps: usize) -> ([f32; 2], f32) {
    let (body, mut tilts) = (world.add(body).unwrap(), [PI, 0.0_f32]);
    let first = world.body(body).unwrap().angular_velocity().length();
    for _ in 0..steps {
        assert_eq!(world.step().held_time(), 0.0);
        let tilt = (world.body(body).unwrap().pose().rotation * Vector::Y).y.acos();
        tilts = [tilts[0].min(tilt), tilts[1].max(tilt)];
    }
    (tilts, world.body(body).unwrap().angular_velocity().length() / first)
}

/// A floor, and on it a table that is fixed or loose, with its top at a height of 1.
fn on_table(is_loose: bool) -> World {
    let ((mut world, _), top) = (on_floor(), brick(8.0, 0.5, 8.0));
    let table = if is_loose { Body::dynamic(top) } else { Body::fixed(top) };
    world.add(table.at(xy(0.0, 0.5))).unwrap();
    world
}

#[test]
fn a_cone_on_its_tip_nods_as_far_as_lagrange_says() {
    let tilt = 0.2_f32;
    for (size, rate) in [(0.03, 130.0), (0.03, 180.0), (0.03, 340.0), (0.3, 60.0), (0.006, 377.0)] {
        let ((mut world, _), turn) = (on_floor(), Rotation::from_rotation_x(PI + tilt));
        let cone = Collider::new(Shape::cone(0.5 * size, size).unwrap()).friction(2.0);
        let cone = Body::dynamic(cone).at(xy(0.0, 0.5 * size * tilt.cos())).rotation(turn);
        let ([least, _], kept) =
            whirl(&mut world, cone.angular_velocity(turn * Vector::Y * rate), 300);
        // Let go with no precession, it falls to cos θ = p - √(1 - 2 p cos θ₀ + p²), where
        // p = (I₃ w)² / (4 I₁ m g l) about its tip.
        let p = (0.3 * rate).powi(2) * size / (4.0 * 0.75 * 10.0 * 0.75);
        let lowest = (p - (1.0 - 2.0 * p * tilt.cos() + p * p).sqrt()).acos();
        assert_near(PI - least, lowest, 0.25 * (lowest - tilt));
        assert_near(kept, 1.0, 0.01);
    }
}

#[test]
fn a_toy_top_stays_up_at_the_speeds_of_a_real_one() {
    let tip = (ball(0.004), Pose::from(xy(0.0, -0.02)));
    let top = Shape::compound([tip, (Shape::cylinder(0.003, 0.03).unwrap(), Pose::IDENTITY)]);
    let (top, turn) = (top.unwrap(), Rotation::from_rotation_x(0.15));
    // At 377 rad/s it turns once in a step.
    for (trial, rate) in [100.0, 150.0, 180.0, 250.0, 377.0, 410.0, 754.0].into_iter().enumerate() {
        let top = Body::dynamic(&top).at(xy(0.0, 1.023_775)).rotation(turn);
        let top = top.angular_velocity(turn * Vector::Y * rate);
        let ([_, most], kept) = whirl(&mut on_table(trial % 2 == 1), top, 300);
        assert!(most < 0.2 && (0.99..1.001).contains(&kept), "at {rate}: {most} {kept}");
    }
}

#[test]
fn a_thin_wheel_rolls_on_upright_at_any_speed() {
    for rate in [25.0, 150.0, 250.0, 377.0, 600.0] {
        for lean in [0.0_f32, 0.05] {
            let turn = Rotation::from_rotation_x(FRAC_PI_2 + lean);
            let wheel = Body::dynamic(Shape::cylinder(0.0024, 0.03).unwrap()).rotation(turn);
            let wheel = wheel.at(xy(0.0, 0.03 * lean.cos() + 0.0024 * lean.sin()));
            let wheel = wheel.velocity(xy(0.03 * rate, 0.0));
            let wheel = wheel.angular_velocity(turn * Vector::Y * -rate);
            let (tilts, kept) = whirl(&mut on_floor().0, wheel, 120);
            tilts.into_iter().for_each(|own| assert_near(own, FRAC_PI_2 + lean, 0.02));
            assert_near(kept, 1.0, 0.005);
        }
    }
}

#[test]
fn a_spun_bottle_whose_centre_is_past_the_edge_falls_off() {
    for rate in [12.0, 40.0] {
        let (mut world, turn) = (on_table(false), Rotation::from_rotation_z(FRAC_PI_2));
        let bottle = Collider::new(Shape::cylinder(0.15, 0.04).unwrap()).friction(0.0);
        let bottle = Body::dynamic(bottle).at(xy(8.05, 1.04)).rotation(turn);
        let bottle = world.add(bottle.angular_velocity(Vector::Y * rate)).unwrap();
        assert_eq!(held_in(&mut world, 60), 0.0);
        assert!(position(&world, bottle).y < 0.6);
    }
}

#[test]
fn a_bottle_that_is_spun_on_its_side_stops_where_it_is() {
    let pill = Shape::capsule(xy(0.0, -0.1), xy(0.0, 0.1), 0.035).unwrap();
    for shape in [Shape::cylinder(0.12, 0.035).unwrap(), pill] {
        for rate in [15.0, 25.0, 40.0] {
            let ((mut world, _), turn) = (on_floor(), Rotation::from_rotation_x(FRAC_PI_2));
            let bottle = Body::dynamic(&shape).at(xy(0.0, 0.035)).rotation(turn);
            let bottle = world.add(bottle.angular_velocity(Vector::Y * rate)).unwrap();
            held_in(&mut world, 180);
            assert_close(position(&world, bottle), xy(0.0, 0.035), 0.01);
        }
    }
}

#[test]
fn a_dropped_coin_that_wobbles_away_gains_no_energy() {
    let mut random = Random::new(1);
    for _ in 0..60 {
        let ((mut world, _), coin) = (on_floor(), Shape::cylinder(0.0012, 0.012).unwrap());
        let coin = Body::dynamic(coin).at(xy(0.0, 0.07)).rotation(random.rotation());
        let coin = coin.velocity(random.vector(1.0).with_y(0.0));
        let coin = world.add(coin.angular_velocity(random.vector(20.0))).unwrap();
        let [early, late] = [30, 300].map(|steps| {
            held_in(&mut world, steps);
            let own = world.body(coin).unwrap();
            let spin = own.pose().rotation.inverse() * own.angular_velocity();
            let turning = spin.dot(own.inertia().unwrap() * spin) / own.mass();
            0.5 * (own.velocity().length_squared() + turning) + 10.0 * own.position().y
        });
        assert!(late < 1.02 * early + 1e-3, "{early} {late}");
    }
}
