//! Where two worlds that should agree do not.

use std::fmt::{self, Debug};

use super::World;
use super::records::{BodyRecord, WorldRecord};
use crate::base::codec::{Record, Stored};
use crate::base::each::Each;
use crate::base::id::{BodyId, ColliderId, JointId, Slots};
use crate::base::sort;

/// The first thing in which two worlds differ: see [`World::mismatch`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The body that differs, or that the collider is on.
    pub body: Option<BodyId>,
    /// The collider that differs.
    pub collider: Option<ColliderId>,
    /// The joint that differs.
    pub joint: Option<JointId>,
    /// What differs, such as `velocity`.
    pub field: &'static str,
    /// Its value in each world, with every digit.
    pub values: [String; 2],
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.joint, self.collider, self.body) {
            (Some(joint), ..) => write!(f, "joint {}", joint.index()),
            (_, Some(own), Some(body)) => {
                write!(f, "collider {} of body {}", own.index(), body.index())
            }
            (.., Some(body)) => write!(f, "body {}", body.index()),
            _ => f.write_str("the world"),
        }?;
        write!(f, " differs in `{}`: {} against {}", self.field, self.values[0], self.values[1])
    }
}

type Field = (&'static str, [String; 2]);

impl World {
    /// The first difference from a world that should be the same, such as a peer's after the same
    /// step. It looks at the settings, the bodies, the colliders, the joints, and then at what the
    /// steps have left behind. What follows a peer's frame rate or its origin does not count.
    pub fn mismatch(&self, other: &Self) -> Option<Mismatch> {
        let pair = [self, other];
        let of = |(field, values): Field| Mismatch { field, values, ..Mismatch::default() };
        if let Some(field) = WorldRecord::of(self).difference(&WorldRecord::of(other)) {
            return Some(of(field));
        }
        let bodies = pair.each(|own| &own.state.bodies.states);
        let of_body = |(id, field)| Mismatch { body: Some(BodyId(id)), ..of(field) };
        let body = first(bodies, |index| {
            let [a, b] = pair.each(|own| BodyRecord::of(own, index));
            let is_awake = bodies.each(|own| own[index].is_awake());
            a.difference(&b).or_else(|| differing("awake", is_awake))
        });
        let colliders = pair.each(|own| &own.state.bodies.colliders);
        let collider = || {
            let (id, field) = first(colliders, |index| {
                colliders[0][index].given.difference(&colliders[1][index].given)
            })?;
            let side = usize::from(colliders[0].find(id).is_none());
            let body = bodies[side].id(colliders[side][id.index].body);
            Some(Mismatch { collider: Some(ColliderId(id)), ..of_body((body, field)) })
        };
        let joints = pair.each(|own| &own.state.joints.slots);
        let joint = || {
            let (id, field) = first(joints, |index| {
                let [a, b] = joints.each(|own| &own[index]);
                a.given.difference(&b.given).or_else(|| a.memory.difference(&b.memory))
            })?;
            Some(Mismatch { joint: Some(JointId(id)), ..of(field) })
        };
        let memory = || first(bodies, |index| self.memory_difference(other, index)).map(of_body);
        body.map(of_body).or_else(collider).or_else(joint).or_else(memory)
    }

    fn memory_difference(&self, other: &Self, body: u32) -> Option<Field> {
        let states = [self, other].each(|own| &own.state.bodies.states[body]);
        let contacts = [self, other].each(|own| {
            let mut contacts: Vec<_> = own.state.contacts_of(body).collect();
            sort::by_key(&mut contacts, |contact| contact.colliders);
            contacts
        });
        let characters = states[0].character.as_deref().zip(states[1].character.as_deref());
        differing("contacts", contacts.each_ref().each(Vec::len))
            .or_else(|| contacts[0].iter().zip(&contacts[1]).find_map(|(a, b)| a.difference(b)))
            .or_else(|| characters.and_then(|(a, b)| a.difference(b)))
            .or_else(|| differing("rest_time", states.each(|own| own.rest_time)))
            .or_else(|| states[0].history.difference(&states[1].history))
    }
}

fn differing<T: Stored + Debug>(field: &'static str, values: [T; 2]) -> Option<Field> {
    (values[0].to_vec() != values[1].to_vec())
        .then(|| (field, values.each(|own| format!("{own:?}"))))
}

/// The first slot that only one has taken, or in which `compare` finds something.
fn first<T>(
    slots: [&Slots<T>; 2],
    compare: impl Fn(u32) -> Option<Field>,
) -> Option<(crate::base::id::Id, Field)> {
    (0..slots[0].capacity().max(slots[1].capacity()) as u32).find_map(|index| {
        match slots.each(|own| own.has(index).then(|| own.id(index))) {
            [Some(a), Some(b)] if a == b => compare(index).map(|field| (a, field)),
            [a, b] => {
                Some((a.or(b)?, differing("exists", [true, false].each(|own| own == a.is_some()))?))
            }
        }
    })
}
