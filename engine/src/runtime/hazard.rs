//! Faults of host code: touching memory that an unfinished command uses, a missing dependency between two commands,
//! and another device's memory without peer access.

use std::ops::Range;
use std::rc::Rc;

use super::allocation::Allocation;
use super::journal::Work;
use super::order::{Clock, Ticket};
use super::{Queue, Submission};
use crate::array::{ByteSet, MemoryKind, Pending, Storage};
use crate::source::{Code, Diagnostic, Severity, Span, limits};

/// Some bytes of one allocation.
#[derive(Clone)]
pub(super) enum Region {
    Range(Range<usize>),
    Set(Rc<ByteSet>),
    /// Some of these bytes, or none: all that is known of a kernel that the simulator has not watched.
    Within(Range<usize>),
}

impl Region {
    /// `None` if they share no byte; otherwise whether they surely share one.
    fn meets(&self, other: &Region) -> Option<bool> {
        let sure = !matches!(self, Self::Within(_)) && !matches!(other, Self::Within(_));
        let possible = match (self, other) {
            (Self::Set(own), Self::Set(other)) => own.meets(other),
            (Self::Set(set), Self::Range(bytes) | Self::Within(bytes))
            | (Self::Range(bytes) | Self::Within(bytes), Self::Set(set)) => set.meets_range(bytes.clone()),
            (Self::Range(own) | Self::Within(own), Self::Range(other) | Self::Within(other)) => {
                own.start.max(other.start) < own.end.min(other.end)
            }
        };
        possible.then_some(sure)
    }

    fn covers(&self, len: usize) -> bool {
        match self {
            Self::Range(bytes) => bytes.len() == len,
            Self::Set(set) => set.is_all(),
            Self::Within(_) => false,
        }
    }
}

/// One command's use of one allocation.
pub(super) struct Touch<'a> {
    pub storage: &'a Storage,
    pub region: Region,
    pub manner: Manner,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    Read,
    Write,
    Atomic,
}

impl Manner {
    pub fn plain(writes: bool) -> Self {
        if writes { Self::Write } else { Self::Read }
    }

    fn needs_order_with(self, other: Self) -> bool {
        self != other || self == Self::Write
    }

    fn verb(self) -> &'static str {
        if self == Self::Read { "reads" } else { "writes" }
    }
}

/// A [`Touch`] by a command that the host has not waited for.
struct Use {
    ticket: Ticket,
    queue: u64,
    span: Span,
    work: Work,
    region: Region,
    manner: Manner,
}

#[derive(Default)]
pub(super) struct Uses {
    unfinished: Vec<Use>,
    /// The lines whose commands the host has been told it did not wait for.
    reported: Vec<Span>,
}

impl Queue {
    pub(super) fn check_touches(
        &self,
        submission: Submission<'_>,
        work: &Work,
        dependencies: &Clock,
        ticket: &Ticket,
        touches: Vec<Touch<'_>>,
    ) {
        // CUDA and SYCL stage ordinary host memory themselves.
        for Touch { storage, region, manner } in touches.into_iter().filter(|t| t.storage.kind() != MemoryKind::Plain) {
            let Some(allocation) = Allocation::of_or_new(&self.system, storage) else { continue };
            let (ticket, work) = (ticket.clone(), work.clone());
            let new = Use { ticket, queue: self.id(), span: submission.span, work, region, manner };
            let uses = &mut allocation.uses.borrow_mut().unfinished;
            uses.retain(|earlier| !earlier.ticket.is_finished());
            for earlier in uses
                .iter()
                .filter(|earlier| earlier.manner.needs_order_with(manner) && !dependencies.includes(&earlier.ticket))
            {
                if let Some(sure) = earlier.region.meets(&new.region) {
                    self.system.journal.borrow_mut().report(missing_dependency(earlier, &new, sure));
                }
            }
            if !submission.blocking {
                if uses.len() == limits::UNFINISHED_USES {
                    uses.remove(0);
                }
                uses.push(new);
            }
        }
    }

