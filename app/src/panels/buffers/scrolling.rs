//! Scrolling through more cells than a browser can lay out.
//!
//! An offset is in pixels of the whole table. A table longer than [`LONGEST`] gets a shorter scroll range, in proportion.

use std::ops::Range;

/// Browsers clip elements at about 17 million pixels, and lose precision before that.
const LONGEST: f64 = 4_000_000.0;

/// The rows or the columns of a table.
#[derive(Clone, Copy, PartialEq)]
pub struct Axis {
    pub cells: u64,
    pub cell_size: f64,
    /// Of the headings, which stay in view.
    pub heading_size: f64,
    pub viewport: f64,
}

impl Axis {
    fn full_length(self) -> f64 {
        self.heading_size + self.cells as f64 * self.cell_size
    }

    /// Of the element that gives the scroll bar its range.
    pub fn scroll_length(self) -> f64 {
        self.full_length().min(LONGEST)
    }

    pub fn is_compressed(self) -> bool {
        self.full_length() > LONGEST
    }

    /// Pixels of the table for each pixel scrolled.
    fn gearing(self) -> f64 {
        if self.is_compressed() { (self.full_length() - self.viewport) / (LONGEST - self.viewport) } else { 1.0 }
    }

    pub fn limited(self, offset: f64) -> f64 {
        offset.min(self.full_length() - self.viewport).max(0.0)
    }

    pub fn scroll_position(self, offset: f64) -> f64 {
        offset / self.gearing()
    }

    /// The offset once the browser has scrolled. A position that only echoes `offset` keeps its finer value.
    pub fn after_scroll(self, offset: f64, position: f64) -> f64 {
        let is_echo = self.is_compressed() && (self.scroll_position(offset) - position).abs() <= 1.5;
        if is_echo { offset } else { self.limited(position * self.gearing()) }
    }

    pub fn visible(self, offset: f64) -> Range<u64> {
        let first = (offset / self.cell_size) as u64;
        first.min(self.cells)..(first + self.page() + 2).min(self.cells)
    }

    /// The whole cells that fit.
    pub fn page(self) -> u64 {
        (((self.viewport - self.heading_size) / self.cell_size) as u64).max(1)
    }

    /// The visible cells and a page or two on each side. It changes only once a page, so most scrolling asks nothing.
    pub fn nearby(self, offset: f64) -> Range<u64> {
        let page = self.page() + 2;
        let first = (offset / self.cell_size) as u64 / page * page;
        first.saturating_sub(page).min(self.cells)..(first + 3 * page).min(self.cells)
    }

    /// How far the first visible cell is out of view.
    pub fn overhang(self, offset: f64) -> f64 {
        offset % self.cell_size
    }

    /// The nearest offset that shows a cell.
    pub fn revealing(self, offset: f64, cell: u64) -> f64 {
        let start = cell as f64 * self.cell_size;
        self.limited(offset.max(start + self.cell_size + self.heading_size - self.viewport).min(start))
    }
}
