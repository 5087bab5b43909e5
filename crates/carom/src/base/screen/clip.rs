//! The clip spaces of the graphics APIs.

/// How a graphics API lays out clip space and normalised device coordinates.
///
/// The default is [`Clip::WGPU`]. For infinite depth, give the camera an infinite far plane.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Clip {
    /// The device y of the top of the picture.
    pub(crate) top: f32,
    /// The device z of the near plane and of the far plane.
    pub(crate) depths: [f32; 2],
}

impl Clip {
    /// y is up, and depth runs from -1 to 1.
    pub const OPENGL: Self = Self { top: 1.0, depths: [-1.0, 1.0] };
    /// y is up, and depth runs from 0 to 1. Direct3D and Metal do the same.
    pub const WGPU: Self = Self { top: 1.0, depths: [0.0, 1.0] };
    /// y is down, and depth runs from 0 to 1.
    pub const VULKAN: Self = Self { top: -1.0, depths: [0.0, 1.0] };

    /// Swaps the ends of the depth range, which spreads the precision of a float depth buffer
    /// evenly over distance.
    pub const fn reversed(self) -> Self {
        Self { depths: [self.depths[1], self.depths[0]], ..self }
    }
}

impl Default for Clip {
    fn default() -> Self {
        Self::WGPU
    }
}
