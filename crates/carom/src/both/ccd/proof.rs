//! Proving that a pair stays within its room along its paths, or finding its time of impact.
//!
//! The tests run from cheap to exact: the travel of the two, their bounding balls, a bound along
//! the normal of their manifold, that normal as a separating axis, and conservative advancement.
//! How much room a pair has is the [`Policy`]'s business.

use super::body::{Bodies, ColliderState, Path};
use super::dim::{DVector, NO_SPIN, Vector, narrow, spin_cross, spin_length, widen};
use super::math::{Frame, Motion};
use super::narrow_phase::{Contact, Contacts, Manifold, allowance};
use super::policy::Policy;
use super::query::{Accuracy, Approach, Depths, PiecePair, Probe, swept_pairs};
use super::shape::Core;
use super::subject::{Passage, Subject};
use crate::base::each::Each;
use crate::base::id::pair_key;
use crate::base::threads::MAY_FORK;
use crate::base::tuning::{ADVANCE_BUDGET, HIT, LEAST_ROOM, Tuning, USABLE};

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
    pub(super) point: DVector,
    pub(super) separation: f32,
    /// How fast the pair had sunk, if it slid or turned into overlap and was not dated back.
    pub(super) sinking_speed: f32,
}

impl Impact {
    /// Its place in time, with ties broken by id. Times are not negative, so their bits sort as they do.
    #[inline]
    pub(super) fn key(&self) -> (u32, u64) {
        (self.time.to_bits(), pair_key(self.colliders))
    }

    #[inline]
    pub(super) fn is(&self, other: &Self) -> bool {
        (self.key(), self.paths) == (other.key(), other.paths)
    }

    /// Its bodies, unless either has turned since it was found.
    #[inline]
    pub(super) fn bodies_if_due(&self, bodies: &Bodies) -> Option<[u32; 2]> {
        let pair = self.colliders.each(|collider| bodies.colliders[collider].body);
        (pair.each(|body| bodies.path(body).earlier) == self.paths).then_some(pair)
    }

    /// The same hit, as one on the paths that its bodies now have.
    #[inline]
    pub(super) fn on_paths_of(self, bodies: &Bodies) -> Self {
        let paths = self.colliders.each(|own| bodies.path(bodies.colliders[own].body).earlier);
        Self { paths, ..self }
    }
}

/// Judges paths from the time `now` to the end of the step.
#[derive(Clone, Copy)]
pub(super) struct Prover<'a> {
    pub(super) bodies: &'a Bodies,
    pub(super) contacts: &'a Contacts,
    pub(super) tuning: &'a Tuning,
    pub(super) policy: Policy<'a>,
    pub(super) now: f32,
    /// Bodies that are taken to be on other paths than their own.
    pub(super) turned: &'a [(u32, Path)],
}

