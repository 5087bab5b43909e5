//! The `carom` command: arguments and printing.

mod failure;
mod query;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  carom query queries.jsonl                 answer a file of queries

The exit status is 0 for success, 1 for bad input and 2 for a wrong call.";

/// Collision detection for 2D and 3D games, where nothing tunnels
#[derive(Parser)]
#[command(name = "carom", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Answer distance, overlap, sweep and ray queries, one JSON object a line
    Query(query::Arguments),
}

fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    let outcome = match command {
        Command::Query(arguments) => query::main(&arguments, &mut out),
    };
    let flushed = out.flush().map_err(Into::into);
    flushed.and(outcome).map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
