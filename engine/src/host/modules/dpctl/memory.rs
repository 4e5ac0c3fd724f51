//! `dpctl.memory`: untyped unified shared memory.

use std::rc::Rc;

use super::context::context_value;
use super::{device_value, queue_argument, queue_value};
use crate::array::{MemoryKind, Storage};
use crate::host::modules::tensor::{Placement, usm_object};
use crate::host::{
    Args, Buffer, Error, Member, Module, NativeClass, Object, Result, Value, Vm, class, classes, function, method,
    property,
};
use crate::runtime::{Event, Queue, Submission};
use crate::scalar::DType;

pub(super) static MEMORY: Module = Module::new(
    "dpctl.memory",
    "Untyped unified shared memory.",
    &[&[
        class("MemoryUSMShared", &SHARED),
        class("MemoryUSMHost", &HOST),
        class("MemoryUSMDevice", &DEVICE),
        class("USMAllocationError", &ALLOCATION_ERROR),
        function("as_usm_memory(obj)", "The USM that an array's elements span.", |vm, args| {
            let memory = as_memory(vm, &args[0])?;
            usm_bytes(&memory)?;
            Ok(memory)
        }),
    ]],
);

static ALLOCATION_ERROR: NativeClass =
    NativeClass::exception("dpctl.memory.USMAllocationError", "USM could not be allocated.", &[&classes::MEMORY_ERROR]);

static BASE: NativeClass = NativeClass::new("dpctl.memory._Memory", "An allocation of USM.", &[MEMBERS]);

static SHARED: NativeClass =
    NativeClass::new("dpctl.memory.MemoryUSMShared", "Memory that moves between the host and a device.", &[])
        .extends(&[&BASE])
        .constructor("MemoryUSMShared(nbytes, alignment=0, queue=None, copy=False)", |vm, args| {
            construct(vm, args, MemoryKind::Shared)
        });

static HOST: NativeClass = NativeClass::new("dpctl.memory.MemoryUSMHost", "Host memory that kernels can reach.", &[])
    .extends(&[&BASE])
    .constructor("MemoryUSMHost(nbytes, alignment=0, queue=None, copy=False)", |vm, args| {
        construct(vm, args, MemoryKind::Host)
    });

static DEVICE: NativeClass =
    NativeClass::new("dpctl.memory.MemoryUSMDevice", "Memory for kernels and explicit copies only.", &[])
        .extends(&[&BASE])
        .constructor("MemoryUSMDevice(nbytes, alignment=0, queue=None, copy=False)", |vm, args| {
            construct(vm, args, MemoryKind::Device)
        });

const MEMBERS: &[Member] = &[
    property("nbytes", "Its size in bytes.", size),
    property("size", "Its size in bytes.", size),
    property("sycl_queue", "The queue that it was allocated on.", |_, args| Ok(queue_value(this(args)?.queue.clone()))),
    property("sycl_device", "That queue's device.", |_, args| Ok(device_value(this(args)?.queue.device()))),
    property("sycl_context", "That queue's context.", |_, args| Ok(context_value(this(args)?.queue.context()))),
    property("_pointer", "A number that stands for its address.", |_, args| Ok(this(args)?.pointer().into())),
    method("get_usm_type(syclobj=None)", "'shared', 'host' or 'device'.", |_, args| {
        Ok(this(args)?.kind().to_string().into())
    }),
    method("memset(val=0)", "Sets every byte.", |vm, args| {
        let (memory, value) = (this(args)?, args.get::<i64>(vm, 0)? as u8);
        let Bytes { storage, offset, len } = &memory.bytes;
        memory.queue.submit_fill(storage, *offset..offset + len, value, Submission::blocking(vm.span()))?;
        Ok(Value::None)
    }),
    method("copy_to_host(obj=None)", "Copies it into a bytes-like object, or a new uint8 array.", copy_to_host),
    method("copy_from_host(obj)", "Copies a bytes-like object to its start.", copy_from),
    method("copy_from_device(obj)", "Copies other USM to its start.", copy_from),
    method("__copy__()", "", copy_of_this),
    method("__deepcopy__(memo=None)", "", copy_of_this),
    method("tobytes()", "A copy of its bytes.", |vm, args| {
        let memory = this(args)?;
        let bytes = Bytes::whole(Storage::zeroed(memory.bytes.len, MemoryKind::Plain)?);
        copy(&memory.queue, &bytes, &memory.bytes, bytes.len, Submission::blocking(vm.span()))?;
        Ok(Value::Bytes(Rc::from(&*bytes.storage.read()?)))
    }),
];

