//! The conditions of `#if` and its kin, which compute in 64-bit integers.

use super::{Preprocessor, macro_name, syntax};
use crate::front::c::ast::{Expr, ExprKind, Operator, Prefix};
use crate::front::c::parse::parse_expression;
use crate::front::c::token::{Kind, Token};
use crate::scalar::{BinaryOp, DType, Scalar};
use crate::source::Result;

impl Preprocessor {
    pub(super) fn holds(&mut self, directive: &Token, mut rest: &[Token]) -> Result<bool> {
        if directive.is("ifdef") || directive.is("ifndef") {
            return Ok(self.macros.contains_key(&macro_name(directive, rest)?.text) == directive.is("ifdef"));
        }
        let truth = |holds: bool, token: &Token| Token::new(Kind::Number, if holds { "1" } else { "0" }, token.span);
        let mut tokens = vec![];
        while let [first, others @ ..] = rest {
            rest = others;
            if !first.is("defined") {
                tokens.push(first.clone());
                continue;
            }
            let is_bracketed = matches!(others, [open, _, close, ..] if open.is("(") && close.is(")"));
            let name = macro_name(first, &others[usize::from(is_bracketed)..])?;
            tokens.push(truth(self.macros.contains_key(&name.text), name));
            rest = &others[if is_bracketed { 3 } else { 1 }..];
        }
        let mut tokens = self.expand(tokens)?;
        tokens
            .iter_mut()
            .filter(|token| token.kind == Kind::Name)
            .for_each(|name| *name = truth(name.is("true"), name));
        let condition = parse_expression(tokens).map_err(|error| error.at(directive.span))?;
        Ok(evaluate(&condition)?.is_true())
    }
}

fn evaluate(expression: &Expr) -> Result<Scalar> {
    let truth = |holds: bool| Scalar::from(i64::from(holds));
    Ok(match &expression.kind {
        ExprKind::Number(number) if number.dtype().is_integer() => {
            number.cast(if number.dtype().is_signed() { DType::Int64 } else { DType::UInt64 })
        }
        ExprKind::Prefix(prefix @ (Prefix::Plus | Prefix::Minus | Prefix::Complement | Prefix::Not), operand) => {
            let value = evaluate(operand)?;
            match prefix {
                Prefix::Minus => Scalar::from_bits(value.dtype(), value.bits().wrapping_neg()),
                Prefix::Complement => Scalar::from_bits(value.dtype(), !value.bits()),
                Prefix::Not => truth(!value.is_true()),
                _ => value,
            }
        }
        ExprKind::Conditional(parts) => evaluate(&parts[if evaluate(&parts[0])?.is_true() { 1 } else { 2 }])?,
        ExprKind::Chain(first, links) => links.iter().try_fold(evaluate(first)?, |left, (operator, operand)| {
            let right = match operator {
                Operator::And | Operator::Or if left.is_true() == (*operator == Operator::Or) => left,
                _ => evaluate(operand)?,
            };
            let dtype = if left.dtype().is_signed() { right.dtype() } else { left.dtype() };
            Ok(match *operator {
                Operator::Arithmetic(BinaryOp::Div | BinaryOp::Rem) if !right.is_true() => {
                    return Err(syntax(operand.span, "this condition divides by zero"));
                }
                Operator::Arithmetic(op) => Scalar::from_bits(dtype, op.eval(dtype, left.bits(), right.bits())),
                Operator::Compare(op) => truth(op.eval(dtype, left.bits(), right.bits())),
                Operator::And | Operator::Or => truth(right.is_true()),
                Operator::Comma => right,
            })
        })?,
        _ => return Err(syntax(expression.span, "`#if` computes with integers and macros alone")),
    })
}
