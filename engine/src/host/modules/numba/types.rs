//! Numba's type objects, such as `float32` and `float32[:, ::1]`, and the signatures made of them.

use std::rc::Rc;

use super::kernel::{array_of, describe};
use crate::array::MemoryKind;
use crate::front::python::{ArgumentType, DeclaredType, Layout, Signature};
use crate::host::modules::numpy;
use crate::host::{
    Args, CallArgs, Class, Error, Member, Module, NativeClass, Object, Result, Value, Vm, alias, class, constant,
    function,
};
use crate::scalar::DType;
use crate::source::limits;
use crate::syntax::CompareOperator;

#[derive(PartialEq)]
pub struct NumbaType {
    declared: DeclaredType,
    /// The kind of memory of a USM array.
    usm: Option<MemoryKind>,
}

static TYPE: NativeClass = NativeClass::new("numba.types.Type", "A type in a signature.", &[]);

static ARRAY: NativeClass = NativeClass::new("numba.types.Array", "The type of an array.", &[])
    .extends(&[&TYPE])
    .constructor("Array(dtype, ndim, layout, readonly=False, aligned=True)", |vm, args| {
        array_type(vm, args, [0, 1, 2], None)
    });

pub static USM_ARRAY: NativeClass = NativeClass::new("numba_dpex.USMNdArray", "The type of an array in USM.", &[])
    .extends(&[&ARRAY])
    .constructor("USMNdArray(ndim, layout='C', dtype=None, usm_type='device', device=None, queue=None)", |vm, args| {
        let kinds = [MemoryKind::Device, MemoryKind::Shared, MemoryKind::Host];
        let kind = kinds.into_iter().find(|kind| args[3].as_str() == Some(&kind.to_string()));
        let kind = kind.ok_or_else(|| Error::value_error("usm_type is 'device', 'shared' or 'host'"))?;
        array_type(vm, args, [2, 0, 1], Some(kind))
    });

struct ItemType;

pub static ITEM_TYPE: NativeClass =
    NativeClass::new("numba_dpex.ItemType", "The type of an item, in a signature.", &[])
        .extends(&[&TYPE])
        .constructor("ItemType(ndim)", |_, _| Ok(Value::object(ItemType)));

impl Object for ItemType {
    fn class(&self) -> &'static NativeClass {
        &ITEM_TYPE
    }
}

/// The positions are those of the dtype, the rank and the layout among the arguments.
fn array_type(vm: &mut Vm, args: &Args, [dtype, rank, layout]: [usize; 3], usm: Option<MemoryKind>) -> Result<Value> {
    let layout = match args[layout].as_str() {
        Some("C") => Layout::C,
        Some("F") => Layout::Fortran,
        Some("A") => Layout::Any,
        _ => return Err(Error::value_error("the layout of an array is 'C', 'F' or 'A'")),
    };
    let rank: usize = args.get(vm, rank)?;
    if rank > limits::ARRAY_AXES {
        return Err(Error::value_error(format!("an array has at most {} axes", limits::ARRAY_AXES)));
    }
    let declared = DeclaredType::Array { dtype: dtype_argument(vm, &args[dtype])?, rank, layout };
    Ok(Value::object(NumbaType { declared, usm }))
}

fn type_value(declared: DeclaredType) -> Value {
    Value::object(NumbaType { declared, usm: None })
}

/// The dtype that a NumPy dtype, a NumPy scalar class or a Numba scalar type stands for.
pub fn element_type(value: &Value) -> Option<DType> {
    match value.downcast::<NumbaType>() {
        Some(NumbaType { declared: DeclaredType::Scalar(dtype), .. }) => Some(*dtype),
        _ => match value {
            Value::Class(Class::Native(class)) => numpy::dtype_of_class(class),
            _ => value.downcast::<numpy::DTypeObject>().map(|object| object.0),
        },
    }
}

