//! Frames, and what a game reads after each.

use std::cell::RefCell;
use std::mem::swap;

use carom::BodyId;
use carom_tape::{Arguments, Give, Reply, Result};

use super::values::part;
use crate::dim::engine::{Event, World};
use crate::dim::{self, POSE};

// JavaScript's function takes and gives only numbers, and never throws.
#[allow(unsafe_code)]
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn callback(index: usize, low: f64, high: f64) -> bool;
}

/// Asks the JavaScript function that was given with this call about a body.
pub fn ask(body: BodyId) -> bool {
    let bits = body.to_bits();
    callback(body.index(), (bits as u32).into(), ((bits >> 32) as u32).into())
}

pub fn advance(held: &RefCell<World>, a: &Arguments, reply: &mut Reply) -> Result<()> {
    let (seconds, has_callback) = a.take::<(f32, bool)>();
    if !has_callback {
        reply.give(held.try_borrow_mut()?.advance(seconds)?.steps());
        return Ok(());
    }
    // The game's code finds the world by its handle, so it is put back there while that runs.
    let mut world = std::mem::take(&mut *held.try_borrow_mut()?);
    let steps = world.advance_with(seconds, |world| {
        swap(world, &mut held.borrow_mut());
        let goes_on = callback(0, 0.0, 0.0);
        swap(world, &mut held.borrow_mut());
        // Any error will end the frame. JavaScript throws what its function threw.
        if goes_on { Ok(()) } else { world.set_blend(f32::NAN) }
    });
    let steps = steps.map(|report| report.steps());
    held.replace(world);
    reply.give(steps?);
    Ok(())
}

/// The smooth pose of every body, each at its index.
pub fn poses(world: &World, reply: &mut Reply) {
    reply.floats(|poses| {
        for body in world.bodies() {
            let start = POSE * body.id().index();
            poses.resize(poses.len().max(start + POSE), 0.0);
            poses[start..start + POSE].copy_from_slice(&dim::flatten(body.smooth_pose()));
        }
    });
}

pub fn events(events: &[Event], reply: &mut Reply) {
    reply.list(events.iter().map(Told));
}

struct Told<'a>(&'a Event);

impl Give for Told<'_> {
    fn give(self, reply: &mut Reply) {
        let pair = |kind: u8, a, b| (kind, part(a), part(b));
        reply.give(self.0.time());
        match *self.0 {
            Event::Begin(hit) => {
                reply.give((pair(0, hit.a, hit.b), hit.point, hit.normal, hit.speed, hit.impulse));
            }
            Event::End(it) => reply.give(pair(1, it.a, it.b)),
            Event::Enter(it) => reply.give(pair(2, it.a, it.b)),
            Event::Exit(it) => reply.give(pair(3, it.a, it.b)),
            Event::Blocked(it) => reply.give(pair(4, it.a, it.b)),
            Event::Quarantined { body, .. } => reply.give((5, body)),
            Event::Broken { joint, .. } => reply.give((6, joint)),
            _ => reply.give(7),
        }
    }
}