    /// Reports a kernel argument that is device memory out of this queue's reach.
    pub(super) fn check_reach(&self, kernel: &str, parameter: &str, storage: &Storage, span: Span) {
        let Some(owner) = Queue::owning(storage).filter(|_| storage.kind() == MemoryKind::Device) else { return };
        let (device, owner) = (self.device(), owner.device());
        if device.reaches(&owner) {
            return;
        }
        let message = format!("`{kernel}` runs on {device}, but `{parameter}` is device memory of {owner}");
        let help = if device.can_access_peer(&owner) {
            "call `device.enable_peer_access(other)` first, or copy the array to the device that runs the kernel"
        } else {
            "copy the array to the device that runs the kernel"
        };
        self.system.journal.borrow_mut().report(Diagnostic::error(Code::PeerAccess, span, message).help(help));
    }
}

impl Allocation {
    pub(super) fn is_in_use(&self) -> bool {
        self.uses.borrow().unfinished.iter().any(|earlier| !earlier.ticket.is_finished())
    }

    /// The finding has no span. It interrupts the access once, so that the driver can place it at the waiting line.
    pub(super) fn check_host_access(&self, bytes: Option<Range<usize>>, writes: bool) -> Result<(), Pending> {
        let Uses { unfinished, reported } = &mut *self.uses.borrow_mut();
        if unfinished.is_empty() {
            return Ok(());
        }
        unfinished.retain(|earlier| !earlier.ticket.is_finished());
        let conflict = |earlier: &Use| match &bytes {
            Some(bytes) => earlier.region.meets(&Region::Range(bytes.clone())),
            None => earlier.region.covers(self.len).then_some(true),
        };
        let manner = Manner::plain(writes);
        let mut candidates =
            unfinished.iter().filter(|one| one.manner.needs_order_with(manner) && !reported.contains(&one.span));
        let Some((earlier, sure)) = candidates.find_map(|earlier| Some((earlier, conflict(earlier)?))) else {
            return Ok(());
        };
        reported.push(earlier.span);
        if let Some(system) = self.system.upgrade() {
            system.journal.borrow_mut().report(missing_wait(earlier, manner, sure));
        }
        Err(Pending::new(|| std::future::ready(Ok(()))))
    }
}

fn describe(work: &Work) -> String {
    match work {
        Work::Launch(kernel) => format!("launch of `{kernel}`"),
        Work::ToDevice => "copy to the device".to_owned(),
        Work::ToHost => "copy to the host".to_owned(),
        Work::Copy => "copy".to_owned(),
        Work::Fill => "fill".to_owned(),
    }
}

/// A race where the bytes surely overlap, and advice where they only may.
fn finding(sure: bool, span: Span, message: String, earlier: &Use) -> Diagnostic {
    let (severity, code) =
        if sure { (Severity::Error, Code::DataRace) } else { (Severity::Warning, Code::MissingWait) };
    let mut finding = Diagnostic::new(severity, code, span, message);
    if !earlier.span.is_none() {
        finding = finding.label(earlier.span, "started here, and nothing has waited for it");
    }
    if sure { finding } else { finding.note("this is harmless if the two use different elements") }
}

fn missing_wait(earlier: &Use, manner: Manner, sure: bool) -> Diagnostic {
    let (own, other) = (manner.verb(), earlier.manner.verb());
    let message = format!("the host {own} memory that an unfinished {} {other}", describe(&earlier.work));
    finding(sure, Span::NONE, message, earlier)
        .help("wait first, with `event.wait()`, `queue.wait()` or `stream.synchronize()`")
}

fn missing_dependency(earlier: &Use, later: &Use, sure: bool) -> Diagnostic {
    let (own, other) = (describe(&later.work), describe(&earlier.work));
    let place = if earlier.queue == later.queue { "" } else { " on another queue" };
    let message = format!(
        "this {own} {} memory that an unfinished {other}{place} {}",
        later.manner.verb(),
        earlier.manner.verb()
    );
    let help = if earlier.queue == later.queue {
        "this queue may run its commands in any order: pass the first one's event as a dependency, wait for it, \
         or make the queue with `property=\"in_order\"`"
    } else {
        "use one queue or stream for both, or make the second wait for an event of the first"
    };
    finding(sure, later.span, message, earlier).help(help)
}
