//! `step/*`: whole steps of a world, beside the peers.

use super::scenes::{self, Scene, State};
use super::worlds::{CaromWorld, RapierWorld};
use super::{DIM, c_peer};
use crate::Result;
use crate::race::{Answer, Bench, Entrant, Unit};

/// A library's world.
pub trait Simulation: Sized {
    const NAME: &'static str;

    fn new(scene: &Scene) -> Result<Self>;
    fn step(&mut self);
    /// In the order of the scene's parts.
    fn states(&self) -> Vec<State>;
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let workload = format!("step/balls/{DIM}d");
    if bench.wants(&workload) {
        let scenes = [scenes::balls(5000)];
        let entrants = vec![
            afresh::<CaromWorld>(&scenes),
            afresh::<RapierWorld>(&scenes),
            afresh::<c_peer::World>(&scenes),
        ];
        bench.race(&workload, Unit::Milliseconds, entrants)?;
    }
    let workload = format!("step/bullets/{DIM}d");
    if bench.wants(&workload) {
        let scenes = [
            scenes::shots_at_plates(true),
            scenes::shots_at_plates(false),
            scenes::shots_head_on(),
            scenes::bars(),
        ];
        let entrants = vec![afresh::<CaromWorld>(&scenes), afresh::<RapierWorld>(&scenes)];
        bench.race(&workload, Unit::Milliseconds, entrants)?;
    }
    let workload = format!("step/shatter/{DIM}d");
    if bench.wants(&workload) {
        let scenes = [scenes::shattered()];
        let entrants = vec![afresh::<CaromWorld>(&scenes), afresh::<RapierWorld>(&scenes)];
        bench.race(&workload, Unit::Milliseconds, entrants)?;
    }
    let workload = if DIM == 2 { "step/pyramid" } else { "step/pile" };
    if bench.wants(workload) {
        let scene = if DIM == 2 { scenes::pyramid() } else { scenes::pile() };
        let entrants = vec![
            settled::<CaromWorld>(&scene)?,
            settled::<RapierWorld>(&scene)?,
            settled::<c_peer::World>(&scene)?,
        ];
        bench.race(workload, Unit::Milliseconds, entrants)?;
    }
    Ok(())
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
fn settled<'a, S: Simulation + 'a>(scene: &'a Scene) -> Result<Entrant<'a, Sunk>> {
    let mut world = S::new(scene)?;
    (0..scene.untimed_steps).for_each(|_| world.step());
    Ok(Entrant::new(S::NAME, move |stopwatch| {
        stopwatch.time(scene.timed_steps, || (0..scene.timed_steps).for_each(|_| world.step()));
        let states = world.states();
        let drops = scene.parts.iter().zip(&states).map(|(part, now)| part.position - now.position);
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
pub fn afresh<S: Simulation>(scenes: &[Scene]) -> Entrant<'_, Leaks> {
    Entrant::new(S::NAME, move |stopwatch| {
        let mut leaks = 0;
        for scene in scenes {
            let mut world = S::new(scene)?;
            (0..scene.untimed_steps).for_each(|_| world.step());
            stopwatch.time(scene.timed_steps, || (0..scene.timed_steps).for_each(|_| world.step()));
            leaks += (scene.leaks)(&world.states());
        }
        Ok(Leaks(leaks))
    })
}
