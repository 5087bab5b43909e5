//! Landing on a surface of many pieces as on one.
//!
//! A flat body meets several pieces at the same instant, and they must answer together, or the
//! first would set it spinning.
//!
//! The piece under a body may end before the body has sunk past a graze. Then the hit is on the
//! edge of the next piece, whose normal is tilted: for a ball, by `sqrt(2 graze / radius)`.

use super::body::{BodyKind, ColliderState, Response};
use super::dim::{DIM, Vector, narrow, widen};
use super::links::Link;
use super::narrow_phase::one_way::faces_solid_side;
use super::proof::Impact;
use super::query::{Difference, near_pairs};
use super::shape::Core;
use super::state::State;
use crate::base::each::Each;
use crate::base::sort;
use crate::base::tuning::{COPLANAR, EXPLAINED, LIFT_RATE, ON_FACE, RISING, Tolerance, UNLIFTED};

/// Adds to `found` the other pieces that touch in the plane of a hit: those of the same two bodies,
/// and of all that is immovable if one of the two is. Jointed bodies of one size, such as the wheels
/// of a car, count as one.
pub(super) fn add_simultaneous(
    State { bodies, broad, tuning, .. }: &State,
    (hit, jointed): (&Impact, impl Iterator<Item = u32>),
    found: &mut Vec<Link>,
) {
    let colliders = hit.colliders.each(|own| &bodies.colliders[own]);
    let side = usize::from(colliders[1].kind == BodyKind::Dynamic);
    let (own, other) = (colliders[side], colliders[1 - side]);
    let up = if side == 1 { hit.normal } else { -hit.normal };
    let frame_of = |own: &ColliderState| bodies.path(own.body).motion_of(own, hit.time).frame;
    let size = |body: u32| bodies.states[body].outer_radius;
    let twins = jointed.filter(|&body| body != own.body && size(body) == size(own.body));
    for &index in [own.body].into_iter().chain(twins).flat_map(|own| &bodies.states[own].colliders)
    {
        let (part, frame) = (&bodies.colliders[index], frame_of(&bodies.colliders[index]));
        let region = frame.shifted(-hit.point).bounds(part.shape.local_bounds()).grown(tuning.slop);
        broad.visit_overlaps(hit.point, region, &mut |near| {
            let wall = &bodies.colliders[near];
            let is_same =
                wall.body == other.body || !(wall.kind.is_pushed() || other.kind.is_pushed());
            if !is_same || bodies.response([near, index]) != Response::Collide {
                return;
            }
            let Tolerance { graze, slop, .. } = bodies.tolerance([near, index], tuning);
            let (of_wall, reach) =
                (frame_of(wall), f64::from(if part.body == own.body { graze } else { slop }));
            let seen = of_wall.sees(&frame);
            near_pairs([&wall.shape, &part.shape], &seen, reach, |pair| {
                let mut link = Link { colliders: [near, index], pieces: pair.indices, normal: up };
                if bodies.larger_first(link.colliders) != link.colliders {
                    link = Link {
                        colliders: [index, near],
                        pieces: [pair.indices[1], pair.indices[0]],
                        normal: -up,
                    };
                }
                let local = of_wall.local_vector(widen(up));
                if !link.matches(&hit.into())
                    && wall
                        .solid_side(pair.indices[0])
                        .is_none_or(|side| faces_solid_side(side, local))
                    && let Some(gap) = pair.difference(&seen).gap(local, reach)
                    && gap.normal.dot(local) > COPLANAR.into()
                {
                    found.push(link);
                }
                reach
            });
        });
    }
    sort::by_key(found, |link| (link.colliders, link.pieces));
}

/// The same hit, with the normal of the nearest piece if the one that was hit lies flush with that.
pub(super) fn true_normal(state: &State, hit: &Impact) -> Impact {
    nearest_flush(state, hit).unwrap_or(*hit)
}

