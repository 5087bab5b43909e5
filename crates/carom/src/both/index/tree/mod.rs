//! The hierarchy that takes one change at a time: an R-tree (Guttman, 1984) of eight-wide nodes.
//!
//! It grows at the root, so all leaves lie at one depth whatever the order of insertion.

mod stored;
#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;

use super::Frustum;
use super::dim::{DIM, Vector};
use super::math::{Aabb, BoxCast};
use super::node::{LEAF, MAX_DEPTH, Node, ROOT, walk_overlaps, walk_ranked, walk_within};
use super::probe::{BoxLanes, CastProbe, EightBoxes, NearestProbe};
use crate::base::lanes::*;

/// Every node but the root has at least this many children, which bounds the depth.
const LEAST_CHILDREN: usize = 3;

/// What a subtree's present size adds to the cost of inserting there, beside its growth. Without
/// it, a subtree with one huge box would take every new leaf for free.
const SIZE_COST: f32 = 0.001;

/// What the distance from a subtree's middle adds, so that subtrees which overlap draw apart.
const OFFSET_COST: f32 = 0.15;

/// Boxes that come and go, each with an item.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    /// What only editing needs to know about each node.
    links: Vec<Link>,
    leaves: Vec<Leaf>,
    free_nodes: Vec<u32>,
    free_leaves: Vec<u32>,
}

/// A lane of a node.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Seat {
    node: u32,
    lane: u8,
}

#[derive(Clone, Copy, Debug, Default)]
struct Link {
    seat: Seat,
    /// The children fill the first lanes.
    len: u8,
    /// Zero where the children are leaves.
    height: u8,
}

#[derive(Clone, Copy, Debug, Default)]
struct Leaf {
    seat: Seat,
    item: u32,
}

/// A leaf or a subtree that has no seat.
#[derive(Clone, Copy)]
struct Entry {
    bounds: Aabb,
    child: u32,
}

