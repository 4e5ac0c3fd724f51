//! Statements, but for loops.

use rustc_hash::FxHashMap;

use super::{Exit, Lowerer};
use crate::front::c::ast::{Expr, Section, Statement, StatementKind};
use crate::front::c::types::{Type, promoted};
use crate::ir::{Action, Block, Value};
use crate::scalar::CompareOp;
use crate::source::{Code, Diagnostic, Result};

impl Lowerer<'_> {
    pub(super) fn statements(&mut self, statements: &[Statement]) -> Result<()> {
        for statement in statements {
            let is_reached = !self.builder.is_diverted();
            let (block, ()) = self.apart(|lowerer| lowerer.statement(statement))?;
            if is_reached {
                self.builder.append(block);
            }
        }
        Ok(())
    }

    pub(super) fn statement(&mut self, statement: &Statement) -> Result<()> {
        self.at(statement.span, |lowerer| match &statement.kind {
            StatementKind::Declaration(declaration) => lowerer.declare(declaration),
            StatementKind::Expression(expression) => lowerer.effects(expression),
            StatementKind::Block(statements) => lowerer.scoped(|lowerer| lowerer.statements(statements)),
            StatementKind::If(condition, accept, reject) => lowerer.branch(condition, accept, reject.as_deref()),
            StatementKind::Loop(parts) => lowerer.scoped(|lowerer| lowerer.repeat(parts)),
            StatementKind::Switch(subject, sections) => lowerer.scoped(|lowerer| lowerer.switch(subject, sections)),
            StatementKind::Break => lowerer.jump(0, "`break` is outside any loop or `switch`"),
            StatementKind::Continue => lowerer.jump(1, "`continue` is outside any loop"),
            StatementKind::Return(value) => lowerer.leave(value.as_ref()),
        })
    }

    /// The body of an `if` or a loop.
    pub(super) fn body(&mut self, statement: &Statement) -> Result<Block> {
        Ok(self.apart(|lowerer| lowerer.scoped(|lowerer| lowerer.statement(statement)))?.0)
    }

    fn branch(&mut self, test: &Expr, accept: &Statement, reject: Option<&Statement>) -> Result<()> {
        let condition = self.condition(test)?;
        let (accept, reject) = (self.body(accept)?, reject.map_or(Ok(vec![]), |reject| self.body(reject))?);
        self.builder.span = test.span.or(self.builder.span);
        self.choose(condition, accept, reject);
        Ok(())
    }

    /// An `If`, or just the branch that is known to be taken.
    pub(super) fn choose(&mut self, condition: Value, accept: Block, reject: Block) {
        match self.integer_of(condition) {
            Some(holds) => self.builder.append(if holds != 0 { accept } else { reject }),
            None => self.builder.push(Action::If { condition, accept, reject }),
        }
    }

    fn jump(&mut self, which: usize, refusal: &str) -> Result<()> {
        let action = self.frame.jumps[which].clone().ok_or_else(|| self.error(Code::Syntax, refusal))?;
        self.builder.push(action);
        Ok(())
    }

    fn leave(&mut self, value: Option<&Expr>) -> Result<()> {
        let exit = self.frame.exit.clone();
        match (value, exit.as_ref().and_then(|exit| exit.result.as_ref())) {
            (Some(value), Some(result)) => {
                let value = self.value_as(value, &result.holds.ty)?;
                self.store(result, &value)?;
            }
            (None, Some(result)) => {
                return Err(self.mistyped(format!("this function must return a value of type `{}`", result.holds.ty)));
            }
            (Some(value), None) if self.value(value)?.ty != Type::Void => {
                let help = if exit.is_some() {
                    "give the function a type in place of `void`"
                } else {
                    "a kernel gives its results by writing to arrays"
                };
                return Err(
                    Diagnostic::error(Code::Type, value.span, "a `void` function cannot return a value").help(help)
                );
            }
            _ => {}
        }
        self.builder.push(exit.map_or(Action::Return(vec![]), |Exit { label, .. }| Action::Break(label)));
        Ok(())
    }

    /// Finds the number of the section to enter, and runs that and each later one until a `break`.
    fn switch(&mut self, subject: &Expr, sections: &[Section]) -> Result<()> {
        let entry = self.entry_section(subject, sections)?;
        let label = self.builder.label();
        let outer = self.frame.jumps[0].replace(Action::Break(label));
        let (body, ()) = self.apart(|lowerer| {
            for (number, section) in sections.iter().enumerate() {
                let is_reached = !lowerer.builder.is_diverted();
                let (accept, ()) = lowerer.apart(|lowerer| lowerer.statements(&section.body))?;
                if is_reached {
                    let has_entered = lowerer.builder.compare_with(CompareOp::Le, entry, number as i64);
                    lowerer.choose(has_entered, accept, vec![]);
                }
                // A later section sees these variables, but not the values of this one's block.
                for id in lowerer.scopes.last().map(|scope| scope.objects.clone()).unwrap_or_default() {
                    lowerer.facts.note_assigned(id);
                }
            }
            Ok(())
        })?;
        self.frame.jumps[0] = outer;
        self.builder.push(Action::Scope { label, body });
        Ok(())
    }

    fn entry_section(&mut self, written: &Expr, sections: &[Section]) -> Result<Value> {
        let subject = self.value(written)?;
        let Some(subject) = subject.as_scalar().filter(|_| subject.ty.is_integer()) else {
            return Err(Diagnostic::error(
                Code::Type,
                written.span,
                format!("`switch` needs an integer, not `{}`", subject.ty),
            ));
        };
        let subject = self.builder.cast(subject, promoted(self.builder.dtype(subject)));
        let fallback = sections.iter().position(|section| section.is_default).unwrap_or(sections.len());
        let (mut entry, mut seen) = (self.builder.constant(fallback as i32), FxHashMap::default());
        for (number, section) in sections.iter().enumerate() {
            for case in &section.cases {
                let value = self.known_integer(case, "a `case`")?;
                if let Some(first) = seen.insert(value, case.span) {
                    return Err(Diagnostic::error(
                        Code::Value,
                        case.span,
                        format!("there is a `case` for {value} already"),
                    )
                    .label(first, "first here"));
                }
                let (matches, here) = (
                    self.builder.compare_with(CompareOp::Eq, subject, value as i64),
                    self.builder.constant(number as i32),
                );
                entry = self.builder.select(matches, here, entry);
            }
        }
        Ok(entry)
    }
}
