//! The Python front end: a frozen function and its argument types to full IR, for Numba CUDA, dppy and dpex alike.
//!
//! It never sees the interpreter or a device.

mod dialect;
mod frozen;
mod inference;
mod launch;
mod library;
mod lower;
mod promotion;
mod shape;
mod signature;
mod value;
pub mod walk;

pub use frozen::{Capture, ConstantArray, Fields, FrozenFunction, Options, TupleClass};
pub use launch::{ArgumentType, Fact, Facts, Float64Use, Hover, Lowered, SharedWork};
pub use library::definitions;
pub use lower::{lower, refused_by_cuda, result_types};
pub use signature::{DeclaredType, Layout, Signature, numba_dtype};
