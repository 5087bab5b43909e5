//! The names of a scene's bodies.

use std::sync::Arc;

use carom::BodyId;
use foldhash::HashMap;

#[derive(Clone, Default)]
pub(crate) struct Names {
    in_order: Vec<(Arc<str>, BodyId)>,
    by_name: HashMap<Arc<str>, BodyId>,
    by_id: HashMap<BodyId, Arc<str>>,
}

impl Names {
    pub(crate) fn insert(&mut self, name: &str, id: BodyId) {
        let name = Arc::<str>::from(name);
        self.by_name.insert(name.clone(), id);
        self.by_id.insert(id, name.clone());
        self.in_order.push((name, id));
    }

    pub(crate) fn find(&self, name: &str) -> Option<BodyId> {
        self.by_name.get(name).copied()
    }

    pub(crate) fn of(&self, id: BodyId) -> Option<&str> {
        self.by_id.get(&id).map(|name| &**name)
    }

    /// In the order of the scene.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, BodyId)> {
        self.in_order.iter().map(|(name, id)| (&**name, *id))
    }
}
