//! Compiles `match`. Helpers in `builtins.py` take a subject apart: each gives a sequence of parts, or `None`.

use super::compiler::{Compiler, Jump};
use super::{Op, Variable};
use crate::host::Value;
use crate::source::Result;
use crate::syntax::{CompareOperator, Expr, ExprKind, MatchCase, Pattern};

impl Compiler {
    pub fn match_statement(&mut self, subject: &Expr, cases: &[MatchCase]) -> Result<()> {
        self.span = subject.span;
        self.expression(subject)?;
        let subject = self.stash();
        let mut ends = Vec::new();
        for case in cases {
            let mut failed = self.pattern(&case.pattern, subject)?;
            if let Some(guard) = &case.guard {
                failed.extend(self.branch(guard, false)?);
            }
            self.block(&case.body)?;
            ends.push(self.jump(Op::Jump));
            self.land(failed);
        }
        self.land(ends);
        Ok(())
    }

    /// Gives the jumps that are taken if the subject does not match.
    fn pattern(&mut self, pattern: &Pattern, subject: Variable) -> Result<Vec<Jump>> {
        match pattern {
            Pattern::Value(value) => {
                self.emit(Op::Load(subject));
                self.expression(value)?;
                let is_singleton = matches!(value.kind, ExprKind::None | ExprKind::Bool(_));
                self.emit(Op::Compare(if is_singleton { CompareOperator::Is } else { CompareOperator::Equal }));
                Ok(vec![self.jump_if(false)])
            }
            Pattern::Capture { pattern, name } => {
                let failed = pattern.as_ref().map(|inner| self.pattern(inner, subject)).transpose()?;
                if let Some(name) = name {
                    self.emit(Op::Load(subject));
                    self.store(&name.name);
                }
                Ok(failed.unwrap_or_default())
            }
            Pattern::Or(alternatives) => {
                let mut matched = Vec::new();
                for alternative in alternatives {
                    let failed = self.pattern(alternative, subject)?;
                    matched.push(self.jump(Op::Jump));
                    self.land(failed);
                }
                let failed = self.jump(Op::Jump);
                self.land(matched);
                Ok(vec![failed])
            }
            Pattern::Sequence { items, star } => {
                self.import("builtins._match_sequence");
                self.constant(items.len());
                self.constant(*star);
                self.parts(2, subject, items)
            }
            Pattern::Mapping(entries) => {
                self.import("builtins._match_mapping");
                entries.iter().try_for_each(|(key, _)| self.expression(key))?;
                self.emit(Op::Tuple(entries.len() as u32));
                self.parts(1, subject, entries.iter().map(|(_, pattern)| pattern))
            }
            Pattern::Class { class, positional, keywords } => {
                self.import("builtins._match_class");
                self.expression(class)?;
                self.constant(positional.len());
                self.constant(Value::tuple(keywords.iter().map(|(name, _)| name.clone())));
                self.parts(3, subject, positional.iter().chain(keywords.iter().map(|(_, pattern)| pattern)))
            }
        }
    }

    /// Calls the helper on the stack with its `arguments` and the subject, and matches each part that it gives.
    fn parts<'a>(
        &mut self,
        arguments: usize,
        subject: Variable,
        patterns: impl IntoIterator<Item = &'a Pattern>,
    ) -> Result<Vec<Jump>> {
        self.emit(Op::Load(subject));
        self.call_with(arguments + 1);
        let parts = self.stash();
        self.emit(Op::Load(parts));
        self.constant(Value::None);
        self.emit(Op::Compare(CompareOperator::Is));
        let mut failed = vec![self.jump_if(true)];
        for (index, pattern) in patterns.into_iter().enumerate() {
            self.emit(Op::Load(parts));
            self.constant(index);
            self.emit(Op::Item);
            let part = self.stash();
            failed.extend(self.pattern(pattern, part)?);
        }
        Ok(failed)
    }
}
