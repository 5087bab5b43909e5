//! Reads a body and its colliders.

use carom::BodyId;

use super::dim::engine::{Body, BodyKind, BodyMut, Collider, Detail, Gait, Pose, Shape, World};
use super::dim::{self, DIM, NO_ROTATION, Rotation, Spin, Vector};
use super::placement;
use super::shape::Shapes;
use crate::error::Result;
use crate::json::{Fields, Node};
use crate::limits;

const KEYS: &[&str] = &[
    "name",
    "kind",
    "colliders",
    "ignore",
    "gravity_scale",
    "damping",
    "angular_damping",
    "lock_rotation",
    "unstoppable",
    "z_order",
    "user_data",
];
const MASS_KEYS: &[&str] = &["mass", "center_of_mass", "inertia", "force", "torque"];
const CHARACTER_KEYS: &[&str] = &["walk", "up", "max_slope", "step_height", "strength"];

/// On a body, these are the defaults for each of its colliders.
const SURFACE_KEYS: &[&str] =
    &["density", "friction", "restitution", "sensor", "layers", "mask", "detail", "one_way"];

pub(super) const BODY: &[&[&str]] =
    &[KEYS, placement::KEYS, placement::MOTION_KEYS, SURFACE_KEYS, MASS_KEYS, CHARACTER_KEYS];
pub(super) const COLLIDER: &[&[&str]] = &[placement::KEYS, SURFACE_KEYS];

pub(super) const KINDS: [(&str, BodyKind); 4] = [
    ("dynamic", BodyKind::Dynamic),
    ("static", BodyKind::Static),
    ("kinematic", BodyKind::Kinematic),
    ("character", BodyKind::Character),
];

pub(super) const DETAILS: [(&str, Detail); 3] =
    [("exact", Detail::Exact), ("sphere", Detail::Sphere), ("box", Detail::Box)];

/// Adds the body that `keys` describes.
pub(super) fn add<'a>(
    keys: Fields<'a>,
    ignored: impl Iterator<Item = BodyId>,
    shapes: &mut Shapes<'a>,
    world: &mut World,
) -> Result<BodyId> {
    let kind =
        keys.get("kind").map_or(Ok(BodyKind::Dynamic), |kind| kind.choice("kind", &KINDS))?;
    let position: Vector = keys.required("position")?;
    let parts = colliders(keys, kind, shapes)?;
    let mut colliders = parts.iter().map(|(_, collider)| collider.clone());
    // A body can lose its last collider, but cannot be added without one.
    let first =
        colliders.next().map_or_else(|| keys.check(Shape::ball(1.0)).map(Into::into), Ok)?;
    let body = colliders.fold(Body::new(kind, first), Body::with).at(position);
    let added = world.add(behaviour(keys, ignored.fold(body, Body::ignoring))?);
    let id =
        added.or_else(|error| culprit(&error, kind, &parts).unwrap_or(keys).check(Err(error)))?;
    if parts.is_empty()
        && let Some(stand_in) = world.body(id).and_then(|body| body.colliders().next())
    {
        keys.check(world.remove_collider(stand_in.id()))?;
    }
    let is_pushed = matches!(kind, BodyKind::Dynamic | BodyKind::Character);
    for own in world.body(id).filter(|_| is_pushed).into_iter().flat_map(|body| body.colliders()) {
        if own.detail() == Detail::Exact && !own.is_sensor() {
            shapes.budget.solidify(own.shape(), keys)?;
        }
    }
    dynamics(keys, &mut keys.check(world.body_mut(id))?)?;
    Ok(id)
}

/// Each collider, with the object that describes it.
fn colliders<'a>(
    body: Fields<'a>,
    kind: BodyKind,
    shapes: &mut Shapes<'a>,
) -> Result<Vec<(Fields<'a>, Collider)>> {
    let finish = |shape: Shape, shapes: &mut Shapes<'a>| {
        if kind != BodyKind::Static {
            shapes.budget.visit(&shape, body)?;
        }
        surface(body, Collider::new(shape))
    };
    let Some(list) = body.get("colliders") else {
        return Ok(vec![(body, finish(shapes.of(body)?, shapes)?)]);
    };
    if body.get("shape").is_some() {
        return Err(body.error(r#"a body takes either "shape" or "colliders""#));
    }
    let listed = |node: Node<'a>| {
        let own = Fields::new(node, COLLIDER)?;
        let (shape, position, rotation) = placed(own, body, shapes)?;
        Ok((own, surface(own, finish(shape, shapes)?.at(position).rotation(rotation))?))
    };
    list.at_most(limits::COLLIDERS_ON_A_BODY)?.map(listed).collect()
}

/// The collider whose own key caused `error`, found by trying each alone.
fn culprit<'a>(
    error: &carom::Error,
    kind: BodyKind,
    parts: &[(Fields<'a>, Collider)],
) -> Option<Fields<'a>> {
    let carom::Error::Invalid { argument, .. } = error else { return None };
    parts.iter().find_map(|(own, collider)| {
        own.get(argument)?;
        (World::new().add(Body::new(kind, collider.clone())).as_ref() == Err(error)).then_some(*own)
    })
}

/// One of a body's `colliders`. The body's `scale` maps it as it would a compound's part.
fn placed<'a>(
    own: Fields<'a>,
    body: Fields<'a>,
    shapes: &mut Shapes<'a>,
) -> Result<(Shape, Vector, Rotation)> {
    let mut shape = shapes.of(own)?;
    let position: Vector = own.optional("position")?.unwrap_or_default();
    let rotation: Rotation = own.optional("rotation")?.unwrap_or(NO_ROTATION);
    let Some(scale) = body.optional::<Vector>("scale")? else {
        return Ok((shape, position, rotation));
    };
    if rotation != NO_ROTATION {
        // Stretching a turned shape shears it, which a pose cannot express.
        shape = shapes.joined(vec![(shape, Pose::new([0.0; DIM], rotation))], own)?;
    }
    let position = std::array::from_fn(|axis| position[axis] * scale[axis]);
    Ok((shapes.scaled(&shape, scale, body)?, position, NO_ROTATION))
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
    let body = keys.apply("damping", body, Body::damping)?;
    let body = keys.apply("angular_damping", body, Body::angular_damping)?;
    let body = keys.apply("mass", body, Body::mass)?;
    let body = keys.apply("lock_rotation", body, Body::lock_rotation)?;
    let body = keys.apply("z_order", body, Body::z_order)?;
    let body = keys.apply("user_data", body, Body::user_data)?;
    let body = keys.apply::<_, Vector>("walk", body, Body::walk)?;
    keys.apply("unstoppable", body.gait(gait(keys)?), Body::unstoppable)
}

fn gait(keys: Fields<'_>) -> Result<Gait> {
    let gait = keys.apply::<_, Vector>("up", Gait::default(), Gait::up)?;
    let gait = keys.apply("max_slope", gait, Gait::max_slope)?;
    let gait = keys.apply("step_height", gait, Gait::step_height)?;
    keys.apply("strength", gait, Gait::strength)
}

/// What only a body that is in a world can be told.
fn dynamics(keys: Fields<'_>, body: &mut BodyMut<'_>) -> Result<()> {
    keys.set("center_of_mass", |center: Vector| body.set_center_of_mass(center))?;
    keys.set("inertia", |inertia| body.set_inertia(dim::read_inertia(inertia)))?;
    keys.set("force", |force: Vector| body.add_force(force))?;
    keys.set("torque", |torque: Spin| body.add_torque(torque))
}
