//! A carom body taken apart into the plain shapes from which the peers build theirs.

use super::ours::{
    BodyKind, BodyRef, ColliderRef, ColliderSettings, Detail, Material, Pose, Recipe, Shape, Spin,
    Vector, World,
};
use super::{DIM, tile_parts, upright_to};
use crate::Result;

/// The half extents of the box that stands for a half-space.
const SLAB: f32 = 1000.0;

#[derive(Clone, Debug)]
pub enum Geometry {
    Ball,
    Cuboid(Vector),
    Capsule([Vector; 2]),
    Hull(Vec<Vector>),
    /// Everything below y = 0.
    HalfSpace,
    /// Its half height and its radius.
    #[allow(dead_code, reason = "only 3D has it")]
    Cylinder(f32, f32),
    #[allow(dead_code, reason = "only 3D has it")]
    Cone(f32, f32),
    Facets(Vec<[Vector; DIM]>),
    /// A height field or voxels, and the size of a cell.
    #[allow(dead_code, reason = "only 3D passes it on")]
    Ground(Shape, Vector),
}

#[derive(Clone)]
pub struct Part {
    pub geometry: Geometry,
    /// How far the geometry is grown all round.
    pub radius: f32,
    /// On the body.
    pub pose: Pose,
    /// With a density that gives the body the mass that it has in carom.
    pub settings: ColliderSettings,
    pub layers: u64,
    pub is_sensor: bool,
}

impl Part {
    /// For a peer that has no half-spaces.
    pub fn bounded(self) -> Self {
        let Geometry::HalfSpace = self.geometry else { return self };
        let pose = self.pose * Pose::from(-SLAB * Vector::Y);
        Self { geometry: Geometry::Cuboid(Vector::splat(SLAB)), pose, ..self }
    }
}

/// Fails if the body uses something of carom's that is not passed on to the peers.
pub fn parts(body: BodyRef) -> Result<Vec<Part>> {
    let own = body.settings();
    let any = |test: fn(&ColliderRef) -> bool| body.colliders().any(|collider| test(&collider));
    let unsupported = [
        (own.character.is_some(), "a character"),
        (
            own.center_of_mass.is_some() || own.inertia.is_some(),
            "a given centre of mass or inertia",
        ),
        (own.force != Vector::ZERO || own.torque != Spin::default(), "a force or a torque"),
        (body.locked_axes().next().is_some(), "a locked axis"),
        (body.ignored().next().is_some(), "an ignored pair"),
        (any(|collider| collider.settings().one_way.is_some()), "a one-way collider"),
        (any(|collider| collider.detail() != Detail::Exact), "a bounding volume as a collider"),
        (any(has_special_material), "a material with more than friction and restitution"),
    ];
    if let Some((_, what)) = unsupported.into_iter().find(|(is_used, _)| *is_used) {
        return Err(what.into());
    }

    let (mut parts, mut mass) = (Vec::new(), 0.0);
    for collider in body.colliders() {
        let (settings, layers, is_sensor) =
            (collider.settings(), collider.layers(), collider.is_sensor());
        let (geometry, pose) = (Geometry::Ball, settings.local_pose);
        let blank = Part { geometry, radius: 0.0, pose, settings, layers, is_sensor };
        flatten(collider.shape(), Vector::ONE, blank, &mut parts)?;
        if body.kind() == BodyKind::Dynamic && !is_sensor {
            mass += collider.shape().mass_properties(settings.density)?.mass;
        }
    }
    if body.kind() == BodyKind::Dynamic {
        if mass == 0.0 {
            return Err("a dynamic body with no solid collider".into());
        }
        if parts.iter().any(|part| matches!(part.geometry, Geometry::Facets(_))) {
            return Err("a dynamic mesh or polyline".into());
        }
    }
    for part in &mut parts {
        // With no mass, a kinematic body turns about its origin in every library.
        let has_mass = body.kind() == BodyKind::Dynamic && !part.is_sensor;
        part.settings.density *= if has_mass { body.mass() / mass } else { 0.0 };
    }
    Ok(parts)
}

fn has_special_material(collider: &ColliderRef) -> bool {
    let ColliderSettings { friction, restitution, .. } = collider.settings();
    collider.material() != Material::default().friction(friction).restitution(restitution)
        || collider.piece_materials().next().is_some()
}

