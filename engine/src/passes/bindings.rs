//! Gives each allocation of a launch a storage buffer. Views of one allocation share it, and when there are more
//! allocations than the device binds, the smallest share one too.

use super::request::{Profile, Refusal, Request, View};
use crate::ir::*;
use crate::sorting::Arrange;
use crate::source::{Code, Diagnostic, Span, limits};

/// Packed allocations start at multiples of the largest element.
const PIECE_ALIGNMENT: u64 = 16;

/// Where an argument's allocation lies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub binding: usize,
    pub offset: u64,
}

/// One allocation of a buffer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    /// The first argument that is a view of it.
    pub argument: usize,
    pub offset: u64,
    pub bytes: u64,
    pub written: bool,
}

/// What a shader must know of one array argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub binding: usize,
    /// The first argument that is a view of the same allocation.
    pub allocation: usize,
    pub at_start: bool,
}

pub(crate) struct Layout {
    /// The allocations in each of the first buffers. Those that the passes add come after them.
    pub buffers: Vec<Vec<Piece>>,
    /// For each argument that the kernel reads or writes.
    pub slots: Vec<Option<Slot>>,
    pub(super) places: Vec<Option<Place>>,
}

/// `reserved` buffers are kept for the passes' own use.
pub(super) fn lay_out(
    kernel: &Kernel,
    effects: &Effects,
    request: &Request,
    profile: &Profile,
    reserved: usize,
) -> Result<Layout, Refusal> {
    let mut pieces: Vec<Piece> = vec![];
    let mut owners = vec![None; request.arguments.len()];
    for (argument, actual) in request.arguments.iter().enumerate() {
        let Some(view) = actual.view() else { continue };
        check_size(kernel, argument, view)?;
        let usage = effects.on_argument(kernel, argument);
        if !usage.is_used() {
            continue;
        }
        check_alignment(kernel, argument, view)?;
        let same = |piece: &Piece| {
            request.arguments[piece.argument].view().is_some_and(|other| other.allocation == view.allocation)
        };
        let index = pieces.iter().position(same).unwrap_or_else(|| {
            pieces.push(Piece { argument, offset: 0, bytes: view.allocation_bytes as u64, written: false });
            pieces.len() - 1
        });
        pieces[index].written |= usage.writes();
        owners[argument] = Some(pieces[index].argument);
    }
    let buffers = pack(pieces, profile.storage_buffers.saturating_sub(reserved).max(1));
    buffers.iter().try_for_each(|pieces| check_fit(kernel, pieces, profile))?;
    let slot = |owner: usize| {
        let found = |(binding, pieces): (usize, &Vec<Piece>)| {
            Some(Slot { binding, offset: pieces.iter().find(|piece| piece.argument == owner)?.offset })
        };
        buffers.iter().enumerate().find_map(found)
    };
    let slots: Vec<Option<Slot>> = owners.iter().map(|owner| slot((*owner)?)).collect();
    let place = |argument: usize| {
        let (slot, view) = (slots[argument]?, request.arguments[argument].view()?);
        Some(Place {
            binding: slot.binding,
            allocation: owners[argument]?,
            at_start: slot.offset == 0 && view.offset == 0,
        })
    };
    Ok(Layout { places: (0..slots.len()).map(place).collect(), buffers, slots })
}

fn pack(mut pieces: Vec<Piece>, buffers: usize) -> Vec<Vec<Piece>> {
    let mut packed = vec![];
    if pieces.len() > buffers {
        pieces.arrange_by_key(|piece| std::cmp::Reverse(piece.bytes));
        packed = pieces.split_off(buffers - 1);
        let mut end = 0;
        for piece in &mut packed {
            piece.offset = end;
            end += piece.bytes.max(1).next_multiple_of(PIECE_ALIGNMENT);
        }
    }
    pieces.into_iter().map(|piece| vec![piece]).chain((!packed.is_empty()).then_some(packed)).collect()
}

/// The size of a buffer that holds `pieces`.
pub(crate) fn buffer_bytes(pieces: &[Piece]) -> u64 {
    pieces.last().map_or(0, |last| (last.offset + last.bytes.max(1)).next_multiple_of(PIECE_ALIGNMENT))
}

fn check_size(kernel: &Kernel, argument: usize, view: &View) -> Result<(), Refusal> {
    if view.shape.iter().all(|&extent| extent as u64 <= limits::KERNEL_EXTENT) {
        return Ok(());
    }
    let message =
        format!("`{}` has an axis of more than {} elements", kernel.parameters[argument].name, limits::KERNEL_EXTENT);
    Err(Diagnostic::error(Code::Limit, Span::NONE, message).help("launch once for each part of it").into())
}

fn check_alignment(kernel: &Kernel, argument: usize, view: &View) -> Result<(), Refusal> {
    let mut widest = 1;
    walk(&kernel.entry.body, &mut |statement| {
        if let Some(access) =
            statement.action.access().filter(|access| kernel.memories[access.memory].space == Space::Global(argument))
        {
            widest = widest.max(access.dtype.size());
        }
    });
    let steps_whole_elements =
        |(&extent, stride): (&usize, &isize)| extent <= 1 || stride.unsigned_abs().is_multiple_of(view.element_bytes);
    if view.offset.is_multiple_of(widest) && view.shape.iter().zip(view.strides).all(steps_whole_elements) {
        return Ok(());
    }
    let message = format!(
        "the elements of `{}` are not aligned to their size, which a GPU needs",
        kernel.parameters[argument].name
    );
    Err(Refusal::Exceeds(Diagnostic::error(Code::Unsupported, Span::NONE, message).help("pass a copy of the array")))
}

fn check_fit(kernel: &Kernel, pieces: &[Piece], profile: &Profile) -> Result<(), Refusal> {
    // Cells are numbered in 32 bits, so a binding never helps past that.
    let most = profile.binding_bytes.min(limits::KERNEL_EXTENT);
    let bytes = pieces.last().map_or(0, |last| last.offset + last.bytes);
    if bytes <= most {
        return Ok(());
    }
    let names: Vec<String> =
        pieces.iter().map(|piece| format!("`{}`", kernel.parameters[piece.argument].name)).collect();
    let verb = if pieces.len() == 1 { "takes" } else { "must share one buffer, and take" };
    let message = format!(
        "{} {verb} {bytes} bytes, but this device gives a kernel at most {most} in one piece",
        names.join(", ")
    );
    let error = Diagnostic::error(Code::Limit, Span::NONE, message)
        .help("split the data into smaller arrays, or use a smaller dtype");
    Err(Refusal::Exceeds(error))
}

impl Layout {
    /// Whether each buffer serves one argument, and so has cells of that argument's size.
    pub(super) fn is_unshared(&self) -> bool {
        self.slots.iter().flatten().count() == self.buffers.len()
    }
}
