//! The part of a snapshot that makes it go on bit for bit. Any change here, or to a type that is
//! written here, needs a new `CACHE_VERSION`.

use super::World;
use super::body::{Part, Response};
use super::narrow_phase::Contact;
use crate::base::codec::{Read, Reader, Stored, ensure};

impl World {
    pub(super) fn write_caches(&self, to: &mut Vec<u8>) {
        let (state, bodies) = (&self.state, &self.state.bodies);
        ((bodies.any_tangled, bodies.fields.had_any), bodies.fineness).write(to);
        for own in bodies.states.indices().map(|body| &bodies.states[body]) {
            own.history.write(to);
            (own.rest_time, own.previous).write(to);
            own.character.iter().for_each(|character| character.write(to));
        }
        bodies.colliders.indices().for_each(|index| bodies.colliders[index].edited.write(to));
        state.joints.slots.indices().for_each(|joint| state.joints.slots[joint].memory.write(to));
        state.broad.write(bodies, to);
        state.contacts.write(to);
        state.sleepers.write_caches(to);
        state.stalls.write(to);
        self.step_events.write(to);
        self.report.write(&self.step_events, to);
    }

    pub(super) fn read_caches(&mut self, from: &mut Reader<'_>) -> Read<()> {
        let state = &mut self.state;
        let (bodies, joints) = (&mut state.bodies, &mut state.joints.slots);
        let fineness: f32;
        ((bodies.any_tangled, bodies.fields.had_any), fineness) = from.get()?;
        bodies.fineness = bodies.fineness.max(fineness);
        for own in bodies.states.taken_mut() {
            (own.history, (own.rest_time, own.previous)) = from.get()?;
            if let Some(character) = &mut own.character {
                **character = from.get()?;
            }
        }
        for own in bodies.colliders.taken_mut() {
            own.edited = from.get()?;
        }
        for own in joints.taken_mut() {
            own.memory = from.get()?;
        }
        state.broad.read(from, bodies)?;
        state.contacts.read(from, bodies, &state.tuning)?;
        state.sleepers.read_caches(from, bodies, &state.tuning)?;
        state.stalls = from.get()?;
        ensure(state.stalls.are_of(bodies), "a stalled body is not there")?;
        from.refill(&mut self.step_events)?;
        self.report.read(from, &self.step_events)
    }

    /// Finds again what the caches of another release held.
    pub(super) fn rebuild_caches(&mut self, touching: &[[Part; 2]]) {
        let state = &mut self.state;
        state.broad.place_all(&state.bodies, &state.tuning);
        for &parts in touching {
            if !state.bodies.still_respond(&parts, Response::Collide) {
                state.events.end(parts, 0.0);
                continue;
            }
            let contact = Contact::resumed(&state.bodies, parts, &state.tuning);
            if let Some(awake) = state.sleepers.adopt(contact, &state.bodies) {
                state.contacts.insert(awake);
            }
        }
        state.sleepers.sort_contacts();
    }
}
