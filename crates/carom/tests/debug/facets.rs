use carom::{d2, d3};

#[test]
fn the_triangles_of_a_solid_enclose_its_volume_and_lie_on_its_surface() {
    use d3::{Limits, Pose, Rotation, Shape, Vector};
    let tilted = Pose::new([0.0, 3.0, 0.0], Rotation::from_rotation_z(0.7));
    let cuboid = Shape::cuboid([1.0, 0.5, 0.3]).unwrap();
    let shapes = [
        Shape::ball(0.7),
        Shape::ball(1.0).unwrap().scaled([0.5, -2.0, 1.0]),
        Shape::capsule([1.0, 2.0, 0.0], [-1.0, 0.0, 0.5], 0.4),
        Shape::cylinder(0.8, 0.5),
        Shape::cone(0.6, 0.9),
        cuboid.rounded(0.2),
        Shape::convex([Vector::ZERO, Vector::X, Vector::Y, Vector::Z]),
        Shape::compound([
            (cuboid.clone(), Pose::IDENTITY),
            (Shape::cone(1.0, 0.5).unwrap(), tilted),
        ]),
    ];
    for (index, shape) in shapes.map(Result::unwrap).iter().enumerate() {
        let mut volume = 0.0;
        for facet in shape.facets(16) {
            let [a, b, c] = facet.corners;
            volume += a.dot(b.cross(c)) / 6.0;
            let outside = a + facet.normals[0] * 0.1;
            let hit = shape.at(Pose::IDENTITY).project_point(outside, Limits::default());
            assert!((hit.unwrap().unwrap().distance - 0.1).abs() < 1e-3, "shape {index}");
        }
        let share = volume / shape.mass_properties(1.0).unwrap().mass;
        assert!((0.99..1.001).contains(&share), "shape {index} has {share} of its volume");
    }
}

#[test]
fn the_polygons_of_a_solid_enclose_its_area_counter_clockwise() {
    use d2::Shape;
    let shapes = [
        Shape::ball(0.7),
        Shape::ball(1.0).unwrap().scaled([0.5, -2.0]),
        Shape::capsule([1.0, 2.0], [-1.0, 0.0], 0.4),
        Shape::cuboid([1.0, 0.5]),
        Shape::cuboid([1.0, 0.5]).unwrap().rounded(0.3).unwrap().scaled([2.0, 1.0]),
        Shape::convex([[0.0, 0.0], [0.0, 1.0], [2.0, 0.0]]).unwrap().rounded(0.2),
    ];
    for (index, shape) in shapes.map(Result::unwrap).iter().enumerate() {
        let ring = shape.facets(16).next().unwrap().corners;
        let area = (0..ring.len()).map(|i| ring[i].perp_dot(ring[(i + 1) % ring.len()]) / 2.0);
        let share = area.sum::<f32>() / shape.mass_properties(1.0).unwrap().mass;
        assert!((0.997..1.001).contains(&share), "shape {index} has {share} of its area");
    }
}

#[test]
fn a_mesh_gives_its_own_triangles_by_number() {
    let vertices = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    let mesh = d3::Shape::mesh(vertices, [[0, 1, 2], [3, 1, 0]]).unwrap();
    let facets = mesh.facets(4).map(|facet| (facet.piece, facet.corners.map(|at| at.to_array())));
    let expected = [(0, [0, 1, 2]), (1, [3, 1, 0])].map(|(n, own)| (n, own.map(|i| vertices[i])));
    assert_eq!(facets.collect::<Vec<_>>(), expected);
    assert_eq!(mesh.identity(), mesh.clone().identity());
    assert_ne!(mesh.identity(), mesh.scaled([2.0; 3]).unwrap().identity());
}
