//! `SyclDevice`.

use std::rc::Rc;

use super::enums::{backend_value, device_type_value};
use super::platform::platform_value;
use super::selection::select;
use super::{SUB_DEVICE_CREATION_ERROR, equality, identity, runtime};
use crate::host::{Args, Error, Member, NativeClass, Object, Result, Value, Vm, method, property, unsupported};
use crate::runtime::{Aspect, Device, Limits, Partition};
use crate::source::limits;
use crate::syntax::CompareOperator;

#[derive(PartialEq)]
pub(super) struct SyclDeviceObject(pub Device);

pub(super) static DEVICE: NativeClass = NativeClass::new(
    "dpctl.SyclDevice",
    "A GPU, or one of the simulator's devices.",
    &[IDENTITY, ASPECTS, LIMITS, RELATIVES],
)
.constructor("SyclDevice(arg=None)", |vm, args| match args.given(0) {
    None => Ok(device_value(runtime(vm)?.default_device())),
    Some(value) if value.as_str().is_some() || value.downcast::<SyclDeviceObject>().is_some() => {
        device_argument(vm, value).map(device_value)
    }
    Some(other) => Err(Error::expected("a filter string or a SyclDevice", other)),
});

const IDENTITY: &[Member] = &[
    property("name", "Its name.", |_, args| Ok(this(args)?.name().into())),
    property("vendor", "Who made it.", |_, args| Ok(this(args)?.vendor().into())),
    property("driver_version", "Its driver.", |_, args| Ok(this(args)?.driver_version().into())),
    property("backend", "Its `backend_type`.", |_, args| Ok(backend_value(this(args)?.backend()))),
    property("device_type", "Its `device_type`.", |_, args| Ok(device_type_value(this(args)?.device_type()))),
    property("sycl_platform", "Its platform.", |_, args| Ok(platform_value(this(args)?.platform()))),
    property("is_cpu", "Whether it is a CPU.", |_, args| has(args, Aspect::Cpu)),
    property("is_gpu", "Whether it is a GPU.", |_, args| has(args, Aspect::Gpu)),
    property("is_accelerator", "Whether it is an accelerator.", |_, args| has(args, Aspect::Accelerator)),
    property("default_selector_score", "The default device has the highest.", |_, args| Ok(this(args)?.score().into())),
    property("filter_string", "The string that selects it.", |_, args| Ok(root(this(args)?)?.filter_string().into())),
    method(
        "get_filter_string(include_backend=True, include_device_type=True)",
        "A string that selects it.",
        |vm, args| {
            let (backend, device_type) = args.unpack(vm)?;
            Ok(root(this(args)?)?.partial_filter_string(backend, device_type).into())
        },
    ),
    method("get_device_id()", "Its position in `get_devices()`, or that of its oldest ancestor.", |_, args| {
        Ok(root(this(args)?.unpartitioned())?.id().into())
    }),
    method("addressof_ref()", "A number that identifies it.", |_, args| Ok(identity(&this(args)?))),
    method("print_device_info()", "Prints its name, driver, vendor and filter string.", |vm, args| {
        let device = this(args)?;
        let filter = device.filter_string();
        let rows = [
            ("Name", device.name()),
            ("Driver version", device.driver_version()),
            ("Vendor", device.vendor()),
            ("Filter string", &filter),
        ];
        let text: String = rows.iter().map(|(label, value)| format!("    {label:<16}{value}\n")).collect();
        vm.print(&(text + "\n")).map(Value::from)
    }),
];

macro_rules! aspects {
    ($($name:literal $aspect:ident $doc:literal;)*) => {
        &[$(property(concat!("has_aspect_", $name), $doc, |_, args| has(args, Aspect::$aspect))),*]
    };
}

