//! Polygons that are hard on separating axes.

use crate::d2::testing::Random;
use crate::d2::{Limits, Shape, Vector};

#[test]
fn an_edge_that_rounding_has_turned_does_not_give_the_normal() {
    for case in 0..20_000 {
        let mut random = Random::new(case);
        // A blunt roof, whose ridge is an edge only a few roundings long.
        let (up, half) = (random.direction(), random.between(1e-6, 2e-5));
        let roof = [[-1.0, 0.0], [-half, 0.1], [half, 0.1], [1.0, 0.0]];
        let stretch = random.vector_between(0.5, 2.0);
        let center = random.vector(20.0);
        let corners = roof.map(|[x, y]| center + up.perp() * x + up * y);
        let shape = Shape::convex(corners).unwrap().scaled(stretch).unwrap();

        let outward = (up / stretch).normalize();
        let ridge = (center + up * 0.1) * stretch;
        let tip = ridge + outward * random.between(1e-6, 1e-4) + random.vector(half);
        let [left, right] = [1.0, -1.0].map(|side| tip + outward + outward.perp() * (0.3 * side));
        let spike = Shape::convex([tip, left, right]).unwrap();
        let origin = Vector::ZERO;
        let found =
            shape.at(origin).distance(spike.at(origin), Limits::default()).unwrap().unwrap();

        let top = |points: &[Vector], way: Vector| {
            let heights = points.iter().map(|point| point.as_dvec2().dot(way.as_dvec2()));
            heights.fold(f64::MIN, f64::max) as f32
        };
        let gap = -top(&corners.map(|corner| corner * stretch), found.normal)
            - top(&[tip, left, right], -found.normal);
        assert!((gap - found.distance).abs() < 1e-4, "case {case}: {gap} along {found:?}");
    }
}
