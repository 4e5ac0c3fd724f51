//! The array itself: a typed, strided window on a storage.

use std::cell::{Ref, RefMut};
use std::ops::Range;

use super::shape::{c_strides, checked_size, merge_axes, resolve_index};
use super::{Error, MemoryKind, Pending, Result, Storage};
use crate::scalar::{DType, Scalar};

/// Elements of one dtype at `offset + index · strides` bytes into a storage. A clone is another view of the same bytes.
///
/// Every element lies within the storage, and is aligned to the size of its dtype (of one part, if complex).
#[derive(Clone, Debug)]
pub struct Array {
    pub(super) storage: Storage,
    pub(super) dtype: DType,
    pub(super) offset: usize,
    pub(super) shape: Vec<usize>,
    pub(super) strides: Vec<isize>,
}

impl Array {
    /// A view of `storage`. The offset and the strides are in bytes.
    pub fn from_parts(
        storage: Storage,
        dtype: DType,
        offset: usize,
        shape: Vec<usize>,
        strides: Vec<isize>,
    ) -> Result<Self> {
        let size = checked_size(&shape, dtype.size())?;
        if strides.len() != shape.len() {
            return Err(Error::value("strides, if given, must be the same length as shape"));
        }
        let reaches = || shape.iter().zip(&strides).map(|(&extent, &stride)| (extent as i128 - 1) * stride as i128);
        let first = offset as i128 + reaches().filter(|&reach| reach < 0).sum::<i128>();
        let end = offset as i128 + reaches().filter(|&reach| reach > 0).sum::<i128>() + dtype.size() as i128;
        if offset > storage.len() || size > 0 && (first < 0 || end > storage.len() as i128) {
            return Err(Error::wrong_type("buffer is too small for requested array"));
        }
        let alignment = dtype.real().size();
        let mut steps = shape.iter().zip(&strides).filter(|(extent, _)| **extent > 1);
        if !offset.is_multiple_of(alignment) || steps.any(|(_, stride)| stride % alignment as isize != 0) {
            return Err(Error::value(format!(
                "{dtype} elements must start at multiples of {alignment} bytes in ndlab; copy the bytes first"
            )));
        }
        Ok(Self { storage, dtype, offset, shape, strides })
    }

    /// A C-ordered view from the start of `storage`.
    pub fn over(storage: Storage, dtype: DType, shape: &[usize]) -> Result<Self> {
        Self::from_parts(storage, dtype, 0, shape.to_vec(), c_strides(shape, dtype.size()))
    }

    /// A new C-ordered array in the storage that `allocate` makes for a number of bytes.
    pub fn allocate(
        dtype: DType,
        shape: &[usize],
        allocate: impl FnOnce(usize) -> crate::source::Result<Storage>,
    ) -> Result<Self> {
        let storage = allocate(checked_size(shape, dtype.size())? * dtype.size())?;
        Ok(Self { storage, dtype, offset: 0, shape: shape.to_vec(), strides: c_strides(shape, dtype.size()) })
    }

    /// A new C-ordered array in plain host memory.
    pub fn zeros(dtype: DType, shape: &[usize]) -> Result<Self> {
        Self::allocate(dtype, shape, |bytes| Storage::zeroed(bytes, MemoryKind::Plain))
    }

    /// A new array of no axes.
    pub fn from_scalar(value: Scalar) -> Result<Self> {
        let array = Self::zeros(value.dtype(), &[])?;
        array.set_at(0, value)?;
        Ok(array)
    }

    /// The same view of another storage, which must be as long as this one's.
    pub fn with_storage(&self, storage: Storage) -> Self {
        Self { storage, ..self.clone() }
    }

    pub fn storage(&self) -> &Storage {
        &self.storage
    }

    pub fn dtype(&self) -> DType {
        self.dtype
    }

    /// Bytes from the start of the storage to the element whose indices are all 0.
    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// Bytes from one element to the next along each axis. They mean nothing for an axis of length 1.
    pub fn strides(&self) -> &[isize] {
        &self.strides
    }

    pub fn ndim(&self) -> usize {
        self.shape.len()
    }

    pub fn size(&self) -> usize {
        self.shape.iter().product()
    }

