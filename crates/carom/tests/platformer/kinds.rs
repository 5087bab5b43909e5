//! Tiles of any shape lie where their kinds and flips put them, and keep their own surfaces.

use carom::d2::{Body, Flip, Limits, Material, Pose, Ray, Shape, Tile, TileKind, Vector, World};
use fastrand::Rng;

const SIZE: Vector = Vector::new(0.7, 0.3);

/// The polygons of each kind, in a cell that runs from 0 to 1. The last reaches beyond it.
const KINDS: [&[&[[f32; 2]]]; 4] = [
    &[&[[0.0, 0.0], [1.0, 0.0], [1.0, 0.5]]],
    &[&[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 0.5]]],
    &[
        &[[0.0, 0.0], [0.4, 0.0], [0.2, 0.9]],
        &[[0.5, 0.0], [1.0, 0.0], [1.0, 0.2], [0.5, 0.3]],
        &[[0.5, 0.6], [0.9, 0.8]],
    ],
    &[&[[0.2, 0.0], [0.8, 0.0], [1.4, 2.5], [0.5, 3.0], [0.1, 1.0]]],
];

fn kinds() -> [TileKind; 4] {
    KINDS.map(|polygons| {
        let hull =
            |ring: &&[[f32; 2]]| Shape::convex(ring.iter().map(|&at| Vector::from(at) * SIZE));
        let parts = polygons.iter().map(|ring| (hull(ring).unwrap(), Pose::IDENTITY));
        TileKind::new(Shape::compound(parts).unwrap())
    })
}

/// As Tiled's manual has it, in an image whose y runs down.
fn flipped([x, y]: [f32; 2], flip: Flip) -> Vector {
    let image = if flip.contains(Flip::DIAGONAL) { [1.0 - y, x] } else { [x, 1.0 - y] };
    let mirror = |at: f32, part| if flip.contains(part) { 1.0 - at } else { at };
    Vector::new(mirror(image[0], Flip::X), 1.0 - mirror(image[1], Flip::Y))
}

#[test]
fn queries_match_the_flipped_polygons_one_by_one() {
    let (mut rng, limits) = (Rng::with_seed(3), Limits::default());
    let (mover, mut hits) = (Shape::cuboid([0.2, 0.05]).unwrap(), 0);
    for round in 0..90 {
        let scale = Vector::from([[1.0, 1.0], [-2.0, 1.0], [0.5, -3.0]][round % 3]);
        let mut map =
            Shape::tile_map([[Tile::Empty; 9]; 7], SIZE, kinds()).unwrap().scaled(scale).unwrap();
        let mut loose = Vec::new();
        for cell in (0..63).map(|index| [index % 9, index / 9]) {
            let (kind, flip) = (rng.u16(..12), Flip::new(rng.bool(), rng.bool(), rng.bool()));
            let Some(polygons) = KINDS.get(usize::from(kind)) else { continue };
            map = map.with_tile(cell, Tile::Kind(kind, flip)).unwrap();
            let origin = Vector::new(cell[0] as f32, 6.0 - cell[1] as f32);
            for ring in *polygons {
                let corners = ring.iter().map(|&at| (origin + flipped(at, flip)) * SIZE * scale);
                loose.push((cell, Shape::convex(corners).unwrap()));
            }
        }
        let pose = Pose::new([3.0, -1.0], rng.f32());
        let mut point =
            || pose.to_world(Vector::new(rng.f32() * 9.0 - 1.0, rng.f32() * 4.0 - 1.0) * scale);
        for query in 0..30 {
            let (from, to) = (point(), point());
            let ask = |shape: &Shape| {
                let (shape, mover) = (shape.at(pose), mover.at(from).velocity(to - from));
                match query % 3 {
                    0 => shape
                        .distance(mover, limits)
                        .unwrap()
                        .map(|hit| (hit.distance, hit.piece_a)),
                    1 => shape.sweep(mover, limits).unwrap().map(|hit| (hit.time, hit.piece_a)),
                    _ => (shape.cast_ray(Ray::new(from, to - from), limits).unwrap())
                        .map(|hit| (hit.distance, hit.piece)),
                }
            };
            let least = |cell: Option<[u32; 2]>| {
                let own = loose.iter().filter(|own| cell.is_none_or(|cell| cell == own.0));
                own.filter_map(|own| Some(ask(&own.1)?.0)).reduce(f32::min)
            };
            let Some((found, piece)) = ask(&map) else {
                assert_eq!(least(None), None, "round {round}");
                continue;
            };
            for cell in [None, map.cell_of(piece)] {
                assert!((found - least(cell).unwrap()).abs() < 1e-4, "round {round}");
            }
            hits += 1;
        }
    }
    assert!(hits > 1500, "{hits}");
}

