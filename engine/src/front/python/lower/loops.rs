//! `for` and `while`, and the sequences that a `for` can run over.

use super::variables::Binding;
use super::{Lowering, error, type_error};
use crate::front::python::inference::Node;
use crate::front::python::value::{Form, Value};
use crate::front::python::walk;
use crate::ir::{self, Action, Label};
use crate::scalar::{BinaryOp, CompareOp, DType};
use crate::source::{Code, Result, Span};
use crate::syntax::{Expr, Stmt};

/// A loop whose body is being lowered.
pub(super) struct OpenLoop {
    label: Label,
    /// What `break` leaves: the loop, or the scope around it and its `else`.
    exit: Label,
    /// The locals that a round may assign.
    pub assigned: Vec<usize>,
    breaks: Vec<Vec<Binding>>,
    continues: Vec<Vec<Binding>>,
}

/// Lowers the top of a round, and gives the bindings with which the loop may end there.
type Header<'s, 'a> = &'s mut dyn FnMut(&mut Lowering<'a>, Label) -> Result<Option<Vec<Binding>>>;

impl<'a> Lowering<'a> {
    pub(super) fn while_statement(
        &mut self,
        statement: &Stmt,
        test: &Expr,
        body: &[Stmt],
        orelse: &[Stmt],
    ) -> Result<()> {
        let mut header = |this: &mut Self, label| {
            let holds = this.condition(test)?;
            if this.builder.function.constant(holds) == Some(1) {
                return Ok(None);
            }
            let fails = this.builder.not(holds);
            this.builder.when(fails, |builder| builder.push(Action::Break(label)));
            Ok(this.flow())
        };
        self.builder.span = test.span.or(self.builder.span);
        let action = |label, body| Action::Loop { label, body, continuing: Vec::new() };
        self.repeat(self.mark(), statement, [body, orelse], false, &mut header, &action)
    }

    pub(super) fn for_statement(
        &mut self,
        statement: &Stmt,
        target: &Expr,
        iter: &Expr,
        blocks: [&[Stmt]; 2],
    ) -> Result<()> {
        let sequence = self.sequence_expression(iter)?;
        self.builder.span = target.span.to(iter.span).or(self.builder.span);
        let is_range = matches!(sequence, Value::Compound(Form::Range, _));
        let [start, end, step] = self.within(iter.span, |this| match &sequence {
            Value::Compound(Form::Range, parts) => this.range_parts(parts),
            other => Ok([this.builder.constant(0i64), this.length(other)?, this.builder.constant(1i64)]),
        })?;
        let known = [start, end, step].map(|value| self.builder.function.constant(value).map(|bits| bits as i64));
        let runs = match known {
            [Some(start), Some(end), Some(step)] => Some(start != end && (start < end) == (step > 0)),
            _ => None,
        };
        if matches!(&sequence, Value::Compound(Form::Tuple(_), items) if items.is_empty()) {
            return self.block(blocks[1]);
        }
        let counter = self.builder.declare(DType::Int64);
        let mut header = |this: &mut Self, _| {
            let skipped = this.flow().filter(|_| runs != Some(true));
            let item = if is_range { Value::int(counter) } else { this.item(&sequence, counter)? };
            this.assign(target, item)?;
            Ok(skipped)
        };
        let action = |label, body| Action::For { label, counter, start, end, step, body };
        self.repeat(counter.index(), statement, blocks, true, &mut header, &action)
    }

    /// Values made since `mark` belong to the loop.
    fn repeat(
        &mut self,
        mark: usize,
        statement: &Stmt,
        [body, orelse]: [&[Stmt]; 2],
        may_end_after_round: bool,
        header: Header<'_, 'a>,
        action: &dyn Fn(Label, ir::Block) -> Action,
    ) -> Result<()> {
        let (node, label) = (Node::of(statement), self.builder.label());
        let exit = if orelse.is_empty() { label } else { self.builder.label() };
        let names = walk::bound_in_loop(statement, body);
        let assigned: Vec<usize> = names.into_iter().filter_map(|name| self.frame.index_of(name)).collect();
        self.begin_round(node, &assigned);
        let (whole, breaks) = self.nested(|this| {
            this.frame.loops.push(OpenLoop { label, exit, assigned, breaks: Vec::new(), continues: Vec::new() });
            let round = this.nested(|this| {
                let ended = header(this, label)?;
                this.block(body).map(|()| ended)
            });
            let (Some(mut open), (round, ended)) = (this.frame.loops.pop(), round?) else { return Ok(Vec::new()) };
            this.builder.push(action(label, round));
            open.continues.extend(this.flow());
            open.continues.iter().for_each(|flow| this.end_round(node, &open.assigned, flow));
            let after_round = open.continues.into_iter().filter(|_| may_end_after_round);
            this.merge(ended.into_iter().chain(after_round), mark);
            this.block(orelse)?;
            Ok(open.breaks)
        })?;
        if orelse.is_empty() {
            self.builder.append(whole);
        } else {
            self.builder.push(Action::Scope { label: exit, body: whole });
        }
        let ended = self.flow();
        self.merge(ended.into_iter().chain(breaks), mark);
        Ok(())
    }

