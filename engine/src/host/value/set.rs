//! Sets. Probing and growth follow CPython's rules, so that a set of numbers prints in the order that it does there.

use std::cell::RefCell;
use std::rc::Rc;

use super::heap::{Container, bytes_of, release, track};
use super::{Key, Value};

const SMALLEST_TABLE: usize = 8;
const LINEAR_PROBES: usize = 9;

#[derive(Clone, Default)]
enum Slot {
    #[default]
    Empty,
    Removed,
    Full(Key),
}

#[derive(Clone, Default)]
struct Table {
    /// Empty, or a power of two long and never full.
    slots: Vec<Slot>,
    len: usize,
    /// Slots that are not `Empty`.
    touched: usize,
    /// Where `pop` resumes.
    finger: usize,
}

impl Table {
    /// The endless order in which slots are tried for a hash.
    fn probes(&self, hash: i64) -> impl Iterator<Item = usize> + use<> {
        let mask = self.slots.len().saturating_sub(1) as u64;
        let jump = move |&(start, perturbation): &(u64, u64)| {
            Some(((start * 5 + 1).wrapping_add(perturbation >> 5) & mask, perturbation >> 5))
        };
        std::iter::successors(Some((hash as u64 & mask, hash as u64)), jump).flat_map(move |(start, _)| {
            let run = if start + LINEAR_PROBES as u64 <= mask { LINEAR_PROBES } else { 0 };
            start as usize..=start as usize + run
        })
    }

    fn place(&mut self, key: Key) {
        let mut reusable = None;
        for at in self.probes(key.hash) {
            match self.slots[at] {
                Slot::Full(_) => {}
                Slot::Removed => reusable = Some(at),
                Slot::Empty => {
                    self.touched += usize::from(reusable.is_none());
                    self.len += 1;
                    self.slots[reusable.unwrap_or(at)] = Slot::Full(key);
                    return;
                }
            }
        }
    }

    fn resize(&mut self, more_than: usize) {
        let slots = vec![Slot::Empty; (more_than + 1).next_power_of_two().max(SMALLEST_TABLE)];
        for slot in std::mem::replace(self, Self { slots, len: 0, touched: 0, finger: self.finger }).slots {
            if let Slot::Full(key) = slot {
                self.place(key);
            }
        }
    }
}

pub struct Set {
    table: RefCell<Table>,
    pub frozen: bool,
}

impl Set {
    pub fn new(frozen: bool) -> Rc<Self> {
        track(Self { table: RefCell::default(), frozen })
    }

    pub fn len(&self) -> usize {
        self.table.borrow().len
    }

    /// The slot with this hash whose key `matches` accepts.
    pub fn position(&self, hash: i64, mut matches: impl FnMut(&Value) -> bool) -> Option<usize> {
        let table = self.table.borrow();
        for at in table.probes(hash) {
            match table.slots.get(at)? {
                Slot::Empty => break,
                Slot::Full(key) if key.hash == hash && matches(&key.value) => return Some(at),
                Slot::Full(_) | Slot::Removed => {}
            }
        }
        None
    }

    /// Adds a key that a search did not find.
    pub fn insert_new(&self, key: Key) {
        let mut table = self.table.borrow_mut();
        if table.slots.is_empty() {
            table.resize(0);
        }
        table.place(key);
        if table.touched * 5 >= (table.slots.len() - 1) * 3 {
            let len = table.len;
            table.resize(if len > 50_000 { len * 2 } else { len * 4 });
        }
    }

    /// Makes room before another set or a dict is merged in.
    pub fn reserve(&self, more: usize) {
        let mut table = self.table.borrow_mut();
        if (table.touched + more) * 5 >= (table.slots.len().max(SMALLEST_TABLE) - 1) * 3 {
            let len = table.len;
            table.resize((len + more) * 2);
        }
    }

    pub fn copy(&self, frozen: bool) -> Rc<Self> {
        let copy = Self::new(frozen);
        copy.reserve(self.len());
        let table = self.table.borrow();
        if copy.table.borrow().slots.len().max(SMALLEST_TABLE) == table.slots.len() && table.touched == table.len {
            copy.table.replace(Table { finger: 0, ..table.clone() });
        } else {
            self.keys().into_iter().for_each(|key| copy.insert_new(key));
        }
        copy
    }

    /// Takes over the contents of `other`.
    pub fn replace_with(&self, other: &Set) {
        self.table.swap(&other.table);
    }

    pub fn remove_at(&self, position: usize) -> Option<Value> {
        let table = &mut *self.table.borrow_mut();
        let slot = table.slots.get_mut(position).filter(|slot| matches!(slot, Slot::Full(_)))?;
        let Slot::Full(key) = std::mem::replace(slot, Slot::Removed) else { return None };
        table.len -= 1;
        Some(key.value)
    }

    pub fn pop(&self) -> Option<Value> {
        let finger = self.table.borrow().finger;
        let (position, _) = self.entry_from(finger).or_else(|| self.entry_from(0))?;
        self.table.borrow_mut().finger = position + 1;
        self.remove_at(position)
    }

    /// The first item at or after `position`, with its own position.
    pub fn entry_from(&self, position: usize) -> Option<(usize, Value)> {
        let table = self.table.borrow();
        (position..table.slots.len()).find_map(|at| match &table.slots[at] {
            Slot::Full(key) => Some((at, key.value.clone())),
            Slot::Empty | Slot::Removed => None,
        })
    }

    pub fn keys(&self) -> Vec<Key> {
        let full = |slot: &Slot| if let Slot::Full(key) = slot { Some(key.clone()) } else { None };
        self.table.borrow().slots.iter().filter_map(full).collect()
    }

    pub fn clear(&self) {
        let value = |slot| if let Slot::Full(Key { value, .. }) = slot { Some(value) } else { None };
        release(self.table.take().slots.into_iter().filter_map(value));
    }
}

impl Container for Set {
    fn clear(&self) {
        Set::clear(self);
    }

    fn bytes(&self) -> usize {
        let slot = |slot: &Slot| if let Slot::Full(key) = slot { bytes_of(&key.value) } else { size_of::<Slot>() };
        self.table.borrow().slots.iter().map(slot).fold(0, usize::saturating_add)
    }
}

impl Drop for Set {
    fn drop(&mut self) {
        Set::clear(self);
    }
}
