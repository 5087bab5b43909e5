//! Errors that name their entity.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use crate::Error;

pub(super) type Names<'w, 's> = Query<'w, 's, &'static Name>;

/// What is wrong with each entity. A fault is logged once, and only if it lasts until a full sync: an
/// entity that is put together by several commands may be wrong in between.
#[derive(Resource, Default)]
pub(crate) struct Faults {
    known: BTreeMap<Entity, BTreeMap<&'static str, Error>>,
    unlogged: Vec<(Entity, &'static str)>,
}

impl Faults {
    /// Takes note of how it went with one `topic` of an entity, such as a component.
    pub(crate) fn check<T>(
        &mut self,
        entity: Entity,
        topic: &'static str,
        outcome: Result<T, impl Into<Error>>,
    ) -> Option<T> {
        let error = match outcome {
            Ok(value) => {
                self.mend(entity, topic);
                return Some(value);
            }
            Err(error) => error.into(),
        };
        let earlier = self.known.entry(entity).or_default().insert(topic, error.clone());
        if earlier != Some(error) && !self.unlogged.ends_with(&[(entity, topic)]) {
            self.unlogged.push((entity, topic));
        }
        None
    }

    pub(crate) fn mend(&mut self, entity: Entity, topic: &'static str) {
        self.known.get_mut(&entity).map(|topics| topics.remove(topic));
    }

    pub(super) fn forget(&mut self, entity: Entity) {
        self.known.remove(&entity);
    }

    pub(super) fn flush(&mut self, names: &Names<'_, '_>) {
        self.unlogged.sort_unstable();
        self.unlogged.dedup();
        for (entity, topic) in self.unlogged.drain(..) {
            if let Some(error) = self.known.get(&entity).and_then(|topics| topics.get(topic)) {
                log(names, entity, topic, error);
            }
        }
    }
}

pub(super) fn log(names: &Names<'_, '_>, entity: Entity, topic: &str, error: &Error) {
    match names.get(entity) {
        Ok(name) => log::error!("entity {entity} {:?}: {topic}: {error}", name.as_str()),
        Err(_) => log::error!("entity {entity}: {topic}: {error}"),
    }
}
