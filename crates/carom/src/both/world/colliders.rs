//! Adding, changing and removing a body's colliders. Each call checks all of its input first.
//!
//! A change moves the body's centre of mass, from which every collider is placed. A body with many
//! colliders is therefore left *unsettled*, about its old centre, until it is next stepped or
//! changed. Queries are right meanwhile, and a run of edits takes linear time.

use smallvec::SmallVec;

use super::body::{BodyKind, Collider, ColliderState, Detail};
use super::broad_phase::BroadPhase;
use super::digest::mix_settings;
use super::dim::{Vector, widen};
use super::math::Aabb;
use super::shape::{MassProperties, Shape};
use super::{Call, World};
use crate::base::error::Result;
use crate::base::id::{BodyId, ColliderId, NONE};

/// A body with no more colliders than this is settled at once.
const FEW_COLLIDERS: usize = 16;

impl World {
    /// Adds a collider to a body, whose mass follows.
    pub fn add_collider(
        &mut self,
        body: BodyId,
        collider: impl Into<Collider>,
    ) -> Result<ColliderId> {
        let (id, body) = (body, self.body_index(body)?);
        let collider = ColliderState::new(collider.into(), self.state.bodies.states[body].kind)?;
        self.note(|| Call::AddCollider(id, collider.given.clone()));
        self.check_mass(body, NONE, Some(&collider))?;
        self.state.wake(body);
        let index = self.attach(body, collider);
        self.place_collider(index);
        self.wake_around(index);
        self.settle_soon(body);
        Ok(ColliderId(self.state.bodies.colliders.id(index)))
    }

    /// Takes a collider off its body, whose mass follows. A body may be left with none.
    pub fn remove_collider(&mut self, collider: ColliderId) -> Result<()> {
        self.note(|| Call::RemoveCollider(collider));
        let index = self.collider_index(collider)?;
        let body = self.state.bodies.colliders[index].body;
        self.check_mass(body, index, None)?;
        self.state.wake(body);
        self.wake_around(index);
        let held = &mut self.state.bodies.states[body].colliders;
        held.iter().position(|&held| held == index).map(|place| held.remove(place));
        self.detach(index);
        self.settle_soon(body);
        Ok(())
    }

    /// Changes a collider in place, as in `world.edit_collider(id, |old| old.friction(0.0))`. It
    /// keeps its id, and contacts that still hold raise no events. The change is not swept.
    ///
    /// A character whose solid shape changes keeps its feet where they are. Where it has no room,
    /// as when it stands up under a low ceiling, the change is refused with
    /// [`Error::NoRoom`](crate::Error::NoRoom).
    pub fn edit_collider(
        &mut self,
        collider: ColliderId,
        edit: impl FnOnce(Collider) -> Collider,
    ) -> Result<()> {
        let index = self.collider_index(collider)?;
        let old = &self.state.bodies.colliders[index];
        let new = ColliderState::new(edit(old.given.clone()), old.kind)?;
        self.note(|| Call::EditCollider(collider, new.given.clone()));
        self.change_collider(index, new)
    }

    fn change_collider(&mut self, index: u32, new: ColliderState) -> Result<()> {
        let ColliderState { given: old, body, .. } = &mut self.state.bodies.colliders[index];
        if mix_settings(0, old) == mix_settings(0, &new.given)
            && old.shape.is_same_as(&new.given.shape)
        {
            old.user_data = new.given.user_data;
            return Ok(());
        }
        let body = *body;
        self.check_mass(body, index, Some(&new))?;
        let shift = self.room_for(index, &new)?;
        self.state.wake(body);
        self.wake_around(index);
        if shift != Vector::ZERO {
            self.state.wake_neighbours(body);
            self.state.bodies.paths[body as usize].center += widen(shift);
            self.state.bodies.states[body].previous.position += widen(shift);
            self.place(body);
        }
        self.replace(index, new);
        self.wake_around(index);
        self.settle_soon(body);
        Ok(())
    }

    /// Gives a collider another shape: the short form of [`edit_collider`](Self::edit_collider).
    pub fn set_shape(&mut self, collider: ColliderId, shape: &Shape) -> Result<()> {
        self.edit_collider(collider, |old| old.shape(shape.clone()))
    }

    /// [`set_shape`](Self::set_shape), for a shape whose pieces keep their numbers and differ only
    /// within `changed`, in its own axes. What sleeps on the rest of a static one sleeps on.
    pub(super) fn set_shape_within(
        &mut self,
        collider: ColliderId,
        shape: Shape,
        changed: &[Aabb],
    ) -> Result<()> {
        let (index, bodies) = (self.collider_index(collider)?, &self.state.bodies);
        let old = &bodies.colliders[index];
        let (body, new) = (old.body, ColliderState::new(old.given.clone().shape(shape), old.kind)?);
        if old.kind != BodyKind::Static || old.given.detail != Detail::Exact {
            return self.change_collider(index, new);
        }
        let (path, margin) = (bodies.path(body), self.state.tuning.margin);
        let (base, offset) = (path.center, path.offset_of(old));
        for region in changed.iter().map(|own| own.at(offset).grown(margin)) {
            self.wake_found(|broad, visit| broad.visit_overlaps(base, region, visit));
        }
        self.replace(index, new);
        self.settle_soon(body);
        Ok(())
    }

