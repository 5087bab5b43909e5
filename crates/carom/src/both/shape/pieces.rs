//! The shape type, and how a query finds the pieces of one.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::affine::Affine;
use super::compound::Compound;
use super::convex::{Convex, Core};
use super::dim::{Vector, widen};
use super::index::Bvh;
use super::lattice::Lattice;
use super::material::Material;
use super::math::{Aabb, BoxCast, Pose};
use super::moments::Moments;
use super::recipe::Origin;
use super::sphere::{Sphere, furthest_from};
use super::surface::Surface;
use crate::base::error::Result;

/// Something to collide with, in its own axes.
///
/// A shape is checked when it is made and never changes. A clone shares its memory, so one shape
/// can serve any number of bodies.
#[derive(Clone)]
pub struct Shape(Arc<Shared>);

struct Shared {
    kind: Kind,
    bounds: Aabb,
    inner_radius: f32,
    bounded: bool,
    // These read every piece, which scaling a mesh should not wait for.
    sphere: OnceLock<Sphere>,
    moments: OnceLock<Moments>,
    digest: OnceLock<u64>,
    fingerprint: OnceLock<u64>,
    origin: OnceLock<Box<Origin>>,
    solid: OnceLock<Result<Shape>>,
}

pub(super) enum Kind {
    Convex(Convex),
    Surface(Surface),
    Compound(Compound),
    Lattice(Lattice),
}

impl Shape {
    pub(super) fn new(kind: Kind) -> Self {
        let (bounds, pieces) = match &kind {
            Kind::Convex(piece) => (piece.local_bounds(), std::slice::from_ref(piece)),
            Kind::Surface(surface) => (surface.bounds(), &[surface.piece(0)][..]),
            Kind::Compound(compound) => (compound.hierarchy.bounds(), &compound.pieces[..]),
            Kind::Lattice(lattice) => (lattice.bounds(), &[][..]),
        };
        let inner_radius = match &kind {
            Kind::Lattice(lattice) => lattice.inner_radius(),
            _ => pieces.iter().map(Convex::inner_radius).fold(f32::INFINITY, f32::min),
        };
        let bounded = !pieces.iter().any(|piece| matches!(piece.core, Core::HalfSpace { .. }));
        let (origin, sphere, moments, digest, fingerprint, solid) = Default::default();
        Self(Arc::new(Shared {
            kind,
            bounds,
            inner_radius,
            bounded,
            origin,
            sphere,
            moments,
            digest,
            fingerprint,
            solid,
        }))
    }

    /// A box that holds the shape at `pose`: the smallest one, if the shape is convex.
    ///
    /// The box of a half-space is finite, and holds every coordinate that is accepted.
    #[inline]
    pub fn bounds(&self, pose: impl Into<Pose>) -> Aabb {
        match self.kind() {
            Kind::Convex(piece) => piece.bounds(pose.into()),
            _ if self.is_bounded() => self.0.bounds.at(pose.into()),
            _ => Aabb::EVERYTHING,
        }
    }

    /// A ball that holds the shape, in its own axes. It is the smallest or close to it.
    #[inline]
    pub fn bounding_sphere(&self) -> Sphere {
        *self.0.sphere.get_or_init(|| self.find_sphere())
    }

    /// A number that only this shape and its clones have, for as long as one of them lives. A
    /// renderer can keep one vertex buffer for each.
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    fn find_sphere(&self) -> Sphere {
        match self.kind() {
            _ if !self.is_bounded() => Sphere::EVERYTHING,
            Kind::Convex(piece) if !matches!(piece.core, Core::Triangle(_)) => piece.sphere(),
            Kind::Lattice(_) => {
                let Aabb { min, max } = self.0.bounds;
                Sphere::around_points([min, max].into_iter().map(widen))
            }
            _ => Sphere::around(
                |center| furthest_from(center, self.pieces().map(|piece| piece.far_point(center))),
                |center| {
                    let reach = |piece: Cow<Convex>| piece.reach_from(&Affine::IDENTITY, center);
                    self.pieces().map(reach).fold(0.0, f64::max)
                },
            ),
        }
    }

