//! Islands: bodies that touch each other sleep and wake together, with their contacts.

use super::State;
use super::body::BodyKind;
use super::contact::Contact;
use crate::base::id::{NONE, pair_key};
use crate::base::tuning::REST_TIME;

/// Islands are looked for once in this many steps, since that reads every contact.
const STEPS_BETWEEN_LOOKS: u32 = 4;

#[derive(Clone, Debug, Default)]
struct Island {
    bodies: Vec<u32>,
    contacts: Vec<Contact>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Islands {
    sleeping: Vec<Island>,
    /// Emptied islands, which keep their memory.
    vacant: Vec<u32>,
    /// How many bodies sleep.
    asleep: usize,
    countdown: u32,
    /// Whether any body had rested for long enough when the last step ended.
    pub(crate) any_rested: bool,
    /// A forest over the awake bodies.
    parents: Vec<u32>,
    /// For each root: whether its island must stay awake, and where it went if not.
    restless: Vec<bool>,
    homes: Vec<u32>,
    sleepers: Vec<u32>,
}

impl Islands {
    pub(crate) fn any_asleep(&self) -> bool {
        self.asleep > 0
    }

    /// The contacts of a sleeping island, in order of their colliders' key.
    pub(crate) fn contacts(&self, island: u32) -> &[Contact] {
        self.sleeping.get(island as usize).map_or(&[], |island| &island.contacts)
    }

    fn root(&mut self, mut slot: u32) -> usize {
        while self.parents[slot as usize] != slot {
            let grandparent = self.parents[self.parents[slot as usize] as usize];
            self.parents[slot as usize] = grandparent;
            slot = grandparent;
        }
        slot as usize
    }

    fn open(&mut self) -> u32 {
        self.vacant.pop().unwrap_or_else(|| {
            self.sleeping.push(Island::default());
            self.sleeping.len() as u32 - 1
        })
    }
}

impl State {
    /// Wakes a body and its island, and has it wait its full time before it sleeps again.
    pub(crate) fn wake(&mut self, body: u32) {
        self.rouse(body);
        self.bodies.states[body].rest_time = 0.0;
    }

    /// Wakes all that sleeps within the margin of a body's colliders.
    pub(crate) fn wake_neighbours(&mut self, body: u32) {
        if self.islands.asleep == 0 {
            return;
        }
        let mut sleepers = std::mem::take(&mut self.islands.sleepers);
        let bodies = &self.bodies;
        for &collider in
            bodies.states[body].colliders.iter().filter(|&&index| bodies.colliders[index].enabled)
        {
            self.broad.visit_overlaps(self.broad.bounds(collider), &mut |other| {
                let other = &bodies.colliders[other];
                if other.kind != BodyKind::Static && !bodies.states[other.body].is_awake() {
                    sleepers.push(other.body);
                }
            });
        }
        sleepers.drain(..).for_each(|sleeper| self.rouse(sleeper));
        self.islands.sleepers = sleepers;
    }

    /// Wakes a body and its island if they sleep.
    pub(crate) fn rouse(&mut self, body: u32) {
        let state = &self.bodies.states[body];
        if state.is_awake() || state.kind == BodyKind::Static || state.quarantined {
            return;
        }
        let index = state.island;
        if index == NONE {
            return self.rouse_alone(body);
        }
        let mut island = std::mem::take(&mut self.islands.sleeping[index as usize]);
        island.bodies.drain(..).for_each(|body| self.rouse_alone(body));
        for contact in island.contacts.drain(..) {
            self.contacts.insert(contact);
        }
        self.islands.sleeping[index as usize] = island;
        self.islands.vacant.push(index);
    }

    fn rouse_alone(&mut self, body: u32) {
        self.bodies.list_awake(body);
        self.islands.asleep -= 1;
        let state = &mut self.bodies.states[body];
        (state.island, state.rest_time) = (NONE, 0.0);
        state.colliders.iter().for_each(|&collider| self.broad.pair_later(collider));
    }

    /// Puts to sleep each island whose bodies have all been at rest for long enough. It runs when
    /// the contacts are up to date, so that they still are when the island wakes.
    pub(crate) fn put_islands_to_sleep(&mut self) {
        self.islands.countdown = (self.islands.countdown + 1) % STEPS_BETWEEN_LOOKS;
        if self.islands.countdown != 0 || !self.islands.any_rested {
            return;
        }
        self.find_islands();
        let Self { bodies, broad, contacts, islands, .. } = self;
        for (slot, &body) in bodies.awake.iter().enumerate() {
            let root = islands.root(slot as u32);
            if islands.restless[root] {
                continue;
            }
            islands.sleepers.push(body);
            if bodies.states[body].is_dynamic() {
                if islands.homes[root] == NONE {
                    islands.homes[root] = islands.open();
                }
                bodies.states[body].island = islands.homes[root];
                islands.sleeping[islands.homes[root] as usize].bodies.push(body);
            }
        }
        if islands.sleepers.is_empty() {
            return;
        }
        for place in (0..contacts.len()).rev() {
            let [a, b] = contacts[place].bodies.map(|body| bodies.states[body].island);
            if let Some(island) = islands.sleeping.get_mut(a.min(b) as usize) {
                broad.note_apart(contacts[place].colliders);
                island.contacts.push(contacts.take(place));
            }
        }
        for &home in islands.homes.iter().filter(|&&home| home != NONE) {
            islands.sleeping[home as usize]
                .contacts
                .sort_unstable_by_key(|contact| pair_key(contact.colliders));
        }
        islands.asleep += islands.sleepers.len();
        for body in islands.sleepers.drain(..) {
            bodies.unlist_awake(body);
            let pose = bodies.central_pose(body);
            let state = &mut bodies.states[body];
            state.stop();
            state.previous = pose;
            state.colliders.iter().for_each(|&collider| broad.rest(collider));
        }
    }

    fn find_islands(&mut self) {
        let Self { bodies, contacts, islands, .. } = self;
        let count = bodies.awake.len();
        islands.parents.clear();
        islands.parents.extend(0..count as u32);
        islands.homes.clear();
        islands.homes.resize(count, NONE);
        islands.restless.clear();
        islands
            .restless
            .extend(bodies.awake.iter().map(|&body| bodies.states[body].rest_time < REST_TIME));
        for contact in contacts.iter() {
            // A kinematic body at rest is ground. One that moves keeps awake all that it touches.
            let [a, b] = contact.bodies.map(|body| &bodies.states[body]);
            if [a, b].iter().all(|state| state.is_awake() && (state.is_dynamic() || state.moves()))
            {
                let [a, b] = [a, b].map(|state| islands.root(state.slot));
                islands.parents[a.max(b)] = a.min(b) as u32;
                islands.restless[a.min(b)] |= islands.restless[a.max(b)];
            }
        }
    }
}
