//! Builds a hierarchy from the top down by the binned surface area heuristic (Wald, 2007).

use arrayvec::ArrayVec;
use glam::Vec4;

use super::dim::DIM;
use super::math::Aabb;
use super::node::{LEAF, MAX_DEPTH, Node};
use super::packed::{Packed, unpack};
use crate::base::each::Each;
use crate::base::lanes::WIDTH;

/// The most places along one axis at which a cut is weighed.
const BINS: usize = 16;

/// From this depth on, groups are halved by count. Eleven levels of that exhaust any `u32`.
const HALVING_DEPTH: usize = MAX_DEPTH - 11;

/// A cut of a large group is chosen from about this many of its items.
const SAMPLE: usize = 512;

/// The nodes, root first, and the bounds of them all.
pub(super) fn build(boxes: impl ExactSizeIterator<Item = Aabb>) -> (Box<[Node]>, Aabb) {
    let mut items = Vec::with_capacity(boxes.len());
    let usable = boxes.zip(0..).filter(|(bounds, _)| !bounds.is_empty());
    items.extend(usable.map(|(bounds, index)| Item::new(bounds, index)));
    let mut nodes = Vec::with_capacity(items.len() / 4);
    let all = Group::new(&mut items);
    let bounds = all.bounds.unpacked();
    add_node(&mut nodes, all, 0);
    (nodes.into(), bounds)
}

/// Adds a node over `group`, and all nodes below it, and returns its index.
fn add_node(nodes: &mut Vec<Node>, group: Group, depth: usize) -> u32 {
    let index = nodes.len();
    nodes.push(Node::EMPTY);
    let groups = divide(group, depth >= HALVING_DEPTH);
    let mut spare_lanes = WIDTH - groups.len();
    let mut lane = 0;
    for group in groups {
        if group.items.len() <= spare_lanes + 1 {
            spare_lanes = spare_lanes + 1 - group.items.len();
            for item in group.items.iter() {
                nodes[index].set(lane, item.bounds.unpacked(), LEAF | item.index());
                lane += 1;
            }
        } else {
            let bounds = group.bounds.unpacked();
            let child = add_node(nodes, group, depth + 1);
            nodes[index].set(lane, bounds, child);
            lane += 1;
        }
    }
    index as u32
}

/// Cuts the largest group again and again, until there is one for each lane or each fits a node.
fn divide(group: Group, by_count: bool) -> ArrayVec<Group, WIDTH> {
    let size = |group: &Group| match by_count {
        true => group.items.len() as f32,
        false => group.bounds.area(),
    };
    let mut groups = ArrayVec::from_iter([group]);
    while !groups.is_full() {
        let crowded = (0..groups.len()).filter(|&i| groups[i].items.len() > WIDTH);
        let Some(largest) = crowded.max_by(|&a, &b| size(&groups[a]).total_cmp(&size(&groups[b])))
        else {
            break;
        };
        let halves = groups.swap_remove(largest).cut(by_count);
        groups.extend(halves);
    }
    groups
}

/// A box, with its index in the spare lanes of its corners, as two halves that floats hold exactly.
#[derive(Clone, Copy)]
struct Item {
    bounds: Packed,
}

impl Item {
    #[inline(always)]
    fn new(bounds: Aabb, index: u32) -> Self {
        let Packed { min, max } = Packed::new(bounds);
        let [low, high] = [index & 0xffff, index >> 16].each(|half| half as f32);
        Self { bounds: Packed { min: min.with_w(low), max: max.with_w(high) } }
    }

    fn index(&self) -> u32 {
        self.bounds.min.w as u32 | (self.bounds.max.w as u32) << 16
    }
}

/// Items that will share a subtree.
struct Group<'a> {
    items: &'a mut [Item],
    bounds: Packed,
    /// The bounds of the items' doubled centres.
    centers: Packed,
}

impl<'a> Group<'a> {
    fn new(items: &'a mut [Item]) -> Self {
        let (mut bounds, mut centers) = (Packed::EMPTY, Packed::EMPTY);
        for item in items.iter() {
            let center = item.bounds.doubled_center();
            bounds = bounds.union(item.bounds);
            centers = centers.union(Packed { min: center, max: center });
        }
        Self { items, bounds, centers }
    }

