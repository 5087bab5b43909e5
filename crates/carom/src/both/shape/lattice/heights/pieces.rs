//! The pieces of a height field, and the searches that find them.

use super::cells::Cells;
use super::chunk::{BLOCK, CHUNK, Chunk};
use super::column::Column;
use super::convex::{Convex, Core};
use super::dim::{DIM, DVector, Vector, widen};
use super::field::{CORNERS, Heights};
use super::line::{Blocks, Line, Span};
use super::math::Aabb;
use super::place::{Place, SPAN, area, place_of, plus, point};
use super::search::{Boxes, Probe, Search};
use crate::base::digest::{mix, mix_numbers};
use crate::base::each::Each;

/// A search looks at each cell of a window of up to this many.
const SMALL_WINDOW: u32 = 64;

/// Which of its cell's pieces a piece is.
#[inline(always)]
fn half_of(piece: u32) -> u32 {
    piece & (SPAN - 1)
}

impl Heights {
    #[inline(always)]
    fn bounds_of(&self, corner: Place, side: u32, top: f32) -> Aabb {
        let end = [0, 1].each(|axis| self.counts[axis].min(corner[axis] + side));
        Aabb { min: point(corner, self.floor()), max: point(end, top) }
    }

    #[inline(always)]
    fn piece_at(&self, [x, z]: Place, half: u32) -> u32 {
        (x + z * self.counts[0]) * SPAN + half
    }

    /// Visits the pieces of a cell that is in `chunk`, each with its greatest height.
    #[inline(always)]
    fn visit_cell(&self, chunk: &Chunk, cell: Place, mut visit: impl FnMut(u32, f32)) {
        let within = cell.each(|at| at % CHUNK);
        if chunk.is_hole(within) {
            return;
        }
        for (half, steps) in (0..SPAN).zip(CORNERS) {
            let heights = steps[..DIM].iter().map(|&step| chunk.height(plus(within, step)));
            let top = heights.fold(f32::MIN, |a, b| if b > a { b } else { a });
            visit(self.piece_at(cell, half), top);
        }
    }

    #[inline(always)]
    fn offer_cell(&self, cell: Place, search: &mut Search<'_, impl Probe>) {
        self.visit_cell(self.locate(cell).0, cell, |piece, top| {
            search.offer(piece, self.bounds_of(cell, 1, top));
        });
    }

    fn descend(&self, corner: Place, side: u32, search: &mut Search<'_, impl Probe>) {
        if side == 1 {
            return self.offer_cell(corner, search);
        }
        let side = side / 2;
        let child = |index: usize| plus(corner, [index as u32 % 2 * side, index as u32 / 2 * side]);
        let top = |cell: Place| match side {
            ..=BLOCK => self.locate(cell).0.top(cell.each(|at| at % CHUNK)),
            _ if side <= CHUNK => self.ranges[self.chunk_index(cell)][1],
            _ => self.range[1],
        };
        let bounds = |index| {
            let cell = Some(child(index)).filter(|&cell| self.has(cell));
            cell.map(|cell| self.bounds_of(cell, side, top(cell)))
        };
        search.in_order(&Boxes::of(area(2), bounds), |search, index| {
            self.descend(child(index), side, search)
        });
    }

    /// The blocks of `side` cells that fill a square of `whole` cells, as far as the field goes.
    #[inline(always)]
    fn blocks(&self, corner: Place, whole: u32, side: u32) -> Blocks {
        let [x, z] = [0, 1].each(|axis| whole.min(self.counts[axis] - corner[axis]).div_ceil(side));
        let counts = std::array::from_fn(|axis| [x, 1, z][axis]);
        Blocks { corner: widen(point(corner, 0.0)), side: side.into(), counts }
    }

