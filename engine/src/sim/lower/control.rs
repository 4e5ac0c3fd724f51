//! What decides when a loop ends. It tells a loop that is stuck from one that waits for another work-item.

use rustc_hash::FxHashSet;

use crate::ir::{Action, Block, MemoryId, Op, Value, Variable};

/// All that the jumps of a loop depend on, through data or through branches.
#[derive(Default)]
pub(super) struct Control {
    pub variables: FxHashSet<Variable>,
    /// Whether that includes memory that may change, or other work-items' values.
    pub is_shared: bool,
    values: FxHashSet<Value>,
}

impl Control {
    pub fn of(blocks: [&Block; 2], may_change: &dyn Fn(MemoryId) -> bool) -> Control {
        let mut control = Control::default();
        loop {
            let known = control.variables.len();
            for block in blocks {
                control.block(block, may_change);
            }
            if control.variables.len() == known {
                return control;
            }
        }
    }

    /// Returns whether any statement of `block` matters.
    fn block(&mut self, block: &Block, may_change: &dyn Fn(MemoryId) -> bool) -> bool {
        let mut any = false;
        for statement in block.iter().rev() {
            let action = &statement.action;
            let matters = match action {
                Action::Break(_) | Action::Continue(_) | Action::Return(_) | Action::Trap(_) => true,
                Action::Assign(variable, _) => self.variables.contains(variable),
                Action::Let(value, op) => self.values.contains(value) && self.depend_on(op, may_change),
                Action::Call { results, .. } => results.iter().any(|value| self.values.contains(value)),
                Action::If { .. } | Action::Loop { .. } | Action::For { .. } | Action::Scope { .. } => {
                    action.blocks().filter(|inner| self.block(inner, may_change)).count() > 0
                }
                Action::Store(..) | Action::Print(_) | Action::Sync(_) => false,
            };
            if matters {
                action.operands(&mut |value| _ = self.values.insert(value));
                any = true;
            }
        }
        any
    }

    fn depend_on(&mut self, op: &Op, may_change: &dyn Fn(MemoryId) -> bool) -> bool {
        match op {
            Op::Get(variable) => _ = self.variables.insert(*variable),
            Op::Load(access) => self.is_shared |= may_change(access.memory),
            _ => self.is_shared |= op.has_effect(),
        }
        true
    }
}
