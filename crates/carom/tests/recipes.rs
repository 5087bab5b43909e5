//! The recipe of a shape stays short, however the shape was come by.

use carom::d3::{Pose, Recipe, Shape, Vector};

fn is_too_deep(outcome: carom::Result<Shape>) -> bool {
    outcome.is_err_and(|error| error.to_string().contains("more than 32 deep"))
}

#[test]
fn scaling_and_rounding_again_and_again_keep_one_recipe() {
    let (ball, stretch) = (Shape::ball(1.0).unwrap(), Vector::ONE.with_x(2.0));
    let mut shape = ball.clone();
    for _ in 0..1000 {
        shape = shape.scaled(stretch).unwrap().scaled(-stretch.recip()).unwrap();
    }
    for _ in 0..1000 {
        shape = shape.rounded(0.5).unwrap().scaled(-Vector::ONE).unwrap();
    }
    let Recipe::Altered(original, scale, radius) = shape.recipe() else { panic!() };
    assert_eq!((original.identity(), scale, radius), (ball.identity(), Vector::ONE, 500.0));
}

#[test]
fn nesting_without_end_is_refused() {
    let ball = || Shape::ball(1.0).unwrap();
    let wrap = |shape, _| Shape::compound([(shape, Pose::IDENTITY)]);
    assert!((0..32).try_fold(ball(), wrap).is_ok() && is_too_deep((0..33).try_fold(ball(), wrap)));
    let knead = |shape: Shape, _| shape.rounded(0.1)?.scaled(Vector::ONE.with_x(0.9));
    assert!(is_too_deep((0..40).try_fold(ball(), knead)));
}
