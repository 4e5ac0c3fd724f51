//! Platforms, devices, contexts, queues, events and unified shared memory, after SYCL.
//!
//! It is given its devices as executors: it names neither the simulator nor wgpu, and knows no Python value.

mod allocation;
mod aspect;
mod context;
mod device;
mod event;
mod filter;
mod hazard;
mod journal;
mod launch;
mod order;
mod platform;
mod queue;
mod range;
mod system;
mod transfer;
mod usm;

use std::cmp::Reverse;
use std::fmt;
use std::rc::Rc;

use web_time::Instant;

pub(crate) use allocation::residence;
pub use aspect::Aspect;
pub use context::Context;
pub use device::{Device, Partition};
pub use event::{Event, Profile};
pub(crate) use filter::BackendFilter;
pub(crate) use journal::{Activity, Work};
pub use platform::Platform;
pub use queue::Queue;
pub(crate) use queue::{QueueProperties, Submission};
pub use range::NdRange;
pub use usm::{Element, Usm, UsmKind};

use self::journal::Journal;
use self::system::System;
use crate::array::Pending;
pub use crate::device::{Backend, DeviceType, Limits};
use crate::device::{Executor, Refusal};
use crate::source::{Code, Diagnostic, Result, Span};

/// Whether the simulator looks for races and its other findings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Checking {
    /// Launches on the simulator are checked, and those on a GPU are not.
    #[default]
    OnSimulator,
    /// Launches on a GPU are also repeated on the simulator, within a work budget.
    Always,
    Never,
}

/// How closely a runtime watches its commands.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Settings {
    pub checking: Checking,
    /// Seeds the order in which the simulator runs groups and waves.
    pub schedule: Option<u64>,
    pub profile: bool,
    pub deadline: Option<Instant>,
}

/// Why a command was not given, or how it failed.
#[derive(Debug)]
pub(crate) enum Interrupt {
    /// Nothing has happened. Wait, then call again.
    Pending(Pending),
    Error(Diagnostic),
}

impl Interrupt {
    fn of_refusal(refusal: Refusal, span: Span) -> Self {
        match refusal {
            Refusal::Pending(pending) => Self::Pending(pending),
            Refusal::Exceeds(error) | Refusal::Failed(error) => Self::Error(error.at(span)),
        }
    }

    /// Repeats `operation` until it has nothing more to wait for.
    pub async fn retry<T>(mut operation: impl FnMut() -> Result<T, Interrupt>) -> Result<T> {
        loop {
            match operation() {
                Ok(value) => return Ok(value),
                Err(Self::Pending(pending)) => pending.wait().await?,
                Err(Self::Error(error)) => return Err(error),
            }
        }
    }
}

impl From<Pending> for Interrupt {
    fn from(pending: Pending) -> Self {
        Self::Pending(pending)
    }
}

impl From<Diagnostic> for Interrupt {
    fn from(error: Diagnostic) -> Self {
        Self::Error(error)
    }
}

/// The devices of this machine, and all that has been done with them. Clones share their state.
///
/// ```
/// use ndlab::runtime::{Aspect, DeviceType, Runtime};
///
/// let runtime = Runtime::simulator(); // or `Runtime::discover().await`, which adds the GPUs
/// let cpu = runtime.select("cpu")?;
/// assert_eq!(cpu.device_type(), DeviceType::Cpu);
/// assert_eq!(runtime.select(&cpu.filter_string())?, cpu);
/// assert_eq!(runtime.select_with_aspects(&[Aspect::Fp64], &[Aspect::Gpu])?, cpu);
/// assert!(runtime.select("gpu:7").is_err());
/// # Ok::<(), ndlab::Diagnostic>(())
/// ```
#[derive(Clone)]
pub struct Runtime {
    system: Rc<System>,
}

impl Runtime {
    /// A fresh runtime over executors that may have served an earlier one, whose unfinished work is forgotten.
    /// `default` is a filter string that names the device for code that asks for none.
    pub(crate) fn new(executors: Vec<Rc<dyn Executor>>, default: Option<&str>, settings: Settings) -> Result<Self> {
        let executors = system::by_merit(executors);
        let chosen = default.map(|filter| system::select(&executors, 0, filter)).transpose()?;
        Ok(Self { system: Rc::new(System::new(executors, chosen.unwrap_or(0), chosen.is_some(), settings)) })
    }

    /// A runtime over new executors, of which there must be at least one.
    pub(crate) fn over(executors: Vec<Rc<dyn Executor>>) -> Self {
        Self { system: Rc::new(System::new(system::by_merit(executors), 0, false, Settings::default())) }
    }

    /// Every root device, in the order of their ids.
    pub fn devices(&self) -> Vec<Device> {
        (0..self.system.executors.len()).map(|root| Device::root(&self.system, root, true)).collect()
    }

