//! The scenes of the `step` and `scale` workloads.

use super::ours::{Body, Collider, Rotation, Shape, Vector, World};
use super::random::Random;
use super::simulation::State;
use super::{DIM, FILL, UNIT_BALL, rotation, spin_about_z};
use crate::Result;

const STEP_SECONDS: f32 = 1.0 / 60.0;

const LANES: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Ball(f32),
    Cuboid(Vector),
}

#[derive(Clone, Copy)]
pub struct Part {
    pub form: Form,
    pub fixed: bool,
    pub position: Vector,
    pub rotation: Rotation,
    pub velocity: Vector,
    /// About z, in radians a second.
    pub spin: f32,
}

impl Part {
    pub fn new(form: Form, position: Vector) -> Self {
        let rotation = Rotation::IDENTITY;
        Self { form, fixed: false, position, rotation, velocity: Vector::ZERO, spin: 0.0 }
    }
}

pub struct Scene {
    pub parts: Vec<Part>,
    pub regime: Regime,
    pub untimed_steps: usize,
    pub timed_steps: usize,
    pub leaks: LeakCounter,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Regime {
    /// No gravity, no friction and perfect bounces.
    Bouncing,
    /// Gravity, friction, no bounces and no sleep.
    Resting,
}

impl Scene {
    pub fn world(&self) -> Result<World> {
        let (mut world, friction, restitution) = match self.regime {
            Regime::Bouncing => (World::new(), 0.0, 1.0),
            Regime::Resting => {
                (World::builder().gravity(-10.0 * Vector::Y).sleep(false).build()?, 0.5, 0.0)
            }
        };
        for alike in self.parts.chunk_by(|a, b| a.form == b.form) {
            let shape = match alike[0].form {
                Form::Ball(radius) => Shape::ball(radius)?,
                Form::Cuboid(half_extents) => Shape::cuboid(half_extents)?,
            };
            let collider = Collider::new(shape).friction(friction).restitution(restitution);
            for part in alike {
                let body = match part.fixed {
                    true => Body::fixed(collider.clone()),
                    false => Body::dynamic(collider.clone())
                        .velocity(part.velocity)
                        .angular_velocity(spin_about_z(part.spin)),
                };
                world.add(body.at(part.position).rotation(part.rotation))?;
            }
        }
        Ok(world)
    }
}

/// Counts the leaks, given where each part is and how it moves.
type LeakCounter = Box<dyn Fn(&[State]) -> usize + Sync>;

/// Point `index` of a lattice with `side` points on each axis from `first_axis` on.
pub fn lattice(index: usize, side: usize, first_axis: usize) -> Vector {
    Vector::from_array(std::array::from_fn(|axis| match axis.checked_sub(first_axis) {
        Some(power) => (index / side.pow(power as u32) % side) as f32,
        None => 0.0,
    }))
}

/// Balls at 5 m/s that take up the share `FILL` of a box.
pub fn balls(count: usize) -> Scene {
    let mut random = Random::new(1);
    let root = |value: f32| value.powf(1.0 / DIM as f32);
    let (radius, side) = (0.5, root(count as f32).ceil());
    let half = 0.5 * radius * root(count as f32 * UNIT_BALL / FILL);
    let ball = |index| {
        let position = (lattice(index, side as usize, 0) + 0.5) * (2.0 * half / side) - half;
        Part { velocity: random.direction() * 5.0, ..Part::new(Form::Ball(radius), position) }
    };
    let mut parts: Vec<_> = (0..count).map(ball).collect();
    parts.extend(walls(half));
    let leaks = outside(count, half);
    Scene { parts, regime: Regime::Bouncing, untimed_steps: 30, timed_steps: 60, leaks }
}

fn walls(half: f32) -> impl Iterator<Item = Part> {
    Vector::AXES.into_iter().flat_map(|axis| [axis, -axis]).map(move |outward| {
        let form = Form::Cuboid(half + 1.0 - outward.abs() * (half + 0.5));
        Part { fixed: true, ..Part::new(form, outward * (half + 0.5)) }
    })
}

/// Counts those of the first `count` parts that have left a box.
fn outside(count: usize, half: f32) -> LeakCounter {
    let is_out = move |state: &&State| state.pose.position.abs().max_element() > half;
    Box::new(move |states| states[..count].iter().filter(is_out).count())
}

/// A triangle of 5,050 boxes of 1 m on the floor of a room. The top one comes first.
pub fn pyramid() -> Scene {
    let (rows, half) = (100, 60.0);
    let row = |row: usize| {
        (0..=row).map(move |place| {
            let (x, y) = (place as f32 - 0.5 * row as f32, (rows - row) as f32 - 0.5 - half);
            Part::new(Form::Cuboid(Vector::splat(0.5)), Vector::X * x + Vector::Y * y)
        })
    };
    let mut parts: Vec<_> = (0..rows).flat_map(row).collect();
    let leaks = outside(parts.len(), half);
    parts.extend(walls(half));
    Scene { parts, regime: Regime::Resting, untimed_steps: 120, timed_steps: 30, leaks }
}

/// Boxes of 1 m, turned at random and dropped between walls 18 m apart.
pub fn pile(count: usize) -> Scene {
    let (mut random, side, pitch, half) = (Random::new(3), 10, 1.8, 20.0);
    let part = |index: usize| {
        let layer = layer_size(side);
        let across = (lattice(index % layer, side, 1) - lattice(layer - 1, side, 1) / 2.0) * pitch;
        let mut position = across.with_x(across.y);
        position.y = (index / layer) as f32 * pitch + 1.0 - half;
        let part = Part::new(Form::Cuboid(Vector::splat(0.5)), position);
        Part { rotation: rotation(&mut random), ..part }
    };
    let mut parts: Vec<_> = (0..count).map(part).collect();
    let inward = |wall: Part| {
        let shift = wall.position.with_y(0.0).normalize_or_zero() * (half - 9.0);
        Part { position: wall.position - shift, ..wall }
    };
    parts.extend(walls(half).map(inward));
    let leaks = outside(count, half);
    Scene { parts, regime: Regime::Resting, untimed_steps: 480, timed_steps: 30, leaks }
}

/// A block of about 1,300 boxes, 4 mm apart, of which one in a hundred starts at 100 m/s.
pub fn shattered() -> Scene {
    let (mut random, half) = (Random::new(4), 20.0);
    let side = 1300_f32.powf(1.0 / DIM as f32).round() as usize;
    let part = |index| {
        let position = 0.5 * lattice(index, side, 0) + Vector::Y * (0.25 - half);
        let velocity = random.direction() * if index % 100 == 0 { 100.0 } else { 0.1 };
        Part { velocity, ..Part::new(Form::Cuboid(Vector::splat(0.248)), position) }
    };
    let mut parts: Vec<_> = (0..side * layer_size(side)).map(part).collect();
    let leaks = outside(parts.len(), half);
    parts.extend(walls(half));
    Scene { parts, regime: Regime::Resting, untimed_steps: 0, timed_steps: 12, leaks }
}

/// The points in one layer of a lattice.
fn layer_size(side: usize) -> usize {
    side.pow(DIM as u32 - 1)
}

/// Lanes along x, 3 m apart, of two parts each. Every lane has its impact in the timed steps.
fn lanes(
    mut lane: impl FnMut(&mut Random) -> [Part; 2],
    leaked: fn(&State, &State) -> bool,
) -> Scene {
    let mut random = Random::new(2);
    let side = (LANES as f32).powf(1.0 / (DIM - 1) as f32).ceil() as usize;
    let placed = |index| {
        let offset = 3.0 * (lattice(index, side, 1) - lattice(LANES / 2, side, 1));
        lane(&mut random).map(|part| Part { position: part.position + offset, ..part })
    };
    let parts = (0..LANES).flat_map(placed).collect();
    let leaks = Box::new(move |states: &[State]| {
        states.chunks(2).filter(|lane| leaked(&lane[0], &lane[1])).count()
    });
    Scene { parts, regime: Regime::Bouncing, untimed_steps: 1, timed_steps: 4, leaks }
}

/// A ball that reaches x = 0 from the side that `direction` leaves, after `steps`.
fn shot(random: &mut Random, direction: f32, steps: f32) -> Part {
    let velocity = Vector::X * direction * random.between(100.0, 300.0);
    Part { velocity, ..Part::new(Form::Ball(0.05), -velocity * steps * STEP_SECONDS) }
}

fn passed(first: &State, second: &State) -> bool {
    first.pose.position.x > second.pose.position.x
}

pub fn shots_at_plates(fixed: bool) -> Scene {
    let plate = Part::new(Form::Cuboid(Vector::splat(0.5).with_x(0.01)), Vector::ZERO);
    let lane = |random: &mut Random| {
        let steps = random.between(1.5, 4.5);
        [shot(random, 1.0, steps), Part { fixed, ..plate }]
    };
    lanes(lane, passed)
}

pub fn shots_head_on() -> Scene {
    let lane = |random: &mut Random| {
        let steps = random.between(1.5, 4.5);
        [shot(random, 1.0, steps), shot(random, -1.0, steps)]
    };
    lanes(lane, passed)
}

/// A bar that spins through the place of a ball. A ball that is still at rest was missed.
pub fn bars() -> Scene {
    let bar = Part::new(Form::Cuboid(Vector::splat(0.05).with_x(1.0).with_y(0.02)), Vector::ZERO);
    let ball = Part::new(Form::Ball(0.05), Vector::Y * 0.8);
    let lane = |random: &mut Random| [Part { spin: random.between(100.0, 300.0), ..bar }, ball];
    // The first impact comes in the first step.
    Scene { untimed_steps: 0, ..lanes(lane, |_, ball| ball.velocity == Vector::ZERO) }
}
