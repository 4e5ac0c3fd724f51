use serde::{Deserialize, Serialize};

/// The type of a scalar or of an array's elements. It prints and parses as NumPy's name.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum DType {
    Bool,
    Int8,
    Int16,
    Int32,
    Int64,
    UInt8,
    UInt16,
    UInt32,
    UInt64,
    Float16,
    Float32,
    Float64,
    Complex64,
    Complex128,
}

/// The family of a [`DType`], in NumPy's order of generality.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    Bool,
    Unsigned,
    Signed,
    Float,
    Complex,
}

use DType::*;

impl DType {
    pub(crate) const ALL: [DType; 14] = [
        Bool, Int8, Int16, Int32, Int64, UInt8, UInt16, UInt32, UInt64, Float16, Float32, Float64, Complex64,
        Complex128,
    ];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Bytes per element.
    #[inline(always)]
    pub const fn size(self) -> usize {
        match self {
            Bool | Int8 | UInt8 => 1,
            Int16 | UInt16 | Float16 => 2,
            Int32 | UInt32 | Float32 => 4,
            Int64 | UInt64 | Float64 | Complex64 => 8,
            Complex128 => 16,
        }
    }

    /// Bits of the value: 1 for a bool.
    #[inline(always)]
    pub(crate) const fn bits(self) -> u32 {
        if matches!(self, Bool) { 1 } else { self.size() as u32 * 8 }
    }

    /// All the bits of a real value.
    #[inline(always)]
    pub(crate) const fn mask(self) -> u64 {
        if self.bits() >= 64 { u64::MAX } else { (1 << self.bits()) - 1 }
    }

    #[inline(always)]
    pub(crate) const fn kind(self) -> Kind {
        match self {
            Bool => Kind::Bool,
            Int8 | Int16 | Int32 | Int64 => Kind::Signed,
            UInt8 | UInt16 | UInt32 | UInt64 => Kind::Unsigned,
            Float16 | Float32 | Float64 => Kind::Float,
            Complex64 | Complex128 => Kind::Complex,
        }
    }

    #[inline(always)]
    pub(crate) const fn is_signed(self) -> bool {
        matches!(self.kind(), Kind::Signed)
    }

    #[inline(always)]
    pub(crate) const fn is_unsigned(self) -> bool {
        matches!(self.kind(), Kind::Unsigned)
    }

    /// Signed or unsigned; not bool.
    #[inline(always)]
    pub(crate) const fn is_integer(self) -> bool {
        self.is_signed() || self.is_unsigned()
    }

    #[inline(always)]
    pub(crate) const fn is_float(self) -> bool {
        matches!(self.kind(), Kind::Float)
    }

    #[inline(always)]
    pub(crate) const fn is_complex(self) -> bool {
        matches!(self.kind(), Kind::Complex)
    }

    pub(crate) fn of(kind: Kind, size: usize) -> Option<DType> {
        DType::ALL.into_iter().find(|dtype| dtype.kind() == kind && dtype.size() == size)
    }

    /// The type of a complex number's parts; a real type is its own.
    pub(crate) const fn real(self) -> DType {
        match self {
            Complex64 => Float32,
            Complex128 => Float64,
            real => real,
        }
    }

    /// The least and greatest value of an integer type or bool.
    pub(crate) const fn integer_range(self) -> (i128, i128) {
        let mask = self.mask() as i128;
        if self.is_signed() { (-(mask >> 1) - 1, mask >> 1) } else { (0, mask) }
    }

    /// `numpy.promote_types`: the smallest type that holds the values of both.
    pub(crate) fn promote(self, other: DType) -> DType {
        let (low, high) = if self.kind() <= other.kind() { (self, other) } else { (other, self) };
        let size = match (low.kind(), high.kind()) {
            (Kind::Bool, _) => return high,
            (a, b) if a == b => low.size(),
            (Kind::Unsigned, Kind::Signed) => low.size() * 2,
            (Kind::Float, _) => low.size() * 2,
            (_, Kind::Float) => (low.size() * 2).min(8),
            _ => (low.size() * 4).min(16),
        };
        DType::of(high.kind(), size.max(high.size())).unwrap_or(Float64)
    }
}

#[cfg(test)]
mod tests {
    use super::DType::*;

    #[test]
    fn promotion_follows_numpy() {
        let table = [
            (Bool, Int8, Int8),
            (UInt8, Int8, Int16),
            (UInt32, Int64, Int64),
            (UInt64, Int8, Float64),
            (Int8, Float16, Float16),
            (Int16, Float16, Float32),
            (Int32, Float32, Float64),
            (Int16, Complex64, Complex64),
            (Int32, Complex64, Complex128),
            (Float64, Complex64, Complex128),
        ];
        for (a, b, promoted) in table {
            assert_eq!((a.promote(b), b.promote(a)), (promoted, promoted), "{a} with {b}");
        }
    }
}
