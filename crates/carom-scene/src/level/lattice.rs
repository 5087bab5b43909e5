//! Where the cells of a layer lie.

use carom::glam::{DAffine2, DMat2, DVec2, IVec2};

use super::figure::Figure;

#[derive(Clone, Copy)]
pub(super) struct Lattice {
    /// That of the box around one cell.
    pub size: DVec2,
    pub layout: Layout,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    Orthogonal,
    /// Diamonds. The left corner of the map, which has this many rows, is at x = 0.
    Isometric {
        rows: f64,
    },
    /// Hexagons, or diamonds if `side` is zero. Every other column (axis 0) or row (axis 1) is
    /// shifted by half a cell: those whose index has this parity.
    Staggered {
        axis: usize,
        parity: i32,
        side: f64,
    },
}

impl Lattice {
    /// The corners of the cells lie on a rectangular grid, whatever the layout. This is a cell's
    /// place on it.
    pub fn slot(&self, cell: IVec2) -> IVec2 {
        match self.layout {
            Layout::Orthogonal => cell,
            Layout::Isometric { .. } => IVec2::new(cell.x - cell.y, cell.x + cell.y),
            Layout::Staggered { axis, parity, .. } => {
                let mut slot = cell;
                slot[1 - axis] = 2 * cell[1 - axis] + i32::from(cell[axis] & 1 == parity);
                slot
            }
        }
    }

    /// The distance between slots.
    pub fn pitch(&self) -> DVec2 {
        match self.layout {
            Layout::Orthogonal => self.size,
            Layout::Isometric { .. } => 0.5 * self.size,
            Layout::Staggered { axis, side, .. } => 0.5 * (self.size + side * DVec2::AXES[axis]),
        }
    }

    /// The top left of the box around the cell in a slot.
    pub fn corner(&self, slot: IVec2) -> DVec2 {
        let first = if let Layout::Isometric { rows } = self.layout { rows - 1.0 } else { 0.0 };
        self.pitch() * (slot.as_dvec2() + first * DVec2::X)
    }

    /// A whole cell, from its [corner](Self::corner).
    pub fn cell(&self) -> Figure {
        let (axis, side) = match self.layout {
            Layout::Orthogonal => return Figure::rectangle(self.size),
            Layout::Isometric { .. } => (0, 0.0),
            Layout::Staggered { axis, side, .. } => (axis, side),
        };
        let (long, wide) = (self.size[axis], self.size[1 - axis]);
        let half = [[long, 0.0], [side, wide], [-side, wide]].map(DVec2::from);
        let corners = half.into_iter().chain(half.map(|corner| -corner));
        let along = |corner: DVec2| if axis == 0 { corner } else { DVec2::new(corner.y, corner.x) };
        Figure::convex(corners.map(|corner| 0.5 * (self.size + along(corner))).collect())
    }

    /// From the coordinates of objects to the picture. On an isometric map they run along the
    /// grid, and a cell is as long as it is high.
    pub fn projection(&self) -> DAffine2 {
        let Layout::Isometric { rows } = self.layout else { return DAffine2::IDENTITY };
        let slant = 0.5 * self.size.x / self.size.y;
        let axes = DMat2::from_cols_array(&[slant, 0.5, -slant, 0.5]);
        DAffine2::from_mat2_translation(axes, DVec2::new(0.5 * rows * self.size.x, 0.0))
    }
}
