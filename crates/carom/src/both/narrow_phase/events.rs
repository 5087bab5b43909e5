//! The events of contacts that begin.

use super::body::{Bodies, EventLog};
use super::contacts::Contacts;
use super::dim::{DVector, Vector, widen};
use super::manifold::{Manifold, Role};
use crate::base::each::Each;
use crate::base::tuning::Tuning;

/// Two pieces that come to touch within a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    pub(crate) colliders: [u32; 2],
    pub(crate) pieces: [u32; 2],
    pub(crate) time: f32,
    pub(crate) point: DVector,
    pub(crate) normal: Vector,
    pub(crate) closing_speed: f32,
    pub(crate) impulse: f32,
    /// Whether they bounce clear, and so need no contact to end them later.
    pub(crate) parts_at_once: bool,
}

impl Contacts {
    /// Raises the events of an arrival, unless its colliders touch already.
    pub(crate) fn begin(
        &mut self,
        arrival: Arrival,
        bodies: &Bodies,
        events: &mut EventLog,
        tuning: &Tuning,
    ) {
        let Arrival { colliders, pieces, time, point, normal, closing_speed, impulse, .. } =
            arrival;
        if self.find(colliders).is_some_and(|place| self[place].touching) {
            return;
        }
        let parts = [0, 1].each(|side| bodies.part_at(colliders[side], pieces[side], point, time));
        events.begin(parts, time, (point, normal), [closing_speed, impulse]);
        if arrival.parts_at_once {
            return events.end(parts, time);
        }
        let place = self.find_or_add(bodies, colliders, tuning);
        (self[place].touching, self[place].parts) = (true, parts);
    }

    /// Raises the events of the contacts that the solver has found to touch.
    pub(crate) fn begin_solved(&mut self, bodies: &Bodies, events: &mut EventLog, timestep: f32) {
        for contact in self.iter_mut().filter(|contact| !contact.touching) {
            let slop = contact.tolerance.slop;
            let arrives = |own: &&Manifold| {
                let stays =
                    own.separation - own.closing_speed * timestep <= contact.tolerance.parting();
                own.role == Role::Solved
                    && (own.total_impulse > 0.0 || own.separation <= slop && stays)
            };
            let Some(manifold) = contact.manifolds.iter().find(arrives) else { continue };
            let speed = manifold.closing_speed.max(0.0);
            let is_later = manifold.separation > slop;
            let time = if is_later { (manifold.separation / speed).min(timestep) } else { 0.0 };
            let point =
                bodies.path(contact.bodies[1]).center_at(time) + widen(manifold.deepest_arm());
            let impulse = contact.manifolds.iter().map(|own| own.total_impulse).sum();
            let (normal, pieces) = (manifold.normal, manifold.pieces);
            contact.parts = [0, 1]
                .each(|side| bodies.part_at(contact.colliders[side], pieces[side], point, time));
            contact.touching = true;
            events.begin(contact.parts, time, (point, normal), [speed, impulse]);
        }
    }
}
