//! What is known of a value before the kernel runs: at compile time, or at launch.

use rustc_hash::FxHashMap;

use super::{Lowering, error, type_error};
use crate::front::python::Fact;
use crate::front::python::value::Value;
use crate::ir::{self, GridValue, Input, Op};
use crate::scalar::{BinaryOp, Scalar};
use crate::source::{Code, Result};

/// The pure operation that defines each value, and whether the launch alone decides it.
#[derive(Default)]
pub(super) struct Origins(FxHashMap<ir::Value, (Op, bool)>);

/// How many factors deep a product of sizes is followed.
const PRODUCT_DEPTH: usize = 6;

impl Lowering<'_> {
    fn read_log(&mut self) {
        for (value, op) in self.builder.pure_log.iter_mut().flat_map(std::mem::take) {
            use GridValue::{GlobalId, GroupId, LocalId};
            let mut is_known = !matches!(op, Op::Input(Input::Grid(GlobalId | LocalId | GroupId, _)));
            op.operands(&mut |operand| {
                is_known &= self.builder.function.constant(operand).is_some()
                    || self.origins.0.get(&operand).is_some_and(|origin| origin.1);
            });
            self.origins.0.insert(value, (op, is_known));
        }
    }

    pub(super) fn origin(&mut self, value: ir::Value) -> Option<&Op> {
        self.read_log();
        self.origins.0.get(&value).map(|(op, _)| op)
    }

    /// Whether every work-item has the same value, which the host could compute.
    pub(super) fn is_known_at_launch(&mut self, value: ir::Value) -> bool {
        self.read_log();
        self.builder.function.constant(value).is_some() || self.origins.0.get(&value).is_some_and(|origin| origin.1)
    }

    /// Whether it is a constant other than zero, or a product of such and of the launch's sizes.
    pub(super) fn is_never_zero(&mut self, value: ir::Value, depth: usize) -> bool {
        if let Some(bits) = self.builder.function.constant(value) {
            return bits != 0;
        }
        match self.origin(value).filter(|_| depth < PRODUCT_DEPTH) {
            Some(Op::Input(Input::Grid(..))) => self.is_known_at_launch(value),
            Some(&Op::Cast(inner)) => self.builder.dtype(inner).is_integer() && self.is_never_zero(inner, depth + 1),
            Some(&Op::Binary(BinaryOp::Mul, a, b)) => {
                self.is_never_zero(a, depth + 1) && self.is_never_zero(b, depth + 1)
            }
            _ => false,
        }
    }

    /// The value of an integer that is known at compile time.
    pub(super) fn constant_integer(&self, value: &Value) -> Option<i64> {
        let Value::Number(number) = value else { return None };
        self.builder.constant_of(number.real)?.to_integer()?.try_into().ok()
    }

    /// Asks the launch. With no launch at hand the answer is `guess`, and the IR serves none.
    pub(super) fn fact(&mut self, fact: Fact, guess: i64) -> Option<i64> {
        let answer = self.facts.and_then(|facts| facts(fact));
        if !self.assumptions.contains(&(fact, answer)) {
            self.assumptions.push((fact, answer));
        }
        if self.facts.is_some() { answer } else { Some(guess) }
    }

    /// One extent of an array that the kernel declares.
    pub(super) fn declared_extent(&mut self, extent: &Value) -> Result<i64> {
        let wanted = self.integer(extent, "the size of an array")?;
        if !self.is_known_at_launch(wanted) {
            return Err(type_error("the size of this array is not known when the kernel is launched")
                .note("its memory is set aside before any work-item runs")
                .help("size it by a constant, an integer argument, an array's shape or the size of the group"));
        }
        let (mut needed, mut pending) = (std::collections::BTreeSet::new(), vec![wanted]);
        while let Some(value) = pending.pop() {
            if let Some((op, _)) = self.origins.0.get(&value).filter(|_| needed.insert(value)) {
                op.operands(&mut |operand| pending.push(operand));
            }
        }
        self.inference.steps += needed.len();
        let is_guess = self.facts.is_none() && !needed.is_empty();
        let mut found: FxHashMap<ir::Value, u64> = FxHashMap::default();
        for value in needed {
            let dtype = self.builder.dtype(value);
            let bits = match self.origins.0[&value].0.clone() {
                Op::Input(input) => self.input_value(input, value).map(|answer| answer as u64 & dtype.mask()),
                op => {
                    let function = &self.builder.function;
                    ir::evaluate(function, dtype, &op, &|one| function.constant(one).or(found.get(&one).copied()))
                }
            };
            found.extend(bits.map(|bits| (value, bits)));
        }
        let bits = self.builder.function.constant(wanted).or(found.get(&wanted).copied()).ok_or_else(|| {
            error(Code::Launch, "the size of this array depends on something that the launch leaves open")
                .help("give the launch a local size, or size the array by a constant or an integer argument")
        })?;
        let extent = Scalar::from_bits(self.builder.dtype(wanted), bits).to_integer().unwrap_or(0) as i64;
        Ok(if is_guess { 1 } else { extent })
    }

    fn input_value(&mut self, input: Input, value: ir::Value) -> Option<i64> {
        let fact = match input {
            Input::Argument { .. } if self.builder.dtype(value).is_float() => return None,
            Input::Argument { parameter, .. } => Fact::Integer { parameter },
            Input::Extent { parameter, axis } => Fact::Extent { parameter, axis },
            Input::Grid(GridValue::LocalSize, axis) => Fact::LocalSize(axis),
            Input::Grid(GridValue::GroupCount, axis) => Fact::GroupCount(axis),
            Input::Grid(GridValue::GlobalSize, axis) => Fact::GlobalSize(axis),
            Input::Grid(GridValue::GlobalId | GridValue::LocalId | GridValue::GroupId, _) | Input::Stride { .. } => {
                return None;
            }
        };
        self.fact(fact, 1)
    }
}
