//! A part of a memory as a grid of cells. Pointing at one names it, and a click traces it.

use leptos::prelude::*;
use ndlab::session::{Element, MemorySpace, MemorySummary, Patch, Use};

use super::recorded::class_of;
use crate::browser::number_in;
use crate::state::playground;
use crate::widgets::{Drawing, Point, point_of};
use crate::wording::{joined, rounded};

/// Pixels for one character of a value, and for a row of values.
const CHARACTER: f64 = 6.7;
const ROW: f64 = 19.0;

/// Values are written in the cells of a patch up to this size, if they fit.
const MOST_LABELLED: usize = 512;
/// A patch this narrow keeps its values when they do not fit, and scrolls.
const SCROLLED_COLUMNS: usize = 8;
const LARGEST_SQUARE: f64 = 16.0;

fn shortened(value: &str) -> String {
    if value.len() > 6 { number_in(value).map_or_else(|| "…".to_owned(), rounded) } else { value.to_owned() }
}

/// `room` is the width that the grid may take.
pub fn patch_view(patch: &Patch, memory: &MemorySummary, room: f64, picked: Option<Element>) -> AnyView {
    let playground = playground();
    let (columns, rows) = (patch.columns as usize, patch.uses.len().div_ceil(patch.columns as usize));
    let label_of_row = |row: usize| {
        let number = patch.element(row * columns).number;
        if memory.shape.len() < 2 { number } else { number / patch.width }.to_string()
    };
    let margin = label_of_row(rows.saturating_sub(1)).len() as f64 * CHARACTER + 6.0;
    let values = patch.values.iter().take_while(|_| patch.values.len() <= MOST_LABELLED);
    let mut labels: Vec<String> = values.map(|value| shortened(value)).collect();
    let widest = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0).max(3) as f64 * CHARACTER + 4.0;
    let fitting = (room - margin) / columns as f64;
    let size = if !labels.is_empty() && (widest <= fitting || columns <= SCROLLED_COLUMNS) {
        (fitting.min(44.0).max(widest).floor(), ROW)
    } else {
        labels.clear();
        let side = fitting.floor().clamp(2.0, LARGEST_SQUARE);
        (side, side)
    };
    let corner = |cell: usize| (margin + (cell % columns) as f64 * size.0, 1.0 + (cell / columns) as f64 * size.1);
    let inner = if size.0 > 3.0 { (size.0 - 1.0, size.1 - 1.0) } else { size };

    let mut drawing = Drawing::default();
    for (cell, &kind) in patch.uses.iter().enumerate() {
        let is_blank = patch.values.get(cell).is_some_and(String::is_empty);
        if let Some(label) = labels.get_mut(cell).filter(|_| is_blank && matches!(kind, Use::Read | Use::ReadWrite)) {
            label.push('?');
        }
        if kind <= Use::Other {
            drawing.rectangle(
                if is_blank && kind == Use::None { "unwritten" } else { class_of(kind) },
                corner(cell),
                inner,
            );
        }
    }
    // Over the others, and large enough to be seen.
    for (cell, &kind) in patch.uses.iter().enumerate().filter(|(_, kind)| **kind > Use::Other) {
        drawing.rectangle(class_of(kind), corner(cell), if size.0 < 4.0 { (4.0, 4.0) } else { inner });
    }
    for (cell, label) in labels.iter().enumerate().filter(|(_, label)| !label.is_empty()) {
        let (x, y) = corner(cell);
        drawing.text("value", (x + inner.0 / 2.0, y + inner.1 / 2.0), label);
    }
    for row in (0..rows).step_by(((ROW - 3.0) / size.1).ceil().max(1.0) as usize) {
        drawing.text("end", (margin - 5.0, corner(row * columns).1 + size.1.max(10.0) / 2.0), label_of_row(row));
    }
    if let Some(cell) = picked.and_then(|element| patch.cell(element)) {
        drawing.rectangle("picked", corner(cell), inner);
    }
    let grid = drawing
        .view(format!("Cells of {}", memory.name), (corner(columns - 1).0 + size.0, corner(rows * columns).1 + 4.0));

    let space = match memory.space {
        MemorySpace::Global => "global",
        MemorySpace::Local => "local",
        MemorySpace::Private => "private",
        MemorySpace::Constant => "constant",
    };
    let (name, shown) = (memory.name.clone(), StoredValue::new((patch.clone(), memory.clone())));
    let cell_at = move |(x, y): Point| {
        let (column, row) = ((x - margin) / size.0, (y - 1.0) / size.1);
        let cell = row as usize * columns + column as usize;
        ((0.0..columns as f64).contains(&column) && cell < shown.read_value().0.uses.len()).then_some(cell)
    };
    let pointed = RwSignal::new(None::<usize>);
    let readout = move || {
        let (patch, memory) = &*shown.read_value();
        let cell = pointed.get()?;
        let index = joined(&memory.index_of(patch.element(cell).number), ", ");
        Some(match patch.values.get(cell).map(String::as_str) {
            Some("") => format!("[{index}] is unwritten"),
            Some(value) => format!("[{index}] = {value}"),
            None => format!("[{index}] and its neighbours"),
        })
    };
    let trace = move |event| {
        if let Some(cell) = point_of(&event).and_then(cell_at) {
            let element = shown.read_value().0.element(cell);
            playground.trace_cell(element);
        }
    };
    view! {
        <figure
            class="patch"
            on:mousemove=move |event| pointed.set(point_of(&event).and_then(cell_at))
            on:mouseleave=move |_| pointed.set(None)
            on:click=trace
        >
            <figcaption>
                <span class="mono"><strong>{name}</strong>{readout}</span>
                <span class="tag">{space}</span>
            </figcaption>
            {grid}
        </figure>
    }
    .into_any()
}
