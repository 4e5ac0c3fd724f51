//! Reductions and running totals along axes. Floats are added in NumPy's order, so sums agree to the last bit.

use std::ops::Add;

use bytemuck::{cast_slice, cast_slice_mut};
use num_complex::Complex64;

use super::Ufunc;
use super::loops::Loop;
use crate::array::chunks::{CHUNK, Reader, chunk_lengths};
use crate::array::convert::Scratch;
use crate::array::{Array, Element, Error, Result};
use crate::scalar::{DType, Kind, Scalar};
use crate::sorting::Arrange;

/// NumPy casts this many elements at a time, and adds the sums of such blocks one after another.
const CAST_BLOCK: usize = 8192;

pub struct Reduction<'a> {
    /// Different axes, all in range.
    pub axes: &'a [usize],
    pub dtype: Option<DType>,
    pub initial: Option<Scalar>,
}

impl Ufunc {
    /// The loop and result type for folding elements of `dtype`. Small integers are summed and multiplied in 64 bits.
    fn folding(self, dtype: DType, requested: Option<DType>) -> Result<(Loop, DType)> {
        if self.arity() != 2 {
            return Err(Error::value("reduce only supported for binary functions"));
        }
        let dtype = requested.unwrap_or(match (self, dtype.kind()) {
            (Self::Add | Self::Multiply, Kind::Bool | Kind::Signed) => DType::Int64,
            (Self::Add | Self::Multiply, Kind::Unsigned) => DType::UInt64,
            _ => dtype,
        });
        let plan = self.plan(&[dtype, dtype])?;
        if plan.inner.takes != plan.inner.gives {
            return Err(Error::wrong_type(format!(
                "No loop matching the specified signature and casting was found for ufunc {self}"
            )));
        }
        Ok((plan.inner, plan.result))
    }

    pub fn reduced_type(self, dtype: DType, requested: Option<DType>) -> Result<DType> {
        Ok(self.folding(dtype, requested)?.1)
    }

    /// Whether the order of the operations cannot change the result.
    fn is_exactly_reorderable(self, lane: DType) -> bool {
        self.picks_an_operand() || (self.identity().is_some() && lane.kind() < Kind::Float)
    }

    /// The result has the axes that were not reduced.
    pub fn reduce(self, array: &Array, reduction: &Reduction) -> Result<Array> {
        let (inner, result) = self.folding(array.dtype(), reduction.dtype)?;
        let lane = inner.takes;
        let array = &rounded(array, result, lane)?;
        let kept: Vec<usize> = (0..array.ndim()).filter(|axis| !reduction.axes.contains(axis)).collect();
        let mut reduced = reduction.axes.to_vec();
        reduced.arrange_by_key(|&axis| std::cmp::Reverse(array.strides()[axis].unsigned_abs()));
        let shape: Vec<usize> = kept.iter().map(|&axis| array.shape()[axis]).collect();
        let count: usize = reduced.iter().map(|&axis| array.shape()[axis]).product();
        let initial =
            reduction.initial.or(self.identity().filter(|_| count == 0 || self == Self::Add).map(Scalar::from));
        if count == 0 && initial.is_none() {
            return Err(Error::value(format!("zero-size array to reduction operation {self} which has no identity")));
        }
        let bytes = array.read()?;
        let totals = Array::zeros(lane, &shape)?;
        if let Some(initial) = initial {
            totals.fill(initial)?;
        }
        if count > 0 && totals.size() > 0 {
            let mut folder = Folder { inner, started: initial.is_some(), scratch: Scratch::default() };
            let pairwise = self == Self::Add && lane.kind() >= Kind::Float;
            let long = count * lane.size() / lane.real().size() >= 8;
            if long && walks_fastest(array, &reduced, &kept) && (pairwise || self.is_exactly_reorderable(lane)) {
                let mut reader = Reader::new(&array.permute(&[kept, reduced].concat()), lane);
                let block = if array.dtype() == result { count } else { CAST_BLOCK };
                for total in totals.write()?.chunks_mut(lane.size()) {
                    match pairwise {
                        true => folder.sum(&mut reader, &bytes, count, block, total),
                        false => folder.fold_run(&mut reader, &bytes, count, total),
                    }
                }
            } else {
                let mut reader = Reader::new(&array.permute(&[reduced, kept].concat()), lane);
                let mut totals = totals.write()?;
                (0..count).for_each(|_| folder.fold_row(&mut reader, &bytes, &mut totals));
            }
        }
        totals.packed(result)
    }

    /// The running result along `axis`.
    pub fn accumulate(self, array: &Array, axis: usize, dtype: Option<DType>) -> Result<Array> {
        let (inner, result) = self.folding(array.dtype(), dtype)?;
        let totals = rounded(array, result, inner.takes)?.copy_as(inner.takes)?;
        if totals.size() > 0 {
            let row = totals.strides()[axis].unsigned_abs();
            let mut scratch = Scratch::default();
            for block in totals.write()?.chunks_mut(row * totals.shape()[axis]) {
                match (self, inner.takes) {
                    (Self::Add, DType::Int64) if row == 8 => running(cast_slice_mut(block), i64::wrapping_add),
                    (Self::Add, DType::Float32) if row == 4 => running(cast_slice_mut(block), f32::add),
                    (Self::Add, DType::Float64) if row == 8 => running(cast_slice_mut(block), f64::add),
                    _ => {
                        for start in (row..block.len()).step_by(row) {
                            inner.run(&block[start - row..start], &block[start..start + row], scratch.bytes(row));
                            block[start..start + row].copy_from_slice(scratch.bytes(row));
                        }
                    }
                }
            }
        }
        totals.packed(result)
    }
}

