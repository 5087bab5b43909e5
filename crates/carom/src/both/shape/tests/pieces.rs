use super::super::math::{Aabb, BoxCast};
use super::*;

/// Meshes that are scaled, mirrored and rounded, alone and in a compound.
fn composites(random: &mut Random) -> Vec<Shape> {
    let mesh = surface(random, 200);
    let scaled = mesh.scaled(stretch(random)).unwrap();
    let skinned = scaled.rounded(0.15).unwrap();
    let parts =
        [(skinned.clone(), random.pose(2.0)), (Shape::ball(1.0).unwrap(), random.pose(2.0))];
    let stretched = skinned.scaled(stretch(random)).unwrap();
    vec![mesh, scaled, skinned, stretched, Shape::compound(parts).unwrap()]
}

/// Each piece whose box is `wanted` has been `visited`, and few others.
fn assert_covers(shape: &Shape, visited: &[u32], wanted: impl Fn(Aabb) -> bool) {
    let wanted: Vec<_> =
        (0..shape.piece_count()).filter(|&i| wanted(shape.piece(i).local_bounds())).collect();
    assert!(wanted.iter().all(|index| visited.contains(index)));
    assert!(visited.len() <= 2 * wanted.len() + 16);
}

#[test]
fn visits_miss_no_piece_under_scale_mirroring_and_skin() {
    let mut random = Random::new(1);
    for shape in composites(&mut random) {
        for _ in 0..200 {
            let (center, half_extents) = (random.vector(5.0), random.vector_between(0.0, 0.7));
            let (region, velocity) = (Aabb::around(center, half_extents), random.vector(4.0));
            let [mut overlapping, mut near, mut swept] = [const { Vec::new() }; 3];
            shape.visit_overlaps(region, |index| {
                overlapping.push(index);
                true
            });
            shape.visit_nearest(region, 0.6, |index| {
                near.push(index);
                0.6
            });
            shape.visit_cast(BoxCast { center, half_extents, velocity }, 1.0, |index| {
                swept.push(index);
                1.0
            });
            assert_covers(&shape, &overlapping, |bounds| bounds.overlaps(region));
            assert_covers(&shape, &near, |bounds| {
                let gap = (bounds.min - region.max).max(region.min - bounds.max);
                gap.max(Vector::ZERO).length() <= 0.6
            });
            assert_covers(&shape, &swept, |bounds| {
                let at = |step: u8| {
                    Aabb::around(center + velocity * f32::from(step) / 64.0, half_extents)
                };
                (0..=64).any(|step| bounds.overlaps(at(step)))
            });
        }
    }
}

#[test]
fn a_scaled_piece_is_found_from_the_very_corner_of_its_box() {
    let mut random = Random::new(2);
    for shape in composites(&mut random) {
        for index in 0..shape.piece_count() {
            let Aabb { min, max } = shape.piece(index).local_bounds();
            for corner in [min, max] {
                let mut found = false;
                shape.visit_overlaps(Aabb::new(corner, corner), |piece| {
                    found |= piece == index;
                    true
                });
                assert!(found);
            }
        }
    }
}

#[test]
fn pieces_keep_the_number_of_the_part_that_was_given() {
    let mut random = Random::new(3);
    let (mesh, ball) = (surface(&mut random, 3), Shape::ball(1.0).unwrap());
    let inner =
        Shape::compound([mesh.clone(), ball.clone()].map(|s| (s, random.pose(1.0)))).unwrap();
    let ground = Shape::half_space(Vector::Y).unwrap();
    let outer = Shape::compound([ball, inner, ground].map(|s| (s, random.pose(1.0)))).unwrap();
    let parts =
        |shape: &Shape| (0..shape.piece_count()).map(|i| shape.part_of(i)).collect::<Vec<_>>();
    assert_eq!(parts(&outer.scaled(stretch(&mut random)).unwrap()), [0, 1, 1, 1, 1, 2]);
    assert_eq!(parts(&mesh.rounded(0.1).unwrap().scaled(stretch(&mut random)).unwrap()), [0, 1, 2]);
    let mut far = Vec::new();
    outer.visit_overlaps(Aabb::around(Vector::splat(1e6), Vector::ONE), |i| {
        far.push(i);
        true
    });
    assert_eq!(far, [5]);
}

#[test]
fn a_dynamic_mesh_gets_a_skin_and_a_solid_is_left_alone() {
    let mut random = Random::new(4);
    let mesh = surface(&mut random, 20);
    assert_eq!(mesh.skinned().unwrap().inner_radius(), 0.01 * mesh.size());
    let ball = Shape::ball(2.0).unwrap();
    let both = Shape::compound([(ball, Pose::IDENTITY), (mesh.clone(), Pose::IDENTITY)]).unwrap();
    let both = both.skinned().unwrap();
    assert_eq!([both.piece(0).radius, both.piece(20).radius], [2.0, 0.01 * mesh.size()]);
    for shape in variety(&mut random) {
        assert_eq!(shape.skinned().unwrap().local_bounds(), shape.local_bounds());
    }
}
