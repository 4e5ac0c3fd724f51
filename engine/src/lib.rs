//! ndlab runs Numba CUDA, numba-dpex and Reikna programs on WebGPU, on Vulkan, or on a simulator that finds races.
//!
//! | To | Use |
//! |---|---|
//! | Run or grade a whole Python program | [`session::Session`] |
//! | Launch a Python kernel on arrays that Rust holds | [`Kernel`], with the queues and memory of [`runtime`] |
//! | Share a device and its buffers with wgpu | [`interop`] |
//!
//! Errors are [`Diagnostic`]s. Items that are hidden from these pages serve ndlab's own page and command, and may change
//! in any release. The default feature `cli` builds the command; a library can turn it off.

pub mod interop;
pub mod runtime;
pub mod session;

mod array;
mod compile;
mod device;
#[cfg(test)]
mod differential;
mod front;
mod gpu;
mod host;
mod ir;
mod passes;
mod scalar;
mod shader;
mod sim;
mod sorting;
mod source;
mod syntax;

pub use scalar::DType;
pub use session::kernel::{Argument, Kernel};
pub use source::{Code, Details, Diagnostic, Label, Position, Severity, Source, Span};
