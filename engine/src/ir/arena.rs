use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// The index of a `T` in its [`Arena`].
pub(crate) struct Id<T>(u32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A list that only grows, indexed by [`Id`].
pub(crate) type Arena<T> = Table<T, T>;

/// One `V` for each `K` of an arena: where an analysis keeps its results.
#[derive(Debug)]
pub(crate) struct Table<K, V>(Vec<V>, PhantomData<fn() -> K>);

impl<K, V> Table<K, V> {
    pub(crate) fn push(&mut self, item: V) -> Id<K> {
        self.0.push(item);
        Id(self.0.len() as u32 - 1, PhantomData)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn get(&self, id: Id<K>) -> Option<&V> {
        self.0.get(id.index())
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = Id<K>> + use<K, V> {
        (0..self.0.len() as u32).map(|index| Id(index, PhantomData))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Id<K>, &V)> {
        self.ids().zip(&self.0)
    }

    /// A side table with an entry for each of this one's.
    pub(crate) fn map<W>(&self, entry: impl FnMut(&V) -> W) -> Table<K, W> {
        Table(self.0.iter().map(entry).collect(), PhantomData)
    }
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Table(Vec::new(), PhantomData)
    }
}

impl<K, V: Clone> Clone for Table<K, V> {
    fn clone(&self) -> Self {
        Table(self.0.clone(), PhantomData)
    }
}

impl<K, V: PartialEq> PartialEq for Table<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<K, V: Eq> Eq for Table<K, V> {}

impl<K, V: Hash> Hash for Table<K, V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<K, V> Index<Id<K>> for Table<K, V> {
    type Output = V;

    #[inline(always)]
    fn index(&self, id: Id<K>) -> &V {
        &self.0[id.index()]
    }
}

impl<K, V> IndexMut<Id<K>> for Table<K, V> {
    fn index_mut(&mut self, id: Id<K>) -> &mut V {
        &mut self.0[id.index()]
    }
}