impl Tree {
    /// Forgets every leaf and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
        self.links.clear();
        self.leaves.clear();
        self.free_nodes.clear();
        self.free_leaves.clear();
    }

    /// Returns the handle of the new leaf, which holds until it is removed.
    pub(crate) fn insert(&mut self, bounds: Aabb, item: u32) -> u32 {
        if self.nodes.is_empty() {
            self.new_node(0);
        }
        let leaf = self.free_leaves.pop().unwrap_or_else(|| {
            self.leaves.push(Leaf::default());
            self.leaves.len() as u32 - 1
        });
        self.leaves[leaf as usize].item = item;
        self.place(Entry { bounds, child: LEAF | leaf }, 0);
        leaf
    }

    pub(crate) fn remove(&mut self, leaf: u32) {
        self.free_leaves.push(leaf);
        let mut orphans = ArrayVec::<_, { MAX_DEPTH * LEAST_CHILDREN }>::new();
        let mut seat = self.leaves[leaf as usize].seat;
        loop {
            self.vacate(seat);
            let link = self.links[seat.node as usize];
            if seat.node == ROOT || usize::from(link.len) >= LEAST_CHILDREN {
                break;
            }
            orphans.extend(self.entries(seat.node).map(|entry| (entry, link.height)));
            self.free_nodes.push(seat.node);
            seat = link.seat;
        }
        self.refit(seat.node);
        for (entry, height) in orphans.drain(..).rev() {
            self.place(entry, height);
        }
        self.lower_root();
    }

    /// As [`Bvh::visit_overlaps`](super::Bvh::visit_overlaps).
    #[inline]
    pub(crate) fn visit_overlaps(&self, region: Aabb, visit: impl FnMut(u32) -> bool) {
        with_simd!(simd => walk_overlaps(simd, &self.nodes, region, self.by_item(visit)));
    }

    /// Visits each item whose box `frustum` sees, until `visit` returns false.
    #[inline]
    pub(crate) fn visit_seen(&self, frustum: &Frustum, visit: impl FnMut(u32) -> bool) {
        with_simd!(simd => walk_within(simd, &self.nodes, frustum, self.by_item(visit)));
    }

    /// As [`Bvh::visit_cast`](super::Bvh::visit_cast).
    #[inline]
    pub(crate) fn visit_cast(&self, cast: BoxCast, limit: f32, visit: impl FnMut(u32) -> f32) {
        let probe = CastProbe::new(cast, 0.0);
        with_simd!(simd => walk_ranked(simd, &self.nodes, &probe, limit, self.by_item(visit)));
    }

    /// As [`Bvh::visit_nearest`](super::Bvh::visit_nearest), with all weights 1.
    #[inline]
    pub(crate) fn visit_nearest(&self, region: Aabb, limit: f32, visit: impl FnMut(u32) -> f32) {
        let probe = NearestProbe { region, weights: Vector::ONE };
        with_simd!(simd => walk_ranked(simd, &self.nodes, &probe, limit, self.by_item(visit)));
    }

    #[inline(always)]
    fn by_item<T>(&self, mut visit: impl FnMut(u32) -> T) -> impl FnMut(u32) -> T {
        move |leaf| visit(self.leaves[leaf as usize].item)
    }

    /// Seats `entry` in the best node of the given height, and grows the boxes above it.
    fn place(&mut self, entry: Entry, height: u8) {
        let mut index = ROOT;
        let levels = self.links[ROOT as usize].height - height;
        with_simd!(simd => for _ in 0..levels {
            let node = &mut self.nodes[index as usize];
            let lane = cheapest_lane(simd, &node.boxes, entry.bounds);
            node.boxes.set(lane, node.boxes.get(lane).union(entry.bounds));
            index = node.children[lane];
        });
        self.add(index, entry);
    }

    /// Adds a child to a node, which splits in two if it is full.
    fn add(&mut self, node: u32, entry: Entry) {
        let link = self.links[node as usize];
        if usize::from(link.len) < WIDTH {
            return self.append(node, entry);
        }
        let mut entries = [entry; WIDTH + 1];
        entries.iter_mut().zip(self.entries(node)).for_each(|(slot, entry)| *slot = entry);
        let (low, high) = split(&mut entries);
        let sibling = self.new_node(link.height);
        let sibling = self.fill(sibling, high);
        if node == ROOT {
            let first = self.new_node(link.height);
            let first = self.fill(first, low);
            self.fill(ROOT, &[first, sibling]);
            self.links[ROOT as usize].height += 1;
        } else {
            let shrunk = self.fill(node, low);
            self.seat(link.seat, shrunk);
            self.add(link.seat.node, sibling);
        }
    }

    /// Replaces a root that has one subtree by that subtree.
    fn lower_root(&mut self) {
        if let Link { len: 1, height: 1.., .. } = self.links[ROOT as usize] {
            let only = self.nodes[ROOT as usize].children[0];
            let entries: ArrayVec<_, WIDTH> = self.entries(only).collect();
            self.fill(ROOT, &entries);
            self.links[ROOT as usize].height -= 1;
            self.free_nodes.push(only);
        }
    }

    /// Shrinks the boxes above a node that has lost a child.
    fn refit(&mut self, mut node: u32) {
        while node != ROOT {
            let bounds = bounds_of(self.entries(node));
            let seat = self.links[node as usize].seat;
            let boxes = &mut self.nodes[seat.node as usize].boxes;
            if boxes.get(seat.lane.into()) == bounds {
                return;
            }
            boxes.set(seat.lane.into(), bounds);
            node = seat.node;
        }
    }

    fn new_node(&mut self, height: u8) -> u32 {
        let node = self.free_nodes.pop().unwrap_or_else(|| {
            self.nodes.push(Node::EMPTY);
            self.links.push(Link::default());
            self.nodes.len() as u32 - 1
        });
        self.links[node as usize].height = height;
        node
    }

    /// Makes `entries` the only children of a node, and returns the entry for that node.
    fn fill(&mut self, node: u32, entries: &[Entry]) -> Entry {
        self.nodes[node as usize] = Node::EMPTY;
        self.links[node as usize].len = 0;
        entries.iter().for_each(|&entry| self.append(node, entry));
        Entry { bounds: bounds_of(entries.iter().copied()), child: node }
    }

    fn append(&mut self, node: u32, entry: Entry) {
        let lane = self.links[node as usize].len;
        self.links[node as usize].len += 1;
        self.seat(Seat { node, lane }, entry);
    }

    /// Empties a seat, and closes the gap with the node's last child.
    fn vacate(&mut self, seat: Seat) {
        self.links[seat.node as usize].len -= 1;
        let last = self.links[seat.node as usize].len;
        self.seat(seat, self.entry(Seat { lane: last, ..seat }));
        self.nodes[seat.node as usize].boxes.set(last.into(), Aabb::EMPTY);
    }

    fn seat(&mut self, seat: Seat, Entry { bounds, child }: Entry) {
        self.nodes[seat.node as usize].set(seat.lane.into(), bounds, child);
        match child & LEAF {
            0 => self.links[child as usize].seat = seat,
            _ => self.leaves[(child & !LEAF) as usize].seat = seat,
        }
    }

    fn entry(&self, seat: Seat) -> Entry {
        let (node, lane) = (&self.nodes[seat.node as usize], usize::from(seat.lane));
        Entry { bounds: node.boxes.get(lane), child: node.children[lane] }
    }

    fn entries(&self, node: u32) -> impl Iterator<Item = Entry> {
        (0..self.links[node as usize].len).map(move |lane| self.entry(Seat { node, lane }))
    }
}

