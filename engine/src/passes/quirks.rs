//! Hides two patterns that NVIDIA's compiler gets wrong. A browser does not say whose driver it has, so every device
//! gets this.

use rustc_hash::FxHashSet;

use crate::ir::*;
use crate::scalar::{BinaryOp, DType, UnaryOp};

pub(super) fn avoid_driver_faults(function: &mut Function, capabilities: Capabilities) {
    hide_negated_bounds(function);
    if capabilities.int64 {
        hide_factors_of_two_to_the_31(function);
    }
}

/// A loop that counts down to a negated value, as `range(0, -(i % 7), -1)` does, makes the wrong number of turns.
fn hide_negated_bounds(function: &mut Function) {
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

/// A widened int32 times 2^31 becomes a product of two int32s, in which that factor is negative.
fn hide_factors_of_two_to_the_31(function: &mut Function) {
    rewrite(function, &mut |state, mut action| {
        let builder = &mut state.builder;
        if let Action::Let(value, Op::Binary(op, a, b)) = &mut action
            && matches!(builder.dtype(*value), DType::Int64 | DType::UInt64)
        {
            let risky: &[i64] = match op {
                BinaryOp::Shl | BinaryOp::ShlMasked => &[31],
                BinaryOp::Mul => &[1 << 31, -(1 << 31)],
                _ => &[],
            };
            for operand in [a, b] {
                if builder.function.constant(*operand).is_some_and(|bits| risky.contains(&(bits as i64))) {
                    *operand = builder.unary(UnaryOp::Opaque, *operand);
                }
            }
        }
        state.keep(action);
    });
}
