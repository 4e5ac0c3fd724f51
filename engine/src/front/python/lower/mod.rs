//! One pass over a kernel: syntax to IR, with the types that inference has found so far.
//!
//! Helpers word their errors without a place; the expression or statement around them gives it.

mod allocation;
mod arguments;
mod arithmetic;
mod assignment;
mod atomics;
mod attribute;
mod bits;
mod branch;
mod builtins;
mod call;
mod comparison;
mod conversion;
mod cost;
mod elementwise;
mod entry;
mod expression;
mod grid;
mod indexing;
mod known;
mod loops;
mod memory;
mod messages;
mod names;
mod numeric;
mod overlap;
mod statement;
mod storage;
mod variables;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::inference::{Inference, Local, Node};
use super::shape::Shape;
use super::{Fact, Facts, Float64Use, FrozenFunction};
use crate::ir::{self, Block, Builder, Dialect, Label, MemoryId};
use crate::source::{Code, Diagnostic, Result, Span, limits};
use crate::syntax::{FunctionDef, Name};
pub use entry::{lower, result_types};
use known::Origins;
use loops::OpenLoop;
use variables::Binding;

struct Lowering<'a> {
    builder: Builder,
    inference: &'a mut Inference,
    dialect: Dialect,
    parameters: Vec<ir::Parameter>,
    facts: Option<Facts<'a>>,
    assumptions: Vec<(Fact, Option<i64>)>,
    /// The function being lowered, and those that are waiting for it.
    frame: Frame,
    callers: Vec<Frame>,
    is_reachable: bool,
    depth: usize,
    /// The IR variables that hold each local, by the type that it has there.
    storage: FxHashMap<(Local, Shape), Rc<[ir::Variable]>>,
    /// For a local that may be read before it is assigned: whether it has been.
    assigned_flags: FxHashMap<Local, ir::Variable>,
    /// The memories that this pass has declared. Inference also holds those of earlier passes.
    memories: Vec<MemoryId>,
    dynamic_shared: Option<MemoryId>,
    origins: Origins,
    /// The float32 rounding of a weak float64, where it was had without float64 arithmetic.
    twins: FxHashMap<ir::Value, ir::Value>,
    /// A read of a variable that only a later line of a loop assigns. The next pass may know its type.
    early_read: Option<Diagnostic>,
    /// The call that is being made.
    call: Node,
    /// The user's statement that is being lowered.
    statement: Span,
    diagnostics: Vec<Diagnostic>,
    hovers: Vec<(Span, Name, Shape)>,
    float64_uses: Vec<(Span, Float64Use)>,
    shared_work: Vec<super::SharedWork>,
}

/// One inlined call, or the kernel itself.
struct Frame {
    definition: Rc<FunctionDef>,
    outside: Outside,
    instance: usize,
    /// A hash of the function and its argument types. Meeting it again means recursion without end.
    signature: u64,
    fastmath: bool,
    /// Whether every value stays in sight and no debugger shows it, so that it needs no IR variable.
    is_transparent: bool,
    /// One for each local, then one for the result.
    bindings: Vec<Binding>,
    loops: Vec<OpenLoop>,
    /// The scope that a `return` leaves, and the bindings at each `return` so far.
    exit: Option<Label>,
    returns: Vec<Vec<Binding>>,
}

/// Where a function finds the names that are not its own.
#[derive(Clone)]
enum Outside {
    Captures(FrozenFunction),
    /// The inlined call with this number.
    Enclosing(usize),
    Library,
}

impl Lowering<'_> {
    /// Runs `lower` one level deeper, with `span` as the place of its statements and errors.
    fn within<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.builder.span;
        self.builder.span = span.or(outer);
        self.depth += 1;
        self.inference.steps += 1;
        let result = self.check_limits().and_then(|()| lower(self));
        self.depth -= 1;
        self.builder.span = outer;
        result.map_err(|error| error.at(span))
    }

    fn check_limits(&self) -> Result<()> {
        if self.depth > limits::KERNEL_NESTING {
            return Err(error(Code::Limit, "this kernel is nested too deeply, counting the functions that it calls")
                .help("give the parts of long expressions names, and call fewer functions from within one another"));
        }
        if self.inference.steps > limits::KERNEL_LOWERING_STEPS
            || self.builder.function.values.len() > limits::KERNEL_VALUES
        {
            return Err(error(Code::Limit, "this kernel is too large once its functions are inlined")
                .note("each call of a device function is replaced by a copy of its body")
                .help("call a function once in a loop rather than many times in a row, or split the kernel in two"));
        }
        Ok(())
    }

    /// Builds a block of its own, whether or not `lower` fails.
    fn nested<T>(&mut self, lower: impl FnOnce(&mut Self) -> Result<T>) -> Result<(Block, T)> {
        let outer = self.builder.begin();
        let result = lower(self);
        let block = self.builder.end(outer);
        Ok((block, result?))
    }

    /// Warns of something that runs here, and that a real CUDA program may not do.
    fn beyond_cuda(&mut self, code: Code, what: &str, help: &str) {
        if self.dialect == Dialect::Cuda {
            self.diagnostics.push(refused_by_cuda(code, what).help(help).at(self.builder.span));
        }
    }

    /// How this kernel's dialect declares an array of one work-item.
    fn private_array_example(&self) -> &'static str {
        match self.dialect {
            Dialect::Cuda | Dialect::C => "`cuda.local.array(8, np.float32)`",
            Dialect::Dppy => "`dpex.private.array(8, np.float32)`",
            Dialect::Dpex => "`kapi.PrivateArray(8, np.float32)`",
        }
    }
}

/// The warning for `what`, which has a right result here.
pub fn refused_by_cuda(code: Code, what: &str) -> Diagnostic {
    Diagnostic::warning(code, Span::NONE, format!("this runs here, but Numba CUDA refuses {what}"))
}

fn error(code: Code, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(code, Span::NONE, message)
}

fn type_error(message: impl Into<String>) -> Diagnostic {
    error(Code::Type, message)
}

fn unsupported(message: impl Into<String>) -> Diagnostic {
    error(Code::Unsupported, message)
}

/// As in "1 axis" and "2 axes".
fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
