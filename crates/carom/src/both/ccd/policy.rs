//! What the proof is asked to show for a pair.
//!
//! The allowance is only the bound for safety. A pair that is apart must be stopped at its first
//! touch, so its room is a graze. A pair that the solver keeps apart may use most of what is left.

use super::body::{Bodies, BodyKind};
use super::constraint::Surface;
use super::dim::narrow;
use super::math::Motion;
use super::narrow_phase::one_way::Meeting;
use super::narrow_phase::{Manifold, Role};
use super::query::{PiecePair, Probe};
use super::solver::Support;
use super::subject::Subject;
use crate::base::each::Each;
use crate::base::tuning::{CROWD_GRAZE, KEPT_DEPTH, ROOM, Tolerance, Tuning, USABLE};

#[derive(Clone, Copy)]
pub(super) struct Policy<'a> {
    pub(super) bodies: &'a Bodies,
    pub(super) supports: &'a [Support],
    pub(super) tuning: &'a Tuning,
    /// Whether the paths are no longer all the solver's.
    pub(super) is_after_impact: bool,
    /// Whether an impact has found a body no way out.
    pub(super) is_pinched: &'a (dyn Fn(u32) -> bool + Sync),
}

impl Policy<'_> {
    /// How much deeper than its present `separation` a pair of pieces may get before it has hit.
    #[inline]
    pub(super) fn room(
        &self,
        subject: &Subject<'_>,
        (pieces, manifold): ([u32; 2], Option<&Manifold>),
        allowance: f32,
        separation: f32,
    ) -> f32 {
        let (colliders, depth) = (subject.colliders, (-separation).max(0.0));
        let pair = colliders.each(|collider| collider.body);
        let [a, b] = pair.each(|body| self.support(body));
        let most = (ROOM * (allowance - depth)).min(USABLE * allowance - depth);
        let is_elastic = |in_crowd| {
            let restitution = manifold.map_or_else(
                || {
                    colliders[0]
                        .material(pieces[0])
                        .restitution_with(colliders[1].material(pieces[1]))
                },
                |own| own.surface.restitution,
            );
            Surface::is_elastic(restitution, in_crowd)
        };
        // The solver does not hold an immovable character back, nor know where it walks.
        let is_loose = |side: usize| match colliders[side].kind {
            BodyKind::Character => self.bodies.states[pair[side]].is_loose(),
            kind => kind == BodyKind::Dynamic,
        };
        let walks = |side: usize| {
            colliders[side].kind == BodyKind::Character
                && !(is_loose(0) && is_loose(1))
                && (is_loose(side) || subject.paths[side].moves())
        };
        if manifold.is_some_and(|own| own.role == Role::Solved)
            && (is_loose(0) || is_loose(1))
            && !(walks(0) || walks(1))
            && !(self.is_after_impact && is_elastic(self.bodies.in_crowd(pair)))
        {
            let may_be_crushed = a.may_be_crushed
                || b.may_be_crushed
                || self.is_after_impact && pair.into_iter().any(self.is_pinched);
            return if may_be_crushed {
                most.min(ROOM * (self.tuning.crush_depth(allowance) - depth))
            } else {
                most
            };
        }
        // A body meets the next flush piece as deep as it has sunk into the one that carries it,
        // and a hit comes before all of the room is used.
        let is_another_floor = (a.is_solved() || b.is_solved())
            && colliders.iter().any(|own| !own.kind.is_pushed())
            && subject.contact.is_none_or(|own| {
                !own.touching || own.manifolds.iter().all(|own| own.role == Role::Ghost)
            });
        let Tolerance { slop, graze, .. } = subject.tolerance;
        let mut room = if is_another_floor { slop } else { graze } + 1.5 * a.depth.max(b.depth);
        if self.bodies.in_crowd(pair) && !is_elastic(true) {
            room = room.max(CROWD_GRAZE * allowance);
        } else if let Some(own) =
            manifold.filter(|own| own.role == Role::Swept && !self.is_after_impact)
            && own.separation <= 0.0
            && own.closing_speed > 0.0
        {
            // A bounce that is slower than a graze a step would never be found.
            room = room.min(0.5 * own.closing_speed * self.tuning.timestep);
        }
        most.min(room)
    }

    #[inline(always)]
    fn support(&self, body: u32) -> &Support {
        self.supports.get(self.bodies.states[body].slot as usize).unwrap_or(&Support::FLYING)
    }

    /// The depth at which a ball meets the next piece of a track. At zero it would meet that
    /// piece's edge, since it has sunk into the one that carries it. It is bounded, or a loaded
    /// wheel would keep all that it sinks on each piece.
    #[inline]
    pub(super) fn sunk_depth(
        &self,
        &Subject { colliders: [a, b], contact, tolerance, .. }: &Subject<'_>,
    ) -> f32 {
        let is_track = b.is_round && !a.kind.is_pushed() && contact.is_some_and(|own| own.touching);
        if is_track { self.support(b.body).depth.min(KEPT_DEPTH * tolerance.slop) } else { 0.0 }
    }

    /// Whether one of the two may have been moved since its manifolds were measured.
    #[inline(always)]
    pub(super) fn may_hop(&self, subject: &Subject<'_>) -> bool {
        subject.colliders.iter().any(|own| own.kind == BodyKind::Character)
    }

    /// Whether a hit is on the open side of a one-way piece.
    #[inline]
    pub(super) fn lets_through(
        &self,
        &Subject { colliders, tolerance, .. }: &Subject<'_>,
        pair: PiecePair<'_>,
        manifold: Option<&Manifold>,
        motions: [&Motion; 2],
        [start, hit]: [&Probe; 2],
    ) -> bool {
        Meeting::is_one_way(colliders, pair) && {
            let [a, b] = motions.each(|motion| motion.frame_at(hit.time));
            let meeting = Meeting {
                colliders,
                pair,
                frame: &a.sees(&b),
                normal: a.local_vector(hit.normal),
                separation: start.gap as f32,
                velocity: narrow(a.local_vector(motions[1].velocity - motions[0].velocity)),
            };
            meeting.is_open(manifold.is_some_and(Manifold::is_solid), &tolerance)
        }
    }
}
