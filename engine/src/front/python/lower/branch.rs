//! `if`, and the expressions that run only part of themselves: `and`, `or`, conditionals and chained comparisons.

use super::Lowering;
use crate::front::python::value::Value;
use crate::ir::{self, Action, Block, Op};
use crate::scalar::{BinaryOp, DType};
use crate::source::{Result, Span};
use crate::syntax::{CompareOperator, Expr, ExprKind, LogicalOperator, Stmt, UnaryOperator};

/// Operations of one side that are worth running needlessly, to be rid of a branch.
const SPECULATED_OPERATIONS: usize = 12;

type Side<'s, 'a> = &'s mut dyn FnMut(&mut Lowering<'a>) -> Result<Value>;

/// Whether running `block` when it is not needed is cheap, and cannot be noticed.
fn is_harmless(block: &Block) -> bool {
    block.len() <= SPECULATED_OPERATIONS
        && block.iter().all(|statement| match &statement.action {
            Action::Let(
                _,
                Op::Math { .. } | Op::Binary(BinaryOp::Div | BinaryOp::FloorDiv | BinaryOp::FloorMod, ..),
            ) => false,
            Action::Let(_, op) => op.is_pure() || matches!(op, Op::Get(_)),
            _ => false,
        })
}

impl<'a> Lowering<'a> {
    pub(super) fn if_statement(&mut self, test: &Expr, body: &[Stmt], orelse: &[Stmt]) -> Result<()> {
        let condition = self.condition(test)?;
        // The other side may not even be well typed, as under `if a.ndim == 2`.
        if let Some(bits) = self.builder.function.constant(condition) {
            return self.block(if bits != 0 { body } else { orelse });
        }
        let mut yes = |this: &mut Self| this.block(body).map(|()| Value::NONE);
        let mut no = |this: &mut Self| this.block(orelse).map(|()| Value::NONE);
        let [(accept, _), (reject, _)] = self.both_ways(&mut yes, &mut no)?;
        self.builder.span = test.span.or(self.builder.span);
        self.builder.push(Action::If { condition, accept, reject });
        Ok(())
    }

    fn both_ways(&mut self, yes: Side<'_, 'a>, no: Side<'_, 'a>) -> Result<[(Block, Value); 2]> {
        let (mark, before) = (self.mark(), self.frame.bindings.clone());
        let accept = self.nested(yes)?;
        let accepted = self.flow();
        (self.frame.bindings, self.is_reachable) = (before, true);
        let reject = self.nested(no)?;
        let rejected = self.flow();
        self.merge(accepted.into_iter().chain(rejected), mark);
        Ok([accept, reject])
    }

