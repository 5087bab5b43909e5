//! `carom run`.

mod arguments;
mod json;
mod printer;
mod summary;

use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use carom_scene::{Scene, Simulation};
use carom_text::{Inputs, Printable};
use carom_view::Demo;
use indicatif::ProgressBar;

pub(crate) use self::arguments::Arguments;
use self::printer::Printer;
use crate::failure::{Failure, Result};
use crate::outputs::Outputs;
use crate::terminal;

const DEFAULT_STEPS: u64 = 600;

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
    let outputs = Outputs([arguments.save.as_deref(), arguments.record.as_deref()]);
    outputs.check_distinct("replay").map_err(Failure::WrongCall)?;
    if let Some(demo) = Demo::open(&arguments.scene) {
        return Ok(Source::Demo(demo?));
    }
    let (scene, inputs) = Inputs::of(|| Scene::open(&arguments.scene));
    outputs.check_unread(&inputs).map_err(Failure::Message)?;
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

fn progress_bar(arguments: &Arguments, steps: u64) -> ProgressBar {
    let prints_as_it_goes = arguments.json || arguments.every.is_some();
    if prints_as_it_goes && io::stdout().is_terminal() {
        return ProgressBar::hidden();
    }
    terminal::progress_bar("step", steps)
}
