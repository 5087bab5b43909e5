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
    /// The top left of the box around a cell.
    pub fn corner(&self, cell: IVec2) -> DVec2 {
        let (size, index) = (self.size, cell.as_dvec2());
        match self.layout {
            Layout::Orthogonal => size * index,
            Layout::Isometric { .. } => {
                self.projection().transform_point2(size.y * index) - 0.5 * size.with_y(0.0)
            }
            Layout::Staggered { axis, parity, side } => {
                let mut corner = size * index;
                corner[axis] = 0.5 * (size[axis] + side) * index[axis];
                corner[1 - axis] += 0.5 * size[1 - axis] * f64::from(cell[axis] & 1 == parity);
                corner
            }
        }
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
