use super::super::moments::facet_normal;
use super::super::smooth::directions;
use super::super::{Core, hull::Hull};
use super::*;

fn core(points: &[Vector]) -> Core {
    Shape::convex(points.iter().copied()).unwrap().piece(0).core.clone()
}

/// Every face has its corners on its plane, in order, and no vertex above it.
fn assert_well_formed(hull: &Hull, slack: f64) {
    let vertex = |index: u32| widen(hull.vertices.get(index as usize));
    let mut closure = DVector::ZERO;
    for (face, normal) in hull.normals.iter().map(widen).enumerate() {
        let top = hull.vertices.iter().map(|v| widen(v).dot(normal)).fold(f64::MIN, f64::max);
        let ring = hull.face(face);
        assert!((normal.length() - 1.0).abs() < 1e-6 && ring.len() >= DIM);
        assert!(ring.iter().all(|&corner| top - vertex(corner).dot(normal) <= slack));
        let area: DVector = hull.facets(face).map(facet_normal).sum();
        assert!(area.dot(normal) > 0.0, "face {face} is wound the wrong way");
        closure += area;
        if DIM == 2 {
            assert_eq!(ring, [face, (face + 1) % hull.vertices.len()].map(|index| index as u32));
        }
    }
    assert!(closure.length() < 1e-9, "the faces leave a hole");
}

fn assert_is_hull_of(random: &mut Random, points: &[Vector]) {
    let core = core(points);
    let largest = f64::from(points.iter().fold(0.0, |m, p| p.abs().max_element().max(m)));
    let mut directions: Vec<_> = (0..40).map(|_| widen(random.direction())).collect();
    if let Core::Hull(hull) = &core {
        assert_well_formed(hull, 3e-6 * largest);
        directions.extend(hull.normals.iter().take(200).map(widen));
    }
    for direction in directions {
        let top = |best: f64, point: DVector| best.max(point.dot(direction));
        let lost = points.iter().copied().map(widen).fold(f64::MIN, top)
            - core.corners().fold(f64::MIN, top);
        assert!((0.0..=6e-7 * largest).contains(&lost), "lost {lost} of {points:?}");
    }
}

#[test]
fn a_hull_reaches_as_far_as_its_points() {
    let mut random = Random::new(1);
    for count in (1..120).chain([3000]) {
        let cloud = points(&mut random, count);
        assert_is_hull_of(&mut random, &cloud);
        let sphere: Vec<_> = cloud.iter().map(|point| point.normalize() * 50.0).collect();
        assert_is_hull_of(&mut random, &sphere);
    }
}

#[test]
fn repeated_collinear_and_nearly_coplanar_points_have_a_hull() {
    let mut random = Random::new(2);
    for round in 0..6000 {
        let pose = [Pose::IDENTITY, random.pose(0.0), random.pose(20.0)][round % 3];
        let widths = [0.0, 1e-7, 3e-7, 1e-6, 1e-5, 1.0, 1.0, 1.0];
        let scale = Vector::from_array(std::array::from_fn(|_| widths[random.0.usize(..8)]));
        let noise = [0.0, 0.0, 1e-7, 1e-6][random.0.usize(..4)];
        let count = random.0.usize(1..60);
        let point = |_| pose.to_world(random.vector(2.4).round() * scale + random.vector(noise));
        let cloud: Vec<_> = (0..count).map(point).collect();
        assert_is_hull_of(&mut random, &cloud);
    }
}

#[test]
fn a_hull_is_the_simplest_core_that_fits() {
    let (x, y) = (Vector::X, Vector::Y);
    assert!(matches!(core(&[x, x, x]), Core::Point(_)));
    assert!(matches!(core(&[x, 0.5 * (x + y), y, x]), Core::Segment(_)));
    assert!(matches!(core(&[x, y, -x, 0.5 * y, 0.0 * x]), Core::Triangle(_)));
    let Core::Hull(square) = core(&[x, y, -x, -y, 0.5 * x]) else { panic!("no hull") };
    assert_eq!((square.vertices.len(), square.normals.len()), (4, if DIM == 2 { 4 } else { 2 }));
}

#[test]
fn a_box_of_points_has_whole_faces_however_it_is_turned() {
    let mut random = Random::new(3);
    let grid: Vec<_> = directions(4).map(narrow).collect();
    let Core::Hull(hull) = core(&grid) else { panic!("no hull") };
    assert_eq!((hull.vertices.len(), hull.normals.len()), (1 << DIM, 2 * DIM));
    for _ in 0..500 {
        let (pose, scale) = (random.pose(3.0), stretch(&mut random));
        let corners: Vec<_> = hull.vertices.iter().map(|c| pose.to_world(c * scale)).collect();
        let Core::Hull(turned) = core(&corners) else { panic!("no hull") };
        assert_eq!((turned.vertices.len(), turned.normals.len()), (1 << DIM, 2 * DIM));
    }
}

#[test]
fn a_hull_stays_well_formed_when_sheared_and_mirrored() {
    let mut random = Random::new(4);
    for count in 8..60 {
        let shape = Shape::convex(points(&mut random, count)).unwrap();
        for shape in [shape, Shape::cuboid(Vector::ONE).unwrap()] {
            if let Core::Hull(hull) = &sheared(&mut random, &shape).0.piece(0).core {
                assert_well_formed(hull, 1e-5);
            }
        }
    }
}

#[test]
fn a_face_is_on_the_surface_holds_the_support_point_and_runs_counter_clockwise() {
    let mut random = Random::new(5);
    for shape in (0..8).flat_map(|_| variety(&mut random)).collect::<Vec<_>>() {
        let core = &shape.piece(0).core.clone();
        for _ in 0..20 {
            let direction = random.direction();
            let face: Vec<_> = core.face(direction).into_iter().map(widen).collect();
            let top = core.support(widen(direction));
            assert!(face.iter().any(|corner| corner.distance(top) < 1e-4), "{core:?}");
            for probe in (0..10).map(|_| widen(random.direction())) {
                assert!(face.iter().all(|c| (c - core.support(probe)).dot(probe) < 1e-5));
            }
            for facet in face.array_windows::<DIM>() {
                assert!(facet_normal(*facet).dot(widen(direction)) > -1e-5, "{core:?}");
            }
        }
    }
}

#[test]
fn the_face_toward_a_normal_is_the_face_of_that_normal() {
    let mut random = Random::new(6);
    for count in (DIM + 1..40).chain([3; 30]) {
        let core = core(&points(&mut random, count));
        let corners: Vec<_> = core.corners().collect();
        let normals = match &core {
            Core::Hull(hull) => hull.normals.iter().map(widen).collect(),
            _ => vec![facet_normal(std::array::from_fn(|i| corners[i])).normalize()],
        };
        for normal in normals {
            let face = core.face(narrow(normal));
            assert!(face.iter().all(|&c| (widen(c) - core.support(normal)).dot(normal) > -1e-5));
        }
    }
}
