//! The current queue: `device_context` and its kin.

use super::enums::{backend_value, device_type_value};
use super::queue::queue_or_new;
use super::{device_argument, queue_value, runtime};
use crate::host::{Member, NativeClass, Object, Value, function, method};
use crate::runtime::{Queue, QueueProperties};

pub(super) const FUNCTIONS: &[Member] = &[
    function("device_context(arg)", "Makes a queue, or a new one on a device, current inside `with`.", |vm, args| {
        Ok(Value::object(DeviceContextObject(queue_or_new(vm, &args[0], QueueProperties::default())?)))
    }),
    function("set_global_queue(arg)", "Sets the queue that is current outside every device context.", |vm, args| {
        let queue = queue_or_new(vm, &args[0], QueueProperties::default())?;
        runtime(vm)?.set_global_queue(&queue);
        Ok(Value::None)
    }),
    function("get_current_queue()", "The queue of the innermost device context, else the global one.", |vm, _| {
        Ok(queue_value(runtime(vm)?.current_queue()))
    }),
    function("get_device_cached_queue(dev)", "The queue that arrays on a device share by default.", |vm, args| {
        Ok(queue_value(Queue::shared(&device_argument(vm, &args[0])?)))
    }),
    function("get_current_backend()", "The backend of the current queue.", |vm, _| {
        Ok(backend_value(runtime(vm)?.current_queue().device().backend()))
    }),
    function("get_current_device_type()", "The device type of the current queue.", |vm, _| {
        Ok(device_type_value(runtime(vm)?.current_queue().device().device_type()))
    }),
    function("get_num_activated_queues()", "How many device contexts the program is inside.", |vm, _| {
        Ok(runtime(vm)?.activated_queues().into())
    }),
    function("is_in_device_context()", "Whether the program is inside a device context.", |vm, _| {
        Ok((runtime(vm)?.activated_queues() > 0).into())
    }),
];

struct DeviceContextObject(Queue);

static DEVICE_CONTEXT: NativeClass = NativeClass::new(
    "dpctl.DeviceContext",
    "What `device_context` gives.",
    &[&[
        method("__enter__()", "", |vm, args| {
            let queue = args.this::<DeviceContextObject>()?.0.clone();
            runtime(vm)?.push_queue(&queue);
            Ok(queue_value(queue))
        }),
        method("__exit__(*exception)", "", |vm, _| {
            runtime(vm)?.pop_queue();
            Ok(false.into())
        }),
    ]],
);

impl Object for DeviceContextObject {
    fn class(&self) -> &'static NativeClass {
        &DEVICE_CONTEXT
    }
}
