//! Running a program.

use serde::{Deserialize, Serialize};

pub use crate::runtime::Checking;

/// A program's text, and the file name that its diagnostics show.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Document {
    pub name: String,
    pub text: String,
}

impl Document {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }
}

/// How to run. Start from `RunOptions::default()` and set fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunOptions {
    /// A filter string that names the device for code that asks for none. A named device is never swapped.
    pub device: Option<String>,
    pub checking: Checking,
    /// `sys.argv[1:]`.
    pub arguments: Vec<String>,
    /// Seconds after which the run ends with a `limit` error.
    pub time_limit: Option<f64>,
    /// Seeds the order in which the simulator runs groups and waves; `None` runs them in order.
    pub schedule: Option<u64>,
    /// Counts the memory traffic of each line, on the simulator.
    #[doc(hidden)]
    pub profile: bool,
    /// Keeps the inputs of launches that the simulator runs or checks, so that a `Probe` can replay them.
    #[doc(hidden)]
    pub record: bool,
    /// Keeps what is needed to mark the cells that the last launch changed, at the cost of a copy.
    #[doc(hidden)]
    pub track_changes: bool,
}

/// How far a long run has come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    pub seconds: f64,
    pub launches: u64,
}

/// Why a run is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    Completed,
    /// Some finding was an error.
    Failed,
    Stopped,
}

/// The end of a run, or of a launch from the form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunSummary {
    pub outcome: Outcome,
    /// The filter string of the device for code that asks for none; empty if there is no such device.
    pub device: String,
    pub seconds: f64,
    pub launches: u64,
}

/// What a queue spent a stretch of time on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ActivityKind {
    Launch,
    ToDevice,
    ToHost,
    Copy,
    Fill,
}

/// One bar of the timeline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Activity {
    pub kind: ActivityKind,
    /// The kernel's name, for a launch.
    pub name: String,
    /// Equal for activities of the same queue or stream.
    pub queue: u64,
    pub device: String,
    /// Milliseconds since the run began.
    pub start_ms: f64,
    pub duration_ms: f64,
    pub bytes: u64,
}
