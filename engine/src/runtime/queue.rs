//! Queues: what they are, and the bookkeeping that every kind of command shares.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::time::Duration;

use super::allocation::Allocation;
use super::context::ContextState;
use super::device::Node;
use super::event::EventState;
use super::hazard::Touch;
use super::journal::{Command, Work};
use super::order::Clock;
use super::system::System;
use super::{Context, Device, Event, Runtime};
use crate::array::{MemoryKind, Pending, Storage};
use crate::device::{CommandId, Report};
use crate::source::{Code, Diagnostic, Result, Span, limits};

/// Gives commands to one device: launches, copies and fills.
#[derive(Clone)]
pub struct Queue {
    pub(super) system: Rc<System>,
    pub(super) state: Rc<QueueState>,
}

#[derive(Clone)]
pub(super) struct QueueState {
    pub id: u64,
    pub context: Rc<ContextState>,
    pub device: Node,
    pub properties: QueueProperties,
    /// Every command so far.
    issued: Rc<RefCell<Clock>>,
    /// What each new command depends on: all before it if the queue is in order, else all before the last barrier.
    fence: Rc<RefCell<Clock>>,
}

/// How a queue treats its commands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct QueueProperties {
    /// Each command depends on the one before, as in a CUDA stream.
    pub in_order: bool,
    /// Each launch is timed by itself.
    pub profiling: bool,
    /// Each command depends on those of every other queue of the device, as in CUDA's default stream.
    pub joins_device: bool,
}

/// How the program gives one command.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Submission<'a> {
    /// The host line.
    pub span: Span,
    pub after: &'a [Event],
    /// Whether the program may take the command as finished when the call returns.
    pub blocking: bool,
}

impl<'a> Submission<'a> {
    pub fn blocking(span: Span) -> Self {
        Self { span, after: &[], blocking: true }
    }

    pub fn asynchronous(span: Span, after: &'a [Event]) -> Self {
        Self { span, after, blocking: false }
    }
}

/// A command on its way to an executor.
pub(super) struct Issue<'a> {
    pub id: CommandId,
    pub submitted: Duration,
    pub submission: Submission<'a>,
}

/// What became of an [`Issue`].
pub(super) struct Issued<'a> {
    /// The root device that took it.
    pub root: usize,
    pub work: Option<Work>,
    pub bytes: u64,
    pub prints: bool,
    /// `None` while the device is still at work.
    pub report: Option<Report>,
    /// Empty unless the queue is checked.
    pub touches: Vec<Touch<'a>>,
}

thread_local! {
    /// Executors outlive runtimes, so ids must not repeat between them.
    static NEXT_COMMAND: Cell<u64> = const { Cell::new(0) };
}

impl Queue {
    /// A new in-order queue in the default context of the device's platform.
    pub fn new(device: &Device) -> Self {
        Self::with_properties(device, QueueProperties { in_order: true, profiling: true, joins_device: false })
    }

    /// A new in-order queue in `context`, to which `device` must belong.
    pub fn in_context(context: &Context, device: &Device) -> Result<Self> {
        Self::create(context, device, QueueProperties { in_order: true, profiling: true, joins_device: false })
    }

    pub(crate) fn with_properties(device: &Device, properties: QueueProperties) -> Self {
        Self::unchecked(&device.platform().default_context(), device, properties)
    }

    pub(crate) fn create(context: &Context, device: &Device, properties: QueueProperties) -> Result<Self> {
        if !context.covers(device) {
            return Err(Diagnostic::error(
                Code::Value,
                Span::NONE,
                format!("{device} does not belong to this context"),
            ));
        }
        Ok(Self::unchecked(context, device, properties))
    }

    fn unchecked(context: &Context, device: &Device, properties: QueueProperties) -> Self {
        let state = QueueState {
            id: device.system.next_queue_id(),
            context: Rc::clone(&context.state),
            device: device.node.clone(),
            properties,
            issued: Rc::default(),
            fence: Rc::default(),
        };
        Self { system: Rc::clone(&device.system), state: Rc::new(state) }
    }

    /// The one queue of `device` that all code shares which names a device but no queue.
    pub(crate) fn shared(device: &Device) -> Self {
        let key = |node: &Node| (node.identity(), node.named);
        let mut queues = device.system.shared_queues.borrow_mut();
        if let Some(state) = queues.iter().find(|state| key(&state.device) == key(&device.node)) {
            return Self::of(&device.system, state);
        }
        // The default device, once named, has the same queue. Only whether its launches may move differs.
        let queue = match queues.iter().find(|state| state.device.identity() == device.node.identity()) {
            Some(twin) => {
                Self::of(&device.system, &Rc::new(QueueState { device: device.node.clone(), ..(**twin).clone() }))
            }
            None => Self::with_properties(device, QueueProperties::default()),
        };
        queues.push(Rc::clone(&queue.state));
        queue
    }

    pub(super) fn of(system: &Rc<System>, state: &Rc<QueueState>) -> Self {
        Self { system: Rc::clone(system), state: Rc::clone(state) }
    }

    pub fn device(&self) -> Device {
        Device::of(&self.system, &self.state.device)
    }

    pub fn context(&self) -> Context {
        Context { system: Rc::clone(&self.system), state: Rc::clone(&self.state.context) }
    }

    pub(crate) fn runtime(&self) -> Runtime {
        Runtime { system: Rc::clone(&self.system) }
    }

