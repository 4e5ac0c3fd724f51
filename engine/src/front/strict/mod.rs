//! The front end of the prelude (`engine/prelude/`): a strictly typed subset of the kernel language, compiled one
//! function at a time, on demand. Knows no user program, and nothing of how an operation is lowered.
//!
//! - Parameters and results are annotated. Operands have one type, which a literal takes from its neighbour.
//! - `F`, `I` and `U` are the float, signed and unsigned types of one width, which a call's arguments decide.
//! - Literals, tuples and module constants exist only while compiling: `for` unrolls, and a constant condition picks
//!   its branch. `while` is the run-time loop. A name first assigned in a run-time branch or loop ends with it.
//! - Operators are the hardware's: shift counts wrap, `//` and `%` are unsigned, casts do not saturate, and `and`, `or`
//!   and conditional expressions evaluate both sides.
//!
//! `strict.pyi` lists the built-ins.

mod builtin;
mod call;
mod expression;
mod item;
mod library;
mod statement;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::ir::{Builder, Function, Variable};
use crate::source::{Diagnostic, Result};
use crate::syntax::Name;
use item::Item;
use library::{LIBRARY, Module};

/// What a prelude function is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    /// Whether `F`, `I` and `U` have 64 bits.
    pub wide: bool,
    pub has_int64: bool,
    pub has_float64: bool,
    pub has_fine_exp2: bool,
}

/// The prelude's function `module.name`, in full IR. The same request gives the same allocation, for ever.
pub(crate) fn function(module: &str, name: &str, variant: Variant) -> Result<Rc<Function>> {
    match library::global(&LIBRARY.with(|library| library.module(module))?, name, variant)? {
        Item::Function(definition) => call::instance(&definition, variant),
        _ => Err(fault(format!("`{module}.{name}` is not a function"))),
    }
}

/// One function's body, or one inline call of it, being turned into IR.
struct Scope<'a> {
    builder: &'a mut Builder,
    module: Rc<Module>,
    variant: Variant,
    locals: FxHashMap<Name, Local>,
    /// The declared result, as a type or a tuple of types.
    result: Item,
    is_inline: bool,
    /// How many run-time branches and loops are open.
    depth: usize,
}

#[derive(Clone)]
enum Local {
    Item(Item),
    /// A name that an open run-time branch or loop assigns.
    Variable(Variable),
}

impl<'a> Scope<'a> {
    fn new(builder: &'a mut Builder, module: &Rc<Module>, variant: Variant) -> Scope<'a> {
        let (locals, result) = (FxHashMap::default(), Item::tuple([]));
        Scope { builder, module: module.clone(), variant, locals, result, is_inline: false, depth: 0 }
    }
}

/// The prelude is ours, so whatever is wrong with it is an internal error.
fn fault(message: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::internal(format!("in the prelude: {message}"))
}
