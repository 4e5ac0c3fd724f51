//! Comparisons, `in` and `is`, and `min` and `max`.

use super::conversion::dtype_named;
use super::{Lowering, type_error, unsupported};
use crate::front::python::promotion::NumberType;
use crate::front::python::value::{Form, Number, Static, Value};
use crate::ir;
use crate::scalar::{BinaryOp, CompareOp, DType};
use crate::source::{Result, Span};
use crate::syntax::CompareOperator;

impl Lowering<'_> {
    pub(super) fn compare(&mut self, op: CompareOperator, left: &Value, right: &Value) -> Result<Value> {
        use CompareOperator::*;
        let is_real = |value: &Value| matches!(value, Value::Number(number) if number.imaginary.is_none());
        let is_direct = is_real(left) && is_real(right);
        let holds = match op {
            NotEqual if is_direct => self.compare_values(CompareOp::Ne, left, right)?,
            Equal | NotEqual => self.equal(left, right)?,
            In | NotIn => self.contains(right, left)?,
            Is | IsNot => self.identical(left, right)?,
            Less => self.compare_values(CompareOp::Lt, left, right)?,
            LessEqual => self.compare_values(CompareOp::Le, left, right)?,
            Greater => self.compare_values(CompareOp::Gt, left, right)?,
            GreaterEqual => self.compare_values(CompareOp::Ge, left, right)?,
        };
        let is_negated = matches!(op, NotIn | IsNot) || op == NotEqual && !is_direct;
        let holds = if is_negated { self.builder.not(holds) } else { holds };
        let is_element = |value: &Value| matches!(value, Value::Number(number) if !number.ty.weak);
        let weak = matches!(op, In | NotIn | Is | IsNot) || !is_element(left) && !is_element(right);
        Ok(Number::new(NumberType { dtype: DType::Bool, weak }, holds).into())
    }

    fn equal(&mut self, left: &Value, right: &Value) -> Result<ir::Value> {
        let is_plain = |value: &Value| matches!(value, Value::Static(known) if !matches!(known, Static::Huge(_)));
        match (left, right) {
            (Value::Compound(Form::Tuple(_), a), Value::Compound(Form::Tuple(_), b)) => {
                let mut all = self.builder.constant(a.len() == b.len());
                for (a, b) in a.iter().zip(b.iter()) {
                    let same = self.equal(a, b)?;
                    all = self.builder.binary(BinaryOp::And, all, same);
                }
                Ok(all)
            }
            (Value::Static(Static::DType(dtype)), other) | (other, Value::Static(Static::DType(dtype))) => {
                Ok(self.builder.constant(dtype_named(other).ok() == Some(*dtype)))
            }
            _ if is_plain(left) && is_plain(right) || left.is_none() || right.is_none() => self.identical(left, right),
            _ => self.compare_values(CompareOp::Eq, left, right),
        }
    }

    fn identical(&mut self, left: &Value, right: &Value) -> Result<ir::Value> {
        let same = match (left, right) {
            (Value::Number(a), Value::Number(b)) if (a.ty.dtype, b.ty.dtype) == (DType::Bool, DType::Bool) => {
                return Ok(self.builder.compare(CompareOp::Eq, a.real, b.real));
            }
            (Value::Static(Static::Intrinsic(a, _)), Value::Static(Static::Intrinsic(b, _))) => a == b,
            (Value::Static(_), _) | (_, Value::Static(_)) => left == right,
            _ => return Err(unsupported("in a kernel `is` can only test for None").help("compare numbers with `==`")),
        };
        Ok(self.builder.constant(same))
    }

    fn contains(&mut self, sequence: &Value, wanted: &Value) -> Result<ir::Value> {
        let Value::Compound(Form::Tuple(_), items) = sequence else {
            let found = self.library("contains", [sequence.clone(), wanted.clone()])?;
            return self.truth(&found);
        };
        let mut any = self.builder.constant(false);
        for item in items.iter() {
            let same = self.within(Span::NONE, |this| this.equal(wanted, item))?;
            any = self.builder.binary(BinaryOp::Or, any, same);
        }
        Ok(any)
    }

    fn compare_values(&mut self, op: CompareOp, left: &Value, right: &Value) -> Result<ir::Value> {
        let (a, b) = (self.number_for_float(left)?, self.number_for_float(right)?);
        let mut ty = a.ty.arithmetic(b.ty);
        if ty.dtype.is_complex() && op != CompareOp::Eq {
            return Err(type_error("complex numbers have no order").help("compare `abs(z)` or `z.real`"));
        }
        // No 64-bit type holds both a uint64 and a negative number, so the sign is looked at first.
        let mut orders = [(a, b, op), (b, a, op.mirrored())].into_iter();
        if let Some((signed, unsigned, op)) =
            orders.find(|(a, b, _)| a.ty.dtype.is_signed() && b.ty.dtype == DType::UInt64)
        {
            let signed = self.builder.cast(signed.real, DType::Int64);
            let is_negative = self.builder.compare_with(CompareOp::Lt, signed, 0);
            let size = self.builder.cast(signed, DType::UInt64);
            let (if_negative, otherwise) =
                (self.builder.constant(op.holds(-1, 0)), self.builder.compare(op, size, unsigned.real));
            return Ok(self.builder.select(is_negative, if_negative, otherwise));
        }
        if a.ty.dtype == b.ty.dtype && (a.ty.dtype.size() == 4 || a.ty.dtype == DType::Bool && op == CompareOp::Eq) {
            ty.dtype = a.ty.dtype;
        }
        let ty = self.working_type(ty, &[a, b]);
        let (a, b) = (self.convert(a, ty), self.convert(b, ty));
        let mut holds = self.builder.compare(op, a.real, b.real);
        if let Some((p, q)) = a.imaginary.zip(b.imaginary) {
            let also = self.builder.compare(op, p, q);
            holds = self.builder.binary(BinaryOp::And, holds, also);
        }
        Ok(holds)
    }

    /// Python's `min` or `max`, of several numbers or of one sequence.
    pub(super) fn extreme(&mut self, op: BinaryOp, name: &str, values: &[Value]) -> Result<Value> {
        let values = match values {
            [Value::Compound(Form::Tuple(_), items)] => items,
            [sequence] => {
                return self.library(if op == BinaryOp::Min { "least" } else { "greatest" }, [sequence.clone()]);
            }
            _ => values,
        };
        let user = format!("`{name}`");
        let mut numbers = values.iter().map(|value| self.real_number(value, &user)).collect::<Result<Vec<_>>>()?;
        self.reconcile_signs(op, &mut numbers);
        let joined = numbers.iter().map(|number| number.ty).reduce(NumberType::join);
        let mut ty = joined.ok_or_else(|| type_error(format!("{user} needs at least one value")))?;
        if !numbers.iter().all(|&number| ty == NumberType::FLOAT && (number.ty.is_integral() || self.has_twin(number)))
        {
            ty = self.working_type(ty, &numbers);
        }
        let working = if ty.dtype.size() < 4 { ty.with(DType::Int32) } else { ty };
        let mut best = self.convert(numbers[0], working);
        for &number in &numbers[1..] {
            let next = self.convert(number, working);
            best = self.with_twins([best, next], |builder, [a, b]| builder.binary(op, a, b));
        }
        Ok(self.convert(best, ty).into())
    }

    /// No 64-bit type holds both uint64 and signed integers, but uint64 holds their greatest, and int64 their least.
    /// Those that lie outside that type cannot be the result, and move to its edge.
    fn reconcile_signs(&mut self, op: BinaryOp, numbers: &mut [Number]) {
        let (is_huge, is_signed) = (|it: &Number| it.ty.dtype == DType::UInt64, |it: &Number| it.ty.dtype.is_signed());
        if !(numbers.iter().all(|it| it.ty.is_integral())
            && numbers.iter().any(is_huge)
            && numbers.iter().any(is_signed))
        {
            return;
        }
        let (from, edge, to) = match op {
            BinaryOp::Min => (DType::UInt64, i64::MAX as u64, DType::Int64),
            _ => (DType::Int64, 0, DType::UInt64),
        };
        for number in numbers.iter_mut().filter(|it| if op == BinaryOp::Min { is_huge(it) } else { is_signed(it) }) {
            let (wide, edge) = (self.builder.cast(number.real, from), self.builder.bits(from, edge));
            let inside = self.builder.binary(op, wide, edge);
            *number = Number { ty: number.ty.with(to), real: self.builder.cast(inside, to), imaginary: None };
        }
    }
}
