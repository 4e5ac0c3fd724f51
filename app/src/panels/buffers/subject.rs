//! The array on show, and how its indices map to the rows and columns of a plane.

use leptos::prelude::*;
use ndlab::session::Plane;

use crate::state::{Rendition, playground};

/// With this many rows and columns, a picture says more than a table.
const PICTORIAL_SIDE: u64 = 40;

#[derive(Clone, Copy)]
pub struct Subject {
    name: StoredValue<String>,
    dtype: StoredValue<String>,
    shape: StoredValue<Vec<u64>>,
    selected: RwSignal<Vec<u64>>,
    /// The selected cell, within the array.
    pub cell: Memo<Vec<u64>>,
    leading: Memo<Vec<u64>>,
}

impl Subject {
    pub fn new(name: String, dtype: String, shape: Vec<u64>) -> Self {
        let selected = playground().selection.cell;
        let leading_axes = shape.len().saturating_sub(2);
        let shape = StoredValue::new(shape);
        let cell = Memo::new(move |_| {
            let wanted = selected.get().into_iter().chain(std::iter::repeat(0));
            shape.read_value().iter().zip(wanted).map(|(size, index)| index.min(size.saturating_sub(1))).collect()
        });
        let leading =
            Memo::new(move |_| cell.with(|cell: &Vec<u64>| cell.iter().copied().take(leading_axes).collect()));
        Self { name: StoredValue::new(name), dtype: StoredValue::new(dtype), shape, selected, cell, leading }
    }

    pub fn name(self) -> String {
        self.name.get_value()
    }

    pub fn dtype(self) -> String {
        self.dtype.get_value()
    }

    pub fn shape(self) -> Vec<u64> {
        self.shape.get_value()
    }

    pub fn is_empty(self) -> bool {
        self.shape.read_value().contains(&0)
    }

    pub fn is_vector(self) -> bool {
        self.shape.read_value().len() == 1
    }

    pub fn is_picture(self) -> bool {
        matches!(self.shape.read_value()[..], [_, _, 3 | 4]) && !self.dtype.read_value().starts_with("complex")
    }

    pub fn leading_axes(self) -> usize {
        self.shape.read_value().len().saturating_sub(2)
    }

    pub fn natural_rendition(self) -> Rendition {
        match self.shape.read_value()[..] {
            [rows, columns, _] if self.is_picture() && rows.min(columns) >= PICTORIAL_SIDE => Rendition::Picture,
            [.., rows, columns] if rows.min(columns) >= PICTORIAL_SIDE => Rendition::HeatMap,
            _ => Rendition::Table,
        }
    }

    pub fn select(self, cell: Vec<u64>) {
        self.selected.set(cell);
    }

    /// The plane of the selected cell. Here and below, a vector is broken into rows of `wrap` cells.
    pub fn plane(self, wrap: u64) -> Plane {
        Plane::new(self.name(), self.leading.get(), if self.is_vector() { wrap } else { 0 })
    }

    pub fn cells_in_plane(self) -> u64 {
        self.shape.read_value().iter().rev().take(2).product()
    }

    /// Rows and columns.
    pub fn extent(self, wrap: u64) -> (u64, u64) {
        match self.shape.read_value()[..] {
            [] => (1, 1),
            [length] => (length.div_ceil(wrap), length.min(wrap)),
            [.., rows, columns] => (rows, columns),
        }
    }

    /// The array's index for a row and column; `None` past the end of a vector.
    pub fn index_at(self, wrap: u64, row: u64, column: u64) -> Option<Vec<u64>> {
        match self.shape.read_value()[..] {
            [] => Some(Vec::new()),
            [length] => Some(row * wrap + column).filter(|index| *index < length).map(|index| vec![index]),
            [..] => Some(self.leading.get_untracked().into_iter().chain([row, column]).collect()),
        }
    }

    /// The row and column of the selected cell.
    pub fn selected_at(self, wrap: u64) -> (u64, u64) {
        match self.cell.read()[..] {
            [] => (0, 0),
            [index] => (index / wrap, index % wrap),
            [.., row, column] => (row, column),
        }
    }

    /// `a[3, 4]`.
    pub fn element_name(self, index: &[u64]) -> String {
        format!("{}[{}]", self.name(), crate::wording::joined(index, ", "))
    }
}
