//! Searches of all three structures as one. What is searched for counts from an absolute `base`.

use arrayvec::ArrayVec;

use super::BroadPhase;
use super::dim::DVector;
use super::index::Frustum;
use super::math::{Aabb, BoxCast};
use crate::base::id::NONE;

impl BroadPhase {
    #[inline(always)]
    fn in_hash(&self, item: u32) -> Option<u32> {
        Some(self.hashed[item as usize]).filter(|&collider| collider != NONE)
    }

    /// Visits once each collider whose box meets `region`.
    #[inline]
    pub(crate) fn visit_overlaps(&self, base: DVector, region: Aabb, visit: &mut dyn FnMut(u32)) {
        self.visit_boxes(region.shifted(self.offset(base)), visit);
    }

    /// The same, among the static and sleeping colliders alone.
    pub(crate) fn visit_resting(&self, base: DVector, region: Aabb, visit: &mut dyn FnMut(u32)) {
        self.resting.visit_overlaps(region.shifted(self.offset(base)), |collider| {
            visit(collider);
            true
        });
    }

    /// Visits once each collider whose box meets that of `collider`, which is one of them.
    #[inline]
    pub(crate) fn visit_around(&self, collider: u32, visit: &mut dyn FnMut(u32)) {
        self.visit_boxes(self.bounds(collider), visit);
    }

    /// Whether a collider's box holds `region`.
    pub(crate) fn holds(&self, collider: u32, base: DVector, region: Aabb) -> bool {
        self.bounds(collider).contains(region.shifted(self.offset(base)))
    }

    /// Whether [`Self::visit_seen`] visits a collider.
    pub(crate) fn is_seen(&self, collider: u32, base: DVector, frustum: &Frustum) -> bool {
        frustum.shifted(self.offset(base)).sees_box(self.bounds(collider))
    }

    pub(super) fn visit_boxes(&self, region: Aabb, visit: &mut dyn FnMut(u32)) {
        let mut each = |collider: Option<u32>| {
            collider.map(&mut *visit);
            true
        };
        self.resting.visit_overlaps(region, |collider| each(Some(collider)));
        self.loose.visit_overlaps(region, |collider| each(Some(collider)));
        self.hash.visit_overlaps(region, |item| each(self.in_hash(item)));
    }

    /// Visits once each collider whose box `frustum` sees. They come in batches, so that the
    /// misses of the cache in looking them up overlap.
    #[inline]
    pub(crate) fn visit_seen(
        &self,
        base: DVector,
        frustum: &Frustum,
        visit: &mut dyn FnMut(&[u32]),
    ) {
        let frustum = &frustum.shifted(self.offset(base));
        let mut batch = ArrayVec::<u32, 256>::new();
        for tree in [&self.resting, &self.loose] {
            tree.visit_seen(frustum, |collider| {
                if batch.is_full() {
                    visit(&batch.take());
                }
                batch.push(collider);
                true
            });
        }
        visit(&batch.take());
        let mut flush = |items: &mut ArrayVec<u32, 256>| {
            items.retain(|item| self.in_hash(*item).map(|collider| *item = collider).is_some());
            visit(&items.take());
        };
        self.hash.visit_seen(frustum, |item| {
            if batch.is_full() {
                flush(&mut batch);
            }
            batch.push(item);
        });
        flush(&mut batch);
    }

    /// Visits the awake colliders whose box may not hold the place where they began the last step.
    pub(crate) fn visit_diverted(&self, mut visit: impl FnMut(u32)) {
        self.loose.visit_overlaps(Aabb::EVERYTHING, |collider| {
            visit(collider);
            true
        });
    }

    /// Visits once each collider whose box `cast` meets by `limit`. `visit` returns the new limit.
    pub(crate) fn visit_cast(
        &self,
        base: DVector,
        mut cast: BoxCast,
        limit: f32,
        visit: &mut dyn FnMut(u32) -> f32,
    ) {
        if base != self.anchor {
            let shift = self.offset(base);
            cast.half_extents += (shift.abs() + cast.center.abs()) * (2.0 * f32::EPSILON);
            cast.center += shift;
        }
        let mut search = Search { limit, visit };
        self.resting.visit_cast(cast, search.limit, |collider| search.at(Some(collider)));
        self.loose.visit_cast(cast, search.limit, |collider| search.at(Some(collider)));
        self.hash.visit_cast(cast, search.limit, |item| search.at(self.in_hash(item)));
    }

    /// Visits once each collider whose box is within `limit` of `region`. `visit` returns the new
    /// limit.
    pub(crate) fn visit_nearest(
        &self,
        base: DVector,
        region: Aabb,
        limit: f32,
        visit: &mut dyn FnMut(u32) -> f32,
    ) {
        let region = region.shifted(self.offset(base));
        let mut search = Search { limit, visit };
        self.resting.visit_nearest(region, search.limit, |collider| search.at(Some(collider)));
        self.loose.visit_nearest(region, search.limit, |collider| search.at(Some(collider)));
        self.hash.visit_nearest(region, search.limit, |item| search.at(self.in_hash(item)));
    }
}

/// Carries a shrinking limit from one structure to the next.
struct Search<'a> {
    limit: f32,
    visit: &'a mut dyn FnMut(u32) -> f32,
}

impl Search<'_> {
    #[inline]
    fn at(&mut self, collider: Option<u32>) -> f32 {
        if let Some(collider) = collider {
            self.limit = self.limit.min((self.visit)(collider));
        }
        self.limit
    }
}
