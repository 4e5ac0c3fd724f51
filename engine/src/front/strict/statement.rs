//! Statements, and the variables that run-time control flow needs.

use super::item::Item;
use super::{Local, Scope, fault};
use crate::ir::{Action, Block, Variable};
use crate::scalar::DType;
use crate::source::Result;
use crate::syntax::{Expr, ExprKind, Name, Stmt, StmtKind};

impl Scope<'_> {
    /// Gives the result of a `return` that is reached whatever the run-time values are.
    pub(super) fn block(&mut self, block: &[Stmt]) -> Result<Option<Item>> {
        for statement in block {
            if let Some(result) = self.statement(statement)? {
                return Ok(Some(result));
            }
        }
        Ok(None)
    }

    fn statement(&mut self, statement: &Stmt) -> Result<Option<Item>> {
        match &statement.kind {
            StmtKind::Expr(Expr { kind: ExprKind::Str(_), .. }) => {}
            StmtKind::Assign { targets, value } => {
                let item = self.expression(value)?;
                targets.iter().try_for_each(|target| self.assign(target, &item))?;
            }
            StmtKind::AugAssign { target, op, value } => {
                let old = self.expression(target)?;
                let new = self.binary(*op, &old, value)?;
                self.assign(target, &new)?;
            }
            StmtKind::Return(Some(value)) => return self.leave(value).map(Some),
            StmtKind::If { test, body, orelse } => match self.expression(test)? {
                Item::Bool(holds) => return self.block(if holds { body } else { orelse }),
                test => self.branch(&test, body, orelse)?,
            },
            StmtKind::While { test, body, orelse } if orelse.is_empty() => self.repeat(test, body)?,
            StmtKind::For { target, iter, body, orelse } if orelse.is_empty() => {
                for item in self.expression(iter)?.items()? {
                    self.assign(target, item)?;
                    if let Some(result) = self.block(body)? {
                        return Ok(Some(result));
                    }
                }
            }
            _ => return Err(fault("this kind of statement is not in the strict subset")),
        }
        Ok(None)
    }

    fn assign(&mut self, target: &Expr, item: &Item) -> Result<()> {
        match &target.kind {
            ExprKind::Name(name) => {
                if let Some(&Local::Variable(variable)) = self.locals.get(name) {
                    let value = item.typed(self.builder, self.builder.function.variables[variable].dtype)?;
                    self.builder.assign(variable, value);
                    return Ok(());
                }
                if let Item::Value(value) = *item {
                    self.builder.named(value, name);
                }
                self.locals.insert(name.clone(), Local::Item(item.clone()));
                Ok(())
            }
            ExprKind::Tuple(targets) if targets.len() == item.items()?.len() => {
                targets.iter().zip(item.items()?).try_for_each(|(target, item)| self.assign(target, item))
            }
            _ => Err(fault("a target is a name, or a tuple of the value's length")),
        }
    }

    fn leave(&mut self, value: &Expr) -> Result<Item> {
        let (item, declared) = (self.expression(value)?, self.result.clone());
        if item.flattened().len() != declared.flattened().len() {
            return Err(fault("a `return` has the wrong number of values"));
        }
        let values = item.flattened().iter().zip(declared.flattened());
        let values =
            values.map(|(item, dtype)| item.typed(self.builder, dtype.dtype()?)).collect::<Result<Vec<_>>>()?;
        let result = super::call::gather(&values);
        if !self.is_inline {
            self.builder.push(Action::Return(values));
        } else if self.depth > 0 {
            return Err(fault("an inline function cannot return from a run-time branch"));
        }
        Ok(result)
    }

    fn branch(&mut self, test: &Item, body: &[Stmt], orelse: &[Stmt]) -> Result<()> {
        let condition = test.typed(self.builder, DType::Bool)?;
        let opened = self.open_variables(&[body, orelse])?;
        let accept = self.nested(|scope| scope.block(body).map(drop))?;
        let reject = self.nested(|scope| scope.block(orelse).map(drop))?;
        self.builder.push(Action::If { condition, accept, reject });
        self.close_variables(opened);
        Ok(())
    }

    fn repeat(&mut self, test: &Expr, body: &[Stmt]) -> Result<()> {
        let opened = self.open_variables(&[body])?;
        let label = self.builder.label();
        let body = self.nested(|scope| {
            let goes_on = scope.expression(test)?.typed(scope.builder, DType::Bool)?;
            let ends = scope.builder.not(goes_on);
            scope.builder.when(ends, |builder| builder.push(Action::Break(label)));
            scope.block(body).map(drop)
        })?;
        self.builder.push(Action::Loop { label, body, continuing: vec![] });
        self.close_variables(opened);
        Ok(())
    }

    fn nested(&mut self, build: impl FnOnce(&mut Self) -> Result<()>) -> Result<Block> {
        let (outer, locals) = (self.builder.begin(), self.locals.clone());
        self.depth += 1;
        build(self)?;
        self.depth -= 1;
        self.locals = locals;
        Ok(self.builder.end(outer))
    }

    /// Moves into variables the existing names that `blocks` assign.
    fn open_variables(&mut self, blocks: &[&[Stmt]]) -> Result<Vec<(Name, Variable)>> {
        let mut names = vec![];
        blocks.iter().for_each(|block| assigned_names(block, &mut names));
        let mut opened = vec![];
        for name in names {
            if let Some(Local::Item(item)) = self.locals.get(&name) {
                let value = item.value()?;
                let variable = self.builder.temporary(&name, self.builder.dtype(value));
                self.builder.assign(variable, value);
                self.locals.insert(name.clone(), Local::Variable(variable));
                opened.push((name, variable));
            }
        }
        Ok(opened)
    }

    fn close_variables(&mut self, opened: Vec<(Name, Variable)>) {
        for (name, variable) in opened {
            self.locals.insert(name, Local::Item(Item::Value(self.builder.get(variable))));
        }
    }
}

fn assigned_names(block: &[Stmt], names: &mut Vec<Name>) {
    for statement in block {
        match &statement.kind {
            StmtKind::Assign { targets, .. } => targets.iter().for_each(|target| target_names(target, names)),
            StmtKind::AugAssign { target, .. } => target_names(target, names),
            StmtKind::If { body, orelse, .. }
            | StmtKind::While { body, orelse, .. }
            | StmtKind::For { body, orelse, .. } => {
                assigned_names(body, names);
                assigned_names(orelse, names);
            }
            _ => {}
        }
    }
}

fn target_names(target: &Expr, names: &mut Vec<Name>) {
    match &target.kind {
        ExprKind::Name(name) => names.push(name.clone()),
        ExprKind::Tuple(targets) => targets.iter().for_each(|target| target_names(target, names)),
        _ => {}
    }
}
