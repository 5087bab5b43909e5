//! The tests in the plane.

#[path = "../both/mod.rs"]
mod both;
mod cameras;
mod dim;
mod shapes;
