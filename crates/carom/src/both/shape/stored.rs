//! A shape as bytes: its recipe, from which the constructors make it again with the same bits.
//!
//! So a stranger's shape passes the checks that any other does, and no inner layout is a format.

use super::convex::{Convex, Core};
use super::dim::{DIM, Vector};
use super::lattice::Lattice;
use super::material::{Combine, Material, MaterialSettings};
use super::math::Pose;
use super::pieces::{Kind, Shape};
use super::recipe::Recipe;
use super::{checked_points, shapes};
use crate::base::codec::{
    Read, Reader, Stored, checksum, choice, damaged, plain, record, write_list,
};
use crate::base::error::finite;

/// Bytes that a piece of a compound takes, with its share of the hierarchy, and that a corner of
/// its hull does.
const PIECE: usize = 192;
const CORNER: usize = 96;

/// What a shape's record begins with.
#[derive(Clone, Copy)]
enum Tag {
    Ball,
    Cuboid,
    Capsule,
    Convex,
    HalfSpace,
    Cylinder,
    Cone,
    Facets,
    Lattice,
    Compound,
    Altered,
    Solid,
}

choice!(Tag {
    0 => Ball, 1 => Cuboid, 2 => Capsule, 3 => Convex, 4 => HalfSpace, 5 => Cylinder, 6 => Cone,
    7 => Facets, 8 => Lattice, 9 => Compound, 10 => Altered, 11 => Solid,
});

choice!(Combine { 0 => GeometricMean, 1 => Average, 2 => Min, 3 => Multiply, 4 => Max });
record!(MaterialSettings {
    friction,
    restitution,
    rolling_resistance,
    spinning_resistance,
    surface_velocity,
    friction_rule,
    restitution_rule,
});
plain!(Material { 0 }, Material::check);

