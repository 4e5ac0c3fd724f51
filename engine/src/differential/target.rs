//! Runs a launch's plan as a GPU would, but on the simulator.

use std::rc::Rc;

use crate::array::{Array, MemoryKind, Storage};
use crate::compile::{Actual, Compiler, Contents, Profile, Refusal, Request, STATUS_HEADER_BYTES, read_status};
use crate::device::{Argument, Grid};
use crate::ir::Kernel;
use crate::scalar::Scalar;
use crate::sim;
use crate::source::{Code, Result};

/// Gives the groups that the first dispatch has. `seed` chooses among the ways to dispatch.
pub(super) fn run(
    kernel: &Rc<Kernel>,
    profile: Profile,
    grid: Grid,
    arguments: &[Argument],
    seed: u64,
) -> Result<[u32; 3]> {
    let actuals: Vec<Actual> = arguments.iter().map(Actual::from).collect();
    // Every fourth launch is cut into single groups.
    let dispatch_items = if seed.is_multiple_of(4) { 1 } else { u64::MAX };
    let merge_down_to = (seed % 4 > 1).then_some(1);
    let (global, local) = (grid.global(), grid.local_or_divisor());
    let request = Request { global, local, local_is_free: false, dispatch_items, merge_down_to, arguments: &actuals };
    let plan = Compiler::new(kernel.clone(), profile).plan(&request);
    let plan = plan.map_err(|(Refusal::Exceeds(error) | Refusal::Failed(error))| error)?;
    let wgsl = plan.dispatches[0].shader.wgsl()?;
    if let Some(folder) = std::env::var_os("NDLAB_WGSL").filter(|_| profile == Profile::PORTABLE) {
        std::fs::write(std::path::Path::new(&folder).join(format!("{seed}.wgsl")), wgsl).unwrap();
    }

    let storage = |argument: usize| arguments[argument].as_array().unwrap().storage();
    let pieces = |contents: &Contents| match contents {
        Contents::Allocation(argument) => vec![(storage(*argument), 0)],
        Contents::Packed { pieces, .. } => pieces.iter().map(|it| (storage(it.argument), it.offset as usize)).collect(),
        Contents::Constant(_) | Contents::Status | Contents::Scratch { .. } => vec![],
    };
    let buffer = |contents: &Contents| {
        let mut bytes = match contents {
            Contents::Allocation(argument) => vec![0; storage(*argument).len().next_multiple_of(16)],
            Contents::Packed { bytes, .. } | Contents::Scratch { bytes } => vec![0; *bytes as usize],
            Contents::Constant(bytes) => bytes.to_vec(),
            Contents::Status => vec![0; STATUS_HEADER_BYTES],
        };
        for (piece, offset) in pieces(contents) {
            bytes[offset..][..piece.len()].copy_from_slice(&piece.read().unwrap());
        }
        Storage::from_bytes(&bytes, MemoryKind::Plain).unwrap()
    };
    let buffers: Vec<Storage> = plan.bindings.iter().map(|binding| buffer(&binding.contents)).collect();

    for dispatch in &plan.dispatches {
        let (lowered, mut words) = (&dispatch.shader.lowered, vec![]);
        plan.uniforms(dispatch, &actuals, 0, &mut words);
        let (arrays, uniforms) = lowered.target.parameters.split_at(buffers.len());
        let arrays = arrays.iter().zip(&buffers).map(|(array, buffer)| {
            Argument::Array(Array::over(buffer.clone(), array.dtype, &[buffer.len() / array.dtype.size()]).unwrap())
        });
        let uniforms =
            uniforms.iter().zip(words).map(|(it, word)| Argument::Scalar(Scalar::from_bits(it.dtype, word.into())));
        let grid = Grid::of_groups(&dispatch.groups.map(u64::from), &lowered.group.map(u64::from))?;
        let report = sim::run(&lowered.target, grid, &arrays.chain(uniforms).collect::<Vec<_>>())?;
        if let Some(divergence) = report.diagnostics.into_iter().find(|found| found.code == Code::BarrierDivergence) {
            return Err(divergence);
        }
    }

    for (binding, buffer) in plan.bindings.iter().zip(&buffers) {
        let bytes = buffer.read().unwrap();
        for (piece, offset) in pieces(&binding.contents) {
            piece.write().unwrap().copy_from_slice(&bytes[offset..][..piece.len()]);
        }
        if matches!(binding.contents, Contents::Status)
            && let Some((_, fault)) = read_status(&bytemuck::pod_collect_to_vec(&bytes), &|_| Some(&plan)).fault
        {
            return Err(fault);
        }
    }
    Ok(plan.dispatches[0].groups)
}
