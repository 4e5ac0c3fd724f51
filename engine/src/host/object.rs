//! The trait of values that are implemented in Rust outside the core of the language.

use std::any::Any;
use std::rc::Rc;

use super::{CallArgs, Error, NativeClass, Result, Value, Vm};
use crate::array::Storage;
use crate::scalar::DType;
use crate::syntax::{BinaryOperator, CompareOperator, UnaryOperator};

/// Where an object stands in a binary operation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
    /// The target of `+=` and the like. If this is declined, `Left` is tried.
    InPlace,
}

/// Contiguous memory that an object shares with `memoryview`, `bytes` and `np.frombuffer`.
#[derive(Clone)]
pub struct Buffer {
    pub storage: Storage,
    /// In bytes, as is `len`.
    pub offset: usize,
    pub len: usize,
    pub dtype: DType,
}

/// A native object. Only `class` is required; a hook that answers `None` declines, and the VM words the error.
///
/// Methods and properties are rows of the class. So are the rarer protocols, under their Python names: `__enter__`,
/// `__exit__`, `__abs__`, `__round__`, `__divmod__`, `__reversed__`, `__delitem__`, `__copy__`.
pub trait Object: Any {
    fn class(&self) -> &'static NativeClass;

    /// Roughly what it takes, less an array's elements. The default suits an array.
    fn overhead_bytes(&self) -> usize {
        512
    }

    /// The canonical dotted path of an object that stands for a library's function, such as `numpy.sin`.
    fn path(&self) -> Option<String> {
        None
    }

    /// For what the real library makes only once: objects of one name are the same to `is`.
    fn singleton_name(&self) -> Option<&'static str> {
        None
    }

    /// An attribute that is no row of the class.
    fn attribute(self: Rc<Self>, _vm: &mut Vm, _name: &str) -> Result<Option<Value>> {
        Ok(None)
    }

    /// Answers whether the attribute can be set.
    fn set_attribute(self: Rc<Self>, _vm: &mut Vm, _name: &str, _value: &Value) -> Result<bool> {
        Ok(false)
    }

    fn item(self: Rc<Self>, _vm: &mut Vm, _index: &Value) -> Result<Value> {
        Err(Error::type_error(format!("'{}' object is not subscriptable", self.class().name())))
    }

    fn set_item(self: Rc<Self>, _vm: &mut Vm, _index: &Value, _value: &Value) -> Result<()> {
        Err(Error::type_error(format!("'{}' object does not support item assignment", self.class().name())))
    }

    fn call(self: Rc<Self>, _vm: &mut Vm, _args: CallArgs) -> Result<Value> {
        Err(Error::type_error(format!("'{}' object is not callable", self.class().name())))
    }

    /// What `callable` answers.
    fn is_callable(&self) -> bool {
        false
    }

    fn unary(self: Rc<Self>, _vm: &mut Vm, _op: UnaryOperator) -> Result<Option<Value>> {
        Ok(None)
    }

    fn binary(self: Rc<Self>, _vm: &mut Vm, _op: BinaryOperator, _other: &Value, _side: Side) -> Result<Option<Value>> {
        Ok(None)
    }

    /// `self op other`, for the six rich comparisons; the VM mirrors `op` when the object is on the right.
    /// `!=` falls back on `==`, and `==` on identity.
    fn compare(self: Rc<Self>, _vm: &mut Vm, _op: CompareOperator, _other: &Value) -> Result<Option<Value>> {
        Ok(None)
    }

    /// Falls back on iteration.
    fn contains(self: Rc<Self>, _vm: &mut Vm, _item: &Value) -> Result<Option<bool>> {
        Ok(None)
    }

    /// With `item`, this also makes the object iterable and reversible.
    fn length(&self) -> Result<Option<usize>> {
        Ok(None)
    }

    /// Something else to iterate over in this object's place, such as a list.
    fn iterate(self: Rc<Self>, _vm: &mut Vm) -> Result<Option<Value>> {
        Ok(None)
    }

    /// Falls back on `length`, and then on true.
    fn truth(&self) -> Result<Option<bool>> {
        Ok(None)
    }

    /// The plain `Bool`, `Int`, `BigInt`, `Float` or `Complex` that the object stands for. It serves `int()`,
    /// `float()`, `complex()`, indexing (if an integer), `%` formatting and numeric parameters.
    fn number(&self) -> Result<Option<Value>> {
        Ok(None)
    }

    /// A value whose hash is this object's; equal objects must give equal keys. Falls back on identity.
    fn hash_key(&self) -> Result<Option<Value>> {
        Ok(None)
    }

    fn buffer(&self) -> Result<Option<Buffer>> {
        Ok(None)
    }

    fn repr(self: Rc<Self>, _vm: &mut Vm) -> Result<String> {
        Ok(format!("<{} object>", self.class().path))
    }

    fn str(self: Rc<Self>, vm: &mut Vm) -> Result<String> {
        self.repr(vm)
    }

    /// What `format(self)` and `f"{self}"` show in its place.
    fn formatted_as(&self) -> Option<Value> {
        None
    }

    /// `format(self, spec)` for a spec that is not empty. Falls back on `number`.
    fn format(self: Rc<Self>, _vm: &mut Vm, _spec: &str) -> Result<Option<String>> {
        Ok(None)
    }
}
