//! Views: other ways to look at the same bytes. Nothing here reads or copies an element.

use super::shape::{self, c_strides, show_shape};
use super::{Array, Error, Result};
use crate::scalar::DType;

/// The positions that a slice selects along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steps {
    pub start: usize,
    pub step: isize,
    pub count: usize,
}

impl Steps {
    /// `start..start + count`.
    pub fn range(start: usize, count: usize) -> Self {
        Self { start, step: 1, count }
    }

    /// Clips `start:stop:step` to an axis, as Python does.
    pub fn of_slice(start: Option<i64>, stop: Option<i64>, step: Option<i64>, extent: usize) -> Result<Self> {
        let step = i128::from(step.unwrap_or(1));
        if step == 0 {
            return Err(Error::value("slice step cannot be zero"));
        }
        let extent = extent as i128;
        let (low, high) = if step > 0 { (0, extent) } else { (-1, extent - 1) };
        let clip = |bound: i64| (i128::from(bound) + if bound < 0 { extent } else { 0 }).clamp(low, high);
        let start = start.map_or(if step > 0 { low } else { high }, clip);
        let stop = stop.map_or(if step > 0 { high } else { low }, clip);
        let count = ((stop - start + step - step.signum()) / step).max(0);
        let step = if count > 1 { step as isize } else { step.signum() as isize };
        Ok(Self { start: if count == 0 { 0 } else { start as usize }, step, count: count as usize })
    }
}

impl Array {
    /// A view whose layout the caller has derived from this one's, so that it stays within the storage.
    pub(super) fn relaid(&self, offset: usize, shape: Vec<usize>, strides: Vec<isize>) -> Self {
        Self { storage: self.storage.clone(), dtype: self.dtype, offset, shape, strides }
    }

    /// The view that keeps `steps` of `axis`. Both must be in range.
    pub fn slice_axis(&self, axis: usize, steps: Steps) -> Self {
        let mut view = self.clone();
        if self.size() > 0 && steps.count > 0 {
            view.offset = view.offset.wrapping_add_signed(steps.start as isize * view.strides[axis]);
        }
        view.shape[axis] = steps.count;
        view.strides[axis] = view.strides[axis].wrapping_mul(steps.step);
        view
    }

    /// The view at `index` of `axis`, without that axis. Both must be in range.
    pub fn index_axis(&self, axis: usize, index: usize) -> Self {
        let mut view = self.slice_axis(axis, Steps::range(index, 1));
        view.shape.remove(axis);
        view.strides.remove(axis);
        view
    }

    /// The view with a new axis of length 1 before `axis`.
    pub fn insert_axis(&self, axis: usize) -> Self {
        let mut view = self.clone();
        view.shape.insert(axis, 1);
        view.strides.insert(axis, 0);
        view
    }

    /// The view whose axis `k` is this array's axis `order[k]`. `order` must be a permutation.
    pub fn permute(&self, order: &[usize]) -> Self {
        let shape = order.iter().map(|&axis| self.shape[axis]).collect();
        self.relaid(self.offset, shape, order.iter().map(|&axis| self.strides[axis]).collect())
    }

    /// The view with its axes reversed.
    pub fn transpose(&self) -> Self {
        let mut view = self.clone();
        view.shape.reverse();
        view.strides.reverse();
        view
    }

    /// The view with axis `from` at position `to`.
    pub fn move_axis(&self, from: usize, to: usize) -> Self {
        let mut order: Vec<usize> = (0..self.ndim()).filter(|&axis| axis != from).collect();
        order.insert(to, from);
        self.permute(&order)
    }

    /// The view that repeats elements to fill `shape`, if NumPy's broadcasting allows it.
    pub fn broadcast_to(&self, shape: &[usize]) -> Option<Self> {
        let added = shape.len().checked_sub(self.ndim())?;
        let mut strides = vec![0; shape.len()];
        for (axis, (&extent, &stride)) in self.shape.iter().zip(&self.strides).enumerate() {
            if extent == shape[added + axis] {
                strides[added + axis] = stride;
            } else if extent != 1 {
                return None;
            }
        }
        shape::checked_size(shape, self.itemsize()).ok()?;
        Some(self.relaid(self.offset, shape.to_vec(), strides))
    }