    /// Settles a body if it is unsettled.
    pub(super) fn finish_edits(&mut self, body: u32) {
        if self.unsettled.remove(&body) {
            let id = BodyId(self.state.bodies.states.id(body));
            self.note(|| Call::Settle(id));
            self.weigh(body);
        }
    }

    pub(super) fn finish_all_edits(&mut self) {
        while let Some(body) = self.unsettled.first() {
            self.finish_edits(*body);
        }
    }

    /// The mass of a dynamic body as its colliders are now, settled or not.
    pub(super) fn current_mass(&self, body: u32) -> Option<MassProperties> {
        let bodies = &self.state.bodies;
        let state = Some(&bodies.states[body]).filter(|state| state.is_dynamic())?;
        let given = state.mass.as_deref().copied().unwrap_or_default();
        given.unchecked(state.colliders.iter().map(|&index| &bodies.colliders[index])).ok()
    }

    fn settle_soon(&mut self, body: u32) {
        if self.state.bodies.states[body].colliders.len() > FEW_COLLIDERS {
            self.unsettled.insert(body);
        } else {
            self.unsettled.remove(&body);
            self.weigh(body);
        }
    }

    fn weigh(&mut self, body: u32) {
        let mass = self.current_mass(body);
        self.state.bodies.set_mass(body, mass);
        // Only a dynamic body's centre moves, and its contacts are measured from there.
        if mass.is_some() {
            self.place(body);
        }
    }

    /// Checks the mass that a body would have without one of its colliders and with another.
    fn check_mass(&self, body: u32, without: u32, with: Option<&ColliderState>) -> Result<()> {
        let bodies = &self.state.bodies;
        let state = &bodies.states[body];
        if !state.is_dynamic() {
            return Ok(());
        }
        let given = state.mass.as_deref().copied().unwrap_or_default();
        let kept = state.colliders.iter().filter(|&&index| index != without);
        let kept = kept.map(|&index| &bodies.colliders[index]);
        // The others have been weighed, and only add mass, so one collider speaks for all. Only
        // the loss of the last solid one brings in sensors that have not been weighed.
        let is_solid = |collider: &ColliderState| !collider.given.sensor;
        let all_weighed =
            without == NONE || !is_solid(&bodies.colliders[without]) || with.is_some_and(is_solid);
        let any = with.or(kept.clone().next()).filter(|_| all_weighed);
        if any.is_some() && given.of(any.into_iter()).is_ok() {
            return Ok(());
        }
        // A new collider may be too slight, or too flat, to be weighed alone.
        let solid = kept.clone().find(|collider| is_solid(collider));
        if solid.is_some() && given.of(solid.into_iter().chain(with)).is_ok() {
            return Ok(());
        }
        given.of(kept.chain(with)).map(drop)
    }

    pub(super) fn attach(&mut self, body: u32, mut collider: ColliderState) -> u32 {
        let bodies = &mut self.state.bodies;
        let enabled = bodies.states[body].is_present();
        collider.center_on(bodies.states[body].local_center);
        let index = bodies.colliders.insert(ColliderState { body, enabled, ..collider });
        bodies.states[body].colliders.push(index);
        index
    }

    fn replace(&mut self, index: u32, mut new: ColliderState) {
        let bodies = &mut self.state.bodies;
        let ColliderState { body, enabled, .. } = bodies.colliders[index];
        new.center_on(bodies.states[body].local_center);
        bodies.colliders[index] = ColliderState { body, enabled, ..new };
        self.place_collider(index);
    }

    pub(super) fn detach(&mut self, collider: u32) {
        let state = &mut self.state;
        if std::mem::take(&mut state.bodies.colliders[collider].enabled) {
            state.broad.remove(collider);
        }
        // The vacant slot must not keep a large mesh alive.
        let vacant = &mut state.bodies.colliders[collider];
        (vacant.shape, vacant.given.shape) = (self.nothing.clone(), self.nothing.clone());
        state.bodies.colliders.remove(collider);
        state.contacts.any_edits = true;
    }

    fn wake_around(&mut self, collider: u32) {
        if self.state.bodies.colliders[collider].enabled {
            self.wake_found(|broad, visit| broad.visit_around(collider, visit));
        }
    }

    fn wake_found(&mut self, search: impl FnOnce(&BroadPhase, &mut dyn FnMut(u32))) {
        if !self.state.sleepers.any_asleep() {
            return;
        }
        let (bodies, mut sleepers) = (&self.state.bodies, SmallVec::<[u32; 16]>::new());
        search(&self.state.broad, &mut |other| {
            let other = &bodies.colliders[other];
            if other.kind != BodyKind::Static && !bodies.states[other.body].is_awake() {
                sleepers.push(other.body);
            }
        });
        sleepers.into_iter().for_each(|body| self.state.wake(body));
    }
}
