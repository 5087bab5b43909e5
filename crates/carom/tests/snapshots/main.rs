//! Snapshots and replays. The right answer is always a world that was never stored.

/// The same bytes with a checksum that matches, as a stranger can make.
fn signed(mut bytes: Vec<u8>) -> Vec<u8> {
    let (body, sum) = bytes.split_last_chunk_mut().unwrap();
    *sum = xxhash_rust::xxh3::xxh3_64(body).to_le_bytes();
    bytes
}

/// The same snapshot, as a release with other caches would see it.
fn of_another_release(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes[11] ^= 0x40;
    signed(bytes)
}

#[path = "."]
mod plane {
    use carom::d2 as engine;
    use carom::d2::{Flip, Shape, Tile, TileKind, World};

    mod exact;
    mod game;
    mod replays;
    mod samples;
    mod strangers;

    const DIM: usize = 2;

    fn spin([_, _, z]: [f32; 3]) -> f32 {
        z
    }

    fn turn(parts: [f32; 4]) -> f32 {
        3.0 * parts[0]
    }

    fn field_index(index: u32) -> u32 {
        index
    }

    fn hills() -> Shape {
        Shape::height_field([0.3, 0.1, 0.2, 0.0, 0.1, 0.4], 1.0).unwrap()
    }

    fn own_shapes() -> [Shape; 2] {
        let kind = TileKind::new(Shape::convex([[0.0, 0.0], [0.3, 0.0], [0.1, 0.2]]).unwrap());
        let rows = [[Tile::Kind(0, Flip::X), Tile::Empty], [Tile::Solid, Tile::Rising]];
        let outline = [[-0.3, -0.3], [0.3, -0.3], [0.3, 0.0], [0.0, 0.0], [-0.3, 0.3]];
        [Shape::tile_map(rows, [0.3, 0.3], [kind]), Shape::closed_polyline(outline)]
            .map(Result::unwrap)
    }

    fn own_edit(world: &mut World, collider: carom::ColliderId) -> carom::Result<()> {
        world.set_tile(collider, [1, 0], Tile::Falling)
    }
}

#[path = "."]
mod space {
    use carom::d3 as engine;
    use carom::d3::{Shape, World};

    mod exact;
    mod game;
    mod replays;
    mod samples;
    mod strangers;

    const DIM: usize = 3;

    fn spin(parts: [f32; 3]) -> [f32; 3] {
        parts
    }

    fn turn(parts: [f32; 4]) -> [f32; 4] {
        parts
    }

    fn field_index(index: u32) -> [u32; 2] {
        [index, 1]
    }

    fn hills() -> Shape {
        Shape::height_field([[0.3, 0.1, 0.2, 0.0, 0.1, 0.4]; 3], [1.0, 1.0]).unwrap()
    }

    fn own_shapes() -> [Shape; 2] {
        let corners = [[0.0, 0.0, 0.0], [0.5, 0.0, 0.0], [0.0, 0.5, 0.0], [0.0, 0.0, 0.5]];
        let mesh = Shape::mesh(corners, [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]);
        let parts = [Shape::cylinder(0.1, 0.2), Shape::cone(0.2, 0.15)].map(Result::unwrap);
        let rocket =
            Shape::compound(parts.into_iter().zip([[0.0; 3], [0.0, 0.3, 0.0]].map(Into::into)));
        [rocket, mesh].map(Result::unwrap)
    }

    fn own_edit(world: &mut World, collider: carom::ColliderId) -> carom::Result<()> {
        let hull = world.collider(collider).map(|own| own.shape().convex_hull(8));
        hull.map_or(Ok(()), |hull| world.set_shape(collider, &hull?))
    }
}
