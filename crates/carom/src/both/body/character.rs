//! What a character wants, how it moves and what it touches.
//!
//! Its velocity has three parts. The *pace* is its own walk, as far as it has taken that up. The
//! *carry* is the velocity of its ground, which it keeps in the air. The *throw* is what jumps,
//! gravity and other bodies have added. Carry and throw together are its *drift*.

use arrayvec::ArrayVec;

use super::dim::{DVector, Vector, narrow};
use super::{GaitSettings, Part};
use crate::base::each::Each;
use crate::base::id::BodyId;
use crate::base::tuning::USUAL_FRICTION;

/// A surface that a character touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touched {
    /// What it belongs to.
    pub part: Part,
    /// A point at which they touch.
    pub point: Vector,
    /// The same, whatever the world's origin.
    pub absolute_point: DVector,
    /// The unit normal, toward the character.
    pub normal: Vector,
}

/// What a character touched in its last move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Footing {
    /// What it stands on now.
    pub ground: Option<Touched>,
    /// The last wall, or slope that is too steep, that it touched on the way.
    pub wall: Option<Touched>,
    /// The last ceiling that it touched on the way.
    pub ceiling: Option<Touched>,
    /// Seconds since it left the ground; 0 while it stands.
    pub air_time: f32,
}

impl Footing {
    /// The same, with its points counted from `origin`.
    pub(crate) fn seen_from(self, origin: DVector) -> Self {
        let [ground, wall, ceiling] = [self.ground, self.wall, self.ceiling].each(|own| {
            own.map(|own| Touched { point: narrow(own.absolute_point - origin), ..own })
        });
        Self { ground, wall, ceiling, ..self }
    }
}

/// The move that a character is in the middle of, so that a saved one can go on with it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stride {
    /// As much of its walk as it has taken up.
    pub pace: Vector,
    /// The velocity of the ground that it stands on, or last stood on.
    pub carry: Vector,
    /// Seconds since it left the ground.
    pub air_time: f32,
    /// Whether it left by a jump.
    pub jumping: bool,
    /// The velocity at which it climbs.
    pub climb: Option<Vector>,
    /// With the ground that it has left, where its steering in the air follows that.
    pub friction: Option<f32>,
}

/// What the fields do to a character in this step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ambient {
    /// Unless it is the world's.
    pub(crate) gravity: Option<Vector>,
    /// Of the water that it is in.
    pub(crate) current: Vector,
    /// The share of any acceleration that the implicit step of that water takes away.
    pub(crate) resistance: f32,
    /// The velocity of a floor seen from above, and its friction with that.
    pub(crate) floor: Option<(Vector, f32)>,
}

/// A climb, and the height that it has gained.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Climb {
    pub(crate) velocity: Vector,
    pub(crate) height: f32,
}

/// A wall that a character can jump from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Purchase {
    /// Unit and horizontal.
    pub(crate) normal: Vector,
    pub(crate) velocity: Vector,
    /// Seconds since it touched.
    pub(crate) age: f32,
}

/// How a character gets on among others.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Manners {
    /// What it adds to its walk to let another pass.
    pub(crate) aside: Vector,
    /// Its pace as far as walls allow it, if that is known.
    pub(crate) open_pace: Option<Vector>,
    /// Seconds for which it has got nowhere.
    pub(crate) held_up: f32,
    /// Whether it has stopped pushing, since it is another's turn.
    pub(crate) yields: bool,
    /// Seconds for which it goes on yielding, to one that has got going.
    pub(crate) waits_for: f32,
    /// In a tangle: its velocity out of that, and the steps until it is solid to the rest again.
    pub(crate) spread: Vector,
    pub(crate) spreads_for: u8,
    /// Whether it is tangled, and near nothing else that is awake.
    pub(crate) is_secluded: bool,
}

