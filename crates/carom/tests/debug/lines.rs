use carom::d3::{Body, Drawing, Joint, Mark, Pose, Shape, Vector, World};

fn length(drawing: &Drawing, mark: Mark) -> f32 {
    let marked = drawing.lines().iter().filter(|line| line.mark == mark);
    marked.map(|line| line.from.distance(line.to)).sum()
}

#[test]
fn each_edge_is_drawn_once() {
    // A circle is drawn as 16 chords.
    let circle = 32.0 * (std::f32::consts::PI / 16.0).sin();
    let cases = [
        (Shape::cuboid([1.0, 2.0, 3.0]), 48.0),
        (Shape::ball(1.0), 3.0 * circle),
        (Shape::capsule(Vector::ZERO, Vector::X, 1.0), 4.0 * circle + 4.0),
        (Shape::segment(Vector::ZERO, Vector::X), 1.0),
    ];
    for (shape, expected) in cases {
        let mut drawing = Drawing::default();
        drawing.shape(shape.unwrap().at(Pose::IDENTITY));
        assert!((length(&drawing, Mark::Shape) - expected).abs() < 1e-3, "{expected}");
    }
}

#[test]
fn a_pulley_is_drawn_as_long_as_its_rope_and_a_rail_from_limit_to_limit() {
    let (mut world, mut drawing) = (World::new(), Drawing::default());
    let places = [Vector::ZERO, 2.0 * Vector::X];
    let ball = Body::dynamic(Shape::ball(0.2).unwrap());
    let [a, b] = places.map(|place| world.add(ball.clone().at(place)).unwrap());
    let wheels = places.map(|place| place + 3.0 * Vector::Y);
    let pulley = world.add_joint(Joint::pulley(a, b, places, wheels)).unwrap();
    drawing.world(&world, &[Mark::Joint]);
    assert!((length(&drawing, Mark::Joint) - 8.0).abs() < 1e-5);

    world.remove_joint(pulley).unwrap();
    world.add_joint(Joint::slider(None, b, places[1], Vector::Z).limits(-1.0, 4.0)).unwrap();
    drawing.clear();
    drawing.world(&world, &[Mark::Joint]);
    let along = drawing.lines().iter().flat_map(|line| [line.from.z, line.to.z]);
    let [low, high] = along.fold([0.0_f32; 2], |[low, high], z| [low.min(z), high.max(z)]);
    assert!((low + 1.0).abs() < 1e-5 && (high - 4.0).abs() < 1e-5, "{low} to {high}");
    assert!(drawing.lines().iter().all(|line| line.body == Some(b)));
}

#[test]
fn the_frustum_of_an_orthographic_camera_is_a_box() {
    let camera = carom::d3::Camera::new([200.0, 100.0]).orthographic(1.0, 1.0, 4.0).unwrap();
    let mut drawing = Drawing::default();
    drawing.frustum(&camera);
    assert!((length(&drawing, Mark::Frustum) - 4.0 * (2.0 + 1.0 + 3.0)).abs() < 1e-4);
}

#[test]
fn a_resting_box_shows_four_contacts_with_upward_normals() {
    let mut world = World::builder().gravity([0.0, -10.0, 0.0]).build().unwrap();
    world.add(Body::fixed(Shape::half_space(Vector::Y).unwrap())).unwrap();
    let cube = world.add(Body::dynamic(Shape::cuboid([0.5; 3]).unwrap()).at([0.0, 0.5, 0.0]));
    (0..5).for_each(|_| _ = world.step());
    let mut drawing = Drawing::default();
    drawing.world(&world, &[Mark::Bounds, Mark::Normal]);
    assert!((length(&drawing, Mark::Bounds) - 12.0).abs() < 1e-2);
    let normals: Vec<_> = drawing.lines().iter().filter(|l| l.mark != Mark::Bounds).collect();
    assert_eq!(normals.len(), 4);
    for line in normals {
        assert_eq!((line.mark, line.body), (Mark::Normal, cube.clone().ok()));
        assert!(line.from.abs().abs_diff_eq(Vector::new(0.5, 0.0, 0.5), 1e-2));
        assert!((line.to - line.from).normalize().abs_diff_eq(Vector::Y, 1e-3));
    }
}

#[test]
fn a_normal_is_in_proportion_to_the_smaller_collider() -> carom::Result<()> {
    for radius in [0.008, 0.5, 20.0] {
        let mut world = World::builder().gravity([0.0, -10.0, 0.0]).build()?;
        world.add(Body::fixed(Shape::cuboid([100.0, 1.0, 100.0])?).at([0.0, -1.0, 0.0]))?;
        world.add(Body::dynamic(Shape::ball(radius)?).at([0.0, radius, 0.0]))?;
        // The first step also has the normal of a `Begin` event.
        for _ in 0..3 {
            world.step();
            let mut drawing = Drawing::default();
            drawing.world(&world, &[Mark::Normal]);
            let mean = length(&drawing, Mark::Normal) / drawing.lines().len() as f32;
            assert!((mean / radius - 0.5).abs() < 1e-3, "{mean} for {radius}");
        }
    }
    Ok(())
}

#[test]
fn a_body_that_is_switched_off_has_no_lines_and_nor_have_its_joints() {
    let mut world = World::new();
    world.add(Body::fixed(Shape::cuboid([1.0, 2.0, 3.0]).unwrap())).unwrap();
    let cube = Body::dynamic(Shape::cuboid([0.5; 3]).unwrap()).at([0.0, 5.0, 0.0]);
    let cube = world.add(cube).unwrap();
    world.add_joint(Joint::distance(None, cube, [0.0, 8.0, 0.0], [0.0, 5.0, 0.0])).unwrap();
    for (is_on, edges) in [(false, 48.0), (true, 60.0)] {
        world.body_mut(cube).unwrap().set_enabled(is_on).unwrap();
        let mut drawing = Drawing::default();
        drawing.world(&world, &[Mark::Shape, Mark::Bounds, Mark::Joint]);
        assert!((length(&drawing, Mark::Shape) - edges).abs() < 1e-3);
        assert_eq!(drawing.lines().iter().any(|line| line.body == Some(cube)), is_on);
        assert_eq!(length(&drawing, Mark::Joint) > 0.0, is_on);
    }
}
