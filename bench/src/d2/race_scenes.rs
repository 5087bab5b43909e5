//! The races in 2D, after the benchmarks of Box2D. Lengths are in metres.

use std::f32::consts::PI;

use super::ours::{Body, Collider, Rotation, Shape, Vector, World};
use super::race::{Entry, Race};
use crate::Result;

pub const RACES: &[Entry] = &[
    ("pyramids", pyramids),
    ("tumbler", tumbler),
    ("smash", smash),
    ("spinner", spinner),
    ("junkyard", junkyard),
];

const GRAVITY: [f32; 2] = [0.0, -10.0];

fn rough(shape: Shape) -> Collider {
    Collider::new(shape).friction(0.6)
}

fn block(half_extents: [f32; 2]) -> Result<Collider> {
    Ok(rough(Shape::cuboid(half_extents)?))
}

/// The cells of a grid, row by row.
fn grid(columns: usize, rows: usize) -> impl Iterator<Item = Vector> {
    (0..columns * rows).map(move |i| Vector::new((i % columns) as f32, (i / columns) as f32))
}

fn pyramids() -> Result<Race> {
    let mut world = World::builder().gravity(GRAVITY).sleep(false).build()?;
    let (shelf, brick) = (rough(Shape::segment([-4.5, 0.0], [92.5, 0.0])?), block([0.5; 2])?);
    for cell in grid(1, 8) {
        world.add(Body::fixed(shelf.clone()).at(11.0 * cell))?;
    }
    for corner in grid(8, 8) {
        for cell in grid(10, 10).filter(|cell| cell.x + cell.y < 10.0) {
            let offset = Vector::new(0.5 * cell.y + 1.0, 0.5);
            world.add(Body::dynamic(brick.clone()).at(11.0 * corner + cell + offset))?;
        }
    }
    Ok(Race::new(world, 200))
}

fn tumbler() -> Result<Race> {
    let mut world = World::builder().gravity(GRAVITY).build()?;
    let (side, lid, grain) = (block([0.5, 10.0])?, block([10.0, 0.5])?, block([0.125; 2])?);
    let drum = Body::kinematic(side.clone().at([10.0, 0.0]))
        .with(side.at([-10.0, 0.0]))
        .with(lid.clone().at([0.0, 10.0]))
        .with(lid.at([0.0, -10.0]));
    world.add(drum.angular_velocity(25_f32.to_radians()))?;
    for cell in grid(45, 45) {
        world.add(Body::dynamic(grain.clone()).at(0.4 * cell - 9.0))?;
    }
    Ok(Race::new(world, 750))
}

/// The wall has time to fall asleep before it is hit.
fn smash() -> Result<Race> {
    let (mut world, brick) = (World::new(), block([0.2; 2])?);
    let ram = Body::dynamic(block([4.0; 2])?.density(8.0));
    world.add(ram.at([-20.0, 0.0]).velocity([40.0, 0.0]))?;
    for cell in grid(60, 40) {
        world.add(Body::dynamic(brick.clone()).at(0.4 * cell + Vector::new(30.0, -8.0)))?;
    }
    Ok(Race::new(world, 300))
}

fn spinner() -> Result<Race> {
    let mut world = World::builder().gravity(GRAVITY).build()?;
    let slick = |shape| Collider::new(shape).friction(0.1).restitution(0.1);
    let rim = (0..360).map(|i| Rotation::from_angle(-(i as f32).to_radians()) * (40.0 * Vector::X));
    world.add(Body::fixed(slick(Shape::closed_polyline(rim)?)).at([0.0, 32.0]))?;
    let bar = Body::kinematic(slick(Shape::cuboid([0.4, 20.0])?.rounded(0.2)?));
    world.add(bar.at([0.0, 12.0]).angular_velocity(5.0))?;
    let capsule = Shape::capsule([-0.25, 0.0], [0.25, 0.0], 0.25)?;
    let kinds = [capsule, Shape::ball(0.35)?, Shape::cuboid([0.35; 2])?].map(slick);
    for (cell, kind) in grid(92, 17).zip(kinds.iter().cycle()).take(1500) {
        world.add(Body::dynamic(kind.clone()).at(0.5 * cell + Vector::new(-23.0, 2.0)))?;
    }
    Ok(Race::new(world, 500))
}

fn junkyard() -> Result<Race> {
    let mut world = World::builder().gravity(GRAVITY).build()?;
    // A scene file has no schedule, so there the plough keeps this speed, which is its mean.
    world.add(Body::kinematic(block([2.0, 4.0])?.at([0.0, 4.0])).velocity([7.2, 0.0]))?;
    let (slab, post) = (block([0.55, 0.5])?, block([0.5, 0.55])?);
    let floor = grid(160, 1).map(|cell| slab.clone().at([cell.x - 79.0, 0.0]));
    let walls = grid(2, 50).map(|cell| post.clone().at([160.0 * cell.x - 80.0, cell.y + 1.0]));
    world.add(floor.chain(walls).fold(Body::fixed(slab.clone().at([-80.0, 0.0])), Body::with))?;

    let golden_angle = PI * (5_f32.sqrt() - 1.0);
    let corner = |i| Rotation::from_angle(golden_angle * i as f32) * (0.25 * Vector::X);
    let pentagon = rough(Shape::convex((0..5).map(corner))?);
    for cell in grid(200, 10) {
        let x = 0.75 * (cell.x - 100.0) + 0.2 * (cell.y % 2.0) - 0.1;
        world.add(Body::dynamic(pentagon.clone()).at([x, 15.0 + cell.y]))?;
    }
    let plough = |time: f32| Vector::X * 60.0 * (0.2 * time).sin();
    Ok(Race { driven: Some((0, plough)), ..Race::new(world, 500) })
}
