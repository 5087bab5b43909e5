//! Makes the colliders of a file's body.

use super::budget::{Budget, PIECE_MATERIAL};
use super::dim::engine::{Body, BodyKind, Collider, Material, Pose, Shape, World};
use super::dim::{DIM, NO_ROTATION};
use super::format::{self, PieceMaterial};
use super::shapes::Shapes;
use crate::error::{Result, missing};
use crate::json::Node;
use crate::keys::Word;

/// Each collider, with the object that describes it.
pub(super) fn all_of<'a>(
    body: &format::Body,
    at: Node<'a>,
    shapes: &mut Shapes<'a>,
) -> Result<Vec<(Node<'a>, Collider)>> {
    match (&body.shape, &body.colliders, &body.piece_materials) {
        (Some(shape), None, pieces) => {
            let shape = shapes.of(shape, body.scale, at)?;
            let collider = inherited(body, at, &shape, &mut shapes.budget)?;
            let collider = with_pieces(collider, &shape, pieces.as_deref(), at, &mut shapes.budget);
            Ok(vec![(at, collider?)])
        }
        (None, Some(list), None) => {
            let list = list.0.iter().zip(at.at("colliders").items()?);
            list.map(|(own, own_at)| Ok((own_at, listed((own, own_at), (body, at), shapes)?)))
                .collect()
        }
        (None, Some(_), Some(_)) => Err(at
            .at("piece_materials")
            .error(r#"must stand beside a "shape", on one of the colliders"#)),
        (None, None, _) => Err(at.error(missing("shape"))),
        _ => Err(at.error(r#"a body takes either "shape" or "colliders""#)),
    }
}

/// A collider with its body's options.
fn inherited(
    body: &format::Body,
    at: Node<'_>,
    shape: &Shape,
    budget: &mut Budget,
) -> Result<Collider> {
    if body.kind != Some(Word(BodyKind::Static)) {
        budget.visit(shape, at)?;
    }
    let material = body.apply_material(Material::default());
    Ok(body.apply_surface(Collider::new(shape.clone()).material(material)))
}

/// One of a body's `colliders`. The body's `scale` maps it as it would a compound's part.
fn listed<'a>(
    (own, at): (&format::Collider, Node<'a>),
    (body, body_at): (&format::Body, Node<'a>),
    shapes: &mut Shapes<'a>,
) -> Result<Collider> {
    let mut shape = shapes.of(&own.shape, own.scale, at)?;
    let mut position = own.position.unwrap_or_default();
    let rotation = own.rotation.unwrap_or(NO_ROTATION);
    // Stretching a turned shape shears it, which a pose cannot express, so the shape takes the turn.
    let turn =
        (body.scale.is_some() && rotation != NO_ROTATION).then(|| Pose::new([0.0; DIM], rotation));
    if let Some(turn) = turn {
        if let Some(pieces) = at.get("piece_materials") {
            return Err(pieces.error(
                r#"cannot go on a turned collider of a body with a "scale"; scale the collider"#,
            ));
        }
        shape = shapes.joined(vec![(shape, turn)], at)?;
    }
    if let Some(scale) = body.scale {
        position = std::array::from_fn(|axis| position[axis] * scale[axis]);
        shape = shapes.scaled(&shape, scale, body_at)?;
    }
    let material = own.apply_material(body.apply_material(Material::default()));
    let collider = inherited(body, body_at, &shape, &mut shapes.budget)?;
    let collider = own.apply_surface(collider.material(material).at(position));
    let collider = collider.user_data(own.user_data.unwrap_or(0));
    let Some(turn) = turn else {
        let pieces = own.piece_materials.as_deref();
        return with_pieces(collider.rotation(rotation), &shape, pieces, at, &mut shapes.budget);
    };
    // What is given in the collider's axes turns with it.
    let outward = own.one_way.or(body.one_way).unwrap_or_default();
    let running = turn.to_world(material.settings().surface_velocity);
    let turned = |vector| turn.to_world(vector).into();
    let water =
        own.water.or(body.water).map(|it| it.0.current(turn.to_world(it.0.settings().current)));
    let gravity = own.gravity_field.or(body.gravity_field).map(|it| it.turned(turned));
    let collider = collider.water(water).gravity_field(gravity);
    Ok(collider.one_way(turn.to_world(outward)).surface_velocity(running))
}

fn with_pieces(
    mut collider: Collider,
    shape: &Shape,
    list: Option<&[PieceMaterial]>,
    object: Node<'_>,
    budget: &mut Budget,
) -> Result<Collider> {
    let Some(list) = list else { return Ok(collider) };
    for (given, at) in list.iter().zip(object.at("piece_materials").items()?) {
        budget.spend(PIECE_MATERIAL * given.pieces.len() as u64, at)?;
        budget.visit(shape, at)?;
        let material = given.apply_material(Material::default());
        let last = given.pieces.iter().max();
        let last = last.ok_or_else(|| at.at("pieces").expected("a list of at least 1"))?;
        // Tried alone, so that a refusal is placed here and not at the collider's key of that name.
        let alone = Collider::new(shape.clone()).piece_material(*last, material);
        at.check_at("pieces", World::new().add(Body::fixed(alone)))?;
        collider =
            given.pieces.iter().fold(collider, |it, &piece| it.piece_material(piece, material));
    }
    Ok(collider)
}
