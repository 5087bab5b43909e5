//! Sprites as a user of the crate meets them.

mod art;
#[cfg(feature = "images")]
mod aseprite;
#[cfg(feature = "images")]
mod atlases;
mod colliders;
mod exports;
mod forms;
#[cfg(feature = "images")]
mod images;
mod markers;
mod pieces;