    /// Marches through the chunks, and through the blocks and the cells of those that it dips under.
    #[inline(always)]
    fn march(&self, line: &Line, span: Span, search: &mut Search<'_, impl Probe>) {
        let column = line.only_column(span).map(place_of).filter(|&at| self.has(at));
        if let Some(cell) = column {
            // A ray from above needs no branch on its half, and its heights can be on their way.
            let (chunk, within) = self.locate(cell);
            chunk.prefetch(within);
            let [first, second] = halves(line, cell, span);
            if first != second {
                if !chunk.is_hole(within) {
                    let piece = self.piece_at(cell, second.into());
                    search.limit = search.limit.min((search.visit)(piece));
                }
                return;
            }
        }
        let mut offer = |chunk: &Chunk, cell: Place, span: Span| {
            self.visit_cell(chunk, cell, |piece, top| {
                let meets = |span: Span| {
                    span[0] <= search.limit.into()
                        && halves(line, cell, span)[half_of(piece) as usize]
                };
                if line.under(top, span).is_some_and(meets) {
                    search.limit = search.limit.min((search.visit)(piece));
                }
            });
            search.limit
        };
        if let Some(cell) = column {
            offer(self.locate(cell).0, cell, span);
            return;
        }
        let axes = line.by_speed::<{ DIM - 1 }>(std::array::from_fn(|index| 2 * index));
        if line.travel(axes[0], span) <= BLOCK.into() {
            return line.march(axes, self.blocks([0, 0], u32::MAX, 1), span, |cell, span| {
                offer(self.locate(place_of(cell)).0, place_of(cell), span)
            });
        }
        let mut limit = f32::INFINITY;
        line.march(axes, self.blocks([0, 0], u32::MAX, CHUNK), span, |chunk, span| {
            let corner = place_of(chunk).each(|at| at * CHUNK);
            let Some(span) = line.under(self.ranges[self.chunk_index(corner)][1], span) else {
                return limit;
            };
            let chunk = self.locate(corner).0;
            line.march(axes, self.blocks(corner, CHUNK, BLOCK), span, |block, span| {
                let within = place_of(block).each(|at| at * BLOCK);
                if let Some(span) = line.under(chunk.top(within), span) {
                    let corner = plus(corner, within);
                    line.march(axes, self.blocks(corner, BLOCK, 1), span, |cell, span| {
                        limit = offer(chunk, plus(corner, place_of(cell)), span);
                        limit
                    });
                }
                limit
            });
            limit
        });
    }
}

/// Whether a line passes over each half of a cell. On the diagonal, x + z is one more than at the
/// cell's first corner.
#[inline(always)]
fn halves(line: &Line, cell: Place, span: Span) -> [bool; 2] {
    let [low, high] = line.range_along(DVector::ONE.with_y(0.0), span);
    let diagonal = f64::from(cell[0] + cell[1] + 1);
    [low <= diagonal, DIM == 3 && high >= diagonal]
}

impl Cells for Heights {
    #[inline]
    fn extent(&self) -> Aabb {
        Aabb { min: point([0, 0], self.floor()), max: point(self.counts, self.range[1]) }
    }

    #[inline]
    fn piece_count(&self) -> u32 {
        self.counts[0] * self.counts[1] * SPAN
    }

    fn pieces(&self) -> Box<dyn Iterator<Item = u32> + '_> {
        let is_solid = |piece: &u32| self.cell(piece / SPAN).and_then(|at| self.get(at)).is_some();
        Box::new((0..self.piece_count()).filter(is_solid))
    }

    #[inline]
    fn piece(&self, piece: u32, size: Vector) -> Convex {
        let cell = self.cell(piece / SPAN).unwrap_or_default();
        Convex { core: Core::Column(self.column(cell, half_of(piece), size)), radius: 0.0 }
    }

    #[inline]
    fn part_of(&self, piece: u32) -> u32 {
        piece / SPAN
    }

    fn inner_radius(&self, size: Vector) -> f32 {
        let top = std::array::from_fn(|i| point(CORNERS[0][i], self.range[0]) * size);
        Column { top, floor: self.floor() * size.y }.inner_radius()
    }

    #[inline]
    fn search(&self, search: &mut Search<'_, impl Probe>) {
        let extent = self.extent();
        if let Some(line) = search.probe.line() {
            if let Some(span) = line.within(extent, search.limit) {
                self.march(&line, span, search);
            }
            return;
        }
        let Some(window) = search.window(extent) else { return };
        let [first, last] = window.each(|cell| place_of(cell.each(|at| at as u32)));
        if (last[0] + 1 - first[0]) * (last[1] + 1 - first[1]) <= SMALL_WINDOW {
            for z in first[1]..=last[1] {
                (first[0]..=last[0]).for_each(|x| self.offer_cell([x, z], search));
            }
            return;
        }
        // The smallest square of the pyramid that holds the window.
        let side = 2 << ((first[0] ^ last[0]) | (first[1] ^ last[1])).ilog2();
        self.descend(first.each(|at| at / side * side), side, search);
    }

    fn visit_exposed(&self, piece: u32, size: Vector, visit: &mut dyn FnMut(&[Vector])) -> bool {
        let (cell @ [x, z], half) = (self.cell(piece / SPAN).unwrap_or_default(), half_of(piece));
        let column = self.column(cell, half, size);
        visit(&column.ring(Column::TOP));
        // What lies behind the wall that is opposite each corner. A diagonal is never exposed.
        let step = if half == 0 { u32::MAX } else { 1 };
        let behind =
            [[x + 3 - DIM as u32, z], [x.wrapping_add(step), z], [x, z.wrapping_add(step)]];
        for wall in (0..DIM).filter(|&wall| self.get(behind[wall]).is_none()) {
            visit(&column.ring(wall));
        }
        true
    }

    fn digest(&self) -> u64 {
        let hash =
            self.counts.into_iter().fold(mix_numbers(0, [self.depth]), |h, n| mix(h, n.into()));
        self.chunks.iter().fold(hash, |hash, chunk| mix(hash, chunk.digest()))
    }
}
