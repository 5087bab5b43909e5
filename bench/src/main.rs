//! Times carom against its peers on the same seeded data, once their answers agree.

#[cfg(feature = "peers")]
mod d2;
#[cfg(feature = "peers")]
mod d3;
#[cfg(not(feature = "peers"))]
mod launch;
#[cfg(feature = "peers")]
mod memory;
#[cfg(feature = "peers")]
mod race;
#[cfg(feature = "peers")]
mod sprite;

use std::error::Error;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> ExitCode {
    #[cfg(feature = "peers")]
    let outcome = run();
    #[cfg(not(feature = "peers"))]
    let outcome = launch::with_peers();
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

#[cfg(feature = "peers")]
fn run() -> Result<ExitCode> {
    const USAGE: &str = "usage: carom-bench [FILTER] [--json] [--model FILE]...
Runs the workloads whose name contains FILTER. --json prints a line for each workload and peer.
--model runs rays, shots and moving copies on a glTF, OBJ or STL file, in place of the rest.";

    let (mut filter, mut json, mut models) = (None, false, Vec::<std::path::PathBuf>::new());
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--json" => json = true,
            "--model" => models.push(arguments.next().ok_or("--model needs a file")?.into()),
            "-h" | "--help" => {
                println!("{USAGE}");
                return Ok(ExitCode::SUCCESS);
            }
            _ if filter.is_none() && !argument.starts_with('-') => filter = Some(argument),
            _ => return Err(format!("unexpected argument `{argument}`\n{USAGE}").into()),
        }
    }
    let mut bench = race::Bench::new(filter.unwrap_or_default(), json);
    rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(|| {
        if models.is_empty() {
            d2::run(&mut bench)?;
            d3::run(&mut bench)?;
            sprite::run(&mut bench)?;
        }
        models.iter().try_for_each(|model| d3::run_model(&mut bench, model))
    })?;
    bench.finish()
}
