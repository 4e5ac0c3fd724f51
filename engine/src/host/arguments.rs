//! The arguments of a call: as written, bound to a native's signature, and converted to Rust types.

use std::ops::Index;
use std::rc::Rc;

use num_complex::Complex64;

use super::table::last_segment;
use super::{Error, Object, Result, Value, Vm};
use crate::syntax::Name;

/// Arguments as the caller wrote them.
#[derive(Clone, Default)]
pub struct CallArgs {
    pub positional: Vec<Value>,
    pub keywords: Vec<(Name, Value)>,
}

impl CallArgs {
    /// Binds them as a row with this signature would.
    pub fn bind(self, vm: &mut Vm, signature: &'static str) -> Result<Args> {
        vm.bind_native(signature, Value::None, self)
    }

    /// The arguments that a native received as `*args` and `**kwargs`, to pass on.
    pub fn forwarded(positional: &Value, keywords: &Value) -> Self {
        let positional = positional.as_sequence().unwrap_or_default();
        let keywords = if let Value::Dict(keywords) = keywords { keywords.named_items() } else { Vec::new() };
        Self { positional, keywords }
    }
}

impl From<Vec<Value>> for CallArgs {
    fn from(positional: Vec<Value>) -> Self {
        Self { positional, keywords: Vec::new() }
    }
}

impl<const N: usize> From<[Value; N]> for CallArgs {
    fn from(positional: [Value; N]) -> Self {
        Vec::from(positional).into()
    }
}

/// Arguments bound to a signature: `args[i]` is the value of its parameter `i`.
pub struct Args {
    /// The object of a method or property, or the class of a constructor.
    pub receiver: Value,
    pub(super) slots: Vec<Value>,
    pub(super) signature: &'static str,
    /// Returned for an index past the end, so that a mistake in a table cannot panic.
    pub(super) absent: Value,
}

impl Args {
    /// The leading parameters, converted: `let (x, axis): (Value, Option<i64>) = args.unpack(vm)?;`.
    pub fn unpack<T: FromArgs>(&self, vm: &mut Vm) -> Result<T> {
        T::from_args(vm, self)
    }

    /// One parameter, converted.
    pub fn get<T: FromValue>(&self, vm: &mut Vm, index: usize) -> Result<T> {
        T::from_value(vm, &self[index]).map_err(|error| error.in_call_of(self.signature))
    }

    /// The name in the signature, for a native that serves several rows.
    pub fn name(&self) -> &'static str {
        self.signature.split('(').next().unwrap_or_default()
    }

    /// The parameter, unless it is `None`.
    pub fn given(&self, index: usize) -> Option<&Value> {
        Some(&self[index]).filter(|value| !value.is_none())
    }

    /// The items of a `*args` parameter.
    pub fn rest(&self, index: usize) -> &[Value] {
        if let Value::Tuple(items) = &self[index] { items } else { &[] }
    }

    /// The object that a method or property belongs to.
    pub fn this<T: Object>(&self) -> Result<Rc<T>> {
        self.receiver.downcast_rc().ok_or_else(|| expected_object::<T>(&self.receiver))
    }
}

impl Index<usize> for Args {
    type Output = Value;

    fn index(&self, index: usize) -> &Value {
        self.slots.get(index).unwrap_or(&self.absent)
    }
}

/// A Rust type that a parameter converts to. Implement it for a module's own types, such as a dtype or a shape.
pub trait FromValue: Sized {
    fn from_value(vm: &mut Vm, value: &Value) -> Result<Self>;
}

impl FromValue for Value {
    fn from_value(_: &mut Vm, value: &Value) -> Result<Self> {
        Ok(value.clone())
    }
}

/// Any value, by its truth.
impl FromValue for bool {
    fn from_value(vm: &mut Vm, value: &Value) -> Result<Self> {
        vm.truth(value)
    }
}

impl FromValue for f64 {
    fn from_value(vm: &mut Vm, value: &Value) -> Result<Self> {
        vm.float(value)
    }
}

impl FromValue for Complex64 {
    fn from_value(vm: &mut Vm, value: &Value) -> Result<Self> {
        vm.complex(value)
    }
}

impl FromValue for i64 {
    fn from_value(vm: &mut Vm, value: &Value) -> Result<Self> {
        vm.int(value)
    }
}

macro_rules! from_integer {
    ($($integer:ty),*) => {$(
        impl FromValue for $integer {
            fn from_value(vm: &mut Vm, value: &Value) -> Result<Self> {
                let value = vm.big_int(value)?;
                Self::try_from(&value).map_err(|_| {
                    let fault = if Self::MIN == 0 && value < 0.into() { "negative" } else { "out of range" };
                    Error::value_error(format!("{value} is {fault}"))
                })
            }
        }
    )*};
}
from_integer!(usize, u64, u32, u8, isize, i32);

impl FromValue for Rc<str> {
    fn from_value(_: &mut Vm, value: &Value) -> Result<Self> {
        match value.plain() {
            Value::Str(text) => Ok(text.clone()),
            _ => Err(Error::expected("a str", value)),
        }
    }
}

impl FromValue for String {
    fn from_value(vm: &mut Vm, value: &Value) -> Result<Self> {
        Ok(Rc::<str>::from_value(vm, value)?.to_string())
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(vm: &mut Vm, value: &Value) -> Result<Self> {
        if value.is_none() { Ok(None) } else { T::from_value(vm, value).map(Some) }
    }
}

/// Any iterable.
impl<T: FromValue> FromValue for Vec<T> {
    fn from_value(vm: &mut Vm, value: &Value) -> Result<Self> {
        vm.collect(value)?.iter().map(|item| T::from_value(vm, item)).collect()
    }
}

impl<T: Object> FromValue for Rc<T> {
    fn from_value(_: &mut Vm, value: &Value) -> Result<Self> {
        value.downcast_rc().ok_or_else(|| expected_object::<T>(value))
    }
}

fn expected_object<T>(found: &Value) -> Error {
    let name = std::any::type_name::<T>().replace("::", ".");
    Error::expected(&format!("a {}", last_segment(&name).trim_end_matches("Object")), found)
}

pub trait FromArgs: Sized {
    fn from_args(vm: &mut Vm, args: &Args) -> Result<Self>;
}

macro_rules! from_args {
    ($(($($item:ident $index:tt),+))*) => {$(
        impl<$($item: FromValue),+> FromArgs for ($($item,)+) {
            fn from_args(vm: &mut Vm, args: &Args) -> Result<Self> {
                Ok(($(args.get::<$item>(vm, $index)?,)+))
            }
        }
    )*};
}
from_args! {
    (A 0)
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}
