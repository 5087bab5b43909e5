use carom::Stage;
use carom::d2::{Body, Collider, Drawing, Shape, Trace, World};

#[test]
fn a_trace_follows_a_ball_between_two_walls_and_changes_nothing() {
    let mut world = World::new();
    for x in [-1.1, 1.1] {
        world.add(Body::fixed(Shape::segment([x, -5.0], [x, 5.0]).unwrap())).unwrap();
    }
    let ball = Collider::new(Shape::ball(0.1).unwrap()).restitution(1.0);
    let ball = world.add(Body::dynamic(ball).velocity([360.0, 0.0])).unwrap();
    let (mut plain, mut trace) = (world.clone(), Trace::default());
    plain.step();
    world.step_traced(&mut trace);
    assert_eq!(world.state_hash(), plain.state_hash());
    assert_eq!(trace.stages().last().map(|(stage, _)| stage), Some(Stage::Commit));

    // It flies six units in the step, as a triangle wave.
    for (flown, x) in [(0.0, 0.0), (0.5, 0.5), (2.0, 0.0), (3.0, -1.0), (5.5, 0.5)] {
        let found = trace.pose_at(ball, flown / 360.0).unwrap().position.x;
        assert!((found - x).abs() < 0.03, "after {flown} it is at {found}");
    }
    assert_eq!(trace.pose_at(ball, 1.0), world.body(ball).map(|body| body.pose()));
    let mut drawing = Drawing::default();
    drawing.paths(&world, &trace);
    let lengths: Vec<_> = drawing.lines().iter().map(|line| line.from.distance(line.to)).collect();
    assert!(lengths.len() == 4 && (lengths.iter().sum::<f32>() - 6.0).abs() < 0.03, "{lengths:?}");
}
