//! Lays long `elif` chains flat, since each `else` would nest the shader one deeper.

use super::flow::is_collective;
use crate::ir::*;

const LONG_CHAIN: usize = 8;

pub(super) fn flatten_chains(function: &mut Function) {
    if contains(&function.body, &is_long) {
        let (mut state, mut body) = Rewrite::start(function);
        flatten_block(&mut state.builder, &mut body);
        state.builder.append(body);
        *function = state.builder.finish();
    }
}

fn flatten_block(builder: &mut Builder, block: &mut Block) {
    for statement in block {
        if is_long(&statement.action) {
            let label = builder.label();
            let action = std::mem::replace(&mut statement.action, Action::Break(label));
            statement.action = flat_chain(label, Statement { action, span: statement.span });
        }
        statement.action.blocks_mut().for_each(|inner| flatten_block(builder, inner));
    }
}

fn is_long(action: &Action) -> bool {
    chain_length(action) >= LONG_CHAIN && !is_collective(action)
}

fn chain_length(action: &Action) -> usize {
    fn next<'a>(action: &&'a Action) -> Option<&'a Action> {
        if let Action::If { reject, .. } = action { reject.last().map(|statement| &statement.action) } else { None }
    }
    std::iter::successors(Some(action), next).take(LONG_CHAIN + 1).count() - 1
}

/// A scope in which each branch of the chain ends by leaving.
fn flat_chain(label: Label, chain: Statement) -> Action {
    let mut body = vec![chain];
    while let Some(Statement { action: Action::If { accept, reject, .. }, span }) =
        body.last_mut().filter(|last| chain_length(&last.action) > 0)
    {
        if !diverts(accept) {
            accept.push(Statement { action: Action::Break(label), span: *span });
        }
        let rest = std::mem::take(reject);
        body.extend(rest);
    }
    Action::Scope { label, body }
}
