//! Turns independent calls of one large function into a loop around a single call.
//!
//! Drivers inline every call, and take time for each copy. Emulated float64 makes every operator such a call.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::ir::*;
use crate::scalar::{CompareOp, DType, UnaryOp};

/// A kernel that inlines to fewer statements is quick to make as it is, and reads better.
const QUICK_STATEMENTS: usize = 3000;
/// A copy of a smaller function costs no more than the loop would.
const LARGE_STATEMENTS: usize = 64;
/// Each turn picks its arguments among those of all the calls.
const MOST_CALLS: usize = 8;

/// The statements that functions have once their calls are inlined.
#[derive(Default)]
struct Sizes(FxHashMap<*const Function, usize>);

impl Sizes {
    fn of(&mut self, function: &Function) -> usize {
        if let Some(&size) = self.0.get(&std::ptr::from_ref(function)) {
            return size;
        }
        let mut size = 0usize;
        walk(&function.body, &mut |statement| {
            size = size.saturating_add(match &statement.action {
                Action::Call { function, .. } => self.of(function),
                _ => 1,
            });
        });
        self.0.insert(function, size);
        size
    }
}

pub(super) fn is_slow_to_make(function: &Function) -> bool {
    Sizes::default().of(function) > QUICK_STATEMENTS
}

pub(super) fn gather_calls(function: &mut Function) {
    let (mut state, body) = Rewrite::start(function);
    gather_block(&mut state.builder, body, &mut Sizes::default());
    *function = state.builder.finish();
}

fn gather_block(builder: &mut Builder, mut block: Block, sizes: &mut Sizes) {
    let mut callees = vec![];
    for Statement { action, .. } in &mut block {
        for inner in action.blocks_mut() {
            *inner = builder.nested(|builder| gather_block(builder, std::mem::take(inner), sizes));
        }
        callees.push(match action {
            Action::Call { function, results, .. } if !results.is_empty() && sizes.of(function) >= LARGE_STATEMENTS => {
                Some(Rc::as_ptr(function))
            }
            _ => None,
        });
    }
    if callees.iter().flatten().count() < 2 {
        return builder.append(block);
    }
    let steps = schedule(&followers(&block), &callees);
    let mut statements: Vec<_> = block.into_iter().map(Some).collect();
    for step in steps {
        let together: Block = step.into_iter().filter_map(|index| statements[index].take()).collect();
        if together.len() > 1 { push_loop(builder, &together) } else { builder.append(together) }
    }
}

/// For each statement, the later ones that must wait for it.
fn followers(block: &[Statement]) -> Vec<Vec<usize>> {
    #[derive(PartialEq, Eq, Hash)]
    enum Thing {
        Value(Value),
        Variable(Variable),
        Memory(MemoryId),
    }
    let mut followers = vec![vec![]; block.len()];
    let mut last = FxHashMap::default();
    // Nothing rises above a jump, a barrier or an atomic, which may guard it. Only what is pure sinks below one.
    let (mut wall, mut since_wall) = (None, vec![]);
    for (index, statement) in block.iter().enumerate() {
        let mut awaited = Vec::from_iter(wall);
        walk(std::slice::from_ref(statement), &mut |inner| {
            inner.action.operands(&mut |value| awaited.extend(last.get(&Thing::Value(value))));
        });
        let (defined, touched, is_pure) = match &statement.action {
            Action::Let(value, Op::Get(variable)) => (vec![*value], Some(Thing::Variable(*variable)), false),
            Action::Let(value, Op::Load(access)) => (vec![*value], Some(Thing::Memory(access.memory)), false),
            Action::Let(value, op) => (vec![*value], None, op.is_pure()),
            Action::Assign(variable, _) => (vec![], Some(Thing::Variable(*variable)), false),
            Action::Store(access, _) => (vec![], Some(Thing::Memory(access.memory)), false),
            Action::Call { results, .. } => (results.clone(), None, !results.is_empty()),
            _ => (vec![], None, false),
        };
        last.extend(defined.into_iter().map(|value| (Thing::Value(value), index)));
        if let Some(thing) = touched {
            awaited.extend(last.insert(thing, index));
            since_wall.push(index);
        } else if statement.action.diverts() {
            awaited.extend(0..index);
            wall = Some(index);
        } else if !is_pure {
            awaited.append(&mut since_wall);
            wall = Some(index);
        }
        awaited.into_iter().for_each(|earlier| followers[earlier].push(index));
    }
    followers
}

