//! What [`Bvh`] and [`SpatialHash`] offer to a caller with boxes of its own: checked input, and
//! the same queries under the same names.

use glam::Vec4;

use super::dim::{DIM, Vector, narrow, widen};
use super::grid::LEAST_CELL_SIZE;
use super::math::{Aabb, BoxCast, Ray};
use super::packed::Packed;
use super::{Bvh, Cell, Grid, SpatialHash};
use crate::base::error::{Error, LARGEST, Result, finite};

/// The item that a search of an index found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ItemHit {
    /// The index of its box.
    pub item: u32,
    /// The distance that the caller's test gave for it.
    pub distance: f32,
}

impl Bvh {
    /// A hierarchy whose items are the indices of `boxes`.
    pub fn new(boxes: &[Aabb]) -> Result<Self> {
        checked_boxes(boxes).map(Self::build)
    }

    /// Replaces `pairs` with each two items whose boxes overlap, once, the lower item first.
    pub fn pairs(&self, pairs: &mut Vec<[u32; 2]>) {
        pairs.clear();
        for (item, bounds) in self.leaves() {
            self.visit_overlaps(bounds, |other| {
                pairs.extend((item < other).then_some([item, other]));
                true
            });
        }
    }

    /// Replaces `items` with those whose box overlaps `region`.
    pub fn overlapping(&self, region: Aabb, items: &mut Vec<u32>) -> Result<()> {
        self.visit_overlaps(region.checked("region")?, collect_into(items));
        Ok(())
    }

    /// The first item that `ray` hits within `max_distance`, which may be infinite. Of several at
    /// one distance it is the lowest.
    ///
    /// `test` gives the distance to an item whose box the ray meets, or `None` to pass through it.
    /// For the boxes themselves, use [`Aabb::ray_distance`].
    pub fn cast_ray(
        &self,
        ray: Ray,
        max_distance: f32,
        test: impl FnMut(u32) -> Option<f32>,
    ) -> Result<Option<ItemHit>> {
        let (cast, mut best) = (cast_along(ray)?, Best::within(max_distance)?);
        self.visit_cast(cast, max_distance, best.keeper(test));
        Ok(best.hit)
    }

    /// The item nearest to `point` within `max_distance`, which may be infinite. Of several at one
    /// distance it is the lowest.
    ///
    /// `test` gives the distance to an item, which is no less than that to its box, or `None` to
    /// leave it out. For the boxes themselves, use [`Aabb::distance_to`].
    pub fn nearest(
        &self,
        point: impl Into<[f32; DIM]>,
        max_distance: f32,
        test: impl FnMut(u32) -> Option<f32>,
    ) -> Result<Option<ItemHit>> {
        let (region, mut best) = (region_at(point.into())?, Best::within(max_distance)?);
        self.visit_nearest(region, Vector::ONE, max_distance, best.keeper(test));
        Ok(best.hit)
    }
}

impl SpatialHash {
    /// Replaces the contents, and reuses the memory. The items are the indices of `boxes`.
    pub fn rebuild(&mut self, boxes: &[Aabb]) -> Result<()> {
        checked_boxes(boxes).map(|boxes| self.rebuild_from(boxes))
    }

    /// As [`Bvh::pairs`]. The order does not depend on the CPU or on the number of threads.
    pub fn pairs(&mut self, pairs: &mut Vec<[u32; 2]>) {
        pairs.clear();
        self.find_pairs(pairs);
    }

    /// As [`Bvh::overlapping`].
    pub fn overlapping(&self, region: Aabb, items: &mut Vec<u32>) -> Result<()> {
        self.visit_overlaps(region.checked("region")?, collect_into(items));
        Ok(())
    }

    /// As [`Bvh::cast_ray`].
    pub fn cast_ray(
        &self,
        ray: Ray,
        max_distance: f32,
        test: impl FnMut(u32) -> Option<f32>,
    ) -> Result<Option<ItemHit>> {
        let (cast, mut best) = (cast_along(ray)?, Best::within(max_distance)?);
        self.visit_cast(cast, max_distance, best.keeper(test));
        Ok(best.hit)
    }

