//! Large arrays reduced to what a screen can show: plots, heat maps and pictures, each in one pass.

use super::plane::Table;
use super::{Answer, Event, HeatMap, Picture, Plane, Plot, PlotBucket, Refusal, Region, Run, ValueRange};
use crate::array::{Array, Steps};
use crate::source::limits;

/// What is kept of a stretch of cells.
#[derive(Clone, Copy)]
struct Tally {
    min: f64,
    max: f64,
    sum: f64,
    finite: usize,
    changed: bool,
}

impl Tally {
    const EMPTY: Self = Self { min: f64::INFINITY, max: f64::NEG_INFINITY, sum: 0.0, finite: 0, changed: false };

    fn add(&mut self, values: &[f64], changed: &[bool]) {
        let mut tally = *self;
        for &value in values.iter().filter(|value| value.is_finite()) {
            tally.min = if value < tally.min { value } else { tally.min };
            tally.max = if value > tally.max { value } else { tally.max };
            tally.sum += value;
            tally.finite += 1;
        }
        tally.changed |= changed.contains(&true);
        *self = tally;
    }

    fn range(&self) -> Option<ValueRange> {
        (self.finite > 0).then_some(ValueRange { min: self.min, max: self.max })
    }
}

fn overall_range(tallies: &[Tally]) -> Option<ValueRange> {
    tallies.iter().filter_map(Tally::range).reduce(|a, b| ValueRange { min: a.min.min(b.min), max: a.max.max(b.max) })
}

/// Shares `cells` out among `parts`, as evenly as can be.
#[derive(Clone, Copy)]
struct Division {
    cells: u64,
    parts: u64,
}

impl Division {
    fn new(cells: u64, most_parts: u32) -> Self {
        Self { cells, parts: cells.min(most_parts.clamp(1, limits::SKETCH_SIDE).into()) }
    }

    fn part_of(self, cell: u64) -> u64 {
        cell * self.parts / self.cells
    }

    fn start_of(self, part: u64) -> u64 {
        (part * self.cells).div_ceil(self.parts)
    }
}

/// Tallies `cells` of the table. `stretch` gives the tally that a cell belongs to, if any, and how many cells from it on
/// belong with it.
fn tally(
    table: &Table,
    cells: std::ops::Range<u64>,
    count: u64,
    stretch: &dyn Fn(u64) -> (Option<u64>, u64),
) -> Answer<Vec<Tally>> {
    let mut tallies = vec![Tally::EMPTY; count as usize];
    table.scan(cells.start as usize..cells.end as usize, &mut |first, values, changed| {
        let mut done = 0;
        while done < values.len() {
            let (owner, length) = stretch((first + done) as u64);
            let part = done..done + length.min((values.len() - done) as u64) as usize;
            done = part.end;
            if let Some(owner) = owner {
                tallies[owner as usize].add(&values[part.clone()], changed.get(part).unwrap_or_default());
            }
        }
    })?;
    Ok(tallies)
}

pub(super) fn heat_map(table: &Table, plane: Plane, region: Region, width: u32, height: u32) -> Answer<HeatMap> {
    let region = table.clip(region);
    let (across, down) = (Division::new(region.columns, width), Division::new(region.rows, height));
    let columns = table.columns as u64;
    let end = ((region.row + region.rows) * columns).min(table.cell_count() as u64);
    let tallies = tally(table, region.row * columns..end, across.parts * down.parts, &|cell| {
        let (row, column) = (cell / columns - region.row, cell % columns);
        match column.checked_sub(region.column) {
            None => (None, region.column - column),
            Some(inside) if inside >= across.cells => (None, columns - column),
            Some(inside) => {
                let pixel = across.part_of(inside);
                (Some(down.part_of(row) * across.parts + pixel), across.start_of(pixel + 1) - inside)
            }
        }
    })?;
    Ok(HeatMap {
        plane,
        region,
        width: across.parts as u32,
        height: down.parts as u32,
        range: overall_range(&tallies),
        values: tallies.iter().map(|tally| tally.sum / tally.finite as f64).collect(),
        changed: tallies.iter().map(|tally| tally.changed).collect(),
    })
}

pub(super) async fn picture(colours: &Array, name: String, width: u32, height: u32) -> Answer<Picture> {
    let &[rows, columns, channels @ (3 | 4)] = colours.shape() else {
        return Err(Refusal(format!("`{name}` is no picture: its shape is not (rows, columns, 3 or 4)")));
    };
    // One step for both axes keeps the proportions.
    let step_for = |extent: usize, most: u32| extent.div_ceil(most.clamp(1, limits::SKETCH_SIDE) as usize).max(1);
    let step = step_for(rows, height).max(step_for(columns, width));
    let every = |extent: usize| Steps { start: 0, step: step as isize, count: extent.div_ceil(step) };
    let pixels = colours.slice_axis(0, every(rows)).slice_axis(1, every(columns));
    let (height, width) = (pixels.shape()[0], pixels.shape()[1]);
    let scale = if colours.dtype().is_integer() { 1.0 } else { 255.0 };
    let mut rgba = vec![255; width * height * 4];
    for channel in 0..channels {
        let table = Table::new(&pixels.index_axis(2, channel), None, &Plane::default()).await?;
        table.scan(0..width * height, &mut |first, values, _| {
            for (pixel, value) in rgba[first * 4..].chunks_exact_mut(4).zip(values) {
                pixel[channel] = (value * scale + 0.5) as u8;
            }
        })?;
    }
    Ok(Picture { array: name, width: width as u32, height: height as u32, rgba })
}

impl Run {
    pub(super) async fn plot(&mut self, plane: Plane, start: u64, count: u64, buckets: u32) -> Answer {
        let table = self.table(&plane).await?;
        let start = start.min(table.cell_count() as u64);
        let count = count.min(table.cell_count() as u64 - start);
        let division = Division::new(count, buckets);
        let tallies = tally(&table, start..start + count, division.parts, &|cell| {
            let bucket = division.part_of(cell - start);
            (Some(bucket), division.start_of(bucket + 1) - (cell - start))
        })?;
        let bucket = |(number, tally): (u64, &Tally)| PlotBucket {
            start: start + division.start_of(number),
            range: tally.range(),
            changed: tally.changed,
        };
        let buckets = (0..).zip(&tallies).map(bucket).collect();
        Ok(Event::Plot(Plot { plane, start, count, range: overall_range(&tallies), buckets }))
    }

    pub(super) async fn heat_map(&mut self, plane: Plane, region: Region, width: u32, height: u32) -> Answer {
        Ok(Event::HeatMap(heat_map(&self.table(&plane).await?, plane, region, width, height)?))
    }

    pub(super) async fn picture(&mut self, name: String, width: u32, height: u32) -> Answer {
        Ok(Event::Picture(picture(&self.array(&name)?, name, width, height).await?))
    }
}
