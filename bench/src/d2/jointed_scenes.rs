//! The races with joints in 2D, after the benchmarks of Box2D. Lengths are in metres.

use super::joint_grid::joint_grid;
use super::ours::{Body, Collider, Joint, Shape, Spring, Vector, World};
use super::race::{Entry, Race};
use crate::Result;

pub const RACES: &[Entry] = &[("joint-grid/2d", joint_grid), ("ragdoll-rain", ragdoll_rain)];

/// Its parent, the heights of its joint and of its other end, its radius, and its limits in radians.
type Bone = (Option<usize>, [f32; 2], f32, [f32; 2]);

/// A figure seen from the side.
const BONES: [Bone; 11] = [
    (None, [0.86, 1.08], 0.095, [0.0; 2]),
    (Some(0), [1.0, 1.42], 0.09, [-0.8, 0.0]),
    (Some(1), [1.4, 1.62], 0.075, [-0.9, 0.3]),
    (Some(0), [0.92, 0.56], 0.06, [-0.15, 1.25]),
    (Some(3), [0.6, 0.2], 0.045, [-1.55, 0.0]),
    (Some(0), [0.92, 0.56], 0.06, [-0.15, 1.25]),
    (Some(5), [0.6, 0.2], 0.045, [-1.55, 0.0]),
    (Some(1), [1.36, 1.06], 0.035, [-0.3, 2.5]),
    (Some(7), [1.1, 0.8], 0.03, [-0.6, 0.9]),
    (Some(1), [1.36, 1.06], 0.035, [-0.3, 2.5]),
    (Some(9), [1.1, 0.8], 0.03, [-0.6, 0.9]),
];

/// Each group hangs weightless over its own stretch of the floor, until its turn.
fn ragdoll_rain() -> Result<Race> {
    let mut world = World::builder().gravity([0.0, -10.0]).build()?;
    let square = Collider::new(Shape::cuboid([0.25; 2])?).friction(0.6);
    let floor = (1..=500).map(|index| square.clone().at([0.5 * index as f32, 0.0]));
    world.add(floor.fold(Body::fixed(square.clone()), Body::with).at([-125.0, -0.25]))?;
    let mut released = Vec::new();
    for figure in 0..200 {
        let (group, first) = (figure / 5, world.bodies().count());
        let x = 6.0 * (group as f32 - 19.5) + 0.5 * (figure % 5) as f32;
        add_figure(&mut world, Vector::new(x, 40.0), 2 << (figure % 31))?;
        released.extend((first..first + BONES.len()).map(|body| (8 * group, body)));
    }
    Ok(Race { released, ..Race::new(world, 600) })
}

/// Its bones are on a `layer` of their own, and pass through one another.
fn add_figure(world: &mut World, feet: Vector, layer: u64) -> Result<()> {
    let mut bones = Vec::new();
    for (parent, [from, to], radius, [low, high]) in BONES {
        let half = Vector::Y * (0.5 * (to - from).abs() - radius);
        let bone = Collider::new(Shape::capsule(-half, half, radius)?).friction(0.2);
        let body = Body::dynamic(bone.layers(layer).mask(!layer)).gravity_scale(0.0);
        let id = world.add(body.at(feet + Vector::Y * (0.5 * (from + to))))?;
        if let Some(parent) = parent {
            let hinge = Joint::hinge(bones[parent], id, feet + Vector::Y * from).limits(low, high);
            world.add_joint(hinge.spring(Spring::frequency(5.0, 0.5)).friction(0.025))?;
        }
        bones.push(id);
    }
    Ok(())
}
