//! Sharing a GPU with an application that uses [`wgpu`] itself.
//!
//! ```
//! use ndlab::interop::{self, wgpu};
//! use ndlab::runtime::{Queue, Usm, UsmKind};
//!
//! # pollster::block_on(async {
//! let adapter = wgpu::Instance::default().request_adapter(&Default::default()).await?;
//! let (device, uploads) = adapter.request_device(&Default::default()).await?;
//! let queue = Queue::new(&interop::adopt(device.clone(), uploads.clone())?.default_device());
//! assert_eq!(interop::device(&queue.device()).await?, device);
//!
//! let numbers = Usm::from_slice(&queue, UsmKind::Shared, &[1_u32, 2, 3]).await?;
//! uploads.write_buffer(&interop::buffer(&numbers).await?, 4, &7_u32.to_le_bytes());
//! assert_eq!(numbers.to_vec().await?, [1, 7, 3]);
//! # Ok::<(), Box<dyn std::error::Error>>(()) }).unwrap();
//! ```

pub use wgpu;

use crate::runtime::{Device, Element, Runtime, Usm};
use crate::source::Result;
use crate::{gpu, sim};

/// A runtime whose default device is `device`, with the features and limits that it was opened with. The device keeps
/// its own error handlers.
pub fn adopt(device: wgpu::Device, queue: wgpu::Queue) -> Result<Runtime> {
    let adopted = gpu::adopt(device, queue)?;
    let backend = adopted.info().backend.to_string();
    Runtime::new([vec![adopted], sim::devices()].concat(), Some(&backend), Default::default())
}

/// The wgpu device behind a GPU. It is opened if it was not.
pub async fn device(device: &Device) -> Result<wgpu::Device> {
    gpu::device_of(&**device.executor()).await
}

/// The buffer that holds `array` on its queue's GPU, once earlier commands have finished. It may be a little longer.
///
/// ndlab sees what is written to it before ndlab next uses the array. Call this again before each further use.
pub async fn buffer<T: Element>(array: &Usm<T>) -> Result<wgpu::Buffer> {
    gpu::buffer_of(&**array.queue().device().executor(), array.array.storage()).await
}