const ASPECTS: &[Member] = aspects! {
    "cpu" Cpu "Whether it is a CPU.";
    "gpu" Gpu "Whether it is a GPU.";
    "accelerator" Accelerator "Whether it is an accelerator.";
    "custom" Custom "False: every device runs kernels.";
    "fp16" Fp16 "True: kernels load and store float16.";
    "fp64" Fp64 "True: float64 is emulated where the hardware lacks it.";
    "image" Image "False: there are no images.";
    "online_compiler" OnlineCompiler "True: kernels are compiled as the program runs.";
    "online_linker" OnlineLinker "False: compiled kernels cannot be linked.";
    "queue_profiling" QueueProfiling "Whether events carry times measured on the device.";
    "usm_device_allocations" UsmDeviceAllocations "True: it has device USM.";
    "usm_host_allocations" UsmHostAllocations "True: it has host USM.";
    "usm_shared_allocations" UsmSharedAllocations "True: it has shared USM.";
    "usm_system_allocations" UsmSystemAllocations "True: kernels take NumPy arrays.";
    "host_debuggable" HostDebuggable "Whether its kernels can be stepped through.";
    "atomic64" Atomic64 "Whether 64-bit atomic operations can give their old value.";
    "usm_atomic_host_allocations" UsmAtomicHostAllocations "False: host and device never share memory at once.";
    "usm_atomic_shared_allocations" UsmAtomicSharedAllocations "False: host and device never share memory at once.";
    "emulated" Emulated "Whether it is one of the simulator's devices.";
    "is_component" IsComponent "Whether it is part of a composite device.";
    "is_composite" IsComposite "Whether it is made of several root devices.";
};

const NOT_REPORTED: &str = "WebGPU and Vulkan do not report this";

const LIMITS: &[Member] = &[
    property("max_compute_units", "1 where the driver does not say.", |_, args| Ok(limits(args)?.compute_units.into())),
    property("max_work_group_size", "Work-items in one group.", |_, args| Ok(limits(args)?.max_work_group_size.into())),
    property("max_work_item_dims", "Dimensions of a launch: 3.", |_, args| {
        Ok(limits(args)?.max_work_item_sizes.len().into())
    }),
    property("max_work_item_sizes", "The same as `max_work_item_sizes3d`.", |_, args| work_item_sizes(args, 3)),
    property("max_work_item_sizes1d", "A group's greatest extent in 1 dimension.", |_, args| work_item_sizes(args, 1)),
    property("max_work_item_sizes2d", "A group's greatest extents in 2 dimensions.", |_, args| {
        work_item_sizes(args, 2)
    }),
    property("max_work_item_sizes3d", "A group's greatest extents in 3 dimensions.", |_, args| {
        work_item_sizes(args, 3)
    }),
    property("sub_group_sizes", "Work-items that run in lock-step.", |_, args| {
        Ok(Value::list([limits(args)?.sub_group_size]))
    }),
    property("max_num_sub_groups", "Sub-groups in the largest group.", |_, args| {
        let limits = limits(args)?;
        Ok(limits.max_work_group_size.div_ceil(limits.sub_group_size.max(1)).into())
    }),
    property("local_mem_size", "Bytes of local memory for a group.", |_, args| {
        Ok(limits(args)?.local_memory_bytes.into())
    }),
    property("max_mem_alloc_size", "Bytes in the largest array that a kernel can use.", |_, args| {
        Ok(limits(args)?.max_allocation_bytes.into())
    }),
    property("global_mem_size", "ndlab's limit on all arrays together; drivers do not report their own.", |_, _| {
        Ok(limits::TOTAL_ARRAY_BYTES.into())
    }),
    property("partition_max_sub_devices", "How many sub-devices it can be divided into.", |_, args| {
        let device = this(args)?;
        Ok(if device.can_be_partitioned() { device.limits().compute_units } else { 0 }.into())
    }),
    unsupported("max_clock_frequency", NOT_REPORTED),
    unsupported("global_mem_cache_size", NOT_REPORTED),
    unsupported("global_mem_cache_line_size", NOT_REPORTED),
    unsupported("global_mem_cache_type", NOT_REPORTED),
    unsupported("profiling_timer_resolution", NOT_REPORTED),
];

