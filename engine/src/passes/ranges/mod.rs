//! The range of every integer, for one launch whose sizes, shapes and integer arguments are known.

mod facts;
mod interval;
mod loops;
mod path;

use rustc_hash::FxHashMap;

pub(super) use self::facts::{Count, Fact, Fit};
pub(super) use self::interval::Interval;
use self::loops::{Frame, Growth};
use self::path::{Held, Path};
use super::flow::trap_condition;
use crate::ir::*;
use crate::scalar::{CompareOp, DType, Scalar};

/// Past this much work the analysis stops looking closely, so that its time stays linear.
const WORK_BUDGET: usize = 400_000;

pub(super) struct Ranges {
    pub facts: Table<ValueInfo, Fact>,
    /// The most turns of each loop for which there is a bound.
    pub turns: FxHashMap<Label, u64>,
    /// The counted loops whose step is positive.
    pub rising: Vec<Label>,
}

pub(super) fn analyse(function: &Function, input: &dyn Fn(Input, DType) -> Interval) -> Ranges {
    let mut definitions = function.values.map(|_| None);
    walk(&function.body, &mut |statement| {
        if let Action::Let(value, op) = &statement.action {
            definitions[*value] = Some(op);
        }
    });
    let initial = |info: &ValueInfo| {
        let constant = info.constant.and_then(|bits| Scalar::from_bits(info.dtype, bits).to_integer());
        constant.map_or(Interval::of(info.dtype), Interval::exactly)
    };
    let mut analysis = Analysis {
        function,
        input,
        definitions,
        defined: function.values.map(initial),
        defined_at: function.values.map(|_| 0),
        work: 0,
        frames: vec![],
        trial_floor: None,
        growth: FxHashMap::default(),
        found: Ranges { facts: function.values.map(|_| Fact::UNREACHED), turns: FxHashMap::default(), rising: vec![] },
    };
    analysis.block(&function.body, Path::default());
    analysis.found
}

struct Analysis<'a> {
    function: &'a Function,
    input: &'a dyn Fn(Input, DType) -> Interval,
    definitions: Table<ValueInfo, Option<&'a Op>>,
    /// Each value's range at its definition, and the `work` done by then.
    defined: Table<ValueInfo, Interval>,
    defined_at: Table<ValueInfo, usize>,
    work: usize,
    /// The enclosing labels.
    frames: Vec<Frame>,
    /// While a loop's ranges are being tried out: its frame. Nothing is recorded then, nor sent to frames below.
    trial_floor: Option<usize>,
    /// How variables have changed in this turn of the innermost loop.
    growth: FxHashMap<Variable, Growth>,
    found: Ranges,
}

impl Analysis<'_> {
    fn block(&mut self, block: &Block, path: Path) -> Option<Path> {
        block.iter().try_fold(path, |path, statement| self.statement(&statement.action, path))
    }

    fn statement(&mut self, action: &Action, mut path: Path) -> Option<Path> {
        self.work += 1;
        match action {
            Action::Let(value, op) => self.define(&mut path, *value, op),
            Action::Assign(variable, value) if !self.function.dtype(*value).is_float() => {
                self.note_growth(&path, *variable, *value);
                path.variables.insert(*variable, Held { range: self.range(&path, *value), value: Some(*value) });
            }
            Action::If { condition, accept, reject } => {
                if self.work > WORK_BUDGET {
                    path.forget_conditions();
                }
                self.work += path.size() / 8;
                let taken = self.given(path.clone(), *condition, true);
                if taken.is_some() && self.trial_floor.is_none() && trap_condition(action).is_some() {
                    self.found.facts[*condition].may_trap = true;
                }
                let accepted = taken.and_then(|path| self.block(accept, path));
                let rejected = self.given(path, *condition, false).and_then(|path| self.block(reject, path));
                return self.join(accepted, rejected);
            }
            Action::Loop { .. } | Action::For { .. } => return self.repeat(action, path),
            Action::Scope { label, body } => {
                self.frames.push(Frame::new(*label));
                let end = self.block(body, path);
                let breaks = self.frames.pop()?.breaks;
                return self.join(end, breaks);
            }
            Action::Break(label) | Action::Continue(label) => {
                self.jump(*label, matches!(action, Action::Break(_)), path);
                return None;
            }
            Action::Return(_) | Action::Trap(_) => return None,
            Action::Call { results, .. } => {
                results
                    .iter()
                    .for_each(|&result| self.found.facts[result] = Fact { fit: Fit::Wide, ..Fact::UNREACHED });
            }
            Action::Assign(..) | Action::Store(..) | Action::Print(_) | Action::Sync(_) => {}
        }
        Some(path)
    }

    fn define(&mut self, path: &mut Path, value: Value, op: &Op) {
        let dtype = self.function.dtype(value);
        if !dtype.is_float() {
            self.defined[value] = self.result(path, dtype, op);
            self.defined_at[value] = self.work;
            if let Op::Get(variable) = op {
                path.variables.insert(*variable, Held { range: self.defined[value], value: Some(value) });
            }
        }
        if self.trial_floor.is_none() {
            self.found.facts[value] = self.fact(path, value, op);
        }
    }

    fn result(&self, path: &Path, dtype: DType, op: &Op) -> Interval {
        let range = |value: Value| self.range(path, value);
        let is_float = |value: Value| self.function.dtype(value).is_float();
        match *op {
            Op::Input(input) => (self.input)(input, dtype),
            Op::Get(variable) => self.variable_range(path, variable),
            Op::Unary(op, a) => range(a).unary(op, dtype),
            Op::Binary(op, a, b) => range(a).binary(op, range(b), dtype),
            Op::Compare(op, a, b) if !is_float(a) => range(a).compared(op, range(b)),
            Op::Cast(a) if dtype == DType::Bool && !is_float(a) => {
                range(a).compared(CompareOp::Ne, Interval::exactly(0))
            }
            Op::Cast(a) | Op::Bitcast(a) if !is_float(a) => range(a).wrapped(dtype),
            Op::Select(condition, yes, no) => {
                let side = |truth, value| {
                    self.given(path.conditions_only(), condition, truth).map(|path| self.range(&path, value))
                };
                let sides = side(true, yes).into_iter().chain(side(false, no));
                sides.reduce(Interval::hull).unwrap_or(Interval::of(dtype))
            }
            Op::GroupCount(_) => Interval::new(0, i32::MAX.into()),
            Op::Compare(..) | Op::Cast(_) | Op::Bitcast(_) | Op::Join(..) | Op::Half { .. } | Op::Math { .. } => {
                Interval::of(dtype)
            }
            Op::Lookup(..) | Op::Load(_) | Op::Atomic { .. } | Op::Warp { .. } => Interval::of(dtype),
        }
    }
}
