//! Landing on a surface of many pieces as on one.
//!
//! A flat body meets several pieces at the same instant, and they must answer together, or the
//! first would set it spinning.
//!
//! The piece under a ball may end before the ball has sunk past a graze. Then the hit is on the
//! edge of the next piece, whose normal is tilted by `sqrt(2 graze / radius)`.

use super::body::{BodyKind, ColliderState, Response};
use super::dim::{DIM, Vector, narrow, widen};
use super::index::Aabb;
use super::links::Link;
use super::narrow_phase::one_way::faces_solid_side;
use super::proof::Impact;
use super::query::{Difference, near_pairs};
use super::shape::Core;
use super::state::State;

/// A normal within this sine of a face's is that face's.
const ON_FACE: f32 = 1e-4;

/// The true normal must explain this share of the approach, or the hit is on a real step.
const EXPLAINED: f32 = 0.1;

/// Pieces are in one plane if the cosine between their normals is above this.
const COPLANAR: f32 = 0.999;

/// Adds to `found` the other pieces that touch in the plane of a hit: those of the same two bodies,
/// and of all that is immovable if one of the two is.
pub(super) fn add_simultaneous(
    State { bodies, broad, tuning, .. }: &State,
    hit: &Impact,
    found: &mut Vec<Link>,
) {
    let colliders = hit.colliders.map(|own| &bodies.colliders[own]);
    let side = usize::from(colliders[1].kind == BodyKind::Dynamic);
    let (own, other) = (colliders[side], colliders[1 - side]);
    let up = if side == 1 { hit.normal } else { -hit.normal };
    let frame_of = |own: &ColliderState| bodies.path(own.body).motion_of(own, hit.time).frame;
    for &index in &bodies.states[own.body].colliders {
        let (part, frame) = (&bodies.colliders[index], frame_of(&bodies.colliders[index]));
        let region = frame.bounds(part.shape.local_bounds()).grown(tuning.slop);
        broad.visit_overlaps(region, &mut |near| {
            let wall = &bodies.colliders[near];
            let is_same =
                wall.body == other.body || !(wall.kind.is_pushed() || other.kind.is_pushed());
            if !is_same || bodies.response([near, index]) != Response::Collide {
                return;
            }
            let (of_wall, reach) =
                (frame_of(wall), f64::from(bodies.tolerance([near, index], tuning).graze));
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
    found.sort_unstable_by_key(|link| (link.colliders, link.pieces));
}

/// The same hit, with the normal of the nearest piece if the one that was hit lies flush with that.
pub(super) fn true_normal(state: &State, hit: &Impact) -> Impact {
    nearest_flush(state, hit).unwrap_or(*hit)
}

#[inline]
fn nearest_flush(State { bodies, broad, tuning, .. }: &State, hit: &Impact) -> Option<Impact> {
    let colliders = hit.colliders.map(|own| &bodies.colliders[own]);
    let side = colliders.iter().position(|own| own.is_round && own.kind == BodyKind::Dynamic)?;
    let (ball, wall) = (colliders[side], colliders[1 - side]);
    if wall.kind.is_pushed() {
        return None;
    }
    let frame_of = |own: u32| {
        let own = &bodies.colliders[own];
        bodies.path(own.body).motion_of(own, hit.time).frame
    };
    let (sign, piece) =
        (if side == 1 { 1.0 } else { -1.0 }, wall.shape.piece(hit.pieces[1 - side]));
    let (outward, of_wall) = (hit.normal * sign, frame_of(hit.colliders[1 - side]));
    if is_on_face(&piece.core, narrow(of_wall.local_vector(widen(outward)))) {
        return None;
    }
    let (graze, of_ball) =
        (bodies.tolerance(hit.colliders, tuning).graze, frame_of(hit.colliders[side]));
    let center = bodies.path(ball.body).center_at(hit.time);
    let (limit, mut nearest) = (f64::from(hit.separation + graze).max(0.0), None);
    broad.visit_overlaps(
        Aabb::around(center, Vector::splat(ball.outer_radius + graze)),
        &mut |other| {
            let own = &bodies.colliders[other];
            if own.kind.is_pushed()
                || bodies.response([other, hit.colliders[side]]) != Response::Collide
            {
                return;
            }
            let frame = frame_of(other);
            let seen = frame.sees(&of_ball);
            near_pairs([&own.shape, &ball.shape], &seen, limit, |pair| {
                if let Some(gap) = pair.difference(&seen).gap(seen.offset, limit) {
                    let rank = (gap.distance, other, pair.indices[0]);
                    if nearest.is_none_or(|(best, _)| rank < best) {
                        nearest = Some((rank, frame.vector(gap.normal)));
                    }
                }
                limit
            });
        },
    );
    let ((distance, ..), up) = nearest?;
    let difference =
        Difference { a: &piece, b: ball.shape.as_convex()?, frame: &of_wall.sees(&of_ball) };
    let is_flush = difference.gap_along(of_wall.local_vector(up)) >= distance - f64::from(graze);
    let velocity =
        bodies.path(wall.body).velocity_at(center, hit.time) - bodies.path(ball.body).velocity;
    let up = narrow(up);
    (is_flush && velocity.dot(up) > EXPLAINED * velocity.dot(outward)).then(|| Impact {
        normal: up * sign,
        point: center - up * ball.outer_radius,
        ..*hit
    })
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
