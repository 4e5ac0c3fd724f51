//! ndlab runs Numba CUDA, numba-dpex and Reikna programs on WebGPU, on Vulkan, or on a simulator that finds races.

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
mod source;
mod syntax;

pub use scalar::{DType, Scalar};
pub use session::kernel::{Argument, Kernel};
pub use source::{Code, Diagnostic, Label, Position, Severity, Source, Span};
