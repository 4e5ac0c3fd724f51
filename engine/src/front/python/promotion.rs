//! The types of numbers, and what two of them become when they meet.

use std::fmt;

use crate::scalar::{DType, Kind};

/// The type of a number. A weak one is a Python scalar, which takes the precision of the float that it meets.
///
/// A weak float is float64, or float32 where `fastmath` made it. No number is float16: that is only storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct NumberType {
    pub dtype: DType,
    pub weak: bool,
}

impl NumberType {
    pub const BOOL: Self = Self::weak(DType::Bool);
    pub const INT: Self = Self::weak(DType::Int64);
    pub const FLOAT: Self = Self::weak(DType::Float64);

    pub const fn weak(dtype: DType) -> Self {
        Self { dtype, weak: true }
    }

    /// The type of an element of an array of `dtype`.
    pub fn element(dtype: DType) -> Self {
        Self { dtype: if dtype == DType::Float16 { DType::Float32 } else { dtype }, weak: false }
    }

    pub fn with(self, dtype: DType) -> Self {
        Self { dtype, ..self }
    }

    /// An integer or a bool.
    pub fn is_integral(self) -> bool {
        self.dtype.kind() < Kind::Float
    }

    pub fn real(self) -> Self {
        self.with(self.dtype.real())
    }

    /// The type in which arithmetic on the two is done.
    pub fn arithmetic(self, other: Self) -> Self {
        let weak = self.weak && other.weak;
        if self.is_integral() && other.is_integral() {
            let stays_unsigned = |a: Self, b: Self| a.dtype == DType::UInt64 && (b.weak || b.dtype == DType::Bool);
            let unsigned = self.dtype.is_unsigned() && other.dtype.is_unsigned()
                || stays_unsigned(self, other)
                || stays_unsigned(other, self);
            return Self { dtype: if unsigned { DType::UInt64 } else { DType::Int64 }, weak };
        }
        if !self.weak && !other.weak {
            return Self { dtype: self.dtype.promote(other.dtype), weak };
        }
        // A strong float has the last word on precision; among weak ones, the narrower has.
        let decides = [self, other].into_iter().filter(|one| !one.is_integral());
        let leader = decides.min_by_key(|one| (one.weak, one.dtype.real().size())).unwrap_or(Self::FLOAT);
        let complex = self.dtype.is_complex() || other.dtype.is_complex();
        Self { dtype: inexact(leader.dtype.real(), complex), weak }
    }

    /// The type of a variable that holds values of both types.
    pub fn join(self, other: Self) -> Self {
        let weak = self.weak && other.weak;
        if self.dtype == other.dtype {
            return Self { weak, ..self };
        }
        let is_exact = |one: Self| !one.weak || one.dtype == DType::Bool;
        let promoted = self.dtype.promote(other.dtype);
        if self.is_integral() && other.is_integral() && is_exact(self) && is_exact(other) && !promoted.is_float() {
            return Self { dtype: promoted, weak };
        }
        self.arithmetic(other)
    }

    /// The type in which a function of the reals is computed.
    pub fn floating(self) -> Self {
        if self.is_integral() { self.with(DType::Float64) } else { self }
    }

    pub fn complex(self) -> Self {
        self.with(inexact(self.floating().dtype.real(), true))
    }

    /// The same kind of number with float32 parts.
    pub fn single(self) -> Self {
        if self.is_integral() { self } else { self.with(inexact(DType::Float32, self.dtype.is_complex())) }
    }
}

fn inexact(part: DType, complex: bool) -> DType {
    match (part, complex) {
        (DType::Float32, true) => DType::Complex64,
        (_, true) => DType::Complex128,
        (part, false) => part,
    }
}

impl fmt::Display for NumberType {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.dtype.kind() {
            Kind::Signed | Kind::Unsigned if self.weak => write!(out, "Python int ({})", self.dtype),
            Kind::Float if self.weak => write!(out, "Python float ({})", self.dtype),
            Kind::Complex if self.weak => write!(out, "Python complex ({})", self.dtype),
            _ => self.dtype.fmt(out),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all_types() -> Vec<NumberType> {
        let weak = [DType::Bool, DType::Int64, DType::UInt64, DType::Float64, DType::Complex128];
        DType::ALL.into_iter().map(NumberType::element).chain(weak.map(NumberType::weak)).collect()
    }

    #[test]
    fn order_of_operands_does_not_matter() {
        for a in all_types() {
            for b in all_types() {
                assert_eq!((a.arithmetic(b), a.join(b)), (b.arithmetic(a), b.join(a)), "{a} with {b}");
            }
        }
    }

    #[test]
    fn arithmetic_follows_the_language_rules() {
        use DType::*;
        let (strong, weak) = (NumberType::element, NumberType::weak);
        for (a, b, result) in [
            (strong(UInt8), strong(UInt16), strong(UInt64)),
            (strong(UInt32), weak(Int64), strong(Int64)),
            (strong(UInt64), weak(Int64), strong(UInt64)),
            (strong(UInt64), strong(Int8), strong(Int64)),
            (strong(Float32), weak(Float64), strong(Float32)),
            (strong(Float32), weak(Complex128), strong(Complex64)),
            (strong(Float32), strong(Int32), strong(Float64)),
            (strong(Float32), strong(UInt8), strong(Float32)),
            (strong(UInt8), weak(Float64), strong(Float64)),
            (weak(Int64), weak(Float64), weak(Float64)),
        ] {
            assert_eq!(a.arithmetic(b), result, "{a} with {b}");
        }
    }
}
