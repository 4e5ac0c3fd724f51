//! 64-bit atomics on a device that has none. They are possible where nobody looks before the launch ends: integers
//! add by halves with a carry, and the rest are logged and then applied by a second kernel.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::atomics::outcome;
use super::words::Element;
use super::{Home, cell};
use crate::ir::*;
use crate::passes::bindings::Place;
use crate::passes::request::Refusal;
use crate::passes::uniforms::Parameters;
use crate::scalar::{AtomicOp, BinaryOp, CompareOp, DType, UnaryOp};
use crate::source::{Code, Diagnostic};

pub(in crate::passes) const LOG_ENTRIES: u64 = 1 << 20;
/// An entry is its kind, its element and the operand's halves. Entry 0 holds the count of the others.
const ENTRY_WORDS: i64 = 4;
pub(in crate::passes) const LOG_BYTES: u64 = (LOG_ENTRIES + 1) * ENTRY_WORDS as u64 * 4;
/// What a loop with no known bound is taken to log, when a launch is cut to fit the log.
const ASSUMED_TURNS: u64 = 256;

pub(in crate::passes) struct Deferred {
    /// The results of the atomics in question, and whether each adds with a carry.
    carries: FxHashMap<Value, bool>,
    log: Option<MemoryId>,
    kinds: Vec<(MemoryId, DType, AtomicOp)>,
}

/// The most 64-bit atomics that one work-item runs in `block`.
pub(in crate::passes) fn logged_per_item(block: &Block, turns: &FxHashMap<Label, u64>) -> u64 {
    let count = |Statement { action, .. }: &Statement| {
        let inside = action.blocks().map(|inner| logged_per_item(inner, turns)).fold(0, u64::saturating_add);
        match action {
            Action::Let(_, Op::Atomic { access, .. }) => u64::from(access.dtype.size() == 8),
            Action::Loop { label, .. } | Action::For { label, .. } => {
                inside.saturating_mul(*turns.get(label).unwrap_or(&ASSUMED_TURNS))
            }
            _ => inside,
        }
    };
    block.iter().map(count).fold(0, u64::saturating_add)
}

impl Deferred {
    /// The work-items of the kernel that applies the log. Each takes its share of the elements.
    pub(in crate::passes) const APPLIERS: u32 = 32;

    pub(super) fn plan(
        kernel: &mut Kernel,
        old: &Arena<Memory>,
        homes: &Table<Memory, Option<Home>>,
        places: &[Option<Place>],
        parameters: &mut Parameters,
    ) -> Result<Option<Deferred>, Refusal> {
        let allocation = |access: &Access| {
            if let Space::Global(argument) = old[access.memory].space {
                places[argument].map(|place| place.allocation)
            } else {
                None
            }
        };
        let lacks_cell = |access: &Access| {
            let home = homes[access.memory].map(|home| &kernel.memories[home.memory]);
            home.is_some_and(|home| access.dtype.size() > home.dtype.size() && home.space != Space::Private)
        };
        let (mut read, mut accessed, mut atomics) = (FxHashSet::default(), FxHashSet::default(), vec![]);
        walk(&kernel.entry.body, &mut |statement| {
            statement.action.operands(&mut |value| read.extend([value]));
            match &statement.action {
                Action::Let(value, Op::Atomic { op, access, .. }) if lacks_cell(access) => {
                    atomics.push((*value, *op, access, statement.span))
                }
                action => accessed.extend(action.access().and_then(allocation)),
            }
        });
        let mut logged = FxHashSet::default();
        for &(value, op, access, span) in &atomics {
            use AtomicOp::*;
            let obstacle = match allocation(access) {
                None => "it is in local memory",
                Some(_) if !matches!(op, Add | Sub | Min | Max | NanMin | NanMax) => {
                    "it is not an add, sub, min or max"
                }
                Some(_) if read.contains(&value) => "its result is used",
                Some(allocation) if accessed.contains(&allocation) => {
                    "the kernel also accesses the array in another way"
                }
                Some(allocation) => {
                    logged.extend((access.dtype.is_float() || !matches!(op, Add | Sub)).then_some(allocation));
                    continue;
                }
            };
            let message =
                format!("this device has no {} atomics, and this one cannot be emulated: {obstacle}", access.dtype);
            let help = format!("give `{}` a 32-bit dtype, or run on the simulator", access.name);
            return Err(Refusal::Exceeds(Diagnostic::error(Code::Unsupported, span, message).help(help)));
        }
        let carries: FxHashMap<Value, bool> = atomics
            .iter()
            .map(|&(value, _, access, _)| {
                (value, allocation(access).is_some_and(|allocation| !logged.contains(&allocation)))
            })
            .collect();
        let log =
            (!logged.is_empty()).then(|| kernel.memories.push(parameters.buffer("atomic_log".into(), DType::UInt32)));
        Ok((!carries.is_empty()).then_some(Deferred { carries, log, kinds: vec![] }))
    }

    pub(super) fn covers(&self, result: Value) -> bool {
        self.carries.contains_key(&result)
    }

