//! The sleeping islands as bytes. Their numbers change nothing, so the empty ones are left out.

use super::Sleepers;
use super::body::{Bodies, Response};
use super::narrow_phase::Contact;
use super::sleep::Island;
use crate::base::codec::{Read, Reader, Stored, ensure};
use crate::base::id::{NONE, pair_key};
use crate::base::sort;
use crate::base::tuning::{STEPS_BETWEEN_LOOKS, Tuning};

impl Sleepers {
    /// Forgets every island, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        for Island { bodies, contacts } in &mut self.islands {
            bodies.clear();
            contacts.clear();
        }
        self.vacant.clear();
        self.vacant.extend((0..self.islands.len() as u32).rev());
        (self.count, self.countdown, self.any_rested) = Default::default();
    }

    /// In order of their first bodies.
    fn taken(&self) -> Vec<&Island> {
        let mut all: Vec<_> = self.islands.iter().filter(|own| !own.bodies.is_empty()).collect();
        sort::by_key(&mut all, |island| island.bodies[0]);
        all
    }

    /// Who sleeps with whom.
    pub(crate) fn write(&self, to: &mut Vec<u8>) {
        let islands = self.taken();
        islands.len().write(to);
        islands.iter().for_each(|island| island.bodies.write(to));
    }

    /// The pairs that touch, in the order in which the islands are written.
    pub(crate) fn touching(&self) -> impl Iterator<Item = &Contact> {
        self.taken().into_iter().flat_map(|island| &island.contacts).filter(|own| own.touching)
    }

    /// Fills an empty set, once the awake bodies are listed.
    pub(crate) fn read(&mut self, from: &mut Reader<'_>, bodies: &mut Bodies) -> Read<()> {
        for _ in 0..from.count::<Island>()? {
            let index = self.open();
            let members = &mut self.islands[index as usize].bodies;
            from.refill(members)?;
            ensure(!members.is_empty(), "an island is empty")?;
            for &body in &*members {
                let own = bodies.states.has(body).then(|| &bodies.states[body]);
                let sleeps = own.is_some_and(|own| {
                    own.is_dynamic() && own.is_present() && !own.is_awake() && own.island == NONE
                });
                ensure(sleeps, "a body cannot sleep where it does")?;
                bodies.states[body].island = index;
            }
        }
        for own in bodies.states.taken_mut().filter(|own| own.may_wake() && !own.is_awake()) {
            let is_placed = own.character.is_none() && own.is_dynamic() == (own.island != NONE);
            ensure(is_placed && !own.moves(), "a body is neither awake nor asleep")?;
            self.count += 1;
        }
        Ok(())
    }

    pub(crate) fn write_caches(&self, to: &mut Vec<u8>) {
        (self.countdown, self.any_rested).write(to);
        self.taken().iter().for_each(|island| island.contacts.write(to));
    }

    pub(crate) fn read_caches(
        &mut self,
        from: &mut Reader<'_>,
        bodies: &Bodies,
        tuning: &Tuning,
    ) -> Read<()> {
        (self.countdown, self.any_rested) = from.get()?;
        self.countdown %= STEPS_BETWEEN_LOOKS;
        for (index, island) in (0..).zip(&mut self.islands).filter(|own| !own.1.bodies.is_empty()) {
            from.refill(&mut island.contacts)?;
            for contact in &island.contacts {
                let is_current = contact.check(bodies, tuning)?
                    || !bodies.still_respond(&contact.parts, Response::Collide);
                ensure(is_current, "a sleeper touches a piece that is not there")?;
            }
            island.contacts.retain(|own| {
                bodies.still_respond(&own.parts, Response::Collide)
                    && island_of(own, bodies) == index
            });
        }
        Ok(())
    }

    /// Gives a contact to the island that it sleeps in, or gives it back if there is none.
    pub(crate) fn adopt(&mut self, contact: Contact, bodies: &Bodies) -> Option<Contact> {
        let Some(island) = self.islands.get_mut(island_of(&contact, bodies) as usize) else {
            return Some(contact);
        };
        island.contacts.push(contact);
        None
    }

    pub(crate) fn sort_contacts(&mut self) {
        for island in &mut self.islands {
            sort::by_key(&mut island.contacts, |contact| pair_key(contact.colliders));
        }
    }
}

/// The island that all of a contact's dynamic bodies sleep in, or `NONE`.
fn island_of(contact: &Contact, bodies: &Bodies) -> u32 {
    let dynamic =
        contact.bodies.iter().map(|&body| &bodies.states[body]).filter(|own| own.is_dynamic());
    dynamic.map(|own| own.island).reduce(|a, b| if a == b { a } else { NONE }).unwrap_or(NONE)
}
