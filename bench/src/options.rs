//! The command line.

use std::num::NonZero;
use std::path::PathBuf;
use std::str::FromStr;

use crate::Result;
use crate::report::Format;

pub const USAGE: &str = "usage: carom-bench [FILTER]... [OPTION]...
Runs the workloads whose name contains any FILTER, or else all.

  --json          print a line of JSON for each workload and peer
  --markdown      print the tables of docs/performance.md
  --scene FILE    race a scene file, in place of the built-in workloads
  --steps N       the steps of a race; by default its own, or 600 for a scene file
  --rounds N      how often a workload is timed; by default 3 for a race and 5 for the rest
  --limit SECONDS stop a library whose run of a race takes longer than this
  --model FILE    run rays, shots and moving copies on a glTF, OBJ or STL file
  --save FOLDER   write the races as scene files, and run nothing";

#[derive(Default)]
pub struct Options {
    pub filters: Vec<String>,
    pub format: Format,
    pub scenes: Vec<PathBuf>,
    pub steps: Option<NonZero<usize>>,
    pub rounds: Option<NonZero<usize>>,
    pub limit: Option<NonZero<u32>>,
    pub models: Vec<PathBuf>,
    pub save: Option<PathBuf>,
}

impl Options {
    /// `None` asks for help.
    pub fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Option<Self>> {
        let mut options = Self::default();
        while let Some(argument) = arguments.next() {
            let mut value = || arguments.next().ok_or(format!("{argument} needs a value"));
            match argument.as_str() {
                "--json" => options.format = Format::Json,
                "--markdown" => options.format = Format::Markdown,
                "--scene" => options.scenes.push(value()?.into()),
                "--steps" => options.steps = Some(count(&argument, &value()?)?),
                "--rounds" => options.rounds = Some(count(&argument, &value()?)?),
                "--limit" => options.limit = Some(count(&argument, &value()?)?),
                "--model" => options.models.push(value()?.into()),
                "--save" => options.save = Some(value()?.into()),
                "-h" | "--help" => return Ok(None),
                _ if !argument.starts_with('-') => options.filters.push(argument),
                _ => return Err(format!("unexpected argument `{argument}`\n{USAGE}").into()),
            }
        }
        Ok(Some(options))
    }
}

fn count<T: FromStr>(option: &str, text: &str) -> Result<T> {
    text.parse().map_err(|_| format!("{option} needs a whole number above 0, not `{text}`").into())
}