/// An order for the statements, in which those of one step are calls of one function.
///
/// Whatever is not a large call goes as early as it can. Then the call with the longest chain of calls after it goes, so
/// that the others, which can wait, find company.
fn schedule(followers: &[Vec<usize>], callees: &[Option<*const Function>]) -> Vec<Vec<usize>> {
    let (mut chain, mut awaited) = (vec![0; callees.len()], vec![0; callees.len()]);
    for (index, later) in followers.iter().enumerate().rev() {
        chain[index] = usize::from(callees[index].is_some()) + later.iter().map(|&it| chain[it]).max().unwrap_or(0);
        later.iter().for_each(|&it| awaited[it] += 1);
    }
    let rank = |index: usize| (callees[index].map(|_| std::cmp::Reverse(chain[index])), index);
    let mut ready = BTreeSet::new();
    ready.extend((0..callees.len()).filter(|&index| awaited[index] == 0).map(rank));
    let mut steps = vec![];
    while let Some((_, first)) = ready.pop_first() {
        let mut step = vec![first];
        if callees[first].is_some() {
            let alike = ready.iter().map(|&(_, index)| index).filter(|&index| callees[index] == callees[first]);
            step.extend(alike.take(MOST_CALLS - 1));
        }
        for &index in &step {
            ready.remove(&rank(index));
            for &later in &followers[index] {
                awaited[later] -= 1;
                ready.extend((awaited[later] == 0).then(|| rank(later)));
            }
        }
        steps.push(step);
    }
    steps
}

/// Each turn makes one of the calls, and moves the results so far along a row of variables.
fn push_loop(builder: &mut Builder, statements: &[Statement]) {
    let calls = statements.iter().filter_map(|statement| match &statement.action {
        Action::Call { function, arguments, results } => Some((function, arguments, results)),
        _ => None,
    });
    let calls: Vec<_> = calls.collect();
    let (function, first_arguments, _) = calls[0];
    builder.span = statements[0].span;
    let mut variables = || function.results.iter().map(|&dtype| builder.temporary("result", dtype)).collect();
    let row: Vec<Vec<Variable>> = calls.iter().map(|_| variables()).collect();
    let (label, counter) = (builder.label(), builder.declare(DType::Int32));
    builder.named(counter, "call");
    let body = builder.nested(|builder| {
        let mut picked = first_arguments.clone();
        for (turn, (_, arguments, _)) in calls.iter().enumerate().skip(1) {
            let is_turn = builder.compare_with(CompareOp::Eq, counter, turn as i64);
            picked.iter_mut().zip(*arguments).for_each(|(so_far, &it)| *so_far = builder.select(is_turn, it, *so_far));
        }
        let results = builder.call(function, &picked);
        for (&variable, &next) in row.iter().flatten().zip(row[1..].iter().flatten()) {
            let moved = builder.get(next);
            builder.assign(variable, moved);
        }
        row[calls.len() - 1].iter().zip(results).for_each(|(&variable, result)| builder.assign(variable, result));
    });
    let [start, count, step] = [0, calls.len() as u64, 1].map(|number| builder.bits(DType::Int32, number));
    // A driver that knew the count would unroll the loop again.
    let end = builder.unary(UnaryOp::Opaque, count);
    builder.push(Action::For { label, counter, start, end, step, body });
    for (&result, &variable) in calls.iter().flat_map(|(_, _, results)| *results).zip(row.iter().flatten()) {
        builder.push(Action::Let(result, Op::Get(variable)));
    }
}
