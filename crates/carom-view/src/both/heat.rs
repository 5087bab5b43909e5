//! The heat map overlay.

use super::canvas::Canvas;
use super::dim::engine::{Aabb, Grid, HeatCell, HeatMap, World};
use super::dim::heat_region;
use crate::caption::{Legend, rounded};
use crate::error::Result;
use crate::overlay::Overlay;

/// More cells than this take too long to count and draw for each step.
const MOST_CELLS: u32 = 100_000;
/// So that a sparse map does not look crowded.
const LEAST_SCALE: u32 = 4;

#[derive(Default)]
pub(super) struct Heat {
    map: HeatMap,
    /// The state, the grid and the region that the map was counted for.
    counted: Option<(u64, Grid, Option<Aabb>)>,
    /// The cell size and the overlay that the two fields below hold for.
    settings: Option<(Option<f32>, Overlay)>,
    /// The highest count so far. A scale that followed each step would flicker.
    peak: u32,
    /// Whether the whole world had too many cells, so that only the stage is counted.
    is_narrowed: bool,
}

/// The hash's own, unless that is too coarse to show anything, as when all is asleep on a wide floor.
pub(super) fn default_cell_size(world: &World, stage: Aabb) -> f32 {
    let (own, across) = (world.hash_grid().cell_size(), 2.0 * stage.half_extents().max_element());
    if 4.0 * own <= across { own } else { (across / 16.0).log2().round().exp2() }
}

impl Heat {
    pub fn draw(&mut self, canvas: &mut Canvas<'_>, which: Overlay, stage: Aabb) -> Result<Legend> {
        let (world, cell_size) = (canvas.moment.world(), canvas.overlays.cell_size);
        if self.settings.replace((cell_size, which)) != Some((cell_size, which)) {
            (self.peak, self.is_narrowed) = (0, false);
        }
        let grid = Grid::new(cell_size.unwrap_or_else(|| default_cell_size(world, stage)))?;
        self.is_narrowed =
            self.is_narrowed || self.count(world, grid, heat_region(&canvas.camera)).is_err();
        if self.is_narrowed {
            self.count(world, grid, Some(stage))?;
        }

        let (noun, count): (_, fn(&HeatCell) -> u32) = match which {
            Overlay::Pairs => ("candidate pairs", |cell| cell.pairs),
            _ => ("colliders", |cell| cell.colliders),
        };
        self.peak = self.map.cells().iter().map(count).fold(self.peak, u32::max);
        let side = rounded(grid.cell_size());
        let part = if self.is_narrowed { ", near the moving bodies" } else { "" };
        let title = format!("{noun} in each cell of side {side}{part}");
        let legend = Legend { title, most: self.peak.max(LEAST_SCALE) };
        let cells = self.map.cells().iter().filter(|cell| count(cell) > 0);
        canvas
            .heat(cells.map(|cell| (grid.bounds(cell.cell), legend.share(count(cell)))).collect());
        Ok(legend)
    }

    fn count(&mut self, world: &World, grid: Grid, region: Option<Aabb>) -> Result {
        let wanted = Some((world.state_hash(), grid, region));
        if self.counted != wanted {
            self.counted = None;
            self.map = match region {
                Some(region) => std::mem::take(&mut self.map).within(region),
                None => HeatMap::default(),
            }
            .limit(MOST_CELLS);
            self.map.count(world, grid)?;
            self.counted = wanted;
        }
        Ok(())
    }
}
