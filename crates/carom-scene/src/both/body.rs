//! Reads a body and its colliders.

use carom::BodyId;

use super::dim::engine::{Body, BodyKind, Collider, Detail, Gait, Pose, Shape, World};
use super::dim::{DIM, NO_ROTATION, Rotation, Spin, Vector};
use super::placement;
use super::shape::Shapes;
use crate::error::Result;
use crate::json::{Fields, Node};

const KEYS: &[&str] = &[
    "name",
    "kind",
    "colliders",
    "ignore",
    "gravity_scale",
    "lock_rotation",
    "unstoppable",
    "z_order",
    "walk",
    "up",
    "max_slope",
    "step_height",
    "strength",
];

/// On a body, these are the defaults for each of its colliders.
const SURFACE_KEYS: &[&str] =
    &["density", "friction", "restitution", "sensor", "layers", "mask", "detail", "one_way"];

const KINDS: [(&str, BodyKind); 4] = [
    ("dynamic", BodyKind::Dynamic),
    ("static", BodyKind::Static),
    ("kinematic", BodyKind::Kinematic),
    ("character", BodyKind::Character),
];

const DETAILS: [(&str, Detail); 3] =
    [("exact", Detail::Exact), ("sphere", Detail::Sphere), ("box", Detail::Box)];

pub(super) fn keys(node: Node<'_>) -> Result<Fields<'_>> {
    Fields::new(node, &[KEYS, placement::KEYS, placement::MOTION_KEYS, SURFACE_KEYS])
}

/// Adds the body that `keys` describes.
pub(super) fn add<'a>(
    keys: Fields<'a>,
    shapes: &mut Shapes<'a>,
    world: &mut World,
) -> Result<BodyId> {
    let kind =
        keys.get("kind").map_or(Ok(BodyKind::Dynamic), |kind| kind.choice("kind", &KINDS))?;
    let position: Vector = keys.required("position")?;
    let Some(list) = keys.get("colliders") else {
        let collider = surface(keys, Collider::new(shapes.of(keys)?))?;
        return keys.check(world.add(behaviour(keys, Body::new(kind, collider).at(position))?));
    };
    if keys.get("shape").is_some() {
        return Err(keys.error(r#"a body takes either "shape" or "colliders""#));
    }
    let parts = list.items()?.map(|node| {
        let own = Fields::new(node, &[placement::KEYS, SURFACE_KEYS])?;
        Ok((own, surface(own, surface(keys, collider(own, keys, shapes)?)?)?))
    });
    let parts = parts.collect::<Result<Vec<_>>>()?;
    let mut colliders = parts.iter().map(|(_, collider)| collider.clone());
    let first = colliders.next().ok_or_else(|| list.error("must not be empty"))?;
    let body = behaviour(keys, colliders.fold(Body::new(kind, first), Body::with).at(position))?;
    world.add(body).or_else(|error| culprit(&error, kind, parts).unwrap_or(keys).check(Err(error)))
}

/// The collider whose own key caused `error`, found by trying each alone.
fn culprit<'a>(
    error: &carom::Error,
    kind: BodyKind,
    parts: Vec<(Fields<'a>, Collider)>,
) -> Option<Fields<'a>> {
    let carom::Error::Invalid { argument, .. } = error else { return None };
    let mut scratch = World::new();
    parts.into_iter().find_map(|(own, collider)| {
        own.get(argument)?;
        (scratch.add(Body::new(kind, collider)).as_ref() == Err(error)).then_some(own)
    })
}

/// One of a body's `colliders`. The body's `scale` maps it as it would a compound's part.
fn collider<'a>(own: Fields<'a>, body: Fields<'a>, shapes: &mut Shapes<'a>) -> Result<Collider> {
    let mut shape = shapes.of(own)?;
    let mut position: Vector = own.optional("position")?.unwrap_or_default();
    let mut rotation: Rotation = own.optional("rotation")?.unwrap_or(NO_ROTATION);
    if let Some(scale) = body.optional::<Vector>("scale")? {
        if rotation != NO_ROTATION {
            // Stretching a turned shape shears it, which a pose cannot express.
            let turn = Pose::new([0.0; DIM], std::mem::replace(&mut rotation, NO_ROTATION));
            shape = own.check(Shape::compound([(shape, turn)]))?;
        }
        shape = body.check(shape.scaled(scale))?;
        position = std::array::from_fn(|axis| position[axis] * scale[axis]);
    }
    Ok(Collider::new(shape).at(position).rotation(rotation))
}

fn surface(keys: Fields<'_>, collider: Collider) -> Result<Collider> {
    let collider = match keys.get("detail") {
        Some(detail) => collider.detail(detail.choice("detail", &DETAILS)?),
        None => collider,
    };
    let collider = keys.apply("density", collider, Collider::density)?;
    let collider = keys.apply("friction", collider, Collider::friction)?;
    let collider = keys.apply("restitution", collider, Collider::restitution)?;
    let collider = keys.apply("sensor", collider, Collider::sensor)?;
    let collider = keys.apply::<_, Vector>("one_way", collider, Collider::one_way)?;
    let collider = keys.apply::<_, u64>("layers", collider, Collider::layers)?;
    keys.apply::<_, u64>("mask", collider, Collider::mask)
}

fn behaviour(keys: Fields<'_>, body: Body) -> Result<Body> {
    let body = keys.apply::<_, Rotation>("rotation", body, Body::rotation)?;
    let body = keys.apply::<_, Vector>("velocity", body, Body::velocity)?;
    let body = keys.apply::<_, Spin>("angular_velocity", body, Body::angular_velocity)?;
    let body = keys.apply("gravity_scale", body, Body::gravity_scale)?;
    let body = keys.apply("lock_rotation", body, Body::lock_rotation)?;
    let body = keys.apply("z_order", body, Body::z_order)?;
    let body = keys.apply::<_, Vector>("walk", body, Body::walk)?;
    keys.apply("unstoppable", body.gait(gait(keys)?), Body::unstoppable)
}

fn gait(keys: Fields<'_>) -> Result<Gait> {
    let gait = keys.apply::<_, Vector>("up", Gait::default(), Gait::up)?;
    let gait = keys.apply("max_slope", gait, Gait::max_slope)?;
    let gait = keys.apply("step_height", gait, Gait::step_height)?;
    keys.apply("strength", gait, Gait::strength)
}
