use crate::ir::*;

/// Removes what no effect and no jump depends on.
pub(in crate::passes) fn prune(function: &mut Function) {
    let mut live =
        Live { values: function.values.map(|_| false), variables: function.variables.map(|_| false), grew: true };
    while std::mem::take(&mut live.grew) {
        live.mark(&function.body);
    }
    live.sweep(&mut function.body);
}

struct Live {
    values: Table<ValueInfo, bool>,
    variables: Table<VariableInfo, bool>,
    /// Whether a variable came to life, which can matter to statements already seen.
    grew: bool,
}

impl Live {
    /// Gives whether any statement of `block` is needed.
    fn mark(&mut self, block: &Block) -> bool {
        let mut any = false;
        for Statement { action, .. } in block.iter().rev() {
            let holds_live = action.blocks().fold(false, |holds, inner| self.mark(inner) | holds);
            if holds_live || self.needs(action) {
                any = true;
                action.operands(&mut |value| self.values[value] = true);
                if let Action::Let(_, Op::Get(variable)) = action {
                    self.grew |= !std::mem::replace(&mut self.variables[*variable], true);
                }
            }
        }
        any
    }

    /// Whether `action` is needed even with nothing in its blocks.
    fn needs(&self, action: &Action) -> bool {
        match action {
            Action::Let(value, op) => op.has_effect() || self.values[*value],
            Action::Assign(variable, _) => self.variables[*variable],
            Action::Call { results, .. } => results.is_empty() || results.iter().any(|&result| self.values[result]),
            Action::If { .. } | Action::For { .. } | Action::Scope { .. } => false,
            Action::Loop { .. } | Action::Store(..) | Action::Break(_) | Action::Continue(_) => true,
            Action::Return(_) | Action::Trap(_) | Action::Print(_) | Action::Sync(_) => true,
        }
    }

    fn sweep(&self, block: &mut Block) {
        block.retain_mut(|Statement { action, .. }| {
            action.blocks_mut().for_each(|inner| self.sweep(inner));
            self.needs(action) || action.blocks().any(|inner| !inner.is_empty())
        });
    }
}
