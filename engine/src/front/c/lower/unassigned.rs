//! Scalars that may be read before they are assigned. Those move to memory, where the checker watches each read.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowerer;
use super::facts::ObjectId;
use crate::front::c::types::Type;
use crate::ir::{Action, Block, Label, Op, Variable};

/// The variables that may be unassigned at a point; `None` if control cannot get there.
type Unset = Option<FxHashSet<Variable>>;

#[derive(Default)]
struct Search {
    /// What arrives by `break` and by `continue`.
    jumps: FxHashMap<(Label, bool), Unset>,
    read: FxHashSet<Variable>,
}

impl Lowerer<'_> {
    /// Notes an object that was declared with no value. A struct or a vector may rightly be copied half filled.
    pub(super) fn watch(&mut self, id: ObjectId, ty: &Type) {
        let (Type::Scalar(_), [slot]) = (ty, self.slots_of(id)) else { return };
        if let Some(&variable) = slot.variables.first() {
            self.unset.insert(variable, id);
        }
    }

    pub(super) fn find_unassigned(&mut self, body: &Block) {
        let mut search = Search::default();
        search.block(body, Some(self.unset.keys().copied().collect()));
        search.read.iter().for_each(|variable| self.facts.note_in_memory(self.unset[variable]));
    }
}

fn either(a: Unset, b: Unset) -> Unset {
    [a, b].into_iter().flatten().reduce(|a, b| &a | &b)
}

impl Search {
    fn block(&mut self, block: &Block, mut state: Unset) -> Unset {
        for statement in block {
            let unset = state.as_mut()?;
            match &statement.action {
                Action::Let(_, Op::Get(variable)) if unset.contains(variable) => drop(self.read.insert(*variable)),
                Action::Assign(variable, _) => drop(unset.remove(variable)),
                Action::If { accept, reject, .. } => {
                    state = either(self.block(accept, state.clone()), self.block(reject, state))
                }
                // A later turn has no more unassigned than the first, so one turn is enough.
                Action::Loop { label, body, continuing } => {
                    let turned = either(self.block(body, state), self.arrivals(*label, true));
                    self.block(continuing, turned);
                    state = self.arrivals(*label, false);
                }
                Action::For { body, .. } => drop(self.block(body, state.clone())),
                Action::Scope { label, body } => state = either(self.block(body, state), self.arrivals(*label, false)),
                action @ (Action::Break(label) | Action::Continue(label)) => {
                    let continues = matches!(action, Action::Continue(_));
                    let arrivals = either(state.take(), self.arrivals(*label, continues));
                    self.jumps.insert((*label, continues), arrivals);
                }
                Action::Return(_) | Action::Trap(_) => state = None,
                Action::Let(..) | Action::Store(..) | Action::Call { .. } | Action::Print(_) | Action::Sync(_) => {}
            }
        }
        state
    }

    fn arrivals(&mut self, label: Label, continues: bool) -> Unset {
        self.jumps.remove(&(label, continues)).flatten()
    }
}
