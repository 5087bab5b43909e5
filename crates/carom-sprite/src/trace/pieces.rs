//! Joins triangles into few convex pieces.
//!
//! Diagonals are removed longest first wherever the result is convex (Hertel and Mehlhorn, 1983).
//! Then two neighbours are cut anew wherever that rids them of a sliver, or lets one of the new
//! parts join a third piece.

use std::cmp::Reverse;

use carom::glam::DVec2;
use rustc_hash::FxHashMap;

use super::lattice::{self, Point, Ring, corners, edges, turn};
use super::weld::{is_frail, welded};

/// What a piece costs. One that welding would dent is worse than two sound ones, as it leaves a
/// crack.
const SOUND: u32 = 3;
const DENTED: u32 = 7;
const WELDED_AWAY: u32 = 14;

/// Vertices of a piece, straight ones included. It keeps the cost linear on a long comb.
const LONGEST_RING: usize = 256;
/// Vertices of two pieces that are worth cutting anew; the search is cubic in them.
const LONGEST_RECUT: usize = 24;
/// Rounds of cutting anew. The second looks at the diagonals that the first has made.
const ROUNDS: usize = 2;

type Edge = (Point, Point);

/// Positive convex polygons in pixels, which cover the triangles but for what `weld` takes.
pub(super) fn convex(triangles: &[[Point; 3]], max_vertices: usize, weld: f64) -> Vec<Vec<DVec2>> {
    let mut partition =
        Partition { pieces: Vec::new(), owners: FxHashMap::default(), max_vertices, weld };
    partition.owners.reserve(3 * triangles.len());
    for triangle in triangles {
        let cost = partition.cost(triangle).unwrap_or(WELDED_AWAY);
        partition.add(Piece { ring: triangle.to_vec(), cost });
    }
    for diagonal in partition.diagonals() {
        partition.merge(diagonal);
    }
    for _ in 0..ROUNDS {
        let mut changed = false;
        for diagonal in partition.diagonals() {
            changed |= partition.merge(diagonal) || partition.recut(diagonal);
        }
        if !changed {
            break;
        }
    }
    let rings =
        partition.pieces.iter().map(|piece| lattice::without_straight_vertices(&piece.ring));
    rings.filter_map(|ring| welded(lattice::in_pixels(&ring), weld)).collect()
}

#[derive(Default)]
struct Piece {
    /// It keeps its straight vertices, so that neighbours share whole edges. Empty once replaced.
    ring: Ring,
    cost: u32,
}

struct Partition {
    pieces: Vec<Piece>,
    /// The piece that has each directed edge.
    owners: FxHashMap<Edge, usize>,
    max_vertices: usize,
    weld: f64,
}

impl Partition {
    fn add(&mut self, piece: Piece) {
        self.owners.extend(edges(&piece.ring).map(|edge| (edge, self.pieces.len())));
        self.pieces.push(piece);
    }

    fn remove(&mut self, index: usize) {
        for edge in edges(&std::mem::take(&mut self.pieces[index]).ring) {
            self.owners.remove(&edge);
        }
    }

    /// The edges between two pieces, longest first.
    fn diagonals(&self) -> Vec<Edge> {
        let all = self.pieces.iter().flat_map(|piece| edges(&piece.ring));
        let mut shared: Vec<_> =
            all.filter(|&(a, b)| a < b && self.owners.contains_key(&(b, a))).collect();
        shared.sort_unstable_by_key(|&(a, b)| (Reverse((b - a).length_squared()), a, b));
        shared
    }

    fn sides(&self, (a, b): Edge) -> Option<[usize; 2]> {
        Some([*self.owners.get(&(a, b))?, *self.owners.get(&(b, a))?])
    }

