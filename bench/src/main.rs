//! Times carom against its peers on the same seeded data, once their answers agree.

// Without the peers the workloads are only type-checked, and what serves the peers lies idle.
#![cfg_attr(not(feature = "peers"), allow(dead_code, unused_imports))]

#[cfg(feature = "workloads")]
mod d2;
#[cfg(feature = "workloads")]
mod d3;
#[cfg(feature = "workloads")]
mod harness;
#[cfg(not(feature = "peers"))]
mod launch;
#[cfg(feature = "workloads")]
mod memory;
#[cfg(feature = "workloads")]
mod options;
#[cfg(feature = "workloads")]
mod report;
#[cfg(feature = "workloads")]
mod sprite;

#[cfg(all(
    feature = "peers",
    any(
        all(feature = "jolt", not(feature = "link-jolt")),
        all(feature = "physx", not(feature = "link-physx"))
    )
))]
compile_error!("Jolt and PhysX are built under `peers.toml`: leave out the feature `peers`");

use std::error::Error;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> ExitCode {
    #[cfg(feature = "peers")]
    let outcome = run().map(|()| ExitCode::SUCCESS);
    #[cfg(not(feature = "peers"))]
    let outcome = launch::with_peers();
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

#[cfg(feature = "workloads")]
fn run() -> Result<()> {
    use carom_scene::Scene;

    let Some(options) = options::Options::parse(std::env::args().skip(1))? else {
        println!("{}", options::USAGE);
        return Ok(());
    };
    if let Some(folder) = &options.save {
        d2::race::save(folder)?;
        return d3::race::save(folder);
    }
    let mut bench = harness::Bench::new(&options);
    rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(|| {
        if options.models.is_empty() && options.scenes.is_empty() {
            d2::run(&mut bench)?;
            d3::run(&mut bench)?;
            sprite::run(&mut bench)?;
        }
        for path in &options.scenes {
            let workload = format!("race/{}", path.file_stem().unwrap_or_default().display());
            match Scene::open(path)? {
                _ if !bench.wants(&workload) => {}
                Scene::D2(scene) => d2::race::run_world(&mut bench, &workload, scene.world)?,
                Scene::D3(scene) => d3::race::run_world(&mut bench, &workload, scene.world)?,
            }
        }
        options.models.iter().try_for_each(|model| d3::run_model(&mut bench, model))
    })?;
    bench.finish()
}