#[inline]
fn nearest_flush(State { bodies, broad, tuning, .. }: &State, hit: &Impact) -> Option<Impact> {
    let colliders = hit.colliders.each(|own| &bodies.colliders[own]);
    let side = colliders.iter().position(|own| own.kind == BodyKind::Dynamic)?;
    let (mover, wall) = (colliders[side], colliders[1 - side]);
    if wall.kind.is_pushed() {
        return None;
    }
    let frame_of = |own: &ColliderState| bodies.path(own.body).motion_of(own, hit.time).frame;
    let (sign, edge) = (if side == 1 { 1.0 } else { -1.0 }, wall.shape.piece(hit.pieces[1 - side]));
    let (outward, of_wall) = (hit.normal * sign, frame_of(wall));
    if is_on_face(&edge.core, narrow(of_wall.local_vector(widen(outward)))) {
        return None;
    }
    let (piece, of_mover) = (mover.shape.piece(hit.pieces[side]), frame_of(mover));
    let Tolerance { graze, slop, .. } = bodies.tolerance(hit.colliders, tuning);
    let (limit, mut nearest) = (f64::from(hit.separation + graze).max(0.0), None::<(_, _, _)>);
    let region = of_mover.shifted(-hit.point).piece_bounds(&piece).grown(graze);
    let foot = hit.point + widen(hit.normal * if side == 0 { hit.separation } else { 0.0 });
    let mut is_on_join = false;
    broad.visit_overlaps(hit.point, region, &mut |index| {
        let other = &bodies.colliders[index];
        if other.kind.is_pushed()
            || bodies.response([index, hit.colliders[side]]) != Response::Collide
        {
            return;
        }
        let frame = frame_of(other);
        let seen = frame.sees(&of_mover);
        other.shape.visit_overlaps(seen.piece_bounds(&piece).grown(2.0 * graze), |number| {
            let difference = Difference { a: &other.shape.piece(number), b: &piece, frame: &seen };
            if let Some(gap) = difference.gap(frame.local_vector(widen(outward)), limit) {
                is_on_join |= mover.is_round
                    && (index, number) != (hit.colliders[1 - side], hit.pieces[1 - side])
                    && gap.distance < hit.separation.into()
                    && difference.a.reaches(frame.local_point(foot), graze);
                let rank = (gap.distance, index, number);
                if nearest.is_none_or(|(best, ..)| rank < best) {
                    nearest = Some((rank, frame.vector(gap.normal), frame.point(gap.on_a)));
                }
            }
            true
        });
    });
    let ((distance, index, number), up, point) = nearest?;
    let difference = Difference { a: &edge, b: &piece, frame: &of_wall.sees(&of_mover) };
    let is_flush = difference.gap_along(of_wall.local_vector(up)) >= distance - f64::from(graze);
    let (up, mut pieces) = (narrow(up), hit.pieces);
    // A ball's spin takes it toward nothing.
    let from = if mover.is_round { of_mover.point(widen(piece.sphere().center)) } else { point };
    let closing = bodies.path(wall.body).velocity_at(point, hit.time)
        - bodies.path(mover.body).velocity_at(from, hit.time);
    let is_explained = closing.dot(up) > EXPLAINED * closing.dot(outward);
    if is_on_join && !(is_flush && is_explained) {
        // A ball that has sunk in meets the foot of a rising piece before its face.
        let face = face_normal(&edge.core, narrow(of_wall.local_vector(widen(up))))?;
        let face = narrow(of_wall.vector(widen(face)));
        // It leaves each piece before the solver has pushed it out, and under a load would sink ever
        // deeper. So it climbs out here, by a normal that leans toward the edge's.
        let lift = LIFT_RATE * (-distance as f32 - UNLIFTED * slop) / tuning.timestep;
        let face = match lift > 0.0 {
            true => face.lerp(outward, lift / closing.dot(outward - face).max(2.0 * lift)),
            false => face,
        };
        let face = face.try_normalize()?;
        let is_gentler = face.dot(up) > outward.dot(up)
            && closing.dot(face) > RISING * closing.dot(outward).abs();
        let arm = piece.radius + if side == 1 { hit.separation } else { 0.0 };
        let point = hit.point + widen((outward - face) * arm);
        return is_gentler.then_some(Impact { normal: face * sign, point, ..*hit });
    }
    if index == hit.colliders[1 - side] {
        pieces[1 - side] = number;
    }
    (is_flush && is_explained).then_some(Impact { normal: up * sign, point, pieces, ..*hit })
}

/// The normal of the face that is most nearly across `up`.
fn face_normal(core: &Core, up: Vector) -> Option<Vector> {
    let face = Some(core.face(up)).filter(|own| own.len() >= DIM)?;
    let first = (face[1] - face[0]).try_normalize()?;
    let second = (face[DIM - 1] - face[0]).reject_from_normalized(first).normalize_or_zero();
    let normal = up.reject_from_normalized(first);
    if DIM == 2 { normal } else { normal.reject_from_normalized(second) }.try_normalize()
}

#[inline]
fn is_on_face(core: &Core, normal: Vector) -> bool {
    if matches!(core, Core::HalfSpace { .. }) {
        return true;
    }
    let face = core.face(normal);
    let is_level = |corner: &Vector| {
        (corner - face[0]).dot(normal).abs() <= ON_FACE * corner.distance(face[0])
    };
    face.len() >= DIM && face.iter().all(is_level)
}
