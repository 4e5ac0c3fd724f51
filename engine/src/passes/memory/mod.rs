//! Turns the kernel's memories into buffers and arrays of one cell type each, and its accesses into whole cells.

mod atomics;
mod cells;
mod deferred;
mod words;

use std::rc::Rc;

pub(super) use self::deferred::{Deferred, LOG_BYTES, LOG_ENTRIES, logged_per_item};
use super::bindings::Place;
use super::request::Refusal;
use super::uniforms::{Origin, Parameters};
use crate::ir::*;
use crate::scalar::{BinaryOp, DType};

/// The cell of `memory` with this number.
pub(super) fn cell(memory: MemoryId, name: &str, dtype: DType, base: Value) -> Access {
    Access { memory, name: name.into(), dtype, base, axes: vec![] }
}

/// The buffers that the pass has added after the arguments' own, in this order.
pub(super) struct Added {
    pub constants: Option<Rc<[u8]>>,
    pub deferred: Option<Deferred>,
}

/// Where one of the kernel's own memories went.
#[derive(Clone, Copy)]
struct Home {
    memory: MemoryId,
    start: Start,
}

#[derive(Clone, Copy)]
enum Start {
    Bytes(usize),
    /// Where the launch puts this argument.
    Argument(usize),
}

pub(super) fn lower_memory(
    kernel: &mut Kernel,
    places: &[Option<Place>],
    capabilities: Capabilities,
    parameters: &mut Parameters,
) -> Result<Added, Refusal> {
    let old = std::mem::take(&mut kernel.memories);
    let (homes, constants) = rehouse(&old, kernel, places, capabilities, parameters);
    let mut deferred = Deferred::plan(kernel, &old, &homes, places, parameters)?;
    let memories = &kernel.memories;
    rewrite(&mut kernel.entry, &mut |state, mut action| {
        let builder = &mut state.builder;
        if matches!(action, Action::Sync(Sync::Fence)) && !capabilities.fence {
            return;
        }
        let Some((home, access)) = action.access_mut().and_then(|access| Some((homes[access.memory]?, access))) else {
            return builder.push(action);
        };
        let unit = access.dtype.size();
        let start = match home.start {
            Start::Bytes(bytes) => builder.constant((bytes / unit) as i32),
            Start::Argument(argument) => {
                let name = format!("{}_offset", parameters.list[argument].name);
                parameters.uniform(builder, &name, DType::Int32, Origin::Offset { argument, unit })
            }
        };
        let index = builder.binary(BinaryOp::Add, start, access.base);
        let element = words::Element { id: home.memory, memory: &memories[home.memory], dtype: access.dtype, index };
        let (value, result) = match action {
            Action::Store(_, value) => return element.store(builder, value),
            Action::Let(value, Op::Atomic { op, operand, expected, .. }) => {
                if let Some(deferred) = deferred.as_mut().filter(|deferred| deferred.covers(value)) {
                    return deferred.record(builder, value, &element, op, operand);
                }
                (value, atomics::update(builder, &element, op, operand, expected, capabilities))
            }
            Action::Let(value, _) => (value, element.load(builder)),
            _ => return,
        };
        state.replace(value, result);
    });
    Ok(Added { constants, deferred: deferred.filter(Deferred::has_log) })
}

type Homes = Table<Memory, Option<Home>>;

/// Makes the new memories. Gives each old one's home, and the contents of the buffer of constants.
fn rehouse(
    old: &Arena<Memory>,
    kernel: &mut Kernel,
    places: &[Option<Place>],
    capabilities: Capabilities,
    parameters: &mut Parameters,
) -> (Homes, Option<Rc<[u8]>>) {
    let mut homes = old.map(|_| None);
    let place = |memory: &Memory| if let Space::Global(argument) = memory.space { places[argument] } else { None };
    let members = |belongs: &dyn Fn(&Memory) -> bool| {
        old.iter().filter(|(_, memory)| belongs(memory)).map(|(id, _)| id).collect::<Vec<_>>()
    };
    let cell_type = |members: &[MemoryId]| cells::cell_type(&kernel.entry, old, members, capabilities);
    for binding in 0..places.iter().flatten().map(|place| place.binding + 1).max().unwrap_or(0) {
        let members = members(&|memory| place(memory).is_some_and(|place| place.binding == binding));
        let name = members.iter().take(3).map(|&id| &*old[id].name).collect::<Vec<_>>().join("_and_");
        let memory = kernel.memories.push(parameters.buffer(name.into(), cell_type(&members).unwrap_or(DType::UInt32)));
        for id in members {
            if let (Space::Global(argument), Some(place)) = (&old[id].space, place(&old[id])) {
                homes[id] = Some(Home {
                    memory,
                    start: if place.at_start { Start::Bytes(0) } else { Start::Argument(*argument) },
                });
            }
        }
    }
    let constant_members = members(&|memory| matches!(memory.space, Space::Constant(_)));
    let constants = cell_type(&constant_members).map(|dtype| {
        let memory = kernel.memories.push(parameters.buffer("constants".into(), dtype));
        let mut contents = vec![];
        for id in constant_members {
            if let Space::Constant(bytes) = &old[id].space {
                homes[id] = Some(Home { memory, start: Start::Bytes(contents.len()) });
                contents.extend_from_slice(bytes);
                contents.resize(contents.len().max(1).next_multiple_of(16), 0);
            }
        }
        contents.into()
    });
    for id in members(&|memory| matches!(memory.space, Space::Local | Space::Private)) {
        if let Some(dtype) = cell_type(&[id]) {
            let cells = old[id].bytes().div_ceil(dtype.size() as u64).clamp(1, u32::MAX.into()) as u32;
            let memory = kernel.memories.push(Memory { dtype, shape: vec![cells], ..old[id].clone() });
            homes[id] = Some(Home { memory, start: Start::Bytes(0) });
        }
    }
    (homes, constants)
}
