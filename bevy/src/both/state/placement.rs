//! From a chain of transforms, which may scale, mirror and shear, to a rigid pose and a shape.
//!
//! Both dimensions work in the 3D of `Transform` here.

use bevy_math::{Affine3A, Isometry3d, Mat3, Quat, Vec3};
use bevy_transform::components::Transform;
use serde::{Deserialize, Serialize};

use super::dim;
use super::engine::{Pose, Shape};
use crate::Result;

/// A shear under this share of the scale is rounding, as in a quarter turn.
const ROUNDING: f32 = 1e-6;

#[inline]
pub(crate) fn lift_pose(pose: Pose) -> Isometry3d {
    Isometry3d::new(dim::lift(dim::vector(pose.position)), dim::lift_rotation(pose.rotation))
}

pub(crate) fn lower_pose(pose: Isometry3d) -> Pose {
    Pose::new(dim::lower(pose.translation.into()), dim::lower_rotation(pose.rotation))
}

pub(crate) fn pose_of(transform: &Transform) -> Isometry3d {
    Isometry3d::new(transform.translation, transform.rotation)
}

fn is_even(scale: Vec3) -> bool {
    scale.abs() == Vec3::splat(scale.x.abs())
}

/// `S R S⁻¹`, where `S` has the signs of `scale`. A rotation's axis mirrors as a cross product does.
fn mirrored(rotation: Quat, scale: Vec3) -> Quat {
    let signs = scale.signum();
    Quat::from_vec4((rotation.xyz() * signs * signs.element_product()).extend(rotation.w))
}

/// The `D` in `S R = mirrored(R) D`, and whether that is exact. If not, `S R` has a shear.
fn turned_scale(scale: Vec3, rotation: Quat) -> (Vec3, bool) {
    if is_even(scale) {
        return (scale, true);
    }
    let turn = Mat3::from_quat(rotation);
    let stretch = turn.transpose() * Mat3::from_diagonal(scale.abs()) * turn;
    let diagonal = Vec3::new(stretch.x_axis.x, stretch.y_axis.y, stretch.z_axis.z);
    let shear = Vec3::new(stretch.x_axis.y, stretch.x_axis.z, stretch.y_axis.z).abs();
    (diagonal * scale.signum(), shear.max_element() <= ROUNDING * diagonal.max_element())
}

/// The axes of an entity in the world, in which its children are placed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Frame {
    affine: Affine3A,
    rotation: Quat,
    /// Along its own axes, with any shear left out.
    pub(crate) scale: Vec3,
    /// Whether every scale on the way is the same on all axes, but for its sign.
    pub(crate) is_even: bool,
}

impl Frame {
    pub(crate) const WORLD: Self = Self {
        affine: Affine3A::IDENTITY,
        rotation: Quat::IDENTITY,
        scale: Vec3::ONE,
        is_even: true,
    };

    /// The frame of a child.
    pub(crate) fn then(&self, local: &Transform) -> Self {
        Self {
            affine: self.affine * local.compute_affine(),
            rotation: self.rotation * mirrored(local.rotation, self.scale),
            scale: turned_scale(self.scale, local.rotation).0 * local.scale,
            is_even: self.is_even && is_even(local.scale),
        }
    }

    pub(crate) fn is_invertible(&self) -> bool {
        self.affine.is_finite() && self.affine.matrix3.determinant().is_normal()
    }

    pub(crate) fn to_world(self, local: Isometry3d) -> Isometry3d {
        let rotation = self.rotation * mirrored(local.rotation, self.scale);
        Isometry3d::new(self.affine.transform_point3a(local.translation), rotation)
    }

    #[inline(always)]
    pub(crate) fn to_local(self, world: Isometry3d) -> Isometry3d {
        let offset = world.translation - self.affine.translation;
        let rotation = mirrored(self.rotation.inverse() * world.rotation, self.scale);
        Isometry3d::new(self.affine.matrix3.inverse() * offset, rotation)
    }
}

/// Where a collider is on its body, and exactly how its shape is stretched.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Placement {
    pub(crate) pose: Isometry3d,
    scale: Vec3,
    /// Each turns the shape so far, and scales it again.
    shears: Vec<(Quat, Vec3)>,
}

impl Placement {
    pub(crate) const IDENTITY: Self =
        Self { pose: Isometry3d::IDENTITY, scale: Vec3::ONE, shears: Vec::new() };

    /// The same placement, seen from outside of a transform.
    pub(crate) fn under(mut self, outer: Transform) -> Self {
        let (scale, is_exact) = turned_scale(outer.scale, self.pose.rotation);
        let rotation = if is_exact {
            *self.shears.last_mut().map_or(&mut self.scale, |last| &mut last.1) *= scale;
            outer.rotation * mirrored(self.pose.rotation, outer.scale)
        } else {
            self.shears.push((self.pose.rotation, outer.scale));
            outer.rotation
        };
        self.pose = Isometry3d::new(outer.transform_point(self.pose.translation.into()), rotation);
        self
    }

    /// Whether a scale of zero leaves nothing of the shape, as at the start of a tween.
    pub(crate) fn is_collapsed(&self) -> bool {
        let mut scales = self.shears.iter().map(|own| own.1).chain([self.scale]);
        scales.any(|scale| scale.cmpeq(Vec3::ZERO).any())
    }

    pub(crate) fn stretches_as(&self, other: &Self) -> bool {
        self.scale == other.scale && self.shears == other.shears
    }

    pub(crate) fn stretch(&self, shape: &Shape) -> Result<Shape> {
        let scale = dim::lower(self.scale);
        let mut shape =
            if scale == dim::Vector::ONE { shape.clone() } else { shape.scaled(scale)? };
        for &(rotation, scale) in &self.shears {
            let turned = Shape::compound([(shape, lower_pose(rotation.into()))])?;
            shape = turned.scaled(dim::lower(scale))?;
        }
        Ok(shape)
    }

    /// Where a direction of the unstretched shape points, at the same length.
    pub(crate) fn direction(&self, direction: dim::Vector) -> dim::Vector {
        let first = dim::lift(direction) * self.scale.signum();
        dim::lower(
            self.shears.iter().fold(first, |own, &(turn, scale)| turn * own * scale.signum()),
        )
    }
}
