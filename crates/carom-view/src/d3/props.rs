//! The models and the rooms of the demos.

use std::f32::consts::TAU;

use carom::BodyId;
use carom::d3::{Body, Collider, Shape};
use carom::glam::{Quat, Vec3};
use fastrand::Rng;

use super::Set;
use crate::color::SLATE;
use crate::error::Result;

/// A collider that neither loses energy nor grips.
pub(super) fn elastic(shape: Shape) -> Collider {
    Collider::new(shape).restitution(1.0).friction(0.0)
}

impl Set {
    /// How many of some bodies are within `reach` of their places, as "7 of 9".
    pub(super) fn count_in_place(&self, places: &[(BodyId, Vec3)], reach: f32) -> String {
        let stands = |&&(id, place): &&(BodyId, Vec3)| {
            self.world.body(id).is_some_and(|body| body.position().distance(place) < reach)
        };
        format!("{} of {}", places.iter().filter(stands).count(), places.len())
    }
}

pub(super) fn direction(rng: &mut Rng) -> Vec3 {
    let (height, angle) = (2.0 * rng.f32() - 1.0, TAU * rng.f32());
    Quat::from_rotation_y(angle) * Vec3::new((1.0 - height * height).sqrt(), height, 0.0)
}

/// Adds elastic walls around a room at the origin, a pair across each of `axes`.
pub(super) fn add_walls(set: &mut Set, half_extents: Vec3, axes: &[Vec3]) -> Result {
    const THICKNESS: f32 = 0.1;
    for (index, outward) in axes.iter().flat_map(|&axis| [axis, -axis]).enumerate() {
        let across = outward.abs();
        let wall =
            elastic(Shape::cuboid(half_extents * (1.0 - across) + across * THICKNESS / 2.0)?);
        let wall = Body::fixed(wall).at(outward * (half_extents + THICKNESS / 2.0));
        set.add(&format!("wall{index}"), SLATE, wall)?;
    }
    Ok(())
}

/// A ring about the z axis, which like the other models fits in a ball of radius 1.
pub(super) fn ring() -> Result<Shape> {
    tube([16, 6], 0.27, |angle| 0.73 * Vec3::new(angle.cos(), angle.sin(), 0.0))
}

/// A trefoil.
pub(super) fn knot() -> Result<Shape> {
    tube([39, 5], 0.17, |angle| {
        let (out, around) = (2.0 + (3.0 * angle).cos(), 2.0 * angle);
        0.275 * Vec3::new(out * around.cos(), out * around.sin(), 1.1 * (3.0 * angle).sin())
    })
}

/// An octahedron with a spike on each face.
pub(super) fn star() -> Result<Shape> {
    let core = Vec3::AXES.into_iter().flat_map(|axis| [0.5 * axis, -0.5 * axis]);
    let (mut vertices, mut triangles) = (core.collect::<Vec<_>>(), Vec::new());
    for face in 0..8_u32 {
        let mut base = [0, 1, 2].map(|axis| 2 * axis + (face >> axis & 1));
        if face.count_ones() % 2 == 1 {
            base.reverse();
        }
        let tip = vertices.len() as u32;
        vertices.push(base.iter().map(|&index| vertices[index as usize]).sum::<Vec3>().normalize());
        triangles.extend([0, 1, 2].map(|edge| [base[edge], base[(edge + 1) % 3], tip]));
    }
    Ok(Shape::mesh(vertices, triangles)?)
}

/// A closed tube about a curve that circles the z axis as its angle goes once around.
fn tube([rings, sides]: [u32; 2], radius: f32, curve: impl Fn(f32) -> Vec3) -> Result<Shape> {
    let sites = (0..rings).flat_map(|ring| (0..sides).map(move |side| (ring, side)));
    let vertex = |(ring, side)| {
        let [along, around] =
            [ring as f32 / rings as f32, side as f32 / sides as f32].map(|it| it * TAU);
        let tangent = (curve(along + 0.01) - curve(along - 0.01)).normalize();
        let outward = tangent.cross(Vec3::Z).normalize();
        curve(along) + Quat::from_axis_angle(-tangent, around) * outward * radius
    };
    let quad = |(ring, side)| {
        let index = |(on, round): (u32, u32)| (ring + on) % rings * sides + (side + round) % sides;
        let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(index);
        [[a, b, c], [a, c, d]]
    };
    Ok(Shape::mesh(sites.clone().map(vertex), sites.flat_map(quad))?)
}
