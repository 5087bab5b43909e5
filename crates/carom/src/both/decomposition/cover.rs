//! Convex pieces that cover a mesh or a polyline, and stay near it.
//!
//! Each is the hull of the mesh within a region that is grown about a point not yet covered, and is
//! proven to stay within two skins of the mesh or of the solid inside it. Pieces may overlap, and a
//! hollow may be left deep inside, which nothing can reach.

use super::dim::{DIM, Vector, narrow, widen};
use super::error::{Obstacle, Target};
use super::feet::Feet;
use super::math::Aabb;
use super::outside::Outside;
use super::reduce::hull_within;
use super::region::Region;
use super::samples::{Sample, sample};
use super::shape::{Convex, Core, Cover, SKIN, Shape};
use crate::base::each::Each;

/// In skins: how far a face of a piece may fall short of its facets, and how far a corner may.
const SHORTFALL: (f32, f32) = (0.6, 0.9);

/// A piece with more corners than this is slow to collide, and is grown again to this share of its
/// reach. None has more than the third figure, but for its tips.
const CORNERS: (usize, f32, usize) = (48, 0.7, 256);

/// Regions that are grown for each piece, and about how many samples judge them.
const TRIES: usize = 3;
const JUDGES: usize = 1000;

/// In skins: the rounding that a region has room for as it is.
const SPARE: f32 = 0.2;

/// Times that a region is grown again after its piece has strayed.
const MENDINGS: usize = 8;

/// Past this many pieces each has one try, within this many skins of its seed. That bounds the time.
const MANY: (usize, f32) = (400, 10.0);

/// Each piece comes with one of the facets that it covers.
pub(super) fn cover(surface: &Shape) -> Cover {
    let bounds = surface.local_bounds();
    // Far from its origin, a small mesh cannot be cut more finely than its corners are rounded.
    let skin = (SKIN * surface.size()).max(16.0 * f32::EPSILON * bounds.magnitudes().max_element());
    let facets: Vec<_> =
        (0..surface.piece_count()).filter_map(|facet| surface.facet_corners(facet)).collect();
    let target = Target { surface, outside: Outside::new(&facets, bounds, skin), skin };
    let feet = Feet::of(facets.as_flattened(), skin);
    let mut coverer =
        Coverer { target, feet, samples: Vec::new(), obstacles: Vec::new(), left: Vec::new() };
    if let Ok(whole) = coverer.proven(coverer.hull_of(facets.as_flattened())) {
        return Box::new([(whole, 0)]);
    }
    (coverer.samples, coverer.obstacles) = sample(&facets, &coverer.target);
    coverer.run()
}

struct Coverer<'a> {
    target: Target<'a>,
    feet: Feet,
    samples: Vec<Sample>,
    obstacles: Vec<Obstacle>,
    /// Memory to reuse.
    left: Vec<Obstacle>,
}

