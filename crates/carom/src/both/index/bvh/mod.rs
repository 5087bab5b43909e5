//! The hierarchy over boxes that never move.

mod build;
mod pairs;
#[cfg(test)]
mod tests;

use glam::Vec4;

use super::dim::{self, Vector};
use super::math::{Aabb, BoxCast};
use super::node::{self, LEAF, Node, walk_eagerly, walk_overlaps, walk_ranked};
use super::probe::{self, CastProbe, NearestProbe, ROUNDING};
use super::{math, packed};
use crate::base::lanes::{Simd, WIDTH, with_simd};
pub(crate) use pairs::Mapping;

/// A bounding volume hierarchy over boxes that never move, searched eight boxes at a time.
#[derive(Clone, Debug)]
pub struct Bvh {
    nodes: Box<[Node]>,
    bounds: Aabb,
    /// Pads every cast: a test against an item rounds in proportion to the item's size.
    margin: f32,
    /// The largest coordinate, without its sign.
    extent: f32,
}

impl Bvh {
    /// Items are indices into `boxes`, which are trusted. Empty boxes are left out.
    pub(crate) fn build(boxes: &[Aabb]) -> Self {
        Self::from_boxes(boxes.iter().copied())
    }

    pub(crate) fn from_boxes(boxes: impl ExactSizeIterator<Item = Aabb>) -> Self {
        let mut largest = 0.0_f32;
        let (nodes, bounds) = build::build(boxes.inspect(|bounds| {
            largest =
                if bounds.is_bounded() { largest.max(bounds.longest_side()) } else { largest };
        }));
        let extent = bounds.magnitudes().max_element();
        Self { nodes, bounds, margin: ROUNDING * largest, extent }
    }

    /// The smallest box that holds every item, or [`Aabb::EMPTY`] if there is none.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Every item with its box.
    pub(super) fn leaves(&self) -> impl Iterator<Item = (u32, Aabb)> {
        self.nodes.iter().flat_map(|node| {
            let lanes = (0..WIDTH).filter(|&lane| node.children[lane] & LEAF != 0);
            lanes.map(|lane| (node.children[lane] & !LEAF, node.boxes.get(lane)))
        })
    }

    /// Visits the items whose box overlaps `region`, until `visit` returns false.
    #[inline]
    pub(crate) fn visit_overlaps(&self, region: Aabb, visit: impl FnMut(u32) -> bool) {
        with_simd!(simd => walk_overlaps(simd, &self.nodes, region, visit));
    }

    /// Visits the items whose box the moving box touches by time `limit`, roughly earliest first.
    /// `visit` returns a new limit, which is kept if it is lower. A negative one ends the search.
    #[inline]
    pub(crate) fn visit_cast(&self, cast: BoxCast, limit: f32, visit: impl FnMut(u32) -> f32) {
        with_simd!(simd => {
            walk_ranked(simd, &self.nodes, &CastProbe::new(cast, self.margin), limit, visit)
        });
    }

    /// [`Self::visit_cast`] for a ray, and for bounded items that are cheaper to test than to sort.
    #[inline(always)]
    pub(crate) fn visit_ray<S: Simd>(
        &self,
        simd: S,
        ray: [Vec4; 2],
        limit: f32,
        visit: impl FnMut(u32) -> f32,
    ) {
        walk_eagerly(simd, &self.nodes, &CastProbe::of_ray(ray, self.extent), limit, visit);
    }

    /// Visits the items whose box is within `limit` of `region`, roughly nearest first, with the
    /// gap on each axis multiplied by its weight. `visit` returns a new limit, as for a cast.
    #[inline]
    pub(crate) fn visit_nearest(
        &self,
        region: Aabb,
        weights: Vector,
        limit: f32,
        visit: impl FnMut(u32) -> f32,
    ) {
        let probe = NearestProbe { region, weights };
        with_simd!(simd => walk_ranked(simd, &self.nodes, &probe, limit, visit));
    }
}
