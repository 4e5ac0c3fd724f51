//! The interface of the machine. The bodies follow.
#![allow(unused_variables, dead_code)]

use std::any::Any;
use std::rc::Rc;

use num_bigint::BigInt;
use num_complex::Complex64;

use super::{Args, CallArgs, Error, Function, NativeClass, Result, Value};
use crate::array::Pending;
use crate::source::{Diagnostic, Span};
use crate::syntax::{self, BinaryOperator, CompareOperator, Name, StringLiteral, UnaryOperator};

/// Why [`Vm::run`] returned.
pub enum Step {
    Done,
    /// An exception was not caught, or a limit was passed.
    Failed(Diagnostic),
    /// The fuel is spent: take the output, look at the clock, and run again.
    Yield,
    /// Await this and run again; if it fails, call [`Vm::throw`] first.
    Pending(Pending),
}

/// What a program has said, in order.
pub enum Output {
    Stdout(String),
    Stderr(String),
    Diagnostic(Diagnostic),
}

/// The files that a program may touch. An error is a message for the user.
pub trait Files {
    fn read(&mut self, path: &str) -> std::result::Result<Vec<u8>, String>;
    fn write(&mut self, path: &str, bytes: &[u8]) -> std::result::Result<(), String>;
}

/// Dropping it empties every list, dict and instance that the program made.
pub struct Vm {
    state: Vec<Box<dyn Any>>,
}

#[rustfmt::skip]
impl Vm {
    // For the driver.
    /// `argv[0]` is the file's name.
    pub fn new(argv: Vec<String>, files: Box<dyn Files>) -> Self { Self { state: Vec::new() } }
    /// Readies a module to run in the top-level globals, which outlive it; may be called again after a run ends.
    pub fn load(&mut self, module: &syntax::Module) -> crate::source::Result<()> { Ok(()) }
    /// Runs about `fuel` instructions (some 50 million a second).
    pub fn run(&mut self, fuel: u64) -> Step { Step::Failed(Diagnostic::error(crate::source::Code::Unsupported, Span::NONE, "the host language is not built yet")) }
    /// Makes the waiting instruction raise this when the run goes on.
    pub fn throw(&mut self, error: Error) {}
    pub fn take_output(&mut self) -> Vec<Output> { Vec::new() }
    /// The top-level variables in order of first assignment.
    pub fn globals(&self) -> Vec<(Name, Value)> { Vec::new() }

    // The run's state.
    /// The run's one value of type `T`, made on first use: a runtime, a random generator, figures.
    pub fn state<T: Any + Default>(&mut self) -> &mut T { todo!() }
    pub fn set_state<T: Any>(&mut self, value: T) {}
    /// For a type with no default, which the driver has set.
    pub fn try_state<T: Any>(&mut self) -> Option<&mut T> { None }
    /// The expression that the user's program is running: the innermost one outside embedded Python.
    pub fn span(&self) -> Span { Span::NONE }
    /// The spans of the positional arguments of the call that the user's program is making.
    pub fn argument_span(&self, index: usize) -> Span { Span::NONE }
    pub fn print(&mut self, text: &str) -> Result<()> { Ok(()) }
    /// A diagnostic that does not stop the run. Without a span it gets the current one. Repeats are dropped.
    pub fn report(&mut self, diagnostic: Diagnostic) {}
    /// `warnings.warn`: obeys filters and `pytest.warns`.
    pub fn warn(&mut self, category: &'static NativeClass, message: &str) -> Result<()> { Ok(()) }
    pub fn read_file(&mut self, path: &str) -> Result<Vec<u8>> { unbuilt() }
    pub fn write_file(&mut self, path: &str, bytes: &[u8]) -> Result<()> { unbuilt() }
    /// The literal of the user's document that this very string came from.
    pub fn literal(&self, text: &Rc<str>) -> Option<&StringLiteral> { None }

    // Calling Python.
    pub fn call(&mut self, function: &Value, args: impl Into<CallArgs>) -> Result<Value> { unbuilt() }
    pub fn call_method(&mut self, object: &Value, name: &str, args: impl Into<CallArgs>) -> Result<Value> { unbuilt() }
    /// Runs a side effect that must not be repeated if the native is paused later and run again.
    pub fn once(&mut self, effect: impl FnOnce(&mut Vm) -> Result<Value>) -> Result<Value> { effect(self) }
    /// What a dotted path names: `numpy.linalg.norm`.
    pub fn import(&mut self, path: &str) -> Result<Value> { unbuilt() }
    /// The current value of one of a function's `definition.scope.free` names: enclosing, global or built-in.
    pub fn free_value(&mut self, function: &Function, name: &str) -> Result<Option<Value>> { unbuilt() }

    // Python's protocols.
    pub fn attribute(&mut self, object: &Value, name: &str) -> Result<Value> { unbuilt() }
    pub fn find_attribute(&mut self, object: &Value, name: &str) -> Result<Option<Value>> { unbuilt() }
    pub fn set_attribute(&mut self, object: &Value, name: &str, value: Value) -> Result<()> { unbuilt() }
    pub fn item(&mut self, object: &Value, index: &Value) -> Result<Value> { unbuilt() }
    pub fn set_item(&mut self, object: &Value, index: &Value, value: Value) -> Result<()> { unbuilt() }
    pub fn unary(&mut self, op: UnaryOperator, operand: &Value) -> Result<Value> { unbuilt() }
    pub fn binary(&mut self, op: BinaryOperator, left: &Value, right: &Value) -> Result<Value> { unbuilt() }
    pub fn compare(&mut self, op: CompareOperator, left: &Value, right: &Value) -> Result<Value> { unbuilt() }
    pub fn equal(&mut self, left: &Value, right: &Value) -> Result<bool> { unbuilt() }
    pub fn truth(&mut self, value: &Value) -> Result<bool> { unbuilt() }
    pub fn len(&mut self, value: &Value) -> Result<usize> { unbuilt() }
    pub fn is_callable(&self, value: &Value) -> bool { false }
    pub fn is_iterable(&self, value: &Value) -> bool { false }
    /// The items of any iterable.
    pub fn collect(&mut self, iterable: &Value) -> Result<Vec<Value>> { unbuilt() }
    pub fn repr(&mut self, value: &Value) -> Result<String> { unbuilt() }
    pub fn str(&mut self, value: &Value) -> Result<String> { unbuilt() }
    pub fn format(&mut self, value: &Value, spec: &str) -> Result<String> { unbuilt() }
    /// `operator.index`: an `Int` or `BigInt`, or `None` if the value is no integer.
    pub fn as_integer(&mut self, value: &Value) -> Result<Option<Value>> { unbuilt() }
    pub fn int(&mut self, value: &Value) -> Result<i64> { unbuilt() }
    pub fn big_int(&mut self, value: &Value) -> Result<BigInt> { unbuilt() }
    pub fn float(&mut self, value: &Value) -> Result<f64> { unbuilt() }
    pub fn complex(&mut self, value: &Value) -> Result<Complex64> { unbuilt() }
    /// The memory of a bytes-like object. That of a `bytes` is a copy.
    pub fn buffer(&mut self, value: &Value) -> Result<super::Buffer> { unbuilt() }
    pub(super) fn bind_native(&mut self, signature: &'static str, receiver: Value, args: CallArgs) -> Result<Args> { unbuilt() }
}

fn unbuilt<T>() -> Result<T> {
    Err(Error::unsupported("the host language is not built yet"))
}
