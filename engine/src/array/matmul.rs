//! Matrix products. Floats are multiplied and added in float64 whatever their dtype, so that a host's answer is at
//! least as accurate as the kernel that it checks.

use bytemuck::cast_slice_mut;
use num_complex::Complex64;

use super::shape::{broadcast_shapes, show_shape};
use super::{Array, Element, Error, Result};
use crate::scalar::{DType, Kind};
use crate::source::limits;

/// A panel of the right matrix this size stays in cache while every row of the left one passes over it.
const PANEL_ROWS: usize = 128;
const PANEL_COLUMNS: usize = 512;

const SIGNATURE: &str = "(n?,k),(k,m?)->(n?,m?)";

/// `left @ right`.
pub fn matmul(left: &Array, right: &Array) -> Result<Array> {
    if let Some(number) = [left, right].iter().position(|operand| operand.ndim() == 0) {
        return Err(Error::value(format!(
            "matmul: Input operand {number} does not have enough dimensions (has 0, gufunc core with signature \
             {SIGNATURE} requires 1)"
        )));
    }
    let a = if left.ndim() == 1 { left.insert_axis(0) } else { left.clone() };
    let b = if right.ndim() == 1 { right.insert_axis(1) } else { right.clone() };
    let ((a_stack, a_core), (b_stack, b_core)) = (a.shape().split_at(a.ndim() - 2), b.shape().split_at(b.ndim() - 2));
    let (rows, depth, columns) = (a_core[0], a_core[1], b_core[1]);
    if b_core[0] != depth {
        return Err(Error::value(format!(
            "matmul: Input operand 1 has a mismatch in its core dimension 0, with gufunc signature {SIGNATURE} (size \
             {} is different from {depth})",
            b_core[0]
        )));
    }
    let mismatch = || {
        let shapes = [left, right].map(|operand| show_shape(operand.shape())).join(" ");
        Error::value(format!("operands could not be broadcast together with shapes {shapes}"))
    };
    let stack = broadcast_shapes([a_stack, b_stack]).ok_or_else(mismatch)?;
    let dtype = left.dtype().promote(right.dtype());
    let lane = match dtype.kind() {
        Kind::Bool | Kind::Signed | Kind::Unsigned => DType::Int64,
        Kind::Float => DType::Float64,
        Kind::Complex => DType::Complex128,
    };
    let stacked = |matrix: &Array, core: &[usize]| matrix.broadcast_to(&[&stack, core].concat()).ok_or_else(mismatch);
    let mut product = Array::zeros(lane, &[&stack[..], &[rows, columns]].concat())?;
    if (product.size() as u64).saturating_mul(depth as u64) > limits::MATRIX_PRODUCT_TERMS {
        return Err(Error::limit(
            "this matrix product is too large for the host; check a few rows of the result instead",
        ));
    }
    if product.size() > 0 && depth > 0 {
        let (a, b) = (stacked(&a, a_core)?.packed(lane)?, stacked(&b, b_core)?.packed(lane)?);
        let sizes = [rows, depth, columns];
        match lane {
            DType::Int64 => multiply(&a, &b, &product, sizes, |sum: i64, x, y| sum.wrapping_add(x.wrapping_mul(y))),
            DType::Float64 => multiply(&a, &b, &product, sizes, |sum: f64, x, y| sum + x * y),
            _ => multiply(&a, &b, &product, sizes, |sum: Complex64, x, y| sum + x * y),
        }?;
    }
    if left.ndim() == 1 {
        product = product.index_axis(product.ndim() - 2, 0);
    }
    if right.ndim() == 1 {
        product = product.index_axis(product.ndim() - 1, 0);
    }
    product.packed(dtype)
}

fn multiply<T: Element>(
    a: &Array,
    b: &Array,
    product: &Array,
    sizes: [usize; 3],
    add: impl Fn(T, T, T) -> T,
) -> Result<()> {
    let [rows, depth, columns] = sizes;
    let (a, b, mut bytes) = (a.elements::<T>()?, b.elements::<T>()?, product.write()?);
    let products = cast_slice_mut::<u8, T>(&mut bytes).chunks_mut(rows * columns);
    for ((a, b), product) in a.chunks(rows * depth).zip(b.chunks(depth * columns)).zip(products) {
        if columns == 1 {
            for (slot, row) in product.iter_mut().zip(a.chunks(depth)) {
                *slot = row.iter().zip(b).fold(*slot, |sum, (&x, &y)| add(sum, x, y));
            }
            continue;
        }
        for first_column in (0..columns).step_by(PANEL_COLUMNS) {
            let span = first_column..columns.min(first_column + PANEL_COLUMNS);
            for (number, panel) in b.chunks(PANEL_ROWS * columns).enumerate() {
                for (row, sums) in a.chunks(depth).zip(product.chunks_mut(columns)) {
                    let factors = &row[number * PANEL_ROWS..][..panel.len() / columns];
                    add_multiples(&mut sums[span.clone()], factors, |k| &panel[k * columns..][span.clone()], &add);
                }
            }
        }
    }
    Ok(())
}

/// Adds `factors[k] * row(k)` to `sums` for each k in turn, four to a pass.
fn add_multiples<'a, T: Element>(
    sums: &mut [T],
    factors: &[T],
    row: impl Fn(usize) -> &'a [T],
    add: impl Fn(T, T, T) -> T,
) {
    let (groups, rest) = factors.as_chunks::<4>();
    for (group, &[p, q, r, s]) in groups.iter().enumerate() {
        let [w, x, y, z] = [0, 1, 2, 3].map(|k| row(4 * group + k));
        for ((((sum, &w), &x), &y), &z) in sums.iter_mut().zip(w).zip(x).zip(y).zip(z) {
            *sum = add(add(add(add(*sum, p, w), q, x), r, y), s, z);
        }
    }
    for (k, &factor) in (4 * groups.len()..).zip(rest) {
        sums.iter_mut().zip(row(k)).for_each(|(sum, &x)| *sum = add(*sum, factor, x));
    }
}
