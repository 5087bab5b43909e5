//! `carom diff`.

use std::io::Write;
use std::path::{Path, PathBuf};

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
    let [first, second] = [open(&arguments.first)?, open(&arguments.second)?];
    let Some(mismatch) = first.mismatch(&second) else { return Ok(writeln!(out, "They agree.")?) };
    writeln!(out, "{}", Printable(mismatch))?;
    Err(Failure::Mismatch)
}

/// Two replays that start alike may still part, so their first worlds say nothing.
fn open(file: &Path) -> Result<Scene> {
    let mut scene = Scene::open(file)?;
    if scene.simulation().recorded_steps().is_some() {
        let advice = "is a replay; compare the snapshots that `carom run --save` makes of it";
        return Err(Failure::Message(format!("{}: {advice}", file.display())));
    }
    Ok(scene)
}
