//! Ten thousand kilometres out, all goes as it does at zero.

use super::dim::{DVector, widen};
use super::replay::replay;
use super::*;

/// No part of it is an `f32`.
fn far() -> DVector {
    DVector::from_slice(&[1e7 + 0.3, -7e6 + 0.1, 4e6 + 0.7])
}

/// A world with gravity and a floor, both at `origin`.
fn on_floor_at(origin: DVector) -> World {
    let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
    world.set_origin(origin).unwrap();
    world.add(Body::fixed(brick(5.0, 0.5, 5.0)).at(xy(0.0, -0.5))).unwrap();
    world
}

fn add_dice(world: &mut World, x: f32) -> Vec<BodyId> {
    let die = |level: u8| Body::dynamic(cube(0.008)).at(xy(x, 0.008 + 0.016 * f32::from(level)));
    (0..6).map(|level| world.add(die(level)).unwrap()).collect()
}

#[track_caller]
fn assert_stacked(world: &World, dice: &[BodyId], x: f32) {
    assert!(dice.iter().all(|&die| world.body(die).unwrap().is_asleep()));
    assert_close(position(world, dice[5]), xy(x, 0.088), 5e-4);
}

#[test]
fn dice_stack_and_sleep_in_two_places_far_apart() {
    let mut world = on_floor_at(DVector::ZERO);
    let near = add_dice(&mut world, 0.0);
    world.set_origin(far()).unwrap();
    world.add(Body::fixed(brick(5.0, 0.5, 5.0)).at(xy(0.0, -0.5))).unwrap();
    let distant = add_dice(&mut world, 1.0);
    run(&mut world, 120);
    assert_stacked(&world, &distant, 1.0);
    world.set_origin(DVector::ZERO).unwrap();
    assert_stacked(&world, &near, 0.0);
}

#[test]
fn a_world_in_centimetres_reaches_as_far() {
    let mut world =
        World::builder().units_per_meter(100.0).gravity(xy(0.0, -1000.0)).build().unwrap();
    world.set_origin(100.0 * far()).unwrap();
    world.add(Body::fixed(cube(50.0)).at(xy(0.0, -50.0))).unwrap();
    let die = world.add(Body::dynamic(cube(0.8)).at(xy(0.0, 20.0))).unwrap();
    assert_eq!(story(&run(&mut world, 60)), "b");
    assert_close(position(&world, die), xy(0.0, 0.8), 0.02);
}

#[test]
fn a_slow_body_keeps_its_speed() {
    let mut world = World::new();
    let snail = Body::dynamic(ball(0.01)).at_absolute(far()).velocity(xy(0.001, 0.0));
    let snail = world.add(snail).unwrap();
    run(&mut world, 600);
    let way = world.body(snail).unwrap().absolute_position() - far();
    assert!(way.abs_diff_eq(widen(xy(0.01, 0.0)), 1e-6), "{way}");
}

#[test]
fn small_shots_keep_the_guarantee_and_make_few_pairs() {
    let [near, distant] = [DVector::ZERO, far()].map(|origin| {
        let (mut world, mut random) = (World::new(), Random::new(1));
        world.set_origin(origin).unwrap();
        world.add(Body::fixed(elastic(cage(0.2)))).unwrap();
        for (index, site) in lattice(if DIM == 2 { 6 } else { 3 }, 0.06).enumerate() {
            let shot = Body::dynamic(elastic(solid(&mut random, index, 0.005))).at(site);
            world.add(shot.velocity(random.vector(0.5))).unwrap();
        }
        world.step();
        let pairs = world.state.broad.colliding.len();
        for body in world.bodies().skip(1).map(|own| own.id()).collect::<Vec<_>>() {
            world.body_mut(body).unwrap().set_velocity(random.vector(30.0)).unwrap();
        }
        let record = replay(&mut world, 10, 8);
        assert!(record.depth <= 1.0 && record.held == 0.0 && record.impacts > 100, "{record:?}");
        pairs
    });
    assert_eq!(near, distant);
}

