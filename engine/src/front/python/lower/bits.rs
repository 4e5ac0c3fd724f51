//! CUDA's functions on the bits of a number.

use super::arguments::Arguments;
use super::{Lowering, type_error};
use crate::front::python::dialect::Bits;
use crate::front::python::promotion::NumberType;
use crate::front::python::value::{Number, Value};
use crate::ir::{self, GridValue, Input, Op};
use crate::scalar::{BinaryOp, CompareOp, DType, Kind, UnaryOp};
use crate::source::Result;

impl Lowering<'_> {
    pub(super) fn bits(&mut self, what: Bits, name: &str, arguments: Arguments) -> Result<Value> {
        let (op, dtype) = match what {
            Bits::PopCount(dtype) => (UnaryOp::PopCount, dtype),
            Bits::LeadingZeros(dtype) => (UnaryOp::LeadingZeros, dtype),
            Bits::FirstSet(dtype) => (UnaryOp::TrailingZeros, dtype),
            Bits::Reverse(dtype) => (UnaryOp::ReverseBits, dtype),
            Bits::MulHigh(dtype) => {
                let [a, b] = arguments.bind(name, ["x", "y"], 2)?;
                let (a, b) = (self.cast_to(&a, dtype)?, self.cast_to(&b, dtype)?);
                return Ok(Number::new(a.ty, self.builder.binary(BinaryOp::MulHigh, a.real, b.real)).into());
            }
            Bits::Reinterpret { from, to } => {
                let [value] = arguments.bind(name, ["x"], 1)?;
                let number = self.cast_to(&value, from)?;
                return self.reinterpret(number, to);
            }
        };
        let [value] = arguments.bind(name, ["x"], 1)?;
        self.integer(&value, &format!("the argument of `{name}`"))?;
        let number = match dtype {
            Some(dtype) => self.cast_to(&value, dtype)?,
            None => {
                let number = self.number(&value)?;
                let dtype = match op {
                    UnaryOp::ReverseBits if number.ty.dtype != DType::UInt64 => DType::UInt32,
                    _ if number.ty.weak && self.is_block_coordinate(number.real) => DType::Int32,
                    _ => number.ty.dtype,
                };
                self.cast_to(&value, dtype)?
            }
        };
        // Narrow integers are widened with zeros, and the result is corrected for them.
        let size = number.ty.dtype.size();
        let [unsigned, working] =
            [size, size.max(4)].map(|size| DType::of(Kind::Unsigned, size).unwrap_or(DType::UInt64));
        let spare = i64::from(working.bits() - unsigned.bits());
        let builder = &mut self.builder;
        let word = builder.cast(number.real, unsigned);
        let word = builder.cast(word, working);
        let found = builder.unary(op, word);
        let count = match op {
            UnaryOp::ReverseBits => {
                let reversed = builder.binary_with(BinaryOp::Shr, found, spare);
                return Ok(Number::new(number.ty, builder.cast(reversed, number.ty.dtype)).into());
            }
            UnaryOp::LeadingZeros => builder.binary_with(BinaryOp::Sub, found, spare),
            UnaryOp::TrailingZeros => {
                let is_zero = builder.compare_with(CompareOp::Eq, word, 0);
                let position = builder.binary_with(BinaryOp::Add, found, 1);
                builder.select(is_zero, word, position)
            }
            _ => found,
        };
        let count = builder.cast(count, DType::Int32);
        Ok(Value::int(builder.cast(count, DType::Int64)))
    }

    /// Whether it is `threadIdx.x` or one of its kin, which Numba holds in 32 bits until arithmetic widens it.
    fn is_block_coordinate(&mut self, value: ir::Value) -> bool {
        use GridValue::{GroupCount, GroupId, LocalId, LocalSize};
        let Some(&Op::Cast(inner)) = self.origin(value) else { return false };
        matches!(self.origin(inner), Some(Op::Input(Input::Grid(LocalId | LocalSize | GroupId | GroupCount, _))))
    }

    pub(super) fn reinterpret(&mut self, number: Number, to: DType) -> Result<Value> {
        if number.ty.dtype.bits() != to.bits() || number.imaginary.is_some() || to.is_complex() {
            return Err(type_error(format!("{} cannot be viewed as {to}", number.ty))
                .help("`view` keeps the bits, so both types must be real and of one size"));
        }
        let (ty, bits) = (NumberType::element(to), self.builder.bitcast(number.real, to));
        Ok(Number::new(ty, self.builder.cast(bits, ty.dtype)).into())
    }
}
