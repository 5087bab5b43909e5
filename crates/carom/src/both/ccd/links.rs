//! For each body, the pieces that it has touched in this step: where an impact may pass on to.

use super::body::Bodies;
use super::dim::Vector;
use super::narrow_phase::{Contact, Contacts};
use super::proof::Impact;
use crate::base::id::NONE;

/// Two pieces that touched at some time, the larger collider first, and the normal that they had.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub(super) colliders: [u32; 2],
    pub(super) pieces: [u32; 2],
    pub(super) normal: Vector,
}

impl Link {
    /// Whether the two join the same pieces.
    pub(super) fn matches(&self, other: &Self) -> bool {
        (self.colliders, self.pieces) == (other.colliders, other.pieces)
    }
}

impl From<&Impact> for Link {
    fn from(impact: &Impact) -> Self {
        Self { colliders: impact.colliders, pieces: impact.pieces, normal: impact.normal }
    }
}

/// Two lists for each awake body, newest first: of its impacts, and of its contacts.
#[derive(Clone, Debug, Default)]
pub(super) struct Links {
    heads: Vec<[u32; 2]>,
    entries: Vec<(Link, u32)>,
    /// How many of the contacts are listed. Most steps never need them.
    contacts_listed: usize,
}

impl Links {
    pub(super) fn clear(&mut self) {
        self.heads.clear();
        self.entries.clear();
        self.contacts_listed = 0;
    }

    pub(super) fn note(&mut self, bodies: &Bodies, impact: &Impact) {
        self.add(bodies, impact.into(), 0);
    }

    /// Lists the contacts that are not listed yet. Those of an island that just woke are in order.
    pub(super) fn note_contacts(&mut self, bodies: &Bodies, contacts: &mut Contacts) {
        let listed = std::mem::replace(&mut self.contacts_listed, contacts.len());
        let mut note = |Contact { colliders, manifolds, .. }: &Contact| {
            for own in manifolds.iter().filter(|own| own.is_solid() && !own.is_deep) {
                self.add(
                    bodies,
                    Link { colliders: *colliders, pieces: own.pieces, normal: own.normal },
                    1,
                );
            }
        };
        if listed == 0 {
            contacts.in_order().for_each(|(_, contact)| note(contact));
        } else {
            contacts[listed..].iter().for_each(note);
        }
    }

    /// Whether `note_contacts` would add no link.
    pub(super) fn has_all(&self, contacts: &Contacts) -> bool {
        contacts[self.contacts_listed..].iter().all(|own| own.manifolds.is_empty())
    }

    fn add(&mut self, bodies: &Bodies, link: Link, list: usize) {
        self.heads.resize(bodies.awake.len(), [NONE; 2]);
        for collider in link.colliders {
            let body = &bodies.states[bodies.colliders[collider].body];
            if let Some(heads) = self.heads.get_mut(body.slot as usize).filter(|_| body.is_loose())
            {
                self.entries.push((link, heads[list]));
                heads[list] = self.entries.len() as u32 - 1;
            }
        }
    }

    /// Up to `most` from each list.
    pub(super) fn of(&self, slot: u32, most: usize) -> impl Iterator<Item = &Link> {
        let entry = |place: u32| self.entries.get(place as usize);
        let list = move |&head: &u32| {
            std::iter::successors(entry(head), move |own| entry(own.1)).take(most)
        };
        self.heads.get(slot as usize).into_iter().flatten().flat_map(list).map(|(link, _)| link)
    }
}
