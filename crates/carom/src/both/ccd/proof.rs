//! Proving that a pair stays within its room along its paths, or finding its time of impact.
//!
//! The tests run from cheap to exact: the travel of the two, their bounding balls, a bound along
//! the normal of their manifold, that normal as a separating axis, and conservative advancement.
//! How much room a pair has is the [`Policy`]'s business.

use super::body::{Bodies, ColliderState, Path};
use super::dim::{DIM, DVector, NO_SPIN, Vector, narrow, spin_length, swing, widen};
use super::narrow_phase::{Contact, Contacts, Manifold, allowance};
use super::policy::Policy;
use super::query::{Approach, Depths, Motion, PiecePair, Probe, swept_pairs};
use super::shape::Core;
use crate::base::tuning::{ADVANCE_BUDGET, Tolerance, Tuning};

/// A pair with no allowance left may still lose this share of it: a proof needs room to round.
const LEAST_ROOM: f64 = 1e-4;

/// A pair that uses this share of its room has hit. The rest lets advancement finish.
const HIT: f32 = 0.75;

/// Where a pair's paths stop being safe.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub(super) time: f32,
    /// The larger first.
    pub(super) colliders: [u32; 2],
    pub(super) pieces: [u32; 2],
    /// Tells the paths that it was found on from later ones.
    pub(super) paths: [u32; 2],
    pub(super) normal: Vector,
    /// On the first collider.
    pub(super) point: Vector,
    pub(super) separation: f32,
    /// How fast the pair had sunk, if it slid or turned into overlap and was not dated back.
    pub(super) sinking_speed: f32,
}

/// Judges paths from the time `now` to the end of the step.
pub(super) struct Prover<'a> {
    pub(super) bodies: &'a Bodies,
    pub(super) contacts: &'a Contacts,
    pub(super) tuning: &'a Tuning,
    pub(super) policy: Policy<'a>,
    pub(super) now: f32,
}

