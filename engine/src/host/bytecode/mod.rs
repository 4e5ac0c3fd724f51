//! The machine's instructions, and the compiler that makes them from the syntax tree. Runs nothing.

mod compiler;
mod expression;
mod pattern;
mod statement;

use std::cell::Cell;
use std::rc::Rc;

pub use compiler::{compile_expression, compile_module};
pub use expression::literal_value;

use super::Value;
use super::machine::Signature;
use crate::source::Span;
use crate::syntax::{BinaryOperator, CompareOperator, FunctionDef, Name, StringLiteral, UnaryOperator};

/// A compiled module, function, class body or comprehension.
#[derive(Default)]
pub struct Program {
    pub name: Name,
    /// With the names of the classes and functions around it.
    pub qualified_name: Name,
    pub kind: ProgramKind,
    pub is_generator: bool,
    /// A list comprehension or generator expression that gives one item for each of its iterator's.
    pub is_one_for_one: bool,
    pub signature: Signature,
    pub ops: Vec<Op>,
    /// One for each op.
    pub spans: Vec<Span>,
    pub constants: Vec<Value>,
    pub names: Vec<NameSlot>,
    pub calls: Vec<CallSite>,
    pub children: Vec<Rc<Program>>,
    pub literals: Vec<StringLiteral>,
    /// The parameters come first.
    pub locals: Vec<Name>,
    /// The cells that a call makes, each with the parameter that fills it. In a frame, those of `enclosing` follow.
    pub own_cells: Vec<(Name, Option<u32>)>,
    /// The cells taken from the frame that defines this program, each with its index there.
    pub enclosing: Vec<(Name, u32)>,
}

#[derive(Default)]
pub enum ProgramKind {
    #[default]
    Module,
    Function(Rc<FunctionDef>),
    /// Its first two locals are the list of bases and the dict of keywords.
    Class,
    /// Its first local is the outermost iterator.
    Comprehension,
}

impl Program {
    pub fn cell_name(&self, index: usize) -> Option<&Name> {
        self.own_cells.iter().map(|cell| &cell.0).chain(self.enclosing.iter().map(|cell| &cell.0)).nth(index)
    }
}

/// A name, with the place in a dict where it was last found.
pub struct NameSlot {
    pub name: Name,
    pub hash: i64,
    pub position: Cell<usize>,
}

pub struct CallSite {
    /// One for each positional argument.
    pub spans: Vec<Span>,
    pub keywords: Vec<Name>,
}

#[derive(Debug, Clone, Copy)]
pub enum Variable {
    Local(u32),
    Cell(u32),
    /// An index into `names`, as is the next.
    Global(u32),
    ClassAttribute(u32),
}

/// Comments show the top of the stack before and after. An op leaves its operands there until it can no longer pause.
#[derive(Debug, Clone, Copy)]
pub enum Op {
    Constant(u32),
    Pop,
    /// Pushes the value that lies this far below the top.
    Copy(u32),
    /// Moves the top value this far down.
    Bury(u32),
    Load(Variable),
    Store(Variable),
    Delete(Variable),
    /// `object -> value`
    Attribute(u32),
    /// `value object ->`
    SetAttribute(u32),
    DeleteAttribute(u32),
    /// `object index -> value`
    Item,
    /// `value object index ->`
    SetItem,
    DeleteItem,
    Unary(UnaryOperator),
    Binary(BinaryOperator),
    InPlace(BinaryOperator),
    Compare(CompareOperator),
    Tuple(u32),
    List(u32),
    Set,
    Dict,
    /// `start stop step -> slice`
    Slice,
    /// `list -> tuple`
    ListToTuple,
    /// `container item -> container`, for a list or a set, as is the next.
    Insert,
    /// `container iterable -> container`
    Extend,
    /// `dict key value -> dict`
    InsertEntry,
    /// `dict mapping -> dict`. Among keyword arguments, a key may not come twice.
    Merge {
        keywords: bool,
    },
    /// `iterable -> last ... first`; `star` is the position of the item that takes the rest as a list.
    Unpack {
        count: u32,
        star: Option<u32>,
    },
    /// `value spec -> text`
    Format(Option<char>),
    Concatenate(u32),
    Jump(u32),
    /// `condition ->`
    JumpIf(bool, u32),
    /// `iterable -> iterator`
    Iterate,
    /// `iterator -> iterator item`; at the end, pops the iterator and jumps.
    Next(u32),
    /// `function positional... keyword... -> result`
    Call(u32),
    /// `function list dict -> result`
    CallSpread,
    Return,
    /// `value -> sent`
    Yield,
    /// `iterator sent -> iterator item`; at the end, `-> returned` and jumps. With `throw`, nothing is sent: the
    /// exception being handled is thrown into the iterator.
    Delegate {
        throw: bool,
        exit: u32,
    },
    /// `default... -> function`
    Function(u32),
    /// `input... -> result`: runs a class body or a comprehension.
    Enter(u32),
    /// `-> class`, from the attributes of the running class body.
    Class,
    /// `-> module`, or whatever else the dotted name stands for.
    Import(u32),
    /// `module -> module value`
    ImportFrom(u32),
    /// `module ->`
    ImportAll,
    /// Opens a block. An exception inside it jumps to the target, where a block that handles it is open instead.
    Try(u32),
    CloseBlock,
    /// `payload ->`: leaves a `Try` block through its target, which returns here with the payload at `EndFinally`.
    Finally,
    /// Goes back to the `Finally` op, or raises again the exception being handled.
    EndFinally,
    /// `class ->`: jumps unless the exception being handled is of that class.
    Except(u32),
    /// `-> exception`, the one being handled.
    Caught,
    /// `exception ->`, or `exception cause ->`
    Raise {
        cause: bool,
    },
    Reraise,
    /// `manager -> exit enter`
    With,
    /// `-> class exception traceback`
    ExceptionDetails,
}
