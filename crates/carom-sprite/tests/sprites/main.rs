//! Sprites as a user of the crate meets them.

mod art;
mod colliders;
mod forms;
mod markers;
mod pieces;
