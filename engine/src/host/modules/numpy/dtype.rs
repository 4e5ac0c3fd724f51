//! dtype objects, and everything that may be written where a dtype is wanted.

use std::rc::Rc;

use super::convert::{Operand, common_type};
use super::scalar::{dtype_of_class, scalar_class};
use crate::array::npy::{parse_type_code, type_code};
use crate::array::ufunc::casts_within_kind;
use crate::host::modules::numba::types::element_type;
use crate::host::{
    Args, Class, Error, FromValue, Member, NativeClass, Object, Result, Value, Vm, class, classes, function, property,
};
use crate::scalar::DType;
use crate::source::nearest;
use crate::syntax::CompareOperator;

pub struct DTypeObject(pub DType);

/// A dtype object.
impl From<DType> for Value {
    fn from(dtype: DType) -> Self {
        Value::object(DTypeObject(dtype))
    }
}

/// C's name for each dtype on Linux, and NumPy's letter.
const C_NAMES: [(&str, &str, DType); 14] = [
    ("bool_", "?", DType::Bool),
    ("byte", "b", DType::Int8),
    ("short", "h", DType::Int16),
    ("intc", "i", DType::Int32),
    ("long", "l", DType::Int64),
    ("ubyte", "B", DType::UInt8),
    ("ushort", "H", DType::UInt16),
    ("uintc", "I", DType::UInt32),
    ("ulong", "L", DType::UInt64),
    ("half", "e", DType::Float16),
    ("single", "f", DType::Float32),
    ("double", "d", DType::Float64),
    ("csingle", "F", DType::Complex64),
    ("cdouble", "D", DType::Complex128),
];

fn parse(text: &str) -> Option<DType> {
    let bare = text.trim_start_matches(['<', '=', '|']);
    let by_c_name = C_NAMES.iter().find(|(name, letter, _)| *name == text || *letter == bare).map(|row| row.2);
    by_c_name.or_else(|| text.parse().ok()).or_else(|| parse_type_code(bare)).or(match bare {
        "int" | "int_" | "intp" | "longlong" | "q" | "p" | "n" => Some(DType::Int64),
        "uint" | "uintp" | "ulonglong" | "Q" | "P" | "N" => Some(DType::UInt64),
        "float" => Some(DType::Float64),
        "complex" => Some(DType::Complex128),
        _ => None,
    })
}

/// The dtype that a dtype object, a scalar type, `int`, `float`, `bool`, `complex` or a string names.
pub fn dtype_named(value: &Value) -> Option<DType> {
    match value.plain() {
        Value::Str(text) => parse(text),
        Value::Class(Class::Native(class)) if class.is(&classes::FLOAT) => Some(DType::Float64),
        Value::Class(Class::Native(class)) if class.is(&classes::INT) => Some(DType::Int64),
        Value::Class(Class::Native(class)) if class.is(&classes::BOOL) => Some(DType::Bool),
        Value::Class(Class::Native(class)) if class.is(&classes::COMPLEX) => Some(DType::Complex128),
        Value::Class(Class::Native(class)) => dtype_of_class(class),
        other => other.downcast::<DTypeObject>().map(|object| object.0),
    }
}

pub(super) fn numbers_only(what: &str) -> Error {
    Error::unsupported(format!("{what} are not supported: arrays hold bools, integers, floats or complex numbers"))
}

impl FromValue for DType {
    fn from_value(vm: &mut Vm, value: &Value) -> Result<Self> {
        if let Some(dtype) = dtype_named(value) {
            return Ok(dtype);
        }
        let structured = || numbers_only("structured dtypes").help("keep each field in an array of its own");
        let not_numeric = || numbers_only("arrays of text, dates or objects").help("keep such items in a list");
        Err(match value.plain() {
            Value::None => return Ok(DType::Float64),
            Value::List(_) | Value::Dict(_) | Value::Tuple(_) => structured(),
            Value::Str(text) if text.contains(',') => structured(),
            Value::Str(text) if text.strip_prefix('>').and_then(parse).is_some() => {
                Error::unsupported("big-endian dtypes are not supported").help("use the native dtype and `.byteswap()`")
            }
            Value::Str(text) if is_non_numeric_code(text) => not_numeric(),
            Value::Str(text) => {
                let error = Error::type_error(format!("data type '{text}' not understood"));
                match nearest(text, DType::ALL.map(DType::name)) {
                    Some(name) => error.help(format!("did you mean '{name}'?")),
                    None => error,
                }
            }
            Value::Class(_) => not_numeric(),
            _ if let Some(dtype) = element_type(value).filter(|_| vm.follows_numba()) => return Ok(dtype),
            _ => {
                let error = Error::type_error(format!("Cannot interpret '{}' as a data type", vm.repr(value)?));
                match value {
                    Value::Int(_) => error.help("a shape is one tuple: write `(rows, columns)` in its own brackets"),
                    _ => error.help("use a NumPy type, such as `np.float32`"),
                }
            }
        })
    }
}

