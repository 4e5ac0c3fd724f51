//! Making numbers, and changing their types.

use std::rc::Rc;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::arguments::Arguments;
use super::{Lowering, error, type_error, unsupported};
use crate::front::python::dialect::{Builtin, Intrinsic};
use crate::front::python::numba_dtype;
use crate::front::python::promotion::NumberType;
use crate::front::python::value::{Form, Number, Static, Value, View};
use crate::ir::{self, Op};
use crate::scalar::{BinaryOp, DType, MathFn, Scalar};
use crate::source::{Code, Result};

/// The dtype that a value names: `np.float32`, `float` or `"f4"`.
pub(super) fn dtype_named(value: &Value) -> Result<DType> {
    let dtype = match value {
        Value::Static(Static::DType(dtype)) => Some(*dtype),
        Value::Static(Static::Text(name)) => numba_dtype(name),
        Value::Static(Static::Intrinsic(Intrinsic::Builtin(builtin), _)) => match builtin {
            Builtin::Bool => Some(DType::Bool),
            Builtin::Int => Some(DType::Int64),
            Builtin::Float => Some(DType::Float64),
            Builtin::Complex => Some(DType::Complex128),
            _ => None,
        },
        _ => None,
    };
    dtype.ok_or_else(|| {
        type_error(format!("a dtype is needed here, not {}", value.describe())).help("give one such as `np.float32`")
    })
}

