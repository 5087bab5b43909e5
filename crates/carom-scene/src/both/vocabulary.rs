//! Every word that the reader knows, for the test that keeps the schema in step with it.

use super::{body, camera, optics, placement, scene, shape};

/// The keys of each object and the values of each choice, by the name of its part of the schema.
pub(crate) fn vocabulary() -> Vec<(&'static str, Vec<&'static str>)> {
    let mut words = vec![
        ("scene", scene::KEYS.to_vec()),
        ("body", body::BODY.concat()),
        ("collider", body::COLLIDER.concat()),
        ("part", placement::KEYS.to_vec()),
        ("camera", [camera::KEYS, optics::KEYS].concat()),
        ("kind", body::KINDS.map(|(word, _)| word).to_vec()),
        ("detail", body::DETAILS.map(|(word, _)| word).to_vec()),
    ];
    words.extend(shape::types().map(|(name, keys, _)| (name, [keys, &["type"]].concat())));
    words
}
