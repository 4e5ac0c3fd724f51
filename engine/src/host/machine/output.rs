//! What a program says and the files it touches, on their way to and from the driver.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::Vm;
use crate::host::{Error, Result, classes};
use crate::source::{Diagnostic, Span, limits};

/// What a program has said, in order.
pub enum Output {
    Stdout(String),
    Stderr(String),
    Diagnostic(Diagnostic),
}

/// The files that a program may touch. An error is a message for the user.
pub trait Files {
    fn read(&mut self, path: &str) -> std::result::Result<Vec<u8>, String>;
    fn write(&mut self, path: &str, bytes: &[u8]) -> std::result::Result<(), String>;
}

/// A moment at which a program could tell that its launches are still waiting in a batch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Observation {
    Clock,
    Print,
}

type Observer = fn(&mut Vm, Observation) -> Result<()>;

/// Each of a run's first prints ends its slice, so that "working..." is seen before the slow step that it announces.
const URGENT_PRINTS: u32 = 200;

pub struct Console {
    output: Vec<Output>,
    printed_bytes: usize,
    urgent_prints_left: u32,
    is_urgent: bool,
    reported: FxHashSet<(Span, String)>,
    files: Box<dyn Files>,
    /// What has been appended to each file and not yet handed to `files`, which can only replace a whole one.
    appended: BTreeMap<String, Vec<u8>>,
    observer: Option<Observer>,
}

impl Console {
    pub fn new(files: Box<dyn Files>) -> Self {
        Self {
            output: Vec::new(),
            printed_bytes: 0,
            urgent_prints_left: URGENT_PRINTS,
            is_urgent: false,
            reported: FxHashSet::default(),
            files,
            appended: BTreeMap::new(),
            observer: None,
        }
    }

    pub fn restart(&mut self) {
        self.printed_bytes = 0;
        self.urgent_prints_left = URGENT_PRINTS;
        self.reported.clear();
    }

    /// Whether something has just been printed that the driver should have now.
    pub fn take_urgency(&mut self) -> bool {
        let is_urgent = std::mem::take(&mut self.is_urgent);
        self.urgent_prints_left -= u32::from(is_urgent);
        is_urgent
    }
}

impl Vm {
    pub fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.console.output)
    }

    /// Sets what is done before each observation. It may pause, and is not entered again by its own printing.
    pub fn set_observer(&mut self, observer: Observer) {
        self.console.observer = Some(observer);
    }

    pub(in crate::host) fn observe(&mut self, observation: Observation) -> Result<()> {
        let Some(observer) = self.console.observer.take() else { return Ok(()) };
        let result = observer(self, observation);
        self.console.observer = Some(observer);
        result
    }

    pub(in crate::host) fn write_stream(&mut self, text: &str, is_error: bool) -> Result<()> {
        self.observe(Observation::Print)?;
        self.check_pause()?;
        let room = limits::OUTPUT_BYTES - self.console.printed_bytes;
        let kept = &text[..text.floor_char_boundary(room)];
        self.console.printed_bytes += kept.len();
        self.console.is_urgent = self.console.urgent_prints_left > 0;
        match (self.console.output.last_mut(), is_error) {
            (Some(Output::Stdout(earlier)), false) | (Some(Output::Stderr(earlier)), true) => earlier.push_str(kept),
            (_, false) => self.console.output.push(Output::Stdout(kept.to_owned())),
            (_, true) => self.console.output.push(Output::Stderr(kept.to_owned())),
        }
        if kept.len() == text.len() {
            return Ok(());
        }
        Err(Error::limit(format!("the program has printed {} MiB", limits::OUTPUT_BYTES >> 20))
            .help("if this is in a loop, check that the loop ends, or print less often"))
    }

    /// A diagnostic that does not stop the run. Without a span it gets the current one. Repeats are dropped.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        let diagnostic = diagnostic.at(self.span());
        let has_room = diagnostic.is_error() || self.console.reported.len() < limits::REPORTED_WARNINGS;
        if has_room && self.console.reported.insert((diagnostic.span, diagnostic.message.clone())) {
            self.console.output.push(Output::Diagnostic(diagnostic));
        }
    }

    pub fn read_file(&mut self, path: &str) -> Result<Vec<u8>> {
        self.flush_files()?;
        self.console.files.read(path).map_err(|message| Error::new(&classes::FILE_NOT_FOUND_ERROR, message))
    }

    pub fn write_file(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        self.console.appended.remove(path);
        self.console.files.write(path, bytes).map_err(|message| Error::new(&classes::OS_ERROR, message))
    }

    pub(in crate::host) fn append_to_file(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        Error::check_text(self.console.appended.values().map(Vec::len).sum::<usize>() + bytes.len())?;
        self.console.appended.entry(path.to_owned()).or_default().extend(bytes);
        Ok(())
    }

    pub(in crate::host) fn flush_files(&mut self) -> Result<()> {
        for (path, added) in std::mem::take(&mut self.console.appended) {
            let mut contents = self.console.files.read(&path).unwrap_or_default();
            contents.extend(added);
            Error::check_text(contents.len())?;
            self.write_file(&path, &contents)?;
        }
        Ok(())
    }
}
