//! The simulator: runs IR on waves of 32 lanes, deterministically, and finds its faults.
//! Knows no source language, no queue and no GPU.
//!
//! `lower` turns a kernel and one launch's arguments into the bytecode of `program`. A `machine` runs it a `wave` at a
//! time, each `group` gathers its waves at barriers, and the `schedule` says which group is next. All that watches a
//! launch is an `observer`, and every finding gets its words in `wording`.

mod access;
mod check;
mod executor;
mod findings;
mod footprint;
mod geometry;
mod group;
mod lanes;
mod launch;
mod lower;
mod machine;
mod memory;
mod observer;
mod operation;
mod program;
mod schedule;
mod shuffle;
mod turn;
mod warp;
mod wave;
mod wording;

pub(crate) use executor::devices;
#[cfg(test)]
pub(crate) use executor::run;