    /// Two groups, neither of them empty.
    fn cut(self, by_count: bool) -> [Self; 2] {
        let bins = Bins::new(self.centers, self.items.len());
        let cut = (!by_count).then(|| bins.cheapest_cut(self.items).or_else(|| bins.middle()));
        let middle = match cut.flatten() {
            Some((axis, bin)) => partition(self.items, |item| bins.of(item)[axis] < bin),
            None => self.items.len().div_ceil(2 * WIDTH) * WIDTH,
        };
        let (low, high) = self.items.split_at_mut(middle);
        [Self::new(low), Self::new(high)]
    }
}

/// Moves the items that pass to the front, with no branch on the test, and counts them.
fn partition(items: &mut [Item], passes: impl Fn(&Item) -> bool) -> usize {
    let mut passed = 0;
    for i in 0..items.len() {
        let step = usize::from(passes(&items[i]));
        items.swap(passed, i);
        passed += step;
    }
    passed
}

/// Equal slices of the range of a group's centres, on every axis.
struct Bins {
    start: Vec4,
    scale: Vec4,
    count: usize,
}

impl Bins {
    fn new(centers: Packed, items: usize) -> Self {
        let count = (10 + items / 4).min(BINS);
        // The scale stays finite, and puts the last centre in the last bin rather than past it.
        let range = (centers.max - centers.min).max(Vec4::splat(1e-30));
        Self { start: centers.min, scale: (count as f32 - 0.01) / range, count }
    }

    #[inline(always)]
    fn of(&self, item: &Item) -> [usize; DIM] {
        // A float of 2^23 keeps whole numbers in its low bits, which is cheaper than a cast.
        const WHOLE: f32 = (1 << 23) as f32;
        let place = (item.bounds.doubled_center() - self.start) * self.scale;
        let rounded = (place - 0.499 + (WHOLE + BINS as f32)).to_array();
        std::array::from_fn(|axis| rounded[axis].to_bits() as usize % BINS)
    }

    /// The middle of the longest axis, for when a sample has no spread, unless nothing has any.
    fn middle(&self) -> Option<(usize, usize)> {
        let axis = unpack(self.scale).min_position();
        (self.scale[axis] < 1e29).then_some((axis, self.count / 2))
    }

    /// The axis and the first bin of the upper side, unless all centres coincide.
    fn cheapest_cut(&self, items: &[Item]) -> Option<(usize, usize)> {
        let mut tallies = [[Tally::EMPTY; BINS]; DIM];
        let stride = items.len().div_ceil(SAMPLE);
        for item in items.iter().step_by(stride) {
            for (tallies, bin) in tallies.iter_mut().zip(self.of(item)) {
                tallies[bin].add(Tally { bounds: item.bounds, count: stride as u32 });
            }
        }
        let (mut cheapest, mut least_cost) = (None, f32::INFINITY);
        for (axis, tallies) in tallies.iter().enumerate() {
            let (mut below, mut above) = (Tally::EMPTY, Tally::EMPTY);
            let mut cost_below = [0.0; BINS];
            for bin in 1..self.count {
                below.add(tallies[bin - 1]);
                cost_below[bin] = below.cost();
            }
            for bin in (1..self.count).rev() {
                above.add(tallies[bin]);
                let cost = cost_below[bin] + above.cost();
                if cost < least_cost {
                    (cheapest, least_cost) = (Some((axis, bin)), cost);
                }
            }
        }
        cheapest
    }
}

#[derive(Clone, Copy)]
struct Tally {
    bounds: Packed,
    count: u32,
}

impl Tally {
    const EMPTY: Self = Self { bounds: Packed::EMPTY, count: 0 };

    #[inline(always)]
    fn add(&mut self, other: Self) {
        *self = Self { bounds: self.bounds.union(other.bounds), count: self.count + other.count };
    }

    /// Counts nodes rather than items, which fills the lanes. An empty side is never chosen.
    #[inline(always)]
    fn cost(&self) -> f32 {
        match self.count {
            0 => f32::INFINITY,
            count => self.bounds.area() * count.div_ceil(WIDTH as u32) as f32,
        }
    }
}
