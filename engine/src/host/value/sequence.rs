//! Tuples, lists, ranges and slices.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use super::heap::{Container, bytes_of, release, track};
use super::{Held, Value};
use crate::host::{Error, Result, Vm};

#[derive(Clone, Default)]
pub struct Tuple(Rc<[Value]>);

impl Tuple {
    pub(super) fn owners(&self) -> usize {
        Rc::strong_count(&self.0)
    }
}

impl Deref for Tuple {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.0
    }
}

impl FromIterator<Value> for Tuple {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}

impl Drop for Tuple {
    fn drop(&mut self) {
        if let Some(items) = Rc::get_mut(&mut self.0) {
            release(items.iter_mut().map(std::mem::take));
        }
    }
}

pub struct List {
    pub items: RefCell<Vec<Value>>,
}

impl List {
    pub fn new(items: Vec<Value>) -> Rc<Self> {
        track(Self { items: RefCell::new(items) })
    }

    pub fn len(&self) -> usize {
        self.items.borrow().len()
    }

    pub fn get(&self, index: usize) -> Option<Value> {
        self.items.borrow().get(index).cloned()
    }

    pub fn to_vec(&self) -> Vec<Value> {
        self.items.borrow().clone()
    }

    pub fn push(&self, item: Value) -> Result<()> {
        Error::check_items(self.len() + 1)?;
        self.items.borrow_mut().push(item);
        Ok(())
    }
}

impl Container for List {
    fn clear(&self) {
        release(self.items.take());
    }

    fn bytes(&self) -> usize {
        self.items.try_borrow().map_or(0, |items| items.iter().map(bytes_of).fold(0, usize::saturating_add))
    }
}

impl Drop for List {
    fn drop(&mut self) {
        self.clear();
    }
}

/// `step` is never zero.
#[derive(Debug, Clone, Copy)]
pub struct Range {
    pub start: i64,
    pub stop: i64,
    pub step: i64,
}

impl Range {
    pub fn count(&self) -> u64 {
        let nonempty = if self.step > 0 { self.start < self.stop } else { self.start > self.stop };
        if nonempty { (self.start.abs_diff(self.stop) - 1) / self.step.unsigned_abs() + 1 } else { 0 }
    }

    /// The item at a position below `count`.
    pub fn at(&self, position: u64) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(position as i64))
    }

    pub fn position_of(&self, value: i64) -> Option<u64> {
        let (distance, step) = (i128::from(value) - i128::from(self.start), i128::from(self.step));
        u64::try_from(distance / step).ok().filter(|&position| distance % step == 0 && position < self.count())
    }

    pub fn values(self) -> impl Iterator<Item = i64> {
        (0..self.count()).map(move |position| self.at(position))
    }
}

pub struct Slice {
    pub start: Held,
    pub stop: Held,
    pub step: Held,
}

impl Slice {
    pub fn new(start: Value, stop: Value, step: Value) -> Self {
        Self { start: Held(start), stop: Held(stop), step: Held(step) }
    }

    pub fn value(start: Value, stop: Value, step: Value) -> Value {
        Value::Slice(Rc::new(Self::new(start, stop, step)))
    }

    /// The positions that it selects from a sequence of `len` items, as `slice.indices` gives them.
    pub fn indices(&self, vm: &mut Vm, len: usize) -> Result<Range> {
        let len = i64::try_from(len).unwrap_or(i64::MAX);
        let step = Self::bound(vm, &self.step)?.unwrap_or(1);
        if step == 0 {
            return Err(Error::value_error("slice step cannot be zero"));
        }
        let (lowest, highest) = if step > 0 { (0, len) } else { (-1, len - 1) };
        let clamp = |index: i64| if index < 0 { (index + len).max(lowest) } else { index.min(highest) };
        let (first, last) = if step > 0 { (lowest, highest) } else { (highest, lowest) };
        let start = Self::bound(vm, &self.start)?.map_or(first, clamp);
        let stop = Self::bound(vm, &self.stop)?.map_or(last, clamp);
        Ok(Range { start, stop, step })
    }

    pub fn bound(vm: &mut Vm, value: &Value) -> Result<Option<i64>> {
        if value.is_none() {
            return Ok(None);
        }
        match vm.as_integer(value)? {
            Some(Value::Int(index)) => Ok(Some(index.max(-i64::MAX))),
            Some(Value::BigInt(index)) => Ok(Some(if *index < 0.into() { -i64::MAX } else { i64::MAX })),
            _ => Err(Error::type_error("slice indices must be integers or None or have an __index__ method")
                .help_for_float(value)),
        }
    }
}
