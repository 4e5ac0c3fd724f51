//! One function's statements.

use naga::{Expression, Handle, LocalVariable, Span, Statement, Type};
use rustc_hash::FxHashMap;

use super::globals::Globals;
use crate::ir::*;
use crate::source::{Diagnostic, Result};

pub(super) type Expr = Handle<Expression>;

/// An expression this deep gets a name, for people and for parsers with a nesting limit.
const DEEPEST: u8 = 8;

pub(super) struct Writer<'a, 'b> {
    pub globals: &'a mut Globals<'b>,
    pub source: &'a Function,
    pub out: naga::Function,
    /// Each value's expression, and its depth when written out.
    values: Table<ValueInfo, Option<(Expr, u8)>>,
    deserves_name: Table<ValueInfo, bool>,
    variables: FxHashMap<Variable, Expr>,
    pub private_arrays: FxHashMap<MemoryId, Expr>,
    pub ids: FxHashMap<GridValue, Expr>,
}

impl<'a, 'b> Writer<'a, 'b> {
    pub fn write(globals: &'a mut Globals<'b>, source: &'a Function, name: &str) -> Result<naga::Function> {
        let result = globals.result_type(&source.results).map(|ty| naga::FunctionResult { ty, binding: None });
        let mut writer = Writer {
            globals,
            source,
            out: naga::Function { name: Some(name.to_owned()), result, ..naga::Function::default() },
            values: source.values.map(|_| None),
            deserves_name: deserving_names(source),
            variables: FxHashMap::default(),
            private_arrays: FxHashMap::default(),
            ids: FxHashMap::default(),
        };
        for &parameter in &source.parameters {
            let ty = writer.globals.scalar_type(source.dtype(parameter));
            let argument = writer.argument(source.values[parameter].name.as_deref().unwrap_or("argument"), ty, None);
            writer.values[parameter] = Some((argument, 0));
        }
        writer.out.body = writer.block(&source.body)?;
        Ok(writer.out)
    }

    pub fn push(&mut self, statement: Statement) {
        self.out.body.push(statement, Span::UNDEFINED);
    }

    /// An expression that needs no `Emit`, or that a statement gives its value.
    pub fn declare(&mut self, expression: Expression) -> Expr {
        self.out.expressions.append(expression, Span::UNDEFINED)
    }

    pub fn emit(&mut self, expression: Expression) -> Expr {
        let handle = self.declare(expression);
        self.push(Statement::Emit(naga::Range::new_from_bounds(handle, handle)));
        handle
    }

    pub fn name(&mut self, expression: Expr, name: &str) -> Expr {
        if !self.out.expressions[expression].needs_pre_emit() {
            self.out.named_expressions.insert(expression, name.to_owned());
        }
        expression
    }

    pub fn argument(&mut self, name: &str, ty: Handle<Type>, binding: Option<naga::Binding>) -> Expr {
        self.out.arguments.push(naga::FunctionArgument { name: Some(name.to_owned()), ty, binding });
        self.declare(Expression::FunctionArgument(self.out.arguments.len() as u32 - 1))
    }

    /// A pointer to a new variable, which starts as zero.
    pub fn local(&mut self, name: &str, ty: Handle<Type>) -> Expr {
        let variable = LocalVariable { name: Some(name.to_owned()), ty, init: None };
        let variable = self.out.local_variables.append(variable, Span::UNDEFINED);
        self.declare(Expression::LocalVariable(variable))
    }

    pub fn variable(&mut self, variable: Variable) -> Expr {
        if let Some(&pointer) = self.variables.get(&variable) {
            return pointer;
        }
        let info = &self.source.variables[variable];
        let ty = self.globals.scalar_type(info.dtype);
        let pointer = self.local(&info.name, ty);
        self.variables.insert(variable, pointer);
        pointer
    }

    pub fn value(&mut self, value: Value) -> Result<Expr> {
        match (self.source.constant(value), self.values[value]) {
            (Some(bits), _) => Ok(self.constant(self.source.dtype(value), bits)),
            (None, Some((expression, _))) => Ok(expression),
            (None, None) => Err(Diagnostic::internal(format!("`{}` reads a value too early", self.source.name))),
        }
    }

    fn values(&mut self, values: &[Value]) -> Result<Vec<Expr>> {
        values.iter().map(|&value| self.value(value)).collect()
    }

