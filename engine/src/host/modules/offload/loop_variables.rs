//! What the body of a `prange` loop does with its function's variables, and whether its rounds are independent.

use super::liveness::next_read;
use crate::array::ufunc::Ufunc;
use crate::front::python::walk;
use crate::sorting::Arrange;
use crate::source::{Code, Diagnostic, Result, Span};
use crate::syntax::{BinaryOperator, Expr, ExprKind, FunctionDef, Name, Stmt, StmtKind, walk_expressions};

pub struct ParallelLoop<'a> {
    function: &'a FunctionDef,
    statement: &'a Stmt,
    pub target: &'a Expr,
    pub body: &'a [Stmt],
}

#[derive(Default)]
pub struct LoopVariables {
    /// Those that each round has for itself.
    pub private: Vec<Name>,
    pub reductions: Vec<(Name, Ufunc)>,
}

fn name_of(expression: &Expr) -> Option<&Name> {
    if let ExprKind::Name(name) = &expression.kind { Some(name) } else { None }
}

/// Each place in `body` where a variable is named.
pub fn mentions(body: &[Stmt]) -> Vec<(&Name, Span)> {
    let mut found = Vec::new();
    walk_expressions(body, &mut |expression| found.extend(name_of(expression).map(|name| (name, expression.span))));
    found
}

/// The operation by which a statement folds something into `name`, and how often it has to name it for that.
fn folding(statement: &Stmt, name: &Name) -> Option<(Ufunc, usize)> {
    let operation = |op: &BinaryOperator| match op {
        BinaryOperator::Add | BinaryOperator::Subtract => Some(Ufunc::Add),
        BinaryOperator::Multiply => Some(Ufunc::Multiply),
        BinaryOperator::BitOr => Some(Ufunc::BitwiseOr),
        BinaryOperator::BitAnd => Some(Ufunc::BitwiseAnd),
        BinaryOperator::BitXor => Some(Ufunc::BitwiseXor),
        _ => None,
    };
    let is_it = |expression: &Expr| name_of(expression) == Some(name);
    match &statement.kind {
        StmtKind::AugAssign { op, .. } => Some((operation(op)?, 1)),
        StmtKind::Assign { targets, value } if matches!(&targets[..], [target] if is_it(target)) => match &value.kind {
            ExprKind::Binary { op, left, right } if is_it(left) || is_it(right) && *op != BinaryOperator::Subtract => {
                Some((operation(op)?, 2))
            }
            ExprKind::Call { function, arguments } if arguments.iter().any(|argument| is_it(argument.value())) => {
                match &**name_of(function)? {
                    "min" => Some((Ufunc::Minimum, 2)),
                    "max" => Some((Ufunc::Maximum, 2)),
                    _ => None,
                }
            }
            _ => None,
        },
        _ => None,
    }
}

/// A `break` of this very loop, or any `return`.
fn early_exit(body: &[Stmt], is_inner: bool) -> Option<Span> {
    body.iter().find_map(|statement| match &statement.kind {
        StmtKind::Return(_) => Some(statement.span),
        StmtKind::Break if !is_inner => Some(statement.span),
        StmtKind::If { body, orelse, .. } => early_exit(body, is_inner).or_else(|| early_exit(orelse, is_inner)),
        StmtKind::For { body, orelse, .. } | StmtKind::While { body, orelse, .. } => {
            early_exit(body, true).or_else(|| early_exit(orelse, is_inner))
        }
        _ => None,
    })
}

impl<'a> ParallelLoop<'a> {
    /// The `for` statement that runs over the expression at `span`.
    pub fn at(function: &'a FunctionDef, span: Span) -> Option<Self> {
        walk::statements(&function.body).find_map(|statement| match &statement.kind {
            StmtKind::For { target, iter, body, .. } if iter.span == span => {
                Some(Self { function, statement, target, body })
            }
            _ => None,
        })
    }

    pub fn names_read(&self) -> Vec<&'a Name> {
        let mut names: Vec<_> = mentions(self.body).into_iter().map(|(name, _)| name).collect();
        names.arrange();
        names.dedup();
        names
    }

    /// `is_number` says whether a variable holds a number as the loop starts. The error is why it cannot be parallel.
    pub fn variables(&self, is_number: &dyn Fn(&str) -> bool) -> Result<LoopVariables> {
        let refusal = |span, message: String| Diagnostic::error(Code::Unsupported, span, message);
        if let Some(span) = early_exit(self.body, false) {
            return Err(refusal(span, "rounds that run at once cannot leave the loop".into()));
        }
        let inside = mentions(self.body);
        let mut variables = LoopVariables::default();
        for name in walk::bound_in_loop(self.statement, self.body) {
            let assigning = walk::statements(self.body).filter(|statement| walk::bound_by(statement).contains(&name));
            let folds: Option<Vec<_>> = assigning.map(|statement| folding(statement, name)).collect();
            if let Some(folds @ [(ufunc, _), ..]) = folds.as_deref()
                && is_number(name)
                && folds.iter().all(|(other, _)| other == ufunc)
                && folds.iter().map(|(_, count)| count).sum::<usize>()
                    == inside.iter().filter(|(one, _)| *one == name).count()
            {
                variables.reductions.push((name.clone(), *ufunc));
                continue;
            }
            if let Some(span) = next_read(&self.function.body, self.statement, name) {
                return Err(refusal(
                    span,
                    format!("`{name}` is used after the loop, but each round would have its own"),
                )
                .help("store each round's value in an array, or fold it with `+=`, `*=`, `min` or `max`"));
            }
            variables.private.push(name.clone());
        }
        Ok(variables)
    }
}
