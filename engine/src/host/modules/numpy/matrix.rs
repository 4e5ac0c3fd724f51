//! `np.matrix`: an array that always has two axes, and whose `*` is the matrix product.

use std::rc::Rc;

use super::convert::{Operand, axes};
use super::ndarray::{ArrayObject, Flavour, NUMPY_FLAVOUR, array_of};
use super::{NDARRAY, as_array_of, printing, ufunc};
use crate::array::Array;
use crate::host::{Args, Error, Member, NativeClass, Result, Value, Vm, class, function, property};

pub static FLAVOUR: Flavour = Flavour {
    class: &MATRIX,
    compute: Some(|vm, ufunc, operands, out| {
        let result = ufunc::apply(vm, ufunc, operands, out)?;
        if out.is_some() { Ok(result) } else { of(vm, &result) }
    }),
    product: super::operators::product,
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

/// `result` as a matrix, if it is an array and `source` is a matrix. A vector made by folding axis 1 is a column.
pub fn like(vm: &mut Vm, source: &Value, axis: &Value, result: Value) -> Result<Value> {
    let Some(array) = array_of(&result).filter(|_| is_matrix(source)) else { return Ok(result) };
    let is_column = array.ndim() == 1 && !axis.is_none() && axes(vm, axis, 2)? == [1];
    wrap(if is_column { array.insert_axis(1) } else { array })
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
