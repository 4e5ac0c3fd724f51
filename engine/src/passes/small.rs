//! Keeps 8- and 16-bit values in 32-bit words: integers extended by their sign, float16 as its bits.

use rustc_hash::FxHashMap;

use crate::ir::*;
use crate::scalar::{self, BinaryOp::*, CompareOp, DType, MathFn, UnaryOp};

/// The value of type `dtype`, of at most 16 bits, in the low bits of a uint32. A bool must be alone in it.
pub(super) fn from_word(builder: &mut Builder, word: Value, dtype: DType) -> Value {
    let integer = builder.cast(word, if dtype == DType::Float16 { DType::UInt16 } else { dtype });
    builder.bitcast(integer, dtype)
}

/// The bits of a value of at most 32 bits as a uint32, with zeros above them.
pub(super) fn to_word(builder: &mut Builder, value: Value) -> Value {
    let dtype = builder.dtype(value);
    let unsigned = DType::of(scalar::Kind::Unsigned, dtype.size()).filter(|_| dtype != DType::Bool).unwrap_or(dtype);
    let bits = builder.bitcast(value, unsigned);
    builder.cast(bits, DType::UInt32)
}

pub(super) fn widen_small_types(function: &mut Function) {
    let mut conversions: FxHashMap<Value, (DType, DType)> = FxHashMap::default();
    walk(&function.body, &mut |statement| {
        if let Action::Let(value, Op::Cast(a) | Op::Bitcast(a)) = statement.action {
            let (from, to) = (function.dtype(a), function.dtype(value));
            if is_small(from) || is_small(to) {
                conversions.insert(value, (from, to));
            }
        }
    });
    for value in function.values.ids() {
        let info = &mut function.values[value];
        if info.dtype.is_signed() {
            info.constant = info.constant.map(|bits| scalar::cast(info.dtype, carrier(info.dtype), bits));
        }
        info.dtype = carrier(info.dtype);
    }
    for variable in function.variables.ids() {
        function.variables[variable].dtype = carrier(function.variables[variable].dtype);
    }
    if conversions.is_empty() {
        return;
    }
    rewrite(function, &mut |state, action| {
        let Action::Let(value, op @ (Op::Cast(a) | Op::Bitcast(a))) = &action else { return state.keep(action) };
        let Some(&(from, to)) = conversions.get(value) else { return state.keep(action) };
        let builder = &mut state.builder;
        let converted = if matches!(op, Op::Cast(_)) { convert(builder, *a, from, to) } else { wrap(builder, *a, to) };
        state.replace(*value, converted);
    });
}

fn is_small(dtype: DType) -> bool {
    matches!(dtype.bits(), 8 | 16)
}

fn carrier(dtype: DType) -> DType {
    match (is_small(dtype), dtype.is_signed()) {
        (false, _) => dtype,
        (true, true) => DType::Int32,
        (true, false) => DType::UInt32,
    }
}

fn convert(builder: &mut Builder, value: Value, from: DType, to: DType) -> Value {
    let value = if from == DType::Float16 { half_to_single(builder, value) } else { value };
    match to {
        DType::Float16 if from == DType::Float64 => {
            let single = round_to_odd(builder, value);
            single_to_half(builder, single)
        }
        DType::Float16 => {
            let single = builder.cast(value, DType::Float32);
            single_to_half(builder, single)
        }
        _ if is_small(to) => {
            let integer = if from.is_float() { builder.cast(value, DType::Int32) } else { value };
            wrap(builder, integer, to)
        }
        _ => builder.cast(value, to),
    }
}

/// Keeps the low bits of an integer that a value of type `to` has.
fn wrap(builder: &mut Builder, value: Value, to: DType) -> Value {
    let word = builder.cast(value, carrier(to));
    if !to.is_signed() {
        return builder.binary_with(And, word, to.mask() as i64);
    }
    let spare = i64::from(32 - to.bits());
    let raised = builder.binary_with(ShlMasked, word, spare);
    builder.binary_with(ShrMasked, raised, spare)
}

