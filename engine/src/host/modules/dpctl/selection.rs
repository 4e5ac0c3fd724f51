//! Listing and choosing devices.

use std::str::FromStr;

use strum::IntoEnumIterator;

use super::enums::{BACKEND_TYPE, DEVICE_TYPE, variant_name};
use super::{DEVICE_CREATION_ERROR, device_value, runtime};
use crate::host::{Error, Member, Result, Value, Vm, function};
use crate::runtime::{Aspect, BackendFilter, Device, Platform};

pub(super) const FUNCTIONS: &[Member] = &[
    function("get_devices(backend=None, device_type=None)", "The root devices that match.", |vm, args| {
        Ok(Value::list(matching(runtime(vm)?.devices(), &args[0], &args[1])?.into_iter().map(device_value)))
    }),
    function("get_num_devices(backend=None, device_type=None)", "How many root devices match.", |vm, args| {
        Ok(matching(runtime(vm)?.devices(), &args[0], &args[1])?.len().into())
    }),
    function("get_composite_devices()", "The devices that are made of several root devices.", |vm, _| {
        Ok(Value::list(runtime(vm)?.platforms().iter().flat_map(Platform::composite_devices).map(device_value)))
    }),
    function("select_default_device()", "The best hardware GPU, else the simulator.", |vm, _| {
        Ok(device_value(runtime(vm)?.default_device()))
    }),
    function("select_gpu_device()", "The best GPU.", |vm, _| select(vm, "gpu").map(device_value)),
    function("select_cpu_device()", "The best CPU device.", |vm, _| select(vm, "cpu").map(device_value)),
    function("select_accelerator_device()", "The best accelerator.", |vm, _| {
        select(vm, "accelerator").map(device_value)
    }),
    function(
        "select_device_with_aspects(required_aspects, excluded_aspects=None)",
        "The best device that has some aspects and lacks others.",
        |vm, args| {
            let device = runtime(vm)?.select_with_aspects(&aspects(&args[0])?, &aspects(&args[1])?);
            device.map(device_value).map_err(|error| Error::reported(&DEVICE_CREATION_ERROR, error))
        },
    ),
    function("has_gpu_devices()", "Whether there is a GPU.", |vm, _| has(vm, &Value::None, "gpu")),
    function("has_cpu_devices()", "Whether there is a CPU device.", |vm, _| has(vm, &Value::None, "cpu")),
    function("has_accelerator_devices()", "Whether there is an accelerator.", |vm, _| {
        has(vm, &Value::None, "accelerator")
    }),
    function("has_gpu_queues(backend=None)", "The old name of `has_gpu_devices`.", |vm, args| has(vm, &args[0], "gpu")),
    function("has_cpu_queues(backend=None)", "The old name of `has_cpu_devices`.", |vm, args| has(vm, &args[0], "cpu")),
];

pub(super) fn select(vm: &mut Vm, filter: &str) -> Result<Device> {
    runtime(vm)?.select(filter).map_err(|error| Error::reported(&DEVICE_CREATION_ERROR, error))
}

pub(super) fn matching(mut devices: Vec<Device>, backend: &Value, device_type: &Value) -> Result<Vec<Device>> {
    if let Some(filter) = variant_name(&BACKEND_TYPE, backend)?.as_deref().and_then(BackendFilter::parse) {
        devices.retain(|device| filter.matches(device.info()));
    }
    if let Some(name) = variant_name(&DEVICE_TYPE, device_type)? {
        devices.retain(|device| device.device_type().to_string() == name);
    }
    Ok(devices)
}

fn has(vm: &mut Vm, backend: &Value, device_type: &str) -> Result<Value> {
    Ok((!matching(runtime(vm)?.devices(), backend, &device_type.into())?.is_empty()).into())
}

fn aspects(value: &Value) -> Result<Vec<Aspect>> {
    let names = if value.is_none() { Vec::new() } else { value.as_sequence().unwrap_or_else(|| vec![value.clone()]) };
    let aspect = |name: &Value| {
        let name = name.as_str().ok_or_else(|| Error::expected("the name of an aspect, or a list of them", name))?;
        Aspect::from_str(name).map_err(|_| {
            let known: Vec<_> = Aspect::iter().map(|aspect| aspect.to_string()).collect();
            Error::attribute_error(format!("there is no aspect '{name}'"))
                .help(format!("use one of {}", known.join(", ")))
        })
    };
    names.iter().map(aspect).collect()
}
