//! Plays a scene, and hashes what it gives. No scene may use the platform's trigonometry.

use std::fmt::Debug;

use carom::{BodyId, Result};

use super::dim::{self, DIM, xy};
use super::engine::*;
use crate::digest::Digest;
use crate::host::Options;

pub type Scene = (&'static str, fn(&mut Play) -> Result<()>);

/// A world with a floor at y = 0, and the hashes so far.
pub struct Play {
    pub world: World,
    pub floor: BodyId,
    random: fastrand::Rng,
    states: Digest,
    events: Digest,
    answers: Digest,
    snapshots: Digest,
}

impl Play {
    pub fn new(Options { seed, prints_values }: Options) -> Result<Self> {
        let mut world = World::builder().gravity(xy(0.0, -10.0)).build()?;
        let floor = world.add(Body::fixed(brick(50.0, 1.0, 50.0)?).at(xy(0.0, -1.0)))?;
        let [states, events, answers, snapshots] = [prints_values; 4].map(Digest::new);
        let random = fastrand::Rng::with_seed(seed.into());
        Ok(Self { world, floor, random, states, events, answers, snapshots })
    }

    pub fn hashes(&self) -> String {
        let Self { states, events, answers, snapshots, .. } = self;
        format!("{states}  {events}  {answers}  {snapshots}")
    }

    pub fn add(&mut self, body: Body) -> Result<BodyId> {
        self.world.add(body)
    }

    pub fn steps(&mut self, count: u32) -> Result<()> {
        self.steps_with(count, |_, _| Ok(()))
    }

    /// Runs `before` ahead of each step. Halfway, the world is replaced by its snapshot.
    pub fn steps_with(
        &mut self,
        count: u32,
        mut before: impl FnMut(&mut Self, u32) -> Result<()>,
    ) -> Result<()> {
        for step in 0..count {
            before(self, step)?;
            self.world.step();
            self.hash_step();
            if step == count / 2 {
                let bytes = self.world.to_bytes();
                bytes.chunks(1024).for_each(|chunk| self.snapshots.add(chunk));
                self.world = World::from_bytes(&bytes)?;
            }
        }
        for body in self.world.bodies() {
            self.states.add((body.id(), body.pose(), body.velocity(), body.angular_velocity()));
            body.contacts().for_each(|contact| self.answers.add(contact));
        }
        Ok(())
    }

    pub fn hash_step(&mut self) {
        let report = self.world.report();
        self.states.add((self.world.state_hash(), report.held_time(), report.impacts()));
        report.events().iter().for_each(|event| self.events.add(event));
    }

    pub fn note(&mut self, answer: impl Debug) {
        self.answers.add(answer);
    }

    /// Notes what the world answers.
    pub fn ask<T: Debug>(&mut self, question: impl FnOnce(&World) -> Result<T>) -> Result<()> {
        question(&self.world).map(|answer| self.answers.add(answer))
    }

    /// A number within `±most`.
    pub fn number(&mut self, most: f32) -> f32 {
        self.random.i32(-1 << 20..=1 << 20) as f32 * (most / (1 << 20) as f32)
    }

    pub fn vector(&mut self, most: f32) -> Vector {
        Vector::from_array(std::array::from_fn(|_| self.number(most)))
    }

    /// A point of a coarse grid, on which shapes tie and distances are exactly zero.
    pub fn site(&mut self, spacing: f32) -> Vector {
        Vector::from_array(std::array::from_fn(|_| self.random.i32(-2..=2) as f32 * spacing))
    }

    pub fn rotation(&mut self) -> Rotation {
        dim::rotation(self)
    }
}

/// A box by its half extents, of which the plane has no use for the last.
pub fn brick(x: f32, y: f32, z: f32) -> Result<Shape> {
    Shape::cuboid(std::array::from_fn(|axis| [x, y, z][axis]))
}

pub fn cube(half: f32) -> Result<Shape> {
    brick(half, half, half)
}

/// The points of a cubic lattice about the origin.
pub fn lattice(side: u32, spacing: f32) -> impl Iterator<Item = Vector> {
    (0..side.pow(DIM as u32)).map(move |index| {
        let cell = std::array::from_fn(|axis| (index / side.pow(axis as u32) % side) as f32);
        (Vector::from_array(cell) - 0.5 * (side - 1) as f32) * spacing
    })
}

/// One of each kind of shape that can move, all within about `size` of their origin.
pub fn solids(play: &mut Play, size: f32) -> Result<Vec<Shape>> {
    let (ball, small) = (Shape::ball(size)?, cube(0.4 * size)?);
    let corners = lattice(2, size).map(|corner| corner + play.vector(0.2 * size));
    let pair = [-0.5, 0.5].map(|x| (small.clone(), xy(x * size, 0.3 * x * size).into()));
    let cells = lattice(2, 1.0).skip(1).map(|cell| (cell.floor().to_array().map(|x| x as i32), 0));
    let shared = [
        Shape::convex(corners)?,
        Shape::compound(pair)?,
        Shape::voxels(cells, Vector::splat(0.5 * size))?,
        Shape::capsule(xy(-0.5 * size, 0.0), xy(0.5 * size, 0.0), 0.5 * size)?,
        cube(0.6 * size)?,
        small.rounded(0.3 * size)?,
        ball.scaled(Vector::ONE.with_y(0.6))?,
        ball,
    ];
    Ok([shared.to_vec(), dim::solids(size)?].concat())
}

/// Loose bodies of every kind about `center`.
pub fn heap(play: &mut Play, center: Vector, speed: f32, material: Material) -> Result<()> {
    let shapes = solids(play, 0.28)?;
    for (shape, site) in shapes.iter().cycle().zip(lattice(if DIM == 2 { 5 } else { 3 }, 0.6)) {
        let body = Body::dynamic(Collider::from(shape).material(material)).at(center + site);
        let body = body.rotation(play.rotation()).velocity(play.vector(speed));
        play.add(body)?;
    }
    Ok(())
}
