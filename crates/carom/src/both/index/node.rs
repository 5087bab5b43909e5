//! The eight-wide node that both hierarchies are made of, and the ways to walk it.

use arrayvec::ArrayVec;

use super::math::Aabb;
use super::probe::{BoxLanes, Hits, Probe, Region};
use crate::base::cache::prefetch_at;
use crate::base::lanes::*;

/// No hierarchy has more levels of nodes than this.
pub(super) const MAX_DEPTH: usize = 32;

/// Each level leaves at most all its children waiting.
const STACK: usize = MAX_DEPTH * WIDTH;

/// The root comes first among the nodes.
pub(super) const ROOT: u32 = 0;

/// Set in a child that is a leaf. Any other child is the index of a node.
pub(super) const LEAF: u32 = 1 << 31;

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) boxes: BoxLanes,
    pub(super) children: [u32; WIDTH],
}

impl Node {
    pub(super) const EMPTY: Self = Self { boxes: BoxLanes::EMPTY, children: [0; WIDTH] };

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, bounds: Aabb, child: u32) {
        self.boxes.set(lane, bounds);
        self.children[lane] = child;
    }
}

/// Visits the leaves that overlap `region`, until `visit` returns false.
#[inline(always)]
pub(super) fn walk_overlaps<S: Simd>(
    simd: S,
    nodes: &[Node],
    region: Aabb,
    visit: impl FnMut(u32) -> bool,
) {
    walk_within(simd, nodes, &region.clamped(), visit);
}

/// The same for any kind of region.
#[inline(always)]
pub(super) fn walk_within<S: Simd>(
    simd: S,
    nodes: &[Node],
    region: &impl Region,
    mut visit: impl FnMut(u32) -> bool,
) {
    let mut waiting = ArrayVec::<u32, STACK>::new();
    let mut next = nodes.first();
    while let Some(node) = next {
        for lane in region.meets(simd, &node.boxes) {
            let child = node.children[lane];
            if child & LEAF == 0 {
                waiting.push(child);
            } else if !visit(child & !LEAF) {
                return;
            }
        }
        next = waiting.pop().map(|index| &nodes[index as usize]);
    }
}

/// A child with its rank in the high bits, so that one integer comparison orders two of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(u64);

impl Ranked {
    #[inline(always)]
    fn new(rank: f32, child: u32) -> Self {
        Self(u64::from(rank.to_bits()) << 32 | u64::from(child))
    }

    #[inline(always)]
    fn rank(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }

    #[inline(always)]
    fn child(self) -> u32 {
        self.0 as u32
    }
}

/// Visits the leaves that `probe` ranks within a limit that `visit` may lower. It goes depth
/// first, into the best child of each node first.
#[inline(always)]
pub(super) fn walk_ranked<S: Simd>(
    simd: S,
    nodes: &[Node],
    probe: &impl Probe,
    limit: f32,
    mut visit: impl FnMut(u32) -> f32,
) {
    if nodes.is_empty() {
        return;
    }
    let mut limit = limit.min(f32::MAX);
    let mut waiting = ArrayVec::<Ranked, STACK>::new();
    let mut child = ROOT;
    loop {
        if child & LEAF != 0 {
            limit = limit.min(visit(child & !LEAF));
        } else {
            let node = &nodes[child as usize];
            let (ranks, hits) = probe.rank(simd, &node.boxes, limit);
            if let Some(best) = open(node, ranks, hits, &mut waiting) {
                child = best;
                continue;
            }
        }
        let Some(next) = next_within(&mut waiting, limit) else { return };
        child = next;
    }
}

/// [`walk_ranked`], except that the leaves of a node are visited as soon as it is opened.
#[inline(always)]
pub(super) fn walk_eagerly<S: Simd>(
    simd: S,
    nodes: &[Node],
    probe: &impl Probe,
    limit: f32,
    mut visit: impl FnMut(u32) -> f32,
) {
    let mut limit = limit.min(f32::MAX);
    let mut waiting = ArrayVec::<Ranked, STACK>::new();
    let mut next = Some(ROOT);
    while let Some(node) = next.and_then(|index| nodes.get(index as usize)) {
        let (ranks, Hits(hits)) = probe.rank(simd, &node.boxes, limit);
        let children = fearless_simd::u32x8::load_array_ref(simd, &node.children);
        let leaves = children.simd_ge(LEAF).to_bitmask() as u32;
        for lane in Hits(hits & leaves) {
            limit = limit.min(visit(node.children[lane] & !LEAF));
        }
        next = match open(node, ranks, Hits(hits & !leaves), &mut waiting) {
            None => next_within(&mut waiting, limit),
            best => best,
        };
        if let Some(later) = waiting.last() {
            prefetch_at(nodes, later.child() as usize);
        }
    }
}

#[inline(always)]
fn next_within(waiting: &mut ArrayVec<Ranked, STACK>, limit: f32) -> Option<u32> {
    loop {
        let next = waiting.pop()?;
        if next.rank() <= limit {
            return Some(next.child());
        }
    }
}

/// Returns the best of the `hits`, and leaves the others waiting with the best on top.
#[inline(always)]
fn open<S: Simd>(
    node: &Node,
    ranks: Wide<S>,
    mut hits: Hits,
    waiting: &mut ArrayVec<Ranked, STACK>,
) -> Option<u32> {
    let first = hits.next()?;
    let Some(second) = hits.next() else { return Some(node.children[first]) };

    // A negative zero would sort last.
    let ranks = ranks.abs().to_array();
    let ranked = |lane: usize| Ranked::new(ranks[lane], node.children[lane]);
    let base = waiting.len();
    let mut best = ranked(first).min(ranked(second));
    waiting.push(ranked(first).max(ranked(second)));
    for lane in hits {
        // Insertion by minimum and maximum has no branch to mispredict.
        let mut carried = ranked(lane);
        for slot in &mut waiting[base..] {
            (*slot, carried) = (carried.max(*slot), carried.min(*slot));
        }
        waiting.push(carried.max(best));
        best = carried.min(best);
    }
    Some(best.child())
}
