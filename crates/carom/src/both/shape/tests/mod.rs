//! Tests that hold in both dimensions, and the shapes that they share.

mod bad_input;
mod hulls;
mod mass;
mod pieces;
mod scale;

use super::dim::{DIM, DMatrix, DVector, Vector, dmatrix, narrow, widen};
use super::math::Pose;
use super::testing::Random;
use super::{Convex, Shape};

fn points(random: &mut Random, count: usize) -> Vec<Vector> {
    (0..count).map(|_| random.vector(1.0)).collect()
}

/// An uneven scale, mirrored on any axes.
fn stretch(random: &mut Random) -> Vector {
    random.vector_between(0.3, 2.5).copysign(random.vector(1.0))
}

/// One of each kind of convex shape with volume.
fn solids(random: &mut Random) -> Vec<Shape> {
    let cuboid = Shape::cuboid(random.vector_between(0.2, 1.0)).unwrap();
    let hull = Shape::convex(points(random, 12)).unwrap();
    let flat = points(random, 7).into_iter().map(|point| point.with_x(0.25));
    let mut solids = vec![
        Shape::ball(0.7).unwrap(),
        Shape::capsule(random.vector(1.0), random.vector(1.0), 0.3).unwrap(),
        Shape::convex(flat).unwrap().rounded(0.4).unwrap(),
        Shape::convex(points(random, 3)).unwrap().rounded(0.3).unwrap(),
        Shape::convex(points(random, DIM + 1)).unwrap(),
        cuboid.rounded(0.2).unwrap(),
        hull.rounded(0.5).unwrap(),
        cuboid,
        hull,
    ];
    solids.extend(super::super::shapes::tests::own_solids());
    solids
}

fn surface(random: &mut Random, facets: usize) -> Shape {
    let facet = |_| {
        let center = random.vector(3.0);
        std::array::from_fn(|_| center + random.vector(0.4))
    };
    Shape::from_facets((0..facets).map(facet).collect())
}

fn placed(shape: &Shape, pose: Pose) -> Shape {
    Shape::compound([(shape.clone(), pose)]).unwrap()
}

/// The shape scaled, placed and scaled again, which shears it, with the map that this amounts to.
fn sheared(random: &mut Random, shape: &Shape) -> (Shape, DMatrix, DVector) {
    let (first, pose, second) = (stretch(random), random.pose(2.0), stretch(random));
    let shape = placed(&shape.scaled(first).unwrap(), pose).scaled(second).unwrap();
    let [first, second] = [first, second].map(|scale| DMatrix::from_diagonal(widen(scale)));
    (shape, second * dmatrix(pose.rotation) * first, second * widen(pose.position))
}

/// The solids as they are, placed, and sheared.
fn variety(random: &mut Random) -> Vec<Shape> {
    let mut all = Vec::new();
    for shape in solids(random) {
        all.extend([placed(&shape, random.pose(2.0)), sheared(random, &shape).0, shape]);
    }
    all
}

fn support(piece: &Convex, direction: DVector) -> DVector {
    piece.core.support(direction) + direction.normalize() * f64::from(piece.radius)
}

/// How far the shape reaches along `direction`.
fn height(shape: &Shape, direction: DVector) -> f64 {
    shape.pieces().map(|piece| support(&piece, direction).dot(direction)).fold(f64::MIN, f64::max)
}
