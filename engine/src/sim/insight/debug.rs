//! One group at one moment.

use serde::{Deserialize, Serialize};

use super::Element;

/// How the warps of a group take turns while it is stepped. Both are orders that a GPU may choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum WarpOrder {
    /// All run a line before any runs the next.
    #[default]
    Together,
    /// One at a time, as in the run, so that a race comes out as it did there.
    AsRun,
}

/// A point in the life of a group. A *step* is one line, run by the work-items that have come to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    /// The number of a recorded launch.
    pub launch: u32,
    pub group: u64,
    pub order: WarpOrder,
    /// How many steps are done. Any number past the last means the end.
    pub step: u32,
}

/// Where to go from a moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Goal {
    /// The next step that completes a barrier, else the group's end; or, backwards, its start.
    Barrier { backwards: bool },
    /// The next step on one of these lines. Forwards, it may be in a later group.
    Breakpoint { lines: Vec<u32>, backwards: bool },
    /// The first step on one of these lines in any recorded launch, else the moment itself.
    FirstBreakpoint { lines: Vec<u32> },
    /// The step in which one side of an incident of the launch takes its part.
    Incident { incident: u32, side: u32 },
    /// The step of the moment's group in which a work-item first touches a cell on a line.
    Access { item: u32, line: u32, element: Element },
}

/// What a work-item does in the coming step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ItemState {
    Running,
    /// It took another branch, or it is another warp's turn.
    Idle,
    /// At a barrier, or for lanes of its warp.
    Waiting,
    Returned,
    Finished,
    /// It went out of bounds.
    Failed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ItemRow {
    /// As findings write it: `3`, or `(3, 1)`.
    pub id: String,
    pub state: ItemState,
    pub line: Option<u32>,
    /// One for each of the snapshot's variables; empty until it is assigned.
    pub values: Vec<String>,
    /// Bit `i` is set if the last step assigned variable `i`.
    pub assigned: u64,
    /// What it touches in the coming step, such as `reads a[3]` or `tile[3] ← a[3]`.
    pub accesses: String,
}

/// What happens to a cell, or what a work-item does in a stretch of time. A greater use hides a lesser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Use {
    #[default]
    None,
    /// Another work-item touches the cell; or the work-item only computes.
    Other,
    Read,
    Write,
    ReadWrite,
}

impl Use {
    pub(crate) fn and(self, other: Use) -> Use {
        match (self.min(other), self.max(other)) {
            (Use::Read, Use::Write) => Use::ReadWrite,
            (_, greater) => greater,
        }
    }
}

/// A rectangle of a memory, whose elements are laid out in rows of `width`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Patch {
    pub memory: u32,
    pub width: u64,
    pub first_row: u64,
    pub first_column: u64,
    /// Each cell of the patch stands for a square of elements with this side.
    pub scale: u64,
    pub columns: u32,
    /// Row by row. The last row may be short.
    pub uses: Vec<Use>,
    /// Likewise, if the scale is 1; empty for an element that nothing has written.
    pub values: Vec<String>,
}

impl Patch {
    /// The first element that a cell stands for.
    pub fn element(&self, cell: usize) -> Element {
        let columns = u64::from(self.columns.max(1));
        let (row, column) = (cell as u64 / columns * self.scale, cell as u64 % columns * self.scale);
        Element { memory: self.memory, number: (self.first_row + row) * self.width + self.first_column + column }
    }

    /// The cell that stands for an element.
    pub fn cell(&self, element: Element) -> Option<usize> {
        let row = (element.number / self.width).checked_sub(self.first_row)? / self.scale;
        let column = (element.number % self.width).checked_sub(self.first_column)? / self.scale;
        let cell = usize::try_from(row * u64::from(self.columns) + column).ok()?;
        (element.memory == self.memory && column < self.columns.into() && cell < self.uses.len()).then_some(cell)
    }
}

/// A group just before a step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Snapshot {
    pub moment: Moment,
    /// As findings write it: `3`, or `(3, 1)`.
    pub group_id: String,
    /// How many steps the group's life has.
    pub steps: u32,
    /// The line of the coming step; `None` at the end.
    pub line: Option<u32>,
    pub barriers_passed: u32,
    /// Why the group's life ends early, if it does.
    pub ending: Option<String>,
    /// Whether groups were left out that ran before this one, and whose writes it may read.
    pub runs_alone: bool,
    pub variables: Vec<String>,
    pub rows: Vec<ItemRow>,
    /// Local memory first. Uses are those of the coming step.
    pub memories: Vec<Patch>,
}
