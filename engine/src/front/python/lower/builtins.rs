//! Python's built-in functions.

use super::arguments::Arguments;
use super::conversion::dtype_named;
use super::{Lowering, type_error, unsupported};
use crate::front::python::Capture;
use crate::front::python::dialect::{Builtin, Intrinsic, Numeric};
use crate::front::python::promotion::NumberType;
use crate::front::python::value::{Form, Static, Value};
use crate::scalar::{BinaryOp, DType, MathFn, Scalar};
use crate::source::Result;
use crate::syntax::BinaryOperator;

impl Lowering<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, name: &str, arguments: Arguments) -> Result<Value> {
        Ok(match builtin {
            Builtin::Range => self.range(&arguments.plain(name)?)?,
            Builtin::Len => {
                let [sequence] = arguments.bind(name, ["sequence"], 1)?;
                Value::int(self.length(&sequence)?)
            }
            Builtin::Enumerate => {
                let [sequence, start] = arguments.bind(name, ["iterable", "start"], 1)?;
                let first =
                    if start.is_none() { self.builder.constant(0i64) } else { self.integer(&start, "`start`")? };
                Value::compound(Form::Enumerate, [sequence, Value::int(self.builder.cast(first, DType::Int64))])
            }
            Builtin::Zip => Value::Compound(Form::Zip, arguments.plain(name)?.into()),
            Builtin::Reversed => Value::compound(Form::Reversed, arguments.bind(name, ["sequence"], 1)?),
            Builtin::Tuple => match arguments.bind(name, ["iterable"], 1)? {
                [tuple @ Value::Compound(Form::Tuple(_), _)] => tuple,
                [other] => {
                    return Err(unsupported(format!("a kernel cannot make a tuple from {}", other.describe()))
                        .help("write the items out, as in `(a[0], a[1], a[2])`"));
                }
            },
            Builtin::Min => self.extreme(BinaryOp::Min, name, &arguments.plain(name)?)?,
            Builtin::Max => self.extreme(BinaryOp::Max, name, &arguments.plain(name)?)?,
            Builtin::Round => match arguments.bind(name, ["number", "ndigits"], 1)? {
                [number, Value::Static(Static::None)] => self.numeric(Numeric::Whole(MathFn::Rint), name, &[number])?,
                both => self.library("round_to_digits", both)?,
            },
            Builtin::Pow => match arguments.bind(name, ["base", "exp", "mod"], 2)? {
                [base, exponent, Value::Static(Static::None)] => {
                    self.binary(BinaryOperator::Power, &base, &exponent)?
                }
                all => self.library("modular_power", all)?,
            },
            Builtin::Bool => {
                let [value] = arguments.bind(name, ["x"], 0)?;
                Value::boolean(self.truth(&value)?)
            }
            Builtin::Int => {
                let [value] = arguments.bind(name, ["x"], 1)?;
                let number = self.real_number(&value, "`int`")?;
                self.python_int_of(number).into()
            }
            Builtin::Float => match arguments.bind(name, ["x"], 1)? {
                [Value::Static(Static::Text(text))] => self.parse_float(&text)?,
                [value] => {
                    let number = self.real_number(&value, "`float`")?;
                    // A float64 element stays strong, or a float32 beside it would narrow it silently.
                    let weak = number.ty.weak || number.ty.dtype != DType::Float64;
                    self.convert(number, NumberType { dtype: DType::Float64, weak }).into()
                }
            },
            Builtin::Complex => match arguments.bind(name, ["real", "imag"], 1)? {
                [value, Value::Static(Static::None)] => {
                    let number = self.number_for_float(&value)?;
                    self.convert(number, number.ty.complex()).into()
                }
                [real, imaginary] => self.complex_of(&real, &imaginary)?.into(),
            },
            Builtin::Ord => match arguments.bind(name, ["character"], 1)? {
                [Value::Static(Static::Text(text))] if let [letter] = text.chars().collect::<Vec<_>>()[..] => {
                    self.python_number(i64::from(u32::from(letter)))
                }
                [other] => {
                    return Err(type_error(format!("`ord` takes a string of one character, not {}", other.describe()))
                        .help("an element of an array of bytes is already a number"));
                }
            },
            Builtin::IsInstance => {
                let [value, classes] = arguments.bind(name, ["value", "class"], 2)?;
                let answers =
                    classes.items().iter().map(|class| is_instance(&value, class)).collect::<Result<Vec<_>>>()?;
                self.python_number(answers.contains(&true))
            }
            Builtin::Print => self.print(arguments)?,
        })
    }

    /// `np.finfo` and `np.iinfo`.
    pub(super) fn type_limits(&mut self, name: &str, arguments: Arguments) -> Result<Value> {
        let [dtype] = arguments.bind(name, ["dtype"], 1)?;
        let dtype = dtype_named(&dtype)?.real();
        let integer = |value: i128| Capture::Scalar {
            value: i64::try_from(value).map_or(Scalar::from(value as u64), Scalar::from),
            weak: true,
        };
        let float = |value: f64| Capture::Scalar { value: Scalar::from(value).cast(dtype), weak: false };
        let floats = |max: f64, eps, tiny| {
            vec![("min", float(-max)), ("max", float(max)), ("eps", float(eps)), ("tiny", float(tiny))]
        };
        let mut fields = match dtype {
            DType::Float16 => floats(half::f16::MAX.into(), half::f16::EPSILON.into(), half::f16::MIN_POSITIVE.into()),
            DType::Float32 => floats(f32::MAX.into(), f32::EPSILON.into(), f32::MIN_POSITIVE.into()),
            DType::Float64 => floats(f64::MAX, f64::EPSILON, f64::MIN_POSITIVE),
            _ => vec![("min", integer(dtype.integer_range().0)), ("max", integer(dtype.integer_range().1))],
        };
        fields.push(("bits", integer(dtype.bits().into())));
        Ok(Value::Static(Static::Record(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())))
    }
}

/// As in Numba, `int` and `float` stand for numbers of every width.
fn is_instance(value: &Value, class: &Value) -> Result<bool> {
    let ty = if let Value::Number(number) = value { Some(number.ty) } else { None };
    Ok(match class {
        Value::Static(Static::Intrinsic(Intrinsic::Builtin(builtin), _)) => match builtin {
            Builtin::Bool => ty.is_some_and(|ty| ty.dtype == DType::Bool),
            Builtin::Int => ty.is_some_and(NumberType::is_integral),
            Builtin::Float => ty.is_some_and(|ty| ty.dtype.is_float()),
            Builtin::Complex => ty.is_some_and(|ty| ty.dtype.is_complex()),
            Builtin::Tuple => matches!(value, Value::Compound(Form::Tuple(_), _)),
            _ => return Err(type_error(format!("{} is not a class", class.describe()))),
        },
        other => ty.map(|ty| ty.dtype) == Some(dtype_named(other)?),
    })
}
