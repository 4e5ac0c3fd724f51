//! Hides patterns that NVIDIA's compiler gets wrong, by passing an operand through a zero that it cannot see.

use rustc_hash::FxHashSet;

use super::narrow::is_long;
use crate::ir::*;
use crate::scalar::{BinaryOp, DType, UnaryOp};

/// A loop that counts down to a negated value, as `range(0, -(i % 7), -1)` does, makes the wrong number of turns.
/// Every device gets this, since a browser does not say whose driver it has.
pub(super) fn hide_negated_bounds(function: &mut Function) {
    let (mut negated, mut in_loops) = (FxHashSet::default(), FxHashSet::default());
    let constant = |value| function.constant(value).is_some();
    walk(&function.body, &mut |Statement { action, .. }| match action {
        Action::Let(value, op) if function.dtype(*value).is_signed() => {
            let is_negated = match *op {
                Op::Unary(UnaryOp::Neg | UnaryOp::Not, _) => true,
                Op::Binary(BinaryOp::Sub, a, _) if constant(a) => true,
                Op::Binary(BinaryOp::Add | BinaryOp::Sub, a, b) => negated.contains(&a) || negated.contains(&b),
                Op::Cast(a) => negated.contains(&a),
                _ => false,
            };
            negated.extend(is_negated.then_some(*value));
        }
        Action::Loop { body, .. } => walk(body, &mut |inner| {
            if let Action::Let(value, Op::Compare(..)) = inner.action {
                in_loops.insert(value);
            }
        }),
        _ => {}
    });
    if negated.is_empty() || in_loops.is_empty() {
        return;
    }
    rewrite(function, &mut |state, mut action| {
        if let Action::Let(value, Op::Compare(_, a, b)) = &mut action
            && in_loops.contains(value)
        {
            for operand in [a, b].into_iter().filter(|operand| negated.contains(*operand)) {
                *operand = state.builder.unary(UnaryOp::Opaque, *operand);
            }
        }
        state.keep(action);
    });
}

/// Where 64-bit integers are native, these come out wrong: `(x & 1) * y`, `x << 24 > 0`, an int32 times 2^31, and
/// `-flag % 5` as the bound of a loop.
pub(super) fn hide_masks_and_shifts(function: &mut Function) {
    rewrite(function, &mut |state, mut action| {
        let builder = &mut state.builder;
        if let Action::Let(value, Op::Cast(whole)) = action
            && is_long(builder.dtype(whole))
            && matches!(builder.dtype(value), DType::Int32 | DType::UInt32)
        {
            let low = builder.cast(whole, builder.dtype(value));
            return state.keep(Action::Let(value, Op::Unary(UnaryOp::Opaque, low)));
        }
        let is_flag = |value| builder.function.constant(value).is_some_and(|bits| matches!(bits as i64, -1..=1));
        if let Action::Let(value, Op::Select(_, a, b)) = &mut action
            && is_long(builder.dtype(*value))
            && is_flag(*a)
            && is_flag(*b)
        {
            *a = builder.unary(UnaryOp::Opaque, *a);
        }
        if let Action::Let(value, Op::Binary(op, a, b)) = &mut action {
            let dtype = builder.dtype(*value);
            let is_long = is_long(dtype);
            let is_risky = |bits: u64| match op {
                BinaryOp::And => is_long || dtype.is_integer() && bits == 1,
                BinaryOp::ShlMasked => is_long,
                BinaryOp::Mul => is_long && (bits as i64).unsigned_abs().is_power_of_two(),
                _ => false,
            };
            if let Some(operand) = [b, a].into_iter().find(|it| builder.function.constant(**it).is_some_and(is_risky)) {
                *operand = builder.unary(UnaryOp::Opaque, *operand);
            }
        }
        state.keep(action);
    });
}
