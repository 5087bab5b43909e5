//! Linear maps with an offset, in f64, so that a point is rounded once however it is placed.

use super::dim::{DIM, DMatrix, DVector, Vector, dmatrix, narrow, widen};
use super::math::Pose;

/// How far a map may be from a turn and an even scale, relative to its size, and still keep a ball
/// round. It is far below what f32 can show.
const ROUND: f64 = 1e-9;

/// Each squaring halves the logarithm of the overestimate in [`greatest_stretch`].
const SQUARINGS: usize = 24;

/// An invertible linear map, followed by a translation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Affine {
    pub(crate) linear: DMatrix,
    pub(crate) offset: DVector,
}

impl Affine {
    pub(crate) const IDENTITY: Self = Self { linear: DMatrix::IDENTITY, offset: DVector::ZERO };

    pub(crate) fn scaling(scale: Vector) -> Self {
        Self { linear: DMatrix::from_diagonal(widen(scale)), offset: DVector::ZERO }
    }

    pub(crate) fn placing(pose: Pose) -> Self {
        Self { linear: dmatrix(pose.rotation), offset: widen(pose.position) }
    }

    /// This map, applied after `first`.
    pub(crate) fn after(&self, first: &Self) -> Self {
        Self { linear: self.linear * first.linear, offset: self.apply(first.offset) }
    }

    #[inline]
    pub(crate) fn apply(&self, point: DVector) -> DVector {
        self.linear * point + self.offset
    }

    pub(crate) fn point(&self, point: Vector) -> Vector {
        narrow(self.apply(widen(point)))
    }

    /// The direction whose support point this map takes to the support point of `direction`.
    #[inline]
    pub(crate) fn pull(&self, direction: DVector) -> DVector {
        self.linear.transpose() * direction
    }

    /// The map that normals follow. It does not keep their length.
    pub(crate) fn for_normals(&self) -> DMatrix {
        self.linear.inverse().transpose()
    }

    pub(crate) fn mirrors(&self) -> bool {
        self.linear.determinant() < 0.0
    }

    pub(crate) fn is_diagonal(&self) -> bool {
        self.linear == DMatrix::from_diagonal(self.linear.diagonal())
    }

    /// Whether a box stays aligned with the axes.
    pub(crate) fn keeps_axes(&self) -> bool {
        self.linear.to_cols_array().iter().filter(|&&entry| entry != 0.0).count() <= DIM
    }

    /// The factor by which every length grows, if there is one.
    pub(crate) fn even_scale(&self) -> Option<f64> {
        let metric = self.linear.transpose() * self.linear;
        let squared = metric.x_axis.x;
        metric.abs_diff_eq(DMatrix::IDENTITY * squared, ROUND * squared).then(|| squared.sqrt())
    }

    /// No length grows by more than this factor.
    pub(crate) fn greatest_stretch(&self) -> f64 {
        self.even_scale().unwrap_or_else(|| greatest_stretch(self.linear))
    }

    /// No length grows by less than this factor.
    pub(crate) fn least_stretch(&self) -> f64 {
        self.even_scale().unwrap_or_else(|| greatest_stretch(self.linear.inverse()).recip())
    }
}

/// The largest singular value, from above: the trace of a high power of the metric is ruled by it.
fn greatest_stretch(linear: DMatrix) -> f64 {
    let mut power = linear.transpose() * linear;
    let mut traces = [0.0; SQUARINGS];
    for trace in &mut traces {
        *trace = power.diagonal().element_sum().max(f64::MIN_POSITIVE);
        power /= *trace;
        power *= power;
    }
    traces.iter().rev().fold(1.0, |root: f64, trace| (trace * root).sqrt())
}
