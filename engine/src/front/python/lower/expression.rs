//! Expressions, by their form.

use num_bigint::BigInt;
use num_complex::Complex64;
use num_traits::{Signed, ToPrimitive};

use super::{Lowering, error, type_error, unsupported};
use crate::front::python::inference::Node;
use crate::front::python::value::{Form, Static, Value};
use crate::source::{Code, Diagnostic, Result, limits};
use crate::syntax::{BinaryOperator, Expr, ExprKind, UnaryOperator};

/// The widest integer that literals may make between them. A float64 reaches no further.
const LITERAL_BITS: u64 = 1024;

/// An expression of integer literals alone. Python works these out exactly before Numba sees them: `2**64 - 1`.
fn literal_integer(expression: &Expr) -> Option<BigInt> {
    let value = match &expression.kind {
        ExprKind::Int(value) => value.clone(),
        ExprKind::Unary { op: UnaryOperator::Negate, operand } => -literal_integer(operand)?,
        ExprKind::Binary { op, left, right } => {
            let (right, left) = (literal_integer(right)?, literal_integer(left)?);
            let small = right.to_u32().filter(|&count| u64::from(count) <= LITERAL_BITS);
            match op {
                BinaryOperator::Add => left + right,
                BinaryOperator::Subtract => left - right,
                BinaryOperator::Multiply => left * right,
                BinaryOperator::FloorDivide if !left.is_negative() && right.is_positive() => left / right,
                BinaryOperator::Power if left.bits() * u64::from(small?) <= 2 * LITERAL_BITS => left.pow(small?),
                BinaryOperator::ShiftLeft => left << small?,
                BinaryOperator::ShiftRight => left >> small?,
                _ => return None,
            }
        }
        _ => return None,
    };
    (value.bits() <= LITERAL_BITS).then_some(value)
}

impl Lowering<'_> {
    pub(super) fn expression(&mut self, expression: &Expr) -> Result<Value> {
        self.within(expression.span, |this| match &expression.kind {
            _ if let Some(value) = literal_integer(expression) => Ok(this.python_integer(value)),
            ExprKind::Binary { op, left, right } => {
                let (left, right) = (this.expression(left)?, this.expression(right)?);
                this.binary(*op, &left, &right)
            }
            ExprKind::Call { function, arguments } => this.call_expression(function, arguments, true),
            ExprKind::Conditional { test, then, otherwise } => this.conditional(test, then, otherwise),
            _ => this.other_expression(expression),
        })
    }

    /// Kept apart, so that long chains of operators do not pay for its stack frame.
    #[inline(never)]
    fn other_expression(&mut self, expression: &Expr) -> Result<Value> {
        Ok(match &expression.kind {
            ExprKind::None => Value::NONE,
            ExprKind::Ellipsis => Value::Static(Static::Ellipsis),
            &ExprKind::Bool(value) => self.python_number(value),
            ExprKind::Int(value) => self.python_integer(value.clone()),
            &ExprKind::Float(value) => self.python_number(value),
            &ExprKind::Imaginary(value) => self.python_number(Complex64::new(0.0, value)),
            ExprKind::Str(literal) => Value::Static(Static::Text(literal.text.clone())),
            ExprKind::FString(parts) => self.formatted_string(parts)?,
            ExprKind::Name(name) => self.read_name(name, expression.span)?,
            ExprKind::Tuple(items) => self.tuple_display(items)?,
            ExprKind::Attribute { value, name } => {
                let owner = self.expression(value)?;
                self.attribute(&owner, &name.name)?
            }
            ExprKind::Subscript { value, index } => {
                let (owner, index) = (self.expression(value)?, self.expression(index)?);
                self.subscript(&owner, &index)?
            }
            ExprKind::Slice { start, stop, step } => {
                let mut part =
                    |part: &Option<Box<Expr>>| part.as_ref().map_or(Ok(Value::NONE), |part| self.expression(part));
                Value::compound(Form::Slice, [part(start)?, part(stop)?, part(step)?])
            }
            ExprKind::Unary { op: UnaryOperator::Not, .. } => Value::boolean(self.condition(expression)?),
            ExprKind::Unary { op, operand } => {
                let operand = self.expression(operand)?;
                self.unary(*op, &operand)?
            }
            ExprKind::Logical { op, values } => self.logical(*op, values, false)?,
            ExprKind::Compare { first, rest } => {
                let first = self.expression(first)?;
                self.comparisons(&first, rest)?
            }
            ExprKind::Named { target, value } => {
                let value = self.expression(value)?;
                self.assign_name(&target.name, Node::of(expression), target.span, value)?;
                self.read_name(&target.name, target.span)?
            }
            ExprKind::Lambda(definition) => self.closure(definition)?,
            other => return Err(self.refuse_expression(other)),
        })
    }

    /// An expression whose items are only read, so that a list or a set can stand for a tuple.
    pub(super) fn sequence_expression(&mut self, expression: &Expr) -> Result<Value> {
        match &expression.kind {
            ExprKind::List(items) | ExprKind::Set(items) => {
                self.within(expression.span, |this| this.tuple_display(items))
            }
            _ => self.expression(expression),
        }
    }

    fn tuple_display(&mut self, items: &[Expr]) -> Result<Value> {
        let mut values = Vec::new();
        for item in items {
            match &item.kind {
                ExprKind::Starred(inner) => values.extend(self.starred(inner)?),
                _ => values.push(self.expression(item)?),
            }
        }
        bounded(Value::tuple(values))
    }

    pub(super) fn starred(&mut self, expression: &Expr) -> Result<Vec<Value>> {
        match self.expression(expression)? {
            Value::Compound(Form::Tuple(_), items) => Ok(items.to_vec()),
            other => Err(type_error(format!("`*` unpacks only a tuple in a kernel, not {}", other.describe()))
                .help("write the items out one by one")),
        }
    }

    fn refuse_expression(&self, expression: &ExprKind) -> Diagnostic {
        let array = format!("use a tuple, or an array of fixed size: {}", self.private_array_example());
        let (what, help) = match expression {
            ExprKind::List(_) => ("a list", array),
            ExprKind::Dict(_) => ("a dict", array),
            ExprKind::Set(_) => ("a set", array),
            ExprKind::Bytes(_) => ("a bytes value", "pass an array of uint8 instead".into()),
            ExprKind::Comprehension(_) => ("a comprehension", "write it as a `for` loop".into()),
            _ => return unsupported("this expression cannot be used in a kernel").help("move it to the host code"),
        };
        unsupported(format!("{what} cannot be made in a kernel"))
            .note("a kernel cannot allocate memory while it runs")
            .help(help)
    }
}

/// Refuses a compound value that has grown past the limits, as `t = (t, t)` soon makes one.
pub(super) fn bounded(value: Value) -> Result<Value> {
    let (mut count, mut pending) = (0, vec![(&value, 0)]);
    while let Some((part, depth)) = pending.pop() {
        if let Value::Compound(_, parts) = part {
            count += parts.len();
            if count > limits::KERNEL_TUPLE_LENGTH || depth >= limits::KERNEL_TUPLE_NESTING {
                return Err(error(Code::Limit, "this tuple is too long or too deeply nested for a kernel")
                    .help("keep the values in an array"));
            }
            pending.extend(parts.iter().map(|part| (part, depth + 1)));
        }
    }
    Ok(value)
}
