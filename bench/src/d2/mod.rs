//! The workloads in 2D, and what differs from the other dimension.

mod box2d;
#[path = "../both/broad.rs"]
mod broad;
#[path = "../both/pair.rs"]
mod pair;
#[path = "../both/random.rs"]
mod random;
#[path = "../both/scale.rs"]
mod scale;
#[path = "../both/scenes.rs"]
mod scenes;
#[path = "../both/step.rs"]
mod step;
#[path = "../both/worlds.rs"]
mod worlds;

use std::f32::consts::TAU;

use box2d as c_peer;
use carom::d2 as ours;
use parry2d as parry;
use rapier2d as rapier;

use crate::Result;
use crate::race::Bench;
use ours::{Pose, Rotation, Vector};
use pair::Convex;
use parry::shape::SharedShape;
use random::Random;

const DIM: usize = 2;

/// The volume of a ball of radius 1, and the share of the box that the balls fill.
const UNIT_BALL: f32 = TAU / 2.0;
const FILL: f32 = 0.25;

pub fn run(bench: &mut Bench) -> Result<()> {
    pair::run(bench)?;
    broad::run(bench)?;
    step::run(bench)?;
    scale::run(bench)
}

/// Convex shapes about 1 in radius.
fn convex_shapes() -> Vec<Convex> {
    let corner = |i| Rotation::from_angle(TAU * i as f32 / 8.0) * Vector::X;
    vec![Convex { name: "gon", corners: (0..8).map(corner).collect(), half_extents: None }]
}

fn rotation(random: &mut Random) -> Rotation {
    Rotation::from_angle(random.between(0.0, TAU))
}

fn peer_pose(pose: Pose) -> parry::math::Pose {
    parry::math::Pose::new(pose.position.to_array().into(), pose.rotation.angle())
}

fn our_spin(about_z: f32) -> ours::Spin {
    about_z
}

fn peer_spin(about_z: f32) -> f32 {
    about_z
}

fn peer_cuboid(half_extents: Vector) -> SharedShape {
    SharedShape::cuboid(half_extents.x, half_extents.y)
}
