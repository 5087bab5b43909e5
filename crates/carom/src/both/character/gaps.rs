//! Getting past a corner that only just stands in the way.

use super::body::horizontal;
use super::dim::{DIM, DVector, Vector, narrow, tangents};
use super::stance::Stance;
use super::surroundings::Near;
use crate::base::each::Each;
use crate::base::tuning::{SLOPE_ROUNDING, SNUG};

/// A direction at a greater cosine to a normal is no way round its surface.
const ACROSS: f32 = 0.9;

/// A sine: a large ball meets a corner at a normal that is almost across its way, but no nearer.
const GLANCING: f32 = 1e-3;

impl Stance<'_> {
    /// A wall that comes down only into the skin is a ceiling, as in a corridor of its own height.
    pub(super) fn duck_under(&self, wall: &mut Near) {
        let gap = self.around.gap_along(wall, -self.up, self.offset);
        if gap >= -SNUG * self.skin {
            (wall.normal, wall.gap) = (-self.up, gap);
        }
    }

    /// A corner that reaches only into the skin is the side of a gap of the character's own size.
    /// It is lined up with that, which then no longer stops it.
    pub(super) fn slip_into_gaps(&mut self) {
        for place in 0..self.nears.len() {
            let near = self.nears[place];
            if self.is_loose(&near) || near.is_one_way {
                continue;
            }
            let way_past = |ahead: Vector, is_floor: bool| {
                self.ways_round(&near, ahead, SNUG * self.skin).find(|&(side, shift)| {
                    let aside = self.offset + side * shift;
                    let inward =
                        (side * near.normal.dot(side) - near.normal).normalize() * self.toe;
                    let is_clear =
                        |from: Vector, shift| self.around.clear_part(from, shift, true) == shift;
                    // The end of a floor is a hole only if it has another side.
                    is_clear(aside, inward)
                        && !(is_floor && is_clear(aside + inward, side * (4.0 * self.skin)))
                })
            };
            // A round foot stands on the rim of a hole at any steep normal.
            let (is_flat, closing) = (self.is_walkable(near.normal), self.wanted - near.velocity);
            let bears = is_flat || !self.rises && near.normal.dot(self.up) > SLOPE_ROUNDING;
            let stops = !is_flat && closing.dot(near.normal) < 0.0;
            let way = bears.then(|| way_past(-self.up, true)).flatten();
            let way = way.or_else(|| stops.then(|| way_past(closing, false)).flatten());
            if let Some((side, shift)) = way {
                self.offset += side * shift;
                self.nears.iter_mut().for_each(|own| own.gap += own.normal.dot(side) * shift);
                (self.nears[place].normal, self.nears[place].gap) = (side, self.skin);
            }
        }
    }

    /// Moves it aside by up to `reach`, if that takes it past what stops it from going `ahead`.
    pub(super) fn round_corner(&mut self, ahead: Vector, reach: f32) {
        let stops = |near: &&Near| !self.is_loose(near) && near.normal.dot(ahead) < -0.1;
        let mut best: Option<Self> = None;
        for near in self.nears.iter().filter(stops) {
            for (side, shift) in self.ways_round(near, ahead, reach) {
                let mut trial = self.clone();
                trial.shift(side * (shift + 0.5 * self.skin));
                let (aside, far) = (trial.offset, |own: &Self| own.offset.distance(self.offset));
                let along = (ahead - side * ahead.dot(side)).normalize_or_zero();
                let is_better = best.as_ref().is_none_or(|best| far(&trial) < far(best));
                let is_past = far(&trial) >= shift - self.skin && shift > 0.0;
                if is_better && is_past && trial.shift(along * self.toe) {
                    trial.offset = aside;
                    best = Some(trial);
                }
            }
        }
        if let Some(best) = best {
            *self = best;
            self.feel();
        }
    }

    /// The directions in which a shift of up to `reach` clears a piece, each with that shift. They
    /// lie along the piece's own axes, or across the way `ahead`.
    fn ways_round(
        &self,
        near: &Near,
        ahead: Vector,
        reach: f32,
    ) -> impl Iterator<Item = (Vector, f32)> {
        let bodies = &self.around.state.bodies;
        let collider = &bodies.colliders[near.collider];
        let frame = bodies.path(collider.body).motion_of(collider, self.around.now).frame;
        let axes = DVector::AXES.each(|axis| narrow(frame.vector(axis)));
        let ahead = ahead.normalize_or(-near.normal);
        let is_new = move |side: &Vector| axes.iter().all(|axis| axis.dot(*side).abs() < 0.999);
        let sides =
            axes.into_iter().chain(tangents(ahead).into_iter().filter(is_new).take(DIM - 1));
        // Upward is a step, and not a gap.
        let is_across = move |side: &Vector| {
            let glances = horizontal(near.normal, *side).length() > GLANCING;
            (side.dot(near.normal).abs() < ACROSS || glances && side.dot(ahead).abs() < 0.1)
                && side.dot(ahead).abs() < ACROSS
                && side.dot(self.up) < 0.5
        };
        sides.flat_map(|side| [side, -side]).filter(is_across).filter_map(move |side| {
            let shift = -self.around.gap_along(near, side, self.offset);
            (shift <= reach).then_some((side, shift.max(-self.skin)))
        })
    }
}
