//! A world in space has no tiles to edit.

use super::shape::lattice::tiles::Tile;
use super::shapes::no_tiles;
use super::world::World;
use crate::base::error::Result;
use crate::base::id::ColliderId;

impl World {
    pub(super) fn replay_tile(&mut self, _: ColliderId, _: [u32; 2], _: Tile) -> Result<()> {
        Err(no_tiles())
    }
}