/// A `dtype=` argument, which may also be a Numba type. `None` is float64.
pub fn dtype_argument(vm: &mut Vm, value: &Value) -> Result<DType> {
    match element_type(value) {
        Some(dtype) => Ok(dtype),
        None if value.is_none() => Ok(DType::Float64),
        None => crate::host::FromValue::from_value(vm, value),
    }
}

fn declared_type(value: &Value) -> Result<DeclaredType> {
    match value.downcast::<NumbaType>() {
        Some(given) => Ok(given.declared.clone()),
        None => element_type(value).map(DeclaredType::Scalar).ok_or_else(|| Error::expected("a Numba type", value)),
    }
}

/// The types in a tuple or a list.
pub fn declared_types(value: &Value) -> Result<Vec<DeclaredType>> {
    parameter_types(&value.as_sequence().ok_or_else(|| Error::expected("a tuple of Numba types", value))?)
}

/// The type of a dpex item is left out, since the launch supplies that argument.
fn parameter_types(values: &[Value]) -> Result<Vec<DeclaredType>> {
    let takes_item = values.first().is_some_and(|first| first.downcast::<ItemType>().is_some());
    values[usize::from(takes_item)..].iter().map(declared_type).collect()
}

/// What a decorator was given: nothing, a signature in any spelling, or a list of them.
pub fn signatures_of(vm: &mut Vm, value: &Value) -> Result<Vec<Signature>> {
    let span = vm.span();
    let signature = |value: &Value| match (value, value.downcast::<SignatureObject>()) {
        (_, Some(signature)) => Ok(signature.0.clone()),
        (Value::Str(text), _) => Ok(Signature::parse(text, span)?),
        (Value::Tuple(_), _) => Ok(Signature { result: None, parameters: declared_types(value)? }),
        _ => Err(Error::expected("a function or a signature", value)),
    };
    match value {
        Value::None => Ok(Vec::new()),
        Value::List(list) => list.to_vec().iter().map(signature).collect(),
        _ => Ok(vec![signature(value)?]),
    }
}

fn declared_from(given: &ArgumentType) -> DeclaredType {
    match given {
        &ArgumentType::Scalar { dtype, .. } => DeclaredType::Scalar(dtype),
        &ArgumentType::Array { dtype, rank } => DeclaredType::Array { dtype, rank, layout: Layout::Any },
        ArgumentType::LocalArray { dtype, shape } => {
            DeclaredType::Array { dtype: *dtype, rank: shape.len(), layout: Layout::C }
        }
        ArgumentType::RandomStates => DeclaredType::Array { dtype: DType::UInt64, rank: 2, layout: Layout::C },
        ArgumentType::Tuple(items) | ArgumentType::NamedTuple(_, items) => {
            DeclaredType::Tuple(items.iter().map(declared_from).collect())
        }
        ArgumentType::Item | ArgumentType::NdItem | ArgumentType::Constant(_) => DeclaredType::Void,
    }
}

pub fn type_tuple(types: &[ArgumentType]) -> Value {
    Value::tuple(types.iter().map(|given| type_value(declared_from(given))))
}

pub fn type_of(vm: &mut Vm, value: &Value) -> Result<Value> {
    if let Some(array) = array_of(value) {
        let layout = match (array.is_c_contiguous(), array.is_f_contiguous()) {
            (true, _) => Layout::C,
            (_, true) => Layout::Fortran,
            _ => Layout::Any,
        };
        let declared = DeclaredType::Array { dtype: array.dtype(), rank: array.ndim(), layout };
        let usm = vm.find_attribute(value, "usm_type")?.map(|_| array.storage().kind());
        return Ok(Value::object(NumbaType { declared, usm }));
    }
    match describe(vm, std::slice::from_ref(value), &[])?.types.first().map_or(DeclaredType::Void, declared_from) {
        DeclaredType::Scalar(dtype) => scalar_type(vm, dtype),
        other => Ok(type_value(other)),
    }
}

/// The run's one object for this type, so that `is` works.
pub fn scalar_type(vm: &mut Vm, dtype: DType) -> Result<Value> {
    vm.import(&format!("numba.types.{}", if dtype == DType::Bool { "boolean" } else { dtype.name() }))
}