    pub fn itemsize(&self) -> usize {
        self.dtype.size()
    }

    pub fn nbytes(&self) -> usize {
        self.size() * self.itemsize()
    }

    pub fn is_c_contiguous(&self) -> bool {
        self.is_dense(self.shape.iter().zip(&self.strides).rev())
    }

    pub fn is_f_contiguous(&self) -> bool {
        self.is_dense(self.shape.iter().zip(&self.strides))
    }

    fn is_dense<'a>(&self, fastest_first: impl Iterator<Item = (&'a usize, &'a isize)>) -> bool {
        let mut expected = self.itemsize();
        self.size() == 0
            || fastest_first.filter(|(extent, _)| **extent != 1).all(|(&extent, &stride)| {
                let matches = stride == expected as isize;
                expected *= extent;
                matches
            })
    }

    /// The least range of the storage's bytes that holds every element.
    pub fn byte_range(&self) -> Range<usize> {
        if self.size() == 0 {
            return self.offset..self.offset;
        }
        let mut range = self.offset..self.offset + self.itemsize();
        for (&extent, &stride) in self.shape.iter().zip(&self.strides) {
            let reach = (extent - 1) * stride.unsigned_abs();
            if stride < 0 {
                range.start -= reach;
            } else {
                range.end += reach;
            }
        }
        range
    }

    /// Whether the two reach into a common range of one storage.
    pub fn may_overlap(&self, other: &Self) -> bool {
        let (mine, theirs) = (self.byte_range(), other.byte_range());
        self.storage.same_allocation(&other.storage) && mine.start.max(theirs.start) < mine.end.min(theirs.end)
    }

    /// Whether the two have the very same elements in the same C order.
    pub fn same_elements(&self, other: &Self) -> bool {
        self.storage.same_allocation(&other.storage)
            && (self.offset, self.itemsize()) == (other.offset, other.itemsize())
            && merge_axes(&self.shape, &self.strides) == merge_axes(&other.shape, &other.strides)
    }

    /// Borrows all the storage's bytes, for host code to read this array's elements.
    pub fn read(&self) -> Result<Ref<'_, [u8]>, Pending> {
        self.storage.read_within(self.byte_range())
    }

    /// Borrows all the storage's bytes, for host code to write this array's elements.
    pub fn write(&self) -> Result<RefMut<'_, [u8]>, Pending> {
        self.storage.write_within(self.byte_range())
    }

    /// The byte position of an element, given one index per axis. Negative indices count from the end.
    pub fn position(&self, index: &[i64]) -> Result<usize> {
        if index.len() != self.ndim() {
            return Err(Error::index("incorrect number of indices for array"));
        }
        let mut position = self.offset;
        for (axis, &index) in index.iter().enumerate() {
            let index = resolve_index(index, axis, self.shape[axis])?;
            position = position.wrapping_add_signed(index as isize * self.strides[axis]);
        }
        Ok(position)
    }

    /// The byte position of element number `flat` in C order, which must be below the size.
    pub fn flat_position(&self, mut flat: usize) -> usize {
        let mut position = self.offset;
        for (&extent, &stride) in self.shape.iter().zip(&self.strides).rev() {
            position = position.wrapping_add_signed((flat % extent) as isize * stride);
            flat /= extent;
        }
        position
    }

    pub fn get(&self, index: &[i64]) -> Result<Scalar> {
        Ok(self.get_at(self.position(index)?)?)
    }

    /// Stores `value`, cast to this array's dtype.
    pub fn set(&self, index: &[i64], value: Scalar) -> Result<()> {
        Ok(self.set_at(self.position(index)?, value)?)
    }

    /// The element at a byte position that this array gave.
    pub fn get_at(&self, position: usize) -> Result<Scalar, Pending> {
        Ok(Scalar::read(self.dtype, &self.storage.read_within(position..position + self.itemsize())?[position..]))
    }

    pub fn set_at(&self, position: usize, value: Scalar) -> Result<(), Pending> {
        let mut bytes = self.storage.write_within(position..position + self.itemsize())?;
        value.cast(self.dtype).write(&mut bytes[position..]);
        Ok(())
    }
}
