use super::*;
use crate::source::Span;

/// What a kernel's text does to one memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Usage {
    pub loads: bool,
    pub stores: bool,
    pub atomics: bool,
}

impl Usage {
    pub(crate) fn writes(self) -> bool {
        self.stores || self.atomics
    }

    pub(crate) fn is_used(self) -> bool {
        self.loads || self.writes()
    }
}

/// What a kernel may do, read off its text and that of the functions it calls.
#[derive(Clone, Debug)]
pub(crate) struct Effects {
    pub memories: Table<Memory, Usage>,
    pub barriers: bool,
    pub fences: bool,
    /// Whether the result can depend on how work-items are grouped.
    pub observes_group: bool,
    /// The first warp operation or grid-wide sync, which only the simulator runs.
    pub needs_simulator: Option<Span>,
}

impl Effects {
    pub(crate) fn of(kernel: &Kernel) -> Effects {
        let memories = kernel.memories.map(|_| Usage::default());
        let mut effects =
            Effects { memories, barriers: false, fences: false, observes_group: false, needs_simulator: None };
        effects.add(&kernel.entry);
        let has_local = kernel.memories.iter().any(|(_, memory)| memory.space == Space::Local);
        effects.observes_group |= has_local || effects.barriers || effects.needs_simulator.is_some();
        effects
    }

    /// What `kernel` does to its argument with this index.
    pub(crate) fn on_argument(&self, kernel: &Kernel, parameter: usize) -> Usage {
        let memories = kernel.memories.iter().filter(|(_, memory)| memory.space == Space::Global(parameter));
        memories.map(|(id, _)| self.memories[id]).fold(Usage::default(), |a, b| Usage {
            loads: a.loads || b.loads,
            stores: a.stores || b.stores,
            atomics: a.atomics || b.atomics,
        })
    }

    fn add(&mut self, function: &Function) {
        walk(&function.body, &mut |statement| {
            self.barriers |= statement.action.is_barrier();
            match &statement.action {
                Action::Let(_, Op::Load(access)) => self.memories[access.memory].loads = true,
                Action::Store(access, _) => self.memories[access.memory].stores = true,
                Action::Let(_, Op::Atomic { access, .. }) => self.memories[access.memory].atomics = true,
                Action::Let(_, Op::Input(Input::Grid(which, _))) => {
                    self.observes_group |= !matches!(which, GridValue::GlobalId | GridValue::GlobalSize);
                }
                Action::Let(_, Op::Warp { .. }) | Action::Sync(Sync::Warp(_) | Sync::Grid) => {
                    self.needs_simulator.get_or_insert(statement.span);
                }
                Action::Sync(Sync::Fence) => self.fences = true,
                Action::Call { function, results, .. } if results.is_empty() => self.add(function),
                _ => {}
            }
        });
    }
}
