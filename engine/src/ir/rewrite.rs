use super::{Action, Block, Builder, Function, Value};

/// A function whose body is being built again, statement by statement.
pub(crate) struct Rewrite {
    pub builder: Builder,
    replacements: Vec<Option<Value>>,
}

impl Rewrite {
    /// Starts an empty body for `function`, and gives the old one.
    pub(crate) fn start(function: &mut Function) -> (Rewrite, Block) {
        let body = std::mem::take(&mut function.body);
        let replacements = vec![None; function.values.len()];
        (Rewrite { builder: Builder::resume(std::mem::take(function)), replacements }, body)
    }

    /// Makes later statements read `new` in place of `old`. `new` inherits its name.
    pub(crate) fn replace(&mut self, old: Value, new: Value) {
        if let Some(name) = self.builder.function.values[old].name.clone() {
            self.builder.named(new, &name);
        }
        if self.replacements.len() <= old.index() {
            self.replacements.resize(old.index() + 1, None);
        }
        self.replacements[old.index()] = Some(new);
    }

    /// Applies the replacements so far to what `action` itself reads.
    pub(crate) fn update(&self, action: &mut Action) {
        action.operands_mut(&mut |value| {
            while let Some(&Some(new)) = self.replacements.get(value.index()).filter(|new| **new != Some(*value)) {
                *value = new;
            }
        });
    }

    /// Pushes `action` as it is.
    pub(crate) fn keep(&mut self, action: Action) {
        self.builder.push(action);
    }
}

/// Rebuilds `function`. `visit` gets each statement with its operands replaced and its blocks already rebuilt, and
/// pushes what stands for it.
pub(crate) fn rewrite(function: &mut Function, visit: &mut dyn FnMut(&mut Rewrite, Action)) {
    let (mut state, body) = Rewrite::start(function);
    rewrite_block(&mut state, body, visit);
    *function = state.builder.finish();
}

/// What [`rewrite`] does for one block, at the builder's current place.
pub(crate) fn rewrite_block(state: &mut Rewrite, block: Block, visit: &mut dyn FnMut(&mut Rewrite, Action)) {
    for mut statement in block {
        state.update(&mut statement.action);
        for inner in statement.action.blocks_mut() {
            let outer = state.builder.begin();
            rewrite_block(state, std::mem::take(inner), visit);
            *inner = state.builder.end(outer);
        }
        state.builder.span = statement.span;
        visit(state, statement.action);
    }
}
