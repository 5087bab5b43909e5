//! A pose in `f64`, with its rotation as a matrix.

use super::dim::{DMatrix, DVector, dmatrix, narrow, widen};
use super::{Aabb, Pose};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub(crate) matrix: DMatrix,
    pub(crate) offset: DVector,
}

impl From<Pose> for Frame {
    #[inline(always)]
    fn from(pose: Pose) -> Self {
        Self { matrix: dmatrix(pose.rotation), offset: widen(pose.position) }
    }
}

impl Frame {
    pub(crate) const IDENTITY: Self = Self { matrix: DMatrix::IDENTITY, offset: DVector::ZERO };

    #[inline(always)]
    pub(crate) fn point(&self, local: DVector) -> DVector {
        self.matrix * local + self.offset
    }

    #[inline(always)]
    pub(crate) fn vector(&self, local: DVector) -> DVector {
        self.matrix * local
    }

    #[inline(always)]
    pub(crate) fn local_point(&self, point: DVector) -> DVector {
        self.local_vector(point - self.offset)
    }

    #[inline(always)]
    pub(crate) fn local_vector(&self, vector: DVector) -> DVector {
        self.matrix.transpose() * vector
    }

    /// `other` as seen from this frame.
    #[inline(always)]
    pub(crate) fn sees(&self, other: &Self) -> Self {
        let inverse = self.matrix.transpose();
        Self { matrix: inverse * other.matrix, offset: inverse * (other.offset - self.offset) }
    }

    #[inline(always)]
    pub(crate) fn inverse(&self) -> Self {
        let matrix = self.matrix.transpose();
        Self { matrix, offset: -(matrix * self.offset) }
    }

    #[inline(always)]
    pub(crate) fn shifted(&self, shift: DVector) -> Self {
        Self { matrix: self.matrix, offset: self.offset + shift }
    }

    /// A box that holds the local box `bounds`.
    #[inline]
    pub(crate) fn bounds(&self, bounds: Aabb) -> Aabb {
        let center = self.point(widen(bounds.center()));
        Aabb::around(narrow(center), narrow(self.matrix.abs() * widen(bounds.half_extents())))
    }
}