    /// `None` unless the ring is convex and within the limit on vertices.
    fn cost(&self, ring: &[Point]) -> Option<u32> {
        let mut count = 0;
        for [a, b, c] in corners(ring) {
            match turn(a, b, c) {
                1.. => count += 1,
                0 if (b - a).dot(c - b) > 0 => {}
                _ => return None,
            }
        }
        if count > self.max_vertices || ring.len() > LONGEST_RING.max(self.max_vertices) {
            return None;
        }
        if self.weld == 0.0 {
            return Some(SOUND);
        }
        let stripped = (count < ring.len()).then(|| lattice::without_straight_vertices(ring));
        let ring = stripped.as_deref().unwrap_or(ring);
        if !corners(ring).any(|corner| is_frail(corner.map(Point::in_pixels), self.weld)) {
            return Some(SOUND);
        }
        Some(welded(lattice::in_pixels(ring), self.weld).map_or(WELDED_AWAY, |_| DENTED))
    }

    fn piece(&self, ring: Ring) -> Option<Piece> {
        self.cost(&ring).map(|cost| Piece { ring, cost })
    }

    fn merge(&mut self, diagonal: Edge) -> bool {
        let Some(sides) = self.sides(diagonal) else { return false };
        let [first, second] = sides.map(|index| &self.pieces[index]);
        match self.piece(joined(&first.ring, &second.ring, diagonal)) {
            Some(union) if union.cost < first.cost + second.cost => {
                sides.into_iter().for_each(|index| self.remove(index));
                self.add(union);
                true
            }
            _ => false,
        }
    }

    fn recut(&mut self, diagonal: Edge) -> bool {
        let Some(sides) = self.sides(diagonal) else { return false };
        let [first, second] = sides.map(|index| &self.pieces[index]);
        if first.ring.len() + second.ring.len() > LONGEST_RECUT {
            return false;
        }
        let union = joined(&first.ring, &second.ring, diagonal);
        let reflex: Vec<_> = corners(&union).map(|[a, b, c]| turn(a, b, c) < 0).collect();
        let reflex_count = reflex.iter().filter(|&&reflex| reflex).count();

        let mut best = None;
        let mut least = first.cost + second.cost;
        for (i, j) in (0..union.len()).flat_map(|j| (0..j.saturating_sub(1)).map(move |i| (i, j))) {
            let ends = [(union[i], union[j]), (union[j], union[i])];
            // A cut must end at every reflex vertex.
            let resolved = usize::from(reflex[i]) + usize::from(reflex[j]);
            if resolved < reflex_count || j - i + 1 == union.len() || ends.contains(&diagonal) {
                continue;
            }
            let Some(inner) = self.piece(union[i..=j].to_vec()) else { continue };
            let Some(outer) = self.piece([&union[j..], &union[..=i]].concat()) else { continue };
            // One merge is counted, since both parts may want the same neighbour.
            let merges = [&inner, &outer].map(|part| self.best_merge(part, sides));
            let merge = merges.into_iter().flatten().max();
            let cost = inner.cost + outer.cost - merge.map_or(0, |(saving, _)| saving);
            if cost < least {
                (least, best) = (cost, Some(([inner, outer], merge)));
            }
        }
        let Some((parts, merge)) = best else { return false };
        sides.into_iter().for_each(|index| self.remove(index));
        parts.into_iter().for_each(|part| self.add(part));
        if let Some((_, edge)) = merge {
            self.merge(edge);
        }
        true
    }

    /// The most that `part` saves by joining a piece other than `replaced`, and across which edge.
    fn best_merge(&self, part: &Piece, replaced: [usize; 2]) -> Option<(u32, Edge)> {
        let saving = |(a, b): Edge| {
            let index = self.owners.get(&(b, a)).filter(|index| !replaced.contains(index))?;
            let other = &self.pieces[*index];
            let union = self.cost(&joined(&part.ring, &other.ring, (a, b)))?;
            let saving = (part.cost + other.cost).checked_sub(union)?.min(part.cost);
            (saving > 0).then_some((saving, (a, b)))
        };
        edges(&part.ring).filter_map(saving).max()
    }
}

/// The outline of two pieces, of which the first has the edge and the second its reverse.
fn joined(first: &[Point], second: &[Point], (a, b): Edge) -> Ring {
    let mut union = Ring::with_capacity(first.len() + second.len());
    for (ring, start) in [(first, b), (second, a)] {
        let index = ring.iter().position(|&point| point == start).unwrap_or_default();
        union.extend_from_slice(&ring[index..]);
        union.extend_from_slice(&ring[..index]);
        union.pop();
    }
    union
}
