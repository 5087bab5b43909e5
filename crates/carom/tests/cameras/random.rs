//! Seeded cameras and values.

use carom::glam::{Quat, Vec2, Vec3};
use carom::{Viewport, d2, d3};

pub struct Random(pub fastrand::Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    pub fn vec2(&mut self, reach: f32) -> Vec2 {
        std::array::from_fn(|_| self.between(-reach, reach)).into()
    }

    pub fn vec3(&mut self, reach: f32) -> Vec3 {
        std::array::from_fn(|_| self.between(-reach, reach)).into()
    }

    pub fn rotation(&mut self) -> Quat {
        Quat::from_scaled_axis(self.vec3(3.0))
    }

    pub fn viewport(&mut self) -> Viewport {
        let (origin, size) =
            ((self.vec2(250.0) + 250.0).round(), (self.vec2(400.0) + 700.0).round());
        let dpi_scale = self.0.choice([1.0, 1.25, 2.0]).unwrap();
        Viewport::new(origin, size).unwrap().with_dpi_scale(dpi_scale).unwrap()
    }

    pub fn pixel(&mut self, viewport: Viewport) -> Vec2 {
        viewport.center() + self.vec2(0.499) * viewport.size()
    }

    /// It stands within 20 units of the origin, and sees 5 to 200 across.
    pub fn camera_2d(&mut self) -> d2::Camera {
        let pose = d2::Pose::new(self.vec2(20.0), self.between(-4.0, 4.0));
        let camera = d2::Camera::new(self.viewport()).with_y_down(self.0.bool());
        camera.with_pose(pose).unwrap().with_zoom(self.between(5.0, 30.0)).unwrap()
    }

    /// It stands within 20 units of the origin, and its far plane is 30 or more away.
    pub fn camera_3d(&mut self) -> d3::Camera {
        let pose = d3::Pose::new(self.vec3(20.0), self.rotation());
        let camera = d3::Camera::new(self.viewport()).with_pose(pose).unwrap();
        let (near, far) = (self.between(0.5, 2.0), self.between(30.0, 60.0));
        match self.0.u8(..3) {
            0 => camera.perspective(self.between(0.3, 2.0), near, far),
            1 => camera.perspective(self.between(0.3, 2.0), near, f32::INFINITY),
            _ => camera.orthographic(self.between(5.0, 40.0), near - 1.0, far),
        }
        .unwrap()
    }
}
