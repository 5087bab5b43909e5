//! Convex pieces that cover a mesh or a polyline, and stay near it.
//!
//! The facets are cut by planes until the hull of each part is within the tolerance of the mesh,
//! or of the solid inside a closed one. Nothing is asked of the mesh: it may be open, cross itself
//! or be wound any way. A hollow may be left deep inside, which nothing can reach.

use smallvec::SmallVec;

use super::dim::{DIM, Vector, narrow, widen};
use super::error::{Target, boundary, reaches};
use super::math::Aabb;
use super::reduce::hull_within;
use super::shape::moments::facet_normal;
use super::shape::{Convex, Core, Cover, SKIN, Shape};
use crate::base::each::Each;

/// How far a face of a piece may fall short of its facets, as a share of the tolerance. A corner
/// may do so by twice as much.
const SHORTFALL: f32 = 0.4;

/// A piece with more corners than this is slow to collide. They are hardly ever needed.
const MOST_CORNERS: usize = 256;

/// A cut is judged by hulls of this many corners, from about this many facets on each side.
const JUDGED_CORNERS: usize = 20;
const JUDGED_FACETS: usize = 400;

/// Another cut must beat the one across the longest chord by this share.
const ADVANTAGE: f32 = 0.02;

/// From this depth on only the longest chord is cut, which surely ends.
const CLEVER_DEPTH: usize = 12;

/// What the cuts have left of a facet.
#[derive(Clone)]
struct Shard {
    corners: SmallVec<[Vector; 4]>,
    facet: u32,
}

/// The points `p` for which `p · normal = offset`.
#[derive(Clone, Copy)]
struct Cut {
    normal: Vector,
    offset: f32,
}

/// Each piece comes with one of the facets that it covers.
pub(super) fn cover(surface: &Shape, is_closed: bool) -> Cover {
    // Far from its origin, a small mesh cannot be cut more finely than its corners are rounded.
    let rounding = 16.0 * f32::EPSILON * surface.local_bounds().magnitudes().max_element();
    let target = Target { surface, is_closed, tolerance: (SKIN * surface.size()).max(rounding) };
    let shard = |facet| Some(Shard { corners: surface.facet_corners(facet)?[..].into(), facet });
    let mut open = vec![((0..surface.piece_count()).filter_map(shard).collect::<Vec<_>>(), 0)];
    let mut pieces = Vec::new();
    while let Some((shards, depth)) = open.pop() {
        let points: Vec<_> = shards.iter().flat_map(|shard| shard.corners.clone()).collect();
        let hull = hull_within(&points, MOST_CORNERS, SHORTFALL * target.tolerance);
        let hull = with_tips(hull, &points, target.tolerance);
        let sides = target.stray_of(&hull).and_then(|stray| {
            let cuts =
                cuts(&hull, surface.facet_corners(stray.facet).filter(|_| depth < CLEVER_DEPTH));
            let sides = cuts.into_iter().map(|cut| split(&shards, cut, target.tolerance));
            let sound = sides.filter(|sides| sides.iter().all(|side| !side.is_empty()));
            let judged = sound.map(|sides| (bulk(&sides, target.tolerance), sides));
            judged
                .reduce(|best, next| if next.0 < best.0 * (1.0 - ADVANTAGE) { next } else { best })
        });
        match sides {
            Some((_, sides)) => open.extend(sides.each(|side| (side, depth + 1))),
            None => pieces.push((hull, shards[shards.len() / 2].facet)),
        }
    }
    pieces.into()
}

/// Adds the points that a hull misses by too much. A sharp tip can be far from a hull and still
/// near the plane of each face.
fn with_tips(hull: Core, points: &[Vector], tolerance: f32) -> Core {
    let piece = Convex { core: hull, radius: 0.0 };
    let is_missed = |&point: &Vector| !reaches(&piece, point, 2.0 * SHORTFALL * tolerance);
    let mut corners: Vec<_> = points.iter().copied().filter(is_missed).collect();
    if corners.is_empty() {
        return piece.core;
    }
    corners.extend(piece.core.corners().map(narrow));
    Core::hull_of(corners)
}

/// The cuts worth trying: across the longest chord, and then, given the facet nearest to where the
/// hull strays most, along that facet, which takes a corner off exactly, and across each axis.
fn cuts(hull: &Core, facet: Option<[Vector; DIM]>) -> Vec<Cut> {
    let corners: Vec<_> = hull.corners().map(narrow).collect();
    let chords = corners.iter().flat_map(|&from| corners.iter().map(move |&to| [from, to]));
    let length = |[from, to]: &[Vector; 2]| from.distance_squared(*to);
    let through = |point: Vector, normal: Vector| Cut { normal, offset: point.dot(normal) };
    let longest = chords.max_by(|a, b| length(a).total_cmp(&length(b)));
    let across =
        |[from, to]: [Vector; 2]| through(0.5 * (from + to), (to - from).normalize_or_zero());
    let mut cuts = Vec::from_iter(longest.map(across));
    if let Some(facet) = facet {
        let normal = narrow(facet_normal(facet.each(widen)).normalize_or_zero());
        let center = Aabb::from_points(corners).center();
        cuts.extend([normal, -normal].each(|normal| through(facet[0], normal)));
        cuts.extend(Vector::AXES.each(|axis| through(center, axis)));
    }
    cuts
}

/// What lies behind a cut, with what lies in it, and what lies in front.
fn split(shards: &[Shard], cut: Cut, tolerance: f32) -> [Vec<Shard>; 2] {
    let rounding = 1e-3 * tolerance + 4.0 * f32::EPSILON * cut.offset.abs();
    let mut sides = [Vec::new(), Vec::new()];
    for shard in shards {
        let height = |corner: Vector| corner.dot(cut.normal) - cut.offset;
        let any_on = |sign: f32| shard.corners.iter().any(|&at| sign * height(at) > rounding);
        if !any_on(1.0) || !any_on(-1.0) {
            sides[usize::from(any_on(1.0))].push(shard.clone());
            continue;
        }
        let mut parts = [(); 2].each(|()| Shard { corners: SmallVec::new(), ..*shard });
        for (index, &from) in shard.corners.iter().enumerate() {
            let to = shard.corners[(index + 1) % shard.corners.len()];
            let (start, end) = (height(from), height(to));
            parts[usize::from(start > 0.0)].corners.push(from);
            // A segment is a ring that comes back the way it went.
            if (start > 0.0) != (end > 0.0) && (DIM > 2 || index == 0) {
                let crossing = from.lerp(to, start / (start - end));
                parts.iter_mut().for_each(|part| part.corners.push(crossing));
            }
        }
        sides.iter_mut().zip(parts).for_each(|(side, part)| side.push(part));
    }
    sides
}

/// About the room that the hulls of both sides take up, once they have a skin.
fn bulk(sides: &[Vec<Shard>; 2], skin: f32) -> f32 {
    let of_side = |shards: &Vec<Shard>| {
        let some = shards.iter().step_by(shards.len().div_ceil(JUDGED_FACETS));
        let points: Vec<_> = some.flat_map(|shard| shard.corners.clone()).collect();
        let hull = hull_within(&points, JUDGED_CORNERS, skin);
        let volume = if let Core::Hull(hull) = &hull { hull.moments().volume } else { 0.0 };
        let area = |facet: [Vector; DIM]| facet_normal(facet.each(widen)).length();
        volume + f64::from(skin) * boundary(&hull).into_iter().map(area).sum::<f64>()
    };
    sides.iter().map(of_side).sum::<f64>() as f32
}
