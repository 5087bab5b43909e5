use std::collections::BTreeMap;

use carom::d2::{Aabb, Body, Grid, HeatMap, Shape, Vector, World};

fn counts(map: &HeatMap) -> Vec<([i64; 2], u32)> {
    map.cells().iter().map(|counted| (counted.cell, counted.colliders)).collect()
}

#[test]
fn static_sleeping_and_awake_discs_count_in_the_cells_that_they_cover() {
    let (mut world, mut rng) = (World::new(), fastrand::Rng::with_seed(1));
    let mut discs = Vec::new();
    for index in 0..75 {
        if index == 50 {
            (0..120).for_each(|_| _ = world.step());
            assert_eq!(world.bodies().filter(|body| body.is_asleep()).count(), 25);
        }
        let site = Vector::new((index % 9) as f32, (index / 9) as f32) * 2.0 - 8.0;
        let (center, radius) = (site + 0.3 * rng.f32(), 0.1 + 0.7 * rng.f32());
        let make = if index < 25 { Body::fixed } else { Body::dynamic };
        world.add(make(Shape::ball(radius).unwrap()).at(center)).unwrap();
        discs.push((center, radius));
    }
    let (grid, mut expected) = (Grid::new(0.7).unwrap(), BTreeMap::new());
    for cell in (-20..20).flat_map(|x| (-20..20).map(move |y| [x, y])) {
        for &(center, radius) in &discs {
            if grid.bounds(cell).distance_to(center) <= radius {
                *expected.entry(cell).or_insert(0) += 1;
            }
        }
    }
    let mut map = HeatMap::default();
    map.count(&world, grid).unwrap();
    assert_eq!(counts(&map), Vec::from_iter(expected));
}

#[test]
fn only_pairs_that_can_collide_are_candidates() {
    let (mut world, ball) = (World::new(), Shape::ball(0.5).unwrap());
    for body in [Body::fixed(&ball), Body::fixed(&ball), Body::dynamic(&ball)] {
        world.add(body.at([2.0, 2.0])).unwrap();
    }
    world.add(Body::dynamic(&ball).at([8.0, 8.0])).unwrap();
    let mut map = HeatMap::default();
    map.count(&world, Grid::new(10.0).unwrap()).unwrap();
    let [only] = map.cells() else { panic!("{:?}", map.cells()) };
    assert_eq!((only.colliders, only.pairs), (4, 2));
}

#[test]
fn a_half_space_counts_within_the_region_and_too_fine_a_grid_is_refused() {
    let mut world = World::new();
    world.add(Body::fixed(Shape::half_space([0.0, 1.0]).unwrap()).at([0.0, -0.5])).unwrap();
    let mut map = HeatMap::default().within(Aabb::new([0.1, -1.9], [0.9, 3.0])).limit(1000);
    map.count(&world, Grid::new(1.0).unwrap()).unwrap();
    assert_eq!(counts(&map), [([0, -2], 1), ([0, -1], 1)]);
    let error = map.count(&world, Grid::new(1e-5).unwrap()).unwrap_err();
    assert!(error.to_string().starts_with("`grid` is too fine") && map.cells().is_empty());
}

#[test]
fn the_cells_of_the_hash_fit_its_bodies_before_and_after_a_step() {
    let (mut world, ball) = (carom::d3::World::new(), carom::d3::Shape::ball(2.0).unwrap());
    for index in 0..64 {
        let site = [index % 4, index / 4 % 4, index / 16].map(|k| 4.5 * k as f32);
        world.add(carom::d3::Body::dynamic(&ball).at(site).velocity([1.0, 0.0, 0.0])).unwrap();
    }
    for _ in 0..2 {
        assert!((4.0..8.0).contains(&world.hash_grid().cell_size()));
        world.step();
    }
}