    /// `break`, or else `continue`.
    pub(super) fn jump(&mut self, leaves: bool) {
        let flow = self.flow();
        if let Some(open) = self.frame.loops.last_mut() {
            if leaves { &mut open.breaks } else { &mut open.continues }.extend(flow);
            self.builder.push(if leaves { Action::Break(open.exit) } else { Action::Continue(open.label) });
        }
        self.is_reachable = false;
    }

    pub(super) fn range(&mut self, arguments: &[Value]) -> Result<Value> {
        let mut given = Vec::new();
        for argument in arguments {
            let value = self.integer(argument, "an argument of `range`")?;
            given.push(self.builder.cast(value, DType::Int64));
        }
        let (zero, one) = (self.builder.constant(0i64), self.builder.constant(1i64));
        let parts = match given[..] {
            [end] => [zero, end, one],
            [start, end] => [start, end, one],
            [start, end, step] => [start, end, step],
            _ => return Err(type_error(format!("`range` takes 1 to 3 arguments, not {}", given.len()))),
        };
        self.require_step(parts[2], "range");
        Ok(Value::compound(Form::Range, parts.map(Value::int)))
    }

    pub(super) fn require_step(&mut self, step: ir::Value, what: &str) {
        if !self.is_never_zero(step, 0) {
            let moves = self.builder.compare_with(CompareOp::Ne, step, 0);
            let problem =
                error(Code::Value, format!("the step of this {what} is 0")).help("a step must be above or below 0");
            self.require(moves, problem, &[]);
        }
    }

    fn range_parts(&mut self, parts: &[Value]) -> Result<[ir::Value; 3]> {
        Ok([self.number(&parts[0])?.real, self.number(&parts[1])?.real, self.number(&parts[2])?.real])
    }

    /// How many of `start`, `start + step`, ... come before `end`.
    pub(super) fn steps_between(&mut self, [start, end, step]: [ir::Value; 3]) -> ir::Value {
        let builder = &mut self.builder;
        let zero = builder.bits(builder.dtype(start), 0);
        let count = if builder.function.constant(step) == Some(1) {
            builder.binary(BinaryOp::Sub, end, start)
        } else {
            let behind = builder.binary(BinaryOp::Sub, start, end);
            let negated = builder.binary(BinaryOp::FloorDiv, behind, step);
            builder.binary(BinaryOp::Sub, zero, negated)
        };
        builder.binary(BinaryOp::Max, count, zero)
    }

    /// How many items a sequence has, as int64.
    pub(super) fn length(&mut self, sequence: &Value) -> Result<ir::Value> {
        match sequence {
            Value::Array(view) if view.rank() > 0 => Ok(self.extents(view)[0]),
            Value::Compound(Form::Tuple(_), items) => Ok(self.builder.constant(items.len() as i64)),
            Value::Compound(Form::Range, parts) => {
                let parts = self.range_parts(parts)?;
                Ok(self.steps_between(parts))
            }
            Value::Compound(Form::Enumerate | Form::Reversed, parts) => self.length(&parts[0]),
            Value::Compound(Form::Flat, parts) => Ok(self.size(&*self.array(&parts[0])?)),
            Value::Compound(Form::Zip, parts) if !parts.is_empty() => {
                let mut shortest = self.length(&parts[0])?;
                for part in &parts[1..] {
                    let length = self.length(part)?;
                    shortest = self.builder.binary(BinaryOp::Min, shortest, length);
                }
                Ok(shortest)
            }
            other => Err(type_error(format!("{} has no items to count or loop over", other.describe()))
                .help("a kernel can loop over `range(n)`, an array or a tuple")),
        }
    }

    /// The item at an int64 position that is below the length.
    pub(super) fn item(&mut self, sequence: &Value, position: ir::Value) -> Result<Value> {
        self.within(Span::NONE, |this| match sequence {
            Value::Compound(Form::Range, parts) => {
                let [start, _, step] = this.range_parts(parts)?;
                let offset = this.builder.binary(BinaryOp::Mul, position, step);
                Ok(Value::int(this.builder.binary(BinaryOp::Add, start, offset)))
            }
            Value::Compound(Form::Enumerate, parts) => {
                let first = this.number(&parts[1])?.real;
                let count = this.builder.binary(BinaryOp::Add, first, position);
                Ok(Value::tuple([Value::int(count), this.item(&parts[0], position)?]))
            }
            Value::Compound(Form::Reversed, parts) => {
                let length = this.length(&parts[0])?;
                let last = this.builder.binary_with(BinaryOp::Sub, length, 1);
                let position = this.builder.binary(BinaryOp::Sub, last, position);
                this.item(&parts[0], position)
            }
            Value::Compound(Form::Zip, parts) => {
                Ok(Value::tuple(parts.iter().map(|part| this.item(part, position)).collect::<Result<Vec<_>>>()?))
            }
            Value::Compound(Form::Tuple(_), items) => this.pick(items, position),
            _ => this.subscript(sequence, &Value::int(position)),
        })
    }
}
