//! The tests in space.

#[path = "../both/mod.rs"]
mod both;
mod cameras;
mod dim;
mod shapes;
