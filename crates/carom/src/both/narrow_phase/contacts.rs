//! The contacts of the awake bodies, kept from step to step.

use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::State;
use super::body::{Bodies, BodyState, EventLog, Response};
use super::broad_phase::BroadPhase;
use super::contact::{Contact, Manifold, Manifolds, Role};
use super::depenetration::Tangle;
use super::dim::Vector;
use super::ghosts::Ghosts;
use super::query::overlaps;
use crate::base::cache::prefetch;
use crate::base::id::pair_key;
use crate::base::threads::{Gather, for_each_run};
use crate::base::tuning::Tuning;

/// Contacts or candidates for one thread at a time.
const RUN: usize = 256;

/// Manifolds that a contact of a composite shape has room for at first: old ones and new, as it is
/// measured again.
const ROOM: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Contacts {
    list: Vec<Contact>,
    places: FxHashMap<u64, u32>,
    /// Whether any collider was edited or removed since the last step.
    pub(crate) any_edits: bool,
    gather: Gather<Contact>,
    /// The memory of past contacts that had room for several touches.
    spare: Vec<Manifolds>,
    ghosts: Ghosts,
    pub(super) tangle: Tangle,
}

impl Deref for Contacts {
    type Target = [Contact];

    fn deref(&self) -> &[Contact] {
        &self.list
    }
}

impl DerefMut for Contacts {
    fn deref_mut(&mut self) -> &mut [Contact] {
        &mut self.list
    }
}

impl Contacts {
    #[inline]
    pub(crate) fn find(&self, colliders: [u32; 2]) -> Option<usize> {
        self.places.get(&pair_key(colliders)).map(|&place| place as usize)
    }

    /// Adds a contact, unless its pair has one. Returns the place of the pair's contact.
    pub(crate) fn insert(&mut self, contact: Contact) -> usize {
        let next = self.list.len() as u32;
        let place = *self.places.entry(pair_key(contact.colliders)).or_insert(next);
        if place == next {
            self.list.push(contact);
        }
        place as usize
    }

    /// A contact that has not been measured, with memory for several touches if it may have them.
    fn blank(&mut self, bodies: &Bodies, pair: [u32; 2]) -> Contact {
        let mut contact = Contact::new(bodies, pair);
        if is_composite(bodies, pair) {
            contact.touches = self.spare.pop().unwrap_or_else(|| Manifolds::with_capacity(ROOM));
        }
        contact
    }

    /// Takes out a contact, and puts the last one in its place.
    pub(crate) fn take(&mut self, place: usize) -> Contact {
        let contact = self.list.swap_remove(place);
        self.places.remove(&pair_key(contact.colliders));
        if let Some(moved) = self.list.get(place) {
            self.places.insert(pair_key(moved.colliders), place as u32);
        }
        contact
    }

    /// Drops the contacts that fail `keep`, and ends those among them that had begun.
    fn retain(
        &mut self,
        events: &mut EventLog,
        broad: &mut BroadPhase,
        mut keep: impl FnMut(&mut Contact, &mut EventLog) -> bool,
    ) {
        let mut place = 0;
        while let Some(contact) = self.list.get_mut(place) {
            if keep(contact, events) {
                place += 1;
                continue;
            }
            let Contact { touching, parts, colliders, mut touches, .. } = self.take(place);
            broad.note_apart(colliders);
            if touching {
                events.end(parts, 0.0);
            }
            if touches.spilled() {
                touches.clear();
                self.spare.push(touches);
            }
        }
    }
}

/// Two pieces that come to touch within a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    pub(crate) colliders: [u32; 2],
    pub(crate) pieces: [u32; 2],
    pub(crate) time: f32,
    pub(crate) point: Vector,
    pub(crate) normal: Vector,
    pub(crate) closing_speed: f32,
}

impl State {
    /// Raises the events of an arrival, unless its colliders touch already.
    pub(crate) fn begin(&mut self, arrival: Arrival, parts_at_once: bool) {
        let Arrival { colliders, pieces, time, point, normal, closing_speed } = arrival;
        let place = self.contacts.find(colliders);
        if place.is_some_and(|place| self.contacts[place].touching) {
            return;
        }
        let parts = [0, 1].map(|side| self.bodies.part(colliders[side], pieces[side]));
        self.events.begin(parts, time, [point, normal], [closing_speed, 0.0]);
        if parts_at_once {
            return self.events.end(parts, time);
        }
        let place = place.unwrap_or_else(|| {
            let contact = self.contacts.blank(&self.bodies, colliders);
            self.contacts.insert(contact)
        });
        (self.contacts[place].touching, self.contacts[place].parts) = (true, parts);
    }

