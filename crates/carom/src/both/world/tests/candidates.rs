//! The broad phase against every pair of boxes, through edits, sleep, tangles and impacts.

use std::collections::BTreeSet;

use super::super::body::{Bodies, Legs, Response};
use super::super::dim::narrow;
use super::super::math::Aabb;
use super::super::state::State;
use super::*;
use crate::Stage;
use crate::base::id::pair_key;

/// What a run has put to the test.
#[derive(Debug, Default)]
struct Seen {
    meetings: usize,
    listed: usize,
    steps_with_sleepers: usize,
    steps_with_tangles: usize,
    impacts: u64,
}

/// The pairs whose tight boxes overlap at one of some instants, if one of the two is `awake`.
fn meetings(bodies: &Bodies, legs: &Legs, awake: &BTreeSet<u32>) -> Vec<[u32; 2]> {
    let (colliders, mut found): (Vec<_>, _) = (bodies.colliders.indices().collect(), Vec::new());
    for time in [0.0, 0.3 * DT, 0.6 * DT, DT] {
        let tight = |&index: &u32| {
            let own = &bodies.colliders[index];
            let (leg, _) = legs.at(bodies.path(own.body), time, DT);
            let pose = Pose::new(narrow(leg.center_at(time)), leg.rotation_at(time)) * own.pose;
            (index, own.shape.bounds(pose), awake.contains(&own.body))
        };
        let boxes: Vec<(u32, Aabb, bool)> = colliders.iter().map(tight).collect();
        for (count, a) in boxes.iter().enumerate() {
            let near = boxes[..count].iter().filter(|b| (a.2 || b.2) && a.1.overlaps(b.1));
            found.extend(near.map(|b| [a.0, b.0]).filter(|&pair| !bodies.are_tangled(pair)));
        }
    }
    found
}

fn assert_listed(state: &State, meetings: &[[u32; 2]], stage: Stage) {
    let State { bodies, broad, contacts, .. } = state;
    let keys = |pairs: &[[u32; 2]]| pairs.iter().map(|&own| pair_key(own)).collect::<BTreeSet<_>>();
    let [colliding, apart, watched] = [&broad.colliding, broad.apart(), &broad.watched].map(keys);
    for &pair in meetings {
        let key = pair_key(pair);
        let is_listed = match bodies.response(pair) {
            Response::Collide => {
                colliding.contains(&key) && (apart.contains(&key) || contacts.find(pair).is_some())
            }
            Response::Watch => watched.contains(&key),
            Response::None => true,
        };
        assert!(is_listed, "{pair:?} is missed after {stage:?} at {} s", state.events.epoch);
    }
}

/// Takes a step, and checks the lists for the solver's paths and for those that impacts made.
fn checked_step(world: &mut World, seen: &mut Seen) {
    let mut searchers = BTreeSet::new();
    world.report.clear();
    world.take_step(&mut |stage, state, legs| {
        if stage == Stage::Candidates {
            searchers = state.bodies.awake.iter().copied().collect();
        }
        if matches!(stage, Stage::Candidates | Stage::Impacts) {
            let meetings = meetings(&state.bodies, legs, &searchers);
            assert_listed(state, &meetings, stage);
            seen.meetings += meetings.len();
            seen.listed += state.broad.colliding.len();
        }
    });
    seen.impacts += world.report.impacts();
    seen.steps_with_tangles += usize::from(world.state.bodies.any_tangled);
    seen.steps_with_sleepers += usize::from(world.state.sleepers.any_asleep());
}

/// Stacks of two that soon sleep, balls that never do, and a sensor across them all.
fn yard(random: &mut Random) -> World {
    let (mut world, _) = on_floor();
    for column in 0..25 {
        let x = 1.2 * column as f32 - 15.0;
        for y in [0.25, 0.75] {
            world.add(Body::dynamic(cube(0.25)).at(xy(x, y))).unwrap();
        }
        // Enough that stay in their boxes for the lists to be mended, and not rebuilt.
        for y in [6.0, 7.0, 8.0] {
            let drifter = Body::dynamic(ball(0.3)).at(xy(x, y)).velocity(random.vector(0.03));
            world.add(drifter.gravity_scale(0.0)).unwrap();
        }
    }
    world.add(Body::fixed(Collider::new(slab(20.0, 0.1)).sensor(true)).at(xy(0.0, 1.5))).unwrap();
    world
}

fn edit(world: &mut World, random: &mut Random) {
    let body = world.bodies().nth(random.0.usize(1..world.body_count())).unwrap();
    let (body, collider) = (body.id(), body.collider().unwrap().id());
    let place = xy(random.between(-15.0, 15.0), random.between(0.5, 3.0));
    match random.0.usize(..6) {
        0 => world.remove(body).unwrap(),
        1 => world.body_mut(body).unwrap().set_position(place).unwrap(),
        2 => world.set_shape(collider, &cube(random.between(0.1, 0.8))).unwrap(),
        3 => world.edit_collider(collider, |own| own.mask(random.0.u64(..2))).unwrap(),
        4 => _ = world.add(Body::fixed(ball(0.4)).at(place)).unwrap(),
        _ => _ = world.add(Body::dynamic(solid(random, 5, 0.5)).at(place)).unwrap(),
    }
}

#[test]
fn every_pair_that_meets_is_a_candidate_through_edits_and_sleep() {
    for seed in 0..2 {
        let (mut random, mut seen) = (Random::new(seed), Seen::default());
        let mut world = yard(&mut random);
        for step in 0..200 {
            if step > 45 && random.0.usize(..3) == 0 {
                edit(&mut world, &mut random);
            }
            checked_step(&mut world, &mut seen);
        }
        assert!(seen.steps_with_sleepers > 100 && seen.meetings > 10_000, "{seen:?}");
        // Listing everything would miss nothing either.
        assert!(seen.listed < 2 * seen.meetings, "{seen:?}");
    }
}

#[test]
fn every_pair_that_meets_is_a_candidate_through_impacts() {
    let (mut random, mut seen) = (Random::new(2), Seen::default());
    let mut world = yard(&mut random);
    for step in 0..120 {
        if step > 45 && step % 6 == 0 {
            let from = xy(random.between(-15.0, 15.0), 4.0);
            let shot = Body::dynamic(elastic(ball(0.15)).density(20.0)).at(from);
            let way = xy(random.between(-1.0, 1.0), random.between(-1.0, 0.5));
            world.add(shot.velocity(way * 300.0)).unwrap();
        }
        checked_step(&mut world, &mut seen);
    }
    assert!(seen.impacts > 30 && seen.steps_with_sleepers > 10, "{seen:?}");
}

#[test]
fn every_pair_that_meets_is_a_candidate_as_a_tangle_comes_apart() {
    let mut seen = Seen::default();
    let mut world = yard(&mut Random::new(3));
    for step in 0..150 {
        for _ in 0..if step == 45 { 40 } else { 0 } {
            world.add(Body::dynamic(ball(0.25)).at(xy(0.3, 1.6))).unwrap();
        }
        checked_step(&mut world, &mut seen);
    }
    assert!((1..100).contains(&seen.steps_with_tangles), "{seen:?}");
}
