//! The integrals of 1, x and x xᵀ over a region. They add up, and follow any linear map exactly.

use std::iter::Sum;
use std::ops::{Add, Mul};

use super::affine::Affine;
use super::dim::{DIM, DMatrix, DVector};
use crate::base::each::Each;

/// Moments about the origin. For a curve or a surface, `volume` is its length or area.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moments {
    pub(crate) volume: f64,
    pub(crate) first: DVector,
    pub(crate) second: DMatrix,
}

impl Moments {
    pub(crate) const ZERO: Self = Self { volume: 0.0, first: DVector::ZERO, second: DMatrix::ZERO };

    /// A point, segment, triangle or tetrahedron of the given `volume`.
    pub(crate) fn simplex(corners: &[DVector], volume: f64) -> Self {
        let (count, sum) = (corners.len() as f64, corners.iter().sum::<DVector>());
        let squares = corners.iter().fold(outer(sum, sum), |total, &p| total + outer(p, p));
        let second = squares * (volume / (count * (count + 1.0)));
        Self { volume, first: sum * (volume / count), second }
    }

    /// The simplex between the origin and a facet, negative if the facet faces the origin.
    pub(crate) fn cone(facet: [DVector; DIM]) -> Self {
        let corners: [_; DIM + 1] =
            std::array::from_fn(|i| *facet.get(i).unwrap_or(&DVector::ZERO));
        Self::simplex(&corners, determinant(facet) / (DIM * (DIM - 1)) as f64)
    }

    /// The arc of the unit circle that leaves `from` along the unit vector `toward`.
    pub(crate) fn arc(from: DVector, toward: DVector, angle: f64) -> Self {
        let (sin, cos) = libm::sincos(angle);
        let second = outer(from, from) * (angle + sin * cos)
            + outer(toward, toward) * (angle - sin * cos)
            + (outer(from, toward) + outer(toward, from)) * (sin * sin);
        Self { volume: angle, first: from * sin + toward * (1.0 - cos), second: second * 0.5 }
    }

    /// The sector of a disc (`dimensions` 2) or a ball (3) whose directions these moments are of.
    pub(crate) fn sector(self, radius: f64, dimensions: usize) -> Self {
        let power: f64 = (0..dimensions).map(|_| radius).product();
        let dimensions = dimensions as f64;
        Self {
            volume: self.volume * power / dimensions,
            first: self.first * (power * radius / (dimensions + 1.0)),
            second: self.second * (power * radius * radius / (dimensions + 2.0)),
        }
    }

    /// What the region sweeps along `path`, which is at right angles to it.
    pub(crate) fn extruded(self, path: DVector) -> Self {
        let mut swept = self.moved(0.5 * path);
        swept.second += outer(path, path) * (self.volume / 12.0);
        swept * path.length()
    }

    pub(crate) fn moved(self, offset: DVector) -> Self {
        let first = self.first + offset * self.volume;
        let second = self.second + outer(self.first, offset) + outer(offset, first);
        Self { volume: self.volume, first, second }
    }

    /// A solid after `map`.
    pub(crate) fn mapped(self, map: &Affine) -> Self {
        let second = map.linear * self.second * map.linear.transpose();
        let turned = Self { volume: self.volume, first: map.linear * self.first, second };
        turned.moved(map.offset) * map.linear.determinant().abs()
    }

    pub(crate) fn centroid(&self) -> Option<DVector> {
        (self.volume > 0.0).then(|| self.first / self.volume)
    }
}

impl Add for Moments {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (first, second) = (self.first + other.first, self.second + other.second);
        Self { volume: self.volume + other.volume, first, second }
    }
}

impl Mul<f64> for Moments {
    type Output = Self;

    fn mul(self, weight: f64) -> Self {
        let (first, second) = (self.first * weight, self.second * weight);
        Self { volume: self.volume * weight, first, second }
    }
}

impl Sum for Moments {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::ZERO, Add::add)
    }
}

/// The matrix `a bᵀ`.
pub(crate) fn outer(a: DVector, b: DVector) -> DMatrix {
    DMatrix::from_cols_array_2d(&b.to_array().each(|weight| (a * weight).to_array()))
}

/// The outward normal of a counter-clockwise facet. Its length is that of an edge in 2D, and twice
/// the area of a triangle in 3D.
#[inline(always)]
pub(crate) fn facet_normal(corners: [DVector; DIM]) -> DVector {
    let mut columns = corners.each(|corner| corner - corners[0]);
    DVector::from_array(DVector::AXES.each(|axis| {
        columns[0] = axis;
        determinant(columns)
    }))
}

#[inline(always)]
fn determinant(columns: [DVector; DIM]) -> f64 {
    DMatrix::from_cols_array_2d(&columns.each(|column| column.to_array())).determinant()
}