    /// The contacts of a body, awake or asleep.
    pub(crate) fn contacts_of(&self, body: u32) -> impl Iterator<Item = &Contact> {
        let (bodies, own) = (&self.bodies, &self.bodies.states[body]);
        let mut found = SmallVec::<[&Contact; 16]>::new();
        for &collider in own.colliders.iter().filter(|&&index| bodies.colliders[index].enabled) {
            self.broad.visit_overlaps(self.broad.bounds(collider), &mut |other| {
                let key = pair_key([collider, other]);
                let island = own.island.min(bodies.states[bodies.colliders[other].body].island);
                let asleep = self.islands.contacts(island);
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

    /// Finds the pairs that are within the margin as the step starts.
    pub(crate) fn find_contacts(&mut self) {
        let Self { bodies, broad, contacts, events, tuning, .. } = self;
        let any_edits = std::mem::take(&mut contacts.any_edits);
        if any_edits {
            contacts.retain(events, broad, |contact, _| {
                bodies.still_respond(&contact.parts, Response::Collide)
            });
        }
        for_each_run(&mut contacts.list, RUN, |_, run| {
            for index in 0..run.len() {
                if let Some(coming) = run.get(index + 4) {
                    for body in coming.bodies {
                        prefetch(bodies.path(body));
                        prefetch(&bodies.states[body].velocity);
                    }
                }
                run[index].update(bodies, tuning, any_edits);
            }
        });
        broad.moved().iter().for_each(|&collider| bodies.colliders[collider].edited = false);
        broad.pair_edits(bodies);
        if contacts.tangle.ease(bodies, &broad.colliding, tuning.push_speed, any_edits) {
            contacts.retain(events, broad, |contact, _| {
                !contact.bodies.iter().all(|&body| bodies.states[body].is_tangled)
            });
        }
        self.add_new_contacts();

        let Self { bodies, broad, contacts, events, tuning, .. } = self;
        contacts.ghosts.mark_ghosts(&mut contacts.list, bodies, tuning);
        contacts.retain(events, broad, |contact, events| {
            announce(contact, bodies, tuning, events);
            !contact.touches.is_empty()
        });
    }

    fn add_new_contacts(&mut self) {
        self.broad.forget_in_contact(|pair| self.contacts.find(pair).is_some());
        let mut gather = std::mem::take(&mut self.contacts.gather);
        let (bodies, contacts, tuning) = (&self.bodies, &self.contacts, &self.tuning);
        let pairs = self.broad.apart();
        gather.fill(pairs.len(), 4 * RUN, |range, found| {
            bodies.read_ahead(&pairs[range], |pair| {
                if may_be_near(bodies, pair, tuning)
                    && !self.are_tangled(pair)
                    && contacts.find(pair).is_none()
                    && is_lively(bodies, pair)
                {
                    found.extend(first_look(bodies, pair, tuning));
                }
            });
        });
        let known = self.contacts.len();
        for mut contact in gather.drain() {
            // Waking comes first, since the island may hold this contact already.
            for body in contact.bodies {
                if self.bodies.states[body].is_dynamic() {
                    self.rouse(body);
                }
            }
            if contact.touches.is_empty() && self.contacts.find(contact.colliders).is_none() {
                contact = self.contacts.blank(&self.bodies, contact.colliders);
            }
            self.contacts.insert(contact);
        }
        self.contacts.gather = gather;
        let Self { bodies, contacts, tuning, .. } = self;
        for_each_run(&mut contacts[known..], RUN / 4, |_, run| {
            let blank = run.iter_mut().filter(|contact| contact.touches.is_empty());
            blank.for_each(|contact| contact.update(bodies, tuning, false));
        });
    }
}

/// The contact of a pair that is within the margin. If it may have several touches, it is left to
/// be measured once it has the memory for them.
#[inline]
fn first_look(bodies: &Bodies, pair: [u32; 2], tuning: &Tuning) -> Option<Contact> {
    if is_composite(bodies, pair) {
        let [a, b] = pair.map(|collider| &bodies.colliders[collider]);
        let frames = [a, b].map(|collider| bodies.path(collider.body).frame_of(collider));
        let is_near = overlaps([&a.shape, &b.shape], frames.each_ref(), tuning.margin.into());
        return is_near.then(|| Contact::new(bodies, pair));
    }
    let mut contact = Contact::new(bodies, pair);
    contact.update(bodies, tuning, false);
    (!contact.touches.is_empty()).then_some(contact)
}

#[inline(always)]
fn is_composite(bodies: &Bodies, pair: [u32; 2]) -> bool {
    pair.iter().any(|&collider| bodies.colliders[collider].shape.as_convex().is_none())
}

#[inline(always)]
fn may_be_near(bodies: &Bodies, pair: [u32; 2], tuning: &Tuning) -> bool {
    let [a, b] = pair.map(|collider| &bodies.colliders[collider]);
    let reach = a.outer_radius + b.outer_radius + tuning.margin;
    bodies.path(a.body).center.distance_squared(bodies.path(b.body).center) <= reach * reach
}

/// Whether one of the two could push the other.
#[inline(always)]
fn is_lively(bodies: &Bodies, pair: [u32; 2]) -> bool {
    let [a, b] = pair.map(|collider| &bodies.states[bodies.colliders[collider].body]);
    let stirs = |state: &BodyState| state.is_awake() && (state.is_dynamic() || state.moves());
    // With no dynamic body there is a character, and no sleeper to spare.
    stirs(a) || stirs(b) || !(a.is_dynamic() || b.is_dynamic())
}

/// Raises the events of a contact that begins or ends slowly.
#[inline(always)]
fn announce(contact: &mut Contact, bodies: &Bodies, tuning: &Tuning, events: &mut EventLog) {
    if contact.touching {
        if contact.gap > tuning.parting() {
            contact.touching = false;
            events.end(contact.parts, 0.0);
        }
        return;
    }
    let arrives = |touch: &&Manifold| {
        touch.role == Role::Solved
            && touch.closing_speed > -tuning.bounce_speed
            && touch.gap <= tuning.slop + touch.closing_speed.max(0.0) * tuning.timestep
    };
    if let Some(touch) = contact.touches.iter().find(arrives) {
        let is_later = touch.gap > tuning.slop;
        let time =
            if is_later { (touch.gap / touch.closing_speed).min(tuning.timestep) } else { 0.0 };
        let center = bodies.path(contact.bodies[1]).center;
        let point = center + touch.deepest_arm() + bodies.states[contact.bodies[1]].velocity * time;
        contact.parts = [0, 1].map(|side| bodies.part(contact.colliders[side], touch.pieces[side]));
        contact.touching = true;
        events.begin(contact.parts, time, [point, touch.normal], [touch.closing_speed, 0.0]);
    }
}
