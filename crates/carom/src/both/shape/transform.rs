//! New shapes from old: rounded, scaled, mirrored or placed.

use std::sync::{Arc, LazyLock};

use super::affine::Affine;
use super::column::Column;
use super::compound::Compound;
use super::convex::{Convex, Core};
use super::dim::{DIM, DVector, Vector, narrow, widen};
use super::math::Aabb;
use super::pieces::{Kind, Shape};
use super::recipe::Recipe;
use super::surface::Surface;
use crate::base::each::Each;
use crate::base::error::{Error, LARGEST, Result, finite, non_negative};

/// The hull that every turned box is a map of.
static CUBE: LazyLock<Core> = LazyLock::new(|| {
    let cube = Core::Cuboid { center: Vector::ZERO, half_extents: Vector::ONE };
    Core::hull_of(cube.corners().map(narrow).collect())
});

impl Shape {
    /// Every point within `radius` of this shape. The radius is added outside.
    pub fn rounded(&self, radius: f32) -> Result<Self> {
        if non_negative("radius", radius)? == 0.0 {
            return Ok(self.clone());
        }
        self.altered(Vector::ONE, radius)
    }

    fn grown(&self, radius: f32) -> Self {
        Self::new(match self.kind() {
            Kind::Convex(piece) => Kind::Convex(piece.rounded(radius)),
            Kind::Surface(surface) => {
                Kind::Surface(Surface { radius: surface.radius + radius, ..surface.clone() })
            }
            Kind::Compound(compound) => {
                let pieces = compound.pieces.iter().map(|piece| piece.rounded(radius));
                Kind::Compound(compound.with_pieces(pieces.collect()))
            }
            Kind::Lattice(own) => Kind::Lattice(own.altered(own.scale, own.radius + radius)),
        })
    }

    /// This shape stretched about its origin by a factor on each axis. A negative factor mirrors.
    ///
    /// The result is exact: a ball becomes an ellipsoid, and the parts of a compound move. A mesh, a
    /// polyline, a tile map, a height field or voxels share the original's memory, unless they are
    /// rounded and the scale uneven.
    pub fn scaled(&self, scale: impl Into<[f32; DIM]>) -> Result<Self> {
        let scale = self.checked_scale(scale.into())?;
        if scale == Vector::ONE {
            return Ok(self.clone());
        }
        self.altered(scale, 0.0)
    }

    /// What a [`Recipe::Altered`] makes.
    pub(super) fn alter(&self, scale: Vector, radius: f32) -> Result<Self> {
        let (shape, argument) = match (scale == Vector::ONE, non_negative("radius", radius)? == 0.0)
        {
            (true, true) => return Ok(self.clone()),
            (true, false) => (self.grown(radius), "radius"),
            (false, is_sharp) => {
                let scaled = self.stretched(self.checked_scale(scale.to_array())?);
                (if is_sharp { scaled } else { scaled.grown(radius) }, "scale")
            }
        };
        shape.made_by(argument, Recipe::Altered(self.clone(), scale, radius))
    }

    fn stretched(&self, scale: Vector) -> Self {
        let map = Affine::scaling(scale);
        Self::new(match self.kind() {
            Kind::Convex(piece) => Kind::Convex(piece.mapped(&map)),
            Kind::Surface(surface) if surface.radius == 0.0 || map.even_scale().is_some() => {
                let (facets, radius) = (surface.facets.clone(), surface.radius * scale.x.abs());
                Kind::Surface(Surface { facets, scale: surface.scale * scale, radius })
            }
            Kind::Surface(surface) => Kind::Compound(Compound::of_surface(surface, &map)),
            Kind::Compound(compound) => Kind::Compound(compound.mapped(&map)),
            Kind::Lattice(own)
                if own.radius == 0.0
                    || map.even_scale().is_some()
                    || own.pieces().next().is_none() =>
            {
                Kind::Lattice(own.altered(own.scale * scale, own.radius * scale.x.abs()))
            }
            Kind::Lattice(_) => Kind::Compound(Compound::of_cells(self).mapped(&map)),
        })
    }

