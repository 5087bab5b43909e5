//! Writes a body and its colliders.

use carom::BodyId;
use foldhash::HashMap;

use super::body_keys::{DETAILS, KINDS};
use super::dim::engine::{BodyRef, CharacterSettings, ColliderRef, Gait, Pose};
use super::dim::{self, DIM, Spin};
use super::shape::{Library, placed};
use crate::error::{Error, Result};
use crate::json::Object;

pub(super) fn write(
    body: BodyRef<'_>,
    names: &HashMap<BodyId, String>,
    shapes: &mut Library,
) -> Result<String> {
    let own = body.settings();
    let velocity = own.character.map_or(body.velocity(), |character| character.drift);
    let mut ignored: Vec<_> = body.ignored().filter_map(|other| names.get(&other)).collect();
    ignored.sort_unstable();
    let object = Object::default()
        .maybe("name", names.get(&body.id()))
        .with("kind", word_for(body.kind(), &KINDS)?);
    let object = placed(object, body.pose())
        .unless("velocity", velocity.to_array(), [0.0; DIM])
        .unless::<Spin>(
            "angular_velocity",
            dim::written_spin(body.angular_velocity()),
            Spin::default(),
        )
        .unless("force", own.force.to_array(), [0.0; DIM])
        .unless("torque", dim::written_spin(own.torque), Spin::default())
        .unless("gravity_scale", own.gravity_scale, 1.0)
        .unless("damping", own.damping, 0.0)
        .unless("angular_damping", own.angular_damping, 0.0)
        .maybe("mass", own.mass)
        .maybe("center_of_mass", own.center_of_mass.map(|center| center.to_array()))
        .maybe("inertia", own.inertia.map(dim::written_inertia))
        .unless("lock_rotation", own.lock_rotation, false)
        .unless("unstoppable", own.unstoppable, false)
        .unless("z_order", body.z_order(), 0.0)
        .unless("user_data", body.user_data(), 0)
        .unless("ignore", ignored, Vec::new());
    let object = own.character.into_iter().fold(object, character);

    let colliders: Vec<_> = body.colliders().collect();
    if let [only] = colliders[..]
        && only.settings().local_pose == Pose::IDENTITY
    {
        return Ok(collider(object, only, shapes)?.end());
    }
    let listed = colliders.into_iter().map(|own| {
        Ok(collider(placed(Object::default(), own.settings().local_pose), own, shapes)?.end())
    });
    let listed = listed.collect::<Result<Vec<_>>>()?.join(", ");
    Ok(object.with_json("colliders", &format!("[{listed}]")).end())
}

fn character(object: Object, own: CharacterSettings) -> Object {
    let is_usual = Gait::default().max_slope(own.max_slope) == Gait::default();
    object
        .unless("walk", own.walk.to_array(), [0.0; DIM])
        .maybe("up", own.up.map(|up| up.to_array()))
        .maybe("max_slope", (!is_usual).then_some(own.max_slope))
        .maybe("step_height", own.step_height)
        .maybe("strength", own.strength)
}

fn collider(object: Object, collider: ColliderRef<'_>, shapes: &mut Library) -> Result<Object> {
    let own = collider.settings();
    Ok(object
        .with_json("shape", &shapes.write(collider.shape())?)
        .unless("density", own.density, 1.0)
        .unless("friction", own.friction, 0.5)
        .unless("restitution", own.restitution, 0.0)
        .unless("sensor", collider.is_sensor(), false)
        .unless("layers", collider.layers(), 1)
        .unless("mask", own.mask, u64::MAX)
        .unless("detail", word_for(collider.detail(), &DETAILS)?, "exact")
        .maybe("one_way", own.one_way.map(|outward| outward.to_array())))
}

fn word_for<T: PartialEq + std::fmt::Debug>(
    value: T,
    words: &[(&'static str, T)],
) -> Result<&'static str> {
    let found = words.iter().find(|(_, known)| *known == value);
    found.map(|&(word, _)| word).ok_or_else(|| Error::unwritable(value))
}
