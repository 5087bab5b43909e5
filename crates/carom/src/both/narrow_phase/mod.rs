//! The narrow phase: where the pairs that the broad phase lists touch.

pub(super) mod contact;
pub(super) mod contacts;
mod depenetration;
mod ghosts;
pub(super) mod sensors;

use super::step::State;
use super::{body, broad_phase, ccd, dim, index, query};
