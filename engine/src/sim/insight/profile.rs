//! Exact counts of what a kernel does.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::MemorySpace;

/// What a line, or a whole kernel, did. Reads, writes and operations count work-items; the rest count warps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    pub global_reads: u64,
    pub global_writes: u64,
    pub local_reads: u64,
    pub local_writes: u64,
    pub atomics: u64,
    /// Those of the atomics that are on global memory.
    pub global_atomics: u64,
    /// Bytes of global memory that work-items asked for.
    pub global_bytes: u64,
    /// Accesses of a warp to global memory.
    pub requests: u64,
    /// The 32-byte segments that those touched.
    pub segments: u64,
    /// The segments that they would touch if each one's cells were neighbours.
    pub least_segments: u64,
    /// Accesses of a warp to local memory.
    pub local_requests: u64,
    /// The further passes that those need because lanes want different words of one bank.
    pub bank_conflicts: u64,
    /// Atomics that wait for another lane of their warp at the same cell.
    pub collisions: u64,
    pub branches: u64,
    /// Branches at which the lanes of a warp went different ways.
    pub divergent_branches: u64,
    /// Barriers that a warp arrived at.
    pub barriers: u64,
    pub float_operations: u64,
    pub integer_operations: u64,
    /// The lanes that took part, summed over every instruction.
    pub active_lanes: u64,
    /// The lanes that could have.
    pub lanes: u64,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Counts) {
        macro_rules! add {
            ($($field:ident)*) => { *self = Counts { $($field: self.$field + other.$field),* } };
        }
        add!(global_reads global_writes local_reads local_writes atomics global_bytes requests segments least_segments
            local_requests bank_conflicts collisions branches divergent_branches barriers float_operations
            integer_operations active_lanes lanes global_atomics);
    }
}

impl Counts {
    pub fn segments_per_request(&self) -> Option<f64> {
        ratio(self.segments, self.requests)
    }

    /// The share of the lanes that took part, from 0 to 1.
    pub fn active_share(&self) -> Option<f64> {
        ratio(self.active_lanes, self.lanes)
    }

    /// Floating-point operations for each byte of global memory.
    pub fn operations_per_byte(&self) -> Option<f64> {
        ratio(self.float_operations, self.global_bytes)
    }

    /// Whether warps fetch at least twice the segments that they need.
    pub fn is_uncoalesced(&self) -> bool {
        self.segments > 0 && self.segments >= 2 * self.least_segments
    }
}

fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

/// The accesses of one work-item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Traffic {
    pub global_reads: u64,
    pub global_writes: u64,
    pub local_reads: u64,
    pub local_writes: u64,
    pub atomics: u64,
}

impl Traffic {
    pub(crate) fn max(self, other: Traffic) -> Traffic {
        Traffic {
            global_reads: self.global_reads.max(other.global_reads),
            global_writes: self.global_writes.max(other.global_writes),
            local_reads: self.local_reads.max(other.local_reads),
            local_writes: self.local_writes.max(other.local_writes),
            atomics: self.atomics.max(other.atomics),
        }
    }
}

/// The costliest request that a warp made at one subscript in the text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AccessProfile {
    /// Such as `tile[tx, ty]`.
    pub text: String,
    /// `reads`, `writes` or `updates`.
    pub verb: String,
    pub space: MemorySpace,
    pub element_bytes: u32,
    /// For each of the 32 lanes that took part, its byte in the allocation.
    pub offsets: Vec<Option<u64>>,
    /// Segments of global memory, or passes over the banks of local memory.
    pub cost: u32,
    /// What as many cells would cost as neighbours.
    pub least_cost: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LineProfile {
    pub line: u32,
    /// The line's text, without its indentation.
    pub text: String,
    pub counts: Counts,
    pub accesses: Vec<AccessProfile>,
}

/// The counts of one or more launches of a kernel, all of one shape.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Profile {
    pub kernel: String,
    pub launches: u64,
    pub group_size: u32,
    /// Summed over the launches.
    pub groups: u64,
    /// Fewer than `groups` if only a sample ran to its end.
    pub counted_groups: u64,
    pub total: Counts,
    /// For each kind of access, the most that any one work-item made.
    pub busiest: Traffic,
    /// Those that ran, in order.
    pub lines: Vec<LineProfile>,
}
