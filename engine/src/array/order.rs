//! Sorting and searching. Every real dtype is mapped to `u64` keys in the same order, so one sort serves them all.

use bytemuck::cast_slice_mut;

use super::{Array, Error, Result};
use crate::scalar::{DType, Kind};

const SIGN: u64 = 1 << 63;

/// NaN comes last, and the two zeros are equal unless they must be told apart again.
fn float_key(value: f64, reversible: bool) -> u64 {
    let bits = if reversible { value } else { value + 0.0 }.to_bits();
    match () {
        () if value.is_nan() => f64::NAN.to_bits() | SIGN,
        () if bits & SIGN == 0 => bits | SIGN,
        () => !bits,
    }
}

/// Which end [`Array::position_of_extreme`] seeks.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Extreme {
    #[strum(to_string = "argmin")]
    Least,
    #[strum(to_string = "argmax")]
    Greatest,
}

impl Array {
    fn key_source(&self) -> Result<DType> {
        match self.dtype.kind() {
            Kind::Bool | Kind::Unsigned => Ok(DType::UInt64),
            Kind::Signed => Ok(DType::Int64),
            Kind::Float => Ok(DType::Float64),
            Kind::Complex => Err(Error::wrong_type("complex numbers have no order here; use their `real` or `abs`")),
        }
    }

    /// A new C-ordered array of keys.
    fn keys(&self, reversible: bool) -> Result<Self> {
        let source = self.key_source()?;
        let keys = self.copy_as(source)?.view_as(DType::UInt64)?;
        keys.change_keys(|keys| match source {
            DType::Int64 => keys.iter_mut().for_each(|key| *key ^= SIGN),
            DType::Float64 => keys.iter_mut().for_each(|key| *key = float_key(f64::from_bits(*key), reversible)),
            _ => {}
        })?;
        Ok(keys)
    }

    fn change_keys(&self, change: impl FnOnce(&mut [u64])) -> Result<()> {
        if self.size() > 0 {
            change(cast_slice_mut(&mut self.write()?));
        }
        Ok(())
    }

    /// A copy sorted along `axis`.
    pub fn sorted(&self, axis: usize) -> Result<Self> {
        let (source, last) = (self.key_source()?, self.ndim() - 1);
        let keys = self.move_axis(axis, last).keys(true)?;
        keys.change_keys(|keys| {
            keys.chunks_mut(self.shape[axis]).for_each(<[u64]>::sort_unstable);
            if source != DType::UInt64 {
                let is_flipped = |key: u64| source == DType::Float64 && key & SIGN == 0;
                keys.iter_mut().for_each(|key| *key = if is_flipped(*key) { !*key } else { *key ^ SIGN });
            }
        })?;
        keys.view_as(source)?.move_axis(last, axis).packed(self.dtype)
    }

    /// The indices that sort along `axis`. Equal elements keep their order.
    pub fn sorting_order(&self, axis: usize) -> Result<Self> {
        let last = self.ndim() - 1;
        let keys = self.move_axis(axis, last).keys(false)?;
        keys.change_keys(|keys| {
            for row in keys.chunks_mut(self.shape[axis]) {
                let mut pairs: Vec<(u64, u64)> = row.iter().copied().zip(0..).collect();
                pairs.sort_unstable();
                row.iter_mut().zip(pairs).for_each(|(slot, (_, index))| *slot = index);
            }
        })?;
        keys.view_as(DType::Int64)?.move_axis(last, axis).packed(DType::Int64)
    }

    /// The index along `axis` of the first least or greatest element, or of the first NaN.
    pub fn position_of_extreme(&self, extreme: Extreme, axis: usize) -> Result<Self> {
        let extent = self.shape[axis];
        if extent == 0 {
            return Err(Error::value(format!("attempt to get {extreme} of an empty sequence")));
        }
        let keys = self.move_axis(axis, self.ndim() - 1).keys(false)?;
        let nan = self.dtype.is_float().then(|| float_key(f64::NAN, false));
        let rank = |key: u64| {
            if Some(key) == nan {
                0
            } else if extreme == Extreme::Least {
                key
            } else {
                !key
            }
        };
        let elements = keys.elements::<u64>()?;
        Self::build(&keys.shape[..self.ndim() - 1], |slots: &mut [i64]| {
            for (slot, row) in slots.iter_mut().zip(elements.chunks(extent)) {
                *slot = (0..).zip(row).min_by_key(|&(_, &key)| rank(key)).map_or(0, |(index, _)| index);
            }
        })
    }

    /// Where each of `values` belongs in this sorted array: before its equals, or after them.
    pub fn search_sorted(&self, values: &Self, after_equals: bool) -> Result<Self> {
        let common = self.dtype.promote(values.dtype);
        let (sorted, places) = (self.packed(common)?.keys(false)?, values.packed(common)?.keys(false)?);
        let sorted = sorted.elements::<u64>()?;
        places.change_keys(|keys| {
            for key in keys {
                *key = sorted.partition_point(|other| other < key || after_equals && other == key) as u64;
            }
        })?;
        places.view_as(DType::Int64)
    }

    /// How often each integer from 0 occurs, or the sum of its `weights`, which have this array's shape.
    pub fn count_values(&self, weights: Option<&Self>, least_bins: usize) -> Result<Self> {
        let (mut least, mut greatest) = (0, -1);
        self.for_each_chunk(|chunk: &[i64]| {
            (least, greatest) = chunk.iter().fold((least, greatest), |(low, high), &x| (low.min(x), high.max(x)));
        })?;
        if least < 0 {
            return Err(Error::value("'list' argument must have no negative elements"));
        }
        let bins = [usize::try_from(i128::from(greatest) + 1).unwrap_or(usize::MAX).max(least_bins)];
        let mut outcome = Ok(());
        let counts = match weights.map(Self::to_vec::<f64>).transpose()? {
            None => Self::build(&bins, |counts: &mut [i64]| {
                outcome = self.for_each_chunk(|chunk: &[i64]| chunk.iter().for_each(|&x| counts[x as usize] += 1));
            }),
            Some(weights) => Self::build(&bins, |sums: &mut [f64]| {
                let mut weights = weights.into_iter();
                outcome = self.for_each_chunk(|chunk: &[i64]| {
                    chunk.iter().zip(&mut weights).for_each(|(&x, weight)| sums[x as usize] += weight);
                });
            }),
        };
        outcome.and(counts)
    }
}
