//! Finding the devices, and describing them.

use std::rc::Rc;

use super::{DeviceLimit, DeviceSummary, Event, Session};
use crate::device::Executor;
use crate::runtime::{Device, Runtime};
use crate::{gpu, sim};

impl Runtime {
    /// Every GPU of this machine, and the simulator's devices.
    pub async fn discover() -> Self {
        Self::over([gpu::discover(gpu::Options::from_environment()).await, sim::devices()].concat())
    }

    /// The simulator's devices alone.
    pub fn simulator() -> Self {
        Self::over(sim::devices())
    }
}

impl Session {
    pub(super) async fn executors(&mut self) -> Vec<Rc<dyn Executor>> {
        if self.executors.is_none() {
            let executors = [gpu::discover(gpu::Options::from_environment()).await, self.logbook.devices()].concat();
            // Described now, because a new runtime makes the devices forget the work of a run that is going.
            let runtime = Runtime::over(executors.clone());
            let default = runtime.default_device();
            self.devices = runtime.devices().iter().map(|device| summary(device, *device == default)).collect();
            self.executors = Some(executors);
        }
        self.executors.clone().unwrap_or_default()
    }

    pub(super) async fn devices(&mut self) -> Event {
        self.executors().await;
        Event::Devices(self.devices.clone())
    }
}

fn summary(device: &Device, default: bool) -> DeviceSummary {
    let (native, limits) = (device.info().native, device.limits());
    let features = [
        ("float64", native.float64),
        ("int64", native.int64),
        ("float32-atomics", native.float32_atomics),
        ("int64-atomics", native.int64_atomics),
        ("timestamps", native.timestamps),
    ];
    let [x, y, z] = limits.max_work_item_sizes.map(u64::from);
    let limits = [
        ("max_work_group_size", limits.max_work_group_size.into()),
        ("max_work_item_size_x", x),
        ("max_work_item_size_y", y),
        ("max_work_item_size_z", z),
        ("local_memory_bytes", limits.local_memory_bytes),
        ("max_allocation_bytes", limits.max_allocation_bytes),
        ("sub_group_size", limits.sub_group_size.into()),
    ];
    DeviceSummary {
        filter: device.filter_string(),
        name: device.name().to_owned(),
        vendor: device.vendor().to_owned(),
        driver: device.driver_version().to_owned(),
        backend: device.backend().to_string(),
        kind: device.device_type().to_string(),
        default,
        aspects: device.aspects().iter().map(ToString::to_string).collect(),
        features: features.into_iter().filter(|&(_, has)| has).map(|(name, _)| name.to_owned()).collect(),
        limits: limits.map(|(name, value)| DeviceLimit { name: name.to_owned(), value }).into(),
    }
}
