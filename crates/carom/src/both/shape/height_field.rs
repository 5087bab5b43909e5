//! Making, reading and editing height fields.

use super::dim::{DIM, Vector};
use super::lattice::heights::{Heights, Place};
use super::lattice::{Content, Lattice};
use super::math::{Aabb, Pose};
use super::pieces::Shape;
use super::shapes::{FieldIndex, from_place, to_place};
use crate::base::each::Each;
use crate::base::error::{Error, LARGEST, Result, finite, positive};

/// Cells along a side, beyond which an `f32` places them poorly, and in all.
const MOST_ON_A_SIDE: usize = if DIM == 2 { 1 << 20 } else { 1 << 16 };
const MOST_CELLS: usize = 1 << 26;

impl Shape {
    /// A height field from its rows, of which 2D has one. The y of `cell_size` is 1.
    pub(crate) fn from_height_rows(
        rows: impl Iterator<Item = impl IntoIterator<Item = f32>>,
        cell_size: Vector,
    ) -> Result<Self> {
        finite("cell_size", cell_size.to_array())
            .and(positive("cell_size", cell_size.min_element()))?;
        let refuse = |problem: std::fmt::Arguments<'_>| Err(Error::invalid("heights", problem));
        let (mut samples, mut width, mut count) = (Vec::new(), 0, 0);
        for (row, heights) in rows.enumerate() {
            let start = samples.len();
            samples.extend(heights.into_iter().take(MOST_ON_A_SIDE + 2));
            let own = &samples[start..];
            (width, count) = (if row == 0 { own.len() } else { width }, row + 1);
            if own.len().max(count) > MOST_ON_A_SIDE + 1
                || width.saturating_sub(1) * row > MOST_CELLS
            {
                return refuse(format_args!(
                    "must span at most {MOST_ON_A_SIDE} cells on a side and {MOST_CELLS} in all"
                ));
            }
            if own.len() != width {
                let found = own.len();
                return refuse(format_args!(
                    "has {width} samples in row 0, but {found} in row {row}"
                ));
            }
            // The search for the first bad one cannot be vectorised.
            if !own.iter().fold(true, |fine, height| fine & (height.abs() <= LARGEST)) {
                for (column, &height) in (0..).zip(own) {
                    checked_height([column, row as u32], height)?;
                }
            }
        }
        if width < 2 || count < DIM - 1 {
            return refuse(format_args!("must hold at least 2 samples along each side"));
        }
        let counts = [width as u32 - 1, (count as u32 - 1).max(1)];
        let sides = [cell_size.x * counts[0] as f32, cell_size[DIM - 1] * (count - 1) as f32];
        let heights = Heights::new(&samples, counts, sides[0].max(sides[1]));
        Lattice::new(Content::Heights(heights), cell_size).into_shape().within_range("cell_size")
    }

    /// How many samples a height field has along each side.
    pub fn height_counts(&self) -> Option<FieldIndex> {
        Some(from_place(self.field().ok()?.1.last_sample().each(|last| last + 1)))
    }

    /// A sample of a height field as it was given, before any scale.
    pub fn height(&self, sample: FieldIndex) -> Option<f32> {
        let heights = self.field().ok()?.1;
        checked_place("sample", sample, heights.last_sample()).ok().map(|at| heights.height(at))
    }

    /// The y of a height field's surface over or under a point, both in the shape's own axes. There
    /// is none beside the field, or at a hole. A radius is not counted.
    pub fn height_at(&self, point: impl Into<[f32; DIM]>) -> Option<f32> {
        let (lattice, heights) = self.field().ok()?;
        Some(
            heights.height_over(Vector::from_array(point.into()) / lattice.size())?
                * lattice.size().y,
        )
    }

    /// The palette index of a height field's cell, unless it is a hole.
    pub fn field_cell(&self, cell: FieldIndex) -> Option<u8> {
        self.field().ok()?.1.get(to_place(cell))
    }

    /// The cell that the `piece` of a hit names, if this is a height field. A cell has the index of
    /// its first sample.
    pub fn field_cell_of(&self, piece: u32) -> Option<FieldIndex> {
        Some(from_place(self.field().ok()?.1.cell(piece)?))
    }

    /// How far a height field is solid under its lowest sample, before any scale.
    pub fn field_depth(&self) -> Option<f32> {
        Some(self.field().ok()?.1.depth)
    }

