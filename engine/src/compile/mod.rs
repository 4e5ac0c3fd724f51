//! Turns a kernel and a launch into shaders and a plan, and remembers both. Knows no wgpu.
//!
//! Shaders are not keyed by a launch's sizes but by what those sizes prove: which checks cannot fail, which integers
//! fit 32 bits, which arguments alias. So launches of many sizes share one shader.

mod cache;
mod plan;
mod status;

pub(crate) use cache::Compiler;
pub(crate) use plan::{Binding, Contents, Plan, Shader};
pub(crate) use status::{STATUS_BYTES, STATUS_HEADER_BYTES, read_status};

pub(crate) use crate::passes::{Actual, Profile, Refusal, Request, View};
