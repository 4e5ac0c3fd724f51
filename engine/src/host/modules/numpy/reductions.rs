//! Sums, extremes and other folds along axes.

use super::convert::{along, axes};
use super::matrix;
use super::ndarray::array_or_scalar;
use super::ufunc::output;
use crate::array::shape::show_shape;
use crate::array::ufunc::{Reduction, Ufunc, select};
use crate::array::{Array, Extreme};
use crate::host::{Args, Error, Member, Result, Value, Vm, function};
use crate::scalar::{DType, Scalar};

pub(super) static ROWS: &[Member] = &[
    function(
        "sum(a, axis=None, dtype=None, out=None, keepdims=False, initial=None, where=None)",
        "The sum.",
        |vm, args| typed(vm, Ufunc::Add, args),
    ),
    function(
        "prod(a, axis=None, dtype=None, out=None, keepdims=False, initial=None, where=None)",
        "The product.",
        |vm, args| typed(vm, Ufunc::Multiply, args),
    ),
    function(
        "min(a, axis=None, out=None, keepdims=False, initial=None, where=None)",
        "The least element.",
        |vm, args| untyped(vm, Ufunc::Minimum, args),
    ),
    function(
        "max(a, axis=None, out=None, keepdims=False, initial=None, where=None)",
        "The greatest element.",
        |vm, args| untyped(vm, Ufunc::Maximum, args),
    ),
    function(
        "any(a, axis=None, out=None, keepdims=False, *, initial=None, where=None)",
        "Whether any element is true.",
        |vm, args| untyped(vm, Ufunc::LogicalOr, args),
    ),
    function(
        "all(a, axis=None, out=None, keepdims=False, *, initial=None, where=None)",
        "Whether every element is true.",
        |vm, args| untyped(vm, Ufunc::LogicalAnd, args),
    ),
    function(
        "argmin(a, axis=None, out=None, *, keepdims=False)",
        "The index of the first least element.",
        |vm, args| extreme(vm, Extreme::Least, args),
    ),
    function(
        "argmax(a, axis=None, out=None, *, keepdims=False)",
        "The index of the first greatest element.",
        |vm, args| extreme(vm, Extreme::Greatest, args),
    ),
    function("cumsum(a, axis=None, dtype=None, out=None)", "The running sum.", |vm, args| {
        running(vm, Ufunc::Add, args)
    }),
    function("cumprod(a, axis=None, dtype=None, out=None)", "The running product.", |vm, args| {
        running(vm, Ufunc::Multiply, args)
    }),
];

/// Gives back a result, through the `out` argument if there is one.
pub fn deliver(result: Array, out: Option<&Value>) -> Result<Value> {
    let Some(out) = out else { return array_or_scalar(result) };
    let target = output(out)?;
    if result.ndim() > 0 && target.shape() != result.shape() {
        let (given, needed) = (show_shape(target.shape()), show_shape(result.shape()));
        return Err(Error::value_error(format!("`out` has shape {given}, but the result has shape {needed}")));
    }
    target.assign(&result)?;
    Ok(out.clone())
}

fn array_and_axes(vm: &mut Vm, args: &Args) -> Result<(Array, Vec<usize>)> {
    // `np.sum(x for x in ...)` was long accepted.
    let is_generator = args[0].type_name() == "generator";
    let source = if is_generator { Value::list(vm.collect(&args[0])?) } else { args[0].clone() };
    let array = super::as_array_of(vm, &source, None)?;
    let axes = match axes(vm, &args[1], array.ndim()) {
        // NumPy lets a number have an axis 0 or -1.
        Err(_) if array.ndim() == 0 && matches!(vm.int(&args[1]), Ok(0 | -1)) => Vec::new(),
        Err(error) if array.ndim() == 0 => {
            return Err(
                error.help("the second argument is the axis; to compare two numbers, use `max` or `np.maximum`")
            );
        }
        other => other?,
    };
    Ok((array, axes))
}

/// `args` is `(a, axis, dtype, out, keepdims, initial, where)`.
pub fn typed(vm: &mut Vm, ufunc: Ufunc, args: &Args) -> Result<Value> {
    let ((array, axes), dtype) = (array_and_axes(vm, args)?, args.get(vm, 2)?);
    reduce(vm, ufunc, array, &axes, dtype, args, 3)
}

