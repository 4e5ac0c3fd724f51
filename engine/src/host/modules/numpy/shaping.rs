//! Views under another shape, and joining. A view keeps the flavour of the array that it came from.

use std::rc::Rc;

use super::convert::{Shape, along, axes, integers, warn_of_narrowing};
use super::creation::{Order, strides_argument};
use super::dtype::check_cast;
use super::ndarray::{ArrayObject, NUMPY_FLAVOUR, array_or_scalar};
use super::{matrix, reductions};
use crate::array::shape::{checked_size, resolve_axis, show_shape};
use crate::array::{Array, Steps};
use crate::host::{Args, Error, FromValue, Member, Result, Value, Vm, function};
use crate::scalar::DType;
use crate::sorting::Arrange;

/// An array-like argument that remembers which object it was.
pub struct Subject {
    pub array: Array,
    object: Option<Rc<ArrayObject>>,
}

impl FromValue for Subject {
    fn from_value(vm: &mut Vm, value: &Value) -> Result<Self> {
        Ok(Self { array: Array::from_value(vm, value)?, object: value.downcast_rc() })
    }
}

impl Subject {
    /// Wraps a result as the same kind of thing.
    pub fn derive(&self, vm: &mut Vm, result: Array) -> Result<Value> {
        match &self.object {
            Some(object) if object.is(&matrix::FLAVOUR) => object.derive(vm, matrix::two_axes(result)?),
            Some(object) => object.derive(vm, result),
            None => array_or_scalar(result),
        }
    }

    /// A view in which one element may stand for several, so that writing to it would surprise.
    fn read_only(&self, view: Array) -> Value {
        let object = match &self.object {
            Some(object) if !object.is(&matrix::FLAVOUR) => object.view(view, object.flavour),
            _ => ArrayObject::new(view, &NUMPY_FLAVOUR),
        };
        object.writeable.set(false);
        Value::object(object)
    }

    pub fn reshape(&self, vm: &mut Vm, requested: &Value, order: Order) -> Result<Value> {
        let mut shape = self.array.resolve_shape(&integers(vm, requested)?)?;
        if order.for_array(&self.array) == Order::C {
            return self.derive(vm, self.array.reshape(&shape)?);
        }
        shape.reverse();
        self.derive(vm, self.array.transpose().reshape(&shape)?.transpose())
    }

    /// The elements in `order` along one contiguous axis; a view if that is possible and `may_share`.
    pub fn ravel(&self, vm: &mut Vm, order: &Value, may_share: bool) -> Result<Value> {
        let array = match Order::of_reading(vm, order)?.for_array(&self.array) {
            _ if matches!(order.as_str(), Some("K" | "k")) => in_memory_order(&self.array),
            Order::Fortran => self.array.transpose(),
            _ => self.array.clone(),
        };
        let packed = if may_share { array.packed(array.dtype())? } else { array.copy()? };
        self.derive(vm, packed.flatten()?)
    }

    pub fn transpose(&self, vm: &mut Vm, order: &Value) -> Result<Value> {
        if order.is_none() {
            return self.derive(vm, self.array.transpose());
        }
        let order = axes(vm, order, self.array.ndim())?;
        if order.len() != self.array.ndim() {
            return Err(Error::value_error("axes don't match array"));
        }
        self.derive(vm, self.array.permute(&order))
    }
}

/// The view whose axes run from the longest stride to the shortest. An axis that repeats its elements stays put.
fn in_memory_order(array: &Array) -> Array {
    let stride = |axis: &usize| array.strides()[*axis].unsigned_abs();
    let mut moving: Vec<usize> = (0..array.ndim()).filter(|axis| stride(axis) > 0).collect();
    moving.arrange_by_key(|axis| std::cmp::Reverse(stride(axis)));
    let mut moving = moving.into_iter();
    let place = |axis| if stride(&axis) > 0 { moving.next() } else { Some(axis) };
    array.permute(&(0..array.ndim()).filter_map(place).collect::<Vec<_>>())
}

