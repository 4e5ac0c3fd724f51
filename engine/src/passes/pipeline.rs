//! The order of the passes that make one specialisation.

use std::rc::Rc;

use super::flow::is_collective;
use super::grid::Shape;
use super::memory::{Deferred, LOG_BYTES};
use super::request::{Profile, Refusal};
use super::simplify::{prune, simplify};
use super::status::Site;
use super::uniforms::{Parameters, Uniforms};
use super::variant::{Prepared, Variant};
use super::*;
use crate::ir::*;
use crate::scalar::DType;
use crate::source::{Code, Diagnostic, Span, limits};

/// A kernel in target IR. Its parameters are its buffers, then its uniforms.
pub(crate) struct Lowered {
    pub target: Target,
    pub group: [u32; 3],
    pub uniforms: Uniforms,
    pub sites: Vec<Site>,
    /// Whether its barriers must order global memory too, which costs more.
    pub orders_global: bool,
    /// Whether groups may pass data through plain stores and a fence. Such stores must be atomic to be seen.
    pub fenced: bool,
    /// For each buffer, whether it is bound for writing.
    pub writable: Vec<bool>,
    is_slow_to_make: bool,
}

/// One specialisation.
pub(crate) struct Specialised {
    pub main: Lowered,
    /// Applies deferred atomics after each dispatch of `main`, as one group, on the same buffers.
    pub applier: Option<Lowered>,
    /// The buffers that follow the arguments' own.
    pub extra: Vec<Extra>,
    pub shape: Shape,
}

#[derive(Clone)]
pub(crate) enum Extra {
    Constant(Rc<[u8]>),
    Scratch { bytes: u64 },
    Status,
}

/// `None` if the variant has room for tuning but gains nothing by it, so that the plain one serves.
pub(crate) fn lower(prepared: &Prepared, variant: &Variant, profile: &Profile) -> Result<Option<Specialised>, Refusal> {
    let mut kernel = prepared.kernel.clone();
    let mut parameters = Parameters::new(&kernel);
    let fenced = Effects::of(&kernel).fences;
    specialise::specialise(&mut kernel.entry, &variant.facts, variant.shape.group);
    prune(&mut kernel.entry);
    if profile.narrow {
        narrow::narrow(&mut kernel.entry, &variant.facts);
    }
    specialise::show_rising_steps(&mut kernel.entry, &variant.rising);
    checkpoint(&mut kernel, &parameters)?;
    let added = memory::lower_memory(&mut kernel, &variant.places, profile.capabilities, &mut parameters)?;
    let orders_global = shares_global_memory(&kernel);
    let mut extra: Vec<Extra> = added.constants.map(Extra::Constant).into_iter().collect();
    extra.extend(added.deferred.as_ref().map(|_| Extra::Scratch { bytes: LOG_BYTES }));
    let reports = contains(&kernel.entry.body, &|action| matches!(action, Action::Trap(_) | Action::Print(_)));
    let status = (reports || !variant.burning.is_empty())
        .then(|| kernel.memories.push(parameters.buffer("status".into(), DType::UInt32)));
    if let Some(status) = status {
        fuel::burn_fuel(&mut kernel.entry, &variant.burning, status);
        status::name_work_items(&mut kernel.entry);
        extra.push(Extra::Status);
    }
    let mut shape = variant.shape;
    grid::guard_padding(&mut kernel.entry, &shape);
    let room = variant.room.filter(|_| added.deferred.is_none());
    let (is_large, mut gains) = (room.is_some_and(|room| room.is_large()), room.is_none());
    if let Some(room) = room {
        // Soft float waits for no load, and several copies of it at once run slower than one.
        let is_soft = !profile.capabilities.float64
            && prepared.kernel.memories.iter().any(|(_, memory)| memory.dtype == DType::Float64);
        let [x, y] = if is_soft { [1, 1] } else { coarsen::coarsen(&mut kernel, room, shape.group, profile) };
        shape.merged = [x, y, 1];
        let is_written_out = unroll::unroll_short(&mut kernel.entry);
        gains = [x, y] != [1, 1] || unroll::unroll_strided(&mut kernel, &variant.rising) || is_written_out;
        // Emulated float64 may yet gain, by calls that are not gathered.
        if !gains && (!is_large || profile.capabilities.float64) {
            return Ok(None);
        }
    }
    let sites = status.map_or(vec![], |status| status::lower_reports(&mut kernel.entry, status, &mut parameters));
    grid::unfold_ids(&mut kernel.entry, &shape, &mut parameters);
    simplify(&mut kernel.entry);
    parameters.hoist(&mut kernel.entry);
    checkpoint(&mut kernel, &parameters)?;

    let logged: Vec<_> = added.deferred.iter().flat_map(Deferred::targets).collect();
    let applier = added.deferred.map(|deferred| {
        (Kernel { entry: deferred.applier(&kernel.memories), ..kernel.clone() }, parameters.buffers_only())
    });
    let mut main = Lowered {
        sites,
        orders_global,
        fenced,
        ..finish(kernel, parameters, shape.group, is_large, &logged, profile)?
    };
    if !gains && !main.is_slow_to_make {
        return Ok(None);
    }
    let mut applier = applier
        .map(|(kernel, parameters)| finish(kernel, parameters, [Deferred::APPLIERS, 1, 1], false, &[], profile))
        .transpose()?;
    if let Some(applier) = &mut applier {
        main.writable = main.writable.iter().zip(&applier.writable).map(|(a, b)| *a || *b).collect();
        applier.writable.clone_from(&main.writable);
    }
    Ok(Some(Specialised { main, applier, extra, shape }))
}

