//! Shapes, colliders, bodies and worlds, with any arguments.

use carom::Result;

use super::engine::{Body, BodyKind, Collider, Detail, Gait, Material, Pose, Shape, Vector, World};
use super::{own_shape, rotation, spin};
use crate::input::{Input, shown};

pub const KINDS: [BodyKind; 4] =
    [BodyKind::Dynamic, BodyKind::Static, BodyKind::Kinematic, BodyKind::Character];
pub const DETAILS: [Detail; 3] = [Detail::Exact, Detail::Sphere, Detail::Box];

pub fn vector(input: &mut Input) -> Vector {
    Vector::from_array(input.numbers())
}

pub fn pose(input: &mut Input) -> Pose {
    Pose::new(vector(input), rotation(input))
}

pub fn shape(input: &mut Input, depth: u32) -> Result<Shape> {
    let shape = match input.below(if depth < 2 { 13 } else { 9 }) {
        0 => Shape::ball(input.size()),
        1 | 2 => Shape::cuboid(vector(input).abs()),
        3 => Shape::capsule(vector(input), vector(input), input.size()),
        4 => Shape::convex(input.list(vector)),
        5 => Shape::half_space(vector(input)),
        6 | 7 => own_shape(input),
        8 => Shape::voxels(
            input.list(voxels).concat().into_iter().map(|cell| (cell, 1)),
            vector(input).abs(),
        ),
        9 => shape(input, depth + 1)?.scaled(vector(input)),
        10 => shape(input, depth + 1)?.rounded(input.size()),
        11 => shape(input, depth + 1)?.with_palette([(1, material(input))]),
        _ => {
            let parts = input.list(|input| Ok((shape(input, depth + 1)?, pose(input))));
            Shape::compound(parts.into_iter().collect::<Result<Vec<_>>>()?)
        }
    }?;
    shown(shape.recipe());
    Ok(shape)
}

/// A small box of cells, most often near the origin.
pub fn voxels<const DIM: usize>(input: &mut Input) -> Vec<[i32; DIM]> {
    let (corner, side) = (input.numbers::<DIM>().map(|at| at as i32), 1 + input.below(3) as i32);
    let cell = |number: i32| {
        std::array::from_fn(|axis| {
            corner[axis].saturating_add(number / side.pow(axis as u32) % side)
        })
    };
    (0..side.pow(DIM as u32)).map(cell).collect()
}

pub fn material(input: &mut Input) -> Material {
    Material::default().friction(input.size()).restitution(input.size().min(1.0))
}

pub fn collider(input: &mut Input) -> Result<Collider> {
    let plain = Collider::new(shape(input, 0)?);
    Ok((0..input.below(3)).fold(plain, |collider, _| changed(collider, input)))
}

pub fn changed(collider: Collider, input: &mut Input) -> Collider {
    match input.below(8) {
        0 => collider.at(vector(input)).rotation(rotation(input)),
        1 => collider.density(input.size()),
        2 => collider.friction(input.size()),
        3 => collider.restitution(input.size().min(1.0)),
        4 => collider.sensor(input.flag()),
        5 => collider.layers(input.below(4).into()).mask(input.below(4).into()),
        6 => collider.detail(input.one_of(&DETAILS)),
        _ => collider.one_way(vector(input)),
    }
}

pub fn gait(input: &mut Input) -> Gait {
    match input.below(4) {
        0 => Gait::default(),
        1 => Gait::default().up(vector(input)),
        2 => Gait::default().max_slope(input.size()).step_height(input.size()),
        _ => Gait::default().strength(input.size()),
    }
}

pub fn body(input: &mut Input) -> Result<Body> {
    let body = Body::new(input.one_of(&KINDS), collider(input)?).at(vector(input));
    (0..input.below(4)).try_fold(body, |body, _| {
        Ok(match input.below(6) {
            0 => body.velocity(vector(input)),
            1 => body.rotation(rotation(input)).angular_velocity(spin(input)),
            2 => body.with(collider(input)?),
            3 => body.walk(vector(input)).gait(gait(input)),
            4 => body.mass(input.size()),
            _ => body.unstoppable(true).lock_rotation(input.flag()),
        })
    })
}

pub fn world(input: &mut Input) -> Result<World> {
    let usual = World::builder().gravity(Vector::Y * -10.0);
    let settings = match input.below(8) {
        0 => usual.gravity(vector(input)).sleep(input.flag()),
        1 => usual.timestep(input.size()).substeps(input.below(8)),
        2 => usual.units_per_meter(input.size()),
        _ => usual,
    };
    shown(settings).build()
}
