//! Many queries in one call, shared among the threads of the current rayon pool.

use super::math::Ray;
use super::{Limits, Placed, RayHit, Separation, SweepHit, ray};
use crate::base::error::Result;
use crate::base::threads::answer_each;

impl Placed<'_> {
    /// Fills `found` with the answer of [`cast_ray`](Self::cast_ray) for each ray.
    pub fn cast_rays(
        &self,
        rays: &[Ray],
        limits: Limits,
        found: &mut Vec<Option<RayHit>>,
    ) -> Result<()> {
        let (frame, limit) = (self.frame()?, limits.reach()?);
        answer_each(rays, found, |ray| Ok(ray::cast_ray(self.shape, &frame, ray.checked()?, limit)))
    }

    /// Fills `found` with the answer of [`distance`](Self::distance) for each pair.
    pub fn distances(
        pairs: &[[Self; 2]],
        limits: Limits,
        found: &mut Vec<Option<Separation>>,
    ) -> Result<()> {
        answer_each(pairs, found, |[a, b]| a.distance(*b, limits))
    }

    /// Fills `found` with the answer of [`sweep`](Self::sweep) for each pair.
    pub fn sweeps(
        pairs: &[[Self; 2]],
        limits: Limits,
        found: &mut Vec<Option<SweepHit>>,
    ) -> Result<()> {
        answer_each(pairs, found, |[a, b]| a.sweep(*b, limits))
    }
}
