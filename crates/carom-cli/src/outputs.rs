//! Checks on the files that a command is to write, made before it does any work.

use std::path::Path;

use carom_text::{Inputs, place_of};

/// The two files of a command, each if it was asked for.
pub(crate) struct Outputs<'a>(pub(crate) [Option<&'a Path>; 2]);

impl Outputs<'_> {
    /// Refuses one file for both. `role` is what the second is for.
    pub(crate) fn check_distinct(&self, role: &str) -> Result<(), String> {
        match self.0 {
            [Some(first), Some(second)] if place_of(first) == place_of(second) => {
                Err(format!("{}: is the {role} too; choose another name", first.display()))
            }
            _ => Ok(()),
        }
    }

    /// `carom sprite hero.json -o hero.json` is an easy slip, and would destroy the atlas.
    pub(crate) fn check_unread(&self, inputs: &Inputs) -> Result<(), String> {
        self.0.into_iter().flatten().try_for_each(|file| {
            inputs.protect(file).map_err(|error| format!("{}: {error}", file.display()))
        })
    }
}
