//! Hard sets of boxes, and the brute force that every index is held against.

use super::Cell;
use super::dim::{DIM, Vector, widen};
use super::math::{Aabb, BoxCast};
use super::testing::Random;

/// The three searches that every index offers.
pub(super) trait Searches {
    fn overlaps(&self, region: Aabb, visit: impl FnMut(u32) -> bool);
    fn cast(&self, cast: BoxCast, limit: f32, visit: impl FnMut(u32) -> f32);
    fn nearest(&self, region: Aabb, limit: f32, visit: impl FnMut(u32) -> f32);
}

type Layout = fn(&mut Random, usize) -> Aabb;

const LAYOUTS: [(&str, Layout); 12] = [
    ("even", |r, _| Aabb::around(r.vector(10.0), r.vector_between(0.4, 0.6))),
    ("mixed sizes", |r, _| {
        Aabb::around(r.vector(40.0), r.vector_between(0.5, 1.0) * 2f32.powi(r.0.i32(-6..4)))
    }),
    ("far clusters", |r, i| {
        let cluster = Random::new(i as u64 % 5).vector(1e5);
        Aabb::around(cluster + r.vector(4.0), r.vector_between(0.1, 0.5))
    }),
    ("far from the origin", |r, _| Aabb::around(r.vector(1e3) - 9e8, r.vector_between(0.0, 100.0))),
    ("one stray", |r, i| {
        Aabb::around(r.vector(if i == 3 { 1e9 } else { 0.1 }), r.vector_between(0.0, 0.01))
    }),
    ("a few huge", |r, i| match i % 200 {
        1 => Aabb::EVERYTHING,
        2 => Aabb::around(r.vector(10.0), Vector::splat(1e3)),
        _ => Aabb::around(r.vector(10.0), r.vector_between(0.1, 0.4)),
    }),
    ("long sweeps", |r, _| {
        let start = r.vector(20.0);
        let mut end = start + r.vector(0.5);
        end[r.0.usize(..DIM)] += r.between(-30.0, 30.0);
        Aabb::from_points([start, end]).grown(0.05)
    }),
    ("one spot", |_, _| Aabb::around(Vector::splat(-3.0), Vector::ONE)),
    ("points", |r, _| Aabb::from_points([r.vector(8.0).round()])),
    ("touching tiles", |r, _| Aabb::around(r.vector(8.0).round() + 0.5, Vector::splat(0.5))),
    ("a sorted row", |_, i| Aabb::around(Vector::X * i as f32, Vector::splat(0.5))),
    ("ever smaller", |_, i| {
        let size = 1e8 * 0.5f32.powi(i as i32 % 120);
        Aabb::around(Vector::splat(3.0 * size), Vector::splat(size))
    }),
];

/// Every layout at several counts, each with a name.
pub(super) fn scenes() -> impl Iterator<Item = (String, Vec<Aabb>)> {
    LAYOUTS.into_iter().flat_map(|(name, layout)| {
        [0, 1, 8, 9, 70, 1000].map(|count| {
            let mut random = Random::new(count as u64);
            (format!("{name}, {count}"), (0..count).map(|i| layout(&mut random, i)).collect())
        })
    })
}

/// When the moving box, grown by `margin`, first touches `target`.
pub(super) fn time_of_touch(cast: BoxCast, target: Aabb, margin: f64) -> Option<f64> {
    let (center, reach) = (widen(cast.center), widen(cast.half_extents) + margin);
    let (low, high) = (widen(target.min) - center - reach, widen(target.max) - center + reach);
    let (mut enter, mut leave) = (0.0, f64::INFINITY);
    for axis in 0..DIM {
        let speed = f64::from(cast.velocity[axis]);
        if speed != 0.0 {
            let (a, b) = (low[axis] / speed, high[axis] / speed);
            (enter, leave) = (a.min(b).max(enter), a.max(b).min(leave));
        } else if low[axis] > 0.0 || high[axis] < 0.0 {
            return None;
        }
    }
    (enter <= leave).then_some(enter)
}

pub(super) fn distance(a: Aabb, b: Aabb, weights: Vector) -> f64 {
    let gap = (widen(a.min) - widen(b.max)).max(widen(b.min) - widen(a.max));
    (gap.max(widen(Vector::ZERO)) * widen(weights)).length()
}

