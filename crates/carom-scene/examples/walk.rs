//! Takes a capsule on a random walk of 100,000 steps through a model, and checks each of them.
//!
//! `cargo run --release --example walk -- level.obj [SEED]`

use std::error::Error;

use carom::d3::{Body, Limits, Placed, Ray, Shape, Vector, World};
use carom_scene::Model;
use fastrand::Rng;

const STEPS: u32 = 100_000;

/// It is stuck if it gets no further than this from where it was, in so many steps.
const STUCK: (f32, u32) = (0.5, 1000);

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let shape = Model::open(arguments.next().ok_or("usage: walk MODEL [SEED]")?)?.shape()?;
    let mut random = Rng::with_seed(arguments.next().map_or(Ok(1), |seed| seed.parse())?);
    let (level, figure) =
        (shape.at(Vector::ZERO), Shape::capsule(-0.6 * Vector::Y, 0.6 * Vector::Y, 0.3)?);
    let mut world = World::builder().gravity([0.0, -10.0, 0.0]).build()?;
    world.add(Body::fixed(&shape))?;
    let mut last = spawn(level, &figure, &mut random)?;
    let hero = world.add(Body::character(&figure).at(last))?;

    let (mut crossings, mut stuck, mut falls, mut held) = (0, 0, 0, 0.0);
    let (mut walked, mut nearest, mut anchor, mut waited) = (0.0, f32::INFINITY, last, 0);
    for step in 0..STEPS {
        let mut body = world.body_mut(hero)?;
        if step % 45 == 0 {
            let (sin, cos) = (std::f32::consts::TAU * random.f32()).sin_cos();
            body.walk(Vector::new(cos, 0.0, sin) * (2.0 + 8.0 * random.f32()))?;
        }
        if body.view().is_grounded() && random.u32(..100) == 0 {
            body.jump(6.0)?;
        }
        held += world.step().held_time();
        let now = world.body_mut(hero)?.view().position();
        let stride = Limits::default().distance(now.distance(last));
        if now != last && level.cast_ray(Ray::new(last, now - last), stride)?.is_some() {
            crossings += 1;
        }
        let gap = level.distance(figure.at(now), Limits::default().distance(1.0))?;
        nearest = gap.map_or(nearest, |gap| gap.distance.min(nearest));
        (anchor, waited) =
            if now.distance(anchor) > STUCK.0 { (now, 0) } else { (anchor, waited + 1) };
        stuck += u32::from(waited == STUCK.1);
        (walked, last) = (walked + now.distance(last), now);
        if now.y < shape.bounds(Vector::ZERO).min.y - 5.0 {
            (last, falls) = (spawn(level, &figure, &mut random)?, falls + 1);
            world.body_mut(hero)?.set_position(last)?;
            world.body_mut(hero)?.set_velocity(Vector::ZERO)?;
        }
    }
    println!("{walked:.0} m, and {falls} falls off the level's edge");
    println!("{crossings} surfaces crossed, {stuck} times stuck, {held:.3} s held");
    println!("least gap {:.2} mm", 1000.0 * nearest);
    if crossings + stuck == 0 { Ok(()) } else { Err("the walk failed".into()) }
}

/// A place with room to stand, just above level ground.
fn spawn(level: Placed<'_>, figure: &Shape, random: &mut Rng) -> Result<Vector, Box<dyn Error>> {
    let bounds = level.shape().bounds(Vector::ZERO);
    for _ in 0..100_000 {
        let from =
            bounds.min + (bounds.max - bounds.min) * Vector::from([(); 3].map(|()| random.f32()));
        if let Some(ground) = level.cast_ray(Ray::new(from, -Vector::Y), Limits::default())?
            && let place = ground.point + Vector::Y * 2.0
            && ground.normal.y > 0.9
            && !level.overlaps(figure.at(place), Limits::default().distance(1.0))?
        {
            return Ok(place);
        }
    }
    Err("the level has no room to stand".into())
}
