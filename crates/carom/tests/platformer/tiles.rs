//! A tile map answers as its tiles would one by one, and edits touch only their cell.

use carom::d2::{Body, Filter, Limits, Pose, Ray, Shape, Tile, Vector, World};
use carom::{BodyId, ColliderId};
use fastrand::Rng;

const SIZE: Vector = Vector::new(0.7, 0.3);

/// A measure, and the piece that gave it.
type Query<'a> = &'a dyn Fn(&Shape) -> Option<(f32, u32)>;

fn random_rows(rng: &mut Rng) -> Vec<String> {
    let columns = rng.usize(1..20);
    let mut rows: Vec<String> = (0..rng.usize(1..12))
        .map(|_| {
            (0..columns)
                .map(|_| rng.choice("##/\\-.. é".chars().collect::<Vec<_>>()).unwrap())
                .collect()
        })
        .collect();
    rows.push("#".into());
    rows
}

/// Each tile as a shape of its own, with its cell.
fn loose_tiles(rows: &[String], scale: Vector) -> Vec<([u32; 2], Shape)> {
    let mut tiles = Vec::new();
    for (row, text) in rows.iter().enumerate() {
        for (column, symbol) in text.chars().enumerate() {
            let corners: &[[f32; 2]] = match symbol {
                '#' => &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]],
                '/' => &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]],
                '\\' => &[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]],
                '-' => &[[0.0, 1.0], [1.0, 1.0]],
                _ => continue,
            };
            let origin = Vector::new(column as f32, (rows.len() - 1 - row) as f32);
            let points = corners.iter().map(|&at| (origin + Vector::from(at)) * SIZE * scale);
            tiles.push(([column as u32, row as u32], Shape::convex(points).unwrap()));
        }
    }
    tiles
}

#[test]
fn distances_rays_and_sweeps_match_the_tiles_one_by_one() {
    let (mut rng, ball, limits) = (Rng::with_seed(1), Shape::ball(0.2).unwrap(), Limits::default());
    let mut hits = 0;
    for round in 0..120 {
        let scale = Vector::from([[1.0, 1.0], [-2.0, 1.0], [0.5, -3.0]][round % 3]);
        let rows = random_rows(&mut rng);
        let map = Shape::tiles(&rows, SIZE).unwrap().scaled(scale).unwrap();
        let (loose, pose) = (loose_tiles(&rows, scale), Pose::new([3.0, -1.0], rng.f32()));
        let mut point =
            || pose.to_world(Vector::new(rng.f32() * 16.0 - 3.0, rng.f32() * 8.0 - 2.0) * scale);
        for _ in 0..10 {
            let (from, to) = (point(), point());
            let mover = ball.at(from).velocity(to - from);
            let queries: [Query; 3] = [
                &|shape| {
                    shape
                        .at(pose)
                        .distance(mover, limits)
                        .unwrap()
                        .map(|hit| (hit.distance, hit.piece_a))
                },
                &|shape| {
                    shape
                        .at(pose)
                        .cast_ray(Ray::new(from, to - from), limits)
                        .unwrap()
                        .map(|hit| (hit.distance, hit.piece))
                },
                &|shape| {
                    shape
                        .at(pose)
                        .sweep(mover, limits.time(1.0))
                        .unwrap()
                        .map(|hit| (hit.time, hit.piece_a))
                },
            ];
            for query in queries {
                let each = loose.iter().filter_map(|(cell, tile)| Some((query(tile)?.0, *cell)));
                let each: Vec<_> = each.collect();
                let Some((found, piece)) = query(&map) else {
                    assert!(each.is_empty(), "round {round}");
                    continue;
                };
                let least = each.iter().map(|hit| hit.0).fold(f32::INFINITY, f32::min);
                let named = each.iter().find(|hit| Some(hit.1) == map.cell_of(piece)).unwrap().0;
                assert!(
                    (found - least).abs() < 1e-4 && (named - least).abs() < 1e-4,
                    "round {round}"
                );
                hits += 1;
            }
        }
    }
    assert!(hits > 1500, "{hits}");
}

