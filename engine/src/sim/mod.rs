//! The simulator: runs IR on waves of 32 lanes, deterministically, and finds its faults.
//! Knows no source language, no queue and no GPU.
//!
//! `lower` turns a kernel and one launch's arguments into the bytecode of `program`. A `machine` runs it a `wave` at a
//! time, each `group` gathers its waves at barriers, and the `schedule` says which group is next. All that watches a
//! launch is an `observer`, and every finding gets its words in `wording`. The `logbook` keeps each `profile`, and the
//! launches that `debug` replays; both answer in the plain data of `insight`.

mod access;
mod check;
mod debug;
mod executor;
mod findings;
mod footprint;
mod geometry;
mod group;
pub(crate) mod insight;
mod lanes;
mod launch;
mod logbook;
mod lower;
mod machine;
mod memory;
mod observer;
mod operation;
mod profile;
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
pub(crate) use logbook::Logbook;
