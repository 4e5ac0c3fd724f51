//! One launch: what an executor is given, and what it gives back.

use std::rc::Rc;
use std::time::Duration;

use web_time::Instant;

use super::Grid;
use crate::array::{Array, ByteSet};
use crate::scalar::Scalar;
use crate::source::{Diagnostic, Source, Span};

/// Names a launch, a copy or a fill. Later commands have greater ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CommandId(pub u64);

/// The value of one parameter of a kernel. Its type is the parameter's.
#[derive(Clone, Debug)]
pub(crate) enum Argument {
    Scalar(Scalar),
    Array(Array),
}

impl Argument {
    pub fn as_array(&self) -> Option<&Array> {
        match self {
            Self::Scalar(_) => None,
            Self::Array(array) => Some(array),
        }
    }
}

/// How closely to watch a launch. An executor ignores what it cannot do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LaunchSettings {
    /// Look for races and the checker's other findings.
    pub check: bool,
    /// Seeds the order of groups and waves; `None` runs them in order.
    pub schedule: Option<u64>,
    /// Count each line's memory traffic.
    pub profile: bool,
    /// Fill in [`Report::footprints`].
    pub footprints: bool,
    /// The results will be thrown away, so run a sample of the groups for this many instructions, and say so.
    pub sample_budget: Option<u64>,
    /// Measure this launch by itself, even if that slows a batch.
    pub timed: bool,
    /// Past this moment, end with a `limit` fault.
    pub deadline: Option<Instant>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Launch<'a> {
    pub id: CommandId,
    /// Has at least one work-item.
    pub grid: Grid,
    /// One for each of the kernel's parameters. Several may share a storage.
    pub arguments: &'a [Argument],
    /// The host line that launches.
    pub span: Span,
    /// The document that spans point into, by whose lines findings and profiles are gathered.
    pub source: Option<&'a Rc<Source>>,
    pub settings: LaunchSettings,
}

/// Exactly which bytes of one storage a launch touched.
#[derive(Clone, Debug)]
pub(crate) struct Footprint {
    /// The storage's id.
    pub storage: u64,
    pub read: ByteSet,
    pub written: ByteSet,
    /// By atomics.
    pub updated: ByteSet,
}

/// What a finished command leaves behind, beside its effect on memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    /// What the kernel printed.
    pub output: String,
    /// Findings after which the program goes on.
    pub diagnostics: Vec<Diagnostic>,
    /// The error that ended the launch, and that ends the program.
    pub fault: Option<Diagnostic>,
    /// Time spent running.
    pub elapsed: Duration,
    /// Time spent compiling for this launch; zero if an earlier one had done it.
    pub compile_time: Duration,
    pub footprints: Option<Vec<Footprint>>,
}
