//! How a shape was made, so that it can be written down and made again.

use std::borrow::Cow;

use super::convex::{Convex, Core};
use super::dim::{DIM, Vector, narrow};
use super::lattice::Content;
use super::math::Pose;
use super::pieces::{Kind, Shape};
use super::smooth::directions;
use crate::base::error::{Error, LARGEST, Result};

/// How many shapes may lie inside one another. Each keeps the next alive, and some queries recurse.
const DEEPEST: u8 = 32;

/// The call that makes a shape, and its arguments: see [`Shape::recipe`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Recipe<'a> {
    /// [`Shape::ball`], with its radius.
    Ball(f32),
    /// [`Shape::cuboid`], with its half extents.
    Cuboid(Vector),
    /// [`Shape::capsule`], with its ends and its radius, which is zero for a segment.
    Capsule([Vector; 2], f32),
    /// [`Shape::convex`], with the corners of the hull.
    Convex(Vec<Vector>),
    /// [`Shape::half_space`], with its unit normal.
    HalfSpace(Vector),
    /// In 3D, `Shape::cylinder`, with its half height and its radius.
    Cylinder(f32, f32),
    /// In 3D, `Shape::cone`, with its half height and its radius.
    Cone(f32, f32),
    /// The segments of a polyline in 2D, or the triangles of a mesh in 3D, in order.
    Facets(&'a [[Vector; DIM]]),
    /// In 2D, `Shape::tile_map`, with the size of a tile. `Shape::tile` reads the cells, and
    /// `Shape::tile_kinds` the kinds.
    Tiles(Vector),
    /// [`Shape::height_field`], with the size of a cell, whose y is 1. [`Shape::height`],
    /// [`Shape::field_cell`], [`Shape::field_depth`] and [`Shape::palette`] read the rest.
    HeightField(Vector),
    /// [`Shape::voxels`], with the size of a cell. [`Shape::voxel_cells`] and [`Shape::palette`]
    /// read the rest.
    Voxels(Vector),
    /// [`Shape::compound`], with its parts.
    Compound(Cow<'a, [(Shape, Pose)]>),
    /// Another shape, first [scaled](Shape::scaled) and then [rounded](Shape::rounded).
    Altered(Shape, Vector, f32),
}

/// The recipe of a shape whose pieces do not tell it.
pub(super) struct Origin {
    recipe: Recipe<'static>,
    /// How many shapes lie inside one another below this one.
    depth: u8,
}

impl Shape {
    /// How to make this shape again.
    ///
    /// Repeated scaling and rounding come back as one [`Recipe::Altered`], except that an uneven
    /// scale after a rounding takes another. Shapes nest in this way, and as the parts of
    /// compounds, at most 32 deep.
    ///
    /// ```
    /// use carom::d2::{Recipe, Shape};
    ///
    /// let brick = Shape::cuboid([2.0, 1.0])?.rounded(0.5)?.scaled([3.0, 3.0])?.rounded(1.0)?;
    /// let Recipe::Altered(core, scale, radius) = brick.recipe() else { unreachable!() };
    /// assert!(matches!(core.recipe(), Recipe::Cuboid(_)) && scale.x == 3.0 && radius == 2.5);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn recipe(&self) -> Recipe<'_> {
        match (self.own_recipe(), self.kind()) {
            (Some(Recipe::Compound(parts)), _) => Recipe::Compound(Cow::Borrowed(parts)),
            (Some(recipe), _) => recipe.clone(),
            (None, Kind::Convex(piece)) => piece.recipe(),
            (None, Kind::Surface(surface)) => Recipe::Facets(&surface.facets.corners),
            // An edited lattice has no origin, but keeps its scale and its radius.
            (None, Kind::Lattice(own)) if own.scale != Vector::ONE || own.radius > 0.0 => {
                Recipe::Altered(own.altered(Vector::ONE, 0.0).into_shape(), own.scale, own.radius)
            }
            (None, Kind::Lattice(own)) => match own.content {
                Content::Tiles(_) => Recipe::Tiles(own.cell_size),
                Content::Heights(_) => Recipe::HeightField(own.cell_size),
                Content::Voxels(_) => Recipe::Voxels(own.cell_size),
            },
            (None, Kind::Compound(compound)) => {
                let part =
                    |piece: &Convex| (Self::new(Kind::Convex(piece.clone())), Pose::IDENTITY);
                Recipe::Compound(compound.pieces.iter().map(part).collect())
            }
        }
    }

    /// The recipe that it was told, since its pieces do not tell it.
    pub(super) fn own_recipe(&self) -> Option<&Recipe<'static>> {
        self.origin().get().map(|origin| &origin.recipe)
    }

    /// Notes how a new shape was made. `argument` is blamed if that nests too deep.
    pub(crate) fn made_by(self, argument: &'static str, recipe: Recipe<'static>) -> Result<Self> {
        let below = |shape: &Self| 1 + shape.origin().get().map_or(0, |origin| origin.depth);
        let depth = match &recipe {
            Recipe::Compound(parts) => parts.iter().map(|(part, _)| below(part)).max().unwrap_or(0),
            Recipe::Altered(shape, ..) => below(shape),
            _ => 0,
        };
        if depth > DEEPEST {
            let problem = format_args!(
                "would nest shapes more than {DEEPEST} deep; build from the original shapes instead"
            );
            return Err(Error::invalid(argument, problem));
        }
        self.origin().get_or_init(|| Box::new(Origin { recipe, depth }));
        Ok(self)
    }

    /// This shape after a scale and then a rounding, merged with any before them. It is made from
    /// its recipe, so that making it again gives the same bits.
    pub(super) fn altered(&self, scale: Vector, radius: f32) -> Result<Self> {
        if let Some(Recipe::Altered(shape, first_scale, first_radius)) = self.own_recipe()
            && let [least, most] = [scale.abs().min_element(), scale.abs().max_element()]
            && (*first_radius == 0.0 || least == most)
            && let (scale, radius) = (*first_scale * scale, first_radius * most + radius)
            && scale.abs().min_element() >= LARGEST.recip()
            && scale.abs().max_element().max(radius) <= LARGEST
        {
            return shape.alter(scale, radius);
        }
        self.alter(scale, radius)
    }
}

impl Convex {
    fn recipe(&self) -> Recipe<'static> {
        match self.core {
            Core::Point(Vector::ZERO) => Recipe::Ball(self.radius),
            Core::Point(point) => Recipe::Capsule([point; 2], self.radius),
            Core::Segment(ends) => Recipe::Capsule(ends, self.radius),
            _ if self.radius > 0.0 => {
                let bare = Self { core: self.core.clone(), radius: 0.0 };
                Recipe::Altered(Shape::new(Kind::Convex(bare)), Vector::ONE, self.radius)
            }
            Core::Cuboid { center: Vector::ZERO, half_extents } => Recipe::Cuboid(half_extents),
            Core::HalfSpace { normal, .. } => Recipe::HalfSpace(normal),
            // Every curved shape that a user can make has an origin, so this only has to be close.
            Core::Smooth(_) => {
                Recipe::Convex(directions(8).map(|way| narrow(self.core.support(way))).collect())
            }
            _ => Recipe::Convex(self.core.corners().map(narrow).collect()),
        }
    }
}
