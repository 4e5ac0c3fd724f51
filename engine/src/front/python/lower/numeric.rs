//! Functions of numbers: `math`, `cmath`, NumPy's ufuncs and libdevice.

use super::arguments::{Arguments, wrong_count};
use super::{Lowering, type_error};
use crate::front::python::dialect::Numeric;
use crate::front::python::library;
use crate::front::python::promotion::NumberType;
use crate::front::python::value::{Number, Value};
use crate::scalar::{DType, MathFn, UnaryOp};
use crate::source::Result;
use crate::syntax::BinaryOperator;

/// The least and the most arguments that it takes.
fn arity(what: Numeric) -> (usize, usize) {
    let count = match what {
        Numeric::Logarithm => return (1, 2),
        Numeric::Math(MathFn::Hypot) => return (2, 3),
        Numeric::Math(function) => function.arity(),
        Numeric::Whole(_) | Numeric::Frexp | Numeric::Modf | Numeric::Abs | Numeric::Unary(_) => 1,
        Numeric::Divmod | Numeric::Binary(_) | Numeric::Compare(_) => 2,
        Numeric::Library(_, count) => count,
    };
    (count, count)
}

/// The same value as NumPy scalars, which do not take the precision of what they meet.
fn strengthened(value: Value) -> Value {
    match value {
        Value::Number(number) => number.with_weakness(false).into(),
        Value::Compound(form, parts) => Value::Compound(form, parts.iter().cloned().map(strengthened).collect()),
        other => other,
    }
}

