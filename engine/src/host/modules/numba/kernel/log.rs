//! What a run remembers of its kernels and launches, for those who look at it afterwards.

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use indexmap::IndexMap;

use super::{Dispatcher, Geometry};
use crate::array::Storage;
use crate::device::Argument;
use crate::ir::{Effects, Kernel};
use crate::runtime::{Interrupt, Queue};
use crate::source::{Diagnostic, Span, limits};

/// What the run is for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Run,
    /// A run whose launches are kept with their arguments, to be shown and repeated.
    Inspect,
    /// Kernels are compiled and never run, so nothing that host code finds after the first launch can be trusted.
    Rehearse,
    /// The run halts just before the first launch of this kernel, or of any.
    StopAt(Option<String>),
}

/// A launch, with all that is needed to compile it again.
#[derive(Clone)]
pub struct Launched {
    pub kernel: Rc<Kernel>,
    pub geometry: Geometry,
    pub arguments: Vec<Argument>,
    pub queue: Queue,
}

/// A launch, as the list of launches shows it.
#[derive(Clone)]
pub struct Listed {
    /// Counts the run's launches from 0.
    pub number: u64,
    pub kernel: Rc<str>,
    pub geometry: Geometry,
    pub queue: Queue,
    pub lowering: Duration,
}

/// An allocation that the last launch could write.
pub struct Written {
    pub storage: Storage,
    /// Its bytes before the launch, unless the budget for copies was spent.
    pub before: Option<Storage>,
    /// Its version just after the launch. Under a later one, the difference is no longer the launch's doing.
    pub version: u64,
}

#[derive(Default)]
pub struct Log {
    pub purpose: Purpose,
    /// In order of definition. A kernel that is defined again takes the place of the old one.
    pub kernels: IndexMap<Rc<str>, Rc<Dispatcher>>,
    /// Whether any launch has been asked for, run or not.
    pub has_launched: bool,
    /// The latest error of the front end.
    pub refusal: Option<Span>,
    /// The first error of a launch, which the program may have caught.
    pub fault: Option<Diagnostic>,
    pub recent: VecDeque<Listed>,
    /// Time that the front end has spent since the last launch.
    pub(super) lowering: Duration,
    /// The latest launch of each kernel, the latest of all last. Empty in a plain run, to hold no array alive.
    pub latest: IndexMap<Rc<str>, Launched>,
    pub written: Vec<Written>,
    /// How much of [`limits::CHANGE_TRACKING_BYTES`] is spent.
    pub copied_bytes: usize,
}

impl Log {
    pub(super) fn keep(&mut self, launched: Launched) {
        self.latest.shift_remove(&launched.kernel.name);
        self.latest.insert(launched.kernel.name.clone(), launched);
    }

    pub(super) fn count(&mut self, kernel: &Kernel, geometry: Geometry, queue: &Queue, number: u64) {
        if self.recent.len() == limits::LISTED_LAUNCHES {
            self.recent.pop_front();
        }
        let lowering = std::mem::take(&mut self.lowering);
        self.recent.push_back(Listed { number, kernel: kernel.name.clone(), geometry, queue: queue.clone(), lowering });
    }

    /// Copies what a launch is about to write, so that its changes can be marked.
    pub(super) fn note_writes(&mut self, launch: &Launched) -> Result<(), Interrupt> {
        let effects = Effects::of(&launch.kernel);
        self.written.clear();
        for (position, argument) in launch.arguments.iter().enumerate() {
            let Some(storage) = argument.as_array().map(|array| array.storage()) else { continue };
            let known = self.written.iter().any(|written| written.storage.same_allocation(storage));
            if known || !effects.on_argument(&launch.kernel, position).writes() {
                continue;
            }
            let cost = self.copied_bytes.saturating_add(storage.len().max(limits::CHANGE_TRACKING_LEAST_COPY));
            let mut before = None;
            if cost <= limits::CHANGE_TRACKING_BYTES {
                before = Some(launch.queue.snapshot(storage)?);
                self.copied_bytes = cost;
            }
            self.written.push(Written { storage: storage.clone(), before, version: storage.version() });
        }
        Ok(())
    }
}
