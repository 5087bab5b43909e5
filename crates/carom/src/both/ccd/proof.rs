//! Proving that a pair keeps its allowance along its paths, or finding its first impact.

use super::State;
use super::body::{BodyKind, ColliderState, Path};
use super::contact::{Contact, Manifold, Role, allowance, has_character, is_open, through_depth};
use super::dim::{DVector, Vector, narrow, spin_length, widen};
use super::query::{Approach, Depths, Motion, PiecePair, Probe, swept_pairs};
use super::solver::Support;
use crate::base::cache::prefetch;
use crate::base::tuning::ADVANCE_BUDGET;

/// A pair with no allowance left may still lose this share of it: a proof needs room to round.
const ROUNDING: f64 = 1e-4;

/// Where a pair's paths stop being safe.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub(crate) time: f32,
    pub(crate) colliders: [u32; 2],
    pub(crate) pieces: [u32; 2],
    /// Tells the paths that it was found on from later ones.
    pub(crate) paths: [u32; 2],
    pub(crate) normal: Vector,
    /// On the first collider.
    pub(crate) point: Vector,
    pub(crate) gap: f32,
    /// How fast the pair had sunk, if it slid or turned into overlap and was not dated back.
    pub(crate) sinking_speed: f32,
}

/// Judges paths from the time `now` to the end of the step.
pub(crate) struct Certifier<'a> {
    pub(crate) state: &'a State,
    pub(crate) supports: &'a [Support],
    pub(crate) now: f32,
}

