//! The workloads in 2D.

#[path = "../both/broad.rs"]
mod broad;
#[path = "../both/random.rs"]
mod random;

use carom::d2 as ours;
use parry2d as parry;

use crate::Result;
use crate::race::Bench;

const DIM: usize = 2;

pub fn run(bench: &mut Bench) -> Result<()> {
    broad::run(bench)
}
