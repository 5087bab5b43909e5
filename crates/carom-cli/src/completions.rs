//! `carom completions`.

use std::io::Write;

use clap::Command;
use clap_complete::Shell;

use crate::failure::Result;

const EXAMPLES: &str = "\
Examples:
  carom completions bash > ~/.local/share/bash-completion/completions/carom
  carom completions zsh > ~/.zfunc/_carom
  carom completions fish > ~/.config/fish/completions/carom.fish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The shell that is to run the script
    shell: Shell,
}

pub(crate) fn main(arguments: &Arguments, mut command: Command, out: &mut impl Write) -> Result {
    // The generator panics if a write fails, so it is kept from the pipe.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "carom", &mut script);
    Ok(out.write_all(&script)?)
}