/// A pair of colliders under test.
#[derive(Clone, Copy)]
struct Subject<'a> {
    indices: [u32; 2],
    colliders: [&'a ColliderState; 2],
    paths: [&'a Path; 2],
    contact: Option<&'a Contact>,
}

impl Certifier<'_> {
    #[inline(always)]
    fn left(&self) -> f32 {
        self.state.tuning.timestep - self.now
    }

    #[inline(always)]
    fn subject<'a>(&'a self, indices: [u32; 2], contact: Option<&'a Contact>) -> Subject<'a> {
        let colliders = indices.map(|index| &self.state.bodies.colliders[index]);
        let paths = colliders.map(|collider| self.state.bodies.path(collider.body));
        Subject { indices, colliders, paths, contact }
    }

    /// The first impact of a pair that is in contact.
    #[inline]
    pub(crate) fn contact(&self, contact: &Contact) -> Option<Impact> {
        let [a, b] = contact.bodies.map(|body| self.state.bodies.path(body));
        // What hardly moves cannot use up its room, nor reach a piece that it has no touch with.
        let room = self.state.tuning.slop.min(0.25 * (contact.allowance + contact.gap));
        let travel = a.travel + b.travel;
        if travel <= room || travel * (1.0 + 8.0 * f32::EPSILON) - self.in_common(a, b) <= room {
            return None;
        }
        self.advance(self.subject(contact.colliders, Some(contact)))
    }

    /// How much of the travel of two bodies is side by side, and so no travel against each other.
    #[inline(always)]
    fn in_common(&self, a: &Path, b: &Path) -> f32 {
        let speed = a.velocity.length() + b.velocity.length() - a.velocity.distance(b.velocity);
        if a.start + b.start > 0.0 { 0.0 } else { speed * self.state.tuning.timestep }
    }

    /// The first impact of any pair. With `skip_contacts`, pairs in contact are left to `contact`.
    #[inline]
    pub(crate) fn pair(&self, indices: [u32; 2], skip_contacts: bool) -> Option<Impact> {
        let subject = self.subject(indices, None);
        let [a, b] = subject.paths;
        let is_calm = a.travel + b.travel <= self.state.tuning.clearance();
        if (is_calm && skip_contacts)
            || !self.spheres_meet(subject)
            || self.state.are_tangled(indices)
        {
            return None;
        }
        for collider in subject.colliders {
            prefetch(&self.state.bodies.states[collider.body].slot);
        }
        match self.state.contacts.find(indices) {
            Some(_) if skip_contacts => None,
            Some(place) if self.state.contacts[place].allowance > 0.0 => {
                self.contact(&self.state.contacts[place])
            }
            None if is_calm => None,
            _ => self.advance(subject),
        }
    }

    /// Whether the balls that hold the two colliders, however they turn, ever meet.
    #[inline(always)]
    fn spheres_meet(&self, Subject { colliders, paths: [a, b], .. }: Subject<'_>) -> bool {
        let (apart, velocity) =
            (b.center_at(self.now) - a.center_at(self.now), b.velocity - a.velocity);
        let time = (-apart.dot(velocity) / velocity.length_squared().max(f32::MIN_POSITIVE))
            .clamp(0.0, self.left());
        let rounding = 8.0 * f32::EPSILON * (a.center.abs() + apart.abs()).max_element();
        let reach = colliders[0].outer_radius + colliders[1].outer_radius + rounding;
        (apart + velocity * time).length_squared() <= reach * reach
    }

    fn advance(&self, subject: Subject<'_>) -> Option<Impact> {
        let Subject { colliders: [a, b], paths, .. } = subject;
        if let Some(Contact { touches, .. }) = subject.contact
            && let ([touch], Some(piece_a), Some(piece_b)) =
                (&touches[..], a.shape.as_convex(), b.shape.as_convex())
            && self.slides_clear(
                subject,
                touch,
                PiecePair { pieces: [piece_a, piece_b], indices: [0, 0] },
            )
        {
            return None;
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
                gap: hit.gap as f32,
                sinking_speed: sinking_speed as f32,
            }
        })
    }

    /// Whether a touch stays within its room along its own normal, as resting and sliding pairs do.
    #[inline]
    fn slides_clear(&self, subject: Subject<'_>, touch: &Manifold, pair: PiecePair<'_>) -> bool {
        let Subject { colliders: [a, b], paths: [of_a, of_b], .. } = subject;
        let timestep = self.state.tuning.timestep;
        // A character may have hopped since the touch was measured.
        if has_character([a, b]) || touch.is_levelled {
            return false;
        }
        let lost = if of_a.start + of_b.start > 0.0
            || subject.contact.is_none_or(|contact| contact.colliders != subject.indices)
        {
            of_a.travel + of_b.travel
        } else {
            let swing = spin_length(of_a.spin) * a.swing_radius()
                + spin_length(of_b.spin) * b.swing_radius();
            ((of_a.velocity - of_b.velocity).dot(touch.normal).max(0.0) + swing) * timestep
        };
        // Half the room is left for how far a carried-over touch may be off.
        let room = self.room(subject, Some(touch), allowance(subject.colliders, pair), touch.gap);
        lost <= 0.5 * room
            + touch.gap.max(0.0) * f32::from(subject.contact.is_some_and(|contact| contact.fresh))
    }

    /// How much deeper than its present `gap` a pair of pieces may get before it raises an impact.
    #[inline]
    fn room(
        &self,
        subject: Subject<'_>,
        touch: Option<&Manifold>,
        allowance: f32,
        gap: f32,
    ) -> f32 {
        let (tuning, depth) = (&self.state.tuning, (-gap).max(0.0));
        let half_left = 0.5 * (allowance - depth);
        let bounces = self.now > 0.0
            && subject.colliders[0].material(0).restitution_with(subject.colliders[1].material(0))
                > 0.0;
        // The solver does not hold a character back, nor know where it walks.
        let walks = |side: usize| {
            subject.colliders[side].kind == BodyKind::Character && subject.paths[side].moves()
        };
        let any_dynamic = subject.colliders.iter().any(|own| own.kind == BodyKind::Dynamic);
        let is_solved = touch.is_some_and(|touch| matches!(touch.role, Role::Solved | Role::Ghost));
        let support = |collider: &ColliderState| {
            let slot = self.state.bodies.states[collider.body].slot as usize;
            self.supports.get(slot).copied().unwrap_or_default()
        };
        let [a, b] = subject.colliders.map(support);
        if is_solved && any_dynamic && !(bounces || walks(0) || walks(1)) {
            let crush = if a.is_driven || b.is_driven { tuning.crush_depth } else { f32::MAX };
            return half_left.min(0.5 * (crush - depth));
        }
        // A body meets the next flush piece as deep as it has sunk into the one that carries it.
        half_left.min(tuning.slop + a.depth.max(b.depth))
    }

    /// The first hit of two pieces that touch by `touch_by`, and its sinking speed.
    #[inline]
    fn first_hit(
        &self,
        subject: Subject<'_>,
        pair: PiecePair<'_>,
        motions: [&Motion; 2],
        touch_by: f64,
    ) -> Option<(Probe, f64)> {
        let touch =
            subject.contact.and_then(|contact| contact.touch(subject.indices, pair.indices));
        if touch.is_some_and(|touch| self.slides_clear(subject, touch, pair)) {
            return None;
        }
        let approach = Approach::new(pair.pieces, motions);
        let guess = touch.map_or(DVector::ZERO, |touch| widen(touch.normal));
        let start =
            if touch.is_some() { approach.probe(0.0, guess) } else { approach.first_probe() }?;
        let allowance = allowance(subject.colliders, pair);
        let least_room = ROUNDING * f64::from(allowance)
            + f64::from(f32::EPSILON) * start.on_a.abs().max_element();
        let room = f64::from(self.room(subject, touch, allowance, start.gap as f32));
        let (level, is_spent) = (start.gap.min(0.0), room < least_room);
        let room = room.max(least_room);
        let touch_gap = 0.25 * room.min(self.state.tuning.slop.into());
        let depths = Depths { touch: touch_gap, hit: level - 0.75 * room, floor: level - room };
        let times = [touch_by, self.left().into()];
        let hit = approach.first_hit(start, depths, times, ADVANCE_BUDGET, &|_| None)?;

        let is_carried = touch.is_some_and(Manifold::is_solid) && !has_character(subject.colliders);
        let is_through = !is_carried && start.gap < f64::from(-through_depth(&self.state.tuning));
        let is_one_way =
            (0..2).any(|side| subject.colliders[side].solid_side(pair.indices[side]).is_some());
        if is_one_way {
            let normals = motions.map(|motion| motion.frame_at(hit.time).local_vector(hit.normal));
            if is_open(subject.colliders, pair, normals, is_through) {
                return None;
            }
        }
        let has_sunk = hit.gap <= depths.hit && hit.time > 0.0;
        let sinking_speed = if has_sunk { (level - hit.gap) / hit.time } else { 0.0 };
        // With no allowance left, not even the way to the hit can be granted.
        Some((if is_spent && has_sunk { start } else { hit }, sinking_speed))
    }
}
