//! Finding adapters, describing them, and opening their devices.

use std::cell::RefCell;

use wgpu::Features;

use super::Options;
use crate::compile::Profile;
use crate::device::{Backend, DeviceInfo, DeviceType, Limits, NativeFeatures};
use crate::ir::Capabilities;
use crate::source::{Code, Diagnostic, Result, Span};

pub(super) const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

const USEFUL_FEATURES: Features = Features::TIMESTAMP_QUERY
    .union(Features::PASSTHROUGH_SHADERS)
    .union(Features::SHADER_INT64)
    .union(Features::SHADER_F64)
    .union(Features::SHADER_FLOAT32_ATOMIC)
    .union(Features::SHADER_INT64_ATOMIC_ALL_OPS)
    .union(Features::SHADER_INT64_ATOMIC_MIN_MAX);

const NVIDIA: u32 = 0x10DE;

thread_local! {
    /// Asking a browser is two trips to its GPU process. Its adapter only describes the device, so one serves every session.
    static FOUND_IN_BROWSER: RefCell<Option<Origin>> = const { RefCell::new(None) };
}

/// Where a device comes from.
#[derive(Clone)]
pub(super) enum Origin {
    Adapter(wgpu::Instance, wgpu::Adapter),
    /// The embedding application's own device.
    Adopted(wgpu::Device, wgpu::Queue),
}

impl Origin {
    pub async fn all() -> Vec<Self> {
        if IN_BROWSER {
            return Self::in_browser().await.into_iter().collect();
        }
        let instance = instance();
        let adapters = instance.enumerate_adapters(wgpu::Backends::PRIMARY).await;
        adapters.into_iter().map(|adapter| Self::Adapter(instance.clone(), adapter)).collect()
    }

    async fn in_browser() -> Option<Self> {
        let mut found = FOUND_IN_BROWSER.with_borrow(Clone::clone);
        // In a browser without WebGPU, wgpu would look for a backend that is not compiled in, and panic.
        if found.is_none() && wgpu::util::is_browser_webgpu_supported().await {
            let instance = instance();
            found = browser_adapter(&instance).await.map(|adapter| Self::Adapter(instance, adapter));
            FOUND_IN_BROWSER.set(found.clone());
        }
        found
    }

    /// `None` for a backend or a device that cannot run compute shaders well enough.
    pub fn describe(&self, options: Options) -> Option<(DeviceInfo, Profile)> {
        let (adapter, features, limits) = match self {
            Self::Adapter(_, adapter) => (adapter.get_info(), adapter.features(), adapter.limits()),
            Self::Adopted(device, _) => (device.adapter_info(), device.features(), device.limits()),
        };
        let backend = match adapter.backend {
            wgpu::Backend::Vulkan => Backend::Vulkan,
            wgpu::Backend::Metal => Backend::Metal,
            wgpu::Backend::Dx12 => Backend::Dx12,
            wgpu::Backend::BrowserWebGpu => Backend::WebGpu,
            wgpu::Backend::Gl | wgpu::Backend::Noop => return None,
        };
        // The groups that ndlab chooses itself are those that WebGPU promises. Vulkan promises only half as many items.
        let spans = [limits.max_compute_workgroup_size_x, limits.max_compute_workgroup_size_y];
        if limits.max_compute_invocations_per_workgroup.min(spans[0]).min(spans[1]) < 256 {
            return None;
        }
        // Metal counts the uniforms among a shader's buffers.
        let other_buffers = limits.max_buffers_and_acceleration_structures_per_shader_stage.saturating_sub(1);
        let has = |feature| !options.emulate && features.contains(feature);
        let int64 = has(Features::SHADER_INT64) && !is_old_lavapipe(&adapter);
        let exact_floats = backend == Backend::Vulkan && has(Features::PASSTHROUGH_SHADERS);
        let capabilities = Capabilities {
            int64,
            float64: int64 && has(Features::SHADER_F64),
            atomic_int64: int64 && has(Features::SHADER_INT64_ATOMIC_ALL_OPS),
            atomic_float32: has(Features::SHADER_FLOAT32_ATOMIC),
            exact_floats,
            fine_exp2: exact_floats && adapter.vendor == NVIDIA,
            fence: backend == Backend::Vulkan && !options.emulate,
        };
        let profile = Profile {
            capabilities,
            storage_buffers: limits.max_storage_buffers_per_shader_stage.min(other_buffers) as usize,
            binding_bytes: limits.max_storage_buffer_binding_size.min(limits.max_buffer_size) / 16 * 16,
            local_bytes: limits.max_compute_workgroup_storage_size.into(),
            groups_per_axis: limits.max_compute_workgroups_per_dimension,
            narrow: !options.keep_wide,
        };
        let software = adapter.device_type == wgpu::DeviceType::Cpu;
        let unnamed = if software { "WebGPU software adapter" } else { "WebGPU adapter" };
        let driver = format!("{} {}", adapter.driver, adapter.driver_info);
        let info = DeviceInfo {
            name: if adapter.name.is_empty() { unnamed.to_owned() } else { adapter.name },
            vendor: vendor_name(adapter.vendor).to_owned(),
            vendor_id: adapter.vendor,
            driver: if driver.trim().is_empty() { "not reported" } else { driver.trim() }.to_owned(),
            backend,
            device_type: if software { DeviceType::Cpu } else { DeviceType::Gpu },
            discrete: adapter.device_type == wgpu::DeviceType::DiscreteGpu,
            limits: Limits {
                max_work_group_size: limits.max_compute_invocations_per_workgroup,
                max_work_item_sizes: [spans[0], spans[1], limits.max_compute_workgroup_size_z],
                local_memory_bytes: profile.local_bytes,
                max_allocation_bytes: profile.binding_bytes,
                sub_group_size: sub_group_size(adapter.subgroup_min_size, adapter.subgroup_max_size),
                compute_units: 1,
            },
            native: NativeFeatures {
                float64: capabilities.float64,
                int64,
                float32_atomics: capabilities.atomic_float32,
                int64_atomics: capabilities.atomic_int64,
                timestamps: features.contains(Features::TIMESTAMP_QUERY),
            },
        };
        Some((info, profile))
    }

