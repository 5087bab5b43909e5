//! `step/*`: whole steps of a world, beside the peers.

use super::DIM;
use super::race::{self, Race};
use super::scenes::{self, Scene};
use super::simulation::{CAROM, Library, PEERS, Setup};
use crate::Result;
use crate::harness::{Answer, Bench, Entrant, Stopwatch};
use crate::report::Unit;

const MOST_CCD_SUBSTEPS: usize = 16;

pub fn run(bench: &mut Bench) -> Result<()> {
    let libraries = || [CAROM].into_iter().chain(PEERS.iter().copied());
    let workload = format!("step/balls/{DIM}d");
    if bench.wants(&workload) {
        let scenes = [scenes::balls(5000)];
        let entrants = libraries().map(|library| afresh(library, &scenes));
        bench.race(&workload, Unit::Milliseconds, entrants.collect())?;
    }
    let workload = format!("step/bullets/{DIM}d");
    if bench.wants(&workload) {
        let scenes = [
            scenes::shots_at_plates(true),
            scenes::shots_at_plates(false),
            scenes::shots_head_on(),
            scenes::bars(),
        ];
        // Of the peers, only rapier has a way to stop two shots that meet head on.
        let rapier = PEERS.iter().filter(|peer| peer.name == "rapier");
        let entrants = [&CAROM].into_iter().chain(rapier).map(|&library| {
            let setups = scenes.iter().map(|scene| cheapest_safe_setup(library, scene));
            Ok(afresh_under(library, setups.collect::<Result<_>>()?, &scenes))
        });
        bench.race(&workload, Unit::Milliseconds, entrants.collect::<Result<_>>()?)?;
    }
    let workload = format!("step/shatter/{DIM}d");
    if bench.wants(&workload) {
        whole_run(bench, &workload, &scenes::shattered())?;
    }
    if DIM == 2 && bench.wants("step/pyramid") {
        let scene = scenes::pyramid();
        let entrants =
            libraries().map(|library| settled(library, &scene)).collect::<Result<_>>()?;
        bench.race("step/pyramid", Unit::Milliseconds, entrants)?;
    }
    if DIM == 3 && bench.wants("step/pile") {
        whole_run(bench, "step/pile", &scenes::pile(2000))?;
    }
    Ok(())
}

fn whole_run(bench: &mut Bench, workload: &str, scene: &Scene) -> Result<()> {
    race::compare(
        bench,
        workload,
        Race::new(scene.world()?, scene.untimed_steps + scene.timed_steps),
    )
}

/// How far a stack has come down, on average, in millimetres.
struct Sunk(usize, Leaks);

impl Answer for Sunk {
    fn compare(&self, peer: &Self) -> Result<Vec<(&'static str, usize)>> {
        self.1.compare(&peer.1)?;
        Ok(vec![("carom_sunk_mm", self.0), ("peer_sunk_mm", peer.0)])
    }
}

/// Settles a scene once, and times further steps of it in each round.
fn settled(library: Library, scene: &Scene) -> Result<Entrant<'_, Sunk>> {
    let mut world = (library.copy)(&scene.world()?, Setup::Defaults)?;
    (0..scene.untimed_steps).for_each(|_| world.step());
    Ok(Entrant::new(library.name, move |stopwatch| {
        stopwatch.time(scene.timed_steps, || (0..scene.timed_steps).for_each(|_| world.step()));
        let states = world.states();
        let drops =
            scene.parts.iter().zip(&states).map(|(part, now)| part.position - now.pose.position);
        let sunk = 1000.0 * drops.map(|drop| drop.y).sum::<f32>() / states.len() as f32;
        Ok(Sunk(sunk.round() as usize, Leaks((scene.leaks)(&states))))
    }))
}

/// Worlds of many bounces soon differ in every detail, so the answer is that nothing got through.
pub struct Leaks(pub usize);

impl Answer for Leaks {
    fn compare(&self, peer: &Self) -> Result<Vec<(&'static str, usize)>> {
        match self.0 {
            0 => Ok(vec![("carom_leaks", 0), ("peer_leaks", peer.0)]),
            leaks => Err(format!("carom has {leaks} leaks").into()),
        }
    }
}

/// Makes the scenes anew in each round. The time is that of the mean step of all the scenes.
pub fn afresh(library: Library, scenes: &[Scene]) -> Entrant<'_, Leaks> {
    afresh_under(library, vec![Setup::Defaults; scenes.len()], scenes)
}

fn afresh_under(library: Library, setups: Vec<Setup>, scenes: &[Scene]) -> Entrant<'_, Leaks> {
    Entrant::new(library.name, move |stopwatch| {
        let leaks = scenes
            .iter()
            .zip(&setups)
            .map(|(scene, &setup)| play(library, setup, scene, stopwatch));
        Ok(Leaks(leaks.sum::<Result<_>>()?))
    })
}

/// The least of a library's settings against tunnelling under which it loses nothing, or else the most.
fn cheapest_safe_setup(library: Library, scene: &Scene) -> Result<Setup> {
    for setup in [Setup::Defaults, Setup::Bullets]
        .into_iter()
        .chain((1..MOST_CCD_SUBSTEPS).map(Setup::Thorough))
    {
        if play(library, setup, scene, &mut Stopwatch::default())? == 0 {
            return Ok(setup);
        }
    }
    Ok(Setup::Thorough(MOST_CCD_SUBSTEPS))
}

/// Counts the leaks.
fn play(library: Library, setup: Setup, scene: &Scene, stopwatch: &mut Stopwatch) -> Result<usize> {
    let mut world = (library.copy)(&scene.world()?, setup)?;
    (0..scene.untimed_steps).for_each(|_| world.step());
    stopwatch.time(scene.timed_steps, || (0..scene.timed_steps).for_each(|_| world.step()));
    Ok((scene.leaks)(&world.states()))
}
