//! How a value of any type is held in the types that the device has, and the operations that merely move its bits.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::ir::{Block, Builder, Capabilities, Function, Op, Outer, Value, ValueInfo, Variable, VariableInfo};
use crate::scalar::{BinaryOp, CompareOp, DType};
use crate::source::{Diagnostic, Result};

/// A value of the source, as one value of the result or as two 32-bit halves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Operand {
    /// The type in the source.
    pub dtype: DType,
    /// The whole value, unless there is a high half.
    pub low: Value,
    pub high: Option<Value>,
}

impl Operand {
    pub(super) fn whole(dtype: DType, value: Value) -> Operand {
        Operand { dtype, low: value, high: None }
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = Value> + use<> {
        std::iter::once(self.low).chain(self.high)
    }
}

/// What is computed from values alone, and so need not be computed again.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Computation {
    Op(DType, Op),
    Call(*const Function, Vec<Value>),
}

/// Builds a function of the device's own types, sharing equal computations.
pub(super) struct Words {
    pub builder: Builder,
    pub capabilities: Capabilities,
    available: FxHashMap<Computation, Vec<Value>>,
    /// The keys of `available` in order, so that those of a block can be dropped when it ends.
    history: Vec<Computation>,
    /// What each bitcast was made from.
    reinterpreted: FxHashMap<Value, Value>,
}

const HALF_SUFFIXES: [&str; 2] = ["_low", "_high"];

impl Words {
    pub(super) fn new(name: &str, capabilities: Capabilities) -> Words {
        let (available, reinterpreted) = Default::default();
        Words { builder: Builder::new(name), capabilities, available, history: vec![], reinterpreted }
    }

    pub(super) fn is_split(&self, dtype: DType) -> bool {
        dtype.size() == 8 && !self.capabilities.int64
    }

    /// The type of each part of a `dtype`.
    fn part_type(&self, dtype: DType) -> DType {
        match dtype {
            _ if self.capabilities.has(dtype) => dtype,
            DType::Float64 if self.capabilities.int64 => DType::UInt64,
            _ => DType::UInt32,
        }
    }

    pub(super) fn layout(&self, dtype: DType) -> impl Iterator<Item = DType> + use<> {
        std::iter::repeat_n(self.part_type(dtype), 1 + usize::from(self.is_split(dtype)))
    }

    /// Takes the parts of one `dtype` from a list.
    pub(super) fn assemble(&self, dtype: DType, parts: &mut impl Iterator<Item = Value>) -> Result<Operand> {
        let low = parts.next().ok_or_else(|| Diagnostic::internal("a value has lost a part"))?;
        Ok(Operand { dtype, low, high: if self.is_split(dtype) { parts.next() } else { None } })
    }

    pub(super) fn parameter(&mut self, info: &ValueInfo) -> Operand {
        let part_type = self.part_type(info.dtype);
        let low = self.builder.declare(part_type);
        let operand = Operand {
            dtype: info.dtype,
            low,
            high: self.is_split(info.dtype).then(|| self.builder.declare(part_type)),
        };
        self.builder.function.parameters.extend(operand.parts());
        self.name(operand, info.name.as_deref().unwrap_or("argument"));
        operand
    }

    pub(super) fn variables(&mut self, info: &VariableInfo) -> Vec<Variable> {
        let suffixes: &[&str] = if self.is_split(info.dtype) { &HALF_SUFFIXES } else { &[""] };
        let part_type = self.part_type(info.dtype);
        suffixes
            .iter()
            .map(|suffix| self.builder.variable(&format!("{}{suffix}", info.name), part_type, info.owner))
            .collect()
    }

    pub(super) fn name(&mut self, operand: Operand, name: &str) {
        if operand.high.is_none() {
            self.builder.named(operand.low, name);
            return;
        }
        for (part, suffix) in operand.parts().zip(HALF_SUFFIXES) {
            self.builder.named(part, &format!("{name}{suffix}"));
        }
    }

    pub(super) fn begin(&mut self) -> (Outer, usize) {
        (self.builder.begin(), self.history.len())
    }

    pub(super) fn end(&mut self, (outer, known): (Outer, usize)) -> Block {
        for computation in self.history.drain(known..) {
            self.available.remove(&computation);
        }
        self.builder.end(outer)
    }

    pub(super) fn constant(&mut self, dtype: DType, bits: u64) -> Operand {
        let (part_type, bits) = (self.part_type(dtype), bits & dtype.mask());
        let high = self.is_split(dtype).then(|| self.builder.bits(part_type, bits >> 32));
        Operand { dtype, low: self.builder.bits(part_type, bits), high }
    }