pub(super) static ROWS: &[Member] = &[
    function(
        "reshape(a, shape=None, order='C', *, newshape=None)",
        "The same elements under another shape.",
        |vm, args| {
            let (subject, order): (Subject, _) = (args.get(vm, 0)?, Order::of_reading(vm, &args[2])?);
            subject.reshape(vm, args.given(1).unwrap_or(&args[3]), order)
        },
    ),
    function("ravel(a, order='C')", "The elements along one axis, copied only if need be.", |vm, args| {
        let mut subject: Subject = args.get(vm, 0)?;
        // Unlike the method, the function takes a matrix down to one axis.
        subject.object.take_if(|object| object.is(&matrix::FLAVOUR));
        subject.ravel(vm, &args[1], true)
    }),
    function("transpose(a, axes=None)", "The view with its axes reversed or permuted.", |vm, args| {
        args.get::<Subject>(vm, 0)?.transpose(vm, &args[1])
    }),
    function("swapaxes(a, axis1, axis2)", "The view with two axes exchanged.", |vm, args| {
        let (subject, first, second): (Subject, i64, i64) = args.unpack(vm)?;
        let ndim = subject.array.ndim();
        let mut order: Vec<usize> = (0..ndim).collect();
        order.swap(resolve_axis(first, ndim)?, resolve_axis(second, ndim)?);
        subject.derive(vm, subject.array.permute(&order))
    }),
    function("moveaxis(a, source, destination)", "The view with some axes in new places.", move_axes),
    function("squeeze(a, axis=None)", "The view without its axes of length 1.", squeeze),
    function("expand_dims(a, axis)", "The view with new axes of length 1.", |vm, args| {
        let subject: Subject = args.get(vm, 0)?;
        let ndim = subject.array.ndim() + integers(vm, &args[1])?.len();
        let mut added = axes(vm, &args[1], ndim)?;
        added.arrange();
        let view = added.into_iter().fold(subject.array.clone(), |view, axis| view.insert_axis(axis));
        checked_size(view.shape(), 1)?;
        subject.derive(vm, view)
    }),
    function("broadcast_to(array, shape)", "A read-only view that repeats elements to fill the shape.", |vm, args| {
        let (subject, Shape(shape)): (Subject, _) = args.unpack(vm)?;
        checked_size(&shape, subject.array.itemsize())?;
        let view = subject.array.broadcast_to(&shape).ok_or_else(|| {
            let (from, to) = (show_shape(subject.array.shape()), show_shape(&shape));
            Error::value_error(format!("an array of shape {from} cannot be broadcast to shape {to}"))
        })?;
        Ok(subject.read_only(view))
    }),
    function("diagonal(a, offset=0, axis1=0, axis2=1)", "A read-only view of a diagonal.", |vm, args| {
        let (subject, shift, rows, columns): (Subject, i64, i64, i64) = args.unpack(vm)?;
        let ndim = subject.array.ndim();
        if ndim < 2 {
            return Err(Error::value_error("diag requires an array of at least two dimensions"));
        }
        match (resolve_axis(rows, ndim)?, resolve_axis(columns, ndim)?) {
            (rows, columns) if rows == columns => Err(Error::value_error("axis1 and axis2 cannot be the same")),
            (rows, columns) => Ok(subject.read_only(subject.array.diagonal(shift, rows, columns))),
        }
    }),
    function(
        "concatenate(arrays, axis=0, out=None, *, dtype=None, casting='same_kind')",
        "Joins arrays along an axis that they have.",
        concatenate,
    ),
    function("may_share_memory(a, b)", "Whether two arrays reach into the same range of memory.", |vm, args| {
        let (first, second): (Array, Array) = args.unpack(vm)?;
        Ok(first.may_overlap(&second).into())
    }),
];

pub(super) static STRIDE_ROWS: &[Member] = &[
    function(
        "as_strided(x, shape=None, strides=None, subok=False, writeable=True)",
        "A view with any strides that stay within the allocation.",
        |vm, args| {
            let (subject, shape): (Subject, Option<Shape>) = args.unpack(vm)?;
            let (array, dtype) = (&subject.array, subject.array.dtype());
            let shape = shape.map_or_else(|| array.shape().to_vec(), |shape| shape.0);
            let strides = match args.given(2) {
                Some(strides) => strides_argument(vm, strides, &shape, dtype, Order::C, 1)?,
                None => array.strides().to_vec(),
            };
            let view = Array::from_parts(array.storage().clone(), dtype, array.offset(), shape, strides)?;
            if args.get(vm, 4)? { subject.derive(vm, view) } else { Ok(subject.read_only(view)) }
        },
    ),
    function(
        "sliding_window_view(x, window_shape, axis=None)",
        "A read-only view of every window of a shape.",
        windows,
    ),
];

