//! `demo:bullets`: fast shots, thin moving plates and spinning blades in a sealed cage.

use carom::d3::{Aabb, Body, Collider, Shape, Vector, World};
use fastrand::Rng;

use super::scene::Scene;
use crate::names::Names;

const SEED: u64 = 1;
/// Metres from the centre to each wall.
const CAGE: f32 = 6.0;
/// Half the thickness of a wall, a plate or a blade, in metres.
const THIN: f32 = 0.01;
const SHOTS: usize = 500;
/// Half the size of a shot, in metres.
const SHOT: f32 = 0.05;

pub(crate) fn bullets() -> carom::Result<Scene> {
    let mut rng = Rng::with_seed(SEED);
    let (mut world, mut names) = (World::builder().build()?, Names::default());
    let groups = [
        ("wall", walls()?),
        ("blade", blades()?),
        ("plate", plates()?),
        ("shot", shots(&mut rng)?),
    ];
    for (group, bodies) in groups {
        for (index, body) in bodies.into_iter().enumerate() {
            names.insert(&format!("{group}{index}"), world.add(body)?);
        }
    }
    Ok(Scene { names, cage: Some(Aabb::new([-CAGE; 3], [CAGE; 3])), ..Scene::new(world) })
}

/// Nothing loses energy, so the last second is as hard as the first.
fn elastic(shape: Shape) -> Collider {
    Collider::new(shape).restitution(1.0).friction(0.0)
}

/// A thin square across `axis`.
fn sheet(axis: Vector, half_side: f32) -> carom::Result<Collider> {
    Ok(elastic(Shape::cuboid((1.0 - axis) * half_side + axis * THIN)?))
}

fn walls() -> carom::Result<Vec<Body>> {
    let wall = |outward: Vector| Ok(Body::fixed(sheet(outward.abs(), CAGE)?).at(outward * CAGE));
    Vector::AXES.into_iter().flat_map(|axis| [axis, -axis]).map(wall).collect()
}

/// Two blades below the shots, with room for a plate to pass on every side.
fn blades() -> carom::Result<Vec<Body>> {
    let blade = Body::kinematic(elastic(Shape::cuboid([1.5, THIN, 0.25])?));
    let at = |side: f32| {
        blade.clone().at([2.5 * side, -2.0, 0.0]).angular_velocity([0.0, 0.0, 60.0 * side])
    };
    Ok(vec![at(-1.0), at(1.0)])
}

/// Six plates that start in a row below the blades, and fly face first.
fn plates() -> carom::Result<Vec<Body>> {
    let plate = |index: usize| {
        let axis = Vector::AXES[index % 3];
        let body = Body::dynamic(sheet(axis, 0.5)?).lock_rotation(true).velocity(axis * 40.0);
        Ok(body.at([1.6 * index as f32 - 4.0, -5.0, 1.2 * index as f32 - 3.0]))
    };
    (0..6).map(plate).collect()
}

/// Balls, cubes and capsules that start on a grid in the upper half, at 100 to 300 m/s.
fn shots(rng: &mut Rng) -> carom::Result<Vec<Body>> {
    let shapes = [
        Shape::ball(SHOT)?,
        Shape::cuboid([SHOT; 3])?,
        Shape::capsule([0.0, -SHOT, 0.0], [0.0, SHOT, 0.0], SHOT)?,
    ];
    let shot = |index: usize| {
        let site = [index % 10, index / 100, index / 10 % 10].map(|site| site as f32);
        let heading = Vector::from([(); 3].map(|()| rng.f32() - 0.5)).normalize_or(Vector::X);
        Body::dynamic(elastic(shapes[index % shapes.len()].clone()))
            .at(Vector::from(site) + Vector::new(-4.5, 1.0, -4.5))
            .velocity(heading * (100.0 + 200.0 * rng.f32()))
    };
    Ok((0..SHOTS).map(shot).collect())
}
