//! Operands that find faults: the edges of each type, and random values with long runs of equal bits.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use crate::scalar::{DType, float_bits};

pub(super) fn operands(types: &[DType], random: &mut Pcg64) -> Vec<Vec<u64>> {
    let count = std::env::var("NDLAB_NUMERIC_SAMPLES").map_or(100, |text| text.parse().unwrap());
    let mut rows = vec![vec![]];
    for &dtype in types {
        let mut edges = edges(dtype);
        // Every combination of them all would be too many.
        edges.truncate([usize::MAX, 12, 6][types.len() - 1]);
        rows = rows.iter().flat_map(|row| edges.iter().map(move |&edge| [&row[..], &[edge]].concat())).collect();
    }
    for _ in 0..count {
        let mut row: Vec<u64> = types.iter().map(|&dtype| sample(dtype, random)).collect();
        // Near neighbours cancel, and make ties.
        if types.len() == 2 && types[0] == types[1] && random.next_u32().is_multiple_of(3) {
            let sign = u64::from(random.next_u32() & 1) << (types[0].bits() - 1);
            row[1] = (row[0] ^ sign ^ runs(random) >> (random.next_u32() % 64)) & types[0].mask();
        }
        if types.len() == 3 && random.next_u32().is_multiple_of(2) {
            row[2] = crate::scalar::BinaryOp::Mul.eval(types[0], row[0], row[1]) ^ 1 << (types[0].bits() - 1);
        }
        rows.push(row);
    }
    rows
}

/// The most telling first.
fn edges(dtype: DType) -> Vec<u64> {
    let sign = 1 << (dtype.bits() - 1);
    if !dtype.is_float() {
        let edges =
            [0, 1, u64::MAX, sign, sign - 1, 2, 31, 32, 63, 64, 0xFFFF_FFFF, 1 << 32, (1 << 24) + 1, (1 << 53) + 1];
        return edges.map(|bits| bits & dtype.mask()).into();
    }
    let numbers =
        [0.0, f64::INFINITY, f64::NAN, 1.0, 3.0, 0.5, 1.5, 2.0, 2.5, 2f64.powi(31), 2f64.powi(63), 2f64.powi(64)];
    let mut sizes: Vec<u64> = numbers.map(|number| float_bits(dtype, number)).into();
    sizes.insert(5, 1);
    sizes.extend([sizes[1] - 1, sizes[3] - 1, sizes[3] + 1, sizes[6] - 1]);
    sizes.into_iter().flat_map(|size| [size, size | sign]).collect()
}

fn runs(random: &mut Pcg64) -> u64 {
    match random.next_u32() % 4 {
        0 => (0..3).fold(0, |bits, _| bits ^ u64::MAX >> (random.next_u32() % 64)),
        _ => random.next_u64(),
    }
}

fn sample(dtype: DType, random: &mut Pcg64) -> u64 {
    let bits = runs(random) & dtype.mask();
    if !dtype.is_float() {
        let size = bits >> (random.next_u32() % dtype.bits());
        return if random.next_u32().is_multiple_of(3) { !size & dtype.mask() } else { size };
    }
    let (fraction_bits, bias) = if dtype == DType::Float32 { (23, 127) } else { (52, 1023) };
    let pick = u64::from(random.next_u32());
    let field = match random.next_u32() % 8 {
        0 => pick % 3,
        1 | 2 => pick % (2 * bias + 1),
        3 => bias - 30 + pick % 96,
        _ => bias - 4 + pick % 14,
    };
    bits & !((2 * bias + 1) << fraction_bits) | field << fraction_bits
}
