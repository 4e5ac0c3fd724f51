//! What one pass over a kernel learns for the next.
//!
//! A variable's type is the promotion of all its values, but lowering meets them one by one. So the kernel is lowered
//! with the types known so far, and lowered again if a later value changed a type that had been relied on.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxHashMap, FxHashSet};

use super::shape::Shape;
use crate::ir::{Arena, Memory, MemoryId};
use crate::sorting::Arrange;
use crate::source::Span;

/// The address of a node of the syntax tree. Spans would not do: generated code has one span for everything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Node(usize);

impl Node {
    pub fn of<T>(node: &T) -> Self {
        Self(std::ptr::from_ref(node).addr())
    }
}

/// A variable of one inlined call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Local {
    pub instance: usize,
    pub index: usize,
}

/// From this pass on types only widen, which ends any see-saw between them.
const FIRST_MONOTONE_PASS: u32 = 12;

#[derive(Default)]
pub(super) struct Inference {
    pass: u32,
    /// A type that this pass relied on has changed.
    pub is_stale: bool,
    /// This pass learned something, so another may get past an error.
    pub has_progressed: bool,
    /// Work done in all passes so far.
    pub steps: usize,
    pub memories: Arena<Memory>,
    memory_ids: FxHashMap<u64, MemoryId>,
    instances: FxHashMap<(usize, Span, u64, usize), usize>,
    /// How many calls of each kind this pass has met in each statement.
    calls: FxHashMap<(usize, Span, u64), usize>,
    variables: FxHashMap<Local, Assignments>,
    /// The variables that may be read before they are assigned.
    flagged: FxHashSet<Local>,
    /// The assignments whose values come round to the top of each loop.
    carried: FxHashMap<(Local, Node), Vec<usize>>,
}

/// The places where one variable is assigned.
///
/// Values of one kind share a slot, and so do values that can reach the same read. Otherwise the name has been reused
/// for something else, as in `x = int(x)`, which gets a slot of its own.
#[derive(Default)]
struct Assignments {
    by_node: FxHashMap<Node, usize>,
    sites: Vec<Site>,
    slots: Vec<Shape>,
    /// Whether it is ever read where its value is not in sight.
    needs_storage: bool,
}

struct Site {
    shape: Shape,
    /// The first of the sites that have been seen to reach a read together with this one.
    group: usize,
    slot: usize,
    /// The last pass that relied on the slot's type.
    relied_on: u32,
}

impl Assignments {
    /// Puts `shape` in the slot of its kind.
    fn place(slots: &mut Vec<Shape>, shape: &Shape) -> usize {
        for (index, slot) in slots.iter_mut().enumerate() {
            if let Some(joined) = slot.is_kin(shape).then(|| slot.join(shape)).flatten() {
                *slot = joined;
                return index;
            }
        }
        slots.push(shape.clone());
        slots.len() - 1
    }

    /// Works the slots out afresh, and says whether that changed a type which `pass` relied on.
    fn settle(&mut self, pass: u32) -> bool {
        let mut groups: Vec<Option<Shape>> = vec![None; self.sites.len()];
        for index in 0..self.sites.len() {
            let site = &mut self.sites[index];
            let joined = groups[site.group].as_ref().map_or(Some(site.shape.clone()), |group| group.join(&site.shape));
            if joined.is_none() {
                site.group = index;
            }
            groups[site.group] = joined.or_else(|| Some(site.shape.clone()));
        }
        let mut slots = Vec::new();
        let placed: Vec<_> =
            groups.iter().map(|group| group.as_ref().map_or(0, |shape| Self::place(&mut slots, shape))).collect();
        let mut is_stale = false;
        for site in &mut self.sites {
            is_stale |= site.relied_on == pass && self.slots[site.slot] != slots[placed[site.group]];
            site.slot = placed[site.group];
        }
        self.slots = slots;
        is_stale
    }
}

impl Inference {
    pub fn begin_pass(&mut self) {
        self.pass += 1;
        self.calls.clear();
        (self.is_stale, self.has_progressed) = (false, false);
    }

    /// A number for a call within the call `parent`, which it keeps from pass to pass while its `signature` does.
    pub fn instance(&mut self, parent: usize, statement: Span, signature: u64) -> usize {
        let earlier = self.calls.entry((parent, statement, signature)).or_default();
        *earlier += 1;
        let next = self.instances.len() + 1;
        *self.instances.entry((parent, statement, signature, *earlier)).or_insert(next)
    }

