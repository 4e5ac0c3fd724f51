//! Writes a kernel's copies side by side: in step where they agree on the way, and one after another where not.

use rustc_hash::FxHashMap;

use super::variance::Variance;
use crate::ir::*;
use crate::passes::flow::trap_condition;
use crate::scalar::BinaryOp;

/// Each guard that is passed in step repeats all the code under it.
const GUARD_DEPTH: u32 = 2;

/// A group's place among those that are merged.
type Copy = [u32; 2];

pub(super) fn interleave(kernel: &mut Kernel, variance: &Variance, factors: [u32; 2], group: [u32; 3]) {
    let (state, body) = Rewrite::start(&mut kernel.entry);
    let mut copier = Copier {
        builder: state.builder,
        arrays: &mut kernel.memories,
        variance,
        factors,
        group,
        guards: 0,
        values: FxHashMap::default(),
        variables: FxHashMap::default(),
        memories: FxHashMap::default(),
        labels: FxHashMap::default(),
    };
    copier.in_step(&body);
    kernel.entry = copier.builder.finish();
}

struct Copier<'a> {
    builder: Builder,
    arrays: &'a mut Arena<Memory>,
    variance: &'a Variance,
    factors: [u32; 2],
    group: [u32; 3],
    guards: u32,
    values: FxHashMap<(Value, Copy), Value>,
    variables: FxHashMap<(Variable, Copy), Variable>,
    memories: FxHashMap<(MemoryId, Copy), MemoryId>,
    labels: FxHashMap<Label, Label>,
}

