//! The ranges of variables that loops change, and how often a loop can turn.

use rustc_hash::FxHashMap;

use super::{Analysis, Fact, Fit, Interval, Path, WORK_BUDGET};
use crate::ir::*;
use crate::passes::flow::assigned_variables;
use crate::scalar::{BinaryOp, DType};

/// Trials of a loop's body before its variables are given their types' whole ranges.
const MOST_TRIALS: usize = 6;
/// Turns of a loop that halves or doubles a 64-bit integer.
const GEOMETRIC_TURNS: u64 = 66;
/// How many definitions lie between a variable's old value and its new one, at most.
const CHANGE_DEPTH: u32 = 8;

/// The paths that have jumped to one label.
pub(super) struct Frame {
    label: Label,
    pub breaks: Option<Path>,
    continues: Option<Path>,
}

impl Frame {
    pub(super) fn new(label: Label) -> Frame {
        Frame { label, breaks: None, continues: None }
    }
}

/// How a variable changes in one turn.
#[derive(Clone, Copy)]
pub(super) struct Growth {
    /// The sum of what may be added to it; `None` if it changes in another way.
    added: Option<Interval>,
    /// When its earliest old value was read. The sum holds only for loops that began before.
    read_at: usize,
    /// How often its last assignment can run in a row.
    turns: Option<u64>,
}

/// What one pass over a loop's body found.
struct Turn {
    again: Option<Path>,
    breaks: Option<Path>,
    growth: FxHashMap<Variable, Growth>,
}

