//! For each body, the pieces that it has touched in this step: where an impact may pass on to.

use super::State;
use super::dim::Vector;
use super::proof::Impact;
use crate::base::id::NONE;

/// Two pieces that touched at some time, and the normal that they had.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub(super) colliders: [u32; 2],
    pub(super) pieces: [u32; 2],
    pub(super) normal: Vector,
}

impl Link {
    /// Whether the two join the same pieces.
    pub(super) fn matches(&self, other: &Self) -> bool {
        let ends = |link: &Self, side: usize| (link.colliders[side], link.pieces[side]);
        (0..2).any(|side| {
            ends(self, 0) == ends(other, side) && ends(self, 1) == ends(other, 1 - side)
        })
    }
}

impl From<&Impact> for Link {
    fn from(impact: &Impact) -> Self {
        Self { colliders: impact.colliders, pieces: impact.pieces, normal: impact.normal }
    }
}

/// A list for each awake body, newest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Links {
    heads: Vec<u32>,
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

    pub(super) fn note(&mut self, state: &State, impact: &Impact) {
        self.add(state, impact.into());
    }

    /// Lists the contacts that are not listed yet, such as those of an island that just woke.
    pub(super) fn note_contacts(&mut self, state: &State) {
        for contact in &state.contacts[self.contacts_listed..] {
            for touch in contact.touches.iter().filter(|touch| touch.is_solid()) {
                self.add(
                    state,
                    Link {
                        colliders: contact.colliders,
                        pieces: touch.pieces,
                        normal: touch.normal,
                    },
                );
            }
        }
        self.contacts_listed = state.contacts.len();
    }

    fn add(&mut self, state: &State, link: Link) {
        self.heads.resize(state.bodies.awake.len(), NONE);
        for collider in link.colliders {
            let body = &state.bodies.states[state.bodies.colliders[collider].body];
            if let Some(head) = self.heads.get_mut(body.slot as usize).filter(|_| body.is_dynamic())
            {
                self.entries.push((link, *head));
                *head = self.entries.len() as u32 - 1;
            }
        }
    }

    pub(super) fn of(&self, slot: u32) -> impl Iterator<Item = &Link> {
        let entry = |place: u32| self.entries.get(place as usize);
        let first = self.heads.get(slot as usize).and_then(|&head| entry(head));
        std::iter::successors(first, move |(_, next)| entry(*next)).map(|(link, _)| link)
    }
}
