//! Any bytes as a sequence of calls on a world. Set `CAROM_CALLS` to have each printed.

#![no_main]

mod input;

use input::Input;

#[path = "."]
mod plane {
    use carom::d2 as engine;
    use carom::d2::{Flip, Shape, Tile, TileKind, World};
    use carom::{ColliderId, Result};

    use crate::Input;

    pub mod calls;
    mod joints;
    mod parts;

    fn rotation(input: &mut Input) -> f32 {
        input.number()
    }

    fn spin(input: &mut Input) -> f32 {
        input.number()
    }

    fn own_shape(input: &mut Input) -> Result<Shape> {
        match input.below(5) {
            0 => Shape::polyline(input.list(Input::numbers)),
            1 => Shape::closed_polyline(input.list(Input::numbers)),
            2 => Shape::height_field(input.list(Input::number), input.size()),
            _ => {
                let kinds = [tile_kind(input)?, tile_kind(input)?];
                Shape::tile_map(
                    input.list(|row| row.list(tile)),
                    [input.size(), input.size()],
                    kinds,
                )
            }
        }
    }

    fn tile_kind(input: &mut Input) -> Result<TileKind> {
        let shape = Shape::convex(input.list(Input::numbers))?;
        let kind = TileKind::new(if input.flag() { shape.rounded(input.size())? } else { shape });
        Ok(match input.below(3) {
            0 => kind.one_way(input.numbers()),
            1 => kind.material(parts::material(input)),
            _ => kind,
        })
    }

    fn field_index(input: &mut Input) -> u32 {
        input.below(5)
    }

    fn tile(input: &mut Input) -> Tile {
        match input.below(4) {
            kind @ 0..2 => {
                Tile::Kind(kind as u16, Flip::new(input.flag(), input.flag(), input.flag()))
            }
            _ => input.one_of(&['#', '.', '/', '\\', '-']).into(),
        }
    }

    fn edit_shape(world: &mut World, collider: ColliderId, input: &mut Input) -> Result<()> {
        world.set_tile(collider, [input.below(4), input.below(4)], tile(input))
    }
}

#[path = "."]
mod space {
    use carom::d3 as engine;
    use carom::d3::{Shape, World};
    use carom::{ColliderId, Result};

    use crate::Input;

    pub mod calls;
    mod joints;
    mod parts;

    fn rotation(input: &mut Input) -> [f32; 4] {
        if input.flag() { input.numbers() } else { [0.0, 0.0, 0.0, 1.0] }
    }

    fn spin(input: &mut Input) -> [f32; 3] {
        input.numbers()
    }

    fn own_shape(input: &mut Input) -> Result<Shape> {
        const TETRAHEDRON: [[u32; 3]; 4] = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
        match input.below(4) {
            0 => Shape::cylinder(input.size(), input.size()),
            1 => Shape::cone(input.size(), input.size()),
            2 => {
                let rows = input.list(Input::numbers::<4>);
                Shape::height_field(rows, [input.size(), input.size()])
            }
            _ => {
                let faces = TETRAHEDRON.into_iter().skip(input.below(4) as usize);
                Shape::mesh([(); 4].map(|()| input.numbers::<3>()), faces)
            }
        }
    }

    fn field_index(input: &mut Input) -> [u32; 2] {
        [input.below(4), input.below(4)]
    }

    fn edit_shape(world: &mut World, collider: ColliderId, input: &mut Input) -> Result<()> {
        let Some(old) = world.collider(collider) else { return Ok(()) };
        let hull = old.shape().convex_hull(input.below(16) as usize)?;
        world.set_shape(collider, &hull)
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = &mut Input::new(bytes);
    if input.flag() { space::calls::play(input) } else { plane::calls::play(input) }
});
