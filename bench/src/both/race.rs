//! `race/*`: a whole run of a scene in every library, step by step, with its quality.

use std::hint::black_box;
use std::path::Path;

use cpu_time::ThreadTime;
use serde_json::{Value, json};

use super::ours::{Vector, World};
use super::referee::{Quality, Referee};
use super::simulation::{CAROM, Library, PEERS, Setup};
use super::{OPTIONAL_PEERS, SceneFile, jointed_scenes, parts, race_scenes};
use crate::Result;
use crate::harness::Bench;
use crate::report::{Row, Unit};

pub const ROUNDS: usize = 3;

const USUAL_SETUPS: &[Setup] = &[Setup::Defaults, Setup::Tuned, Setup::Bullets];

/// The steps of a scene file, as in `carom run`.
const DEFAULT_STEPS: usize = 600;

pub struct Race {
    pub world: World,
    pub steps: usize,
    /// The place of a kinematic body in the world's order, and its position at each time.
    pub driven: Option<(usize, Schedule)>,
    /// Steps, from 0, and the weightless bodies that get their weight before them.
    pub released: Vec<(usize, usize)>,
}

type Schedule = fn(f32) -> Vector;

/// A name, and what makes that race.
pub type Entry = (&'static str, fn() -> Result<Race>);

impl Race {
    pub fn new(world: World, steps: usize) -> Self {
        Self { world, steps, driven: None, released: Vec::new() }
    }

    /// The kinematic body, and its velocity in a step.
    pub fn drive(&self, step: usize) -> Option<(usize, Vector)> {
        let ((body, position), timestep) = (self.driven?, self.world.timestep());
        let [from, to] = [step, step + 1].map(|step| position(step as f32 * timestep));
        Some((body, (to - from) / timestep))
    }

    /// The bodies that get their weight before a step.
    pub fn releases(&self, step: usize) -> impl Iterator<Item = usize> {
        self.released.iter().filter(move |own| own.0 == step).map(|own| own.1)
    }
}

pub fn races() -> impl Iterator<Item = &'static Entry> {
    race_scenes::RACES.iter().chain(jointed_scenes::RACES)
}

pub fn run(bench: &mut Bench) -> Result<()> {
    for (name, race) in races() {
        let workload = format!("race/{name}");
        if bench.wants(&workload) {
            compare(bench, &workload, race()?)?;
        }
    }
    Ok(())
}

pub fn run_world(bench: &mut Bench, workload: &str, world: World) -> Result<()> {
    compare(bench, workload, Race::new(world, DEFAULT_STEPS))
}

pub fn save(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    for (name, race) in races() {
        let Race { world, steps, released, .. } = race()?;
        let (scene, path) = (SceneFile::new(world), folder.join(name.replace('/', "-") + ".json"));
        if released.is_empty() {
            scene.save(&path)?;
        } else {
            let mut keys: Value = serde_json::from_str(&scene.to_json()?)?;
            for (step, body) in released {
                keys["bodies"][body]["actions"] =
                    json!([{"step": step + 1, "set_gravity_scale": 1}]);
            }
            carom_scene::Scene::parse(keys.to_string(), folder)?.save(&path)?;
        }
        println!("{}: {steps} steps", path.display());
    }
    Ok(())
}

/// Gives a row for each peer that can hold the scene.
pub fn compare(bench: &mut Bench, workload: &str, mut race: Race) -> Result<()> {
    let options = bench.options;
    race.steps = options.steps.map_or(race.steps, |steps| steps.get());
    let limit = options.limit.map_or(f64::INFINITY, |seconds| seconds.get().into());

    let mut runs = vec![Run::new(CAROM, Setup::Defaults)];
    let usual = PEERS.iter().map(|&peer| (peer, USUAL_SETUPS));
    for (peer, setups) in usual.chain(OPTIONAL_PEERS.iter().copied()) {
        let setups = setups.iter().copied().filter(|&setup| applies(setup, &race.world));
        match (peer.copy)(&race.world, Setup::Defaults) {
            Ok(_) => runs.extend(setups.map(|setup| Run::new(peer, setup))),
            Err(what) => {
                eprintln!("{workload}: {} is left out, since the scene has {what}", peer.name)
            }
        }
    }
    if runs.len() == 1 {
        return Err(format!("{workload}: no peer can hold the scene").into());
    }
    for _ in 0..options.rounds.map_or(ROUNDS, |rounds| rounds.get()) {
        runs.iter_mut().try_for_each(|run| run.round(&race, limit))?;
    }
    for setups in runs[1..].chunk_by(|a, b| a.library.name == b.library.name) {
        bench.report.add(row(workload, &race, &runs[0], setups));
    }
    Ok(())
}

