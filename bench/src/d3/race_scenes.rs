//! The races in 3D, most after the benchmarks of Jolt, Box3D and rapier. Lengths are in metres.

use std::f32::consts::TAU;

use super::ours::{Body, Collider, Shape, Vector, World};
use super::race::{Entry, Race};
use super::random::Random;
use super::rotation;
use crate::Result;

pub const RACES: &[Entry] = &[
    ("falling-pyramid", falling_pyramid),
    ("convex-on-mesh", convex_on_mesh),
    ("trees", trees),
    ("compounds", compounds),
    ("downpour", downpour),
    ("coins", coins),
    ("loot", loot),
];

pub const GRAVITY: [f32; 3] = [0.0, -10.0, 0.0];

pub fn rough(shape: Shape) -> Collider {
    Collider::new(shape).friction(0.6)
}

pub fn block(half_extents: [f32; 3]) -> Result<Collider> {
    Ok(rough(Shape::cuboid(half_extents)?))
}

/// A world with a slab whose top is at y = 0.
fn on_a_slab(half_width: f32, half_thickness: f32) -> Result<World> {
    let mut world = World::builder().gravity(GRAVITY).build()?;
    let slab = block([half_width, half_thickness, half_width])?;
    world.add(Body::fixed(slab).at([0.0, -half_thickness, 0.0]))?;
    Ok(world)
}

/// The cells of square layers about the y axis, from y = 0 up.
pub fn layers(side: usize, count: usize) -> impl Iterator<Item = Vector> {
    let across = move |place: usize| (place % side) as f32 - 0.5 * (side - 1) as f32;
    let cell = move |i| Vector::new(across(i / side), (i / (side * side)) as f32, across(i));
    (0..count * side * side).map(cell)
}

/// A mesh of square cells about the y axis, with a height for each column and row.
pub fn terrain([columns, rows]: [u32; 2], cell: f32, height: fn(f32, f32) -> f32) -> Result<Shape> {
    let stride = rows + 1;
    let vertex = |index: u32| {
        let [i, k] = [index / stride, index % stride].map(|place| place as f32);
        [cell * (i - 0.5 * columns as f32), height(i, k), cell * (k - 0.5 * rows as f32)]
    };
    let starts = (0..columns * stride).filter(|index| index % stride < rows);
    let triangles =
        starts.flat_map(|i| [[i, i + 1, i + stride], [i + 1, i + stride + 1, i + stride]]);
    Ok(Shape::mesh((0..(columns + 1) * stride).map(vertex), triangles)?)
}

fn falling_pyramid() -> Result<Race> {
    let mut world = World::builder().gravity(GRAVITY).sleep(false).build()?;
    world.add(Body::fixed(block([50.0, 1.0, 50.0])?.friction(0.2)).at([0.0, -1.0, 0.0]))?;
    let cube = block([1.0; 3])?.friction(0.2);
    for layer in 0..15 {
        for cell in layers(15 - layer, 1) {
            world.add(
                Body::dynamic(cube.clone()).at((2.0 * cell).with_y(1.0 + 2.5 * layer as f32)),
            )?;
        }
    }
    Ok(Race::new(world, 200))
}

fn convex_on_mesh() -> Result<Race> {
    let mut world = World::builder().gravity(GRAVITY).build()?;
    let bouncy = |shape| rough(shape).restitution(0.6);
    let hills = terrain([100, 100], 3.0, |i, k| 5.0 + 5.0 * (0.5 * i).sin() * (0.5 * k).cos())?;
    world.add(Body::fixed(bouncy(hills)))?;
    let kinds = [
        Shape::cuboid([0.5, 0.75, 1.0])?,
        Shape::ball(0.5)?,
        Shape::capsule([0.0, -0.75, 0.0], [0.0, 0.75, 0.0], 0.5)?,
        Shape::convex([Vector::Y, Vector::X, -Vector::X, Vector::Z, -Vector::Z])?,
    ];
    for cell in layers(15, kinds.len()) {
        let body = Body::dynamic(bouncy(kinds[cell.y as usize].clone()));
        world.add(body.at((7.5 * cell).with_y(15.0 + 2.0 * cell.y)))?;
    }
    Ok(Race::new(world, 500))
}

