//! Which part of a memory a picture shows.

use super::recording::Cell;
use super::replay::Replay;
use crate::scalar::Scalar;
use crate::sim::insight::{Element, Patch, Use};
use crate::sim::memory::{Home, View};
use crate::sim::program::Program;
use crate::sorting::Arrange;

/// Cells of a patch, at most.
const MOST_CELLS: u64 = 1 << 12;

/// A vector is folded into rows of at least this many elements.
const FOLD: u64 = 8;

/// The least and the greatest of the elements that were touched, and of their places along the last axis.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    elements: [u64; 2],
    columns: [u64; 2],
}

impl Extent {
    pub fn include(extent: &mut Option<Extent>, program: &Program, element: Element) {
        let Some((_, view)) = program.views.iter().nth(element.memory as usize) else { return };
        let (number, column) = (element.number, element.number % last_axis(view));
        let Extent { elements, columns } = extent.get_or_insert(Extent { elements: [number; 2], columns: [column; 2] });
        *elements = [elements[0].min(number), elements[1].max(number)];
        *columns = [columns[0].min(column), columns[1].max(column)];
    }

    fn whole(view: &View) -> Extent {
        Extent { elements: [0, view.size() as u64 - 1], columns: [0, last_axis(view) - 1] }
    }
}

fn last_axis(view: &View) -> u64 {
    view.shape.last().map_or(1, |&extent| extent.max(1) as u64)
}

/// What to do with a part that has too many elements.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Crop,
    Shrink,
}

/// A blank patch for each memory that the group touches, local memory first. A small memory is shown whole.
pub(super) fn patches(replay: &Replay, fit: Fit) -> Vec<Patch> {
    let program = &*replay.recording.program;
    let mut touched: Vec<_> = program.views.iter().zip(&replay.extents).collect();
    touched.arrange_by_key(|((_, view), _)| program.regions[view.region].home != Home::Local);
    let patch = |((memory, view), extent): ((crate::ir::MemoryId, &View), &Option<Extent>)| {
        let is_own = matches!(program.regions[view.region].home, Home::Local | Home::Private);
        let is_small = view.size() as u64 <= if is_own || fit == Fit::Shrink { MOST_CELLS } else { FOLD * FOLD };
        extent.map(|extent| {
            lay_out(memory.index() as u32, view, if is_small { Extent::whole(view) } else { extent }, fit)
        })
    };
    touched.into_iter().filter_map(patch).collect()
}

fn lay_out(memory: u32, view: &View, extent: Extent, fit: Fit) -> Patch {
    let Extent { elements: [first, last], columns: [mut left, mut right] } = extent;
    let (mut width, size) = (last_axis(view), view.size() as u64);
    if view.shape.len() < 2 {
        let square = if fit == Fit::Shrink { (2 * (last - first)).isqrt().next_power_of_two() } else { 0 };
        width = square.max(if fit == Fit::Shrink { 4 * FOLD } else { FOLD }).min(size);
        (left, right) = (0, width - 1);
    }
    let (top, bottom) = (first / width, last / width);
    let (mut rows, mut columns, mut scale) = (bottom - top + 1, right - left + 1, 1);
    if fit == Fit::Crop {
        columns = columns.min((MOST_CELLS / rows).max(MOST_CELLS.isqrt()));
        rows = rows.min(MOST_CELLS / columns);
    }
    while rows.div_ceil(scale) * columns.div_ceil(scale) > MOST_CELLS {
        scale *= 2;
    }
    let (first_row, first_column, columns) = (top, left, columns.div_ceil(scale) as u32);
    let mut patch = Patch { memory, width, first_row, first_column, scale, columns, uses: vec![], values: vec![] };
    let cells = 0..rows.div_ceil(scale) as usize * columns as usize;
    patch.uses = vec![Use::None; cells.take_while(|&cell| patch.element(cell).number < size).count()];
    patch
}

/// Gives a patch the values that its cells have at the replay's position.
pub(super) fn fill(patch: &mut Patch, replay: &Replay, item: u32) {
    let program = &*replay.recording.program;
    let value = |cell: usize| {
        let Cell { memory, region, offset, bytes } = Cell::of(program, patch.element(cell), item)?;
        let contents = replay.bytes(region).get(offset..offset + bytes)?;
        let is_written = replay.position.knowledge.written[region].contains(offset);
        is_written.then(|| Scalar::read(program.views[memory].dtype, contents).to_string())
    };
    if patch.scale == 1 {
        patch.values = (0..patch.uses.len()).map(|cell| value(cell).unwrap_or_default()).collect();
    }
}

pub(super) fn mark(patches: &mut [Patch], element: Element, kind: Use) {
    for patch in patches.iter_mut().filter(|patch| patch.memory == element.memory) {
        if let Some(cell) = patch.cell(element) {
            patch.uses[cell] = patch.uses[cell].and(kind);
        }
    }
}