/// Whether a set-up can make a difference to a peer in this world.
fn applies(setup: Setup, world: &World) -> bool {
    match setup {
        Setup::Tuned => parts::has_composites(world),
        Setup::Bullets => world.bodies().any(|body| parts::is_fast(world, body)),
        _ => true,
    }
}

/// Each of the peer's figures is the best among its set-ups.
fn row(workload: &str, race: &Race, carom: &Run, setups: &[Run]) -> Row {
    let furthest = setups.iter().map(|run| run.seconds.len()).max().unwrap_or(0);
    let best = |figure: fn(&Run) -> f64| {
        let finished = setups.iter().filter(|run| run.seconds.len() == furthest);
        [figure(carom), finished.map(figure).fold(f64::INFINITY, f64::min)]
    };
    let mut figures = Vec::new();
    let mut add =
        |names: [&'static str; 2], figure| figures.extend(names.into_iter().zip(best(figure)));
    add(["carom_worst", "peer_worst"], |run| 1e3 * run.worst());
    add(["carom_leaks", "peer_leaks"], |run| run.quality.leaks as f64);
    add(["carom_overlap_mm", "peer_overlap_mm"], |run| {
        (1e3 * run.quality.deepest_overlap).round().into()
    });
    if race.world.joint_count() > 0 {
        add(["carom_gap_mm", "peer_gap_mm"], |run| (1e3 * run.quality.widest_gap).into());
    }
    figures.push(("held_percent", 100.0 * carom.quality.held));

    let steps = [("carom_stopped_at", carom.seconds.len()), ("peer_stopped_at", furthest)];
    let stopped = steps.into_iter().filter(|&(_, steps)| steps < race.steps);
    let [ours, theirs] = best(|run| run.quality.driven);
    if theirs > 0.0 && stopped.clone().count() == 0 {
        // A peer's kinematic bodies keep their schedule whatever they crush.
        figures.push(("lag_percent", (1e3 * (1.0 - ours / theirs)).round().max(0.0) / 10.0));
    }
    figures.extend(stopped.map(|(name, steps)| (name, steps as f64)));
    let (workload, peer) = (workload.to_owned(), setups[0].library.name);
    Row { workload, peer, unit: Unit::Milliseconds, seconds: best(Run::mean), figures }
}

/// One library's runs of a race, under one set-up.
struct Run {
    library: Library,
    setup: Setup,
    /// The runs repeat exactly, so each step has the best of its times.
    seconds: Vec<f64>,
    quality: Quality,
}

impl Run {
    fn new(library: Library, setup: Setup) -> Self {
        Self { library, setup, seconds: Vec::new(), quality: Quality::default() }
    }

    /// The first round is judged between its steps, and stops after `limit` seconds of them.
    fn round(&mut self, race: &Race, limit: f64) -> Result<()> {
        let is_first = self.seconds.is_empty();
        if !is_first && self.seconds.len() < race.steps {
            return Ok(());
        }
        let mut simulation = (self.library.copy)(&race.world, self.setup)?;
        let mut referee = is_first.then(|| Referee::new(&race.world)).transpose()?;
        let mut total = 0.0;
        for step in 0..race.steps {
            if let Some((body, velocity)) = race.drive(step) {
                simulation.set_velocity(body, velocity)?;
            }
            race.releases(step).try_for_each(|body| simulation.release(body))?;
            let start = ThreadTime::now();
            match is_first {
                true => black_box(&mut simulation).step_traced(),
                false => black_box(&mut simulation).step(),
            }
            let seconds = start.elapsed().as_secs_f64();
            let Some(referee) = &mut referee else {
                self.seconds[step] = self.seconds[step].min(seconds);
                continue;
            };
            self.seconds.push(seconds);
            referee.watch(&*simulation)?;
            total += seconds;
            if total > limit {
                break;
            }
        }
        simulation.check()?;
        self.quality = referee.map_or(Ok(self.quality), Referee::finish)?;
        Ok(())
    }

    fn mean(&self) -> f64 {
        self.seconds.iter().sum::<f64>() / self.seconds.len() as f64
    }

    /// The first step, which builds a library's trees and pairs, counts only if it stands alone.
    fn worst(&self) -> f64 {
        self.seconds[1..].iter().copied().reduce(f64::max).unwrap_or(self.seconds[0])
    }
}
