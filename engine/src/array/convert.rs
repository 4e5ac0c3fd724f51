//! Converts packed elements between dtypes.
//!
//! A loop for each pair of dtypes would be large, so a conversion hops through the widest type of each kind.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use half::f16;
use num_complex::{Complex32, Complex64};

use crate::scalar::{DType, Kind, float_bits};

/// A Rust type that holds one element.
pub trait Element: Pod {
    const DTYPE: DType;
}

macro_rules! elements {
    ($($rust:ty => $dtype:ident),*) => {$(
        impl Element for $rust {
            const DTYPE: DType = DType::$dtype;
        }
    )*};
}

elements!(Flag => Bool, u8 => UInt8, i32 => Int32, i64 => Int64, u64 => UInt64);
elements!(f32 => Float32, f64 => Float64, Complex64 => Complex128);

/// A bool element. Any byte may be viewed as one, which Rust's `bool` does not allow.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Flag(u8);

impl Flag {
    #[inline]
    pub fn is_set(self) -> bool {
        self.0 != 0
    }
}

impl From<bool> for Flag {
    #[inline]
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

/// Working bytes, aligned for any element.
#[derive(Default)]
pub struct Scratch(Vec<u64>);

impl Scratch {
    /// The first `len` bytes, which keep what was last put there.
    pub fn bytes(&mut self, len: usize) -> &mut [u8] {
        if self.0.len() * 8 < len || self.0.is_empty() {
            self.0.resize(len / 8 + 1, 0);
        }
        &mut cast_slice_mut(&mut self.0)[..len]
    }
}

type Step = fn(&[u8], &mut [u8]);

/// A chain of conversions.
pub struct Converter {
    from: DType,
    /// Each step with the dtype that it leaves.
    steps: Vec<(DType, Step)>,
    between: [Scratch; 2],
}

impl Converter {
    /// Converts from `from` to each dtype of `route` in turn.
    pub fn new(from: DType, route: &[DType]) -> Self {
        let mut steps = Vec::new();
        let mut current = from;
        for &goal in route {
            while current != goal {
                let step = hop(current, goal);
                current = step.0;
                steps.push(step);
            }
        }
        Self { from, steps, between: Default::default() }
    }

    pub fn is_identity(&self) -> bool {
        self.steps.is_empty()
    }

    pub fn convert(&mut self, source: &[u8], target: &mut [u8]) {
        let Some(((_, last), earlier)) = self.steps.split_last() else { return target.copy_from_slice(source) };
        let count = source.len() / self.from.size();
        let [done, next] = &mut self.between;
        let mut done_len = None;
        for (dtype, step) in earlier {
            step(done_len.map_or(source, |len| done.bytes(len)), next.bytes(count * dtype.size()));
            std::mem::swap(done, next);
            done_len = Some(count * dtype.size());
        }
        last(done_len.map_or(source, |len| done.bytes(len)), target);
    }
}

#[inline(always)]
fn each<A: Pod, B: Pod>(source: &[u8], target: &mut [u8], convert: impl Fn(A) -> B) {
    for (slot, &value) in cast_slice_mut::<u8, B>(target).iter_mut().zip(cast_slice::<u8, A>(source)) {
        *slot = convert(value);
    }
}

macro_rules! step {
    ($dtype:expr, |$value:ident: $from:ty| $result:expr) => {
        ($dtype, |source: &[u8], target: &mut [u8]| each(source, target, |$value: $from| $result))
    };
}

/// The next step from `from` towards another dtype. Floats out of an integer's range give what NumPy gives on x86.
fn hop(from: DType, goal: DType) -> (DType, Step) {
    use DType::*;
    const INT64_END: f64 = -(i64::MIN as f64);
    let wants_float = goal.kind() >= Kind::Float;
    match (from, goal) {
        (Bool, _) => step!(Int64, |x: Flag| i64::from(x.is_set())),
        (Int8, _) => step!(Int64, |x: i8| i64::from(x)),
        (Int16, _) => step!(Int64, |x: i16| i64::from(x)),
        (Int32, _) if wants_float => step!(Float64, |x: i32| f64::from(x)),
        (Int32, _) => step!(Int64, |x: i32| i64::from(x)),
        (UInt8, _) => step!(Int64, |x: u8| i64::from(x)),
        (UInt16, _) => step!(Int64, |x: u16| i64::from(x)),
        (UInt32, _) => step!(Int64, |x: u32| i64::from(x)),
        (Int64 | UInt64, Bool) => step!(Bool, |x: i64| Flag::from(x != 0)),
        (Int64 | UInt64, Int8 | UInt8) => step!(goal, |x: i64| x as u8),
        (Int64 | UInt64, Int16 | UInt16) => step!(goal, |x: i64| x as u16),
        (Int64 | UInt64, Int32 | UInt32) => step!(goal, |x: i64| x as u32),
        (Int64 | UInt64, Int64 | UInt64) => (goal, |source, target| target.copy_from_slice(source)),
        (Int64, Float32) => step!(Float32, |x: i64| x as f32),
        (Int64, _) => step!(Float64, |x: i64| x as f64),
        (UInt64, Float32) => step!(Float32, |x: u64| x as f32),
        (UInt64, _) => step!(Float64, |x: u64| x as f64),
        (Float16, _) => step!(Float64, |x: f16| x.to_f64()),
        (Float32, _) => step!(Float64, |x: f32| f64::from(x)),
        (Float64, Bool) => step!(Bool, |x: f64| Flag::from(x != 0.0)),
        (Float64, Int8 | Int16 | Int32 | UInt8 | UInt16) => {
            step!(Int32, |x: f64| if x < 2_147_483_648.0 { x as i32 } else { i32::MIN })
        }
        (Float64, UInt32 | Int64) => step!(Int64, |x: f64| if x < INT64_END { x as i64 } else { i64::MIN }),
        (Float64, UInt64) => step!(UInt64, |x: f64| if x < 0.0 { x as i64 as u64 } else { x as u64 }),
        (Float64, Float16) => step!(Float16, |x: f64| float_bits(Float16, x) as u16),
        (Float64, Float32) => step!(Float32, |x: f64| x as f32),
        (Float64, Float64 | Complex64 | Complex128) => step!(Complex128, |x: f64| num_complex::c64(x, 0.0)),
        (Complex64, _) => step!(Complex128, |x: Complex32| num_complex::c64(x.re, x.im)),
        (Complex128, Bool) => step!(Bool, |x: num_complex::Complex64| Flag::from(x.re != 0.0 || x.im != 0.0)),
        (Complex128, Complex64) => step!(goal, |x: num_complex::Complex64| Complex32::new(x.re as f32, x.im as f32)),
        (Complex128, _) => step!(Float64, |x: num_complex::Complex64| x.re),
    }
}
