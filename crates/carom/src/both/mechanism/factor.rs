//! A sparse symmetric matrix of three by three blocks, and its `L D Lᵀ` factor.
//!
//! Blocks are eliminated in order of least degree, so a tree fills nothing in and factors in linear
//! time (Baraff 1996), and a loop fills in little.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use smallvec::SmallVec;

use crate::base::each::Each;
use crate::base::real::{dot, plus};

pub(super) type Triple = [f64; 3];
pub(super) type Block = [Triple; 3];

/// A pivot under this share of its floor is rounding, or the play of a loop's joints. Its row is left
/// out, or it would strain the loop against itself.
const NOISE: f64 = 1e-2;

/// In a loop, a block with a pivot under this many floors is tried in other orders, and takes one
/// that gives this many times the volume.
const REORDERED: (f64, f64) = (1e3, 1.2);

/// The factor of a diagonal block. A row that is left out has an inverse of zero.
#[derive(Clone, Copy, Debug, Default)]
struct Pivot {
    lower: Triple,
    inverses: Triple,
    /// The row that is eliminated first. The others follow it in a cycle.
    first: u8,
}

/// The same three, from the one at `first` on.
#[inline(always)]
fn cycled<T: Copy>([x, y, z]: [T; 3], first: u8) -> [T; 3] {
    match first {
        0 => [x, y, z],
        1 => [y, z, x],
        _ => [z, x, y],
    }
}

impl Pivot {
    #[inline(always)]
    fn of(block: &Block, floors: Triple, may_be_redundant: bool) -> Self {
        let own = Self::in_order(block, floors);
        let is_redundant =
            |row: usize| floors[row] < f64::MAX && own.height(row, floors[row]) < REORDERED.0;
        if may_be_redundant && (0..3).any(is_redundant) { own.best(block, floors) } else { own }
    }

    /// Of rows that are redundant together, the last gives way, and the others stand in for it. If
    /// they are nearly across it, they do so by vast forces that cancel. So this takes the order in
    /// which the rows that remain span the most volume.
    #[inline(never)]
    fn best(self, block: &Block, floors: Triple) -> Self {
        let volume = |own: &Self| -> f64 {
            let floors = cycled(floors, own.first);
            (0..3).map(|row| own.height(row, floors[row])).product()
        };
        let mut best = (REORDERED.1 * volume(&self), self);
        for first in [1, 2] {
            let rows = cycled([0, 1, 2], first);
            let block = rows.each(|i: usize| rows.each(|j| block[i.max(j)][i.min(j)]));
            let own = Self { first, ..Self::in_order(&block, cycled(floors, first)) };
            if volume(&own) > best.0 {
                best = (volume(&own), own);
            }
        }
        best.1
    }

    /// A pivot over its floor, or one if it is left out.
    #[inline(always)]
    fn height(&self, place: usize, floor: f64) -> f64 {
        if self.inverses[place] > 0.0 { (self.inverses[place] * floor).recip() } else { 1.0 }
    }

    #[inline(always)]
    fn in_order(block: &Block, floors: Triple) -> Self {
        let inverse = |row: usize, pivot: f64| match floors[row] {
            floor if 0.0 < floor && floor < f64::MAX && pivot > NOISE * floor => {
                pivot.max(floor).recip()
            }
            _ => 0.0,
        };
        let first = inverse(0, block[0][0]);
        let (a, b) = (block[1][0] * first, block[2][0] * first);
        let (second, rest) =
            (inverse(1, block[1][1] - a * block[1][0]), block[2][1] - b * block[1][0]);
        let third = inverse(2, block[2][2] - b * block[2][0] - rest * second * rest);
        Self { lower: [a, b, rest * second], inverses: [first, second, third], first: 0 }
    }

    #[inline(always)]
    fn forward(&self, own: Triple) -> Triple {
        let [x, y, z] = cycled(own, self.first);
        let y = y - self.lower[0] * x;
        [x, y, z - self.lower[1] * x - self.lower[2] * y]
    }

    #[inline(always)]
    fn backward(&self, [x, y, z]: Triple) -> Triple {
        let y = y - self.lower[2] * z;
        cycled([x - self.lower[0] * y - self.lower[1] * z, y, z], (3 - self.first) % 3)
    }

