//! Launches that can be replayed.

use serde::{Deserialize, Serialize};

/// Who shares a memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MemorySpace {
    Global,
    Local,
    Private,
    Constant,
}

/// An array as a kernel knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MemorySummary {
    pub name: String,
    pub space: MemorySpace,
    pub shape: Vec<u64>,
}

impl MemorySummary {
    /// The number of the element at an index.
    pub fn number_of(&self, index: &[u64]) -> u64 {
        index.iter().zip(&self.shape).fold(0, |number, (index, extent)| number * extent + index)
    }

    /// The index of the element with a number.
    pub fn index_of(&self, mut number: u64) -> Vec<u64> {
        let mut index = self.shape.clone();
        for place in index.iter_mut().rev() {
            (*place, number) = (number % (*place).max(1), number / (*place).max(1));
        }
        index
    }
}

/// One cell of a launch. One of local memory belongs to the group in question, and one of private memory to the
/// work-item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Element {
    /// An index into [`RecordedLaunch::memories`].
    pub memory: u32,
    pub number: u64,
}

/// A finding that has a moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Incident {
    /// Both as in the finding.
    pub code: String,
    pub message: String,
    /// The group and the work-item of each that takes part, the one at the finding's own line first.
    pub sides: Vec<(u64, u32)>,
    pub element: Option<Element>,
}

/// A launch whose inputs were kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RecordedLaunch {
    /// Counts the recorded launches from 0.
    pub number: u32,
    pub kernel: String,
    /// Counts the kernel's launches from 1.
    pub ordinal: u64,
    pub groups: u64,
    pub group_size: u32,
    pub memories: Vec<MemorySummary>,
    pub incidents: Vec<Incident>,
}
