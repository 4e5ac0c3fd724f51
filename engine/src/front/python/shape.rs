//! The type of a variable: all that its values have in common.

use std::fmt;

use super::promotion::NumberType;
use super::value::{Form, Static};
use crate::ir::MemoryId;
use crate::scalar::DType;
use crate::sorting::Arrange;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// `twin` marks a weak float64 whose float32 rounding costs nothing, such as one of two literals. That rounding
    /// is kept beside it, so that a float32 kernel which uses it needs no float64.
    Number {
        ty: NumberType,
        twin: bool,
    },
    Array(ArrayShape),
    Compound(Form, Vec<Shape>),
    Static(Static),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct ArrayShape {
    pub dtype: DType,
    pub holds_states: bool,
    /// Sorted.
    pub memories: Vec<MemoryId>,
    /// The most axes that any of the values has already indexed.
    pub indexed: usize,
    /// The selector, the base, then the extent and stride of each axis: the bits of those that are always the same.
    pub constants: Vec<Option<u64>>,
}

impl ArrayShape {
    pub fn rank(&self) -> usize {
        self.constants.len() / 2 - 1
    }
}

impl Shape {
    /// The type of a variable that holds values of both types, if one can.
    pub fn join(&self, other: &Shape) -> Option<Shape> {
        match (self, other) {
            (&Self::Number { ty, twin }, &Self::Number { ty: other, twin: other_twin }) => {
                let joined = ty.join(other);
                let twin =
                    joined == NumberType::FLOAT && (twin || ty.is_integral()) && (other_twin || other.is_integral());
                Some(Self::Number { ty: joined, twin })
            }
            (Self::Array(a), Self::Array(b))
                if (a.dtype, a.holds_states, a.rank()) == (b.dtype, b.holds_states, b.rank()) =>
            {
                let mut memories = [&a.memories[..], &b.memories].concat();
                memories.arrange();
                memories.dedup();
                let constants = a.constants.iter().zip(&b.constants).map(|(a, b)| a.filter(|_| a == b)).collect();
                Some(Self::Array(ArrayShape { memories, indexed: a.indexed.max(b.indexed), constants, ..*a }))
            }
            (Self::Compound(form, a), Self::Compound(other, b)) if form == other && a.len() == b.len() => {
                Some(Self::Compound(form.clone(), a.iter().zip(b).map(|(a, b)| a.join(b)).collect::<Option<_>>()?))
            }
            (Self::Static(a), Self::Static(b)) if a == b => Some(self.clone()),
            _ => None,
        }
    }

    /// Whether both are the same kind of thing. Integers, floats and complex numbers are three kinds.
    pub fn is_kin(&self, other: &Shape) -> bool {
        match (self, other) {
            (Self::Number { ty: a, .. }, Self::Number { ty: b, .. }) => {
                a.is_integral() == b.is_integral() && a.dtype.is_complex() == b.dtype.is_complex()
            }
            (Self::Compound(form, a), Self::Compound(other, b)) => {
                form == other && a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_kin(b))
            }
            _ => self.join(other).is_some(),
        }
    }

    pub fn is_none(&self) -> bool {
        *self == Self::Static(Static::None)
    }

    pub fn has_arrays(&self) -> bool {
        match self {
            Self::Array(_) => true,
            Self::Compound(_, parts) => parts.iter().any(Self::has_arrays),
            Self::Number { .. } | Self::Static(_) => false,
        }
    }

    /// The scalars that hold a value of this type: each one's name, its type, and whether a debugger should show it.
    pub fn scalars(&self, name: &str, found: &mut Vec<(String, DType, bool)>) {
        match self {
            Self::Number { ty, .. } if ty.dtype.is_complex() => {
                found.extend(["real", "imag"].map(|part| (format!("{name}.{part}"), ty.dtype.real(), true)));
            }
            Self::Number { ty, twin } => {
                found.push((name.into(), ty.dtype, true));
                found.extend(twin.then(|| (name.into(), DType::Float32, false)));
            }
            Self::Array(array) => {
                let parts = ["memory", "base"].into_iter().chain(["extent", "stride"].into_iter().cycle());
                let varying = parts.zip(&array.constants).filter(|(_, constant)| constant.is_none());
                let indexed = [("index", DType::Int64), ("extent", DType::Int32), ("stride", DType::Int32)];
                let parts = varying.map(|(part, _)| (part, DType::Int32)).chain(indexed.repeat(array.indexed));
                found.extend(parts.map(|(part, dtype)| (format!("{name}.{part}"), dtype, false)));
            }
            Self::Compound(_, parts) => {
                parts.iter().enumerate().for_each(|(index, part)| part.scalars(&format!("{name}[{index}]"), found));
            }
            Self::Static(_) => {}
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number { ty, .. } => ty.fmt(out),
            Self::Array(array) if array.holds_states => write!(out, "random states"),
            Self::Array(array) => write!(out, "{}[{}]", array.dtype, vec![":"; array.rank()].join(", ")),
            Self::Compound(Form::Tuple(_), items) if items.len() > 8 => write!(out, "a tuple of {}", items.len()),
            Self::Compound(Form::Tuple(_), items) => {
                write!(out, "({})", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Compound(form, _) => form.describe().fmt(out),
            Self::Static(known) => known.describe().fmt(out),
        }
    }
}
