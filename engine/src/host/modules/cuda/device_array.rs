//! `DeviceNDArray`: an array that host code reaches only by copying.

use std::rc::Rc;

use super::memory::one_or_more;
use super::streams::Stream;
use super::transfer::{Copier, warn_if_scattered};
use crate::array::{Array, MemoryKind, Steps, WeakStorage, shape};
use crate::host::modules::numba::kernel::array_of;
use crate::host::modules::numba::types::dtype_argument;
use crate::host::modules::numpy::{self, ArrayObject};
use crate::host::{Args, Error, Member, NativeClass, Object, Result, Side, Value, Vm, method, property};
use crate::syntax::BinaryOperator;

pub struct DeviceArray {
    pub array: Array,
    /// Its copies go here unless they name another stream.
    stream: Rc<Stream>,
    /// Whether it holds `numba.cuda.random` states, two words for each.
    pub holds_random_states: bool,
    origin: Option<Origin>,
}

/// The host array that `to_device` copied, which the old `to_host` copies back to. It is not kept alive for that.
struct Origin {
    storage: WeakStorage,
    offset: usize,
    strides: Vec<isize>,
}

impl DeviceArray {
    pub fn new(array: Array, stream: Rc<Stream>) -> Self {
        Self { array, stream, holds_random_states: false, origin: None }
    }

    pub fn copied_from(self, source: &Array) -> Self {
        let origin = Origin {
            storage: source.storage().downgrade(),
            offset: source.offset(),
            strides: source.strides().to_vec(),
        };
        Self { origin: Some(origin), ..self }
    }

    pub fn of_random_states(self) -> Self {
        Self { holds_random_states: true, ..self }
    }

    fn view(&self, array: Array) -> Value {
        self.view_on(self.stream.clone(), array)
    }

    fn view_on(&self, stream: Rc<Stream>, array: Array) -> Value {
        let holds_random_states = self.holds_random_states && array.ndim() == 2;
        Value::object(Self { holds_random_states, ..Self::new(array, stream) })
    }

    /// Numba keeps a state in one element, where we have a row.
    fn shape(&self) -> &[usize] {
        &self.array.shape()[..self.array.ndim() - usize::from(self.holds_random_states)]
    }

    fn stream_or_own(&self, vm: &mut Vm, given: &Value) -> Result<Rc<Stream>> {
        if matches!(given, Value::None | Value::Int(0)) { Ok(self.stream.clone()) } else { Stream::given(vm, given) }
    }

    fn copier(&self, vm: &Vm) -> Copier<'_> {
        Copier { stream: &self.stream, span: vm.span() }
    }

    fn reshaped(&self, vm: &mut Vm, requested: &[i64], order: &Value) -> Result<Array> {
        let shape = self.array.resolve_shape(requested)?;
        let is_fortran = match order.as_str() {
            Some("C") => false,
            Some("F") => true,
            Some("A") => self.array.is_column_major(),
            _ => return Err(Error::value_error("order is 'C', 'F' or 'A'")),
        };
        let view = if is_fortran {
            let turned: Vec<usize> = shape.iter().rev().copied().collect();
            self.array.transpose().reshape_view(&turned).map(|view| view.transpose())
        } else {
            self.array.reshape_view(&shape)
        };
        match view {
            Some(view) => Ok(view),
            None => Err(Error::unsupported(format!(
                "this view of a device array cannot take the shape {} without a copy",
                vm.repr(&Value::tuple(shape))?
            ))),
        }
    }

    /// A packed copy with its axes in another order, as Numba gives.
    fn transposed(&self, vm: &mut Vm, axes: Option<Vec<usize>>) -> Result<Value> {
        if axes.as_ref().is_some_and(|axes| axes.iter().copied().eq(0..self.array.ndim())) {
            return Ok(self.view(self.array.clone()));
        }
        let axes = axes.unwrap_or_else(|| (0..self.array.ndim()).rev().collect());
        if axes.len() != self.array.ndim() || !(0..axes.len()).all(|axis| axes.contains(&axis)) {
            return Err(Error::value_error(format!("invalid axes list {axes:?}")));
        }
        let (copier, turned) = (self.copier(vm), self.array.permute(&axes));
        let packed = copier.allocate(turned.dtype(), turned.shape(), false, MemoryKind::Device)?;
        copier.copy(&packed, &turned)?;
        Ok(self.view(packed))
    }
}

/// The view that integers and slices select.
pub fn select(vm: &mut Vm, array: &Array, index: &Value) -> Result<Array> {
    let entries = if let Value::Tuple(entries) = index { &entries[..] } else { std::slice::from_ref(index) };
    let (mut view, mut axis) = (array.clone(), 0);
    for (position, entry) in entries.iter().enumerate() {
        if matches!(entry, Value::Ellipsis) {
            axis = axis.max(view.ndim().saturating_sub(entries.len() - position - 1));
            continue;
        }
        let Some(&extent) = view.shape().get(axis) else {
            return Err(Error::index_error(format!("too many indices for an array of {} axes", array.ndim())));
        };
        if let Value::Slice(slice) = entry {
            let range = slice.indices(vm, extent)?;
            let count = range.count() as usize;
            let step = if count > 1 { range.step as isize } else { 1 };
            view = view.slice_axis(axis, Steps { start: range.start.max(0) as usize, step, count });
            axis += 1;
        } else if vm.as_integer(entry)?.is_some() {
            view = view.index_axis(axis, shape::resolve_index(vm.int(entry)?, position, extent)?);
        } else {
            return Err(Error::type_error(format!(
                "a device array is indexed by integers and slices, not by {}",
                entry.type_name()
            ))
            .help("index the result of `copy_to_host()`"));
        }
    }
    Ok(view)
}

