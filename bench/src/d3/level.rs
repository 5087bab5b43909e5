//! `step/level`: a swarm of shots in a level, against the cost of rays at the level alone.

use std::hint::black_box;

use super::ours::{Aabb, Body, Collider, Limits, Ray, Shape, Vector, World};
use super::random::Random;
use super::step::Leaks;
use crate::Result;
use crate::harness::{Bench, Entrant};
use crate::report::Unit;

const BALLS: usize = 10_000;
const WIDTH: f32 = 80.0;
const UNTIMED_STEPS: usize = 30;
const TIMED_STEPS: usize = 10;

/// The aim: a step costs no more than this many rays for each ball.
const RAYS: usize = 10;

pub fn run(bench: &mut Bench) -> Result<()> {
    if bench.wants("step/level") {
        race(bench, "step/level", cavern()?)?;
    }
    Ok(())
}

/// The model, scaled up if need be to the width of the cavern. The shots would not fit in a prop.
pub fn enlarged(model: Shape) -> Result<Shape> {
    let width = 2.0 * model.bounds(Vector::ZERO).half_extents().max_element();
    Ok(if width < WIDTH { model.scaled([WIDTH / width; 3])? } else { model })
}

/// Walls the level in, fills it with shots, and times both.
pub fn race(bench: &mut Bench, workload: &str, level: Shape) -> Result<()> {
    let room = level.bounds(Vector::ZERO).grown(1.0);
    let mut world = swarm(level.clone(), room)?;
    (0..UNTIMED_STEPS).for_each(|_| _ = world.step());
    let rays: Vec<_> = shots(&world).collect();

    let steps = Entrant::new("carom", |stopwatch| {
        stopwatch.time(TIMED_STEPS, || (0..TIMED_STEPS).for_each(|_| _ = world.step()));
        Ok(Leaks(shots(&world).filter(|shot| room.distance_to(shot.origin) > 0.0).count()))
    });
    let casts = Entrant::new("10 rays each", |stopwatch| {
        stopwatch.time(1, || {
            for &ray in rays.iter().cycle().take(RAYS * rays.len()) {
                _ = black_box(level.at(Vector::ZERO).cast_ray(ray, Limits::default()));
            }
        });
        Ok(Leaks(0))
    });
    bench.race(workload, Unit::Milliseconds, vec![steps, casts])
}

fn shots(world: &World) -> impl Iterator<Item = Ray> {
    let moving = world.bodies().filter(|body| body.velocity() != Vector::ZERO);
    moving.map(|body| Ray::new(body.position(), body.velocity()))
}

fn swarm(level: Shape, room: Aabb) -> Result<World> {
    let (mut world, mut random) = (World::builder().build()?, Random::new(5));
    let elastic = |shape: Shape| Collider::new(shape).friction(0.0).restitution(1.0);
    for axis in Vector::AXES {
        world.add(Body::fixed(elastic(Shape::half_space(axis)?)).at(room.min))?;
        world.add(Body::fixed(elastic(Shape::half_space(-axis)?)).at(room.max))?;
    }
    world.add(Body::fixed(elastic(level)))?;
    let ball = elastic(Shape::ball(0.05)?);
    for _ in 0..BALLS {
        let position = room.center() + random.vector(-0.95, 0.95) * room.half_extents();
        let velocity = random.direction() * random.between(100.0, 300.0);
        world.add(Body::dynamic(ball.clone()).at(position).velocity(velocity))?;
    }
    Ok(world)
}

/// A rolling floor and roof that are 20,000 triangles together.
fn cavern() -> Result<Shape> {
    const SIDE: u32 = 72;
    let corner = |index: u32| {
        let (x, z, is_roof) = (index % SIDE, index / SIDE % SIDE, index >= SIDE * SIDE);
        let [x, z] = [x, z].map(|place| WIDTH * place as f32 / (SIDE - 1) as f32);
        let swell = 5.0 * (0.3 * x).sin() * (0.23 * z).cos() + (1.3 * x + 0.9 * z).sin();
        Vector::new(x, if is_roof { 30.0 - swell } else { swell }, z)
    };
    let starts = (0..2 * SIDE * SIDE).filter(|i| i % SIDE < SIDE - 1 && i / SIDE % SIDE < SIDE - 1);
    let triangles = starts.flat_map(|i| [[i, i + SIDE, i + 1], [i + 1, i + SIDE, i + SIDE + 1]]);
    Ok(Shape::mesh((0..2 * SIDE * SIDE).map(corner), triangles)?)
}
