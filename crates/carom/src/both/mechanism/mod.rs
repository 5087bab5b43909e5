//! Mechanisms: connected sets of jointed bodies, each solved directly.
//!
//! A mechanism's rows are factored exactly, so no ratio of masses stretches a joint. It takes
//! substeps of its own or those of the soft step, and its bodies follow certified chords of them.
//! At an impact it answers as one body, and goes on by itself from there.

mod audit;
mod damping;
mod drive;
mod factor;
mod law;
mod layout;
mod legs;
mod loading;
mod network;
mod parts;
mod poses;
mod solve;
mod substep;

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashSet;

use super::body::{Bodies, Event, EventLog, Part};
use super::joint::Joints;
use super::{angles, body, dim, joint, math};
use crate::base::forest::Forest;
use crate::base::id::{BodyId, JointId, NONE};
use crate::base::sort;
use crate::base::tuning::{FEWEST_IMPACTS, FIGURE_LIMBS, MECHANISM_IMPACTS, TORN};

pub(crate) use loading::Source;
pub(crate) use parts::{Mechanism, Touched};

/// The mechanisms of a world. They follow from its joints, and hold nothing that lasts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mechanisms {
    /// In order of their first bodies, so that how they came about changes nothing.
    list: Vec<Mechanism>,
    /// For each body up to the last jointed one: its mechanism or `NONE`, and its place there.
    seats: Vec<[u32; 2]>,
}

impl Mechanisms {
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// The mechanism of a dynamic body or a movable character, and its place there.
    #[inline(always)]
    pub(crate) fn seat(&self, body: u32) -> Option<(u32, usize)> {
        let &[mechanism, place] = self.seats.get(body as usize)?;
        (mechanism != NONE).then_some((mechanism, place as usize))
    }

    /// Whether a body is in a mechanism that is anchored.
    pub(crate) fn is_anchored(&self, body: u32) -> bool {
        self.seat(body).is_some_and(|own| self[own.0].is_anchored)
    }

    pub(crate) fn all_mut(&mut self) -> &mut [Mechanism] {
        &mut self.list
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, &Mechanism)> {
        (0..).zip(&self.list)
    }

    /// Puts together again those that edits have changed.
    pub(crate) fn regroup(&mut self, bodies: &Bodies, joints: &mut Joints) {
        let mut seeds = std::mem::take(&mut joints.changed);
        if seeds.is_empty() {
            return;
        }
        for index in 0..seeds.len() {
            if let Some((old, _)) = self.seat(seeds[index]) {
                for body in std::mem::take(&mut self[old]).bodies() {
                    self.seats[body as usize] = [NONE; 2];
                    seeds.push(body);
                }
            }
        }
        for seed in seeds {
            if self.seat(seed).is_none()
                && !joints.on(seed).is_empty()
                && bodies.states[seed].is_loose()
            {
                self.gather(seed, bodies, joints);
            }
        }
        self.list.retain(|own| own.dynamic > 0);
        sort::by_key(&mut self.list, |own| own.body(1));
        for (index, own) in (0..).zip(&self.list) {
            if self.seats[own.body(1) as usize][0] != index {
                own.bodies().for_each(|body| self.seats[body as usize][0] = index);
            }
        }
    }

    fn gather(&mut self, seed: u32, bodies: &Bodies, joints: &Joints) {
        let (mut dynamic, mut own, mut seen) =
            (vec![seed], Vec::new(), FxHashSet::from_iter([seed]));
        let mut next = 0;
        while let Some(&body) = dynamic.get(next) {
            for &joint in joints.on(body) {
                let ends = joints.bodies_of(joint);
                if ends.iter().all(|&own| bodies.states[own].is_present()) {
                    own.push(joint);
                    dynamic.extend(
                        ends.into_iter()
                            .filter(|&own| bodies.states[own].is_loose() && seen.insert(own)),
                    );
                }
            }
            next += 1;
        }
        if own.is_empty() {
            return;
        }
        dynamic.sort_unstable();
        own.sort_unstable();
        own.dedup();
        let index = self.list.len() as u32;
        self.list.push(Mechanism::default());
        self[index].lay_out(&dynamic, &own, bodies, joints);
        self.seats.resize(self.seats.len().max(dynamic[dynamic.len() - 1] as usize + 1), [NONE; 2]);
        (1..).zip(dynamic).for_each(|(place, body)| self.seats[body as usize] = [index, place]);
    }

    /// Joins the awake bodies of each, in a forest of their places among the awake.
    pub(crate) fn join(&self, bodies: &Bodies, forest: &mut Forest) {
        for own in self.list.iter().filter(|own| own.is_awake(bodies)) {
            own.bodies().for_each(|body| {
                forest.join(bodies.states[own.body(1)].slot, bodies.states[body].slot)
            });
        }
    }

