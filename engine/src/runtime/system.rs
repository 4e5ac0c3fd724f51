//! The state behind every handle. It holds no handle itself, so that nothing here forms a cycle.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::rc::Rc;

use super::context::ContextState;
use super::filter::Filter;
use super::journal::Journal;
use super::order::Clock;
use super::queue::QueueState;
use super::{Checking, Settings};
use crate::array::Pending;
use crate::device::{Backend, DeviceInfo, DeviceType, Executor};
use crate::sorting::Arrange;
use crate::source::{Code, Diagnostic, Result, Source, Span};

/// Above the score of every kind of device.
const DEFAULT_DEVICE_SCORE: i32 = 1000;

pub(super) struct System {
    /// One for each root device, in the order of their ids.
    pub executors: Vec<Rc<dyn Executor>>,
    pub default_device: usize,
    pub default_is_named: bool,
    pub settings: Cell<Settings>,
    pub source: RefCell<Option<Rc<Source>>>,
    pub journal: RefCell<Journal>,
    pub default_contexts: RefCell<Vec<(Backend, Rc<ContextState>)>>,
    /// The queue of each root device for code that makes none, once for named use and once for unnamed.
    pub shared_queues: RefCell<Vec<Rc<QueueState>>>,
    pub global_queue: RefCell<Option<Rc<QueueState>>>,
    pub queue_stack: RefCell<Vec<Rc<QueueState>>>,
    /// Pairs of root devices: the first may use the second's memory.
    pub peers: RefCell<Vec<(usize, usize)>>,
    /// For each root device.
    pub device_order: Vec<DeviceOrder>,
    next_id: Cell<u64>,
    next_queue_id: Cell<u64>,
}

/// The order among all the queues of one device.
#[derive(Default)]
pub(super) struct DeviceOrder {
    pub issued: RefCell<Clock>,
    /// The commands of CUDA's default stream, which every later command depends on.
    pub fence: RefCell<Clock>,
}

impl System {
    pub fn new(mut executors: Vec<Rc<dyn Executor>>, default: usize, is_named: bool, settings: Settings) -> Self {
        let chosen = Rc::clone(&executors[default]);
        // Its whole class moves to the front, so `gpu:0` means the default while `sim:gpu:1` keeps its meaning.
        let class = |executor: &Rc<dyn Executor>| (executor.info().backend, executor.info().device_type);
        executors.arrange_by_key(|executor| class(executor) != class(&chosen));
        executors.iter().for_each(|executor| executor.forget());
        Self {
            default_device: executors.iter().position(|executor| Rc::ptr_eq(executor, &chosen)).unwrap_or(0),
            default_is_named: is_named,
            settings: Cell::new(settings),
            source: RefCell::default(),
            journal: RefCell::new(Journal::new(executors.len())),
            device_order: executors.iter().map(|_| DeviceOrder::default()).collect(),
            executors,
            default_contexts: RefCell::default(),
            shared_queues: RefCell::default(),
            global_queue: RefCell::default(),
            queue_stack: RefCell::default(),
            peers: RefCell::default(),
            next_id: Cell::new(0),
            next_queue_id: Cell::new(0),
        }
    }

    pub fn info(&self, root: usize) -> &DeviceInfo {
        self.executors[root].info()
    }

    pub fn next_id(&self) -> u64 {
        self.next_id.replace(self.next_id.get() + 1)
    }

    pub fn next_queue_id(&self) -> u64 {
        self.next_queue_id.replace(self.next_queue_id.get() + 1)
    }

    pub fn score(&self, root: usize) -> i32 {
        if root == self.default_device { DEFAULT_DEVICE_SCORE } else { merit(self.info(root)) }
    }

    pub fn select(&self, filter: &str) -> Result<usize> {
        select(&self.executors, self.default_device, filter)
    }

    /// The device that takes over what another cannot run, and that checks launches on its behalf.
    pub fn simulator(&self) -> Option<usize> {
        self.executors.iter().position(|executor| executor.info().is_simulated())
    }

    /// Whether work on this device is searched for faults.
    pub fn checks(&self, root: usize) -> bool {
        match self.settings.get().checking {
            Checking::OnSimulator => self.info(root).is_simulated(),
            Checking::Always => true,
            Checking::Never => false,
        }
    }

    /// Moves what the executors have to tell into the journal.
    pub fn collect(&self) {
        let mut journal = self.journal.borrow_mut();
        for (root, executor) in self.executors.iter().enumerate() {
            for record in executor.collect() {
                journal.receive(root, record);
            }
        }
    }

    pub fn finish(&self, root: usize) -> Result<(), Pending> {
        self.executors[root].finish()?;
        self.collect();
        Ok(())
    }

    /// Finishes each device for which `wanted` holds.
    pub fn finish_where(&self, wanted: impl Fn(&Journal, usize) -> bool) -> Result<(), Pending> {
        for root in 0..self.executors.len() {
            if wanted(&self.journal.borrow(), root) {
                self.finish(root)?;
            }
        }
        Ok(())
    }
}

pub(super) fn by_merit(mut executors: Vec<Rc<dyn Executor>>) -> Vec<Rc<dyn Executor>> {
    executors.arrange_by_key(|executor| Reverse(merit(executor.info())));
    executors
}

/// A hardware GPU is best. A software driver comes after the simulator, which is as fast and finds faults.
fn merit(info: &DeviceInfo) -> i32 {
    match (info.is_simulated(), info.device_type) {
        (false, DeviceType::Gpu) if info.discrete => 700,
        (false, DeviceType::Gpu | DeviceType::Accelerator) => 600,
        (true, DeviceType::Gpu | DeviceType::Accelerator) => 400,
        (true, DeviceType::Cpu) => 300,
        (false, DeviceType::Cpu) => 200,
    }
}

/// The filter string that picks `executors[root]`, with or without each of its first two parts.
pub(super) fn filter_string(executors: &[Rc<dyn Executor>], root: usize, backend: bool, device_type: bool) -> String {
    let info = executors[root].info();
    let alike = |other: &&Rc<dyn Executor>| {
        (!backend || other.info().backend == info.backend)
            && (!device_type || other.info().device_type == info.device_type)
    };
    let number = executors[..root].iter().filter(alike).count();
    let backend = if backend { format!("{}:", info.backend) } else { String::new() };
    let device_type = if device_type { format!("{}:", info.device_type) } else { String::new() };
    format!("{backend}{device_type}{number}")
}

pub(super) fn select(executors: &[Rc<dyn Executor>], preferred: usize, text: &str) -> Result<usize> {
    let refuse = |message: String| {
        let present: Vec<_> = (0..executors.len()).map(|root| filter_string(executors, root, true, true)).collect();
        Diagnostic::error(Code::Value, Span::NONE, message).help(format!("the devices here are {}", present.join(", ")))
    };
    let filters = Filter::parse_list(text).ok_or_else(|| {
        refuse(format!("`{text}` is not a filter string"))
            .note("a filter string is `backend:type:number`, and each part may be left out")
    })?;
    let pick = |filter: &Filter| {
        let mut matching = (0..executors.len()).filter(|&root| filter.matches(executors[root].info()));
        match filter.number {
            Some(number) => matching.nth(number),
            None => matching.min_by_key(|&root| (root != preferred, Reverse(merit(executors[root].info())))),
        }
    };
    filters.iter().find_map(pick).ok_or_else(|| refuse(format!("no device matches the filter string `{text}`")))
}
