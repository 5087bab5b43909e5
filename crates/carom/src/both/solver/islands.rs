//! The manifolds to solve, and the islands into which they join the dynamic bodies.

use super::Support;
use super::body::{Bodies, BodyKind, BodyState};
use super::dim::spin_length;
use super::effort::Island;
use super::entry::Entry;
use super::mechanism::Mechanisms;
use super::narrow_phase::{Contacts, Role};
use crate::base::each::Each;
use crate::base::error::LARGEST;
use crate::base::forest::Forest;
use crate::base::id::NONE;
use crate::base::tuning::ALLOWANCE;

#[derive(Clone, Debug, Default)]
pub(super) struct Islands {
    pub(super) list: Vec<Island>,
    pub(super) entries: Vec<Entry>,
    forest: Forest,
}

#[inline(always)]
pub(super) fn drive(own: &BodyState) -> f32 {
    if own.kind != BodyKind::Kinematic {
        return 0.0;
    }
    own.velocity.length() + spin_length(own.spin) * own.outer_radius.min(LARGEST)
}

impl Islands {
    /// Lists the entries and the islands. If there are any, each awake body gets a support.
    pub(super) fn find(
        &mut self,
        bodies: &Bodies,
        contacts: &mut Contacts,
        mechanisms: &Mechanisms,
        supports: &mut Vec<Support>,
    ) {
        self.list.clear();
        self.entries.clear();
        for (place, contact) in contacts.in_order() {
            let states @ [a, b] = contact.bodies.each(|body| &bodies.states[body]);
            let pushed = states.each(BodyState::is_dynamic);
            let own = |side: usize| if pushed[side] { states[side].inner_radius } else { f32::MAX };
            let is_measured = contact.allowance > 0.0;
            for (index, manifold) in (0..).zip(&contact.manifolds[..]) {
                if manifold.role == Role::Solved && pushed != [false; 2] {
                    self.entries.push(Entry {
                        contact: place,
                        manifold: index,
                        rank: self.entries.len() as u32,
                        island: NONE,
                        slots: [a.slot, b.slot],
                        pushed,
                        depth: (!manifold.is_deep).then_some((-manifold.separation).max(0.0)),
                        closing_speed: manifold.closing_speed,
                        drive: drive(a) + drive(b),
                        speed_squared: a.velocity.distance_squared(b.velocity),
                        allowance: if is_measured {
                            contact.allowance
                        } else {
                            ALLOWANCE * own(0).min(own(1))
                        },
                    });
                }
            }
        }
        if self.entries.is_empty() {
            return;
        }
        supports.iter_mut().for_each(|own| (own.island, own.is_fresh) = (NONE, false));
        supports.resize(bodies.awake.len(), Support::FLYING);
        self.forest.reset(bodies.awake.len());
        for entry in self.entries.iter().filter(|entry| entry.pushed == [true; 2]) {
            self.forest.join(entry.slots[0], entry.slots[1]);
        }
        mechanisms.join(bodies, &mut self.forest);
        for entry in &mut self.entries {
            let slot = entry.slots[usize::from(entry.pushed[1])];
            entry.island = supports[slot as usize].island;
            if entry.island == NONE {
                let root = &mut supports[self.forest.root(slot) as usize];
                if root.island == NONE {
                    root.island = self.list.len() as u32;
                    self.list.push(Island::default());
                }
                entry.island = root.island;
            }
            self.list[entry.island as usize].manifolds += 1;
            for side in (0..2).filter(|&side| entry.pushed[side]) {
                supports[entry.slots[side] as usize].island = entry.island;
            }
        }
        for (_, own) in mechanisms.iter().filter(|own| own.1.is_awake(bodies)) {
            let island =
                supports[self.forest.root(bodies.states[own.body(1)].slot) as usize].island;
            for body in own.bodies() {
                let support = &mut supports[bodies.states[body].slot as usize];
                (support.island, support.is_jointed) = (island, true);
            }
        }
    }
}
