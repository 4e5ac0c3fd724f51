use rustc_hash::FxHashSet;

use super::*;
use crate::scalar::{AtomicOp, DType};
use crate::source::{Diagnostic, Result};

/// Checks the scoping and typing rules of the IR. A failure is a fault of whoever built `kernel`.
pub(crate) fn verify(kernel: &Kernel) -> Result<()> {
    check(Some(kernel), &kernel.entry, &mut FxHashSet::default())
}

/// [`verify`] for a pure function on its own.
#[cfg(test)]
pub(crate) fn verify_function(function: &Function) -> Result<()> {
    check(None, function, &mut FxHashSet::default())
}

fn check(kernel: Option<&Kernel>, function: &Function, checked: &mut FxHashSet<*const Function>) -> Result<()> {
    let mut visible = function.values.map(|info| info.constant.is_some());
    function.parameters.iter().for_each(|&parameter| visible[parameter] = true);
    let mut verifier = Verifier { kernel, function, defined: visible.clone(), visible, labels: vec![], checked };
    verifier.block(&function.body)
}

struct Verifier<'a> {
    kernel: Option<&'a Kernel>,
    function: &'a Function,
    visible: Table<ValueInfo, bool>,
    defined: Table<ValueInfo, bool>,
    /// The labels that a jump may name here, and whether each is a loop's.
    labels: Vec<(Label, bool)>,
    checked: &'a mut FxHashSet<*const Function>,
}