/// Adds the parts of a shape that is scaled, and then grown and placed as `outer` is.
fn flatten(shape: &Shape, scale: Vector, outer: Part, parts: &mut Vec<Part>) -> Result<()> {
    let even = || match scale == Vector::splat(scale.x) && scale.x > 0.0 {
        true => Ok(scale.x),
        false => Err("a round or compound shape that is stretched or mirrored"),
    };
    let grown = |radius: f32| -> Result<f32> {
        Ok(outer.radius + if radius > 0.0 { radius * even()? } else { 0.0 })
    };
    let (mut radius, mut pose) = (outer.radius, outer.pose);
    let geometry = match shape.recipe() {
        Recipe::Ball(own) => {
            radius = grown(own)?;
            Geometry::Ball
        }
        Recipe::Capsule(ends, own) => {
            radius = grown(own)?;
            Geometry::Capsule(ends.map(|end| end * scale))
        }
        Recipe::HalfSpace(normal) => {
            let upright = Pose::new(Vector::ZERO, upright_to((normal / scale).normalize()));
            (pose, radius) = (pose * upright * Pose::from(radius * Vector::Y), 0.0);
            Geometry::HalfSpace
        }
        Recipe::Cuboid(half_extents) => Geometry::Cuboid(half_extents * scale.abs()),
        Recipe::Convex(corners) => Geometry::Hull(corners.iter().map(|at| at * scale).collect()),
        Recipe::Cylinder(half, radius) => Geometry::Cylinder(half * even()?, radius * even()?),
        Recipe::Cone(half, radius) => Geometry::Cone(half * even()?, radius * even()?),
        Recipe::Facets(_) if radius > 0.0 => return Err("a rounded mesh or polyline".into()),
        Recipe::Facets(facets) => {
            Geometry::Facets(facets.iter().map(|facet| facet.map(|at| at * scale)).collect())
        }
        Recipe::Altered(core, first, own) => {
            return flatten(&core, first * scale, Part { radius: grown(own)?, ..outer }, parts);
        }
        Recipe::Tiles(size) => return flatten(&tile_parts(shape, size)?, scale, outer, parts),
        Recipe::HeightField(size) | Recipe::Voxels(size) => {
            let is_plain =
                radius == 0.0 && scale.min_element() > 0.0 && shape.palette().count() == 0;
            let has_hole = (0..)
                .map_while(|piece| shape.field_cell_of(piece))
                .any(|cell| shape.field_cell(cell).is_none());
            if DIM == 2 || !is_plain || has_hole {
                return Err(
                    "ground that is 2D, rounded or mirrored, or has holes or materials".into()
                );
            }
            Geometry::Ground(shape.clone(), size * scale)
        }
        Recipe::Compound(children) => {
            for (child, local) in children.iter() {
                let pose = pose * Pose { position: local.position * even()?, ..*local };
                flatten(child, scale, Part { pose, ..outer.clone() }, parts)?;
            }
            return Ok(());
        }
        _ => return Err("an unknown kind of shape".into()),
    };
    parts.push(Part { geometry, radius, pose, ..outer });
    Ok(())
}

/// Whether a corner of the body's box starts out moving more than half the box's width in a step.
pub fn is_fast(world: &World, body: BodyRef) -> bool {
    body.kind() == BodyKind::Dynamic && {
        let bounds = body.bounds();
        let speed =
            body.velocity_at(bounds.min).length().max(body.velocity_at(bounds.max).length());
        speed * world.timestep() > bounds.half_extents().min_element()
    }
}

/// Whether some body has a mesh, a polyline, ground or several parts.
pub fn has_composites(world: &World) -> bool {
    let is_composite = |parts: Vec<Part>| {
        parts.len() > 1
            || parts
                .iter()
                .any(|part| matches!(part.geometry, Geometry::Facets(_) | Geometry::Ground(..)))
    };
    world.bodies().any(|body| parts(body).is_ok_and(is_composite))
}

/// The distinct corners of some facets, and the facets as indices into them.
pub fn indexed(facets: &[[Vector; DIM]]) -> (Vec<Vector>, Vec<[u32; DIM]>) {
    let (mut corners, mut known) = (Vec::new(), std::collections::HashMap::new());
    let mut index = |corner: Vector| {
        *known.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
            corners.push(corner);
            corners.len() as u32 - 1
        })
    };
    let indices = facets.iter().map(|facet| facet.map(&mut index)).collect();
    (corners, indices)
}