    /// The memory that `owner` declares, which keeps its id from pass to pass.
    pub fn memory(&mut self, owner: impl Hash, memory: Memory) -> MemoryId {
        let key = std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::new().hash_one(owner);
        let id = *self.memory_ids.entry(key).or_insert_with(|| self.memories.push(memory.clone()));
        self.memories[id] = memory;
        id
    }

    /// Records an assignment. Gives its site, and the type that the variable has there.
    pub fn assign(&mut self, local: Local, node: Node, shape: Shape) -> (usize, Shape) {
        let variable = self.variables.entry(local).or_default();
        let index = *variable.by_node.entry(node).or_insert(variable.sites.len());
        let must_settle = if let Some(site) = variable.sites.get_mut(index) {
            let widened = (self.pass >= FIRST_MONOTONE_PASS).then(|| site.shape.join(&shape)).flatten();
            let previous = std::mem::replace(&mut site.shape, widened.unwrap_or(shape));
            previous != site.shape
        } else {
            let holds = |slot: &Shape| slot.is_kin(&shape) && slot.join(&shape).as_ref() == Some(slot);
            let slot = variable.slots.iter().position(holds);
            variable.sites.push(Site { shape, group: index, slot: slot.unwrap_or(0), relied_on: 0 });
            self.has_progressed = true;
            slot.is_none()
        };
        if must_settle {
            self.steps += variable.sites.len();
            self.is_stale |= variable.settle(self.pass);
            self.has_progressed = true;
        }
        let site = &mut variable.sites[index];
        site.relied_on = self.pass;
        (index, variable.slots[site.slot].clone())
    }

    /// The type of a read that any of `sites` can reach, or two types that no variable can hold both of.
    pub fn read(&mut self, local: Local, first: usize, others: &[usize]) -> Result<Shape, Box<[Shape; 2]>> {
        let variable = self.variables.entry(local).or_default();
        self.steps += others.len() / 16;
        for &other in others {
            let (a, b) = (&variable.sites[first], &variable.sites[other]);
            if a.slot != b.slot {
                let shapes = [variable.slots[a.slot].clone(), variable.slots[b.slot].clone()];
                if shapes[0].join(&shapes[1]).is_none() {
                    return Err(Box::new(shapes));
                }
                let (kept, merged) = (a.group.min(b.group), a.group.max(b.group));
                variable.sites.iter_mut().filter(|site| site.group == merged).for_each(|site| site.group = kept);
                self.steps += variable.sites.len();
                self.is_stale |= variable.settle(self.pass);
                self.has_progressed = true;
            }
        }
        others.iter().chain([&first]).for_each(|&site| variable.sites[site].relied_on = self.pass);
        let shape = &variable.slots[variable.sites[first].slot];
        if shape.has_arrays() && !std::mem::replace(&mut variable.needs_storage, true) {
            (self.is_stale, self.has_progressed) = (true, true);
        }
        Ok(shape.clone())
    }

    pub fn needs_storage(&self, local: Local) -> bool {
        self.variables.get(&local).is_some_and(|variable| variable.needs_storage)
    }

    pub fn needs_flag(&self, local: Local) -> bool {
        self.flagged.contains(&local)
    }

    pub fn require_flag(&mut self, local: Local) {
        if self.flagged.insert(local) {
            (self.is_stale, self.has_progressed) = (true, true);
        }
    }

    pub fn carried(&self, local: Local, loop_node: Node) -> &[usize] {
        self.carried.get(&(local, loop_node)).map_or(&[], Vec::as_slice)
    }

    /// Records the sites that reach the end of a loop's body.
    pub fn carry(&mut self, local: Local, loop_node: Node, sites: &[usize]) {
        let carried = self.carried.entry((local, loop_node)).or_default();
        let known = carried.len();
        carried.extend(sites);
        carried.arrange();
        carried.dedup();
        if carried.len() > known {
            self.has_progressed = true;
            // With one slot, reads in the loop already had the right type.
            self.is_stale |= self.variables.get(&local).is_some_and(|variable| variable.slots.len() > 1);
        }
    }
}
