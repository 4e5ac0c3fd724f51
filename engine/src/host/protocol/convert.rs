//! A value's truth, length, number and memory.

use num_bigint::BigInt;
use num_complex::Complex64;

use super::arithmetic::{to_big, to_complex, to_float};
use crate::array::{MemoryKind, Storage};
use crate::host::{Buffer, Class, Error, Result, Value, Vm};
use crate::scalar::DType;

impl Vm {
    pub fn truth(&mut self, value: &Value) -> Result<bool> {
        if matches!(value, Value::Instance(_)) {
            if let Some(answer) = self.call_special(value, "__bool__", [])? {
                return if let Value::Bool(answer) = answer {
                    Ok(answer)
                } else {
                    Err(Error::expected("a bool from __bool__", &answer))
                };
            }
            if self.special(value, "__len__").is_some() {
                return Ok(self.len(value)? > 0);
            }
        }
        Ok(match value.plain() {
            Value::None => false,
            Value::Bool(value) => *value,
            Value::Int(value) => *value != 0,
            Value::Float(value) => *value != 0.0,
            Value::Complex(value) => value.re != 0.0 || value.im != 0.0,
            Value::Str(text) => !text.is_empty(),
            Value::Range(range) => range.count() > 0,
            Value::Object(object) if let Some(truth) = object.truth()? => truth,
            other => builtin_len(other)? != Some(0),
        })
    }

    pub fn len(&mut self, value: &Value) -> Result<usize> {
        if matches!(value, Value::Instance(_))
            && let Some(len) = self.call_special(value, "__len__", [])?
        {
            return usize::try_from(self.int(&len)?).map_err(|_| Error::value_error("__len__() should return >= 0"));
        }
        builtin_len(value.plain())?
            .ok_or_else(|| Error::type_error(format!("object of type '{}' has no len()", value.type_name())))
    }

    /// The plain number that a value is or stands for. A class written in Python says so by one of `methods`.
    pub(in crate::host) fn as_number(&mut self, value: &Value, methods: &[&str]) -> Result<Option<Value>> {
        for method in methods.iter().filter(|_| matches!(value, Value::Instance(_))) {
            if let Some(number) = self.call_special(value, method, [])? {
                return self.as_number(number.plain(), &[]);
            }
        }
        match value.plain() {
            number @ (Value::Bool(_) | Value::Int(_) | Value::BigInt(_) | Value::Float(_) | Value::Complex(_)) => {
                Ok(Some(number.clone()))
            }
            Value::Object(object) => object.number(),
            _ => Ok(None),
        }
    }

    /// `operator.index`: an `Int` or `BigInt`, or `None` if the value is no integer.
    pub fn as_integer(&mut self, value: &Value) -> Result<Option<Value>> {
        Ok(match self.as_number(value, &["__index__"])? {
            Some(Value::Bool(value)) => Some(Value::Int(value.into())),
            number => number.filter(|number| matches!(number, Value::Int(_) | Value::BigInt(_))),
        })
    }

    pub fn int(&mut self, value: &Value) -> Result<i64> {
        match self.as_integer(value)? {
            Some(Value::Int(value)) => Ok(value),
            Some(_) => Err(Error::overflow_error("Python int too large to convert to C long")),
            None => Err(not_an_integer(value)),
        }
    }

    pub fn big_int(&mut self, value: &Value) -> Result<BigInt> {
        self.as_integer(value)?.as_ref().and_then(to_big).ok_or_else(|| not_an_integer(value))
    }

    pub fn float(&mut self, value: &Value) -> Result<f64> {
        let number = self.as_number(value, &["__float__", "__index__"])?.unwrap_or_default();
        to_float(&number)?.ok_or_else(|| Error::type_error(format!("must be real number, not {}", value.type_name())))
    }

    pub fn complex(&mut self, value: &Value) -> Result<Complex64> {
        let number = self.as_number(value, &["__complex__", "__float__", "__index__"])?.unwrap_or_default();
        to_complex(&number)?.ok_or_else(|| Error::expected("a number", value))
    }

    /// The memory of a bytes-like object. That of a `bytes` is a copy.
    pub fn buffer(&mut self, value: &Value) -> Result<Buffer> {
        match value.plain() {
            Value::Bytes(bytes) => Buffer::copy_of(bytes),
            Value::Object(object) if let Some(buffer) = object.buffer()? => Ok(buffer),
            _ => Err(Error::type_error(format!("a bytes-like object is required, not '{}'", value.type_name()))),
        }
    }
}

impl Buffer {
    pub fn copy_of(bytes: &[u8]) -> Result<Self> {
        Ok(Self {
            storage: Storage::from_bytes(bytes, MemoryKind::Plain)?,
            offset: 0,
            len: bytes.len(),
            dtype: DType::UInt8,
        })
    }

    pub fn to_vec(&self) -> Result<Vec<u8>> {
        let range = self.offset..self.offset + self.len;
        Ok(self.storage.read_within(range.clone())?[range].to_vec())
    }
}

fn builtin_len(value: &Value) -> Result<Option<usize>> {
    Ok(Some(match value {
        Value::Str(text) => text.chars().count(),
        Value::Bytes(bytes) => bytes.len(),
        Value::Tuple(items) => items.len(),
        Value::List(list) => list.len(),
        Value::Dict(dict) => dict.len(),
        Value::Set(set) => set.len(),
        Value::Range(range) => range.count().try_into().map_err(|_| Error::overflow_error("the range is too long"))?,
        Value::Class(Class::Defined(class))
            if let Some(Value::Dict(members)) = class.attributes.get_str("__members__") =>
        {
            members.len()
        }
        Value::Object(object) => return object.length(),
        _ => return Ok(None),
    }))
}

fn not_an_integer(value: &Value) -> Error {
    Error::type_error(format!("'{}' object cannot be interpreted as an integer", value.type_name()))
        .help_for_float(value)
}
