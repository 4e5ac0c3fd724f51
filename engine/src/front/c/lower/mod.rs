//! Checks C and builds its IR in one walk, inlining every call.
//!
//! The IR has no pointers, so a pointer is the set of objects that it can point into, a number that says which, and an
//! index. A round starts from hopeful [`Facts`]: nothing is assigned twice, and only arrays need memory. A round that
//! learns otherwise is thrown away, and the first that learns nothing gives the kernel.

mod access;
mod address;
mod builtin;
mod call;
mod convert;
mod declare;
mod entry;
mod expression;
mod facts;
mod initializer;
mod loops;
mod member;
mod merge;
mod object;
mod operand;
mod operator;
mod resolve;
mod statement;
mod unassigned;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ast::{Name, Unit};
use super::types::{Qualified, Record};
use super::{LaunchFacts, Remarks, Signature};
use crate::ir::{self, Action, Arena, Block, Builder, Kernel, Label, Trap, Value, Variable};
use crate::source::{Code, Diagnostic, Result, Span, limits};
use facts::{Facts, ObjectId, Path};
use object::Object;
use operand::{Operand, Place};

pub(super) struct Sources {
    pub unit: Unit,
    /// The built-in functions that are written in C.
    pub library: Rc<Unit>,
    pub fast_math: bool,
}

/// One of the unit's functions, by its index.
#[derive(Clone, Copy)]
pub(super) enum Entry {
    Kernel(usize),
    /// A function that nothing calls. It is lowered only to be checked.
    Helper(usize),
}

pub(super) struct Lowered {
    pub kernel: Kernel,
    pub signature: Signature,
    pub remarks: Remarks,
    /// The spans of the functions that were inlined.
    pub callees: FxHashSet<Span>,
}

#[derive(Clone)]
enum Binding {
    Place(Place),
    /// A constant of an enum, or the counter of a loop.
    Value(Operand),
    Type(Qualified),
}

#[derive(Default)]
struct Scope {
    /// The tag of a struct is filed as `struct tag`.
    names: FxHashMap<Rc<str>, (Binding, Span)>,
    objects: Vec<ObjectId>,
}

/// The function whose text is being read.
#[derive(Default)]
struct Frame {
    path: Path,
    /// Scopes before this one are the callers', but for the file's.
    first_scope: usize,
    owner: Span,
    is_library: bool,
    /// `None` in a kernel.
    exit: Option<Exit>,
    /// What `break` and `continue` do here.
    jumps: [Option<Action>; 2],
}

#[derive(Clone)]
struct Exit {
    label: Label,
    result: Option<Place>,
}

struct Lowerer<'a> {
    sources: &'a Sources,
    launch: &'a LaunchFacts,
    facts: &'a mut Facts,
    builder: Builder,
    memories: Arena<ir::Memory>,
    parameters: Vec<ir::Parameter>,
    signature: Signature,
    objects: FxHashMap<ObjectId, Object>,
    scopes: Vec<Scope>,
    frame: Frame,
    /// The addresses of the functions that are being inlined.
    callers: Vec<usize>,
    callees: FxHashSet<Span>,
    records: Vec<Rc<Record>>,
    /// Scalars that were declared with no value.
    unset: FxHashMap<Variable, unassigned::Watched>,
    /// Ids and sizes, which lie from 0 to 2³¹ whatever their type.
    counts: FxHashSet<Value>,
    remarks: Remarks,
    depth: usize,
    work: usize,
}

pub(super) fn lower(sources: &Sources, entry: Entry, launch: &LaunchFacts) -> Result<Lowered> {
    let (Entry::Kernel(index) | Entry::Helper(index)) = entry;
    let function = &sources.unit.functions[index];
    let Name { text: name, span } = function.name.clone();
    let mut facts = Facts::default();
    for _ in 0..limits::C_POINTER_ROUNDS {
        let signature = Signature {
            name: name.clone(),
            span,
            parameters: vec![],
            axes: 1,
            has_dynamic_memory: false,
            required_group: vec![],
            reads_rank: false,
            function: index,
        };
        let lowered = Lowerer {
            sources,
            launch,
            facts: &mut facts,
            builder: Builder::new(&name),
            memories: Arena::default(),
            parameters: vec![],
            signature,
            objects: FxHashMap::default(),
            scopes: vec![Scope::default()],
            frame: Frame::default(),
            callers: vec![],
            callees: FxHashSet::default(),
            records: vec![],
            unset: FxHashMap::default(),
            counts: FxHashSet::default(),
            remarks: Remarks::default(),
            depth: 0,
            work: 0,
        }
        .entry(function, matches!(entry, Entry::Kernel(_)));
        let is_hopeless = lowered.as_ref().is_err_and(|error| error.code == Code::Limit);
        if !facts.take_news() || is_hopeless {
            return lowered.and_then(|lowered| ir::verify(&lowered.kernel).map(|()| lowered));
        }
    }
    Err(Diagnostic::error(
        Code::Limit,
        span,
        format!("the pointers of `{name}` are handed on too many times to follow"),
    )
    .help("pass indices around in place of pointers"))
}

