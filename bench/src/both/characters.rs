//! `characters`: a thousand that are put down on one spot, beside a thousand that stand apart.

use super::DIM;
use super::ours::{Body, Shape, Vector, World};
use super::step::Leaks;
use crate::Result;
use crate::harness::{Bench, Entrant};
use crate::report::Unit;

const COUNT: usize = 1000;
const STEPS: usize = 300;

pub fn run(bench: &mut Bench) -> Result<()> {
    let workload = format!("characters/{DIM}d");
    if bench.wants(&workload) {
        let entrants = vec![entrant("carom", 0.0), entrant("apart", 1.5)];
        bench.race(&workload, Unit::Milliseconds, entrants)?;
    }
    Ok(())
}

/// Capsules on a floor, in a row or a square of this `pitch`. One that is under the floor is a leak.
fn entrant<'a>(name: &'static str, pitch: f32) -> Entrant<'a, Leaks> {
    Entrant::new(name, move |stopwatch| {
        let mut world = World::builder().gravity(-10.0 * Vector::Y).build()?;
        let floor = Shape::cuboid(Vector::splat(2000.0).with_y(0.5))?;
        world.add(Body::fixed(floor).at(-0.5 * Vector::Y))?;
        let figure = Shape::capsule(0.3 * Vector::Y, 1.3 * Vector::Y, 0.3)?;
        let side = if DIM == 2 { COUNT } else { COUNT.isqrt() };
        for index in 0..COUNT {
            let site = [index % side, 0, index / side].map(|tick| pitch * tick as f32);
            world.add(Body::character(&figure).at(Vector::from_slice(&site)))?;
        }
        stopwatch.time(STEPS, || (0..STEPS).for_each(|_| _ = world.step()));
        Ok(Leaks(world.bodies().skip(1).filter(|body| body.position().y < -0.1).count()))
    })
}
