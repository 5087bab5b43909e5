use super::super::brute::{Searches, check_ranked, check_searches, distance, scenes};
use super::super::testing::Random;
use super::node::MAX_DEPTH;
use super::*;

impl Searches for Bvh {
    fn overlaps(&self, region: Aabb, visit: impl FnMut(u32) -> bool) {
        self.visit_overlaps(region, visit);
    }

    fn cast(&self, cast: BoxCast, limit: f32, visit: impl FnMut(u32) -> f32) {
        self.visit_cast(cast, limit, visit);
    }

    fn nearest(&self, region: Aabb, limit: f32, visit: impl FnMut(u32) -> f32) {
        self.visit_nearest(region, Vector::ONE, limit, visit);
    }
}

fn depth(nodes: &[Node], index: u32) -> usize {
    let node = &nodes[index as usize];
    let used = (0..WIDTH).filter(|&lane| !node.boxes.get(lane).is_empty());
    let inner = used.map(|lane| node.children[lane]).filter(|child| child & LEAF == 0);
    1 + inner.map(|child| depth(nodes, child)).max().unwrap_or(0)
}

#[test]
fn searches_agree_with_brute_force() {
    for (name, boxes) in scenes() {
        let bvh = Bvh::build(&boxes);
        assert_eq!(bvh.bounds(), boxes.iter().fold(Aabb::EMPTY, |all, one| all.union(*one)));
        assert!(depth(&bvh.nodes, 0) <= MAX_DEPTH, "{name}");
        check_searches(&name, &bvh, &boxes);
    }
}

#[test]
fn weights_stretch_the_distance_on_each_axis() {
    let mut random = Random::new(1);
    let boxes: Vec<_> = (0..500).map(|_| Aabb::around(random.vector(20.0), Vector::ONE)).collect();
    let bvh = Bvh::build(&boxes);
    for _ in 0..50 {
        let region = Aabb::from_points([random.vector(30.0)]);
        let weights = random.vector_between(0.1, 4.0);
        let exact = |bounds| Some(distance(region, bounds, weights));
        let generous = |bounds| Some(distance(region, bounds, weights) - 1e-4);
        check_ranked("weighted", &boxes, 12.0, exact, generous, |visit| {
            bvh.visit_nearest(region, weights, 12.0, visit);
        });
    }
}

#[test]
fn an_item_takes_under_sixty_bytes() {
    for (name, boxes) in scenes().filter(|(_, boxes)| boxes.len() >= 1000) {
        let bytes = size_of_val(&*Bvh::build(&boxes).nodes) / boxes.len();
        assert!(bytes < 60, "{name}: {bytes}");
    }
}