fn windows(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (subject, Shape(window)): (Subject, _) = args.unpack(vm)?;
    let array = &subject.array;
    let axes = axes(vm, &args[2], array.ndim())?;
    if axes.len() != window.len() {
        return Err(Error::value_error("window_shape must have one entry for each axis that the window slides along"));
    }
    let (mut shape, mut strides) = (array.shape().to_vec(), array.strides().to_vec());
    for (axis, width) in axes.into_iter().zip(window) {
        let places = (shape[axis] + 1).checked_sub(width).filter(|&places| places > 0);
        shape[axis] =
            places.ok_or_else(|| Error::value_error("window shape cannot be larger than input array shape"))?;
        shape.push(width);
        strides.push(strides[axis]);
    }
    Ok(subject.read_only(Array::from_parts(array.storage().clone(), array.dtype(), array.offset(), shape, strides)?))
}

fn move_axes(vm: &mut Vm, args: &Args) -> Result<Value> {
    let subject: Subject = args.get(vm, 0)?;
    let ndim = subject.array.ndim();
    let (sources, destinations) = (axes(vm, &args[1], ndim)?, axes(vm, &args[2], ndim)?);
    if sources.len() != destinations.len() {
        return Err(Error::value_error("`source` and `destination` arguments must have the same number of elements"));
    }
    let mut others = (0..ndim).filter(|axis| !sources.contains(axis));
    let moved_to =
        |place| destinations.iter().position(|&destination| destination == place).map(|number| sources[number]);
    let order: Vec<usize> = (0..ndim).filter_map(|place| moved_to(place).or_else(|| others.next())).collect();
    subject.derive(vm, subject.array.permute(&order))
}

fn squeeze(vm: &mut Vm, args: &Args) -> Result<Value> {
    let subject: Subject = args.get(vm, 0)?;
    let chosen = axes(vm, &args[1], subject.array.ndim())?;
    let mut view = subject.array.clone();
    for axis in (0..view.ndim()).rev().filter(|axis| chosen.contains(axis)) {
        if view.shape()[axis] == 1 {
            view = view.index_axis(axis, 0);
        } else if args.given(1).is_some() {
            return Err(Error::value_error("cannot select an axis to squeeze out which has size not equal to one"));
        }
    }
    subject.derive(vm, view)
}

fn concatenate(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (parts, axis): (Vec<Array>, Option<i64>) = args.unpack(vm)?;
    if axis.is_some() && parts.iter().any(|part| part.ndim() == 0) {
        return Err(Error::value_error("zero-dimensional arrays cannot be concatenated"));
    }
    let parts: Vec<Array> = parts
        .into_iter()
        .map(|part| if axis.is_some() { Ok(part) } else { part.flatten() })
        .collect::<crate::array::Result<_>>()?;
    let first = parts.first().ok_or_else(|| Error::value_error("need at least one array to concatenate"))?;
    let axis = along(first.clone(), axis)?.1;
    let mut shape = first.shape().to_vec();
    for (number, part) in parts.iter().enumerate().skip(1) {
        check_joinable(first, part, number, axis)?;
        shape[axis] = shape[axis].saturating_add(part.shape()[axis]);
    }
    let common = parts.iter().map(Array::dtype).fold(DType::Bool, DType::promote);
    let wanted = args.get::<Option<Array>>(vm, 2)?.map(|out| out.dtype()).or(args.get(vm, 3)?);
    let (joined, casting): (_, Rc<str>) = (Array::zeros(wanted.unwrap_or(common), &shape)?, args.get(vm, 4)?);
    let mut done = 0;
    for part in &parts {
        match &*casting {
            "same_kind" => warn_of_narrowing(vm, part.dtype(), joined.dtype()),
            rule => check_cast("array data", part.dtype(), joined.dtype(), rule)?,
        }
        joined.slice_axis(axis, Steps::range(done, part.shape()[axis])).assign(part)?;
        done += part.shape()[axis];
    }
    reductions::deliver(joined, args.given(2))
}

fn check_joinable(first: &Array, part: &Array, number: usize, axis: usize) -> Result<()> {
    if part.ndim() != first.ndim() {
        return Err(Error::value_error(format!(
            "all the input arrays must have same number of dimensions, but the array at index 0 has {} dimension(s) \
             and the array at index {number} has {} dimension(s)",
            first.ndim(),
            part.ndim()
        )));
    }
    match (0..first.ndim()).find(|&other| other != axis && first.shape()[other] != part.shape()[other]) {
        None => Ok(()),
        Some(other) => Err(Error::value_error(format!(
            "all the input array dimensions except for the concatenation axis must match exactly, but along dimension \
             {other}, the array at index 0 has size {} and the array at index {number} has size {}",
            first.shape()[other],
            part.shape()[other]
        ))),
    }
}
