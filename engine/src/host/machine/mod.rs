//! The stack machine: frames, calls, exceptions, imports, and the pauses that let a driver interleave its own work.
//!
//! Python calls use frames on the heap. A native that calls Python runs a nested loop, a few levels deep at most; if
//! that must pause, the native is abandoned, the Python frames stay, and the native is replayed when they finish.

mod call;
mod compiled;
mod fast_path;
mod frame;
mod fuel;
mod generator;
mod import;
mod intercept;
mod journal;
mod output;
mod signature;
mod step;
mod traceback;
mod variable;

use std::any::{Any, TypeId};
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use generator::Generator;
pub use import::{defined_name, find_module, member_names, missing_member, top_level_modules};
pub use intercept::Operation;
pub use output::{Files, Observation, Output};
pub use signature::{NativeSignature, Signature};

use super::bytecode::{Op, Program, compile_module};
use super::value::Heap;
use super::{Dict, Error, Result, Value};
use crate::array::Pending;
use crate::source::{self, Beacon, Code, Diagnostic, Span};
use crate::syntax::{self, Name, StringLiteral};
use frame::{Caller, Frame};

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

/// Dropping it empties every list, dict and instance that the program made.
pub struct Vm {
    /// The running frame; an idle one when there is none.
    frame: Frame,
    callers: Vec<Frame>,
    /// Finished frames, kept for their allocations.
    spare_frames: Vec<Frame>,
    interception: intercept::Interception,
    journal: journal::Journal,
    fuel: fuel::Fuel,
    /// Set while natives are being abandoned, so that one which drops the error cannot go on.
    pause: Option<Error>,
    thrown: Option<Error>,
    /// How many loops run inside natives now.
    nested_loops: usize,
    /// How deep natives recurse now.
    native_depth: usize,
    pub(super) call_depth_limit: usize,
    /// The containers whose `repr` is being made.
    pub(super) being_shown: Vec<usize>,
    pub(super) argv: Vec<String>,
    globals: Rc<Dict>,
    documents: Vec<Rc<Program>>,
    imports: import::Imports,
    signatures: FxHashMap<(usize, usize), NativeSignature>,
    console: output::Console,
    state: FxHashMap<TypeId, Box<dyn Any>>,
    heap: Heap,
    /// Shows each op that may be slow, before it starts.
    pub beacon: Beacon,
}

impl Vm {
    /// `argv[0]` is the file's name.
    pub fn new(argv: Vec<String>, files: Box<dyn Files>) -> Self {
        let mut heap = Heap::default();
        heap.swap_with_current();
        let (globals, imports) = (Dict::new(), import::Imports::new());
        heap.swap_with_current();
        globals.set_str("__name__", "__main__".into());
        globals.set_str("__file__", argv.first().cloned().into());
        globals.set_str("__doc__", Value::None);
        Self {
            frame: Frame::new(Rc::default(), globals.clone()),
            callers: Vec::new(),
            spare_frames: Vec::new(),
            interception: intercept::Interception::default(),
            journal: journal::Journal::default(),
            fuel: fuel::Fuel::new(0),
            pause: None,
            thrown: None,
            nested_loops: 0,
            native_depth: 0,
            call_depth_limit: source::limits::DEFAULT_CALL_DEPTH,
            being_shown: Vec::new(),
            argv,
            globals,
            documents: Vec::new(),
            imports,
            signatures: FxHashMap::default(),
            console: output::Console::new(files),
            state: FxHashMap::default(),
            heap,
            beacon: Beacon::default(),
        }
    }

    /// Readies a module to run in the top-level globals, which outlive it; may be called again after a run ends.
    pub fn load(&mut self, module: &syntax::Module) -> source::Result<()> {
        let program = compile_module(module)?;
        self.abandon_frames();
        self.console.restart();
        for line in &module.skipped_lines {
            let message = "this line is not Python, and was skipped";
            let why = "shell commands, notebook settings and a console's answers are not needed here";
            self.report(Diagnostic::remark(Code::Unsupported, *line, message).note(why));
        }
        if let Some(text) = syntax::docstring(&module.body) {
            self.globals.set_str("__doc__", text.clone().into());
        }
        self.documents.push(program.clone());
        let frame = Frame::new(program, self.globals.clone());
        self.callers.push(std::mem::replace(&mut self.frame, frame));
        Ok(())
    }

    /// Runs about `fuel` instructions (some 50 million a second), and for little more than 50 ms.
    pub fn run(&mut self, fuel: u64) -> Step {
        if self.callers.is_empty() {
            return Step::Done;
        }
        self.heap.swap_with_current();
        self.fuel.refill(fuel);
        let mut result = self.execute(0);
        if !matches!(result, Err(Error::Suspended | Error::Pending(_))) {
            let flushed = self.flush_files();
            result = result.and_then(|value| flushed.map(|()| value));
        }
        let step = match result {
            Ok(_) | Err(Error::Halt) => Step::Done,
            Err(Error::Suspended) => Step::Yield,
            Err(Error::Pending(pending)) => Step::Pending(pending),
            Err(Error::Fatal(diagnostic)) => Step::Failed(diagnostic.at(self.span())),
            Err(Error::Raised(exception)) => self.uncaught(&exception).map_or(Step::Done, Step::Failed),
        };
        if matches!(step, Step::Done | Step::Failed(_)) {
            self.abandon_frames();
        }
        self.heap.swap_with_current();
        step
    }

