use super::super::brute::{Searches, check_searches, scenes};
use super::super::testing::Random;
use super::*;

impl Searches for Tree {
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

/// Checks that the subtree is level, full enough and tightly boxed, and counts its leaves.
fn checked_leaves(tree: &Tree, node: u32) -> usize {
    let link = tree.links[node as usize];
    assert!(node == ROOT || usize::from(link.len) >= LEAST_CHILDREN);
    let leaves = |entry: Entry| {
        if link.height == 0 {
            assert_ne!(entry.child & LEAF, 0);
            return 1;
        }
        assert_eq!(tree.links[entry.child as usize].height, link.height - 1);
        assert_eq!(bounds_of(tree.entries(entry.child)), entry.bounds);
        checked_leaves(tree, entry.child)
    };
    tree.entries(node).map(leaves).sum()
}

fn nodes_entered(tree: &Tree, node: u32, region: Aabb) -> usize {
    let entered = |entry: &Entry| entry.child & LEAF == 0 && entry.bounds.overlaps(region);
    let below = tree.entries(node).filter(entered);
    1 + below.map(|entry| nodes_entered(tree, entry.child, region)).sum::<usize>()
}

#[test]
fn searches_agree_with_brute_force_as_leaves_come_and_go() {
    let mut tree = Tree::default();
    let mut random = Random::new(1);
    for (name, boxes) in scenes() {
        tree.clear();
        let mut present = vec![Aabb::EMPTY; boxes.len()];
        let mut leaves = vec![None; boxes.len()];
        for share in [1.0, 0.5, 0.05, 0.0, 0.7] {
            for (item, &bounds) in boxes.iter().enumerate() {
                leaves[item].take().inspect(|&leaf| tree.remove(leaf));
                present[item] = Aabb::EMPTY;
                if random.0.f32() < share {
                    leaves[item] = Some(tree.insert(bounds, item as u32));
                    present[item] = bounds;
                }
            }
            let count = leaves.iter().flatten().count();
            assert_eq!(tree.leaves.len() - tree.free_leaves.len(), count);
            assert!(count == 0 || checked_leaves(&tree, ROOT) == count);
            check_searches(&name, &tree, &present);
        }
    }
}

#[test]
fn a_point_enters_under_a_hundredth_of_the_nodes_even_beside_an_unbounded_box() {
    let mut random = Random::new(2);
    let mut tree = Tree::default();
    tree.insert(Aabb::EVERYTHING, 0);
    for item in 1..20_000 {
        tree.insert(Aabb::around(random.vector(200.0), Vector::splat(0.5)), item);
    }
    let point = |_| Aabb::from_points([random.vector(200.0)]);
    let entered: usize = (0..500).map(point).map(|at| nodes_entered(&tree, ROOT, at)).sum();
    assert!(entered / 500 < tree.nodes.len() / 100, "{} nodes", entered / 500);
}

#[test]
fn moving_leaves_about_does_not_grow_the_tree() {
    let mut random = Random::new(3);
    let mut tree = Tree::default();
    let mut somewhere = || Aabb::around(random.vector(50.0), Vector::ONE);
    let mut leaves: Vec<u32> = (0..600).map(|item| tree.insert(somewhere(), item)).collect();
    for turn in 0..30_000 {
        tree.remove(leaves[turn % 600]);
        leaves[turn % 600] = tree.insert(somewhere(), 0);
    }
    assert_eq!(tree.leaves.len(), 600);
    assert!(tree.nodes.len() <= 600 / (LEAST_CHILDREN - 1));
}
