//! `carom run`.

mod json;
mod summary;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use carom_scene::{Scene, Simulation, Step};
use carom_text::{Inputs, Printable, place_of};
use carom_view::Demo;
use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::failure::{Failure, Result};

const DEFAULT_STEPS: u64 = 600;
/// More than any machine has cores for; each thread takes a stack.
const MOST_THREADS: i64 = 1024;

const EXAMPLES: &str = "\
Examples:
  carom run demo:bullets --threads 1
  carom run level.json --steps 120 --every 10 --json
  carom run level.json --steps 120 --save level.snapshot
  carom run bug.replay";

#[derive(clap::Args)]
#[command(after_help = format!("{EXAMPLES}\n\n{}", crate::view::demo_list()))]
pub(crate) struct Arguments {
    /// A scene file, a snapshot, a replay, or demo:NAME
    scene: PathBuf,
    /// How many steps to take [default: 600, or all those of a replay]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Report after every K-th step, as well as after the last
    #[arg(long, value_name = "K", value_parser = value_parser!(u64).range(1..))]
    every: Option<u64>,
    /// How many threads to use; the result is the same for any number [default: all cores]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// Print every body and event as JSON lines, in place of a summary
    #[arg(long)]
    json: bool,
    /// Write a snapshot after the last step. It leaves out a demo's rules
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write a replay of the whole run
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl Arguments {
    /// A scene with no options.
    pub(crate) fn of(scene: &str) -> Self {
        let (steps, every, threads, json, save, record) = Default::default();
        Self { scene: scene.into(), steps, every, threads, json, save, record }
    }
}

enum Source {
    File(Scene),
    Demo(Demo),
}

impl Source {
    fn simulation(&mut self) -> &mut dyn Simulation {
        match self {
            Self::File(scene) => scene.simulation(),
            Self::Demo(demo) => demo.simulation(),
        }
    }
}

/// One way to print a run, which is cut into stretches by `--every`.
trait Printer {
    /// Starts the stretch that ends with step `last`.
    fn open(&mut self, last: u64) -> io::Result<()>;
    fn step(&mut self, step: Step<'_>, took: Duration) -> io::Result<()>;
    fn close(&mut self, simulation: &dyn Simulation) -> io::Result<()>;
}

pub(crate) fn main(arguments: &Arguments, out: &mut (impl Write + Send)) -> Result {
    // To rayon, no threads means as many as there are cores.
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.map_or(0, usize::from));
    let pool =
        pool.build().map_err(|error| Failure::Message(format!("cannot start threads: {error}")))?;
    pool.install(|| {
        let source = &mut open(arguments)?;
        if !source.simulation().is_exact() {
            warn(arguments, "comes from another release, so its contacts are measured anew and it will not go on bit for bit");
        }
        if arguments.record.is_some() {
            source.simulation().start_recording();
        }
        if arguments.json {
            play(arguments, source, &mut json::Lines::new(out))?;
        } else {
            let mut summary = summary::Summary::new(arguments, source.simulation(), out)?;
            play(arguments, source, &mut summary)?;
            summary.finish(source.simulation())?;
        }
        let simulation = source.simulation();
        arguments.save.iter().try_for_each(|file| simulation.save_snapshot(file))?;
        Ok(arguments.record.iter().try_for_each(|file| simulation.save_replay(file))?)
    })
}

/// It refuses, before any step, to write over what it has read, or twice to one file.
fn open(arguments: &Arguments) -> Result<Source> {
    if let (Some(save), Some(record)) = (&arguments.save, &arguments.record)
        && place_of(save) == place_of(record)
    {
        let problem = "is the replay too; choose another name";
        return Err(Failure::WrongCall(format!("{}: {problem}", save.display())));
    }
    if let Some(demo) = Demo::open(&arguments.scene) {
        return Ok(Source::Demo(demo?));
    }
    let (scene, inputs) = Inputs::of(|| Scene::open(&arguments.scene));
    for file in arguments.save.iter().chain(&arguments.record) {
        let refusal = |error| Failure::Message(format!("{}: {error}", file.display()));
        inputs.protect(file).map_err(refusal)?;
    }
    Ok(Source::File(scene?))
}

fn warn(arguments: &Arguments, problem: &str) {
    writeln!(io::stderr(), "warning: {} {problem}", Printable(arguments.scene.display())).ok();
}

fn play(arguments: &Arguments, source: &mut Source, printer: &mut impl Printer) -> Result {
    let steps = arguments.steps.or(source.simulation().recorded_steps()).unwrap_or(DEFAULT_STEPS);
    let (progress, mut done) = (progress_bar(arguments, steps), source.simulation().step_count());
    let (end, every) = (done.saturating_add(steps), arguments.every.unwrap_or(u64::MAX));
    loop {
        // A run that goes on from a snapshot reports where the unbroken one would have.
        let last = (done / every + 1).saturating_mul(every).min(end);
        printer.open(last)?;
        for _ in done..last {
            if let Source::Demo(demo) = source {
                demo.apply_rules()?;
            }
            let start = Instant::now();
            let mut step = source.simulation().step();
            step.refusal.take().map_or(Ok(()), Err)?;
            printer.step(step, start.elapsed())?;
            progress.inc(1);
        }
        if last == end && source.simulation().finish_replay() == Some(false) {
            warn(arguments, "ends in another state than was recorded; was that another release?");
        }
        printer.close(source.simulation())?;
        done = last;
        if done == end {
            return Ok(());
        }
    }
}

/// It draws only if standard error is a terminal, and clears itself when dropped.
fn progress_bar(arguments: &Arguments, steps: u64) -> ProgressBar {
    let prints_as_it_goes = arguments.json || arguments.every.is_some();
    if prints_as_it_goes && io::stdout().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{wide_bar} step {pos} of {len}, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear)
}
