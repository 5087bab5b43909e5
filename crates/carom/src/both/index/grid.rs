//! Square cells, and exact lists of the cells that something touches.

use arrayvec::ArrayVec;

use super::dim::{DIM, DVector, Vector, narrow, widen};
use super::math::Aabb;
use crate::base::each::Each;
use crate::base::error::{Error, Result, finite};

/// The coordinates of a cell. Cell `k` reaches from `k` to `k + 1` cell sizes on each axis.
pub type Cell = [i64; DIM];

/// At this size, the cells of all accepted coordinates still count exactly in `f64`.
pub(super) const LEAST_CELL_SIZE: f32 = 1e-6;

/// Space divided into equal cells, one of which has its least corner at the origin.
///
/// A cell's faces belong to it, so something that lies on a face touches the cells on both sides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub(super) cell_size: f32,
}

impl Grid {
    /// Cells with sides of `cell_size`, which must be at least 10⁻⁶.
    pub fn new(cell_size: f32) -> Result<Self> {
        if finite("cell_size", [cell_size])? < [LEAST_CELL_SIZE] {
            let problem = format_args!("must be at least {LEAST_CELL_SIZE:e}, but is {cell_size}");
            return Err(Error::invalid("cell_size", problem));
        }
        Ok(Self { cell_size })
    }

    /// The side of a cell.
    pub fn cell_size(&self) -> f32 {
        self.cell_size
    }

    /// The cell that holds `point`. A point on a face gets the cell on the greater side.
    pub fn cell_at(&self, point: impl Into<[f32; DIM]>) -> Result<Cell> {
        Ok(self.floor(Vector::from_array(finite("point", point.into())?)))
    }

    /// The box of a cell.
    pub fn bounds(&self, cell: Cell) -> Aabb {
        self.bounds_between(cell, cell)
    }

    /// Exactly the cells that the segment touches, in order from `start` to `end`.
    pub fn cells_on_segment(
        &self,
        start: impl Into<[f32; DIM]>,
        end: impl Into<[f32; DIM]>,
    ) -> Result<impl Iterator<Item = Cell>> {
        let start = Vector::from_array(finite("start", start.into())?);
        let end = Vector::from_array(finite("end", end.into())?);
        let travel = widen(end) - widen(start);
        let touched =
            move |cells: Aabb| cells.entry(widen(start), travel).is_some_and(|t| t <= 1.0);
        Ok(self.cells_toward(Aabb::from_points([start, end]), end - start, touched))
    }

    /// The cells that touch `region` and pass a test. The test also gets whole blocks of cells, and
    /// must pass any block that holds a cell which passes: a block that fails is skipped.
    pub(crate) fn cells_where(
        self,
        region: Aabb,
        passes: impl FnMut(Aabb) -> bool,
    ) -> impl Iterator<Item = Cell> {
        self.cells_toward(region, Vector::ONE, passes)
    }

    /// Halves blocks down to single cells, and takes first the half that `direction` leaves.
    fn cells_toward(
        self,
        region: Aabb,
        direction: Vector,
        mut passes: impl FnMut(Aabb) -> bool,
    ) -> impl Iterator<Item = Cell> {
        let mut waiting = ArrayVec::<(Cell, Cell), { DIM * i64::BITS as usize }>::new();
        // One more cell on each side may touch with its face.
        let first = self.floor(region.min.max(Aabb::EVERYTHING.min)).each(|k| k.saturating_sub(1));
        let last = self.floor(region.max.min(Aabb::EVERYTHING.max)).each(|k| k.saturating_add(1));
        waiting.extend((!region.is_empty()).then_some((first, last)));
        std::iter::from_fn(move || {
            while let Some((first, last)) = waiting.pop() {
                let bounds = self.bounds_between(first, last);
                if !(bounds.overlaps(region) && passes(bounds)) {
                    continue;
                }
                if first == last {
                    return Some(first);
                }
                let axis = (0..DIM).max_by_key(|&axis| last[axis] - first[axis])?;
                let (mut low, mut high) = ((first, last), (first, last));
                low.1[axis] = first[axis] + (last[axis] - first[axis]) / 2;
                high.0[axis] = low.1[axis] + 1;
                waiting.extend(if direction[axis] < 0.0 { [low, high] } else { [high, low] });
            }
            None
        })
    }

    fn floor(&self, point: Vector) -> Cell {
        (widen(point) / f64::from(self.cell_size)).floor().to_array().each(|k| k as i64)
    }

    fn bounds_between(&self, first: Cell, last: Cell) -> Aabb {
        let place = |cell: Cell| DVector::from_array(cell.each(|k| k as f64));
        let size = f64::from(self.cell_size);
        Aabb { min: narrow(place(first) * size), max: narrow((place(last) + 1.0) * size) }
    }
}

#[cfg(test)]
mod tests {
    use super::super::brute::{cells_within, time_of_touch};
    use super::super::math::BoxCast;
    use super::super::testing::Random;
    use super::*;

    #[test]
    fn a_segment_lists_exactly_the_cells_it_touches_in_order() {
        let mut random = Random::new(1);
        for round in 0..400 {
            // Coarse ends run along faces and through corners, and all ends subtract exactly.
            let steps = [1.0, 2.0, 1024.0][round % 3];
            let [start, end] = [(); 2].map(|()| (random.vector(4.0) * steps).round() / steps);
            let grid = Grid::new([1.0, 0.7][round % 2]).unwrap();
            let cast = BoxCast { center: start, half_extents: Vector::ZERO, velocity: end - start };
            let time = |cell: &Cell| time_of_touch(cast, grid.bounds(*cell), 0.0);

            let mut cells: Vec<_> = grid.cells_on_segment(start, end).unwrap().collect();
            assert!(steps < 4.0 || cells.is_sorted_by_key(time), "{start} to {end}");
            cells.sort_unstable();
            let expected = cells_within(8).filter(|cell| time(cell).is_some_and(|t| t <= 1.0));
            assert_eq!(cells, expected.collect::<Vec<_>>(), "{start} to {end}");
        }
    }

    #[test]
    fn empty_space_is_skipped_in_blocks() {
        let grid = Grid::new(0.001).unwrap();
        let point = Aabb::from_points([Vector::splat(-77.7775)]);
        let mut tests = 0;
        let cells = grid.cells_where(Aabb::EVERYTHING, |block| {
            tests += 1;
            block.overlaps(point)
        });
        assert_eq!(cells.collect::<Vec<_>>(), [[-77_778; DIM]]);
        assert!(tests < 2 * 64 * DIM);
    }

    #[test]
    fn negative_coordinates_round_down() {
        assert_eq!(Grid::new(2.0).unwrap().cell_at([-0.5; DIM]), Ok([-1; DIM]));
    }

    #[test]
    fn a_bad_cell_size_is_refused_by_name() {
        for size in [0.0, -1.0, 1e-7, f32::NAN, f32::INFINITY] {
            assert!(Grid::new(size).unwrap_err().to_string().starts_with("`cell_size`"));
        }
    }
}
