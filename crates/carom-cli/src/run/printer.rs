//! What the ways to print a run have in common.

use std::io;
use std::time::Duration;

use carom_scene::{Simulation, Step};

/// One way to print a run, which is cut into stretches by `--every`.
pub(super) trait Printer {
    /// Starts the stretch that ends with step `last`.
    fn open(&mut self, last: u64) -> io::Result<()>;
    fn step(&mut self, step: Step<'_>, took: Duration) -> io::Result<()>;
    fn close(&mut self, simulation: &dyn Simulation) -> io::Result<()>;
}
