//! The classes `usm_ndarray` and `dpnp.ndarray`.

use std::rc::Rc;

use super::compute;
use super::mirror::as_method;
use super::placement::Placement;
use crate::array::{Array, MemoryKind};
use crate::host::modules::dpctl::{device_value, memory_value, queue_argument, queue_value, usm_bytes};
use crate::host::modules::numpy::{
    ArrayObject, Flavour, LAYOUT_ROWS, MUTABLE_ROWS, Order, Shape, VALUE_ROWS, VIEW_ROWS, new_array, printing,
    strides_argument,
};
use crate::host::{Args, Error, FromValue, Member, NativeClass, Result, Value, Vm, method, property};
use crate::scalar::DType;

pub static TENSOR_FLAVOUR: Flavour = Flavour {
    class: &USM_NDARRAY,
    compute: Some(|vm, ufunc, operands, out| compute::apply(vm, &TENSOR_FLAVOUR, ufunc, operands, out)),
    product: |vm, operands, out| compute::product(vm, &TENSOR_FLAVOUR, operands, out),
    adopt,
    keeps_elements: true,
    on_host: false,
    repr: |vm, object| printing::repr(vm, &object.array(), "usm_ndarray"),
    str: |vm, object| printing::str(vm, &object.array()),
};

pub static DPNP_FLAVOUR: Flavour = Flavour {
    class: &DPNP_ARRAY,
    compute: Some(|vm, ufunc, operands, out| compute::apply(vm, &DPNP_FLAVOUR, ufunc, operands, out)),
    product: |vm, operands, out| compute::product(vm, &DPNP_FLAVOUR, operands, out),
    adopt,
    keeps_elements: true,
    on_host: false,
    repr: |vm, object| printing::repr(vm, &object.array(), "array"),
    str: |vm, object| printing::str(vm, &object.array()),
};

fn adopt(vm: &mut Vm, source: &ArrayObject, result: Array) -> Result<Value> {
    Ok(ArrayObject::value(Placement::of(vm, &source.array())?.copy_in(vm, &result)?, source.flavour))
}

/// The object of a `usm_ndarray` or a dpnp array.
pub fn usm_object(value: &Value) -> Option<Rc<ArrayObject>> {
    value.downcast_rc::<ArrayObject>().filter(|object| object.is(&TENSOR_FLAVOUR) || object.is(&DPNP_FLAVOUR))
}

const CLASS_ROWS: &[&[Member]] = &[USM_ROWS, LAYOUT_ROWS, VIEW_ROWS, MIRRORED_METHODS, VALUE_ROWS, MUTABLE_ROWS];

pub static USM_NDARRAY: NativeClass =
    NativeClass::new("dpctl.tensor.usm_ndarray", "An array in unified shared memory.", CLASS_ROWS).constructor(
        "usm_ndarray(shape, dtype=None, strides=None, buffer=None, offset=None, order='C', buffer_ctor_kwargs=None)",
        |vm, args| {
            let queue = if let Value::Dict(options) = &args[6] { options.get_str("queue") } else { None };
            // NumPy's order of arguments is understood too.
            let buffer_is_third =
                args[2].as_str().is_some() || usm_object(&args[2]).is_some() || usm_bytes(&args[2]).is_ok();
            let [buffer, offset, strides] = match buffer_is_third {
                true if args.given(3).is_some() => [&args[2], &args[3], &args[4]],
                true => [&args[2], &args[4], &args[3]],
                false => [&args[3], &args[4], &args[2]],
            };
            let buffer = if buffer.is_none() { &"device".into() } else { buffer };
            construct(vm, args, [buffer, offset, strides], &queue.unwrap_or_default(), &TENSOR_FLAVOUR)
        },
    );

pub static DPNP_ARRAY: NativeClass = NativeClass::new("dpnp.ndarray", "An array on a device.", CLASS_ROWS).constructor(
    "ndarray(shape, dtype=None, buffer=None, offset=0, strides=None, order='C', device=None, usm_type='device', \
     sycl_queue=None)",
    |vm, args| {
        construct(
            vm,
            args,
            [args.given(2).unwrap_or(&args[7]), &args[3], &args[4]],
            args.given(8).unwrap_or(&args[6]),
            &DPNP_FLAVOUR,
        )
    },
);

macro_rules! methods {
    ($($name:ident)*) => {
        &[$(method(concat!(stringify!($name), "(*args, **kwargs)"), "As for a NumPy array.", as_method)),*]
    };
}

static MIRRORED_METHODS: &[Member] = methods!(
    all any argmax argmin argsort astype choose clip copy cumprod cumsum diagonal dot max mean min nonzero prod put
    repeat round searchsorted std sum take tobytes trace var
);

