//! The arguments of a random kernel, and when two results are the same.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::generator::{OUTPUT_ROWS, WORK_ITEMS};
use crate::array::{Array, Steps};
use crate::device::Argument;
use crate::scalar::{DType, Scalar};

/// What the math library may be off by, with room for the reference's own error.
const ULPS: f64 = 6.0;

pub(super) struct Operands {
    names: Vec<String>,
    seed: u64,
}

impl Operands {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>, seed: u64) -> Operands {
        Operands { names: names.map(str::to_owned).collect(), seed }
    }

    /// The same values each time, in new arrays.
    pub fn fresh(&self) -> Vec<Argument> {
        let mut random = Pcg64::seed_from_u64(self.seed);
        let argument = |name: &String| match (name.as_str(), name.split_once('_')) {
            ("n", _) => Argument::Scalar((WORK_ITEMS as i64).into()),
            ("shift", _) => Argument::Scalar((i64::from(random.next_u32() % 9) - 3).into()),
            ("large", _) => Argument::Scalar(((random.next_u64() as i64) >> (2 + random.next_u32() % 40)).into()),
            (_, Some(("in", dtype))) => Argument::Array(input(dtype.parse().unwrap(), &mut random)),
            (_, Some((_, dtype))) => {
                Argument::Array(Array::zeros(dtype.parse().unwrap(), &[OUTPUT_ROWS, WORK_ITEMS]).unwrap())
            }
            (_, None) => Argument::Array(Array::zeros(DType::Int32, &[5]).unwrap()),
        };
        self.names.iter().map(argument).collect()
    }

    pub fn difference(&self, expected: &[Argument], actual: &[Argument]) -> Option<String> {
        self.names.iter().zip(expected.iter().zip(actual)).find_map(|(name, (expected, actual))| {
            let [expected, actual] =
                [expected.as_array()?, actual.as_array()?].map(|array| array.to_scalars().unwrap());
            let ulps = if name.starts_with("near") { ULPS } else { 0.0 };
            let at = expected.iter().zip(&actual).position(|(&a, &b)| !agree(a, b, ulps))?;
            Some(format!("{name}[{}, {}] is {}, not {}", at / WORK_ITEMS, at % WORK_ITEMS, actual[at], expected[at]))
        })
    }
}

/// Every third array is a reversed view with gaps.
fn input(dtype: DType, random: &mut Pcg64) -> Array {
    let whole = Array::zeros(dtype, &[2 * WORK_ITEMS]).unwrap();
    for index in 0..2 * WORK_ITEMS as i64 {
        whole.set(&[index], sample(dtype, random)).unwrap();
    }
    let reversed = Steps { start: 2 * WORK_ITEMS - 1, step: -2, count: WORK_ITEMS };
    whole.slice_axis(0, if random.next_u32().is_multiple_of(3) { reversed } else { Steps::range(0, WORK_ITEMS) })
}

fn sample(dtype: DType, random: &mut Pcg64) -> Scalar {
    let (kind, bits) = (random.next_u32() % 8, random.next_u64());
    let small = (bits % 19) as i64 - 9;
    if dtype.is_float() {
        let special = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 0.0, -0.0, 0.5, 2147483648.0, -1e19, 1e30];
        let fraction = (bits >> 11) as f64 / (1u64 << 52) as f64 - 1.0;
        let value = match kind {
            0 => special[bits as usize % special.len()],
            1 => small as f64,
            _ => fraction * 2f64.powi(3 * small as i32),
        };
        return Scalar::from(value).cast(dtype);
    }
    let (least, greatest) = dtype.integer_range();
    let value = match kind {
        0 => (least + i128::from(bits % 3)) as i64,
        1 => (greatest - i128::from(bits % 3)) as i64,
        2..=4 => small,
        _ => bits as i64 >> (random.next_u32() % 64),
    };
    Scalar::from(value).cast(dtype)
}

/// A GPU may flush a float32 that is subnormal.
fn agree(expected: Scalar, actual: Scalar, ulps: f64) -> bool {
    let (epsilon, flushed) = match expected.dtype() {
        DType::Float32 => (f32::EPSILON.into(), f32::MIN_POSITIVE.into()),
        DType::Float64 => (f64::EPSILON, ulps * f64::from_bits(1)),
        _ => return expected == actual,
    };
    let (a, b) = (expected.to_f64(), actual.to_f64());
    a == b
        || (a.is_nan() && b.is_nan())
        || (a.is_finite() && (a - b).abs() <= f64::max(ulps * epsilon * a.abs(), flushed))
}
