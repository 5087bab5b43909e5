//! The shapes that only the plane has.

use super::shape::{Shape, checked_points};
use crate::base::error::Result;

impl Shape {
    /// The two-sided chain of segments through two or more points. Segment `i` starts at point `i`.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self> {
        let points = checked_points("points", points, 2)?;
        Ok(Self::from_facets(points.array_windows().copied().collect()))
    }

    /// A [polyline](Self::polyline) with one more segment, from the last point to the first. It is
    /// hollow: what lies inside does not touch it.
    pub fn closed_polyline(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self> {
        let mut points = checked_points("points", points, 2)?;
        points.push(points[0]);
        Self::polyline(points)
    }
}
