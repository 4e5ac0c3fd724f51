/// Something that a device is or can do, as SYCL names it. Aspects describe what works, emulation included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::EnumIter)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Aspect {
    Cpu,
    Gpu,
    Accelerator,
    Custom,
    /// Kernels can load and store float16.
    Fp16,
    /// Kernels can compute in float64. Always true.
    Fp64,
    Image,
    OnlineCompiler,
    OnlineLinker,
    /// Events carry times measured on the device.
    QueueProfiling,
    UsmDeviceAllocations,
    UsmHostAllocations,
    UsmSharedAllocations,
    /// Kernels can take ordinary host arrays.
    UsmSystemAllocations,
    /// Kernels can be stepped through.
    HostDebuggable,
    /// Atomic operations on 64-bit values can give their old value.
    Atomic64,
    UsmAtomicHostAllocations,
    UsmAtomicSharedAllocations,
    /// One of the simulator's devices.
    Emulated,
    /// A part of a composite device.
    IsComponent,
    /// Several devices seen as one.
    IsComposite,
}
