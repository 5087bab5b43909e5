//! What knows no dimension.

pub(crate) mod cache;
pub(crate) mod codec;
pub(crate) mod digest;
pub(crate) mod disjoint;
pub(crate) mod each;
pub(crate) mod error;
pub(crate) mod forest;
pub(crate) mod id;
pub(crate) mod lanes;
pub(crate) mod real;
pub(crate) mod screen;
#[cfg(feature = "serde")]
mod serialize;
pub(crate) mod sort;
pub(crate) mod stage;
#[cfg(feature = "threads")]
mod standby;
pub(crate) mod threads;
pub(crate) mod tuning;
pub(crate) mod turns;
