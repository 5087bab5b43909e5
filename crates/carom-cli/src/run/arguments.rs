//! The options of `carom run`.

use std::path::PathBuf;

use clap::value_parser;

/// More than any machine has cores for; each thread takes a stack.
const MOST_THREADS: i64 = 1024;

const EXAMPLES: &str = "\
Examples:
  carom run demo:bullets --threads 1
  carom run level.json --steps 120 --every 10 --json
  carom run level.json --steps 120 --save level.snapshot
  carom run bug.replay";

#[derive(clap::Args)]
#[command(after_help = format!("{EXAMPLES}\n\n{}", crate::demos::demo_list()))]
pub(crate) struct Arguments {
    /// A scene file, a snapshot, a replay, or demo:NAME
    pub(super) scene: PathBuf,
    /// How many steps to take [default: 600, or all those of a replay]
    #[arg(long, value_name = "N")]
    pub(super) steps: Option<u64>,
    /// Report after every K-th step, as well as after the last
    #[arg(long, value_name = "K", value_parser = value_parser!(u64).range(1..))]
    pub(super) every: Option<u64>,
    /// How many threads to use; the result is the same for any number [default: all cores]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    pub(super) threads: Option<u16>,
    /// Print every body and event as JSON lines, in place of a summary
    #[arg(long)]
    pub(super) json: bool,
    /// Write a snapshot after the last step. It leaves out a demo's rules
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,
    /// Write a replay of the whole run
    #[arg(long, value_name = "FILE")]
    pub(super) record: Option<PathBuf>,
}

impl Arguments {
    /// A scene with no options.
    pub(crate) fn of(scene: &str) -> Self {
        let (steps, every, threads, json, save, record) = Default::default();
        Self { scene: scene.into(), steps, every, threads, json, save, record }
    }
}
