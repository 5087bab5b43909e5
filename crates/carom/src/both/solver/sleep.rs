//! Bodies that touch each other sleep and wake together, with their contacts.
//!
//! A body that moves does not keep awake what it is only near. Their contact stays among those of
//! the awake bodies, and is left to the sweep. Once both sleep, they are one island.

use super::body::{Bodies, Report};
use super::broad_phase::BroadPhase;
use super::mechanism::Mechanisms;
use super::narrow_phase::{Contact, Contacts};
use crate::base::each::Each;
use crate::base::forest::Forest;
use crate::base::id::{BodyId, NONE, pair_key};
use crate::base::tuning::{REST_TIME, STEPS_BETWEEN_LOOKS};

#[derive(Clone, Debug, Default)]
pub(super) struct Island {
    pub(super) bodies: Vec<u32>,
    pub(super) contacts: Vec<Contact>,
}

/// The islands that sleep.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sleepers {
    pub(super) islands: Vec<Island>,
    /// Emptied islands, which keep their memory.
    pub(super) vacant: Vec<u32>,
    /// How many bodies sleep.
    pub(super) count: usize,
    pub(super) countdown: u32,
    /// Whether any body had rested for long enough when the last step ended.
    pub(crate) any_rested: bool,
}

impl Sleepers {
    pub(crate) fn any_asleep(&self) -> bool {
        self.count > 0
    }

    /// The contacts of a sleeping island, in order of their colliders' key.
    pub(crate) fn contacts(&self, island: u32) -> &[Contact] {
        self.islands.get(island as usize).map_or(&[], |island| &island.contacts)
    }

    pub(crate) fn all_contacts(&self) -> impl Iterator<Item = &Contact> {
        self.islands.iter().flat_map(|island| &island.contacts)
    }

    pub(crate) fn all_contacts_mut(&mut self) -> impl Iterator<Item = &mut Contact> {
        self.islands.iter_mut().flat_map(|island| &mut island.contacts)
    }

    /// Wakes a body and its island if they sleep.
    #[inline]
    pub(crate) fn wake(
        &mut self,
        body: u32,
        bodies: &mut Bodies,
        broad: &mut BroadPhase,
        contacts: &mut Contacts,
    ) {
        let own = &bodies.states[body];
        if own.is_awake() || !own.may_wake() {
            return;
        }
        let index = own.island;
        let mut wake = |body: u32| {
            bodies.list_awake(body);
            self.count -= 1;
            let own = &mut bodies.states[body];
            (own.island, own.rest_time) = (NONE, 0.0);
            own.colliders.iter().for_each(|&collider| broad.pair_later(collider));
        };
        let Some(island) = self.islands.get_mut(index as usize) else { return wake(body) };
        island.bodies.drain(..).for_each(wake);
        island.contacts.drain(..).for_each(|contact| _ = contacts.insert(contact));
        self.vacant.push(index);
    }

    /// Makes one of two islands, of which either may be `NONE`, and returns it.
    fn merge(&mut self, pair: [u32; 2], bodies: &mut Bodies) -> u32 {
        if pair[0] == pair[1] || pair.contains(&NONE) {
            return pair[0].min(pair[1]);
        }
        let [a, b] = pair.each(|index| self.islands[index as usize].bodies.len());
        let [to, from] = if a >= b { pair } else { [pair[1], pair[0]] };
        if let Ok([large, small]) = self.islands.get_disjoint_mut([to as usize, from as usize]) {
            small.bodies.iter().for_each(|&body| bodies.states[body].island = to);
            large.bodies.append(&mut small.bodies);
            large.contacts.append(&mut small.contacts);
            self.vacant.push(from);
        }
        to
    }

    pub(super) fn open(&mut self) -> u32 {
        self.vacant.pop().unwrap_or_else(|| {
            self.islands.push(Island::default());
            self.islands.len() as u32 - 1
        })
    }
}

