//! What has happened on the devices: printed text, findings, and the timeline.

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use rustc_hash::FxHashSet;
use web_time::Instant;

use super::event::{EventState, Profile};
use crate::device::{CommandId, Record, Report, Transfer};
use crate::source::{Code, Diagnostic, Span, limits};

/// What a queue spent a stretch of time on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Work {
    /// A kernel, by name.
    Launch(Rc<str>),
    ToDevice,
    ToHost,
    Copy,
    Fill,
}

/// One bar of the timeline.
#[derive(Clone, Debug)]
pub(crate) struct Activity {
    pub work: Work,
    /// Counts the launches from 0.
    pub launch: Option<u64>,
    pub queue: u64,
    /// The id of the device that did the work, which is the simulator's for a launch that moved there.
    pub device: usize,
    /// Since the runtime was made.
    pub start: Duration,
    pub duration: Duration,
    pub compile_time: Duration,
    /// Copied or filled; 0 for a launch.
    pub bytes: u64,
}

/// A command that has been given to an executor.
pub(super) struct Command {
    pub id: CommandId,
    /// `None` for a marker, which takes no time and is not drawn.
    pub work: Option<Work>,
    pub launch: Option<u64>,
    pub queue: u64,
    pub bytes: u64,
    pub event: Rc<EventState>,
    pub blocking: bool,
    pub prints: bool,
}

#[derive(Default)]
struct DeviceLog {
    unfinished: VecDeque<Command>,
    blocking: usize,
    printing: usize,
    /// Devices measure only durations, so commands are laid end to end, none before it was submitted.
    busy_until: Duration,
    /// Transfers that nobody asked for are drawn on this queue.
    last_queue: u64,
}

pub(super) struct Journal {
    epoch: Instant,
    devices: Vec<DeviceLog>,
    pub output: String,
    pub diagnostics: Vec<Diagnostic>,
    pub timeline: VecDeque<Activity>,
    pub launches: u64,
    reported: FxHashSet<(Code, bool, Span, Vec<Span>)>,
}

impl Journal {
    pub fn new(devices: usize) -> Self {
        Self {
            epoch: Instant::now(),
            devices: std::iter::repeat_with(DeviceLog::default).take(devices).collect(),
            output: String::new(),
            diagnostics: Vec::new(),
            timeline: VecDeque::new(),
            launches: 0,
            reported: FxHashSet::default(),
        }
    }

    pub fn now(&self) -> Duration {
        self.epoch.elapsed()
    }

    pub fn has_unfinished(&self, root: usize) -> bool {
        !self.devices[root].unfinished.is_empty()
    }

    pub fn has_blocking(&self, root: usize) -> bool {
        self.devices[root].blocking > 0
    }

    pub fn has_printing(&self, root: usize) -> bool {
        self.devices[root].printing > 0
    }

    /// Keeps a finding, unless the same places have had it before, as they do when launches repeat.
    pub fn report(&mut self, finding: Diagnostic) {
        let places = finding.labels.iter().map(|label| label.span).collect();
        if self.reported.insert((finding.code, finding.is_error(), finding.span, places)) {
            self.diagnostics.push(finding);
        }
    }

    /// Takes a command whose report will come later, or a marker.
    pub fn defer(&mut self, root: usize, command: Command) {
        let log = &mut self.devices[root];
        log.last_queue = command.queue;
        log.blocking += usize::from(command.blocking);
        log.printing += usize::from(command.prints);
        log.unfinished.push_back(command);
        self.pass_markers(root);
    }

    pub fn complete(&mut self, root: usize, command: Command, report: Report) {
        let log = &mut self.devices[root];
        let submitted = command.event.submitted;
        let start = (submitted + report.compile_time).max(log.busy_until);
        log.busy_until = start + report.elapsed;
        log.last_queue = command.queue;
        command.event.profile.set(Some(Profile { submitted, started: start, ended: log.busy_until }));
        // A copy that moved nothing itself stands beside the transfer that it caused.
        if let Some(work) = command.work.filter(|work| command.bytes > 0 || matches!(work, Work::Launch(_))) {
            let (queue, bytes, compile_time) = (command.queue, command.bytes, report.compile_time);
            let (launch, duration) = (command.launch, report.elapsed);
            self.draw(Activity { work, launch, queue, device: root, start, duration, compile_time, bytes });
        }
        self.output.push_str(&report.output);
        report.diagnostics.into_iter().for_each(|finding| self.report(finding));
    }

    pub fn receive(&mut self, root: usize, record: Record) {
        match record {
            Record::Finished(id, report) => {
                // A lost device leaves some commands with no record of their own.
                while let Some(command) = self.take_front(root, |command| command.id < id) {
                    self.complete(root, command, Report::default());
                }
                if let Some(command) = self.take_front(root, |command| command.id == id) {
                    self.complete(root, command, report);
                }
                self.pass_markers(root);
            }
            Record::Moved(transfer) => self.moved(root, self.devices[root].last_queue, transfer),
        }
    }

    pub fn moved(&mut self, root: usize, queue: u64, transfer: Transfer) {
        let start = transfer.start.saturating_duration_since(self.epoch);
        self.draw(Activity {
            work: if transfer.to_device { Work::ToDevice } else { Work::ToHost },
            launch: None,
            queue,
            device: root,
            start,
            duration: transfer.elapsed,
            compile_time: Duration::ZERO,
            bytes: transfer.bytes,
        });
        if transfer.to_device {
            let log = &mut self.devices[root];
            log.busy_until = log.busy_until.max(start + transfer.elapsed);
        }
    }

    fn pass_markers(&mut self, root: usize) {
        while let Some(marker) = self.take_front(root, |command| command.work.is_none()) {
            self.complete(root, marker, Report::default());
        }
    }

    fn take_front(&mut self, root: usize, wanted: impl Fn(&Command) -> bool) -> Option<Command> {
        let log = &mut self.devices[root];
        let command = log.unfinished.pop_front_if(|command| wanted(command))?;
        log.blocking -= usize::from(command.blocking);
        log.printing -= usize::from(command.prints);
        Some(command)
    }

    fn draw(&mut self, activity: Activity) {
        if self.timeline.len() == limits::TIMELINE_ENTRIES {
            self.timeline.pop_front();
        }
        self.timeline.push_back(activity);
    }
}
