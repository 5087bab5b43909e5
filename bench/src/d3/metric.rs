//! Bodies in metres, for which Jolt and PhysX choose their tolerances.

use super::ours::{BodyRef, Pose, Vector, World};
use super::parts::{Geometry, Part, parts};
use super::simulation::State;
use crate::Result;

/// The metres in a world's unit of length.
#[derive(Clone, Copy)]
pub struct Metric(f32);

impl Metric {
    pub fn of(world: &World) -> Self {
        Self(world.units_per_meter().recip())
    }

    pub fn vector(self, vector: Vector) -> Vector {
        vector * self.0
    }

    pub fn pose(self, pose: Pose) -> Pose {
        Pose { position: pose.position * self.0, ..pose }
    }

    /// From metres, back in the world's units.
    pub fn state(self, pose: Pose, velocity: Vector) -> State {
        State { pose: Self(self.0.recip()).pose(pose), velocity: velocity / self.0 }
    }

    /// They keep their masses. A half-space stays as it is.
    pub fn parts(self, body: BodyRef) -> Result<Vec<Part>> {
        if body.joints().next().is_some() {
            return Err("joints".into());
        }
        let (mut parts, Self(scale)) = (parts(body)?, self);
        for part in &mut parts {
            let points: &mut [Vector] = match &mut part.geometry {
                Geometry::Ground(..) => return Err("a height field or voxels".into()),
                Geometry::Ball | Geometry::HalfSpace => &mut [],
                Geometry::Cuboid(half) => std::slice::from_mut(half),
                Geometry::Capsule(ends) => ends,
                Geometry::Hull(corners) => corners,
                Geometry::Facets(triangles) => triangles.as_flattened_mut(),
                Geometry::Cylinder(half, radius) | Geometry::Cone(half, radius) => {
                    (*half, *radius) = (*half * scale, *radius * scale);
                    &mut []
                }
            };
            points.iter_mut().for_each(|point| *point *= scale);
            (part.radius, part.pose) = (part.radius * scale, self.pose(part.pose));
            part.settings.density /= scale.powi(3);
        }
        Ok(parts)
    }
}