impl Analysis<'_> {
    pub(super) fn jump(&mut self, label: Label, breaks: bool, path: Path) {
        let index = self.frames.iter().rposition(|frame| frame.label == label);
        let Some(index) = index.filter(|&index| index >= self.trial_floor.unwrap_or(0)) else { return };
        let frame = &mut self.frames[index];
        let earlier = if breaks { frame.breaks.take() } else { frame.continues.take() };
        let joined = self.join(earlier, Some(path));
        *if breaks { &mut self.frames[index].breaks } else { &mut self.frames[index].continues } = joined;
    }

    pub(super) fn repeat(&mut self, action: &Action, entry: Path) -> Option<Path> {
        let (Action::Loop { label, .. } | Action::For { label, .. }) = action else { return Some(entry) };
        let began = self.work;
        let counted = self.count_turns(action, &entry);
        let head = self.settle(action, *label, &entry, counted, began);
        let turn = if counted == Some(0) { None } else { Some(self.turn(action, *label, head.clone())) };
        let turns = counted.or_else(|| turns_by_progress(action, turn.as_ref()?, began));
        if let (Some(turns), None) = (turns, self.trial_floor) {
            self.found.turns.insert(*label, turns);
        }
        let Some(turn) = turn else { return Some(entry) };
        for (variable, growth) in turn.growth {
            let added = growth.added.zip(turns).map(|(added, turns)| added.times(Interval::exactly(turns.into())));
            self.add_growth(variable, Growth { added, turns: None, ..growth });
        }
        self.join(turn.breaks, counted.map(|_| head))
    }

    /// What holds at the start of every turn.
    fn settle(&mut self, action: &Action, label: Label, entry: &Path, counted: Option<u64>, began: usize) -> Path {
        let function = self.function;
        let dtype = |variable: Variable| function.variables[variable].dtype;
        let mut head = entry.clone();
        let mut integers = vec![];
        for variable in action.blocks().flat_map(|block| assigned_variables(block)) {
            if dtype(variable).is_integer() {
                integers.push((variable, self.variable_range(entry, variable)));
                head.set(variable, self.variable_range(entry, variable));
            } else if dtype(variable) == DType::Bool {
                head.set(variable, Interval::of(DType::Bool));
            }
        }
        for _ in 0..MOST_TRIALS {
            if integers.is_empty() || counted == Some(0) || self.work > WORK_BUDGET {
                break;
            }
            let floor = self.trial_floor.replace(self.frames.len());
            let turn = self.turn(action, label, head.clone());
            self.trial_floor = floor;
            let after = |variable, first: Interval| {
                turn.again.as_ref().map_or(first, |path| first.hull(self.variable_range(path, variable)))
            };
            let ranges: Vec<_> = integers
                .iter()
                .map(|&(variable, first)| {
                    (variable, first, self.variable_range(&head, variable), after(variable, first))
                })
                .collect();
            let settled = ranges.iter().all(|&(_, _, tried, next)| next.within(tried));
            let turns = counted.or_else(|| turns_by_progress(action, &turn, began));
            for (variable, first, tried, next) in ranges {
                let added =
                    turn.growth.get(&variable).filter(|growth| growth.read_at >= began).and_then(|growth| growth.added);
                let summed =
                    added.zip(turns).map(|(added, turns)| first.plus(added.times(Interval::exactly(turns.into()))));
                let bounded = summed.and_then(|summed| summed.wrapped(dtype(variable)).meet(next)).unwrap_or(next);
                head.set(variable, if settled { bounded } else { tried.widened(next, dtype(variable)) });
            }
            if settled {
                return head;
            }
        }
        integers.into_iter().for_each(|(variable, _)| head.set(variable, Interval::of(dtype(variable))));
        head
    }

    fn turn(&mut self, action: &Action, label: Label, head: Path) -> Turn {
        let outer = std::mem::take(&mut self.growth);
        let mut blocks = action.blocks();
        self.frames.push(Frame::new(label));
        let end = blocks.next().and_then(|body| self.block(body, head));
        let Frame { breaks, continues, .. } = self.frames.pop().unwrap_or(Frame::new(label));
        let mut again = self.join(end, continues);
        if let Some(continuing) = blocks.next() {
            again = again.and_then(|path| self.block(continuing, path));
        }
        Turn { again, breaks, growth: std::mem::replace(&mut self.growth, outer) }
    }

    /// Defines the counter of a `For`, and gives its most turns.
    fn count_turns(&mut self, action: &Action, path: &Path) -> Option<u64> {
        let &Action::For { label, counter, start, end, step, .. } = action else { return None };
        let [start, end, step] = [start, end, step].map(|value| self.range(path, value));
        let rising = ascent(start, end, step);
        let falling =
            ascent(start.negated(), end.negated(), step.negated()).map(|(range, turns)| (range.negated(), turns));
        let (range, turns) =
            rising.into_iter().chain(falling).reduce(|a, b| (a.0.hull(b.0), a.1.max(b.1))).unwrap_or((start, 0));
        self.defined[counter] = range;
        if self.trial_floor.is_none() {
            self.found.rising.extend((step.low > 0).then_some(label));
            let dtype = self.function.dtype(counter);
            let everything = [start, end, step, range.plus(step)].into_iter().fold(range, Interval::hull);
            self.found.facts[counter] =
                Fact { fit: Fit::of(range, dtype), operands: Fit::of(everything, dtype), ..Fact::UNREACHED };
        }
        Some(turns)
    }

    pub(super) fn note_growth(&mut self, path: &Path, variable: Variable, value: Value) {
        if self.frames.is_empty() || !self.function.dtype(value).is_integer() {
            return;
        }
        let change = self.change(path, variable, value, CHANGE_DEPTH);
        let pace = self.pace(path, variable, value);
        let read_at = change.map(|(_, at)| at).or(pace.map(|(_, at)| at)).unwrap_or(0);
        let added = change.map(|(added, _)| added.hull(Interval::exactly(0)));
        self.add_growth(variable, Growth { added, read_at, turns: pace.map(|(turns, _)| turns) });
    }

    fn add_growth(&mut self, variable: Variable, growth: Growth) {
        let sum = |earlier: &mut Growth| {
            let added = earlier.added.zip(growth.added).map(|(a, b)| a.plus(b));
            *earlier = Growth { added, read_at: earlier.read_at.min(growth.read_at), turns: None };
        };
        self.growth.entry(variable).and_modify(sum).or_insert(growth);
    }

    /// `value` as the variable's old value plus something: that something, and when the old value was read.
    fn change(&self, path: &Path, variable: Variable, value: Value, depth: u32) -> Option<(Interval, usize)> {
        let depth = depth.checked_sub(1)?;
        let plus =
            |old, added: Interval| self.change(path, variable, old, depth).map(|(change, at)| (change.plus(added), at));
        match *self.definitions[value]? {
            Op::Get(read) if read == variable => Some((Interval::exactly(0), self.defined_at[value])),
            Op::Binary(BinaryOp::Add, a, b) => plus(a, self.range(path, b)).or_else(|| plus(b, self.range(path, a))),
            Op::Binary(BinaryOp::Sub, a, b) => plus(a, self.range(path, b).negated()),
            Op::Select(_, a, b) => {
                let (a, b) = (self.change(path, variable, a, depth)?, self.change(path, variable, b, depth)?);
                Some((a.0.hull(b.0), a.1.min(b.1)))
            }
            _ => None,
        }
    }

    /// If `value` always moves the variable the same way: how often it can, and when the old value was read.
    fn pace(&self, path: &Path, variable: Variable, value: Value) -> Option<(u64, usize)> {
        use BinaryOp::*;
        let Op::Binary(op, a, b) = *self.definitions[value]? else { return None };
        let is_old = |value| self.definitions[value] == Some(&Op::Get(variable));
        let (old, by) = if is_old(a) {
            (a, b)
        } else if is_old(b) && matches!(op, Add | Mul) {
            (b, a)
        } else {
            return None;
        };
        let (before, by, all) = (self.range(path, old), self.range(path, by), Interval::of(self.function.dtype(value)));
        let shifts = by.within(Interval::new(1, 31));
        let turns = match op {
            Add | Sub => {
                let least = by.low.max(-by.high);
                let after = before.plus(if op == Sub { by.negated() } else { by });
                (least > 0 && after.within(all))
                    .then(|| u64::try_from((before.high - before.low) / least + 2).ok())??
            }
            Div | FloorDiv if before.low > 0 && by.low > 1 => GEOMETRIC_TURNS,
            Shr | ShrMasked if before.low > 0 && shifts => GEOMETRIC_TURNS,
            Mul if before.low > 0 && by.low > 1 && before.times(by).within(all) => GEOMETRIC_TURNS,
            Shl | ShlMasked if before.low > 0 && shifts && before.high << by.high <= all.high => GEOMETRIC_TURNS,
            _ => return None,
        };
        Some((turns, self.defined_at[old]))
    }
}

