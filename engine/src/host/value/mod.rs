//! Python values. Nothing here runs Python code; what may need to is a method of the `Vm`.

mod class;
mod dict;
mod function;
mod heap;
mod sequence;
mod set;

use std::any::Any;
use std::rc::Rc;

use num_bigint::BigInt;
use num_complex::Complex64;

pub use class::{Class, DefinedClass, Instance};
pub use dict::{Dict, Key, hash_str};
pub use function::{BoundMethod, Cell, Function};
pub use heap::{Container, Heap, Held, release, track};
pub use sequence::{List, Range, Slice, Tuple};
pub use set::Set;

use super::{Builtin, Module, NativeClass, Object, classes};

/// Cheap to clone. Make one with `.into()`, [`Value::object`], [`Value::tuple`], [`Value::list`] or [`Value::dict`].
#[derive(Clone, Default)]
pub enum Value {
    #[default]
    None,
    Ellipsis,
    NotImplemented,
    Bool(bool),
    Int(i64),
    Float(f64),
    Complex(Complex64),
    Builtin(Builtin),
    Module(&'static Module),
    /// Only an integer that does not fit `Int`.
    BigInt(Rc<BigInt>),
    Str(Rc<str>),
    Bytes(Rc<[u8]>),
    Tuple(Tuple),
    List(Rc<List>),
    Dict(Rc<Dict>),
    Set(Rc<Set>),
    Range(Rc<Range>),
    Slice(Rc<Slice>),
    Function(Rc<Function>),
    Method(Rc<BoundMethod>),
    Class(Class),
    /// An object of a class written in Python, or an exception.
    Instance(Rc<Instance>),
    Object(Rc<dyn Object>),
}

impl Value {
    pub fn object(object: impl Object) -> Self {
        Self::Object(Rc::new(object))
    }

    pub fn tuple<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::Tuple(items.into_iter().map(Into::into).collect())
    }

    pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(List::new(items.into_iter().map(Into::into).collect()))
    }

    /// A dict whose keys are strings.
    pub fn dict<K: Into<Rc<str>>>(entries: impl IntoIterator<Item = (K, Value)>) -> Self {
        let dict = Dict::new();
        for (key, value) in entries {
            dict.set_str(key, value);
        }
        Self::Dict(dict)
    }

    /// `function` with `receiver` as its first argument.
    pub fn bound(function: Value, receiver: Value) -> Self {
        Self::Method(Rc::new(BoundMethod { function: Held(function), receiver: Held(receiver) }))
    }

    pub fn is_none(&self) -> bool {
        matches!(self, Self::None)
    }

    pub fn downcast<T: Object>(&self) -> Option<&T> {
        let Self::Object(object) = self.plain() else { return None };
        (&**object as &dyn Any).downcast_ref()
    }

    pub fn downcast_rc<T: Object>(&self) -> Option<Rc<T>> {
        let Self::Object(object) = self.plain() else { return None };
        (object.clone() as Rc<dyn Any>).downcast().ok()
    }

    /// For an object whose class extends a built-in one, such as a named tuple, the built-in value; else itself.
    pub fn plain(&self) -> &Value {
        match self {
            Self::Instance(instance) => instance.base.as_deref().unwrap_or(self),
            _ => self,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::Str(text) = self.plain() { Some(text) } else { None }
    }

    /// The items of a tuple or a list.
    pub fn as_sequence(&self) -> Option<Vec<Value>> {
        match self.plain() {
            Self::Tuple(items) => Some(items.to_vec()),
            Self::List(list) => Some(list.to_vec()),
            _ => None,
        }
    }

    /// The canonical dotted path of a module, a native function or a native class: `numba.cuda`, `math.sin`,
    /// `builtins.len`, `builtins.int`.
    pub fn path(&self) -> Option<String> {
        match self {
            Self::Module(module) => Some(module.path.to_owned()),
            Self::Builtin(builtin) => Some(builtin.path()),
            Self::Object(object) => object.path(),
            Self::Class(Class::Native(class)) if class.path.contains('.') => Some(class.path.to_owned()),
            Self::Class(Class::Native(class)) => Some(format!("builtins.{}", class.path)),
            _ => None,
        }
    }

    pub fn class(&self) -> Class {
        Class::Native(match self {
            Self::None => &classes::NONE,
            Self::Ellipsis => &classes::ELLIPSIS,
            Self::NotImplemented => &classes::NOT_IMPLEMENTED,
            Self::Bool(_) => &classes::BOOL,
            Self::Int(_) | Self::BigInt(_) => &classes::INT,
            Self::Float(_) => &classes::FLOAT,
            Self::Complex(_) => &classes::COMPLEX,
            Self::Str(_) => &classes::STR,
            Self::Bytes(_) => &classes::BYTES,
            Self::Tuple(_) => &classes::TUPLE,
            Self::List(_) => &classes::LIST,
            Self::Dict(_) => &classes::DICT,
            Self::Set(set) if set.frozen => &classes::FROZENSET,
            Self::Set(_) => &classes::SET,
            Self::Range(_) => &classes::RANGE,
            Self::Slice(_) => &classes::SLICE,
            Self::Function(_) => &classes::FUNCTION,
            Self::Builtin(_) => &classes::BUILTIN_FUNCTION,
            Self::Method(_) => &classes::METHOD,
            Self::Module(_) => &classes::MODULE,
            Self::Class(_) => &classes::TYPE,
            Self::Instance(instance) => return instance.class.clone(),
            Self::Object(object) => object.class(),
        })
    }

    pub fn type_name(&self) -> String {
        self.class().name().to_owned()
    }

    pub fn is_instance(&self, class: &'static NativeClass) -> bool {
        self.class().inherits(&Class::Native(class))
    }

    /// Python's `is`. Numbers and strings have no identity here, and are compared by type and content.
    pub fn is(&self, other: &Value) -> bool {
        match (self, other) {
            (Self::None, Self::None) | (Self::Ellipsis, Self::Ellipsis) => true,
            (Self::NotImplemented, Self::NotImplemented) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a.to_bits() == b.to_bits(),
            (Self::Complex(a), Self::Complex(b)) => [a.re, a.im].map(f64::to_bits) == [b.re, b.im].map(f64::to_bits),
            (Self::Str(a), Self::Str(b)) => Rc::ptr_eq(a, b) || a == b,
            (Self::Tuple(a), Self::Tuple(b)) if a.is_empty() => b.is_empty(),
            (Self::Object(a), Self::Object(b)) if let Some(name) = a.singleton_name() => {
                b.singleton_name() == Some(name)
            }
            _ => self.address().is_some() && self.address() == other.address(),
        }
    }

    /// The identity of a value that lives behind a pointer.
    pub fn address(&self) -> Option<usize> {
        Some(match self {
            Self::None | Self::Ellipsis | Self::NotImplemented => return None,
            Self::Bool(_) | Self::Int(_) | Self::Float(_) | Self::Complex(_) => return None,
            Self::Builtin(builtin) => std::ptr::from_ref(builtin.member).addr(),
            Self::Module(module) => std::ptr::from_ref(*module).addr(),
            Self::BigInt(value) => Rc::as_ptr(value).addr(),
            Self::Str(text) => text.as_ptr().addr(),
            Self::Bytes(bytes) => bytes.as_ptr().addr(),
            Self::Tuple(items) => items.as_ptr().addr(),
            Self::List(list) => Rc::as_ptr(list).addr(),
            Self::Dict(dict) => Rc::as_ptr(dict).addr(),
            Self::Set(set) => Rc::as_ptr(set).addr(),
            Self::Range(range) => Rc::as_ptr(range).addr(),
            Self::Slice(slice) => Rc::as_ptr(slice).addr(),
            Self::Function(function) => Rc::as_ptr(function).addr(),
            Self::Method(method) => Rc::as_ptr(method).addr(),
            Self::Class(class) => class.address(),
            Self::Instance(instance) => Rc::as_ptr(instance).addr(),
            Self::Object(object) => Rc::as_ptr(object).addr(),
        })
    }
}

macro_rules! value_from {
    ($($source:ty: $value:pat => $result:expr;)*) => {$(
        impl From<$source> for Value {
            fn from($value: $source) -> Self {
                $result
            }
        }
    )*};
}
value_from! {
    (): () => Self::None;
    bool: value => Self::Bool(value);
    i64: value => Self::Int(value);
    i32: value => Self::Int(value.into());
    u32: value => Self::Int(value.into());
    u8: value => Self::Int(value.into());
    isize: value => Self::Int(value as i64);
    usize: value => (value as u64).into();
    u64: value => i128::from(value).into();
    i128: value => i64::try_from(value).map_or_else(|_| Self::BigInt(Rc::new(value.into())), Self::Int);
    BigInt: value => i64::try_from(&value).map_or_else(|_| Self::BigInt(Rc::new(value)), Self::Int);
    f64: value => Self::Float(value);
    Complex64: value => Self::Complex(value);
    char: value => Self::Str((&*value.encode_utf8(&mut [0; 4])).into());
    &str: text => Self::Str(text.into());
    String: text => Self::Str(text.into());
    Rc<str>: text => Self::Str(text);
    &Value: value => value.clone();
    &'static NativeClass: class => Self::Class(Class::Native(class));
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::None, Into::into)
    }
}

impl<T: Object> From<Rc<T>> for Value {
    fn from(object: Rc<T>) -> Self {
        Self::Object(object)
    }
}
