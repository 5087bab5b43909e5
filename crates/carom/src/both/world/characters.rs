//! Telling a character what to do, and moving any shape as a character moves.

use super::body::{
    Character, Climb, ColliderState, Footing, Gait, GaitSettings, Stride, horizontal,
};
use super::body_mut::vector;
use super::calls::BodyCall;
use super::character::{Stance, Surroundings};
use super::dim::{DIM, Vector, widen};
use super::math::Frame;
use super::query::Placed;
use super::{BodyMut, BodyRef, Filter, World, field};
use crate::base::each::Each;
use crate::base::error::{Error, Result, finite, non_negative};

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

    /// Whether it is a character that [climbs](BodyMut::climb).
    pub fn is_climbing(&self) -> bool {
        self.state().character.as_ref().is_some_and(|own| own.climb.is_some())
    }

    /// A character's up: a unit vector, or zero where it has none. Any other body's is against its
    /// gravity.
    pub fn up(&self) -> Vector {
        let character = self.state().character.as_deref();
        character.map(|own| own.gait).unwrap_or_default().up_under(self.gravity())
    }
}

impl BodyMut<'_> {
    fn character(&mut self) -> Result<&mut Character> {
        let own = self.world.state.bodies.states[self.index].character.as_deref_mut();
        own.ok_or_else(|| Error::invalid("body", "is not a character"))
    }

    /// Sets the velocity that a character wants, until it is set again. Its [`Gait`] says how fast it
    /// takes that up. Any part along up is left out, except in water, where it swims.
    pub fn walk(&mut self, velocity: impl Into<[f32; DIM]>) -> Result<()> {
        let velocity = vector("walk", velocity)?;
        self.note(BodyCall::Walk(velocity));
        self.character()?.walk = velocity;
        Ok(())
    }

    /// Sends a character up at `speed` from its ground, however that moves, and on top of any rise
    /// that a slope gives it. It also works in the air, where it replaces the fall. With no up
    /// there is no way to jump, which [`try_jump`](Self::try_jump) tells.
    pub fn jump(&mut self, speed: f32) -> Result<()> {
        let ([speed], up) = (finite("speed", [speed])?, self.view().up());
        self.note(BodyCall::Jump(speed));
        let velocity = self.view().velocity();
        let character = self.character()?;
        let ground = character.carry.dot(up);
        let climbs = character.stands && character.pace + character.throw() != Vector::ZERO;
        let rise = speed + if climbs { ground.max(velocity.dot(up)) } else { ground };
        if character.climb.is_some() {
            character.drift = Vector::ZERO;
        }
        character.lift_off(up, rise);
        character.is_jumping = up != Vector::ZERO;
        self.state().velocity = horizontal(velocity, up) + up * rise;
        Ok(())
    }

    /// [Jumps](Self::jump) only if it stands, climbs or swims, or ran off its ground within its
    /// [coyote time](Gait::coyote_time). Returns whether it did.
    pub fn try_jump(&mut self, speed: f32) -> Result<bool> {
        finite("speed", [speed])?;
        let (up, is_wet) = (self.view().up(), self.view().immersion() > 0.0);
        let own = self.character()?;
        let has_just_left =
            own.footing.air_time <= own.gait.coyote_time && own.throw().dot(up) <= 0.0;
        let may = own.stands || own.climb.is_some() || !own.is_jumping && (is_wet || has_just_left);
        if may && up != Vector::ZERO {
            return self.jump(speed).map(|()| true);
        }
        Ok(false)
    }

    /// Leaves a jump that is still rising this `share` of its speed, as when the button is let go.
    /// Returns whether there was one.
    pub fn cut_jump(&mut self, share: f32) -> Result<bool> {
        if non_negative("share", share)? > 1.0 {
            return Err(Error::invalid("share", format_args!("must be at most 1, but is {share}")));
        }
        self.note(BodyCall::CutJump(share));
        let up = self.view().up();
        let own = self.character()?;
        let rise = own.throw().dot(up) * f32::from(own.is_jumping);
        if rise > 0.0 {
            own.drift -= up * (rise * (1.0 - share));
            self.state().velocity -= up * (rise * (1.0 - share));
        }
        Ok(rise > 0.0)
    }

    /// Jumps from the wall that it touches in the air, or touched within its
    /// [coyote time](Gait::coyote_time): up at `speed`, and `away` from the wall. Returns whether
    /// there was one.
    pub fn wall_jump(&mut self, speed: f32, away: f32) -> Result<bool> {
        let ([speed], [away]) = (finite("speed", [speed])?, finite("away", [away])?);
        self.note(BodyCall::WallJump(speed, away));
        let (up, velocity) = (self.view().up(), self.view().velocity());
        let own = self.character()?;
        let coyote_time = own.gait.coyote_time;
        let Some(wall) = own.purchase.take_if(|wall| wall.age <= coyote_time && up != Vector::ZERO)
        else {
            return Ok(false);
        };
        let along = horizontal(horizontal(velocity - wall.velocity, up), wall.normal);
        let velocity = wall.velocity + along + wall.normal * away + up * speed;
        own.pace -=
            wall.normal * own.pace.dot(wall.normal).min(0.0) * f32::from(own.air_grip().is_some());
        (own.carry, own.drift) = (wall.velocity, velocity - own.pace);
        (own.stands, own.climb, own.is_jumping) = (false, None, true);
        self.state().velocity = velocity;
        Ok(true)
    }

    /// Has a character move at `velocity` with no walk and no gravity, as on a ladder. From a
    /// one-way top it goes down through that. The climb ends when it comes to stand, which it does
    /// as its feet clear a one-way top; or when it jumps, is thrown or [lets go](Self::let_go).
    pub fn climb(&mut self, velocity: impl Into<[f32; DIM]>) -> Result<()> {
        let (velocity, up) = (vector("climb", velocity)?, self.view().up());
        self.note(BodyCall::Climb(velocity));
        let own = self.character()?;
        own.drops |= own.stands && velocity.dot(up) < 0.0;
        own.climb = Some(Climb { velocity, height: own.climb.map_or(0.0, |climb| climb.height) });
        own.is_jumping = false;
        Ok(())
    }

    /// Ends a character's [climb](Self::climb), if it is on one. It falls from rest.
    pub fn let_go(&mut self) -> Result<()> {
        self.note(BodyCall::LetGo);
        let own = self.character()?;
        if own.climb.take().is_some() && !own.stands {
            own.stop();
            self.state().velocity = Vector::ZERO;
        }
        Ok(())
    }

    /// Has a character drop through the one-way platform that it stands on, if there is one.
    pub fn drop_through(&mut self) -> Result<()> {
        self.note(BodyCall::DropThrough);
        self.character()?.drops = true;
        Ok(())
    }

    /// Changes how a character moves.
    pub fn set_gait(&mut self, gait: Gait) -> Result<()> {
        let gait = gait.checked()?;
        self.note(BodyCall::SetGait(gait.into()));
        if gait.immovable != std::mem::replace(&mut self.character()?.gait, gait).immovable {
            self.world.disturb(self.index);
            self.world.state.joints.regroup_later(self.index);
        }
        Ok(())
    }

    /// Has a character go on with the move that [another](super::CharacterSettings::stride) was in.
    pub fn set_stride(&mut self, stride: Stride) -> Result<()> {
        let (pace, carry) = (vector("pace", stride.pace)?, vector("carry", stride.carry)?);
        let climb = stride.climb.map(|velocity| vector("climb", velocity)).transpose()?;
        let air_time = non_negative("air_time", stride.air_time)?;
        let friction = stride.friction.map(|own| non_negative("friction", own)).transpose()?;
        self.note(BodyCall::SetStride(stride));
        let own = self.character()?;
        (own.pace, own.carry, own.is_jumping) = (pace, carry, stride.jumping);
        own.climb = climb.map(|velocity| Climb { velocity, height: 0.0 });
        (own.footing.air_time, own.friction) = (air_time, friction);
        self.state().velocity = own.pace + own.drift;
        Ok(())
    }

    /// Throws a character so that it has `velocity`. Any other body is left to the caller.
    pub(super) fn throw_to(&mut self, velocity: Vector) {
        if self.state().character.is_none() || self.view().is_quarantined() {
            return;
        }
        let (up, from) = (self.view().up(), self.view().velocity());
        let least = self.world.state.tuning.rest_speed;
        let Ok(own) = self.character() else { return };
        own.shove(up, from, velocity - from, least);
        let rise = velocity.dot(up) - from.dot(up);
        own.is_jumping &= rise <= 0.0;
        own.climb = None;
        // Rounding must not take it off its ground.
        if own.stands && rise <= least {
            own.rise += rise;
        } else {
            own.lift_off(up, velocity.dot(up));
        }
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
        let up =
            gait.up_under(field::gravity_at(&self.state, self.origin + widen(shape.pose.position)));
        let drift = up * way.dot(up);
        let (walk, gait) = (
            way - drift,
            GaitSettings { acceleration: None, air_acceleration: None, traction: None, ..gait },
        );
        let mut character =
            Character { gait, walk, pace: walk, drift, up: Some(up), ..Character::default() };
        let blocks = |_, other| filter.admits(&self.state.bodies, other);
        let (frame, position) = (shape.frame()?, widen(shape.pose.position));
        let (base, shapes) = (self.origin + position, &[(&solid, frame.shifted(-position))]);
        let around = Surroundings {
            state: &self.state,
            now: 0.0,
            base,
            is_secluded: false,
            shapes,
            blocks: &blocks,
        };
        let mut stance = Stance::new(&around, &gait, up);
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
        let is_same = old.shape.is_same_as(&new.shape) && old.given.pose == new.given.pose;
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
        let frames = [old, new].each(|own| Frame::from(pose.seen_from(base) * own.given.pose));
        let among = Surroundings {
            state: &self.state,
            now: 0.0,
            base,
            is_secluded: false,
            shapes: &[],
            blocks: &blocks,
        };
        let before = Surroundings { shapes: &[(&old.shape, frames[0])], ..among };
        let after = Surroundings { shapes: &[(&new.shape, frames[1])], ..among };
        let up = BodyRef { world: self, index: old.body }.up();
        let anchors = [-up, up].each(|end| end * (before.reach(end) - after.reach(end)));
        let fits = |&shift: &Vector| {
            let shapes = &[(&new.shape, frames[1].shifted(widen(shift)))];
            let there = Surroundings { shapes, ..among };
            let mut stance = Stance::new(&there, &character.gait, up);
            let fits = stance.fits();
            // It may be eased off a wall, but not so far that it could end up beyond one.
            let is_near = stance.offset.length() <= old.shape.inner_radius();
            (is_near && fits).then_some(shift + stance.offset)
        };
        let tried = if character.stands { 1 } else { anchors.len() };
        anchors[..tried].iter().find_map(fits).ok_or(Error::NoRoom)
    }
}
