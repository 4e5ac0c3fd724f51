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
mod walk;

pub use dialect::kernel_names;
pub use frozen::{Capture, ConstantArray, FrozenFunction, Options};
pub use launch::{ArgumentType, Fact, Facts, Float64Use, Hover, Lowered};
pub use signature::{DeclaredType, Layout, Signature, numba_dtype};

use crate::source::{Result, Span};

/// Compiles a kernel. With no `facts`, as for an eager signature or the editor, the result serves only for its
/// diagnostics and types, unless [`Lowered::serves`] says otherwise. `call` is the launch, for errors in the arguments.
pub fn lower(
    function: &FrozenFunction,
    arguments: &[ArgumentType],
    facts: Option<Facts>,
    call: Span,
) -> Result<Lowered> {
    lower::lower(function, arguments, facts, call)
}