fn is_non_numeric_code(text: &str) -> bool {
    let bare = text.trim_start_matches(['<', '>', '=', '|']);
    ["U", "S", "O", "V", "M", "m", "str", "bytes", "object", "datetime", "timedelta"]
        .contains(&bare.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default())
}

fn this(args: &Args) -> Result<DType> {
    Ok(args.this::<DTypeObject>()?.0)
}

static DTYPE: NativeClass = NativeClass::new(
    "numpy.dtype",
    "The type of an array's elements.",
    &[&[
        property("name", "Such as 'float32'.", |_, args| Ok(this(args)?.name().into())),
        property("itemsize", "Bytes per element.", |_, args| Ok(this(args)?.size().into())),
        property("alignment", "Bytes to whose multiples elements are aligned.", |_, args| {
            Ok(this(args)?.real().size().into())
        }),
        property("kind", "One of 'b', 'i', 'u', 'f' and 'c'.", |_, args| Ok(type_code(this(args)?)[1..2].into())),
        property("char", "The one-letter code.", |_, args| {
            let dtype = this(args)?;
            Ok(C_NAMES.iter().find(|row| row.2 == dtype).map(|row| row.1).into())
        }),
        property("str", "Such as '<f4'.", |_, args| Ok(type_code(this(args)?).into())),
        property("type", "The class of its scalars.", |_, args| Ok(scalar_class(this(args)?).into())),
        property("byteorder", "'=' for native, or '|' where order does not apply.", |_, args| {
            Ok(if this(args)?.size() == 1 { "|" } else { "=" }.into())
        }),
        property("names", "None: there are no structured dtypes.", |_, _| Ok(Value::None)),
        property("fields", "None: there are no structured dtypes.", |_, _| Ok(Value::None)),
    ]],
)
.constructor("dtype(dtype, align=False)", |vm, args| Ok(args.get::<DType>(vm, 0)?.into()));

impl Object for DTypeObject {
    fn class(&self) -> &'static NativeClass {
        &DTYPE
    }

    fn singleton_name(&self) -> Option<&'static str> {
        Some(self.0.name())
    }

    fn compare(self: Rc<Self>, _: &mut Vm, op: CompareOperator, other: &Value) -> Result<Option<Value>> {
        let other = if other.is_none() { Some(DType::Float64) } else { dtype_named(other) };
        Ok((op == CompareOperator::Equal).then(|| (other == Some(self.0)).into()))
    }

    fn hash_key(&self) -> Result<Option<Value>> {
        Ok(Some(Value::tuple(["dtype", self.0.name()])))
    }

    fn repr(self: Rc<Self>, _: &mut Vm) -> Result<String> {
        Ok(format!("dtype('{}')", self.0))
    }

    fn str(self: Rc<Self>, _: &mut Vm) -> Result<String> {
        Ok(self.0.to_string())
    }
}

/// Whether the `casting` rule lets `from` become `to`.
fn can_cast(from: DType, to: DType, casting: &str) -> Result<bool> {
    match casting {
        "no" | "equiv" => Ok(from == to),
        "safe" => Ok(from.promote(to) == to),
        "same_kind" => Ok(casts_within_kind(from, to)),
        "unsafe" => Ok(true),
        _ => Err(Error::value_error("casting must be one of 'no', 'equiv', 'safe', 'same_kind', or 'unsafe'")),
    }
}

/// Fails unless the `casting` rule lets `from` become `to`. `what` names the values, as NumPy's message does.
pub(super) fn check_cast(what: &str, from: DType, to: DType, casting: &str) -> Result<()> {
    if can_cast(from, to, casting)? {
        return Ok(());
    }
    let rule = if what.starts_with("ufunc") { "with casting rule" } else { "according to the rule" };
    Err(Error::type_error(format!("Cannot cast {what} from dtype('{from}') to dtype('{to}') {rule} '{casting}'")))
}

fn result_type(vm: &mut Vm, values: &[Value]) -> Result<DType> {
    let mut operands = Vec::new();
    for value in values {
        operands.push(match dtype_named(value) {
            Some(dtype) => Operand::Scalar(crate::scalar::Scalar::from_bits(dtype, 0)),
            None => Operand::from_value(vm, value)?,
        });
    }
    Ok(common_type(&operands))
}

pub(super) static ROWS: &[Member] = &[
    class("dtype", &DTYPE),
    function("result_type(*arrays_and_dtypes)", "The dtype that arithmetic on these gives.", |vm, args| {
        Ok(result_type(vm, args.rest(0))?.into())
    }),
    function("promote_types(type1, type2)", "The smallest dtype that holds the values of both.", |vm, args| {
        let (first, second): (DType, DType) = args.unpack(vm)?;
        Ok(first.promote(second).into())
    }),
    function("can_cast(from_, to, casting='safe')", "Whether the casting rule allows the conversion.", |vm, args| {
        let (from, to, casting): (Value, DType, Rc<str>) = args.unpack(vm)?;
        Ok(can_cast(result_type(vm, &[from])?, to, &casting)?.into())
    }),
];
