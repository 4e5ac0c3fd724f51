//! Devices and buffers that the embedding application uses too.

use std::any::Any;
use std::rc::Rc;

use super::Options;
use super::adapter::Origin;
use super::executor::Gpu;
use crate::array::{Pending, Storage};
use crate::device::{Executor, Refusal};
use crate::source::{Code, Diagnostic, Result, Span};

pub(crate) fn adopt(device: wgpu::Device, queue: wgpu::Queue) -> Result<Rc<dyn Executor>> {
    let message = "ndlab needs Vulkan, Metal, Direct3D 12 or WebGPU, with groups of 256 work-items";
    Gpu::executor(Origin::Adopted(device, queue), Options::from_environment())
        .ok_or_else(|| Diagnostic::error(Code::Device, Span::NONE, message))
}

pub(crate) async fn device_of(executor: &dyn Executor) -> Result<wgpu::Device> {
    let gpu = as_gpu(executor)?;
    Ok(Pending::retry(|| gpu.connect()).await?.device.clone())
}

/// Waits for earlier commands. From then on the buffer's bytes count as newer than the host's.
pub(crate) async fn buffer_of(executor: &dyn Executor, storage: &Storage) -> Result<wgpu::Buffer> {
    let gpu = as_gpu(executor)?;
    let connection = Pending::retry(|| gpu.connect()).await?;
    let block = loop {
        match connection.make_current(storage) {
            Ok(block) => break block,
            Err(Refusal::Pending(pending)) => pending.wait().await?,
            Err(Refusal::Exceeds(error) | Refusal::Failed(error)) => return Err(error),
        }
    };
    connection.lease_of(storage).inspect(|lease| lease.exported.set(true));
    connection.settle().await?;
    storage.mark_changed_on_device(0..storage.len());
    Ok(block.buffer)
}

fn as_gpu(executor: &dyn Executor) -> Result<&Gpu> {
    let error = || Diagnostic::error(Code::Value, Span::NONE, "the simulator has no wgpu device or buffers");
    (executor as &dyn Any).downcast_ref().ok_or_else(error)
}
