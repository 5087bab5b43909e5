//! Lone bodies that bounce and roll on the ground, against their energy.

use std::f32::consts::{PI, TAU};

use super::*;

/// For each kilogram, under the gravity of `on_floor`.
fn energy(world: &World, body: BodyId) -> f32 {
    let own = world.body(body).unwrap();
    let (spin, axes) = (own.angular_velocity(), own.pose().rotation);
    let momentum = dim::rotated_inertia(own.inertia().unwrap(), axes) * spin;
    let turning = dim::spin_dot(spin, momentum) / own.mass();
    0.5 * (own.velocity().length_squared() + turning) + 10.0 * own.position().y
}

fn rolling(shape: impl Into<Collider>, height: f32, speed: f32) -> Body {
    let body = Body::dynamic(shape).at(xy(0.0, height)).velocity(xy(speed, 0.0));
    body.angular_velocity(about_z(-speed / height))
}

fn wheel(sides: usize, radius: f32) -> Shape {
    let corners = (0..2 * sides).map(|index| {
        let (sine, cosine) = (TAU * index as f32 / sides as f32).sin_cos();
        xyz(sine, cosine, if index < sides { -0.3 } else { 0.3 }) * radius
    });
    Shape::convex(corners).unwrap()
}

#[test]
fn no_bounce_of_a_small_body_adds_to_its_height() {
    let mut random = Random::new(1);
    for trial in 0..240 {
        let (size, restitution) = ([0.005, 0.015][trial % 2], [0.3, 0.9][trial / 2 % 2]);
        let shape = if trial % 8 < 4 { cube(size) } else { brick(size, 0.2 * size, 0.6 * size) };
        let body = Body::dynamic(Collider::new(shape).restitution(restitution));
        let body = body.at(xy(0.0, random.between(0.04, 0.3))).rotation(random.rotation());
        let body = body.velocity(random.vector(1.0)).angular_velocity(random.spin(20.0));
        let (mut world, _) = on_floor();
        let body = world.add(body).unwrap();
        let mut least = energy(&world, body);
        for _ in 0..120 {
            world.step();
            least = least.min(energy(&world, body));
            // A step's fall, and a push of a quarter of its allowance out of a graze, are all that may lift it.
            assert!(energy(&world, body) - least < 10.0 * (5.0 * DT * DT + 0.2 * size), "{trial}");
        }
    }
}

#[test]
fn a_faceted_wheel_hops_no_higher_than_its_corners_can_throw_it() {
    for (sides, radius, speed) in
        [(32, 0.03, 3.0), (32, 0.3, 3.0), (64, 0.03, 10.0), (64, 0.3, 30.0)]
    {
        let (mut world, _) = on_floor();
        world.add(Body::fixed(brick(50.0, 0.5, 50.0)).at(xy(100.0, -0.5))).unwrap();
        let wheel = world.add(rolling(wheel(sides, radius), radius, speed)).unwrap();
        // A corner lands at most half a side ahead of the centre, and leaves at right angles to its arm.
        let most = (speed * (PI / sides as f32).sin()).powi(2) / 20.0;
        for _ in 0..120 {
            world.step();
            let hop = position(&world, wheel).y - radius;
            assert!(hop < 2.0 * most, "{sides} sides of {radius} m: {hop} for {most}");
        }
    }
}

#[test]
fn a_faceted_wheel_rolls_no_better_than_a_round_one() {
    for (sides, speed) in [(48, 2.5), (64, 1.0), (64, 2.0), (64, 4.0), (128, 8.0)] {
        let mut world = on_floor().0;
        let drag = Collider::new(wheel(sides, 0.3)).rolling_resistance(0.02);
        let wheel = world.add(rolling(drag, 0.3, speed)).unwrap();
        run(&mut world, 300);
        // A disc slows by c g / 1.5.
        assert!(velocity(&world, wheel).x < speed - 5.0 * 0.02 * 10.0 / 1.5, "{sides} at {speed}");
    }
}

#[test]
fn an_elastic_die_keeps_its_energy() {
    let mut random = Random::new(1);
    for trial in 0..30 {
        let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
        world.add(Body::fixed(elastic(Shape::half_space(Vector::Y).unwrap()))).unwrap();
        let die = Body::dynamic(elastic(cube(0.15))).at(xy(0.0, 2.0)).rotation(random.rotation());
        let die = world.add(die.angular_velocity(random.spin(5.0))).unwrap();
        let start = energy(&world, die);
        run(&mut world, 600);
        assert!((energy(&world, die) / start - 1.0).abs() < 0.05, "{trial}");
    }
}

#[test]
fn an_egg_that_rolls_end_over_end_keeps_its_energy() {
    for (radius, aspect, speed) in [(0.3, 0.9, 1.0), (0.3, 0.9, 3.0), (0.03, 0.98, 0.3)] {
        let egg = ball(1.0).scaled(xyz(1.0, aspect, 1.0) * radius).unwrap();
        let (mut world, height) = (on_floor().0, radius * aspect);
        let egg = world.add(rolling(egg, height, speed)).unwrap();
        let start = energy(&world, egg) - 10.0 * height;
        run(&mut world, 600);
        assert_near((energy(&world, egg) - 10.0 * height) / start, 1.0, 0.03);
    }
}
