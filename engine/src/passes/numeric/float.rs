//! Operators on floats.

use super::operand::Operand;
use super::translate::{Origin, Translator};
use crate::ir::Op;
use crate::scalar::{BinaryOp, CompareOp, DType, UnaryOp, float_value};
use crate::source::{Diagnostic, Result};

impl Translator<'_> {
    pub(super) fn is_emulated(&self, dtype: DType) -> bool {
        !self.words.capabilities.has(dtype)
    }

    pub(super) fn float_unary(&mut self, op: UnaryOp, a: Operand) -> Result<Operand> {
        let is_emulated = self.is_emulated(a.dtype);
        let sign = 1 << (a.dtype.bits() - 1);
        let (op, mask) = match op {
            // No driver regroups soft float.
            UnaryOp::Opaque if is_emulated => return Ok(a),
            // Some drivers negate by subtracting from zero, which loses the sign of zero.
            UnaryOp::Neg => (BinaryOp::Xor, sign),
            UnaryOp::Abs if is_emulated => (BinaryOp::And, sign - 1),
            _ => return Ok(self.words.whole(a.dtype, Op::Unary(op, a.low))),
        };
        let bits = self.words.bitcast(a, if a.dtype.size() == 8 { DType::UInt64 } else { DType::UInt32 });
        let bits = self.with_constant(op, bits, mask)?;
        Ok(self.words.bitcast(bits, a.dtype))
    }

    pub(super) fn float_binary(&mut self, op: BinaryOp, a: Operand, b: Operand) -> Result<Operand> {
        use BinaryOp::*;
        let dtype = a.dtype;
        match op {
            Add | Sub | Mul | Div if self.is_emulated(dtype) => self.soft_arithmetic(op, a, b),
            Add | Sub | Mul | Div => Ok(self.words.whole(dtype, Op::Binary(op, a.low, b.low))),
            Min | Max if self.origin == Origin::Prelude => {
                let takes_second = self.float_compare(if op == Min { CompareOp::Lt } else { CompareOp::Gt }, b, a)?;
                Ok(self.words.select(takes_second, b, a))
            }
            Min => self.prelude("comparisons", "minimum", dtype, &[a, b]),
            Max => self.prelude("comparisons", "maximum", dtype, &[a, b]),
            FloorDiv => self.prelude("remainders", "floor_divide", dtype, &[a, b]),
            FloorMod => self.prelude("remainders", "floor_modulo", dtype, &[a, b]),
            MulHigh | Rem | And | Or | Xor | Shl | Shr | ShlMasked | ShrMasked => {
                Err(Diagnostic::internal(format!("floats have no `{op}`")))
            }
        }
    }

    fn soft_arithmetic(&mut self, op: BinaryOp, a: Operand, b: Operand) -> Result<Operand> {
        let (dtype, is_user) = (a.dtype, self.origin == Origin::User);
        let scaling = match (op, self.exact_log2(a), self.exact_log2(b)) {
            (BinaryOp::Mul, _, Some(change)) => Some((a, change)),
            (BinaryOp::Mul, Some(change), _) => Some((b, change)),
            (BinaryOp::Div, _, Some(change)) => Some((a, -change)),
            _ => None,
        };
        if let Some((scaled, change)) = scaling {
            let change = self.words.constant(DType::Int32, change as u64);
            let (module, name) = if is_user { ("encoding", "ldexp") } else { ("softfloat", "ldexp_normal") };
            return self.prelude(module, name, dtype, &[scaled, change]);
        }
        let b = if op == BinaryOp::Sub { self.float_unary(UnaryOp::Neg, b)? } else { b };
        let name = match op {
            BinaryOp::Mul if is_user => "multiply",
            BinaryOp::Mul => "multiply_normal",
            BinaryOp::Div if is_user => "divide",
            BinaryOp::Div => "divide_normal",
            _ => "add",
        };
        self.prelude("softfloat", name, dtype, &[a, b])
    }

    /// The exponent of a constant that is a power of two.
    fn exact_log2(&self, a: Operand) -> Option<i32> {
        let (fraction, exponent) = libm::frexp(float_value(a.dtype, self.words.bits_of(a)?));
        (fraction == 0.5).then_some(exponent - 1)
    }

    /// Compares native float64 whose NaNs are quiet, so that the high word alone tells them.
    pub(super) fn compare_quiet(&mut self, op: CompareOp, a: Operand, b: Operand) -> Result<Operand> {
        let mut holds = self.words.whole(DType::Bool, Op::Compare(op, a.low, b.low));
        for operand in [a, b] {
            let high = self.words.half(operand, true);
            let size = self.with_constant(BinaryOp::And, high, 0x7fff_ffff)?;
            let infinity = self.words.constant(DType::UInt32, 0x7ff0_0000);
            let is_number = self.integer_compare(CompareOp::Le, size, infinity)?;
            holds = self.integer_binary(BinaryOp::And, holds, is_number)?;
        }
        Ok(holds)
    }

    pub(super) fn float_compare(&mut self, op: CompareOp, a: Operand, b: Operand) -> Result<Operand> {
        let (dtype, is_user) = (a.dtype, self.origin == Origin::User);
        let module = if is_user { "comparisons" } else { "softfloat" };
        match op {
            _ if !is_user && !self.is_emulated(dtype) => {
                Ok(self.words.whole(DType::Bool, Op::Compare(op, a.low, b.low)))
            }
            CompareOp::Gt | CompareOp::Ge => self.float_compare(op.mirrored(), b, a),
            CompareOp::Eq => self.prelude(module, "equal", dtype, &[a, b]),
            CompareOp::Lt => self.prelude(module, "less", dtype, &[a, b]),
            CompareOp::Le if is_user => self.prelude(module, "less_equal", dtype, &[a, b]),
            CompareOp::Le | CompareOp::Ne => {
                let opposite = self.float_compare(op.negated(), a, b)?;
                self.integer_unary(UnaryOp::Not, opposite)
            }
        }
    }
}
