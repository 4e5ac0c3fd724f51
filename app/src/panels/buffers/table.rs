//! An array as a table. Only the visible cells exist.

use std::ops::Range;

use leptos::html::{Div, Input};
use leptos::prelude::*;
use ndlab::session::{Cell, Event, Region, Request, Window};
use web_sys::{KeyboardEvent, MouseEvent, WheelEvent};

use super::cell_bar::CellBar;
use super::refusal;
use super::scrolling::Axis;
use super::subject::Subject;
use crate::state::{Answer, watch};
use crate::widgets::{aria, measure, pointer_in};
use crate::wording::rounded;

const CELL_HEIGHT: f64 = 25.0;
const CHARACTER_WIDTH: f64 = 7.3;
const CELL_PADDING: f64 = 17.0;

/// Row lengths for a vector, of which the longest that fits is used.
const WRAPS: [u64; 7] = [32, 16, 10, 8, 5, 4, 2];

const SELECTED_ID: &str = "selected-cell";

#[derive(Clone, Copy, PartialEq)]
struct Geometry {
    wrap: u64,
    rows: Axis,
    columns: Axis,
}

impl Geometry {
    fn new(subject: Subject, width: f64, height: f64) -> Self {
        let width_of = |characters: usize| (characters as f64 * CHARACTER_WIDTH + CELL_PADDING).ceil();
        let shape = subject.shape();
        let digits = |size: Option<&u64>| size.map_or(1, |size| size.saturating_sub(1).to_string().len());
        let heading_size = width_of(digits(shape.get(subject.leading_axes())).max(2));
        let mut cell_size = width_of(characters_in(&subject.dtype()));
        let wrap = WRAPS.into_iter().find(|wrap| heading_size + *wrap as f64 * cell_size <= width).unwrap_or(1);
        if subject.is_vector() {
            cell_size = cell_size.max(((width - heading_size) / wrap as f64).floor());
        } else {
            cell_size = cell_size.max(width_of(digits(shape.last())));
        }
        let (rows, columns) = subject.extent(wrap);
        Self {
            wrap,
            rows: Axis { cells: rows, cell_size: CELL_HEIGHT, heading_size: CELL_HEIGHT, viewport: height },
            columns: Axis { cells: columns, cell_size, heading_size, viewport: width },
        }
    }
}

/// The room that a cell of this type gets.
fn characters_in(dtype: &str) -> usize {
    match dtype {
        "int8" | "uint8" => 4,
        "bool" | "int16" | "uint16" => 6,
        "complex64" | "complex128" => 24,
        _ => 9,
    }
}

/// The exact text if it fits; the bar below the table always has that.
fn fitted(cell: &Cell, dtype: &str) -> String {
    if cell.text.len() <= characters_in(dtype) || dtype.starts_with("complex") {
        cell.text.clone()
    } else {
        rounded(cell.value)
    }
}

fn cell_at(window: &Window, row: u64, column: u64) -> Option<&Cell> {
    let region = window.region;
    let column = column.checked_sub(region.column).filter(|column| *column < region.columns)?;
    window.cells.get(usize::try_from(row.checked_sub(region.row)? * region.columns + column).ok()?)
}

/// The signals of one table. Pairs are (rows, columns).
#[derive(Clone, Copy)]
struct Sheet {
    subject: Subject,
    element: NodeRef<Div>,
    geometry: Memo<Geometry>,
    offset: RwSignal<(f64, f64)>,
}

impl Sheet {
    fn scroll_to(self, (down, across): (f64, f64)) {
        let Geometry { rows, columns, .. } = self.geometry.get_untracked();
        let (down, across) = (rows.limited(down), columns.limited(across));
        self.offset.set((down, across));
        if let Some(element) = self.element.get_untracked() {
            element.scroll_to_with_x_and_y(columns.scroll_position(across), rows.scroll_position(down));
        }
    }

    fn scrolled(self) {
        let Some(element) = self.element.get_untracked() else { return };
        let (Geometry { rows, columns, .. }, (down, across)) = (self.geometry.get(), self.offset.get());
        let down = rows.after_scroll(down, element.scroll_top().into());
        self.offset.set((down, columns.after_scroll(across, element.scroll_left().into())));
    }