impl Coverer<'_> {
    fn run(mut self) -> Cover {
        let (mut open, mut pieces) = (self.samples.clone(), Vec::new());
        while !open.is_empty() {
            let (tries, reach) = match pieces.len() < MANY.0 {
                true => (TRIES, 2.0 / SKIN * self.target.skin),
                false => (1, MANY.1 * self.target.skin),
            };
            let (place, region) = self.best_region(&open, tries, reach);
            let seed = open.swap_remove(place);
            let (core, region) = self.piece_in(region, seed.point, reach);
            open.retain(|own| !region.holds(own.point));
            pieces.push((core, seed, region));
        }
        self.without_idle(pieces)
    }

    fn grow(&mut self, seed: Vector, reach: f32) -> Region {
        let is_near = |own: &&Obstacle| {
            (own.point - seed).abs().max_element() <= reach + 2.0 * self.target.skin
        };
        self.left.clear();
        self.left.extend(self.obstacles.iter().filter(is_near));
        Region::around(seed, reach, &mut self.left, self.target.skin)
    }

    /// Of some seeds that are spread over what is `open`, the one whose region holds most of that.
    fn best_region(&mut self, open: &[Sample], tries: usize, reach: f32) -> (usize, Region) {
        let judges = || open.iter().step_by(open.len().div_ceil(JUDGES));
        let (mut best, tries) = ((0, 0, Region::default()), tries.min(open.len().div_ceil(8)));
        for index in 0..tries {
            let place = (2 * index + 1) * open.len() / (2 * tries);
            let region = self.grow(open[place].point, reach);
            let count = judges().filter(|own| region.holds(own.point)).count();
            if count >= best.0 {
                best = (count, place, region);
            }
        }
        (best.1, best.2)
    }

    /// The piece of a region, and what is left of the region once that is proven.
    fn piece_in(&mut self, mut region: Region, seed: Vector, mut reach: f32) -> (Core, Region) {
        for round in 0..MENDINGS {
            let (mut hull, mut shrunk) = (self.hull_in(&region, seed), 0.0);
            // Shrinking makes room for the rounding, and may call for more. A skin is the most.
            while self.target.rounding_of(&hull) > shrunk + SPARE * self.target.skin {
                region.shrink(self.target.rounding_of(&hull) - shrunk);
                (shrunk, hull) = (self.target.rounding_of(&hull), self.hull_in(&region, seed));
            }
            if round < MENDINGS / 2 && hull.corners().count() > CORNERS.0 {
                let from_seed = hull.corners().map(|own| (narrow(own) - seed).abs().max_element());
                reach = CORNERS.1 * from_seed.fold(0.0, f32::max);
            } else {
                match self.proven(hull) {
                    Ok(hull) => return (hull, region),
                    Err(stray) => self.obstacles.push(stray),
                }
            }
            region = self.grow(seed, reach);
        }
        // All of this one is within a skin of the seed.
        let reach = self.target.skin / (DIM as f32).sqrt();
        let region = Region::around(seed, reach, &mut Vec::new(), self.target.skin);
        (self.hull_in(&region, seed), region)
    }

    fn hull_in(&self, region: &Region, seed: Vector) -> Core {
        let held = self.samples.iter().map(|own| own.point).filter(|&own| region.holds(own));
        let bounds = Aabb::from_points(held.chain([seed])).grown(2.0 * self.target.skin);
        let (surface, mut points) = (self.target.surface, vec![seed]);
        surface.visit_overlaps(bounds, |facet| {
            points
                .extend(surface.facet_corners(facet).into_iter().flat_map(|own| region.clip(own)));
            true
        });
        self.hull_of(&points)
    }

    /// A hull of few corners. A sharp tip can be far from one and still near the plane of each face.
    fn hull_of(&self, points: &[Vector]) -> Core {
        // Far from its origin the skin may be thicker than the mesh.
        let [slack, tip] =
            [SHORTFALL.0, SHORTFALL.1].each(|own| own * (SKIN * self.target.surface.size()));
        let piece = Convex { core: hull_within(points, CORNERS.2, slack), radius: 0.0 };
        let mut corners = self.feet.corners_among(points, slack);
        corners.extend(points.iter().filter(|&&own| !piece.reaches(widen(own), tip)));
        if corners.is_empty() {
            return piece.core;
        }
        corners.extend(piece.core.corners().map(narrow));
        Core::hull_of(corners)
    }

    /// The hull, lifted off the feet if it will be rounded; or else where it strays.
    fn proven(&self, hull: Core) -> Result<Core, Obstacle> {
        self.target.stray_of(&hull).map_or(Ok(()), Err)?;
        Ok(self.feet.lift(hull, &self.target))
    }

    /// Drops, from the last, each piece that holds nothing of its own.
    fn without_idle(&self, mut pieces: Vec<(Core, Sample, Region)>) -> Cover {
        if pieces.len() <= MANY.0 {
            let held = |region: &Region| -> Vec<usize> {
                (0..self.samples.len())
                    .filter(|&own| region.holds(self.samples[own].point))
                    .collect()
            };
            let all: Vec<_> = pieces.iter().map(|own| held(&own.2)).collect();
            let mut counts = vec![0_u16; self.samples.len()];
            all.iter().flatten().for_each(|&own| counts[own] += 1);
            for (index, held) in all.iter().enumerate().rev() {
                if !held.is_empty() && held.iter().all(|&own| counts[own] > 1) {
                    held.iter().for_each(|&own| counts[own] -= 1);
                    pieces.remove(index);
                }
            }
        }
        pieces.into_iter().map(|(core, seed, _)| (core, seed.facet)).collect()
    }
}
