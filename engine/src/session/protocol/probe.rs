//! Profiles, the debugger and traces.

use serde::{Deserialize, Serialize};

pub use crate::sim::insight::{
    AccessProfile, CellTrace, Chart, ChartMark, Counts, Element, Goal, Incident, ItemRow, ItemState, ItemTrace,
    LineProfile, MemorySpace, MemorySummary, Moment, Origin, Patch, Profile, RecordedLaunch, Snapshot, TracedAccess,
    Traffic, Use, WarpOrder,
};

/// A question about the launches that the simulator ran or checked in the last run.
///
/// All but the first need [`RunOptions::record`](super::RunOptions::record). None changes the run's arrays.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Probe {
    /// What [`RunOptions::profile`](super::RunOptions::profile) counted. Answered by `Event::Profiles`.
    Profiles,
    /// Answered by `Event::Recorded`.
    Recorded,
    /// Unless `in_full`, a long launch is counted for a sample of its groups. Answered by `Event::Profiles`.
    Profile { launch: u32, in_full: bool },
    /// A group, with the private memory of one of its work-items. Answered by `Event::Snapshot`.
    Snapshot { moment: Moment, item: u32 },
    /// Answered by `Event::Moment`.
    Seek { from: Moment, goal: Goal },
    /// The steps around a moment, or those around an incident in each of its groups. Answered by `Event::Charts`.
    Charts { moment: Moment, incident: Option<u32> },
    /// A work-item of the moment's group. Answered by `Event::ItemTrace`.
    Item { moment: Moment, item: u32 },
    /// A cell, as that work-item knows it. Answered by `Event::CellTrace`.
    Cell { moment: Moment, item: u32, element: Element },
}
