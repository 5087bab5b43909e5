//! What knows no dimension.

pub(crate) mod error;
pub(crate) mod lanes;
pub(crate) mod threads;