/// The memory that putting islands to sleep reuses.
#[derive(Clone, Debug, Default)]
pub(crate) struct IslandFinder {
    forest: Forest,
    /// For each root: whether its island must stay awake, and where it went if not.
    restless: Vec<bool>,
    places: Vec<u32>,
    tired: Vec<u32>,
}

impl IslandFinder {
    /// Puts to sleep each island whose bodies have all been at rest for long enough. It runs when
    /// the contacts are up to date, so that they still are when the island wakes.
    pub(crate) fn put_to_sleep(
        &mut self,
        sleepers: &mut Sleepers,
        bodies: &mut Bodies,
        broad: &mut BroadPhase,
        contacts: &mut Contacts,
        mechanisms: &Mechanisms,
    ) {
        sleepers.countdown = (sleepers.countdown + 1) % STEPS_BETWEEN_LOOKS;
        if sleepers.countdown != 0 || !sleepers.any_rested {
            return;
        }
        self.find(bodies, contacts, mechanisms);
        for (slot, &body) in (0..).zip(&bodies.awake) {
            let root = self.forest.root(slot) as usize;
            if self.restless[root] {
                continue;
            }
            self.tired.push(body);
            if bodies.states[body].is_dynamic() {
                if self.places[root] == NONE {
                    self.places[root] = sleepers.open();
                }
                bodies.states[body].island = self.places[root];
                sleepers.islands[self.places[root] as usize].bodies.push(body);
            }
        }
        if self.tired.is_empty() {
            return;
        }
        for place in (0..contacts.len()).rev() {
            let pair = contacts[place].bodies.each(|body| &bodies.states[body]);
            let islands = pair.each(|own| own.island);
            if islands == [NONE; 2] {
                continue;
            }
            if pair.iter().any(|own| own.is_dynamic() && own.island == NONE) {
                contacts[place].leave_to_sweep();
                continue;
            }
            let island = sleepers.merge(islands, bodies);
            broad.note_apart(contacts[place].colliders);
            sleepers.islands[island as usize].contacts.push(contacts.take(place));
        }
        self.places.clear();
        self.places.extend(self.tired.iter().map(|&body| bodies.states[body].island));
        self.places.sort_unstable();
        self.places.dedup();
        for &place in self.places.iter().filter(|&&place| place != NONE) {
            let own = &mut sleepers.islands[place as usize].contacts;
            own.sort_unstable_by_key(|contact| pair_key(contact.colliders));
        }
        sleepers.count += self.tired.len();
        for &body in &self.tired {
            bodies.unlist_awake(body);
            let pose = bodies.central_pose(body);
            let own = &mut bodies.states[body];
            own.stop();
            own.previous = pose;
            own.colliders.iter().for_each(|&collider| broad.rest(collider));
        }
    }

    /// Ends a step, and tells of the bodies that it put to sleep.
    pub(crate) fn report(&mut self, bodies: &Bodies, report: &mut Report) {
        if !self.tired.is_empty() {
            report.slept.extend(self.tired.drain(..).map(|body| BodyId(bodies.states.id(body))));
            report.slept.sort_unstable();
            report.slept.dedup();
        }
    }

    fn find(&mut self, bodies: &Bodies, contacts: &Contacts, mechanisms: &Mechanisms) {
        let count = bodies.awake.len();
        self.forest.reset(count);
        mechanisms.join(bodies, &mut self.forest);
        for contact in contacts.iter() {
            // A kinematic body at rest is ground. One that moves keeps awake all that it touches.
            let [a, b] = contact.bodies.each(|body| &bodies.states[body]);
            let is_only_near = a.is_dynamic() && b.is_dynamic() && !contact.is_close();
            if !is_only_near
                && [a, b].iter().all(|own| own.is_awake() && (own.is_dynamic() || own.moves()))
            {
                self.forest.join(a.slot, b.slot);
            }
        }
        self.places.clear();
        self.places.resize(count, NONE);
        self.restless.clear();
        self.restless.resize(count, false);
        for (slot, &body) in (0..).zip(&bodies.awake) {
            self.restless[self.forest.root(slot) as usize] |=
                bodies.states[body].rest_time < REST_TIME;
        }
    }
}