impl Lowering<'_> {
    pub(super) fn constant_number(&mut self, value: Scalar, weak: bool) -> Number {
        let ty = NumberType { weak, ..NumberType::element(value.dtype()) };
        let [real, imaginary] = value.cast(ty.dtype).parts();
        let mut part = |bits| self.builder.bits(ty.dtype.real(), bits);
        Number { ty, real: part(real), imaginary: ty.dtype.is_complex().then(|| part(imaginary)) }
    }

    pub(super) fn python_number(&mut self, value: impl Into<Scalar>) -> Value {
        self.constant_number(value.into(), true).into()
    }

    pub(super) fn python_integer(&mut self, value: BigInt) -> Value {
        match (value.to_i64(), value.to_u64()) {
            (Some(signed), _) => self.python_number(signed),
            (None, Some(unsigned)) => self.python_number(unsigned),
            (None, None) => Value::Static(Static::Huge(Rc::new(value))),
        }
    }

    pub(super) fn number(&mut self, value: &Value) -> Result<Number> {
        match value {
            Value::Number(number) => Ok(*number),
            Value::Array(view) if view.rank() == 0 && !view.holds_states => Ok(self.load(view)),
            Value::Array(view) => {
                let indices = ["i", "j", "k"].into_iter().cycle().take(view.dimensions.len());
                let indices = indices.collect::<Vec<_>>().join(", ");
                Err(unsupported(format!("a number is needed here, but this is {}", value.describe()))
                    .note("a kernel computes with one element at a time")
                    .help(format!("pick an element, as in `{}[{indices}]`, or loop over them", view.name)))
            }
            Value::Static(Static::Huge(_)) => Err(error(Code::Value, "this integer does not fit in 64 bits")
                .help("a kernel's integers have 64 bits; write it as a float, as in `1e20`")),
            other => {
                let help = match other {
                    Value::Static(Static::None) => "a function that ends without `return value` gives None".into(),
                    Value::Static(Static::Namespace(_, name)) if name.ends_with("Idx") || name.ends_with("Dim") => {
                        format!("pick an axis, as in `{name}.x`")
                    }
                    Value::Static(known) if known.function_name().is_some() => "call it, with `(...)`".into(),
                    Value::Compound(Form::Tuple(_), _) => {
                        "pick one of its items, as in `[0]`, or unpack it: `x, y = ...`".into()
                    }
                    _ => "a kernel computes with numbers only".to_string(),
                };
                Err(type_error(format!("a number is needed here, but this is {}", other.describe())).help(help))
            }
        }
    }

    /// As `number`, where the result will be a float in any case.
    pub(super) fn number_for_float(&mut self, value: &Value) -> Result<Number> {
        match value {
            Value::Static(Static::Huge(huge)) => {
                Ok(self.constant_number(huge.to_f64().unwrap_or(f64::INFINITY).into(), true))
            }
            _ => self.number(value),
        }
    }

    pub(super) fn real_number(&mut self, value: &Value, user: &str) -> Result<Number> {
        let number = self.number_for_float(value)?;
        if number.imaginary.is_some() {
            return Err(type_error(format!("{user} needs a real number, not {}", value.describe()))
                .help("take `.real`, `.imag` or `abs(...)`; `cmath` has the functions of complex numbers"));
        }
        Ok(number)
    }

    /// An integer of 32 or 64 bits. `what` says what it is for.
    pub(super) fn integer(&mut self, value: &Value, what: &str) -> Result<ir::Value> {
        let problem = || type_error(format!("{what} must be an integer, not {}", value.describe()));
        if let Value::Compound(Form::Tuple(_), _) = value {
            return Err(problem().help("pick one of its items, as in `[0]`, or unpack it: `x, y = ...`"));
        }
        let number = self.number(value)?;
        if !number.ty.is_integral() {
            return Err(problem().help("`/` always gives a float: divide with `//`, or convert with `int(...)`"));
        }
        Ok(if number.ty.dtype.size() < 4 { self.builder.cast(number.real, DType::Int32) } else { number.real })
    }

    pub(super) fn array(&self, value: &Value) -> Result<Rc<View>> {
        match value {
            Value::Array(view) => Ok(view.clone()),
            other => Err(type_error(format!("an array is needed here, but this is {}", other.describe()))
                .help("pass the array itself, not one of its elements")),
        }
    }

    pub(super) fn truth(&mut self, value: &Value) -> Result<ir::Value> {
        let known = match value {
            Value::Static(Static::None) => false,
            Value::Static(Static::Text(text)) => !text.is_empty(),
            Value::Compound(Form::Tuple(_), items) => !items.is_empty(),
            _ => {
                let number = self.number_for_float(value)?;
                return Ok(self.convert(number, NumberType::BOOL).real);
            }
        };
        Ok(self.builder.constant(known))
    }

    /// A complex number becomes real by losing its imaginary part, so callers refuse that first.
    pub(super) fn convert(&mut self, number: Number, to: NumberType) -> Number {
        let part = to.dtype.real();
        let mut real = self.convert_part(number.real, number.ty.weak, part);
        let imaginary = number.imaginary.map(|imaginary| self.builder.cast(imaginary, part));
        if let Some(imaginary) = imaginary.filter(|_| part == DType::Bool) {
            real = self.builder.binary(BinaryOp::Or, real, imaginary);
        }
        let imaginary = to.dtype.is_complex().then(|| imaginary.unwrap_or_else(|| self.builder.bits(part, 0)));
        Number { ty: to, real, imaginary }
    }

    fn convert_part(&mut self, value: ir::Value, weak: bool, to: DType) -> ir::Value {
        let from = self.builder.dtype(value);
        if from == to || !weak || !to.is_float() {
            return self.builder.cast(value, to);
        }
        if let Some(&twin) = self.twins.get(&value).filter(|_| to == DType::Float32) {
            return twin;
        }
        let source = match self.origin(value) {
            Some(&Op::Cast(source)) => source,
            _ => value,
        };
        match (self.builder.dtype(source).is_float(), from) {
            // Python's `int(x)` and `floor(x)` are exact however large `x` is, and this way need no 64-bit integer.
            (true, DType::Int64) => {
                use MathFn::{Ceil, Floor, Rint, Trunc};
                let is_whole =
                    matches!(self.origin(source), Some(Op::Math { function: Floor | Ceil | Rint | Trunc, .. }));
                let whole = if is_whole { source } else { self.builder.math(Trunc, &[source], false) };
                self.builder.cast(whole, to)
            }
            (_, DType::Float64) if source != value => self.within_twin(source, to),
            _ => self.builder.cast(value, to),
        }
    }

    /// Narrows a weak float64 that was itself widened from `source`.
    fn within_twin(&mut self, source: ir::Value, to: DType) -> ir::Value {
        if self.builder.dtype(source) == DType::Int64 {
            self.convert_part(source, true, to)
        } else {
            self.builder.cast(source, to)
        }
    }

    /// Whether this is a weak float64 whose float32 rounding takes no float64 arithmetic on the device.
    pub(super) fn has_twin(&mut self, number: Number) -> bool {
        number.ty == NumberType::FLOAT
            && (self.twins.contains_key(&number.real)
                || self.is_known_at_launch(number.real)
                || matches!(self.origin(number.real), Some(Op::Cast(_))))
    }

    /// Applies an operation that commutes with rounding, and gives the result a twin if all the operands have one.
    pub(super) fn with_twins<const N: usize>(
        &mut self,
        operands: [Number; N],
        apply: impl Fn(&mut ir::Builder, [ir::Value; N]) -> ir::Value,
    ) -> Number {
        let result = apply(&mut self.builder, operands.map(|operand| operand.real));
        if !self.is_known_at_launch(result) && operands.iter().all(|&operand| self.has_twin(operand)) {
            let twins = operands.map(|operand| self.convert(operand, operand.ty.single()).real);
            let twin = apply(&mut self.builder, twins);
            self.twins.insert(result, twin);
        }
        Number::new(operands[0].ty, result)
    }

    /// What an element of `dtype` holds once the value is stored in it.
    pub(super) fn cast_to(&mut self, value: &Value, dtype: DType) -> Result<Number> {
        let number = if dtype.is_integer() { self.number(value)? } else { self.number_for_float(value)? };
        if number.imaginary.is_some() && !dtype.is_complex() && dtype != DType::Bool {
            return Err(type_error(format!(
                "{} cannot become {dtype}: its imaginary part would be lost",
                value.describe()
            ))
            .help("take `.real`, `.imag` or `abs(...)`, or use a complex dtype"));
        }
        let converted = self.convert(number, NumberType { dtype, weak: false });
        Ok(self.convert(converted, NumberType::element(dtype)))
    }

    /// A dtype that is called, as in `np.float32(x)`.
    pub(super) fn construct(&mut self, dtype: DType, arguments: Arguments) -> Result<Value> {
        let [mut value, imaginary] = arguments.bind(dtype.name(), ["value", "imag"], 0)?;
        if !imaginary.is_none() && !dtype.is_complex() {
            return Err(super::arguments::wrong_count(dtype.name(), 1, 1, 2));
        }
        if !imaginary.is_none() {
            value = self.complex_of(&value, &imaginary)?.into();
        } else if value.is_none() {
            value = self.python_number(0i64);
        } else if let Value::Static(Static::Text(text)) = &value {
            value = self.parse_float(text)?;
        }
        Ok(self.cast_to(&value, dtype)?.into())
    }

    pub(super) fn parse_float(&mut self, text: &str) -> Result<Value> {
        let value: f64 = text.trim().parse().map_err(|_| error(Code::Value, format!("\"{text}\" is not a number")))?;
        Ok(self.python_number(value))
    }

    /// `complex(real, imag)`, which keeps the precision of its parts.
    pub(super) fn complex_of(&mut self, real: &Value, imaginary: &Value) -> Result<Number> {
        let (real, imaginary) = (self.real_number(real, "`complex`")?, self.real_number(imaginary, "`complex`")?);
        let ty = real.ty.arithmetic(imaginary.ty).complex();
        let [real, imaginary] = [real, imaginary].map(|part| self.convert(part, ty.real()).real);
        Ok(Number { ty, real, imaginary: Some(imaginary) })
    }
}
