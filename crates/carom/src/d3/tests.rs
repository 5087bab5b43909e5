//! The mechanics of spin and of rims that the plane does not have.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use super::testing::*;
use super::*;

#[test]
fn a_free_brick_tumbles_and_keeps_its_angular_momentum_and_its_energy() {
    let (half, mut random) = (Vector::new(0.08, 0.2, 0.45), Random::new(1));
    let moments = Vector::splat(half.length_squared()) - half * half;
    // The first is near the middle axis, about which no spin is stable.
    for spin in [Vector::new(0.05, 8.0, 0.0), random.direction() * 6.0, random.direction() * 24.0] {
        let mut world = World::new();
        let brick = Body::dynamic(Shape::cuboid(half).unwrap()).angular_velocity(spin);
        let (brick, before, mut lowest) = (world.add(brick).unwrap(), moments * spin, 1.0_f32);
        for _ in 0..900 {
            world.step();
            let own = world.body(brick).unwrap();
            let (turn, now) = (own.pose().rotation, own.angular_velocity());
            let momentum = turn * (moments * (turn.inverse() * now));
            assert_close(momentum, before, 0.02 * before.length());
            assert_near(momentum.dot(now) / before.dot(spin), 1.0, 0.02);
            lowest = lowest.min((turn * Vector::Y).y);
        }
        assert!(spin.z != 0.0 || lowest < -0.99, "it never flipped: {lowest}");
    }
}

#[test]
fn a_cone_on_its_side_keeps_rolling_round_its_tip() {
    for (half, radius) in [(0.5_f32, 0.3_f32), (0.05, 0.03), (0.5, 0.1)] {
        let (mut world, _) = on_floor();
        let turn = Rotation::from_rotation_z(FRAC_PI_2 + (0.5 * radius / half).atan());
        let cone = Body::dynamic(Shape::cone(half, radius).unwrap()).rotation(turn);
        // It turns about the line that it lies on, and its centre is a quarter of the way up.
        let (spin, centre) = (Vector::X * 5.0, turn * xy(0.0, -1.5 * half));
        let cone =
            cone.at(turn * xy(0.0, -half)).angular_velocity(spin).velocity(spin.cross(centre));
        let cone = world.add(cone).unwrap();
        assert_eq!(held_in(&mut world, 300), 0.0);
        assert_near(world.body(cone).unwrap().angular_velocity().length(), 5.0, 0.75);
    }
}

/// A coin as a cylinder, and as a model of one would be.
fn coins() -> [Shape; 2] {
    let corner = |index: usize| {
        let (sin, cos) = ((index / 2) as f32 * TAU / 32.0).sin_cos();
        Vector::new(0.012 * cos, [0.001, -0.001][index % 2], 0.012 * sin)
    };
    [Shape::cylinder(0.001, 0.012), Shape::convex((0..64).map(corner))].map(Result::unwrap)
}

#[test]
fn a_stack_of_coins_stands_when_it_is_dropped_or_one_is_taken_out() {
    for coin in coins() {
        for (seed, drop) in (0..).zip([0.0, 0.0, 0.005, 0.01, 0.01, 0.02]) {
            let ((mut world, _), mut random) = (on_floor(), Random::new(seed));
            let add = |level: usize| {
                let at = random.vector(0.0003).with_y(drop + 0.001 + 0.002 * level as f32);
                world.add(Body::dynamic(&coin).at(at)).unwrap()
            };
            let stack: Vec<_> = (0..24).map(add).collect();
            held_in(&mut world, 10);
            world.remove(stack[6]).unwrap();
            held_in(&mut world, 120);
            assert_close(position(&world, stack[23]), xy(0.0, 0.045), 0.002);
            assert_eq!(awake(&world), 0, "seed {seed}");
        }
    }
}

#[test]
fn a_toppled_stack_of_coins_comes_to_rest() {
    for coin in coins() {
        for seed in 0..6 {
            let ((mut world, _), mut random) = (on_floor(), Random::new(seed));
            for level in (0..30).map(|level| level as f32) {
                let at = random.vector(0.002).with_y(0.001) + xy(0.0014, 0.002) * level;
                world.add(Body::dynamic(&coin).at(at)).unwrap();
            }
            held_in(&mut world, 300);
            // One on its edge rolls on.
            let lies = |own: &BodyRef| (own.pose().rotation * Vector::Y).y.abs() > 0.3;
            assert!(world.bodies().skip(1).filter(lies).all(|own| own.is_asleep()), "seed {seed}");
        }
    }
}

#[test]
fn a_cone_stays_up_on_its_tip_only_while_it_spins_fast_enough() {
    // About its tip it is stable if (I₃ w)² > 4 I₁ m g l, which is from 24.5 rad/s.
    for (rate, stays_up) in [(45.0, true), (8.0, false)] {
        let (mut world, _) = on_floor();
        let top = Body::dynamic(Shape::cone(0.2, 0.4).unwrap()).at(xy(0.0, 0.2));
        let top = top.rotation(Rotation::from_rotation_x(PI - 0.03));
        let (top, mut lowest) = (world.add(top.angular_velocity(Vector::Y * rate)).unwrap(), 1.0);
        for _ in 0..600 {
            assert_eq!(world.step().held_time(), 0.0);
            lowest = (world.body(top).unwrap().pose().rotation * -Vector::Y).y.min(lowest);
        }
        assert_eq!(lowest > 0.98, stays_up, "the cosine of its tilt fell to {lowest}");
    }
}

