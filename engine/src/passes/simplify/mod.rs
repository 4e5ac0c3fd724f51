//! Forwards variables, folds constants, shares equal operations and tidies branches. It needs no fact about a launch.

mod peephole;
mod prune;
mod scoped;
mod unscope;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub(super) use self::prune::prune;
use self::scoped::Scoped;
use super::flow::{assigned_variables, jumps_to};
use crate::ir::*;
use crate::scalar::{BinaryOp, DType, UnaryOp};

/// Statements that a branch may hold and still become a `Select`.
const SELECT_BRANCH: usize = 24;

pub(super) fn simplify(function: &mut Function) {
    let (values, variables) = (function.values.len(), function.variables.len());
    let (rewrite, body) = Rewrite::start(function);
    let mut simplifier = Simplifier {
        rewrite,
        contents: Scoped::with_capacity(variables),
        numbered: Scoped::with_capacity(values / 2),
        truths: Scoped::with_capacity(0),
        definitions: FxHashMap::with_capacity_and_hasher(values / 2, FxBuildHasher),
    };
    simplifier.statements(body);
    *function = simplifier.rewrite.builder.finish();
    prune(function);
}

struct Simplifier {
    rewrite: Rewrite,
    /// What each variable holds, if that is known. One with no entry is still zero.
    contents: Scoped<Variable, Option<Value>>,
    numbered: Scoped<(DType, Op), Value>,
    /// The conditions of the branches that lead here.
    truths: Scoped<Value, bool>,
    definitions: FxHashMap<Value, Op>,
}

impl Simplifier {
    fn builder(&mut self) -> &mut Builder {
        &mut self.rewrite.builder
    }

    fn statements(&mut self, block: Block) {
        for statement in block {
            if self.builder().is_diverted() {
                break;
            }
            self.statement(statement);
        }
    }

    /// Simplifies a nested block, and forgets what was learnt in it.
    fn nested(&mut self, block: Block, given: Option<(Value, bool)>) -> Block {
        let marks = (self.contents.mark(), self.numbered.mark(), self.truths.mark());
        let (span, outer) = (self.builder().span, self.builder().begin());
        if let Some((condition, truth)) = given {
            self.truths.insert(condition, truth);
        }
        self.statements(block);
        self.contents.undo_to(marks.0);
        self.numbered.undo_to(marks.1);
        self.truths.undo_to(marks.2);
        self.builder().span = span;
        self.builder().end(outer)
    }

    fn forget_assigned(&mut self, block: &Block) {
        assigned_variables(block).into_iter().for_each(|variable| self.contents.insert(variable, None));
    }

    fn statement(&mut self, Statement { mut action, span }: Statement) {
        self.rewrite.update(&mut action);
        action.operands_mut(&mut |value| {
            if let Some(truth) = self.truths.get(value) {
                *value = self.rewrite.builder.constant(truth);
            }
        });
        self.builder().span = span;
        match action {
            Action::Let(value, op) => {
                let dtype = self.builder().dtype(value);
                let same = self.define_as(dtype, op, Some(value));
                if same != value {
                    self.rewrite.replace(value, same);
                }
            }
            Action::Assign(variable, value) => self.assign(variable, value),
            Action::If { condition, accept, reject } => self.branch(condition, accept, reject),
            Action::Scope { label, mut body } => {
                unscope::remove_breaks(&mut body, label);
                if !jumps_to(&body, label) {
                    return self.statements(body);
                }
                let body = self.nested(body, None);
                self.forget_assigned(&body);
                self.rewrite.keep(Action::Scope { label, body });
            }
            Action::Loop { .. } | Action::For { .. } => {
                action.blocks().for_each(|block| self.forget_assigned(block));
                action.blocks_mut().for_each(|block| *block = self.nested(std::mem::take(block), None));
                self.rewrite.keep(action);
            }
            Action::Store(..) | Action::Call { .. } | Action::Break(_) | Action::Continue(_) => {
                self.rewrite.keep(action)
            }
            Action::Return(_) | Action::Trap(_) | Action::Print(_) | Action::Sync(_) => self.rewrite.keep(action),
        }
    }

