//! Telling a character what to do, and moving any shape as a character moves.

use super::body::{Character, ColliderState, Footing, Gait};
use super::character::{Stance, Surroundings};
use super::dim::{DIM, Vector, widen};
use super::math::Frame;
use super::query::Placed;
use super::{BodyMut, BodyRef, Filter, World};
use crate::base::error::{Error, Result, finite};

/// Where [`World::move_and_slide`] ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slid {
    /// The new position of the shape.
    pub position: Vector,
    /// What it touched. The time in the air is not counted.
    pub footing: Footing,
}

impl BodyRef<'_> {
    /// What a character touched in the last step. Any other body touches nothing here.
    pub fn footing(&self) -> Footing {
        self.state()
            .character
            .as_ref()
            .map_or_else(Footing::default, |own| own.footing.seen_from(self.world.origin))
    }

    /// Whether it is a character that stands on something.
    pub fn is_grounded(&self) -> bool {
        self.footing().ground.is_some()
    }
}

impl BodyMut<'_> {
    fn character(&mut self) -> Result<&mut Character> {
        let own = self.world.state.bodies.states[self.index].character.as_deref_mut();
        own.ok_or_else(|| Error::invalid("body", "is not a character"))
    }

    /// Sets the velocity that a character wants, until it is set again. It takes it up at once, on
    /// the ground and in the air. Any part along up is left out.
    pub fn walk(&mut self, velocity: impl Into<[f32; DIM]>) -> Result<()> {
        self.character()?.walk = Vector::from_array(finite("walk", velocity.into())?);
        Ok(())
    }

    /// Sends a character up at `speed`, on top of any rise that a lift or a slope gives it. It
    /// also works in the air, where it replaces the fall, so the game decides when it is allowed.
    pub fn jump(&mut self, speed: f32) -> Result<()> {
        let ([speed], gravity) = (finite("speed", [speed])?, self.world.gravity());
        let velocity = self.view().velocity();
        let character = self.character()?;
        let (up, drift) = (character.gait.up_under(gravity), character.drift);
        let kept = if character.stands { velocity.dot(up).max(0.0) } else { 0.0 };
        character.launch(drift + up * (speed + kept - drift.dot(up)));
        Ok(())
    }

    /// Has a character drop through the one-way platform that it stands on, if there is one.
    pub fn drop_through(&mut self) -> Result<()> {
        self.character()?.drops = true;
        Ok(())
    }

    /// Changes what a character can walk on.
    pub fn set_gait(&mut self, gait: Gait) -> Result<()> {
        self.character()?.gait = gait.checked()?;
        Ok(())
    }
}

impl World {
    /// Moves a shape by `displacement` as a character moves, for a game with its own movement
    /// code: along walls and slopes, up steps, and down with the ground unless it is moving up.
    /// The world stands still and is not changed.
    ///
    /// ```
    /// use carom::d2::{Body, Filter, Gait, Shape, World};
    ///
    /// let mut world = World::new();
    /// world.add(Body::fixed(Shape::tiles(["...#", "####"], [1.0, 1.0])?))?;
    /// let hero = Shape::cuboid([0.25, 0.5])?;
    /// let gait = Gait::default().up([0.0, 1.0]);
    /// let end = world.move_and_slide(hero.at([0.5, 2.0]), [9.0, -9.0], gait, Filter::default())?;
    /// assert!(end.position.abs_diff_eq([2.75, 1.5].into(), 0.002));
    /// assert!(end.footing.ground.is_some() && end.footing.wall.is_some());
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn move_and_slide(
        &self,
        shape: Placed<'_>,
        displacement: impl Into<[f32; DIM]>,
        gait: Gait,
        filter: Filter<'_>,
    ) -> Result<Slid> {
        let way = Vector::from_array(finite("displacement", displacement.into())?);
        let (gait, solid) = (gait.checked()?, shape.shape.solid()?);
        let up = gait.up_under(self.gravity());
        let drift = up * way.dot(up);
        let mut character = Character { gait, walk: way - drift, drift, ..Character::default() };
        let blocks = |_, other| filter.admits(&self.state.bodies, other);
        let (frame, position) = (shape.frame()?, widen(shape.pose.position));
        let (base, shapes) = (self.origin + position, &[(&solid, frame.shifted(-position))]);
        let around = Surroundings { state: &self.state, now: 0.0, base, shapes, blocks: &blocks };
        let mut stance = Stance::new(&around, &gait);
        stance.slide(&mut character);
        Ok(Slid {
            position: shape.pose.position + stance.offset,
            footing: character.footing.seen_from(self.origin),
        })
    }

    /// How far a character must move for `new` to take the place of its solid collider `index`:
    /// its feet stay where they are, or in the air its head if that is the only way.
    pub(super) fn room_for(&self, index: u32, new: &ColliderState) -> Result<Vector> {
        let bodies = &self.state.bodies;
        let old = &bodies.colliders[index];
        let is_same =
            old.shape.identity() == new.shape.identity() && old.given.pose == new.given.pose;
        let Some(character) = bodies.states[old.body].character.as_deref() else {
            return Ok(Vector::ZERO);
        };
        if is_same || new.given.sensor {
            return Ok(Vector::ZERO);
        }
        let blocks = |_, other: u32| {
            !bodies.colliders[other].given.sensor && bodies.may_meet([index, other])
        };
        let (pose, base) = (bodies.pose(old.body), bodies.path(old.body).center);
        let frames = [old, new].map(|own| Frame::from(pose.seen_from(base) * own.given.pose));
        let among =
            Surroundings { state: &self.state, now: 0.0, base, shapes: &[], blocks: &blocks };
        let before = Surroundings { shapes: &[(&old.shape, frames[0])], ..among };
        let after = Surroundings { shapes: &[(&new.shape, frames[1])], ..among };
        let up = character.gait.up_under(self.gravity());
        let anchors = [-up, up].map(|end| end * (before.reach(end) - after.reach(end)));
        let fits = |&shift: &Vector| {
            let shapes = &[(&new.shape, frames[1].shifted(widen(shift)))];
            let there = Surroundings { shapes, ..among };
            let mut stance = Stance::new(&there, &character.gait);
            stance.free();
            // It may be eased off a wall, but not so far that it could end up beyond one.
            let is_near = stance.offset.length() <= old.shape.inner_radius();
            (is_near && stance.depth() <= 2.0 * there.skin()).then_some(shift + stance.offset)
        };
        let tried = if character.stands { 1 } else { anchors.len() };
        anchors[..tried].iter().find_map(fits).ok_or(Error::NoRoom)
    }
}
