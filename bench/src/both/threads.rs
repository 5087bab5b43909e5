//! `threads/*`: each race on two threads against one, and the serial share of each stage.

use carom::Stage;

use super::ours::Trace;
use super::race::{ROUNDS, Race, races};
use crate::Result;
use crate::harness::Bench;
use crate::report::{Row, Unit};

const STAGES: [(Stage, &str); 6] = [
    (Stage::Contacts, "serial_contacts"),
    (Stage::Solver, "serial_solver"),
    (Stage::Candidates, "serial_candidates"),
    (Stage::Certify, "serial_certify"),
    (Stage::Impacts, "serial_impacts"),
    (Stage::Commit, "serial_commit"),
];

/// The seconds of each stage in one step.
type Times = [f64; STAGES.len()];

pub fn run(bench: &mut Bench) -> Result<()> {
    for (name, race) in races() {
        let workload = format!("threads/{name}");
        if !bench.wants(&workload) {
            continue;
        }
        let race = race()?;
        let steps = bench.options.steps.map_or(race.steps, |steps| steps.get());
        let mut best = [(); 2].map(|()| vec![[f64::INFINITY; STAGES.len()]; steps]);
        for _ in 0..bench.options.rounds.map_or(ROUNDS, |rounds| rounds.get()) {
            if round(&race, 1, &mut best[0])? != round(&race, 2, &mut best[1])? {
                return Err(format!("{workload}: two threads give other bits than one").into());
            }
        }
        let mean = |steps: Vec<Times>| -> Times {
            let sum = |stage: usize| steps.iter().map(|own| own[stage]).sum::<f64>();
            std::array::from_fn(|stage| sum(stage) / steps.len() as f64)
        };
        bench.report.add(row(workload, best.map(mean)));
    }
    Ok(())
}

/// Keeps each stage's best time in each step. Returns the hash of the last state.
fn round(race: &Race, threads: usize, best: &mut [Times]) -> Result<u64> {
    let (mut world, mut trace) = (race.world.clone(), Trace::default());
    let bodies: Vec<_> = world.bodies().map(|body| body.id()).collect();
    rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| {
        for (step, best) in best.iter_mut().enumerate() {
            if let Some((body, velocity)) = race.drive(step) {
                world.body_mut(bodies[body])?.set_velocity(velocity)?;
            }
            for body in race.releases(step) {
                world.body_mut(bodies[body])?.set_gravity_scale(1.0)?;
            }
            world.step_traced(&mut trace);
            for ((stage, _), best) in STAGES.iter().zip(best) {
                let took = trace.stages().filter(|own| own.0 == *stage);
                *best = best.min(took.map(|own| own.1.as_secs_f64()).sum());
            }
        }
        carom::Result::Ok(())
    })?;
    Ok(world.state_hash())
}

fn row(workload: String, [one, two]: [Times; 2]) -> Row {
    // Two threads take `s + (1 - s) / 2` of the time (Karp and Flatt, 1990).
    let serial = |one: f64, two: f64| (2.0 * two / one - 1.0).clamp(0.0, 1.0);
    let seconds = [two, one].map(|own| own.iter().sum::<f64>());
    let whole = serial(seconds[1], seconds[0]);
    let amdahl = |cores: f64| (100.0 / (whole + (1.0 - whole) / cores)).round() / 100.0;
    let stages = STAGES.iter().zip(one.into_iter().zip(two));
    let shares = stages.map(|(&(_, name), (one, two))| (name, serial(one, two)));
    let mut figures: Vec<_> = shares
        .chain([("serial", whole)])
        .map(|(name, own)| (name, (100.0 * own).round()))
        .collect();
    figures.extend([("gain_on_8", amdahl(8.0)), ("gain_on_16", amdahl(16.0))]);
    Row { workload, peer: "1 thread", unit: Unit::Milliseconds, seconds, figures }
}