fn slab() -> TileKind {
    TileKind::new(Shape::convex([[0.0, 0.0], [1.0, 0.0], [1.0, 0.5], [0.0, 0.5]]).unwrap())
}

/// Where a box is, and how fast, after a second.
fn after_a_second(map: Shape, from: [f32; 2], velocity: [f32; 2]) -> [Vector; 2] {
    let mut world = World::builder().gravity([0.0, -10.0]).build().unwrap();
    world.add(Body::fixed(map)).unwrap();
    let body = Body::dynamic(Shape::cuboid([0.2, 0.1]).unwrap()).at(from).velocity(velocity);
    let body = world.add(body).unwrap();
    (0..60).for_each(|_| _ = world.step());
    let body = world.body(body).unwrap();
    [body.position(), body.velocity()]
}

#[test]
fn ice_stone_and_a_flipped_belt_lie_in_one_map() {
    let plain = Material::default();
    let kinds = [
        slab(),
        slab().material(plain.friction(0.0)),
        slab().material(plain.surface_velocity([2.0, 0.0])),
    ];
    let rows = [0, 1, 2].map(|kind| [Tile::Kind(kind, Flip::X); 20]);
    let map = Shape::tile_map(rows, [1.0, 1.0], kinds).unwrap();
    for map in [Shape::compound([(map.clone(), Pose::IDENTITY)]).unwrap(), map] {
        for (floor, start, end) in [(2.5, 3.0, 0.0), (1.5, 7.0, 7.0), (0.5, 0.0, -2.0)] {
            let [at, velocity] = after_a_second(map.clone(), [8.0, floor + 0.1], [start, 0.0]);
            assert!(
                (velocity.x - end).abs() < 0.02 && (at.y - floor - 0.1).abs() < 0.003,
                "{at} {velocity}"
            );
        }
    }
}

#[test]
fn a_flip_turns_the_one_way_side() {
    let map = |flip| {
        Shape::tile_map([[Tile::Kind(0, flip); 3]], [1.0, 1.0], [slab().one_way([0.0, 1.0])])
            .unwrap()
    };
    let [through, _] = after_a_second(map(Flip::NONE), [1.5, -0.3], [0.0, 5.0]);
    assert!((through.y - 0.6).abs() < 0.01, "{through}");
    let [fallen, _] = after_a_second(map(Flip::Y), [1.5, 1.5], [0.0; 2]);
    assert!((fallen.y + 3.5).abs() < 0.1, "{fallen}");
}

#[test]
fn bad_kinds_are_refused_by_name() {
    let refusal =
        |tile, kind| Shape::tile_map([[tile]], [1.0, 1.0], [kind]).unwrap_err().to_string();
    assert!(
        refusal(Tile::Kind(1, Flip::NONE), slab()).contains("at [0, 0], but there are 1 kinds")
    );
    let endless = TileKind::new(Shape::half_space([0.0, 1.0]).unwrap());
    assert!(refusal(Tile::Solid, endless).starts_with("`kinds` has a bad one at index 0: `shape`"));
    let sticky = slab().material(Material::default().friction(-1.0));
    assert!(refusal(Tile::Solid, sticky).contains("`friction` must not be negative"));
    assert!(
        Shape::tiles(["#"], [1.0, 1.0]).unwrap().with_tile([0, 0], Tile::Kind(0, Flip::X)).is_err()
    );
}
