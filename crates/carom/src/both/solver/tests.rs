//! The wide solver against the direct one and against mechanics, its colours, and its effort.

use std::collections::BTreeSet;

use super::super::state::State;
use super::super::testing::*;
use super::super::{Body, Collider, World};
use super::colouring::{Colouring, Seat};
use super::*;
use crate::BodyId;
use crate::base::lanes::WIDTH;

/// A floor, on which nothing sleeps.
fn table() -> World {
    let mut world = World::builder().gravity(xy(0.0, -10.0)).sleep(false).build().unwrap();
    world.add(Body::fixed(brick(90.0, 0.5, 90.0)).at(xy(0.0, -0.5))).unwrap();
    world
}

/// Stacks cubes of the given masses at `x`.
fn column(world: &mut World, x: f32, size: f32, masses: &[f32]) -> Vec<BodyId> {
    let add = |(level, &mass): (usize, &f32)| {
        let body = Body::dynamic(cube(0.5 * size)).mass(mass);
        world.add(body.at(xy(x, (level as f32 + 0.5) * size))).unwrap()
    };
    masses.iter().enumerate().map(add).collect()
}

/// The world after a step that one method alone has solved, with no proof.
fn solved_by(world: &World, method: Method) -> World {
    let (mut world, mut solver) = (world.clone(), Solver::default());
    find_contacts(&mut world);
    let State { bodies, contacts, joints, mechanisms, gravity, tuning, .. } = &mut world.state;
    let Solver { supports, islands, shares, direct, .. } = &mut solver;
    islands.find(bodies, contacts, mechanisms, supports);
    flight::launch(bodies, supports, *gravity, tuning.timestep);
    effort::plan(&mut islands.list, &islands.entries, bodies, supports, *gravity, tuning);
    let problem =
        &mut Problem { bodies, contacts, joints, mechanisms, supports, gravity: *gravity, tuning };
    match method {
        Method::Soft { level } => shares.solve(problem, &islands.entries, level, &mut islands.list),
        Method::Direct => assert!(direct.solve(problem, &islands.entries, &mut islands.list)),
    }
    commit::finish_paths(bodies, supports, false, (*gravity, tuning));
    world
}

const METHODS: [Method; 3] = [Method::Direct, Method::Soft { level: 0 }, Method::Soft { level: 3 }];

#[test]
fn wide_and_direct_both_slow_each_slider_by_its_own_friction() {
    let (mut world, mut random) = (table(), Random::new(1));
    // More than two bundles, and a last one that is not full.
    let slider = |lane: usize| {
        let (friction, way) =
            (random.between(0.1, 0.9), random.vector(1.0).with_y(0.0).normalize());
        let collider = Collider::new(brick(0.5, 0.1, 0.5)).friction(friction * friction / 0.5);
        let body = Body::dynamic(collider.density(random.between(0.1, 100.0))).velocity(way * 3.0);
        (world.add(body.at(xy(4.0 * lane as f32 - 40.0, 0.1))).unwrap(), way * friction)
    };
    let sliders: Vec<_> = (0..2 * WIDTH + 3).map(slider).collect();
    held_in(&mut world, 10);
    for method in METHODS {
        let after = solved_by(&world, method);
        for &(body, friction) in &sliders {
            let change = (velocity(&after, body) - velocity(&world, body)).with_y(0.0);
            assert_close(change / DT, friction * -10.0, 0.1);
        }
    }
}

#[test]
fn wide_and_direct_both_put_the_weight_above_on_each_contact() {
    let (mut world, masses) = (table(), [3.0, 1.0, 2.0, 4.0, 1.0]);
    let cubes = column(&mut world, 0.0, 1.0, &masses);
    world.step();
    for method in METHODS {
        let after = (0..120).fold(world.clone(), |world, _| solved_by(&world, method));
        for (level, &body) in cubes.iter().enumerate() {
            let lifts = after.body(body).unwrap().contacts().map(|own| own.impulse.y.max(0.0));
            let weight = 10.0 * masses[level..].iter().sum::<f32>();
            assert_near(lifts.sum::<f32>() / (weight * DT), 1.0, 0.02);
        }
    }
}

