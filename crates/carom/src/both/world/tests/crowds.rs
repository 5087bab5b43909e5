//! Bodies that are spawned in one another fall as they spread.

use super::replay::replay;
use super::*;

/// Bodies at a height of 6 m, up to `scatter` apart.
fn crowd(shape: &Shape, count: usize, scatter: f32) -> World {
    let ((mut world, _), mut random) = (on_floor(), Random::new(1));
    for _ in 0..count {
        let body = Body::dynamic(shape).at(xy(0.0, 6.0) + random.vector(scatter));
        world.add(if scatter > 0.0 { body.rotation(random.rotation()) } else { body }).unwrap();
    }
    world
}

fn bracket() -> Shape {
    let arms = [(slab(0.35, 0.06), xy(0.0, 0.0)), (brick(0.06, 0.25, 0.06), xy(0.29, 0.19))];
    Shape::compound(arms.map(|(shape, at)| (shape, at.into()))).unwrap()
}

/// Their pushes on each other cancel, so their centre falls freely.
#[track_caller]
fn assert_falls(mut world: World) {
    let height = |world: &World| {
        let heights = world.bodies().skip(1).map(|body| body.center_of_mass().y);
        heights.sum::<f32>() / (world.body_count() - 1) as f32
    };
    let start = height(&world);
    assert_eq!(held_in(&mut world, 30), 0.0);
    assert_near(start - height(&world), 1.25, 0.2);
}

#[track_caller]
fn assert_spreads(mut world: World) {
    let mut held = 0.0;
    for _ in 0..420 {
        held += world.step().held_time();
        // The fall alone gives 11 m/s.
        assert!(world.bodies().all(|body| body.velocity().length() < 18.0));
    }
    assert!(held < 0.001 * world.time() * world.body_count() as f64, "{held} s held");
    assert!(world.bodies().skip(1).all(|body| (0.0..2.0).contains(&body.center_of_mass().y)));
    let record = replay(&mut world, 2, 1);
    assert!(record.depth < 0.5 && record.held == 0.0, "{record:?}");
}

#[test]
fn cubes_on_one_spot_fall_freely() {
    assert_falls(crowd(&cube(0.2), 30, 0.0));
}

#[test]
fn balls_on_one_spot_fall_freely() {
    assert_falls(crowd(&ball(0.2), 50, 0.02));
}

#[test]
fn compounds_on_one_spot_fall_freely() {
    [4, 12].into_iter().for_each(|count| assert_falls(crowd(&bracket(), count, 0.04)));
}

#[test]
fn a_crowd_on_one_spot_comes_apart_and_lands() {
    assert_spreads(crowd(&cube(0.2), 30, 0.0));
    assert_spreads(crowd(&ball(0.2), 50, 0.02));
}

#[test]
fn compounds_on_one_spot_come_apart_and_land() {
    [4, 12].into_iter().for_each(|count| assert_spreads(crowd(&bracket(), count, 0.04)));
}

#[test]
fn twenty_thousand_balls_on_one_spot_list_a_few_pairs_each() {
    let (mut world, shape) = (on_floor().0, ball(0.2));
    (0..20_000).for_each(|_| _ = world.add(Body::dynamic(&shape).at(xy(0.0, 9.0))).unwrap());
    for _ in 0..4 {
        assert_eq!(world.step().held_time(), 0.0);
        assert!(world.state.broad.colliding.len() + world.state.contacts.len() < 20 * 20_000);
    }
    let fall = world.bodies().map(|body| body.velocity().y).sum::<f32>() / 20_000.0;
    assert_near(fall, -40.0 * DT, 0.1);
}
