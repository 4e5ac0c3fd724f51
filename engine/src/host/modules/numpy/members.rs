//! The attributes and methods of arrays, in groups that other flavours and the scalars can take or leave.

use std::rc::Rc;

use super::convert::warn_of_lost_parts;
use super::creation::Order;
use super::dtype::check_cast;
use super::ndarray::ArrayObject;
use super::operators;
use super::scalar::python_number;
use super::shaping::Subject;
use crate::array::Array;
use crate::array::shape::resolve_index;
use crate::array::ufunc::Ufunc;
use crate::host::{Args, Error, FromValue, Member, NativeClass, Object, Result, Value, Vm, alias, method, property};
use crate::scalar::{DType, Scalar};
use crate::syntax::BinaryOperator;

fn subject(vm: &mut Vm, args: &Args) -> Result<Subject> {
    Subject::from_value(vm, &args.receiver)
}

fn describe(vm: &mut Vm, args: &Args, fact: fn(&Array) -> Value) -> Result<Value> {
    match args.receiver.downcast::<ArrayObject>() {
        Some(object) => Ok(fact(&object.borrow())),
        None => Ok(fact(&Array::from_value(vm, &args.receiver)?)),
    }
}

/// What can be said without touching an element.
pub static LAYOUT_ROWS: &[Member] = &[
    property("shape", "The length of each axis.", |vm, args| {
        describe(vm, args, |array| Value::tuple(array.shape().iter().copied()))
    }),
    property("dtype", "The type of the elements.", |vm, args| describe(vm, args, |array| array.dtype().into())),
    property("size", "The number of elements.", |vm, args| describe(vm, args, |array| array.size().into())),
    property("ndim", "The number of axes.", |vm, args| describe(vm, args, |array| array.ndim().into())),
    property("itemsize", "Bytes per element.", |vm, args| describe(vm, args, |array| array.itemsize().into())),
    property("nbytes", "Bytes of all the elements.", |vm, args| describe(vm, args, |array| array.nbytes().into())),
    property("strides", "Bytes from one element to the next along each axis.", |vm, args| {
        describe(vm, args, |array| Value::tuple(array.strides().iter().copied()))
    }),
    property("flags", "Whether it is contiguous, writeable and the owner of its memory.", |_, args| {
        Ok(Value::object(Flags(args.this()?)))
    }),
];

/// Other views of the same elements, in the same flavour.
pub static VIEW_ROWS: &[Member] = &[
    property("T", "The view with its axes reversed.", |vm, args| subject(vm, args)?.transpose(vm, &Value::None)),
    method("reshape(*shape, order='C')", "The same elements under another shape.", |vm, args| {
        let order = Order::of_reading(vm, &args[1])?;
        subject(vm, args)?.reshape(vm, one_or_many(args, 0), order)
    }),
    method("transpose(*axes)", "The view with its axes reversed or permuted.", |vm, args| {
        subject(vm, args)?.transpose(vm, if args.rest(0).is_empty() { &Value::None } else { one_or_many(args, 0) })
    }),
    method("view(dtype=None)", "The same bytes as elements of another type.", |vm, args| {
        let subject = subject(vm, args)?;
        let dtype = args.get::<Option<DType>>(vm, 0)?.unwrap_or(subject.array.dtype());
        subject.derive(vm, subject.array.view_as(dtype)?)
    }),
    method("ravel(order='C')", "The elements along one axis, copied only if need be.", |vm, args| {
        subject(vm, args)?.ravel(vm, &args[0], true)
    }),
    alias("squeeze", "numpy.squeeze"),
    alias("swapaxes", "numpy.swapaxes"),
];

/// `f(2, 3)` and `f((2, 3))` mean the same.
fn one_or_many(args: &Args, index: usize) -> &Value {
    if let [only] = args.rest(index) { only } else { &args[index] }
}

/// What reads elements and gives its result in the same flavour.
pub static VALUE_ROWS: &[Member] = &[
    property("real", "The real parts.", |vm, args| {
        let subject = subject(vm, args)?;
        subject.derive(vm, subject.array.complex_part(0))
    }),
    property("imag", "The imaginary parts.", |vm, args| {
        let subject = subject(vm, args)?;
        let (array, dtype) = (&subject.array, subject.array.dtype());
        subject.derive(vm, if dtype.is_complex() { array.complex_part(1) } else { Array::zeros(dtype, array.shape())? })
    }),
    method("astype(dtype, order='K', casting='unsafe', subok=True, copy=True)", "A copy as another type.", convert),
    method("copy(order='C')", "A copy.", |vm, args| {
        let subject = subject(vm, args)?;
        let copy = args.get::<Order>(vm, 0)?.copy(&subject.array, subject.array.dtype())?;
        subject.derive(vm, copy)
    }),
    method("flatten(order='C')", "A copy of the elements along one axis.", |vm, args| {
        subject(vm, args)?.ravel(vm, &args[0], false)
    }),
    method("item(*index)", "One element as a Python number.", item),
    method("tolist()", "The elements as nested lists of Python numbers.", |vm, args| {
        let array = subject(vm, args)?.array;
        Error::check_items(array.shape().iter().map(|&extent| extent.max(1)).product())?;
        Ok(nest(array.shape(), &array.to_scalars()?))
    }),
    method("conjugate()", "The complex conjugate.", conjugate),
    method("conj()", "The complex conjugate.", conjugate),
    method("__abs__()", "", |vm, args| operators::call(vm, Ufunc::Absolute, std::slice::from_ref(&args.receiver))),
    method("__divmod__(other)", "", |vm, args| divide(vm, &args.receiver, &args[0])),
    method("__rdivmod__(other)", "", |vm, args| divide(vm, &args[0], &args.receiver)),
    method("__copy__()", "", copy_in_order),
    method("__deepcopy__(memo=None)", "", copy_in_order),
];

