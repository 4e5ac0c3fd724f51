//! Questions about syntax that are asked before it is lowered.

use crate::sorting::Arrange;
use crate::syntax::{Expr, ExprKind, FStringPart, Name, Stmt, StmtKind};

/// The blocks directly inside a statement that a kernel may hold.
fn blocks(statement: &Stmt) -> [&[Stmt]; 2] {
    match &statement.kind {
        StmtKind::If { body, orelse, .. }
        | StmtKind::While { body, orelse, .. }
        | StmtKind::For { body, orelse, .. } => [body, orelse],
        StmtKind::With { body, .. } => [body, &[]],
        _ => [&[], &[]],
    }
}

/// Every statement of `body` at any depth, in written order, without entering inner functions.
pub fn statements(body: &[Stmt]) -> impl Iterator<Item = &Stmt> {
    let mut pending: Vec<&Stmt> = body.iter().rev().collect();
    std::iter::from_fn(move || {
        let statement = pending.pop()?;
        pending.extend(blocks(statement).into_iter().flatten().rev());
        Some(statement)
    })
}

/// The expressions of a statement itself, targets included.
fn own_expressions(statement: &Stmt) -> Vec<&Expr> {
    match &statement.kind {
        StmtKind::Expr(value) | StmtKind::If { test: value, .. } | StmtKind::While { test: value, .. } => vec![value],
        StmtKind::Assign { targets, value } => targets.iter().chain([value]).collect(),
        StmtKind::AugAssign { target, value, .. } | StmtKind::For { target, iter: value, .. } => vec![target, value],
        StmtKind::AnnAssign { target, value, .. } => value.iter().chain([target]).collect(),
        StmtKind::Return(value) => value.iter().collect(),
        StmtKind::Assert { test, message } => message.iter().chain([test]).collect(),
        _ => Vec::new(),
    }
}

/// `root` and every expression inside it, without entering lambdas and comprehensions.
pub fn expressions(root: &Expr) -> impl Iterator<Item = &Expr> {
    let mut pending = vec![root];
    std::iter::from_fn(move || {
        let expression = pending.pop()?;
        match &expression.kind {
            ExprKind::Tuple(items) | ExprKind::List(items) | ExprKind::Logical { values: items, .. } => {
                pending.extend(items);
            }
            ExprKind::Attribute { value, .. }
            | ExprKind::Unary { operand: value, .. }
            | ExprKind::Named { value, .. }
            | ExprKind::Starred(value) => pending.push(value),
            ExprKind::Subscript { value: left, index: right } | ExprKind::Binary { left, right, .. } => {
                pending.extend([&**left, right]);
            }
            ExprKind::Slice { start, stop, step } => {
                pending.extend([start, stop, step].into_iter().flat_map(|part| part.as_deref()))
            }
            ExprKind::Call { function, arguments } => {
                pending.extend(arguments.iter().map(|argument| argument.value()).chain([&**function]));
            }
            ExprKind::Compare { first, rest } => pending.extend(rest.iter().map(|(_, right)| right).chain([&**first])),
            ExprKind::Conditional { test, then, otherwise } => pending.extend([&**test, then, otherwise]),
            ExprKind::FString(parts) => pending.extend(parts.iter().filter_map(|part| match part {
                FStringPart::Field { value, .. } => Some(value),
                FStringPart::Text(_) => None,
            })),
            _ => {}
        }
        Some(expression)
    })
}

/// The names that one statement binds, leaving out the blocks inside it.
pub fn bound_by(statement: &Stmt) -> Vec<&Name> {
    let mut names = Vec::new();
    let mut targets: Vec<&Expr> = match &statement.kind {
        StmtKind::Assign { targets, .. } => targets.iter().collect(),
        StmtKind::AugAssign { target, .. } | StmtKind::AnnAssign { target, .. } | StmtKind::For { target, .. } => {
            vec![target]
        }
        StmtKind::FunctionDef(definition) => return vec![&definition.name.name],
        _ => Vec::new(),
    };
    while let Some(target) = targets.pop() {
        match &target.kind {
            ExprKind::Name(name) => names.push(name),
            ExprKind::Tuple(items) | ExprKind::List(items) => targets.extend(items),
            ExprKind::Starred(inner) => targets.push(inner),
            _ => {}
        }
    }
    for expression in own_expressions(statement).into_iter().flat_map(expressions) {
        if let ExprKind::Named { target, .. } = &expression.kind {
            names.push(&target.name);
        }
    }
    names
}

/// The names that a loop may bind in one round: in its target, its test or its body.
pub fn bound_in_loop<'a>(statement: &'a Stmt, body: &'a [Stmt]) -> Vec<&'a Name> {
    let mut names: Vec<_> = std::iter::once(statement).chain(statements(body)).flat_map(bound_by).collect();
    names.arrange();
    names.dedup();
    names
}
