//! Meshes and polylines: two-sided facets behind a hierarchy that every scaled copy shares.

use std::sync::{Arc, OnceLock};

use glam::Vec4;

use super::convex::{Convex, Core};
use super::dim::{DIM, Vector};
use super::enclosed::enclosed;
use super::index::{Bvh, pack, unpack};
use super::math::{Aabb, BoxCast};
use super::moments::Moments;
use super::pieces::{Kind, Shape};
use super::solid::Cover;
use crate::base::lanes::Simd;

/// Covers the roundings in scaling a corner and unscaling a query, as a share of a coordinate.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

pub(super) struct Facets {
    pub(super) corners: Box<[[Vector; DIM]]>,
    pub(super) hierarchy: Bvh,
    pub(super) cover: OnceLock<Cover>,
    enclosed: OnceLock<Option<Moments>>,
}

impl Facets {
    /// The solid inside the facets, if they are closed.
    pub(super) fn enclosed(&self) -> Option<Moments> {
        *self.enclosed.get_or_init(|| enclosed(&self.corners, self.hierarchy.bounds()))
    }
}

/// Facets, scaled and then grown by a radius.
#[derive(Clone)]
pub(crate) struct Surface {
    pub(super) facets: Arc<Facets>,
    pub(crate) scale: Vector,
    pub(super) radius: f32,
}

impl Shape {
    /// A surface of one or more triangles, or in 2D segments.
    pub(crate) fn from_facets(corners: Box<[[Vector; DIM]]>) -> Self {
        let hierarchy = Bvh::from_boxes(corners.iter().map(|facet| Aabb::from_points(*facet)));
        let (cover, enclosed) = Default::default();
        let facets = Arc::new(Facets { corners, hierarchy, cover, enclosed });
        Self::new(Kind::Surface(Surface::bare(facets)))
    }

    /// The facets, if this is a mesh or a polyline that is not rounded.
    #[inline(always)]
    pub(crate) fn as_sharp_surface(&self) -> Option<&Surface> {
        match self.kind() {
            Kind::Surface(surface) if surface.radius == 0.0 => Some(surface),
            _ => None,
        }
    }

    /// The corners of a piece, if this is a mesh or a polyline.
    #[inline]
    pub(crate) fn facet_corners(&self, piece: u32) -> Option<[Vector; DIM]> {
        let Kind::Surface(surface) = self.kind() else { return None };
        (piece < surface.len()).then(|| surface.corners(piece))
    }
}

impl Surface {
    pub(super) fn bare(facets: Arc<Facets>) -> Self {
        Self { facets, scale: Vector::ONE, radius: 0.0 }
    }

    #[inline]
    pub(super) fn len(&self) -> u32 {
        self.facets.corners.len() as u32
    }

    #[inline(always)]
    pub(crate) fn unscaled_corners(&self, facet: u32) -> &[Vector; DIM] {
        &self.facets.corners[facet as usize]
    }

    #[inline(always)]
    pub(crate) fn corners(&self, facet: u32) -> [Vector; DIM] {
        let mut corners = *self.unscaled_corners(facet);
        corners.iter_mut().for_each(|corner| *corner *= self.scale);
        corners
    }

    /// Visits each bare facet that a ray may meet within `limit` times its direction. `visit`
    /// returns the new limit.
    #[inline(always)]
    pub(crate) fn visit_ray<S: Simd>(
        &self,
        simd: S,
        [mut origin, mut direction]: [Vec4; 2],
        limit: f32,
        visit: impl FnMut(u32) -> f32,
    ) {
        if self.scale != Vector::ONE {
            origin = pack(unpack(origin) / self.scale);
            direction = pack(unpack(direction) / self.scale);
        }
        self.facets.hierarchy.visit_ray(simd, [origin, direction], limit, visit);
    }

    #[inline]
    pub(super) fn piece(&self, index: u32) -> Convex {
        let facet = &self.corners(index)[..];
        let core = match DIM {
            2 => Core::Segment(std::array::from_fn(|i| facet[i])),
            _ => Core::Triangle(std::array::from_fn(|i| facet[i])),
        };
        Convex { core, radius: self.radius }
    }

    pub(super) fn bounds(&self) -> Aabb {
        let Aabb { min, max } = self.facets.hierarchy.bounds();
        Aabb::from_points([min * self.scale, max * self.scale]).grown(self.radius)
    }

    #[inline]
    fn is_plain(&self) -> bool {
        self.scale == Vector::ONE && self.radius == 0.0
    }

    /// The radius in the axes of the hierarchy, with room for rounding at any facet.
    #[inline]
    fn unscaled_margin(&self) -> Vector {
        let coordinates = self.facets.hierarchy.bounds().magnitudes();
        self.radius * (1.0 + ROUNDING) / self.scale.abs() + ROUNDING * coordinates
    }

    /// A box that meets the bare, unscaled facet of every piece that `region` meets.
    #[inline]
    pub(super) fn unscaled(&self, region: Aabb) -> Aabb {
        if self.is_plain() {
            return region;
        }
        let (a, b) = (region.min / self.scale, region.max / self.scale);
        let margin = self.unscaled_margin();
        Aabb { min: a.min(b) - margin, max: a.max(b) + margin }
    }

    /// As [`Self::unscaled`], at every time.
    #[inline]
    pub(super) fn unscaled_cast(&self, cast: BoxCast) -> BoxCast {
        if self.is_plain() {
            return cast;
        }
        let (center, half_extents) =
            (cast.center / self.scale, cast.half_extents / self.scale.abs());
        let margin = self.unscaled_margin() + ROUNDING * (center.abs() + half_extents);
        BoxCast {
            center,
            half_extents: half_extents + margin,
            velocity: cast.velocity / self.scale,
        }
    }
}
