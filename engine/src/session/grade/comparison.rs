//! A result against the right one, and the parts of both that are worth showing.

use crate::array::Array;
use crate::array::seal::UNWRITTEN_BYTE;
use crate::array::shape::show_tuple;
use crate::scalar::Scalar;
use crate::session::{Answer, Entry, Excerpt};

const SHOWN_ROWS: usize = 8;
const SHOWN_COLUMNS: usize = 16;

pub(super) struct Comparison<'a> {
    expected: &'a Array,
    actual: &'a Array,
    /// For each element in reading order; empty if the shapes differ.
    differs: Vec<bool>,
    /// The place of the first difference in reading order, with the right value and the wrong one.
    first: Option<(usize, Scalar, Scalar)>,
}

impl<'a> Comparison<'a> {
    pub fn new(expected: &'a Array, actual: &'a Array, tolerance: f64) -> Answer<Self> {
        if expected.shape() != actual.shape() {
            return Ok(Self { expected, actual, differs: Vec::new(), first: None });
        }
        let (right, found) = (expected.to_scalars()?, actual.to_scalars()?);
        let differs: Vec<_> =
            right.iter().zip(&found).map(|(&right, &found)| !agree(right, found, tolerance)).collect();
        let first = differs.iter().position(|&differs| differs).map(|place| (place, right[place], found[place]));
        Ok(Self { expected, actual, differs, first })
    }

    pub fn complaint(&self) -> Option<String> {
        let shape = self.expected.shape();
        if shape != self.actual.shape() {
            let (found, right) = (show_tuple(self.actual.shape()), show_tuple(shape));
            return Some(format!("the result has the shape {found}, but it should have {right}"));
        }
        let (place, right, found) = self.first?;
        let index = (0..shape.len()).map(|axis| place / shape[axis + 1..].iter().product::<usize>() % shape[axis]);
        let index = index.map(|index| index.to_string()).collect::<Vec<_>>().join(", ");
        let state = if is_unwritten(found) { "was never written".to_owned() } else { format!("is {found}") };
        let others = match self.differs.iter().filter(|&&differs| differs).count() - 1 {
            0 => String::new(),
            1 => "; 1 more is wrong".to_owned(),
            others => format!("; {others} more are wrong"),
        };
        Some(format!("element [{index}] of the result {state}, but it should be {right}{others}"))
    }

    pub fn excerpts(&self) -> Answer<(Excerpt, Excerpt)> {
        let show = |name, array| cut(name, array, self.focus(), &self.differs);
        Ok((show("expected", self.expected)?, show("your result", self.actual)?))
    }

    /// An input that has the result's shape is cut at the same place.
    pub fn beside(&self, name: &str, input: &Array) -> Answer<Excerpt> {
        cut(name, input, if input.shape() == self.expected.shape() { self.focus() } else { 0 }, &[])
    }

    fn focus(&self) -> usize {
        self.first.map_or(0, |(place, ..)| place)
    }
}

/// Integers must be exact. Floats may be off by `tolerance`, as a fraction of the right value where that is above 1.
fn agree(right: Scalar, found: Scalar, tolerance: f64) -> bool {
    if let (Some(right), Some(found)) = (right.to_integer(), found.to_integer()) {
        return right == found;
    }
    let tolerance = if right.to_integer().is_some() { 0.0 } else { tolerance };
    let close = |right: f64, found: f64| match right.is_finite() {
        true => (right - found).abs() <= tolerance * right.abs().max(1.0),
        false => right == found || right.is_nan() && found.is_nan(),
    };
    let (is_written, right, found) = (!is_unwritten(found), right.to_complex(), found.to_complex());
    is_written && close(right.re, found.re) && close(right.im, found.im)
}

/// Narrow elements would match by chance.
fn is_unwritten(value: Scalar) -> bool {
    let dtype = value.dtype();
    dtype.size() >= 4 && value == Scalar::read(dtype, &[UNWRITTEN_BYTE; 16])
}

/// The start of an array.
pub(super) fn excerpt(name: &str, array: &Array) -> Answer<Excerpt> {
    cut(name, array, 0, &[])
}

fn cut(name: &str, array: &Array, focus: usize, differs: &[bool]) -> Answer<Excerpt> {
    let columns = array.shape().last().map_or(1, |&columns| columns.max(1));
    let around = |middle: usize, shown: usize, all: usize| {
        let start = middle.saturating_sub(shown / 2).min(all.saturating_sub(shown));
        start..all.min(start + shown)
    };
    let shown_rows = around(focus / columns, SHOWN_ROWS, array.size() / columns);
    let shown_columns = around(focus % columns, SHOWN_COLUMNS, columns);
    let entry = |place: usize| -> Answer<Entry> {
        let value = array.get_at(array.flat_position(place)).map_err(crate::array::Error::from)?;
        let text = if is_unwritten(value) { "?".to_owned() } else { value.to_string() };
        Ok(Entry { text, differs: differs.get(place) == Some(&true) })
    };
    let row = |row: usize| shown_columns.clone().map(|column| entry(row * columns + column)).collect();
    Ok(Excerpt {
        name: name.to_owned(),
        shape: array.shape().iter().map(|&extent| extent as u64).collect(),
        first_row: shown_rows.start as u64,
        first_column: shown_columns.start as u64,
        rows: shown_rows.map(row).collect::<Answer<_>>()?,
    })
}
