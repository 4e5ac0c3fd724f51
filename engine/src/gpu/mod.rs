//! The executor for real devices, through wgpu: WebGPU in a browser, and Vulkan, Metal or Direct3D natively.
//!
//! Commands gather in a batch, and nothing is read back until something waits. It gets its shaders from `compile`,
//! and knows no queue and no Python value.

mod adapter;
mod argument;
mod batch;
mod buffer;
mod connection;
mod dispatch;
mod executor;
mod loop_cap;
mod pipeline;
mod settle;
mod sharing;
mod transfer;
mod transfer_kernels;

use std::rc::Rc;

use self::adapter::Origin;
use self::executor::Gpu;
pub(crate) use self::sharing::{adopt, buffer_of, device_of};
use crate::device::Executor;

/// How to drive the devices.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    /// Use nothing beyond WebGPU's core, so that 64-bit types and float atomics are emulated on every device.
    pub emulate: bool,
    /// Leave 64-bit integers as they are, for tests of the pass that narrows them.
    pub keep_wide: bool,
}

impl Options {
    /// `NDLAB_EMULATE=1` turns on `emulate`.
    pub(crate) fn from_environment() -> Options {
        Options { emulate: std::env::var_os("NDLAB_EMULATE").is_some_and(|value| value == "1"), keep_wide: false }
    }
}

/// Every adapter of this machine, which may be none. A device is opened when it is first used.
pub(crate) async fn discover(options: Options) -> Vec<Rc<dyn Executor>> {
    Origin::all().await.into_iter().filter_map(|origin| Gpu::executor(origin, options)).collect()
}
