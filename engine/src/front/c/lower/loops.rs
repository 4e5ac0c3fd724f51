//! Loops. One that plainly counts becomes the IR's `For`, whose range later passes can prove.

use super::facts::ObjectId;
use super::operand::{Operand, Place};
use super::{Binding, Lowerer};
use crate::front::c::ast::{Expr, ExprKind, Loop, Operator, Statement, StatementKind};
use crate::front::c::types::{Type, common};
use crate::ir::{Action, Block, Label, Value, contains, diverts};
use crate::scalar::{BinaryOp, CompareOp, DType, UnaryOp};
use crate::source::{Code, Result};

/// The text of `for (T i = a; i < end; i += step)`.
struct Counting<'a> {
    name: &'a str,
    comparison: CompareOp,
    end: &'a Expr,
    /// `None` for `++` and `--`.
    step: Option<&'a Expr>,
    rises: bool,
}

fn counting(parts: &Loop) -> Option<Counting<'_>> {
    let StatementKind::Declaration(_) = parts.start.as_ref()?.kind else { return None };
    let ExprKind::Chain(counter, links) = &parts.condition.as_ref()?.kind else { return None };
    let (name, [(Operator::Compare(comparison), end)]) = (counter.as_name()?, &links[..]) else { return None };
    let (target, op, step) = match &parts.step.as_ref()?.kind {
        ExprKind::Step { target, op, .. } => (target, *op, None),
        ExprKind::Assign(target, Some(op), step) => (target, *op, Some(&**step)),
        _ => return None,
    };
    let rises = match (op, comparison) {
        (BinaryOp::Add, CompareOp::Lt | CompareOp::Le) => true,
        (BinaryOp::Sub, CompareOp::Gt | CompareOp::Ge) => false,
        _ => return None,
    };
    (target.as_name() == Some(name)).then_some(Counting { name, comparison: *comparison, end, step, rises })
}

