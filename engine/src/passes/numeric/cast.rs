//! Conversions between types.

use super::operand::Operand;
use super::translate::{Origin, Translator};
use crate::ir::Op;
use crate::scalar::{BinaryOp, CompareOp, DType, UnaryOp};
use crate::source::Result;

use DType::*;

impl Translator<'_> {
    pub(super) fn cast(&mut self, a: Operand, to: DType) -> Result<Operand> {
        match (a.dtype, to) {
            (from, _) if from == to => Ok(a),
            (from, Bool) if from.is_float() => self.prelude("conversions", "is_nonzero", from, &[a]),
            (from, Bool) => {
                let zero = self.words.constant(from, 0);
                self.integer_compare(CompareOp::Ne, a, zero)
            }
            (Bool, _) if to.size() == 4 => Ok(self.words.whole(to, Op::Cast(a.low))),
            (Bool, _) => {
                let (one, zero) =
                    (self.words.constant(to, crate::scalar::cast(Bool, to, 1)), self.words.constant(to, 0));
                Ok(self.words.select(a, one, zero))
            }
            (from, _) => match (from.is_float(), to.is_float()) {
                (false, false) => Ok(self.resize(a, to)),
                (false, true) => self.integer_to_float(a, to),
                (true, false) => self.float_to_integer(a, to),
                (true, true) if !self.is_emulated(Float64) => {
                    let cast = self.words.whole(to, Op::Cast(a.low));
                    // Some drivers drop a rounding to float32 that is widened again.
                    if to == Float32 { self.float_unary(UnaryOp::Opaque, cast) } else { Ok(cast) }
                }
                (true, true) => {
                    self.prelude("conversions", if to == Float64 { "f64_from_f32" } else { "f32_from_f64" }, to, &[a])
                }
            },
        }
    }

    fn resize(&mut self, a: Operand, to: DType) -> Operand {
        let words = &mut self.words;
        if a.dtype.size() == to.size() {
            words.bitcast(a, to)
        } else if a.high.is_some() {
            let low = words.half(a, false);
            words.bitcast(low, to)
        } else if words.is_split(to) {
            let signs = match a.dtype {
                Int32 => words.with_constant(BinaryOp::ShrMasked, a.low, 31),
                _ => words.builder.constant(0u32),
            };
            let [low, high] = [a.low, signs].map(|half| words.reinterpret(half, UInt32));
            words.join(low, high, to)
        } else {
            words.whole(to, Op::Cast(a.low))
        }
    }

    fn integer_to_float(&mut self, a: Operand, to: DType) -> Result<Operand> {
        let name = match (a.dtype, to) {
            (UInt32, Float32) if self.origin == Origin::User => "f32_from_u32",
            (from, _) if !self.is_emulated(from) && !self.is_emulated(to) => {
                return Ok(self.words.whole(to, Op::Cast(a.low)));
            }
            (Int32, _) => "f64_from_i32",
            (UInt32, _) => "f64_from_u32",
            (Int64, _) => "from_i64",
            _ => "from_u64",
        };
        self.prelude("conversions", name, to, &[a])
    }

    fn float_to_integer(&mut self, a: Operand, to: DType) -> Result<Operand> {
        if self.origin == Origin::User {
            let name = format!("to_{}{}", if to.is_signed() { 'i' } else { 'u' }, to.bits());
            return self.prelude("conversions", &name, a.dtype, &[a]);
        }
        if !self.is_emulated(a.dtype) && !self.is_emulated(to) {
            return Ok(self.words.whole(to, Op::Cast(a.low)));
        }
        let whole = self.prelude("conversions", "truncate", a.dtype, &[a])?;
        Ok(self.resize(whole, to))
    }
}
