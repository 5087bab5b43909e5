//! Where pictures go: viewports, the textures that are shown in them, and clip space.

mod clip;
mod panel;
mod viewport;

pub use clip::Clip;
pub use panel::{Panel, Under};
pub use viewport::{Target, Viewport};
