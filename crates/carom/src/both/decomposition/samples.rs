//! The points that a cover must hold, and those that it must keep clear of.

use rustc_hash::FxHashSet;

use super::dim::{DIM, Vector, narrow, widen};
use super::error::{Obstacle, Target};
use super::shape::moments::facet_normal;
use crate::base::each::Each;

/// In skins: how far apart the samples of a facet are, and the cell in which only one is kept.
const SPACING: f32 = 1.5;
const CELL: f32 = 0.55;

/// In skins: how far an obstacle stands off its facet, and the least that it may from any other.
const STANDOFF: f32 = 1.85;
const CLEARANCE: f32 = 1.7;

/// A point of the mesh that can be reached from outside.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) point: Vector,
    pub(super) facet: u32,
}

pub(super) fn sample(
    facets: &[[Vector; DIM]],
    target: &Target<'_>,
) -> (Vec<Sample>, Vec<Obstacle>) {
    let (skin, mut samples, mut obstacles) = (target.skin, Vec::new(), Vec::new());
    let cell = |point: Vector, size: f32| {
        ((point - facets[0][0]) / (size * skin)).to_array().each(|own| own.floor() as i16)
    };
    let (mut sampled, mut tried) = (FxHashSet::default(), FxHashSet::default());
    for (facet, &corners) in (0..).zip(facets) {
        let normal = narrow(facet_normal(corners.each(widen)).normalize_or_zero());
        for_each_point(corners, SPACING * skin, |point| {
            if !sampled.insert(cell(point, CELL)) {
                return;
            }
            let mut is_open = false;
            for normal in [normal, -normal] {
                let point = point + normal * (STANDOFF * skin);
                if target.outside.contains(point) || normal == Vector::ZERO {
                    is_open = true;
                    if tried.insert(cell(point, SPACING))
                        && target.nearest(point, CLEARANCE * skin).is_none()
                    {
                        obstacles.push(Obstacle { point, normal });
                    }
                }
            }
            samples.extend(is_open.then_some(Sample { point, facet }));
        });
    }
    (samples, obstacles)
}

/// Visits its corners, and rows that run along its longest edge.
fn for_each_point(mut corners: [Vector; DIM], spacing: f32, mut visit: impl FnMut(Vector)) {
    let length = |first: usize| corners[first].distance(corners[(first + 1) % DIM]);
    let longest =
        (1..DIM).fold(0, |best, next| if length(next) > length(best) { next } else { best });
    corners.rotate_left(longest);
    corners.into_iter().for_each(&mut visit);
    let (a, b, tip) = (corners[0], corners[1], corners[DIM - 1]);
    let height = (tip - a).reject_from_normalized((b - a).normalize_or_zero()).length();
    let rows = (height / spacing).ceil().max(1.0);
    for row in 0..rows as usize {
        let [from, to] = [a, b].each(|end| end.lerp(tip, row as f32 / rows));
        let count = (from.distance(to) / spacing).ceil().max(1.0);
        (0..=count as usize).for_each(|step| visit(from.lerp(to, step as f32 / count)));
    }
}
