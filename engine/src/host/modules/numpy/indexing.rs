//! `a[...]` and `a[...] = value`.

use std::rc::Rc;

use super::convert::{as_array_of, scalar_as, warn_of_lost_parts};
use super::matrix;
use super::ndarray::{ArrayObject, NUMPY_FLAVOUR};
use super::scalar::ScalarObject;
use crate::array::{Array, Index, Selection};
use crate::host::{Error, FromValue, Result, Slice, Value, Vm};
use crate::scalar::DType;

/// Subscripts of up to this many integers are resolved with no allocation.
const QUICK_AXES: usize = 6;

fn items(subscript: &Value) -> &[Value] {
    if let Value::Tuple(items) = subscript.plain() { items } else { std::slice::from_ref(subscript) }
}

fn integer(value: &Value) -> Option<i64> {
    match value {
        Value::Int(integer) => Some(*integer),
        _ => value
            .downcast::<ScalarObject>()
            .filter(|object| object.0.dtype().is_integer())?
            .0
            .to_integer()?
            .try_into()
            .ok(),
    }
}

/// The byte position of the element, if the subscript is one integer for each axis.
fn element_position(array: &Array, subscript: &Value) -> Result<Option<usize>> {
    let items = items(subscript);
    if items.len() != array.ndim() || items.len() > QUICK_AXES {
        return Ok(None);
    }
    let mut indices = [0; QUICK_AXES];
    for (slot, item) in indices.iter_mut().zip(items) {
        let Some(index) = integer(item) else { return Ok(None) };
        *slot = index;
    }
    Ok(Some(array.position(&indices[..items.len()])?))
}

pub fn subscript(vm: &mut Vm, subscript: &Value) -> Result<Vec<Index>> {
    items(subscript).iter().map(|item| index(vm, item)).collect()
}

fn index(vm: &mut Vm, item: &Value) -> Result<Index> {
    if let Some(index) = integer(item) {
        return Ok(Index::At(index));
    }
    let is_flag = item.downcast::<ScalarObject>().is_some_and(|object| object.0.dtype() == DType::Bool);
    match item.plain() {
        Value::None => Ok(Index::NewAxis),
        Value::Ellipsis => Ok(Index::Ellipsis),
        Value::Slice(slice) => {
            let [start, stop, step] = [&slice.start, &slice.stop, &slice.step].map(|bound| Slice::bound(vm, bound));
            Ok(Index::Slice([start?, stop?, step?]))
        }
        Value::List(list) if list.len() == 0 => Ok(Index::Array(Array::zeros(DType::Int64, &[0])?)),
        Value::Bool(_) | Value::List(_) | Value::Tuple(_) | Value::Range(_) => {
            Array::from_value(vm, item).map(Index::Array)
        }
        _ if is_flag || item.downcast::<ArrayObject>().is_some() => match Array::from_value(vm, item)? {
            array if array.ndim() == 0 && array.dtype().is_integer() => vm.int(item).map(Index::At),
            array => Ok(Index::Array(array)),
        },
        _ => match vm.as_integer(item)? {
            Some(Value::Int(index)) => Ok(Index::At(index)),
            _ => {
                let error = Error::index_error(
                    "only integers, slices (`:`), ellipsis (`...`), numpy.newaxis (`None`) and integer or boolean \
                     arrays are valid indices",
                );
                Err(if vm.float(item).is_ok() { error.help("use `//` or `int(...)` to get an integer") } else { error })
            }
        },
    }
}

pub fn get(vm: &mut Vm, object: &Rc<ArrayObject>, key: &Value) -> Result<Value> {
    // Under `dpjit` an element is a number, which later stores leave alone.
    let gives_scalars = !object.flavour.keeps_elements || vm.compiled_function().is_some();
    if gives_scalars && let Some(position) = element_position(&object.borrow(), key)? {
        return Ok(object.borrow().get_at(position)?.into());
    }
    let subscript = subscript(vm, key)?;
    let is_numpy_array = |item: &Value| item.downcast::<ArrayObject>().is_some_and(|item| item.is(&NUMPY_FLAVOUR));
    let result = match object.borrow().select(&subscript)? {
        // An array of no axes picks as an integer does, but gives a copy.
        Selection::View(view) if object.is(&NUMPY_FLAVOUR) && items(key).iter().any(is_numpy_array) => view.copy()?,
        Selection::View(view) => view,
        Selection::Picked(picked) => picked.gather()?,
    };
    if gives_scalars && result.ndim() == 0 && !subscript.iter().any(|index| matches!(index, Index::Ellipsis)) {
        return Ok(result.get_at(result.offset())?.into());
    }
    if object.is(&matrix::FLAVOUR) && result.ndim() == 1 {
        let is_column = matches!(subscript.as_slice(), [_, Index::At(_)]);
        return object.derive(vm, result.insert_axis(is_column.into()));
    }
    object.derive(vm, result)
}

pub fn set(vm: &mut Vm, object: &ArrayObject, key: &Value, value: &Value) -> Result<()> {
    let (dtype, position) = {
        let array = object.for_writing()?;
        (array.dtype(), element_position(&array, key)?)
    };
    let values = match (scalar_as(vm, value, dtype)?, position) {
        (Some(scalar), Some(position)) => return Ok(object.borrow().set_at(position, scalar)?),
        (Some(scalar), None) => Array::from_scalar(scalar)?,
        (None, _) => as_array_of(vm, value, value.downcast::<ArrayObject>().is_none().then_some(dtype))?,
    };
    if position.is_some() && values.size() != 1 {
        return Err(Error::value_error("setting an array element with a sequence."));
    }
    warn_of_lost_parts(vm, values.dtype(), dtype)?;
    let subscript = subscript(vm, key)?;
    match (object.array().select(&subscript)?, subscript.as_slice()) {
        (Selection::View(view), _) => view.assign(&values)?,
        (Selection::Picked(picked), [Index::Array(mask)])
            if mask.dtype() == DType::Bool
                && mask.ndim() == object.borrow().ndim()
                && values.ndim() == 1
                && ![1, picked.count()].contains(&values.size()) =>
        {
            return Err(Error::value_error(format!(
                "NumPy boolean array indexing assignment cannot assign {} input values to the {} output values where \
                 the mask is true",
                values.size(),
                picked.count()
            )));
        }
        (Selection::Picked(picked), _) => picked.scatter(&values)?,
    }
    Ok(())
}
