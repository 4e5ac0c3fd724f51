//! Unary and binary operators.

use num_bigint::BigInt;

use super::expression::bounded;
use super::{Lowering, type_error, unsupported};
use crate::front::python::promotion::NumberType;
use crate::front::python::value::{Form, Number, Static, Value};
use crate::scalar::{BinaryOp, DType, MathFn, UnaryOp};
use crate::source::{Result, limits};
use crate::syntax::{BinaryOperator, UnaryOperator};

/// The greatest constant exponent of a float that is multiplied out. Each product adds half an ULP.
const MULTIPLIED_POWER: u64 = 8;

impl Lowering<'_> {
    pub(super) fn unary(&mut self, op: UnaryOperator, operand: &Value) -> Result<Value> {
        if op == UnaryOperator::Not {
            let truth = self.truth(operand)?;
            return Ok(Value::boolean(self.builder.not(truth)));
        }
        let number = self.number(operand)?;
        // Numba widens only the result, so `~pixel` is `255 - pixel` for a uint8.
        if let DType::UInt8 | DType::UInt16 | DType::UInt32 = number.ty.dtype {
            let wide = self.convert(number, number.ty.arithmetic(number.ty));
            let result = self.unary(op, &wide.into())?;
            let narrow = self.cast_to(&result, number.ty.dtype)?;
            return Ok(self.convert(narrow, wide.ty).into());
        }
        let is_logical = op == UnaryOperator::Invert && number.ty.dtype == DType::Bool;
        let number = if is_logical { number } else { self.convert(number, number.ty.arithmetic(number.ty)) };
        Ok(Value::from(match op {
            UnaryOperator::Invert if !number.ty.is_integral() => return Err(needs_integers("~", operand)),
            UnaryOperator::Invert => Number::new(number.ty, self.builder.not(number.real)),
            UnaryOperator::Negate => Number {
                imaginary: number.imaginary.map(|part| self.builder.unary(UnaryOp::Neg, part)),
                ..self.with_twins([number], |builder, [value]| builder.unary(UnaryOp::Neg, value))
            },
            UnaryOperator::Plus | UnaryOperator::Not => number,
        }))
    }

    pub(super) fn binary(&mut self, op: BinaryOperator, left: &Value, right: &Value) -> Result<Value> {
        use BinaryOperator::*;
        match (op, left, right) {
            (Add, Value::Compound(Form::Tuple(_), a), Value::Compound(Form::Tuple(_), b)) => {
                return bounded(Value::tuple(a.iter().chain(b.iter()).cloned()));
            }
            (Multiply, Value::Compound(Form::Tuple(_), items), count)
                if let Some(count) = self.constant_integer(count) =>
            {
                let length = (count.max(0) as usize).saturating_mul(items.len()).min(limits::KERNEL_TUPLE_LENGTH + 1);
                return bounded(Value::tuple(items.iter().cycle().take(length).cloned()));
            }
            (Modulo, Value::Static(Static::Text(template)), values) => {
                return self.percent_format(template, values.items());
            }
            (Modulo, Value::Number(number), Value::Static(Static::Huge(modulus)))
                if number.ty.is_integral() && **modulus == BigInt::from(1) << 64 =>
            {
                return Ok(self.convert(*number, number.ty.with(DType::UInt64)).into());
            }
            (MatMul, ..) => return self.library("dot", [left.clone(), right.clone()]),
            _ => {}
        }
        let is_inexact = |value: &Value| matches!(value, Value::Number(number) if !number.ty.is_integral());
        let (a, b) = if op == Divide || is_inexact(left) || is_inexact(right) {
            (self.number_for_float(left)?, self.number_for_float(right)?)
        } else {
            (self.number(left)?, self.number(right)?)
        };
        let mut ty = a.ty.arithmetic(b.ty);
        let scalar_op = match op {
            Add => BinaryOp::Add,
            Subtract => BinaryOp::Sub,
            Multiply | MatMul => BinaryOp::Mul,
            Divide => BinaryOp::Div,
            FloorDivide => BinaryOp::FloorDiv,
            Modulo => BinaryOp::FloorMod,
            Power => return self.power(a, b),
            ShiftLeft => BinaryOp::Shl,
            ShiftRight => BinaryOp::Shr,
            BitAnd => BinaryOp::And,
            BitOr => BinaryOp::Or,
            BitXor => BinaryOp::Xor,
        };
        match op {
            ShiftLeft | ShiftRight | BitAnd | BitOr | BitXor if !ty.is_integral() => {
                return Err(needs_integers(op.symbol(), if is_inexact(left) { left } else { right }));
            }
            BitAnd | BitOr | BitXor if (a.ty.dtype, b.ty.dtype) == (DType::Bool, DType::Bool) => ty.dtype = DType::Bool,
            // As in Numba, a signed count does not make the shifted value signed.
            ShiftLeft | ShiftRight if a.ty.dtype == DType::UInt64 => ty.dtype = DType::UInt64,
            FloorDivide | Modulo if ty.dtype.is_complex() => {
                return Err(unsupported(format!("`{}` is not defined for complex numbers", op.symbol()))
                    .help("apply it to `.real` and `.imag`"));
            }
            Divide => ty = ty.floating(),
            _ => {}
        }
        let ty = self.working_type(ty, &[a, b]);
        self.apply(scalar_op, ty, a, b)
    }

    fn apply(&mut self, op: BinaryOp, ty: NumberType, a: Number, b: Number) -> Result<Value> {
        // A real operand stays real, so that an infinity does not meet a zero imaginary part.
        let [a, b] = [a, b].map(|one| self.convert(one, if one.imaginary.is_some() { ty } else { ty.real() }));
        let builder = &mut self.builder;
        let (real, imaginary) = match (op, a.imaginary, b.imaginary) {
            (_, None, None) => (builder.binary(op, a.real, b.real), None),
            (BinaryOp::Div, _, Some(_)) => {
                let a = self.convert(a, ty);
                return self.library("complex_divide", [a.into(), b.into()]);
            }
            (BinaryOp::Mul, Some(p), Some(q)) => {
                let pairs = [(a.real, b.real), (p, q), (a.real, q), (p, b.real)];
                let [xx, yy, xy, yx] = pairs.map(|(left, right)| builder.binary(BinaryOp::Mul, left, right));
                (builder.binary(BinaryOp::Sub, xx, yy), Some(builder.binary(BinaryOp::Add, xy, yx)))
            }
            (_, p, q) => {
                let real = builder.binary(op, a.real, b.real);
                let zero = builder.bits(ty.dtype.real(), 0);
                let [left, right] =
                    if matches!(op, BinaryOp::Add | BinaryOp::Sub) { [zero; 2] } else { [a.real, b.real] };
                (real, Some(builder.binary(op, p.unwrap_or(left), q.unwrap_or(right))))
            }
        };
        Ok(Number { ty, real, imaginary }.into())
    }

    fn power(&mut self, base: Number, exponent: Number) -> Result<Value> {
        let known = self.builder.constant_of(exponent.real).filter(|_| exponent.imaginary.is_none());
        let known = known.map(|value| value.to_f64());
        let mut ty = base.ty.arithmetic(exponent.ty);
        if known.is_some_and(|value| value < 0.0) {
            ty = ty.floating();
        }
        let ty = self.working_type(ty, &[base, exponent]);
        let base = self.convert(base, ty);
        let is_constant = base.imaginary.is_none() && self.builder.constant_of(base.real).is_some();
        let greatest = if ty.is_integral() { u32::MAX.into() } else { MULTIPLIED_POWER };
        match known {
            Some(value)
                if value.fract() == 0.0
                    && (0.0..=greatest as f64).contains(&value)
                    && (ty.is_integral() || !is_constant) =>
            {
                self.multiplied_power(base, value as u64)
            }
            Some(-1.0) => {
                let one = self.constant_number(1i64.into(), true);
                self.apply(BinaryOp::Div, ty, one, base)
            }
            Some(0.5) if !ty.dtype.is_complex() => Ok(self.math_in(ty, MathFn::Sqrt, &[base]).into()),
            _ if ty.is_integral() && self.builder.function.constant(base.real) == Some(2) => {
                let one = self.constant_number(1i64.into(), true);
                self.apply(BinaryOp::Shl, ty, one, exponent)
            }
            _ if ty.is_integral() => {
                let result = self.library("integer_power", [base.into(), exponent.into()])?;
                let result = self.number(&result)?;
                Ok(self.convert(result, ty).into())
            }
            _ if ty.dtype.is_complex() => {
                let exponent = self.convert(exponent, ty);
                self.library("complex_power", [base.into(), exponent.into()])
            }
            _ => Ok(self.math_in(ty, MathFn::Pow, &[base, exponent]).into()),
        }
    }

    /// Squares and multiplies, from the exponent's highest bit down.
    fn multiplied_power(&mut self, base: Number, exponent: u64) -> Result<Value> {
        let Some(highest) = exponent.checked_ilog2() else {
            let one = self.constant_number(1i64.into(), true);
            return Ok(self.convert(one, base.ty).into());
        };
        let mut result = base;
        for bit in (0..highest).rev() {
            for factor in [Some(result), (exponent >> bit & 1 == 1).then_some(base)].into_iter().flatten() {
                let product = self.apply(BinaryOp::Mul, base.ty, result, factor)?;
                result = self.number(&product)?;
            }
        }
        Ok(result.into())
    }
}

fn needs_integers(symbol: &str, operand: &Value) -> crate::source::Diagnostic {
    let help = match symbol {
        "^" => "`^` is exclusive or; a power is written `**`",
        "&" | "|" => "it binds tighter than a comparison: write `and` or `or`, or put each comparison in brackets",
        _ => "convert it with `int(...)`",
    };
    type_error(format!("`{symbol}` works on the bits of integers, not on {}", operand.describe())).help(help)
}
