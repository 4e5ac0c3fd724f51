//! What an expression stands for: a value, or a place that holds one.

use super::Lowerer;
use super::address::Address;
use crate::front::c::types::{Leaf, Qualified, Type};
use crate::ir::Value;
use crate::scalar::{DType, Scalar};
use crate::source::{Code, Result, Span, limits};

/// A value of any type: one part for each of the type's leaves.
#[derive(Clone)]
pub(super) struct Operand {
    pub ty: Type,
    pub parts: Vec<Part>,
}

#[derive(Clone)]
pub(super) enum Part {
    Number(Value),
    Address(Address),
}

#[derive(Clone)]
pub(super) struct Place {
    pub holds: Qualified,
    pub address: Address,
    /// For a swizzle, the lanes of the vector at `address` that it names.
    pub lanes: Option<Vec<usize>>,
    pub span: Span,
}

#[derive(Clone)]
pub(super) enum Term {
    Place(Box<Place>),
    Value(Operand),
}

impl Operand {
    pub const VOID: Operand = Operand { ty: Type::Void, parts: vec![] };

    pub fn pointer(target: Qualified, address: Address) -> Operand {
        Operand { ty: Type::Pointer(target.into()), parts: vec![Part::Address(address)] }
    }

    pub fn as_scalar(&self) -> Option<Value> {
        if let (Type::Scalar(_), [Part::Number(value)]) = (&self.ty, &self.parts[..]) { Some(*value) } else { None }
    }

    pub fn as_pointer(&self) -> Option<(&Qualified, &Address)> {
        if let (Type::Pointer(target), [Part::Address(address)]) = (&self.ty, &self.parts[..]) {
            Some((target, address))
        } else {
            None
        }
    }

    /// The lanes of a scalar or a vector.
    pub fn numbers(&self) -> Vec<Value> {
        self.parts.iter().filter_map(|part| if let Part::Number(value) = part { Some(*value) } else { None }).collect()
    }
}

impl Term {
    pub fn ty(&self) -> &Type {
        match self {
            Term::Place(place) => &place.holds.ty,
            Term::Value(operand) => &operand.ty,
        }
    }
}

impl From<Place> for Term {
    fn from(place: Place) -> Term {
        Term::Place(Box::new(place))
    }
}

impl Lowerer<'_> {
    /// A scalar, or a vector with these lanes.
    pub(super) fn numeric(&self, lanes: &[Value]) -> Operand {
        let dtype = lanes.first().map_or(DType::Int32, |&first| self.builder.dtype(first));
        Operand { ty: Type::vector(dtype, lanes.len()), parts: lanes.iter().copied().map(Part::Number).collect() }
    }

    pub(super) fn constant(&mut self, value: impl Into<Scalar>) -> Operand {
        let value = self.builder.constant(value);
        self.numeric(&[value])
    }

    pub(super) fn zero(&mut self, ty: &Type) -> Result<Operand> {
        let parts = self.leaves(ty)?.iter().map(|leaf| self.zero_part(&leaf.ty)).collect();
        Ok(Operand { ty: ty.clone(), parts })
    }

    pub(super) fn zero_part(&mut self, ty: &Type) -> Part {
        match ty {
            Type::Scalar(dtype) => Part::Number(self.builder.bits(*dtype, 0)),
            _ => Part::Address(self.null()),
        }
    }

    pub(super) fn leaves(&mut self, ty: &Type) -> Result<Vec<Leaf>> {
        if ty.size() > limits::C_VALUE_BYTES {
            let message =
                format!("`{ty}` is too large to copy whole: it has more than {} bytes", limits::C_VALUE_BYTES);
            return Err(self.error(Code::Limit, message).help("pass a pointer to it"));
        }
        let leaves = ty.leaves();
        self.spend(leaves.len())?;
        Ok(leaves)
    }
}
