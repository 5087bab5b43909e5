//! A sparse symmetric positive definite matrix of blocks, and its Cholesky factor.
//!
//! Each row is stored from its first nonzero to the diagonal, which is all that the factor fills.
//! The reverse Cuthill-McKee order (1969) keeps those rows short.

use crate::base::each::Each;

#[derive(Clone, Debug, Default)]
pub(super) struct Skyline {
    /// For each row: its first column, and where column zero would be among the values.
    rows: Vec<(usize, usize)>,
    values: Vec<f64>,
    /// For each block, its place in the order.
    places: Vec<usize>,
    links: Vec<[usize; 2]>,
    queue: Vec<usize>,
}

impl Skyline {
    /// Lays out `count` blocks of `size` rows, of which `links` couples pairs. Returns the
    /// multiplications that factoring takes, unless they are more than `budget`.
    pub(super) fn lay_out(
        &mut self,
        count: usize,
        size: usize,
        links: impl Iterator<Item = [usize; 2]>,
        budget: usize,
    ) -> Option<usize> {
        self.links.clear();
        self.links.extend(links.flat_map(|[a, b]| [[a, b], [b, a]]));
        self.links.sort_unstable();
        self.links.dedup();
        self.order(count);
        self.rows.clear();
        let (mut length, mut work) = (0, 0);
        for (place, &block) in self.queue.iter().rev().enumerate() {
            let neighbours = neighbours(&self.links, block).map(|other| self.places[other]);
            let first = size * neighbours.fold(place, usize::min);
            for row in size * place..size * (place + 1) {
                self.rows.push((first, length - first));
                length += row + 1 - first;
                work += (row + 1 - first).pow(2) / 2;
            }
        }
        (work <= budget).then(|| self.values.resize(length, 0.0)).map(|()| work)
    }

    fn order(&mut self, count: usize) {
        const UNSEEN: usize = usize::MAX;
        self.places.clear();
        self.places.resize(count, UNSEEN);
        self.queue.clear();
        for seed in 0..count {
            if self.places[seed] == UNSEEN {
                // What a search finds last lies at an end, and the levels from there are narrow.
                let start = self.queue.len();
                let end = self.search(seed);
                self.queue.drain(start..).for_each(|block| self.places[block] = UNSEEN);
                self.search(end);
            }
        }
        self.places.iter_mut().for_each(|place| *place = count - 1 - *place);
    }

    /// Queues the blocks that `seed` is linked to, breadth first. Returns the last.
    fn search(&mut self, seed: usize) -> usize {
        let mut next = self.queue.len();
        self.places[seed] = next;
        self.queue.push(seed);
        while let Some(&block) = self.queue.get(next) {
            for other in neighbours(&self.links, block) {
                if self.places[other] == usize::MAX {
                    self.places[other] = self.queue.len();
                    self.queue.push(other);
                }
            }
            next += 1;
        }
        self.queue[next - 1]
    }

    pub(super) fn place(&self, block: usize) -> usize {
        self.places[block]
    }

    pub(super) fn set_identity(&mut self) {
        self.values.fill(0.0);
        for (row, &(_, base)) in self.rows.iter().enumerate() {
            self.values[base + row] = 1.0;
        }
    }

    /// Adds `scale * values` to a row from `column` on, as far as the diagonal.
    #[inline]
    pub(super) fn add(&mut self, row: usize, column: usize, values: &[f64], scale: f64) {
        let base = self.rows[row].1;
        for (own, value) in self.values[base + column..=base + row].iter_mut().zip(values) {
            *own += scale * value;
        }
    }

    /// Replaces a matrix whose eigenvalues are at least 1 by its factor, with inverted diagonal.
    pub(super) fn factor(&mut self) {
        for (row, &(first, base)) in self.rows.iter().enumerate() {
            for column in first..=row {
                let (start, other) = (first.max(self.rows[column].0), self.rows[column].1);
                let [own, others] = [base, other].each(|at| &self.values[at + start..at + column]);
                let rest = self.values[base + column] - dot(own, others);
                self.values[base + column] = if column < row {
                    rest * self.values[other + column]
                } else {
                    rest.max(1.0).sqrt().recip()
                };
            }
        }
    }

    /// Solves in place with the factor.
    pub(super) fn solve(&self, vector: &mut [f64]) {
        for (row, &(first, base)) in self.rows.iter().enumerate() {
            let known = dot(&self.values[base + first..base + row], &vector[first..row]);
            vector[row] = (vector[row] - known) * self.values[base + row];
        }
        for (row, &(first, base)) in self.rows.iter().enumerate().rev() {
            vector[row] *= self.values[base + row];
            let (value, factors) = (vector[row], &self.values[base + first..base + row]);
            vector[first..row].iter_mut().zip(factors).for_each(|(own, by)| *own -= value * by);
        }
    }
}

fn neighbours(links: &[[usize; 2]], block: usize) -> impl Iterator<Item = usize> {
    let start = links.partition_point(|link| link[0] < block);
    links[start..].iter().take_while(move |link| link[0] == block).map(|link| link[1])
}

/// Four sums side by side, in an order that every machine keeps.
#[inline]
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((of_a, rest_a), (of_b, rest_b)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (a, b) in of_a.iter().zip(of_b) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    let rest: f64 = rest_a.iter().zip(rest_b).map(|(a, b)| a * b).sum();
    (sums[0] + sums[2]) + (sums[1] + sums[3]) + rest
}