impl Copier<'_> {
    fn nested(&mut self, build: impl FnOnce(&mut Self)) -> Block {
        let outer = self.builder.begin();
        build(self);
        self.builder.end(outer)
    }

    fn in_step(&mut self, block: &Block) {
        for statement in block {
            let (action, axes) = (&statement.action, self.variance.of_action(&statement.action));
            match action {
                // The launch fails whichever copy reports it.
                Action::If { .. } if trap_condition(action).is_some() => {
                    axes.instances(self.factors).for_each(|copy| self.alone(statement, copy));
                }
                Action::If { condition, accept, reject } if !axes.is_empty() => {
                    match self.likely(*condition, accept, reject) {
                        Some((truth, branch)) => self.guard(statement, *condition, truth, branch),
                        None => self.in_turn(statement),
                    }
                }
                Action::Loop { label, .. } | Action::For { label, .. } | Action::Scope { label, .. }
                    if self.variance.parted.contains(label) =>
                {
                    self.in_turn(statement);
                }
                _ => axes.instances(self.factors).for_each(|copy| self.write(statement, copy, &Self::in_step)),
            }
        }
    }

    fn in_turn(&mut self, statement: &Statement) {
        self.variance.of_whole(&statement.action).instances(self.factors).for_each(|copy| self.alone(statement, copy));
    }

    fn alone(&mut self, statement: &Statement, copy: Copy) {
        self.write(statement, copy, &|copier, block| block.iter().for_each(|inner| copier.alone(inner, copy)));
    }

    /// The branch of a guard that nearly every group takes: the only one that loads.
    fn likely<'b>(&self, condition: Value, accept: &'b Block, reject: &'b Block) -> Option<(bool, &'b Block)> {
        let loads = |block: &Block| contains(block, &|action| matches!(action, Action::Let(_, Op::Load(_))));
        let is_guard =
            self.variance.positional[condition] && self.guards < GUARD_DEPTH && loads(accept) != loads(reject);
        is_guard.then(|| if loads(accept) { (true, accept) } else { (false, reject) })
    }

    fn guard(&mut self, statement: &Statement, condition: Value, truth: bool, branch: &Block) {
        let mut all = self.builder.constant(true);
        for copy in self.variance.values[condition].instances(self.factors) {
            let holds = self.read(condition, copy);
            let takes = if truth { holds } else { self.builder.not(holds) };
            all = self.builder.binary(BinaryOp::And, all, takes);
        }
        self.guards += 1;
        let accept = self.nested(|copier| copier.in_step(branch));
        self.guards -= 1;
        let reject = self.nested(|copier| copier.in_turn(statement));
        self.builder.push(Action::If { condition: all, accept, reject });
    }

    /// Writes one copy's form of `statement`, with `inner` writing its blocks.
    fn write(&mut self, statement: &Statement, copy: Copy, inner: &dyn Fn(&mut Self, &Block)) {
        self.builder.span = statement.span;
        let mut action = statement.action.clone();
        if let Action::Let(
            value,
            Op::Input(Input::Grid(which @ (GridValue::GlobalId | GridValue::GroupId), axis @ (0 | 1))),
        ) = action
        {
            let id = self.id(which, axis, copy);
            self.values.insert((value, self.variance.values[value].first_like(copy)), id);
            return;
        }
        action.operands_mut(&mut |value| *value = self.read(*value, copy));
        if let Some(access) = action.access_mut() {
            access.memory = self.memory(access.memory, copy);
        }
        if let Action::Let(_, Op::Get(variable)) | Action::Assign(variable, _) = &mut action {
            *variable = self.variable(*variable, copy);
        }
        match &mut action {
            Action::Let(value, _) | Action::For { counter: value, .. } => *value = self.define(*value, copy),
            Action::Call { results, .. } => results.iter_mut().for_each(|value| *value = self.define(*value, copy)),
            Action::Break(label) | Action::Continue(label) => *label = self.labels[label],
            _ => {}
        }
        if let Action::Loop { label, .. } | Action::For { label, .. } | Action::Scope { label, .. } = &mut action {
            let fresh = self.builder.label();
            self.labels.insert(std::mem::replace(label, fresh), fresh);
        }
        for block in action.blocks_mut() {
            *block = self.nested(|copier| inner(copier, block));
        }
        self.builder.span = statement.span;
        self.builder.push(action);
    }

    fn id(&mut self, which: GridValue, axis: usize, copy: Copy) -> Value {
        let builder = &mut self.builder;
        let merged = builder.grid(GridValue::GroupId, axis);
        let first = builder.binary_with(BinaryOp::Mul, merged, self.factors[axis].into());
        if which == GridValue::GroupId {
            return builder.binary_with(BinaryOp::Add, first, copy[axis].into());
        }
        // The copy's own part comes last, where a driver can fold it into an address.
        let start = builder.binary_with(BinaryOp::Mul, first, self.group[axis].into());
        let local_id = builder.grid(GridValue::LocalId, axis);
        let id = builder.binary(BinaryOp::Add, start, local_id);
        builder.binary_with(BinaryOp::Add, id, (copy[axis] * self.group[axis]).into())
    }

    fn read(&self, value: Value, copy: Copy) -> Value {
        self.values.get(&(value, self.variance.values[value].first_like(copy))).copied().unwrap_or(value)
    }

    fn define(&mut self, value: Value, copy: Copy) -> Value {
        let values = &mut self.builder.function.values;
        let fresh = values.push(values[value].clone());
        self.values.insert((value, self.variance.values[value].first_like(copy)), fresh);
        fresh
    }

    fn variable(&mut self, variable: Variable, copy: Copy) -> Variable {
        let variables = &mut self.builder.function.variables;
        let key = (variable, self.variance.variables[variable].first_like(copy));
        *self.variables.entry(key).or_insert_with(|| variables.push(variables[variable].clone()))
    }

    fn memory(&mut self, memory: MemoryId, copy: Copy) -> MemoryId {
        match self.variance.memories[memory].first_like(copy) {
            [0, 0] => memory,
            copy => {
                *self.memories.entry((memory, copy)).or_insert_with(|| self.arrays.push(self.arrays[memory].clone()))
            }
        }
    }
}
