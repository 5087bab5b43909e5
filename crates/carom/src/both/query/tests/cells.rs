use std::collections::BTreeSet;

use super::super::index::{Cell, Grid};
use super::*;

fn cells_between(low: i64, high: i64) -> impl Iterator<Item = Cell> {
    let side = high - low + 1;
    let cell = move |index: i64| std::array::from_fn(|i| low + index / side.pow(i as u32) % side);
    (0..side.pow(DIM as u32)).map(cell)
}

#[test]
fn a_shape_covers_exactly_the_cells_at_no_distance_from_it() {
    for case in 0..60 {
        let mut random = Random::new(case);
        let shape = if case % 3 == 0 { random.composite_shape() } else { random.convex_shape() };
        let (shape, size) = (shape.at(random.pose(1.0)), random.between(0.7, 1.2));
        let (grid, cube) = (Grid::new(size).unwrap(), Shape::cuboid([0.5 * size; DIM]).unwrap());
        let mut listed: Vec<_> = shape.cells(grid).unwrap().collect();
        for cell in cells_between(-8, 7) {
            let cube = cube.at(grid.bounds(cell).center());
            let near = shape.distance(cube, Limits::default().distance(0.1)).unwrap();
            let gap = near.map_or(1.0, |near| near.distance);
            let place = listed.iter().position(|&other| other == cell);
            // Flat pieces overlap by a depth of zero, so only a clear gap or depth decides.
            assert!(place.is_some() == (gap < 0.0) || gap.abs() < CLOSE, "case {case}: {cell:?}");
            place.map(|place| listed.swap_remove(place));
        }
        assert!(listed.is_empty(), "case {case}: {listed:?} are repeated or far away");
    }
}

#[test]
fn a_box_on_the_lines_of_the_grid_touches_the_cells_beyond_them() {
    let block = Shape::cuboid([1.0; DIM]).unwrap();
    let cells = block.at(Vector::splat(-1000.0)).cells(Grid::new(0.5).unwrap()).unwrap();
    assert_eq!(cells.collect::<BTreeSet<_>>(), cells_between(-2003, -1998).collect());
}

#[test]
fn a_half_space_has_too_many_cells_to_list() {
    let ground = Shape::half_space(Vector::Y).unwrap();
    let refusal = ground.at(Vector::ZERO).cells(Grid::new(1.0).unwrap()).err().unwrap();
    assert!(refusal.to_string().starts_with("`shape` holds a half-space"));
}
