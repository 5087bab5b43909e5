//! Builds and runs this program with the peers at their best.
//!
//! Cargo reads compiler flags from the working directory and never from a manifest, so the flags
//! in `peers.toml` need a second call to it.

use std::path::Path;
use std::process::{Command, ExitCode};

use crate::Result;

pub fn with_peers() -> Result<ExitCode> {
    let bench = Path::new(env!("CARGO_MANIFEST_DIR"));
    let program = std::env::current_exe()?;
    let target = program.ancestors().nth(2).ok_or("the program is not in a target directory")?;
    let optional = [
        (cfg!(feature = "embree"), "embree"),
        (cfg!(feature = "jolt"), "link-jolt"),
        (cfg!(feature = "physx"), "link-physx"),
    ];
    let wanted = optional.into_iter().filter(|&(is_on, _)| is_on);
    let status = Command::new(env!("CARGO"))
        .args(["run", "--release", "--features", "peers"])
        .args(wanted.flat_map(|(_, feature)| ["--features", feature]))
        .arg("--manifest-path")
        .arg(bench.join("Cargo.toml"))
        .arg("--config")
        .arg(bench.join("peers.toml"))
        .arg("--target-dir")
        .arg(target.join("peers"))
        .arg("--")
        .args(std::env::args_os().skip(1))
        .status()?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
