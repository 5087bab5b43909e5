//! Colliders from Bevy's primitives.

use std::f32::consts::PI;

use bevy_math::primitives::*;
use bevy_math::{Isometry2d, Vec2};

use super::Collider;
use super::components::colliders_from;

/// The straight parts in an arc, for which carom has no exact shape. In a whole circle they stray by
/// 0.5% of its radius.
const SEGMENTS: u32 = 32;

colliders_from! {
    |own: Circle| Self::Circle(own),
    |own: Rectangle| Self::Rectangle(own),
    |own: Capsule2d| Self::Capsule(own),
    |own: Ellipse| Self::Ellipse(own),
    |own: Triangle2d| Self::Hull(own.vertices.to_vec()),
    |own: Segment2d| Self::Hull(own.vertices.to_vec()),
    |own: RegularPolygon| Self::Hull(own.vertices(0.0).into_iter().collect()),
    |own: ConvexPolygon| Self::Hull(own.vertices().to_vec()),
    |own: Polygon| Self::Polygon(own.vertices),
    |own: Polyline2d| Self::Polyline(own.vertices),
    |own: Plane2d| Self::HalfSpace(*own.normal),
    |own: Rhombus| {
        let axes = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        Self::Hull(axes.map(|axis| axis * own.half_diagonals).into())
    },
    |own: CircularSegment| Self::Hull(along(own.arc).collect()),
    |own: CircularSector| Self::Polygon(along(own.arc).chain([Vec2::ZERO]).collect()),
    |own: Annulus| {
        let [inner, outer] = [own.inner_circle.radius, own.outer_circle.radius];
        let rim: Vec<_> = along(Arc2d::new(1.0, PI)).collect();
        let part = |[a, b]: [Vec2; 2]| Self::Hull(vec![a * inner, a * outer, b * outer, b * inner]);
        Self::Compound(rim.array_windows().map(|&ends| (Isometry2d::IDENTITY, part(ends))).collect())
    },
}

fn along(arc: Arc2d) -> impl Iterator<Item = Vec2> {
    (0..=SEGMENTS).map(move |index| {
        let angle = arc.half_angle * (2.0 * index as f32 / SEGMENTS as f32 - 1.0);
        arc.radius * Vec2::from(libm::sincosf(angle))
    })
}
