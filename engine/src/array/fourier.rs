//! The discrete Fourier transform: radix 2, and Bluestein's convolution for other lengths.
//! An FFT crate would be faster, and a tenth of the page's download.

use std::f64::consts::FRAC_PI_2;

use bytemuck::cast_slice_mut;
use num_complex::{Complex64, c64};

use super::{Array, Result};
use crate::scalar::DType;

/// Short transforms are summed by the definition, which rounds less than a convolution does.
const SUMMED_BELOW: usize = 16;

/// The transform along the last axis, unscaled.
pub fn fourier_transform(array: &Array, inverse: bool) -> Result<Array> {
    let result = array.copy_as(DType::Complex128)?;
    let length = array.shape().last().copied().unwrap_or(1);
    if result.size() > 0 {
        let mut bytes = result.write()?;
        let values = cast_slice_mut::<u8, Complex64>(&mut bytes);
        let rows = values.chunks_mut(length);
        if length.is_power_of_two() {
            let roots = roots_of_unity(length)?;
            let roots = roots.elements()?;
            rows.for_each(|row| butterflies(row, &roots));
        } else if length < SUMMED_BELOW {
            rows.for_each(sum_directly);
        } else {
            convolve_with_chirp(rows, length)?;
        }
        // The inverse transform is the forward one at the negated frequencies.
        values.chunks_mut(length).filter(|_| inverse).for_each(|row| row[1..].reverse());
    }
    Ok(result)
}

/// `exp(-2 pi i step / steps)`, exact at every quarter turn.
fn root(step: u64, steps: u64) -> Complex64 {
    let quarter = (4 * step + steps / 2) / steps;
    let rest = (4 * step) as f64 - (quarter * steps) as f64;
    let (sine, cosine) = (FRAC_PI_2 * rest / steps as f64).sin_cos();
    match quarter % 4 {
        0 => c64(cosine, -sine),
        1 => c64(-sine, -cosine),
        2 => c64(-cosine, sine),
        _ => c64(sine, cosine),
    }
}

fn table(length: usize, entry: impl Fn(u64) -> Complex64) -> Result<Array> {
    Array::build(&[length], |slots| (0..).zip(slots).for_each(|(step, slot)| *slot = entry(step)))
}

fn roots_of_unity(length: usize) -> Result<Array> {
    table(length / 2, |step| root(step, length as u64))
}

fn sum_directly(row: &mut [Complex64]) {
    let values = row.to_vec();
    let length = values.len() as u64;
    for (frequency, slot) in (0..).zip(row) {
        *slot = (0..).zip(&values).map(|(at, value)| value * root(at * frequency % length, length)).sum();
    }
}

fn butterflies(values: &mut [Complex64], roots: &[Complex64]) {
    let bits = values.len().trailing_zeros();
    for index in 1..values.len() {
        let mirrored = index.reverse_bits() >> (usize::BITS - bits);
        if index < mirrored {
            values.swap(index, mirrored);
        }
    }
    for half in (0..bits).map(|stage| 1 << stage) {
        for block in values.chunks_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            for ((even, odd), root) in low.iter_mut().zip(high).zip(roots.iter().step_by(roots.len() / half)) {
                let turned = *odd * root;
                (*even, *odd) = (*even + turned, *even - turned);
            }
        }
    }
}

fn convolve_with_chirp<'a>(rows: impl Iterator<Item = &'a mut [Complex64]>, length: usize) -> Result<()> {
    let padded = (2 * length - 1).next_power_of_two();
    let period = 2 * length as u64;
    let (roots, chirp) = (roots_of_unity(padded)?, table(length, |step| root(step * step % period, period))?);
    let (roots, chirp) = (roots.elements::<Complex64>()?, chirp.elements::<Complex64>()?);
    let filter = Array::build(&[padded], |filter: &mut [Complex64]| {
        for (step, turn) in chirp.iter().enumerate() {
            filter[step] = turn.conj();
            filter[(padded - step) % padded] = turn.conj();
        }
        butterflies(filter, &roots);
    })?;
    let filter = filter.elements::<Complex64>()?;
    Array::build(&[padded], |work: &mut [Complex64]| {
        for row in rows {
            work.fill(Complex64::ZERO);
            work.iter_mut().zip(row.iter().zip(&*chirp)).for_each(|(slot, (value, turn))| *slot = value * turn);
            butterflies(work, &roots);
            // Conjugating before and after makes the second transform an inverse one.
            work.iter_mut().zip(&*filter).for_each(|(slot, gain)| *slot = (*slot * gain).conj());
            butterflies(work, &roots);
            for (value, (sum, turn)) in row.iter_mut().zip(work.iter().zip(&*chirp)) {
                *value = sum.conj() * turn / padded as f64;
            }
        }
    })
    .map(drop)
}
