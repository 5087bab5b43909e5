//! The WebAssembly module behind `carom/2d`.

#[path = "../../both/mod.rs"]
mod both;
mod dim;

carom_tape::exports!(crate::both::answer);
