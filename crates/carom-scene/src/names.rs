//! The names of a scene's bodies, or of its joints.

use std::hash::Hash;
use std::sync::Arc;

use carom::BodyId;
use foldhash::HashMap;

#[derive(Clone)]
pub(crate) struct Names<Id = BodyId> {
    in_order: Vec<(Arc<str>, Id)>,
    by_name: HashMap<Arc<str>, Id>,
    by_id: HashMap<Id, Arc<str>>,
}

impl<Id> Default for Names<Id> {
    fn default() -> Self {
        Self { in_order: Vec::new(), by_name: HashMap::default(), by_id: HashMap::default() }
    }
}

impl<Id: Copy + Eq + Hash> Names<Id> {
    /// One that has a name already loses that, and keeps its place.
    pub(crate) fn insert(&mut self, name: &str, id: Id) {
        let name = Arc::<str>::from(name);
        match self.by_id.insert(id, name.clone()) {
            Some(old) => {
                if self.find(&old) == Some(id) {
                    self.by_name.remove(&old);
                }
                let entry = self.in_order.iter_mut().rfind(|entry| entry.1 == id);
                entry.into_iter().for_each(|entry| entry.0 = name.clone());
            }
            None => self.in_order.push((name.clone(), id)),
        }
        self.by_name.insert(name, id);
    }

    pub(crate) fn find(&self, name: &str) -> Option<Id> {
        self.by_name.get(name).copied()
    }

    pub(crate) fn of(&self, id: Id) -> Option<&str> {
        self.by_id.get(&id).map(|name| &**name)
    }

    /// In the order of the scene.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, Id)> {
        self.in_order.iter().map(|(name, id)| (&**name, *id))
    }

    /// A name of its own for each of `ids`, which `is_there` tells from those that are gone.
    ///
    /// One with no name gets its index. So does one whose name has passed to a later one, after
    /// that name. Either is made longer while another has it.
    pub(crate) fn for_saving(
        &self,
        ids: impl Iterator<Item = Id>,
        is_there: impl Fn(Id) -> bool,
    ) -> HashMap<Id, String> {
        let named = |(index, id): (usize, Id)| {
            let mut name = match self.of(id) {
                Some(name) if self.find(name) == Some(id) => return (id, name.to_owned()),
                Some(name) => format!("{name}_{index}"),
                None => index.to_string(),
            };
            while self.find(&name).is_some_and(&is_there) {
                name.push('_');
            }
            (id, name)
        };
        ids.enumerate().map(named).collect()
    }
}