fn untyped(vm: &mut Vm, ufunc: Ufunc, args: &Args) -> Result<Value> {
    let (array, axes) = array_and_axes(vm, args)?;
    reduce(vm, ufunc, array, &axes, None, args, 2)
}

/// `args` has `(out, keepdims, initial, where)` from parameter `first` on.
fn reduce(
    vm: &mut Vm,
    ufunc: Ufunc,
    mut array: Array,
    axes: &[usize],
    dtype: Option<DType>,
    args: &Args,
    first: usize,
) -> Result<Value> {
    let dtype = dtype.or(type_for_output(ufunc, &array, args.given(first))?);
    let reduced_type = ufunc.reduced_type(array.dtype(), dtype)?;
    let initial = match args.given(first + 2) {
        Some(value) => Some(super::as_array_of(vm, value, Some(reduced_type))?.get(&[])?),
        None => None,
    };
    if let Some(mask) = args.get::<Option<Array>>(vm, first + 3)? {
        let mask = mask.broadcast_to(array.shape()).ok_or_else(|| {
            let (given, needed) = (show_shape(mask.shape()), show_shape(array.shape()));
            Error::value_error(format!("`where` has shape {given}, which cannot be broadcast to {needed}"))
        })?;
        let neutral = neutral_element(ufunc, initial)?.cast(reduced_type);
        array = select(&mask, &array.packed(reduced_type)?, &Array::from_scalar(neutral)?)?;
    }
    let mut result = ufunc.reduce(&array, &Reduction { axes, dtype, initial })?;
    if args.get(vm, first + 1)? {
        result = (0..array.ndim()).filter(|axis| axes.contains(axis)).fold(result, |view, axis| view.insert_axis(axis));
    }
    matrix::like(vm, &args[0], &args[1], deliver(result, args.given(first))?)
}

/// With no `dtype`, a fold works in a type that holds both its elements and those of `out`.
fn type_for_output(ufunc: Ufunc, array: &Array, out: Option<&Value>) -> Result<Option<DType>> {
    let target = out.filter(|_| !ufunc.is_logical()).map(output).transpose()?;
    Ok(target.map(|target| target.dtype().promote(array.dtype())))
}

/// What can stand in for the elements that a `where` mask leaves out.
fn neutral_element(ufunc: Ufunc, initial: Option<Scalar>) -> Result<Scalar> {
    match (ufunc.identity(), initial) {
        (Some(identity), _) => Ok(identity.into()),
        (None, Some(initial)) if ufunc.picks_an_operand() => Ok(initial),
        (None, Some(_)) => Err(Error::unsupported(format!("`{ufunc}.reduce` with `where=` is not supported"))
            .help("select the elements first, as in `a[mask]`")),
        (None, None) => Err(Error::value_error(format!(
            "reduction operation '{ufunc}' does not have an identity, so to use a where mask one has to specify \
             'initial'"
        ))),
    }
}

fn extreme(vm: &mut Vm, extreme: Extreme, args: &Args) -> Result<Value> {
    let (array, given): (Array, Option<i64>) = args.unpack(vm)?;
    let ndim = array.ndim();
    let (array, axis) = along(array, given)?;
    let mut result = array.position_of_extreme(extreme, axis)?;
    while args.get(vm, 3)? && result.ndim() < ndim {
        result = result.insert_axis(axis);
    }
    matrix::like(vm, &args[0], &args[1], deliver(result, args.given(2))?)
}

/// `args` is `(a, axis, dtype, out)`.
pub fn running(vm: &mut Vm, ufunc: Ufunc, args: &Args) -> Result<Value> {
    let (array, axis, dtype): (_, _, Option<DType>) = args.unpack(vm)?;
    let (array, axis) = along(array, axis)?;
    let dtype = dtype.or(type_for_output(ufunc, &array, args.given(3))?);
    matrix::like(vm, &args[0], &args[1], deliver(ufunc.accumulate(&array, axis, dtype)?, args.given(3))?)
}
