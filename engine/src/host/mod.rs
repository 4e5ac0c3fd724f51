//! The host language: a Python virtual machine, its built-ins, and the table of modules that programs import.
//!
//! It must not know how a program reached it or where its output goes.
//!
//! # Writing a native function
//!
//! ```text
//! function("hypot(x, y=0.0)", "The length of the vector (x, y).", |vm, args| {
//!     let (x, y): (f64, f64) = args.unpack(vm)?;
//!     Ok(x.hypot(y).into())
//! }),
//! ```
//!
//! A native may be abandoned at any `?` and **run again from its start**: when it needs bytes that are still on a
//! device, or when Python code that it called is paused. Hence two rules:
//!
//! - Side effects come after the last call that may pause, or go inside [`Vm::once`]. What the native did through the
//!   `Vm` (calls, iteration) is not repeated: those results are replayed from a journal.
//! - Hold no `RefCell` or storage borrow across a call that takes the `Vm`.

mod arguments;
mod builtins;
mod bytecode;
pub mod catalogue;
pub mod classes;
mod error;
mod exceptions;
mod format;
mod machine;
pub mod modules;
mod object;
mod protocol;
mod table;
mod value;

pub use arguments::{Args, CallArgs, FromValue};
pub use error::{Error, Result};
pub use machine::{Files, Observation, Operation, Output, Step, Vm};
pub use object::{Buffer, Object, Side};
pub use table::{
    Builtin, Member, Module, NativeClass, NativeFn, alias, class, constant, function, method, property, submodule,
    unsupported,
};
pub use value::{Class, Dict, Function, List, Range, Slice, Tuple, Value};