    #[inline(always)]
    fn scaled(&self, own: Triple) -> Triple {
        [own[0] * self.inverses[0], own[1] * self.inverses[1], own[2] * self.inverses[2]]
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Factor {
    /// For each column and one more: where its blocks under the diagonal, and its targets, start.
    starts: Vec<[u32; 2]>,
    /// The row of each such block.
    rows: Vec<u32>,
    /// The block that each pair of a column's blocks changes.
    targets: Vec<u32>,
    /// The diagonal ones, and then the rest.
    pub(super) blocks: Vec<Block>,
    pivots: Vec<Pivot>,
}

impl Factor {
    /// Orders the nodes of a graph, layer by layer, and lays out their factor. Returns the place of
    /// each, unless factoring would take more than `budget` products of blocks.
    pub(super) fn lay_out(
        &mut self,
        mut graph: Vec<SmallVec<[u32; 8]>>,
        layers: &[u32],
        budget: usize,
    ) -> Option<Vec<u32>> {
        const WAITING: u32 = u32::MAX;
        let key = |node: u32, degree: usize| Reverse((layers[node as usize], degree, node));
        let mut heap: BinaryHeap<_> =
            (0..).zip(&graph).map(|(node, own)| key(node, own.len())).collect();
        let (mut places, mut order, mut work) = (vec![WAITING; graph.len()], Vec::new(), 0);
        while let Some(Reverse((_, degree, node))) = heap.pop() {
            if places[node as usize] != WAITING || degree != graph[node as usize].len() {
                continue;
            }
            places[node as usize] = order.len() as u32;
            order.push(node);
            work += degree * (degree + 1) / 2;
            if work > budget {
                return None;
            }
            let neighbours = graph[node as usize].clone();
            for &other in &neighbours {
                let own = &mut graph[other as usize];
                own.extend_from_slice(&neighbours);
                own.retain(|listed| *listed != node && *listed != other);
                own.sort_unstable();
                own.dedup();
                heap.push(key(other, own.len()));
            }
        }
        self.starts.clear();
        self.rows.clear();
        self.targets.clear();
        for &node in &order {
            let first = self.rows.len();
            self.starts.push([first as u32, 0]);
            self.rows.extend(graph[node as usize].iter().map(|&other| places[other as usize]));
            self.rows[first..].sort_unstable();
        }
        self.starts.push([self.rows.len() as u32, 0]);
        self.pivots.resize(order.len(), Pivot::default());
        self.blocks.resize(order.len() + self.rows.len(), Block::default());
        for column in 0..order.len() {
            let own = self.below(column);
            for row in own.clone() {
                for other in own.start..=row {
                    self.targets.push(self.find(self.rows[row], self.rows[other]));
                }
            }
            self.starts[column + 1][1] = self.targets.len() as u32;
        }
        Some(places)
    }

    #[inline(always)]
    fn below(&self, column: usize) -> Range<usize> {
        self.starts[column][0] as usize..self.starts[column + 1][0] as usize
    }

    /// The place of a block that is on or under the diagonal.
    pub(super) fn find(&self, row: u32, column: u32) -> u32 {
        let own = self.below(column as usize);
        match row == column {
            true => row,
            false => {
                (self.pivots.len() + own.start + self.rows[own].partition_point(|&own| own < row))
                    as u32
            }
        }
    }

    /// The pivot of a row, or zero if it is left out.
    #[inline(always)]
    pub(super) fn pivot(&self, column: usize, row: usize) -> f64 {
        let Pivot { inverses, first, .. } = self.pivots[column];
        Some(cycled(inverses, (3 - first) % 3)[row])
            .filter(|&own| own > 0.0)
            .map_or(0.0, f64::recip)
    }

    /// Replaces the matrix by its factor. `floors` gives what a block's pivots are raised to, and
    /// `f64::MAX` for a row that takes no part; or nothing, if none does.
    #[inline(always)]
    pub(super) fn factor(&mut self, has_loops: bool, floors: impl Fn(usize) -> Option<Triple>) {
        let count = self.pivots.len();
        for column in 0..count {
            let Some(floors) = floors(column) else {
                self.pivots[column] = Pivot::default();
                continue;
            };
            let pivot = Pivot::of(&self.blocks[column], floors, has_loops);
            self.pivots[column] = pivot;
            let (own, mut target) = (self.below(column), self.starts[column][1] as usize);
            for row in own.clone() {
                let [x, y, z] = self.blocks[count + row];
                let block = [pivot.forward(x), pivot.forward(y), pivot.forward(z)];
                self.blocks[count + row] = block;
                let scaled =
                    [pivot.scaled(block[0]), pivot.scaled(block[1]), pivot.scaled(block[2])];
                for other in own.start..=row {
                    let other = self.blocks[count + other];
                    let changed = &mut self.blocks[self.targets[target] as usize];
                    for i in 0..3 {
                        for j in 0..3 {
                            changed[i][j] -= dot(scaled[i], other[j]);
                        }
                    }
                    target += 1;
                }
            }
        }
    }

    /// Solves in place, for some columns that no others are coupled to.
    #[inline(always)]
    pub(super) fn solve(&self, columns: Range<usize>, vector: &mut [Triple]) {
        let blocks = &self.blocks[self.pivots.len()..];
        for column in columns.clone() {
            let pivot = &self.pivots[column];
            vector[column] = pivot.forward(vector[column]);
            let (scaled, own) = (pivot.scaled(vector[column]), self.below(column));
            for (block, &row) in blocks[own.clone()].iter().zip(&self.rows[own]) {
                let changed = &mut vector[row as usize];
                for i in 0..3 {
                    changed[i] -= dot(block[i], scaled);
                }
            }
        }
        for column in columns.rev() {
            let (mut rest, own) = (vector[column], self.below(column));
            for (block, &row) in blocks[own.clone()].iter().zip(&self.rows[own]) {
                for i in 0..3 {
                    rest = plus(rest, block[i], -vector[row as usize][i]);
                }
            }
            vector[column] = self.pivots[column].backward(self.pivots[column].scaled(rest));
        }
    }
}
