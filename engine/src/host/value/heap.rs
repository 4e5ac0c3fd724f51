//! Freeing values: without recursion however deep they nest, and despite cycles when a run ends.

use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::{Rc, Weak};

use super::Value;

/// How many containers may be in the middle of being dropped before the next one waits in a queue.
const DROP_DEPTH: u32 = 16;

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    static WAITING: RefCell<Vec<Value>> = const { RefCell::new(Vec::new()) };
    static CURRENT: RefCell<Heap> = const { RefCell::new(Heap { containers: Vec::new() }) };
}

/// Drops a container's contents.
pub fn release(values: impl IntoIterator<Item = Value>) {
    let depth = DEPTH.get();
    if depth >= DROP_DEPTH {
        let values: Vec<Value> = values.into_iter().collect();
        // The queue is gone only while the thread ends.
        _ = WAITING.try_with(|waiting| waiting.borrow_mut().extend(values));
        return;
    }
    DEPTH.set(depth + 1);
    values.into_iter().for_each(drop);
    if depth == 0 {
        while let Ok(Some(value)) = WAITING.try_with(|waiting| waiting.borrow_mut().pop()) {
            drop(value);
        }
    }
    DEPTH.set(depth);
}

/// A value inside an object of which a program can build a long chain.
#[derive(Clone, Default)]
pub struct Held(pub Value);

impl Deref for Held {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.0
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        if self.0.address().is_some() {
            release([std::mem::take(&mut self.0)]);
        }
    }
}

/// A mutable container. Every cycle passes through one.
pub trait Container {
    fn clear(&self);

    /// Roughly what it takes, with its share of the strings and tuples in it.
    fn bytes(&self) -> usize;
}

/// A value's slot, and its share of what it points to, unless that is a container, which counts for itself.
pub fn bytes_of(value: &Value) -> usize {
    fn shared(value: &Value, levels: u32) -> usize {
        let behind = match value {
            Value::Str(text) => (text.len() + 32) / Rc::strong_count(text),
            Value::Bytes(bytes) => (bytes.len() + 32) / Rc::strong_count(bytes),
            Value::BigInt(integer) => (integer.bits() as usize / 8 + 64) / Rc::strong_count(integer),
            // Looking inside shared tuples would visit them once for each owner.
            Value::Tuple(items) if levels > 0 && items.owners() == 1 => {
                items.iter().map(|item| shared(item, levels - 1)).fold(32, usize::saturating_add)
            }
            Value::Tuple(items) => size_of_val::<[Value]>(items) / items.owners(),
            Value::Instance(instance) => 160 / Rc::strong_count(instance),
            Value::Function(function) => 160 / Rc::strong_count(function),
            Value::Object(object) => object.overhead_bytes() / Rc::strong_count(object),
            _ => 0,
        };
        behind.saturating_add(size_of::<Value>())
    }
    shared(value, DROP_DEPTH)
}

/// The containers that a run has made.
#[derive(Default)]
pub struct Heap {
    containers: Vec<Weak<dyn Container>>,
}

impl Heap {
    /// Exchanges this heap with the one that new containers join.
    pub fn swap_with_current(&mut self) {
        CURRENT.with_borrow_mut(|current| std::mem::swap(current, self));
    }

    /// Roughly what the current heap's live containers take.
    pub fn current_bytes() -> usize {
        const OVERHEAD: usize = 96;
        CURRENT.with_borrow(|heap| {
            let live = heap.containers.iter().filter_map(Weak::upgrade);
            live.map(|container| container.bytes().saturating_add(OVERHEAD)).fold(0, usize::saturating_add)
        })
    }

    /// Empties every container that is still alive.
    pub fn break_cycles(&mut self) {
        for container in self.containers.drain(..).filter_map(|container| container.upgrade()) {
            container.clear();
        }
    }
}

pub fn track<T: Container + 'static>(container: T) -> Rc<T> {
    let container = Rc::new(container);
    CURRENT.with_borrow_mut(|Heap { containers }| {
        if containers.len() == containers.capacity() {
            containers.retain(|container| container.strong_count() > 0);
            containers.reserve(containers.len().max(256));
        }
        containers.push(Rc::<T>::downgrade(&container));
    });
    container
}
