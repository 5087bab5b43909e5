//! carom for C and C++. `include/carom.h` is made from these files by `header/`.
//!
//! Every `pub` type and constant is in the header, and every function within `export!`. Those of
//! `both/` are mounted under `d2` and `d3`, and so get each of the prefixes `carom2_` and `carom3_`.

#[macro_use]
mod convert;
#[macro_use]
mod export;
#[macro_use]
mod handles;
mod pointers;
mod status;

mod common;
mod d2;
mod d3;