    /// In a compressed table the browser's own wheel step would skip rows.
    fn wheel(self, event: &WheelEvent) {
        let (Geometry { rows, columns, .. }, (down, across)) = (self.geometry.get(), self.offset.get());
        if (rows.is_compressed() || columns.is_compressed()) && !event.ctrl_key() {
            event.prevent_default();
            let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { CELL_HEIGHT };
            self.scroll_to((down + event.delta_y() * unit, across + event.delta_x() * unit));
        }
    }

    fn select(self, row: u64, column: u64) {
        let Geometry { wrap, rows, columns } = self.geometry.get();
        let index = self.subject.index_at(wrap, row.min(rows.cells - 1), column.min(columns.cells - 1));
        // Past the end of a vector, its last cell.
        self.subject.select(index.unwrap_or_else(|| vec![u64::MAX]));
    }

    fn click(self, event: &MouseEvent) {
        let Some(element) = self.element.get_untracked() else { return };
        let (Geometry { rows, columns, .. }, (down, across)) = (self.geometry.get(), self.offset.get());
        let (x, y) = pointer_in(&element, event);
        let under = |axis: Axis, offset: f64, at: f64| {
            let cell = ((offset + at - axis.heading_size) / axis.cell_size) as u64;
            ((axis.heading_size..axis.viewport).contains(&at) && cell < axis.cells).then_some(cell)
        };
        if let (Some(row), Some(column)) = (under(rows, down, y), under(columns, across, x)) {
            self.select(row, column);
        }
    }

    /// Whether the key was one of the table's.
    fn step(self, event: &KeyboardEvent) -> bool {
        let geometry = self.geometry.get();
        let (row, column) = self.subject.selected_at(geometry.wrap);
        let to_corner = event.ctrl_key() || event.meta_key();
        let (row, column) = match event.key().as_str() {
            "ArrowUp" => (row.saturating_sub(1), column),
            "ArrowDown" => (row + 1, column),
            "ArrowLeft" => (row, column.saturating_sub(1)),
            "ArrowRight" => (row, column + 1),
            "PageUp" => (row.saturating_sub(geometry.rows.page()), column),
            "PageDown" => (row + geometry.rows.page(), column),
            "Home" => (if to_corner { 0 } else { row }, 0),
            "End" => (if to_corner { u64::MAX } else { row }, u64::MAX),
            _ => return false,
        };
        self.select(row, column);
        true
    }

    fn keep_selection_in_view(self) {
        let is_laid_out = Memo::new(move |_| self.geometry.get().rows.viewport > 0.0);
        let wrap = Memo::new(move |_| self.geometry.get().wrap);
        Effect::new(move || {
            let (row, column) = self.subject.selected_at(wrap.get());
            let (Geometry { rows, columns, .. }, (down, across)) =
                (self.geometry.get_untracked(), self.offset.get_untracked());
            if is_laid_out.get() {
                self.scroll_to((rows.revealing(down, row), columns.revealing(across, column)));
            }
        });
    }

    fn watch_cells(self) -> Answer<Window> {
        let request = Memo::new(move |_| {
            let (Geometry { wrap, rows, columns }, (down, across)) = (self.geometry.get(), self.offset.get());
            let (near_rows, near_columns) = (rows.nearby(down), columns.nearby(across));
            let region = Region {
                row: near_rows.start,
                column: near_columns.start,
                rows: near_rows.end - near_rows.start,
                columns: near_columns.end - near_columns.start,
            };
            (rows.viewport > 0.0).then(|| Request::Window { plane: self.subject.plane(wrap), region })
        });
        watch(move || request.get(), |event| if let Event::Window(window) = event { Some(window) } else { None })
    }
}

#[component]
pub fn Table(subject: Subject) -> impl IntoView {
    let element = NodeRef::<Div>::new();
    let size = measure(element);
    let geometry = Memo::new(move |_| Geometry::new(subject, size.get().width, size.get().height));
    let sheet = Sheet { subject, element, geometry, offset: RwSignal::default() };
    sheet.keep_selection_in_view();
    let window = sheet.watch_cells();

    let value_field = NodeRef::<Input>::new();
    let edit = move || {
        if let Some(field) = value_field.get_untracked() {
            field.focus().ok();
            field.select();
        }
    };
    let press = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.ctrl_key() && !event.meta_key() {
            edit();
        } else if !sheet.step(&event) {
            return;
        }
        event.prevent_default();
    };
    let is_selection_drawn = move || {
        let (Geometry { wrap, rows, columns }, (down, across)) = (geometry.get(), sheet.offset.get());
        let (row, column) = subject.selected_at(wrap);
        rows.visible(down).contains(&row) && columns.visible(across).contains(&column)
    };
    view! {
        {refusal(window)}
        <div
            class="table"
            role="grid"
            tabindex="0"
            node_ref=element
            aria-label=format!("Values of {}", subject.name())
            aria-rowcount=move || geometry.get().rows.cells + 1
            aria-colcount=move || geometry.get().columns.cells + 1
            aria-activedescendant=move || is_selection_drawn().then_some(SELECTED_ID)
            on:scroll=move |_| sheet.scrolled()
            on:wheel=move |event| sheet.wheel(&event)
            on:mousedown=move |event| sheet.click(&event)
            on:dblclick=move |_| edit()
            on:keydown=press
        >
            <Viewport sheet window />
        </div>
        <CellBar subject value_field done=move || _ = element.get_untracked().map(|table| table.focus()) />
    }
}

