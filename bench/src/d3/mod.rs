//! The workloads in 3D.

#[path = "../both/broad.rs"]
mod broad;
#[path = "../both/random.rs"]
mod random;

use carom::d3 as ours;
use parry3d as parry;

use crate::Result;
use crate::race::Bench;

const DIM: usize = 3;

pub fn run(bench: &mut Bench) -> Result<()> {
    broad::run(bench)
}