impl Shape {
    /// Whether two were made alike. What is read from a snapshot has lost its identity.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.identity() == other.identity()
            || self.local_bounds() == other.local_bounds()
                && self.digest() == other.digest()
                && self.fingerprint() == other.fingerprint()
    }

    pub(super) fn find_fingerprint(&self) -> u64 {
        let mut record = Vec::new();
        self.write_record(&mut record);
        checksum(&record)
    }

    /// Visits the shapes that its record names.
    pub(super) fn visit_ingredients(&self, visit: &mut dyn FnMut(&Self)) {
        match (self.own_recipe().or(self.covered_recipe()), self.kind()) {
            (Some(Recipe::Compound(parts)), _) => parts.iter().for_each(|(part, _)| visit(part)),
            (Some(Recipe::Altered(shape, ..)), _) => visit(shape),
            (None, Kind::Lattice(lattice)) => lattice.visit_ingredients(visit),
            _ => {}
        }
    }

    /// The recipe of the shape that this is the [solid](Self::solid) of.
    fn covered_recipe(&self) -> Option<&Recipe<'static>> {
        if let Kind::Compound(own) = self.kind() { own.covers.as_deref() } else { None }
    }

    pub(super) fn write_record(&self, to: &mut Vec<u8>) {
        match (self.own_recipe(), self.covered_recipe(), self.kind()) {
            (Some(recipe), ..) => write_recipe(recipe, to),
            (_, Some(recipe), _) => {
                Tag::Solid.write(to);
                write_recipe(recipe, to);
            }
            (.., Kind::Lattice(lattice)) => {
                Tag::Lattice.write(to);
                lattice.write(to);
            }
            // A bounding box is off its origin, which no constructor's is.
            (.., Kind::Convex(Convex { core: Core::Cuboid { center, half_extents }, .. })) => {
                (Tag::Cuboid, [*center, *half_extents]).write(to);
            }
            _ => write_recipe(&self.recipe(), to),
        }
    }

    pub(super) fn read_record(from: &mut Reader<'_>) -> Read<Self> {
        let tag = from.get()?;
        if !matches!(tag, Tag::Solid) {
            return Self::read_recipe(tag, from);
        }
        let shape = Self::read_recipe(from.get()?, from)?;
        shape.charge_copy(from)?;
        Ok(shape.solid()?)
    }

    fn read_recipe(tag: Tag, from: &mut Reader<'_>) -> Read<Self> {
        from.charge(1, 4 * PIECE)?;
        Ok(match tag {
            Tag::Ball => Self::ball(from.get()?)?,
            Tag::Cuboid => {
                let [center, half_extents]: [Vector; 2] = from.get()?;
                Self::cuboid(half_extents).and(finite("center", center.to_array()))?;
                Self::from_core(Core::Cuboid { center, half_extents }, 0.0)?
            }
            Tag::Capsule => {
                Self::capsule(from.get::<Vector>()?, from.get::<Vector>()?, from.get()?)?
            }
            Tag::Convex => Self::convex(from.get::<Vec<Vector>>()?)?,
            Tag::HalfSpace => Self::half_space(from.get::<Vector>()?)?,
            Tag::Cylinder | Tag::Cone => {
                shapes::stored_taper(from.get()?, matches!(tag, Tag::Cone))?
            }
            Tag::Facets => {
                let facets: Vec<[Vector; DIM]> = from.get()?;
                checked_points("vertices", facets.as_flattened().iter().copied(), DIM)?;
                Self::from_facets(facets.into())
            }
            Tag::Lattice => Lattice::read_shape(from)?,
            Tag::Compound => {
                let parts: Vec<(Self, Pose)> = from.get()?;
                parts.iter().try_for_each(|(part, _)| part.charge_copy(from))?;
                Self::compound(parts)?
            }
            Tag::Altered => {
                let (shape, scale, radius): (Self, Vector, f32) =
                    (from.get()?, from.get()?, from.get()?);
                if matches!(shape.kind(), Kind::Convex(_) | Kind::Compound(_)) || shape.is_rounded()
                {
                    (0..2).try_for_each(|_| shape.charge_copy(from))?;
                }
                shape.alter(scale, radius)?
            }
            Tag::Solid => return Err(damaged("a solid is of a solid")),
        })
    }

    /// Pays for a shape that holds each of this one's pieces.
    pub(crate) fn charge_copy(&self, from: &mut Reader<'_>) -> Read<()> {
        if let Kind::Surface(surface) = self.kind() {
            return from.charge(surface.len().into(), PIECE);
        }
        self.pieces()
            .try_for_each(|piece| from.charge(1, PIECE + CORNER * piece.core.corner_count()))
    }

    /// Whether a stretch would take it apart into pieces.
    fn is_rounded(&self) -> bool {
        match self.kind() {
            Kind::Surface(own) => own.radius > 0.0,
            Kind::Lattice(own) => own.radius > 0.0,
            Kind::Convex(_) | Kind::Compound(_) => false,
        }
    }
}

fn write_recipe(recipe: &Recipe<'_>, to: &mut Vec<u8>) {
    match recipe {
        Recipe::Ball(radius) => (Tag::Ball, *radius).write(to),
        Recipe::Cuboid(half_extents) => (Tag::Cuboid, [Vector::ZERO, *half_extents]).write(to),
        Recipe::Capsule(ends, radius) => (Tag::Capsule, (*ends, *radius)).write(to),
        Recipe::HalfSpace(normal) => (Tag::HalfSpace, *normal).write(to),
        Recipe::Cylinder(half_height, radius) => (Tag::Cylinder, [*half_height, *radius]).write(to),
        Recipe::Cone(half_height, radius) => (Tag::Cone, [*half_height, *radius]).write(to),
        Recipe::Altered(shape, scale, radius) => {
            ((Tag::Altered, shape.clone()), (*scale, *radius)).write(to);
        }
        Recipe::Convex(corners) => {
            Tag::Convex.write(to);
            write_list(corners, to);
        }
        Recipe::Facets(facets) => {
            Tag::Facets.write(to);
            write_list(*facets, to);
        }
        Recipe::Compound(parts) => {
            Tag::Compound.write(to);
            write_list(&parts[..], to);
        }
        Recipe::Tiles(_) | Recipe::HeightField(_) | Recipe::Voxels(_) => {
            unreachable!("a lattice writes its own cells")
        }
    }
}