#[test]
fn a_leaning_top_keeps_its_tilt_and_precesses_at_the_rate_that_its_weight_gives() {
    for rate in [35.0, 45.0, 90.0] {
        let ((mut world, _), tilt) = (on_floor(), Rotation::from_rotation_z(-0.25));
        let tip = Collider::new(ball(0.03)).friction(0.0).density(1e-3);
        let disc = Collider::new(Shape::cylinder(0.03, 0.3).unwrap()).at(xy(0.0, 0.25));
        let top = Body::dynamic(tip).with(disc).at(xy(0.0, 0.03)).rotation(tilt);
        let top = world.add(top.angular_velocity(tilt * Vector::Y * rate)).unwrap();
        assert_eq!(held_in(&mut world, 120), 0.0);
        let axis = world.body(top).unwrap().pose().rotation * Vector::Y;
        // m g l / (I w), with I = m r² / 2.
        let precession = 10.0 * 0.25 / (0.045 * rate);
        assert_near(axis.y.acos(), 0.25, 0.04);
        let heading = (-axis.z).atan2(axis.x).rem_euclid(TAU);
        assert_near(heading / (2.0 * precession), 1.0, 0.1);
    }
}

/// A ball of radius 0.1 that spins about the vertical at 30 rad/s.
fn spinner(material: Material) -> Body {
    Body::dynamic(Collider::new(ball(0.1)).material(material)).angular_velocity(Vector::Y * 30.0)
}

#[test]
fn spinning_resistance_slows_a_ball_at_rest_and_in_an_impact() {
    let plain = Material::default();
    let cases = [
        (plain, 0.0),
        (plain.spinning_resistance(0.04), 0.04),
        (plain.rolling_resistance(0.06), 0.06),
        (plain.rolling_resistance(0.06).spinning_resistance(0.01), 0.01),
    ];
    for (material, resistance) in cases {
        // A second of weight and a landing at 10 m/s are the same impulse.
        let resting = spinner(material).at(xy(0.0, 0.1));
        let landing = spinner(material).at(xy(0.0, 0.5)).velocity(xy(0.0, -10.0));
        for body in [resting, landing.gravity_scale(0.0)] {
            let (mut world, _) = on_floor();
            let body = world.add(body).unwrap();
            held_in(&mut world, 60);
            let expected = 30.0 - resistance * 10.0 / (0.4 * 0.1);
            assert_close(world.body(body).unwrap().angular_velocity(), Vector::Y * expected, 0.2);
        }
    }
}

#[test]
fn a_can_keeps_rolling_however_slowly() {
    for (radius, speed) in [(0.035, 0.03), (0.035, 1.5), (0.4, 0.05)] {
        let (mut world, _) = on_floor();
        let can = Body::dynamic(Shape::cylinder(1.5 * radius, radius).unwrap());
        let can = can.at(xy(0.0, radius)).rotation(Rotation::from_rotation_x(FRAC_PI_2));
        let can = can.velocity(xy(speed, 0.0)).angular_velocity(about_z(-speed / radius));
        let can = world.add(can).unwrap();
        held_in(&mut world, 360);
        assert_close(position(&world, can), xy(6.0 * speed, radius), 0.02 * 6.0 * speed);
    }
}

#[test]
fn a_crate_stays_in_its_place_on_a_turntable() {
    let (mut world, spin) = (World::builder().gravity(xy(0.0, -10.0)).build().unwrap(), 1.3);
    let table = Body::kinematic(Shape::cylinder(0.2, 4.0).unwrap()).at(xy(0.0, -0.2));
    let table = world.add(table.angular_velocity(Vector::Y * spin)).unwrap();
    let crate_ = Body::dynamic(cube(0.25)).at(xy(1.2, 0.25)).velocity(Vector::Z * -1.2 * spin);
    let crate_ = world.add(crate_.angular_velocity(Vector::Y * spin)).unwrap();
    assert_eq!(held_in(&mut world, 600), 0.0);
    let place = world.body(table).unwrap().pose().to_local(position(&world, crate_));
    assert_close(place, xy(1.2, 0.45), 0.02);
}

#[test]
fn closed_meshes_on_one_spot_fall_as_they_spread() {
    let corners = [Vector::X, Vector::Y, Vector::Z].map(|axis| [axis * 0.3, axis * -0.3]).concat();
    let face = |signs: u32| {
        let [x, y, z] = [0, 1, 2].map(|axis| 2 * axis + (signs >> axis & 1));
        if signs.count_ones().is_multiple_of(2) { [x, y, z] } else { [x, z, y] }
    };
    let ((mut world, _), gem) = (on_floor(), Shape::mesh(corners, (0..8).map(face)).unwrap());
    let gems = [(); 10].map(|()| world.add(Body::dynamic(&gem).at(xy(0.0, 5.0))).unwrap());
    assert_eq!(held_in(&mut world, 30), 0.0);
    assert_near(gems.map(|gem| position(&world, gem).y).iter().sum::<f32>() / 10.0, 3.75, 0.2);
    assert!(held_in(&mut world, 300) < 0.05);
    let places = gems.map(|gem| position(&world, gem));
    for (count, place) in places.iter().enumerate() {
        // The inner radius of each is 0.3 / √3.
        assert!(place.y < 1.0 && places[..count].iter().all(|own| own.distance(*place) > 0.33));
    }
}
