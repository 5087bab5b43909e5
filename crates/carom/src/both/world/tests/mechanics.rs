//! Small and slow motion is as right as large and fast motion.

use super::dim::{Rotation, integrate_rotation};
use super::*;

#[test]
fn a_billiard_ball_leaves_along_the_line_of_centres() {
    let (mut random, radius) = (Random::new(1), 0.026);
    for _ in 0..60 {
        let (speed, cut) = (0.1 * 80_f32.powf(random.0.f32()), random.between(0.0, 1.48));
        let (mut world, frame) = (World::new(), random.pose(1.0));
        let (line, way) = (frame.rotation * xy(cut.cos(), cut.sin()), frame.rotation * Vector::X);
        let collider = Collider::new(ball(radius)).friction(0.0).restitution(0.9);
        let start = frame.position - line * 2.0 * radius - way * speed * random.between(0.05, 0.07);
        let cue =
            world.add(Body::dynamic(collider.clone()).at(start).velocity(way * speed)).unwrap();
        let struck = world.add(Body::dynamic(collider).at(frame.position)).unwrap();
        assert_eq!(held_in(&mut world, 10), 0.0);
        let (found, expected) = (velocity(&world, struck), 0.95 * speed * cut.cos());
        assert_close(found.normalize_or_zero(), line, 0.5_f32.to_radians());
        assert_near(found.length() / expected, 1.0, 0.05);
        assert_close(found + velocity(&world, cue), way * speed, 1e-5 * speed);
    }
}

#[test]
fn a_small_ball_that_clears_a_corner_is_left_alone() {
    let mut random = Random::new(2);
    for _ in 0..30 {
        let (mut world, radius) = (World::new(), random.between(0.004, 0.06));
        world.add(Body::fixed(cube(0.1))).unwrap();
        let (start, fall) = (xy(0.1 + 1.1 * radius, 0.25), xy(0.0, -random.between(0.5, 5.0)));
        let ball = world.add(Body::dynamic(ball(radius)).at(start).velocity(fall)).unwrap();
        assert_eq!(story(&run(&mut world, 60)), "");
        assert_eq!(velocity(&world, ball), fall);
    }
}

#[test]
fn a_bounce_beside_a_join_keeps_the_law_of_the_mirror() {
    let mut random = Random::new(3);
    for case in 0..120 {
        let (mut world, tile) = (World::new(), brick(2.0, 0.25, 2.0));
        let places = [-2.0, 2.0].map(|x| xy(x, -0.25));
        if case % 2 == 0 {
            places.iter().for_each(|&at| _ = world.add(Body::fixed(&tile).at(at)).unwrap());
        } else {
            let floor = Shape::compound(places.map(|at| (tile.clone(), at.into()))).unwrap();
            world.add(Body::fixed(floor)).unwrap();
        }
        let (radius, fall) = (random.between(0.04, 0.25), 0.2 * 40_f32.powf(random.0.f32()));
        let before = xyz(random.between(-6.0, 6.0), -fall, random.between(-2.0, 2.0));
        let start = xy(random.between(-0.02, 0.02), radius) - before * random.between(0.1, 0.12);
        let ball = world.add(Body::dynamic(elastic(ball(radius))).at(start).velocity(before));
        run(&mut world, 14);
        assert_close(velocity(&world, ball.unwrap()), before.with_y(fall), 0.005 * before.length());
    }
}

/// A floor that falls toward +x, by tilting gravity.
fn on_slope(angle: f32) -> World {
    let (mut world, _) = on_floor();
    world.set_gravity(xy(angle.sin(), -angle.cos()) * 10.0).unwrap();
    world
}

#[test]
fn a_ball_does_not_fall_asleep_at_the_top_of_its_roll_up_a_gentle_slope() {
    for (radius, angle) in [(0.02, 0.012_f32), (0.15, 0.005), (0.6, 0.008)] {
        let (mut world, rate) = (on_slope(angle), 10.0 * angle.sin() / ROLLING);
        let ball = Body::dynamic(ball(radius)).at(xy(0.0, radius)).velocity(xy(-2.0 * rate, 0.0));
        let ball = world.add(ball.angular_velocity(about_z(2.0 * rate / radius))).unwrap();
        run(&mut world, 480);
        assert_near(position(&world, ball).x / (rate * (32.0 - 16.0)), 1.0, 0.05);
    }
}

#[test]
fn a_ball_slides_and_rolls_down_a_slope_as_far_as_its_speed_says() {
    for (friction, inertia) in [(0.0, 1.0), (1.0, ROLLING)] {
        let (mut world, rate) = (on_slope(0.5), 10.0 * 0.5_f32.sin() / inertia);
        let ball = Body::dynamic(Collider::new(ball(0.1)).friction(friction)).at(xy(0.0, 0.1));
        let ball = world.add(ball).unwrap();
        run(&mut world, 30);
        assert_near(position(&world, ball).x / (0.125 * rate), 1.0, 1e-3);
    }
}

