//! A square of values in which even regions take no room, and an edited copy shares all but one
//! branch with its original.

use std::sync::Arc;

/// A column and a row.
pub(crate) type Cell = [u32; 2];

/// The cells from `corner` on, `side` in each direction. The side is a power of two.
#[derive(Clone, Copy)]
pub(super) struct Square {
    pub(super) corner: Cell,
    pub(super) side: u32,
}

impl Square {
    #[inline]
    pub(super) fn quarter(self, index: usize) -> Self {
        let (side, [column, row], index) = (self.side / 2, self.corner, index as u32);
        Self { corner: [column + side * (index & 1), row + side * (index >> 1)], side }
    }

    #[inline]
    fn quarter_of(self, [column, row]: Cell) -> usize {
        let half = self.side / 2;
        usize::from(column & half != 0) + 2 * usize::from(row & half != 0)
    }
}

#[derive(Clone)]
pub(super) enum Quadtree<T> {
    Even(T),
    Split(Arc<[Quadtree<T>; 4]>),
}

impl<T: Copy + PartialEq> Quadtree<T> {
    /// `known` gives the value of a square that it knows to be even, as each single cell is.
    pub(super) fn build(square: Square, known: &impl Fn(Square) -> Option<T>) -> Self {
        let split = || std::array::from_fn(|index| Self::build(square.quarter(index), known));
        known(square).map_or_else(|| Self::joined(split()), Self::Even)
    }

    fn joined(quarters: [Self; 4]) -> Self {
        match quarters {
            [Self::Even(a), Self::Even(b), Self::Even(c), Self::Even(d)] if [b, c, d] == [a; 3] => {
                Self::Even(a)
            }
            _ => Self::Split(Arc::new(quarters)),
        }
    }

    #[inline]
    pub(super) fn quarter(&self, index: usize) -> &Self {
        match self {
            Self::Even(_) => self,
            Self::Split(quarters) => &quarters[index],
        }
    }

    #[inline]
    pub(super) fn get(&self, square: Square, cell: Cell) -> T {
        let (mut node, mut square) = (self, square);
        loop {
            let index = square.quarter_of(cell);
            match node {
                Self::Even(value) => return *value,
                Self::Split(quarters) => (node, square) = (&quarters[index], square.quarter(index)),
            }
        }
    }

    pub(super) fn with(&self, square: Square, cell: Cell, value: T) -> Self {
        if square.side == 1 {
            return Self::Even(value);
        }
        Self::joined(std::array::from_fn(|index| match self.quarter(index) {
            old if index == square.quarter_of(cell) => old.with(square.quarter(index), cell, value),
            old => old.clone(),
        }))
    }
}
