//! Who touched what, and when.

use serde::{Deserialize, Serialize};

use super::{Element, Moment, Patch, Use};

/// One load, store or atomic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TracedAccess {
    pub group: u64,
    pub item: u32,
    /// Such as `work-item 3 of group 0`.
    pub who: String,
    pub line: u32,
    pub kind: Use,
    pub element: Element,
    /// Such as `tile[3]`.
    pub cell: String,
    /// What was read, or what was left.
    pub value: String,
}

/// All that one work-item touched.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ItemTrace {
    pub who: String,
    /// For each memory, the part that the work-item's group touched.
    pub memories: Vec<Patch>,
    /// The first ones, of `access_count`.
    pub accesses: Vec<TracedAccess>,
    pub access_count: u64,
    /// False if the group runs too long to follow to its end.
    pub is_complete: bool,
}

/// A value that a cell held, in the tree of those that a result came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Origin {
    /// The write that left it; or, for a value that the group found, its first read.
    pub access: TracedAccess,
    /// The origins of the values that went into it. One can be an input of several.
    pub inputs: Vec<u32>,
    /// How many more inputs there was no room for.
    pub omitted: u32,
}

/// All that happened to one cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CellTrace {
    pub cell: String,
    /// The first ones, of `access_count`.
    pub accesses: Vec<TracedAccess>,
    pub access_count: u64,
    /// False if the launch runs too long to follow to its end.
    pub is_complete: bool,
    /// The cell's last value comes first. Empty if nothing wrote it.
    pub origins: Vec<Origin>,
}

/// One side of an incident.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChartMark {
    pub side: u32,
    pub item: u32,
    pub step: u32,
    /// Such as ``work-item 3 reads `tile[4]` on line 12``.
    pub label: String,
}

/// A group's work-items against time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Chart {
    /// The start of the first column.
    pub start: Moment,
    pub group_id: String,
    pub steps_per_column: u32,
    /// For each column, the line of its first step.
    pub lines: Vec<u32>,
    /// A row for each work-item, with a use for each column.
    pub uses: Vec<Use>,
    /// The steps that follow a barrier.
    pub barriers: Vec<u32>,
    pub marks: Vec<ChartMark>,
}
