//! Describes a body and its colliders.

use carom::BodyId;
use foldhash::HashMap;

use super::dim::engine::{BodyRef, ColliderRef, Pose};
use super::dim::{self, DIM, Spin};
use super::format::{Body, Collider, PieceMaterial, Stride};
use super::shape::{Library, rotation_of};
use crate::error::Result;
use crate::keys::{List, Word, unless};

pub(super) fn describe(
    body: BodyRef<'_>,
    names: &HashMap<BodyId, String>,
    shapes: &mut Library<'_>,
) -> Result<Body> {
    let own = body.settings();
    let mut ignored: Vec<_> =
        body.ignored().filter_map(|other| names.get(&other).cloned()).collect();
    ignored.sort_unstable();
    let mut keys = Body {
        name: names.get(&body.id()).cloned(),
        kind: Some(Word(body.kind())),
        position: body.absolute_position().into(),
        rotation: rotation_of(body.pose()),
        ignore: unless(ignored, Vec::new()),
        center_of_mass: own.center_of_mass.map(Into::into),
        inertia: own.inertia.map(dim::written_inertia),
        force: unless(own.force.into(), [0.0; DIM]),
        torque: unless(dim::written_spin(own.torque), Spin::default()),
        ..Body::default()
    };
    keys.record_behaviour(body, &own);
    if let Some(character) = &own.character {
        keys.record_gait(&character.gait.settings());
        keys.stride = Stride::of(character.stride);
    }
    let colliders: Vec<_> = body.colliders().collect();
    if let [only] = colliders[..]
        && only.settings().local_pose == Pose::IDENTITY
        && only.user_data() == 0
    {
        keys.shape = Some(shapes.describe(only.shape())?);
        keys.piece_materials = piece_materials(only);
        keys.record_material(&only.material().settings());
        keys.record_surface(only, &only.settings());
    } else {
        let listed = colliders.into_iter().map(|own| collider(own, shapes));
        keys.colliders = Some(List(listed.collect::<Result<_>>()?));
    }
    Ok(keys)
}

fn collider(collider: ColliderRef<'_>, shapes: &mut Library<'_>) -> Result<Collider> {
    let own = collider.settings();
    let mut keys = Collider {
        shape: shapes.describe(collider.shape())?,
        position: Some(own.local_pose.position.into()),
        rotation: rotation_of(own.local_pose),
        piece_materials: piece_materials(collider),
        user_data: unless(collider.user_data(), 0),
        ..Collider::default()
    };
    keys.record_material(&collider.material().settings());
    keys.record_surface(collider, &own);
    Ok(keys)
}

/// Pieces in a row that have the same material share an entry.
fn piece_materials(collider: ColliderRef<'_>) -> Option<Vec<PieceMaterial>> {
    let all: Vec<_> = collider.piece_materials().collect();
    let entries = all.chunk_by(|(_, a), (_, b)| a == b).map(|run| {
        let pieces = run.iter().map(|&(piece, _)| piece).collect();
        let mut keys = PieceMaterial { pieces, ..PieceMaterial::default() };
        keys.record_material(&run[0].1.settings());
        keys
    });
    (!all.is_empty()).then(|| entries.collect())
}
