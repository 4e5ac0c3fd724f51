//! Which values and jumps are the same for a whole group. It is at least as cautious as WGSL's own analysis.

use rustc_hash::FxHashSet;

use crate::ir::*;
use crate::passes::flow::is_collective;

pub(super) struct Uniformity<'a> {
    kernel: &'a Kernel,
    effects: Effects,
    /// Loops that end by themselves even if every work-item has returned.
    counted: &'a FxHashSet<Label>,
    /// Further operations to take for varying.
    also_varies: &'a dyn Fn(&Op) -> bool,
    pub varying: Table<ValueInfo, bool>,
    variables: Table<VariableInfo, bool>,
    /// The labels that some work-items may jump to without the others.
    pub divergent: FxHashSet<Label>,
    /// The enclosing labels, and whether each is a counted loop that the whole group runs.
    open: Vec<(Label, bool)>,
    /// Whether some work-items may return without the others.
    pub returns_apart: bool,
    /// Whether a barrier lies where only part of a group may be.
    pub barrier_apart: bool,
    grew: bool,
}

impl<'a> Uniformity<'a> {
    /// Analyses `block`, the start of the kernel's entry.
    pub(super) fn of(
        kernel: &'a Kernel,
        block: &[Statement],
        counted: &'a FxHashSet<Label>,
        also_varies: &'a dyn Fn(&Op) -> bool,
    ) -> Uniformity<'a> {
        let mut analysis = Uniformity {
            kernel,
            effects: Effects::of(kernel),
            counted,
            also_varies,
            varying: kernel.entry.values.map(|_| false),
            variables: kernel.entry.variables.map(|_| false),
            divergent: FxHashSet::default(),
            open: vec![],
            returns_apart: false,
            barrier_apart: false,
            grew: true,
        };
        while std::mem::take(&mut analysis.grew) {
            analysis.block(block, false);
        }
        analysis
    }

    /// `apart` says that some work-items that have not returned may be elsewhere.
    fn block(&mut self, block: &[Statement], apart: bool) {
        for Statement { action, .. } in block {
            let mut reads_varying = false;
            action.operands(&mut |value| reads_varying |= self.varying[value]);
            self.barrier_apart |= apart && action.is_barrier();
            match action {
                Action::Let(value, op) => {
                    self.varying[*value] =
                        (self.also_varies)(op) || !matches!(op, Op::GroupCount(_)) && (reads_varying || self.varies(op))
                }
                Action::Call { function, results, .. } => {
                    let varies = reads_varying || reads_table(function, &mut FxHashSet::default());
                    results.iter().for_each(|&result| self.varying[result] = varies);
                }
                Action::Assign(variable, _) if apart || reads_varying => {
                    self.grew |= !std::mem::replace(&mut self.variables[*variable], true);
                }
                Action::If { .. } => action.blocks().for_each(|inner| self.block(inner, apart || reads_varying)),
                Action::Loop { label, .. } | Action::For { label, .. } | Action::Scope { label, .. } => {
                    let collective = is_collective(action);
                    // Work-items that have returned skip whatever holds no barrier.
                    let apart = apart || self.divergent.contains(label) || (self.returns_apart && !collective);
                    self.open.push((*label, collective && self.counted.contains(label)));
                    action.blocks().for_each(|inner| self.block(inner, apart));
                    self.open.pop();
                }
                Action::Break(label) | Action::Continue(label) if apart => self.grew |= self.divergent.insert(*label),
                Action::Return(_) | Action::Trap(_) if apart => {
                    self.grew |= !std::mem::replace(&mut self.returns_apart, true);
                    for &(label, ends_anyway) in &self.open {
                        self.grew |= !ends_anyway && self.divergent.insert(label);
                    }
                }
                Action::Assign(..) | Action::Break(_) | Action::Continue(_) | Action::Return(_) | Action::Trap(_) => {}
                Action::Store(..) | Action::Print(_) | Action::Sync(_) => {}
            }
        }
    }

    fn varies(&self, op: &Op) -> bool {
        match op {
            Op::Input(Input::Grid(which, _)) => matches!(which, GridValue::GlobalId | GridValue::LocalId),
            Op::Get(variable) => self.variables[*variable],
            Op::Load(access) => {
                !matches!(self.kernel.memories[access.memory].space, Space::Global(_))
                    || self.effects.memories[access.memory].writes()
            }
            Op::Atomic { .. } | Op::Warp { .. } | Op::Lookup(..) => true,
            Op::Input(_) | Op::Unary(..) | Op::Binary(..) | Op::Compare(..) | Op::Select(..) | Op::Cast(_) => false,
            Op::Bitcast(_) | Op::Join(..) | Op::Half { .. } | Op::Math { .. } | Op::GroupCount(_) => false,
        }
    }
}

/// Tables live in private memory, which WGSL never takes for uniform.
fn reads_table(function: &Function, seen: &mut FxHashSet<*const Function>) -> bool {
    let mut found = false;
    if seen.insert(function) {
        walk(&function.body, &mut |statement| match &statement.action {
            Action::Let(_, Op::Lookup(..)) => found = true,
            Action::Call { function, .. } => found = found || reads_table(function, seen),
            _ => {}
        });
    }
    found
}
