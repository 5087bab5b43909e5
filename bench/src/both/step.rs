//! `step/*`: whole steps of a world with no gravity, no friction and perfect bounces.

use super::ours::Vector;
use super::random::Random;
use super::worlds::{CaromWorld, RapierWorld};
use super::{DIM, FILL, UNIT_BALL, c_peer};
use crate::Result;
use crate::race::{Answer, Bench, Entrant, Unit};

pub const STEP_SECONDS: f32 = 1.0 / 60.0;

const BALLS: usize = 5000;
const LANES: usize = 1000;

#[derive(Clone, Copy)]
pub enum Form {
    Ball(f32),
    Cuboid(Vector),
}

#[derive(Clone, Copy)]
pub struct Part {
    pub form: Form,
    pub fixed: bool,
    pub position: Vector,
    pub velocity: Vector,
    /// About z, in radians a second.
    pub spin: f32,
}

impl Part {
    fn new(form: Form, position: Vector) -> Self {
        Self { form, fixed: false, position, velocity: Vector::ZERO, spin: 0.0 }
    }
}

pub struct Scene {
    pub parts: Vec<Part>,
    /// Whether peers need all their settings against tunnelling.
    pub fast: bool,
    untimed_steps: usize,
    timed_steps: usize,
    leaks: LeakCounter,
}

/// Counts the leaks, given where each part is and how it moves.
type LeakCounter = Box<dyn Fn(&[State]) -> usize>;

pub struct State {
    pub position: Vector,
    pub velocity: Vector,
}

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
        let scenes = [balls()];
        let entrants = vec![
            entrant::<CaromWorld>(&scenes),
            entrant::<RapierWorld>(&scenes),
            entrant::<c_peer::World>(&scenes),
        ];
        bench.race(&workload, Unit::Milliseconds, entrants)?;
    }
    let workload = format!("step/bullets/{DIM}d");
    if bench.wants(&workload) {
        let scenes = [shots_at_plates(true), shots_at_plates(false), shots_head_on(), bars()];
        let entrants = vec![entrant::<CaromWorld>(&scenes), entrant::<RapierWorld>(&scenes)];
        bench.race(&workload, Unit::Milliseconds, entrants)?;
    }
    Ok(())
}

/// Worlds of many bounces soon differ in every detail, so the answer is that nothing got through.
struct Leaks(usize);

impl Answer for Leaks {
    fn compare(&self, peer: &Self) -> Result<Vec<(&'static str, usize)>> {
        match self.0 {
            0 => Ok(vec![("carom_leaks", 0), ("peer_leaks", peer.0)]),
            leaks => Err(format!("carom has {leaks} leaks").into()),
        }
    }
}

/// The time is that of the mean step of all the scenes.
fn entrant<S: Simulation>(scenes: &[Scene]) -> Entrant<'_, Leaks> {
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

/// Point `index` of a lattice with `side` points on each axis from `first_axis` on.
fn lattice(index: usize, side: usize, first_axis: usize) -> Vector {
    Vector::from_array(std::array::from_fn(|axis| match axis.checked_sub(first_axis) {
        Some(power) => (index / side.pow(power as u32) % side) as f32,
        None => 0.0,
    }))
}

fn balls() -> Scene {
    let mut random = Random::new(1);
    let root = |value: f32| value.powf(1.0 / DIM as f32);
    let (radius, side) = (0.5, root(BALLS as f32).ceil());
    let half = 0.5 * radius * root(BALLS as f32 * UNIT_BALL / FILL);
    let ball = |index| {
        let position = (lattice(index, side as usize, 0) + 0.5) * (2.0 * half / side) - half;
        Part { velocity: random.direction() * 5.0, ..Part::new(Form::Ball(radius), position) }
    };
    let mut parts: Vec<_> = (0..BALLS).map(ball).collect();
    for outward in Vector::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let form = Form::Cuboid(half + 1.0 - outward.abs() * (half + 0.5));
        parts.push(Part { fixed: true, ..Part::new(form, outward * (half + 0.5)) });
    }
    let outside = move |ball: &&State| ball.position.abs().max_element() > half;
    let leaks = Box::new(move |states: &[State]| states[..BALLS].iter().filter(outside).count());
    Scene { parts, fast: false, untimed_steps: 30, timed_steps: 60, leaks }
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
    Scene { parts, fast: true, untimed_steps: 1, timed_steps: 4, leaks }
}

/// A ball that reaches x = 0 from the side that `direction` leaves, after `steps`.
fn shot(random: &mut Random, direction: f32, steps: f32) -> Part {
    let velocity = Vector::X * direction * random.between(100.0, 300.0);
    Part { velocity, ..Part::new(Form::Ball(0.05), -velocity * steps * STEP_SECONDS) }
}

fn passed(first: &State, second: &State) -> bool {
    first.position.x > second.position.x
}

fn shots_at_plates(fixed: bool) -> Scene {
    let plate = Part::new(Form::Cuboid(Vector::splat(0.5).with_x(0.01)), Vector::ZERO);
    let lane = |random: &mut Random| {
        let steps = random.between(1.5, 4.5);
        [shot(random, 1.0, steps), Part { fixed, ..plate }]
    };
    lanes(lane, passed)
}

fn shots_head_on() -> Scene {
    let lane = |random: &mut Random| {
        let steps = random.between(1.5, 4.5);
        [shot(random, 1.0, steps), shot(random, -1.0, steps)]
    };
    lanes(lane, passed)
}

/// A bar that spins through the place of a ball. A ball that is still at rest was missed.
fn bars() -> Scene {
    let bar = Part::new(Form::Cuboid(Vector::splat(0.05).with_x(1.0).with_y(0.02)), Vector::ZERO);
    let ball = Part::new(Form::Ball(0.05), Vector::Y * 0.8);
    let lane = |random: &mut Random| [Part { spin: random.between(100.0, 300.0), ..bar }, ball];
    // The first impact comes in the first step.
    Scene { untimed_steps: 0, ..lanes(lane, |_, ball| ball.velocity == Vector::ZERO) }
}
