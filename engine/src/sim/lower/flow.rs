//! Blocks, branches, loops and calls as jumps.

use std::rc::Rc;

use super::control::Control;
use super::{Binding, Exits, Lowering, ZERO};
use crate::ir::{self, Action, Block, Function, Label, Statement, Sync, Value};
use crate::scalar::{BinaryOp, DType};
use crate::sim::lanes::Register;
use crate::sim::operation::Operation;
use crate::sim::program::{Barrier, Bound, Instruction, Loop, Pc, Piece, Touch, Trap, Warp};
use crate::source::{Diagnostic, Result, limits};

/// The destination of a jump until it is landed.
const UNKNOWN: Pc = Pc::MAX;

impl Lowering<'_, '_> {
    pub(super) fn block(&mut self, block: &[Statement]) -> Result<()> {
        let first_holder = self.holders.len();
        for (index, statement) in block.iter().enumerate() {
            self.number += 1;
            self.move_to(statement.span);
            self.statement(&statement.action, block.get(index + 1))?;
            self.release(first_holder);
        }
        Ok(())
    }

    fn statement(&mut self, action: &Action, next: Option<&Statement>) -> Result<()> {
        match action {
            Action::Let(value, op) => self.value(*value, op, next)?,
            Action::Assign(variable, value) => {
                let (target, source) = (self.variable(*variable), self.operand(*value));
                if target != source {
                    self.copy(target, source);
                }
            }
            Action::Store(access, value) => {
                let (value, site) = (self.operand(*value), self.site(access, Touch::Write, false));
                self.push(Instruction::Store { site, value });
            }
            Action::Call { function, arguments, results } => self.call(function, arguments, results)?,
            Action::If { condition, accept, reject } => self.branch(*condition, accept, reject)?,
            Action::Loop { label, body, continuing } => self.open_loop(*label, body, continuing)?,
            Action::For { label, counter, start, end, step, body } => {
                self.counted_loop(*label, *counter, [*start, *end, *step], body)?;
            }
            Action::Scope { label, body } => {
                let outer = self.place;
                self.place.scope = label.0 + 1;
                let exits = self.labelled(*label, body)?;
                self.land(exits.breaks);
                self.place = outer;
            }
            Action::Break(label) | Action::Continue(label) => {
                let jump = self.push(Instruction::Jump(UNKNOWN));
                let exits = self.exits.iter_mut().rfind(|exits| exits.label == *label);
                let exits = exits.ok_or_else(|| Diagnostic::internal("a jump names no enclosing label"))?;
                if matches!(action, Action::Break(_)) { &mut exits.breaks } else { &mut exits.continues }.push(jump);
            }
            Action::Return(_) if self.is_entry => _ = self.push(Instruction::Leave { explicit: true }),
            Action::Return(values) => {
                for (target, &value) in self.results.clone().into_iter().zip(values) {
                    let source = self.operand(value);
                    self.copy(target, source);
                }
                let jump = self.push(Instruction::Jump(UNKNOWN));
                self.returns.push(jump);
            }
            Action::Trap(trap) => self.trap(trap),
            Action::Print(pieces) => {
                let pieces = pieces.iter().map(|piece| self.piece(piece)).collect();
                self.push(Instruction::Print(pieces));
            }
            Action::Sync(Sync::Barrier) => self.barrier(false, None),
            Action::Sync(Sync::Grid) => self.barrier(true, None),
            Action::Sync(Sync::Fence) => _ = self.push(Instruction::Fence),
            Action::Sync(Sync::Warp(members)) => {
                let warp = Warp { op: None, target: ZERO, members: self.operand(*members), value: ZERO, lane: ZERO };
                self.push(Instruction::Warp(Box::new(warp)));
            }
        }
        Ok(())
    }

    pub(super) fn barrier(&mut self, whole_grid: bool, count: Option<(Register, Register)>) {
        self.push(Instruction::Barrier(Box::new(Barrier { whole_grid, count, turns: self.turns.clone() })));
    }

    fn piece(&mut self, piece: &ir::Piece) -> Piece {
        match piece {
            ir::Piece::Text(text) => Piece::Text(text.clone()),
            ir::Piece::Value(value, conversion) => {
                Piece::Value(self.operand(*value), self.function.dtype(*value), conversion.clone())
            }
        }
    }

    fn trap(&mut self, trap: &ir::Trap) {
        let mut values = trap.values.iter();
        let mut message = Vec::new();
        for (index, text) in trap.message.splitn(trap.values.len() + 1, "{}").enumerate() {
            if index > 0 {
                message.extend(values.next().map(|&value| self.piece(&ir::Piece::Value(value, None))));
            }
            message.push(Piece::Text(text.into()));
        }
        self.push(Instruction::Trap(Box::new(Trap { code: trap.code, message, help: trap.help.clone() })));
    }

