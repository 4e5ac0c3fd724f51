//! Conversions between types: those of assignment, and casts.

use super::Lowerer;
use super::operand::{Operand, Part};
use crate::front::c::count_of;
use crate::front::c::types::{BOOL, Qualified, Type, integer_like};
use crate::ir::Value;
use crate::scalar::{CompareOp, DType};
use crate::source::{Code, Diagnostic, Result};

impl Lowerer<'_> {
    pub(super) fn cast_number(&mut self, value: Value, to: DType) -> Value {
        let cast = self.builder.cast(value, to);
        if to.is_integer() && to.size() >= 4 && self.counts.contains(&value) {
            self.counts.insert(cast);
        }
        cast
    }

    /// The lanes of a vector, or a scalar repeated, each cast to `dtype`.
    pub(super) fn lanes_as(&mut self, operand: &Operand, dtype: DType, count: usize) -> Vec<Value> {
        let lanes: Vec<Value> = operand.numbers().into_iter().map(|lane| self.cast_number(lane, dtype)).collect();
        lanes.into_iter().cycle().take(count).collect()
    }

    pub(super) fn truth(&mut self, operand: &Operand) -> Result<Value> {
        if let Some((_, address)) = operand.as_pointer() {
            return Ok(self.builder.compare_with(CompareOp::Ne, address.selector, 0));
        }
        match (operand.as_scalar(), &operand.ty) {
            (Some(value), _) => Ok(self.builder.cast(value, DType::Bool)),
            (_, Type::Vector { .. }) => Err(self
                .mistyped("a vector is neither true nor false")
                .help("ask about its components with `any` or `all`")),
            (_, ty) => Err(self.mistyped(format!("a value of type `{ty}` is neither true nor false"))),
        }
    }

    /// As assignment converts.
    pub(super) fn convert(&mut self, operand: &Operand, to: &Type) -> Result<Operand> {
        if let (Type::Pointer(from), Type::Pointer(target)) = (&operand.ty, to) {
            let message = || format!("`{}` is used as `{to}`", operand.ty);
            if from.ty != target.ty && from.ty != Type::Void && target.ty != Type::Void && !differ_in_sign(from, target)
            {
                let warning = Diagnostic::warning(Code::Type, self.builder.span, message());
                self.remarks.warn(
                    warning.help("the bytes are read as they are, not converted; if that is meant, cast the pointer"),
                );
            }
        }
        self.cast(operand, to)
    }

    /// As a cast converts.
    pub(super) fn cast(&mut self, operand: &Operand, to: &Type) -> Result<Operand> {
        let parts = match (&operand.ty, to) {
            (_, Type::Void) => vec![],
            (from, _) if from == to => operand.parts.clone(),
            (Type::Scalar(_), Type::Scalar(_) | Type::Vector { .. }) | (Type::Vector { .. }, Type::Vector { .. }) => {
                let (dtype, count) = to.numeric().unwrap_or((DType::Int32, 1));
                if operand.as_scalar().is_none() && operand.ty.numeric() != Some((dtype, count)) {
                    return Err(self.mismatch(&operand.ty, to));
                }
                self.lanes_as(operand, dtype, count).into_iter().map(Part::Number).collect()
            }
            (Type::Pointer(_), _) if *to == BOOL => vec![Part::Number(self.truth(operand)?)],
            (Type::Pointer(from), Type::Pointer(target))
                if from.space.zip(target.space).is_none_or(|(a, b)| a == b) =>
            {
                operand.as_pointer().map(|(_, address)| Part::Address(self.flatten(address))).into_iter().collect()
            }
            (Type::Scalar(_), Type::Pointer(_)) if self.is_null(operand) => vec![Part::Address(self.null())],
            (from, _) => return Err(self.mismatch(from, to)),
        };
        Ok(Operand { ty: to.clone(), parts })
    }

    pub(super) fn is_null(&self, operand: &Operand) -> bool {
        operand.as_scalar().and_then(|value| self.integer_of(value)) == Some(0)
    }

    fn mismatch(&self, from: &Type, to: &Type) -> Diagnostic {
        let error = self.mistyped(format!("`{from}` cannot become `{to}`"));
        match (from, to) {
            (Type::Vector { lanes: a, .. }, Type::Vector { lanes: b, .. }) if a == b => {
                error.help(format!("convert each component with `convert_{to}`"))
            }
            (Type::Vector { .. }, Type::Scalar(_) | Type::Vector { .. }) => {
                error.help("choose components, as `.x` or `.xy` does")
            }
            (Type::Pointer(_), Type::Pointer(_)) => {
                error.help("a pointer keeps its address space: use the same one on both sides")
            }
            (Type::Pointer(_), _) | (_, Type::Pointer(_)) if from.is_integer() || to.is_integer() => self.unsupported(
                format!("`{from}` cannot become `{to}`: a pointer has no number here"),
                "write `*p` or `p[i]` for what a pointer points to, and `&x` for a pointer to `x`",
            ),
            (Type::Pointer(_), Type::Scalar(_)) => error.help("write `*p` or `p[i]` for what a pointer points to"),
            _ => error,
        }
    }

    /// `(float4)(a, b.xy, c)`.
    pub(super) fn assemble(&mut self, to: &Type, pieces: &[Operand]) -> Result<Operand> {
        let (dtype, count) = to.numeric().unwrap_or((DType::Int32, 1));
        let mut parts = vec![];
        for piece in pieces {
            parts.extend(
                self.convert(piece, &Type::vector(dtype, piece.ty.numeric().map_or(1, |(_, lanes)| lanes)))?.parts,
            );
        }
        if parts.len() != count {
            return Err(self.mistyped(format!(
                "`{to}` has {}, but this gives {}",
                count_of(count, "component"),
                parts.len()
            )));
        }
        Ok(Operand { ty: to.clone(), parts })
    }

    /// What a comparison gives: a bool, or for vectors of `dtype` all ones in each lane where it holds.
    pub(super) fn verdict(&mut self, truths: &[Value], dtype: DType) -> Operand {
        if truths.len() == 1 {
            return self.numeric(truths);
        }
        let [yes, no] = [u64::MAX, 0].map(|bits| self.builder.bits(integer_like(dtype, true), bits));
        let lanes: Vec<Value> = truths.iter().map(|&truth| self.builder.select(truth, yes, no)).collect();
        self.numeric(&lanes)
    }
}

fn differ_in_sign(a: &Qualified, b: &Qualified) -> bool {
    a.ty.is_integer() && b.ty.is_integer() && a.ty.size() == b.ty.size()
}