    pub(super) fn has_log(&self) -> bool {
        self.log.is_some()
    }

    pub(super) fn record(
        &mut self,
        builder: &mut Builder,
        result: Value,
        element: &Element,
        op: AtomicOp,
        operand: Value,
    ) {
        let Some(log) = self.log.filter(|_| !self.carries[&result]) else {
            return add_with_carry(builder, element, op, operand);
        };
        self.kinds.push((element.id, element.dtype, op));
        let (count, one) = (entry_word(builder, log, None, 0), builder.constant(1u32));
        let earlier = builder.atomic(AtomicOp::Add, count, one, None);
        let is_full = builder.compare_with(CompareOp::Ge, earlier, LOG_ENTRIES as i64);
        let trap = Trap {
            code: Code::Limit,
            message: format!("this device emulates 64-bit atomics with a log, and its {LOG_ENTRIES} entries ran out"),
            values: vec![],
            help: Some("gather in a variable and update the array once, or use a 32-bit dtype".into()),
        };
        builder.when(is_full, |builder| builder.push(Action::Trap(Rc::new(trap))));
        let entry = builder.cast(earlier, DType::Int32);
        let [low, high] = builder.halves(operand);
        let words = [builder.constant(self.kinds.len() as u32), builder.cast(element.index, DType::UInt32), low, high];
        for (word, value) in (0..).zip(words) {
            let access = entry_word(builder, log, Some(entry), word);
            builder.push(Action::Store(access, value));
        }
    }

    /// The buffers that the applier writes.
    pub(in crate::passes) fn targets(&self) -> impl Iterator<Item = MemoryId> {
        self.kinds.iter().map(|&(id, ..)| id)
    }

    /// The entry of the kernel that applies the log and empties it.
    pub(in crate::passes) fn applier(&self, memories: &Arena<Memory>) -> Function {
        let mut builder = Builder::new("apply_atomic_log");
        let Some(log) = self.log else { return builder.finish() };
        let count = entry_word(&mut builder, log, None, 0);
        let asked = builder.load(count.clone());
        let logged = builder.binary_with(BinaryOp::Min, asked, LOG_ENTRIES as i64);
        let (start, end, step) = (builder.constant(0i32), builder.cast(logged, DType::Int32), builder.constant(1i32));
        let (label, counter, me) =
            (builder.label(), builder.declare(DType::Int32), builder.grid(GridValue::LocalId, 0));
        let body = builder.nested(|builder| {
            let [kind, index, low, high] = [0, 1, 2, 3].map(|word| {
                let access = entry_word(builder, log, Some(counter), word);
                builder.load(access)
            });
            let index = builder.cast(index, DType::Int32);
            let owner = builder.binary_with(BinaryOp::And, index, (Self::APPLIERS - 1).into());
            let is_mine = builder.compare(CompareOp::Eq, owner, me);
            for (number, &(id, dtype, op)) in (1..).zip(&self.kinds) {
                let is_kind = builder.compare_with(CompareOp::Eq, kind, number);
                let applies = builder.binary(BinaryOp::And, is_mine, is_kind);
                builder.when(applies, |builder| {
                    let element = Element { id, memory: &memories[id], dtype, index };
                    let (old, operand) = (element.load(builder), builder.join(low, high, dtype));
                    let new = outcome(builder, op, old, operand, None);
                    element.store(builder, new);
                });
            }
        });
        builder.push(Action::For { label, counter, start, end, step, body });
        builder.push(Action::Sync(Sync::Barrier));
        let (is_first, zero) = (builder.compare_with(CompareOp::Eq, me, 0), builder.constant(0u32));
        builder.when(is_first, |builder| builder.push(Action::Store(count, zero)));
        builder.finish()
    }
}

/// A word of an entry, or of the log's head.
fn entry_word(builder: &mut Builder, log: MemoryId, entry: Option<Value>, word: i64) -> Access {
    let entry = entry.unwrap_or_else(|| builder.constant(-1i32));
    let start = builder.binary_with(BinaryOp::Mul, entry, ENTRY_WORDS);
    let base = builder.binary_with(BinaryOp::Add, start, ENTRY_WORDS + word);
    cell(log, "atomic_log", DType::UInt32, base)
}

fn add_with_carry(builder: &mut Builder, element: &Element, op: AtomicOp, operand: Value) {
    let addend = if op == AtomicOp::Sub { builder.unary(UnaryOp::Neg, operand) } else { operand };
    let ([low, high], [low_cell, high_cell]) = (builder.halves(addend), element.halves(builder));
    let old = builder.atomic(AtomicOp::Add, low_cell, low, None);
    let sum = builder.binary(BinaryOp::Add, old, low);
    let carry = builder.compare(CompareOp::Lt, sum, old);
    let carry = builder.cast(carry, DType::UInt32);
    let high = builder.binary(BinaryOp::Add, high, carry);
    let changes = builder.compare_with(CompareOp::Ne, high, 0);
    builder.when(changes, |builder| {
        builder.atomic(AtomicOp::Add, high_cell, high, None);
    });
}
