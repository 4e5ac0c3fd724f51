//! What the natives of the running ops have done so far, so that running them again repeats none of it.

use std::ops::ControlFlow;

use super::Vm;
use super::frame::{Caller, Frame};
use crate::host::{Error, Result, Value, classes};
use crate::source::limits;

struct Entry {
    /// How many unfinished effects were around this one.
    depth: usize,
    result: Result<Option<Value>>,
}

/// A finished effect is one entry, which replaces those of the effects inside it.
#[derive(Default)]
pub struct Journal {
    entries: Vec<Entry>,
    /// The next entry to replay; the length when there is none.
    cursor: usize,
    depth: usize,
}

impl Journal {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn rewind(&mut self, base: usize) {
        (self.cursor, self.depth) = (base, 0);
    }

    pub fn truncate(&mut self, len: usize) {
        self.entries.truncate(len);
        self.cursor = self.entries.len();
    }

    pub fn record(&mut self, depth: usize, result: Result<Option<Value>>) {
        self.entries.push(Entry { depth, result });
        self.cursor = self.entries.len();
    }
}

impl Vm {
    /// Runs a side effect that must not be repeated if the native is paused later and run again.
    pub fn once(&mut self, effect: impl FnOnce(&mut Vm) -> Result<Value>) -> Result<Value> {
        self.once_optional(|vm| effect(vm).map(Some)).map(Option::unwrap_or_default)
    }

    pub(in crate::host) fn once_optional(
        &mut self,
        effect: impl FnOnce(&mut Vm) -> Result<Option<Value>>,
    ) -> Result<Option<Value>> {
        self.check_pause()?;
        let Journal { cursor, depth, .. } = self.journal;
        if let Some(entry) = self.journal.entries.get(cursor).filter(|entry| entry.depth == depth) {
            self.journal.cursor += 1;
            return entry.result.clone();
        }
        let result = self.enclosed(effect);
        if matches!(result, Ok(_) | Err(Error::Raised(_))) {
            self.journal.record(depth, result.clone());
        }
        result
    }

    /// Runs something that fills a cache. It leaves no entry, because a replay finds the cache filled and skips it.
    pub(super) fn unrecorded<T>(&mut self, effect: impl FnOnce(&mut Vm) -> Result<T>) -> Result<T> {
        self.check_pause()?;
        self.enclosed(effect)
    }

    /// Runs an effect one level deeper, and forgets the effects inside it once it has finished.
    fn enclosed<T>(&mut self, effect: impl FnOnce(&mut Vm) -> Result<T>) -> Result<T> {
        let Journal { cursor, depth, .. } = self.journal;
        self.journal.depth += 1;
        let result = self.deeper(effect);
        self.journal.depth = depth;
        self.check_pause()?;
        match &result {
            Ok(_) | Err(Error::Raised(_)) => self.journal.truncate(cursor),
            Err(pause) => self.pause = Some(pause.clone()),
        }
        result
    }

    pub(super) fn check_pause(&self) -> Result<()> {
        self.pause.clone().map_or(Ok(()), Err)
    }

    /// Guards recursion in Rust over values that a program can nest at will.
    pub fn deeper<T>(&mut self, recurse: impl FnOnce(&mut Vm) -> Result<T>) -> Result<T> {
        if self.native_depth >= limits::VALUE_NESTING {
            return Err(Error::new(&classes::RECURSION_ERROR, "maximum recursion depth exceeded")
                .help(format!("values and iterators may be nested {} deep", limits::VALUE_NESTING)));
        }
        self.native_depth += 1;
        let result = recurse(self);
        self.native_depth -= 1;
        result
    }

    /// Runs the frame that `make` gives, if any, for a native. `make` must not use the journal.
    pub(super) fn run_frame(&mut self, make: impl FnOnce(&mut Vm) -> Result<Option<Frame>>) -> Result<Option<Value>> {
        let depth = self.journal.depth;
        self.once_optional(|vm| {
            vm.check_call_depth()?;
            let Some(frame) = make(vm)? else { return Ok(None) };
            vm.journal.truncate(vm.journal.cursor);
            let floor = vm.callers.len();
            vm.push_frame(frame, Caller::Native { depth });
            if vm.nested_loops >= limits::NESTED_LOOPS {
                return Err(Error::Suspended);
            }
            vm.nested_loops += 1;
            let result = vm.execute(floor);
            vm.nested_loops -= 1;
            result
        })
    }

    /// Folds an iterable of any length. Only the latest value is journalled, so a pause costs nothing to replay.
    /// `step` may have a side effect after its last pause.
    pub fn fold(
        &mut self,
        iterable: &Value,
        initial: Value,
        mut step: impl FnMut(&mut Vm, Value, Value) -> Result<ControlFlow<Value, Value>>,
    ) -> Result<Value> {
        self.once(|vm| {
            let iterator = vm.iterate(iterable)?;
            let Journal { cursor, depth, .. } = vm.journal;
            let mut folded = vm.once(|_| Ok(initial))?;
            while let Some(item) = vm.next(&iterator)? {
                match step(vm, folded, item)? {
                    ControlFlow::Break(result) => return Ok(result),
                    ControlFlow::Continue(next) => folded = next,
                }
                vm.check_pause()?;
                vm.journal.truncate(cursor);
                vm.journal.record(depth, Ok(Some(folded.clone())));
                vm.spend_on_iteration()?;
            }
            Ok(folded)
        })
    }
}