    /// The same elements in C order under another shape of the same size, if no copy is needed.
    pub fn reshape_view(&self, shape: &[usize]) -> Option<Self> {
        if shape::checked_size(shape, self.itemsize()).ok()? != self.size() {
            return None;
        }
        if self.is_c_contiguous() {
            return Some(self.relaid(self.offset, shape.to_vec(), c_strides(shape, self.itemsize())));
        }
        // Each evenly spaced run of the old axes must be cut exactly by the new ones.
        let mut runs = shape::merge_axes(&self.shape, &self.strides);
        let mut strides = vec![0; shape.len()];
        let (mut left, mut stride) = (1, self.itemsize() as isize);
        for (axis, &extent) in shape.iter().enumerate().rev() {
            if left == 1 && extent > 1 {
                (left, stride) = runs.pop()?;
            }
            if left % extent != 0 {
                return None;
            }
            strides[axis] = stride;
            left /= extent;
            stride = stride.wrapping_mul(extent as isize);
        }
        Some(self.relaid(self.offset, shape.to_vec(), strides))
    }

    /// The same bytes as elements of `dtype`. A change of size stretches or shrinks the last axis.
    pub fn view_as(&self, dtype: DType) -> Result<Self> {
        let mut view = Self { dtype, ..self.clone() };
        let (old, new) = (self.itemsize(), view.itemsize());
        if old == new {
            return Ok(view);
        }
        let (Some(extent), Some(stride)) = (view.shape.last_mut(), view.strides.last_mut()) else {
            return Err(Error::value(
                "Changing the dtype of a 0d array is only supported if the itemsize is unchanged",
            ));
        };
        if *extent != 1 && self.size() != 0 && *stride != old as isize {
            return Err(Error::value("To change to a dtype of a different size, the last axis must be contiguous"));
        }
        if (*extent * old) % new != 0 {
            return Err(Error::value(
                "When changing to a larger dtype, its size must be a divisor of the total size in bytes of the last \
                 axis of the array.",
            ));
        }
        *extent = *extent * old / new;
        *stride = new as isize;
        Self::from_parts(view.storage, dtype, view.offset, view.shape, view.strides)
    }

    /// The real parts (`part` 0) or, of complex elements only, the imaginary parts (`part` 1).
    pub fn complex_part(&self, part: usize) -> Self {
        let shift = if self.size() == 0 { 0 } else { part * self.itemsize() / 2 };
        Self { dtype: self.dtype.real(), offset: self.offset + shift, ..self.clone() }
    }

    /// The diagonal `shift` places above the main one of two different axes, as a new last axis.
    pub fn diagonal(&self, shift: i64, rows: usize, columns: usize) -> Self {
        let (skipping, other) = if shift >= 0 { (columns, rows) } else { (rows, columns) };
        let skipped = usize::try_from(shift.unsigned_abs()).unwrap_or(usize::MAX).min(self.shape[skipping]);
        let count = (self.shape[skipping] - skipped).min(self.shape[other]);
        let offset = self.slice_axis(skipping, Steps::range(skipped, count)).offset;
        let kept = || (0..self.ndim()).filter(|&axis| axis != rows && axis != columns);
        let shape = kept().map(|axis| self.shape[axis]).chain([count]).collect();
        let strides = kept().map(|axis| self.strides[axis]).chain([self.strides[rows] + self.strides[columns]]);
        self.relaid(offset, shape, strides.collect())
    }

    /// Fills in the one `-1` that a requested shape may hold.
    pub fn resolve_shape(&self, requested: &[i64]) -> Result<Vec<usize>> {
        let unknown = requested.iter().filter(|&&extent| extent < 0).count();
        if unknown > 1 {
            return Err(Error::value("can only specify one unknown dimension"));
        }
        let known = requested.iter().filter(|&&extent| extent >= 0).fold(1u64, |n, &e| n.saturating_mul(e as u64));
        let size = self.size() as u64;
        if (unknown == 0 && known != size) || (unknown == 1 && (known == 0 || !size.is_multiple_of(known))) {
            let shown: Vec<String> = requested
                .iter()
                .skip_while(|&&extent| extent < 0)
                .map(|&extent| if extent < 0 { "newaxis".into() } else { extent.to_string() })
                .collect();
            let shown = match shown.as_slice() {
                [only] if unknown == 1 => format!("({only})"),
                all => show_shape(all),
            };
            return Err(Error::value(format!("cannot reshape array of size {size} into shape {shown}")));
        }
        let shape: Vec<usize> =
            requested.iter().map(|&extent| if extent < 0 { size / known } else { extent as u64 } as usize).collect();
        shape::checked_size(&shape, self.itemsize())?;
        Ok(shape)
    }
}
