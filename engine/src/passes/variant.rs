//! Decides which specialisation of a kernel a launch needs.

use super::bindings::{Layout, Place, lay_out};
use super::coarsen::Room;
use super::grid::Shape;
use super::memory::{LOG_ENTRIES, logged_per_item};
use super::ranges::{self, Fact, Interval};
use super::request::{Profile, Refusal, Request, launch_constant};
use super::{bounds, fuel, loops, simplify};
use crate::ir::*;
use crate::scalar::{DType, Scalar};
use crate::source::{Code, Diagnostic};

/// A kernel after the passes that need no launch.
pub(crate) struct Prepared {
    pub(super) kernel: Kernel,
    effects: Effects,
}

/// Everything about a launch that its shader depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub(super) shape: Shape,
    pub(super) room: Option<Room>,
    pub(super) facts: Table<ValueInfo, Fact>,
    pub(super) rising: Vec<Label>,
    pub(super) burning: Vec<Label>,
    pub(super) places: Vec<Option<Place>>,
}

pub(crate) struct Choice {
    pub variant: Variant,
    pub layout: Layout,
    /// The most work-items in one dispatch.
    pub dispatch_items: u64,
}

impl Prepared {
    pub(crate) fn new(kernel: &Kernel) -> Result<Prepared, Refusal> {
        verify(kernel)?;
        if let Some(span) = Effects::of(kernel).needs_simulator {
            let error = Diagnostic::error(
                Code::Unsupported,
                span,
                "warp operations and grid-wide sync run only on the simulator",
            );
            return Err(Refusal::Exceeds(
                error.help("choose a `sim` device, or exchange values through local memory and a barrier"),
            ));
        }
        let mut kernel = kernel.clone();
        bounds::expose_checks(&mut kernel.entry);
        simplify::simplify(&mut kernel.entry);
        loops::inline_continuing(&mut kernel.entry);
        // Conditions that became selects in the first round fold further in the second.
        simplify::simplify(&mut kernel.entry);
        Ok(Prepared { effects: Effects::of(&kernel), kernel })
    }

    pub(crate) fn choose(&self, request: &Request, profile: &Profile) -> Result<Choice, Refusal> {
        let Prepared { kernel, effects } = self;
        let mut shape = Shape::new(request, effects.observes_group, profile, request.dispatch_items);
        let ranges = ranges::analyse(&kernel.entry, &|input, dtype| input_range(input, dtype, request, &shape));
        let burning = fuel::burning_loops(&kernel.entry.body, &ranges.turns);
        let logged = logged_per_item(&kernel.entry.body, &ranges.turns);
        let has_constants = kernel.memories.iter().any(|(_, memory)| matches!(memory.space, Space::Constant(_)));
        // Whether a shader needs the status buffer is known only once it is made.
        let reserved = 1 + usize::from(has_constants) + usize::from(logged > 0);
        let layout = lay_out(kernel, effects, request, profile, reserved)?;
        let mut dispatch_items = request.dispatch_items;
        if logged > 0 && !(profile.capabilities.atomic_int64 && layout.is_unshared()) {
            dispatch_items = dispatch_items.min(LOG_ENTRIES / logged);
            shape = Shape::new(request, effects.observes_group, profile, dispatch_items);
        }
        // Groups that talk to each other, or that may never end, stay as they are.
        let room = Room::of(request, &shape).filter(|_| !effects.fences && burning.is_empty());
        // A plain shader keeps the program's own conditions, so that it serves any size and reads as the source does.
        let facts = ranges.facts.map(|&fact| Fact { answer: fact.answer.filter(|_| room.is_some()), ..fact });
        let variant = Variant { shape, room, facts, rising: ranges.rising, burning, places: layout.places.clone() };
        Ok(Choice { variant, layout, dispatch_items })
    }
}

fn input_range(input: Input, dtype: DType, request: &Request, shape: &Shape) -> Interval {
    let below = |size: u32| Interval::new(0, i128::from(size) - 1);
    match input {
        Input::Grid(GridValue::GlobalId, axis) => below(request.global[axis]),
        Input::Grid(GridValue::LocalId, axis) => below(shape.group[axis]),
        Input::Grid(GridValue::GroupId, axis) => below(shape.counts(request.global)[axis]),
        _ => launch_constant(input, request.global, shape.group, request.arguments)
            .and_then(|bits| Scalar::from_bits(dtype, bits).to_integer())
            .map_or(Interval::of(dtype), Interval::exactly),
    }
}
