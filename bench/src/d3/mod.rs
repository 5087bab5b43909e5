//! The workloads in 3D, and what differs from the other dimension.

#[cfg(feature = "peers")]
mod box3d;
#[cfg(feature = "peers")]
mod box3d_heights;
#[cfg(feature = "peers")]
mod box3d_joints;
#[path = "../both/broad.rs"]
mod broad;
#[path = "../both/characters.rs"]
mod characters;
mod cull;
#[cfg(feature = "embree")]
mod embree;
#[cfg(feature = "peers")]
mod hulls;
#[path = "../both/joint_grid.rs"]
mod joint_grid;
mod jointed_scenes;
#[cfg(feature = "link-jolt")]
mod jolt;
#[cfg(feature = "link-jolt")]
mod jolt_shapes;
mod level;
#[path = "../both/links.rs"]
mod links;
mod meshes;
#[cfg(any(feature = "link-jolt", feature = "link-physx"))]
mod metric;
#[path = "../both/pair.rs"]
mod pair;
#[path = "../both/parts.rs"]
mod parts;
#[cfg(all(test, any(feature = "link-jolt", feature = "link-physx")))]
mod peer_tests;
#[cfg(feature = "peers")]
mod peer_types;
#[cfg(feature = "link-physx")]
mod physx;
#[cfg(feature = "link-physx")]
mod physx_shapes;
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
mod rays;
#[path = "../both/referee.rs"]
mod referee;
#[path = "../both/scale.rs"]
mod scale;
#[path = "../both/scenes.rs"]
mod scenes;
#[path = "../both/simulation.rs"]
mod simulation;
mod snapshot;
#[path = "../both/step.rs"]
mod step;
mod terrain;
#[path = "../both/threads.rs"]
mod threads;

use std::f32::consts::TAU;
use std::path::Path;

use carom::BodyId;
use carom::d3 as ours;
use carom_scene::d3::Scene as SceneFile;
#[cfg(feature = "peers")]
use {box3d as c_peer, parry3d as parry, rapier3d as rapier};

use crate::Result;
use crate::harness::Bench;
use ours::{BodyRef, Joint, Pose, Rotation, Shape, Vector};
use pair::Convex;
use random::Random;
use simulation::{Library, Setup};

const DIM: usize = 3;

/// The peers that run only the races, each if its feature is on, and their set-ups.
const OPTIONAL_PEERS: &[(Library, &[Setup])] = &[
    #[cfg(feature = "link-jolt")]
    (jolt::LIBRARY, jolt::SETUPS),
    #[cfg(feature = "link-physx")]
    (physx::LIBRARY, physx::SETUPS),
];

/// The volume of a ball of radius 1, and the share of the box that the balls fill.
const UNIT_BALL: f32 = TAU * 2.0 / 3.0;
const FILL: f32 = 0.1;

pub fn run(bench: &mut Bench) -> Result<()> {
    pair::run(bench)?;
    broad::run(bench)?;
    step::run(bench)?;
    race::run(bench)?;
    level::run(bench)?;
    meshes::run(bench)?;
    terrain::run(bench)?;
    cull::run(bench)?;
    characters::run(bench)?;
    snapshot::run(bench)?;
    threads::run(bench)?;
    scale::run(bench)
}

/// Rays at a model file, shots in it, and copies of it that move.
pub fn run_model(bench: &mut Bench, path: &Path) -> Result<()> {
    let carom_scene::Model { vertices, triangles, .. } = carom_scene::Model::open(path)?;
    let soup = meshes::Soup { vertices, triangles };
    let suffix = format!("/{}", path.file_stem().unwrap_or_default().display());
    rays::run(bench, &suffix, &soup)?;
    let workload = format!("step/level{suffix}");
    if bench.wants(&workload) {
        level::race(bench, &workload, level::enlarged(soup.ours()?)?)?;
    }
    meshes::tumble(bench, &format!("step/models{suffix}"), &soup)
}

/// Convex shapes about 1 in radius.
fn convex_shapes() -> Vec<Convex> {
    let half_extents = Vector::new(0.7, 0.5, 0.6);
    let sign = |bits: u32| {
        Vector::from_array([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }))
    };
    let corners = (0..8).map(|bits| sign(bits) * half_extents).collect();
    let mut random = Random::new(1);
    let on_sphere = (0..32).map(|_| random.direction()).collect();
    vec![
        Convex { name: "box", corners, half_extents: Some(half_extents) },
        Convex { name: "hull", corners: on_sphere, half_extents: None },
    ]
}

fn rotation(random: &mut Random) -> Rotation {
    Rotation::from_axis_angle(random.direction(), random.between(0.0, TAU))
}

fn spin_about_z(rate: f32) -> ours::Spin {
    Vector::Z * rate
}

/// The joint that holds one point, and lets the bodies turn any way.
fn pin(a: BodyId, b: BodyId, anchor: Vector) -> Joint {
    Joint::ball(a, b, anchor)
}

#[cfg(test)]
fn hinge_about_z(a: Option<BodyId>, b: BodyId, anchor: Vector) -> Joint {
    Joint::hinge(a, b, anchor).axis(Vector::Z)
}

/// The turn of a wheel's frame about its suspension.
fn steered(angle: f32) -> Pose {
    Pose::new(Vector::ZERO, Rotation::from_rotation_y(angle))
}

/// `t · I⁻¹ t`, for the torque of a unit force at an `arm`, or else for one about `direction`.
fn spin_mobility(body: BodyRef, arm: Option<Vector>, direction: Vector) -> f32 {
    let torque = body.pose().rotation.inverse() * arm.map_or(direction, |arm| arm.cross(direction));
    body.inertia().map_or(0.0, |inertia| torque.dot(inertia.inverse() * torque))
}

/// The rotation that turns +y to a unit vector.
fn upright_to(up: Vector) -> Rotation {
    Rotation::from_rotation_arc(Vector::Y, up)
}

fn tile_parts(_: &Shape, _: Vector) -> Result<Shape> {
    Err("a 2D shape".into())
}