    fn call(&mut self, function: &Rc<Function>, arguments: &[Value], results: &[Value]) -> Result<()> {
        let callee = self.unit.callees.get(&Rc::as_ptr(function)).cloned();
        let callee = callee.ok_or_else(|| Diagnostic::internal(format!("`{}` calls itself", function.name)))?;
        for (&parameter, &argument) in callee.parameters.iter().zip(arguments) {
            let source = self.operand(argument);
            self.copy(parameter, source);
        }
        self.push(Instruction::Call(callee.start));
        for (&value, &result) in results.iter().zip(&callee.results) {
            let target = self.define(value);
            self.copy(target, result);
        }
        Ok(())
    }

    fn branch(&mut self, condition: Value, accept: &Block, reject: &Block) -> Result<()> {
        let condition = self.operand(condition);
        let to_reject = self.push(Instruction::Branch { condition, otherwise: UNKNOWN });
        self.block(accept)?;
        let to_end = (!reject.is_empty() && !ir::diverts(accept)).then(|| self.push(Instruction::Jump(UNKNOWN)));
        self.land([to_reject]);
        self.block(reject)?;
        self.land(to_end);
        Ok(())
    }

    fn labelled(&mut self, label: Label, body: &Block) -> Result<Exits> {
        self.exits.push(Exits { label, breaks: vec![], continues: vec![] });
        self.block(body)?;
        self.exits.pop().ok_or_else(|| Diagnostic::internal("a label was closed twice"))
    }

    fn open_loop(&mut self, label: Label, body: &Block, continuing: &Block) -> Result<()> {
        let program = &self.unit.program;
        let may_change = |memory| program.regions[program.views[memory].region].is_written;
        let control = Control::of([body, continuing], &may_change);
        // Library code cannot be left halfway, and its loops wait for nobody.
        let bound = match (control.is_shared, self.is_entry) {
            (true, true) => Bound::Shared,
            (true, false) => Bound::Counted,
            (false, _) => Bound::Private,
        };
        let control = control.variables.iter().map(|&variable| self.variable(variable)).collect();
        let enter = Instruction::EnterLoop(self.unit.program.loops.len() as u32);
        self.push(enter);
        self.repeat(label, [body, continuing], bound, control, &mut |_| None)
    }

    fn counted_loop(&mut self, label: Label, counter: Value, range: [Value; 3], body: &Block) -> Result<()> {
        let dtype = self.function.dtype(counter);
        let bound = match range.map(|value| self.known(value)) {
            [Some(a), Some(b), Some(c)] if Operation::Trips(dtype).eval(a, b, c) <= limits::LOOP_FUEL.into() => {
                Bound::Known
            }
            _ => Bound::Counted,
        };
        let range @ [start, _, step] = range.map(|value| self.operand(value));
        let (current, left, one) = (self.scratch(), self.scratch(), self.unit.constant(1));
        self.bindings[counter] = Binding::Register(current);
        self.compute(left, Operation::Trips(dtype), &range);
        self.copy(current, start);
        let skip = self.push(Instruction::Branch { condition: left, otherwise: UNKNOWN });
        self.repeat(label, [body, &vec![]], bound, vec![], &mut |this| {
            this.compute(current, Operation::Binary(BinaryOp::Add, dtype), &[current, step]);
            this.compute(left, Operation::Binary(BinaryOp::Sub, DType::Int64), &[left, one]);
            Some(this.push(Instruction::Branch { condition: left, otherwise: UNKNOWN }))
        })?;
        self.land([skip]);
        self.spare.extend([current, left]);
        Ok(())
    }

    /// A loop's body and its way back. `advance` ends each turn, and may give a jump out of the loop.
    fn repeat(
        &mut self,
        label: Label,
        blocks @ [body, continuing]: [&Block; 2],
        bound: Bound,
        control: Vec<Register>,
        advance: &mut dyn FnMut(&mut Self) -> Option<Pc>,
    ) -> Result<()> {
        let (header, index) = (self.place, self.unit.program.loops.len());
        let waits = |action: &Action| action.is_barrier() || matches!(action, Action::Sync(Sync::Grid));
        let turn = blocks.iter().any(|block| ir::contains(block, &waits)).then(|| self.scratch());
        if let Some(turn) = turn {
            self.copy(turn, ZERO);
            self.turns.push(turn);
        }
        let start = self.unit.here();
        self.unit.program.loops.push(Loop { body: start..start, bound, control });

        let exits = self.labelled(label, body)?;
        self.land(exits.continues);
        self.block(continuing)?;
        self.place = header;
        let done = advance(self);
        if let Some(turn) = turn {
            let one = self.unit.constant(1);
            self.compute(turn, Operation::Binary(BinaryOp::Add, DType::Int64), &[turn, one]);
            self.spare.extend(self.turns.pop());
        }
        self.push(Instruction::Repeat(index as u32));
        self.unit.program.loops[index].body.end = self.unit.here();
        self.land(exits.breaks.into_iter().chain(done));
        Ok(())
    }
}