/// What a character keeps from one step to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Character {
    pub(crate) gait: GaitSettings,
    pub(crate) walk: Vector,
    pub(crate) pace: Vector,
    pub(crate) drift: Vector,
    pub(crate) carry: Vector,
    /// What its path has in this step, and its velocity does not: the way out of an overlap.
    pub(crate) lead: Vector,
    /// Its own speed along up. On a loose ground its path follows that ground, but its momentum is
    /// the solver's to change.
    pub(crate) rise: f32,
    /// The acceleration with which it pushes steadily along its walk, and the most that it may.
    pub(crate) load: f32,
    pub(crate) most_load: f32,
    /// The speed along its walk that it has won back as this step began.
    pub(crate) regained: f32,
    /// All its hops in this step, and those of the character that it rides on as far as it has
    /// followed them.
    pub(crate) hopped: [Vector; 2],
    /// A unit vector or zero, once it has taken a step.
    pub(crate) up: Option<Vector>,
    /// Its acceleration in this step, were it in the air.
    pub(crate) fall: Vector,
    /// The size of the gravity that its strength follows.
    pub(crate) weight: f32,
    pub(crate) ambient: Ambient,
    pub(crate) footing: Footing,
    /// With the ground that it stands on or has left.
    pub(crate) friction: Option<f32>,
    /// The velocity that it has taken from a dynamic ground, which that has yet to feel.
    pub(crate) debt: Vector,
    /// Whether it is part of a mechanism in this step, and whether that bore it in the last.
    pub(crate) is_jointed: bool,
    pub(crate) hangs: bool,
    pub(crate) purchase: Option<Purchase>,
    pub(crate) climb: Option<Climb>,
    pub(crate) manners: Manners,
    /// Whether it stands and has not jumped since, so that it follows the ground down.
    pub(crate) stands: bool,
    pub(crate) is_jumping: bool,
    /// Whether it is to drop through the one-way platform that it stands on.
    pub(crate) drops: bool,
    /// Whether its body's velocity has been set to take it to a goal in this step.
    pub(crate) is_steered: bool,
    /// Whether a field has turned it, so that it must turn back.
    pub(crate) is_turned: bool,
    /// How high the characters that stand on it could hop as the step began, if there are any.
    pub(crate) headroom: Option<f32>,
    /// Its impacts with loose bodies in this step, and whether it stands still for the rest.
    pub(crate) jostles: u8,
    pub(crate) is_held: bool,
    /// The loose bodies that stood in its way as the last step ended, and the way into each.
    pub(crate) leaning: ArrayVec<(BodyId, Vector), 4>,
}

/// The part of a vector across a unit `up`, or all of it if that is zero.
#[inline]
pub(crate) fn horizontal(vector: Vector, up: Vector) -> Vector {
    vector - up * vector.dot(up)
}

impl Character {
    pub(crate) fn up(&self) -> Vector {
        self.up.unwrap_or_default()
    }

    pub(crate) fn throw(&self) -> Vector {
        self.drift - self.carry
    }

    /// The body that it stands on.
    pub(crate) fn ground(&self) -> Option<BodyId> {
        self.footing.ground.filter(|_| self.stands).map(|ground| ground.part.body)
    }

    /// Whether it may be pushing or pulling something.
    pub(crate) fn is_braced(&self) -> bool {
        self.is_jointed || !self.leaning.is_empty()
    }

    /// The most acceleration that its walk has in the air. Unless its gait says, that is what it
    /// had on the ground, or a hop would get it going on ice.
    pub(crate) fn air_grip(&self) -> Option<f32> {
        let friction = self.friction.unwrap_or(USUAL_FRICTION);
        let traction = self.gait.traction.map(|factor| factor * friction * self.weight);
        let on_ground = self.gait.acceleration.into_iter().chain(traction).reduce(f32::min);
        self.gait.air_acceleration.or(on_ground)
    }

    pub(crate) fn stop(&mut self) {
        [self.pace, self.drift, self.carry, self.debt] = [Vector::ZERO; 4];
        (self.stands, self.climb) = (false, None);
    }

    /// Takes it off its ground or its ladder, at this speed along `up`.
    pub(crate) fn lift_off(&mut self, up: Vector, speed: f32) {
        self.drift += up * (speed - self.drift.dot(up));
        (self.stands, self.climb) = (false, None);
    }

    /// Changes its horizontal velocity `from` the one that it has. Part of its pace may be lost
    /// against a wall. That is kept for when the wall ends, unless the `change` takes it away from
    /// there by more than the speed `least`.
    pub(crate) fn shove(&mut self, up: Vector, from: Vector, change: Vector, least: f32) {
        let blocked = horizontal(self.pace + self.drift - from, up);
        if change.dot(blocked) < -least * blocked.length() {
            self.drift -= blocked;
        }
        self.drift += horizontal(change, up);
    }

    /// Stands it on a ground of this velocity. With `grip`, it takes that up at once, and only what
    /// it was thrown by can go on as a slide.
    pub(crate) fn stand_on(&mut self, up: Vector, carry: Vector, grips: bool) {
        let (way, speed) = horizontal(self.throw(), up).normalize_and_length();
        let slip = horizontal(self.drift - carry, up);
        let throw = match grips {
            true if speed > 0.0 => way * slip.dot(way).clamp(0.0, speed),
            true => Vector::ZERO,
            false => slip,
        };
        (self.carry, self.drift) = (carry, carry + throw);
    }
}