    fn assign(&mut self, variable: Variable, value: Value) {
        let info = &self.builder().function.variables[variable];
        if let Some(name) = (!info.owner.is_none()).then(|| info.name.clone()) {
            self.builder().named(value, &name);
            // The narrow value that it came from may be all that is left of it.
            if let Some(&Op::Cast(narrow)) = self.definitions.get(&value)
                && self.builder().dtype(value) == DType::Int64
            {
                self.builder().named(narrow, &name);
            }
        }
        self.contents.insert(variable, Some(value));
        self.builder().assign(variable, value);
    }

    fn define(&mut self, dtype: DType, op: Op) -> Value {
        self.define_as(dtype, op, None)
    }

    /// A value equal to `op`: an earlier one if there is one, else `fresh`.
    fn define_as(&mut self, dtype: DType, op: Op, fresh: Option<Value>) -> Value {
        if let Some(known) = self.builder().fold(dtype, &op).or_else(|| self.peephole(dtype, &op)) {
            return known;
        }
        let key = (dtype, op);
        let known = match key.1 {
            Op::Get(variable) => self.contents.get(&variable).unwrap_or_else(|| Some(self.builder().bits(dtype, 0))),
            _ => self.numbered.get(&key),
        };
        if let Some(known) = known {
            return known;
        }
        let value = fresh.unwrap_or_else(|| self.builder().declare(dtype));
        if let Op::Get(variable) = key.1 {
            self.contents.insert(variable, Some(value));
        } else if key.1.is_pure() {
            self.definitions.insert(value, key.1.clone());
            self.numbered.insert(key.clone(), value);
        }
        self.rewrite.keep(Action::Let(value, key.1));
        value
    }

    fn branch(&mut self, condition: Value, accept: Block, reject: Block) {
        if let Some(bits) = self.builder().function.constant(condition) {
            return self.statements(if bits != 0 { accept } else { reject });
        }
        // What follows a branch that never comes back needs no `else` around it.
        if diverts(&accept) {
            let accept = self.nested(accept, Some((condition, true)));
            self.rewrite.keep(Action::If { condition, accept, reject: vec![] });
            self.truths.insert(condition, false);
            return self.statements(reject);
        }
        if diverts(&reject) || accept.is_empty() && !reject.is_empty() {
            let opposite = self.define(DType::Bool, Op::Unary(UnaryOp::Not, condition));
            return self.branch(opposite, reject, accept);
        }
        let accept = self.nested(accept, Some((condition, true)));
        let reject = self.nested(reject, Some((condition, false)));
        if self.can_select(&accept) && self.can_select(&reject) {
            return self.select(condition, [accept, reject]);
        }
        [&accept, &reject].into_iter().for_each(|block| self.forget_assigned(block));
        self.rewrite.keep(Action::If { condition, accept, reject });
    }

    /// Whether `block` only gives cheap values to temporaries, as `and`, `or` and conditional expressions do.
    fn can_select(&self, block: &Block) -> bool {
        use BinaryOp::{Div, FloorDiv, FloorMod, Rem};
        block.len() <= SELECT_BRANCH
            && block.iter().all(|statement| match &statement.action {
                Action::Let(_, Op::Math { .. } | Op::Lookup(..) | Op::Binary(Div | Rem | FloorDiv | FloorMod, ..)) => {
                    false
                }
                Action::Let(_, op) => op.is_pure() || matches!(op, Op::Get(_)),
                Action::Assign(variable, _) => self.rewrite.builder.function.variables[*variable].owner.is_none(),
                _ => false,
            })
    }

    fn select(&mut self, condition: Value, branches: [Block; 2]) {
        let mut assigned: IndexMap<Variable, [Option<Value>; 2]> = IndexMap::new();
        for (side, block) in branches.into_iter().enumerate() {
            for mut statement in block {
                self.rewrite.update(&mut statement.action);
                match statement.action {
                    Action::Assign(variable, value) => assigned.entry(variable).or_default()[side] = Some(value),
                    _ => self.statement(statement),
                }
            }
        }
        for (variable, sides) in assigned {
            let dtype = self.builder().function.variables[variable].dtype;
            let [yes, no] = sides.map(|side| side.unwrap_or_else(|| self.define(dtype, Op::Get(variable))));
            let chosen = self.define(dtype, Op::Select(condition, yes, no));
            self.assign(variable, chosen);
        }
    }
}
