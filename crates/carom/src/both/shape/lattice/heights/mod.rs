//! A height field: samples in square chunks, under a pyramid of their greatest heights (Tevs, Ihrke
//! and Seidel 2008). The ground is solid below, so the least heights cull nothing.
//!
//! A sample or a cell is a column along x and a row along z. In 2D every row is 0.

mod chunk;
mod field;
mod pieces;
mod place;

use super::{cells, column, convex, dim, line, math, search, shared_vec};
pub(crate) use field::Heights;
pub(crate) use place::Place;
