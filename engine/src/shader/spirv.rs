//! SPIR-V in which float operations stay as they are written. naga has no way to ask for that.

use naga::back::spv;
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::ModuleInfo;

use crate::source::{Diagnostic, Result};

const HEADER_WORDS: usize = 5;
const OP_EXT_INST: u32 = 12;
const OP_DECORATE: u32 = 71;
/// `OpFConvert`, `OpFAdd`, `OpFSub` and `OpFMul`. Division is inexact anyway, and `1 / sqrt(x)` should stay one step.
const EXACT_OPS: [u32; 4] = [115, 129, 131, 133];
const GLSL_FMA: u32 = 50;
const NO_CONTRACTION: u32 = 42;

pub(super) fn write(module: &naga::Module, info: &ModuleInfo) -> Result<Vec<u32>> {
    let options = spv::Options {
        // The passes have guarded every index and every loop, and they write local memory before they read it.
        bounds_check_policies: BoundsCheckPolicies { index: BoundsCheckPolicy::Restrict, ..Default::default() },
        force_loop_bounding: false,
        zero_initialize_workgroup_memory: spv::ZeroInitializeWorkgroupMemoryMode::None,
        ..spv::Options::default()
    };
    let mut words = spv::write_vec(module, info, &options, None).map_err(Diagnostic::internal)?;
    let (mut at, mut annotations, mut decorations) = (HEADER_WORDS, None, vec![]);
    while let Some(&first) = words.get(at) {
        let (length, opcode) = (first as usize >> 16, first & 0xffff);
        if opcode == OP_DECORATE {
            annotations.get_or_insert(at);
        } else if EXACT_OPS.contains(&opcode) || (opcode == OP_EXT_INST && words[at + 4] == GLSL_FMA) {
            decorations.extend([3 << 16 | OP_DECORATE, words[at + 2], NO_CONTRACTION]);
        }
        at += length.max(1);
    }
    let annotations = annotations.ok_or_else(|| Diagnostic::internal("the SPIR-V has no bindings"))?;
    words.splice(annotations..annotations, decorations);
    Ok(words)
}
