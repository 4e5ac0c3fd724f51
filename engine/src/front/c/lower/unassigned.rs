//! Variables that may be read before they are assigned. Those move to memory, where the checker watches each read.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowerer;
use super::facts::ObjectId;
use crate::front::c::types::Type;
use crate::ir::{Action, Block, Label, Op, Variable};

/// The variables that may be unassigned at a point; `None` if control cannot get there.
type Unset = Option<FxHashSet<Variable>>;

/// A variable that was declared with no value.
pub(super) struct Watched {
    object: ObjectId,
    /// The components of its vector. That is suspect only while it has none, since `w` is often left as padding.
    lanes: Vec<Variable>,
}

struct Search<'a> {
    watched: &'a FxHashMap<Variable, Watched>,
    /// What arrives by `break` and by `continue`.
    jumps: FxHashMap<(Label, bool), Unset>,
    read: FxHashSet<Variable>,
}

impl Lowerer<'_> {
    /// Notes an object that was declared with no value.
    pub(super) fn watch(&mut self, id: ObjectId, ty: &Type) {
        let numbers = self.slots_of(id).iter().filter(|slot| matches!(slot.ty, Type::Scalar(_)));
        let variables: Vec<Variable> = numbers.flat_map(|slot| &slot.variables).copied().collect();
        let lanes = if matches!(ty, Type::Vector { .. }) { variables.clone() } else { vec![] };
        self.unset
            .extend(variables.into_iter().map(|variable| (variable, Watched { object: id, lanes: lanes.clone() })));
    }

    /// For a struct that is copied whole, which it may rightly be while half filled.
    pub(super) fn stop_watching(&mut self, id: ObjectId) {
        let variables: Vec<Variable> = self.slots_of(id).iter().flat_map(|slot| &slot.variables).copied().collect();
        variables.iter().for_each(|variable| _ = self.unset.remove(variable));
    }

    pub(super) fn find_unassigned(&mut self, body: &Block) {
        let mut search = Search { watched: &self.unset, jumps: FxHashMap::default(), read: FxHashSet::default() };
        search.block(body, Some(self.unset.keys().copied().collect()));
        search.read.iter().for_each(|variable| self.facts.note_in_memory(self.unset[variable].object));
    }
}

fn either(a: Unset, b: Unset) -> Unset {
    [a, b].into_iter().flatten().reduce(|a, b| &a | &b)
}

impl Search<'_> {
    fn block(&mut self, block: &Block, mut state: Unset) -> Unset {
        for statement in block {
            let unset = state.as_mut()?;
            match &statement.action {
                Action::Let(_, Op::Get(variable)) if unset.contains(variable) => {
                    if self.watched[variable].lanes.iter().all(|lane| unset.contains(lane)) {
                        self.read.insert(*variable);
                    }
                }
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
