use super::super::brute::{Searches, check_searches, scenes};
use super::super::testing::Random;
use super::dim::{DIM, Vector};
use super::level::{LEAST_BUCKETS, strides};
use super::math::{Aabb, BoxCast};
use super::pairs::offsets_ahead;
use super::*;
use crate::base::lanes::forced;

impl Searches for SpatialHash {
    fn overlaps(&self, region: Aabb, visit: impl FnMut(u32) -> bool) {
        self.visit_overlaps(region, visit);
    }

    fn cast(&self, cast: BoxCast, limit: f32, visit: impl FnMut(u32) -> f32) {
        self.visit_cast(cast, limit, visit);
    }

    fn nearest(&self, region: Aabb, limit: f32, visit: impl FnMut(u32) -> f32) {
        self.visit_nearest(region, limit, visit);
    }
}

fn pairs_of(boxes: &[Aabb]) -> Vec<[u32; 2]> {
    let (mut hash, mut pairs) = (SpatialHash::default(), Vec::new());
    hash.rebuild_from(boxes);
    hash.find_pairs(&mut pairs);
    pairs
}

fn mixed_crowd(count: usize) -> Vec<Aabb> {
    let mut random = Random::new(5);
    let reach = libm::powf(count as f32, 1.0 / DIM as f32);
    let size = |random: &mut Random| 0.05 / random.between(0.01, 1.0);
    (0..count)
        .map(|_| Aabb::around(random.vector(reach), Vector::splat(size(&mut random))))
        .collect()
}

#[test]
fn pairs_agree_with_brute_force() {
    for (name, boxes) in scenes().chain([("a crowd".into(), mixed_crowd(6000))]) {
        let mut pairs = pairs_of(&boxes);
        pairs.sort_unstable();
        assert!(pairs == super::super::brute::pairs(&boxes), "{name}");
    }
}

#[test]
fn searches_agree_with_brute_force() {
    let mut hash = SpatialHash::default();
    check_searches("never built", &hash, &[]);
    for (name, boxes) in scenes().chain([("a crowd".into(), mixed_crowd(20_000))]) {
        hash.rebuild_from(&boxes);
        check_searches(&name, &hash, &boxes);
    }
}

#[test]
#[cfg(feature = "threads")]
fn pairs_come_in_one_order_for_any_threads_and_simd_level() {
    let boxes = mixed_crowd(20_000);
    let on = |threads, baseline| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        let pool = pool.start_handler(move |_| forced::set_baseline(baseline)).build().unwrap();
        pool.install(|| pairs_of(&boxes))
    };
    let expected = on(1, true);
    assert!(expected.len() > 1000);
    assert!(on(1, false) == expected && on(3, false) == expected);
}

#[test]
fn no_two_neighbours_of_a_cell_share_a_bucket() {
    for buckets in (LEAST_BUCKETS.ilog2()..32).map(|power| 1_usize << power) {
        let rows = offsets_ahead(strides(buckets));
        let ahead =
            rows.iter().flat_map(|row| (0..3).map(|cell| row.wrapping_add(cell))).chain([1]);
        let around = ahead.flat_map(|offset| [offset, offset.wrapping_neg()]).chain([0]);
        let distinct: std::collections::HashSet<_> = around.map(|at| at % buckets).collect();
        assert_eq!(distinct.len(), 3_usize.pow(DIM as u32), "{buckets} buckets");
    }
}

#[test]
fn buckets_stay_small_on_lines_clusters_and_strays() {
    let mut random = Random::new(6);
    let anti_diagonal = Vector::X - Vector::Y;
    let layouts: [&mut dyn FnMut(usize) -> Vector; 4] = [
        &mut |i| anti_diagonal * i as f32,
        &mut |i| Vector::Y * i as f32,
        &mut |i| Random::new(i as u64 % 3).vector(1e5) + Random::new(i as u64).vector(40.0),
        &mut |i| random.vector(if i == 0 { 1e9 } else { 60.0 }),
    ];
    for (index, layout) in layouts.into_iter().enumerate() {
        let boxes: Vec<_> =
            (0..5000).map(|i| Aabb::around(layout(i), Vector::splat(0.4))).collect();
        let mut hash = SpatialHash::default();
        hash.rebuild_from(&boxes);
        let fullest = hash.table.starts.windows(2).map(|ends| ends[1] - ends[0]).max();
        assert!(fullest <= Some(12), "layout {index}: {fullest:?}");
    }
}