    fn define(&mut self, value: Value, expression: Expr, depth: u8) {
        let name = self.source.values[value].name.as_deref().filter(|_| self.deserves_name[value]);
        let name = name.or((depth >= DEEPEST).then_some("part"));
        if let Some(name) = name {
            self.name(expression, name);
        }
        self.values[value] = Some((expression, if name.is_some() { 0 } else { depth }));
    }

    /// The block that `build` makes.
    pub fn nested(&mut self, build: impl FnOnce(&mut Self) -> Result<()>) -> Result<naga::Block> {
        let outer = std::mem::take(&mut self.out.body);
        build(self)?;
        Ok(std::mem::replace(&mut self.out.body, outer))
    }

    fn block(&mut self, block: &Block) -> Result<naga::Block> {
        self.nested(|writer| {
            for statement in block {
                writer.statement(&statement.action).map_err(|error| error.at(statement.span))?;
                // naga refuses whatever follows a jump.
                if statement.action.diverts() {
                    break;
                }
            }
            Ok(())
        })
    }

    fn statement(&mut self, action: &Action) -> Result<()> {
        let statement = match action {
            Action::Let(value, op) => {
                let mut depth = 0;
                op.operands(&mut |operand| depth = depth.max(self.values[operand].map_or(0, |(_, depth)| depth)));
                let expression = self.operation(op, self.source.dtype(*value))?;
                self.define(*value, expression, if op.is_pure() { depth + 1 } else { 0 });
                return Ok(());
            }
            Action::Call { function, arguments, results } => {
                let (function, arguments) = (self.globals.function(function)?, self.values(arguments)?);
                let result = (!results.is_empty()).then(|| self.declare(Expression::CallResult(function)));
                self.push(Statement::Call { function, arguments, result });
                let Some(base) = result else { return Ok(()) };
                for (&value, index) in results.iter().zip(0..) {
                    let part =
                        if results.len() == 1 { base } else { self.emit(Expression::AccessIndex { base, index }) };
                    self.define(value, part, 0);
                }
                return Ok(());
            }
            Action::Assign(variable, value) => {
                Statement::Store { pointer: self.variable(*variable), value: self.value(*value)? }
            }
            Action::Store(access, value) => {
                Statement::Store { pointer: self.cell(access)?, value: self.value(*value)? }
            }
            Action::If { condition, accept, reject } => Statement::If {
                condition: self.value(*condition)?,
                accept: self.block(accept)?,
                reject: self.block(reject)?,
            },
            Action::Loop { body, continuing, .. } => {
                Statement::Loop { body: self.block(body)?, continuing: self.block(continuing)?, break_if: None }
            }
            Action::Break(_) => Statement::Break,
            Action::Continue(_) => Statement::Continue,
            Action::Return(values) => {
                let components = self.values(values)?;
                let value = match &self.out.result {
                    Some(result) if components.len() > 1 => {
                        Some(self.emit(Expression::Compose { ty: result.ty, components }))
                    }
                    _ => components.first().copied(),
                };
                Statement::Return { value }
            }
            Action::Sync(Sync::Barrier) => self.barrier(),
            Action::Sync(Sync::Fence) => Statement::MemoryBarrier(naga::Barrier::STORAGE | naga::Barrier::WORK_GROUP),
            Action::For { .. }
            | Action::Scope { .. }
            | Action::Trap(_)
            | Action::Print(_)
            | Action::Sync(Sync::Warp(_) | Sync::Grid) => return Err(not_target()),
        };
        self.push(statement);
        Ok(())
    }
}

/// A uniform has its own name, and a value that is only assigned needs none.
fn deserving_names(function: &Function) -> Table<ValueInfo, bool> {
    let (mut read, mut uniforms) = (function.values.map(|_| false), vec![]);
    walk(&function.body, &mut |statement| match &statement.action {
        Action::Let(value, Op::Input(Input::Argument { .. })) => uniforms.push(*value),
        Action::Assign(..) => {}
        action => action.operands(&mut |value| read[value] = true),
    });
    uniforms.into_iter().for_each(|uniform| read[uniform] = false);
    read
}

pub(super) fn not_target() -> Diagnostic {
    Diagnostic::internal("an operation that no GPU has reached the shader")
}
