use crate::ir::*;
use crate::passes::flow::jumps_to;

/// Each early exit that becomes an `else` nests the rest of the scope one deeper.
const MOST_EXITS: usize = 8;

/// Turns the early exits of a scope into `else` branches, where that is all that they need.
pub(super) fn remove_breaks(body: &mut Block, label: Label) {
    let mut exits = 0;
    walk(body, &mut |statement| exits += usize::from(matches!(statement.action, Action::Break(to) if to == label)));
    restructure(body, label, exits <= MOST_EXITS);
}

fn restructure(block: &mut Block, label: Label, may_nest: bool) {
    if let Some(end) = block.iter().position(|statement| statement.action.diverts()) {
        block.truncate(end + 1);
    }
    let leaves = |branch: &Block| diverts(branch) && jumps_to(branch, label);
    let exit = block.iter().position(
        |statement| matches!(&statement.action, Action::If { accept, reject, .. } if leaves(accept) || leaves(reject)),
    );
    if let Some(exit) = exit.filter(|_| may_nest) {
        let rest = block.split_off(exit + 1);
        if let Action::If { accept, reject, .. } = &mut block[exit].action {
            if diverts(accept) { reject } else { accept }.extend(rest);
        }
    }
    match block.last_mut().map(|statement| &mut statement.action) {
        Some(Action::Break(to)) if *to == label => drop(block.pop()),
        Some(action @ Action::If { .. }) => action.blocks_mut().for_each(|branch| restructure(branch, label, may_nest)),
        _ => {}
    }
}
