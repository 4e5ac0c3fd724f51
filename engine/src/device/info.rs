//! What a device says about itself.

/// The programming interface that reaches a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::EnumIter)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Backend {
    WebGpu,
    Vulkan,
    Metal,
    Dx12,
    /// The simulator, which needs no GPU.
    Sim,
}

/// The kind of processor. A software driver, such as SwiftShader or lavapipe, is a CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum DeviceType {
    Cpu,
    Gpu,
    Accelerator,
}

/// The sizes that a device can handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Work-items in one group.
    pub max_work_group_size: u32,
    /// A group's extent along each axis, the fastest axis first.
    pub max_work_item_sizes: [u32; 3],
    /// Bytes of local (in CUDA, shared) memory for one group.
    pub local_memory_bytes: u64,
    /// Bytes in the largest allocation that a kernel can use.
    pub max_allocation_bytes: u64,
    /// Work-items that run in lock-step.
    pub sub_group_size: u32,
    /// 1 where the driver does not say.
    pub compute_units: u32,
}

/// What the hardware does itself. The rest is emulated, or beyond the device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct NativeFeatures {
    pub float64: bool,
    pub int64: bool,
    pub float32_atomics: bool,
    pub int64_atomics: bool,
    pub timestamps: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct DeviceInfo {
    pub name: String,
    pub vendor: String,
    /// The PCI vendor id, or 0.
    pub vendor_id: u32,
    pub driver: String,
    pub backend: Backend,
    pub device_type: DeviceType,
    /// A card of its own, which the default selector prefers to an integrated GPU.
    pub discrete: bool,
    pub limits: Limits,
    pub native: NativeFeatures,
}

impl DeviceInfo {
    pub fn is_simulated(&self) -> bool {
        self.backend == Backend::Sim
    }
}
