//! `np.matrix`: an array that always has two axes, and whose `*` is the matrix product.

use std::rc::Rc;

use super::convert::Operand;
use super::ndarray::{ArrayObject, Flavour, NUMPY_FLAVOUR};
use super::{NDARRAY, as_array_of, printing, ufunc};
use crate::array::Array;
use crate::host::{Args, Error, Member, NativeClass, Result, Value, Vm, class, function, method, property};

pub static FLAVOUR: Flavour = Flavour {
    class: &MATRIX,
    compute: Some(|vm, ufunc, operands, out| {
        let result = ufunc::apply(vm, ufunc, operands, out)?;
        if out.is_some() { Ok(result) } else { of(vm, &result) }
    }),
    adopt: |_, _, result| wrap(result),
    keeps_elements: false,
    on_host: true,
    repr: |vm, object| printing::repr(vm, &object.array(), "matrix"),
    str: |vm, object| printing::str(vm, &object.array()),
};

static MATRIX: NativeClass = NativeClass::new(
    "numpy.matrix",
    "An array of two axes whose `*` is the matrix product.",
    &[&[
        property("A", "The same elements as an ordinary array.", |_, args| plain(args, Ok)),
        property("A1", "The same elements as an ordinary array of one axis.", |_, args| {
            plain(args, |array| array.flatten())
        }),
        property("I", "The inverse.", |vm, args| power(vm, [args.receiver.clone(), Value::Int(-1)])),
        method("copy(order='C')", "A copy.", |_, args| wrap(args.this::<ArrayObject>()?.array().copy()?)),
        method("sum(axis=None)", "The sum of all elements, of each column or of each row.", |vm, args| {
            reduce(vm, args, "sum")
        }),
        method("mean(axis=None)", "The mean, likewise.", |vm, args| reduce(vm, args, "mean")),
        method("min(axis=None)", "The least element, likewise.", |vm, args| reduce(vm, args, "min")),
        method("max(axis=None)", "The greatest element, likewise.", |vm, args| reduce(vm, args, "max")),
    ]],
)
.extends(&[&NDARRAY])
.constructor("matrix(data, dtype=None, copy=True)", |vm, args| {
    let array = parse(vm, args)?;
    wrap(if args.get(vm, 2)? { array.copy()? } else { array })
});

pub(super) static ROWS: &[Member] = &[
    class("matrix", &MATRIX),
    function("asmatrix(data, dtype=None)", "The same elements as a matrix.", |vm, args| wrap(parse(vm, args)?)),
];

/// Also reads rows written as text: `"1 2; 3 4"`.
fn parse(vm: &mut Vm, args: &Args) -> Result<Array> {
    let dtype = args.get(vm, 1)?;
    let Some(text) = args[0].as_str() else { return as_array_of(vm, &args[0], dtype) };
    let number = |word: &str| word.parse().map(Value::Int).or(word.parse().map(Value::Float)).unwrap_or(word.into());
    let row = |row: &str| Value::list(row.split([' ', ',', '[', ']']).filter(|word| !word.is_empty()).map(number));
    as_array_of(vm, &Value::list(text.split(';').map(row)), dtype)
}

pub fn two_axes(mut array: Array) -> Result<Array> {
    while array.ndim() < 2 {
        array = array.insert_axis(0);
    }
    if array.ndim() == 2 { Ok(array) } else { Err(Error::value_error("matrix must be 2-dimensional")) }
}

fn wrap(array: Array) -> Result<Value> {
    Ok(ArrayObject::value(two_axes(array)?, &FLAVOUR))
}

fn of(vm: &mut Vm, value: &Value) -> Result<Value> {
    wrap(as_array_of(vm, value, None)?)
}

fn plain(args: &Args, change: fn(Array) -> crate::array::Result<Array>) -> Result<Value> {
    let object: Rc<ArrayObject> = args.this()?;
    Ok(Value::object(object.view(change(object.array())?, &NUMPY_FLAVOUR)))
}

fn reduce(vm: &mut Vm, args: &Args, name: &str) -> Result<Value> {
    let result = vm.call_method(&plain(args, Ok)?, name, [args[0].clone()])?;
    match args.get::<Option<i64>>(vm, 0)? {
        None => Ok(result),
        Some(axis) => wrap(as_array_of(vm, &result, None)?.insert_axis(axis.rem_euclid(2) as usize)),
    }
}

pub fn is_matrix(value: &Value) -> bool {
    value.downcast::<ArrayObject>().is_some_and(|object| object.is(&FLAVOUR))
}

/// Whether `*` between these is a matrix product.
pub fn multiplies(operands: &[Value; 2]) -> bool {
    operands.iter().any(is_matrix) && operands.iter().all(|operand| Operand::number(operand).is_none())
}

pub fn power(vm: &mut Vm, operands: [Value; 2]) -> Result<Value> {
    let result = vm.call_path("numpy.linalg.matrix_power", operands)?;
    of(vm, &result)
}
