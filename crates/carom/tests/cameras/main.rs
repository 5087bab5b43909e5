//! Cameras, their rigs, culling and picking.

mod blends;
mod boom;
mod culling;
mod degenerate;
mod drawn;
mod far;
mod picking_2d;
mod picking_3d;
mod random;
mod rigs_2d;
mod rigs_3d;
mod screens;
mod spaces_2d;
mod spaces_3d;

use carom::Clip;
use carom::glam::Vec2;

/// Every convention, with the device y of the top of the picture, and the device z of the near
/// and of the far plane, as the graphics APIs define them.
const CONVENTIONS: [(Clip, f32, [f32; 2]); 6] = [
    (Clip::OPENGL, 1.0, [-1.0, 1.0]),
    (Clip::OPENGL.reversed(), 1.0, [1.0, -1.0]),
    (Clip::WGPU, 1.0, [0.0, 1.0]),
    (Clip::WGPU.reversed(), 1.0, [1.0, 0.0]),
    (Clip::VULKAN, -1.0, [0.0, 1.0]),
    (Clip::VULKAN.reversed(), -1.0, [1.0, 0.0]),
];

/// The pixel that a GPU fills for a device position.
fn rasterised(ndc: Vec2, top: f32, viewport: carom::Viewport) -> Vec2 {
    viewport.origin() + 0.5 * Vec2::new(1.0 + ndc.x, 1.0 - ndc.y * top) * viewport.size()
}

/// Asserts that two numbers or vectors are at most `tolerance` apart.
macro_rules! assert_near {
    ($found:expr, $expected:expr, $tolerance:expr) => {{
        let (found, expected) = ($found, $expected);
        let within = $crate::Size::size(found - expected) <= $tolerance;
        assert!(within, "found {found}, expected {expected}");
    }};
}
use assert_near;

trait Size {
    fn size(self) -> f32;
}

impl Size for f32 {
    fn size(self) -> f32 {
        self.abs()
    }
}

impl Size for Vec2 {
    fn size(self) -> f32 {
        self.length()
    }
}

impl Size for carom::glam::Vec3 {
    fn size(self) -> f32 {
        self.length()
    }
}
