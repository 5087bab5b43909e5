//! What would stand stands and what would roll rolls, at any size and mass, with default settings.

use super::*;

/// Stacks `count` of a shape at `x`, each off centre by up to 2% of its width.
fn pile_up(world: &mut World, random: &mut Random, x: f32, half: Vector, count: usize) {
    for level in 0..count {
        let at = (random.vector(0.04) * half).with_y((2 * level + 1) as f32 * half.y);
        world.add(Body::dynamic(Shape::cuboid(half).unwrap()).at(at + xy(x, 0.0))).unwrap();
    }
}

/// Each body sleeps where it was put, to 1.5% of its height and 5% of its width.
#[track_caller]
fn assert_stands(mut world: World) {
    let starts: Vec<_> = world.bodies().map(|body| (body.position(), body.bounds())).collect();
    assert_eq!(held_in(&mut world, 480), 0.0);
    for (body, (start, bounds)) in world.bodies().zip(starts).skip(1) {
        let (shift, width) = (body.position() - start, bounds.max.x - bounds.min.x);
        let stays =
            shift.y.abs() < 0.015 * bounds.max.y && shift.with_y(0.0).length() < 0.05 * width;
        assert!(stays && body.is_asleep(), "from {start} by {shift}, at {}", body.velocity());
    }
}

#[test]
fn stacks_from_two_millimetres_to_ten_metres_stand_and_sleep_in_one_world() {
    let ((mut world, _), mut random) = (on_floor(), Random::new(1));
    let chip = Vector::splat(0.016).with_y(0.001);
    pile_up(&mut world, &mut random, -0.1, chip, 15);
    for (size, count) in [(0.002, 3), (0.012, 7), (0.1, 10), (1.0, 14), (10.0, 6)] {
        pile_up(&mut world, &mut random, 3.0 * size, Vector::splat(0.5 * size), count);
    }
    assert_stands(world);
}

#[test]
fn light_cubes_carry_one_a_thousand_times_heavier() {
    for size in [0.03, 0.3, 3.0] {
        let (mut world, _) = on_floor();
        for (level, mass) in [0.5, 0.5, 0.5, 0.5, 500.0].into_iter().enumerate() {
            let at = xy(if level == 4 { 0.04 } else { 0.0 }, level as f32 + 0.5) * size;
            world.add(Body::dynamic(cube(0.5 * size)).at(at).mass(mass)).unwrap();
        }
        assert_stands(world);
    }
}

#[test]
fn a_table_of_light_legs_carries_a_slab_a_thousand_times_heavier() {
    let (mut world, _) = on_floor();
    for x in [-0.6, 0.6] {
        world.add(Body::dynamic(brick(0.1, 0.3, 0.4)).at(xy(x, 0.3)).mass(1.0)).unwrap();
    }
    world.add(Body::dynamic(brick(1.0, 0.1, 0.4)).at(xy(0.1, 0.7)).mass(1000.0)).unwrap();
    assert_stands(world);
}

#[test]
fn a_load_a_million_times_heavier_is_still_and_stores_no_speed() {
    let mut world = World::builder().gravity(xy(0.0, -10.0)).sleep(false).build().unwrap();
    world.add(Body::fixed(brick(5.0, 0.5, 5.0)).at(xy(0.0, -0.5))).unwrap();
    let mat = world.add(Body::dynamic(brick(0.4, 0.05, 0.4)).at(xy(0.0, 0.05)).mass(0.02)).unwrap();
    let load = world.add(Body::dynamic(cube(0.8)).at(xy(0.0, 0.9)).mass(2e4)).unwrap();
    assert_eq!(held_in(&mut world, 180), 0.0);
    assert_close(velocity(&world, load), Vector::ZERO, 0.01);
    assert_near(position(&world, load).y, 0.9, 0.04);
    // With no support it starts to fall from rest.
    world.remove(mat).unwrap();
    world.step();
    assert_close(velocity(&world, load), xy(0.0, -10.0 * DT), 0.01);
}

#[test]
fn a_large_ball_rolls_over_litter_as_if_it_were_hardly_there() {
    for (half, speed) in [(0.0005, 1.2), (0.0005, 2.7), (0.002, 2.0)] {
        let (mut world, _) = on_floor();
        world.add(Body::dynamic(brick(0.03, half, 0.045)).at(xy(0.0, half)).mass(0.003)).unwrap();
        let ball = Body::dynamic(ball(0.6)).at(xy(-0.8, 0.6)).mass(80.0).velocity(xy(speed, 0.0));
        let ball = world.add(ball.angular_velocity(about_z(-speed / 0.6))).unwrap();
        assert!(held_in(&mut world, 120) < 0.01);
        assert_near((position(&world, ball).x + 0.8) / (2.0 * speed), 1.0, 0.05);
    }
}

#[test]
fn a_crate_that_is_dropped_on_a_book_comes_to_rest_on_it() {
    for (half, mass) in [(0.003, 250.0), (0.015, 40.0)] {
        let (mut world, _) = on_floor();
        world.add(Body::dynamic(brick(0.12, half, 0.15)).at(xy(0.25, half)).mass(0.25)).unwrap();
        let crate_ = world.add(Body::dynamic(cube(0.45)).at(xy(0.0, 1.0)).mass(mass)).unwrap();
        assert!(held_in(&mut world, 360) < 0.05);
        assert_eq!(awake(&world), 0);
        assert_near(position(&world, crate_).y, 0.45 + half, half + 0.001);
    }
}

#[test]
fn poured_coins_all_land_and_come_to_rest() {
    let ((mut world, _), mut random) = (on_floor(), Random::new(2));
    for index in 0..24 {
        let at = xy((index % 3) as f32 * 0.04, 0.02 + (index / 3) as f32 * 0.035);
        let coin = Body::dynamic(brick(0.01, 0.001, 0.01)).at(at + random.vector(0.003));
        world.add(coin.rotation(random.rotation()).damping(0.5).angular_damping(2.0)).unwrap();
    }
    assert!(held_in(&mut world, 600) < 0.05);
    assert_eq!(awake(&world), 0);
    assert!(world.bodies().skip(1).all(|coin| (0.0..0.04).contains(&coin.position().y)));
}