/// The elements as `result`, where reading them straight into a wider `lane` would keep more than that holds.
fn rounded(array: &Array, result: DType, lane: DType) -> Result<Array> {
    if result == lane || result.promote(array.dtype()) == result { Ok(array.clone()) } else { array.copy_as(result) }
}

/// Whether a reduced axis is the one along which elements lie closest.
fn walks_fastest(array: &Array, reduced: &[usize], kept: &[usize]) -> bool {
    let closest = |axes: &[usize]| {
        let moving = axes.iter().filter(|&&axis| array.shape()[axis] > 1);
        moving.map(|&axis| array.strides()[axis].unsigned_abs()).min().unwrap_or(usize::MAX)
    };
    closest(reduced) <= closest(kept)
}

fn running<T: Copy>(values: &mut [T], combine: impl Fn(T, T) -> T) {
    if let Some((&mut mut total, rest)) = values.split_first_mut() {
        for value in rest {
            total = combine(total, *value);
            *value = total;
        }
    }
}

/// Folds with a ufunc's element-wise loop, so that no reduction needs a loop of its own.
struct Folder {
    inner: Loop,
    /// Whether the totals hold anything yet.
    started: bool,
    scratch: Scratch,
}

impl Folder {
    fn combine(&mut self, totals: &mut [u8], values: &[u8]) {
        let results = self.scratch.bytes(totals.len());
        self.inner.run(totals, values, results);
        totals.copy_from_slice(results);
    }

    /// Folds one more element into each of `totals`.
    fn fold_row(&mut self, reader: &mut Reader, bytes: &[u8], totals: &mut [u8]) {
        let size = self.inner.takes.size();
        for chunk in totals.chunks_mut(CHUNK * size) {
            match self.started {
                true => self.combine(chunk, reader.next(bytes, chunk.len() / size)),
                false => reader.next_into(bytes, chunk),
            }
        }
        self.started = true;
    }

    /// Folds the next `count` elements into one total: chunk onto chunk, then half onto half.
    fn fold_run(&mut self, reader: &mut Reader, bytes: &[u8], count: usize, total: &mut [u8]) {
        let size = self.inner.takes.size();
        let mut width = count.min(CHUNK);
        let mut partial = Scratch::default();
        let partial = partial.bytes(width * size);
        reader.next_into(bytes, partial);
        for length in chunk_lengths(count - width) {
            self.combine(&mut partial[..length * size], reader.next(bytes, length));
        }
        while width > 1 {
            let half = width / 2;
            let (low, high) = partial[..width * size].split_at_mut((width - half) * size);
            self.combine(&mut low[..half * size], high);
            width -= half;
        }
        match self.started {
            true => self.combine(total, &partial[..size]),
            false => total.copy_from_slice(&partial[..size]),
        }
    }

    /// Adds the next `count` floats to a total, pairwise within each block.
    fn sum(&self, reader: &mut Reader, bytes: &[u8], count: usize, block: usize, total: &mut [u8]) {
        for length in (0..count).step_by(block).map(|done| block.min(count - done)) {
            match self.inner.takes {
                DType::Float32 => cast_slice_mut::<u8, f32>(total)[0] += pairwise::<f32, 8>(reader, bytes, length),
                DType::Float64 => cast_slice_mut::<u8, f64>(total)[0] += pairwise::<f64, 8>(reader, bytes, length),
                _ => cast_slice_mut::<u8, Complex64>(total)[0] += pairwise::<Complex64, 4>(reader, bytes, length),
            }
        }
    }
}

/// Halves the run until it is short, then keeps `LANES` sums side by side. The depth is the logarithm of `count`.
fn pairwise<T: Element + Add<Output = T>, const LANES: usize>(reader: &mut Reader, bytes: &[u8], count: usize) -> T {
    if count > 16 * LANES {
        let half = count / 2 / LANES * LANES;
        return pairwise::<T, LANES>(reader, bytes, half) + pairwise::<T, LANES>(reader, bytes, count - half);
    }
    let (groups, rest) = cast_slice::<u8, T>(reader.next(bytes, count)).as_chunks::<LANES>();
    let mut sums = [T::zeroed(); LANES];
    for group in groups {
        sums = std::array::from_fn(|lane| sums[lane] + group[lane]);
    }
    let quarter = |first: usize| (sums[first] + sums[first + 1]) + (sums[first + 2] + sums[first + 3]);
    let total = if LANES == 8 { quarter(0) + quarter(LANES - 4) } else { quarter(0) };
    rest.iter().fold(total, |total, &value| total + value)
}
