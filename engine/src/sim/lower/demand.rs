//! Which values can matter to anything. C copies a struct or a vector whole, with the parts that nobody looks at.

use rustc_hash::FxHashSet;

use crate::ir::{self, Action, Block, Op, Value};

/// The values that reach a store, a branch or another effect, directly or through variables.
pub(super) fn demanded(body: &Block) -> FxHashSet<Value> {
    let mut actions = Vec::new();
    ir::walk(body, &mut |statement| actions.push(&statement.action));
    let (mut values, mut variables) = (FxHashSet::default(), FxHashSet::default());
    loop {
        let known = variables.len();
        for action in actions.iter().rev() {
            let matters = match action {
                Action::Assign(variable, _) => variables.contains(variable),
                Action::Let(value, op) => values.contains(value) || op.has_effect(),
                _ => true,
            };
            if !matters {
                continue;
            }
            action.operands(&mut |value| _ = values.insert(value));
            if let Action::Let(_, Op::Get(variable)) = action {
                variables.insert(*variable);
            }
        }
        if variables.len() == known {
            return values;
        }
    }
}
