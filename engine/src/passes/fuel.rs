//! Ends loops that may never end, since a dispatch cannot be cancelled. Only loops with no small bound burn fuel.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::flow::is_collective;
use super::status;
use crate::ir::*;
use crate::scalar::{BinaryOp, CompareOp, DType};
use crate::source::{Code, limits};

/// Turns that loops inside a burning loop may take for free.
const FREE_INSIDE: u64 = 32;
/// A work-item looks this often whether the launch has failed already, so that only the first few burn all their fuel.
const LOOK_EVERY: i64 = 1 << 12;

/// The loops of `block` that must burn fuel, given the most `turns` of each.
pub(super) fn burning_loops(block: &Block, turns: &FxHashMap<Label, u64>) -> Vec<Label> {
    let mut burning = vec![];
    choose(block, turns, limits::LOOP_FUEL.into(), &mut burning);
    burning
}

fn choose(block: &Block, turns: &FxHashMap<Label, u64>, mut allowance: u64, burning: &mut Vec<Label>) {
    let outside = allowance;
    for Statement { action, .. } in block {
        if let Action::Loop { label, .. } | Action::For { label, .. } = action
            && work(action, turns) > outside
        {
            burning.push(*label);
            allowance = FREE_INSIDE;
        }
        action.blocks().for_each(|inner| choose(inner, turns, allowance, burning));
        allowance = outside;
    }
}

/// The turns of `action` and of the bounded loops in it. Unbounded ones inside pay for themselves.
fn work(action: &Action, turns: &FxHashMap<Label, u64>) -> u64 {
    let inner = action.blocks().flatten().map(|statement| work(&statement.action, turns));
    let inside = inner.filter(|&work| work <= limits::LOOP_FUEL.into()).fold(0, u64::saturating_add);
    match action {
        Action::Loop { label, .. } | Action::For { label, .. } => {
            turns.get(label).map_or(u64::MAX, |turns| turns.saturating_mul(inside.max(1)))
        }
        _ => inside,
    }
}

pub(super) fn burn_fuel(function: &mut Function, burning: &[Label], status: MemoryId) {
    let (mut state, body) = Rewrite::start(function);
    let shared = state.builder.temporary("turns", DType::UInt32);
    rewrite_block(&mut state, body, &mut |state, mut action| {
        let collective = is_collective(&action);
        if let Action::Loop { label, body, .. } | Action::For { label, body, .. } = &mut action
            && burning.contains(label)
        {
            // A loop with barriers counts apart, so that its count stays the same across the group.
            let spent = if collective { state.builder.temporary("group_turns", DType::UInt32) } else { shared };
            let check = state.builder.nested(|builder| burn(builder, spent, collective, status));
            body.splice(0..0, check);
        }
        state.keep(action);
    });
    *function = state.builder.finish();
}

fn burn(builder: &mut Builder, spent: Variable, collective: bool, status: MemoryId) {
    let before = builder.get(spent);
    let turns = builder.binary_with(BinaryOp::Add, before, 1);
    builder.assign(spent, turns);
    let phase = builder.binary_with(BinaryOp::And, turns, LOOK_EVERY - 1);
    let looks = builder.compare_with(CompareOp::Eq, phase, 0);
    builder.when(looks, |builder| {
        let exhausted = builder.compare_with(CompareOp::Gt, turns, limits::LOOP_FUEL.into());
        let trap = Trap {
            code: Code::Limit,
            message: format!("this loop was still running after {} iterations", limits::LOOP_FUEL),
            values: vec![],
            help: Some("check that its condition can become false, or spread the work over more work-items".into()),
        };
        builder.when(exhausted, |builder| builder.push(Action::Trap(Rc::new(trap))));
        let mut stops = status::has_failed(builder, status);
        if collective {
            let goes_on = builder.not(stops);
            let going_on = builder.emit(DType::Int32, Op::GroupCount(goes_on));
            stops = builder.compare_with(CompareOp::Eq, going_on, 0);
        }
        builder.when(stops, |builder| builder.push(Action::Return(vec![])));
    });
}
