//! Makes the whole group reach every barrier, as WGSL demands. Work-items that the program sends elsewhere come along
//! with their `active` flag off, and a loop that they leave apart turns until a vote finds nobody in it.
//! Code that is uniform already is left alone.

mod uniformity;

use rustc_hash::{FxHashMap, FxHashSet};

use self::uniformity::Uniformity;
use super::flow::is_collective;
use crate::ir::*;
use crate::scalar::{BinaryOp, CompareOp, DType};

/// WGSL takes nothing for uniform that is read from a writable buffer, as those `written_later` are.
pub(super) fn converge_barriers(kernel: &mut Kernel, counted: &FxHashSet<Label>, written_later: &[MemoryId]) {
    let Some(last) = kernel.entry.body.iter().rposition(|statement| is_collective(&statement.action)) else { return };
    let start = &kernel.entry.body[..=last];
    let reads_writable = |op: &Op| matches!(op, Op::Load(access) if written_later.contains(&access.memory));
    let Uniformity { varying, divergent, returns_apart, barrier_apart, .. } =
        Uniformity::of(kernel, start, counted, &reads_writable);
    if !returns_apart && !barrier_apart {
        return;
    }
    let is_data = |op: &Op| matches!(op, Op::Load(_) | Op::Input(_) | Op::GroupCount(_));
    let ended_by_data = Uniformity::of(kernel, start, counted, &is_data).divergent;
    let (state, mut head) = Rewrite::start(&mut kernel.entry);
    let tail = head.split_off(last + 1);
    let mut builder = state.builder;
    let active = builder.temporary("active", DType::Bool);
    let mut repair =
        Repair { builder, varying, divergent, ended_by_data, returns_apart, active, waiting: FxHashMap::default() };
    repair.set(active, true);
    repair.block(head, false);
    let Repair { mut builder, .. } = repair;
    let is_active = builder.get(active);
    builder.when(is_active, |builder| builder.append(tail));
    kernel.entry = builder.finish();
}

struct Repair {
    builder: Builder,
    varying: Table<ValueInfo, bool>,
    divergent: FxHashSet<Label>,
    /// The loops whose length is not a constant.
    ended_by_data: FxHashSet<Label>,
    returns_apart: bool,
    active: Variable,
    /// For each label and whether the jump is a break: the flag of the work-items that wait there.
    waiting: FxHashMap<(Label, bool), Variable>,
}

impl Repair {
    fn set(&mut self, flag: Variable, truth: bool) {
        let truth = self.builder.constant(truth);
        self.builder.assign(flag, truth);
    }

    fn nested(&mut self, build: impl FnOnce(&mut Repair)) -> Block {
        let outer = self.builder.begin();
        build(self);
        self.builder.end(outer)
    }

    /// Every work-item of the group runs what this builds. `apart` is as in the analysis.
    fn block(&mut self, block: Block, apart: bool) {
        for statement in block {
            self.builder.span = statement.span;
            self.statement(statement.action, apart);
        }
    }

    fn statement(&mut self, action: Action, apart: bool) {
        let collective = is_collective(&action);
        match action {
            Action::Let(value, Op::GroupCount(vote)) => {
                let is_active = self.builder.get(self.active);
                let vote = self.builder.binary(BinaryOp::And, is_active, vote);
                self.builder.push(Action::Let(value, Op::GroupCount(vote)));
            }
            Action::If { condition, accept, reject } if collective && self.varying[condition] => {
                self.both_branches(condition, accept, reject)
            }
            Action::Loop { label, body, continuing } if collective && self.divergent.contains(&label) => {
                self.voting_loop(label, body, continuing)
            }
            Action::Scope { label, body } if collective && self.divergent.contains(&label) => {
                self.block(body, true);
                self.resume(label, true);
            }
            // Its bound may be proved only for work-items that have not returned, so one of those must be left.
            Action::Loop { label, .. } if collective && self.returns_apart && self.ended_by_data.contains(&label) => {
                let condition = self.vote(CompareOp::Ne);
                let accept = self.nested(|repair| repair.together(action, apart));
                self.builder.push(Action::If { condition, accept, reject: vec![] });
            }
            _ if collective
                || (!apart && matches!(action, Action::If { condition, .. } if !self.varying[condition])) =>
            {
                self.together(action, apart)
            }
            Action::Let(value, ref op) if !(op.has_effect() || matches!(op, Op::Load(_)) && self.varying[value]) => {
                self.builder.push(action)
            }
            Action::Call { ref results, .. } if !results.is_empty() => self.builder.push(action),
            Action::Assign(..) | Action::Break(_) | Action::Continue(_) | Action::Return(_) if !apart => {
                self.builder.push(action)
            }
            _ if !apart && !self.returns_apart => self.builder.push(action),
            Action::Let(value, op) => {
                let dtype = self.builder.dtype(value);
                let result = self.builder.temporary("loaded", dtype);
                let is_active = self.builder.get(self.active);
                self.builder.when(is_active, |builder| {
                    let value = builder.emit(dtype, op);
                    builder.assign(result, value);
                });
                self.builder.push(Action::Let(value, Op::Get(result)));
            }
            _ => self.if_active(action),
        }
    }

