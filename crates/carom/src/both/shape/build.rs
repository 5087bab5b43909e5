//! The constructors that both dimensions have.

use super::compound::Compound;
use super::convex::{Convex, Core};
use super::dim::{DIM, Vector, narrow};
use super::math::{Pose, unit};
use super::pieces::{Kind, Shape};
use super::recipe::Recipe;
use crate::base::each::Each;
use crate::base::error::{Error, Result, finite, non_negative};

impl Shape {
    /// A solid ball, or in 2D a disc. With a radius of 0 it is a point.
    pub fn ball(radius: f32) -> Result<Self> {
        Self::from_core(Core::Point(Vector::ZERO), radius)
    }

    /// A point at the origin.
    pub(crate) fn point() -> Self {
        Self::new(Kind::Convex(Convex { core: Core::Point(Vector::ZERO), radius: 0.0 }))
    }

    /// A solid box that reaches `half_extents` to each side of its origin.
    pub fn cuboid(half_extents: impl Into<[f32; DIM]>) -> Result<Self> {
        let half_extents = Vector::from_array(finite("half_extents", half_extents.into())?);
        if half_extents.min_element() < 0.0 {
            let problem = format_args!("must not be negative, but is {half_extents}");
            return Err(Error::invalid("half_extents", problem));
        }
        Self::from_core(Core::Cuboid { center: Vector::ZERO, half_extents }, 0.0)
    }

    /// Every point within `radius` of the segment from `a` to `b`.
    pub fn capsule(
        a: impl Into<[f32; DIM]>,
        b: impl Into<[f32; DIM]>,
        radius: f32,
    ) -> Result<Self> {
        let [a, b] = [finite("a", a.into())?, finite("b", b.into())?].each(Vector::from_array);
        Self::from_core(if a == b { Core::Point(a) } else { Core::Segment([a, b]) }, radius)
    }

    /// The segment from `a` to `b`, which may be the same point.
    pub fn segment(a: impl Into<[f32; DIM]>, b: impl Into<[f32; DIM]>) -> Result<Self> {
        Self::capsule(a, b, 0.0)
    }

    /// The solid convex hull of one or more points, in any order. They may repeat, or lie in a
    /// line or a plane.
    pub fn convex(points: impl IntoIterator<Item = impl Into<[f32; DIM]>>) -> Result<Self> {
        let mut points = checked_points("points", points, 1)?;
        // The order of a hull's faces follows the points inside it too. It is made from its corners
        // alone, so that its recipe gives the same bits.
        loop {
            let (count, core) = (points.len(), Core::hull_of(points));
            points = core.corners().map(narrow).collect();
            if points.len() >= count {
                return Self::from_core(core, 0.0);
            }
        }
    }

    /// Everything on the side of the origin that is opposite `normal`.
    pub fn half_space(normal: impl Into<[f32; DIM]>) -> Result<Self> {
        let normal = unit(Vector::from_array(finite("normal", normal.into())?));
        let normal = normal.ok_or_else(|| Error::invalid("normal", "must not be zero"))?;
        Self::from_core(Core::HalfSpace { point: Vector::ZERO, normal }, 0.0)
    }

    /// One or more shapes of any kind, each at its pose, joined into one.
    pub fn compound(parts: impl IntoIterator<Item = (Shape, Pose)>) -> Result<Self> {
        let checked = parts.into_iter().enumerate().map(|(index, (shape, pose))| {
            pose.checked().map(|pose| (shape, pose)).map_err(|error| {
                Error::invalid("parts", format_args!("has a bad pose at index {index}: {error}"))
            })
        });
        let parts = checked.collect::<Result<Vec<_>>>()?;
        if parts.is_empty() {
            return Err(Error::invalid("parts", "must hold at least one part"));
        }
        if parts.iter().all(|(shape, _)| shape.pieces().next().is_none()) {
            return Err(Error::invalid("parts", "must hold more than empty grids of cells"));
        }
        let compound = Self::new(Kind::Compound(Compound::of_parts(&parts)));
        compound.made_by("parts", Recipe::Compound(parts.into()))
    }

    pub(crate) fn from_core(core: Core, radius: f32) -> Result<Self> {
        Ok(Self::new(Kind::Convex(Convex { core, radius: non_negative("radius", radius)? })))
    }
}

/// Accepts a list of `least` or more finite points.
pub(crate) fn checked_points(
    argument: &'static str,
    points: impl IntoIterator<Item = impl Into<[f32; DIM]>>,
    least: usize,
) -> Result<Vec<Vector>> {
    let checked = points.into_iter().enumerate().map(|(index, point)| {
        finite(argument, point.into())
            .map(Vector::from_array)
            .map_err(|error| error.at_index(index))
    });
    let points = checked.collect::<Result<Vec<_>>>()?;
    if points.len() < least {
        let problem = format_args!("must hold {least} or more points, but holds {}", points.len());
        return Err(Error::invalid(argument, problem));
    }
    Ok(points)
}
