//! Shaders to pipelines, and buffers to bind groups.

use std::borrow::Cow;
use std::num::NonZeroU64;

use super::buffer::Block;
use super::connection::{Connection, UNIFORM_RING_BYTES};
use crate::compile::{Binding, Shader};
use crate::source::{self, Diagnostic, Result, Span};

pub(super) struct Pipeline {
    pub id: u64,
    pub raw: wgpu::ComputePipeline,
    layout: wgpu::BindGroupLayout,
    uniform_bytes: Option<NonZeroU64>,
}

impl Connection {
    /// The layout is explicit, because an automatic one would drop the bindings that a shader does not use.
    pub fn create_pipeline(&self, name: &str, shader: &Shader, bindings: &[Binding]) -> Result<Pipeline> {
        let (needed, most) = (shader.uniform_bytes(), self.device.limits().max_uniform_buffer_binding_size);
        let most = most.min(UNIFORM_RING_BYTES as u64) as usize;
        if needed > most {
            let message = format!("the kernel needs {needed} bytes of scalar arguments, but this device has {most}");
            let error = Diagnostic::error(source::Code::Limit, Span::NONE, message);
            return Err(error.help("pass an array in place of a long tuple"));
        }
        let entry = |binding, ty, has_dynamic_offset, min_binding_size| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset, min_binding_size },
            count: None,
        };
        let uniform_bytes = NonZeroU64::new(shader.uniform_bytes().max(16) as u64);
        let mut entries = vec![entry(0, wgpu::BufferBindingType::Uniform, true, uniform_bytes)];
        for (binding, index) in bindings.iter().zip(1..) {
            entries.push(entry(index, wgpu::BufferBindingType::Storage { read_only: !binding.writable }, false, None));
        }
        let is_exact = self.profile.capabilities.exact_floats;
        let code = if is_exact { Code::SpirV(shader.module.spirv()?) } else { Code::Source(source(shader)?) };
        self.guarded(|| {
            let (device, label) = (&self.device, Some(name));
            let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &entries });
            let descriptor =
                wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: &[Some(&layout)], immediate_size: 0 };
            let raw = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label,
                layout: Some(&device.create_pipeline_layout(&descriptor)),
                module: &create_module(device, name, code, shader.lowered.group),
                entry_point: is_exact.then_some(name),
                compilation_options: wgpu::PipelineCompilationOptions {
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: None,
            });
            Pipeline { id: self.next_id(), raw, layout, uniform_bytes }
        })
    }

    /// `None` stands for the status buffer.
    pub fn bind_group(&self, pipeline: &Pipeline, blocks: &[Option<Block>]) -> Result<wgpu::BindGroup> {
        let key: Vec<u64> = blocks.iter().flatten().map(|block| block.id).chain([pipeline.id]).collect();
        if let Some(group) = self.pool.borrow().bind_groups.get(&key) {
            return Ok(group.clone());
        }
        let uniforms = wgpu::BufferBinding { buffer: &self.uniform_ring, offset: 0, size: pipeline.uniform_bytes };
        let buffers = blocks.iter().map(|block| block.as_ref().map_or(&self.status, |block| &block.buffer));
        let resources =
            [wgpu::BindingResource::Buffer(uniforms)].into_iter().chain(buffers.map(wgpu::Buffer::as_entire_binding));
        let entries: Vec<_> =
            resources.zip(0..).map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource }).collect();
        let descriptor = wgpu::BindGroupDescriptor { label: None, layout: &pipeline.layout, entries: &entries };
        let group = self.guarded(|| self.device.create_bind_group(&descriptor))?;
        self.pool.borrow_mut().remember(key, group.clone());
        Ok(group)
    }
}

#[cfg_attr(not(target_arch = "wasm32"), expect(clippy::large_enum_variant, reason = "there is one, for a moment"))]
enum Code<'a> {
    /// For wgpu to translate.
    Source(wgpu::ShaderSource<'a>),
    /// For the driver, as it is.
    SpirV(Vec<u32>),
}

/// Given naga IR, wgpu's web backend would write the text itself, and panic if that failed.
#[cfg(target_arch = "wasm32")]
fn source(shader: &Shader) -> Result<wgpu::ShaderSource<'_>> {
    Ok(wgpu::ShaderSource::Wgsl(Cow::Borrowed(shader.wgsl()?)))
}

#[cfg(not(target_arch = "wasm32"))]
fn source(shader: &Shader) -> Result<wgpu::ShaderSource<'_>> {
    Ok(wgpu::ShaderSource::Naga(Cow::Owned(shader.module.naga.clone())))
}

#[expect(
    unsafe_code,
    reason = "wgpu's loop counters halve the speed of loops, and its SPIR-V lets floats be regrouped"
)]
fn create_module(device: &wgpu::Device, name: &str, code: Code, [x, y, z]: [u32; 3]) -> wgpu::ShaderModule {
    let label = Some(name);
    match code {
        Code::Source(source) => {
            let checks =
                wgpu::ShaderRuntimeChecks { force_loop_bounding: false, ..wgpu::ShaderRuntimeChecks::checked() };
            // SAFETY: only loop bounding is off, which requires every loop to end. `compile` gives fuel to each loop
            // whose bound it cannot prove.
            unsafe { device.create_shader_module_trusted(wgpu::ShaderModuleDescriptor { label, source }, checks) }
        }
        Code::SpirV(words) => {
            let entry = wgpu::PassthroughShaderEntryPoint { name: name.into(), workgroup_size: (x, y, z) };
            let (spirv, entry_points) = (Some(words.into()), vec![entry].into());
            let descriptor =
                wgpu::ShaderModuleDescriptorPassthrough { label, spirv, entry_points, ..Default::default() };
            // SAFETY: naga has validated the module for this device's features, its bindings are those of the layout,
            // its loops end as above, and `compile` guards each index that it cannot prove.
            unsafe { device.create_shader_module_passthrough(descriptor) }
        }
    }
}