    /// Keeps a statement whose blocks the whole group enters or skips as one.
    fn together(&mut self, mut action: Action, apart: bool) {
        for inner in action.blocks_mut() {
            *inner = self.nested(|repair| repair.block(std::mem::take(inner), apart));
        }
        self.builder.push(action);
    }

    /// Compares the number of active work-items with zero.
    fn vote(&mut self, op: CompareOp) -> Value {
        let is_active = self.builder.get(self.active);
        let count = self.builder.emit(DType::Int32, Op::GroupCount(is_active));
        self.builder.compare_with(op, count, 0)
    }

    /// Runs a statement with no barrier for the active work-items alone.
    fn if_active(&mut self, action: Action) {
        let label = self.builder.label();
        let mut body = vec![Statement { action, span: self.builder.span }];
        self.deactivate_on_exit(&mut body, label, &mut vec![]);
        let is_active = self.builder.get(self.active);
        self.builder.when(is_active, |builder| builder.push(Action::Scope { label, body }));
    }

    /// Replaces each jump out of `block`, past the labels `inside`, by turning inactive and leaving `scope`.
    fn deactivate_on_exit(&mut self, block: &mut Block, scope: Label, inside: &mut Vec<Label>) {
        for Statement { action, .. } in block.iter_mut() {
            let depth = inside.len();
            if let Action::Loop { label, .. } | Action::Scope { label, .. } = action {
                inside.push(*label);
            }
            action.blocks_mut().for_each(|inner| self.deactivate_on_exit(inner, scope, inside));
            inside.truncate(depth);
        }
        let leaves = |statement: &Statement| match statement.action {
            Action::Break(to) | Action::Continue(to) => !inside.contains(&to),
            _ => matches!(statement.action, Action::Return(_)),
        };
        let Some(Statement { action: jump, .. }) =
            block.iter().position(leaves).and_then(|at| block.drain(at..).next())
        else {
            return;
        };
        block.extend(self.nested(|repair| {
            if let Action::Break(to) | Action::Continue(to) = jump {
                let key = (to, matches!(jump, Action::Break(_)));
                let flag =
                    *repair.waiting.entry(key).or_insert_with(|| repair.builder.temporary("waiting", DType::Bool));
                repair.set(flag, true);
            }
            repair.set(repair.active, false);
            repair.builder.push(Action::Break(scope));
        }));
    }

    /// Wakes the work-items that wait at a label.
    fn resume(&mut self, label: Label, breaks: bool) {
        if let Some(flag) = self.waiting.remove(&(label, breaks)) {
            let waited = self.builder.get(flag);
            self.activate(waited);
            self.set(flag, false);
        }
    }

    fn activate(&mut self, also: Value) {
        let is_active = self.builder.get(self.active);
        let either = self.builder.binary(BinaryOp::Or, is_active, also);
        self.builder.assign(self.active, either);
    }

    fn both_branches(&mut self, condition: Value, accept: Block, reject: Block) {
        let (before, opposite) = (self.builder.get(self.active), self.builder.not(condition));
        let [after_accept, _] = [(condition, accept), (opposite, reject)].map(|(taken, branch)| {
            let takes = self.builder.binary(BinaryOp::And, before, taken);
            self.builder.assign(self.active, takes);
            self.block(branch, true);
            self.builder.get(self.active)
        });
        self.activate(after_accept);
    }

    fn voting_loop(&mut self, label: Label, body: Block, continuing: Block) {
        let body = self.nested(|repair| {
            let nobody = repair.vote(CompareOp::Eq);
            repair.builder.when(nobody, |builder| builder.push(Action::Break(label)));
            repair.block(body, true);
            repair.resume(label, false);
            repair.block(continuing, true);
        });
        self.builder.push(Action::Loop { label, body, continuing: vec![] });
        self.resume(label, true);
    }
}