#[test]
fn a_ball_that_spins_beside_a_crate_lets_it_sleep_and_wakes_it_by_a_touch() {
    let mut world = World::new();
    let crate_ = world.add(Body::dynamic(elastic(cube(0.25))).mass(1.0)).unwrap();
    let ball = Body::dynamic(elastic(ball(0.25))).mass(1.0).at(xy(-0.515, 0.0));
    let ball = world.add(ball.angular_velocity(about_z(3.0))).unwrap();
    run(&mut world, 60);
    assert!(world.body(crate_).unwrap().is_asleep() && awake(&world) == 1);
    let mut stopped = world.clone();
    stopped.body_mut(ball).unwrap().set_angular_velocity(about_z(0.0)).unwrap();
    run(&mut stopped, 60);
    assert_eq!(awake(&stopped), 0);
    for mut world in [world, stopped] {
        world.body_mut(ball).unwrap().set_velocity(xy(0.1, 0.0)).unwrap();
        run(&mut world, 60);
        assert_close(position(&world, crate_), xy(0.085, 0.0), 1e-3);
    }
}

#[test]
fn a_box_that_friction_holds_on_a_slope_sleeps_and_one_that_it_does_not_slides() {
    for half in [0.01, 0.5] {
        for (tangent, slides) in [(0.45_f32, false), (0.52, true)] {
            let (mut world, angle) = (on_slope(tangent.atan()), tangent.atan());
            let body = Body::dynamic(brick(half, 0.3 * half, half)).at(xy(0.0, 0.3 * half));
            let body = world.add(body).unwrap();
            run(&mut world, 180);
            let rate = 10.0 * (angle.sin() - 0.5 * angle.cos()).max(0.0);
            assert_near(position(&world, body).x, 4.5 * rate, 0.05 * half.max(4.5 * rate));
            assert_eq!(awake(&world), usize::from(slides));
        }
    }
}

#[test]
fn a_cube_that_is_nearly_balanced_on_its_edge_falls_before_it_sleeps() {
    for half in [0.02, 0.5, 4.0] {
        let ((mut world, _), tilt) = (on_floor(), std::f32::consts::FRAC_PI_4 - 0.01);
        let body = Body::dynamic(cube(half))
            .rotation(integrate_rotation(Rotation::IDENTITY, about_z(tilt)));
        let body = world.add(body.at(xy(0.0, half * (tilt.sin() + tilt.cos())))).unwrap();
        run(&mut world, 900);
        assert_near(position(&world, body).y / half, 1.0, 0.02);
        assert_eq!(awake(&world), 0);
    }
}

#[test]
fn far_bystanders_change_no_bit_of_a_heap() {
    let heap = |bystanders: usize| {
        let ((mut world, _), mut random) = (on_floor(), Random::new(4));
        let sites = lattice(if DIM == 2 { 8 } else { 4 }, 0.8).enumerate();
        let heap: Vec<_> = sites
            .map(|(index, site)| {
                let body = Body::dynamic(solid(&mut random, index, 0.4)).at(site + xy(0.0, 3.5));
                world.add(body.rotation(random.rotation())).unwrap()
            })
            .collect();
        for index in 0..bystanders {
            // Of all sizes: some fall for ever, and some land far off, bounce and stack.
            let size = 0.003 * 1.25_f32.powi(index as i32);
            let at = xy(if size < 1.0 { 45.0 } else { 700.0 }, 0.01 + 12.0 * size);
            let collider = Collider::new(cube(size)).restitution(0.5 * (index % 2) as f32);
            world.add(Body::dynamic(collider).at(at)).unwrap();
        }
        run(&mut world, 150);
        let state = |&body: &BodyId| {
            let own = world.body(body).unwrap();
            (own.pose(), own.velocity(), own.angular_velocity(), own.is_asleep())
        };
        heap.iter().map(state).collect::<Vec<_>>()
    };
    let alone = heap(0);
    assert!(heap(1) == alone && heap(34) == alone);
}

#[test]
fn a_ball_in_a_half_pipe_of_many_facets_loses_little_more_than_its_kinks_take() {
    swing_in_a_half_pipe(200, 2.0, 0.1);
}

#[test]
fn so_does_a_ball_of_three_millimetres() {
    swing_in_a_half_pipe(200, 0.06, 0.003);
}

fn swing_in_a_half_pipe(count: usize, big: f32, radius: f32) {
    let kink = std::f32::consts::PI / count as f32;
    let on_arc = |angle: f32, reach: f32| xy(-reach * angle.cos(), big - reach * angle.sin());
    let facet = |index: usize| {
        let angle = kink * (index as f32 + 0.5);
        let place = Pose::new(
            on_arc(angle, big + radius),
            integrate_rotation(Rotation::IDENTITY, about_z(angle)),
        );
        (brick(radius, (big + 2.0 * radius) * (0.5 * kink).tan(), 1.0), place)
    };
    let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
    let slick = |shape: Shape| Collider::new(shape).friction(0.0);
    world.add(Body::fixed(slick(Shape::compound((0..count).map(facet)).unwrap()))).unwrap();
    let start = on_arc(33.5 * kink, big - radius);
    let ball = world.add(Body::dynamic(slick(ball(radius))).at(start)).unwrap();
    // Each kink takes the share sin² of the kinetic energy.
    let mut expected = 10.0 * (start.y - radius);
    for _ in 0..120 {
        world.step();
        let speed = velocity(&world, ball).length();
        expected -= 0.5 * speed * speed * kink * kink * speed * DT / ((big - radius) * kink);
    }
    let height = position(&world, ball).y - radius;
    assert_near(
        (10.0 * height + 0.5 * velocity(&world, ball).length_squared()) / expected,
        1.0,
        0.1,
    );
}
