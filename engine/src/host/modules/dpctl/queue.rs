//! `SyclQueue`.

use std::rc::Rc;

use super::context::{SyclContextObject, context_value};
use super::enums::backend_value;
use super::memory::{Bytes, copy, usm_bytes};
use super::{
    QUEUE_CREATION_ERROR, device_argument, device_value, equality, event_value, events_argument, identity, runtime,
};
use crate::host::{Args, Error, Member, NativeClass, Object, Result, Value, Vm, method, property, unsupported};
use crate::runtime::{Event, Queue, QueueProperties, Submission};
use crate::syntax::CompareOperator;

#[derive(PartialEq)]
pub(super) struct SyclQueueObject(pub Queue);

pub(super) static QUEUE: NativeClass =
    NativeClass::new("dpctl.SyclQueue", "Gives commands to one device.", &[DESCRIPTION, COMMANDS])
        .constructor("SyclQueue(*args, property=None)", construct);

const DESCRIPTION: &[Member] = &[
    property("sycl_device", "Its device.", device),
    method("get_sycl_device()", "Its device.", device),
    property("sycl_context", "Its context.", context),
    method("get_sycl_context()", "Its context.", context),
    property("backend", "The backend of its device.", backend),
    method("get_sycl_backend()", "The backend of its device.", backend),
    property("name", "The name of its device.", |_, args| Ok(this(args)?.device().name().into())),
    property("driver_version", "The driver of its device.", |_, args| Ok(this(args)?.device().driver_version().into())),
    property("is_in_order", "Whether each command waits for the one before.", |_, args| {
        Ok(this(args)?.properties().in_order.into())
    }),
    property("has_enable_profiling", "Whether each launch is timed by itself.", |_, args| {
        Ok(this(args)?.properties().profiling.into())
    }),
    method("addressof_ref()", "A number that identifies it.", |_, args| Ok(identity(&this(args)?))),
    method("print_device_info()", "Prints its device.", |vm, args| {
        vm.call_method(&device_value(this(args)?.device()), "print_device_info", [])
    }),
];

const COMMANDS: &[Member] = &[
    method("wait()", "Waits until all its commands have finished.", |_, args| Ok(this(args)?.try_wait()?.into())),
    method(
        "submit_barrier(dependent_events=None)",
        "Orders later commands after earlier ones and the events.",
        |_, args| Ok(event_value(this(args)?.barrier(&events_argument(&args[0])?))),
    ),
    method("memset(mem, val, count=0)", "Sets `count` bytes of USM, or all for 0, to `val` modulo 256.", |vm, args| {
        memset(vm, args, Submission::blocking(vm.span())).map(|_| Value::None)
    }),
    method("memset_async(mem, val, count=0, dEvents=None)", "Starts a `memset` after the events.", |vm, args| {
        memset(vm, args, Submission::asynchronous(vm.span(), &events_argument(&args[3])?)).map(event_value)
    }),
    method("memcpy(dest, src, count)", "Copies bytes between USM and bytes-like objects.", |vm, args| {
        memcpy(vm, args, Submission::blocking(vm.span())).map(|_| Value::None)
    }),
    method("memcpy_async(dest, src, count, dEvents=None)", "Starts a `memcpy` after the events.", |vm, args| {
        memcpy(vm, args, Submission::asynchronous(vm.span(), &events_argument(&args[3])?)).map(event_value)
    }),
    method("prefetch(mem, count=0)", "Moves shared USM to the device ahead of its use.", |vm, args| {
        Ok(this(args)?.prefetch(&usm_bytes(&args[0])?.storage, vm.span())?.into())
    }),
    method("mem_advise(mem, count, advice)", "Accepts advice, which no device here can use.", |_, args| {
        usm_bytes(&args[0]).map(|_| Value::None)
    }),
    unsupported("submit", "launch a Python kernel with `numba_dpex.call_kernel`"),
    unsupported("submit_async", "launch a Python kernel with `numba_dpex.call_kernel_async`"),
];

pub fn queue_value(queue: Queue) -> Value {
    Value::object(SyclQueueObject(queue))
}

/// The queue that a `device=` or `sycl_queue=` argument stands for: the current one for `None`, a queue itself or
/// that of anything with a `sycl_queue`, and the device's shared queue for a device or a filter string.
pub fn queue_argument(vm: &mut Vm, value: &Value) -> Result<Queue> {
    if value.is_none() {
        return Ok(runtime(vm)?.current_queue());
    }
    let holder = vm.find_attribute(value, "sycl_queue")?.unwrap_or_else(|| value.clone());
    match holder.downcast::<SyclQueueObject>() {
        Some(queue) => Ok(queue.0.clone()),
        None => Ok(Queue::shared(&device_argument(vm, value)?)),
    }
}