    /// The value of one side; the other does not run. `what` names the two, for the error.
    pub(super) fn choose<'s>(
        &mut self,
        condition: ir::Value,
        what: &str,
        yes: Side<'s, 'a>,
        no: Side<'s, 'a>,
    ) -> Result<Value> {
        let constant = self.builder.function.constant(condition).map(|bits| bits != 0);
        let (bindings, mark) = (self.frame.bindings.clone(), self.mark());
        let Some(taken) = constant else {
            let [(accept, yes), (reject, no)] = self.both_ways(yes, no)?;
            return self.join_sides(condition, what, [accept, reject], [yes, no]);
        };
        // The side that is left out still has its say in the type, if it has one.
        let (kept, dropped) = if taken { (yes, no) } else { (no, yes) };
        let (uses, notes) = (self.float64_uses.len(), self.diagnostics.len());
        let other = self.nested(dropped).ok();
        self.float64_uses.truncate(uses);
        self.diagnostics.truncate(notes);
        self.merge([bindings], mark);
        let value = kept(self)?;
        let shape = other.and_then(|(_, other)| self.common_shape(&value, &other, what).ok());
        Ok(shape.map_or(value.clone(), |shape| self.conform(&value, &shape)))
    }

    fn join_sides(
        &mut self,
        condition: ir::Value,
        what: &str,
        blocks: [Block; 2],
        [yes, no]: [Value; 2],
    ) -> Result<Value> {
        let shape = self.common_shape(&yes, &no, what)?;
        if blocks.iter().all(is_harmless) {
            blocks.into_iter().for_each(|block| self.builder.append(block));
            return Ok(self.select(condition, &yes, &no, &shape));
        }
        let variables = self.variables_for("chosen", &shape, Span::NONE);
        let [accept, reject] = blocks;
        let [accept, reject] = [(accept, &yes), (reject, &no)].map(|(block, value)| {
            let outer = self.builder.begin();
            self.builder.append(block);
            self.put(&variables, value, &shape);
            self.builder.end(outer)
        });
        self.builder.push(Action::If { condition, accept, reject });
        Ok(self.take(&variables, &yes.array_name(), &shape))
    }

    /// The truth of an expression whose value is not needed.
    pub(super) fn condition(&mut self, test: &Expr) -> Result<ir::Value> {
        let truth = self.within(test.span, |this| {
            let value = match &test.kind {
                ExprKind::Logical { op, values } => this.logical(*op, values, true)?,
                ExprKind::Unary { op: UnaryOperator::Not, operand } => {
                    let truth = this.condition(operand)?;
                    return Ok(this.builder.not(truth));
                }
                _ => this.expression(test)?,
            };
            this.truth(&value)
        });
        match truth {
            // A stand-in may be to blame, and what the test guards may tell the real type.
            Err(error) if self.may_blame_stand_in(&error) => Ok(self.builder.declare(DType::Bool)),
            other => other,
        }
    }

    pub(super) fn logical(&mut self, op: LogicalOperator, operands: &[Expr], truth_only: bool) -> Result<Value> {
        let operand = |this: &mut Self, expression: &Expr| {
            if truth_only { this.condition(expression).map(Value::boolean) } else { this.expression(expression) }
        };
        let mut result = operand(self, &operands[0])?;
        for next in &operands[1..] {
            let truth = self.truth(&result)?;
            // What follows a test such as `x is None` or `a.ndim > 1` may make no sense.
            match self.builder.function.constant(truth) {
                Some(bits) if (bits != 0) == (op == LogicalOperator::Or) => break,
                Some(_) => result = operand(self, next)?,
                None => {
                    let (mut stop, mut go_on) =
                        (|_: &mut Self| Ok(result.clone()), |this: &mut Self| operand(this, next));
                    result = match op {
                        LogicalOperator::And => self.choose(truth, "the two sides of `and`", &mut go_on, &mut stop)?,
                        LogicalOperator::Or => self.choose(truth, "the two sides of `or`", &mut stop, &mut go_on)?,
                    };
                }
            }
        }
        Ok(result)
    }

    pub(super) fn conditional(&mut self, test: &Expr, then: &Expr, otherwise: &Expr) -> Result<Value> {
        let condition = self.condition(test)?;
        let what = "the two sides of this conditional";
        self.choose(condition, what, &mut |this| this.expression(then), &mut |this| this.expression(otherwise))
    }

    /// `left < a <= b`, where each operand is evaluated once, and only if the comparisons before it held.
    pub(super) fn comparisons(&mut self, left: &Value, rest: &[(CompareOperator, Expr)]) -> Result<Value> {
        let [(op, right), later @ ..] = rest else { return Ok(left.clone()) };
        let is_search = matches!(op, CompareOperator::In | CompareOperator::NotIn);
        let right = if is_search { self.sequence_expression(right)? } else { self.expression(right)? };
        let result = self.compare(*op, left, &right)?;
        if later.is_empty() {
            return Ok(result);
        }
        let holds = self.truth(&result)?;
        let mut go_on = |this: &mut Self| this.within(Span::NONE, |this| this.comparisons(&right, later));
        self.choose(holds, "these comparisons", &mut go_on, &mut |_| Ok(result.clone()))
    }
}