fn bounds_of(entries: impl Iterator<Item = Entry>) -> Aabb {
    entries.fold(Aabb::EMPTY, |bounds, entry| bounds.union(entry.bounds))
}

/// The lane where `bounds` costs least. Size is the sum of the sides, which is not blind to boxes
/// that are flat or in a row. An empty lane costs infinity.
#[inline(always)]
fn cheapest_lane<S: Simd>(simd: S, boxes: &BoxLanes, bounds: Aabb) -> usize {
    let mut cost = Wide::splat(simd, 0.0);
    for axis in 0..DIM {
        let (min, max) = (boxes.plane(simd, 0, axis), boxes.plane(simd, 1, axis));
        let grown = max.max(bounds.max[axis]) - min.min(bounds.min[axis]);
        let offset = ((min + max.max(min)) * 0.5 - bounds.center()[axis]).abs();
        cost += grown - (max - min) * (1.0 - SIZE_COST) + offset * OFFSET_COST;
    }
    cost.simd_eq(cost.reduce_min()).to_bitmask().trailing_zeros() as usize % WIDTH
}

/// Parts the children of an overfull node across the axis on which they are most spread out.
fn split(entries: &mut [Entry; WIDTH + 1]) -> (&[Entry], &[Entry]) {
    let centers = Aabb::from_points(entries.iter().map(|entry| entry.bounds.center()));
    let axis = centers.half_extents().max_position();
    let place = |entry: &Entry| entry.bounds.min[axis] + entry.bounds.max[axis];
    entries.sort_unstable_by(|a, b| place(a).total_cmp(&place(b)));

    let size = |side: &[Entry]| bounds_of(side.iter().copied()).half_extents().element_sum();
    let cuts = LEAST_CHILDREN..=entries.len() - LEAST_CHILDREN;
    let costs = cuts.map(|cut| (size(&entries[..cut]) + size(&entries[cut..]), cut));
    // Among equals the last cut wins, which leaves fuller nodes behind on ascending input.
    let cheapest = costs.rev().min_by(|a, b| a.0.total_cmp(&b.0));
    entries.split_at(cheapest.map_or(LEAST_CHILDREN, |(_, cut)| cut))
}