impl Prover<'_> {
    #[inline(always)]
    fn path(&self, body: u32) -> &Path {
        let turned = self.turned.iter().find(|own| MAY_FORK && own.0 == body);
        turned.map_or_else(|| self.bodies.path(body), |own| &own.1)
    }

    #[inline(always)]
    fn left(&self) -> f32 {
        self.tuning.timestep - self.now
    }

    #[inline(always)]
    fn subject<'a>(&'a self, indices: [u32; 2], contact: Option<&'a Contact>) -> Subject<'a> {
        let colliders = indices.each(|index| &self.bodies.colliders[index]);
        let paths = colliders.each(|collider| self.path(collider.body));
        let tolerance = contact
            .map_or_else(|| self.bodies.tolerance(indices, self.tuning), |own| own.tolerance);
        Subject {
            indices,
            colliders,
            paths,
            contact,
            tolerance,
            passage: self.passage(colliders, paths),
        }
    }

    /// The first impact of a pair that is in contact.
    #[inline]
    pub(super) fn contact(&self, contact: &Contact) -> Option<Impact> {
        let [a, b] = contact.bodies.each(|body| self.path(body));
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
        let colliders @ [a, b] = indices.each(|index| &self.bodies.colliders[index]);
        let paths = colliders.each(|collider| self.path(collider.body));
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
    fn spheres_meet(&self, colliders: [&ColliderState; 2], paths: [&Path; 2]) -> bool {
        let (a, b) =
            (paths[0].ball_of(colliders[0], self.now), paths[1].ball_of(colliders[1], self.now));
        let (apart, velocity, left) =
            (narrow(b.center - a.center), b.velocity - a.velocity, self.left());
        let time = (-apart.dot(velocity) / velocity.length_squared().max(f32::MIN_POSITIVE))
            .clamp(0.0, left);
        let rounding = 8.0 * f32::EPSILON * apart.abs().max_element();
        let reach = colliders[0].ball_radius
            + colliders[1].ball_radius
            + 0.5 * (a.bend + b.bend) * left * left
            + rounding;
        (apart + velocity * time).length_squared() <= reach * reach
    }

    /// How the second collider's ball moves through the axes of the first, from now on.
    #[inline(always)]
    fn passage(&self, [a, b]: [&ColliderState; 2], [of_a, of_b]: [&Path; 2]) -> Passage {
        let spin = if a.is_round && !of_a.rides() { NO_SPIN } else { of_a.spin };
        let (ball, pivot) = (of_b.ball_of(b, self.now), of_a.pivot_at(self.now));
        let (apart, velocity) = (narrow(ball.center - pivot), ball.velocity - of_a.velocity);
        let (rate, speed) = (spin_length(spin), velocity.length() + ball.bend * self.left());
        Passage {
            velocity: velocity - spin_cross(spin, apart),
            bend: ball.bend + rate * (rate * (apart.length() + speed * self.left()) + 2.0 * speed),
            spin: of_b.spin - spin,
            holder_spin: rate,
            radius: b.own_swing_radius(),
        }
    }

    /// Whether the manifolds of a pair were measured where its paths start.
    #[inline(always)]
    fn is_as_measured(&self, subject: &Subject<'_>) -> bool {
        self.now == 0.0 && !self.policy.may_hop(subject)
    }

    fn advance(&self, subject: &Subject<'_>) -> Option<Impact> {
        let Subject { colliders: [a, b], paths, .. } = *subject;
        if let Some(contact) = subject.contact.filter(|own| own.allowance > 0.0) {
            // Pieces with no manifold were beyond the margin.
            let has_no_other = || {
                let travel = if self.is_as_measured(subject) {
                    subject.passage.travel(self.left())
                } else {
                    paths[0].travel + paths[1].travel
                };
                travel <= 0.99 * contact.tolerance.margin - contact.drift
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
        let frame = motions[0].frame.sees(&motions[1].frame);
        swept_pairs([&a.shape, &b.shape], motions, left, 0.0, |pair| {
            let touch_by = first.map_or(left, |(hit, ..)| hit.time);
            if let Some((hit, sinking_speed)) =
                self.first_hit(subject, pair, (motions, &frame), touch_by)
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
                paths: paths.each(|path| path.earlier),
                normal: narrow(hit.normal),
                point: hit.on_a,
                separation: hit.gap as f32,
                sinking_speed: sinking_speed as f32,
            }
        })
    }

    /// The separation at which the pieces of a manifold would have hit, as the step began. A manifold's
    /// separation is only an estimate, so it grants nothing past the allowance.
    #[inline(always)]
    fn hit_depth(&self, subject: &Subject<'_>, manifold: &Manifold, allowance: f32) -> f32 {
        let room = self.policy.room(
            subject,
            (manifold.pieces, Some(manifold)),
            allowance,
            manifold.separation,
        );
        (manifold.separation.min(0.0) - HIT * room.max(0.0)).max(-USABLE * allowance)
    }

    /// Whether the pieces of a manifold surely stay above `floor`, with no look at their shapes.
    #[inline]
    fn slides_clear(&self, subject: &Subject<'_>, manifold: &Manifold, floor: f32) -> bool {
        let Some(contact) = subject.contact.filter(|_| !manifold.is_borrowed) else { return false };
        let lost = if self.is_as_measured(subject) {
            subject.passage.approach(manifold.normal, self.left())
        } else {
            subject.paths[0].travel + subject.paths[1].travel
        };
        lost <= manifold.measured_separation - contact.drift - floor
    }

    /// The first hit of two pieces that touch by `touch_by`, and its sinking speed.
    #[inline]
    fn first_hit(
        &self,
        subject: &Subject<'_>,
        pair: PiecePair<'_>,
        (motions, frame): ([&Motion; 2], &Frame),
        touch_by: f64,
    ) -> Option<(Probe, f64)> {
        if let Some(contact) = subject.contact.filter(|own| own.is_buried)
            && contact.misses_once_out(pair.difference(frame), motions, self.left().into())
        {
            return None;
        }
        let manifold = subject.contact.and_then(|contact| contact.manifold(pair.indices));
        let (allowance, left) = (allowance(subject.colliders, pair), f64::from(self.left()));
        let approach =
            Approach::new(pair.pieces, motions).with_accuracy(Accuracy::of(subject.tolerance.slop));
        let stays_apart = |gap: f64, axis| {
            gap > (1.001 * subject.passage.approach(narrow(axis), self.left())).into()
        };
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
                let enough = subject.passage.travel(self.left());
                let difference = pair.difference(frame);
                let boxed = difference.box_gap(enough.into());
                let (gap, local) = boxed.unwrap_or_default();
                let axis = motions[0].frame.vector(local);
                // Two support points cost far less than a search.
                if stays_apart(gap, axis)
                    || boxed.is_some() && stays_apart(difference.gap_along(local), axis)
                {
                    return None;
                }
                approach.probe(0.0, axis)?
            }
        };
        if stays_apart(start.gap, start.normal) {
            return None;
        }
        let least_room = LEAST_ROOM * f64::from(allowance) + rounding(motions, start.on_a, left);
        let room = f64::from(self.policy.room(
            subject,
            (pair.indices, manifold),
            allowance,
            start.gap as f32,
        ));
        let (level, is_spent) = (start.gap.min(0.0), room < least_room);
        let room = room.max(least_room);
        let aim = f64::from(-self.policy.sunk_depth(subject)).max(level - 0.5 * room);
        let touch = aim + 0.25 * room.min(subject.tolerance.graze.into());
        let depths = Depths { aim, touch, hit: level - f64::from(HIT) * room, floor: level - room };
        let hit = approach.first_hit(start, depths, [touch_by, left], ADVANCE_BUDGET, &|_| None)?;
        if self.policy.lets_through(subject, pair, manifold, motions, [&start, &hit]) {
            return None;
        }
        // A rough probe finds the time of a hit well, but not the normal of a curved piece.
        let is_curved = pair.pieces.iter().any(|own| matches!(own.core, Core::Smooth(_)));
        let hit = match is_curved && hit.gap > depths.hit {
            true => approach.with_accuracy(Accuracy::EXACT).probe(hit.time, hit.normal)?,
            false => hit,
        };
        let has_sunk = hit.gap <= depths.hit && hit.time > 0.0;
        let sinking_speed = if has_sunk { (level - hit.gap) / hit.time } else { 0.0 };
        // With no allowance left, not even the way to the hit can be granted.
        Some((if is_spent && has_sunk { start } else { hit }, sinking_speed))
    }
}

/// How far the rounding of their poses may take two bodies off their paths at a `point`.
#[inline(always)]
fn rounding(motions: [&Motion; 2], point: DVector, time: f64) -> f64 {
    let [a, b] = motions.each(|own| {
        let arm = if own.spins() { point - own.pivot } else { DVector::ZERO };
        arm.abs() + own.velocity.abs() * time
    });
    (a.max(b) * f64::from(f32::EPSILON) + point.abs() * (4.0 * f64::EPSILON)).max_element()
}

/// Whether both paths last the whole step.
#[inline(always)]
fn is_whole([a, b]: [&Path; 2]) -> bool {
    a.start + b.start == 0.0 && !a.rides() && !b.rides()
}