    /// Makes the waiting instruction raise this when the run goes on.
    pub fn throw(&mut self, error: Error) {
        self.thrown = Some(error);
    }

    /// The top-level variables in order of first assignment.
    pub fn globals(&self) -> Vec<(Name, Value)> {
        self.globals.named_items()
    }

    pub fn set_global(&mut self, name: &str, value: Value) {
        self.globals.set_str(name, value);
    }

    /// The run's one value of type `T`, made on first use: a runtime, a random generator, figures.
    pub fn state<T: Any + Default>(&mut self) -> &mut T {
        let slot = self.state.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        slot.downcast_mut().unwrap_or_else(|| unreachable!("state is filed under its own type"))
    }

    pub fn set_state<T: Any>(&mut self, value: T) {
        self.state.insert(TypeId::of::<T>(), Box::new(value));
    }

    /// For a type with no default, which the driver has set.
    pub fn try_state<T: Any>(&mut self) -> Option<&mut T> {
        self.state.get_mut(&TypeId::of::<T>())?.downcast_mut()
    }

    /// The expression that the user's program is running: the innermost one outside embedded Python.
    pub fn span(&self) -> Span {
        self.interception.span.or(self.user_frame().map_or(Span::NONE, Frame::span))
    }

    /// Whether the running instruction ends a statement that throws its value away.
    pub fn result_is_discarded(&self) -> bool {
        matches!(self.frame.program.ops.get(self.frame.current + 1), Some(Op::Pop))
    }

    /// The span of a positional argument of the call that the user's program is making, or else of the call.
    pub fn argument_span(&self, index: usize) -> Span {
        let argument = match self.frame.program.ops.get(self.frame.current) {
            Some(Op::Call(site)) => self.frame.program.calls[*site as usize].spans.get(index).copied(),
            _ => None,
        };
        argument.unwrap_or_default().or(self.span())
    }

    /// The literal of the user's document that this very string came from.
    pub fn literal(&self, text: &Rc<str>) -> Option<&StringLiteral> {
        let mut programs: Vec<&Program> = self.documents.iter().map(|program| &**program).collect();
        while let Some(program) = programs.pop() {
            if let Some(literal) = program.literals.iter().find(|literal| Rc::ptr_eq(&literal.text, text)) {
                return Some(literal);
            }
            programs.extend(program.children.iter().map(|child| &**child));
        }
        None
    }

    /// Innermost first.
    fn frames(&self) -> impl Iterator<Item = &Frame> {
        std::iter::once(&self.frame).chain(self.callers.iter().rev())
    }

    fn user_frame(&self) -> Option<&Frame> {
        self.frames().find(|frame| !frame.span().is_none())
    }

    fn abandon_frames(&mut self) {
        while !self.callers.is_empty() {
            self.pop_frame();
        }
        (self.journal, self.pause, self.thrown) = Default::default();
    }

    /// Runs until only `floor` callers are left, and gives what the last frame returned or yielded.
    fn execute(&mut self, floor: usize) -> Result<Option<Value>> {
        loop {
            let stepped = match self.thrown.take() {
                Some(error) => Err(error),
                None => {
                    if self.run_fast_path() {
                        self.check_fuel()?;
                    }
                    self.step()
                }
            };
            let mut outcome = match stepped {
                Ok(None) if self.nested_loops == 0 && self.console.take_urgency() => return Err(Error::Suspended),
                Ok(None) => continue,
                Ok(Some(exit)) => Ok(exit),
                // The nested loops were too deep and are gone: the outermost one takes over their frames.
                Err(Error::Suspended) if self.nested_loops == 0 && !self.fuel.is_spent() => continue,
                Err(Error::Raised(exception)) if self.catch(&exception) => continue,
                Err(Error::Raised(exception)) => Err(exception),
                Err(other) => return Err(other),
            };
            loop {
                let (caller, journal_base) = (self.frame.caller, self.frame.journal_base);
                let result = self.leave_frame(outcome);
                self.journal.truncate(journal_base);
                if self.callers.len() <= floor {
                    return result;
                }
                match (caller, result) {
                    (Caller::Native { depth }, result) => {
                        self.journal.record(depth, result);
                        self.frame.retry();
                    }
                    (Caller::Python, Ok(value)) => self.frame.stack.extend(value),
                    (Caller::Python, Err(Error::Raised(exception))) if self.catch(&exception) => {}
                    (Caller::Python, Err(Error::Raised(exception))) => {
                        outcome = Err(exception);
                        continue;
                    }
                    (Caller::Python, Err(other)) => return Err(other),
                }
                break;
            }
        }
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        self.heap.break_cycles();
    }
}
