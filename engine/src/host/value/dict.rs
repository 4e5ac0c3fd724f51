//! Dictionaries, which also hold globals and attributes. Keys other than strings go through the `Vm`.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::rc::Rc;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Value;
use super::heap::{Container, bytes_of, release, track};
use crate::syntax::Name;

/// A value with its Python hash.
#[derive(Clone)]
pub struct Key {
    pub hash: i64,
    pub value: Value,
}

pub fn hash_str(text: &str) -> i64 {
    FxBuildHasher.hash_one(text) as i64
}

/// Python's hash of a small integer is the integer, which the table would take badly.
fn spread(hash: i64) -> u64 {
    FxBuildHasher.hash_one(hash)
}

#[derive(Clone, Default)]
struct Table {
    /// In order of insertion; a removal leaves a gap.
    entries: Vec<Option<(Key, Value)>>,
    positions: HashTable<usize>,
    /// Every entry before this position is a gap, so taking the oldest entry again and again stays cheap.
    first: usize,
}

impl Table {
    fn entry(&self, position: usize) -> Option<&(Key, Value)> {
        self.entries.get(position)?.as_ref()
    }

    fn index(&mut self, hash: i64, position: usize) {
        let entries = &self.entries;
        let rehash = |&at: &usize| entries[at].as_ref().map_or(0, |(key, _)| spread(key.hash));
        self.positions.insert_unique(spread(hash), position, rehash);
    }

    fn close_gaps(&mut self) {
        let entries = std::mem::take(self).entries;
        entries.into_iter().flatten().for_each(|(key, value)| self.push(key, value));
    }

    fn push(&mut self, key: Key, value: Value) {
        let hash = key.hash;
        self.entries.push(Some((key, value)));
        self.index(hash, self.entries.len() - 1);
    }
}

pub struct Dict(RefCell<Table>);

impl Dict {
    pub fn new() -> Rc<Self> {
        track(Self(RefCell::default()))
    }

    pub fn copy(&self) -> Rc<Self> {
        track(Self(self.0.clone()))
    }

    pub fn len(&self) -> usize {
        self.0.borrow().positions.len()
    }

    pub fn get_str(&self, name: &str) -> Option<Value> {
        self.value_at(self.position_of_str(hash_str(name), name)?)
    }

    pub fn set_str(&self, name: impl Into<Rc<str>>, value: Value) {
        let name = name.into();
        let hash = hash_str(&name);
        self.store(self.position_of_str(hash, &name), Key { hash, value: Value::Str(name) }, value);
    }

    pub fn remove_str(&self, name: &str) -> Option<Value> {
        self.remove_at(self.position_of_str(hash_str(name), name)?).map(|(_, value)| value)
    }

    pub fn items(&self) -> Vec<(Value, Value)> {
        self.entries().into_iter().map(|(key, value)| (key.value, value)).collect()
    }

    /// The items whose keys are strings.
    pub fn named_items(&self) -> Vec<(Name, Value)> {
        let named = |(key, value)| if let Value::Str(name) = key { Some((name, value)) } else { None };
        self.items().into_iter().filter_map(named).collect()
    }

    pub fn entries(&self) -> Vec<(Key, Value)> {
        self.0.borrow().entries.iter().flatten().cloned().collect()
    }

    pub fn position_of_str(&self, hash: i64, name: &str) -> Option<usize> {
        self.position(hash, |key| key.as_str() == Some(name))
    }

    /// The entry with this hash whose key `matches` accepts.
    pub fn position(&self, hash: i64, mut matches: impl FnMut(&Value) -> bool) -> Option<usize> {
        let table = self.0.borrow();
        let found = |&at: &usize| table.entry(at).is_some_and(|(key, _)| key.hash == hash && matches(&key.value));
        table.positions.find(spread(hash), found).copied()
    }

    /// The value at a remembered position, if this very name is still there.
    #[inline]
    pub fn get_at(&self, position: usize, name: &Name) -> Option<Value> {
        match self.0.borrow().entry(position)? {
            (Key { value: Value::Str(key), .. }, value) if Rc::ptr_eq(key, name) => Some(value.clone()),
            _ => None,
        }
    }

    /// Replaces the value at a remembered position if this very name is still there, or hands `value` back.
    #[inline]
    pub fn set_at(&self, position: usize, name: &Name, value: Value) -> Result<Value, Value> {
        match self.0.borrow_mut().entries.get_mut(position) {
            Some(Some((Key { value: Value::Str(key), .. }, slot))) if Rc::ptr_eq(key, name) => {
                Ok(std::mem::replace(slot, value))
            }
            _ => Err(value),
        }
    }

    pub fn value_at(&self, position: usize) -> Option<Value> {
        self.0.borrow().entry(position).map(|(_, value)| value.clone())
    }

    /// The first entry at or after `position`, with its own position.
    pub fn entry_from(&self, position: usize) -> Option<(usize, Value, Value)> {
        let table = self.0.borrow();
        (position.max(table.first)..table.entries.len())
            .find_map(|at| table.entry(at).map(|(key, value)| (at, key.value.clone(), value.clone())))
    }

    /// Replaces the value at `position`, which a search for `key` gave, or else adds an entry.
    pub fn store(&self, position: Option<usize>, key: Key, value: Value) {
        let mut table = self.0.borrow_mut();
        if let Some(Some((_, slot))) = position.and_then(|position| table.entries.get_mut(position)) {
            let old = std::mem::replace(slot, value);
            drop(table);
            return drop(old);
        }
        if table.entries.len() > 2 * table.positions.len() + 8 {
            table.close_gaps();
        }
        table.push(key, value);
    }

    pub fn remove_at(&self, position: usize) -> Option<(Value, Value)> {
        let table = &mut *self.0.borrow_mut();
        let (key, value) = table.entries.get_mut(position)?.take()?;
        if let Ok(entry) = table.positions.find_entry(spread(key.hash), |&at| at == position) {
            entry.remove();
        }
        while table.entries.pop_if(|entry| entry.is_none()).is_some() {}
        table.first = table.first.min(table.entries.len());
        while matches!(table.entries.get(table.first), Some(None)) {
            table.first += 1;
        }
        Some((key.value, value))
    }

    pub fn remove_last(&self) -> Option<(Value, Value)> {
        let last = self.0.borrow().entries.len().checked_sub(1)?;
        self.remove_at(last)
    }

    pub fn clear(&self) {
        release(self.0.take().entries.into_iter().flatten().flat_map(|(key, value)| [key.value, value]));
    }
}

impl Container for Dict {
    fn clear(&self) {
        Dict::clear(self);
    }

    fn bytes(&self) -> usize {
        let entry = |(key, value): &(Key, Value)| bytes_of(&key.value) + bytes_of(value) + 24;
        self.0.borrow().entries.iter().flatten().map(entry).fold(0, usize::saturating_add)
    }
}

impl Drop for Dict {
    fn drop(&mut self) {
        Dict::clear(self);
    }
}
