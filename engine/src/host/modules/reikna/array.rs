//! Reikna's array: memory on a thread's device, which host code reaches by copying.

use std::rc::Rc;

use crate::array::{Array, MemoryKind};
use crate::host::modules::cuda::{Copier, Stream, as_array, select};
use crate::host::modules::numba::types::dtype_argument;
use crate::host::modules::{dpctl, numpy};
use crate::host::{
    Args, CallArgs, Error, Member, NativeClass, Object, Result, Side, Value, Vm, function, method, property,
};
use crate::runtime::{Queue, Submission};
use crate::scalar::DType;
use crate::syntax::{BinaryOperator, UnaryOperator};

pub struct DeviceArray {
    pub array: Array,
    /// Whether it stands for plain bytes, which may be read as anything.
    pub is_buffer: bool,
    thread: Value,
    stream: Rc<Stream>,
}

pub const FUNCTIONS: &[Member] = &[
    function("allocate(thread, size)", "", |vm, args| {
        let queue = vm.attribute(&args[0], "_queue").and_then(|queue| dpctl::queue_argument(vm, &queue))?;
        let stream = Rc::new(Stream { queue });
        let array = Copier { stream: &stream, span: vm.span() }.allocate(
            DType::UInt8,
            &[args.get(vm, 1)?],
            false,
            MemoryKind::Device,
        )?;
        Ok(Value::object(DeviceArray { array, is_buffer: true, thread: args[0].clone(), stream }))
    }),
    function("view(buffer, dtype, shape, strides, offset)", "", |vm, args| {
        let (buffer, dtype) = (on_device(&args[0])?, dtype_argument(vm, &args[1])?);
        let (shape, strides, offset): (Vec<usize>, Vec<i64>, usize) =
            (args.get(vm, 2)?, args.get(vm, 3)?, args.get(vm, 4)?);
        if strides.len() != shape.len() || strides.iter().any(|&stride| isize::try_from(stride).is_err()) {
            return Err(Error::value_error("an array needs one stride for each axis"));
        }
        let strides = strides.into_iter().map(|stride| stride as isize).collect();
        Ok(buffer.view(Array::from_parts(buffer.array.storage().clone(), dtype, offset, shape, strides)?))
    }),
    function("copy_bytes(target, target_offset, source, source_offset, size)", "", |vm, args| {
        let (target, source) = (on_device(&args[0])?, on_device(&args[2])?);
        let (to, from, size): (usize, usize, usize) = (args.get(vm, 1)?, args.get(vm, 3)?, args.get(vm, 4)?);
        let submission = Submission { span: vm.span(), after: &[], blocking: true };
        target.stream.queue.submit_copy(
            target.array.storage(),
            to,
            source.array.storage(),
            from..from.saturating_add(size),
            submission,
        )?;
        Ok(Value::None)
    }),
];

fn on_device(value: &Value) -> Result<Rc<DeviceArray>> {
    value
        .downcast_rc()
        .ok_or_else(|| Error::expected("an array on the device", value).help("`thr.to_device(a)` makes one"))
}

fn this(args: &Args) -> Result<Rc<DeviceArray>> {
    args.this()
}

impl DeviceArray {
    pub(super) fn new(array: Array, thread: &Value, queue: Queue) -> Self {
        Self { array, is_buffer: false, thread: thread.clone(), stream: Rc::new(Stream { queue }) }
    }

    fn view(&self, array: Array) -> Value {
        Value::object(DeviceArray { array, is_buffer: false, thread: self.thread.clone(), stream: self.stream.clone() })
    }

    fn copier(&self, vm: &Vm) -> Copier<'_> {
        Copier { stream: &self.stream, span: vm.span() }
    }

    fn get(&self, vm: &Vm) -> Result<Value> {
        Ok(self.copier(vm).duplicate(&self.array, MemoryKind::Plain)?.into())
    }

    fn assign(&self, vm: &mut Vm, target: &Array, value: &Value) -> Result<()> {
        let source = as_array(vm, value)?;
        self.copier(vm).assign(target, &self.copier(vm).reachable(&source)?)
    }

    /// Computes on a copy with NumPy, and puts the result on the device.
    fn compute(&self, vm: &mut Vm, compute: &dyn Fn(&mut Vm, &Value) -> Result<Value>) -> Result<Value> {
        let result = vm.once(|vm| self.get(vm)).and_then(|copy| compute(vm, &copy))?;
        let result = numpy::as_array_of(vm, &result, None)?;
        Ok(self.view(self.copier(vm).duplicate(&result, MemoryKind::Device)?))
    }

    fn reshaped(&self, requested: &[i64]) -> Result<Value> {
        let view = self.array.reshape_view(&self.array.resolve_shape(requested)?);
        Ok(self.view(view.ok_or_else(|| {
            Error::value_error("this view cannot take that shape without a copy").help("call `.copy()` first")
        })?))
    }
}

fn through_numpy(vm: &mut Vm, args: &Args, name: &str, arguments: &[Value]) -> Result<Value> {
    this(args)?.compute(vm, &|vm, copy| vm.call_method(copy, name, CallArgs::from(arguments.to_vec())))
}

/// Copies between a host array and one on the device. As in PyOpenCL, only their sizes in elements must agree.
fn transfer(vm: &mut Vm, device: &DeviceArray, host: &Value, to_device: bool) -> Result<()> {
    let host = numpy::array_of(host)
        .ok_or_else(|| Error::expected("a NumPy array", host).help("`np.array(...)` makes one"))?;
    let host = host.reshape_view(device.array.shape()).filter(|_| host.size() == device.array.size()).unwrap_or(host);
    if to_device { device.copier(vm).copy(&device.array, &host) } else { device.copier(vm).copy(&host, &device.array) }
}

