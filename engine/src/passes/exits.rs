//! Leaves only the jumps that WGSL has: to the innermost loop. A longer jump sets a flag and leaves loop after loop.

use indexmap::IndexMap;

use crate::ir::*;
use crate::scalar::DType;

pub(super) fn lower_exits(function: &mut Function) {
    let (state, body) = Rewrite::start(function);
    let mut exits = Exits { builder: state.builder, flags: IndexMap::new(), passing: vec![] };
    exits.block(body, None);
    let builder = &mut exits.builder;
    // WGSL wants a `return` even after a loop that only returns.
    if !builder.function.results.is_empty() && !builder.is_diverted() {
        let zeros = builder.function.results.clone().into_iter().map(|dtype| builder.bits(dtype, 0)).collect();
        builder.push(Action::Return(zeros));
    }
    *function = exits.builder.finish();
}

/// How deep blocks lie within `block`.
pub(super) fn nesting(block: &Block) -> usize {
    block.iter().flat_map(|statement| statement.action.blocks()).map(|inner| 1 + nesting(inner)).max().unwrap_or(0)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Jump {
    to: Label,
    breaks: bool,
}

struct Exits {
    builder: Builder,
    flags: IndexMap<Jump, Variable>,
    /// The jumps that leave the innermost loop for one further out.
    passing: Vec<Jump>,
}

impl Exits {
    fn block(&mut self, block: Block, innermost: Option<Label>) {
        for Statement { mut action, span } in block {
            self.builder.span = span;
            match action {
                Action::Break(to) => self.jump(Jump { to, breaks: true }, innermost),
                Action::Continue(to) => self.jump(Jump { to, breaks: false }, innermost),
                Action::Scope { label, mut body } => {
                    if !diverts(&body) {
                        body.push(Statement { action: Action::Break(label), span });
                    }
                    self.repeat(label, body, vec![], innermost);
                }
                Action::Loop { label, body, continuing } => self.repeat(label, body, continuing, innermost),
                _ => {
                    action.blocks_mut().for_each(|inner| *inner = self.nested(std::mem::take(inner), innermost));
                    self.builder.append(vec![Statement { action, span }]);
                }
            }
        }
    }

    fn nested(&mut self, block: Block, innermost: Option<Label>) -> Block {
        let outer = self.builder.begin();
        self.block(block, innermost);
        self.builder.end(outer)
    }

    fn repeat(&mut self, label: Label, body: Block, continuing: Block, around: Option<Label>) {
        let outer = std::mem::take(&mut self.passing);
        let [body, continuing] = [body, continuing].map(|block| self.nested(block, Some(label)));
        self.builder.push(Action::Loop { label, body, continuing });
        for jump in std::mem::replace(&mut self.passing, outer) {
            let flag = self.flags[&jump];
            let (is_set, no) = (self.builder.get(flag), self.builder.constant(false));
            let outer = self.builder.begin();
            self.builder.assign(flag, no);
            self.jump(jump, around);
            let accept = self.builder.end(outer);
            self.builder.push(Action::If { condition: is_set, accept, reject: vec![] });
        }
    }

    fn jump(&mut self, jump: Jump, innermost: Option<Label>) {
        let builder = &mut self.builder;
        let Some(innermost) = innermost.filter(|&innermost| innermost != jump.to) else {
            return builder.push(if jump.breaks { Action::Break(jump.to) } else { Action::Continue(jump.to) });
        };
        let flag = *self.flags.entry(jump).or_insert_with(|| builder.temporary("leaving", DType::Bool));
        let yes = builder.constant(true);
        builder.assign(flag, yes);
        builder.push(Action::Break(innermost));
        if !self.passing.contains(&jump) {
            self.passing.push(jump);
        }
    }
}