impl Verifier<'_> {
    fn block(&mut self, block: &Block) -> Result<()> {
        for statement in block {
            let mut in_scope = true;
            statement.action.operands(&mut |value| in_scope &= self.visible.get(value) == Some(&true));
            self.require(in_scope, statement, "reads a value that is not in scope")?;
            self.require(self.is_well_typed(&statement.action), statement, "is ill-typed")?;
            self.nested(statement)?;
            for &value in results(&statement.action) {
                self.define(value, statement)?;
            }
        }
        block.iter().flat_map(|statement| results(&statement.action)).for_each(|&value| self.visible[value] = false);
        Ok(())
    }

    fn define(&mut self, value: Value, statement: &Statement) -> Result<()> {
        self.require(
            !self.defined[value] && !self.function.dtype(value).is_complex(),
            statement,
            "defines a value wrongly",
        )?;
        (self.defined[value], self.visible[value]) = (true, true);
        Ok(())
    }

    fn nested(&mut self, statement: &Statement) -> Result<()> {
        match &statement.action {
            Action::If { accept, reject, .. } => self.block(accept).and_then(|()| self.block(reject)),
            Action::Scope { label, body } => self.labelled(*label, false, body),
            Action::For { label, counter, body, .. } => {
                self.define(*counter, statement)?;
                self.labelled(*label, true, body)?;
                self.visible[*counter] = false;
                Ok(())
            }
            Action::Loop { label, body, continuing } => {
                self.labelled(*label, true, body)?;
                let labels = std::mem::take(&mut self.labels);
                self.block(continuing)?;
                self.labels = labels;
                Ok(())
            }
            Action::Call { function, .. } if self.checked.insert(&**function) => {
                check(self.kernel, function, self.checked)
            }
            _ => Ok(()),
        }
    }

    fn labelled(&mut self, label: Label, is_loop: bool, body: &Block) -> Result<()> {
        self.labels.push((label, is_loop));
        self.block(body)?;
        self.labels.pop();
        Ok(())
    }

    fn is_well_typed(&self, action: &Action) -> bool {
        let dtype = |value: &Value| self.function.dtype(*value);
        match action {
            Action::Let(value, op) => self.op_gives(op, dtype(value)),
            Action::Assign(variable, value) => self.function.variables[*variable].dtype == dtype(value),
            Action::Store(access, value) => self.is_valid(access, true) && access.dtype == dtype(value),
            Action::Call { function, arguments, results } => {
                arguments.iter().map(dtype).eq(function.parameters.iter().map(|&value| function.dtype(value)))
                    && results.iter().map(dtype).eq(function.results.iter().copied())
            }
            Action::If { condition, .. } => dtype(condition) == DType::Bool,
            Action::For { counter, start, end, step, .. } => {
                matches!(dtype(counter), DType::Int32 | DType::Int64)
                    && [start, end, step].iter().all(|value| dtype(value) == dtype(counter))
            }
            Action::Break(label) => self.labels.iter().any(|(open, _)| open == label),
            Action::Continue(label) => self.labels.contains(&(*label, true)),
            Action::Return(values) => values.iter().map(dtype).eq(self.function.results.iter().copied()),
            Action::Sync(Sync::Warp(mask)) => dtype(mask) == DType::UInt32,
            Action::Loop { .. } | Action::Scope { .. } | Action::Trap(_) | Action::Print(_) => true,
            Action::Sync(Sync::Barrier | Sync::Fence | Sync::Grid) => true,
        }
    }

    fn op_gives(&self, op: &Op, result: DType) -> bool {
        let dtype = |value: &Value| self.function.dtype(*value);
        let computes = |dtype: DType| dtype == DType::Bool || dtype.size() >= 4;
        match op {
            Op::Input(input) => self.input_type(*input) == Some(result),
            Op::Get(variable) => self.function.variables[*variable].dtype == result,
            Op::Unary(op, a) => dtype(a) == result && computes(result) && op.accepts(result),
            Op::Binary(op, a, b) => dtype(a) == result && dtype(b) == result && computes(result) && op.accepts(result),
            Op::Compare(_, a, b) => dtype(a) == dtype(b) && computes(dtype(a)) && result == DType::Bool,
            Op::Select(condition, a, b) => dtype(condition) == DType::Bool && dtype(a) == result && dtype(b) == result,
            Op::Cast(_) => true,
            Op::Bitcast(a) => dtype(a).bits() == result.bits(),
            Op::Join(low, high) => dtype(low) == DType::UInt32 && dtype(high) == DType::UInt32 && result.size() == 8,
            Op::Half { value, .. } => dtype(value).size() == 8 && result == DType::UInt32,
            Op::Math { function, arguments, .. } => arguments.first().map(dtype).is_some_and(|float| {
                matches!(float, DType::Float32 | DType::Float64)
                    && arguments
                        .iter()
                        .map(dtype)
                        .eq((0..function.arity()).map(|index| function.argument_type(float, index)))
                    && function.result_type(float) == result
            }),
            Op::Lookup(table, index) => table.dtype == result && matches!(dtype(index), DType::Int32 | DType::UInt32),
            Op::Load(access) => self.is_valid(access, false) && access.dtype == result,
            Op::Atomic { op, access, operand, expected } => {
                self.is_valid(access, true)
                    && op.accepts(result)
                    && access.dtype == result
                    && dtype(operand) == result
                    && expected.as_ref().map(dtype) == (*op == AtomicOp::CompareExchange).then_some(result)
            }
            Op::GroupCount(vote) => dtype(vote) == DType::Bool && result == DType::Int32,
            Op::Warp { op, mask, value, lane } => {
                dtype(mask) == DType::UInt32
                    && match op {
                        WarpOp::Shuffle | WarpOp::ShuffleUp | WarpOp::ShuffleDown | WarpOp::ShuffleXor => {
                            dtype(value) == result && lane.as_ref().map(dtype) == Some(DType::Int32)
                        }
                        WarpOp::Ballot => dtype(value) == DType::Bool && result == DType::UInt32,
                        WarpOp::MatchAny | WarpOp::ActiveMask => result == DType::UInt32,
                    }
            }
        }
    }

    fn input_type(&self, input: Input) -> Option<DType> {
        let parameters = &self.kernel?.parameters;
        match input {
            Input::Argument { parameter, part } => {
                let Parameter { dtype, rank, .. } = parameters.get(parameter)?;
                (rank.is_none() && part <= usize::from(dtype.is_complex())).then_some(dtype.real())
            }
            Input::Extent { parameter, axis } | Input::Stride { parameter, axis } => {
                (axis < parameters.get(parameter)?.rank?).then_some(DType::Int32)
            }
            Input::Grid(_, axis) => (axis < 3).then_some(DType::Int32),
        }
    }

    fn is_valid(&self, access: &Access, writes: bool) -> bool {
        let dtype = |value: Value| self.function.dtype(value);
        let memory = self.kernel.and_then(|kernel| kernel.memories.get(access.memory));
        memory.is_some_and(|memory| !(writes && matches!(memory.space, Space::Constant(_))))
            && dtype(access.base) == DType::Int32
            && access.axes.iter().all(|axis| {
                dtype(axis.index).is_integer()
                    && dtype(axis.index).size() >= 4
                    && dtype(axis.extent) == DType::Int32
                    && dtype(axis.stride) == DType::Int32
            })
    }

    fn require(&self, holds: bool, statement: &Statement, fault: &str) -> Result<()> {
        if holds {
            return Ok(());
        }
        let text = print::headline(self.function, &statement.action);
        Err(Diagnostic::internal(format!("invalid IR in `{}`: `{text}` {fault}", self.function.name))
            .at(statement.span))
    }
}

fn results(action: &Action) -> &[Value] {
    match action {
        Action::Let(value, _) => std::slice::from_ref(value),
        Action::Call { results, .. } => results,
        _ => &[],
    }
}