fn layout_letter(layout: Layout) -> &'static str {
    match layout {
        Layout::C => "C",
        Layout::Fortran => "F",
        Layout::Any => "A",
    }
}

fn name_of(declared: &DeclaredType) -> String {
    match declared {
        DeclaredType::Void => "none".to_owned(),
        DeclaredType::Scalar(dtype) => dtype.to_string(),
        DeclaredType::Array { dtype, rank, layout } => format!("array({dtype}, {rank}d, {})", layout_letter(*layout)),
        DeclaredType::Tuple(items) => match items.split_first() {
            Some((first, rest)) if rest.iter().all(|item| item == first) => {
                format!("UniTuple({} x {})", name_of(first), items.len())
            }
            _ => format!("Tuple({})", items.iter().map(name_of).collect::<Vec<_>>().join(", ")),
        },
    }
}

fn tuple_type(items: Vec<DeclaredType>) -> Result<Value> {
    fn leaves(declared: &DeclaredType) -> usize {
        if let DeclaredType::Tuple(items) = declared { 1 + items.iter().map(leaves).sum::<usize>() } else { 1 }
    }
    // Counting the tuples too bounds their depth.
    if items.iter().map(leaves).sum::<usize>() > limits::KERNEL_TUPLE_LENGTH {
        return Err(Error::limit(format!("a tuple type has at most {} parts", limits::KERNEL_TUPLE_LENGTH)));
    }
    Ok(type_value(DeclaredType::Tuple(items)))
}

impl Object for NumbaType {
    fn class(&self) -> &'static NativeClass {
        match (&self.declared, self.usm) {
            (_, Some(_)) => &USM_ARRAY,
            (DeclaredType::Array { .. }, None) => &ARRAY,
            _ => &TYPE,
        }
    }

    fn attribute(self: Rc<Self>, vm: &mut Vm, name: &str) -> Result<Option<Value>> {
        Ok(match (&self.declared, name) {
            (_, "name") => Some(name_of(&self.declared).into()),
            (_, "usm_type") => self.usm.map(|kind| kind.to_string().into()),
            (DeclaredType::Scalar(dtype), "bitwidth") => Some((dtype.size() * 8).into()),
            (DeclaredType::Array { dtype, .. }, "dtype") => Some(scalar_type(vm, *dtype)?),
            (DeclaredType::Array { rank, .. }, "ndim") => Some((*rank).into()),
            (DeclaredType::Array { layout, .. }, "layout") => Some(layout_letter(*layout).into()),
            _ => None,
        })
    }

    fn item(self: Rc<Self>, _vm: &mut Vm, index: &Value) -> Result<Value> {
        let wrong = || Error::type_error("an array type is written like `float32[:]` or `float32[:, ::1]`");
        let DeclaredType::Scalar(dtype) = self.declared else { return Err(wrong()) };
        let unit_step = |axis: &Value| match axis {
            Value::Slice(slice) => Ok(matches!(*slice.step, Value::Int(1))),
            _ => Err(wrong()),
        };
        let axes = index.as_sequence().unwrap_or_else(|| vec![index.clone()]);
        Ok(type_value(DeclaredType::array(dtype, &axes.iter().map(unit_step).collect::<Result<Vec<_>>>()?)))
    }

    fn is_callable(&self) -> bool {
        true
    }

    /// Called on a number it casts, and called on types it makes a signature.
    fn call(self: Rc<Self>, vm: &mut Vm, args: CallArgs) -> Result<Value> {
        if let (DeclaredType::Scalar(dtype), [value]) = (&self.declared, &args.positional[..])
            && declared_type(value).is_err()
        {
            let cast = vm.import(&format!("numpy.{dtype}"))?;
            return vm.call(&cast, args);
        }
        let parameters = parameter_types(&args.positional)?;
        Ok(Value::object(SignatureObject(Signature { result: Some(self.declared.clone()), parameters })))
    }

    fn compare(self: Rc<Self>, _vm: &mut Vm, op: CompareOperator, other: &Value) -> Result<Option<Value>> {
        Ok(other.downcast::<Self>().filter(|_| op == CompareOperator::Equal).map(|other| (*self == *other).into()))
    }

    fn hash_key(&self) -> Result<Option<Value>> {
        Ok(Some(name_of(&self.declared).into()))
    }

    fn repr(self: Rc<Self>, _vm: &mut Vm) -> Result<String> {
        let name = name_of(&self.declared);
        Ok(self.usm.map_or(name.clone(), |kind| format!("usm_nd{}, {kind})", name.trim_end_matches(')'))))
    }
}

