use super::super::Core;
use super::*;

#[test]
fn scale_and_placement_are_an_exact_linear_map() {
    let mut random = Random::new(1);
    for _ in 0..10 {
        let mut shapes = solids(&mut random);
        let mesh = surface(&mut random, 9);
        let ellipsoid = shapes[0].scaled(stretch(&mut random)).unwrap();
        shapes.extend([mesh.rounded(0.2).unwrap(), mesh, ellipsoid.rounded(0.3).unwrap()]);
        for shape in shapes {
            let (mapped, linear, offset) = sheared(&mut random, &shape);
            let mirrored = shape.scaled(Vector::splat(2.0).with_x(-2.0)).unwrap();
            assert_eq!(mirrored.piece(0).radius, 2.0 * shape.piece(0).radius);
            for direction in (0..20).map(|_| widen(random.direction())) {
                let exact = height(&shape, linear.transpose() * direction) + offset.dot(direction);
                assert!((height(&mapped, direction) - exact).abs() < 5e-6);
                let exact = 2.0 * height(&shape, direction.with_x(-direction.x));
                assert!((height(&mirrored, direction) - exact).abs() < 1e-6);
            }
        }
    }
}

#[test]
fn a_half_space_keeps_its_solid_side_when_rounded_sheared_and_mirrored() {
    let mut random = Random::new(2);
    for _ in 0..50 {
        let up = random.direction();
        let ground = Shape::half_space(up * 3.0).unwrap().rounded(0.25).unwrap();
        let (mapped, linear, offset) = sheared(&mut random, &ground);
        let Core::HalfSpace { point, normal } = mapped.piece(0).core else { panic!("not one") };
        for probe in points(&mut random, 20) {
            let above = (linear * widen(probe) + offset - widen(point)).dot(widen(normal));
            assert_eq!(above > 0.0, probe.dot(up) > 0.25);
        }
    }
}

#[test]
fn support_is_finite_along_the_axes_and_for_no_direction() {
    for shape in variety(&mut Random::new(3)) {
        for length in [0.0, 1e-300, 1.0, -1.0] {
            assert!(
                DVector::AXES.iter().all(|a| shape.piece(0).core.support(a * length).is_finite())
            );
        }
    }
}

#[test]
fn the_bounds_of_a_piece_touch_it_on_every_side() {
    let mut random = Random::new(4);
    for shape in variety(&mut random) {
        let pose = random.pose(3.0);
        let cases = [(shape.piece(0).bounds(pose), pose), (shape.local_bounds(), Pose::IDENTITY)];
        for (bounds, pose) in cases {
            for axis in 0..DIM {
                let along = dmatrix(pose.rotation).row(axis);
                let at = f64::from(pose.position[axis]);
                assert!((at + height(&shape, along) - f64::from(bounds.max[axis])).abs() < 1e-5);
                assert!((at - height(&shape, -along) - f64::from(bounds.min[axis])).abs() < 1e-5);
            }
        }
        assert!(shape.bounds(pose).grown(1e-5).contains(shape.piece(0).bounds(pose)));
    }
}

#[test]
fn the_bounding_sphere_holds_the_shape_and_is_nearly_the_smallest() {
    let mut random = Random::new(5);
    let mut shapes = variety(&mut random);
    let parts: Vec<_> = shapes.iter().map(|shape| (shape.clone(), random.pose(4.0))).collect();
    shapes.extend([Shape::compound(parts).unwrap(), surface(&mut random, 50)]);
    for shape in shapes {
        let directions: Vec<_> = (0..500).map(|_| widen(random.direction())).collect();
        let mut outline = Vec::new();
        for piece in shape.pieces() {
            let own = piece.sphere();
            for point in directions.iter().map(|&direction| support(&piece, direction)) {
                assert!(point.distance(widen(own.center)) <= f64::from(own.radius) + 1e-6);
                outline.push(point);
            }
        }
        let furthest =
            |from: DVector| super::super::sphere::furthest_from(from, outline.iter().copied());
        let sphere = shape.bounding_sphere();
        let (center, radius) = (widen(sphere.center), f64::from(sphere.radius));
        assert!(furthest(center).distance(center) <= radius + 1e-6);
        // Bădoiu and Clarkson's walk converges on the best centre.
        let best = (2..400).fold(center, |at, step| at + (furthest(at) - at) / f64::from(step));
        let slack = if matches!(shape.piece(0).core, Core::Smooth(_)) { 1.3 } else { 1.02 };
        assert!(radius <= slack * furthest(best).distance(best), "{:?}", shape.piece(0));
    }
}

#[test]
fn a_ball_of_the_inner_radius_fits_between_any_two_support_planes() {
    let mut random = Random::new(6);
    for shape in (0..4).flat_map(|_| variety(&mut random)).collect::<Vec<_>>() {
        let width = |d: DVector| height(&shape, d) + height(&shape, -d);
        let least = (0..500).map(|_| width(widen(random.direction()))).fold(f64::MAX, f64::min);
        let inner = f64::from(shape.inner_radius());
        assert!(0.0 < inner && 2.0 * inner <= least + 1e-6, "{:?}", shape.piece(0));
    }
    let ellipsoid = Shape::ball(2.0).unwrap().scaled(Vector::splat(3.0).with_y(-0.25)).unwrap();
    assert!((ellipsoid.inner_radius() - 0.5).abs() < 1e-6);
    assert!((ellipsoid.bounding_sphere().radius - 6.0).abs() < 1e-4);
}
