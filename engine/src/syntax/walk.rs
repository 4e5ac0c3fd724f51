//! Visits the expressions of a function's own body. The depth of a tree is bounded when it is parsed.

use super::{Expr, ExprKind, FStringPart, Stmt, StmtKind};

/// Shows `visit` each expression, outer ones first, those of inner functions included. Decorators, annotations,
/// patterns and the bodies of classes are left out.
pub fn walk_expressions<'a>(body: &'a [Stmt], visit: &mut impl FnMut(&'a Expr)) {
    for statement in body {
        let mut expressions: Vec<&Expr> = Vec::new();
        let mut blocks: Vec<&[Stmt]> = Vec::new();
        match &statement.kind {
            StmtKind::Expr(value) => expressions.push(value),
            StmtKind::Assign { targets, value } => expressions.extend(targets.iter().chain([value])),
            StmtKind::AugAssign { target, value, .. } => expressions.extend([target, value]),
            StmtKind::AnnAssign { target, value, .. } => expressions.extend([target].into_iter().chain(value)),
            StmtKind::Delete(targets) => expressions.extend(targets),
            StmtKind::Return(value) => expressions.extend(value),
            StmtKind::If { test, body, orelse } | StmtKind::While { test, body, orelse } => {
                expressions.push(test);
                blocks.extend([&body[..], orelse]);
            }
            StmtKind::For { target, iter, body, orelse } => {
                expressions.extend([target, iter]);
                blocks.extend([&body[..], orelse]);
            }
            StmtKind::With { items, body } => {
                expressions.extend(items.iter().map(|item| &item.context));
                blocks.push(body);
            }
            StmtKind::Try { body, handlers, orelse, finally } => {
                blocks.extend([&body[..], orelse, finally]);
                blocks.extend(handlers.iter().map(|handler| &handler.body[..]));
            }
            StmtKind::Match { subject, cases } => {
                expressions.push(subject);
                expressions.extend(cases.iter().flat_map(|case| &case.guard));
                blocks.extend(cases.iter().map(|case| &case.body[..]));
            }
            StmtKind::Raise { exception, cause } => expressions.extend(exception.iter().chain(cause)),
            StmtKind::Assert { test, message } => expressions.extend([test].into_iter().chain(message)),
            StmtKind::FunctionDef(function) => blocks.push(&function.body),
            StmtKind::Timed { body, .. } => blocks.push(body),
            StmtKind::Pass | StmtKind::Break | StmtKind::Continue | StmtKind::ClassDef(_) => {}
            StmtKind::Import(_) | StmtKind::ImportFrom { .. } | StmtKind::Global | StmtKind::Nonlocal(_) => {}
        }
        expressions.into_iter().for_each(|expression| walk_expression(expression, visit));
        blocks.into_iter().for_each(|block| walk_expressions(block, visit));
    }
}

fn walk_expression<'a>(expression: &'a Expr, visit: &mut impl FnMut(&'a Expr)) {
    visit(expression);
    let inner: Vec<&Expr> = match &expression.kind {
        ExprKind::None | ExprKind::Ellipsis | ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::Float(_) => return,
        ExprKind::Imaginary(_) | ExprKind::Str(_) | ExprKind::Bytes(_) | ExprKind::Name(_) => return,
        ExprKind::Lambda(function) => return walk_expressions(&function.body, visit),
        ExprKind::FString(parts) => parts
            .iter()
            .filter_map(|part| if let FStringPart::Field { value, .. } = part { Some(value) } else { None })
            .collect(),
        ExprKind::Tuple(items) | ExprKind::List(items) | ExprKind::Set(items) => items.iter().collect(),
        ExprKind::Logical { values, .. } => values.iter().collect(),
        ExprKind::Dict(entries) => entries.iter().flat_map(|(key, value)| key.iter().chain([value])).collect(),
        ExprKind::Comprehension(comprehension) => {
            let clauses =
                comprehension.clauses.iter().flat_map(|clause| clause.conditions.iter().chain([&clause.iter]));
            clauses.chain([&comprehension.element]).collect()
        }
        ExprKind::Attribute { value, .. } | ExprKind::Named { value, .. } => vec![value],
        ExprKind::Starred(value) | ExprKind::YieldFrom(value) | ExprKind::Unary { operand: value, .. } => vec![value],
        ExprKind::Yield(value) => value.as_deref().into_iter().collect(),
        ExprKind::Subscript { value, index } => vec![value, index],
        ExprKind::Slice { start, stop, step } => [start, stop, step].into_iter().filter_map(Option::as_deref).collect(),
        ExprKind::Call { function, arguments } => {
            [&**function].into_iter().chain(arguments.iter().map(|argument| argument.value())).collect()
        }
        ExprKind::Binary { left, right, .. } => vec![left, right],
        ExprKind::Compare { first, rest } => {
            [&**first].into_iter().chain(rest.iter().map(|(_, value)| value)).collect()
        }
        ExprKind::Conditional { test, then, otherwise } => vec![test, then, otherwise],
    };
    inner.into_iter().for_each(|inner| walk_expression(inner, visit));
}
