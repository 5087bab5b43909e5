//! Debug lines and heat maps.

use carom_tape::{Arguments, Reply, Result};

use super::values::bounds;
use crate::dim::engine::{Drawing, Grid, HeatMap, Mark, World};

const MARKS: [Mark; 6] =
    [Mark::Shape, Mark::Bounds, Mark::Sweep, Mark::Contact, Mark::Normal, Mark::Joint];

pub fn answer(world: &World, a: &Arguments, reply: &mut Reply) -> Result<()> {
    if a.word() == "lines" {
        let marks: Vec<_> = a.list(|a| a.choice(&MARKS)).collect();
        let mut drawing = Drawing::default();
        drawing.world(world, &marks);
        let lines = drawing.lines().iter().filter(|line| marks.contains(&line.mark));
        let ends = lines.flat_map(|line| [line.from, line.to]);
        reply.floats(|floats| floats.extend(ends.flat_map(|end| end.to_array())));
        return Ok(());
    }
    let grid = a.take::<Option<f32>>().map_or_else(|| Ok(world.hash_grid()), Grid::new)?;
    let mut map = a.maybe(bounds).into_iter().fold(HeatMap::default(), HeatMap::within);
    map.count(world, grid)?;
    reply.give(grid.cell_size());
    reply.list(map.cells().iter().map(|it| (it.cell, it.colliders, it.pairs)));
    Ok(())
}
