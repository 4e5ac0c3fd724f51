//! Looking at arrays, a part at a time.

use serde::{Deserialize, Serialize};

pub use crate::runtime::UsmKind;

/// Where an array's current values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Residence {
    Host,
    Device,
    Both,
}

/// A top-level array of the program, or one made by the launch form.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ArraySummary {
    pub name: String,
    /// NumPy's name, such as `float32`.
    pub dtype: String,
    pub shape: Vec<u64>,
    /// `None` for a plain NumPy array.
    pub usm: Option<UsmKind>,
    pub residence: Residence,
    /// Whether the last launch could write to it.
    pub written: bool,
}

/// A whole array.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArrayData {
    /// NumPy's name, such as `float32`.
    pub dtype: String,
    pub shape: Vec<u64>,
    /// The elements in C order, little-endian.
    pub bytes: Vec<u8>,
}

/// An array seen as a table: its last two axes, or a vector broken into rows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plane {
    pub array: String,
    /// The index along each axis before the last two; missing ones are 0.
    pub leading: Vec<u64>,
    /// The cells in a row, for a vector; 0 puts all in one row.
    pub wrap: u64,
}

impl Plane {
    pub fn new(array: impl Into<String>, leading: Vec<u64>, wrap: u64) -> Self {
        Self { array: array.into(), leading, wrap }
    }
}

/// A rectangle of a plane. Answers clip it to the plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region {
    pub row: u64,
    pub column: u64,
    pub rows: u64,
    pub columns: u64,
}

impl Region {
    /// The whole of any plane.
    pub const ALL: Self = Self { row: 0, column: 0, rows: u64::MAX, columns: u64::MAX };
}

/// One element.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cell {
    /// Exact, as Python prints it.
    pub text: String,
    /// Near enough to colour by; a complex number gives its magnitude.
    pub value: f64,
    /// Whether the last launch changed it.
    pub changed: bool,
}

/// The cells of a region.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Window {
    pub plane: Plane,
    pub region: Region,
    /// Row by row. The last row of a wrapped vector may be short.
    pub cells: Vec<Cell>,
}

/// The least and greatest finite values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ValueRange {
    pub min: f64,
    pub max: f64,
}

/// Neighbouring cells, drawn as one stroke so that no spike is lost.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlotBucket {
    /// The position of its first cell, in reading order.
    pub start: u64,
    /// `None` if no cell is finite.
    pub range: Option<ValueRange>,
    pub changed: bool,
}

/// A run of cells, reduced for a line plot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plot {
    pub plane: Plane,
    pub start: u64,
    pub count: u64,
    pub range: Option<ValueRange>,
    pub buckets: Vec<PlotBucket>,
}

/// A region, reduced to pixels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HeatMap {
    pub plane: Plane,
    pub region: Region,
    pub width: u32,
    pub height: u32,
    /// Of the cells, not of the means.
    pub range: Option<ValueRange>,
    /// Row by row, the mean of each pixel's finite cells; NaN if it has none.
    pub values: Vec<f64>,
    /// Row by row, whether the last launch changed any of the pixel's cells.
    pub changed: Vec<bool>,
}

/// An array of colours. Floats run from 0 to 1, and integers from 0 to 255.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Picture {
    pub array: String,
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}
