//! The workloads in 2D, and what differs from the other dimension.

#[cfg(feature = "peers")]
mod box2d;
#[cfg(feature = "peers")]
mod box2d_joints;
#[path = "../both/broad.rs"]
mod broad;
#[path = "../both/characters.rs"]
mod characters;
#[path = "../both/joint_grid.rs"]
mod joint_grid;
mod jointed_scenes;
#[path = "../both/links.rs"]
mod links;
#[path = "../both/pair.rs"]
mod pair;
#[path = "../both/parts.rs"]
mod parts;
#[cfg(feature = "peers")]
mod peer_types;
#[path = "../both/race.rs"]
pub mod race;
mod race_scenes;
#[path = "../both/random.rs"]
mod random;
#[cfg(feature = "peers")]
#[path = "../both/rapier_joints.rs"]
mod rapier_joints;
#[cfg(feature = "peers")]
#[path = "../both/rapier_world.rs"]
mod rapier_world;
#[path = "../both/referee.rs"]
mod referee;
#[path = "../both/scale.rs"]
mod scale;
#[path = "../both/scenes.rs"]
mod scenes;
#[path = "../both/simulation.rs"]
mod simulation;
#[path = "../both/step.rs"]
mod step;
#[path = "../both/threads.rs"]
mod threads;

use std::f32::consts::TAU;

use carom::BodyId;
use carom::d2 as ours;
use carom_scene::d2::Scene as SceneFile;
#[cfg(feature = "peers")]
use {box2d as c_peer, parry2d as parry, rapier2d as rapier};

use crate::Result;
use crate::harness::Bench;
use ours::{BodyRef, Joint, Pose, Rotation, Shape, Tile, Vector};
use pair::Convex;
use random::Random;
use simulation::{Library, Setup};

const DIM: usize = 2;

const OPTIONAL_PEERS: &[(Library, &[Setup])] = &[];

/// The volume of a ball of radius 1, and the share of the box that the balls fill.
const UNIT_BALL: f32 = TAU / 2.0;
const FILL: f32 = 0.25;

pub fn run(bench: &mut Bench) -> Result<()> {
    pair::run(bench)?;
    broad::run(bench)?;
    step::run(bench)?;
    race::run(bench)?;
    characters::run(bench)?;
    threads::run(bench)?;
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

fn spin_about_z(rate: f32) -> ours::Spin {
    rate
}

/// The joint that holds one point, and lets the bodies turn any way.
fn pin(a: BodyId, b: BodyId, anchor: Vector) -> Joint {
    Joint::hinge(a, b, anchor)
}

#[cfg(test)]
fn hinge_about_z(a: Option<BodyId>, b: BodyId, anchor: Vector) -> Joint {
    Joint::hinge(a, b, anchor)
}

/// No wheel is steered in the plane.
fn steered(_: f32) -> Pose {
    Pose::IDENTITY
}

/// `t · I⁻¹ t`, for the torque of a unit force at an `arm`, or else for a unit torque.
fn spin_mobility(body: BodyRef, arm: Option<Vector>, direction: Vector) -> f32 {
    let torque = arm.map_or(1.0, |arm| arm.perp_dot(direction));
    body.inertia().map_or(0.0, |inertia| torque * torque / inertia)
}

/// The rotation that turns +y to a unit vector.
fn upright_to(up: Vector) -> Rotation {
    Rotation::from_angle(Vector::Y.angle_to(up))
}

/// A tile map as a compound of boxes and triangles.
fn tile_parts(map: &Shape, size: Vector) -> Result<Shape> {
    let ([columns, rows], half) = (map.tile_counts().unwrap_or_default(), 0.5 * size);
    let slope = |top: f32| Shape::convex([-half, half.with_y(-half.y), half.with_x(top * half.x)]);
    let mut parts = Vec::new();
    for [column, row] in (0..columns * rows).map(|index| [index % columns, index / columns]) {
        let shape = match map.tile([column, row]) {
            Some(Tile::Empty) => continue,
            Some(Tile::Solid) => Shape::cuboid(half)?,
            Some(Tile::Rising) => slope(1.0)?,
            Some(Tile::Falling) => slope(-1.0)?,
            _ => return Err("a one-way tile, or one of its own kind".into()),
        };
        let cell = Vector::new(column as f32, (rows - 1 - row) as f32);
        parts.push((shape, Pose::from(cell * size + half)));
    }
    Shape::compound(parts).map_err(|_| "an empty tile map".into())
}
