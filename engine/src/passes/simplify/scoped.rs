use std::hash::Hash;

use rustc_hash::{FxBuildHasher, FxHashMap};

/// A map whose changes can be undone when a block ends.
pub(super) struct Scoped<K, V> {
    entries: FxHashMap<K, V>,
    undo: Vec<(K, Option<V>)>,
}

impl<K: Clone + Eq + Hash, V: Copy> Scoped<K, V> {
    pub(super) fn with_capacity(keys: usize) -> Self {
        Scoped { entries: FxHashMap::with_capacity_and_hasher(keys, FxBuildHasher), undo: Vec::with_capacity(keys) }
    }

    pub(super) fn get(&self, key: &K) -> Option<V> {
        self.entries.get(key).copied()
    }

    pub(super) fn insert(&mut self, key: K, value: V) {
        let old = self.entries.insert(key.clone(), value);
        self.undo.push((key, old));
    }

    pub(super) fn mark(&self) -> usize {
        self.undo.len()
    }

    pub(super) fn undo_to(&mut self, mark: usize) {
        for (key, old) in self.undo.drain(mark..).rev() {
            match old {
                Some(value) => self.entries.insert(key, value),
                None => self.entries.remove(&key),
            };
        }
    }
}