/// The array in any array object, or one made of a list or a number.
pub fn as_array(vm: &mut Vm, value: &Value) -> Result<Array> {
    array_of(value).map_or_else(|| numpy::as_array_of(vm, value, None), Ok)
}

fn this(args: &Args) -> Result<Rc<DeviceArray>> {
    args.this()
}

fn copy_to_host(vm: &mut Vm, args: &Args) -> Result<Value> {
    let this = this(args)?;
    let copier = Copier { stream: &*this.stream_or_own(vm, &args[1])?, span: vm.span() };
    let Some(given) = args.given(0) else { return Ok(copier.duplicate(&this.array, MemoryKind::Plain)?.into()) };
    let target = given.downcast::<ArrayObject>().ok_or_else(|| Error::expected("a NumPy array", given))?;
    if !target.is_writeable() {
        return Err(Error::value_error("the array to copy into is read-only"));
    }
    if this.array.is_c_contiguous() {
        warn_if_scattered(vm, given);
    }
    copier.copy(&target.array(), &this.array)?;
    Ok(given.clone())
}

pub static DEVICE_ARRAY: NativeClass =
    NativeClass::new("numba.cuda.devicearray.DeviceNDArray", "An array in the device's memory.", &[ROWS]);

static ROWS: &[Member] = &[
    property("shape", "The length of each axis.", |_, args| Ok(Value::tuple(this(args)?.shape().iter().copied()))),
    property("strides", "Bytes from one element to the next along each axis.", |_, args| {
        Ok(Value::tuple(this(args)?.array.strides().iter().copied()))
    }),
    property("dtype", "The type of the elements.", |_, args| Ok(this(args)?.array.dtype().into())),
    property("ndim", "The number of axes.", |_, args| Ok(this(args)?.shape().len().into())),
    property("size", "The number of elements.", |_, args| Ok(this(args)?.shape().iter().product::<usize>().into())),
    property("nbytes", "The size of the elements in bytes.", |_, args| Ok(this(args)?.array.nbytes().into())),
    property("alloc_size", "The size of the elements in bytes.", |_, args| Ok(this(args)?.array.nbytes().into())),
    property("stream", "The stream that its copies go to.", |_, args| Ok(this(args)?.stream.clone().into())),
    property("flags", "A dict that tells `'C_CONTIGUOUS'` and `'F_CONTIGUOUS'`.", |_, args| {
        let array = &this(args)?.array;
        let flags = [("C_CONTIGUOUS", array.is_c_contiguous()), ("F_CONTIGUOUS", array.is_f_contiguous())];
        Ok(Value::dict(flags.map(|(name, holds)| (name, holds.into()))))
    }),
    property("T", "A transposed copy.", |vm, args| this(args)?.transposed(vm, None)),
    method("transpose(axes=None)", "A copy with its axes in another order.", |vm, args| {
        let axes = args.get(vm, 0)?;
        this(args)?.transposed(vm, axes)
    }),
    method("is_c_contiguous()", "Whether it is packed row by row.", |_, args| {
        Ok(this(args)?.array.is_c_contiguous().into())
    }),
    method("is_f_contiguous()", "Whether it is packed column by column.", |_, args| {
        Ok(this(args)?.array.is_f_contiguous().into())
    }),
    method("copy_to_host(ary=None, stream=0)", "Copies it into `ary`, or into a new NumPy array.", copy_to_host),
    method("__array__(dtype=None, copy=None)", "", |vm, args| {
        let this = this(args)?;
        let copy = this.copier(vm).duplicate(&this.array, MemoryKind::Plain)?;
        vm.call_path("numpy.asarray", [copy.into(), args[0].clone()])
    }),
    method("to_host(stream=0)", "Copies it back into the array that `to_device` was given.", |vm, args| {
        let this = this(args)?;
        let Some(Origin { storage, offset, strides }) = &this.origin else {
            return Err(Error::value_error("this array was not made by `to_device`").help("use `copy_to_host()`"));
        };
        if let Some(storage) = storage.upgrade() {
            let origin =
                Array::from_parts(storage, this.array.dtype(), *offset, this.array.shape().to_vec(), strides.clone())?;
            Copier { stream: &*this.stream_or_own(vm, &args[0])?, span: vm.span() }.copy(&origin, &this.array)?;
        }
        Ok(Value::None)
    }),
    method(
        "copy_to_device(ary, stream=0)",
        "Fills it from a host or device array of its shape and dtype.",
        |vm, args| {
            let (this, source) = (this(args)?, as_array(vm, &args[0])?);
            Ok(Copier { stream: &*this.stream_or_own(vm, &args[1])?, span: vm.span() }
                .copy(&this.array, &source)?
                .into())
        },
    ),
    method("reshape(*newshape, order='C')", "A view of another shape.", |vm, args| {
        let listed = if let [only] = args.rest(0) { only.as_sequence() } else { None };
        let requested = listed.as_deref().unwrap_or(args.rest(0)).iter().map(|extent| vm.int(extent));
        let requested = requested.collect::<Result<Vec<_>>>()?;
        let this = this(args)?;
        Ok(this.view(this.reshaped(vm, &requested, &args[1])?))
    }),
    method("ravel(order='C', stream=0)", "A view with one axis.", |vm, args| {
        let this = this(args)?;
        Ok(this.view_on(this.stream_or_own(vm, &args[1])?, this.reshaped(vm, &[-1], &args[0])?))
    }),
    method("squeeze(axis=None, stream=0)", "A view without axes of length 1.", |vm, args| {
        let this = this(args)?;
        let (mut view, rank) = (this.array.clone(), this.array.ndim());
        let chosen: Vec<usize> = match args.given(0) {
            Some(axes) => {
                let resolved = one_or_more(vm, axes)?.into_iter().map(|axis| shape::resolve_axis(axis, rank));
                resolved.collect::<crate::array::Result<_>>()?
            }
            None => (0..rank).filter(|&axis| view.shape()[axis] == 1).collect(),
        };
        for axis in (0..rank).rev().filter(|axis| chosen.contains(axis)) {
            if view.shape()[axis] != 1 {
                return Err(Error::value_error("only an axis of length 1 can be squeezed out"));
            }
            view = view.index_axis(axis, 0);
        }
        Ok(this.view_on(this.stream_or_own(vm, &args[1])?, view))
    }),
    method("view(dtype)", "The same bytes as another type.", |vm, args| {
        let this = this(args)?;
        Ok(this.view(this.array.view_as(dtype_argument(vm, &args[0])?)?))
    }),
    method("bind(stream=0)", "The same array, with another stream for its copies.", |vm, args| {
        let this = this(args)?;
        Ok(this.view_on(Stream::given(vm, &args[0])?, this.array.clone()))
    }),
    method("split(section, stream=0)", "Views of `section` elements each; the last may be shorter.", |vm, args| {
        let (this, section): (_, usize) = (this(args)?, args.get(vm, 0)?);
        let (&[length], 1..) = (this.array.shape(), section) else {
            return Err(Error::value_error("only an array of one axis splits, into sections of at least one element"));
        };
        let stream = this.stream_or_own(vm, &args[1])?;
        let part = |start| this.array.slice_axis(0, Steps::range(start, section.min(length - start)));
        Ok(Value::list((0..length).step_by(section).map(|start| this.view_on(stream.clone(), part(start)))))
    }),
];

