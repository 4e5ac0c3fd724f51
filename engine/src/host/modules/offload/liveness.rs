//! Whether a function can read the value that one of its loops leaves in a variable.

use std::slice::from_ref;

use super::loop_variables::mentions;
use crate::front::python::walk;
use crate::source::Span;
use crate::syntax::{Expr, ExprKind, Name, Stmt, StmtKind, walk_expressions};

/// The error is a place that may read the variable. Otherwise, whether every path assigns it.
type Flow = Result<bool, Span>;

/// A place that may read `name` after `parallel` has run, with no assignment between.
pub fn next_read(function: &[Stmt], parallel: &Stmt, name: &Name) -> Option<Span> {
    let search = Search { parallel, name };
    search.inner_functions(function).and_then(|()| search.after(function)).err()
}

struct Search<'a> {
    parallel: &'a Stmt,
    name: &'a Name,
}

fn encloses(outer: Span, inner: Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

impl Search<'_> {
    /// They may be called at any time.
    fn inner_functions(&self, function: &[Stmt]) -> Result<(), Span> {
        let definitions = walk::statements(function).filter(|it| matches!(it.kind, StmtKind::FunctionDef(_)));
        let mut spans: Vec<Span> = definitions.map(|definition| definition.span).collect();
        walk_expressions(function, &mut |it| spans.extend(matches!(it.kind, ExprKind::Lambda(..)).then_some(it.span)));
        spans.retain(|&span| !encloses(self.parallel.span, span));
        self.mention(function, |place| spans.iter().any(|&span| encloses(span, place)))
    }

    fn mention(&self, body: &[Stmt], counts: impl Fn(Span) -> bool) -> Result<(), Span> {
        mentions(body)
            .into_iter()
            .find(|&(name, span)| name == self.name && counts(span))
            .map_or(Ok(()), |(_, span)| Err(span))
    }

    /// From the parallel loop to the end of a block that holds it.
    fn after(&self, block: &[Stmt]) -> Flow {
        let Some(at) = block.iter().position(|it| encloses(it.span, self.parallel.span)) else { return Ok(false) };
        let holder = &block[at];
        let is_assigned = match &holder.kind {
            StmtKind::For { orelse, .. } if std::ptr::eq(holder, self.parallel) => self.block(orelse)?,
            StmtKind::If { body, orelse, .. } => self.after(body)? || self.after(orelse)?,
            StmtKind::With { body, .. } => self.after(body)?,
            // What stands above it runs again.
            StmtKind::For { body, orelse, .. } | StmtKind::While { body, orelse, .. } => {
                self.after(body)? || self.after(orelse)? || self.statement(holder)?
            }
            _ => self.statement(holder)?,
        };
        Ok(is_assigned || !jumps(holder) & self.block(&block[at + 1..])?)
    }

    fn block(&self, block: &[Stmt]) -> Flow {
        for (at, statement) in block.iter().enumerate() {
            if self.statement(statement)? {
                return Ok(!block[..at].iter().any(jumps));
            }
        }
        Ok(false)
    }

    fn statement(&self, statement: &Stmt) -> Flow {
        let reads = |part: &Expr| self.mention(from_ref(statement), |place| encloses(part.span, place));
        let binds = walk::bound_by(statement).contains(&self.name);
        match &statement.kind {
            StmtKind::Assign { value, .. } if binds => reads(value).map(|()| true),
            StmtKind::If { test, body, orelse } => {
                reads(test).and_then(|()| Ok(self.block(body)? & self.block(orelse)?))
            }
            StmtKind::While { test: head, body, orelse } | StmtKind::For { iter: head, body, orelse, .. } => {
                reads(head)?;
                if !binds && !std::ptr::eq(statement, self.parallel) {
                    self.block(body)?;
                }
                self.block(orelse).map(|_| false)
            }
            StmtKind::With { body, .. } => {
                let start = body.first().map_or(statement.span.end, |first| first.span.start);
                self.mention(from_ref(statement), |place| place.start < start)?;
                self.block(body)
            }
            _ => self.mention(from_ref(statement), |_| true).map(|()| false),
        }
    }
}

/// Whether it may skip what follows it.
fn jumps(statement: &Stmt) -> bool {
    let is_loop = matches!(statement.kind, StmtKind::For { .. } | StmtKind::While { .. });
    !is_loop && walk::statements(from_ref(statement)).any(|it| matches!(it.kind, StmtKind::Break | StmtKind::Continue))
}
