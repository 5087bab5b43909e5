//! A character as a dynamic body that cannot turn, for the length of one solve.
//!
//! The solver and the impacts then need to know nothing of characters, and any mass ratio, pile or
//! mechanism that they can bear, a character can stand on. What they do to its velocity becomes
//! part of its throw.

use super::body::{Bodies, BodyKind, Character, History, horizontal};
use super::dim::Vector;
use super::stance::level_of;
use crate::base::tuning::{SLIGHT_MASS, TOSS, TRODDEN, Tuning};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Loan {
    pub(crate) body: u32,
    /// The velocity that the character knows itself to have.
    known: Vector,
    /// What it leads that by anyway.
    lead: Vector,
    /// What the loan replaces.
    gravity_scale: f32,
    damping: f32,
    history: History,
}

impl Character {
    /// Its own speed along up. Its path may have more, where it is steered up a slope.
    pub(crate) fn own_rise(&self) -> f32 {
        if self.stands { self.rise } else { self.drift.dot(self.up()) }
    }
}

impl Loan {
    /// Lends a character that moves at `velocity`, with `acceleration` as all that acts on it.
    pub(crate) fn new(
        bodies: &mut Bodies,
        body: u32,
        velocity: Vector,
        acceleration: Vector,
    ) -> Self {
        let inverse_mass = bodies.mass_of(body).recip();
        let own = &mut bodies.states[body];
        let loan = Self {
            body,
            known: velocity,
            lead: own.character.as_ref().map_or(Vector::ZERO, |own| own.lead),
            gravity_scale: std::mem::take(&mut own.gravity_scale),
            damping: std::mem::take(&mut own.damping),
            history: own.history,
        };
        (own.kind, own.inverse_mass, own.velocity) = (BodyKind::Dynamic, inverse_mass, velocity);
        (own.force, own.history.pull) = (Vector::ZERO, acceleration);
        loan
    }

    /// The velocity that the character last knew itself to have.
    pub(super) fn known(&self) -> Vector {
        self.known
    }

    /// Makes it a character again. It is in no crowd, so that it meets walls at their first touch.
    pub(crate) fn end(self, bodies: &mut Bodies) {
        let own = &mut bodies.states[self.body];
        (own.kind, own.inverse_mass) = (BodyKind::Character, 0.0);
        (own.gravity_scale, own.damping) = (self.gravity_scale, self.damping);
        let History { pull, leans_on, .. } = self.history;
        own.history =
            History { pull, leans_on, is_crowded: false, is_stirred: false, ..own.history };
    }

    /// Gives the character what a solve has done to its body. If it stands, the solve had it on a
    /// ground of this `normal`, which now `rises` along that, unless it keeps its speed.
    pub(crate) fn collect(
        &mut self,
        bodies: &mut Bodies,
        normal: Vector,
        rises: Option<f32>,
        tuning: &Tuning,
    ) {
        let (path, own) = (bodies.paths[self.body as usize], &mut bodies.states[self.body]);
        let (end, Some(character)) = (own.velocity, own.character.as_deref_mut()) else { return };
        let (up, from) = (character.up(), std::mem::replace(&mut self.known, end));
        let is_tossed = end.dot(normal) - rises.unwrap_or(from.dot(normal))
            > TOSS * character.weight * tuning.timestep;
        // Along a slope it keeps its speed.
        let level = |vector: Vector| {
            let along = horizontal(vector, normal);
            horizontal(along, up).normalize_or_zero() * along.length()
        };
        if character.stands && !is_tossed {
            character.shove(up, from - self.lead, level(end - from), tuning.rest_speed);
            character.lead = self.lead + level(path.velocity - end);
        } else {
            character.shove(up, from - self.lead, end - from, tuning.rest_speed);
            character.drift += up * (end - self.lead - character.drift).dot(up);
            (character.lead, character.stands) = (self.lead + path.velocity - end, false);
        }
        character.rise += (end - from).dot(up);
    }

    /// Takes out of an impact the lift that only its own walk has caused, or all that it walks into
    /// would be a ramp. It was hit along `normal` by something of the velocity `theirs`, and a `share`
    /// of its mass. Returns whether that is firm and level enough to walk over, and so takes nothing
    /// from its walk.
    pub(crate) fn keep_down(
        &mut self,
        bodies: &mut Bodies,
        normal: Vector,
        (theirs, share): (Vector, f32),
    ) -> bool {
        let own = &mut bodies.states[self.body];
        let Some(character) = own.character.as_deref() else { return false };
        let (up, change) = (character.up(), own.velocity - self.known);
        let closing = (theirs - self.known).dot(normal);
        // What gravel could not give by its momentum comes from the floor, however it tumbles.
        let is_floored = share < SLIGHT_MASS
            && character.stands
            && change.length() > 2.0 * share * theirs.distance(self.known);
        if change.dot(up) <= 0.0 || closing <= 0.0 && !is_floored {
            return false;
        }
        let rise = character.own_rise();
        let unwalked = horizontal(character.drift, up) + up * rise;
        let walked = match is_floored {
            true => 1.0,
            false => 1.0 - ((theirs - unwalked).dot(normal) / closing).clamp(0.0, 1.0),
        };
        let treads = character.stands
            && normal.dot(up) >= level_of(&character.gait)
            && change.dot(normal) > TRODDEN * closing;
        let steered = up * ((self.known - self.lead).dot(up) - rise).max(0.0);
        let excess = steered + if treads { change } else { up * change.dot(up) } * walked;
        (own.velocity, self.known) = (own.velocity - excess, self.known - steered);
        if character.stands {
            bodies.paths[self.body as usize].velocity -= excess;
        }
        treads
    }

    /// The same where it has come down on something. That takes only its fall from it.
    pub(crate) fn collect_landing(&self, bodies: &mut Bodies) {
        let own = &mut bodies.states[self.body];
        let (end, Some(character)) = (own.velocity, own.character.as_deref_mut()) else { return };
        let up = character.up();
        character.rise = end.dot(up);
        if !character.stands {
            character.drift += up * (end - character.drift).dot(up);
            character.lead = horizontal(character.lead, up);
        }
    }
}