#[test]
fn no_ray_slips_between_two_tiles() {
    let map = Shape::tiles(["#".repeat(500)], [0.1, 0.1]).unwrap();
    for column in 1..500 {
        let seam = column as f32 * 0.1;
        for x in [seam.next_down(), seam, seam.next_up()] {
            let ray = Ray::new([x, 1.0], [0.0, -1.0]);
            assert!(map.at([0.0; 2]).cast_ray(ray, Limits::default()).unwrap().is_some(), "{x}");
        }
    }
}

#[test]
fn edits_match_a_plain_grid_and_leave_the_original_alone() {
    let (mut rng, blank) = (Rng::with_seed(2), Shape::tiles([".........."; 5], SIZE).unwrap());
    let (mut map, mut grid) = (blank.clone(), [[Tile::Empty; 10]; 5]);
    for _ in 0..400 {
        let ([column, row], tile) =
            ([rng.u32(..10), rng.u32(..5)], rng.choice(['#', '#', '/', '.']));
        grid[row as usize][column as usize] = tile.unwrap().into();
        map = map.with_tile([column, row], tile.unwrap().into()).unwrap();
    }
    let mut area = 0.0;
    for cell @ [column, row] in (0..50).map(|index| [index % 10, index / 10]) {
        let tile = grid[row as usize][column as usize];
        assert_eq!((map.tile(cell), blank.tile(cell)), (Some(tile), Some(Tile::Empty)));
        assert_eq!(
            map.cell_at(Vector::new(column as f32 + 0.5, 4.5 - row as f32) * SIZE),
            Some(cell)
        );
        area += 0.21 * (f32::from(tile == Tile::Solid) + 0.5 * f32::from(tile == Tile::Rising));
    }
    assert!((map.mass_properties(1.0).unwrap().mass - area).abs() < 1e-4);
    assert!(blank.at([0.0; 2]).distance(map.at([0.0; 2]), Limits::default()).unwrap().is_none());
}

fn world_with(map: Shape) -> (World, ColliderId) {
    let mut world = World::builder().gravity([0.0, -10.0]).build().unwrap();
    let level = world.add(Body::fixed(map)).unwrap();
    let collider = world.body(level).unwrap().colliders().next().unwrap().id();
    (world, collider)
}

fn height_after(world: &mut World, body: BodyId, steps: u32) -> f32 {
    (0..steps).for_each(|_| _ = world.step());
    world.body(body).unwrap().position().y
}

#[test]
fn digging_a_tile_wakes_only_what_rests_on_it() {
    let (mut world, map) = world_with(Shape::tiles(["########"; 2], [1.0, 1.0]).unwrap());
    let [near, far] = [1.5, 6.5]
        .map(|x| world.add(Body::dynamic(Shape::cuboid([0.3; 2]).unwrap()).at([x, 2.3])).unwrap());
    height_after(&mut world, near, 60);
    let before = world.clone();
    world.set_tile(map, [1, 0], Tile::Empty).unwrap();
    assert_eq!([near, far].map(|id| world.body(id).unwrap().is_asleep()), [false, true]);
    let ray = Ray::new([1.1, 5.0], [0.0, -1.0]);
    let depth = |world: &World| world.cast_ray(ray, Filter::default()).unwrap().unwrap().distance;
    assert_eq!([depth(&before), depth(&world)], [3.0, 4.0]);
    assert!((height_after(&mut world, near, 60) - 1.3).abs() < 0.01);
    assert!(world.body(far).unwrap().is_asleep());
}