struct MemoryObject {
    bytes: Bytes,
    queue: Queue,
}

/// A stretch of USM or of a bytes-like object.
#[derive(Clone)]
pub struct Bytes {
    pub storage: Storage,
    pub offset: usize,
    pub len: usize,
}

impl Bytes {
    fn whole(storage: Storage) -> Self {
        Self { offset: 0, len: storage.len(), storage }
    }

    pub fn readable(vm: &mut Vm, value: &Value) -> Result<Self> {
        if let Some(memory) = value.downcast::<MemoryObject>() {
            return Ok(memory.bytes.clone());
        }
        let Buffer { storage, offset, len, .. } = vm.buffer(value)?;
        Ok(Self { storage, offset, len })
    }

    pub fn writable(vm: &mut Vm, value: &Value) -> Result<Self> {
        if let Value::Bytes(_) = value.plain() {
            return Err(
                Error::type_error("bytes cannot be written to").help("copy into a `bytearray` or a NumPy array")
            );
        }
        Self::readable(vm, value)
    }
}

/// A whole allocation of USM, as a `MemoryUSMShared`, `MemoryUSMHost` or `MemoryUSMDevice`.
pub fn memory_value(storage: Storage, queue: Queue) -> Value {
    Value::object(MemoryObject { bytes: Bytes::whole(storage), queue })
}

/// For an array in USM, the part of its allocation that it spans. Anything else stays as it is.
fn as_memory(vm: &mut Vm, value: &Value) -> Result<Value> {
    let Some(array) = usm_object(value).map(|object| object.array()) else {
        return Ok(vm.find_attribute(value, "usm_data")?.unwrap_or_else(|| value.clone()));
    };
    let (storage, span) = (array.storage().clone(), array.byte_range());
    let bytes = Bytes { offset: span.start.min(storage.len()), len: span.len(), storage };
    Ok(Value::object(MemoryObject { bytes, queue: Placement::of(vm, &array)?.queue }))
}

pub fn usm_bytes(value: &Value) -> Result<Bytes> {
    let memory = value.downcast::<MemoryObject>().map(|memory| memory.bytes.clone());
    memory.ok_or_else(|| {
        Error::expected("a dpctl.memory._Memory", value)
            .help("pass a MemoryUSMShared, MemoryUSMHost or MemoryUSMDevice, such as an array's `usm_data`")
    })
}

pub(super) fn copy(
    queue: &Queue,
    target: &Bytes,
    source: &Bytes,
    count: usize,
    submission: Submission,
) -> Result<Event> {
    for (side, len) in [("source", source.len), ("destination", target.len)] {
        if count > len {
            return Err(Error::value_error(format!("cannot copy {count} bytes: the {side} has only {len}")));
        }
    }
    let bytes = source.offset..source.offset + count;
    Ok(queue.submit_copy(&target.storage, target.offset, &source.storage, bytes, submission)?)
}

fn this(args: &Args) -> Result<Rc<MemoryObject>> {
    args.this()
}

fn size(_: &mut Vm, args: &Args) -> Result<Value> {
    Ok(this(args)?.bytes.len.into())
}