/// A box as large as the scroll range, and stuck within it one as large as the screen's share.
#[component]
fn Viewport(sheet: Sheet, window: Answer<Window>) -> impl IntoView {
    let Sheet { subject, geometry, offset, .. } = sheet;
    let pixels = move |length: fn(Geometry, (f64, f64)) -> f64| {
        Signal::derive(move || format!("{}px", length(geometry.get(), offset.get())))
    };
    let visible = Memo::new(move |_| {
        let (Geometry { rows, columns, .. }, (down, across)) = (geometry.get(), offset.get());
        (rows.visible(down), columns.visible(across))
    });
    let rows = move || {
        let ((rows, columns), wrap, window) = (visible.get(), geometry.get().wrap, window.read());
        let plane = subject.plane(wrap);
        let window = window.as_ref().and_then(|window| window.as_ref().ok()).filter(|window| window.plane == plane);
        let body = rows.map(|row| body_row(subject, wrap, window, row, columns.clone()));
        std::iter::once(heading_row(subject, columns.clone())).chain(body).collect_view()
    };
    view! {
        <div
            role="none"
            style:width=pixels(|geometry, _| geometry.columns.scroll_length())
            style:height=pixels(|geometry, _| geometry.rows.scroll_length())
        >
            <div
                class="table-view"
                role="rowgroup"
                style:width=pixels(|Geometry { columns, .. }, _| columns.viewport.min(columns.scroll_length()))
                style:height=pixels(|Geometry { rows, .. }, _| rows.viewport.min(rows.scroll_length()))
                style=("--cell-height", pixels(|geometry, _| geometry.rows.cell_size))
                style=("--cell-width", pixels(|geometry, _| geometry.columns.cell_size))
                style=("--heading-width", pixels(|geometry, _| geometry.columns.heading_size))
                style=("--shift-y", pixels(|geometry, (down, _)| -geometry.rows.overhang(down)))
                style=("--shift-x", pixels(|geometry, (_, across)| -geometry.columns.overhang(across)))
            >
                {rows}
            </div>
        </div>
    }
}

fn heading_row(subject: Subject, columns: Range<u64>) -> AnyView {
    let sign = if subject.is_vector() { "+" } else { "" };
    let heading = |column| view! { <div class="heading" role="columnheader">{format!("{sign}{column}")}</div> };
    let headings = columns.map(heading).collect_view();
    view! {
        <div class="table-row" role="row" aria-rowindex="1">
            <div class="heading" role="columnheader"><span class="unseen">"Index"</span></div>
            {headings}
        </div>
    }
    .into_any()
}

fn body_row(subject: Subject, wrap: u64, window: Option<&Window>, row: u64, columns: Range<u64>) -> AnyView {
    let (dtype, selected) = (subject.dtype(), subject.selected_at(wrap));
    let cell = |column| {
        let cell = window.and_then(|window| cell_at(window, row, column));
        let text = cell.map(|cell| fitted(cell, &dtype)).unwrap_or_default();
        let (is_changed, is_selected) = (cell.is_some_and(|cell| cell.changed), selected == (row, column));
        view! {
            <div
                role="gridcell"
                id=is_selected.then_some(SELECTED_ID)
                class:changed=is_changed
                aria-selected=aria(is_selected)
                aria-colindex=column + 2
            >
                {text}
            </div>
        }
    };
    let cells = columns.map(cell).collect_view();
    let heading = if subject.is_vector() { row * wrap } else { row };
    view! {
        <div class="table-row" role="row" aria-rowindex=row + 2>
            <div class="heading" role="rowheader">{heading}</div>
            {cells}
        </div>
    }
    .into_any()
}
