//! Arithmetic on shapes and strides.

use std::fmt::Display;

use super::{Error, Result};
use crate::source::limits;

/// The number of elements, if the shape is one that an array may have.
pub fn checked_size(shape: &[usize], itemsize: usize) -> Result<usize> {
    if shape.len() > limits::ARRAY_AXES {
        let (most, found) = (limits::ARRAY_AXES, shape.len());
        return Err(Error::value(format!(
            "maximum supported dimension for an ndarray is currently {most}, found {found}"
        )));
    }
    // Empty axes are left out, so that the strides of an empty array cannot overflow either. Views that repeat
    // elements take no memory, but are bounded too, so that no loop over one is endless.
    let bytes = shape.iter().try_fold(itemsize, |bytes, &extent| bytes.checked_mul(extent.max(1)));
    match bytes {
        Some(bytes) if isize::try_from(bytes).is_ok() && bytes as u64 / 16 <= limits::ARRAY_BYTES => {
            Ok(shape.iter().product())
        }
        _ => Err(Error::limit(format!("an array of shape {} is too big", show_shape(shape)))),
    }
}

/// The byte strides of a C-ordered array.
pub fn c_strides(shape: &[usize], itemsize: usize) -> Vec<isize> {
    let mut strides = vec![0; shape.len()];
    let mut stride = itemsize;
    for (slot, &extent) in strides.iter_mut().zip(shape).rev() {
        *slot = stride as isize;
        stride = stride.saturating_mul(extent.max(1));
    }
    strides
}

/// The fewest (extent, stride) pairs that visit the same bytes in the same order.
pub fn merge_axes(shape: &[usize], strides: &[isize]) -> Vec<(usize, isize)> {
    let mut runs: Vec<(usize, isize)> = Vec::new();
    for (&extent, &stride) in shape.iter().zip(strides).filter(|(extent, _)| **extent != 1) {
        match runs.last_mut() {
            Some(outer) if outer.1 == stride.wrapping_mul(extent as isize) => *outer = (outer.0 * extent, stride),
            _ => runs.push((extent, stride)),
        }
    }
    runs
}

/// The shape that all of `shapes` broadcast to.
pub fn broadcast_shapes<'a>(shapes: impl IntoIterator<Item = &'a [usize]>) -> Option<Vec<usize>> {
    let mut common: Vec<usize> = Vec::new();
    for shape in shapes {
        while common.len() < shape.len() {
            common.insert(0, 1);
        }
        for (slot, &extent) in common.iter_mut().rev().zip(shape.iter().rev()) {
            if *slot == 1 {
                *slot = extent;
            } else if extent != 1 && extent != *slot {
                return None;
            }
        }
    }
    Some(common)
}

/// An axis number, which may count from the end.
pub fn resolve_axis(axis: i64, ndim: usize) -> Result<usize> {
    wrap_index(axis, ndim)
        .ok_or_else(|| Error::axis(format!("axis {axis} is out of bounds for array of dimension {ndim}")))
}

/// An index along `axis`, which may count from the end.
pub fn resolve_index(index: i64, axis: usize, extent: usize) -> Result<usize> {
    wrap_index(index, extent)
        .ok_or_else(|| Error::index(format!("index {index} is out of bounds for axis {axis} with size {extent}")))
}

fn wrap_index(index: i64, extent: usize) -> Option<usize> {
    let from_start = if index < 0 { index + extent as i64 } else { index };
    usize::try_from(from_start).ok().filter(|&position| position < extent)
}

/// A shape as NumPy's error messages write it: `(2,3)`.
pub fn show_shape<T: Display>(shape: &[T]) -> String {
    show_tuple(shape).replace(", ", ",")
}

/// A shape as Python writes a tuple: `(2, 3)`.
pub fn show_tuple<T: Display>(shape: &[T]) -> String {
    let parts: Vec<String> = shape.iter().map(T::to_string).collect();
    format!("({}{})", parts.join(", "), if parts.len() == 1 { "," } else { "" })
}
