//! What the tests of both dimensions share.

pub(crate) mod ground;
mod overlap;
mod random;
mod scenes;

use super::{Body, World, dim, math, narrow_phase, shape, shapes, state};

pub(crate) use overlap::{Piece, allowance, depth};
pub(crate) use random::Random;
pub(crate) use scenes::*;
