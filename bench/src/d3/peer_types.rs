//! Poses and shapes in the terms of parry, in 3D.

use super::ours::{BodyRef, Pose, Shape, Spin, Vector, World};
use super::parry::math;
use super::parry::shape::{HeightFieldFlags, SharedShape, TriMeshFlags};
use super::parry::utils::Array2;
use super::parts::{Geometry, Part, indexed};
use super::rapier::prelude::JointAxis;
use crate::Result;

/// In the order of carom's.
pub const JOINT_AXES: [JointAxis; 6] = [
    JointAxis::LinX,
    JointAxis::LinY,
    JointAxis::LinZ,
    JointAxis::AngX,
    JointAxis::AngY,
    JointAxis::AngZ,
];

fn point(point: &Vector) -> math::Vector {
    point.to_array().into()
}

pub fn peer_pose(pose: Pose) -> math::Pose {
    let rotation = math::Rotation::from_array(pose.rotation.to_array());
    math::Pose::from_parts(point(&pose.position), rotation)
}

pub fn our_pose(pose: &math::Pose) -> Pose {
    Pose::new(pose.translation.to_array(), pose.rotation.to_array())
}

pub fn peer_spin(spin: Spin) -> math::Vector {
    point(&spin)
}

pub fn peer_cuboid(half_extents: Vector) -> SharedShape {
    SharedShape::cuboid(half_extents.x, half_extents.y, half_extents.z)
}

/// A height field or voxels with cells of `size`.
pub fn peer_ground(ground: &Shape, size: Vector, is_tuned: bool) -> SharedShape {
    let Some([columns, rows]) = ground.height_counts() else {
        let cells: Vec<_> = ground.voxel_cells().map(|(cell, _)| cell.into()).collect();
        return SharedShape::voxels(point(&size), &cells);
    };
    let height = |row, column| ground.height([column as u32, row as u32]).unwrap_or(0.0);
    let heights = Array2::from_fn(rows as usize, columns as usize, height);
    let flags =
        if is_tuned { HeightFieldFlags::FIX_INTERNAL_EDGES } else { HeightFieldFlags::empty() };
    let scale = (2.0 * ground_center(ground, size)).with_y(size.y);
    SharedShape::heightfield_with_flags(heights, point(&scale), flags)
}

/// Where the origin of parry's shape lies in carom's: in the middle of a height field.
pub fn ground_center(ground: &Shape, size: Vector) -> Vector {
    let [columns, rows] = ground.height_counts().unwrap_or([1; 2]).map(|count| count as f32 - 1.0);
    0.5 * size * Vector::new(columns, 0.0, rows)
}

/// The pose of parry's shape for a part.
pub fn part_pose(part: &Part) -> Pose {
    match &part.geometry {
        Geometry::Ground(ground, size) => part.pose * Pose::from(ground_center(ground, *size)),
        _ => part.pose,
    }
}

/// `tuned` is the part's world and body, if the shape is to be fitted to them.
pub fn peer_shape(part: &Part, tuned: Option<(&World, BodyRef)>) -> Result<SharedShape> {
    let points = |points: &[Vector]| points.iter().map(point).collect::<Vec<_>>();
    let (radius, is_round) = (part.radius, part.radius > 0.0);
    Ok(match part.geometry {
        Geometry::Ball => SharedShape::ball(radius),
        Geometry::Cuboid(half) if is_round => {
            SharedShape::round_cuboid(half.x, half.y, half.z, radius)
        }
        Geometry::Cuboid(half) => peer_cuboid(half),
        Geometry::Capsule([a, b]) => SharedShape::capsule(point(&a), point(&b), radius),
        Geometry::Hull(ref corners) => match is_round {
            true => SharedShape::round_convex_hull(&points(corners), radius),
            false => SharedShape::convex_hull(&points(corners)),
        }
        .ok_or("a hull that is too thin")?,
        Geometry::HalfSpace => SharedShape::halfspace(math::Vector::Y),
        Geometry::Cylinder(half, own) if is_round => SharedShape::round_cylinder(half, own, radius),
        Geometry::Cylinder(half, own) => SharedShape::cylinder(half, own),
        Geometry::Cone(half, own) if is_round => SharedShape::round_cone(half, own, radius),
        Geometry::Cone(half, own) => SharedShape::cone(half, own),
        Geometry::Ground(ref ground, size) => peer_ground(ground, size, tuned.is_some()),
        Geometry::Facets(ref triangles) => {
            let (corners, indices) = indexed(triangles);
            let flags =
                tuned.map_or(TriMeshFlags::empty(), |_| TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED);
            SharedShape::trimesh_with_flags(points(&corners), indices, flags)?
        }
    })
}
