//! What can differ between the same work-item of neighbouring groups.

use std::ops::BitOr;

use rustc_hash::FxHashSet;

use crate::ir::*;

/// The axes, of 0 and 1, along which something differs from one group to the next.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Axes([bool; 2]);

impl Axes {
    pub fn is_empty(self) -> bool {
        self == Axes::default()
    }

    /// The first of the copies that agree with `copy` along these axes.
    pub fn first_like(self, copy: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| if self.0[axis] { copy[axis] } else { 0 })
    }

    /// One copy for each value that it may have.
    pub fn instances(self, factors: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
        let [columns, rows] = [0, 1].map(|axis| if self.0[axis] { factors[axis] } else { 1 });
        (0..rows).flat_map(move |y| (0..columns).map(move |x| [x, y]))
    }
}

impl BitOr for Axes {
    type Output = Axes;

    fn bitor(self, other: Axes) -> Axes {
        Axes([self.0[0] || other.0[0], self.0[1] || other.0[1]])
    }
}

pub(super) struct Variance {
    all: Axes,
    pub values: Table<ValueInfo, Axes>,
    pub variables: Table<VariableInfo, Axes>,
    /// Of local and private arrays. Global memory is the same for every group.
    pub memories: Table<Memory, Axes>,
    /// The values that come from ids, sizes and arguments alone, as a guard's condition does.
    pub positional: Table<ValueInfo, bool>,
    /// The loops and scopes that copies may leave at different times.
    pub parted: FxHashSet<Label>,
    /// False where copies cannot go in step, or would gain nothing by it.
    pub allows_merging: bool,
    pub shares_loads_in_loop: bool,
    is_global: Table<Memory, bool>,
    grew: bool,
}

/// Where a statement stands.
#[derive(Clone, Copy, Default)]
struct Place {
    /// If some copies may run it without the others: the axes along which the code that they run apart is repeated.
    apart: Option<Axes>,
    in_loop: bool,
}

impl Variance {
    pub fn of(kernel: &Kernel, axes: [bool; 2]) -> Variance {
        let entry = &kernel.entry;
        let mut variance = Variance {
            all: Axes(axes),
            values: entry.values.map(|_| Axes::default()),
            variables: entry.variables.map(|_| Axes::default()),
            memories: kernel.memories.map(|_| Axes::default()),
            positional: entry.values.map(|info| info.constant.is_some()),
            parted: FxHashSet::default(),
            allows_merging: true,
            shares_loads_in_loop: false,
            is_global: kernel.memories.map(|memory| matches!(memory.space, Space::Global(_))),
            grew: true,
        };
        while std::mem::take(&mut variance.grew) {
            variance.shares_loads_in_loop = false;
            variance.block(&entry.body, Place::default());
        }
        variance
    }

    /// The axes along which `action` itself must be repeated.
    pub fn of_action(&self, action: &Action) -> Axes {
        let mut axes = action.access().map_or(Axes::default(), |access| self.memories[access.memory]);
        action.operands(&mut |value| axes = axes | self.values[value]);
        axes | match *action {
            Action::Let(_, Op::Input(Input::Grid(GridValue::GlobalId | GridValue::GroupId, axis))) => {
                Axes([0, 1].map(|merged| merged == axis && self.all.0[merged]))
            }
            Action::Let(_, Op::Get(variable)) | Action::Assign(variable, _) => self.variables[variable],
            Action::Let(_, Op::Atomic { .. }) | Action::Call { .. } | Action::Print(_) => self.all,
            _ => Axes::default(),
        }
    }

    /// The same, for `action` and all that is in it.
    pub fn of_whole(&self, action: &Action) -> Axes {
        action.blocks().flatten().fold(self.of_action(action), |axes, inner| axes | self.of_whole(&inner.action))
    }

    fn block(&mut self, block: &Block, place: Place) {
        for Statement { action, .. } in block {
            let axes = self.of_action(action);
            let stored = place.apart.unwrap_or_default() | axes;
            self.allows_merging &= !(place.apart.is_some() && action.is_barrier());
            if let Action::Store(access, _) | Action::Let(_, Op::Atomic { access, .. }) = action
                && !self.is_global[access.memory]
            {
                self.grew |= widen(&mut self.memories[access.memory], stored);
            }
            match action {
                Action::Let(value, op) => {
                    self.grew |= widen(&mut self.values[*value], axes);
                    let mut positional = op.is_pure();
                    op.operands(&mut |operand| positional &= self.positional[operand]);
                    self.positional[*value] = positional;
                    self.shares_loads_in_loop |= place.in_loop && matches!(op, Op::Load(_)) && axes != self.all;
                }
                Action::Call { results, .. } => results.iter().for_each(|&result| self.values[result] = axes),
                Action::Assign(variable, _) => self.grew |= widen(&mut self.variables[*variable], stored),
                Action::If { .. } => {
                    let apart = place.apart.or_else(|| (!axes.is_empty()).then(|| self.of_whole(action)));
                    action.blocks().for_each(|inner| self.block(inner, Place { apart, ..place }));
                }
                Action::Loop { label, .. } | Action::For { label, .. } | Action::Scope { label, .. } => {
                    self.labelled(action, *label, axes, place);
                }
                Action::Break(label) | Action::Continue(label) if place.apart.is_some() => {
                    self.grew |= self.parted.insert(*label)
                }
                Action::Break(_) | Action::Continue(_) | Action::Return(_) | Action::Trap(_) => {}
                Action::Store(..) | Action::Print(_) | Action::Sync(_) => {}
            }
        }
    }

    fn labelled(&mut self, action: &Action, label: Label, bounds: Axes, place: Place) {
        if !bounds.is_empty() {
            self.parted.insert(label);
        }
        let (parts, repeats) = (self.parted.contains(&label), !matches!(action, Action::Scope { .. }));
        if let Action::For { counter, .. } = action {
            self.values[*counter] = bounds;
        }
        // Such loops would run one after another, and one of them might wait for the next.
        self.allows_merging &= !(parts && repeats);
        let place = Place {
            apart: place.apart.or_else(|| parts.then(|| self.of_whole(action))),
            in_loop: place.in_loop || repeats,
        };
        action.blocks().for_each(|inner| self.block(inner, place));
    }
}

/// Gives whether `axes` grew.
fn widen(axes: &mut Axes, more: Axes) -> bool {
    let before = std::mem::replace(axes, *axes | more);
    before != *axes
}
