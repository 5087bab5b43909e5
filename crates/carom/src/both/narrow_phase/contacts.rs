//! The contacts of the awake bodies, kept from step to step.

use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;

use super::body::{Bodies, EventLog, Part};
use super::broad_phase::BroadPhase;
use super::contact::{Contact, Manifolds, is_composite};
use super::dim::{DVector, Vector};
use crate::base::codec::{Read, Reader, Stored, ensure};
use crate::base::each::Each;
use crate::base::id::{NONE, pair_key};
use crate::base::tuning::Tuning;

/// Manifolds that a contact of a composite shape has memory for at first: old ones and new, as it
/// is measured again.
const CAPACITY: usize = 8;

/// The impulse that an impact gave one manifold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blow {
    pub(crate) bodies: [u32; 2],
    pub(crate) parts: [Part; 2],
    pub(crate) point: DVector,
    pub(crate) normal: Vector,
    /// On the second body.
    pub(crate) impulse: Vector,
    /// The blow before it on each body.
    pub(crate) earlier: [u32; 2],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Contacts {
    list: Vec<Contact>,
    places: FxHashMap<u64, u32>,
    /// Each contact's key and place, in order, as of before the `added` and any that were taken.
    order: Vec<(u64, u32)>,
    added: Vec<u64>,
    any_taken: bool,
    /// How many contacts have been added or moved since the list itself was in order.
    disorder: usize,
    /// Those of the last step.
    pub(super) blows: Vec<Blow>,
    /// Whether any collider was edited or removed since the last step.
    pub(crate) any_edits: bool,
    /// The memory of past contacts that had several manifolds.
    spare: Vec<Manifolds>,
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
            self.added.push(pair_key(contact.colliders));
            self.list.push(contact);
            self.disorder += 1;
        }
        place as usize
    }

    /// The place of a pair's contact. If it has none, it gets one that has not been measured.
    pub(crate) fn find_or_add(
        &mut self,
        bodies: &Bodies,
        pair: [u32; 2],
        tuning: &Tuning,
    ) -> usize {
        self.find(pair).unwrap_or_else(|| {
            let mut contact = Contact::new(bodies, pair, tuning);
            if is_composite(bodies, pair) {
                contact.manifolds =
                    self.spare.pop().unwrap_or_else(|| Manifolds::with_capacity(CAPACITY));
            }
            self.insert(contact)
        })
    }

    /// Takes out a contact, and puts the last one in its place.
    pub(crate) fn take(&mut self, place: usize) -> Contact {
        let contact = self.list.swap_remove(place);
        (self.any_taken, self.disorder) = (true, self.disorder + 1);
        self.places.remove(&pair_key(contact.colliders));
        if let Some(moved) = self.list.get(place) {
            self.places.insert(pair_key(moved.colliders), place as u32);
        }
        contact
    }

    /// Each contact with its place, in order of the colliders' ids. Places depend on the broad
    /// phase and so on far bodies, and no result may.
    pub(crate) fn in_order(&mut self) -> impl Iterator<Item = (u32, &Contact)> {
        self.mend_order();
        self.order.iter().map(|&(_, place)| (place, &self.list[place as usize]))
    }

    fn mend_order(&mut self) {
        let Self { order, added, places, .. } = self;
        added.sort_unstable();
        added.dedup();
        if std::mem::take(&mut self.any_taken) {
            order.retain_mut(|(key, place)| places.get(key).map(|&now| *place = now).is_some());
            added.retain(|key| {
                places.contains_key(key) && order.binary_search_by_key(key, |own| own.0).is_err()
            });
        }
        let mut old = order.len();
        order.resize(old + added.len(), (0, 0));
        while let Some(key) = added.pop() {
            while old > 0 && order[old - 1].0 > key {
                (order[old + added.len()], old) = (order[old - 1], old - 1);
            }
            order[old + added.len()] = (key, places[&key]);
        }
    }

    /// Puts the list itself in order once much of it is not, so that the stages read it straight
    /// through.
    pub(super) fn tidy(&mut self) {
        if self.disorder <= self.list.len() / 2 {
            return;
        }
        self.mend_order();
        for place in 0..self.order.len() {
            // Each swap settles one place of a cycle.
            let mut at = place;
            loop {
                let from = std::mem::replace(&mut self.order[at].1, at as u32) as usize;
                if from == place || from == at {
                    break;
                }
                self.list.swap(at, from);
                at = from;
            }
        }
        for &(key, place) in &self.order {
            self.places.entry(key).and_modify(|own| *own = place);
        }
        self.disorder = 0;
    }

    /// Drops the contacts that fail `keep`, and ends those among them that had begun.
    pub(super) fn retain(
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
            let Contact { touching, parts, colliders, mut manifolds, .. } = self.take(place);
            broad.note_apart(colliders);
            if touching {
                events.end(parts, 0.0);
            }
            if manifolds.spilled() {
                manifolds.clear();
                self.spare.push(manifolds);
            }
        }
    }

    #[inline]
    pub(crate) fn add_blow(&mut self, bodies: &mut Bodies, blow: Blow) {
        let earlier = blow.bodies.each(|body| self.last_blow(bodies, body));
        for body in blow.bodies {
            bodies.states[body].history.last_blow = self.blows.len() as u32;
        }
        self.blows.push(Blow { earlier, ..blow });
    }

    /// The blows on a body in the last step, the latest first.
    pub(crate) fn blows_on(
        &self,
        bodies: &Bodies,
        body: u32,
    ) -> impl Iterator<Item = &Blow> + use<'_> {
        let first = self.blows.get(self.last_blow(bodies, body) as usize);
        std::iter::successors(first, move |blow| {
            self.blows.get(blow.earlier[usize::from(blow.bodies[1] == body)] as usize)
        })
    }

    /// A place that is left over from an earlier step holds no blow on the body.
    #[inline(always)]
    fn last_blow(&self, bodies: &Bodies, body: u32) -> u32 {
        let place = bodies.states[body].history.last_blow;
        let blow = self.blows.get(place as usize);
        if blow.is_some_and(|blow| blow.bodies.contains(&body)) { place } else { NONE }
    }
}

/// Snapshots.
impl Contacts {
    /// Forgets every contact, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.list.clear();
        self.places.clear();
        self.order.clear();
        self.added.clear();
        self.blows.clear();
        (self.any_taken, self.disorder, self.any_edits) = Default::default();
    }

    pub(crate) fn write(&self, to: &mut Vec<u8>) {
        self.list.write(to);
        self.blows.write(to);
        (self.disorder, self.any_edits).write(to);
    }

    /// Fills an empty list.
    pub(crate) fn read(
        &mut self,
        from: &mut Reader<'_>,
        bodies: &Bodies,
        tuning: &Tuning,
    ) -> Read<()> {
        from.refill(&mut self.list)?;
        from.refill(&mut self.blows)?;
        (self.disorder, self.any_edits) = from.get()?;
        self.disorder = self.disorder.min(1 << 30);
        self.places.reserve(self.list.len());
        for (place, contact) in (0..).zip(&self.list) {
            self.any_edits |= !contact.check(bodies, tuning)?;
            let key = pair_key(contact.colliders);
            ensure(self.places.insert(key, place).is_none(), "a pair has two contacts")?;
            self.added.push(key);
        }
        let leads_back = |(place, blow): (u32, &Blow)| {
            blow.earlier.iter().all(|&earlier| earlier < place || earlier == NONE)
        };
        ensure((0..).zip(&self.blows).all(leads_back), "a blow follows itself")
    }
}