struct SignatureObject(Signature);

static SIGNATURE: NativeClass = NativeClass::new("numba.types.Signature", "A function's types.", &[]);

impl Object for SignatureObject {
    fn class(&self) -> &'static NativeClass {
        &SIGNATURE
    }

    fn attribute(self: Rc<Self>, _vm: &mut Vm, name: &str) -> Result<Option<Value>> {
        Ok(match name {
            "args" => Some(Value::tuple(self.0.parameters.iter().cloned().map(type_value))),
            "return_type" => Some(self.0.result.clone().map(type_value).into()),
            _ => None,
        })
    }

    fn repr(self: Rc<Self>, _vm: &mut Vm) -> Result<String> {
        Ok(self.0.to_string())
    }
}

/// Declares each type once, in `numba.types`, and its names for every module that offers them.
macro_rules! type_rows {
    ($($name:literal $declared:expr, [$($other:literal),*];)*) => {
        static DEFINITIONS: &[Member] = &[$(
            constant($name, "A type, for signatures, casts and arrays in kernels.", |_| Ok(type_value($declared))),
        )*];
        pub static NAMES: &[Member] = &[$(alias($name, concat!("numba.types.", $name)),)*];
        pub static OTHER_NAMES: &[Member] = &[$($(alias($other, concat!("numba.types.", $name)),)*)*];
    };
}

type_rows! {
    "void" DeclaredType::Void, ["none"];
    "boolean" DeclaredType::Scalar(DType::Bool), ["bool_", "bool", "b1"];
    "int8" DeclaredType::Scalar(DType::Int8), ["i1", "char"];
    "int16" DeclaredType::Scalar(DType::Int16), ["i2", "short"];
    "int32" DeclaredType::Scalar(DType::Int32), ["i4", "intc"];
    "int64" DeclaredType::Scalar(DType::Int64), ["i8", "intp", "int_", "long_", "longlong", "ssize_t"];
    "uint8" DeclaredType::Scalar(DType::UInt8), ["u1", "byte", "uchar"];
    "uint16" DeclaredType::Scalar(DType::UInt16), ["u2", "ushort"];
    "uint32" DeclaredType::Scalar(DType::UInt32), ["u4", "uintc"];
    "uint64" DeclaredType::Scalar(DType::UInt64), ["u8", "uintp", "uint", "ulong", "ulonglong", "size_t"];
    "float16" DeclaredType::Scalar(DType::Float16), ["f2"];
    "float32" DeclaredType::Scalar(DType::Float32), ["f4", "float_"];
    "float64" DeclaredType::Scalar(DType::Float64), ["f8", "double"];
    "complex64" DeclaredType::Scalar(DType::Complex64), ["c8"];
    "complex128" DeclaredType::Scalar(DType::Complex128), ["c16"];
}

pub static MODULE: Module =
    Module::new("numba.types", "The types that signatures are made of.", &[DEFINITIONS, OTHER_NAMES, ROWS]);

static ROWS: &[Member] = &[
    class("Type", &TYPE),
    class("Array", &ARRAY),
    function("UniTuple(dtype, count)", "The type of a tuple whose items are alike.", |vm, args| {
        let count: usize = args.get(vm, 1)?;
        tuple_type(vec![declared_type(&args[0])?; count.min(limits::KERNEL_TUPLE_LENGTH + 1)])
    }),
    function("Tuple(types)", "The type of a tuple.", |_, args| tuple_type(declared_types(&args[0])?)),
];
