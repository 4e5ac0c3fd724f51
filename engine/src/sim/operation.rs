//! Pure operations on registers. `scalar` gives their meaning; the common ones also get a loop of their own.

use std::rc::Rc;

use super::lanes::{Lanes, Mask, Register, Registers, WIDTH, each, every, first};
use crate::ir::ConstantTable;
use crate::scalar::{BinaryOp, CompareOp, DType, MathFn, UnaryOp, cast, signed_value};

/// Below this many lanes, it is quicker to visit them one by one than to compute all and keep a few.
const DENSE: u32 = 4;

/// Each type is that of the first operand.
#[derive(Clone, Debug)]
pub(super) enum Operation {
    Copy,
    Unary(UnaryOp, DType),
    Binary(BinaryOp, DType),
    Compare(CompareOp, DType),
    Select,
    Cast(DType, DType),
    Join,
    Half {
        high: bool,
    },
    Math(MathFn, DType),
    Lookup(Rc<ConstantTable>),
    /// The length of `range(start, end, step)`, as uint64.
    Trips(DType),
}

type Wide = fn(&mut Lanes, &Lanes, &Lanes, &Lanes);

/// An operation with its registers. Operands that it does not take are a constant's.
#[derive(Clone, Debug)]
pub(super) struct Compute {
    pub target: Register,
    pub operands: [Register; 3],
    pub operation: Operation,
    wide: Option<Wide>,
}

impl Compute {
    pub fn new(target: Register, operation: Operation, operands: [Register; 3]) -> Compute {
        Compute { target, operands, wide: operation.wide(), operation }
    }

    #[inline(always)]
    pub fn run(&self, registers: &mut Registers, mask: Mask) {
        let [a, b, c] = self.operands;
        let agreeing = registers.agreeing(a) & registers.agreeing(b) & registers.agreeing(c);
        let (a, b, c) = (registers.get(a), registers.get(b), registers.get(c));
        if mask & !agreeing == 0 || mask & (mask - 1) == 0 {
            let lane = first(mask);
            let bits = self.operation.eval(a[lane], b[lane], c[lane]);
            return registers.fill(self.target, mask, bits);
        }
        let wide = self.wide.filter(|_| mask == Mask::MAX || mask.count_ones() >= DENSE);
        if let Some(wide) = wide
            && let Some((result, [a, b, c])) = registers.open_beside(self.target, mask, self.operands)
        {
            return wide(result, a, b, c);
        }
        let [a, b, c] = self.operands;
        let (mut result, a, b, c) = ([0; WIDTH], registers.get(a), registers.get(b), registers.get(c));
        match wide {
            Some(wide) => wide(&mut result, a, b, c),
            None => self.operation.lane_by_lane(&mut result, mask, a, b, c),
        }
        registers.set(self.target, mask, &result);
    }
}

/// A loop over all lanes, for one expression of a lane's operands.
macro_rules! wide {
    (|$a:pat_param, $b:pat_param, $c:pat_param| $result:expr) => {
        Some(|result: &mut Lanes, a: &Lanes, b: &Lanes, c: &Lanes| {
            every(|lane| {
                let ($a, $b, $c) = (a[lane], b[lane], c[lane]);
                result[lane] = $result;
            });
        })
    };
}

/// The loop for `($op, $dtype)`, among those listed.
macro_rules! specialise {
    ($op:expr, $dtype:expr, $kind:ident, $($known:ident: $($name:ident)*;)*) => {
        match ($op, $dtype) {
            $($(($kind::$name, DType::$known) => wide!(|a, b, _| u64::from($kind::$name.eval(DType::$known, a, b))),)*)*
            _ => None,
        }
    };
}