#[test]
fn a_ball_flies_up_through_a_one_way_tile_and_lands_on_it() {
    let plain = Shape::tiles(["---", "...", "###"], [1.0, 1.0]).unwrap();
    let part = Shape::compound([(plain.clone(), Pose::IDENTITY)]).unwrap();
    let stretched = plain.rounded(1e-3).unwrap().scaled([2.0, 1.0]).unwrap();
    for map in [plain, part, stretched] {
        let (mut world, _) = world_with(map);
        let ball = Body::dynamic(Shape::ball(0.2).unwrap()).at([1.4, 1.3]).velocity([0.0, 8.0]);
        let ball = world.add(ball).unwrap();
        assert!((height_after(&mut world, ball, 150) - 3.2).abs() < 0.01);
    }
}

#[test]
fn bad_maps_and_cells_are_refused_by_name() {
    let message = |result: carom::Result<Shape>| result.unwrap_err().to_string();
    assert!(message(Shape::tiles([""], [1.0, 1.0])).starts_with("`rows` must hold at least one"));
    assert!(message(Shape::tiles(["#"], [1.0, 0.0])).starts_with("`tile_size` must be above zero"));
    assert!(message(Shape::tiles(["#".repeat(70_000)], [1.0, 1.0])).contains("row 0 goes beyond"));
    let map = Shape::tiles(["##\r", "#"], [1.0, 1.0]).unwrap();
    assert_eq!(
        message(map.with_tile([2, 0], Tile::Solid)),
        "`cell` must be in 2 columns and 2 rows, but is [2, 0]"
    );
}

#[test]
fn a_character_that_becomes_an_empty_map_stays_where_it_is() {
    let mut world = World::new();
    let hero = world.add(Body::character(Shape::ball(1.0).unwrap()).at([5.0, 2.0])).unwrap();
    let collider = world.body(hero).unwrap().collider().unwrap().id();
    world.set_shape(collider, &Shape::tiles([".."], [1.0, 1.0]).unwrap()).unwrap();
    assert!(world.step().events().is_empty());
    assert_eq!(world.body(hero).unwrap().position().to_array(), [5.0, 2.0]);
}

#[test]
fn the_hash_follows_the_tiles_and_not_how_they_were_come_by() {
    let level = |rows: [&str; 2]| {
        let mut world = World::new();
        let map = world.add(Body::fixed(Shape::tiles(rows, SIZE).unwrap())).unwrap();
        let map = world.body(map).unwrap().collider().unwrap().id();
        (world, map)
    };
    let (mut world, map) = level(["#..", "###"]);
    let before = world.state_hash();
    world.set_tile(map, [1, 0], Tile::Rising).unwrap();
    assert_ne!(world.state_hash(), before);
    assert_eq!(world.state_hash(), level(["#/", "###"]).0.state_hash());
    assert_ne!(world.state_hash(), level(["/#", "###"]).0.state_hash());
    world.set_tile(map, [1, 0], Tile::Empty).unwrap();
    assert_eq!(world.state_hash(), before);
}

#[test]
fn a_map_for_y_down_has_each_cell_at_its_column_and_row() {
    let rows = ["#..", ".-.", "../"];
    let map = Shape::tiles(rows, [16.0, 8.0]).unwrap().scaled([1.0, -1.0]).unwrap();
    let mut world = World::new();
    let level = world.add(Body::fixed(&map).at([0.0, 8.0 * rows.len() as f32])).unwrap();
    let level = world.body(level).unwrap();
    assert_eq!([level.bounds().min, level.bounds().max], [Vector::ZERO, Vector::new(48.0, 24.0)]);
    for (index, top) in [(0, 0.0), (1, 8.0), (2, 22.0)] {
        let down = Ray::new([16.0 * index as f32 + 4.0, -10.0], Vector::Y);
        let hit = world.cast_ray(down, Filter::default()).unwrap().unwrap();
        assert!((hit.point.y - top).abs() < 1e-4);
        assert_eq!(map.cell_of(hit.piece), Some([index; 2]));
        assert_eq!(map.cell_at(level.pose().to_local(hit.point + Vector::Y)), Some([index; 2]));
    }
}