/// The passes that leave only what the device does. The buffers `written_later` are bound for writing in any case.
fn finish(
    mut kernel: Kernel,
    parameters: Parameters,
    group: [u32; 3],
    is_large: bool,
    written_later: &[MemoryId],
    profile: &Profile,
) -> Result<Lowered, Refusal> {
    small::widen_small_types(&mut kernel.entry);
    let counted = loops::lower_counted(&mut kernel.entry);
    simplify(&mut kernel.entry);
    quirks::hide_negated_bounds(&mut kernel.entry);
    checkpoint(&mut kernel, &parameters)?;
    numeric::lower(&mut kernel, &profile.capabilities)?;
    simplify(&mut kernel.entry);
    if profile.capabilities.int64 {
        quirks::hide_masks_and_shifts(&mut kernel.entry);
    }
    checkpoint(&mut kernel, &parameters)?;
    let is_slow_to_make = !profile.capabilities.float64 && gather::is_slow_to_make(&kernel.entry);
    let gathers = is_slow_to_make && !is_large;
    structure::reshape(&mut kernel.entry, gathers);
    barriers::converge_barriers(&mut kernel, &counted, written_later);
    checkpoint(&mut kernel, &parameters)?;
    structure::structure(&mut kernel.entry, gathers);
    let uniforms = parameters.finish(&mut kernel);
    check_resources(&kernel, profile)?;
    let effects = Effects::of(&kernel);
    let buffers = kernel.parameters.iter().take_while(|parameter| parameter.rank.is_some()).count();
    let writable = (0..buffers).map(|buffer| effects.on_argument(&kernel, buffer).writes()).collect();
    let target = verify_target(kernel, profile.capabilities)?;
    Ok(Lowered {
        target,
        group,
        uniforms,
        sites: vec![],
        orders_global: true,
        fenced: false,
        writable,
        is_slow_to_make,
    })
}

/// Verifies the IR between passes, in tests and debug builds.
fn checkpoint(kernel: &mut Kernel, parameters: &Parameters) -> Result<(), Refusal> {
    kernel.parameters.clone_from(&parameters.list);
    if cfg!(any(test, debug_assertions)) {
        verify(kernel)?;
    }
    Ok(())
}

/// Whether work-items could pass data through a buffer: it is written, and accessed twice or on both sides of a barrier.
fn shares_global_memory(kernel: &Kernel) -> bool {
    let mut accesses = kernel.memories.map(|_| 0);
    let mut count =
        |statement: &Statement| statement.action.access().into_iter().for_each(|access| accesses[access.memory] += 1);
    walk(&kernel.entry.body, &mut |statement| {
        count(statement);
        if matches!(statement.action, Action::Loop { .. } | Action::For { .. }) && is_collective(&statement.action) {
            statement.action.blocks().for_each(|inner| walk(inner, &mut count));
        }
    });
    let effects = Effects::of(kernel);
    kernel.memories.iter().any(|(id, memory)| {
        matches!(memory.space, Space::Global(_)) && effects.memories[id].writes() && accesses[id] > 1
    })
}

fn check_resources(kernel: &Kernel, profile: &Profile) -> Result<(), Refusal> {
    let exceeds = |span: Span, message: String, help: &str| {
        Err(Refusal::Exceeds(Diagnostic::error(Code::Limit, span, message).help(help)))
    };
    let votes = contains(&kernel.entry.body, &|action| matches!(action, Action::Let(_, Op::GroupCount(_))));
    let budgets = [
        (Space::Local, "local memory for each group", profile.local_bytes, 16 * u64::from(votes), 16),
        (Space::Private, "private arrays for each work-item", limits::GPU_PRIVATE_BYTES, 0, 4),
    ];
    for (space, what, most, reserved, granule) in budgets {
        let arrays = || kernel.memories.iter().map(|(_, memory)| memory).filter(|memory| memory.space == space);
        let bytes = arrays().map(|memory| memory.bytes().next_multiple_of(granule)).fold(reserved, u64::saturating_add);
        if bytes > most {
            let span = arrays().max_by_key(|memory| memory.bytes()).map_or(kernel.span, |memory| memory.span);
            return exceeds(
                span,
                format!("the kernel needs {bytes} bytes of {what}, but this device has {most}"),
                "use smaller arrays, or a smaller dtype",
            );
        }
    }
    if exits::nesting(&kernel.entry.body) > limits::SHADER_NESTING {
        let message = format!(
            "the kernel's blocks nest more than {} deep, which a GPU's compiler refuses",
            limits::SHADER_NESTING
        );
        return exceeds(
            kernel.span,
            message,
            "combine conditions with `and`, or leave early with `return` or `continue`",
        );
    }
    Ok(())
}
