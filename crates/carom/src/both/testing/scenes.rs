//! Shapes and worlds that many tests use, and how they compare numbers.

use super::dim::{self, DIM, Spin, Vector};
use super::math::Pose;
use super::narrow_phase::NarrowPhase;
use super::shape::Shape;
use super::state::State;
use super::{Body, Random, World};
use crate::BodyId;

pub(crate) const DT: f32 = 1.0 / 60.0;

/// In the plane `z` is dropped.
pub(crate) fn xyz(x: f32, y: f32, z: f32) -> Vector {
    Vector::from_slice(&[x, y, z])
}

pub(crate) fn brick(x: f32, y: f32, z: f32) -> Shape {
    Shape::cuboid(xyz(x, y, z)).unwrap()
}

pub(crate) fn xy(x: f32, y: f32) -> Vector {
    Vector::X * x + Vector::Y * y
}

/// Half extents, with `y` also along z.
pub(crate) fn slab(x: f32, y: f32) -> Shape {
    Shape::cuboid(Vector::splat(y).with_x(x)).unwrap()
}

pub(crate) fn cube(half: f32) -> Shape {
    slab(half, half)
}

pub(crate) fn ball(radius: f32) -> Shape {
    Shape::ball(radius).unwrap()
}

/// A spin in the plane of x and y.
pub(crate) fn about_z(rate: f32) -> Spin {
    dim::cross(Vector::X, Vector::Y) * rate
}

/// A world under gravity, with a floor whose top is y = 0.
pub(crate) fn on_floor() -> (World, BodyId) {
    let mut world = World::builder().gravity(xy(0.0, -10.0)).build().unwrap();
    let floor = Shape::cuboid(Vector::splat(50.0).with_y(0.5)).unwrap();
    let floor = world.add(Body::fixed(floor).at(xy(0.0, -0.5))).unwrap();
    (world, floor)
}

/// A closed box whose walls have no thickness.
pub(crate) fn cage(half: f32) -> Shape {
    let corner = |index: usize| {
        Vector::from_array(std::array::from_fn(
            |axis| if index >> axis & 1 == 1 { half } else { -half },
        ))
    };
    let wall = |wall: usize| {
        let corners = (0..1 << DIM).filter(|index| index >> (wall / 2) & 1 == wall % 2).map(corner);
        (Shape::convex(corners).unwrap(), Pose::IDENTITY)
    };
    Shape::compound((0..2 * DIM).map(wall)).unwrap()
}

/// A solid of one of several kinds, within `size` of its origin.
pub(crate) fn solid(random: &mut Random, index: usize, size: f32) -> Shape {
    let half = random.vector_between(0.25 * size, 0.55 * size);
    match index % 6 {
        0 => Shape::ball(half.x),
        1 => Shape::cuboid(half),
        2 => Shape::capsule(Vector::Y * -half.y, Vector::Y * half.y, 0.8 * half.x),
        3 => {
            let axes = Vector::AXES.into_iter().flat_map(|axis| [axis * half, -axis * half]);
            Shape::convex(axes.chain((0..6).map(|_| random.vector(0.5 * size))))
        }
        4 => ball(1.0).scaled(half),
        _ => Shape::compound([
            (cube(0.25 * size), xy(0.3 * size, 0.0).into()),
            (ball(0.3 * size), xy(-0.3 * size, 0.1 * size).into()),
        ]),
    }
    .unwrap()
}

/// The sites of a centred grid with `side` to an edge.
pub(crate) fn lattice(side: usize, pitch: f32) -> impl Iterator<Item = Vector> {
    (0..side.pow(DIM as u32)).map(move |index| {
        let tick =
            |axis: usize| (index / side.pow(axis as u32) % side) as f32 - 0.5 * (side - 1) as f32;
        Vector::from_array(std::array::from_fn(tick)) * pitch
    })
}

pub(crate) fn position(world: &World, body: BodyId) -> Vector {
    world.body(body).unwrap().position()
}

pub(crate) fn velocity(world: &World, body: BodyId) -> Vector {
    world.body(body).unwrap().velocity()
}

#[track_caller]
pub(crate) fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub(crate) fn assert_close(found: Vector, expected: Vector, tolerance: f32) {
    assert!(
        found.distance(expected) <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

/// Takes some steps, and returns the seconds that were held, summed over the bodies.
pub(crate) fn held_in(world: &mut World, steps: usize) -> f64 {
    (0..steps).map(|_| world.step().held_time()).sum()
}

/// How many dynamic bodies are awake.
pub(crate) fn awake(world: &World) -> usize {
    world.bodies().filter(|body| body.kind().is_pushed() && !body.is_asleep()).count()
}

/// Runs the narrow phase alone, as a step begins.
pub(crate) fn find_contacts(world: &mut World) {
    let State { bodies, mechanisms, broad, contacts, events, gravity, tuning, .. } =
        &mut world.state;
    let mut narrow_phase = NarrowPhase::default();
    narrow_phase.update((bodies, mechanisms), broad, contacts, events, (*gravity, tuning));
    narrow_phase.finish(bodies, broad, contacts, events, (*gravity, tuning));
}

/// The place of a body in the arrays of its world.
pub(crate) fn index_of(world: &World, body: BodyId) -> u32 {
    world.state.bodies.states.find(body.0).unwrap()
}