fn trees() -> Result<Race> {
    let mut world = World::builder().gravity(GRAVITY).build()?;
    let waves =
        terrain([150, 100], 1.0, |i, k| 0.4 * (0.1 * TAU * i).sin() * (0.05 * TAU * k).sin())?;
    world.add(Body::fixed(rough(waves)))?;
    let (mut logs, mut height, mut radius) = (Vec::new(), 1.0, 0.75);
    for _ in 0..22 {
        let length = 1.5 + 2.0 * radius;
        let corner = |i: u8| {
            let (sin, cos) = (TAU * f32::from(i) / 6.0).sin_cos();
            [radius * cos, height - radius + length * f32::from(i / 6), radius * sin]
        };
        logs.push(rough(Shape::convex((0..12).map(corner))?));
        (height, radius) = (height + length, 0.95 * radius);
    }
    let trunk = logs[1..].iter().cloned().fold(Body::dynamic(logs[0].clone()), Body::with);
    for tree in 0..16 {
        let foot = Vector::new(0.0, 1.0, 3.0 * (tree as f32 - 7.5));
        let spin = Vector::Z * (0.25 + tree as f32 / 64.0) * if tree % 2 == 0 { -1.0 } else { 1.0 };
        let id = world.add(trunk.clone().at(foot).angular_velocity(spin))?;
        // It topples about its foot.
        let mut body = world.body_mut(id)?;
        body.set_velocity(spin.cross(body.view().center_of_mass() - foot))?;
    }
    Ok(Race::new(world, 500))
}

fn compounds() -> Result<Race> {
    let (mut world, post) = (on_a_slab(200.0, 0.1)?, block([0.2, 2.0, 0.2])?);
    let bracket = Body::dynamic(block([2.0, 0.2, 0.2])?)
        .with(post.clone().at([2.0, 2.0, 0.0]))
        .with(post.at([-2.0, 2.0, 0.0]));
    for cell in layers(4, 25) {
        let lean = Vector::splat(-0.03 * cell.y).with_y(3.5);
        world.add(bracket.clone().at(cell * Vector::new(5.0, 5.0, 2.0) + lean))?;
    }
    Ok(Race::new(world, 400))
}

/// The speed is just under the peers' cap of 400 m/s.
fn downpour() -> Result<Race> {
    let mut world = on_a_slab(1000.0, 0.1)?;
    let kinds = [
        Shape::cuboid([1.0; 3])?,
        Shape::ball(1.0)?,
        Shape::cylinder(1.0, 1.0)?,
        Shape::cone(1.0, 1.0)?,
        Shape::capsule([0.0, -0.5, 0.0], [0.0, 0.5, 0.0], 1.0)?,
    ];
    for cell in layers(4, 20) {
        let body = Body::dynamic(rough(kinds[cell.y as usize % kinds.len()].clone()));
        let lean = Vector::splat(-0.15 * cell.y).with_y(4.5);
        world.add(body.at(3.0 * cell + lean).velocity([0.0, -390.0, 0.0]))?;
    }
    Ok(Race::new(world, 120))
}

fn coins() -> Result<Race> {
    let (mut world, mut random) = (on_a_slab(100.0, 0.5)?, Random::new(8));
    let coin = Body::dynamic(rough(Shape::cylinder(0.015, 0.15)?));
    for cell in layers(2, 50) {
        world
            .add(coin.clone().at(0.35 * cell + 0.5 * Vector::Y).rotation(rotation(&mut random)))?;
    }
    Ok(Race::new(world, 300))
}

fn loot() -> Result<Race> {
    let mut world = on_a_slab(100.0, 0.5)?;
    let item =
        Body::dynamic(block([0.5, 0.1, 0.1])?).with(block([0.1, 0.3, 0.1])?.at([0.4, 0.4, 0.0]));
    for _ in 0..100 {
        world.add(item.clone().at([0.0, 5.0, 0.0]))?;
    }
    Ok(Race::new(world, 300))
}
