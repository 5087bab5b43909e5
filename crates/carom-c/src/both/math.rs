//! Poses, boxes and rays.

use super::*;

/// A rotation followed by a translation.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Pose {
    pub position: Vector,
    pub rotation: Rotation,
}

/// An axis-aligned box.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Aabb {
    pub min: Vector,
    pub max: Vector,
}

/// A half-line. Distances along it are in world units, whatever the length of its direction.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Ray {
    pub origin: Vector,
    pub direction: Vector,
}

impl From<Pose> for engine::Pose {
    fn from(pose: Pose) -> Self {
        Self::new(pose.position, pose.rotation)
    }
}

impl From<engine::Pose> for Pose {
    fn from(pose: engine::Pose) -> Self {
        Self { position: pose.position.into(), rotation: rotation(pose.rotation) }
    }
}

impl From<Aabb> for engine::Aabb {
    fn from(bounds: Aabb) -> Self {
        Self::new(bounds.min, bounds.max)
    }
}

impl From<engine::Aabb> for Aabb {
    fn from(bounds: engine::Aabb) -> Self {
        Self { min: bounds.min.into(), max: bounds.max.into() }
    }
}

impl From<Ray> for engine::Ray {
    fn from(ray: Ray) -> Self {
        Self::new(ray.origin, ray.direction)
    }
}

impl From<engine::Part> for Part {
    fn from(part: engine::Part) -> Self {
        Self { body: part.body.into(), collider: part.collider.into(), piece: part.piece }
    }
}

impl Vector {
    pub(super) fn unless_zero(self) -> Option<Self> {
        (self != Self::default()).then_some(self)
    }
}

/// Applies a method of a description, if there is a value for it.
pub(super) trait With: Sized {
    fn maybe<T>(self, value: Option<T>, method: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => method(self, value),
            None => self,
        }
    }
}

impl<T> With for T {}

export!(
    /// A pose with no rotation.
    fn pose_at(position: Vector) -> Pose {
        Pose { position, rotation: NO_TURN }
    }

    /// Where a local point lies in the world.
    fn pose_to_world(pose: Pose, point: Vector) -> Vector {
        engine::Pose::from(pose).to_world(point).into()
    }

    /// Where a world point lies in local axes.
    fn pose_to_local(pose: Pose, point: Vector) -> Vector {
        engine::Pose::from(pose).to_local(point).into()
    }
);