pub static ARRAY: NativeClass = NativeClass::new("reikna.cluda.api.Array", "An array on a thread's device.", &[ROWS]);

static ROWS: &[Member] = &[
    property("shape", "The length of each axis.", |_, args| {
        Ok(Value::tuple(this(args)?.array.shape().iter().copied()))
    }),
    property("strides", "Bytes from one element to the next along each axis.", |_, args| {
        Ok(Value::tuple(this(args)?.array.strides().iter().copied()))
    }),
    property("offset", "Bytes from the start of its allocation to its first element.", |_, args| {
        Ok(this(args)?.array.offset().into())
    }),
    property("dtype", "The type of the elements.", |_, args| Ok(this(args)?.array.dtype().into())),
    property("ndim", "The number of axes.", |_, args| Ok(this(args)?.array.ndim().into())),
    property("size", "The number of elements.", |_, args| Ok(this(args)?.array.size().into())),
    property("nbytes", "The size of the elements in bytes.", |_, args| Ok(this(args)?.array.nbytes().into())),
    property("thread", "The thread that made it.", |_, args| Ok(this(args)?.thread.clone())),
    property("base_data", "Its whole allocation, as bytes.", |_, args| {
        let this = this(args)?;
        let storage = this.array.storage();
        let array = Array::from_parts(storage.clone(), DType::UInt8, 0, vec![storage.len()], vec![1])?;
        Ok(Value::object(DeviceArray {
            array,
            is_buffer: true,
            thread: this.thread.clone(),
            stream: this.stream.clone(),
        }))
    }),
    property("T", "A view with its axes reversed.", |_, args| this(args).map(|this| this.view(this.array.transpose()))),
    property("real", "A copy of the real parts.", |vm, args| {
        this(args)?.compute(vm, &|vm, copy| vm.attribute(copy, "real"))
    }),
    property("imag", "A copy of the imaginary parts.", |vm, args| {
        this(args)?.compute(vm, &|vm, copy| vm.attribute(copy, "imag"))
    }),
    method("get(queue=None, ary=None)", "Copies it into `ary`, or into a new NumPy array.", |vm, args| {
        match args.given(1) {
            Some(host) => transfer(vm, &*this(args)?, host, false).map(|()| host.clone()),
            None => this(args)?.get(vm),
        }
    }),
    method("set(ary)", "Fills it from a NumPy array of its size and dtype.", |vm, args| {
        transfer(vm, &*this(args)?, &args[0], true).map(Value::from)
    }),
    method("fill(value)", "Sets every element.", |vm, args| {
        let this = this(args)?;
        this.assign(vm, &this.array, &args[0]).map(|()| this.into())
    }),
    method("copy()", "A packed copy on the device.", |vm, args| {
        let this = this(args)?;
        Ok(this.view(this.copier(vm).duplicate(&this.array, MemoryKind::Device)?))
    }),
    method("reshape(*shape)", "A view of another shape.", |vm, args| {
        let listed = if let [only] = args.rest(0) { only.as_sequence() } else { None };
        let requested = listed
            .as_deref()
            .unwrap_or(args.rest(0))
            .iter()
            .map(|extent| vm.int(extent))
            .collect::<Result<Vec<_>>>()?;
        this(args)?.reshaped(&requested)
    }),
    method("ravel()", "A view with one axis.", |_, args| this(args)?.reshaped(&[-1])),
    method("view(dtype)", "The same bytes as another type.", |vm, args| {
        let this = this(args)?;
        Ok(this.view(this.array.view_as(dtype_argument(vm, &args[0])?)?))
    }),
    method("astype(dtype)", "A copy of another type.", |vm, args| {
        through_numpy(vm, args, "astype", &[args[0].clone()])
    }),
    method("conj()", "A copy of the conjugates.", |vm, args| through_numpy(vm, args, "conj", &[])),
    method("__array__(dtype=None, copy=None)", "", |_, _| {
        Err(Error::type_error("NumPy cannot read an array that is on the device")
            .help("copy it to the host with `.get()`"))
    }),
];

impl Object for DeviceArray {
    fn class(&self) -> &'static NativeClass {
        &ARRAY
    }

    fn item(self: Rc<Self>, vm: &mut Vm, index: &Value) -> Result<Value> {
        Ok(self.view(select(vm, &self.array, index)?))
    }

    fn set_item(self: Rc<Self>, vm: &mut Vm, index: &Value, value: &Value) -> Result<()> {
        select(vm, &self.array, index).and_then(|target| self.assign(vm, &target, value))
    }

    fn unary(self: Rc<Self>, vm: &mut Vm, op: UnaryOperator) -> Result<Option<Value>> {
        self.compute(vm, &|vm, copy| vm.unary(op, copy)).map(Some)
    }

    fn binary(self: Rc<Self>, vm: &mut Vm, op: BinaryOperator, other: &Value, side: Side) -> Result<Option<Value>> {
        let other = match other.downcast::<DeviceArray>() {
            Some(other) => vm.once(|vm| other.get(vm))?,
            None => other.clone(),
        };
        let result = self.compute(vm, &|vm, copy| {
            if side == Side::Right { vm.binary(op, &other, copy) } else { vm.binary(op, copy, &other) }
        })?;
        if side == Side::InPlace {
            return self.assign(vm, &self.array, &result).map(|()| Some(self.into()));
        }
        Ok(Some(result))
    }

    fn length(&self) -> Result<Option<usize>> {
        Ok(self.array.shape().first().copied())
    }

    fn repr(self: Rc<Self>, vm: &mut Vm) -> Result<String> {
        self.get(vm).and_then(|copy| vm.repr(&copy))
    }

    fn str(self: Rc<Self>, vm: &mut Vm) -> Result<String> {
        self.get(vm).and_then(|copy| vm.str(&copy))
    }
}