    /// A box that holds the surface of a height field at `pose`, without the ground under it. It is
    /// what a camera should frame.
    pub fn surface_bounds(&self, pose: impl Into<Pose>) -> Option<Aabb> {
        let (lattice, heights) = self.field().ok()?;
        Some(lattice.placed(heights.surface()).at(pose.into()))
    }

    /// This height field with another [depth](Self::field_depth), as for ground with a cave under it.
    /// The default is its longer side.
    pub fn with_field_depth(&self, depth: f32) -> Result<Self> {
        let (lattice, mut heights) = self.field().map(|(own, heights)| (own, heights.clone()))?;
        heights.depth = positive("depth", depth)?;
        lattice.holding(Content::Heights(heights)).into_shape().within_range("depth")
    }

    /// This height field with some samples changed. The two share all the rest.
    pub fn with_heights(
        &self,
        heights: impl IntoIterator<Item = (FieldIndex, f32)>,
    ) -> Result<Self> {
        self.edit_heights(heights, &mut |_| {})
    }

    /// This height field with other palette indices in some cells. `None` makes a hole, with
    /// upright walls all the way down. At first every cell has the index 0.
    pub fn with_field_cells(
        &self,
        cells: impl IntoIterator<Item = (FieldIndex, Option<u8>)>,
    ) -> Result<Self> {
        self.edit_field_cells(cells, &mut |_| {})
    }

    /// Tells `changed` of boxes that hold what differs, both before and after.
    pub(crate) fn edit_heights(
        &self,
        edits: impl IntoIterator<Item = (FieldIndex, f32)>,
        changed: &mut dyn FnMut(Aabb),
    ) -> Result<Self> {
        let (lattice, old) = self.field()?;
        let checked = |(sample, height)| {
            let sample = checked_place("sample", sample, old.last_sample())?;
            Ok((sample, checked_height(sample, height)?))
        };
        let (edits, mut new) =
            (edits.into_iter().map(checked).collect::<Result<Vec<_>>>()?, old.clone());
        new.set_heights(&edits);
        for (sample, _) in edits.into_iter().filter(|&(at, _)| old.height(at) != new.height(at)) {
            changed(lattice.placed(old.bounds_around(sample).union(new.bounds_around(sample))));
        }
        lattice.holding(Content::Heights(new)).into_shape().within_range("heights")
    }

    pub(crate) fn edit_field_cells(
        &self,
        edits: impl IntoIterator<Item = (FieldIndex, Option<u8>)>,
        changed: &mut dyn FnMut(Aabb),
    ) -> Result<Self> {
        let (lattice, mut heights) = self.field().map(|(own, heights)| (own, heights.clone()))?;
        for (cell, index) in edits {
            let cell = checked_place("cell", cell, heights.counts.each(|count| count - 1))?;
            if heights.get(cell) != index {
                heights.set_cell(cell, index);
                changed(lattice.placed(heights.bounds_of_cell(cell)));
            }
        }
        Ok(lattice.holding(Content::Heights(heights)).into_shape())
    }

    /// The direction from the depths of a height field toward its surface.
    pub(crate) fn upward(&self) -> Option<Vector> {
        Some(Vector::Y * self.field().ok()?.0.size().y.signum())
    }

    fn field(&self) -> Result<(&Lattice, &Heights)> {
        match self.as_lattice() {
            Some(lattice @ Lattice { content: Content::Heights(heights), .. }) => {
                Ok((lattice, heights))
            }
            _ => Err(Error::invalid("shape", "is not a height field")),
        }
    }
}

fn checked_place(argument: &'static str, index: FieldIndex, last: Place) -> Result<Place> {
    let place = to_place(index);
    if place[0] > last[0] || place[1] > last[1] {
        let problem = format_args!("must be at most {:?}, but is {index:?}", from_place(last));
        return Err(Error::invalid(argument, problem));
    }
    Ok(place)
}

fn checked_height(sample: Place, height: f32) -> Result<f32> {
    if height.abs() <= LARGEST {
        return Ok(height);
    }
    let at = from_place(sample);
    let problem =
        format_args!("must be finite and within ±{LARGEST:e}, but is {height:?} at {at:?}");
    Err(Error::invalid("heights", problem))
}
