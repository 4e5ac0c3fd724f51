//! Spells out the check of every axis, and leaves accesses with a base alone. Range analysis then removes most checks.

use std::rc::Rc;

use crate::ir::*;
use crate::scalar::{BinaryOp, CompareOp, DType, UnaryOp};
use crate::source::Code;

pub(super) fn expose_checks(function: &mut Function) {
    rewrite(function, &mut |state, mut action| {
        if let Some(access) = action.access_mut() {
            let builder = &mut state.builder;
            let axes = std::mem::take(&mut access.axes);
            for (number, axis) in axes.iter().enumerate() {
                check(builder, &access.name, (axes.len() > 1).then_some(number), axis);
                let position = position(builder, axis);
                let distance = builder.binary(BinaryOp::Mul, position, axis.stride);
                access.base = builder.binary(BinaryOp::Add, access.base, distance);
            }
        }
        state.keep(action);
    });
}

fn check(builder: &mut Builder, array: &str, number: Option<usize>, axis: &Axis) {
    let long = if builder.dtype(axis.index) == DType::UInt64 { DType::UInt64 } else { DType::Int64 };
    let (index, extent) = (builder.cast(axis.index, long), builder.cast(axis.extent, long));
    let mut outside = builder.compare(CompareOp::Ge, index, extent);
    if builder.dtype(axis.index).is_signed() {
        let least = if axis.wraps { builder.unary(UnaryOp::Neg, extent) } else { builder.constant(0i64) };
        let below = builder.compare(CompareOp::Lt, index, least);
        outside = builder.binary(BinaryOp::Or, below, outside);
    }
    let place = number.map_or(format!("`{array}`"), |number| format!("axis {number} of `{array}`"));
    let trap = Trap {
        code: Code::OutOfBounds,
        message: format!("index {{}} is out of bounds for {place}, whose size is {{}}"),
        values: vec![axis.index, axis.extent],
        help: Some("guard the access with an `if` that compares the index with the size".into()),
    };
    builder.when(outside, |builder| builder.push(Action::Trap(Rc::new(trap))));
}

/// The checked index as an int32 counted from the start.
fn position(builder: &mut Builder, axis: &Axis) -> Value {
    let index = builder.cast(axis.index, DType::Int32);
    if !axis.wraps || builder.dtype(axis.index).is_unsigned() {
        return index;
    }
    let is_negative = builder.compare_with(CompareOp::Lt, index, 0);
    let from_end = builder.binary(BinaryOp::Add, index, axis.extent);
    builder.select(is_negative, from_end, index)
}
