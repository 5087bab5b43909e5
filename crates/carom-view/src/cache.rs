//! What is costly to make, kept for as long as it is drawn.

use std::collections::HashMap;
use std::hash::Hash;

pub(crate) struct Cache<K, V> {
    /// Each value, and whether it was asked for since the last eviction.
    entries: HashMap<K, (V, bool)>,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self { entries: HashMap::new() }
    }
}

impl<K: Eq + Hash, V> Cache<K, V> {
    pub fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &V {
        let (value, used) = self.entries.entry(key).or_insert_with(|| (make(), true));
        *used = true;
        value
    }

    /// Hands over every value that nothing has asked for since the last call.
    pub fn evict(&mut self, mut release: impl FnMut(V)) {
        let unused = self.entries.extract_if(|_, (_, used)| !std::mem::take(used));
        unused.for_each(|(_, (value, _))| release(value));
    }
}