    fn checked_scale(&self, scale: [f32; DIM]) -> Result<Vector> {
        let scale = Vector::from_array(finite("scale", scale)?);
        let (overall, bounds) = match self.kind() {
            Kind::Surface(surface) => (surface.scale * scale, self.local_bounds()),
            Kind::Lattice(lattice) => (lattice.size() * scale, self.local_bounds()),
            _ => (scale, self.pieces().fold(Aabb::EMPTY, |all, piece| all.union(piece.anchor()))),
        };
        let problem = if overall.abs().min_element() < LARGEST.recip() {
            format!("must not be zero or nearly zero on any axis, but is {scale}")
        } else if (bounds.magnitudes() * scale.abs()).max(overall.abs()).max_element() > LARGEST {
            format!("must keep the shape within ±{LARGEST:e}, but is {scale}")
        } else {
            return Ok(scale);
        };
        Err(Error::invalid("scale", problem))
    }
}

impl Convex {
    /// The bounds, or for a half-space the point that it passes through.
    fn anchor(&self) -> Aabb {
        match self.core {
            Core::HalfSpace { point, .. } => Aabb::from_points([point]),
            _ => self.local_bounds(),
        }
    }

    fn rounded(&self, radius: f32) -> Self {
        match self.core {
            Core::HalfSpace { point, normal } => Self {
                core: Core::HalfSpace { point: point + normal * radius, normal },
                radius: 0.0,
            },
            _ => Self { core: self.core.clone(), radius: self.radius + radius },
        }
    }

    pub(super) fn mapped(&self, map: &Affine) -> Self {
        if *map == Affine::IDENTITY {
            return self.clone();
        }
        match if self.radius == 0.0 { Some(0.0) } else { map.even_scale() } {
            Some(scale) => Self {
                core: self.core.mapped(map),
                radius: (f64::from(self.radius) * scale) as f32,
            },
            None => Self { core: self.stretched(*map), radius: 0.0 },
        }
    }
}

impl Core {
    pub(super) fn mapped(&self, map: &Affine) -> Self {
        match self {
            Self::Point(point) => Self::Point(map.point(*point)),
            Self::Segment(ends) => Self::Segment(ends.each(|end| map.point(end))),
            Self::Triangle(corners) => Self::Triangle(corners.each(|corner| map.point(corner))),
            Self::Cuboid { center, half_extents } if map.keeps_axes() => Self::Cuboid {
                center: map.point(*center),
                half_extents: narrow(map.linear.abs() * widen(*half_extents)),
            },
            Self::Cuboid { half_extents, .. } if half_extents.min_element() == 0.0 => {
                Self::hull_of(self.corners().map(narrow).collect()).mapped(map)
            }
            Self::Cuboid { center, half_extents } => {
                let cuboid = Affine { offset: widen(*center), ..Affine::scaling(*half_extents) };
                CUBE.mapped(&map.after(&cuboid))
            }
            Self::Hull(hull) => Self::Hull(Arc::new(hull.mapped(map))),
            Self::Shifted(hull, offset) => {
                let map = map.after(&Affine { offset: *offset, ..Affine::IDENTITY });
                Self::Hull(Arc::new(hull.mapped(&map)))
            }
            Self::Column(Column { top, floor }) if map.is_diagonal() => Self::Column(Column {
                top: top.each(|corner| map.point(corner)),
                floor: map.point(Vector::Y * floor).y,
            }),
            Self::Column(_) => Self::hull_of(self.corners().map(narrow).collect()).mapped(map),
            Self::Smooth(smooth) => smooth.mapped(map),
            Self::HalfSpace { point, normal } => Self::HalfSpace {
                point: map.point(*point),
                normal: narrow((map.for_normals() * widen(*normal)).normalize_or(DVector::X)),
            },
        }
    }
}
