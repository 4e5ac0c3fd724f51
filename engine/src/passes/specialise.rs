//! Uses what the ranges proved: drops checks that cannot fail, and picks cheaper forms of division and shifts.

use super::flow::trap_condition;
use super::ranges::{Count, Fact};
use crate::ir::*;
use crate::scalar::BinaryOp;

/// Values keep their identity, so that `facts` still describes them afterwards.
pub(super) fn specialise(function: &mut Function, facts: &Table<ValueInfo, Fact>, group: [u32; 3]) {
    rewrite(function, &mut |state, action| {
        let builder = &mut state.builder;
        let (value, same) = match action {
            Action::Let(value, Op::Input(Input::Grid(GridValue::LocalSize, axis))) => {
                (value, builder.constant(group[axis] as i32))
            }
            Action::Let(value, Op::Input(_)) if facts[value].unit_stride => (value, builder.constant(1i32)),
            Action::Let(value, Op::Compare(..)) if let Some(answer) = facts[value].answer => {
                (value, builder.constant(answer))
            }
            Action::Let(value, Op::Select(_, _, index)) if facts[value].never_wraps => (value, index),
            Action::Let(value, Op::Binary(op, a, b)) if builder.dtype(value).is_integer() => {
                let op = cheaper(op, facts[value], builder.dtype(value).bits());
                return state.keep(Action::Let(value, Op::Binary(op, a, b)));
            }
            _ if trap_condition(&action).is_some_and(|condition| cannot_trap(builder, facts, condition)) => return,
            _ => return state.keep(action),
        };
        state.replace(value, same);
    });
}

/// Writes a step that is known to be positive as `max(step, 1)`, so that its loop needs no test for counting down.
pub(super) fn show_rising_steps(function: &mut Function, rising: &[Label]) {
    rewrite(function, &mut |state, mut action| {
        if let Action::For { label, step, .. } = &mut action
            && rising.contains(label)
        {
            *step = state.builder.binary_with(BinaryOp::Max, *step, 1);
        }
        state.keep(action);
    });
}

fn cannot_trap(builder: &Builder, facts: &Table<ValueInfo, Fact>, condition: Value) -> bool {
    builder.function.constant(condition).map_or_else(|| !facts[condition].may_trap, |bits| bits == 0)
}

fn cheaper(op: BinaryOp, fact: Fact, width: u32) -> BinaryOp {
    let count_in_width = fact.count == Count::Below32 || (fact.count == Count::Below64 && width == 64);
    match op {
        BinaryOp::FloorDiv if fact.plain_division => BinaryOp::Div,
        BinaryOp::FloorMod if fact.plain_division => BinaryOp::Rem,
        BinaryOp::Shl if count_in_width => BinaryOp::ShlMasked,
        BinaryOp::Shr if count_in_width => BinaryOp::ShrMasked,
        _ => op,
    }
}
