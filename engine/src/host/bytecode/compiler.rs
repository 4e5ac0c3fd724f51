//! The compiler's state: emitting ops, patching jumps, and finding where each name lives.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{NameSlot, Op, Program, ProgramKind, Variable};
use crate::host::Value;
use crate::host::value::hash_str;
use crate::source::{Result, Span};
use crate::syntax::{Expr, Module, Name, Scope};

pub fn compile_module(module: &Module) -> Result<Rc<Program>> {
    let mut compiler = Compiler::new();
    compiler.block(&module.body)?;
    compiler.constant(Value::None);
    compiler.emit(Op::Return);
    Ok(Rc::new(compiler.unit.program))
}

pub fn compile_expression(expression: &Expr) -> Result<Rc<Program>> {
    let mut compiler = Compiler::new();
    compiler.expression(expression)?;
    compiler.emit(Op::Return);
    Ok(Rc::new(compiler.unit.program))
}

/// The position of a jump whose target is not known yet.
#[must_use]
pub struct Jump(usize);

/// What `break`, `continue` and `return` must undo on their way out.
#[derive(Clone, Copy)]
pub enum Construct {
    Loop {
        start: u32,
        has_iterator: bool,
    },
    /// A `try` body, a handler or a `finally` body.
    Block,
    /// Whatever a `finally` protects.
    Protected,
    With {
        exit: Variable,
    },
}

/// A program under construction.
#[derive(Default)]
pub struct Unit {
    pub program: Program,
    pub constructs: Vec<Construct>,
    /// For each open loop, its `break` jumps.
    pub breaks: Vec<Vec<Jump>>,
    variables: FxHashMap<Name, Variable>,
    /// The cells that inner programs may take, by name.
    cells: FxHashMap<Name, u32>,
    globals: FxHashSet<Name>,
    names: FxHashMap<Name, u32>,
}

impl Unit {
    fn name(&mut self, name: &Name) -> u32 {
        *self.names.entry(name.clone()).or_insert_with(|| {
            self.program.names.push(NameSlot { name: name.clone(), hash: hash_str(name), position: 0.into() });
            self.program.names.len() as u32 - 1
        })
    }

    fn local(&mut self, name: Name) -> u32 {
        self.program.locals.push(name);
        self.program.locals.len() as u32 - 1
    }

    /// The cell called `name`, taken from the units around this one if need be.
    fn cell(&mut self, outer: &mut [Unit], name: &Name) -> Option<u32> {
        if self.globals.contains(name) {
            return None;
        }
        if let Some(index) = self.cells.get(name) {
            return Some(*index);
        }
        let (parent, outer) = outer.split_last_mut()?;
        self.program.enclosing.push((name.clone(), parent.cell(outer, name)?));
        let index = (self.program.own_cells.len() + self.program.enclosing.len() - 1) as u32;
        self.cells.insert(name.clone(), index);
        Some(index)
    }
}

pub struct Compiler {
    pub unit: Unit,
    outer: Vec<Unit>,
    /// Given to the ops that are emitted now.
    pub span: Span,
}

impl Compiler {
    fn new() -> Self {
        let program = Program { name: "<module>".into(), ..Program::default() };
        Self { unit: Unit { program, ..Unit::default() }, outer: Vec::new(), span: Span::NONE }
    }

