//! Hulls and covers, measured against the shapes that they stand for.

use super::dim::{DIM, Vector, narrow};
use super::math::{Pose, Ray};
use super::query::Limits;
use super::shape::Shape;
use super::testing::Random;

/// A closed surface about the origin, with deep bays if `dent` is large, or only a part of it.
fn blob(random: &mut Random, dent: f32, share: f32) -> Shape {
    let ball = Shape::ball(1.0).unwrap().convex_hull(60 * (DIM - 1).pow(3)).unwrap();
    let waves = [(); 3].map(|()| random.direction() * 3.0);
    let swell =
        |at: Vector| at * (1.0 + dent * waves.map(|w| w.dot(at).sin()).iter().sum::<f32>() / 3.0);
    let facets = super::error::boundary(&ball.piece(0).core).into_iter();
    let kept = facets.filter(|facet| facet[0].y <= 2.0 * share - 1.0);
    Shape::from_facets(kept.map(|facet| facet.map(swell)).collect())
}

fn distance(shape: &Shape, point: Vector) -> f32 {
    shape.at(Pose::IDENTITY).project_point(point, Limits::default()).unwrap().unwrap().distance
}

#[test]
fn a_solid_is_within_two_percent_of_its_mesh_both_ways() {
    let mut random = Random::new(1);
    let scales =
        [Vector::ONE, Vector::splat(-3.0), Vector::ONE.with_y(5.0), Vector::ONE.with_x(0.1)];
    for (share, scale) in
        [1.1, 0.6].into_iter().flat_map(|share| scales.map(|scale| (share, scale)))
    {
        let mesh = blob(&mut random, 0.6, share).scaled(scale).unwrap();
        let (solid, tolerance) = (mesh.solid().unwrap(), 0.02 * mesh.size());
        assert!(
            solid.inner_radius() >= 0.49 * tolerance && solid.piece_count() < mesh.piece_count()
        );
        for corner in mesh.pieces().flat_map(|piece| piece.core.corners().collect::<Vec<_>>()) {
            assert!(distance(&solid, narrow(corner)) <= 0.5 * tolerance);
        }
        for _ in 0..300 {
            let from = random.direction() * 3.0 * mesh.size();
            let ray = Ray::new(from, random.vector(1.0) * scale - from);
            if let Some(hit) = solid.at(Pose::IDENTITY).cast_ray(ray, Limits::default()).unwrap() {
                assert!(distance(&mesh, hit.point) <= tolerance, "{share} {scale}");
            }
        }
    }
}

#[test]
fn a_convex_mesh_is_one_piece_and_clones_share_it() {
    let mesh = blob(&mut Random::new(2), 0.0, 1.1);
    assert_eq!(mesh.solid().unwrap().piece_count(), 1);
    assert_eq!(mesh.solid().unwrap().identity(), mesh.clone().solid().unwrap().identity());
}

#[test]
fn a_reduced_hull_keeps_its_budget_and_nears_the_full_one() {
    let mut random = Random::new(3);
    let mesh = blob(&mut random, 0.5, 1.1);
    let full = mesh.convex_hull(usize::MAX).unwrap();
    let mut last = f32::INFINITY;
    for budget in [DIM + 1, 8 * DIM, 32 * DIM] {
        let hull = mesh.convex_hull(budget).unwrap();
        let corners = |shape: &Shape| shape.piece(0).core.corners().map(narrow).collect::<Vec<_>>();
        assert!(corners(&hull).len() <= budget && hull.inner_radius() > 0.0);
        assert!(corners(&hull).iter().all(|&corner| distance(&mesh, corner) < 1e-6));
        let error = corners(&full).iter().map(|&at| distance(&hull, at)).fold(0.0, f32::max);
        assert!(error < 0.5 * last, "{error} after {last}");
        last = error.max(1e-5);
    }
    assert!(last < 0.03 * mesh.size() && mesh.convex_hull(DIM).is_err());
}

/// The surface of a box, which is closed by itself.
fn block(center: Vector, half_extents: Vector) -> Vec<[Vector; DIM]> {
    let hull = Shape::cuboid(half_extents).unwrap().convex_hull(usize::MAX).unwrap();
    let facets = super::error::boundary(&hull.piece(0).core).into_iter();
    facets.map(|facet| facet.map(|corner| corner + center)).collect()
}

fn at(x: f32, y: f32, z: f32) -> Vector {
    Vector::from_slice(&[x, y, z])
}

#[test]
fn overlapping_boxes_are_few_pieces_that_stand_exactly_on_their_feet() {
    // A doorway, and a table whose legs are thinner than a piece may be.
    for post in [0.4, 0.015] {
        let posts = [-1.5, 1.5].map(|x| block(at(x, 1.6, 0.0), at(post, 1.6, post)));
        let facets = [posts.concat(), block(at(0.0, 3.5, 0.0), at(2.0, 0.5, 0.5))].concat();
        let solid = Shape::from_facets(facets.into()).solid().unwrap();
        assert!(solid.piece_count() <= 8, "{}", solid.piece_count());
        for x in [-1.5, 1.5] {
            let gap = distance(&solid, at(x, -1.0, 0.0));
            assert!((gap - 1.0).abs() < 0.002, "{post}: {gap}");
        }
        assert!(distance(&solid, at(0.0, 1.0, 0.0)) > 1.5 - post - 0.08);
    }
}

#[test]
fn a_box_with_t_junctions_is_solid_and_one_with_a_hole_is_not() {
    let mut facets = block(Vector::ZERO, at(1.0, 2.0, 3.0));
    let mass = |facets: &[_]| {
        let shape = Shape::from_facets(facets.into()).rounded(0.01).unwrap();
        shape.mass_properties(1.0).unwrap().mass
    };
    let whole = mass(&facets);
    assert!((whole - at(2.0, 4.0, 6.0).element_product()).abs() < 1e-3);
    for index in 0..DIM {
        let mut other = facets[index];
        let cut = other[0].lerp(other[1], 0.37);
        (facets[index][0], other[1]) = (cut, cut);
        facets.push(other);
    }
    assert!((mass(&facets) - whole).abs() < 1e-3);
    facets.pop();
    assert!(mass(&facets) < 0.5 * whole);
}
