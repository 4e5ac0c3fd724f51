//! The typed, structured IR that front ends build, passes rewrite and both executors run.
//! Knows no source language and no device.
//!
//! A [`Value`] is an immutable real scalar. It is a constant, a parameter, or defined by one statement, and is then
//! visible in the rest of that statement's block. What must outlive a block goes through a [`Variable`].
//! Front ends split tuples, complex numbers and array views into scalars, and inline the user's functions.
//!
//! One IR serves two levels. *Full* IR may use everything here. *Target* IR, which [`verify_target`] defines, uses
//! only what a device does directly, and is still a kernel that the simulator can run.

mod arena;
mod builder;
mod effects;
mod kernel;
mod print;
mod rewrite;
mod statement;
mod target;
mod verify;

pub(crate) use arena::{Arena, Id, Table};
pub(crate) use builder::{Builder, Outer, evaluate};
pub(crate) use effects::Effects;
pub(crate) use kernel::*;
pub(crate) use rewrite::{Rewrite, rewrite, rewrite_block};
pub(crate) use statement::*;
pub(crate) use target::{Capabilities, Target, verify_target};
pub(crate) use verify::verify;
#[cfg(test)]
pub(crate) use verify::verify_function;