    /// Opens the device with the adapter's real limits.
    pub async fn open(&self) -> Result<(wgpu::Device, wgpu::Queue)> {
        let refuse = |reason: String| {
            Diagnostic::error(Code::Device, Span::NONE, format!("the GPU could not be opened: {reason}"))
                .help("try again, or choose the simulator")
        };
        let adapter = match self {
            Self::Adopted(device, queue) => return Ok((device.clone(), queue.clone())),
            // A browser's adapter gives only one device, and is stale after a loss.
            Self::Adapter(instance, _) if IN_BROWSER => {
                browser_adapter(instance).await.ok_or_else(|| refuse("the browser no longer offers it".to_owned()))?
            }
            Self::Adapter(_, adapter) => adapter.clone(),
        };
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("ndlab"),
            required_features: adapter.features() & USEFUL_FEATURES,
            required_limits: adapter.limits(),
            ..wgpu::DeviceDescriptor::default()
        };
        adapter.request_device(&descriptor).await.map_err(|error| refuse(error.to_string()))
    }
}

/// The size nearest to a CUDA warp's. wgpu gives zeros for a browser that does not say.
fn sub_group_size(least: u32, most: u32) -> u32 {
    if most == 0 { 32 } else { 32.min(most).max(least) }
}

/// Mesa 22 gets a loop wrong whose int64 step is negative. The releases before 24 are not known to do better.
fn is_old_lavapipe(adapter: &wgpu::AdapterInfo) -> bool {
    let release = adapter.driver_info.strip_prefix("Mesa ").and_then(|text| text.split('.').next()?.parse().ok());
    adapter.driver == "llvmpipe" && release.is_some_and(|release: u32| release < 24)
}

fn instance() -> wgpu::Instance {
    wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: wgpu::Backends::PRIMARY,
        flags: wgpu::InstanceFlags::empty().with_env(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    })
}

async fn browser_adapter(instance: &wgpu::Instance) -> Option<wgpu::Adapter> {
    let power_preference = wgpu::PowerPreference::HighPerformance;
    instance.request_adapter(&wgpu::RequestAdapterOptions { power_preference, ..Default::default() }).await.ok()
}

fn vendor_name(pci_id: u32) -> &'static str {
    match pci_id {
        0x1002 => "AMD",
        0x1010 => "Imagination",
        0x106B => "Apple",
        NVIDIA => "NVIDIA",
        0x13B5 => "Arm",
        0x1414 => "Microsoft",
        0x14E4 => "Broadcom",
        0x1AE0 => "Google",
        0x5143 => "Qualcomm",
        0x8086 => "Intel",
        0x10005 => "Mesa",
        _ => "not reported",
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_sub_group_is_never_empty() {
        let sizes = [(0, 0), (4, 4), (8, 128), (64, 64)].map(|(least, most)| super::sub_group_size(least, most));
        assert_eq!(sizes, [32, 4, 32, 64]);
    }
}