/// A pair of colliders under test.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) indices: [u32; 2],
    pub(super) colliders: [&'a ColliderState; 2],
    pub(super) paths: [&'a Path; 2],
    pub(super) contact: Option<&'a Contact>,
    pub(super) tolerance: Tolerance,
}

impl Prover<'_> {
    #[inline(always)]
    fn left(&self) -> f32 {
        self.tuning.timestep - self.now
    }

    #[inline(always)]
    fn subject<'a>(&'a self, indices: [u32; 2], contact: Option<&'a Contact>) -> Subject<'a> {
        let colliders = indices.map(|index| &self.bodies.colliders[index]);
        let paths = colliders.map(|collider| self.bodies.path(collider.body));
        let tolerance = contact
            .map_or_else(|| self.bodies.tolerance(indices, self.tuning), |own| own.tolerance);
        Subject { indices, colliders, paths, contact, tolerance }
    }

    /// The first impact of a pair that is in contact.
    #[inline]
    pub(super) fn contact(&self, contact: &Contact) -> Option<Impact> {
        let [a, b] = contact.bodies.map(|body| self.bodies.path(body));
        // What hardly moves cannot use up its room, nor reach a piece that it has no manifold with.
        let room = contact.tolerance.slop.min(0.25 * (contact.allowance + contact.separation));
        let travel = a.travel + b.travel;
        let is_calm =
            travel <= room || travel * (1.0 + 8.0 * f32::EPSILON) - self.in_common(a, b) <= room;
        if contact.is_entangled || (is_calm && contact.allowance > 0.0 && !contact.is_swept) {
            return None;
        }
        self.advance(&self.subject(contact.colliders, Some(contact)))
    }

    /// How much of the travel of two bodies is side by side, and so no travel against each other.
    #[inline(always)]
    fn in_common(&self, a: &Path, b: &Path) -> f32 {
        let speed = a.velocity.length() + b.velocity.length() - a.velocity.distance(b.velocity);
        if is_whole([a, b]) { speed * self.tuning.timestep } else { 0.0 }
    }

    /// The first impact of any pair. With `skip_contacts`, pairs in contact are left to `contact`.
    #[inline]
    pub(super) fn pair(&self, indices: [u32; 2], skip_contacts: bool) -> Option<Impact> {
        let colliders @ [a, b] = indices.map(|index| &self.bodies.colliders[index]);
        let paths = colliders.map(|collider| self.bodies.path(collider.body));
        let is_calm = paths[0].travel + paths[1].travel
            <= self.tuning.clearance_at(a.thickness.min(b.thickness));
        if (is_calm && skip_contacts)
            || !self.spheres_meet(colliders, paths)
            || self.bodies.are_tangled(indices)
        {
            return None;
        }
        match self.contacts.find(indices) {
            Some(_) if skip_contacts => None,
            Some(place) => self.contact(&self.contacts[place]),
            None if is_calm => None,
            None => self.advance(&self.subject(self.bodies.larger_first(indices), None)),
        }
    }

    /// Whether the balls that hold the two colliders, however they turn, may meet.
    #[inline(always)]
    fn spheres_meet(&self, colliders: [&ColliderState; 2], [a, b]: [&Path; 2]) -> bool {
        let (apart, velocity) =
            (b.center_at(self.now) - a.center_at(self.now), b.velocity - a.velocity);
        let time = (-apart.dot(velocity) / velocity.length_squared().max(f32::MIN_POSITIVE))
            .clamp(0.0, self.left());
        let rounding =
            8.0 * f32::EPSILON * (a.center.abs().max(b.center.abs()) + apart.abs()).max_element();
        let reach = colliders[0].outer_radius + colliders[1].outer_radius + rounding;
        (apart + velocity * time).length_squared() <= reach * reach || a.rides() || b.rides()
    }

    fn advance(&self, subject: &Subject<'_>) -> Option<Impact> {
        let Subject { colliders: [a, b], paths, .. } = *subject;
        if let Some(contact) = subject.contact.filter(|own| own.allowance > 0.0) {
            // Pieces with no manifold were beyond the margin.
            let has_no_other = || {
                let [a, b] = paths;
                a.travel + b.travel - self.in_common(a, b)
                    <= 0.99 * contact.tolerance.margin - contact.drift
            };
            let is_clear = |own| {
                self.slides_clear(subject, own, self.hit_depth(subject, own, contact.allowance))
            };
            let is_single = a.shape.as_convex().is_some() && b.shape.as_convex().is_some();
            if (is_single || has_no_other()) && contact.manifolds.iter().all(is_clear) {
                return None;
            }
        }
        let motions = [&paths[0].motion_of(a, self.now), &paths[1].motion_of(b, self.now)];
        let (left, mut first) = (f64::from(self.left()), None::<(Probe, f64, [u32; 2])>);
        swept_pairs([&a.shape, &b.shape], motions, left, 0.0, |pair| {
            let touch_by = first.map_or(left, |(hit, ..)| hit.time);
            if let Some((hit, sinking_speed)) = self.first_hit(subject, pair, motions, touch_by)
                && first.is_none_or(|(first, ..)| hit.time < first.time)
            {
                first = Some((hit, sinking_speed, pair.indices));
            }
            first.map_or(left, |(hit, ..)| hit.time)
        });
        first.map(|(hit, sinking_speed, pieces)| {
            // Rounding the time up would step past what was proven.
            let exact = f64::from(self.now) + hit.time;
            let time = if f64::from(exact as f32) > exact {
                (exact as f32).next_down()
            } else {
                exact as f32
            };
            Impact {
                time,
                colliders: subject.indices,
                pieces,
                paths: paths.map(|path| path.earlier),
                normal: narrow(hit.normal),
                point: narrow(hit.on_a),
                separation: hit.gap as f32,
                sinking_speed: sinking_speed as f32,
            }
        })
    }

    /// The separation at which the pieces of a manifold would have hit, as the step began.
    #[inline(always)]
    fn hit_depth(&self, subject: &Subject<'_>, manifold: &Manifold, allowance: f32) -> f32 {
        let room = self.policy.room(subject, Some(manifold), allowance, manifold.separation);
        manifold.separation.min(0.0) - HIT * room.max(0.0)
    }

    /// Whether the pieces of a manifold surely stay above `floor`, with no look at their shapes.
    ///
    /// Along a normal `n` that turns with the first, the extent of the first is constant. The
    /// second's centre is at least at `s + rate t - bend t² / 2`, and its points move along `n` no
    /// faster than `|(wa - wb) × n|` times their radius.
    #[inline]
    fn slides_clear(&self, subject: &Subject<'_>, manifold: &Manifold, floor: f32) -> bool {
        let Subject { colliders: [a, b], paths: paths @ [of_a, of_b], .. } = *subject;
        let Some(contact) = subject.contact.filter(|_| !manifold.is_borrowed) else { return false };
        let slack = manifold.measured_separation - contact.drift - floor;
        if !is_whole(paths) || self.policy.may_hop(subject) {
            return of_a.travel + of_b.travel <= slack;
        }
        let (time, normal) = (self.tuning.timestep, manifold.normal);
        let spin = if a.is_round { NO_SPIN } else { of_a.spin };
        let (velocity, sway, relative) =
            (of_b.velocity - of_a.velocity, swing(spin, normal), spin - of_b.spin);
        let (speed, sway_rate) = (velocity.length(), sway.length());
        let rate = sway.dot(manifold.apart) + normal.dot(velocity);
        let bend = sway_rate
            * (spin_length(spin) * (manifold.apart.length() + speed * time) + 2.0 * speed);
        let tilt_rate = swing(relative, normal).length() + spin_length(relative) * sway_rate * time;
        (0.5 * bend * time + tilt_rate * b.swing_radius() - rate).max(0.0) * time <= slack
    }

    /// The first hit of two pieces that touch by `touch_by`, and its sinking speed.
    #[inline]
    fn first_hit(
        &self,
        subject: &Subject<'_>,
        pair: PiecePair<'_>,
        motions: [&Motion; 2],
        touch_by: f64,
    ) -> Option<(Probe, f64)> {
        let manifold = subject.contact.and_then(|contact| contact.manifold(pair.indices));
        let (allowance, left) = (allowance(subject.colliders, pair), f64::from(self.left()));
        let approach =
            Approach::new(pair.pieces, motions).rough_beyond(subject.tolerance.slop.into());
        let start = match manifold {
            Some(own) => {
                let (floor, axis) = (self.hit_depth(subject, own, allowance), widen(own.normal));
                if own.is_deep
                    || self.slides_clear(subject, own, floor)
                    || approach.stays_above(axis, floor.into(), left)
                {
                    return None;
                }
                approach.probe(0.0, axis)?
            }
            None if pair.pieces.iter().any(|own| matches!(own.core, Core::Point(_))) => {
                approach.first_probe()?
            }
            None => {
                let guess = approach.guess();
                if DIM == 3
                    && guess
                        .try_normalize()
                        .is_some_and(|axis| approach.stays_above(axis, 0.0, left))
                {
                    return None;
                }
                approach.probe(0.0, guess)?
            }
        };
        let least_room = LEAST_ROOM * f64::from(allowance)
            + f64::from(f32::EPSILON) * DVector::abs(start.on_a).max_element();
        let room = f64::from(self.policy.room(subject, manifold, allowance, start.gap as f32));
        let (level, is_spent) = (start.gap.min(0.0), room < least_room);
        let room = room.max(least_room);
        let touch = 0.25 * room.min(subject.tolerance.graze.into());
        let depths = Depths { touch, hit: level - f64::from(HIT) * room, floor: level - room };
        let hit = approach.first_hit(start, depths, [touch_by, left], ADVANCE_BUDGET, &|_| None)?;
        if self.policy.lets_through(subject, pair, manifold, motions, [&start, &hit]) {
            return None;
        }
        let has_sunk = hit.gap <= depths.hit && hit.time > 0.0;
        let sinking_speed = if has_sunk { (level - hit.gap) / hit.time } else { 0.0 };
        // With no allowance left, not even the way to the hit can be granted.
        Some((if is_spent && has_sunk { start } else { hit }, sinking_speed))
    }
}

/// Whether both paths last the whole step.
#[inline(always)]
fn is_whole([a, b]: [&Path; 2]) -> bool {
    a.start + b.start == 0.0 && !a.rides() && !b.rides()
}