    /// One body of each mechanism that a moving anchor tows.
    pub(crate) fn towed<'a>(&'a self, bodies: &'a Bodies) -> impl Iterator<Item = u32> {
        let tows = |body: u32| bodies.states[body].is_awake() && bodies.states[body].moves();
        self.list
            .iter()
            .filter(move |own| own.may_be_towed && own.anchors().any(tows))
            .map(|own| own.body(1))
    }

    /// Ends a step, and tells of the joints that broke in it.
    pub(crate) fn store(
        &mut self,
        bodies: &mut Bodies,
        joints: &mut Joints,
        events: &mut EventLog,
    ) {
        let mut broken = Vec::new();
        for own in &mut self.list {
            (own.impacts, own.is_forced, own.top_pace) = (0, false, 0.0);
            joints.changed.extend(own.has_run_away.then(|| own.body(1)));
            if own.is_loaded {
                own.audit(bodies);
                own.store(bodies, joints, |joint, time| broken.push((joint, time)));
            }
            own.touched = Touched::Nothing;
        }
        sort::by_key(&mut broken, |own| own.0);
        for (joint, time) in broken {
            let (user_data, joint) =
                (joints.slots[joint].given.user_data, JointId(joints.slots.id(joint)));
            events.push(Event::Broken { joint, user_data, time: events.epoch + f64::from(time) });
        }
    }
}

impl Mechanism {
    pub(crate) fn is_awake(&self, bodies: &Bodies) -> bool {
        self.dynamic > 0 && bodies.states[self.body(1)].is_awake()
    }

    pub(crate) fn is_anchored(&self) -> bool {
        self.is_anchored
    }

    /// Whether it is loose and compact, as a ragdoll or a car is.
    pub(crate) fn is_figure(&self) -> bool {
        !self.is_anchored && (2..=FIGURE_LIMBS.1).contains(&self.dynamic)
    }

    /// Whether its plan for this step opens it, as when a tow pulls a chain past its length.
    pub(crate) fn is_torn(&self) -> bool {
        let [first, most] = self.openings;
        self.may_be_towed && (self.has_run_away || self.is_loaded && most > first + TORN)
    }

    /// The sum of the forces that its motors may give.
    pub(crate) fn motor_force(&self, bodies: &Bodies, joints: &Joints) -> f32 {
        let force = |drive: &drive::Drive| {
            let link = &self.links[drive.link];
            let motor = joints.slots[link.joint].given.dofs[drive.coordinate].0.motor?;
            let reach = |&member: &usize| bodies.states[self.body(member)].outer_radius;
            let moved = link.members.iter().filter(|own| self.pushed().contains(own));
            let lever = if drive.coordinate < dim::DIM {
                1.0
            } else {
                moved.map(reach).fold(0.0, f32::max)
            };
            (lever > 0.0).then(|| motor.0.max_force / lever)
        };
        self.drives.iter().filter_map(force).sum()
    }

    /// Has the brake of a wheel joint give a `torque` in this step.
    pub(crate) fn set_brake(&mut self, joint: u32, torque: f32) {
        for drive in &mut self.drives {
            if self.links[drive.link].joint == joint && drive.coordinate == dim::DIM {
                drive.brake = Some(torque);
            }
        }
    }

    /// How an event names a tow and the first of its bodies that has a collider. A tow that has none
    /// borrows that one.
    pub(crate) fn tow_parts(&self, tow: u32, bodies: &Bodies) -> Option<[Part; 2]> {
        let part = |body: u32| Some(bodies.named_part(*bodies.states[body].colliders.first()?, 0));
        let towed = self.bodies().find_map(part)?;
        Some([part(tow).unwrap_or(Part { body: BodyId(bodies.states.id(tow)), ..towed }), towed])
    }

    /// Counts an impact against it. Returns whether it may still go its own way.
    pub(crate) fn charge(&mut self) -> bool {
        self.impacts += 1;
        // More such legs would prise its joints open, so it had better wait for the next step.
        self.impacts <= (MECHANISM_IMPACTS / self.links.len()).max(FEWEST_IMPACTS)
            && !(self.is_anchored && self.is_forced)
    }

    /// Whether its bodies are on a leg that ends before the step does.
    pub(crate) fn has_more_legs(&self) -> bool {
        self.is_loaded && self.leg_end < self.span.timestep as f32
    }
}

impl Index<u32> for Mechanisms {
    type Output = Mechanism;

    #[inline(always)]
    fn index(&self, index: u32) -> &Mechanism {
        &self.list[index as usize]
    }
}

impl IndexMut<u32> for Mechanisms {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut Mechanism {
        &mut self.list[index as usize]
    }
}
