//! Questions about a block that several passes ask.

use crate::ir::*;
use crate::sorting::Arrange;

/// Each variable that `block` assigns, once.
pub(super) fn assigned_variables(block: &[Statement]) -> Vec<Variable> {
    let mut variables = vec![];
    walk(block, &mut |statement| {
        if let Action::Assign(variable, _) = statement.action {
            variables.push(variable);
        }
    });
    variables.arrange();
    variables.dedup();
    variables
}

pub(super) fn jumps_to(block: &[Statement], label: Label) -> bool {
    contains(block, &|action| matches!(action, Action::Break(to) | Action::Continue(to) if *to == label))
}

/// Whether `action` is or holds a barrier, so that the whole group must run it together.
pub(super) fn is_collective(action: &Action) -> bool {
    action.is_barrier() || action.blocks().any(|block| contains(block, &Action::is_barrier))
}

/// The condition of an `If` that does nothing but fail.
pub(super) fn trap_condition(action: &Action) -> Option<Value> {
    match action {
        Action::If { condition, accept, reject } if reject.is_empty() => {
            let (last, before) = accept.split_last()?;
            let only_computes =
                before.iter().all(|statement| matches!(&statement.action, Action::Let(_, op) if !op.has_effect()));
            (only_computes && matches!(last.action, Action::Trap(_))).then_some(*condition)
        }
        _ => None,
    }
}
