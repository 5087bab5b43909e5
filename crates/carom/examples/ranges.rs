//! Measures the sizes and distances at which shots stay in, stacks rest and characters walk.
//!
//! It prints the table of `docs/guarantee.md`: a letter for each trial that passes.

use carom::Result;
use carom::d3::{Body, Collider, DVector, Shape, Vector, World};

const SIZES: [f32; 7] = [0.001, 0.01, 0.05, 0.2, 1.0, 10.0, 100.0];
const DISTANCES: [f64; 5] = [0.0, 1e3, 1e5, 1e7, 9e8];

/// A trial of bodies that are `size` across, in a world whose origin is far out.
type Trial = fn(f32, World) -> Result<char>;

fn main() -> Result<()> {
    println!(
        "| Size | {} |",
        DISTANCES.map(|distance| format!("{} km", distance / 1e3)).join(" | ")
    );
    println!("|---{}|", "|---".repeat(DISTANCES.len()));
    for size in SIZES {
        print!("| {size} m |");
        for distance in DISTANCES {
            print!(" ");
            for trial in [shots as Trial, stack, walk] {
                let mut world = World::new();
                world.set_origin(DVector::splat(distance))?;
                print!("{}", trial(size, world)?);
            }
            print!(" |");
        }
        println!();
    }
    Ok(())
}

fn mark(letter: char, passes: bool) -> char {
    if passes { letter } else { '·' }
}

/// Elastic balls and cubes that cross a cage of bare sheets in each step, and must stay in it.
fn shots(size: f32, mut world: World) -> Result<char> {
    let (mut random, half) = (fastrand::Rng::with_seed(1), 20.0 * size);
    let elastic = |shape: Shape| Collider::new(shape).restitution(1.0).friction(0.0);
    for outward in Vector::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let sheet = Shape::cuboid((1.0 - outward.abs()) * 2.0 * half)?;
        world.add(Body::fixed(elastic(sheet)).at(outward * half))?;
    }
    let shapes = [Shape::ball(0.5 * size)?, Shape::cuboid([0.5 * size; 3])?];
    for index in 0..16 {
        let way = Vector::from([(); 3].map(|()| random.f32() - 0.5)).normalize();
        let start = Vector::X * ((2 * index) as f32 - 15.0) * size;
        let body = Body::dynamic(elastic(shapes[index % 2].clone())).at(start);
        world.add(body.velocity(way * (120.0 * half)))?;
    }
    let held: f64 = (0..120).map(|_| world.step().held_time()).sum();
    let is_in = |position: Vector| position.abs().max_element() < half;
    // That is 1% of the time of 16 bodies in two seconds.
    let letter = if held < 0.32 { 'T' } else { 't' };
    Ok(mark(letter, world.bodies().skip(6).all(|body| is_in(body.position()))))
}

/// Adds a floor of flush blocks, each four sizes long, whose top passes through the origin.
fn floored(size: f32, mut world: World) -> Result<World> {
    world.set_gravity([0.0, -10.0, 0.0])?;
    let block = Shape::cuboid([2.0 * size; 3])?;
    for index in 0..8 {
        world.add(Body::fixed(&block).at(Vector::new(4.0 * index as f32, -2.0, 0.0) * size))?;
    }
    Ok(world)
}

/// Five cubes that must fall asleep with the top one within a tenth of its size of its place.
fn stack(size: f32, world: World) -> Result<char> {
    let (mut world, cube) = (floored(size, world)?, Shape::cuboid([0.5 * size; 3])?);
    let place = |level: usize| Vector::Y * (size * (level as f32 + 0.5));
    for level in 0..5 {
        world.add(Body::dynamic(&cube).at(place(level)))?;
    }
    (0..300).for_each(|_| _ = world.step());
    let top = world.bodies().last();
    Ok(mark(
        'R',
        top.is_some_and(|top| top.is_asleep() && top.position().distance(place(4)) < 0.1 * size),
    ))
}

/// A character that must cover 20 sizes in two seconds, to within 5%.
fn walk(size: f32, world: World) -> Result<char> {
    let (mut world, start) = (floored(size, world)?, Vector::Y * size);
    let hero = Body::character(Shape::cuboid([0.5 * size, size, 0.5 * size])?).at(start);
    let hero = world.add(hero.walk([10.0 * size, 0.0, 0.0]))?;
    (0..120).for_each(|_| _ = world.step());
    let goal = start + Vector::X * (20.0 * size);
    Ok(mark('W', world.body(hero).is_some_and(|hero| hero.position().distance(goal) < size)))
}
