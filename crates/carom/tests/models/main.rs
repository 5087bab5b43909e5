//! Meshes against meshes, and meshes that move.

mod moving;
mod triangles;

use std::f32::consts::TAU;

use carom::d3::{Shape, Vector};

/// The triangles of a torus about y, 2 across, with a hole of radius 0.5.
fn torus(around: u32, across: u32) -> Vec<[Vector; 3]> {
    let point = |i: u32, j: u32| {
        let (sin, cos) = (TAU * (i % around) as f32 / around as f32).sin_cos();
        let (rise, out) = (TAU * (j % across) as f32 / across as f32).sin_cos();
        Vector::new(cos, 0.0, sin) * (0.75 + 0.25 * out) + Vector::Y * (0.25 * rise)
    };
    let quads = (0..around * across).map(|index| (index / across, index % across));
    let halves = |(i, j)| {
        let [a, b, c, d] = [point(i, j), point(i, j + 1), point(i + 1, j + 1), point(i + 1, j)];
        [[a, b, c], [a, c, d]]
    };
    quads.flat_map(halves).collect()
}

fn mesh(triangles: &[[Vector; 3]]) -> Shape {
    let indices = (0..triangles.len() as u32).map(|index| [0, 1, 2].map(|at| 3 * index + at));
    Shape::mesh(triangles.as_flattened().iter().copied(), indices).unwrap()
}
