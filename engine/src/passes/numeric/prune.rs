//! Drops what is computed and never read, which splitting leaves much of: the high half of a narrowed result, say.

use crate::ir::{Action, Block, Function, Table, ValueInfo};

pub(super) fn prune(function: &mut Function) {
    prune_block(&mut function.body, &mut function.values.map(|_| false));
}

/// A value is read only after its definition, so one backward walk is enough.
fn prune_block(block: &mut Block, is_read: &mut Table<ValueInfo, bool>) {
    block.reverse();
    block.retain_mut(|statement| {
        let is_needed = match &statement.action {
            Action::Let(value, op) => is_read[*value] || op.has_effect(),
            Action::Call { results, .. } => results.is_empty() || results.iter().any(|&value| is_read[value]),
            _ => true,
        };
        if is_needed {
            statement.action.blocks_mut().for_each(|inner| prune_block(inner, is_read));
            statement.action.operands(&mut |value| is_read[value] = true);
        }
        is_needed
    });
    block.reverse();
}
