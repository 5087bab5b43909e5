//! `snapshot`: a pile to bytes and back.

use super::ours::{Vector, World};
use super::scenes;
use crate::Result;
use crate::harness::{Answer, Bench, Entrant};
use crate::report::Unit;

const BODIES: usize = 1000;
const COPIES: usize = 20;

struct Copied {
    bytes: usize,
    /// Whether the copy and the original are alike after a few more steps.
    is_exact: bool,
}

impl Answer for Copied {
    fn compare(&self, peer: &Self) -> Result<Vec<(&'static str, usize)>> {
        match self.is_exact {
            true => Ok(vec![
                ("bytes", self.bytes),
                ("peer_bytes", peer.bytes),
                ("peer_exact", peer.is_exact.into()),
            ]),
            false => Err("carom's copy parts from the original".into()),
        }
    }
}

pub fn run(bench: &mut Bench) -> Result<()> {
    if !bench.wants("snapshot") {
        return Ok(());
    }
    let scene = scenes::pile(BODIES);
    let (start, steps) = (scene.world()?, scene.untimed_steps);
    let entrants = [
        ours(start.clone(), steps),
        #[cfg(feature = "peers")]
        rapier(&start, steps)?,
    ];
    bench.race("snapshot", Unit::Milliseconds, entrants.into())
}

fn ours<'a>(mut world: World, steps: usize) -> Entrant<'a, Copied> {
    (0..steps).for_each(|_| _ = world.step());
    let shapes = world.shapes();
    Entrant::new("carom", move |stopwatch| {
        let copy = || World::from_bytes_with(&world.to_bytes_without(&shapes), &shapes);
        stopwatch.time(COPIES, || (0..COPIES).try_for_each(|_| copy().map(drop)))?;
        let (bytes, mut copy) = (world.to_bytes_without(&shapes).len(), copy()?);
        let later = |world: &mut World| -> Vec<Vector> {
            (0..5).for_each(|_| _ = world.step());
            world.bodies().map(|body| body.position()).collect()
        };
        Ok(Copied { bytes, is_exact: later(&mut copy) == later(&mut world) })
    })
}

#[cfg(feature = "peers")]
fn rapier<'a>(start: &World, steps: usize) -> Result<Entrant<'a, Copied>> {
    use super::rapier::prelude::PhysicsWorld;

    let mut world = super::rapier_world::build(start, super::Setup::Defaults)?.world;
    (0..steps).for_each(|_| _ = world.step());
    Ok(Entrant::new("rapier", move |stopwatch| {
        let copy = || bincode::deserialize::<PhysicsWorld>(&bincode::serialize(&world)?);
        stopwatch.time(COPIES, || (0..COPIES).try_for_each(|_| copy().map(drop)))?;
        let (bytes, mut copy) = (bincode::serialize(&world)?.len(), copy()?);
        let later = |world: &mut PhysicsWorld| -> Vec<_> {
            (0..5).for_each(|_| _ = world.step());
            world.bodies.iter().map(|(_, body)| body.translation().to_array()).collect()
        };
        Ok(Copied { bytes, is_exact: later(&mut copy) == later(&mut world) })
    }))
}
