//! The narrow phase: where the pairs that the broad phase lists touch, as a step starts.

mod burial;
mod contact;
mod contacts;
mod depenetration;
mod dormant;
mod events;
mod figures;
mod ghosts;
mod manifold;
pub(crate) mod one_way;
mod rocking;
mod sensors;
mod stored;
mod tangle;
#[cfg(test)]
mod tests;

use super::body::{Bodies, BodyState, EventLog, Response};
use super::broad_phase::BroadPhase;
use super::dim::{Vector, narrow};
use super::mechanism::Mechanisms;
use super::query::overlaps;
use super::{body, broad_phase, constraint, dim, math, mechanism, query, shape};
use crate::base::cache::prefetch;
use crate::base::each::Each;
use crate::base::threads::{Gather, for_each_run, run_among};
use crate::base::tuning::Tuning;
use figures::Figures;
use ghosts::Ghosts;
use tangle::Tangles;

pub(crate) use contact::Contact;
pub(crate) use contacts::{Blow, Contacts};
pub(crate) use depenetration::scattered;
pub(crate) use events::Arrival;
pub(crate) use manifold::{Manifold, Point, Role, allowance};
pub(crate) use sensors::{Inside, Sensors};

/// Contacts or candidates for one thread at a time.
const RUN: usize = 256;

/// The memory that the narrow phase reuses.
#[derive(Clone, Debug, Default)]
pub(crate) struct NarrowPhase {
    found: Gather<Contact>,
    /// How many contacts are up to date. Those of islands that wake come after them.
    updated: usize,
    ghosts: Ghosts,
    tangles: Tangles,
    figures: Figures,
}

impl NarrowPhase {
    /// Brings the contacts up to date, and looks for new ones.
    pub(crate) fn update(
        &mut self,
        (bodies, mechanisms): (&mut Bodies, &Mechanisms),
        broad: &mut BroadPhase,
        contacts: &mut Contacts,
        events: &mut EventLog,
        (gravity, tuning): (Vector, &Tuning),
    ) {
        let any_edits = std::mem::take(&mut contacts.any_edits);
        contacts.blows.clear();
        let mut had_tangles =
            self.tangles.ease((bodies, mechanisms), broad.moved(), any_edits, gravity, tuning);
        if any_edits || had_tangles {
            self.figures.spread(bodies, mechanisms, (gravity, tuning));
            had_tangles |= bodies.any_tangled;
        }
        if any_edits || had_tangles {
            contacts.retain(events, broad, |contact, _| {
                bodies.still_respond(&contact.parts, Response::Collide)
                    && !bodies.are_tangled(contact.colliders)
            });
        }
        let run = run_among(contacts.len(), RUN);
        for_each_run(contacts, run, |_, run| {
            for index in 0..run.len() {
                if let Some(coming) = run.get(index + 4) {
                    for body in coming.bodies {
                        prefetch(bodies.path(body));
                        prefetch(&bodies.states[body].velocity);
                    }
                }
                run[index].update(bodies, gravity, tuning, any_edits);
            }
        });
        broad.moved().iter().for_each(|&collider| bodies.colliders[collider].edited = false);
        if broad.follow_crowd(bodies, tuning) || had_tangles {
            broad.pair_all(bodies, tuning);
        } else {
            broad.pair_edits(bodies);
        }
        self.updated = contacts.len();
        broad.forget_in_contact(|pair| contacts.find(pair).is_some());
        let pairs = broad.apart();
        self.found.fill(pairs.len(), run_among(pairs.len(), 2 * RUN), |range, found| {
            bodies.read_ahead(&pairs[range], |pair| {
                if may_be_near(bodies, pair, tuning)
                    && !bodies.are_tangled(pair)
                    && contacts.find(pair).is_none()
                    && is_lively(bodies, pair)
                {
                    found.extend(first_look(bodies, pair, gravity, tuning));
                }
            });
        });
    }

    /// The bodies of the new contacts. They must wake before `finish`, since a sleeping island may
    /// hold such a contact already.
    pub(crate) fn met(&self) -> impl Iterator<Item = u32> {
        self.found.iter().flat_map(|contact| contact.bodies)
    }

    /// Adds the new contacts, finds the ghosts, and ends the contacts that have parted.
    pub(crate) fn finish(
        &mut self,
        bodies: &Bodies,
        broad: &mut BroadPhase,
        contacts: &mut Contacts,
        events: &mut EventLog,
        (gravity, tuning): (Vector, &Tuning),
    ) {
        let known = contacts.len();
        for_each_run(&mut contacts[self.updated..], RUN, |_, run| {
            run.iter_mut().for_each(|contact| contact.update(bodies, gravity, tuning, false));
        });
        for contact in self.found.drain() {
            if contact.manifolds.is_empty() {
                contacts.find_or_add(bodies, contact.colliders, tuning);
            } else {
                contacts.insert(contact);
            }
        }
        let run = run_among(contacts.len() - known, RUN / 4);
        for_each_run(&mut contacts[known..], run, |_, run| {
            let blank = run.iter_mut().filter(|contact| contact.manifolds.is_empty());
            blank.for_each(|contact| contact.update(bodies, gravity, tuning, false));
        });
        self.ghosts.mark(contacts, bodies, tuning.timestep);
        contacts.retain(events, broad, |contact, events| {
            if contact.touching && contact.separation > contact.tolerance.parting() {
                contact.touching = false;
                events.end(contact.parts, 0.0);
            }
            if contact.has_sleeper(bodies) {
                contact.leave_to_sweep();
            }
            !contact.manifolds.is_empty()
        });
        contacts.tidy();
    }
}

/// The contact of a pair that is within the margin. If it may have several manifolds, it is left
/// to be measured once it has the memory for them.
#[inline]
fn first_look(
    bodies: &Bodies,
    pair: [u32; 2],
    gravity: Vector,
    tuning: &Tuning,
) -> Option<Contact> {
    let mut contact = Contact::new(bodies, pair, tuning);
    if contact::is_composite(bodies, pair) {
        let [a, b] = contact.colliders.each(|collider| &bodies.colliders[collider]);
        let frames = [a, b].each(|collider| bodies.path(collider.body).frame_of(collider));
        let margin = contact.tolerance.margin.into();
        return overlaps([&a.shape, &b.shape], frames.each_ref(), margin).then_some(contact);
    }
    contact.update(bodies, gravity, tuning, false);
    (!contact.manifolds.is_empty()).then_some(contact)
}

#[inline(always)]
fn may_be_near(bodies: &Bodies, pair: [u32; 2], tuning: &Tuning) -> bool {
    let [a, b] = pair.each(|collider| &bodies.colliders[collider]);
    let reach = a.ball_radius + b.ball_radius + tuning.margin_at(a.thickness.min(b.thickness));
    let [a, b] = [a, b].each(|own| bodies.path(own.body).ball_of(own, 0.0).center);
    narrow(b - a).length_squared() <= reach * reach
}

/// Whether one of the two could push the other.
#[inline(always)]
fn is_lively(bodies: &Bodies, pair: [u32; 2]) -> bool {
    let [a, b] = pair.each(|collider| &bodies.states[bodies.colliders[collider].body]);
    let stirs = |state: &BodyState| state.is_awake() && (state.is_dynamic() || state.moves());
    // With no dynamic body there is a character, and no sleeper to spare.
    stirs(a) || stirs(b) || !(a.is_dynamic() || b.is_dynamic())
}
