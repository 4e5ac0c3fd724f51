//! The contract that both executors implement: what a device is, how a kernel is launched on it, and what comes
//! back. Knows no queue, no Python value, and neither executor.

mod executor;
mod grid;
mod info;
mod launch;

pub(crate) use executor::{DeviceMemory, Executor, Program, Record, Refusal, Transfer};
pub(crate) use grid::Grid;
pub use info::{Backend, DeviceType, Limits};
pub(crate) use info::{DeviceInfo, NativeFeatures};
pub(crate) use launch::{Argument, CommandId, Footprint, Launch, LaunchSettings, Report};
