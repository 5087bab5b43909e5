//! Conversions between local, world, view, clip, normalised device and screen space.

use glam::{DMat4, DVec2, DVec3, DVec4, Mat4, Vec2, Vec3, Vec4};

use super::dim::{dmatrix, rotate};
use super::math::{Pose, Ray};
use super::{Camera, Lens};
use crate::base::each::Each;
use crate::base::screen::Clip;

impl Camera {
    /// A world point in the camera's own axes. Its depth is minus z.
    pub fn world_to_view(&self, point: impl Into<[f32; 3]>) -> Vec3 {
        self.pose.to_local(point)
    }

    /// The world point at a point in the camera's own axes.
    pub fn view_to_world(&self, point: impl Into<[f32; 3]>) -> Vec3 {
        self.pose.to_world(point)
    }

    /// How far ahead of the camera a world point is, along its line of sight.
    pub fn depth(&self, point: impl Into<[f32; 3]>) -> f32 {
        -self.world_to_view(point).z
    }

    /// A world point in clip space, as a vertex shader would give it.
    pub fn world_to_clip(&self, point: impl Into<[f32; 3]>, clip: Clip) -> Vec4 {
        self.exact_clip(point.into(), clip).as_vec4()
    }

    /// A world point in normalised device coordinates, unless it is behind the eye.
    pub fn world_to_ndc(&self, point: impl Into<[f32; 3]>, clip: Clip) -> Option<Vec3> {
        let point = point.into();
        let projected = self.exact_clip(point, clip);
        let ndc = (projected.truncate() / projected.w).as_vec3();
        (self.is_ahead(self.depth(point)) && ndc.is_finite()).then_some(ndc)
    }

    /// The world point at normalised device coordinates, such as a pixel's with its value in the
    /// depth buffer. There is none at or beyond an infinite far plane.
    pub fn ndc_to_world(&self, ndc: impl Into<[f32; 3]>, clip: Clip) -> Option<Vec3> {
        let (ndc, projection) = (Vec3::from(ndc.into()).as_dvec3(), self.exact_projection(clip));
        let (slope, base) = (projection.z_axis, projection.w_axis);
        let z = (base.z - ndc.z * base.w) / (ndc.z * slope.w - slope.z);
        let w = slope.w * z + base.w;
        let view = DVec3::new(ndc.x * w / projection.x_axis.x, ndc.y * w / projection.y_axis.y, z);
        (w > 0.0).then(|| self.view_to_world(view.as_vec3())).filter(|point| point.is_finite())
    }

    /// The pixel at which a world point is drawn, unless it is behind the eye. The pixel may be
    /// outside the viewport, which suits a marker at the edge of the screen.
    pub fn world_to_screen(&self, point: impl Into<[f32; 3]>) -> Option<Vec2> {
        let view = self.world_to_view(point);
        let pixel = self.viewport.center() + Vec2::new(view.x, -view.y) / self.pixel_size(-view.z);
        (self.is_ahead(-view.z) && pixel.is_finite()).then_some(pixel)
    }

    /// The world point that is drawn at a pixel and lies at a [depth](Self::depth).
    pub fn screen_to_world(&self, pixel: impl Into<[f32; 2]>, depth: f32) -> Vec3 {
        let [start, slope] = self.sight(pixel.into().into());
        self.view_to_world(start + slope * depth)
    }

    /// The ray through a pixel. It starts on the near plane and has a unit direction.
    #[inline]
    pub fn ray(&self, pixel: impl Into<[f32; 2]>) -> Ray {
        let [start, slope] = self.sight(pixel.into().into());
        let direction = rotate(self.pose.rotation, slope.as_dvec3().normalize().as_vec3());
        Ray { origin: self.view_to_world(start + slope * self.near), direction }
    }

    /// The map from the world to view space.
    pub fn view_matrix(&self) -> Mat4 {
        self.exact_view(Pose::IDENTITY).as_mat4()
    }

    /// The map from view space to clip space.
    pub fn projection_matrix(&self, clip: Clip) -> Mat4 {
        self.exact_projection(clip).as_mat4()
    }

    /// The map from the world to clip space.
    pub fn matrix(&self, clip: Clip) -> Mat4 {
        self.local_matrix(Pose::IDENTITY, clip)
    }

    /// The map from the local space of something at `pose` to clip space. It is formed relative to
    /// the camera, so that models do not tremble far from the origin.
    pub fn local_matrix(&self, pose: Pose, clip: Clip) -> Mat4 {
        (self.exact_projection(clip) * self.exact_view(pose)).as_mat4()
    }

    /// An orthographic lens sees behind its own position if its near plane is there.
    fn is_ahead(&self, depth: f32) -> bool {
        depth > 0.0 || matches!(self.lens, Lens::Orthographic { .. }) && depth >= self.near.min(0.0)
    }

    fn exact_clip(&self, point: [f32; 3], clip: Clip) -> DVec4 {
        self.exact_projection(clip) * self.world_to_view(point).as_dvec3().extend(1.0)
    }

    fn exact_view(&self, local: Pose) -> DMat4 {
        let back = dmatrix(self.pose.rotation).transpose();
        let offset = local.position.as_dvec3() - self.pose.position.as_dvec3();
        DMat4::from_mat3_translation(back * dmatrix(local.rotation), back * offset)
    }

    fn exact_projection(&self, clip: Clip) -> DMat4 {
        let (near, far) = (f64::from(self.near), f64::from(self.far));
        let [at_near, at_far] = clip.depths.each(f64::from);
        let half = self.viewport.half_size().as_dvec2() * f64::from(self.pixel_size(1.0));
        let scale = DVec2::new(1.0, clip.top.into()) / half;
        let (z_axis, w_axis) = match self.lens {
            Lens::Perspective { .. } => {
                // Device depth is `limit + curve / depth`. This form holds for an infinite `far`.
                let curve = (at_near - at_far) / (near.recip() - far.recip());
                let limit = at_far - curve / far;
                (DVec4::new(0.0, 0.0, -limit, -1.0), DVec4::Z * curve)
            }
            Lens::Orthographic { .. } => {
                let rate = (at_far - at_near) / (far - near);
                (DVec4::Z * -rate, DVec4::new(0.0, 0.0, at_near - rate * near, 1.0))
            }
        };
        DMat4::from_cols(DVec4::X * scale.x, DVec4::Y * scale.y, z_axis, w_axis)
    }
}
