//! The races with joints in 3D, most after the benchmarks of Box3D, Jolt and rapier. Lengths are in
//! metres.

use super::joint_grid::joint_grid;
use super::ours::{Body, Joint, Motor, Pose, Rotation, Shape, Spring, Vector, World};
use super::race::{Entry, Race};
use super::race_scenes::{GRAVITY, block, layers, rough, terrain};
use super::random::Random;
use crate::Result;

pub const RACES: &[Entry] = &[
    ("joint-grid/3d", joint_grid),
    ("ragdoll-pile", ragdoll_pile),
    ("ropes", ropes),
    ("traffic", traffic),
];

enum Socket {
    /// The half angles of its cone and of its twist.
    Ball(f32, f32),
    /// Its axis and how far it bends.
    Hinge(Vector, f32),
}

/// Its parent and its joint to that, the x and y of that joint and of its other end, and its radius.
type Bone = (Option<(usize, Socket)>, [[f32; 2]; 2], f32);

/// A figure that faces +z with its arms out.
const BONES: [Bone; 11] = [
    (None, [[-0.17, 0.98], [0.17, 0.98]], 0.1),
    (Some((0, Socket::Ball(0.5, 0.4))), [[0.0, 1.08], [0.0, 1.5]], 0.14),
    (Some((1, Socket::Ball(0.7, 0.8))), [[0.0, 1.52], [0.0, 1.78]], 0.1),
    (Some((0, Socket::Ball(1.0, 0.4))), [[0.1, 0.9], [0.1, 0.48]], 0.075),
    (Some((3, Socket::Hinge(Vector::X, 2.3))), [[0.1, 0.48], [0.1, 0.02]], 0.06),
    (Some((0, Socket::Ball(1.0, 0.4))), [[-0.1, 0.9], [-0.1, 0.48]], 0.075),
    (Some((5, Socket::Hinge(Vector::X, 2.3))), [[-0.1, 0.48], [-0.1, 0.02]], 0.06),
    (Some((1, Socket::Ball(1.4, 0.8))), [[0.17, 1.42], [0.48, 1.42]], 0.05),
    (Some((7, Socket::Hinge(Vector::NEG_Y, 2.3))), [[0.48, 1.42], [0.82, 1.42]], 0.045),
    (Some((1, Socket::Ball(1.4, 0.8))), [[-0.17, 1.42], [-0.48, 1.42]], 0.05),
    (Some((9, Socket::Hinge(Vector::Y, 2.3))), [[-0.48, 1.42], [-0.82, 1.42]], 0.045),
];

/// They start on their backs, in five close columns over a bumpy bowl.
fn ragdoll_pile() -> Result<Race> {
    let (mut world, mut random) = (World::builder().gravity(GRAVITY).build()?, Random::new(17));
    let bowl = terrain([40, 40], 1.0, |i, k| {
        0.02 * ((i - 20.0).powi(2) + (k - 20.0).powi(2)) + 0.1 * (1.3 * i).sin() * (1.1 * k).cos()
    })?;
    world.add(Body::fixed(rough(bowl)))?;
    let columns = [Vector::ZERO, Vector::X, Vector::Z, Vector::NEG_X, Vector::NEG_Z];
    for figure in 0..125 {
        let middle = 2.1 * columns[figure % 5] + Vector::Y * (1.0 + 0.45 * (figure / 5) as f32);
        let rotation = Rotation::from_rotation_y(random.between(-3.1, 3.1))
            * Rotation::from_rotation_x(-90_f32.to_radians());
        add_figure(&mut world, Pose::new(middle, rotation) * Pose::from(Vector::Y * -0.9))?;
    }
    Ok(Race::new(world, 500))
}

fn add_figure(world: &mut World, feet: Pose) -> Result<()> {
    let mut bones = Vec::new();
    for (socket, ends, radius) in BONES {
        let [from, to] = ends.map(|[x, y]| Vector::new(x, y, 0.0));
        let along = (to - from).normalize();
        let half = 0.5 * (to - from) - along * radius;
        let bone = rough(Shape::capsule(-half, half, radius)?).density(1000.0);
        let body = Body::dynamic(bone).at(feet.to_world(from.midpoint(to)));
        let id = world.add(body.rotation(feet.rotation))?;
        let anchor = feet.to_world(from);
        let joint = socket.map(|(parent, socket)| match socket {
            Socket::Ball(swing, twist) => Joint::ball(bones[parent], id, anchor)
                .axis(feet.rotation * along)
                .swing(swing)
                .twist(-twist, twist),
            Socket::Hinge(axis, most) => {
                Joint::hinge(bones[parent], id, anchor).axis(feet.rotation * axis).limits(0.0, most)
            }
        });
        joint.map(|joint| world.add_joint(joint)).transpose()?;
        bones.push(id);
    }
    Ok(())
}

fn ropes() -> Result<Race> {
    let (mut world, mut random) = (World::builder().gravity(GRAVITY).build()?, Random::new(5));
    let link = Body::dynamic(rough(Shape::capsule(Vector::Y * -0.35, Vector::Y * 0.35, 0.1)?));
    for cell in layers(8, 1) {
        let (velocity, mut above) = (2.0 * random.direction().with_y(0.0).normalize(), None);
        for place in 0..60 {
            let top = 4.0 * cell - Vector::Y * place as f32;
            let id = world.add(link.clone().at(top - 0.5 * Vector::Y).velocity(velocity))?;
            world.add_joint(Joint::ball(above.replace(id), id, top))?;
        }
    }
    Ok(Race::new(world, 500))
}

/// Cars of 1,200 kg, on springs that sag 10 cm, drive toward +x at 8 to 12 m/s. Some catch others up.
fn traffic() -> Result<Race> {
    let (mut world, mut random) = (World::builder().gravity(GRAVITY).build()?, Random::new(4));
    let hills = terrain([140, 70], 2.0, |i, k| 0.4 * (0.3 * i).sin() * (0.25 * k).cos())?;
    world.add(Body::fixed(rough(hills).friction(1.0)))?;
    let chassis = Body::dynamic(block([2.0, 0.25, 0.7])?).mass(1200.0);
    let wheel = Body::dynamic(rough(Shape::ball(0.35)?).friction(1.0)).mass(20.0);
    for cell in layers(10, 1) {
        let ground = cell * Vector::new(10.0, 0.0, 7.0) + Vector::new(-70.0, 0.45, 0.0);
        let body = world.add(chassis.clone().at(ground + 0.95 * Vector::Y))?;
        let motor = Motor::speed(-random.between(8.0, 12.0) / 0.35, 400.0);
        for corner in layers(2, 1) {
            let hub = ground + (corner * Vector::new(2.8, 0.0, 1.8)).with_y(0.35);
            let joint = Joint::wheel(body, world.add(wheel.clone().at(hub))?, hub, Vector::Y);
            let suspension = joint.spring(Spring::stiffness(30_000.0, 4_000.0)).limits(-0.2, 0.25);
            world.add_joint(suspension.motor(motor))?;
        }
    }
    Ok(Race::new(world, 600))
}
