//! What a fast path for one kind of pair can say. Each dimension's kernels have `quick_gap`,
//! `quick_patch` and `quick_hit`, and leave what they cannot prove to the general path.

use super::dim::DVector;

pub(crate) enum Shortcut<T> {
    Found(T),
    /// There is surely no contact.
    Clear,
    Unsure,
}

/// A straight sweep of `b`, in the axes of `a`.
#[derive(Clone, Copy)]
pub(crate) struct Slide {
    pub(crate) velocity: DVector,
    /// A hit first touches by this time,
    pub(crate) touch_by: f64,
    /// and by this time
    pub(crate) end: f64,
    /// it has gone this deep.
    pub(crate) depth: f64,
}

/// The first touch of a [`Slide`] that is a hit.
pub(crate) struct Landing {
    pub(crate) time: f64,
    pub(crate) normal: DVector,
    pub(crate) on_a: DVector,
}
