//! `scale/*`: carom against itself, to show that cost grows with the work and no faster.

use super::DIM;
use super::ours::{Vector, World};
use super::scenes::{self, Form, Part, Scene, lattice};
use super::simulation::{CAROM, states};
use super::step::{Leaks, afresh};
use crate::harness::{Bench, Entrant};
use crate::report::Unit;
use crate::{Result, memory};

/// The aim for a body with no contacts.
const BYTES_FOR_A_BODY: f64 = 700.0;

/// A name, the name of what it is compared with, and the two scenes.
type Row = (&'static str, &'static str, fn() -> [Scene; 2]);

const ROWS: [Row; 5] = [
    ("size/100k", "10k", || [scenes::balls(100_000), scenes::balls(10_000)]),
    ("size/1M", "100k", || [scenes::balls(1_000_000), scenes::balls(100_000)]),
    ("asleep", "100 alone", || [among_sleepers(), scenes::balls(100)]),
    ("huge", "without", || [beside_a_giant(), scenes::balls(10_000)]),
    ("empty", "dense", || [scattered(), scenes::balls(10_000)]),
];

pub fn run(bench: &mut Bench) -> Result<()> {
    for (name, other, scenes) in ROWS {
        let workload = format!("scale/{name}/{DIM}d");
        if bench.wants(&workload) {
            let [ours, theirs] = &scenes();
            let entrants = vec![entrant("carom", ours, 1)?, entrant(other, theirs, 1)?];
            bench.race(&workload, Unit::Milliseconds, entrants)?;
        }
    }
    let workload = format!("scale/spot/{DIM}d");
    if bench.wants(&workload) {
        let [many, few] = [1000, 250].map(|count| [on_one_spot(count)]);
        let entrants = vec![afresh(CAROM, &many), afresh(CAROM, &few).named("250")];
        bench.race(&workload, Unit::Milliseconds, entrants)?;
    }
    let stack = if DIM == 2 { "pyramid" } else { "pile" };
    for name in [&format!("balls/{DIM}d"), stack] {
        let workload = format!("scale/threads/{name}");
        if bench.wants(&workload) {
            let scene = &match name {
                "pyramid" => scenes::pyramid(),
                "pile" => scenes::pile(2000),
                _ => scenes::balls(100_000),
            };
            let entrants = vec![entrant("carom", scene, 2)?, entrant("1 thread", scene, 1)?];
            bench.race(&workload, Unit::Milliseconds, entrants)?;
        }
    }
    let workload = format!("scale/memory/{DIM}d");
    if bench.wants(&workload) {
        let scene = scattered();
        let (bytes, world) = memory::kept_by(|| stepped(&scene, 2));
        let each = bytes as f64 / world?.body_count() as f64;
        bench.print(&workload, "aim", Unit::Bytes, [each, BYTES_FOR_A_BODY], &[]);
    }
    Ok(())
}

fn stepped(scene: &Scene, steps: usize) -> Result<World> {
    let mut world = scene.world()?;
    (0..steps).for_each(|_| _ = world.step());
    Ok(world)
}

/// Each round goes on from the last, for fewer steps the more bodies move.
fn entrant<'a>(name: &'static str, scene: &'a Scene, threads: usize) -> Result<Entrant<'a, Leaks>> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let movers = scene.parts.iter().filter(|part| part.velocity != Vector::ZERO).count();
    let most = (500_000 / movers.max(1)).max(1);
    let (untimed, timed) = (scene.untimed_steps.min(6 * most), scene.timed_steps.min(most));
    let mut world = pool.install(|| stepped(scene, untimed))?;
    Ok(Entrant::new(name, move |stopwatch| {
        pool.install(|| {
            stopwatch.time_by_clock(timed, || (0..timed).for_each(|_| _ = world.step()))
        });
        Ok(Leaks((scene.leaks)(&states(&world))))
    }))
}

/// 100 balls in their box, beside 100,000 that are at rest and fall asleep.
fn among_sleepers() -> Scene {
    let mut scene = Scene { untimed_steps: 45, ..scenes::balls(100) };
    let side = 1e5_f32.powf(1.0 / DIM as f32).ceil() as usize;
    let sleeper = |index| Part::new(Form::Ball(0.5), 2.0 * lattice(index, side, 0) + 20.0);
    scene.parts.extend((0..100_000).map(sleeper));
    scene
}

/// A moving ball 10 km across, whose bounding box holds all the small ones.
fn beside_a_giant() -> Scene {
    let mut scene = scenes::balls(10_000);
    let giant = Part::new(Form::Ball(5000.0), Vector::splat(4500.0));
    scene.parts.push(Part { velocity: Vector::X, ..giant });
    scene
}

/// The same balls, a hundred times as far apart on each axis, with no walls.
fn scattered() -> Scene {
    let mut scene = Scene { leaks: Box::new(|_| 0), ..scenes::balls(10_000) };
    scene.parts.retain(|part| !part.fixed);
    scene.parts.iter_mut().for_each(|part| part.position *= 100.0);
    scene
}

/// Balls that all start at one point, so that every one overlaps every other.
fn on_one_spot(count: usize) -> Scene {
    let mut scene = Scene { untimed_steps: 0, timed_steps: 30, ..scenes::balls(count) };
    for part in scene.parts.iter_mut().filter(|part| !part.fixed) {
        (part.position, part.velocity) = (Vector::ZERO, Vector::ZERO);
    }
    scene
}
