//! Memory, and what work-items do to it together: atomics, barriers and votes.

use naga::{AtomicFunction, Barrier, BinaryOperator, Expression, Statement};

use super::function::{Expr, Writer, not_target};
use super::globals::{cells, scalar};
use crate::ir::*;
use crate::scalar::{AtomicOp, DType};
use crate::source::Result;

impl Writer<'_, '_> {
    /// A pointer to the cell.
    pub fn cell(&mut self, access: &Access) -> Result<Expr> {
        let memory = &self.globals.lowered.target.memories[access.memory];
        let base = match (self.globals.memories.get(&access.memory), self.private_arrays.get(&access.memory)) {
            (Some(&variable), _) => self.declare(Expression::GlobalVariable(variable)),
            (None, Some(&pointer)) => pointer,
            (None, None) if memory.space == Space::Private => {
                let ty = self.globals.array_type(memory, false);
                let pointer = self.local(&memory.name, ty);
                self.private_arrays.insert(access.memory, pointer);
                pointer
            }
            (None, None) => return Err(not_target()),
        };
        let length = if matches!(memory.space, Space::Global(_)) { 1 << 31 } else { cells(memory) };
        self.element(base, access.base, length)
    }

    /// A constant index out of range is an error even where it is never reached.
    pub fn element(&mut self, base: Expr, index: Value, length: u32) -> Result<Expr> {
        let index = match self.source.constant(index) {
            Some(bits) if bits < length.into() => {
                return Ok(self.emit(Expression::AccessIndex { base, index: bits as u32 }));
            }
            Some(bits) => self.hidden_constant(DType::UInt32, bits),
            None => self.value(index)?,
        };
        Ok(self.emit(Expression::Access { base, index }))
    }

    pub fn atomic(&mut self, op: AtomicOp, access: &Access, operand: Value, expected: Option<Value>) -> Result<Expr> {
        let (pointer, value) = (self.cell(access)?, self.value(operand)?);
        let fun = match (op, expected) {
            (AtomicOp::Add, _) => AtomicFunction::Add,
            (AtomicOp::Sub, _) => AtomicFunction::Subtract,
            (AtomicOp::Min, _) => AtomicFunction::Min,
            (AtomicOp::Max, _) => AtomicFunction::Max,
            (AtomicOp::And, _) => AtomicFunction::And,
            (AtomicOp::Or, _) => AtomicFunction::InclusiveOr,
            (AtomicOp::Xor, _) => AtomicFunction::ExclusiveOr,
            (AtomicOp::Exchange, _) => AtomicFunction::Exchange { compare: None },
            (AtomicOp::CompareExchange, Some(expected)) => {
                let expected = self.value(expected)?;
                return self.compare_exchange(pointer, expected, value, access.dtype);
            }
            (AtomicOp::CompareExchange, None)
            | (AtomicOp::NanMin | AtomicOp::NanMax | AtomicOp::Increment | AtomicOp::Decrement, _) => {
                return Err(not_target());
            }
        };
        let ty = self.globals.scalar_type(access.dtype);
        let old = self.declare(Expression::AtomicResult { ty, comparison: false });
        self.push(Statement::Atomic { pointer, fun, value, result: Some(old) });
        Ok(old)
    }

    /// WGSL's exchange may fail for no reason, so it is tried until it has one.
    fn compare_exchange(&mut self, pointer: Expr, expected: Expr, value: Expr, dtype: DType) -> Result<Expr> {
        let ty = self.globals.scalar_type(dtype);
        let found = self.local("found", ty);
        let pair = naga::PredeclaredType::AtomicCompareExchangeWeakResult(scalar(dtype));
        let ty = self.globals.module.generate_predeclared_type(pair);
        let body = self.nested(|writer| {
            let base = writer.declare(Expression::AtomicResult { ty, comparison: true });
            let fun = AtomicFunction::Exchange { compare: Some(expected) };
            writer.push(Statement::Atomic { pointer, fun, value, result: Some(base) });
            let [old, exchanged] = [0, 1].map(|index| writer.emit(Expression::AccessIndex { base, index }));
            writer.push(Statement::Store { pointer: found, value: old });
            let differs = writer.binary(BinaryOperator::NotEqual, old, expected);
            let condition = writer.binary(BinaryOperator::LogicalOr, exchanged, differs);
            writer.when(condition, Statement::Break);
            Ok(())
        })?;
        self.push(Statement::Loop { body, continuing: naga::Block::new(), break_if: None });
        Ok(self.emit(Expression::Load { pointer: found }))
    }

    pub fn barrier(&self) -> Statement {
        let storage = if self.globals.lowered.orders_global { Barrier::STORAGE } else { Barrier::empty() };
        Statement::ControlBarrier(Barrier::WORK_GROUP | storage)
    }

    /// `workgroupUniformLoad` has a barrier on each side, so nobody clears the count while another still reads it.
    pub fn count_votes(&mut self, vote: Value) -> Result<Expr> {
        let variable = self.globals.votes();
        let pointer = self.declare(Expression::GlobalVariable(variable));
        let [zero, one] = [0, 1].map(|bits| self.constant(DType::Int32, bits));
        self.push(Statement::Store { pointer, value: zero });
        self.push(self.barrier());
        let vote = self.value(vote)?;
        self.when(vote, Statement::Atomic { pointer, fun: AtomicFunction::Add, value: one, result: None });
        let ty = self.globals.scalar_type(DType::Int32);
        let result = self.declare(Expression::WorkGroupUniformLoadResult { ty });
        self.push(Statement::WorkGroupUniformLoad { pointer, result });
        Ok(result)
    }

    fn when(&mut self, condition: Expr, statement: Statement) {
        self.push(Statement::If {
            condition,
            accept: naga::Block::from_vec(vec![statement]),
            reject: naga::Block::new(),
        });
    }
}