    /// As [`Bvh::nearest`].
    pub fn nearest(
        &self,
        point: impl Into<[f32; DIM]>,
        max_distance: f32,
        test: impl FnMut(u32) -> Option<f32>,
    ) -> Result<Option<ItemHit>> {
        let (region, mut best) = (region_at(point.into())?, Best::within(max_distance)?);
        self.visit_nearest(region, max_distance, best.keeper(test));
        Ok(best.hit)
    }

    /// A grid at the cell size that the hash chose for most of its boxes, or at 1 if it is empty.
    pub fn grid(&self) -> Grid {
        Grid { cell_size: self.main_cell_size().unwrap_or(1.0).clamp(LEAST_CELL_SIZE, LARGEST) }
    }

    /// How many boxes touch a cell of any grid.
    pub fn count_in(&self, grid: Grid, cell: Cell) -> usize {
        let mut count = 0;
        self.visit_overlaps(grid.bounds(cell), |_| {
            count += 1;
            true
        });
        count
    }

    /// The cells of `grid` that touch both `region` and some box, each with its count of boxes.
    pub fn occupied_cells(
        &self,
        grid: Grid,
        region: Aabb,
    ) -> Result<impl Iterator<Item = (Cell, usize)>> {
        let cells = grid.cells_where(region.checked("region")?, |block| {
            let mut occupied = false;
            self.visit_overlaps(block, |_| {
                occupied = true;
                false
            });
            occupied
        });
        Ok(cells.map(move |cell| (cell, self.count_in(grid, cell))))
    }
}

fn checked_boxes(boxes: &[Aabb]) -> Result<&[Aabb]> {
    // Buckets and leaves are counted in 31 bits.
    const MOST: usize = 1 << 29;
    if boxes.len() > MOST {
        let problem = format_args!("may hold {MOST} boxes, but holds {}", boxes.len());
        return Err(Error::invalid("boxes", problem));
    }
    // With no early exit, the check runs in lanes. A NaN fails the order.
    let (mut all, mut in_order) = (Packed::EMPTY, Vec4::ZERO.cmple(Vec4::ZERO));
    for bounds in boxes.iter().copied().map(Packed::new) {
        (all, in_order) = (all.union(bounds), in_order & bounds.min.cmple(bounds.max));
    }
    if boxes.is_empty() || (in_order.all() && all.unpacked().is_acceptable()) {
        return Ok(boxes);
    }
    let index = boxes.iter().take_while(|bounds| bounds.is_acceptable()).count();
    let problem = format_args!("has a box at index {index} that {}", boxes[index].fault());
    Err(Error::invalid("boxes", problem))
}

fn cast_along(ray: Ray) -> Result<BoxCast> {
    let velocity = narrow(widen(ray.checked()?.direction).normalize());
    Ok(BoxCast { center: ray.origin, half_extents: Vector::ZERO, velocity })
}

fn region_at(point: [f32; DIM]) -> Result<Aabb> {
    finite("point", point).map(|point| Aabb::new(point, point))
}

fn collect_into(items: &mut Vec<u32>) -> impl FnMut(u32) -> bool {
    items.clear();
    |item| {
        items.push(item);
        true
    }
}

/// The nearest item so far.
struct Best {
    hit: Option<ItemHit>,
    limit: f32,
}

impl Best {
    fn within(max_distance: f32) -> Result<Self> {
        if max_distance >= 0.0 {
            return Ok(Self { hit: None, limit: max_distance });
        }
        let problem = format_args!("must be zero or more, but is {max_distance}");
        Err(Error::invalid("max_distance", problem))
    }

