//! Atomic operations that the device lacks, built from compare-and-exchange.

use super::words::Element;
use crate::ir::*;
use crate::scalar::{AtomicOp, BinaryOp, CompareOp, DType, MathFn};

/// Whether the device does `op` on cells of type `dtype` in `memory`.
pub(super) fn is_direct(op: AtomicOp, dtype: DType, memory: &Memory, capabilities: Capabilities) -> bool {
    capabilities.has_atomic(op, dtype) && (dtype.is_integer() || matches!(memory.space, Space::Global(_)))
}

/// Updates an element that is a whole cell, or private, and gives its old value.
pub(super) fn update(
    builder: &mut Builder,
    element: &Element,
    op: AtomicOp,
    operand: Value,
    expected: Option<Value>,
    capabilities: Capabilities,
) -> Value {
    use AtomicOp::*;
    let (dtype, cells) = (element.dtype, element.memory.dtype);
    if element.memory.space == Space::Private {
        let old = element.load(builder);
        let new = outcome(builder, op, old, operand, expected);
        element.store(builder, new);
        return old;
    }
    let same_on_bits =
        matches!(op, Exchange | CompareExchange) || (dtype.is_integer() && matches!(op, Add | Sub | And | Or | Xor));
    if (dtype == cells || same_on_bits) && is_direct(op, cells, element.memory, capabilities) {
        let (operand, expected) =
            (builder.bitcast(operand, cells), expected.map(|value| builder.bitcast(value, cells)));
        let old = builder.atomic(op, element.cell(element.index), operand, expected);
        return builder.bitcast(old, dtype);
    }
    let (seen, label) = (builder.temporary("seen", cells), builder.label());
    let first = builder.load(element.cell(element.index));
    builder.assign(seen, first);
    let body = builder.nested(|builder| {
        let guess = builder.get(seen);
        let old = builder.bitcast(guess, dtype);
        let new = outcome(builder, op, old, operand, expected);
        let new = builder.bitcast(new, cells);
        let found = builder.atomic(CompareExchange, element.cell(element.index), new, Some(guess));
        let succeeded = builder.compare(CompareOp::Eq, found, guess);
        builder.when(succeeded, |builder| builder.push(Action::Break(label)));
        builder.assign(seen, found);
    });
    builder.push(Action::Loop { label, body, continuing: vec![] });
    let old = builder.get(seen);
    builder.bitcast(old, dtype)
}

/// What `op` leaves in a cell that holds `old`.
pub(super) fn outcome(
    builder: &mut Builder,
    op: AtomicOp,
    old: Value,
    operand: Value,
    expected: Option<Value>,
) -> Value {
    let dtype = builder.dtype(old);
    let unsigned = if dtype.size() == 8 { DType::UInt64 } else { DType::UInt32 };
    let plain = |builder: &mut Builder, op| builder.binary(op, old, operand);
    let compare_bits = |builder: &mut Builder, op, other| {
        let [old, other] = [old, other].map(|value| builder.bitcast(value, unsigned));
        builder.compare(op, old, other)
    };
    match op {
        AtomicOp::Add => plain(builder, BinaryOp::Add),
        AtomicOp::Sub => plain(builder, BinaryOp::Sub),
        AtomicOp::And => plain(builder, BinaryOp::And),
        AtomicOp::Or => plain(builder, BinaryOp::Or),
        AtomicOp::Xor => plain(builder, BinaryOp::Xor),
        AtomicOp::Min | AtomicOp::NanMin | AtomicOp::Max | AtomicOp::NanMax => {
            let extreme = plain(
                builder,
                if matches!(op, AtomicOp::Min | AtomicOp::NanMin) { BinaryOp::Min } else { BinaryOp::Max },
            );
            if !dtype.is_float() || matches!(op, AtomicOp::Min | AtomicOp::Max) {
                return extreme;
            }
            let gives_way = builder.math(MathFn::IsNan, &[old], false);
            builder.select(gives_way, operand, extreme)
        }
        AtomicOp::Exchange => operand,
        AtomicOp::CompareExchange => {
            let matches = compare_bits(builder, CompareOp::Eq, expected.unwrap_or(old));
            builder.select(matches, operand, old)
        }
        AtomicOp::Increment => {
            let (wraps, zero) = (compare_bits(builder, CompareOp::Ge, operand), builder.bits(dtype, 0));
            let next = builder.binary_with(BinaryOp::Add, old, 1);
            builder.select(wraps, zero, next)
        }
        AtomicOp::Decrement => {
            let (is_above, is_zero) =
                (compare_bits(builder, CompareOp::Gt, operand), builder.compare_with(CompareOp::Eq, old, 0));
            let wraps = builder.binary(BinaryOp::Or, is_above, is_zero);
            let next = builder.binary_with(BinaryOp::Sub, old, 1);
            builder.select(wraps, operand, next)
        }
    }
}
