//! Computes a 64-bit integer in 32 bits wherever that gives the same result: forwards, when its range fits, and
//! backwards, when nothing reads its high half.

use rustc_hash::FxHashMap;

use super::ranges::{Count, Fact, Fit};
use crate::ir::*;
use crate::scalar::{BinaryOp, DType, UnaryOp};

pub(super) fn narrow(function: &mut Function, facts: &Table<ValueInfo, Fact>) {
    let mut demand = Demand {
        facts,
        dtypes: function.values.map(|info| info.dtype),
        whole: function.values.map(|_| false),
        wide_variables: function.variables.map(|_| false),
        grew: true,
    };
    while std::mem::take(&mut demand.grew) {
        demand.mark(&function.body);
    }
    for variable in function.variables.ids() {
        let dtype = &mut function.variables[variable].dtype;
        if is_long(*dtype) && !demand.wide_variables[variable] {
            *dtype = low_type(*dtype);
        }
    }
    let (state, body) = Rewrite::start(function);
    let mut narrower = Narrower { builder: state.builder, demand, lows: FxHashMap::default() };
    narrower.block(body);
    *function = narrower.builder.finish();
}

pub(super) fn is_long(dtype: DType) -> bool {
    matches!(dtype, DType::Int64 | DType::UInt64)
}

fn low_type(dtype: DType) -> DType {
    if dtype.is_signed() { DType::Int32 } else { DType::UInt32 }
}

fn fit_type(fit: Fit) -> DType {
    if fit == Fit::Unsigned { DType::UInt32 } else { DType::Int32 }
}

/// How an operation can be done in 32 bits.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    /// The low half of the result depends only on the low halves of the operands.
    LowHalves,
    /// Its operands fit this type.
    Within(DType),
}

/// Which values and variables are needed with all their bits.
struct Demand<'a> {
    facts: &'a Table<ValueInfo, Fact>,
    dtypes: Table<ValueInfo, DType>,
    whole: Table<ValueInfo, bool>,
    wide_variables: Table<VariableInfo, bool>,
    grew: bool,
}

impl Demand<'_> {
    fn mark(&mut self, block: &Block) {
        for Statement { action, .. } in block.iter().rev() {
            action.blocks().for_each(|inner| self.mark(inner));
            let reads_whole = match action {
                Action::Let(value, Op::Get(variable)) => {
                    if self.needs_high_half(*value) {
                        self.grew |= !std::mem::replace(&mut self.wide_variables[*variable], true);
                    }
                    false
                }
                Action::Let(value, op) => self.way(*value, op).is_none(),
                Action::Assign(variable, _) => self.wide_variables[*variable],
                Action::For { counter, .. } => !self.counts_narrowly(*counter),
                _ => true,
            };
            if reads_whole {
                action.operands(&mut |value| self.whole[value] = true);
            }
        }
    }

    /// A high half that is only the sign, or zero, can be made again from the low one.
    fn needs_high_half(&self, value: Value) -> bool {
        is_long(self.dtypes[value]) && self.whole[value] && self.facts[value].fit == Fit::Wide
    }

    fn counts_narrowly(&self, counter: Value) -> bool {
        is_long(self.dtypes[counter]) && self.facts[counter].operands == Fit::Signed
    }

    fn way(&self, value: Value, op: &Op) -> Option<Way> {
        use BinaryOp::*;
        let (dtype, fact) = (self.dtypes[value], self.facts[value]);
        let within = (fact.operands != Fit::Wide).then_some(Way::Within(fit_type(fact.operands)));
        let small_count = fact.count == Count::Below32;
        match *op {
            _ if self.needs_high_half(value) => None,
            Op::Cast(a) if self.dtypes[a].is_float() || !(is_long(dtype) || is_long(self.dtypes[a])) => None,
            Op::Cast(_) if dtype.is_integer() => Some(Way::LowHalves),
            Op::Cast(a) | Op::Compare(_, a, _) if is_long(self.dtypes[a]) => within,
            _ if !is_long(dtype) => None,
            Op::Unary(UnaryOp::Neg | UnaryOp::Not, _)
            | Op::Binary(Add | Sub | Mul | And | Or | Xor, ..)
            | Op::Select(..) => Some(Way::LowHalves),
            Op::Binary(ShlMasked, ..) if small_count => Some(Way::LowHalves),
            Op::Binary(ShrMasked, ..) if small_count => within,
            Op::Unary(UnaryOp::Abs, _) | Op::Binary(Div | Rem | FloorDiv | FloorMod | Shl | Shr | Min | Max, ..) => {
                within
            }
            _ => None,
        }
    }
}

struct Narrower<'a> {
    builder: Builder,
    demand: Demand<'a>,
    /// The low half of each value that has no other.
    lows: FxHashMap<Value, Value>,
}

impl Narrower<'_> {
    fn block(&mut self, block: Block) {
        for Statement { action, span } in block {
            self.builder.span = span;
            self.statement(action);
        }
    }

    fn statement(&mut self, mut action: Action) {
        match &mut action {
            Action::Let(value, Op::Get(variable))
                if self.builder.function.variables[*variable].dtype != self.builder.dtype(*value) =>
            {
                let low = self.builder.get(*variable);
                return self.define_low(*value, low);
            }
            Action::Let(value, op) => match self.demand.way(*value, op) {
                Some(way) => return self.narrowly(*value, op.clone(), way),
                None => op.operands_mut(&mut |operand| *operand = self.whole(*operand)),
            },
            Action::Assign(variable, value)
                if self.builder.function.variables[*variable].dtype != self.builder.dtype(*value) =>
            {
                *value = self.low(*value, low_type(self.builder.dtype(*value)));
            }
            Action::For { counter, start, end, step, .. } if self.demand.counts_narrowly(*counter) => {
                [start, end, step].into_iter().for_each(|bound| *bound = self.low(*bound, DType::Int32));
                let low = self.builder.declare(DType::Int32);
                self.define_low(std::mem::replace(counter, low), low);
            }
            other => other.operands_mut(&mut |operand| *operand = self.whole(*operand)),
        }
        let span = self.builder.span;
        for inner in action.blocks_mut() {
            let outer = self.builder.begin();
            self.block(std::mem::take(inner));
            *inner = self.builder.end(outer);
        }
        self.builder.span = span;
        self.builder.push(action);
    }

    fn narrowly(&mut self, value: Value, mut op: Op, way: Way) {
        let dtype = self.builder.dtype(value);
        let working = if let Way::Within(working) = way { working } else { low_type(dtype) };
        op.operands_mut(&mut |operand| {
            if is_long(self.builder.dtype(*operand)) {
                *operand = self.low(*operand, working);
            }
        });
        if is_long(dtype) {
            let low = self.builder.emit(working, op);
            self.define_low(value, low);
        } else {
            self.builder.push(Action::Let(value, op));
        }
    }

    fn define_low(&mut self, value: Value, low: Value) {
        if let Some(name) = self.builder.function.values[value].name.clone() {
            self.builder.named(low, &name);
        }
        self.lows.insert(value, low);
    }

    fn low(&mut self, value: Value, dtype: DType) -> Value {
        self.builder.cast(self.lows.get(&value).copied().unwrap_or(value), dtype)
    }

    fn whole(&mut self, value: Value) -> Value {
        if !self.lows.contains_key(&value) {
            return value;
        }
        let low = self.low(value, fit_type(self.demand.facts[value].fit));
        self.builder.cast(low, self.builder.dtype(value))
    }
}
