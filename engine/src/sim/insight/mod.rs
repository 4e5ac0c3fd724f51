//! What the profile, the debugger and the traces say of a launch, as plain data. Knows nothing of how it is found.
//!
//! Groups, and the work-items of a group, are numbered along the hardware's fastest axis first. The elements of a
//! memory are numbered in reading order. Lines count from 1.

mod debug;
mod profile;
mod recording;
mod trace;

pub use debug::{Goal, ItemRow, ItemState, Moment, Patch, Snapshot, Use, WarpOrder};
pub use profile::{AccessProfile, Counts, LineProfile, Profile, Traffic};
pub use recording::{Element, Incident, MemorySpace, MemorySummary, RecordedLaunch};
pub use trace::{CellTrace, Chart, ChartMark, ItemTrace, Origin, TracedAccess};
