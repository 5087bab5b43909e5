//! Follows the paths of a step at many instants, and measures every overlap by brute force.

use super::super::body::{ColliderState, Response};
use super::super::query::{Frame, near_pairs};
use super::*;

/// The worst that a run came to.
#[derive(Debug, Default)]
pub(super) struct Record {
    /// The deepest overlap, as a share of its pair's allowance.
    pub(super) depth: f32,
    /// The share of body time that was held.
    pub(super) held: f64,
    pub(super) impacts: u64,
}

/// Takes `steps` steps, looking at `instants` even times in each and at every change of path.
pub(super) fn replay(world: &mut World, steps: usize, instants: usize) -> Record {
    let mut record = Record::default();
    let movers = world.bodies().filter(|body| body.kind().is_pushed()).count();
    for _ in 0..steps {
        world.report.clear();
        world.stepper.plan(&mut world.state, &mut world.report, &mut |_, _, _| {});
        let timestep = world.timestep();
        let even = (0..=instants).map(|instant| timestep * instant as f32 / instants as f32);
        let turns =
            world.state.bodies.paths.iter().map(|path| path.start).filter(|&start| start > 0.0);
        record.depth = even
            .chain(turns.take(instants))
            .map(|time| deepest(world, time))
            .fold(record.depth, f32::max);
        world.stepper.commit(&mut world.state, &mut world.report);
        record.held +=
            world.report.held_time / (movers as f64 * steps as f64 * f64::from(timestep));
        record.impacts += world.report.impacts;
    }
    record
}

fn deepest(world: &World, time: f32) -> f32 {
    let bodies = &world.state.bodies;
    let place = |index: u32| {
        let collider = &bodies.colliders[index];
        let (leg, _) =
            world.stepper.impacts.legs.at(bodies.path(collider.body), time, world.timestep());
        (index, collider, leg.motion_of(collider, time).frame, leg.center_at(time))
    };
    let placed: Vec<_> = bodies.colliders.indices().map(place).collect();
    let mut worst = 0.0_f32;
    for (count, (i, a, frame_a, center_a)) in placed.iter().enumerate() {
        for (j, b, frame_b, center_b) in &placed[..count] {
            let reach = a.outer_radius + b.outer_radius;
            if center_a.distance_squared(*center_b) < reach * reach
                && bodies.response([*i, *j]) == Response::Collide
            {
                worst = worst.max(share_used([a, b], &frame_a.sees(frame_b)));
            }
        }
    }
    worst
}

fn share_used([a, b]: [&ColliderState; 2], frame: &Frame) -> f32 {
    let mut worst = 0.0_f32;
    near_pairs([&a.shape, &b.shape], frame, 0.0, |pair| {
        if let Some(gap) = pair.difference(frame).gap(frame.offset, 0.0) {
            let allowance = a.allowance(pair.pieces[0]).min(b.allowance(pair.pieces[1]));
            worst = worst.max(-gap.distance as f32 / allowance);
        }
        0.0
    });
    worst
}
