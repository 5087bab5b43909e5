//! Hulls for the peers that lack cylinders or cones.

use std::f32::consts::TAU;

use super::ours::Vector;
use super::parts::Geometry;

const SIDES: u8 = 16;

/// The corners of a hull, or of the one that stands for a cylinder or a cone.
pub fn corners(geometry: &Geometry) -> Option<Vec<Vector>> {
    let ring = |y: f32, radius: f32| {
        let angles = (0..SIDES).map(|side| TAU * f32::from(side) / f32::from(SIDES));
        angles.map(move |angle| Vector::new(radius * angle.cos(), y, radius * angle.sin()))
    };
    Some(match *geometry {
        Geometry::Hull(ref corners) => corners.clone(),
        Geometry::Cylinder(half, radius) => ring(-half, radius).chain(ring(half, radius)).collect(),
        Geometry::Cone(half, radius) => ring(-half, radius).chain([Vector::Y * half]).collect(),
        _ => return None,
    })
}
