//! The shapes in the plane.

use bevy_ecs::prelude::*;
use bevy_math::primitives::{Capsule2d, Circle, Ellipse, Rectangle};
use bevy_math::{Isometry2d, Vec2};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use earcut::Earcut;
use serde::{Deserialize, Serialize};

use super::components::SharedShape;
use super::engine::{Pose, Shape};
use crate::{Error, Result};

/// A solid shape, in its entity's axes. Most are made from a Bevy primitive, as in
/// `Collider::from(Circle::new(0.5))`.
///
/// It is part of the nearest [`RigidBody`](super::RigidBody) at or above its entity, and is static
/// if there is none. It takes the scale, mirror and shear of every `Transform` on the way.
#[derive(Component, Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_field_bounds)]
#[require(Transform)]
pub enum Collider {
    /// A disc.
    Circle(Circle),
    /// A box.
    Rectangle(Rectangle),
    /// A capsule along y.
    Capsule(Capsule2d),
    /// A solid ellipse.
    Ellipse(Ellipse),
    /// The convex hull of these points.
    Hull(Vec<Vec2>),
    /// The inside of an outline, which may be concave and must not cross itself.
    Polygon(Vec<Vec2>),
    /// A two-sided chain of segments.
    Polyline(Vec<Vec2>),
    /// Everything behind the line through the origin with this normal.
    HalfSpace(Vec2),
    /// A tile map, with its origin at the bottom left.
    Tiles {
        /// From the top down: `#` is solid, `/` and `\` are slopes, and `-` is one-way.
        rows: Vec<String>,
        /// The width and the height of a tile.
        tile_size: Vec2,
    },
    /// Ground that is solid below, with its first sample over the origin.
    HeightField {
        /// The samples along x.
        heights: Vec<f32>,
        /// The distance between them.
        cell_size: f32,
    },
    /// Several shapes, each at its pose.
    Compound(Vec<(Isometry2d, Collider)>),
    /// Any shape of carom's, such as a level from an editor. Its clones share one copy.
    Shape(SharedShape),
}

impl Default for Collider {
    fn default() -> Self {
        Self::Rectangle(Rectangle::default())
    }
}

impl Collider {
    /// A [tile map](Self::Tiles) from lines of text.
    pub fn tiles(text: &str, tile_size: Vec2) -> Self {
        Self::Tiles { rows: text.lines().map(str::to_owned).collect(), tile_size }
    }

    /// The same as a shape of carom's.
    pub fn shape(&self) -> Result<Shape> {
        Ok(match self {
            Self::Circle(own) => Shape::ball(own.radius)?,
            Self::Rectangle(own) => Shape::cuboid(own.half_size)?,
            Self::Capsule(own) => Self::capsule(own.half_length, own.radius)?,
            Self::Ellipse(own) => Shape::ball(1.0)?.scaled(own.half_size)?,
            Self::Hull(points) => Shape::convex(points.iter().copied())?,
            Self::Polygon(outline) => polygon(outline)?,
            Self::Polyline(points) => Shape::polyline(points.iter().copied())?,
            Self::HalfSpace(normal) => Shape::half_space(*normal)?,
            Self::Tiles { rows, tile_size } => Shape::tiles(rows, *tile_size)?,
            Self::HeightField { heights, cell_size } => {
                Shape::height_field(heights.iter().copied(), *cell_size)?
            }
            Self::Compound(parts) => Self::compound(parts)?,
            Self::Shape(own) => own.shape().clone(),
        })
    }
}

fn polygon(outline: &[Vec2]) -> Result<Shape> {
    // This refuses bad numbers by name, before they reach the triangulation.
    Shape::convex(outline.iter().copied())?;
    let mut corners = Vec::<usize>::new();
    Earcut::new().earcut(outline.iter().map(|own| own.as_dvec2().to_array()), &[], &mut corners);
    let triangles = corners.as_chunks().0.iter().map(|own: &[_; 3]| own.map(|at| outline[at]));
    filled(&triangles.collect::<Vec<_>>())
}

/// The solid that these triangles tile: one convex piece if they fill their hull.
pub(super) fn filled(triangles: &[[Vec2; 3]]) -> Result<Shape> {
    /// The share of the hull that rounding may leave uncovered.
    const ROUNDING: f32 = 1e-5;
    let area = |&[a, b, c]: &[Vec2; 3]| 0.5 * (b - a).perp_dot(c - a).abs();
    let whole: f32 = triangles.iter().map(area).sum();
    if whole == 0.0 {
        return Err(Error::new("the outline has no area"));
    }
    let hull = Shape::convex(triangles.as_flattened().iter().copied())?;
    if (hull.mass_properties(1.0)?.mass - whole).abs() <= ROUNDING * whole {
        return Ok(hull);
    }
    let parts = triangles.iter().filter(|own| area(own) > 0.0);
    let parts = parts.map(|&own| Ok((Shape::convex(own)?, Pose::IDENTITY)));
    Ok(Shape::compound(parts.collect::<Result<Vec<_>>>()?)?)
}
