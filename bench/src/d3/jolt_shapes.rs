//! The shape of a body in Jolt.

use std::ptr::null_mut;

use joltc_sys::*;

use super::ours::{Pose, Rotation, Vector};
use super::parts::{Geometry, Part};
use super::{hulls, upright_to};
use crate::Result;

/// Jolt's default rounding of corners, in metres, which keeps shallow contacts out of EPA.
/// JoltC's default is zero.
const CONVEX_RADIUS: f32 = 0.05;

// In `jolt.cpp`.
unsafe extern "C" {
    fn carom_jolt_mesh(triangles: *const [[f32; 3]; 3], count: usize) -> *mut JPC_Shape;
    fn carom_jolt_about_origin(shape: *const JPC_Shape) -> *mut JPC_Shape;
}

pub fn to_c(vector: Vector) -> JPC_Vec3 {
    // Jolt repeats z in the fourth lane.
    JPC_Vec3 { x: vector.x, y: vector.y, z: vector.z, _w: vector.z }
}

pub fn quaternion(rotation: Rotation) -> JPC_Quat {
    let [x, y, z, w] = rotation.to_array();
    JPC_Quat { x, y, z, w }
}

/// One counted reference.
pub struct Shape(pub *mut JPC_Shape);

/// Creates a shape from its default settings and these fields.
macro_rules! create {
    ($create:ident, $settings:ident { $($fields:tt)* }) => {{
        #[allow(clippy::needless_update)]
        let (settings, mut shape) = ($settings { $($fields)*, ..Default::default() }, null_mut());
        // SAFETY: the settings point to live lists of the given lengths. A failure leaves the null.
        unsafe { $create(&settings, &mut shape, null_mut()) };
        shape
    }};
}

impl Shape {
    fn new(shape: *mut JPC_Shape) -> Result<Self> {
        if shape.is_null() { Err("a shape that is too thin".into()) } else { Ok(Self(shape)) }
    }

    /// A static compound, which Jolt reduces to its part if it has only one.
    pub fn of(parts: &[Part]) -> Result<Self> {
        let placed = parts.iter().map(Self::placed).collect::<Result<Vec<_>>>()?;
        let child = |(shape, pose): &(Self, Pose)| JPC_SubShapeSettings {
            Shape: shape.0,
            Position: to_c(pose.position),
            Rotation: quaternion(pose.rotation),
            ..Default::default()
        };
        let children: Vec<_> = placed.iter().map(child).collect();
        Self::new(create!(
            JPC_StaticCompoundShapeSettings_Create,
            JPC_StaticCompoundShapeSettings {
                SubShapes: children.as_ptr(),
                SubShapesLen: children.len()
            }
        ))
    }

    /// With its centre of mass at its origin, about which a kinematic body is to turn.
    pub fn about_origin(&self) -> Result<Self> {
        // SAFETY: the shape is alive, and the new one takes a reference to it.
        Self::new(unsafe { carom_jolt_about_origin(self.0) })
    }

    fn placed(part: &Part) -> Result<(Self, Pose)> {
        let (radius, mut pose) = (part.radius, part.pose);
        // Jolt works out a mass for kinematic bodies too, and it must be positive.
        let density = if part.settings.density > 0.0 { part.settings.density } else { 1e-6 };
        let rounding = |least_half_extent: f32| CONVEX_RADIUS.min(0.5 * least_half_extent);
        let shape = match part.geometry {
            Geometry::Capsule([a, b]) if a != b && radius > 0.0 => {
                pose = pose * Pose::new(a.midpoint(b), upright_to((b - a).normalize()));
                create!(
                    JPC_CapsuleShapeSettings_Create,
                    JPC_CapsuleShapeSettings {
                        Density: density,
                        Radius: radius,
                        HalfHeightOfCylinder: 0.5 * a.distance(b)
                    }
                )
            }
            Geometry::Ball | Geometry::Capsule(_) => {
                if let Geometry::Capsule([center, _]) = part.geometry {
                    pose = pose * Pose::from(center);
                }
                create!(
                    JPC_SphereShapeSettings_Create,
                    JPC_SphereShapeSettings { Density: density, Radius: radius }
                )
            }
            _ if radius > 0.0 => return Err("a rounded hull".into()),
            Geometry::Cuboid(half) => create!(
                JPC_BoxShapeSettings_Create,
                JPC_BoxShapeSettings {
                    Density: density,
                    HalfExtent: to_c(half),
                    ConvexRadius: rounding(half.min_element())
                }
            ),
            Geometry::Cylinder(half, own) => create!(
                JPC_CylinderShapeSettings_Create,
                JPC_CylinderShapeSettings {
                    Density: density,
                    HalfHeight: half,
                    Radius: own,
                    ConvexRadius: rounding(half.min(own))
                }
            ),
            Geometry::Facets(ref triangles) => {
                let triangles: Vec<_> = triangles.iter().map(|it| it.map(Into::into)).collect();
                // SAFETY: the count is that of the triangles, which Jolt copies.
                unsafe { carom_jolt_mesh(triangles.as_ptr(), triangles.len()) }
            }
            ref other => {
                let corners = hulls::corners(other).ok_or("a half-space")?;
                let points: Vec<_> = corners.into_iter().map(to_c).collect();
                create!(
                    JPC_ConvexHullShapeSettings_Create,
                    JPC_ConvexHullShapeSettings {
                        Density: density,
                        Points: points.as_ptr(),
                        PointsLen: points.len(),
                        MaxConvexRadius: CONVEX_RADIUS
                    }
                )
            }
        };
        Ok((Self::new(shape)?, pose))
    }
}

impl Drop for Shape {
    fn drop(&mut self) {
        // SAFETY: this gives up the one reference that `self` holds.
        unsafe { JPC_Shape_Release(self.0) }
    }
}