impl Operation {
    #[inline(never)]
    pub fn eval(&self, a: u64, b: u64, c: u64) -> u64 {
        match *self {
            Operation::Copy => a,
            Operation::Unary(op, dtype) => op.eval(dtype, a),
            // Counters are int64, and uniform: worth skipping the dispatch on the type.
            Operation::Binary(op, DType::Int64) => op.eval(DType::Int64, a, b),
            Operation::Binary(op, dtype) => op.eval(dtype, a, b),
            Operation::Compare(op, dtype) => op.eval(dtype, a, b).into(),
            Operation::Select => choose(a, b, c),
            Operation::Cast(from, to) => cast(from, to, a),
            Operation::Join => a | b << u32::BITS,
            Operation::Half { high: true } => a >> u32::BITS,
            Operation::Half { high: false } => a & u64::from(u32::MAX),
            Operation::Math(function, dtype) => function.eval(dtype, [a, b, c]),
            Operation::Lookup(ref table) => table.bits.get(a as usize).copied().unwrap_or(0),
            Operation::Trips(dtype) => trips([a, b, c].map(|bits| signed_value(dtype, bits))),
        }
    }

    #[inline(never)]
    fn lane_by_lane(&self, result: &mut Lanes, mask: Mask, a: &Lanes, b: &Lanes, c: &Lanes) {
        each(mask, |lane| result[lane] = self.eval(a[lane], b[lane], c[lane]));
    }

    /// Idle lanes hold rubbish, so only operations that accept any bits may be here.
    fn wide(&self) -> Option<Wide> {
        use DType::*;
        match *self {
            Operation::Copy => wide!(|a, _, _| a),
            Operation::Select => wide!(|a, b, c| choose(a, b, c)),
            Operation::Unary(UnaryOp::Not, Bool) => wide!(|a, _, _| UnaryOp::Not.eval(Bool, a)),
            Operation::Binary(BinaryOp::And, _) => wide!(|a, b, _| a & b),
            Operation::Binary(BinaryOp::Or, _) => wide!(|a, b, _| a | b),
            Operation::Binary(BinaryOp::Xor, _) => wide!(|a, b, _| a ^ b),
            Operation::Binary(op, dtype) => specialise! { op, dtype, BinaryOp,
                Int64: Add Sub Mul FloorDiv FloorMod Shl Shr Min Max;
                UInt64: Add Mul Shl Shr;
                Int32: Add Sub Mul;
                UInt32: Add Sub Mul ShlMasked ShrMasked;
                Float32: Add Sub Mul Div Min Max;
                Float64: Add Sub Mul Div;
            },
            Operation::Compare(op, dtype) => specialise! { op, dtype, CompareOp,
                Int64: Eq Ne Lt Le Gt Ge;
                Int32: Eq Lt Ge;
                Float32: Lt Le Gt Ge;
                Float64: Lt Le Gt Ge;
            },
            Operation::Cast(Int32, Int64) => wide!(|a, _, _| cast(Int32, Int64, a)),
            Operation::Cast(Int64, Int32 | UInt32) => wide!(|a, _, _| cast(Int64, Int32, a)),
            Operation::Cast(Bool | UInt8 | UInt16 | UInt32 | Int64, Int64 | UInt64) => wide!(|a, _, _| a),
            Operation::Cast(Int64, Float32) => wide!(|a, _, _| cast(Int64, Float32, a)),
            Operation::Cast(Int64, Float64) => wide!(|a, _, _| cast(Int64, Float64, a)),
            Operation::Cast(Float32, Float64) => wide!(|a, _, _| cast(Float32, Float64, a)),
            Operation::Cast(Float64, Float32) => wide!(|a, _, _| cast(Float64, Float32, a)),
            Operation::Unary(..) | Operation::Cast(..) | Operation::Join | Operation::Half { .. } => None,
            Operation::Math(..) | Operation::Lookup(_) | Operation::Trips(_) => None,
        }
    }
}

#[inline(always)]
fn choose(condition: u64, yes: u64, no: u64) -> u64 {
    if condition != 0 { yes } else { no }
}

fn trips([start, end, step]: [i64; 3]) -> u64 {
    let moves_towards_end = if step > 0 { start < end } else { step < 0 && start > end };
    if moves_towards_end { start.abs_diff(end).div_ceil(step.unsigned_abs()) } else { 0 }
}
