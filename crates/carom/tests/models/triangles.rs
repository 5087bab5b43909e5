use carom::d3::{Limits, Placed, Pose, Ray, Rotation, Vector};
use carom::glam::DVec3;

use super::{mesh, torus};

/// The widest gap along any axis that can part two triangles; negative if none does.
fn parting_gap(a: [DVec3; 3], b: [DVec3; 3]) -> f64 {
    let edges = |t: [DVec3; 3]| [t[1] - t[0], t[2] - t[1], t[0] - t[2]];
    let with_normal = |[e, f, g]: [DVec3; 3]| [e, f, g, e.cross(f)];
    let (of_a, of_b) = (with_normal(edges(a)), with_normal(edges(b)));
    let crossed = of_a.into_iter().flat_map(|e| of_b.map(|f| e.cross(f)));
    let axes = crossed.chain([of_a[3], of_b[3]]).filter_map(DVec3::try_normalize);
    let gap = |axis: DVec3| {
        let low = |t: [DVec3; 3], axis| t.iter().map(|p| p.dot(axis)).fold(f64::MAX, f64::min);
        (low(a, axis) + low(b, -axis)).max(low(b, axis) + low(a, -axis))
    };
    axes.map(gap).fold(f64::MIN, f64::max)
}

#[test]
fn the_crossing_triangles_are_those_of_brute_force_under_any_scale() {
    let (mut random, triangles) = (fastrand::Rng::with_seed(1), torus(10, 5));
    let (shape, mut found, mut crossings) = (mesh(&triangles), Vec::new(), 0);
    for _ in 0..12 {
        let mut vector = || Vector::from([(); 3].map(|()| 2.0 * random.f32() - 1.0));
        let [a, b] = [(); 2].map(|()| {
            let scale = vector().signum() * (vector().abs() * 3.0 + 0.1);
            let pose = Pose::new(vector() + 40.0, Rotation::from_scaled_axis(vector() * 3.0));
            let placed = |corner: Vector| {
                pose.rotation.as_dquat() * (corner * scale).as_dvec3() + pose.position.as_dvec3()
            };
            let corners: Vec<_> = triangles.iter().map(|triangle| triangle.map(placed)).collect();
            (shape.scaled(scale).unwrap(), pose, corners)
        });
        let (first, second) = (a.0.at(a.1), b.0.at(b.1));
        first.touching_pieces(second, Limits::default(), &mut found).unwrap();
        assert_eq!(first.overlaps(second, Limits::default()), Ok(!found.is_empty()));
        for (i, j) in (0..100).flat_map(|i| (0..100).map(move |j| (i, j))) {
            let gap = parting_gap(a.2[i], b.2[j]);
            let listed = found.contains(&[i as u32, j as u32]);
            assert!(gap.abs() < 1e-5 || listed == (gap < 0.0), "{i} and {j} are {gap} apart");
        }
        crossings += found.len();
    }
    assert!(crossings > 200);
}

#[test]
fn coplanar_triangles_touch_only_where_they_overlap() {
    let flat = [[Vector::ZERO, Vector::X, Vector::Y]];
    let (shape, mut found) = (mesh(&flat), Vec::new());
    for (shift, touches) in [(0.49, true), (0.5, true), (0.51, false)] {
        let other = shape.at([shift, shift, 0.0]);
        shape.at(Vector::ZERO).touching_pieces(other, Limits::default(), &mut found).unwrap();
        assert_eq!(found.len(), usize::from(touches));
    }
}

#[test]
fn a_batch_gives_what_single_calls_do_and_names_a_bad_item() {
    let (shape, limits) = (mesh(&torus(12, 6)), Limits::default());
    let (placed, spots) =
        (shape.at(Vector::ZERO), (0..500).map(|i| Vector::X * (i as f32 / 200.0)));
    let mut rays: Vec<_> = spots.clone().map(|at| Ray::new(at + Vector::Y, -Vector::Y)).collect();
    let mut hits = Vec::new();
    placed.cast_rays(&rays, limits, &mut hits).unwrap();
    assert!(hits.iter().zip(&rays).all(|(hit, &ray)| placed.cast_ray(ray, limits) == Ok(*hit)));
    assert!((99..=101).contains(&hits.iter().flatten().count()));

    let ball = carom::d3::Shape::ball(0.1).unwrap();
    let pairs: Vec<_> =
        spots.map(|at| [placed, ball.at(at + Vector::Y).velocity(-Vector::Y)]).collect();
    let (mut gaps, mut sweeps) = (Vec::new(), Vec::new());
    Placed::distances(&pairs, limits, &mut gaps).unwrap();
    Placed::sweeps(&pairs, limits, &mut sweeps).unwrap();
    for (index, [a, b]) in pairs.into_iter().enumerate() {
        assert_eq!(
            (a.distance(b, limits), a.sweep(b, limits)),
            (Ok(gaps[index]), Ok(sweeps[index]))
        );
    }

    (rays[300].direction, rays[400].direction) = (Vector::ZERO, Vector::NAN);
    let refusal = placed.cast_rays(&rays, limits, &mut hits).unwrap_err();
    assert_eq!(refusal.to_string(), "`direction` at index 300 must not be zero");
}
