//! Contacts that only space has.

use std::f32::consts::FRAC_PI_2;

use crate::d3::testing::Random;
use crate::d3::{Limits, Placed, Pose, Rotation, Shape, Vector};

fn contacts(a: Placed<'_>, b: Placed<'_>) -> Vec<Vector> {
    let mut found = Vec::new();
    a.manifolds(b, Limits::default().distance(0.01), &mut found).unwrap();
    found[0].points().iter().map(|point| point.point_a).collect()
}

#[test]
fn a_cylinder_stands_on_four_points_of_its_rim_and_lies_on_two() {
    let (floor, can) =
        (Shape::cuboid([5.0, 0.5, 5.0]).unwrap(), Shape::cylinder(1.0, 0.5).unwrap());
    let floor = floor.at([0.0, -0.5, 0.0]);
    let standing = contacts(floor, can.at([0.0, 0.999, 0.0]));
    assert_eq!(standing.len(), 4);
    assert!(standing.iter().all(|point| (point.length() - 0.5).abs() < 1e-5), "{standing:?}");
    assert!(standing.iter().sum::<Vector>().length() < 1e-4, "{standing:?}");

    let on_its_side = Pose::new([0.0, 0.499, 0.0], Rotation::from_rotation_z(FRAC_PI_2));
    let lying = contacts(floor, can.at(on_its_side));
    assert_eq!(lying.len(), 2);
    assert!(lying.iter().all(|point| point.abs().abs_diff_eq(Vector::X, 1e-3)), "{lying:?}");
}

#[test]
fn crossed_edges_touch_at_one_point() {
    let bar = Shape::cuboid([2.0, 0.5, 0.5]).unwrap();
    let ridge = Rotation::from_rotation_x(0.5 * FRAC_PI_2);
    let across = Pose::new([0.0, 1.41, 0.0], Rotation::from_rotation_y(FRAC_PI_2) * ridge);
    let points = contacts(bar.at(Pose::new([0.0; 3], ridge)), bar.at(across));
    let crossing = Vector::Y * 0.5_f32.sqrt();
    assert!(points.iter().any(|point| point.abs_diff_eq(crossing, 1e-5)), "{points:?}");
    assert!(points.iter().all(|point| point.distance(crossing) < 0.03), "{points:?}");
}

#[test]
fn a_point_is_as_far_from_a_cylinder_as_from_its_profile() {
    let (can, mut random) = (Shape::cylinder(1.0, 0.5).unwrap(), Random::new(1));
    for _ in 0..2000 {
        let point = random.vector(1.5);
        let beyond = glam::Vec2::new(point.with_y(0.0).length() - 0.5, point.y.abs() - 1.0);
        let expected = beyond.max(glam::Vec2::ZERO).length() + beyond.max_element().min(0.0);
        let found = can.at([0.0; 3]).project_point(point, Limits::default()).unwrap().unwrap();
        assert!((found.distance - expected).abs() < 2e-5, "{point}: {found:?}, not {expected}");
    }
}