impl Lowerer<'_> {
    pub(super) fn repeat(&mut self, parts: &Loop) -> Result<()> {
        parts.start.iter().try_for_each(|start| self.statement(start))?;
        let label = self.builder.label();
        if let Some(counting) = counting(parts)
            && let Some((id, dtype, range)) = self.range_of(&counting)?
        {
            return self.count(label, id, dtype, range, &parts.body);
        }
        let (test, ()) = self.apart(|lowerer| {
            let Some(condition) = &parts.condition else { return Ok(()) };
            lowerer.at(condition.span, |lowerer| {
                let holds = lowerer.condition(condition)?;
                let (fails, leave) =
                    (lowerer.builder.not(holds), lowerer.builder.nested(|builder| builder.push(Action::Break(label))));
                lowerer.choose(fails, leave, vec![]);
                Ok(())
            })
        })?;
        // No jump may leave `continuing`, so the test of a `do` ends the body, and its `continue` leaves a scope.
        let turn = self.builder.label();
        let turn_body = self.loop_body(
            &parts.body,
            label,
            if parts.tests_first { Action::Continue(label) } else { Action::Break(turn) },
        )?;
        let runs_once = !parts.tests_first && diverts(&test);
        let body = self.builder.nested(|builder| {
            if parts.tests_first {
                builder.append(test);
                if !builder.is_diverted() {
                    builder.append(turn_body);
                }
            } else {
                builder.push(Action::Scope { label: turn, body: turn_body });
                builder.append(test);
            }
        });
        if runs_once {
            // Macros wrap their statements in `do { ... } while (0)`.
            self.builder.push(Action::Scope { label, body });
            return Ok(());
        }
        let (continuing, ()) = self.apart(|lowerer| parts.step.iter().try_for_each(|step| lowerer.effects(step)))?;
        self.builder.push(Action::Loop { label, body, continuing });
        Ok(())
    }

    fn loop_body(&mut self, body: &Statement, label: Label, next_turn: Action) -> Result<Block> {
        let outer = std::mem::replace(&mut self.frame.jumps, [Some(Action::Break(label)), Some(next_turn)]);
        let block = self.body(body);
        self.frame.jumps = outer;
        block
    }

    fn count(
        &mut self,
        label: Label,
        id: ObjectId,
        dtype: DType,
        [start, end, step]: [Value; 3],
        body: &Statement,
    ) -> Result<()> {
        let counter = self.builder.declare(self.builder.dtype(start));
        let (body, ()) = self.apart(|lowerer| {
            let current = lowerer.builder.cast(counter, dtype);
            if lowerer.is_count(start) && lowerer.is_count(end) {
                lowerer.counts.insert(current);
            }
            let place = Place {
                holds: Type::Scalar(dtype).unqualified(),
                address: lowerer.start_of(id),
                lanes: None,
                span: lowerer.builder.span,
            };
            lowerer.initialise(&place, &lowerer.numeric(&[current]))?;
            let block = lowerer.loop_body(body, label, Action::Continue(label))?;
            lowerer.builder.append(block);
            Ok(())
        })?;
        self.builder.push(Action::For { label, counter, start, end, step, body });
        Ok(())
    }

    fn is_count(&self, value: Value) -> bool {
        self.counts.contains(&value)
            || self.integer_of(value).is_some_and(|number| (0..=i32::MAX.into()).contains(&number))
    }

    /// The counter, its type and its range, if the loop is sure to run as a `For` does.
    fn range_of(&mut self, counting: &Counting) -> Result<Option<(ObjectId, DType, [Value; 3])>> {
        let Some((Binding::Place(place), _)) =
            self.scopes.last().and_then(|scope| scope.names.get(counting.name)).cloned()
        else {
            return Ok(None);
        };
        let (Some(id), Type::Scalar(dtype)) = (place.address.only_object(), place.holds.ty.clone()) else {
            return Ok(None);
        };
        let is_own = self.scopes.last().is_some_and(|scope| scope.objects.contains(&id));
        let is_fixed = matches!(self.slots_of(id), [slot] if slot.known.is_some());
        if !is_own || !is_fixed || place.holds.is_const || !dtype.is_integer() || dtype.size() < 4 {
            return Ok(None);
        }
        let start = self.load(&place)?;
        // While its value is hidden, a bound that mentions the counter shows as a read of a variable.
        let (known, variables) = (self.slots_of(id)[0].known.take(), self.slots_of(id)[0].variables.clone());
        self.slots_of(id)[0].variables = vec![self.builder.temporary(counting.name, dtype)];
        let bounds = self.apart(|lowerer| {
            let step = match counting.step {
                Some(step) => lowerer.value(step)?,
                None => lowerer.constant(1),
            };
            Ok([lowerer.value(counting.end)?, step])
        });
        let slot = &mut self.slots_of(id)[0];
        (slot.known, slot.variables) = (known, variables);
        let (block, [end, step]) = bounds?;
        let is_invariant = !contains(&block, &|action| !matches!(action, Action::Let(_, op) if op.is_pure()));
        let integer = |operand: &Operand| operand.as_scalar().filter(|_| operand.ty.is_integer());
        let (Some(start), Some(end), Some(step), true) = (integer(&start), integer(&end), integer(&step), is_invariant)
        else {
            return Ok(None);
        };
        let compared = common(dtype, self.builder.dtype(end));
        let is_exact = match compared {
            DType::Int32 => true,
            DType::UInt32 if dtype == DType::UInt32 => counting.comparison == CompareOp::Lt,
            DType::Int64 => counting.comparison == CompareOp::Lt,
            _ => counting.comparison == CompareOp::Lt && self.is_count(start),
        };
        if !is_exact || self.integer_of(step).is_some_and(|step| !(1..=i32::MAX.into()).contains(&step)) {
            return Ok(None);
        }
        self.builder.append(block);
        let end = self.cast_number(end, compared);
        Ok(Some((id, dtype, self.range(counting, [start, end, step]))))
    }

    fn range(&mut self, counting: &Counting, [start, mut end, step]: [Value; 3]) -> [Value; 3] {
        let is_open = matches!(counting.comparison, CompareOp::Lt | CompareOp::Gt);
        let is_plain = is_open && self.integer_of(step) == Some(1) && self.builder.dtype(end) == DType::Int32;
        if self.builder.dtype(end) == DType::UInt64 && !self.is_count(end) {
            end = self.builder.binary_with(BinaryOp::Min, end, i64::MAX);
        }
        let [start, mut end, mut step] =
            [start, end, step].map(|value| self.cast_number(value, if is_plain { DType::Int32 } else { DType::Int64 }));
        let (runs, stalls) =
            (self.builder.compare(counting.comparison, start, end), self.builder.compare_with(CompareOp::Le, step, 0));
        let is_endless = self.builder.binary(BinaryOp::And, runs, stalls);
        self.trap_if(
            is_endless,
            Code::Limit,
            "this loop never reaches its end: its step is {}".into(),
            &[step],
            "make the step positive",
        );
        if self.integer_of(step).is_none() {
            step = self.builder.binary_with(BinaryOp::Max, step, 1);
        }
        if !is_open {
            end = self.builder.binary_with(BinaryOp::Add, end, if counting.rises { 1 } else { -1 });
        }
        [start, end, if counting.rises { step } else { self.builder.unary(UnaryOp::Neg, step) }]
    }
}
