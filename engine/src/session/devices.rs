//! Finding the devices, and describing them.

use std::rc::Rc;

use super::{Answer, DeviceLimit, DeviceSummary, Event, Session};
use crate::device::Executor;
use crate::runtime::{Device, Runtime, Settings};
use crate::{gpu, sim};

impl Session {
    pub(super) async fn executors(&mut self) -> Vec<Rc<dyn Executor>> {
        if self.executors.is_none() {
            self.executors = Some([gpu::discover(gpu::Options::default()).await, sim::devices()].concat());
        }
        self.executors.clone().unwrap_or_default()
    }

    pub(super) async fn devices(&mut self) -> Answer {
        // A new runtime makes the devices forget their unfinished work.
        if self.is_busy() {
            return Err(super::Refusal("the devices are listed between runs".to_owned()));
        }
        let runtime = Runtime::new(self.executors().await, None, Settings::default())?;
        let default = runtime.default_device();
        Ok(Event::Devices(runtime.devices().iter().map(|device| summary(device, *device == default)).collect()))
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
