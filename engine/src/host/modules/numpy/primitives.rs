//! Small natives that the parts of NumPy written in Python are built on.

use super::convert::{axes, warn_of_refusal};
use super::matrix;
use super::reductions::deliver;
use crate::array::Array;
use crate::array::shape::resolve_axis;
use crate::array::ufunc::broadcast_operands;
use crate::host::{Error, Member, Value, function};

pub(super) static ROWS: &[Member] = &[
    function("_index(value)", "", |vm, args| Ok(args.get::<i64>(vm, 0)?.into())),
    function("_axis(axis, ndim)", "", |vm, args| {
        let (axis, ndim) = args.unpack(vm)?;
        Ok(resolve_axis(axis, ndim)?.into())
    }),
    function("_axes(axis, ndim)", "", |vm, args| {
        let ndim = args.get::<u8>(vm, 1)?.into();
        Ok(Value::tuple(axes(vm, &args[0], ndim)?))
    }),
    function("_common_shape(arrays)", "", |vm, args| {
        let views = broadcast_operands(&args.get::<Vec<Array>>(vm, 0)?)?;
        Ok(Value::tuple(views.first().map_or(&[][..], Array::shape).iter().copied()))
    }),
    function("_byte_offset(a)", "", |vm, args| Ok(args.get::<Array>(vm, 0)?.offset().into())),
    function("_deliver(result, out)", "", |vm, args| deliver(args.get(vm, 0)?, args.given(1))),
    function("_like(source, result, axis=None)", "", |vm, args| matrix::like(vm, &args[0], &args[2], args[1].clone())),
    function("_warn_of_refusal(what)", "", |vm, args| {
        let what: String = args.get(vm, 0)?;
        warn_of_refusal(vm, &what);
        Ok(Value::None)
    }),
    function("_unsupported(what, help)", "", |vm, args| {
        let (what, help): (String, String) = args.unpack(vm)?;
        Err(Error::unsupported(format!("{what} is not supported")).help(help))
    }),
];
