//! Mass, centre of mass and inertia.

use super::compound::Sheet;
use super::convex::{Convex, Core};
use super::dim::{DIM, DVector, Inertia, Vector, narrow, widen};
use super::moments::{Moments, facet_normal};
use super::pieces::{Kind, Shape};
use super::rounding;
use super::smooth::directions;
use crate::base::each::Each;
use crate::base::error::{Error, Result, positive_amount};

/// A smooth core with a radius of its own is weighed as the hull of its support points, toward a
/// grid with this many steps along each edge of a cube.
const WEIGHING_STEPS: usize = if DIM == 2 { 256 } else { 32 };

/// How a solid shape resists being pushed and turned.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MassProperties {
    /// Density times volume, or in 2D times area.
    pub mass: f32,
    /// The centre of mass, in the shape's axes.
    pub center: Vector,
    /// The inertia about the centre of mass, in the shape's axes.
    pub inertia: Inertia,
}

impl Shape {
    /// The mass properties of this shape at an even `density`.
    ///
    /// They are exact, except to within 1% for a cylinder, a cone or a stretched radius that has
    /// then been rounded. A closed mesh or polyline counts as the solid inside it, and an open one
    /// as a sheet as thick as its rounding. Where the parts of a compound overlap, both count.
    ///
    /// A shape with no volume, or with no bounds, is refused.
    pub fn mass_properties(&self, density: f32) -> Result<MassProperties> {
        let density = f64::from(positive_amount("density", density)?);
        if !self.is_bounded() {
            return Err(Error::invalid("shape", "has no mass, as a half-space has no bounds"));
        }
        let moments = self.moments();
        let Some(center) = moments.centroid() else {
            return Err(Error::invalid("shape", "has no mass, as it has no volume; add a radius"));
        };
        let central = moments.moved(-center) * density;
        let (mass, inertia) = (central.volume as f32, rounding::inertia(central.second));
        if !mass.is_normal() || !inertia.is_finite() {
            let problem = format_args!(
                "gives this shape a mass of {:e}, too extreme to compute with; use other units",
                central.volume
            );
            return Err(Error::invalid("density", problem));
        }
        Ok(MassProperties { mass, center: narrow(center), inertia })
    }

    pub(super) fn find_moments(&self) -> Moments {
        match self.kind() {
            Kind::Convex(_) | Kind::Lattice(_) => {
                // Rounded voxels overlap, and each counts.
                let is_sharp = self.as_lattice().is_some_and(|lattice| lattice.radius == 0.0);
                let shape = if is_sharp { &self.merged() } else { self };
                shape.pieces().map(|piece| piece.solid_moments()).sum()
            }
            Kind::Surface(surface) => Sheet::of(surface).moments(&surface.piece(0)),
            Kind::Compound(compound) => {
                let weigh = |sheet: &Sheet| sheet.moments(&compound.pieces[sheet.pieces.start]);
                let lone = compound.lone_pieces().map(Convex::solid_moments);
                lone.chain(compound.sheets.iter().map(weigh)).sum()
            }
        }
    }
}

impl Sheet {
    /// Any one `piece` of the sheet tells how thick it is.
    fn moments(&self, piece: &Convex) -> Moments {
        if let Some(inside) = self.facets.enclosed() {
            return inside.mapped(&self.map);
        }
        let thickness = 2.0 * f64::from(piece.inner_radius());
        let slab = |facet: &[Vector; DIM]| {
            let corners = facet.each(|corner| self.map.apply(widen(corner)));
            let (normal, length) = facet_normal(corners).normalize_and_length();
            let across = normal * thickness;
            let area = length / (DIM - 1) as f64;
            Moments::simplex(&corners, area).extruded(across).moved(-0.5 * across)
        };
        let skin: Moments = self.facets.corners.iter().map(slab).sum();
        if skin.volume > 0.0 {
            return skin;
        }
        // Every facet is degenerate, so that the rounding is all there is.
        let corners = self.facets.corners.as_flattened().iter().map(|&c| self.map.point(c));
        Convex { core: Core::hull_of(corners.collect()), radius: piece.inner_radius() }
            .solid_moments()
    }
}

impl Convex {
    pub(super) fn solid_moments(&self) -> Moments {
        match &self.core {
            Core::HalfSpace { .. } => Moments::ZERO,
            Core::Hull(hull) if self.radius == 0.0 => hull.moments(),
            Core::Shifted(hull, offset) if self.radius == 0.0 => hull.moments().moved(*offset),
            Core::Column(column) if self.radius == 0.0 => column.moments(),
            Core::Smooth(smooth) if self.radius == 0.0 => smooth.moments(),
            Core::Cuboid { center, half_extents } if self.radius == 0.0 => {
                let edges = DVector::AXES.each(|axis| axis * widen(2.0 * half_extents));
                let corner = Moments::simplex(&[-widen(*half_extents)], 1.0);
                edges.into_iter().fold(corner, Moments::extruded).moved(widen(*center))
            }
            Core::Smooth(smooth) => {
                self.rounded_hull(directions(WEIGHING_STEPS).map(|toward| smooth.rim(toward)))
            }
            core => self.rounded_hull(core.corners()),
        }
    }

    /// Builds the hull anew, as rounding may have left a mapped one with edges of no length.
    fn rounded_hull(&self, points: impl Iterator<Item = DVector>) -> Moments {
        let origin = widen(self.sphere().center);
        let core = Core::hull_of(points.map(|point| narrow(point - origin)).collect());
        rounding::rounded(&core, self.radius.into()).moved(origin)
    }
}