    fn keeper(&mut self, mut test: impl FnMut(u32) -> Option<f32>) -> impl FnMut(u32) -> f32 {
        move |item| {
            let best = (self.limit, self.hit.map_or(u32::MAX, |hit| hit.item));
            if let Some(distance) = test(item).filter(|&distance| (distance, item) < best) {
                *self = Self { hit: Some(ItemHit { item, distance }), limit: distance };
            }
            // A distance below zero, from inside an item, must not end the search.
            self.limit.max(0.0)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::brute::{self, cells_within, scenes};
    use super::super::testing::Random;
    use super::*;

    fn both(boxes: &[Aabb]) -> (Bvh, SpatialHash) {
        let mut hash = SpatialHash::default();
        hash.rebuild(boxes).unwrap();
        (Bvh::new(boxes).unwrap(), hash)
    }

    fn least(count: usize, test: impl Fn(u32) -> Option<f32>) -> Option<ItemHit> {
        let hit = |item| test(item).map(|distance| ItemHit { item, distance });
        (0..count as u32).filter_map(hit).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    #[test]
    fn both_indices_give_the_answers_of_brute_force() {
        let mut random = Random::new(1);
        for (name, boxes) in scenes().filter(|(_, boxes)| boxes.iter().all(Aabb::is_acceptable)) {
            let (bvh, mut hash) = both(&boxes);
            let mut pairs = [vec![[7, 7]], vec![[7, 7]]];
            bvh.pairs(&mut pairs[0]);
            hash.pairs(&mut pairs[1]);
            pairs.iter_mut().for_each(|pairs| pairs.sort_unstable());
            assert!(pairs[0] == brute::pairs(&boxes) && pairs[0] == pairs[1], "{name}");

            for _ in 0..20 {
                let ray = Ray::new(random.vector(30.0), random.vector(1e-3));
                let along = |item: u32| boxes[item as usize].ray_distance(ray);
                let first = Ok(least(boxes.len(), along));
                assert_eq!(bvh.cast_ray(ray, f32::INFINITY, along), first, "{name}");
                assert_eq!(hash.cast_ray(ray, f32::INFINITY, along), first, "{name}");

                let gap = |item: u32| Some(boxes[item as usize].distance_to(ray.origin));
                let nearest = Ok(least(boxes.len(), gap).filter(|hit| hit.distance <= 15.0));
                assert_eq!(bvh.nearest(ray.origin, 15.0, gap), nearest, "{name}");
                assert_eq!(hash.nearest(ray.origin, 15.0, gap), nearest, "{name}");
            }
        }
    }

    #[test]
    fn occupied_cells_and_their_counts_agree_with_brute_force() {
        let mut random = Random::new(2);
        let somewhere = |_| Aabb::around(random.vector(5.0), random.vector_between(0.2, 0.6));
        let boxes: Vec<_> = (0..100).map(somewhere).collect();
        let (_, hash) = both(&boxes);
        assert!((1.0..2.0).contains(&hash.grid().cell_size()));
        for grid in [hash.grid(), Grid::new(0.75).unwrap()] {
            let count = |cell| boxes.iter().filter(|b| b.overlaps(grid.bounds(cell))).count();
            let expected = cells_within(9).map(|cell| (cell, count(cell))).filter(|c| c.1 > 0);
            let everywhere = Aabb::around(Vector::ZERO, Vector::splat(1e9));
            let mut cells: Vec<_> = hash.occupied_cells(grid, everywhere).unwrap().collect();
            cells.sort_unstable();
            assert_eq!(cells, expected.collect::<Vec<_>>());
        }
    }

    #[test]
    fn bad_input_is_named_and_changes_nothing() {
        let unit = Aabb::around(Vector::ZERO, Vector::ONE);
        let (bvh, mut hash) = both(&[unit]);
        let mut items = vec![9];
        let inverted = Aabb { min: unit.max, max: unit.min };
        for bad in [inverted, Aabb::EMPTY, unit.grown(f32::NAN), unit.grown(2e9)] {
            let error = hash.rebuild(&[unit, unit, bad]).unwrap_err();
            assert!(error.to_string().starts_with("`boxes` has a box at index 2"), "{error}");
            assert_eq!(Bvh::new(&[unit, unit, bad]).unwrap_err(), error);
            assert!(bvh.overlapping(bad, &mut items).unwrap_err().to_string().contains("`region`"));
        }
        assert_eq!(items, [9]);
        hash.overlapping(unit, &mut items).unwrap();
        assert_eq!(items, [0]);

        let refusal = |result: Result<_>| result.unwrap_err().to_string();
        let still = Ray::new(Vector::ZERO, Vector::ZERO);
        assert!(refusal(hash.cast_ray(still, 1.0, |_| None)).contains("`direction`"));
        assert!(refusal(bvh.nearest(Vector::NAN, 1.0, |_| None)).contains("`point`"));
        assert!(refusal(hash.nearest(Vector::ZERO, f32::NAN, |_| None)).contains("`max_distance`"));
    }
}