const RELATIVES: &[Member] = &[
    method(
        "create_sub_devices(*, partition=None)",
        "Divides a simulated device: by a count of compute units, a list of counts, or an affinity domain.",
        |vm, args| {
            let parts = this(args)?.partition(&partition(vm, args)?);
            let parts = parts.map_err(|error| Error::reported(&SUB_DEVICE_CREATION_ERROR, error))?;
            Ok(Value::list(parts.into_iter().map(device_value)))
        },
    ),
    property("parent_device", "The device that it was partitioned from, or None.", |_, args| {
        Ok(this(args)?.parent().map(device_value).into())
    }),
    method("get_unpartitioned_parent_device()", "Its oldest ancestor, or itself.", |_, args| {
        Ok(device_value(this(args)?.unpartitioned()))
    }),
    property("composite_device", "The composite device that it is part of, or None.", |_, args| {
        Ok(this(args)?.composite().map(device_value).into())
    }),
    method("component_devices()", "The root devices that a composite device is made of.", |_, args| {
        Ok(Value::list(this(args)?.components().into_iter().map(device_value)))
    }),
    method("can_access_peer_access_supported(peer)", "Whether it could use the peer's device memory.", can_access_peer),
    method("can_access_peer_atomics_supported(peer)", "Whether it could also update it atomically.", can_access_peer),
    method("enable_peer_access(peer)", "Lets its kernels use the peer's device memory.", |vm, args| {
        Ok(this(args)?.enable_peer_access(&peer(vm, args)?)?.into())
    }),
    method("disable_peer_access(peer)", "Undoes `enable_peer_access`.", |vm, args| {
        Ok(this(args)?.disable_peer_access(&peer(vm, args)?)?.into())
    }),
];

pub fn device_value(device: Device) -> Value {
    Value::object(SyclDeviceObject(device))
}

/// The device that a filter string, a `SyclDevice`, or anything with a `sycl_device` stands for.
pub fn device_argument(vm: &mut Vm, value: &Value) -> Result<Device> {
    if let Some(filter) = value.as_str() {
        return select(vm, filter);
    }
    let holder = vm.find_attribute(value, "sycl_device")?.unwrap_or_else(|| value.clone());
    let device = holder.downcast::<SyclDeviceObject>().map(|device| device.0.clone());
    device.ok_or_else(|| Error::expected("a filter string, a SyclDevice or a SyclQueue", value))
}

fn this(args: &Args) -> Result<Device> {
    Ok(args.this::<SyclDeviceObject>()?.0.clone())
}

fn root(device: Device) -> Result<Device> {
    match device.id() {
        Some(_) => Ok(device),
        None => Err(Error::value_error(format!("{device} is not a root device, so it has no id or filter string"))),
    }
}

fn has(args: &Args, aspect: Aspect) -> Result<Value> {
    Ok(this(args)?.has(aspect).into())
}

fn limits(args: &Args) -> Result<Limits> {
    Ok(this(args)?.limits())
}

/// SYCL's last dimension is the fastest.
fn work_item_sizes(args: &Args, rank: usize) -> Result<Value> {
    Ok(Value::tuple(limits(args)?.max_work_item_sizes.into_iter().take(rank).rev()))
}

fn partition(vm: &mut Vm, args: &Args) -> Result<Partition> {
    const DOMAINS: [&str; 6] = ["next_partitionable", "numa", "L4_cache", "L3_cache", "L2_cache", "L1_cache"];
    let Some(partition) = args.given(0) else {
        return Err(Error::type_error("create_sub_devices() needs the keyword argument `partition`"));
    };
    match partition.as_str() {
        Some(domain) if DOMAINS.contains(&domain) => Ok(Partition::Affinity),
        Some(domain) => Err(Error::value_error(format!("there is no affinity domain '{domain}'"))
            .help(format!("use one of {}", DOMAINS.join(", ")))),
        None if vm.as_integer(partition)?.is_some() => args.get(vm, 0).map(Partition::Equally),
        None => args.get(vm, 0).map(Partition::Counts),
    }
}

fn peer(vm: &mut Vm, args: &Args) -> Result<Device> {
    Ok(args.get::<Rc<SyclDeviceObject>>(vm, 0)?.0.clone())
}

fn can_access_peer(vm: &mut Vm, args: &Args) -> Result<Value> {
    Ok(this(args)?.can_access_peer(&peer(vm, args)?).into())
}

impl Object for SyclDeviceObject {
    fn class(&self) -> &'static NativeClass {
        &DEVICE
    }

    fn compare(self: Rc<Self>, _: &mut Vm, op: CompareOperator, other: &Value) -> Result<Option<Value>> {
        equality(&*self, op, other)
    }

    fn hash_key(&self) -> Result<Option<Value>> {
        Ok(Some(identity(&self.0)))
    }

    fn repr(self: Rc<Self>, _: &mut Vm) -> Result<String> {
        let (backend, device_type, name) = (self.0.backend(), self.0.device_type(), self.0.name());
        Ok(format!("<dpctl.SyclDevice [backend_type.{backend}, device_type.{device_type}, {name}]>"))
    }
}
