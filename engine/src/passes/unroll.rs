//! Unrolls the loops that drivers leave alone.

use rustc_hash::FxHashMap;

use crate::ir::*;
use crate::scalar::{BinaryOp, CompareOp, DType};

const TURNS: i64 = 4;
const MOST_STATEMENTS: usize = 48;
/// Statements in all the turns of a loop that is written out whole.
const MOST_WRITTEN_OUT: usize = 256;

/// Writes out each short loop of a known length, and gives whether there was one. A browser cannot see that a WGSL `loop`
/// ends, so it gives each a counter of its own, and clamps every index in it.
pub(super) fn unroll_short(function: &mut Function) -> bool {
    let mut unrolled = false;
    rewrite(function, &mut |state, action| {
        let builder = &mut state.builder;
        let Action::For { counter, start, end, step, ref body, .. } = action else { return state.keep(action) };
        let Some(counters) = short_range(builder, [start, end, step], body) else { return state.keep(action) };
        for number in counters {
            let (mut copy, current) = (body.clone(), builder.bits(builder.dtype(counter), number as u64));
            rename(builder, &mut copy, &mut FxHashMap::from_iter([(counter, current)]));
            builder.append(copy);
        }
        unrolled = true;
    });
    unrolled
}

/// The counters of a loop that is worth writing out.
fn short_range(builder: &Builder, bounds: [Value; 3], body: &Block) -> Option<Vec<i128>> {
    let [start, end, step] = bounds.map(|value| builder.constant_of(value)?.to_integer());
    let (start, end, step) = (start?, end?, step?);
    // float64 may be emulated, which makes each operator a function.
    let is_wide = |action: &Action| matches!(action, Action::Let(value, _) if builder.dtype(*value) == DType::Float64);
    if !is_short_and_plain(body) || contains(body, &is_wide) {
        return None;
    }
    let most = MOST_WRITTEN_OUT / statements_in(body).max(1);
    let counters = std::iter::successors(Some(start), |counter| Some(counter + step));
    let counters: Vec<_> = counters.take_while(|counter| (end - counter) * step.signum() > 0).take(most + 1).collect();
    (counters.len() <= most).then_some(counters)
}

/// Unrolls grid-stride loops, so that several of their loads are in flight. Drivers do so only where the step is a
/// constant. Gives whether any of the `rising` loops was unrolled.
pub(super) fn unroll_strided(kernel: &mut Kernel, rising: &[Label]) -> bool {
    let effects = Effects::of(kernel);
    let may_run_early = |action: &Action| match action {
        Action::Let(_, Op::Load(access)) => !effects.memories[access.memory].writes(),
        Action::Let(_, op) => op.is_pure(),
        _ => false,
    };
    let (mut unrolled, memories) = (false, &kernel.memories);
    let loads = |action: &Action| matches!(action, Action::Let(_, Op::Load(access)) if matches!(memories[access.memory].space, Space::Global(_)));
    rewrite(&mut kernel.entry, &mut |state, mut action| {
        let builder = &mut state.builder;
        if let Action::For { label, counter, start, end, step, body } = &mut action
            && rising.contains(label)
            && builder.dtype(*counter) == DType::Int32
            && builder.constant_of(*step).is_none()
            && is_short_and_plain(body)
            && contains(body, &loads)
        {
            let ahead = body.iter().take_while(|statement| may_run_early(&statement.action)).count();
            *start = whole_rounds(builder, *counter, [*start, *end, *step], body, ahead);
            unrolled = true;
        }
        state.keep(action);
    });
    unrolled
}

fn statements_in(body: &Block) -> usize {
    let mut statements = 0;
    walk(body, &mut |_| statements += 1);
    statements
}

fn is_short_and_plain(body: &Block) -> bool {
    let is_plain = |action: &Action| match action {
        Action::Let(_, op) => !matches!(op, Op::Math { .. } | Op::GroupCount(_)),
        _ => matches!(action, Action::Assign(..) | Action::Store(..) | Action::If { .. } | Action::Trap(_)),
    };
    statements_in(body) <= MOST_STATEMENTS && !contains(body, &|action| !is_plain(action))
}

/// Runs `body` in rounds of several turns while a whole round is left. Gives the counter at which the rest begins.
/// The first statements of all the turns of a round, `ahead` of each, come before their others.
fn whole_rounds(
    builder: &mut Builder,
    counter: Value,
    [start, end, step]: [Value; 3],
    body: &Block,
    ahead: usize,
) -> Value {
    use BinaryOp::*;
    // Without a sign, the distance from the first counter to the last cannot overflow.
    let [first, past, stride] = [start, end, step].map(|value| builder.cast(value, DType::UInt32));
    let last = builder.binary_with(Sub, past, 1);
    let distance = builder.binary(Sub, last, first);
    let later_turns = builder.binary(Div, distance, stride);
    let turns = builder.binary_with(Add, later_turns, 1);
    let rounds = builder.binary_with(Div, turns, TURNS);
    let (rounds, runs) = (builder.cast(rounds, DType::Int32), builder.compare(CompareOp::Lt, start, end));
    let [zero, one] = [0, 1].map(|it: i32| builder.constant(it));
    let (rounds, leap) = (builder.select(runs, rounds, zero), builder.binary_with(Mul, step, TURNS));
    let counter_at = |builder: &mut Builder, round| {
        let advance = builder.binary(Mul, round, leap);
        builder.binary(Add, start, advance)
    };
    let (label, round) = (builder.label(), builder.declare(DType::Int32));
    let body = builder.nested(|builder| {
        let (mut current, mut rests) = (counter_at(builder, round), vec![]);
        for _ in 0..TURNS {
            let mut copy = body.clone();
            rename(builder, &mut copy, &mut FxHashMap::from_iter([(counter, current)]));
            rests.extend(copy.split_off(ahead));
            builder.append(copy);
            current = builder.binary(Add, current, step);
        }
        builder.append(rests);
    });
    builder.push(Action::For { label, counter: round, start: zero, end: rounds, step: one, body });
    counter_at(builder, rounds)
}

fn rename(builder: &mut Builder, block: &mut Block, names: &mut FxHashMap<Value, Value>) {
    for Statement { action, .. } in block {
        action.operands_mut(&mut |value| *value = names.get(value).copied().unwrap_or(*value));
        if let Action::Let(value, _) = action {
            let values = &mut builder.function.values;
            let fresh = values.push(values[*value].clone());
            names.insert(std::mem::replace(value, fresh), fresh);
        }
        action.blocks_mut().for_each(|inner| rename(builder, inner, names));
    }
}
