//! `numba.cuda` as host code sees it: launches, device arrays, streams and devices.
//!
//! Knows no executor: a stream is a queue of the runtime. What a name means in a kernel is the front end's.

mod device_array;
mod intrinsics;
mod launch;
mod memory;
mod random;
mod streams;
mod transfer;

pub use device_array::{DeviceArray, as_array, select};
pub use launch::{KERNEL, configure};
pub use streams::Stream;
pub use transfer::Copier;

use super::numba::decorator::check_options;
use super::numba::kernel::{Library, Role, decorate};
use super::numba::types;
use crate::host::{Member, Module, NativeClass, Value, alias, class, classes, function, submodule, unsupported};

pub static MODULE: Module = Module::new(
    "numba.cuda",
    "Kernels in CUDA's terms: threads, blocks, shared memory and streams.",
    &[ROWS, super::offload::CUDA_ROWS, memory::ROWS, streams::ROWS, intrinsics::ROWS, types::NAMES],
)
.with_python(&[include_str!("devices.py"), include_str!("contexts.py"), include_str!("overloads.py")]);

/// Those of Numba's that change no result.
const OPTIONS: &str =
    "debug opt lineinfo cache forceinline link lto max_registers launch_bounds shared_memory_carveout extensions";

const NO_DRIVER: &str = "ndlab does not use NVIDIA's driver; write the kernel in Python, or in C with `reikna.cluda`";

static ROWS: &[Member] = &[
    function(
        "jit(func_or_sig=None, device=False, inline='never', *, fastmath=False, **options)",
        "Makes a kernel, or with `device=True` a function that kernels call.",
        |vm, args| {
            let role = if args.get(vm, 1)? { Role::DeviceFunction } else { Role::Kernel };
            let fastmath = args.get(vm, 3)?;
            check_options(vm, "`cuda.jit`", &args[4], OPTIONS);
            decorate(vm, &args[0], Library::Cuda, role, fastmath)
        },
    ),
    function("is_available()", "Always true: there is at least the simulator.", |_, _| Ok(true.into())),
    function("is_supported_version()", "Always true.", |_, _| Ok(true.into())),
    function("cuda_error()", "Always `None`.", |_, _| Ok(Value::None)),
    function("is_float16_supported()", "Always true.", |_, _| Ok(true.into())),
    submodule("random", &random::MODULE),
    submodule("devicearray", &DEVICE_ARRAYS),
    submodule("cudadrv", &DRIVER),
    alias("types", "numba.types"),
    alias("literal_unroll", "numba.literal_unroll"),
    alias("config", "numba.config"),
    class("CudaSupportError", &SUPPORT_ERROR),
    unsupported("autojit", "write `cuda.jit`, which infers types too"),
    unsupported("compile_ptx", "see the WGSL tab, or `ndlab emit`"),
    unsupported("declare_device", NO_DRIVER),
    unsupported("from_cuda_array_interface", NO_DRIVER),
    unsupported("open_ipc_array", NO_DRIVER),
    unsupported("external_stream", NO_DRIVER),
    unsupported("runtime", NO_DRIVER),
];

static SUPPORT_ERROR: NativeClass =
    NativeClass::exception("numba.cuda.CudaSupportError", "Never raised.", &[&classes::IMPORT_ERROR]);

static DEVICE_ARRAYS: Module = Module::new(
    "numba.cuda.devicearray",
    "The class of device arrays.",
    &[&[class("DeviceNDArray", &device_array::DEVICE_ARRAY), alias("is_cuda_ndarray", "numba.cuda.is_cuda_array")]],
);

static DRIVER: Module = Module::new(
    "numba.cuda.cudadrv",
    "Other names for parts of `numba.cuda`.",
    &[&[
        submodule("devicearray", &DEVICE_ARRAYS),
        submodule("driver", &DRIVER_ERRORS),
        submodule("error", &DRIVER_ERRORS),
    ]],
);

static DRIVER_ERRORS: Module = Module::new(
    "numba.cuda.cudadrv.driver",
    "The error of a launch that the device refuses.",
    &[&[class("CudaAPIError", &classes::VALUE_ERROR), alias("CudaSupportError", "numba.cuda.CudaSupportError")]],
);
