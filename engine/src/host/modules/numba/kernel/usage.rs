//! What a function's text says about its parameters, before any types are known.

use crate::sorting::Arrange;
use crate::syntax::{Expr, ExprKind, FunctionDef, Name, walk_expressions};

/// How a kernel uses a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    /// Nothing shows it to be more than a number.
    Plain,
    /// It has at least this many axes.
    Array(usize),
    /// A dpex `Item` or `NdItem`.
    Item,
}

/// One for each parameter.
pub fn parameter_uses(definition: &FunctionDef) -> Vec<Use> {
    let annotated = |annotation: &Option<Expr>| match annotation.as_ref().and_then(last_name) {
        Some("Item" | "NdItem") => Use::Item,
        _ => Use::Plain,
    };
    let mut uses: Vec<Use> = definition.parameters.iter().map(|parameter| annotated(&parameter.annotation)).collect();
    walk_expressions(&definition.body, &mut |expression| {
        if let Some((name, seen)) = use_in(expression)
            && let Some(position) = definition.parameters.iter().position(|parameter| *parameter.name == *name)
        {
            uses[position] = uses[position].max(seen);
        }
    });
    uses
}

/// Every name that follows a dot in the function.
pub fn attribute_names(definition: &FunctionDef) -> Vec<Name> {
    let mut names = Vec::new();
    walk_expressions(&definition.body, &mut |expression| {
        if let ExprKind::Attribute { name, .. } = &expression.kind {
            names.push(name.name.clone());
        }
    });
    names.arrange();
    names.dedup();
    names
}

fn last_name(expression: &Expr) -> Option<&str> {
    match &expression.kind {
        ExprKind::Name(name) => Some(name),
        ExprKind::Attribute { name, .. } => Some(&name.name),
        _ => None,
    }
}

fn variable(expression: &Expr) -> Option<&str> {
    if let ExprKind::Name(name) = &expression.kind { Some(name) } else { None }
}

/// The variable that this very expression shows something about.
fn use_in(expression: &Expr) -> Option<(&str, Use)> {
    let axes = |index: &Expr| if let ExprKind::Tuple(items) = &index.kind { items.len() } else { 1 };
    match &expression.kind {
        ExprKind::Subscript { .. } => {
            let (mut subject, mut rank) = (expression, 0);
            while let ExprKind::Subscript { value, index } = &subject.kind {
                // A slice keeps its axis, so what follows it says nothing about further ones.
                rank = if matches!(index.kind, ExprKind::Slice { .. }) { rank.max(1) } else { rank + axes(index) };
                subject = value;
            }
            Some((variable(subject)?, Use::Array(rank)))
        }
        ExprKind::Attribute { value, name } => match &*name.name {
            "shape" | "size" | "ndim" | "strides" => Some((variable(value)?, Use::Array(1))),
            method if method.starts_with("get_") => Some((variable(value)?, Use::Item)),
            _ => None,
        },
        ExprKind::Call { function, arguments } => {
            let atomic =
                matches!(&function.kind, ExprKind::Attribute { value, .. } if last_name(value) == Some("atomic"));
            let rank = match last_name(function)? {
                "len" => 1,
                name if atomic || name == "AtomicRef" => arguments.get(1).map_or(1, |index| axes(index.value())),
                _ => return None,
            };
            Some((variable(arguments.first()?.value())?, Use::Array(rank)))
        }
        _ => None,
    }
}
