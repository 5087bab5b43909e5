//! Adds a file's body to a world.

use carom::BodyId;

use super::budget::Budget;
use super::dim::engine::{Body, BodyKind, BodyMut, BodyRef, Collider, Detail, Gait, World};
use super::shapes::Shapes;
use super::{collider, dim, format};
use crate::error::Result;
use crate::json::Node;
use crate::keys::Word;

pub(super) fn add<'a>(
    given: &format::Body,
    at: Node<'a>,
    ignored: impl Iterator<Item = BodyId>,
    shapes: &mut Shapes<'a>,
    world: &mut World,
) -> Result<BodyId> {
    let kind = given.kind.map_or(BodyKind::Dynamic, |Word(kind)| kind);
    let parts = collider::all_of(given, at, shapes)?;
    let colliders = parts.iter().map(|(_, collider)| collider.clone());
    let body = colliders.fold(Body::empty(kind), Body::with).at_absolute(given.position);
    let body = given.rotation.into_iter().fold(ignored.fold(body, Body::ignoring), Body::rotation);
    let added = world.add(given.apply_behaviour(body).gait(given.apply_gait(Gait::default())));
    let id =
        added.or_else(|error| culprit(&error, kind, &parts).unwrap_or(at).check(Err(error)))?;
    let mut body = at.check(world.body_mut(id))?;
    count_solids(body.view(), at, &mut shapes.budget)?;
    dynamics(given, at, &mut body)?;
    Ok(id)
}

/// Counts the convex pieces that its meshes collide as, if it is a body that gets pushed.
pub(super) fn count_solids(body: BodyRef<'_>, at: Node<'_>, budget: &mut Budget) -> Result<()> {
    let is_pushed = matches!(body.kind(), BodyKind::Dynamic | BodyKind::Character);
    body.colliders()
        .filter(|own| is_pushed && own.detail() == Detail::Exact && !own.is_sensor())
        .try_for_each(|own| budget.solidify(own.shape(), at))
}

/// The collider whose own key caused `error`, found by trying each alone.
fn culprit<'a>(
    error: &carom::Error,
    kind: BodyKind,
    parts: &[(Node<'a>, Collider)],
) -> Option<Node<'a>> {
    let carom::Error::Invalid { argument, .. } = error else { return None };
    parts.iter().find_map(|(own, collider)| {
        own.get(argument)?;
        (World::new().add(Body::new(kind, collider.clone())).as_ref() == Err(error)).then_some(*own)
    })
}

/// What only a body that is in a world can be told.
fn dynamics(given: &format::Body, at: Node<'_>, body: &mut BodyMut<'_>) -> Result<()> {
    let check = |key, outcome: Option<_>| at.check_at(key, outcome.unwrap_or(Ok(())));
    check("center_of_mass", given.center_of_mass.map(|center| body.set_center_of_mass(center)))?;
    check("inertia", given.inertia.map(|inertia| body.set_inertia(dim::read_inertia(inertia))))?;
    check("stride", given.stride.as_ref().map(|stride| body.set_stride(stride.get())))?;
    check("force", given.force.map(|force| body.add_force(force)))?;
    check("torque", given.torque.map(|torque| body.add_torque(torque)))
}
