use super::*;
use crate::Result;

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn a_bad_number_is_refused_by_the_name_of_its_key() {
    let (x, ball) = (Vector::X, Shape::ball(1.0).unwrap());
    for bad in [f32::NAN, f32::INFINITY, -1e20] {
        let vector = Vector::ONE.with_y(bad);
        assert_refused(Shape::ball(bad), "`radius`");
        assert_refused(Shape::cuboid(vector), "`half_extents`");
        assert_refused(Shape::capsule(vector, x, 1.0), "`a`");
        assert_refused(Shape::segment(x, vector), "`b`");
        assert_refused(Shape::convex([x, x, vector]), "`points` at index 2");
        assert_refused(Shape::half_space(vector), "`normal`");
        assert_refused(ball.scaled(vector), "`scale`");
        assert_refused(ball.mass_properties(bad), "`density`");
        let parts = [x, vector].map(|at| (ball.clone(), at.into()));
        assert_refused(Shape::compound(parts), "index 1: `position`");
    }
    assert_refused(ball.rounded(-1.0), "`radius` must not be negative");
    assert_refused(Shape::cuboid(-x), "`half_extents` must not be negative");
    assert_refused(Shape::half_space(Vector::ZERO), "`normal` must not be zero");
    assert_refused(ball.scaled(x), "`scale` must not be zero");
    assert_refused(ball.rounded(1e5).unwrap().scaled(Vector::splat(1e5)), "`scale` must keep");
    assert_refused(Shape::convex([x; 0]), "`points`");
    assert_refused(Shape::compound([]), "`parts`");
}

#[test]
fn a_shape_with_no_thickness_cannot_be_dynamic() {
    let mut random = Random::new(1);
    let pose = random.pose(0.0);
    let flat = points(&mut random, 9).into_iter().map(|point| pose.to_world(point.with_x(0.0)));
    let shapes = [
        Shape::ball(0.0),
        Shape::segment(Vector::X, Vector::Y),
        Shape::cuboid(Vector::ONE.with_x(0.0)),
        Shape::convex(flat),
        Shape::half_space(Vector::Y),
    ];
    for shape in shapes.map(Result::unwrap) {
        assert_refused(shape.solid(), "add a radius");
        assert_refused(placed(&shape, pose).solid(), "add a radius");
        assert_refused(shape.mass_properties(1.0), "has no mass");
    }
}

#[test]
fn a_shape_is_one_pointer_and_crosses_threads() {
    fn size_of_shared<T: Send + Sync>() -> usize {
        size_of::<T>()
    }
    assert_eq!(size_of_shared::<Shape>(), size_of::<usize>());
}
