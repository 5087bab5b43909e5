//! Poses and shapes in the terms of parry, in 2D.

use super::ours::{BodyKind, BodyRef, Pose, Spin, Vector, World};
use super::parry::math;
use super::parry::shape::{Polyline, PolylineFlags, SharedShape};
use super::parts::{Geometry, Part, indexed};
use super::rapier::prelude::JointAxis;
use crate::Result;

/// In the order of carom's.
pub const JOINT_AXES: [JointAxis; 3] = [JointAxis::LinX, JointAxis::LinY, JointAxis::AngX];

pub fn peer_pose(pose: Pose) -> math::Pose {
    math::Pose::new(pose.position.to_array().into(), pose.rotation.angle())
}

pub fn our_pose(pose: &math::Pose) -> Pose {
    Pose::new(pose.translation.to_array(), pose.rotation.angle())
}

pub fn peer_spin(spin: Spin) -> f32 {
    spin
}

pub fn peer_cuboid(half_extents: Vector) -> SharedShape {
    SharedShape::cuboid(half_extents.x, half_extents.y)
}

/// `tuned` is the part's world and body, if the shape is to be fitted to them.
pub fn peer_shape(part: &Part, tuned: Option<(&World, BodyRef)>) -> Result<SharedShape> {
    let point = |point: &Vector| math::Vector::from(point.to_array());
    let points = |points: &[Vector]| points.iter().map(point).collect::<Vec<_>>();
    let (radius, is_round) = (part.radius, part.radius > 0.0);
    Ok(match &part.geometry {
        Geometry::Ball => SharedShape::ball(radius),
        Geometry::Cuboid(half) if is_round => SharedShape::round_cuboid(half.x, half.y, radius),
        Geometry::Cuboid(half) => peer_cuboid(*half),
        Geometry::Capsule([a, b]) if is_round => SharedShape::capsule(point(a), point(b), radius),
        Geometry::Capsule([a, b]) => SharedShape::segment(point(a), point(b)),
        Geometry::Hull(corners) => match is_round {
            true => SharedShape::round_convex_hull(&points(corners), radius),
            false => SharedShape::convex_hull(&points(corners)),
        }
        .ok_or("a hull that is too thin")?,
        Geometry::HalfSpace => SharedShape::halfspace(math::Vector::Y),
        Geometry::Facets(segments) => {
            let pen = tuned.and_then(|(world, body)| pen(world, body.pose() * part.pose, segments));
            let (corners, indices) = indexed(pen.as_ref().unwrap_or(segments));
            let flags =
                if pen.is_some() { PolylineFlags::ORIENTED } else { PolylineFlags::empty() };
            SharedShape::new(Polyline::with_flags(points(&corners), Some(indices), flags))
        }
        Geometry::Cylinder(..) | Geometry::Cone(..) | Geometry::Ground(..) => {
            return Err("a 3D shape".into());
        }
    })
}

/// A loop that holds every dynamic body can be one-sided, as the peers prefer. This gives it
/// clockwise, so that the inside is on the right.
pub fn pen(world: &World, pose: Pose, segments: &[[Vector; 2]]) -> Option<Vec<[Vector; 2]>> {
    let holds = |point: Vector| {
        let crosses = |[a, b]: &&[Vector; 2]| {
            (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
        };
        segments.iter().filter(crosses).count() % 2 == 1
    };
    let mut dynamic = world.bodies().filter(|body| body.kind() == BodyKind::Dynamic);
    let is_loop = segments.first()?[0] == segments.last()?[1];
    (is_loop && dynamic.all(|body| holds(pose.to_local(body.center_of_mass())))).then(|| {
        match segments.iter().map(|[a, b]| a.perp_dot(*b)).sum::<f32>() < 0.0 {
            true => segments.to_vec(),
            false => segments.iter().rev().map(|&[a, b]| [b, a]).collect(),
        }
    })
}

/// The pose of parry's shape for a part.
pub fn part_pose(part: &Part) -> Pose {
    part.pose
}
