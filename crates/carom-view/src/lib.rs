//! Pictures, a window and demos for [`carom`].
//!
//! A scene, a model, a sprite or a demo is opened as a show. A show draws each moment as a sketch,
//! which [`Render`] turns into pixels with no GPU, and which the window paints with OpenGL.
//!
//! ```no_run
//! use carom_view::{Overlay, Render};
//!
//! Render::default().size([640, 360]).overlay(Overlay::Heat, true).save("demo:pyramid", "heat.png")?;
//! # Ok::<(), carom_view::Error>(())
//! ```

// Only the window plays, picks and rewinds. A build that has it still reports what is unused.
#![cfg_attr(not(feature = "window"), allow(dead_code))]

mod cache;
mod caption;
mod clip;
mod color;
mod d2;
mod d3;
mod demos;
mod error;
mod font;
#[cfg(test)]
mod joint_tests;
mod overlay;
mod show;
mod sketch;
mod source;
mod still;
#[cfg(test)]
mod tests;
#[cfg(feature = "window")]
mod window;

pub use demos::{Demo, demos};
pub use error::{Error, Result};
pub use overlay::Overlay;
pub use still::Render;
#[cfg(feature = "window")]
pub use window::{has_display, view};
