//! From the solid pixels of one frame to its figure.

use carom::d2::Shape;
use carom::glam::DVec2;

use super::figure::Figure;
use super::lattice::{self, Ring};
use super::mask::Mask;
use super::untangle::{self, LEAST_TOLERANCE};
use super::{Form, Tracer, budget, contour, hull, pieces, triangulate};
use crate::error::Result;

/// The default tolerance, as a share of area over perimeter. The share of the area that is lost is
/// then much the same for a frame of any size.
const SHARE_OF_THICKNESS: f64 = 0.16;
/// The bounds of the default tolerance, in pixels. Under one, every step of a staircase stays.
const DEFAULT_TOLERANCES: [f64; 2] = [1.0, 16.0];
/// The default least area of an island or a hole, in squares of the tolerance.
const SPECK: f64 = 4.0;
/// The default tolerance shrinks by [`TIGHTENING`] until intersection over union is this good.
const WANTED_FIT: f64 = 0.92;
const TIGHTENING: f64 = 0.75;
/// A frame under this many pixels is mostly edge, and one pixel counts for much. It may fit worse.
const SMALL: u64 = 1000;
const WANTED_FIT_IF_SMALL: f64 = 0.85;
/// Slivers are those thinner than this share of the default tolerance.
const WELD_SHARE: f64 = 0.9;
/// The most pixels welded by default, which is what Box2D welds at 100 pixels to the metre.
const MOST_WELD: f64 = 2.0;
const DEFAULT_MAX_VERTICES: usize = 8;

pub(super) fn figure(mask: &Mask, tracer: &Tracer) -> Result<Figure> {
    let rings = contour::rings(mask)?;
    if rings.is_empty() {
        return Ok(Figure { blank: true, ..Figure::default() });
    }
    let areas: Vec<_> = rings.iter().map(|ring| lattice::area(&snapped(ring)).abs()).collect();
    let silhouette = Silhouette { mask, rings, areas, tracer };
    let tolerance = tracer.tolerance.unwrap_or_else(|| silhouette.default_tolerance());
    match tracer.form {
        Form::Pieces => silhouette.fitted(tolerance, Silhouette::pieces),
        Form::Outline => silhouette.outlined(tolerance),
        Form::Hull | Form::Box | Form::Circle => silhouette.enclosed(tolerance),
    }
}

fn snapped(ring: &Ring) -> Ring {
    ring.iter().map(|point| point.snapped()).collect()
}

struct Silhouette<'a> {
    mask: &'a Mask,
    rings: Vec<Ring>,
    /// Within each ring, whatever holes or islands it has. So a speck's contents are specks too.
    areas: Vec<f64>,
    tracer: &'a Tracer,
}

