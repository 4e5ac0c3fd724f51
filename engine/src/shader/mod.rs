//! Target IR to naga's IR, and from there to WGSL or SPIR-V. Knows no launch and no wgpu.
//!
//! Nothing is decided here: the passes have left only what a device does directly.

mod expression;
mod function;
mod globals;
mod shared;
mod spirv;

use naga::back::wgsl;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use self::function::Writer;
use self::globals::Globals;
use crate::passes::Lowered;
use crate::source::{Code, Diagnostic, Result, Span};

/// One compute shader. Its bind group has the uniforms at binding 0 and buffer `k` at binding `k + 1`.
pub(crate) struct Module {
    pub naga: naga::Module,
    /// A multiple of 16. What follows the kernel's own uniforms must be zero.
    pub uniform_bytes: usize,
    capabilities: Capabilities,
}

impl Module {
    pub(crate) fn new(lowered: &Lowered) -> Result<Module> {
        let kernel = &lowered.target;
        let mut globals = Globals::new(lowered);
        let function = Writer::write(&mut globals, &kernel.entry, &kernel.name)?;
        let (mut naga, uniform_bytes) = (globals.module, globals.uniform_bytes);
        naga.entry_points.push(naga::EntryPoint {
            name: kernel.name.to_string(),
            stage: naga::ShaderStage::Compute,
            early_depth_test: None,
            workgroup_size: lowered.group,
            workgroup_size_overrides: None,
            function,
            mesh_info: None,
            task_payload: None,
            incoming_ray_payload: None,
        });
        let device = kernel.capabilities;
        let mut capabilities = Capabilities::empty();
        capabilities.set(Capabilities::SHADER_INT64, device.int64);
        capabilities.set(Capabilities::FLOAT64, device.float64);
        capabilities.set(Capabilities::SHADER_INT64_ATOMIC_ALL_OPS, device.atomic_int64);
        capabilities.set(Capabilities::SHADER_FLOAT32_ATOMIC, device.atomic_float32);
        Ok(Module { naga, uniform_bytes, capabilities })
    }

    pub(crate) fn wgsl(&self) -> Result<String> {
        let text = wgsl::write_string(&self.naga, &self.validate()?, wgsl::WriterFlags::empty());
        Ok(with_exponents(&text.map_err(Diagnostic::internal)?))
    }

    pub(crate) fn spirv(&self) -> Result<Vec<u32>> {
        // No browser takes it, and the writer would be a large part of the download.
        if cfg!(target_arch = "wasm32") {
            let message = "SPIR-V is written only by the `ndlab` command";
            return Err(Diagnostic::error(Code::Unsupported, Span::NONE, message));
        }
        spirv::write(&self.naga, &self.validate()?)
    }

    fn validate(&self) -> Result<ModuleInfo> {
        // A browser validates the WGSL itself, so there naga only works out the types that its writer needs.
        let checks = if cfg!(target_arch = "wasm32") { ValidationFlags::empty() } else { ValidationFlags::all() };
        let validated = Validator::new(checks, self.capabilities).validate(&self.naga);
        // The details would add to the site's download, and the command gives them for the same program.
        validated.map_err(|error| match cfg!(target_arch = "wasm32") {
            true => Diagnostic::internal(format!("naga refused the shader: {}", error.as_inner())),
            false => Diagnostic::internal(format!("naga refused the shader: {:?}", error.as_inner())),
        })
    }
}

/// naga writes `1e30` out in 31 digits, which Safari refuses.
fn with_exponents(wgsl: &str) -> String {
    let (mut text, mut copied, mut start) = (String::new(), 0, 0);
    for (end, byte) in wgsl.bytes().enumerate() {
        if byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'.' || !byte.is_ascii() {
            continue;
        }
        if end - start > 15
            && let Some(Ok(number)) = wgsl[start..end].strip_suffix('f').map(str::parse::<f32>)
        {
            text += &format!("{}{number:e}f", &wgsl[copied..start]);
            copied = end;
        }
        start = end + 1;
    }
    text + &wgsl[copied..]
}