    /// The bits of a constant.
    pub(super) fn bits_of(&self, operand: Operand) -> Option<u64> {
        let function = &self.builder.function;
        let high = operand.high.map_or(Some(0), |high| function.constant(high))?;
        Some(function.constant(operand.low)? | high << 32)
    }

    /// A pure operation that the device has.
    pub(super) fn emit(&mut self, dtype: DType, op: Op) -> Value {
        match self.builder.fold(dtype, &op).or_else(|| self.decide(&op)) {
            Some(value) => value,
            None => self.shared(Computation::Op(dtype, op.clone()), |builder| vec![builder.emit(dtype, op)])[0],
        }
    }

    /// [`Words::emit`] for a result that is one value in the source too.
    pub(super) fn whole(&mut self, dtype: DType, op: Op) -> Operand {
        Operand::whole(dtype, self.emit(self.part_type(dtype), op))
    }

    pub(super) fn call(&mut self, function: &Rc<Function>, arguments: Vec<Value>) -> Vec<Value> {
        if function.results.is_empty() {
            return self.builder.call(function, &arguments);
        }
        let key = Computation::Call(Rc::as_ptr(function), arguments.clone());
        self.shared(key, |builder| builder.call(function, &arguments)).to_vec()
    }

    fn shared(&mut self, key: Computation, compute: impl FnOnce(&mut Builder) -> Vec<Value>) -> &[Value] {
        self.available.entry(key).or_insert_with_key(|key| {
            self.history.push(key.clone());
            compute(&mut self.builder)
        })
    }

    /// Settles the integer comparisons that carries and borrows leave behind when a half is constant.
    fn decide(&mut self, op: &Op) -> Option<Value> {
        let &Op::Compare(op, a, b) = op else { return None };
        let dtype = self.builder.dtype(a);
        let holds = match (op, self.builder.function.constant(b)) {
            _ if a == b && !dtype.is_float() => op.holds(0, 0),
            (CompareOp::Lt | CompareOp::Ge, Some(0)) if dtype.is_unsigned() => op == CompareOp::Ge,
            _ => return None,
        };
        Some(self.builder.constant(holds))
    }

    /// An operation on a whole integer and a constant.
    pub(super) fn with_constant(&mut self, op: BinaryOp, a: Value, bits: u64) -> Value {
        let dtype = self.builder.dtype(a);
        let b = self.builder.bits(dtype, bits);
        self.emit(dtype, Op::Binary(op, a, b))
    }

    /// Does the same to each part.
    pub(super) fn each_part(&mut self, a: Operand, b: Operand, op: impl Fn(Value, Value) -> Op) -> Operand {
        let part_type = self.part_type(a.dtype);
        let low = self.emit(part_type, op(a.low, b.low));
        Operand { dtype: a.dtype, low, high: a.high.zip(b.high).map(|(a, b)| self.emit(part_type, op(a, b))) }
    }

    pub(super) fn select(&mut self, condition: Operand, yes: Operand, no: Operand) -> Operand {
        self.each_part(yes, no, |yes, no| Op::Select(condition.low, yes, no))
    }

    pub(super) fn bitcast(&mut self, a: Operand, dtype: DType) -> Operand {
        Operand { dtype, low: self.reinterpret(a.low, self.part_type(dtype)), high: a.high }
    }

    pub(super) fn reinterpret(&mut self, value: Value, dtype: DType) -> Value {
        if self.builder.dtype(value) == dtype {
            return value;
        }
        let original = self.reinterpreted.get(&value).copied().unwrap_or(value);
        let result = self.emit(dtype, Op::Bitcast(original));
        if result != original && self.builder.function.constant(result).is_none() {
            self.reinterpreted.insert(result, original);
        }
        result
    }

    pub(super) fn join(&mut self, low: Value, high: Value, dtype: DType) -> Operand {
        if self.is_split(dtype) {
            Operand { dtype, low, high: Some(high) }
        } else {
            self.whole(dtype, Op::Join(low, high))
        }
    }

    pub(super) fn half(&mut self, a: Operand, high: bool) -> Operand {
        match a.high {
            Some(upper) => Operand::whole(DType::UInt32, if high { upper } else { a.low }),
            None => self.whole(DType::UInt32, Op::Half { value: a.low, high }),
        }
    }
}