    pub fn platforms(&self) -> Vec<Platform> {
        let mut platforms = Vec::new();
        for platform in self.devices().iter().map(Device::platform) {
            if !platforms.contains(&platform) {
                platforms.push(platform);
            }
        }
        platforms
    }

    /// The best hardware GPU, else the simulator.
    ///
    /// A launch that exceeds this device runs on the simulator instead, with a note in
    /// [`take_diagnostics`](Self::take_diagnostics). That never happens to a device got in any other way.
    pub fn default_device(&self) -> Device {
        Device::root(&self.system, self.system.default_device, self.system.default_is_named)
    }

    /// The best device that a filter string matches: `backend:type:number`, with any part left out.
    pub fn select(&self, filter: &str) -> Result<Device> {
        Ok(Device::root(&self.system, self.system.select(filter)?, true))
    }

    /// The best device that has every `required` aspect and no `excluded` one.
    pub fn select_with_aspects(&self, required: &[Aspect], excluded: &[Aspect]) -> Result<Device> {
        let composites = self.platforms().into_iter().flat_map(|platform| platform.composite_devices());
        let suits = |device: &Device| {
            required.iter().all(|&aspect| device.has(aspect)) && !excluded.iter().any(|&aspect| device.has(aspect))
        };
        let best = self.devices().into_iter().chain(composites).filter(suits).min_by_key(|one| Reverse(one.score()));
        best.ok_or_else(|| {
            let wishes = required.iter().map(|aspect| format!("`{aspect}`"));
            let wishes: Vec<_> = wishes.chain(excluded.iter().map(|aspect| format!("not `{aspect}`"))).collect();
            Diagnostic::error(Code::Value, Span::NONE, format!("no device has the aspects {}", wishes.join(" and ")))
        })
    }

    pub fn set_checking(&self, checking: Checking) {
        self.set_settings(Settings { checking, ..self.settings() });
    }

    /// What finished launches have printed since the last call.
    pub fn take_output(&self) -> String {
        self.system.collect();
        std::mem::take(&mut self.system.journal.borrow_mut().output)
    }

    /// The findings and notes since the last call. Each is given once, however many launches repeat it.
    pub fn take_diagnostics(&self) -> Vec<Diagnostic> {
        self.system.collect();
        std::mem::take(&mut self.system.journal.borrow_mut().diagnostics)
    }
}

/// What host code and its driver need.
impl Runtime {
    pub(crate) fn settings(&self) -> Settings {
        self.system.settings.get()
    }

    /// Names the document that the spans of later launches point into.
    pub(crate) fn source(&self) -> Option<Rc<crate::source::Source>> {
        self.system.source.borrow().clone()
    }

    pub(crate) fn set_source(&self, source: Rc<crate::source::Source>) {
        self.system.source.replace(Some(source));
    }

    pub(crate) fn set_settings(&self, settings: Settings) {
        self.system.settings.set(settings);
    }

    /// The queue of the innermost device context, else the global queue.
    pub(crate) fn current_queue(&self) -> Queue {
        let chosen = self.system.queue_stack.borrow().last().or(self.system.global_queue.borrow().as_ref()).cloned();
        chosen.map_or_else(|| Queue::shared(&self.default_device()), |state| Queue::of(&self.system, &state))
    }

    pub(crate) fn set_global_queue(&self, queue: &Queue) {
        self.system.global_queue.replace(Some(Rc::clone(&queue.state)));
    }

    pub(crate) fn push_queue(&self, queue: &Queue) {
        self.system.queue_stack.borrow_mut().push(Rc::clone(&queue.state));
    }

    pub(crate) fn pop_queue(&self) {
        self.system.queue_stack.borrow_mut().pop();
    }

    /// How many device contexts the program is inside.
    pub(crate) fn activated_queues(&self) -> usize {
        self.system.queue_stack.borrow().len()
    }

    /// Call before the host prints: waits for kernels that print, whose text must come first.
    pub(crate) fn finish_printing(&self) -> Result<(), Pending> {
        self.system.finish_where(Journal::has_printing)
    }

    /// Call before the host reads a clock: waits for the commands that the program takes as finished.
    pub(crate) fn finish_blocking(&self) -> Result<(), Pending> {
        self.system.finish_where(Journal::has_blocking)
    }

    /// Waits for every queue, as at the program's end. Afterwards no access counts as a missing wait.
    pub(crate) fn finish(&self) -> Result<(), Pending> {
        self.system.finish_where(Journal::has_unfinished)?;
        self.system.device_order.iter().for_each(|order| order.issued.borrow().finish());
        Ok(())
    }

    /// The latest activities since the last call.
    pub(crate) fn take_timeline(&self) -> Vec<Activity> {
        self.system.collect();
        std::mem::take(&mut self.system.journal.borrow_mut().timeline).into()
    }

    pub(crate) fn launches(&self) -> u64 {
        self.system.journal.borrow().launches
    }
}

impl fmt::Debug for Runtime {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Runtime").field(&self.devices()).finish()
    }
}