pub(super) fn too_large(span: Span) -> Diagnostic {
    let message =
        format!("with its functions inlined, the kernel has more than {} operations", limits::C_KERNEL_OPERATIONS);
    Diagnostic::error(Code::Limit, span, message).help("call a function in a loop, rather than many times over")
}

impl Lowerer<'_> {
    fn error(&self, code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(code, self.builder.span, message)
    }

    fn mistyped(&self, message: impl Into<String>) -> Diagnostic {
        self.error(Code::Type, message)
    }

    fn unsupported(&self, message: impl Into<String>, help: &str) -> Diagnostic {
        self.error(Code::Unsupported, message).help(help)
    }

    /// Lowers one node. Code with no span of its own is blamed on what uses it.
    fn at<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.builder.span;
        self.builder.span = span.or(outer);
        self.descend()?;
        let lowered = lower(self);
        (self.builder.span, self.depth) = (outer, self.depth - 1);
        lowered
    }

    fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > limits::C_INLINED_NESTING {
            let message =
                format!("with its functions inlined, this code is nested more than {} deep", limits::C_INLINED_NESTING);
            return Err(self.error(Code::Limit, message).help("use fewer layers of functions"));
        }
        self.spend(1)
    }

    fn spend(&mut self, operations: usize) -> Result<()> {
        self.work += operations;
        if self.work > limits::C_KERNEL_OPERATIONS { Err(too_large(self.builder.span)) } else { Ok(()) }
    }

    /// The statements that `lower` makes, apart from the current block.
    fn apart<T>(&mut self, lower: impl FnOnce(&mut Self) -> Result<T>) -> Result<(Block, T)> {
        let outer = self.builder.begin();
        let lowered = lower(self);
        let block = self.builder.end(outer);
        Ok((block, lowered?))
    }

    fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.scopes.push(Scope::default());
        let lowered = lower(self);
        for id in self.scopes.pop().unwrap_or_default().objects {
            self.forget_values(id);
        }
        lowered
    }

    /// Innermost first.
    fn visible_scopes(&self) -> impl Iterator<Item = &Scope> {
        let file = self.scopes.first().filter(|_| !self.frame.is_library);
        self.scopes.iter().skip(self.frame.first_scope).rev().chain(file)
    }

    fn find(&self, name: &str) -> Option<&Binding> {
        self.visible_scopes().find_map(|scope| scope.names.get(name)).map(|(binding, _)| binding)
    }

    fn bind(&mut self, name: &Name, binding: Binding) -> Result<()> {
        let is_type = matches!(binding, Binding::Type(_));
        match self.scopes.last_mut().and_then(|scope| scope.names.insert(name.text.clone(), (binding, name.span))) {
            None => Ok(()),
            Some((Binding::Type(_), _)) if is_type || self.sources.unit.is_cuda => Ok(()),
            Some((_, first)) => {
                let error =
                    Diagnostic::error(Code::Name, name.span, format!("`{}` is declared twice in one block", name.text));
                Err(error
                    .at(self.builder.span)
                    .label(first, "first here")
                    .help("leave out the type to assign to it, or choose another name"))
            }
        }
    }

    /// Ends the launch with an error if `condition` holds. Each `{}` of `message` is one of `values`.
    fn trap_if(&mut self, condition: Value, code: Code, message: String, values: &[Value], help: &str) {
        if self.builder.constant_of(condition).is_none_or(|holds| holds.is_true()) {
            let trap = Trap { code, message, values: values.to_vec(), help: Some(help.into()) };
            self.builder.when(condition, |builder| builder.push(Action::Trap(Rc::new(trap))));
        }
    }

    fn trap(&mut self, code: Code, message: String, help: &str) {
        let always = self.builder.constant(true);
        self.trap_if(always, code, message, &[], help);
    }

    fn integer_of(&self, value: Value) -> Option<i128> {
        self.builder.constant_of(value)?.to_integer()
    }
}

impl Drop for Lowerer<'_> {
    /// A struct that points to itself would never be freed.
    fn drop(&mut self) {
        self.records.iter().for_each(|record| drop(record.layout.take()));
    }
}
