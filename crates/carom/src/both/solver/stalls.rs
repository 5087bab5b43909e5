//! Kinematic bodies that stay blocked.
//!
//! One that is blocked again with no headway would be so in every step, at the cost of a jam and an
//! impact zone each time. So it *stalls*: the step takes it for ground at rest, and what it has
//! trapped settles and sleeps. It goes on once it heads another way, or the trap has changed.
//!
//! One that would tear a mechanism which it tows stalls at once, and its trap is the anchors.

use rustc_hash::FxHashSet;

use super::body::{Bodies, BodyKind, BodyState, Event, EventLog, Part, Path};
use super::broad_phase::BroadPhase;
use super::dim::{NO_SPIN, Spin, Vector, small_angle_between, spin_dot};
use super::math::DPose;
use super::mechanism::{Mechanism, Mechanisms};
use super::narrow_phase::Contacts;
use crate::base::codec::plain;
use crate::base::each::Each;
use crate::base::error::LARGEST;
use crate::base::id::{BodyId, ColliderId};
use crate::base::tuning::{ALLOWANCE, SAME_WAY, STALL_HEADWAY, STALL_RELIEF, Tolerance, Tuning};

#[derive(Clone, Debug)]
struct Stall {
    /// The kinematic body's, and that of what it has trapped.
    parts: [Part; 2],
    /// What the game has it do.
    motion: (Vector, Spin),
    /// The colliders of the trap, each with the pose that its body had.
    trap: Vec<(ColliderId, DPose)>,
    /// The bodies of the mechanism that it tows, in order, and its anchors with their poses.
    towed: Vec<u32>,
    anchors: Vec<(BodyId, DPose)>,
    tolerance: Tolerance,
    /// Of the two parts, when it was blocked.
    separation: f32,
    /// How far what is trapped may shift as it evens out its overlaps.
    play: f32,
    /// False until it has been blocked twice by the same trap.
    is_sure: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stalls(Vec<Stall>);

plain!(Stall { parts, motion, trap, towed, anchors, tolerance, separation, play, is_sure });
plain!(Stalls { 0 });

impl Stalls {
    /// Whether each names bodies that have, or had, a slot.
    pub(crate) fn are_of(&self, bodies: &Bodies) -> bool {
        let mut parts = self.0.iter().flat_map(|stall| stall.parts);
        parts.all(|own| own.body.index() < bodies.states.capacity())
    }

    /// As a step begins, stops the bodies that are still trapped.
    pub(crate) fn pause(
        &mut self,
        bodies: &mut Bodies,
        contacts: &Contacts,
        events: &mut EventLog,
    ) {
        self.0.retain(|stall| stall.holds(bodies, contacts));
        for stall in self.0.iter_mut().filter(|stall| stall.is_sure) {
            let own = &mut bodies.states[stall.body()];
            stall.motion = (own.velocity, own.spin);
            (own.velocity, own.spin) = (Vector::ZERO, NO_SPIN);
            events.push(Event::Blocked(events.pair(stall.parts, 0.0)));
        }
    }

    /// Stops the kinematic bodies whose mechanisms the proposed step would tear. Returns a body of
    /// each of those, to be solved again.
    pub(crate) fn stop_tows(
        &mut self,
        bodies: &mut Bodies,
        mechanisms: &Mechanisms,
        events: &mut EventLog,
        tuning: &Tuning,
    ) -> Vec<u32> {
        let mut torn = Vec::new();
        for (_, own) in mechanisms.iter().filter(|own| own.1.is_torn()) {
            for tow in own.anchors() {
                let state = &bodies.states[tow];
                if state.kind != BodyKind::Kinematic || state.unstoppable || !state.moves() {
                    continue;
                }
                let Some(parts) = own.tow_parts(tow, bodies) else { continue };
                let stall = Stall::of_tow(parts, bodies, Some(own), tuning);
                self.0.push(Stall { is_sure: true, ..stall });
                events.push(Event::Blocked(events.pair(parts, 0.0)));
                let (state, path) = (&mut bodies.states[tow], &mut bodies.paths[tow as usize]);
                state.stop();
                *path = Path::at_rest(path.center, path.rotation);
                torn.push(own.body(1));
            }
        }
        torn.dedup();
        torn
    }

