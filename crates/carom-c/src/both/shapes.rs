//! The shapes that both dimensions have.

use super::*;

/// The handle of a shape, which never changes. Bodies and other shapes keep their own share of it,
/// so it can be destroyed as soon as they are made.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Shape {
    pub bits: u64,
}
handle!(Shape for engine::Shape);

impl Shape {
    /// The shape of a handle within a struct.
    pub(super) fn get(self) -> Result<engine::Shape> {
        self.accept("shape")?.get()
    }
}

/// A part of a compound.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ShapePart {
    pub shape: Shape,
    pub pose: Pose,
}

export!(
    /// A solid ball, or in 2D a disc.
    fn shape_ball(radius: f32, made: Out<Shape>) -> Result {
        made.give(engine::Shape::ball(radius)?)
    }

    /// A solid box that reaches this far to each side of its origin.
    fn shape_cuboid(half_extents: Vector, made: Out<Shape>) -> Result {
        made.give(engine::Shape::cuboid(half_extents)?)
    }

    /// Every point within `radius` of the segment from `a` to `b`.
    fn shape_capsule(a: Vector, b: Vector, radius: f32, made: Out<Shape>) -> Result {
        made.give(engine::Shape::capsule(a, b, radius)?)
    }

    fn shape_segment(a: Vector, b: Vector, made: Out<Shape>) -> Result {
        made.give(engine::Shape::segment(a, b)?)
    }

    /// The solid convex hull of one or more points, in any order.
    fn shape_convex(#[len(count)] points: Items<Vector>, made: Out<Shape>) -> Result {
        made.give(engine::Shape::convex(points.iter().copied())?)
    }

    /// Everything on the side of the origin that is opposite `normal`.
    fn shape_half_space(normal: Vector, made: Out<Shape>) -> Result {
        made.give(engine::Shape::half_space(normal)?)
    }

    /// One or more shapes of any kind, joined into one.
    fn shape_compound(#[len(count)] parts: Items<ShapePart>, made: Out<Shape>) -> Result {
        let parts = parts.iter().map(|part| Ok((part.shape.get()?, part.pose.into())));
        made.give(engine::Shape::compound(parts.collect::<Result<Vec<_>>>()?)?)
    }

    /// A new shape: every point within `radius` of this one.
    fn shape_rounded(shape: Shape, radius: f32, made: Out<Shape>) -> Result {
        made.give(shape.read()?.rounded(radius)?)
    }

    /// A new shape: this one stretched about its origin. A negative factor mirrors.
    fn shape_scaled(shape: Shape, scale: Vector, made: Out<Shape>) -> Result {
        made.give(shape.read()?.scaled(scale)?)
    }

    /// A box that holds the shape at a pose.
    fn shape_bounds(shape: Shape, pose: Pose, bounds: Out<Aabb>) -> Result {
        bounds.give(shape.read()?.bounds(pose))
    }

    fn shape_destroy(shape: Shape) -> Result {
        shape.destroy()
    }
);