    pub(super) fn moments(&self) -> Moments {
        *self.0.moments.get_or_init(|| self.find_moments())
    }

    /// A hash of its geometry.
    pub(crate) fn digest(&self) -> u64 {
        *self.0.digest.get_or_init(|| self.find_digest())
    }

    /// A hash of how it was made, by which a snapshot names it.
    #[inline]
    pub(crate) fn fingerprint(&self) -> u64 {
        *self.0.fingerprint.get_or_init(|| self.find_fingerprint())
    }

    /// Keeps what `make` gives, which must not hold this shape.
    pub(super) fn once_solid(&self, make: impl FnOnce() -> Result<Self>) -> Result<Self> {
        self.0.solid.get_or_init(make).clone()
    }

    /// The hierarchy over the pieces, with the scale and then the radius that give their boxes.
    #[inline]
    pub(crate) fn hierarchy(&self) -> Option<(&Bvh, Vector, f32)> {
        match self.kind() {
            Kind::Surface(own) => Some((&own.facets.hierarchy, own.scale, own.radius)),
            Kind::Compound(own) if self.is_bounded() => Some((&own.hierarchy, Vector::ONE, 0.0)),
            _ => None,
        }
    }

    pub(super) fn origin(&self) -> &OnceLock<Box<Origin>> {
        &self.0.origin
    }

    #[inline]
    pub(super) fn kind(&self) -> &Kind {
        &self.0.kind
    }

    /// Whether it holds no half-space. Only then is its box small enough for a spatial hash.
    #[inline]
    pub fn is_bounded(&self) -> bool {
        self.0.bounded
    }

    #[inline]
    pub(crate) fn local_bounds(&self) -> Aabb {
        self.0.bounds
    }

    /// The longest side of the local bounds.
    #[inline]
    pub(crate) fn size(&self) -> f32 {
        (self.0.bounds.max - self.0.bounds.min).max_element()
    }

    /// The radius of a ball that fits inside each of the pieces.
    #[inline]
    pub(crate) fn inner_radius(&self) -> f32 {
        self.0.inner_radius
    }

    #[inline]
    pub(crate) fn as_convex(&self) -> Option<&Convex> {
        match self.kind() {
            Kind::Convex(piece) => Some(piece),
            _ => None,
        }
    }

    /// Pieces are numbered below this. A lattice counts its empty cells too.
    #[inline]
    pub(crate) fn piece_count(&self) -> u32 {
        match self.kind() {
            Kind::Convex(_) => 1,
            Kind::Surface(surface) => surface.len(),
            Kind::Compound(compound) => compound.pieces.len() as u32,
            Kind::Lattice(lattice) => lattice.piece_count(),
        }
    }

