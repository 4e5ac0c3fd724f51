//! C's operators on numbers, vectors and pointers.

use super::Lowerer;
use super::merge::is_harmless;
use super::operand::{Operand, Part};
use crate::front::c::ast::{Expr, Operator, Prefix};
use crate::front::c::types::{BOOL, Type, common, integer_like, promoted};
use crate::ir::Value;
use crate::scalar::{BinaryOp, CompareOp, DType, UnaryOp};
use crate::source::{Diagnostic, Result};

impl Lowerer<'_> {
    /// Applies `compute` to lanes that the IR can compute with: it has no arithmetic on narrow types.
    pub(super) fn widened<const N: usize>(
        &mut self,
        lanes: [Value; N],
        compute: impl FnOnce(&mut Self, [Value; N]) -> Value,
    ) -> Value {
        let dtype = self.builder.dtype(lanes[0]);
        let wide = if dtype == DType::Float16 { DType::Float32 } else { promoted(dtype) };
        let lanes = lanes.map(|lane| self.builder.cast(lane, wide));
        let result = compute(self, lanes);
        self.note_float64(lanes[0], result);
        if self.builder.dtype(result) == wide { self.builder.cast(result, dtype) } else { result }
    }

    fn note_float64(&mut self, operand: Value, result: Value) {
        if self.builder.dtype(operand) == DType::Float64 && self.builder.constant_of(result).is_none() {
            self.remarks.float64_uses.push(self.builder.span);
        }
    }

    pub(super) fn prefix(&mut self, prefix: Prefix, operand: &Operand) -> Result<Operand> {
        let (symbol, op) = match (prefix, &operand.ty) {
            (Prefix::Not, Type::Vector { .. }) => {
                let zero = self.constant(0);
                return self.binary(Operator::Compare(CompareOp::Eq), operand, &zero);
            }
            (Prefix::Not, _) => {
                let truth = self.truth(operand)?;
                let denied = self.builder.not(truth);
                return Ok(self.numeric(&[denied]));
            }
            (Prefix::Minus, _) => ("-", Some(UnaryOp::Neg)),
            (Prefix::Complement, _) => ("~", Some(UnaryOp::Not)),
            _ => ("+", None),
        };
        let numeric = operand.ty.numeric().filter(|(dtype, _)| !(dtype.is_float() && op == Some(UnaryOp::Not)));
        let (dtype, count) =
            numeric.ok_or_else(|| self.mistyped(format!("`{symbol}` does not work on `{}`", operand.ty)))?;
        let mut lanes = self.lanes_as(operand, if count == 1 { promoted(dtype) } else { dtype }, count);
        if let Some(op) = op {
            lanes
                .iter_mut()
                .for_each(|lane| *lane = self.widened([*lane], |lowerer, [lane]| lowerer.builder.unary(op, lane)));
        }
        Ok(self.numeric(&lanes))
    }

    /// An operator whose operands have both been evaluated.
    pub(super) fn binary(&mut self, operator: Operator, left: &Operand, right: &Operand) -> Result<Operand> {
        if left.as_pointer().or(right.as_pointer()).is_some() {
            return self.on_pointers(operator, left, right);
        }
        let is_shift = matches!(operator, Operator::Arithmetic(BinaryOp::ShlMasked | BinaryOp::ShrMasked));
        let types = if is_shift { shift_type(&left.ty, &right.ty) } else { shared_type(&left.ty, &right.ty) };
        let (dtype, count) = types.ok_or_else(|| self.refusal(operator, left, right))?;
        let pairs: Vec<[Value; 2]> = self
            .lanes_as(left, dtype, count)
            .into_iter()
            .zip(self.lanes_as(right, dtype, count))
            .map(Into::into)
            .collect();
        let mut lanes = vec![];
        for pair in pairs {
            lanes.push(match operator {
                Operator::Arithmetic(op) if !op.accepts(dtype) => return Err(self.refusal(operator, left, right)),
                Operator::Arithmetic(op) => self.widened(pair, |lowerer, [a, b]| {
                    let is_narrow_shift = is_shift && dtype.size() < 4;
                    let b = if is_narrow_shift {
                        lowerer.builder.binary_with(BinaryOp::And, b, i64::from(dtype.bits()) - 1)
                    } else {
                        b
                    };
                    lowerer.builder.binary(op, a, b)
                }),
                Operator::Compare(op) => self.widened(pair, |lowerer, [a, b]| lowerer.builder.compare(op, a, b)),
                Operator::And | Operator::Or | Operator::Comma => {
                    let [a, b] = pair.map(|lane| self.builder.cast(lane, DType::Bool));
                    self.builder.binary(if operator == Operator::And { BinaryOp::And } else { BinaryOp::Or }, a, b)
                }
            });
        }
        Ok(if matches!(operator, Operator::Arithmetic(_)) { self.numeric(&lanes) } else { self.verdict(&lanes, dtype) })
    }

    fn refusal(&self, operator: Operator, left: &Operand, right: &Operand) -> Diagnostic {
        let error = self.mistyped(format!("`{}` does not work on `{}` and `{}`", operator.symbol(), left.ty, right.ty));
        match (left.ty.numeric(), right.ty.numeric(), operator.symbol()) {
            (Some((a, _)), Some((b, _)), "%") if a.is_float() || b.is_float() => {
                error.help("`fmod` gives the remainder of floats")
            }
            (Some((a, _)), Some((b, _)), "^") if a.is_float() || b.is_float() => {
                error.help("`^` is exclusive or; `pow` raises to a power")
            }
            (Some((_, a)), Some((_, b)), _) if a.max(b) > 1 => {
                error.help("give both the same type, as `convert_float4` and its kin do")
            }
            _ if left.as_pointer().or(right.as_pointer()).is_some() => {
                error.help("write `*p` or `p[i]` for what a pointer points to")
            }
            _ => error,
        }
    }

    fn on_pointers(&mut self, operator: Operator, left: &Operand, right: &Operand) -> Result<Operand> {
        let value = match (operator, left.as_pointer(), right.as_pointer()) {
            (Operator::Arithmetic(BinaryOp::Add), None, _) if left.ty.is_integer() => {
                return self.on_pointers(operator, right, left);
            }
            (Operator::Arithmetic(op @ (BinaryOp::Add | BinaryOp::Sub)), Some((target, address)), None)
                if right.ty.is_integer() =>
            {
                let mut count = right.numbers()[0];
                if op == BinaryOp::Sub {
                    count = self.builder.cast(count, DType::Int64);
                    count = self.builder.unary(UnaryOp::Neg, count);
                }
                return Ok(Operand::pointer(target.clone(), self.advance(address, count, target.ty.size().max(1))));
            }
            (Operator::Arithmetic(BinaryOp::Sub), Some((target, a)), Some((other, b))) if target.ty == other.ty => {
                self.distance(a, b, target.ty.size().max(1))
            }
            (Operator::Compare(op), Some((_, a)), Some((_, b))) => self.compare_addresses(op, a, b),
            (Operator::Compare(op @ (CompareOp::Eq | CompareOp::Ne)), Some((_, address)), None)
            | (Operator::Compare(op @ (CompareOp::Eq | CompareOp::Ne)), None, Some((_, address)))
                if self.is_null(left) || self.is_null(right) =>
            {
                self.builder.compare_with(op, address.selector, 0)
            }
            _ => return Err(self.refusal(operator, left, right)),
        };
        Ok(self.numeric(&[value]))
    }

    /// `&&` or `||`. On scalars, `right` runs only if it is needed.
    pub(super) fn logical(&mut self, operator: Operator, left: &Operand, right: &Expr) -> Result<Operand> {
        let (mut block, right) = self.apart(|lowerer| lowerer.value(right))?;
        if [&left.ty, &right.ty].iter().any(|ty| matches!(ty, Type::Vector { .. })) {
            self.builder.append(block);
            return self.binary(operator, left, &right);
        }
        let first = self.truth(left)?;
        let (test, second) = self.apart(|lowerer| lowerer.truth(&right))?;
        block.extend(test);
        let is_and = operator == Operator::And;
        if is_harmless(&block) {
            self.builder.append(block);
            let both = self.builder.binary(if is_and { BinaryOp::And } else { BinaryOp::Or }, first, second);
            return Ok(self.numeric(&[both]));
        }
        let (needed, settled) = ((block, vec![Part::Number(second)]), (vec![], self.constant(!is_and).parts));
        Ok(Operand { ty: BOOL, parts: self.merge(first, if is_and { [needed, settled] } else { [settled, needed] })? })
    }

    pub(super) fn conditional(&mut self, [condition, yes, no]: &[Expr; 3]) -> Result<Operand> {
        let condition = self.value(condition)?;
        let (mut accept, yes) = self.apart(|lowerer| lowerer.value(yes))?;
        let (mut reject, no) = self.apart(|lowerer| lowerer.value(no))?;
        let ty = match (&yes.ty, &no.ty) {
            (a, b) if a == b => a.clone(),
            (Type::Void, _) | (_, Type::Void) => Type::Void,
            (Type::Pointer(_), _) => yes.ty.clone(),
            (_, Type::Pointer(_)) => no.ty.clone(),
            (a, b) => shared_type(a, b)
                .map(|(dtype, count)| Type::vector(dtype, count))
                .ok_or_else(|| self.mistyped(format!("one side of this `?:` is `{a}`, and the other `{b}`")))?,
        };
        if let (Type::Vector { .. }, Some((dtype, _))) = (&condition.ty, ty.numeric()) {
            self.builder.append(accept);
            self.builder.append(reject);
            return self.select_lanes(&condition, [&yes, &no], dtype);
        }
        let condition = self.truth(&condition)?;
        let (first, yes) = self.apart(|lowerer| lowerer.convert(&yes, &ty))?;
        let (second, no) = self.apart(|lowerer| lowerer.convert(&no, &ty))?;
        accept.extend(first);
        reject.extend(second);
        Ok(Operand { parts: self.merge(condition, [(accept, yes.parts), (reject, no.parts)])?, ty })
    }

    /// Each lane's top bit chooses.
    fn select_lanes(&mut self, condition: &Operand, [yes, no]: [&Operand; 2], dtype: DType) -> Result<Operand> {
        let ty = Type::vector(dtype, condition.parts.len());
        let (yes, no) = (self.convert(yes, &ty)?.numbers(), self.convert(no, &ty)?.numbers());
        let choose = |(lane, (yes, no))| {
            let is_set = self.top_bit(lane);
            self.builder.select(is_set, yes, no)
        };
        let lanes: Vec<Value> = condition.numbers().into_iter().zip(yes.into_iter().zip(no)).map(choose).collect();
        Ok(self.numeric(&lanes))
    }

    pub(super) fn top_bit(&mut self, value: Value) -> Value {
        let signed = self.builder.cast(value, integer_like(self.builder.dtype(value), true));
        self.widened([signed], |lowerer, [signed]| lowerer.builder.compare_with(CompareOp::Lt, signed, 0))
    }
}

/// The element type and the lanes in which two operands meet. A scalar takes a vector's type.
fn shared_type(a: &Type, b: &Type) -> Option<(DType, usize)> {
    match (a.numeric()?, b.numeric()?) {
        ((a, 1), (b, 1)) => Some((common(a, b), 1)),
        ((scalar, 1), vector) | (vector, (scalar, 1)) => (vector.0.is_float() || !scalar.is_float()).then_some(vector),
        (a, b) => (a == b).then_some(a),
    }
}

fn shift_type(shifted: &Type, count: &Type) -> Option<(DType, usize)> {
    let ((dtype, lanes), (by, counts)) = (shifted.numeric()?, count.numeric()?);
    (!by.is_float() && (counts == 1 || counts == lanes))
        .then_some((if lanes == 1 { promoted(dtype) } else { dtype }, lanes))
}