/// A queue itself, or a new one for a device or a filter string.
pub(super) fn queue_or_new(vm: &mut Vm, value: &Value, properties: QueueProperties) -> Result<Queue> {
    let device = match (value.downcast::<SyclQueueObject>(), value.as_str()) {
        (Some(queue), _) => return Ok(queue.0.clone()),
        (_, Some(filter)) => {
            runtime(vm)?.select(filter).map_err(|error| Error::reported(&QUEUE_CREATION_ERROR, error))?
        }
        (None, None) => device_argument(vm, value)?,
    };
    Ok(Queue::with_properties(&device, properties))
}

fn this(args: &Args) -> Result<Queue> {
    Ok(args.this::<SyclQueueObject>()?.0.clone())
}

fn device(_: &mut Vm, args: &Args) -> Result<Value> {
    Ok(device_value(this(args)?.device()))
}

fn context(_: &mut Vm, args: &Args) -> Result<Value> {
    Ok(context_value(this(args)?.context()))
}

fn backend(_: &mut Vm, args: &Args) -> Result<Value> {
    Ok(backend_value(this(args)?.device().backend()))
}

fn construct(vm: &mut Vm, args: &Args) -> Result<Value> {
    let properties = properties(&args[1])?;
    let queue = match args.rest(0) {
        [] => Queue::with_properties(&runtime(vm)?.default_device(), properties),
        [like]
            if let Some(SyclQueueObject(like)) = like.downcast()
                && properties != QueueProperties::default() =>
        {
            Queue::create(&like.context(), &like.device(), properties)?
        }
        [device] => queue_or_new(vm, device, properties)?,
        [context, device] => {
            let context =
                context.downcast::<SyclContextObject>().ok_or_else(|| Error::expected("a SyclContext", context))?;
            let queue = Queue::create(&context.0, &device_argument(vm, device)?, properties);
            queue.map_err(|error| Error::reported(&QUEUE_CREATION_ERROR, error))?
        }
        _ => return Err(Error::type_error("SyclQueue() takes a device, or a context and a device")),
    };
    Ok(queue_value(queue))
}

fn properties(value: &Value) -> Result<QueueProperties> {
    let mut properties = QueueProperties::default();
    for property in value.as_sequence().unwrap_or_else(|| vec![value.clone()]) {
        match (property.as_str(), &property) {
            (Some("in_order"), _) => properties.in_order = true,
            (Some("enable_profiling"), _) => properties.profiling = true,
            (Some("default"), _) | (None, Value::None) => {}
            (None, Value::Int(bits @ 0..=3)) => {
                properties.profiling |= bits & 1 != 0;
                properties.in_order |= bits & 2 != 0;
            }
            (Some(other), _) => {
                return Err(Error::value_error(format!("there is no queue property '{other}'"))
                    .help("use 'in_order', 'enable_profiling', or a tuple of both"));
            }
            (None, other) => return Err(Error::expected("the name of a queue property", other)),
        }
    }
    Ok(properties)
}

fn memset(vm: &mut Vm, args: &Args, submission: Submission<'_>) -> Result<Event> {
    let target = usm_bytes(&args[0])?;
    let value = vm.big_int(&args[1])?.to_signed_bytes_le().first().copied().unwrap_or(0);
    let count = match args.get::<u64>(vm, 2)? {
        0 => target.len,
        count => count.min(target.len as u64) as usize,
    };
    Ok(this(args)?.submit_fill(&target.storage, target.offset..target.offset + count, value, submission)?)
}

fn memcpy(vm: &mut Vm, args: &Args, submission: Submission<'_>) -> Result<Event> {
    let (target, source) = (Bytes::writable(vm, &args[0])?, Bytes::readable(vm, &args[1])?);
    copy(&this(args)?, &target, &source, args.get(vm, 2)?, submission)
}

impl Object for SyclQueueObject {
    fn class(&self) -> &'static NativeClass {
        &QUEUE
    }

    fn compare(self: Rc<Self>, _: &mut Vm, op: CompareOperator, other: &Value) -> Result<Option<Value>> {
        equality(&*self, op, other)
    }

    fn hash_key(&self) -> Result<Option<Value>> {
        Ok(Some(identity(&self.0)))
    }

    fn repr(self: Rc<Self>, _: &mut Vm) -> Result<String> {
        Ok(format!("<dpctl.SyclQueue {} on {}>", self.0.id(), self.0.device().filter_string()))
    }
}
