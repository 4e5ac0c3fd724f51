//! Gives every loop the shape of WGSL's.

use rustc_hash::FxHashSet;

use crate::ir::*;
use crate::scalar::{BinaryOp, CompareOp, DType};

/// Moves a `continuing` block that does more than compute to the end of its body, since WGSL's cannot return.
pub(super) fn inline_continuing(function: &mut Function) {
    let only_computes = |statement: &Statement| {
        matches!(&statement.action, Action::Assign(..) | Action::Let(_, Op::Get(_)))
            || matches!(&statement.action, Action::Let(_, op) if op.is_pure())
    };
    let does_more =
        |action: &Action| matches!(action, Action::Loop { continuing, .. } if !continuing.iter().all(only_computes));
    if !contains(&function.body, &does_more) {
        return;
    }
    rewrite(function, &mut |state, mut action| {
        if does_more(&action)
            && let Action::Loop { label, body, continuing } = &mut action
        {
            let turn = state.builder.label();
            redirect_continues(body, *label, turn);
            let scope = Action::Scope { label: turn, body: std::mem::take(body) };
            body.push(Statement { action: scope, span: state.builder.span });
            body.append(continuing);
        }
        state.keep(action);
    });
}

fn redirect_continues(block: &mut Block, label: Label, scope: Label) {
    for Statement { action, .. } in block {
        if matches!(action, Action::Continue(to) if *to == label) {
            *action = Action::Break(scope);
        }
        action.blocks_mut().for_each(|inner| redirect_continues(inner, label, scope));
    }
}

/// Turns each `For` into a `Loop`, and gives their labels.
pub(super) fn lower_counted(function: &mut Function) -> FxHashSet<Label> {
    let mut counted = FxHashSet::default();
    if !contains(&function.body, &|action| matches!(action, Action::For { .. })) {
        return counted;
    }
    rewrite(function, &mut |state, action| {
        let Action::For { label, counter, start, end, step, body } = action else { return state.keep(action) };
        let builder = &mut state.builder;
        let ValueInfo { dtype, name, .. } = builder.function.values[counter].clone();
        let variable = builder.temporary(&name.map_or("counter".into(), |name| format!("{name}_counter")), dtype);
        let [rises, falls] = [CompareOp::Gt, CompareOp::Lt].map(|op| builder.compare_with(op, step, 0));
        builder.assign(variable, start);
        let body = builder.nested(|builder| {
            builder.push(Action::Let(counter, Op::Get(variable)));
            let goes_on = precedes(builder, counter, end, rises, falls);
            let done = builder.not(goes_on);
            builder.when(done, |builder| builder.push(Action::Break(label)));
            builder.append(body);
        });
        let continuing = builder.nested(|builder| {
            let current = builder.get(variable);
            let mut next = builder.binary(BinaryOp::Add, current, step);
            let is_unit =
                builder.constant_of(step).and_then(|step| step.to_integer()).is_some_and(|step| step.abs() == 1);
            if dtype == DType::Int64 && !is_unit {
                let overflowed = precedes(builder, next, current, rises, falls);
                next = builder.select(overflowed, end, next);
            }
            builder.assign(variable, next);
        });
        builder.push(Action::Loop { label, body, continuing });
        counted.insert(label);
    });
    counted
}

/// Whether `a` comes before `b` in the direction of the step.
fn precedes(builder: &mut Builder, a: Value, b: Value, rises: Value, falls: Value) -> Value {
    let [up, down] = [(rises, CompareOp::Lt), (falls, CompareOp::Gt)].map(|(direction, op)| {
        let holds = builder.compare(op, a, b);
        builder.binary(BinaryOp::And, direction, holds)
    });
    builder.binary(BinaryOp::Or, up, down)
}
