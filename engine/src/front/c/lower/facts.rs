//! What one round of lowering learns for the next.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

/// One chain of inlined calls. The kernel's own is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Path(u32);

/// One variable of one inlined call. It is the same in every round, and is what a pointer holds at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ObjectId(pub u32);

impl ObjectId {
    pub const NULL: ObjectId = ObjectId(0);
}

/// Where the pointers that are kept in one place can point.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Targets {
    pub objects: BTreeSet<ObjectId>,
    /// The bytes that their index counts in; 0 if all point at the start.
    pub unit: u32,
}

impl Targets {
    pub fn add(&mut self, more: &Targets) {
        self.objects.extend(&more.objects);
        self.unit = gcd(self.unit, more.unit);
    }
}

#[derive(Default)]
pub(super) struct Facts {
    numbers: FxHashMap<(Path, usize), u32>,
    assigned: FxHashSet<ObjectId>,
    in_memory: FxHashSet<ObjectId>,
    targets: FxHashMap<(ObjectId, u32), Targets>,
    has_news: bool,
}

impl Facts {
    /// Whether anything was learnt since the last call.
    pub fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    /// `node` is the part of the syntax tree that makes the object.
    pub fn object<T>(&mut self, path: Path, node: &T) -> ObjectId {
        let next = self.numbers.len() as u32 + 1;
        ObjectId(*self.numbers.entry((path, std::ptr::from_ref(node).addr())).or_insert(next))
    }

    pub fn call<T>(&mut self, path: Path, node: &T) -> Path {
        Path(self.object(path, node).0)
    }

    /// Whether it changes after its declaration.
    pub fn is_assigned(&self, id: ObjectId) -> bool {
        self.assigned.contains(&id)
    }

    pub fn note_assigned(&mut self, id: ObjectId) {
        self.has_news |= self.assigned.insert(id);
    }

    /// Whether it is used in a way that separate variables cannot serve.
    pub fn is_in_memory(&self, id: ObjectId) -> bool {
        self.in_memory.contains(&id)
    }

    pub fn note_in_memory(&mut self, id: ObjectId) {
        self.has_news |= self.in_memory.insert(id);
    }

    /// Of the pointer at this offset of an object.
    pub fn targets(&self, id: ObjectId, offset: u32) -> Targets {
        self.targets.get(&(id, offset)).cloned().unwrap_or_default()
    }

    pub fn note_targets(&mut self, id: ObjectId, offset: u32, more: &Targets) -> Targets {
        let known = self.targets.entry((id, offset)).or_default();
        let before = known.clone();
        known.add(more);
        self.has_news |= *known != before;
        known.clone()
    }
}

pub(super) fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}
