//! Convex hulls, and how to do with fewer vertices.

use carom::glam::DVec2;

use super::lattice::{corners, edges};

/// Twice the area, in square pixels, below which three dots are in line. Their means are rounded.
const IN_LINE: f64 = 1e-6;

/// The positive hull, by Andrew's monotone chain. It has under three points if they are in line.
pub(super) fn of(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull = Vec::new();
    for _ in 0..2 {
        let floor = hull.len();
        for &point in &points {
            while let [.., a, b] = hull[floor..]
                && bulge([a, b, point]) <= IN_LINE
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}

/// Twice the area of the triangle.
fn bulge([a, b, c]: [DVec2; 3]) -> f64 {
    (b - a).perp_dot(c - b)
}

/// Drops the vertices that hold least area, until `budget` are left.
pub(super) fn inscribed(mut hull: Vec<DVec2>, budget: usize) -> Vec<DVec2> {
    while hull.len() > budget
        && let Some((index, _)) =
            corners(&hull).map(bulge).enumerate().min_by(|a, b| a.1.total_cmp(&b.1))
    {
        hull.remove(index);
    }
    hull
}

/// A polygon around `hull` with fewer edges: those are left out whose neighbours then meet within
/// `tolerance` of the hull, and as many more as `budget` needs.
pub(super) fn circumscribed(hull: &[DVec2], tolerance: f64, budget: usize) -> Vec<DVec2> {
    // Each vertex, with a bound on its distance from the hull.
    let mut polygon: Vec<_> = hull.iter().map(|&point| (point, 0.0)).collect();
    while polygon.len() > 3 {
        let (count, over_budget) = (polygon.len(), polygon.len() > budget);
        let candidates = (0..count).filter_map(|index| {
            let [a, b, c, d] = [count - 1, 0, 1, 2].map(|step| polygon[(index + step) % count]);
            let apex = meeting([a.0, b.0, c.0, d.0])?;
            let distance = distance_to_edge(apex, b.0, c.0) + f64::max(b.1, c.1);
            let added = bulge([b.0, apex, c.0]);
            (over_budget || distance <= tolerance).then_some((added, index, (apex, distance)))
        });
        let best = candidates.min_by(|a, b| a.0.total_cmp(&b.0));
        if over_budget && let [a, b, c, d] = polygon[..] {
            let quad = [a.0, b.0, c.0, d.0];
            let grown = best.map_or(f64::INFINITY, |(added, ..)| twice_area(&quad) + added);
            if let Some(triangle) = around_quad(quad).filter(|&triangle| bulge(triangle) < grown) {
                return triangle.to_vec();
            }
        }
        let Some((_, index, apex)) = best else { break };
        polygon[index] = apex;
        polygon.remove((index + 1) % count);
    }
    polygon.into_iter().map(|(point, _)| point).collect()
}

/// Where the edges from `a` to `b` and from `c` to `d` meet beyond the one between them.
fn meeting([a, b, c, d]: [DVec2; 4]) -> Option<DVec2> {
    let closing = (b - a).perp_dot(d - c);
    (closing > IN_LINE).then(|| b + (b - a) * (c - b).perp_dot(d - c) / closing)
}

/// The least triangle that keeps one corner, and has the opposite one at the middle of a side. This
/// is the way for a parallelogram, whose edges never meet.
fn around_quad(quad: [DVec2; 4]) -> Option<[DVec2; 3]> {
    let triangles = (0..4).filter_map(|index| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|step| quad[(index + step) % 4]);
        let (u, v) = (b - a, d - a);
        let [s, t] = [(c - a).perp_dot(v), u.perp_dot(c - a)].map(|x| 2.0 * x / u.perp_dot(v));
        (s >= 1.0 && t >= 1.0).then(|| [a, a + s * u, a + t * v])
    });
    triangles.min_by(|&a, &b| bulge(a).total_cmp(&bulge(b)))
}

pub(super) fn twice_area(polygon: &[DVec2]) -> f64 {
    edges(polygon).map(|(a, b)| a.perp_dot(b)).sum()
}

fn distance_to_edge(point: DVec2, a: DVec2, b: DVec2) -> f64 {
    let along = (point - a).dot(b - a) / a.distance_squared(b);
    point.distance(a.lerp(b, along.clamp(0.0, 1.0)))
}
