//! What can be chosen to run on.

use serde::{Deserialize, Serialize};

/// A GPU, or one of the simulator's devices.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DeviceSummary {
    /// Selects this device and no other, such as `sim:gpu:0`.
    pub filter: String,
    pub name: String,
    pub vendor: String,
    pub driver: String,
    /// `webgpu`, `vulkan`, `metal`, `dx12` or `sim`.
    pub backend: String,
    /// `gpu` or `cpu`.
    pub kind: String,
    /// Whether code that asks for no device runs here.
    pub default: bool,
    /// The SYCL aspects that it has. They describe what works, emulation included.
    pub aspects: Vec<String>,
    /// What it does natively and ndlab otherwise emulates, such as `float64`.
    pub features: Vec<String>,
    pub limits: Vec<DeviceLimit>,
}

/// One of a device's limits, such as `max_work_group_size`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DeviceLimit {
    pub name: String,
    pub value: u64,
}
