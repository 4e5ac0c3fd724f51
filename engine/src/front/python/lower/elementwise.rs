//! Work that one work-item does on a whole array: assignment to a slice, and a ufunc with an output.

use super::overlap::may_share;
use super::{Lowering, error, type_error};
use crate::front::python::value::{Form, Value, View};
use crate::ir::{self, Action};
use crate::scalar::{BinaryOp, CompareOp, DType};
use crate::source::{Code, Result, Span};

type Compute<'s, 'a> = &'s mut dyn FnMut(&mut Lowering<'a>, &[Value]) -> Result<Value>;

impl<'a> Lowering<'a> {
    /// `target[...] = value`
    pub(super) fn fill(&mut self, target: &View, value: &Value) -> Result<()> {
        if target.rank() > 0 {
            return self.sweep(target, std::slice::from_ref(value), true, &mut |_, items| Ok(items[0].clone()));
        }
        self.store(target, value)
    }

    /// Stores what `compute` makes of the operands, broadcast to the target, in each element.
    pub(super) fn map_into(&mut self, target: &View, operands: &[Value], compute: Compute<'_, 'a>) -> Result<()> {
        self.sweep(target, operands, false, compute)
    }

    fn sweep(&mut self, target: &View, operands: &[Value], is_copy: bool, compute: Compute<'_, 'a>) -> Result<()> {
        let Some(axis) = target.axes().next() else {
            let value = compute(self, operands)?;
            return self.store(target, &value);
        };
        let end = self.builder.cast(axis.extent, DType::Int64);
        let never = self.builder.constant(false);
        let (mut is_backward, mut is_forward) = (never, never);
        let mut lengths = Vec::new();
        for operand in operands {
            lengths.push(self.broadcast_length(target, operand, end)?);
            if let Value::Array(source) = operand
                && let Some([behind, ahead]) = self.side_of(target, source)?
            {
                is_backward = self.builder.binary(BinaryOp::Or, is_backward, behind);
                is_forward = self.builder.binary(BinaryOp::Or, is_forward, ahead);
            }
        }
        let is_torn = self.builder.binary(BinaryOp::And, is_backward, is_forward);
        self.refuse_overwriting(is_torn);
        let (counter, label) = (self.builder.declare(DType::Int64), self.builder.label());
        let (start, step) = (self.builder.constant(0i64), self.builder.constant(1i64));
        let (body, ()) = self.nested(|this| {
            let mut position = counter;
            if this.builder.function.constant(is_backward) != Some(0) {
                let last = this.builder.binary(BinaryOp::Sub, end, step);
                let mirrored = this.builder.binary(BinaryOp::Sub, last, counter);
                position = this.builder.select(is_backward, mirrored, counter);
            }
            let row = this.index_view(target, &Value::int(position))?;
            let mut items = Vec::new();
            for (operand, length) in operands.iter().zip(lengths) {
                let is_repeated = match length {
                    Some(length) => this.builder.compare_with(CompareOp::Eq, length, 1),
                    None => this.builder.constant(true),
                };
                let position = this.builder.select(is_repeated, start, position);
                if let Value::Array(source) = operand
                    && may_share(target, source)
                {
                    let part = if length.is_some() {
                        this.index_view(source, &Value::int(position))?
                    } else {
                        View::clone(source)
                    };
                    let last = this.builder.binary(BinaryOp::Sub, end, step);
                    let is_early = this.builder.compare(CompareOp::Lt, counter, last);
                    let is_needed_again = this.builder.binary(BinaryOp::And, is_repeated, is_early);
                    this.protect(&row, &part, is_needed_again, is_copy);
                }
                items.push(if length.is_some() { this.item(operand, position)? } else { operand.clone() });
            }
            this.within(Span::NONE, |this| this.sweep(&row, &items, is_copy, compute))
        })?;
        self.builder.push(Action::For { label, counter, start, end, step, body });
        Ok(())
    }

    /// The length of an operand that runs along the target's first axis; `None` if it is repeated whole.
    fn broadcast_length(&mut self, target: &View, operand: &Value, wanted: ir::Value) -> Result<Option<ir::Value>> {
        let (mut rank, mut inner) = (0, operand);
        while let Value::Compound(Form::Tuple(_), items) = inner {
            rank += 1;
            let Some(first) = items.first() else { break };
            inner = first;
        }
        rank += if let Value::Array(view) = inner { view.rank() } else { 0 };
        if rank > target.rank() {
            return Err(type_error(format!(
                "{} has more axes than the place that it is assigned to",
                operand.describe()
            ))
            .help("index it, so that both sides have the same shape"));
        }
        if rank < target.rank() {
            return Ok(None);
        }
        let length = self.length(operand)?;
        let (same, one) =
            (self.builder.compare(CompareOp::Eq, length, wanted), self.builder.compare_with(CompareOp::Eq, length, 1));
        let fits = self.builder.binary(BinaryOp::Or, same, one);
        let problem =
            error(Code::Value, "{} values cannot fill an axis of length {}").help("give both sides the same shape");
        self.require(fits, problem, &[length, wanted]);
        Ok(Some(length))
    }
}
