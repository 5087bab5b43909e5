//! `carom diff`.

use std::io::Write;
use std::path::PathBuf;

use carom_scene::Scene;
use carom_text::Printable;

use crate::failure::{Failure, Result};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  carom diff host.snapshot guest.snapshot\n\nThe exit status is 3 if they differ."
)]
pub(crate) struct Arguments {
    /// A snapshot or a scene file
    first: PathBuf,
    /// Another, which should be the same
    second: PathBuf,
}

pub(crate) fn main(arguments: &Arguments, out: &mut impl Write) -> Result {
    let [first, second] = [Scene::open(&arguments.first)?, Scene::open(&arguments.second)?];
    let Some(mismatch) = first.mismatch(&second) else { return Ok(writeln!(out, "They agree.")?) };
    writeln!(out, "{}", Printable(mismatch))?;
    Err(Failure::Mismatch)
}
