//! The part of a snapshot that every later release opens.

use rustc_hash::FxHashSet;

use super::World;
use super::body::{Bodies, BodyKind, BodyState, Collider, ColliderState, Part, Path, Presence};
use super::math::DPose;
use super::narrow_phase::Inside;
use super::records::{BodyRecord, ViewRecord, WorldRecord};
use super::shape::MassProperties;
use crate::base::codec::{Read, Reader, Stored, damaged, ensure, within};
use crate::base::id::NONE;

impl World {
    pub(super) fn write_stored(&self, to: &mut Vec<u8>) {
        let (state, bodies) = (&self.state, &self.state.bodies);
        let Self { origin, max_steps_per_frame, owed, blend, .. } = *self;
        (WorldRecord::of(self), ViewRecord { origin, max_steps_per_frame, owed, blend }).write(to);
        bodies.states.write_ids(to);
        bodies.states.indices().for_each(|body| BodyRecord::of(self, body).write(to));
        bodies.colliders.write_ids(to);
        bodies.colliders.indices().for_each(|index| bodies.colliders[index].given.write(to));
        self.unsettled.iter().copied().collect::<Vec<_>>().write(to);
        state.joints.write(to);
        bodies.awake.write(to);
        state.sleepers.write(to);
        let touching =
            state.contacts.iter().filter(|own| own.touching).chain(state.sleepers.touching());
        touching.map(|own| own.parts).collect::<Vec<_>>().write(to);
        state.inside.write(to);
        self.forces.write(to);
        self.steering.write(to);
    }

    /// Fills an empty world, but for its broad phase and contacts. Returns the pairs that touch.
    pub(super) fn read_stored(&mut self, from: &mut Reader<'_>) -> Read<Vec<[Part; 2]>> {
        self.read_settings(from)?;
        self.read_bodies(from)?;
        self.read_colliders(from)?;
        self.unsettled = from.get::<Vec<u32>>()?.into_iter().collect();
        self.weigh_all(from)?;
        let state = &mut self.state;
        state.joints.read(from, &mut state.bodies, &state.tuning)?;
        state.mechanisms.regroup(&state.bodies, &mut state.joints);
        read_awake(from, &mut state.bodies)?;
        state.sleepers.read(from, &mut state.bodies)?;
        let touching = from.get()?;
        from.refill(&mut state.inside)?;
        Inside::sort(&mut state.inside);
        (self.forces, self.steering) = from.get()?;
        Ok(touching)
    }

    fn read_settings(&mut self, from: &mut Reader<'_>) -> Read<()> {
        let (own, view): (WorldRecord, ViewRecord) = from.get()?;
        let builder = Self::builder().gravity(own.gravity).timestep(own.timestep);
        let builder = builder.substeps(own.substeps).units_per_meter(own.units_per_meter);
        let state = &mut self.state;
        state.tuning = builder.max_steps_per_frame(view.max_steps_per_frame).checked()?.tuning();
        (state.gravity, state.may_sleep) = (own.gravity, own.sleep);
        (state.events.epoch, state.events.steps) = (own.time, own.steps);
        state.bodies.ever_added = own.bodies_added;
        (self.origin, self.max_steps_per_frame) = (view.origin, view.max_steps_per_frame);
        (self.owed, self.blend) = (view.owed, view.blend);
        Ok(())
    }

    fn read_bodies(&mut self, from: &mut Reader<'_>) -> Read<()> {
        let Bodies { states, paths, characters, fields, .. } = &mut self.state.bodies;
        states.read(from, |from, index| {
            let mut own = BodyState::new(BodyKind::Static, DPose::IDENTITY);
            if let Some(index) = index {
                let record: BodyRecord =
                    from.get().map_err(|error| within(format_args!("body {index}"), &error))?;
                fields.own_gravity.extend(record.gravity.map(|gravity| (index, gravity)));
                characters.extend(record.character.as_ref().map(|_| index));
                own = record.into_state();
            }
            paths.push(Path::at_rest(own.previous.position, own.previous.rotation));
            Ok(own)
        })?;
        ensure(self.state.bodies.index_ignored(), "a pair is ignored by one side only")
    }

    fn read_colliders(&mut self, from: &mut Reader<'_>) -> Read<()> {
        let Bodies { states, colliders, fields, .. } = &mut self.state.bodies;
        let mut owners = Vec::new();
        for body in states.indices() {
            owners.extend(states[body].colliders.iter().map(|&collider| (collider, body)));
        }
        owners.sort_unstable();
        let mut owners = owners.into_iter();
        let vacant = ColliderState::new(Collider::new(self.nothing.clone()), BodyKind::Static)?;
        colliders.read(from, |from, index| {
            let Some(index) = index else {
                ensure(states.capacity() > 0, "there were colliders but never a body")?;
                return Ok(ColliderState { enabled: false, ..vacant.clone() });
            };
            let owner = owners.next().filter(|own| own.0 == index);
            let (_, body) = owner.ok_or_else(|| damaged("a collider is on no body, or on two"))?;
            let own = from
                .get()
                .and_then(|given| Ok(ColliderState::new(given, states[body].kind)?))
                .map_err(|error| within(format_args!("collider {index}"), &error))?;
            fields.colliders.extend(own.field().map(|_| index));
            Ok(ColliderState { body, enabled: states[body].presence == Presence::Present, ..own })
        })?;
        ensure(owners.next().is_none(), "a body has a collider that is not there")
    }

    /// Masses are worked out again. If this release finds another centre, the origin stays put.
    fn weigh_all(&mut self, from: &mut Reader<'_>) -> Read<()> {
        let bodies = &mut self.state.bodies;
        let is_there = |&body: &u32| bodies.states.has(body);
        ensure(self.unsettled.iter().all(is_there), "a body that is to be weighed is not there")?;
        let mut known = FxHashSet::default();
        for body in 0..bodies.states.capacity() as u32 {
            let own = &bodies.states[body];
            let given = own.mass.as_deref().copied().unwrap_or_default();
            let colliders = own.colliders.iter().map(|&index| &bodies.colliders[index]);
            // Weighing reads every piece of a mesh, however many bodies share it.
            for shape in
                colliders.clone().map(|own| &own.given.shape).filter(|_| own.kind.is_pushed())
            {
                if shape.as_convex().is_none() {
                    from.charge(shape.piece_count().into(), 1)?;
                    known.insert(shape.identity()).then(|| shape.charge_copy(from)).transpose()?;
                }
            }
            let mass = own.is_dynamic().then(|| given.of(colliders)).transpose()?;
            let kept = self.unsettled.contains(&body).then_some(own.local_center);
            let mass =
                mass.map(|mass| MassProperties { center: kept.unwrap_or(mass.center), ..mass });
            bodies.set_mass(body, mass);
        }
        Ok(())
    }
}

fn read_awake(from: &mut Reader<'_>, bodies: &mut Bodies) -> Read<()> {
    from.refill(&mut bodies.awake)?;
    for (slot, &body) in (0..).zip(&bodies.awake) {
        let may_wake = |own: &BodyState| own.slot == NONE && own.may_wake();
        ensure(
            bodies.states.has(body) && may_wake(&bodies.states[body]),
            "a body cannot be awake",
        )?;
        bodies.states[body].slot = slot;
    }
    Ok(())
}