fn construct(vm: &mut Vm, args: &Args, kind: MemoryKind) -> Result<Value> {
    let given = as_memory(vm, &args[0])?;
    let Some(original) = given.downcast::<MemoryObject>() else {
        let (len, _alignment): (i64, u64) = args.unpack(vm)?;
        if len <= 0 {
            return Err(Error::value_error(format!("an allocation needs at least 1 byte, not {len}")));
        }
        let queue = queue_argument(vm, &args[2])?;
        return Ok(memory_value(queue.allocate(usize::try_from(len).unwrap_or(usize::MAX), kind)?, queue));
    };
    if original.kind() == kind {
        return Ok(Value::object(MemoryObject { bytes: original.bytes.clone(), queue: original.queue.clone() }));
    }
    if !args.get::<bool>(vm, 3)? {
        let message = format!("{} USM cannot be viewed as {kind} USM", original.kind());
        return Err(Error::value_error(message).help("pass `copy=True`"));
    }
    duplicate(vm, original, kind)
}

fn duplicate(vm: &Vm, original: &MemoryObject, kind: MemoryKind) -> Result<Value> {
    let bytes = Bytes::whole(original.queue.allocate(original.bytes.len, kind)?);
    copy(&original.queue, &bytes, &original.bytes, bytes.len, Submission::blocking(vm.span()))?;
    Ok(memory_value(bytes.storage, original.queue.clone()))
}

fn copy_of_this(vm: &mut Vm, args: &Args) -> Result<Value> {
    let memory = this(args)?;
    duplicate(vm, &memory, memory.kind())
}

fn copy_to_host(vm: &mut Vm, args: &Args) -> Result<Value> {
    let memory = this(args)?;
    let destination = match args.given(0) {
        Some(given) => given.clone(),
        None => {
            let empty = vm.import("numpy.empty")?;
            vm.call(&empty, [memory.bytes.len.into(), "uint8".into()])?
        }
    };
    let target = Bytes::writable(vm, &destination)?;
    copy(&memory.queue, &target, &memory.bytes, memory.bytes.len, Submission::blocking(vm.span()))?;
    Ok(destination)
}

fn copy_from(vm: &mut Vm, args: &Args) -> Result<Value> {
    let source = as_memory(vm, &args[0])?;
    let (memory, source) = (this(args)?, Bytes::readable(vm, &source)?);
    copy(&memory.queue, &memory.bytes, &source, source.len, Submission::blocking(vm.span()))?;
    Ok(Value::None)
}

impl MemoryObject {
    fn kind(&self) -> MemoryKind {
        self.bytes.storage.kind()
    }

    /// Far enough from every other allocation's that their ranges do not overlap.
    fn pointer(&self) -> i128 {
        (i128::from(self.bytes.storage.id()) << 36) + self.bytes.offset as i128
    }
}

impl Object for MemoryObject {
    fn class(&self) -> &'static NativeClass {
        match self.kind() {
            MemoryKind::Shared => &SHARED,
            MemoryKind::Host | MemoryKind::Plain => &HOST,
            MemoryKind::Device => &DEVICE,
        }
    }

    fn length(&self) -> Result<Option<usize>> {
        Ok(Some(self.bytes.len))
    }

    fn buffer(&self) -> Result<Option<Buffer>> {
        if self.kind() == MemoryKind::Device {
            return Err(Error::value_error("the host cannot access device USM")
                .help("copy it with `copy_to_host()` or `queue.memcpy`, or allocate `MemoryUSMShared` instead"));
        }
        let Bytes { storage, offset, len } = self.bytes.clone();
        Ok(Some(Buffer { storage, offset, len, dtype: DType::UInt8 }))
    }

    fn repr(self: Rc<Self>, _: &mut Vm) -> Result<String> {
        let (kind, len) = (self.kind(), self.bytes.len);
        Ok(format!("<SYCL(TM) USM-{kind} allocation of {len} bytes at {:#x}>", self.pointer()))
    }
}