/// The methods that are functions of `numpy` too.
pub(super) static ELEMENT_ROWS: &[Member] = &[
    method("tobytes(order='C')", "The elements' bytes.", |vm, args| {
        let array = subject(vm, args)?.array;
        let is_fortran = Order::of_reading(vm, &args[0])?.for_array(&array) == Order::Fortran;
        Ok(Value::Bytes(if is_fortran { array.transpose() } else { array }.to_bytes()?.into()))
    }),
    alias("byteswap", "numpy._byteswap"),
    alias("all", "numpy.all"),
    alias("any", "numpy.any"),
    alias("argmax", "numpy.argmax"),
    alias("argmin", "numpy.argmin"),
    alias("argpartition", "numpy.argpartition"),
    alias("argsort", "numpy.argsort"),
    alias("choose", "numpy.choose"),
    alias("clip", "numpy.clip"),
    alias("compress", "numpy._compress"),
    alias("cumprod", "numpy.cumprod"),
    alias("cumsum", "numpy.cumsum"),
    alias("diagonal", "numpy.diagonal"),
    alias("dot", "numpy.dot"),
    alias("max", "numpy.max"),
    alias("mean", "numpy.mean"),
    alias("min", "numpy.min"),
    alias("nonzero", "numpy.nonzero"),
    alias("prod", "numpy.prod"),
    alias("ptp", "numpy.ptp"),
    alias("repeat", "numpy.repeat"),
    alias("round", "numpy.round"),
    alias("searchsorted", "numpy.searchsorted"),
    alias("std", "numpy.std"),
    alias("sum", "numpy.sum"),
    alias("take", "numpy.take"),
    alias("trace", "numpy.trace"),
    alias("var", "numpy.var"),
];

/// What only an array has, not a scalar.
pub static MUTABLE_ROWS: &[Member] = &[
    property("base", "The array that this is a view of, or None.", |_, args| {
        Ok(args.this::<ArrayObject>()?.base.clone().into())
    }),
    property("mT", "The view with its last two axes exchanged.", |vm, args| {
        vm.call_method(&args.receiver, "swapaxes", [Value::Int(-1), Value::Int(-2)])
    }),
    property("flat", "The elements in C order, to loop over, read or write.", |vm, args| {
        vm.call_path("numpy.flatiter", [args.receiver.clone()])
    }),
    property("data", "A `memoryview` of the elements.", |vm, args| {
        vm.call_path("builtins.memoryview", [args.receiver.clone()])
    }),
    method("fill(value)", "Sets every element.", |vm, args| {
        vm.set_item(&args.receiver, &Value::Ellipsis, args[0].clone()).map(Value::from)
    }),
    method("sort(axis=-1, kind=None, *, stable=None)", "Sorts in place.", sort),
    method("partition(kth, axis=-1)", "Puts the kth element in its sorted place, by sorting.", |vm, args| {
        vm.call_method(&args.receiver, "sort", [args[1].clone()])
    }),
    method("setflags(write=None)", "Makes it read-only, or writeable again.", |vm, args| {
        if let Some(writeable) = args.get(vm, 0)? {
            set_writeable(&*args.this()?, writeable)?;
        }
        Ok(Value::None)
    }),
    alias("__array__", "numpy.asarray"),
    alias("put", "numpy.put"),
    alias("tofile", "numpy._tofile"),
    crate::host::unsupported("resize", "make a new array with `np.resize(a, shape)` or `a.reshape(shape)`"),
    crate::host::unsupported("ctypes", "there is no foreign code here, so addresses have no use"),
];

fn sort(vm: &mut Vm, args: &Args) -> Result<Value> {
    let sorted = vm.call_path("numpy.sort", [args.receiver.clone(), args[0].clone()])?;
    vm.set_item(&args.receiver, &Value::Ellipsis, sorted).map(Value::from)
}

fn copy_in_order(vm: &mut Vm, args: &Args) -> Result<Value> {
    vm.call_method(&args.receiver, "copy", ["K".into()])
}

