//! An array seen as a table. Looking at it is not an access by the program, so the checker never hears of it.

use std::ops::Range;

use num_complex::Complex64;

use super::{Answer, Cell, Event, Plane, Refusal, Region, Run, Window};
use crate::array::{Array, Pending, Reader, Steps, chunk_lengths};
use crate::scalar::{DType, Scalar};
use crate::source::limits;

type Visitor<'a> = dyn FnMut(usize, &[f64], &[bool]) + 'a;

/// The cells of a plane, numbered in reading order, with their bytes on the host.
pub(super) struct Table {
    /// Of one or two axes.
    now: Array,
    before: Option<Array>,
    pub rows: usize,
    pub columns: usize,
}

impl Table {
    pub async fn new(array: &Array, before: Option<&Array>, plane: &Plane) -> Answer<Self> {
        let now = cut(array, &plane.leading)?;
        let before = before.map(|before| cut(before, &plane.leading)).transpose()?;
        for array in before.iter().chain([&now]) {
            Pending::retry(|| array.storage().fetch()).await?;
        }
        let (rows, columns) = match (now.shape(), usize::try_from(plane.wrap).unwrap_or(usize::MAX)) {
            (&[rows, columns], _) => (rows, columns),
            (_, 0) => (1, now.size()),
            (_, wrap) => (now.size().div_ceil(wrap), wrap.min(now.size())),
        };
        Ok(Self { now, before, rows, columns })
    }

    pub fn cell_count(&self) -> usize {
        self.now.size()
    }

    pub fn clip(&self, region: Region) -> Region {
        let (row, column) = (region.row.min(self.rows as u64), region.column.min(self.columns as u64));
        let (rows, columns) =
            (region.rows.min(self.rows as u64 - row), region.columns.min(self.columns as u64 - column));
        Region { row, column, rows, columns }
    }

    fn cell(&self, number: usize) -> Answer<Cell> {
        let read = |array: &Array| -> Answer<Scalar> {
            let bytes = array.storage().peek().map_err(crate::array::Error::from)?;
            Ok(Scalar::read(array.dtype(), &bytes[array.flat_position(number)..]))
        };
        let (now, before) = (read(&self.now)?, self.before.as_ref().map(read).transpose()?);
        let value = if now.dtype().is_complex() { now.to_complex().norm() } else { now.to_f64() };
        Ok(Cell { text: now.to_string(), value, changed: before.is_some_and(|before| before != now) })
    }

    /// Shows `visit` these cells a chunk at a time: the number of the first, their values, and which of them the last
    /// launch changed, which is empty if it changed none.
    pub fn scan(&self, cells: Range<usize>, visit: &mut Visitor) -> Answer<()> {
        if cells.is_empty() {
            return Ok(());
        }
        let unit = self.now.shape().get(1).copied().unwrap_or(1);
        let (first, end) = (cells.start / unit, cells.end.div_ceil(unit));
        let part = |array: &Array| array.slice_axis(0, Steps::range(first, end - first));
        let (now, dtype) = (part(&self.now), self.now.dtype());
        let bytes = now.storage().peek().map_err(crate::array::Error::from)?;
        let mut numbers = Reader::new(&now, if dtype.is_complex() { DType::Complex128 } else { DType::Float64 });
        let mut earlier = match &self.before {
            Some(before) => {
                let bytes = before.storage().peek().map_err(crate::array::Error::from)?;
                Some((Reader::new(&now, dtype), Reader::new(&part(before), dtype), bytes))
            }
            None => None,
        };
        let (mut start, mut magnitudes, mut changed) = (first * unit, Vec::new(), Vec::new());
        for count in chunk_lengths(now.size()) {
            changed.clear();
            if let Some((new, old, old_bytes)) = &mut earlier {
                let (new, old) = (new.next(&bytes, count), old.next(old_bytes, count));
                if new != old {
                    changed.extend(new.chunks(dtype.size()).zip(old.chunks(dtype.size())).map(|(new, old)| new != old));
                }
            }
            let chunk = numbers.next(&bytes, count);
            let values: &[f64] = if dtype.is_complex() {
                magnitudes.clear();
                magnitudes.extend(bytemuck::cast_slice::<_, Complex64>(chunk).iter().map(|value| value.norm()));
                &magnitudes
            } else {
                bytemuck::cast_slice(chunk)
            };
            let kept = cells.start.saturating_sub(start).min(count)..cells.end.saturating_sub(start).min(count);
            visit(start + kept.start, &values[kept.clone()], changed.get(kept).unwrap_or_default());
            start += count;
        }
        Ok(())
    }
}

/// The last two axes, at the given index along the others.
fn cut(array: &Array, leading: &[u64]) -> Answer<Array> {
    let mut view = if array.ndim() == 0 { array.insert_axis(0) } else { array.clone() };
    for axis in 0..array.ndim().saturating_sub(2) {
        let (index, extent) = (leading.get(axis).copied().unwrap_or(0), array.shape()[axis]);
        if index >= extent as u64 {
            return Err(Refusal(format!("axis {axis} has {extent} planes, and no number {index}")));
        }
        view = view.index_axis(0, index as usize);
    }
    Ok(view)
}

impl Run {
    pub(super) async fn table(&mut self, plane: &Plane) -> Answer<Table> {
        let array = self.array(&plane.array)?;
        Table::new(&array, self.before_launch(&array).as_ref(), plane).await
    }

    pub(super) async fn window(&mut self, plane: Plane, region: Region) -> Answer {
        let table = self.table(&plane).await?;
        let region = table.clip(region);
        if region.rows.saturating_mul(region.columns) > limits::WINDOW_CELLS {
            return Err(Refusal(format!("a window holds at most {} cells", limits::WINDOW_CELLS)));
        }
        let rows = region.row..region.row + if region.columns == 0 { 0 } else { region.rows };
        let starts = rows.map(|row| row * table.columns as u64 + region.column);
        let numbers =
            starts.flat_map(|start| start..start + region.columns).filter(|&number| number < table.cell_count() as u64);
        let cells = numbers.map(|number| table.cell(number as usize)).collect::<Answer<_>>()?;
        Ok(Event::Window(Window { plane, region, cells }))
    }
}