/// The counters and the most turns of a `range` for its positive steps.
fn ascent(start: Interval, end: Interval, step: Interval) -> Option<(Interval, u64)> {
    let least = step.low.max(1);
    let turns = (end.high - start.low + least - 1).div_euclid(least);
    let is_exact = start.single().is_some() && step.single().is_some();
    let last = if is_exact { start.low + (turns - 1) * least } else { end.high - 1 };
    (step.high > 0 && turns > 0).then(|| (Interval::new(start.low, last), u64::try_from(turns).unwrap_or(u64::MAX)))
}

/// The most turns of a `Loop` in each of which some variable moves one way, by its only assignment.
fn turns_by_progress(action: &Action, turn: &Turn, began: usize) -> Option<u64> {
    let Action::Loop { label, body, continuing } = action else { return None };
    if turn.again.is_none() {
        return Some(1);
    }
    let may_skip = |statement: &Statement| {
        contains(std::slice::from_ref(statement), &|action| matches!(action, Action::Continue(to) if to == label))
    };
    let always_run = body.iter().take_while(|statement| !may_skip(statement)).chain(continuing);
    always_run
        .filter_map(|statement| match statement.action {
            Action::Assign(variable, _) => turn.growth.get(&variable).filter(|growth| growth.read_at >= began)?.turns,
            _ => None,
        })
        .min()
}