impl Lowering<'_> {
    pub(super) fn numeric(&mut self, what: Numeric, name: &str, values: &[Value]) -> Result<Value> {
        let (least, most) = arity(what);
        if !(least..=most).contains(&values.len()) {
            return Err(wrong_count(name, least, most, values.len()));
        }
        let first = &values[0];
        match what {
            Numeric::Math(MathFn::Hypot) if values.len() == 3 => {
                let inner = self.math(MathFn::Hypot, name, &values[..2])?;
                Ok(self.math(MathFn::Hypot, name, &[inner.into(), values[2].clone()])?.into())
            }
            Numeric::Math(function) => {
                let result = self.math(function, name, values)?;
                Ok(result.with_weakness(result.ty.weak || result.ty.dtype == DType::Bool).into())
            }
            Numeric::Whole(function) => {
                let number = self.real_number(first, &format!("`{name}`"))?;
                let whole = if number.ty.is_integral() { number } else { self.math(function, name, values)? };
                Ok(self.python_int_of(whole).into())
            }
            Numeric::Logarithm if values.len() == 2 => {
                let (x, base) = (self.real_number(first, "`math.log`")?, self.real_number(&values[1], "`math.log`")?);
                let ty = self.working_type(x.ty.arithmetic(base.ty).floating(), &[x, base]);
                let [x, base] = [x, base].map(|one| Value::from(self.math_in(ty, MathFn::Log, &[one])));
                self.binary(BinaryOperator::Divide, &x, &base)
            }
            Numeric::Logarithm => Ok(self.math(MathFn::Log, name, values)?.into()),
            Numeric::Frexp => {
                let exponent = self.math(MathFn::Exponent, name, values)?;
                Ok(Value::tuple([
                    self.math(MathFn::Mantissa, name, values)?.into(),
                    self.python_int_of(exponent).into(),
                ]))
            }
            Numeric::Modf => self.library("fraction_and_whole", [first.clone()]),
            Numeric::Abs => self.absolute(first),
            Numeric::Divmod => {
                let quotient = self.binary(BinaryOperator::FloorDivide, first, &values[1])?;
                Ok(Value::tuple([quotient, self.binary(BinaryOperator::Modulo, first, &values[1])?]))
            }
            Numeric::Unary(op) => self.unary(op, first),
            Numeric::Binary(op) => self.binary(op, first, &values[1]),
            Numeric::Compare(op) => self.compare(op, first, &values[1]),
            Numeric::Library(function, _) => self.call_library(function, Arguments::positional(values.to_vec())),
        }
    }

    /// `int(x)`. A uint64 stays one, so that it keeps its value.
    pub(super) fn python_int_of(&mut self, number: Number) -> Number {
        let dtype = if number.ty.dtype == DType::UInt64 { DType::UInt64 } else { DType::Int64 };
        self.convert(number, NumberType::weak(dtype))
    }

    pub(super) fn math(&mut self, function: MathFn, name: &str, values: &[Value]) -> Result<Number> {
        let user = format!("`{name}`");
        let mut numbers = values.iter().map(|value| self.real_number(value, &user)).collect::<Result<Vec<_>>>()?;
        if function == MathFn::Ldexp {
            // Any exponent past this overflows or underflows, so clamping it changes no result.
            const FAR: i64 = 1 << 16;
            self.integer(&values[1], "the exponent")?;
            let bounds = [self.python_number(-FAR), self.python_number(FAR)];
            let clamped = self.library("clip", [values[1].clone(), bounds[0].clone(), bounds[1].clone()])?;
            numbers[1] = self.number(&clamped)?;
        }
        let floats = if function == MathFn::Ldexp { &numbers[..1] } else { &numbers };
        let ty = floats.iter().fold(floats[0].ty, |ty, number| ty.arithmetic(number.ty)).floating();
        let ty = self.working_type(ty, &numbers);
        Ok(self.math_in(ty, function, &numbers))
    }

    pub(super) fn math_in(&mut self, ty: NumberType, function: MathFn, numbers: &[Number]) -> Number {
        let convert = |(index, &number)| self.convert(number, ty.with(function.argument_type(ty.dtype, index))).real;
        let arguments: Vec<_> = numbers.iter().enumerate().map(convert).collect();
        let result = self.builder.math(function, &arguments, self.frame.fastmath);
        Number::new(ty.with(function.result_type(ty.dtype)), result)
    }

    pub(super) fn absolute(&mut self, value: &Value) -> Result<Value> {
        let number = self.number(value)?;
        if let Some(imaginary) = number.imaginary {
            let parts = [number.real, imaginary].map(|part| Value::from(Number::new(number.ty.real(), part)));
            return Ok(self.math(MathFn::Hypot, "abs", &parts)?.into());
        }
        let number = self.convert(number, number.ty.arithmetic(number.ty));
        if number.ty.dtype.is_unsigned() {
            return Ok(number.into());
        }
        Ok(self.with_twins([number], |builder, [value]| builder.unary(UnaryOp::Abs, value)).into())
    }

    pub(super) fn complex_function(&mut self, what: Numeric, name: &str, values: &[Value]) -> Result<Value> {
        let function = if let Numeric::Math(function) = what { function } else { MathFn::Log };
        let (least, most) = arity(what);
        let written = format!("complex_{function}");
        if !library::has(&written) {
            return Err(type_error(format!("`{name}` is not defined for complex numbers"))
                .help("apply it to `.real` and `.imag`"));
        }
        let mut results = Vec::new();
        for value in values {
            let number = self.number_for_float(value)?;
            let complex = self.convert(number, number.ty.complex());
            results.push(self.library(&written, [complex.into()])?);
        }
        match &results[..] {
            [result] => Ok(result.clone()),
            [logarithm, of_base] if most == 2 => self.binary(BinaryOperator::Divide, logarithm, of_base),
            _ => Err(wrong_count(name, least, most, values.len())),
        }
    }

    pub(super) fn ufunc(&mut self, what: Numeric, name: &str, mut arguments: Arguments) -> Result<Value> {
        let out = arguments.take_keyword("out");
        let mut values = arguments.plain(name)?;
        let Some(out) = out.or_else(|| (values.len() == arity(what).0 + 1).then(|| values.pop()).flatten()) else {
            return self.scalar_ufunc(what, name, &values);
        };
        let target = self.array(&out)?;
        self.map_into(&target, &values, &mut |this, items| this.scalar_ufunc(what, name, items))?;
        Ok(out)
    }

    fn scalar_ufunc(&mut self, what: Numeric, name: &str, values: &[Value]) -> Result<Value> {
        use MathFn::{Ceil, Floor, Trunc};
        let types =
            || values.iter().filter_map(|value| if let Value::Number(number) = value { Some(number.ty) } else { None });
        let result = match (what, values) {
            (Numeric::Math(_), _) if types().any(|ty| ty.dtype.is_complex()) => {
                self.complex_function(what, name, values)?
            }
            (Numeric::Math(Floor | Ceil | Trunc), [whole @ Value::Number(number)]) if number.ty.is_integral() => {
                whole.clone()
            }
            _ => self.numeric(what, name, values)?,
        };
        Ok(strengthened(result))
    }

    pub(super) fn libdevice(
        &mut self,
        what: Numeric,
        dtype: DType,
        fast: bool,
        name: &str,
        values: &[Value],
    ) -> Result<Value> {
        let mut typed = Vec::new();
        for (index, value) in values.iter().enumerate() {
            let dtype = if let Numeric::Math(function) = what { function.argument_type(dtype, index) } else { dtype };
            typed.push(self.cast_to(value, dtype)?.into());
        }
        let outer = self.frame.fastmath;
        self.frame.fastmath |= fast;
        let result = self.numeric(what, name, &typed);
        self.frame.fastmath = outer;
        result
    }
}
