//! Apps with no window, each run at 30, 60 and 144 frames a second.

mod d2;
mod d3;
mod errors;
