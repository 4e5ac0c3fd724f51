//! Diagnostics, placed in the document.

use serde::{Deserialize, Serialize};

pub use crate::source::Severity;

/// A stretch of the document.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1, in characters.
    pub column: u32,
    /// The start, in UTF-16 code units from the start of the document, as browsers count.
    pub from: u32,
    /// The end, likewise.
    pub to: u32,
}

/// Another place that a finding speaks of, such as the other side of a race.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Label {
    pub place: Place,
    pub message: String,
}

/// An error, a warning or a note about the program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    pub severity: Severity,
    /// A stable name for the kind of fault, such as `data-race`.
    pub code: String,
    pub message: String,
    /// `None` if no line is to blame, as when the device asked for does not exist.
    pub place: Option<Place>,
    pub labels: Vec<Label>,
    pub help: Option<String>,
    pub notes: Vec<String>,
    /// All of the above with the source lines, as a terminal shows it.
    pub rendered: String,
}
