//! Turns sprites into collision shapes, one for every frame.
//!
//! A [`Sheet`] is art cut into frames. A [`Tracer`] turns it into [`Colliders`], which are plain
//! polygons that can be saved, loaded and exported. [`Shapes`] holds them as carom shapes.
//!
//! ```
//! use carom_sprite::{Facing, Grid, Image, Sheet, Tracer};
//!
//! // Two frames of 8 by 8 pixels: a bar at the left edge, which grows from 2 pixels wide to 4.
//! let solid = |x: u32| x < 2 || (8..12).contains(&x);
//! let pixels = (0..16 * 8).flat_map(|i| [0, 0, 0, if solid(i % 16) { 255 } else { 0 }]);
//! let image = Image::from_rgba([16, 8], pixels.collect())?;
//! let sheet = Sheet::grid(image, Grid::new([8, 8]))?.with_animation("grow", 0..=1)?;
//!
//! let colliders = Tracer::new().trace(&sheet)?;
//! let shapes = colliders.shapes()?;
//! let frame = colliders.frame_at("grow", 0.15).unwrap();
//! let bounds = shapes.get(frame, Facing::Mirrored).unwrap().bounds([0.0, 0.0]);
//! assert_eq!([bounds.min.x, bounds.max.x], [0.0, 4.0]);
//! # Ok::<(), carom_sprite::Error>(())
//! ```
//!
//! # Features
//!
//! - `images` (default) reads image, atlas and Aseprite files, and draws contact sheets. Loading a
//!   collider file, or tracing pixels that are already in memory, does not need it.
//! - `threads` (default) traces frames in parallel, on the current rayon pool.

mod colliders;
mod error;
mod export;
mod json;
mod limits;
mod open;
#[cfg(feature = "images")]
mod preview;
#[cfg(feature = "images")]
mod read;
mod sheet;
mod trace;
mod xml;

pub use colliders::{
    Animation, Circle, Colliders, Direction, Facing, Frame, NamedBox, Polygon, Shapes, Warning,
    Winding, YAxis,
};
pub use error::{Error, Result};
pub use export::Format;
#[cfg(feature = "images")]
pub use preview::ContactSheet;
#[cfg(feature = "images")]
pub use read::Reader;
pub use sheet::{Color, Grid, Image, Sheet};
pub use trace::{Form, Origin, Tracer};
