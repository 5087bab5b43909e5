//! The shapes that both dimensions have, and how each is made.

use super::dim::engine::{Pose, Shape};
use super::dim::{NO_ROTATION, Rotation, Vector};
use super::shapes::Shapes;
use crate::error::Result;
use crate::json::Node;
use crate::keys::{List, TextOr, object};
use crate::limits;

/// A shape, or the name of one of the scene's `shapes`.
pub(crate) type ShapeOrName = TextOr<Box<super::Shape>>;

/// The keys of a shape, which stand in the object `at`.
pub(in super::super) trait Make {
    fn make<'a>(&self, at: Node<'a>, shapes: &mut Shapes<'a>) -> Result<Shape>;
}

/// Declares `Shape`, from each value of `type` and the object that goes with it.
macro_rules! shape_types {
    ($($word:literal => $type:ident,)*) => {
        #[derive(serde::Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(tag = "type")]
        pub(crate) enum Shape {
            $(#[serde(rename = $word)] $type($type),)*
        }

        /// Reads a `Shape` in place, where serde's own `tag` would copy it first.
        #[derive(serde::Deserialize)]
        #[serde(remote = "Shape", rename = "type")]
        enum InPlace {
            $(#[serde(rename = $word)] $type($type),)*
        }

        impl<'a> serde::Deserialize<'a> for Shape {
            fn deserialize<D: serde::Deserializer<'a>>(from: D) -> std::result::Result<Self, D::Error> {
                InPlace::deserialize(from)
            }
        }

        impl Make for Shape {
            fn make<'a>(&self, at: Node<'a>, shapes: &mut Shapes<'a>) -> Result<engine::Shape> {
                match self {
                    $(Self::$type(keys) => keys.make(at, shapes),)*
                }
            }
        }
    };
}

pub(crate) use shape_types;

object! {
    /// A solid disc or sphere.
    struct Ball {
        #[schema(range(min = 0))]
        radius: f32,
    }
}

impl Make for Ball {
    fn make(&self, at: Node<'_>, _: &mut Shapes<'_>) -> Result<Shape> {
        at.check(Shape::ball(self.radius))
    }
}

object! {
    /// A box, grown outward by its radius.
    struct Cuboid {
        half_extents: Vector,
        #[schema(range(min = 0))]
        radius: Option<f32>,
    }
}

impl Make for Cuboid {
    fn make(&self, at: Node<'_>, _: &mut Shapes<'_>) -> Result<Shape> {
        at.check(rounded(Shape::cuboid(self.half_extents), self.radius))
    }
}

object! {
    /// All within the radius of the segment from `a` to `b`.
    struct Capsule {
        a: Vector,
        b: Vector,
        #[schema(range(min = 0))]
        radius: f32,
    }
}

impl Make for Capsule {
    fn make(&self, at: Node<'_>, _: &mut Shapes<'_>) -> Result<Shape> {
        at.check(Shape::capsule(self.a, self.b, self.radius))
    }
}

object! {
    /// A segment, or a point if its ends are equal.
    struct Segment {
        a: Vector,
        b: Vector,
    }
}

impl Make for Segment {
    fn make(&self, at: Node<'_>, _: &mut Shapes<'_>) -> Result<Shape> {
        at.check(Shape::segment(self.a, self.b))
    }
}

object! {
    /// The hull of the points, grown by the radius.
    struct Convex {
        #[schema(length(min = 1))]
        points: List<Vector, { limits::HULL_POINTS }>,
        #[schema(range(min = 0))]
        radius: Option<f32>,
    }
}

impl Make for Convex {
    fn make(&self, at: Node<'_>, _: &mut Shapes<'_>) -> Result<Shape> {
        at.check(rounded(Shape::convex(self.points.0.iter().copied()), self.radius))
    }
}

object! {
    /// All that lies behind a plane through the origin.
    struct HalfSpace {
        normal: Vector,
    }
}

impl Make for HalfSpace {
    fn make(&self, at: Node<'_>, _: &mut Shapes<'_>) -> Result<Shape> {
        at.check(Shape::half_space(self.normal))
    }
}

object! {
    /// Several placed shapes as one.
    struct Compound {
        #[schema(length(min = 1))]
        parts: Vec<Part>,
    }
}

object! {
    /// A part of a compound.
    struct Part {
        shape: ShapeOrName,
        /// Where the shape's origin goes.
        position: Vector,
        /// Radians in 2D, a quaternion `[x, y, z, w]` in 3D.
        rotation: Option<Rotation>,
        /// A factor for each axis, applied first. A negative one mirrors.
        scale: Option<Vector>,
    }
}

impl Make for Compound {
    fn make<'a>(&self, at: Node<'a>, shapes: &mut Shapes<'a>) -> Result<Shape> {
        let parts = self.parts.iter().zip(at.at("parts").items()?).map(|(part, at)| {
            let pose = Pose::new(part.position, part.rotation.unwrap_or(NO_ROTATION));
            Ok((shapes.of(&part.shape, part.scale, at)?, pose))
        });
        let parts = parts.collect::<Result<_>>()?;
        shapes.joined(parts, at)
    }
}

object! {
    /// Another shape, first scaled and then rounded.
    struct Altered {
        shape: ShapeOrName,
        scale: Option<Vector>,
        #[schema(range(min = 0))]
        radius: Option<f32>,
    }
}

impl Make for Altered {
    fn make<'a>(&self, at: Node<'a>, shapes: &mut Shapes<'a>) -> Result<Shape> {
        let scaled = shapes.of(&self.shape, self.scale, at)?;
        if self.radius.is_some() {
            shapes.budget.alter(&scaled, true, at)?;
        }
        at.check(rounded(Ok(scaled), self.radius))
    }
}

fn rounded(core: carom::Result<Shape>, radius: Option<f32>) -> carom::Result<Shape> {
    match radius {
        Some(radius) => core?.rounded(radius),
        None => core,
    }
}
