//! Sorting, searching, counting and the other whole-array algorithms that have native loops.

use std::rc::Rc;

use super::convert::{Operand, along, common_type};
use super::operators;
use crate::array::ufunc::select;
use crate::array::{Array, fourier_transform};
use crate::host::{Args, Error, Member, Result, Value, Vm, function};
use crate::scalar::Kind;

pub(super) static ROWS: &[Member] = &[
    function("sort(a, axis=-1, kind=None, *, stable=None)", "A sorted copy; NaN comes last.", |vm, args| {
        let (array, axis) = args.unpack(vm)?;
        let (array, axis) = along(array, axis)?;
        if array.dtype().is_complex() {
            let (take, order) = (vm.import("numpy.take_along_axis")?, sorting_order(vm, &array, axis)?);
            return vm.call(&take, [array.into(), order, axis.into()]);
        }
        Ok(array.sorted(axis)?.into())
    }),
    function(
        "argsort(a, axis=-1, kind=None, *, stable=None)",
        "The indices that sort; equal elements keep their order.",
        |vm, args| {
            let (array, axis) = args.unpack(vm)?;
            let (array, axis) = along(array, axis)?;
            sorting_order(vm, &array, axis)
        },
    ),
    function("searchsorted(a, v, side='left')", "Where values belong in a sorted array.", |vm, args| {
        let (sorted, values, side): (Array, Array, Rc<str>) = args.unpack(vm)?;
        if sorted.ndim() != 1 {
            return Err(Error::value_error("searchsorted needs an array of one axis"));
        }
        if !["left", "right"].contains(&&*side) {
            return Err(Error::value_error(format!("search side must be 'left' or 'right' (got '{side}')")));
        }
        super::array_or_scalar(sorted.search_sorted(&values, &*side == "right")?)
    }),
    function("nonzero(a)", "For each axis, the indices of the elements that are not zero.", nonzero),
    function(
        "where(condition, x=None, y=None)",
        "Elements of x where the condition holds, and of y elsewhere.",
        choose,
    ),
    function("bincount(x, weights=None, minlength=0)", "How often each integer from 0 occurs.", count),
    function("matmul(x1, x2, out=None)", "The matrix product, `x1 @ x2`.", |vm, args| {
        operators::product(vm, &[args[0].clone(), args[1].clone()], args.given(2))
    }),
];

pub(super) static FFT_ROWS: &[Member] = &[function("_transform_rows(a, inverse)", "", |vm, args| {
    let (array, inverse) = args.unpack(vm)?;
    Ok(fourier_transform(&array, inverse)?.into())
})];

fn sorting_order(vm: &mut Vm, array: &Array, axis: usize) -> Result<Value> {
    if !array.dtype().is_complex() {
        return Ok(array.sorting_order(axis)?.into());
    }
    vm.call_path("numpy.lexsort", [Value::tuple([1, 0].map(|part| array.complex_part(part))), axis.into()])
}

fn nonzero(vm: &mut Vm, args: &Args) -> Result<Value> {
    let array: Array = args.get(vm, 0)?;
    if array.ndim() == 0 {
        return Err(Error::value_error(
            "Calling nonzero on 0d arrays is not allowed. Use np.atleast_1d(scalar).nonzero() instead.",
        ));
    }
    Ok(Value::tuple(array.nonzero()?))
}

fn choose(vm: &mut Vm, args: &Args) -> Result<Value> {
    match (args.given(1), args.given(2)) {
        (None, None) => return nonzero(vm, args),
        (Some(_), Some(_)) => {}
        _ => return Err(Error::value_error("either both or neither of x and y should be given")),
    }
    let (condition, chosen, otherwise): (Array, Operand, Operand) = args.unpack(vm)?;
    let operands = [chosen, otherwise];
    let common = common_type(&operands);
    let [chosen, otherwise] = operands.map(|operand| match operand {
        // Unlike arithmetic, `where` wraps a Python integer that does not fit.
        Operand::Weak(scalar, _) => Ok(Array::from_scalar(scalar.cast(common))?),
        other => other.to_array(),
    });
    Ok(select(&condition, &chosen?, &otherwise?)?.into())
}

fn count(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (values, weights, least_bins): (Array, Option<Array>, usize) = args.unpack(vm)?;
    if values.ndim() != 1 {
        let fault = if values.ndim() == 0 { "of too small depth" } else { "too deep" };
        return Err(Error::value_error(format!("object {fault} for desired array")));
    }
    if values.dtype().kind() >= Kind::Float && values.size() > 0 {
        return Err(Error::type_error(format!(
            "Cannot cast array data from dtype('{}') to dtype('int64') according to the rule 'safe'",
            values.dtype()
        )));
    }
    if weights.as_ref().is_some_and(|weights| weights.shape() != values.shape()) {
        return Err(Error::value_error("The weights and list don't have the same length."));
    }
    Ok(values.count_values(weights.as_ref(), least_bins)?.into())
}
