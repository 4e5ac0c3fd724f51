//! Runs a lowered function as the worst device that WGSL allows would: it refuses whatever is not target IR, a
//! comparison with NaN is true, and a cast out of range gives rubbish.

use crate::ir::{self, Action, Block, Capabilities, Function, Op, Table, Value, ValueInfo, VariableInfo};
use crate::scalar::{DType, UnaryOp, float_value};

enum Flow {
    Next,
    Break,
    Return(Vec<u64>),
}

struct Frame<'a> {
    function: &'a Function,
    device: Capabilities,
    values: Table<ValueInfo, u64>,
    variables: Table<VariableInfo, u64>,
}

pub(super) fn call(function: &Function, arguments: &[u64], device: Capabilities) -> Vec<u64> {
    let values = function.values.map(|info| info.constant.unwrap_or(0));
    let mut frame = Frame { function, device, values, variables: function.variables.map(|_| 0) };
    frame.set(&function.parameters, arguments);
    let Flow::Return(results) = frame.block(&function.body) else { panic!("`{}` did not return", function.name) };
    results
}

impl Frame<'_> {
    fn get(&self, values: &[Value]) -> Vec<u64> {
        values.iter().map(|&value| self.values[value]).collect()
    }

    fn set(&mut self, values: &[Value], bits: &[u64]) {
        values.iter().zip(bits).for_each(|(&value, &bits)| self.values[value] = bits);
    }

    fn block(&mut self, block: &Block) -> Flow {
        for statement in block {
            match &statement.action {
                Action::Let(value, op) => self.values[*value] = self.operation(self.function.dtype(*value), op),
                Action::Assign(variable, value) => self.variables[*variable] = self.values[*value],
                Action::Call { function, arguments, results } => {
                    self.set(results, &call(function, &self.get(arguments), self.device));
                }
                Action::If { condition, accept, reject } => {
                    match self.block(if self.values[*condition] != 0 { accept } else { reject }) {
                        Flow::Next => {}
                        jump => return jump,
                    }
                }
                Action::Loop { body, .. } => while let Flow::Next = self.block(body) {},
                Action::Break(_) => return Flow::Break,
                Action::Return(values) => return Flow::Return(self.get(values)),
                other => panic!("the prelude has no {other:?}"),
            }
        }
        Flow::Next
    }

    fn operation(&self, dtype: DType, op: &Op) -> u64 {
        let mut first = None;
        op.operands(&mut |value| first = first.or(Some(self.function.dtype(value))));
        let operand = first.unwrap_or(dtype);
        assert!(self.device.has(dtype) && self.device.does(op, operand, dtype), "{op:?} in `{}`", self.function.name);
        let float = |value: Value| float_value(operand, self.values[value]);
        let fits = |number: f64| {
            number > dtype.integer_range().0 as f64 - 1.0 && number < dtype.integer_range().1 as f64 + 1.0
        };
        match *op {
            Op::Get(variable) => self.variables[variable],
            Op::Unary(UnaryOp::Opaque, value) => self.values[value],
            Op::Compare(_, a, b) if operand.is_float() && (float(a).is_nan() || float(b).is_nan()) => 1,
            Op::Cast(a) if operand.is_float() && dtype.is_integer() && !fits(float(a)) => 12345,
            _ => ir::evaluate(self.function, dtype, op, &|value| Some(self.values[value])).unwrap(),
        }
    }
}
