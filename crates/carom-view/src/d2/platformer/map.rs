//! The level as it is written, a sign for each cell.

use carom::glam::Vec2;

/// Beside the tiles: the hero, coins, saws, the lift, the flag, the [`toys`], and `j` where the
/// tour jumps.
pub(super) const LEVEL: &str = include_str!("level.txt");

pub(super) const TILE: f32 = 16.0;

/// The middle of each cell that has this sign.
pub(super) fn places(sign: char) -> impl Iterator<Item = Vec2> {
    LEVEL.lines().rev().enumerate().flat_map(move |(row, line)| {
        line.match_indices(sign)
            .map(move |(column, _)| (Vec2::new(column as f32, row as f32) + 0.5) * TILE)
    })
}

pub(super) fn place(sign: char) -> Vec2 {
    places(sign).next().unwrap_or_default()
}