    /// Counts from 0, in the order in which the runtime's queues were made.
    pub(crate) fn id(&self) -> u64 {
        self.state.id
    }

    pub(crate) fn properties(&self) -> QueueProperties {
        self.state.properties
    }

    /// Whether the user asked for its very device, so that its launches never move to another.
    pub(crate) fn is_named(&self) -> bool {
        self.state.device.named
    }

    pub(super) fn root(&self) -> usize {
        self.state.device.root
    }

    /// Allocates USM that nothing has written yet. It reads as zeros.
    pub(crate) fn allocate(&self, len: usize, kind: MemoryKind) -> Result<Storage> {
        let storage = Storage::uninitialized(len, kind)?;
        self.adopt(&storage);
        Ok(storage)
    }

    /// Records that `storage` was allocated on this queue.
    pub(crate) fn adopt(&self, storage: &Storage) {
        if let Some(allocation) = Allocation::of_or_new(&self.system, storage) {
            allocation.owner.replace(Some(Rc::clone(&self.state)));
        }
    }

    /// The queue that `storage` was allocated on.
    pub(crate) fn owning(storage: &Storage) -> Option<Self> {
        let allocation = Allocation::of(storage)?;
        Some(Self { system: allocation.system.upgrade()?, state: allocation.owner.borrow().clone()? })
    }

    /// Waits until all its commands have finished. The error is the first fault, such as a bad index.
    pub async fn wait(&self) -> Result<()> {
        Pending::retry(|| self.try_wait()).await
    }

    pub(crate) fn try_wait(&self) -> Result<(), Pending> {
        self.system.finish(self.root())?;
        self.dependencies(&[]).finish();
        self.state.issued.borrow().finish();
        Ok(())
    }

    /// Makes its later commands wait for its earlier ones and for `events`, which may come from other queues.
    /// The event that it gives finishes with all of those.
    pub fn barrier(&self, events: &[Event]) -> Event {
        self.system.executors[self.root()].mark();
        let issued = self.state.issued.borrow().clone();
        self.state.fence.borrow_mut().merge(&issued);
        let marker = Issued { root: self.root(), work: None, bytes: 0, prints: false, report: None, touches: vec![] };
        let event = self.record(self.issue(Submission::asynchronous(Span::NONE, events)), marker);
        self.state.fence.borrow_mut().merge(&event.state.clock);
        event
    }

    pub(super) fn is_checked(&self) -> bool {
        self.system.checks(self.root())
    }

    pub(super) fn issue<'a>(&self, submission: Submission<'a>) -> Issue<'a> {
        let id = CommandId(NEXT_COMMAND.replace(NEXT_COMMAND.get() + 1));
        Issue { id, submitted: self.system.journal.borrow().now(), submission }
    }

    fn dependencies(&self, after: &[Event]) -> Clock {
        let mut clock = self.state.fence.borrow().clone();
        after.iter().for_each(|event| clock.merge(&event.state.clock));
        let order = &self.system.device_order[self.root()];
        let others = if self.state.properties.joins_device { &order.issued } else { &order.fence };
        clock.merge(&others.borrow());
        clock
    }

    /// Enters a command that an executor has taken in the order of commands and in the journal.
    pub(super) fn record(&self, issue: Issue<'_>, issued: Issued<'_>) -> Event {
        let Issued { root, work, bytes, prints, report, touches } = issued;
        let blocking = issue.submission.blocking;
        let clock = if self.is_checked() { self.order(&issue, work.as_ref(), touches) } else { Clock::default() };
        let event = Rc::new(EventState { root, clock, submitted: issue.submitted, profile: Cell::new(None) });
        let launch = matches!(work, Some(Work::Launch(_))).then(|| self.system.journal.borrow().launches - 1);
        let command =
            Command { id: issue.id, work, launch, queue: self.id(), bytes, event: Rc::clone(&event), blocking, prints };
        match report {
            Some(report) => self.system.journal.borrow_mut().complete(root, command, report),
            None => self.system.journal.borrow_mut().defer(root, command),
        }
        Event { system: Rc::clone(&self.system), state: event }
    }

    fn order(&self, issue: &Issue<'_>, work: Option<&Work>, touches: Vec<Touch<'_>>) -> Clock {
        let mut clock = self.dependencies(issue.submission.after);
        let ticket = clock.advance();
        if let Some(work) = work {
            self.check_touches(issue.submission, work, &clock, &ticket, touches);
        }
        if issue.submission.blocking {
            clock.finish();
            return Clock::default();
        }
        let (properties, device) = (self.state.properties, &self.system.device_order[self.root()]);
        let followers = [
            Some(&*self.state.issued),
            Some(&device.issued),
            properties.in_order.then_some(&*self.state.fence),
            properties.joins_device.then_some(&device.fence),
        ];
        for follower in followers.into_iter().flatten() {
            let mut follower = follower.borrow_mut();
            follower.merge(&clock);
            follower.keep_at_most(limits::UNORDERED_COMMANDS);
        }
        clock
    }
}

impl PartialEq for Queue {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.system, &other.system) && self.id() == other.id()
    }
}

impl Eq for Queue {}

impl Hash for Queue {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.id.hash(hasher);
    }
}

impl fmt::Debug for Queue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Queue({} on {})", self.id(), self.device())
    }
}
