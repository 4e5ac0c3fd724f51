use std::fmt;

use num_complex::{Complex32, Complex64};
use serde::{Deserialize, Serialize};

use super::{DType, Kind, cast, float_bits, float_repr, float_value, signed_value};

/// One value of any [`DType`]. Two are equal if their types and bits are, so a NaN equals itself.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Scalar {
    dtype: DType,
    /// The bits of the real and imaginary parts.
    parts: [u64; 2],
}

impl Scalar {
    #[inline]
    pub(crate) fn from_bits(dtype: DType, bits: u64) -> Scalar {
        Scalar::from_parts(dtype, [bits, 0])
    }

    #[inline]
    pub(crate) fn from_parts(dtype: DType, [real, imaginary]: [u64; 2]) -> Scalar {
        let mask = dtype.real().mask();
        Scalar { dtype, parts: [real & mask, if dtype.is_complex() { imaginary & mask } else { 0 }] }
    }

    /// Reads a little-endian element from the start of `bytes`, which must hold one.
    #[inline]
    pub(crate) fn read(dtype: DType, bytes: &[u8]) -> Scalar {
        let size = dtype.real().size();
        let mut parts = [0; 2];
        for (part, chunk) in parts.iter_mut().zip(bytes[..dtype.size()].chunks(size)) {
            let mut padded = [0; 8];
            padded[..size].copy_from_slice(chunk);
            *part = u64::from_le_bytes(padded);
        }
        if dtype == DType::Bool { Scalar::from(parts[0] != 0) } else { Scalar { dtype, parts } }
    }

    /// Writes the value, little-endian, at the start of `bytes`, which must have room.
    #[inline]
    pub(crate) fn write(self, bytes: &mut [u8]) {
        let size = self.dtype.real().size();
        for (part, chunk) in self.parts.iter().zip(bytes[..self.dtype.size()].chunks_mut(size)) {
            chunk.copy_from_slice(&part.to_le_bytes()[..size]);
        }
    }

    #[inline]
    pub fn dtype(self) -> DType {
        self.dtype
    }

    /// The bits of a real value, or of a complex value's real part.
    #[inline]
    pub(crate) fn bits(self) -> u64 {
        self.parts[0]
    }

    #[inline]
    pub(crate) fn parts(self) -> [u64; 2] {
        self.parts
    }

    /// Converts as a kernel's cast does. A complex value loses its imaginary part, except to bool.
    #[inline]
    pub(crate) fn cast(self, to: DType) -> Scalar {
        let [real, imaginary] = self.parts.map(|part| cast(self.dtype.real(), to.real(), part));
        Scalar::from_parts(to, if to == DType::Bool { [real | imaginary, 0] } else { [real, imaginary] })
    }

    /// The nearest float64 to the value, or to its real part.
    #[inline]
    pub fn to_f64(self) -> f64 {
        f64::from_bits(cast(self.dtype.real(), DType::Float64, self.bits()))
    }

    /// The exact value of an integer or bool.
    #[inline]
    pub fn to_integer(self) -> Option<i128> {
        match self.dtype.kind() {
            Kind::Signed => Some(signed_value(self.dtype, self.bits()).into()),
            Kind::Unsigned | Kind::Bool => Some(self.bits().into()),
            Kind::Float | Kind::Complex => None,
        }
    }

    pub(crate) fn to_complex(self) -> Complex64 {
        let [real, imaginary] = self.cast(DType::Complex128).parts.map(f64::from_bits);
        Complex64::new(real, imaginary)
    }

    pub(crate) fn is_true(self) -> bool {
        self.cast(DType::Bool).bits() != 0
    }
}

macro_rules! scalar_from {
    ($($rust:ty => $dtype:ident, |$value:ident| $parts:expr;)*) => {$(
        impl From<$rust> for Scalar {
            #[inline]
            fn from($value: $rust) -> Scalar {
                Scalar::from_parts(DType::$dtype, $parts)
            }
        }
    )*};
}

scalar_from! {
    bool => Bool, |value| [value.into(), 0];
    i8 => Int8, |value| [value as u64, 0];
    i16 => Int16, |value| [value as u64, 0];
    i32 => Int32, |value| [value as u64, 0];
    i64 => Int64, |value| [value as u64, 0];
    u8 => UInt8, |value| [value.into(), 0];
    u16 => UInt16, |value| [value.into(), 0];
    u32 => UInt32, |value| [value.into(), 0];
    u64 => UInt64, |value| [value, 0];
    f32 => Float32, |value| [value.to_bits().into(), 0];
    f64 => Float64, |value| [float_bits(DType::Float64, value), 0];
    Complex32 => Complex64, |value| [value.re.to_bits().into(), value.im.to_bits().into()];
    Complex64 => Complex128, |value| [value.re.to_bits(), value.im.to_bits()];
}

/// As Python's `str` writes it.
impl fmt::Display for Scalar {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let real = self.dtype.real();
        let text = |bits| float_repr(real, float_value(real, bits));
        match self.dtype.kind() {
            Kind::Bool => formatter.pad(if self.is_true() { "True" } else { "False" }),
            Kind::Signed => signed_value(self.dtype, self.bits()).fmt(formatter),
            Kind::Unsigned => self.bits().fmt(formatter),
            Kind::Float => formatter.pad(&text(self.bits())),
            Kind::Complex => {
                let [x, y] = self.parts.map(text);
                let (x, y) = (x.trim_end_matches(".0"), y.trim_end_matches(".0"));
                let sign = if y.starts_with('-') { "" } else { "+" };
                formatter.pad(&if self.parts[0] == 0 { format!("{y}j") } else { format!("({x}{sign}{y}j)") })
            }
        }
    }
}

impl fmt::Debug for Scalar {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}({self})", self.dtype)
    }
}