#[test]
fn moving_the_origin_changes_no_bit_and_wakes_nothing() {
    let mut world = on_floor_at(far());
    let dice = add_dice(&mut world, 0.0);
    let ball = world.add(Body::dynamic(elastic(ball(0.1))).at(xy(2.0, 1.0))).unwrap();
    let lift = world.add(Body::kinematic(cube(0.1)).at(xy(-2.0, 1.0))).unwrap();
    world.add(Body::character(cube(0.3)).at(xy(-3.0, 0.3)).walk(xy(-0.5, 0.0))).unwrap();
    world.body_mut(lift).unwrap().steer_to(xy(-2.0, 2.0)).unwrap();
    let (mut moved, mut random) = (world.clone(), Random::new(2));
    for _ in 0..120 {
        let seen = |world: &World| world.body(ball).unwrap().smooth_pose().position;
        let before = seen(&moved);
        let shift = moved.set_origin(far() + widen(random.vector(100.0))).unwrap();
        assert_close(seen(&moved), before + shift, 1e-4);
        world.advance(DT).unwrap();
        moved.advance(DT).unwrap();
        assert_eq!(moved.state_hash(), world.state_hash());
    }
    moved.set_origin(far()).unwrap();
    assert_stacked(&moved, &dice, 0.0);
}

#[test]
fn events_contacts_footing_and_queries_count_from_the_origin() {
    let (mut world, filter) = (on_floor_at(far()), Filter::default());
    let marble = world.add(Body::dynamic(ball(0.01)).at(xy(1.0, 0.05))).unwrap();
    let hero = world.add(Body::character(ball(0.3)).at(xy(-1.0, 0.301))).unwrap();
    let landing = |world: &World| {
        world.step_events().iter().find_map(|event| match event {
            Event::Begin(hit) => hit.other_than(marble).map(|_| *hit),
            _ => None,
        })
    };
    while landing(&world).is_none() {
        world.step();
    }
    world.set_origin(far() + widen(xy(0.5, 0.25))).unwrap();
    let (hit, spot) = (landing(&world).unwrap(), xy(0.5, -0.25));
    assert!(hit.absolute_point.abs_diff_eq(far() + DVector::X, 1e-5));
    assert_close(hit.point, spot, 1e-5);
    run(&mut world, 5);
    assert_close(world.body(marble).unwrap().contacts().next().unwrap().point, spot, 1e-4);
    assert_close(world.body(hero).unwrap().footing().ground.unwrap().point, xy(-1.5, -0.25), 1e-5);

    let ray = world.cast_ray(Ray::new(xy(0.5, 1.0), -Vector::Y), filter).unwrap().unwrap();
    assert_eq!(ray.body, marble);
    assert_near(ray.distance, 1.23, 1e-4);
    let probe = ball(0.005);
    let probe = probe.at(xy(0.0, -0.24)).velocity(Vector::X);
    assert_near(world.sweep(probe, filter).unwrap().unwrap().time, 0.485, 1e-4);
    let nearest = world.project_point(xy(0.5, -0.2), filter).unwrap().unwrap();
    assert_close(nearest.point, xy(0.5, -0.23), 1e-4);
}

#[test]
fn giving_back_a_position_that_was_read_moves_nothing() {
    let mut world = World::new();
    let body = world.add(Body::dynamic(cube(0.1)).at_absolute(far())).unwrap();
    let mut body = world.body_mut(body).unwrap();
    body.set_pose(body.view().pose()).unwrap();
    body.apply_impulse_at(Vector::X, body.view().center_of_mass()).unwrap();
    assert_eq!(body.view().absolute_position(), far());
    assert_eq!(body.view().angular_velocity(), dim::NO_SPIN);
}

#[test]
fn a_position_out_of_range_is_refused() {
    let mut world = World::new();
    let body = world.add(Body::fixed(cube(0.1))).unwrap();
    for bad in [f64::NAN, f64::INFINITY, 2e10].map(DVector::splat) {
        assert!(world.set_origin(bad).is_err());
        assert!(world.add(Body::fixed(cube(0.1)).at_absolute(bad)).is_err());
        assert!(world.body_mut(body).unwrap().set_absolute_position(bad).is_err());
    }
    world.set_origin(DVector::splat(9.5e9)).unwrap();
    assert!(world.body_mut(body).unwrap().set_position(Vector::splat(9e8)).is_err());
    assert_eq!(world.body(body).unwrap().absolute_position(), DVector::ZERO);
}