    /// Compiles an inner program, whose first locals are `inputs`, and gives its index among the children.
    pub fn child(
        &mut self,
        mut program: Program,
        inputs: &[Name],
        scope: &Scope,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<u32> {
        let parent = &self.unit.program;
        program.is_generator = scope.is_generator;
        program.qualified_name = match parent.kind {
            ProgramKind::Module => program.name.clone(),
            ProgramKind::Function(_) => format!("{}.<locals>.{}", parent.qualified_name, program.name).into(),
            ProgramKind::Class | ProgramKind::Comprehension => {
                format!("{}.{}", parent.qualified_name, program.name).into()
            }
        };
        let is_class = matches!(program.kind, ProgramKind::Class);
        let mut unit = Unit { program, globals: scope.globals.iter().cloned().collect(), ..Unit::default() };
        let slots: FxHashMap<&Name, u32> = inputs.iter().map(|name| (name, unit.local(name.clone()))).collect();
        for (index, name) in scope.captured.iter().enumerate() {
            unit.program.own_cells.push((name.clone(), slots.get(name).copied()));
            unit.cells.insert(name.clone(), index as u32);
        }
        for name in &scope.locals {
            let variable = match unit.cells.get(name) {
                _ if is_class => Variable::ClassAttribute(unit.name(name)),
                Some(index) => Variable::Cell(*index),
                None => Variable::Local(slots.get(name).copied().unwrap_or_else(|| unit.local(name.clone()))),
            };
            unit.variables.insert(name.clone(), variable);
        }
        self.outer.push(std::mem::replace(&mut self.unit, unit));
        body(self)?;
        self.emit(Op::Return);
        let unit = std::mem::replace(&mut self.unit, self.outer.pop().unwrap_or_default());
        self.unit.program.children.push(Rc::new(unit.program));
        Ok(self.unit.program.children.len() as u32 - 1)
    }

    pub fn variable(&mut self, name: &Name) -> Variable {
        if let Some(variable) = self.unit.variables.get(name) {
            return *variable;
        }
        self.unit.cell(&mut self.outer, name).map_or_else(|| Variable::Global(self.unit.name(name)), Variable::Cell)
    }

    pub fn name(&mut self, name: &Name) -> u32 {
        self.unit.name(name)
    }

    /// A local that the program cannot name.
    pub fn temporary(&mut self) -> Variable {
        Variable::Local(self.unit.local("".into()))
    }

    pub fn emit(&mut self, op: Op) {
        self.unit.program.ops.push(op);
        self.unit.program.spans.push(self.span);
    }

    pub fn emit_all(&mut self, ops: impl IntoIterator<Item = Op>) {
        ops.into_iter().for_each(|op| self.emit(op));
    }

    pub fn constant(&mut self, value: impl Into<Value>) {
        self.emit(Op::Constant(self.unit.program.constants.len() as u32));
        self.unit.program.constants.push(value.into());
    }

    /// Pushes a module, or a member of one.
    pub fn import(&mut self, path: &str) {
        let name = self.name(&path.into());
        self.emit(Op::Import(name));
    }

    pub fn store(&mut self, name: &Name) {
        let variable = self.variable(name);
        self.emit(Op::Store(variable));
    }

    /// Pops into a new temporary.
    pub fn stash(&mut self) -> Variable {
        let temporary = self.temporary();
        self.emit(Op::Store(temporary));
        temporary
    }

    pub fn here(&self) -> u32 {
        self.unit.program.ops.len() as u32
    }

    /// Emits a jumping op, whose target [`Self::land`] fills in.
    pub fn jump(&mut self, op: impl FnOnce(u32) -> Op) -> Jump {
        self.emit(op(0));
        Jump(self.unit.program.ops.len() - 1)
    }

    pub fn jump_if(&mut self, condition: bool) -> Jump {
        self.jump(|target| Op::JumpIf(condition, target))
    }

    pub fn land(&mut self, jumps: impl IntoIterator<Item = Jump>) {
        let here = self.here();
        for Jump(position) in jumps {
            if let Op::Jump(target)
            | Op::JumpIf(_, target)
            | Op::Next(target)
            | Op::Try(target)
            | Op::Except(target)
            | Op::Delegate { exit: target, .. } = &mut self.unit.program.ops[position]
            {
                *target = here;
            }
        }
    }

    pub fn at<T>(&mut self, span: Span, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.span, span);
        let result = compile(self);
        self.span = outer;
        result
    }
}
