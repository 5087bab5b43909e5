//! The workloads in 3D, and what differs from the other dimension.

mod box3d;
#[path = "../both/broad.rs"]
mod broad;
mod cull;
#[cfg(feature = "embree")]
mod embree;
mod level;
mod meshes;
#[path = "../both/pair.rs"]
mod pair;
#[path = "../both/random.rs"]
mod random;
mod rays;
#[path = "../both/scale.rs"]
mod scale;
#[path = "../both/scenes.rs"]
mod scenes;
#[path = "../both/step.rs"]
mod step;
#[path = "../both/worlds.rs"]
mod worlds;

use std::f32::consts::TAU;
use std::path::Path;

use box3d as c_peer;
use carom::d3 as ours;
use parry3d as parry;
use rapier3d as rapier;

use crate::Result;
use crate::race::Bench;
use ours::{Pose, Rotation, Vector};
use pair::Convex;
use parry::shape::SharedShape;
use random::Random;

const DIM: usize = 3;

/// The volume of a ball of radius 1, and the share of the box that the balls fill.
const UNIT_BALL: f32 = TAU * 2.0 / 3.0;
const FILL: f32 = 0.1;

pub fn run(bench: &mut Bench) -> Result<()> {
    pair::run(bench)?;
    broad::run(bench)?;
    step::run(bench)?;
    level::run(bench)?;
    meshes::run(bench)?;
    cull::run(bench)?;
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

fn peer_pose(pose: Pose) -> parry::math::Pose {
    let rotation = parry::math::Rotation::from_array(pose.rotation.to_array());
    parry::math::Pose::from_parts(pose.position.to_array().into(), rotation)
}

fn our_spin(about_z: f32) -> ours::Spin {
    Vector::Z * about_z
}

fn peer_spin(about_z: f32) -> parry::math::Vector {
    parry::math::Vector::Z * about_z
}

fn peer_cuboid(half_extents: Vector) -> SharedShape {
    SharedShape::cuboid(half_extents.x, half_extents.y, half_extents.z)
}