#[test]
fn wide_and_direct_agree_on_bodies_that_roll_skid_and_spin() {
    let (mut world, mut random) = (table(), Random::new(2));
    for lane in 0..WIDTH + 3 {
        let collider = Collider::new(ball(0.5)).rolling_resistance(random.between(0.0, 0.1));
        let body = Body::dynamic(collider).at(xy(6.0 * lane as f32 - 40.0, 0.5));
        let body = body.velocity(random.vector(3.0).with_y(0.0)).angular_velocity(random.spin(6.0));
        world.add(body).unwrap();
    }
    for _ in 0..4 {
        held_in(&mut world, 8);
        let [direct, wide @ ..] = METHODS.map(|method| solved_by(&world, method));
        for (a, b) in wide.iter().flat_map(|own| own.bodies().zip(direct.bodies())) {
            // Friction changes a speed by up to 0.08 in the step, and a spin by 0.4.
            assert_close(a.velocity(), b.velocity(), 0.008);
            assert_near(spin_length(a.angular_velocity() - b.angular_velocity()), 0.0, 0.04);
        }
    }
}

#[test]
fn no_colour_pushes_a_body_twice_and_every_manifold_has_one_seat() {
    let (mut random, mut colouring) = (Random::new(3), Colouring::default());
    for (bodies, count) in [(200, 600), (5, 120), (60, 7), (1000, 1000)] {
        colouring.clear(bodies as usize + 1);
        for entry in 0..count {
            // Member 0 is the ground, and member 1 is kinematic.
            let second = random.0.u32(2..=bodies);
            let members = [random.0.u32(..second), second];
            colouring.add(Seat { entry, members, pushed: members.map(|own| own > 1) });
        }
        colouring.finish();
        let mut seated = 0;
        for (bundles, is_independent) in colouring.colours() {
            let mut pushed = BTreeSet::new();
            for bundle in bundles.clone() {
                let seats = colouring.seats(bundle);
                assert!(seats.len() <= if *is_independent { WIDTH } else { 1 });
                for (lane, seat) in seats.iter().enumerate() {
                    assert_eq!(colouring.find(seat.entry as usize), (bundle, lane));
                    let mut own = seat.members.into_iter().filter(|&member| member > 1);
                    assert!(!is_independent || own.all(|member| pushed.insert(member)));
                    seated += 1;
                }
            }
        }
        assert_eq!(seated, count);
        // Only the few bodies with dozens of manifolds each run out of colours.
        assert_eq!(colouring.colours().iter().any(|own| !own.1), bodies == 5);
    }
}

/// How the next step would solve the island of a body.
fn method_for(world: &World, body: BodyId) -> Method {
    let (mut world, mut solver, body) = (world.clone(), Solver::default(), index_of(world, body));
    find_contacts(&mut world);
    let State { bodies, contacts, joints, mechanisms, gravity, tuning, .. } = &mut world.state;
    solver.propose(bodies, contacts, (mechanisms, joints), (*gravity, tuning));
    let support = solver.supports()[bodies.states[body].slot as usize];
    solver.islands.list[support.island as usize].method()
}

#[test]
fn each_island_gets_the_effort_that_it_needs_and_no_other_pays() {
    let mut world = table();
    let dice = column(&mut world, 0.0, 0.01, &[0.001; 6]);
    let crates = column(&mut world, 3.0, 1.0, &[50.0; 2]);
    let loaded = column(&mut world, 6.0, 0.5, &[1.0, 1.0, 2000.0]);
    held_in(&mut world, 60);
    assert!(matches!(method_for(&world, dice[0]), Method::Soft { level: 2.. }));
    assert_eq!(method_for(&world, crates[0]), Method::Soft { level: 0 });
    assert_eq!(method_for(&world, loaded[0]), Method::Direct);
}

#[test]
fn effort_falls_again_once_a_load_is_gone() {
    let mut world = table();
    let cubes = column(&mut world, 0.0, 1.0, &[1.0, 1.0, 1000.0]);
    held_in(&mut world, 30);
    assert_ne!(method_for(&world, cubes[0]), Method::Soft { level: 0 });
    world.remove(cubes[2]).unwrap();
    held_in(&mut world, 60);
    assert_eq!(method_for(&world, cubes[0]), Method::Soft { level: 0 });
}