/// The difference of the two formats' exponent biases, in a float32's place.
const REBIAS: i64 = (127 - 15) << 23;
const SINGLE_INFINITY: i64 = 0x7f80_0000;
const HALF_INFINITY: i64 = 0x7c00;
/// The least float16 above zero is 2 to the power -24.
const SUBNORMAL_SCALE: f32 = 16_777_216.0;

fn half_to_single(builder: &mut Builder, half: Value) -> Value {
    let magnitude = builder.binary_with(And, half, 0x7fff);
    let raised = builder.binary_with(ShlMasked, magnitude, 13);
    let normal = builder.binary_with(Add, raised, REBIAS);
    let special = builder.binary_with(Or, raised, SINGLE_INFINITY);
    let (steps, step) = (builder.cast(magnitude, DType::Float32), builder.constant(1.0 / SUBNORMAL_SCALE));
    let subnormal = builder.binary(Mul, steps, step);
    let subnormal = builder.bitcast(subnormal, DType::UInt32);
    let bits = first_below(builder, magnitude, &[(0x0400, subnormal), (HALF_INFINITY, normal)], special);
    let sign = builder.binary_with(And, half, 0x8000);
    let sign = builder.binary_with(ShlMasked, sign, 16);
    let bits = builder.binary(Or, bits, sign);
    builder.bitcast(bits, DType::Float32)
}

fn single_to_half(builder: &mut Builder, single: Value) -> Value {
    let bits = builder.bitcast(single, DType::UInt32);
    let magnitude = builder.binary_with(And, bits, 0x7fff_ffff);
    let kept = builder.binary_with(ShrMasked, magnitude, 13);
    let odd = builder.binary_with(And, kept, 1);
    let nudged = builder.binary_with(Add, magnitude, 0xfff - REBIAS);
    let rounded = builder.binary(Add, nudged, odd);
    let normal = builder.binary_with(ShrMasked, rounded, 13);
    let (size, scale) = (builder.bitcast(magnitude, DType::Float32), builder.constant(SUBNORMAL_SCALE));
    let steps = builder.binary(Mul, size, scale);
    let steps = builder.math(MathFn::Rint, &[steps], true);
    let subnormal = builder.cast(steps, DType::UInt32);
    let [infinity, nan] = [HALF_INFINITY, 0x7e00].map(|bits| builder.constant(bits as u32));
    let cases = [(0x3880_0000, subnormal), (0x477f_f000, normal), (SINGLE_INFINITY + 1, infinity)];
    let half = first_below(builder, magnitude, &cases, nan);
    let sign = builder.binary_with(ShrMasked, bits, 16);
    let sign = builder.binary_with(And, sign, 0x8000);
    builder.binary(Or, half, sign)
}

/// A float32 that rounds to float16 as the float64 itself does.
fn round_to_odd(builder: &mut Builder, double: Value) -> Value {
    let near = builder.cast(double, DType::Float32);
    let back = builder.cast(near, DType::Float64);
    let [near_size, size] = [back, double].map(|value| builder.unary(UnaryOp::Abs, value));
    let [above, inexact] = [CompareOp::Gt, CompareOp::Ne].map(|op| {
        let holds = builder.compare(op, near_size, size);
        builder.cast(holds, DType::UInt32)
    });
    let bits = builder.bitcast(near, DType::UInt32);
    let truncated = builder.binary(Sub, bits, above);
    let odd = builder.binary(Or, truncated, inexact);
    builder.bitcast(odd, DType::Float32)
}

/// The value of the first case whose bound is above `key`.
fn first_below(builder: &mut Builder, key: Value, cases: &[(i64, Value)], otherwise: Value) -> Value {
    cases.iter().rev().fold(otherwise, |later, &(bound, value)| {
        let is_below = builder.compare_with(CompareOp::Lt, key, bound);
        builder.select(is_below, value, later)
    })
}
