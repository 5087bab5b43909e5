//! Follows the paths of a step at many instants, and measures every overlap by brute force.

use super::super::body::{ColliderState, Legs, Response};
use super::super::narrow_phase::allowance;
use super::super::query::{Frame, near_pairs};
use super::super::state::State;
use super::*;
use crate::Stage;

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
        let timestep = world.timestep();
        world.take_step(&mut |stage, state, legs| {
            if stage == Stage::Impacts {
                let even =
                    (0..=instants).map(|instant| timestep * instant as f32 / instants as f32);
                let turns =
                    state.bodies.paths.iter().map(|path| path.start).filter(|&start| start > 0.0);
                let depths =
                    even.chain(turns.take(instants)).map(|time| deepest(state, legs, time));
                record.depth = depths.fold(record.depth, f32::max);
            }
        });
        record.held +=
            world.report.held_time / (movers as f64 * steps as f64 * f64::from(timestep));
        record.impacts += world.report.impacts;
    }
    record
}

fn deepest(state: &State, legs: &Legs, time: f32) -> f32 {
    let bodies = &state.bodies;
    let place = |index: u32| {
        let collider = &bodies.colliders[index];
        let (leg, _) = legs.at(bodies.path(collider.body), time, state.tuning.timestep);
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
            let allowance = allowance([a, b], pair);
            worst = worst.max(-gap.distance as f32 / allowance);
        }
        0.0
    });
    worst
}
