//! What a user interface and a [`Session`](super::Session) say to each other.
//!
//! Everything here is plain data that survives any serde format, self-describing or not. It must not know the engine's
//! insides: the files beside this folder convert to it.

mod analysis;
mod arrays;
mod devices;
mod figures;
mod finding;
mod grading;
mod launch;
mod live;
mod probe;
mod run;

use serde::{Deserialize, Serialize};

pub use arrays::{ArrayData, ArraySummary, Residence, UsmKind};
pub use devices::{DeviceLimit, DeviceSummary};
pub use figures::Figure;
pub use finding::{Finding, Label, Place, Severity};
pub use grading::{Budget, Entry, Excerpt, Rejection, Submission, Verdict};
pub use launch::{Emitted, LaunchSummary, Target};
pub use run::{Checking, Document, Outcome, Progress, RunOptions, RunSummary};

// What only the page and the command use is hidden, here and below. It is no part of the crate's promise.
#[doc(hidden)]
pub use self::{
    analysis::{Analysis, Completion, CompletionKind, HoverType},
    arrays::{Cell, HeatMap, Picture, Plane, Plot, PlotBucket, Region, ValueRange, Window},
    launch::{Binding, Dialect, Fill, KernelSummary, LaunchForm, NewArray, Parameter, ParameterKind},
    live::{Frame, FrameImage, LiveFunction, Pointer, Slider},
    probe::*,
    run::{Activity, ActivityKind},
};

/// Something asked of a session. Each variant names the events that answer it; any may get [`Event::Refused`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Answered by [`Event::Devices`].
    Devices,
    /// Looks for faults in text that is being typed, leaving the last run as it is. Answered by [`Event::Checked`].
    #[doc(hidden)]
    Check { revision: u32, document: Document },
    /// What could be typed at a UTF-16 offset, and help on the name there. Answered by [`Event::Completions`].
    #[doc(hidden)]
    Complete { revision: u32, document: Document, offset: u32 },
    /// Forgets the last run and starts another, which goes on while the session is busy.
    ///
    /// Gives [`Event::Started`]; then `Output`, `Found` and `Progress` as they come; then `Arrays`, `Launches`,
    /// `Figures` and [`Event::Finished`]. If a run on a GPU is checked, more `Found` events
    /// follow, and [`Event::CheckFinished`] ends them.
    Run { document: Document, options: RunOptions },
    /// Ends the run or the background check at its next pause, keeping the arrays.
    Stop,
    /// Launches a kernel of the last run. Answered as a run is, from `Output` on.
    #[doc(hidden)]
    Launch(LaunchForm),
    /// Calls the last run's live function, with a value for each slider. Gives `Output` and `Found` as they come, and
    /// then [`Event::Frame`], or `Finished` if the call failed.
    #[doc(hidden)]
    Frame { values: Vec<f64>, pointer: Option<Pointer> },
    /// Like `Run`, but if only functions have changed it replaces them, and keeps the last run's variables.
    #[doc(hidden)]
    Revise { document: Document, options: RunOptions },
    /// Answered by [`Event::LaunchCode`].
    #[doc(hidden)]
    LaunchCode(LaunchForm),
    /// The code of a kernel's latest launch in the last run, or of the latest launch of all. Answered by
    /// [`Event::Emitted`].
    Emit { kernel: Option<String>, target: Target },
    /// Like `Emit`, but runs `document` afresh as far as the kernel's first launch.
    EmitFirst { document: Document, options: RunOptions, kernel: Option<String>, target: Target },
    /// Answered by [`Event::Arrays`].
    Arrays,
    /// The cells of a region. Answered by [`Event::Window`].
    #[doc(hidden)]
    Window { plane: Plane, region: Region },
    /// `count` cells from `start`, in reading order, reduced to at most `buckets`. Answered by [`Event::Plot`].
    #[doc(hidden)]
    Plot { plane: Plane, start: u64, count: u64, buckets: u32 },
    /// A region averaged down to at most `width` by `height`. Answered by [`Event::HeatMap`].
    #[doc(hidden)]
    HeatMap { plane: Plane, region: Region, width: u32, height: u32 },
    /// An array of shape (rows, columns, 3 or 4) as colours, at most `width` by `height`. Answered by
    /// [`Event::Picture`].
    #[doc(hidden)]
    Picture { array: String, width: u32, height: u32 },
    /// Stores a number, written as in Python, in one element. Answered by [`Event::Arrays`].
    #[doc(hidden)]
    SetElement { array: String, index: Vec<u64>, value: String },
    /// Gives the last run a top-level NumPy array. Answered by [`Event::Arrays`].
    PutArray { name: String, array: ArrayData },
    /// Answered by [`Event::Array`].
    GetArray { name: String },
    /// One array as `.npy`, or all of them as `.npz`. Answered by [`Event::File`].
    Export { array: Option<String> },
    /// An array of one or two axes as comma-separated text. Answered by [`Event::File`].
    ExportCsv { array: String },
    /// Answered as the probe says.
    #[doc(hidden)]
    Probe(Probe),
    /// Offers a file to later runs, which open it by name. Has no answer.
    PutFile { name: String, bytes: Vec<u8> },
    /// Withdraws a file. Has no answer.
    RemoveFile { name: String },
    /// Grades a program while the session is busy, after stopping any run. Gives [`Event::GradingProgress`] and
    /// then [`Event::Graded`]; a lesson whose check is broken is refused.
    Grade(Submission),
}

