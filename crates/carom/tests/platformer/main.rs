//! Tile maps and characters, through the public API.

mod kinds;
mod tiles;
