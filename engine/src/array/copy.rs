//! Copies, casts and assignment, and elements as Rust slices.

use std::cell::Ref;

use bytemuck::{cast_slice, cast_slice_mut};

use super::chunks::{CHUNK, Reader, Writer, chunk_lengths};
use super::seal::Seal;
use super::shape::show_shape;
use super::{Array, Element, Error, Result};
use crate::scalar::{DType, Scalar};

impl Array {
    /// A new array of `T` whose elements `fill` is given as zeros, in C order.
    pub fn build<T: Element>(shape: &[usize], fill: impl FnOnce(&mut [T])) -> Result<Self> {
        let array = Self::zeros(T::DTYPE, shape)?;
        fill(cast_slice_mut(&mut array.write()?));
        Ok(array)
    }

    /// A new array of one axis.
    pub fn from_slice<T: Element>(values: &[T]) -> Result<Self> {
        Self::build(&[values.len()], |slots| slots.copy_from_slice(values))
    }

    /// A new array whose elements `fill` makes chunk after chunk as `T`. It is told how many came before.
    pub fn generate<T: Element>(dtype: DType, shape: &[usize], mut fill: impl FnMut(usize, &mut [T])) -> Result<Self> {
        let array = Self::zeros(dtype, shape)?;
        array.write_chunks(T::DTYPE, &mut |done, chunk| fill(done, cast_slice_mut(chunk)))?;
        Ok(array)
    }

    fn write_chunks(&self, given: DType, fill: &mut dyn FnMut(usize, &mut [u8])) -> Result<()> {
        let (mut writer, mut bytes) = (Writer::new(self, given, self.dtype), self.write()?);
        for (number, count) in chunk_lengths(self.size()).enumerate() {
            writer.put(&mut bytes, count, &mut |chunk| fill(number * CHUNK, chunk));
        }
        Ok(())
    }

    /// Shows `visit` all the elements in C order, chunk after chunk, as `T`.
    pub fn for_each_chunk<T: Element>(&self, mut visit: impl FnMut(&[T])) -> Result<()> {
        let (mut reader, bytes) = (Reader::new(self, T::DTYPE), self.read()?);
        chunk_lengths(self.size()).for_each(|count| visit(cast_slice(reader.next(&bytes, count))));
        Ok(())
    }

    /// The elements in C order, cast to `T`.
    pub fn to_vec<T: Element>(&self) -> Result<Vec<T>> {
        Ok(self.packed(T::DTYPE)?.elements()?.to_vec())
    }

    /// The elements in C order.
    pub fn to_scalars(&self) -> Result<Vec<Scalar>> {
        let packed = self.packed(self.dtype)?;
        let bytes = packed.packed_bytes()?;
        Ok(bytes.chunks(self.itemsize()).map(|element| Scalar::read(self.dtype, element)).collect())
    }

    /// The elements' bytes in C order.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(self.packed(self.dtype)?.packed_bytes()?.to_vec())
    }

    /// This array if it is C-contiguous and of `dtype`, else a copy that is.
    pub fn packed(&self, dtype: DType) -> Result<Self> {
        if self.dtype == dtype && self.is_c_contiguous() { Ok(self.clone()) } else { self.copy_as(dtype) }
    }

    /// The bytes of an array that [`Array::packed`] gave.
    pub fn packed_bytes(&self) -> Result<Ref<'_, [u8]>> {
        debug_assert!(self.is_c_contiguous());
        Ok(Ref::map(self.read()?, |bytes| &bytes[self.byte_range()]))
    }

    /// The elements of an array that [`Array::packed`] gave for `T`'s dtype.
    pub fn elements<T: Element>(&self) -> Result<Ref<'_, [T]>> {
        debug_assert!(self.dtype == T::DTYPE);
        // An empty storage's bytes need not be aligned.
        Ok(Ref::map(self.packed_bytes()?, |bytes| if bytes.is_empty() { &[][..] } else { cast_slice(bytes) }))
    }

    /// A C-ordered copy in plain host memory.
    pub fn copy(&self) -> Result<Self> {
        self.copy_as(self.dtype)
    }

    /// A C-ordered copy in plain host memory, cast to `dtype`.
    pub fn copy_as(&self, dtype: DType) -> Result<Self> {
        self.storage.fetch()?;
        let copy = Self::zeros(dtype, &self.shape)?;
        copy.assign(self)?;
        Ok(copy)
    }

    /// Whether the first axis varies fastest in memory, and it makes a difference.
    pub fn is_column_major(&self) -> bool {
        self.is_f_contiguous() && !self.is_c_contiguous()
    }

    /// A view if the layout allows one, else a copy. The size must stay the same.
    pub fn reshape(&self, shape: &[usize]) -> Result<Self> {
        match self.reshape_view(shape) {
            Some(view) => Ok(view),
            None => Self::over(self.copy()?.storage, self.dtype, shape),
        }
    }

    pub fn flatten(&self) -> Result<Self> {
        self.reshape(&[self.size()])
    }

    /// `self[...] = source`: broadcasts and casts, and is right even if the two overlap.
    pub fn assign(&self, source: &Self) -> Result<()> {
        Seal::around_assignment(self, source, || self.copy_elements(source))
    }

    fn copy_elements(&self, source: &Self) -> Result<()> {
        let mut stretched = source.stretch_for_assignment(&self.shape)?;
        if source.storage.same_allocation(&self.storage) {
            if stretched.same_elements(self) && source.dtype == self.dtype {
                return Ok(());
            }
            stretched = source.copy()?.stretch_for_assignment(&self.shape)?;
        }
        let (target, source) =
            if self.is_column_major() { (self.transpose(), stretched.transpose()) } else { (self.clone(), stretched) };
        let (mut reader, bytes) = (Reader::new(&source, self.dtype), source.read()?);
        let is_constant = source.strides.iter().all(|&stride| stride == 0);
        target.write_chunks(self.dtype, &mut |_, chunk| match is_constant {
            true => chunk.copy_from_slice(reader.next_copied(&bytes, chunk.len() / self.itemsize())),
            false => reader.next_into(&bytes, chunk),
        })
    }

    pub fn fill(&self, value: Scalar) -> Result<()> {
        self.assign(&Self::from_scalar(value)?)
    }

    /// Broadcasts to `shape`, after dropping leading axes of length 1 that it has no room for.
    pub(super) fn stretch_for_assignment(&self, shape: &[usize]) -> Result<Self> {
        let mut source = self.clone();
        while source.ndim() > shape.len() && source.shape[0] == 1 {
            source = source.index_axis(0, 0);
        }
        source.broadcast_to(shape).ok_or_else(|| {
            let (from, into) = (show_shape(&source.shape), show_shape(shape));
            Error::value(format!("could not broadcast input array from shape {from} into shape {into}"))
        })
    }
}