/// Something a session reports.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    Devices(Vec<DeviceSummary>),
    #[doc(hidden)]
    Checked {
        revision: u32,
        analysis: Analysis,
    },
    /// The completions replace the text from the UTF-16 offset `from` to the offset asked about.
    #[doc(hidden)]
    Completions {
        revision: u32,
        from: u32,
        completions: Vec<Completion>,
    },
    /// A run has begun, with this filter string's device for code that asks for none.
    Started {
        device: String,
    },
    /// More of what the program and its kernels print.
    Output(String),
    Found(Finding),
    Progress(Progress),
    #[doc(hidden)]
    Kernels(Vec<KernelSummary>),
    Arrays(Vec<ArraySummary>),
    /// The latest launches, oldest first.
    Launches(Vec<LaunchSummary>),
    /// The latest launches and transfers of every queue, oldest first.
    #[doc(hidden)]
    Timeline(Vec<Activity>),
    Figures(Vec<Figure>),
    /// The live function of a run that completed, if it has one.
    #[doc(hidden)]
    Live(Option<LiveFunction>),
    #[doc(hidden)]
    Frame(Frame),
    Finished(RunSummary),
    /// The simulator has checked a run on a GPU: all of it, or as much as its budget allowed.
    CheckFinished {
        complete: bool,
    },
    /// Lines to append to the document.
    #[doc(hidden)]
    LaunchCode(String),
    Emitted(Emitted),
    Array(ArrayData),
    #[doc(hidden)]
    Window(Window),
    #[doc(hidden)]
    Plot(Plot),
    #[doc(hidden)]
    HeatMap(HeatMap),
    #[doc(hidden)]
    Picture(Picture),
    #[doc(hidden)]
    Profiles(Vec<Profile>),
    #[doc(hidden)]
    Recorded(Vec<RecordedLaunch>),
    #[doc(hidden)]
    Snapshot(Snapshot),
    #[doc(hidden)]
    Moment(Moment),
    #[doc(hidden)]
    Charts(Vec<Chart>),
    #[doc(hidden)]
    ItemTrace(ItemTrace),
    #[doc(hidden)]
    CellTrace(CellTrace),
    /// An export, or a file that the program wrote.
    File {
        name: String,
        bytes: Vec<u8>,
    },
    /// The request made no sense now, such as a window of an array that does not exist.
    Refused(String),
    /// More of what the program writes to `sys.stderr`.
    ErrorOutput(String),
    GradingProgress {
        done: u32,
        inputs: u32,
    },
    Graded(Box<Verdict>),
}
