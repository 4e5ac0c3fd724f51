//! Expressions.

use num_traits::ToPrimitive;

use super::item::{Item, on_literals, unify};
use super::{Local, Scope, fault, library};
use crate::ir::Value;
use crate::scalar::{BinaryOp, CompareOp, DType, UnaryOp};
use crate::source::Result;
use crate::syntax::{BinaryOperator, CompareOperator, Expr, ExprKind, LogicalOperator, UnaryOperator};

impl Scope<'_> {
    pub(super) fn expression(&mut self, expression: &Expr) -> Result<Item> {
        match &expression.kind {
            ExprKind::Bool(value) => Ok(Item::Bool(*value)),
            ExprKind::Int(value) => value.to_i128().map(Item::Int).ok_or_else(|| fault("an integer is too large")),
            ExprKind::Float(value) => Ok(Item::Float(*value)),
            ExprKind::Name(name) => self.name(name),
            ExprKind::Tuple(items) => self.expressions(items.iter()).map(Item::tuple),
            ExprKind::Attribute { value, name } => match self.expression(value)? {
                Item::Module(module) => library::global(&module, &name.name, self.variant),
                _ => Err(fault("only a module has attributes")),
            },
            ExprKind::Subscript { value, index } => self.subscript(value, index),
            ExprKind::Call { function, arguments } => self.call(function, arguments),
            ExprKind::Unary { op, operand } => self.unary(*op, operand),
            ExprKind::Binary { op, left, right } => {
                let left = self.expression(left)?;
                self.binary(*op, &left, right)
            }
            ExprKind::Logical { op, values } => self.logical(*op, values),
            ExprKind::Compare { first, rest } => self.compare(first, rest),
            ExprKind::Conditional { test, then, otherwise } => self.conditional(test, then, otherwise),
            _ => Err(fault("this kind of expression is not in the strict subset")),
        }
    }

    pub(super) fn expressions<'e>(&mut self, items: impl Iterator<Item = &'e Expr>) -> Result<Vec<Item>> {
        items.map(|item| self.expression(item)).collect()
    }

    fn name(&mut self, name: &str) -> Result<Item> {
        match self.locals.get(name) {
            Some(Local::Item(item)) => Ok(item.clone()),
            Some(&Local::Variable(variable)) => Ok(Item::Value(self.builder.get(variable))),
            None => library::global(&self.module, name, self.variant),
        }
    }

    fn subscript(&mut self, container: &Expr, index: &Expr) -> Result<Item> {
        if matches!(&container.kind, ExprKind::Name(name) if &**name == "tuple") {
            return self.expression(index);
        }
        let container = self.expression(container)?;
        let items = container.items()?;
        let mut position = |index: &Expr| -> Result<usize> {
            let index = self.expression(index)?.integer()?;
            Ok(if index < 0 { index + items.len() as i128 } else { index } as usize)
        };
        let found = match &index.kind {
            ExprKind::Slice { start: None, stop: Some(stop), step: None } => {
                items.get(..position(stop)?).map(|items| Item::Tuple(items.into()))
            }
            _ => items.get(position(index)?).cloned(),
        };
        found.ok_or_else(|| fault("an index is out of range"))
    }

    fn unary(&mut self, op: UnaryOperator, operand: &Expr) -> Result<Item> {
        Ok(match (op, self.expression(operand)?) {
            (UnaryOperator::Negate, Item::Int(value)) => Item::Int(-value),
            (UnaryOperator::Negate, Item::Float(value)) => Item::Float(-value),
            (UnaryOperator::Negate, Item::Value(value)) => Item::Value(self.builder.unary(UnaryOp::Neg, value)),
            (UnaryOperator::Invert, Item::Value(value)) => Item::Value(self.builder.not(value)),
            (UnaryOperator::Not, Item::Bool(value)) => Item::Bool(!value),
            (UnaryOperator::Not, operand) => {
                let operand = operand.typed(self.builder, DType::Bool)?;
                Item::Value(self.builder.not(operand))
            }
            _ => return Err(fault(format!("`{}` does not apply here", op.symbol()))),
        })
    }

    pub(super) fn binary(&mut self, op: BinaryOperator, left: &Item, right: &Expr) -> Result<Item> {
        use BinaryOperator::*;
        let right = self.expression(right)?;
        let (a, b) = match (left, &right) {
            (&Item::Value(a), &Item::Value(count)) if matches!(op, ShiftLeft | ShiftRight) => {
                (a, self.builder.cast(count, self.builder.dtype(a)))
            }
            (Item::Value(_), _) | (_, Item::Value(_)) => unify(self.builder, left, &right)?,
            _ => return on_literals(op, left, &right),
        };
        let dtype = self.builder.dtype(a);
        let op = match op {
            Add => BinaryOp::Add,
            Subtract => BinaryOp::Sub,
            Multiply => BinaryOp::Mul,
            Divide if dtype.is_float() => BinaryOp::Div,
            FloorDivide if dtype.is_unsigned() => BinaryOp::Div,
            Modulo if dtype.is_unsigned() => BinaryOp::Rem,
            ShiftLeft => BinaryOp::ShlMasked,
            ShiftRight => BinaryOp::ShrMasked,
            BitAnd => BinaryOp::And,
            BitOr => BinaryOp::Or,
            BitXor => BinaryOp::Xor,
            Divide | FloorDivide | Modulo | Power | MatMul => {
                return Err(fault(format!("`{}` does not apply to {dtype}", op.symbol())));
            }
        };
        Ok(Item::Value(self.builder.binary(op, a, b)))
    }

    fn logical(&mut self, op: LogicalOperator, values: &[Expr]) -> Result<Item> {
        let is_and = op == LogicalOperator::And;
        let mut result = Item::Bool(is_and);
        for value in values {
            result = match (result, self.expression(value)?) {
                (Item::Bool(a), Item::Bool(b)) => Item::Bool(if is_and { a && b } else { a || b }),
                (a, b) => {
                    let (a, b) = (a.typed(self.builder, DType::Bool)?, b.typed(self.builder, DType::Bool)?);
                    Item::Value(self.builder.binary(if is_and { BinaryOp::And } else { BinaryOp::Or }, a, b))
                }
            };
        }
        Ok(result)
    }

    fn compare(&mut self, left: &Expr, rest: &[(CompareOperator, Expr)]) -> Result<Item> {
        let [(op, right)] = rest else { return Err(fault("comparisons do not chain")) };
        let op = match op {
            CompareOperator::Equal => CompareOp::Eq,
            CompareOperator::NotEqual => CompareOp::Ne,
            CompareOperator::Less => CompareOp::Lt,
            CompareOperator::LessEqual => CompareOp::Le,
            CompareOperator::Greater => CompareOp::Gt,
            CompareOperator::GreaterEqual => CompareOp::Ge,
            _ => return Err(fault(format!("`{}` is not in the strict subset", op.symbol()))),
        };
        let (left, right) = (self.expression(left)?, self.expression(right)?);
        if !left.has_value() && !right.has_value() {
            return Ok(Item::Bool(op.holds(left.number()?, right.number()?)));
        }
        let (a, b) = unify(self.builder, &left, &right)?;
        Ok(Item::Value(self.builder.compare(op, a, b)))
    }

    fn conditional(&mut self, test: &Expr, then: &Expr, otherwise: &Expr) -> Result<Item> {
        match self.expression(test)? {
            Item::Bool(holds) => self.expression(if holds { then } else { otherwise }),
            test => {
                let condition = test.typed(self.builder, DType::Bool)?;
                let (yes, no) = (self.expression(then)?, self.expression(otherwise)?);
                self.select(condition, &yes, &no)
            }
        }
    }

    fn select(&mut self, condition: Value, yes: &Item, no: &Item) -> Result<Item> {
        if let (Item::Tuple(yes), Item::Tuple(no)) = (yes, no)
            && yes.len() == no.len()
        {
            let items = yes.iter().zip(no.iter()).map(|(yes, no)| self.select(condition, yes, no));
            return items.collect::<Result<_>>().map(Item::Tuple);
        }
        let (yes, no) = unify(self.builder, yes, no)?;
        Ok(Item::Value(self.builder.select(condition, yes, no)))
    }
}
