//! Runs, checks and inspects programs, as plain [`Request`]s and [`Event`]s.
//!
//! This is all that the command and the page see of the engine. It must not know a terminal, a browser or a file system.
//!
//! ```
//! use ndlab::session::{Document, Event, Request, RunOptions, Session};
//!
//! let document = Document::new("sum.py", "import numpy as np\nprint(np.arange(4).sum())");
//! let events = pollster::block_on(Session::new().ask(Request::Run { document, options: RunOptions::default() }));
//! assert!(events.contains(&Event::Output("6\n".to_owned())));
//! ```

// `run` drives one program. Each other file answers one family of requests, in an `impl Session` of its own.

mod analysis;
mod arrays;
mod background;
mod complete;
mod devices;
mod emit;
mod exchange;
mod export;
mod files;
mod finding;
mod form;
mod grade;
pub(crate) mod kernel;
pub mod lesson;
mod live;
#[cfg(test)]
mod mutation;
mod plane;
mod protocol;
mod report;
mod run;
mod running;
mod sketch;
mod study;
mod watch;

use std::rc::Rc;

pub use files::Folder;
pub use protocol::*;
#[doc(hidden)]
pub use watch::Watch;

use self::background::BackgroundCheck;
use self::files::Shelf;
use self::grade::Grading;
use self::run::Run;
use crate::device::Executor;
use crate::sim::Logbook;

/// One person's work: the devices, the last run and its arrays.
///
/// A run advances in slices, so that its caller can serve other requests, and `Stop`, between them:
/// [`handle`](Self::handle) each request as it comes, and call [`advance`](Self::advance) while the session
/// [`is_busy`](Self::is_busy).
#[derive(Default)]
pub struct Session {
    executors: Option<Vec<Rc<dyn Executor>>>,
    devices: Vec<DeviceSummary>,
    files: Shelf,
    logbook: Logbook,
    run: Option<Run>,
    background: Option<BackgroundCheck>,
    grading: Option<Grading>,
    watch: Watch,
}

/// Why a request makes no sense now, in words for [`Event::Refused`].
struct Refusal(String);

type Answer<T = Event> = Result<T, Refusal>;

impl From<crate::Diagnostic> for Refusal {
    fn from(error: crate::Diagnostic) -> Self {
        Self(error.message.clone())
    }
}

impl From<crate::array::Error> for Refusal {
    fn from(error: crate::array::Error) -> Self {
        error.into_diagnostic().map_or_else(|_| Self("the array is in use on its device".to_owned()), Self::from)
    }
}

impl Session {
    /// Devices are found when they are first needed.
    pub fn new() -> Self {
        Self::default()
    }

    /// A session whose programs read and write in `folder`.
    pub fn with_folder(folder: impl Folder + 'static) -> Self {
        Self { files: Shelf::over(folder), ..Self::default() }
    }

    /// Follows this session's runs from another thread.
    #[doc(hidden)]
    pub fn watch(&self) -> Watch {
        self.watch.clone()
    }

    /// Answers a request, or starts the work that it asks for.
    pub async fn handle(&mut self, request: Request, emit: &mut dyn FnMut(Event)) {
        if let Err(Refusal(reason)) = self.serve(request, emit).await {
            emit(Event::Refused(reason));
        }
    }

    async fn serve(&mut self, request: Request, emit: &mut dyn FnMut(Event)) -> Answer<()> {
        match request {
            Request::Devices => emit(self.devices().await),
            Request::Check { revision, document } => {
                emit(Event::Checked { revision, analysis: self.analyse(&document).await? });
            }
            Request::Complete { revision, document, offset } => {
                let (from, completions) = complete::complete(&document.text, offset);
                emit(Event::Completions { revision, from, completions });
            }
            Request::Run { document, options } => self.start(&document, options, emit).await,
            Request::Stop => self.stop(emit),
            Request::Launch(form) => self.launch(&form, emit)?,
            Request::Frame { values, pointer } => self.begin_frame(&values, pointer)?,
            Request::Revise { document, options } => self.revise(&document, options, emit).await,
            Request::LaunchCode(form) => emit(Event::LaunchCode(form::code(self.last_run()?, &form)?)),
            Request::Emit { kernel, target } => emit(self.last_run()?.emit(kernel.as_deref(), target)?),
            Request::EmitFirst { document, options, kernel, target } => {
                self.emit_first(&document, options, kernel, target, emit).await?;
            }
            Request::Arrays => emit(self.last_run()?.array_summaries()),
            Request::Window { plane, region } => emit(self.last_run()?.window(plane, region).await?),
            Request::Plot { plane, start, count, buckets } => {
                emit(self.last_run()?.plot(plane, start, count, buckets).await?);
            }
            Request::HeatMap { plane, region, width, height } => {
                emit(self.last_run()?.heat_map(plane, region, width, height).await?);
            }
            Request::Picture { array, width, height } => emit(self.last_run()?.picture(array, width, height).await?),
            Request::SetElement { array, index, value } => {
                emit(self.last_run()?.set_element(&array, &index, &value).await?);
            }
            Request::PutArray { name, array } => emit(self.last_run()?.put_array(&name, &array)?),
            Request::GetArray { name } => emit(self.last_run()?.get_array(&name).await?),
            Request::Export { array } => emit(self.last_run()?.export(array.as_deref()).await?),
            Request::ExportCsv { array } => emit(self.last_run()?.export_csv(&array).await?),
            Request::Probe(probe) => emit(study::answer(&self.logbook, probe)),
            Request::PutFile { name, bytes } => self.files.put(name, bytes),
            Request::Grade(submission) => self.start_grading(submission, emit).await?,
            Request::RemoveFile { name } => self.files.remove(&name),
        }
        Ok(())
    }

    /// Whether a run, a background check or a grading waits for [`advance`](Self::advance).
    pub fn is_busy(&self) -> bool {
        self.run.as_ref().is_some_and(Run::is_going) || self.background.is_some() || self.grading.is_some()
    }

    /// Works for a few tens of milliseconds, or until a launch ends.
    pub async fn advance(&mut self, emit: &mut dyn FnMut(Event)) {
        if self.run.as_ref().is_some_and(Run::is_going) {
            self.advance_run(emit).await;
        } else if self.grading.is_some() {
            self.advance_grading(emit).await;
        } else {
            self.advance_background(emit).await;
        }
    }

    /// Handles a request to its end, and returns all its events.
    pub async fn ask(&mut self, request: Request) -> Vec<Event> {
        let mut events = Vec::new();
        let mut emit = |event| events.push(event);
        self.handle(request, &mut emit).await;
        while self.is_busy() {
            self.advance(&mut emit).await;
        }
        events
    }

    fn last_run(&mut self) -> Answer<&mut Run> {
        self.run.as_mut().ok_or_else(|| Refusal("nothing has been run yet".to_owned()))
    }
}