static USM_ROWS: &[Member] = &[
    property("strides", "Elements from one to the next along each axis.", |_, args| {
        let array = this(args)?;
        Ok(Value::tuple(array.strides().iter().map(|stride| stride / array.itemsize() as isize)))
    }),
    property("usm_type", "'device', 'shared' or 'host'.", |_, args| {
        Ok(this(args)?.storage().kind().to_string().into())
    }),
    property("usm_data", "The allocation that it lives in.", |vm, args| {
        Ok(memory_value(this(args)?.storage().clone(), placement(vm, args)?.queue))
    }),
    property("sycl_queue", "The queue that it was allocated on.", |vm, args| {
        Ok(queue_value(placement(vm, args)?.queue))
    }),
    property("sycl_device", "That queue's device.", |vm, args| Ok(device_value(placement(vm, args)?.queue.device()))),
    property("sycl_context", "That queue's context.", |vm, args| {
        let queue = queue_value(placement(vm, args)?.queue);
        vm.attribute(&queue, "sycl_context")
    }),
    property("device", "Where it lives, to pass as `device=`.", |vm, args| {
        let (class, queue) = (vm.import("dpctl.tensor.Device")?, queue_value(placement(vm, args)?.queue));
        vm.call(&class, [queue])
    }),
    method("to_device(target, stream=None)", "The array on another queue or device, copied if need be.", |vm, args| {
        let (object, here) = (args.this::<ArrayObject>()?, placement(vm, args)?);
        let there = Placement { queue: queue_argument(vm, &args[0])?, kind: here.kind };
        if there.claim(vm, &object.array())? {
            return Ok(args.receiver.clone());
        }
        Ok(ArrayObject::value(there.copy_in(vm, &object.array())?, object.flavour))
    }),
    method("asnumpy()", "A copy on the host.", |vm, args| Ok(placement(vm, args)?.copy_out(vm, &this(args)?)?.into())),
    method("get_array()", "The same elements as a `usm_ndarray`.", |_, args| as_tensor(&args.receiver)),
];

fn this(args: &Args) -> Result<Array> {
    Ok(args.this::<ArrayObject>()?.array())
}

fn placement(vm: &mut Vm, args: &Args) -> Result<Placement> {
    Placement::of(vm, &this(args)?)
}

pub fn as_numpy(vm: &mut Vm, args: &Args) -> Result<Value> {
    let array: Array = args.get(vm, 0)?;
    let copy = match usm_object(&args[0]) {
        Some(_) => Placement::of(vm, &array)?.copy_out(vm, &array)?,
        None => array,
    };
    let order: Order = args.get(vm, 1)?;
    Ok(if order.describes(&copy) { copy } else { order.copy(&copy, copy.dtype())? }.into())
}

pub fn as_tensor(value: &Value) -> Result<Value> {
    let object = usm_object(value).ok_or_else(|| Error::expected("a dpnp array or a usm_ndarray", value))?;
    Ok(Value::object(object.view(object.array(), &TENSOR_FLAVOUR)))
}

/// `args` starts with `(shape, dtype, _, _, _, order)`. `buffer` is a kind of USM, or memory to lie over.
fn construct(
    vm: &mut Vm,
    args: &Args,
    [buffer, offset, strides]: [&Value; 3],
    queue: &Value,
    flavour: &'static Flavour,
) -> Result<Value> {
    let (Shape(shape), dtype): (_, DType) = args.unpack(vm)?;
    let (offset, order) = (Option::<usize>::from_value(vm, offset)?.unwrap_or(0), args.get::<Order>(vm, 5)?);
    let steps = strides_argument(vm, strides, &shape, dtype, order, dtype.size())?;
    let (storage, start) = if buffer.as_str().is_some() {
        let (kind, queue) = (MemoryKind::from_value(vm, buffer)?, queue_argument(vm, queue)?);
        if strides.is_none() {
            let array = new_array(dtype, &shape, order, |bytes| queue.allocate(bytes, kind))?;
            return Ok(ArrayObject::value(array, flavour));
        }
        let reach = |backwards: bool| {
            let axes = shape.iter().zip(&steps).filter(|(_, step)| (**step < 0) == backwards);
            let lengths = axes.map(|(extent, step)| extent.saturating_sub(1).saturating_mul(step.unsigned_abs()));
            lengths.fold(0, usize::saturating_add)
        };
        (queue.allocate(reach(true).saturating_add(reach(false)).saturating_add(dtype.size()), kind)?, reach(true))
    } else {
        let (storage, base) = match usm_object(buffer) {
            Some(object) => (object.array().storage().clone(), 0),
            None => usm_bytes(buffer).map(|bytes| (bytes.storage, bytes.offset))?,
        };
        (storage, offset.saturating_mul(dtype.size()).saturating_add(base))
    };
    Ok(ArrayObject::value(Array::from_parts(storage, dtype, start, shape, steps)?, flavour))
}