/// Checks all three searches. `boxes` is indexed by item, and is empty where there is none.
pub(super) fn check_searches(name: &str, index: &impl Searches, boxes: &[Aabb]) {
    let mut random = Random::new(boxes.len() as u64);
    let bounded = || boxes.iter().filter(|bounds| !bounds.is_empty() && bounds.is_bounded());
    let scale = bounded().map(|b| b.min.abs().max(b.max.abs()).max_element()).fold(1.0, f32::max);
    for _ in 0..40 {
        // Start on a corner of an item, or near one, or far off.
        let item = bounded().nth(random.0.usize(..=bounded().count()));
        let item = item.copied().unwrap_or(Aabb::around(Vector::ZERO, Vector::ONE));
        let size = item.longest_side().max(0.01);
        let offset = random.vector(size) * [0.0, 1.0, 10.0, 300.0][random.0.usize(..4)];
        let center = (item.min + offset).clamp(Vector::splat(-1e9), Vector::splat(1e9));
        let half_extents = random.vector_between(0.0, size) * [0.0, 1.0, 8.0][random.0.usize(..3)];
        let region = Aabb::around(center, half_extents);
        let limit = [0.0, 1.0, 20.0, f32::INFINITY][random.0.usize(..4)];
        let aim = if random.0.bool() { item.max - center } else { random.vector(size) };
        let velocity = aim * Vector::from_array([(); DIM].map(|()| random.0.u8(..4).min(1).into()));

        check_overlaps(name, index, boxes, region);
        let cast = BoxCast { center, half_extents, velocity };
        let slack = 1e-5 * f64::from(scale + center.abs().max_element());
        check_ranked(
            &format!("{name}: {cast:?} to {limit}"),
            boxes,
            limit,
            |bounds| time_of_touch(cast, bounds, 0.0),
            |bounds| time_of_touch(cast, bounds, slack),
            |visit| index.cast(cast, limit, visit),
        );
        check_ranked(
            &format!("{name}: near {region:?} within {}", limit * size),
            boxes,
            limit * size,
            |bounds| Some(distance(region, bounds, Vector::ONE)),
            |bounds| Some(distance(region, bounds, Vector::ONE) * (1.0 - 1e-5) - 1e-18),
            |visit| index.nearest(region, limit * size, visit),
        );
    }
    check_overlaps(name, index, boxes, Aabb { min: Vector::NEG_INFINITY, max: Vector::INFINITY });
}

fn check_overlaps(name: &str, index: &impl Searches, boxes: &[Aabb], region: Aabb) {
    let overlaps = |&i: &u32| !boxes[i as usize].is_empty() && boxes[i as usize].overlaps(region);
    let expected: Vec<u32> = (0..boxes.len() as u32).filter(overlaps).collect();
    let mut found = Vec::new();
    index.overlaps(region, |item| {
        found.push(item);
        true
    });
    found.sort_unstable();
    assert_eq!(found, expected, "{name}: {region:?}");

    let mut visits = 0;
    index.overlaps(region, |_| {
        visits += 1;
        false
    });
    assert_eq!(visits, expected.len().min(1), "{name}: went on after false");
}

/// All within `limit` by `exact` must be visited once, and none that is beyond it by `generous`.
pub(super) fn check_ranked(
    name: &str,
    boxes: &[Aabb],
    limit: f32,
    exact: impl Fn(Aabb) -> Option<f64>,
    generous: impl Fn(Aabb) -> Option<f64>,
    search: impl Fn(&mut dyn FnMut(u32) -> f32),
) {
    let within = |rank: &f64| *rank <= f64::from(limit);
    let rank = |bounds: Aabb| exact(bounds).filter(within).filter(|_| !bounds.is_empty());
    let mut visits = vec![0; boxes.len()];
    search(&mut |item| {
        visits[item as usize] += 1;
        f32::INFINITY
    });
    for (&bounds, visits) in boxes.iter().zip(visits) {
        let least = i32::from(rank(bounds).is_some());
        let most = i32::from(!bounds.is_empty() && generous(bounds).filter(within).is_some());
        assert!((least..=most).contains(&visits), "{name}: {bounds:?} had {visits} visits");
    }

    let mut best = f64::INFINITY;
    search(&mut |item| {
        best = rank(boxes[item as usize]).map_or(best, |rank| best.min(rank));
        (best as f32).next_up()
    });
    let expected = boxes.iter().filter_map(|&bounds| rank(bounds)).fold(f64::INFINITY, f64::min);
    assert_eq!(best, expected, "{name}: a falling limit lost the best");

    let mut visits = 0;
    search(&mut |_| {
        visits += 1;
        -1.0
    });
    assert!(visits <= 1, "{name}: went on after a negative limit");
}

/// Every overlapping pair, in ascending order.
pub(super) fn pairs(boxes: &[Aabb]) -> Vec<[u32; 2]> {
    let count = boxes.len() as u32;
    let all = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b]));
    all.filter(|&[a, b]| boxes[a as usize].overlaps(boxes[b as usize])).collect()
}

/// Every cell with no coordinate beyond `reach`, in ascending order.
pub(super) fn cells_within(reach: i64) -> impl Iterator<Item = Cell> {
    let side = 2 * reach + 1;
    let digit = move |index: i64, axis: usize| index / side.pow((DIM - 1 - axis) as u32) % side;
    (0..side.pow(DIM as u32)).map(move |i| std::array::from_fn(|axis| digit(i, axis) - reach))
}