    /// Lets go on whatever tows a body, whose joints have changed.
    pub(crate) fn release(&mut self, body: u32) {
        self.0.retain(|stall| stall.towed.binary_search(&body).is_err());
    }

    /// As it ends, gives them their motion back, and takes note of those that `events` blocked.
    pub(crate) fn resume(
        &mut self,
        events: &[Event],
        bodies: &mut Bodies,
        (broad, contacts, mechanisms): (&BroadPhase, &Contacts, &Mechanisms),
        tuning: &Tuning,
    ) {
        let suspects: Vec<_> = self.0.extract_if(.., |stall| !stall.is_sure).collect();
        for stall in &self.0 {
            let own = &mut bodies.states[stall.body()];
            ((own.velocity, own.spin), own.rest_time) = (stall.motion, 0.0);
        }
        for event in events {
            if let Event::Blocked(pair) = event
                && self.0.iter().all(|stall| stall.parts[0].body != pair.a.body)
            {
                let towed = mechanisms.seat(pair.b.body.0.index).map(|own| &mechanisms[own.0]);
                let towed = towed.filter(|own| own.anchors().any(|own| own == pair.a.body.0.index));
                let stall = Stall::new([pair.a, pair.b], bodies, (broad, contacts), towed, tuning);
                let is_sure = stall.made_no_headway(bodies, tuning)
                    && suspects
                        .iter()
                        .any(|old| old.body() == stall.body() && old.is_still(bodies));
                self.0.push(Stall { is_sure, ..stall });
            }
        }
    }
}

impl Stall {
    /// The trap is all that the step has left standing still from the second part on, and whatever
    /// that is in contact with.
    fn new(
        parts: [Part; 2],
        bodies: &Bodies,
        (broad, contacts): (&BroadPhase, &Contacts),
        towed: Option<&Mechanism>,
        tuning: &Tuning,
    ) -> Self {
        let pair = parts.each(|part| part.collider.0.index);
        let (mut found, mut seen, mut next) = (pair.to_vec(), FxHashSet::from_iter(pair), 1);
        let linked = towed.into_iter().flat_map(Mechanism::bodies);
        found.extend(
            linked.flat_map(|body| &bodies.states[body].colliders).filter(|&&own| seen.insert(own)),
        );
        while let Some(&collider) = found.get(next) {
            let own = &bodies.states[bodies.colliders[collider].body];
            if next == 1 || own.is_dynamic() && !own.moves() {
                found.extend(own.colliders.iter().filter(|&&other| seen.insert(other)));
                broad.visit_around(collider, &mut |other| {
                    if contacts.find([collider, other]).is_some() && seen.insert(other) {
                        found.push(other);
                    }
                });
            }
            next += 1;
        }
        let placed = |index| {
            (
                ColliderId(bodies.colliders.id(index)),
                bodies.central_pose(bodies.colliders[index].body),
            )
        };
        let contact = contacts.find(pair).map(|place| &contacts[place]);
        let allowance = || ALLOWANCE * bodies.states[parts[1].body.0.index].inner_radius;
        let allowance = contact.map(|own| own.allowance).or(towed.map(|_| allowance()));
        Self {
            trap: found.into_iter().map(placed).collect(),
            separation: contact.map_or(0.0, |own| own.separation.min(0.0)),
            play: allowance.map_or(0.0, |own| tuning.crush_depth(own)),
            ..Self::of_tow(parts, bodies, towed, tuning)
        }
    }