fn conjugate(vm: &mut Vm, args: &Args) -> Result<Value> {
    if !subject(vm, args)?.array.dtype().is_complex() {
        return Ok(args.receiver.clone());
    }
    operators::call(vm, Ufunc::Conjugate, std::slice::from_ref(&args.receiver))
}

fn divide(vm: &mut Vm, dividend: &Value, divisor: &Value) -> Result<Value> {
    let quotient = vm.binary(BinaryOperator::FloorDivide, dividend, divisor)?;
    Ok(Value::tuple([quotient, vm.binary(BinaryOperator::Modulo, dividend, divisor)?]))
}

fn convert(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (dtype, order, casting, _, copy): (DType, Order, Rc<str>, Value, bool) = args.unpack(vm)?;
    let subject = subject(vm, args)?;
    let from = subject.array.dtype();
    check_cast("array data", from, dtype, &casting)?;
    if !copy && from == dtype && order.describes(&subject.array) {
        return Ok(args.receiver.clone());
    }
    let converted = order.copy(&subject.array, dtype)?;
    warn_of_lost_parts(vm, from, dtype)?;
    subject.derive(vm, converted)
}

fn item(vm: &mut Vm, args: &Args) -> Result<Value> {
    let array = subject(vm, args)?.array;
    let position = match *super::convert::integers(vm, one_or_many(args, 0))? {
        [] if array.size() == 1 => array.offset(),
        [] => return Err(Error::value_error("can only convert an array of size 1 to a Python scalar")),
        [flat] => array.flat_position(resolve_index(flat, 0, array.size())?),
        ref index => array.position(index)?,
    };
    Ok(python_number(array.get_at(position)?))
}

fn nest(shape: &[usize], elements: &[Scalar]) -> Value {
    let Some((&extent, inner)) = shape.split_first() else {
        return elements.first().copied().map(python_number).into();
    };
    let each = elements.len() / extent.max(1);
    Value::list((0..extent).map(|index| nest(inner, &elements[index * each..][..each])))
}

fn set_writeable(object: &ArrayObject, writeable: bool) -> Result<()> {
    if writeable && object.base.as_ref().is_some_and(|base| !base.is_writeable()) {
        return Err(Error::value_error("cannot set WRITEABLE flag to True of this array"));
    }
    object.writeable.set(writeable);
    Ok(())
}

struct Flags(Rc<ArrayObject>);

static FLAGS: NativeClass = NativeClass::new("numpy.flagsobj", "Facts about an array's memory.", &[]);

impl Flags {
    const SHOWN: [&str; 6] = ["C_CONTIGUOUS", "F_CONTIGUOUS", "OWNDATA", "WRITEABLE", "ALIGNED", "WRITEBACKIFCOPY"];

    fn get(&self, name: &str) -> Option<bool> {
        let array = self.0.borrow();
        Some(match name.to_ascii_uppercase().as_str() {
            "C" | "C_CONTIGUOUS" | "CONTIGUOUS" => array.is_c_contiguous(),
            "F" | "F_CONTIGUOUS" | "FORTRAN" => array.is_f_contiguous(),
            "FORC" => array.is_c_contiguous() || array.is_f_contiguous(),
            "O" | "OWNDATA" => self.0.base.is_none(),
            "W" | "WRITEABLE" | "WRITABLE" => self.0.is_writeable(),
            "A" | "ALIGNED" => true,
            "X" | "WRITEBACKIFCOPY" => false,
            _ => return None,
        })
    }
}

impl Object for Flags {
    fn class(&self) -> &'static NativeClass {
        &FLAGS
    }

    fn attribute(self: Rc<Self>, _: &mut Vm, name: &str) -> Result<Option<Value>> {
        Ok(self.get(name).map(Value::from))
    }

    fn set_attribute(self: Rc<Self>, vm: &mut Vm, name: &str, value: &Value) -> Result<bool> {
        let is_settable = name.eq_ignore_ascii_case("writeable");
        if is_settable {
            set_writeable(&self.0, vm.truth(value)?)?;
        }
        Ok(is_settable)
    }

    fn item(self: Rc<Self>, _: &mut Vm, name: &Value) -> Result<Value> {
        let flag = name.as_str().and_then(|name| self.get(name));
        flag.map(Value::from).ok_or_else(|| Error::new(&crate::host::classes::KEY_ERROR, "Unknown flag"))
    }

    fn set_item(self: Rc<Self>, vm: &mut Vm, name: &Value, value: &Value) -> Result<()> {
        vm.set_attribute(&self.into(), name.as_str().unwrap_or_default(), value.clone())
    }

    fn repr(self: Rc<Self>, _: &mut Vm) -> Result<String> {
        let line = |name| format!("  {name} : {}\n", Scalar::from(self.get(name) == Some(true)));
        Ok(Self::SHOWN.map(line).concat())
    }
}