    #[inline]
    pub(crate) fn piece(&self, index: u32) -> Cow<'_, Convex> {
        match self.kind() {
            Kind::Convex(piece) => Cow::Borrowed(piece),
            Kind::Surface(surface) => Cow::Owned(surface.piece(index)),
            Kind::Compound(compound) => Cow::Borrowed(&compound.pieces[index as usize]),
            Kind::Lattice(lattice) => Cow::Owned(lattice.piece(index)),
        }
    }

    pub(crate) fn pieces(&self) -> impl Iterator<Item = Cow<'_, Convex>> {
        self.piece_indices().map(|index| self.piece(index))
    }

    pub(crate) fn piece_indices(&self) -> impl Iterator<Item = u32> {
        let sparse = self.as_lattice().map(Lattice::pieces);
        (0..if sparse.is_some() { 0 } else { self.piece_count() })
            .chain(sparse.into_iter().flatten())
    }

    /// The outward direction of the only solid side of a one-way tile.
    #[inline]
    pub(crate) fn solid_side(&self, piece: u32) -> Option<Vector> {
        match self.kind() {
            Kind::Lattice(lattice) => lattice.solid_side(piece),
            Kind::Compound(compound) => compound.solid_side(piece),
            Kind::Convex(_) | Kind::Surface(_) => None,
        }
    }

    /// The material of a piece that comes from a cell which has one.
    #[inline]
    pub(crate) fn material(&self, piece: u32) -> Option<&Material> {
        match self.kind() {
            Kind::Lattice(lattice) => lattice.material(piece),
            Kind::Compound(compound) => compound.material(piece),
            Kind::Convex(_) | Kind::Surface(_) => None,
        }
    }

    /// The number of the triangle, segment, cell or part that a piece came from, as the user gave it.
    #[inline]
    pub(crate) fn part_of(&self, piece: u32) -> u32 {
        match self.kind() {
            Kind::Compound(compound) => compound.parts[piece as usize],
            Kind::Lattice(lattice) => lattice.part_of(piece),
            _ => piece,
        }
    }

    /// The highest number that `part_of` gives.
    pub(crate) fn last_part(&self) -> u32 {
        match self.kind() {
            Kind::Compound(compound) => compound.parts.iter().copied().max().unwrap_or(0),
            _ => self.part_of(self.piece_count().saturating_sub(1)),
        }
    }

    /// Visits every piece that may meet `region`, until `visit` returns false.
    #[inline]
    pub(crate) fn visit_overlaps(&self, region: Aabb, mut visit: impl FnMut(u32) -> bool) {
        let (hierarchy, region) = match self.kind() {
            Kind::Convex(_) => {
                visit(0);
                return;
            }
            Kind::Surface(surface) => (&surface.facets.hierarchy, surface.unscaled(region)),
            Kind::Compound(compound) => (&compound.hierarchy, region),
            Kind::Lattice(lattice) => {
                let mut visit = |piece| if visit(piece) { 0.0 } else { -1.0 };
                return lattice.visit_nearest(region, 0.0, &mut visit);
            }
        };
        hierarchy.visit_overlaps(region, visit);
    }

    /// Visits every piece that `cast` may meet by the time `limit`. `visit` returns the new limit,
    /// or a negative number to stop.
    #[inline]
    pub(crate) fn visit_cast(&self, cast: BoxCast, limit: f32, mut visit: impl FnMut(u32) -> f32) {
        let (hierarchy, cast) = match self.kind() {
            Kind::Convex(_) => {
                visit(0);
                return;
            }
            Kind::Surface(surface) => (&surface.facets.hierarchy, surface.unscaled_cast(cast)),
            Kind::Compound(compound) => (&compound.hierarchy, cast),
            Kind::Lattice(lattice) => return lattice.visit_cast(cast, limit, &mut visit),
        };
        hierarchy.visit_cast(cast, limit, visit);
    }

    /// Visits every piece that may be within `limit` of `region`. `visit` returns the new limit,
    /// or a negative number to stop.
    #[inline]
    pub(crate) fn visit_nearest(
        &self,
        region: Aabb,
        limit: f32,
        mut visit: impl FnMut(u32) -> f32,
    ) {
        let (hierarchy, region, weights) = match self.kind() {
            Kind::Convex(_) => {
                visit(0);
                return;
            }
            Kind::Surface(surface) => {
                (&surface.facets.hierarchy, surface.unscaled(region), surface.scale.abs())
            }
            Kind::Compound(compound) => (&compound.hierarchy, region, Vector::ONE),
            Kind::Lattice(lattice) => return lattice.visit_nearest(region, limit, &mut visit),
        };
        hierarchy.visit_nearest(region, weights, limit, visit);
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shape = f.debug_struct("Shape");
        shape.field("pieces", &self.piece_count()).field("bounds", &self.0.bounds);
        shape.finish_non_exhaustive()
    }
}
