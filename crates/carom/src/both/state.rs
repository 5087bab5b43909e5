//! What lasts from one step to the next, as one value. All else in a step is memory to reuse.

use smallvec::SmallVec;

use super::body::{Bodies, BodyKind, Event, EventLog, Presence, Response};
use super::broad_phase::BroadPhase;
use super::dim::Vector;
use super::joint::Joints;
use super::mechanism::{Mechanisms, Source};
use super::narrow_phase::{Contact, Contacts, Inside};
use super::solver::{Sleepers, Stalls};
use crate::base::id::{BodyId, NONE, pair_key};
use crate::base::tuning::Tuning;

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub(crate) tuning: Tuning,
    pub(crate) gravity: Vector,
    pub(crate) may_sleep: bool,
    pub(crate) bodies: Bodies,
    pub(crate) joints: Joints,
    pub(crate) mechanisms: Mechanisms,
    pub(crate) broad: BroadPhase,
    pub(crate) contacts: Contacts,
    /// The pairs that overlap and only report.
    pub(crate) inside: Vec<Inside>,
    pub(crate) sleepers: Sleepers,
    pub(crate) stalls: Stalls,
    pub(crate) events: EventLog,
}

impl State {
    pub(crate) fn new(tuning: Tuning, gravity: Vector, may_sleep: bool) -> Self {
        let (bodies, joints, mechanisms, broad, contacts, inside, sleepers, stalls, events) =
            Default::default();
        Self {
            tuning,
            gravity,
            may_sleep,
            bodies,
            joints,
            mechanisms,
            broad,
            contacts,
            inside,
            sleepers,
            stalls,
            events,
        }
    }

    /// Empties it, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.bodies.clear();
        self.joints.clear();
        self.broad.clear();
        self.contacts.clear();
        self.inside.clear();
        self.sleepers.clear();
        (self.mechanisms, self.stalls, self.events) = Default::default();
    }

    /// Wakes what a stranger's snapshot has asleep, though it bears on an awake body or is joined
    /// to another island. No step or edit leaves a world so.
    pub(crate) fn wake_the_misplaced(&mut self) {
        let (bodies, mut woken) = (&self.bodies, Vec::new());
        let touching = self.contacts.iter().filter(|own| own.touching);
        for contact in touching.filter(|own| bodies.still_respond(&own.parts, Response::Collide)) {
            woken.extend(contact.bodies.iter().filter(|&&body| bodies.states[body].island != NONE));
        }
        for (_, own) in self.mechanisms.iter() {
            let island = bodies.states[own.body(1)].island;
            if own.bodies().any(|body| bodies.states[body].island != island) {
                woken.extend(own.bodies());
            }
        }
        woken.into_iter().for_each(|body| self.wake(body));
    }

    pub(crate) fn mechanism_source(&self) -> Source<'_> {
        Source {
            bodies: &self.bodies,
            joints: &self.joints,
            gravity: self.gravity,
            tuning: &self.tuning,
        }
    }

    /// Brings the mechanisms up to date with the edits, and wakes those that are towed.
    pub(crate) fn ready_mechanisms(&mut self) {
        self.mechanisms.regroup(&self.bodies, &mut self.joints);
        let towed: SmallVec<[u32; 16]> = self.mechanisms.towed(&self.bodies).collect();
        towed.into_iter().for_each(|body| self.wake(body));
    }

    /// Wakes a body and its island, and has it wait its full time before it sleeps again.
    #[inline]
    pub(crate) fn wake(&mut self, body: u32) {
        self.sleepers.wake(body, &mut self.bodies, &mut self.broad, &mut self.contacts);
        self.bodies.states[body].rest_time = 0.0;
    }

    /// Wakes all that sleeps within the margin of a body's colliders.
    pub(crate) fn wake_neighbours(&mut self, body: u32) {
        if !self.sleepers.any_asleep() {
            return;
        }
        let (bodies, mut found) = (&self.bodies, SmallVec::<[u32; 64]>::new());
        for collider in self.enabled_colliders(body) {
            self.broad.visit_around(collider, &mut |other| {
                let other = &bodies.colliders[other];
                if other.kind != BodyKind::Static && !bodies.states[other.body].is_awake() {
                    found.push(other.body);
                }
            });
        }
        found.into_iter().for_each(|sleeper| self.wake(sleeper));
    }

    /// The contacts of a body, awake or asleep.
    pub(crate) fn contacts_of(&self, body: u32) -> impl Iterator<Item = &Contact> {
        let (bodies, own) = (&self.bodies, &self.bodies.states[body]);
        let mut found = SmallVec::<[&Contact; 16]>::new();
        for collider in self.enabled_colliders(body) {
            self.broad.visit_around(collider, &mut |other| {
                let key = pair_key([collider, other]);
                let island = own.island.min(bodies.states[bodies.colliders[other].body].island);
                let asleep = self.sleepers.contacts(island);
                match asleep.binary_search_by_key(&key, |contact| pair_key(contact.colliders)) {
                    Ok(place) => found.push(&asleep[place]),
                    Err(_) => found.extend(
                        self.contacts.find([collider, other]).map(|place| &self.contacts[place]),
                    ),
                }
            });
        }
        // An edit since the last step may have left some with pieces that no longer exist.
        found.into_iter().filter(|contact| {
            bodies.still_respond(&contact.parts, Response::Collide)
                && contact.colliders.iter().all(|&index| !bodies.colliders[index].edited)
        })
    }

    /// Takes a body whose numbers run away out of the simulation.
    #[cold]
    pub(crate) fn quarantine(&mut self, body: u32) {
        self.bodies.states[body].stop();
        self.withdraw(body, Presence::Quarantined);
        let body = BodyId(self.bodies.states.id(body));
        self.events.push(Event::Quarantined { body, time: self.events.epoch });
    }

    /// Takes a body that is present, and not asleep, out of steps and queries.
    pub(crate) fn withdraw(&mut self, body: u32, presence: Presence) {
        self.bodies.unlist_awake(body);
        self.joints.regroup_later(body);
        let pose = self.bodies.central_pose(body);
        let own = &mut self.bodies.states[body];
        (own.presence, own.previous, own.history.is_tangled) = (presence, pose, false);
        for &collider in &own.colliders {
            self.bodies.colliders[collider].enabled = false;
            self.broad.remove(collider);
        }
        self.contacts.any_edits = true;
    }

    fn enabled_colliders(&self, body: u32) -> impl Iterator<Item = u32> {
        let own = self.bodies.states[body].colliders.iter().copied();
        own.filter(|&index| self.bodies.colliders[index].enabled)
    }
}