    /// One with no trap but the anchors of what it tows.
    fn of_tow(
        parts: [Part; 2],
        bodies: &Bodies,
        towed: Option<&Mechanism>,
        tuning: &Tuning,
    ) -> Self {
        let own = &bodies.states[parts[0].body.0.index];
        let placed = |body: u32| (BodyId(bodies.states.id(body)), bodies.central_pose(body));
        Self {
            parts,
            motion: (own.velocity, own.spin),
            trap: Vec::new(),
            towed: towed.into_iter().flat_map(Mechanism::bodies).collect(),
            anchors: towed.into_iter().flat_map(Mechanism::anchors).map(placed).collect(),
            tolerance: bodies.tolerance(parts.each(|part| part.collider.0.index), tuning),
            separation: 0.0,
            play: 0.0,
            is_sure: false,
        }
    }

    fn body(&self) -> u32 {
        self.parts[0].body.0.index
    }

    fn holds(&self, bodies: &Bodies, contacts: &Contacts) -> bool {
        self.is_still(bodies) && {
            let own = &bodies.states[self.body()];
            own.kind == BodyKind::Kinematic
                && !own.unstoppable
                && self.keeps_its_way(own)
                && (!self.towed.is_empty() || self.is_squeezed(bodies, contacts))
        }
    }

    /// Whether nothing in the trap has been edited or has shifted.
    fn is_still(&self, bodies: &Bodies) -> bool {
        let stays = |&(id, then): &(BodyId, DPose)| {
            let own = bodies.states.find(id.0).filter(|&body| bodies.states[body].is_present());
            own.is_some_and(|body| {
                let radius = bodies.states[body].outer_radius.clamp(self.tolerance.margin, LARGEST);
                shift(then, bodies.central_pose(body), radius) <= self.tolerance.drift()
            })
        };
        self.anchors.iter().all(stays)
            && self.trap.iter().all(|&(id, then)| {
                bodies.colliders.find(id.0).map(|index| &bodies.colliders[index]).is_some_and(
                    |own| {
                        let shift = shift(then, bodies.central_pose(own.body), own.swing_radius());
                        let play = if own.kind == BodyKind::Dynamic { self.play } else { 0.0 };
                        own.enabled && !own.edited && shift <= self.tolerance.drift() + play
                    },
                )
            })
    }

    fn keeps_its_way(&self, own: &BodyState) -> bool {
        let radius = own.outer_radius.min(LARGEST);
        let dot = |a: (Vector, Spin), b: (Vector, Spin)| {
            f64::from(a.0.dot(b.0)) + f64::from(spin_dot(a.1, b.1)) * f64::from(radius * radius)
        };
        let (now, then) = ((own.velocity, own.spin), self.motion);
        dot(now, then) > SAME_WAY * (dot(now, now) * dot(then, then)).sqrt()
    }

    /// What can give way pushes its overlap out. A sleeper's contacts are not listed.
    fn is_squeezed(&self, bodies: &Bodies, contacts: &Contacts) -> bool {
        let limit = STALL_RELIEF * self.separation + self.tolerance.slop;
        let place = contacts.find(self.parts.each(|part| part.collider.0.index));
        !bodies.states[self.parts[1].body.0.index].is_awake()
            || place.is_some_and(|place| contacts[place].separation <= limit)
    }

    fn made_no_headway(&self, bodies: &Bodies, tuning: &Tuning) -> bool {
        let (own, now) = (&bodies.states[self.body()], bodies.central_pose(self.body()));
        let radius = own.outer_radius.min(LARGEST);
        let speed = own.velocity.length() + spin_dot(own.spin, own.spin).sqrt() * radius;
        shift(own.previous, now, radius) <= STALL_HEADWAY * speed * tuning.timestep
    }
}

/// The most that a point within `radius` of a body's centre has moved between two poses.
fn shift(from: DPose, to: DPose, radius: f32) -> f32 {
    to.position.distance(from.position) as f32
        + small_angle_between(from.rotation, to.rotation) * radius
}