impl Object for DeviceArray {
    fn class(&self) -> &'static NativeClass {
        &DEVICE_ARRAY
    }

    fn attribute(self: Rc<Self>, vm: &mut Vm, name: &str) -> Result<Option<Value>> {
        let ndarray = vm.import("numpy.ndarray")?;
        if name.starts_with('_') || vm.find_attribute(&ndarray, name)?.is_none() {
            return Ok(None);
        }
        Err(Error::attribute_error(format!("'DeviceNDArray' object has no attribute '{name}'"))
            .help(format!("that is for NumPy arrays: write `.copy_to_host().{name}`")))
    }

    fn item(self: Rc<Self>, vm: &mut Vm, index: &Value) -> Result<Value> {
        let view = select(vm, &self.array, index)?;
        if view.ndim() > 0 { Ok(self.view(view)) } else { Ok(self.copier(vm).reachable(&view)?.get(&[])?.into()) }
    }

    fn set_item(self: Rc<Self>, vm: &mut Vm, index: &Value, value: &Value) -> Result<()> {
        let (target, source) = (select(vm, &self.array, index)?, as_array(vm, value)?);
        let copier = self.copier(vm);
        if source.dtype() == target.dtype() && source.shape() == target.shape() {
            return copier.copy(&target, &source);
        }
        copier.assign(&target, &copier.reachable(&source)?)
    }

    fn binary(self: Rc<Self>, _vm: &mut Vm, op: BinaryOperator, other: &Value, _side: Side) -> Result<Option<Value>> {
        // A NumPy array converts its other operand, as it does with Numba's.
        if other.downcast::<ArrayObject>().is_some() {
            return Ok(None);
        }
        Err(Error::type_error(format!("`{}` does not work on a device array", op.symbol()))
            .help("do the arithmetic in a kernel, or on the result of `copy_to_host()`"))
    }

    fn length(&self) -> Result<Option<usize>> {
        Ok(self.array.shape().first().copied())
    }

    fn repr(self: Rc<Self>, _vm: &mut Vm) -> Result<String> {
        Ok(format!("<DeviceNDArray of {} with shape {}>", self.array.dtype(), shape::show_tuple(self.shape())))
    }
}