impl Silhouette<'_> {
    fn default_tolerance(&self) -> f64 {
        let edges = self.rings.iter().flat_map(|ring| lattice::edges(ring));
        let perimeter: f64 = edges.map(|(a, b)| (b - a).in_pixels().abs().element_sum()).sum();
        let [least, most] = DEFAULT_TOLERANCES;
        (SHARE_OF_THICKNESS * self.mask.count() as f64 / perimeter).clamp(least, most)
    }

    /// The rings that are not specks. By default the largest never is one.
    fn kept(&self, tolerance: f64) -> Vec<&Ring> {
        let largest = self.areas.iter().copied().fold(0.0, f64::max);
        let least = self.tracer.min_area.unwrap_or((SPECK * tolerance * tolerance).min(largest));
        let rings = self.rings.iter().zip(&self.areas);
        rings.filter(|&(_, &area)| area >= least).map(|(ring, _)| ring).collect()
    }

    /// Makes the figure, and tightens a tolerance that was not asked for until it fits well.
    fn fitted(
        &self,
        mut tolerance: f64,
        make: impl Fn(&Self, f64) -> Result<Figure>,
    ) -> Result<Figure> {
        let mut best = make(self, tolerance)?;
        if self.tracer.tolerance.is_some() {
            return Ok(best);
        }
        // Specks that the caller chose to drop are no reason to tighten.
        let reference = self.tracer.min_area.map(|_| {
            let kept = self.kept(0.0).into_iter().map(|ring| lattice::in_pixels(&snapped(ring)));
            self.mask.fit(&kept.collect::<Vec<_>>())
        });
        let wanted = if self.mask.count() < SMALL { WANTED_FIT_IF_SMALL } else { WANTED_FIT };
        let wanted = wanted * reference.unwrap_or(1.0);
        let mut best_fit = self.mask.fit(&best.polygons);
        while best_fit < wanted && tolerance > 0.0 {
            tolerance *= TIGHTENING;
            if tolerance < LEAST_TOLERANCE {
                tolerance = 0.0;
            }
            let figure = make(self, tolerance)?;
            let fit = self.mask.fit(&figure.polygons);
            if fit > best_fit {
                (best, best_fit) = (figure, fit);
            }
        }
        if best_fit < wanted {
            let percent = (100.0 * best_fit).floor();
            let problem = "parts of it are thinner than Box2D can hold at this scale";
            best.warnings.push(format!("it fits only {percent}%: {problem}"));
        }
        Ok(best)
    }

    fn pieces(&self, tolerance: f64) -> Result<Figure> {
        let Tracer { max_vertices, for_box2d, .. } = *self.tracer;
        let at_scale = self.tracer.box2d_weld();
        let by_default = (WELD_SHARE * tolerance).max(at_scale).min(MOST_WELD);
        let weld = if self.tracer.tolerance.is_none() { by_default } else { 0.0 };
        let weld = if for_box2d { weld.max(at_scale) } else { weld };

        let rings = untangle::simplified(&self.kept(tolerance), tolerance)?;
        let triangles = triangulate::triangles(&rings)?;
        let polygons =
            pieces::convex(&triangles, max_vertices.unwrap_or(DEFAULT_MAX_VERTICES), weld);
        Ok(Figure { polygons, ..Figure::default() })
    }

    fn outlined(&self, tolerance: f64) -> Result<Figure> {
        let in_pixels = |rings: &[Ring]| Figure {
            polygons: rings.iter().map(|ring| lattice::in_pixels(ring)).collect(),
            ..Figure::default()
        };
        let mut figure = match self.tracer.max_vertices {
            Some(budget) => {
                // Exact rings can touch themselves, and then have no vertex that is free to go.
                let kept = self.kept(tolerance);
                let mut rings = untangle::simplified(&kept, tolerance)?;
                if rings.iter().any(|ring| ring.len() > budget) {
                    if tolerance < LEAST_TOLERANCE {
                        rings = kept.into_iter().cloned().collect();
                    }
                    rings = budget::within(&rings, budget)?;
                }
                in_pixels(&rings)
            }
            None => self.fitted(tolerance, |this, tolerance| {
                Ok(in_pixels(&untangle::simplified(&this.kept(tolerance), tolerance)?))
            })?,
        };
        let is_hole = |ring: &mut Vec<DVec2>| hull::twice_area(ring) < 0.0;
        figure.holes = figure.polygons.extract_if(.., is_hole).collect();
        Ok(Figure { outlined: true, ..figure })
    }

    fn enclosed(&self, tolerance: f64) -> Result<Figure> {
        let corners = self.kept(tolerance).into_iter().flatten();
        let hull = hull::of(corners.map(|point| point.snapped().in_pixels()).collect());
        let mut figure = Figure::default();
        if hull.is_empty() {
            return Ok(figure);
        }
        match self.tracer.form {
            Form::Box => {
                let min = hull.iter().copied().fold(DVec2::INFINITY, DVec2::min);
                let max = hull.iter().copied().fold(DVec2::NEG_INFINITY, DVec2::max);
                figure.polygons.push(vec![min, min.with_x(max.x), max, min.with_y(max.y)]);
            }
            Form::Circle => {
                let points = hull.iter().map(|point| point.as_vec2());
                let center = Shape::convex(points)?.bounding_sphere().center.as_dvec2();
                let radius = hull.iter().map(|point| point.distance(center)).fold(0.0, f64::max);
                figure.circle = Some((center, radius));
            }
            _ => {
                let budget = self.tracer.vertex_budget().unwrap_or(usize::MAX);
                figure.polygons.push(hull::circumscribed(&hull, tolerance, budget));
            }
        }
        Ok(figure)
    }
}
