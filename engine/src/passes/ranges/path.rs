//! What is known at one point of the program, and what a condition adds to it.

use rustc_hash::FxHashMap;

use super::{Analysis, Interval};
use crate::ir::*;
use crate::scalar::{BinaryOp, DType, UnaryOp};

/// How many definitions a condition, or a look for a tighter range, is followed through.
const CONDITION_DEPTH: u32 = 8;
const LOOK_DEPTH: u32 = 2;

#[derive(Clone, Default)]
pub(super) struct Path {
    /// A variable with no entry is still zero.
    pub variables: FxHashMap<Variable, Held>,
    /// Ranges that are tighter here than where their value was defined.
    tightened: FxHashMap<Value, Interval>,
}

#[derive(Clone, Copy)]
pub(super) struct Held {
    pub range: Interval,
    /// A value that the variable equals, so that a condition on it tells about the variable too.
    pub value: Option<Value>,
}

impl Path {
    pub(super) fn set(&mut self, variable: Variable, range: Interval) {
        self.variables.insert(variable, Held { range, value: None });
    }

    pub(super) fn conditions_only(&self) -> Path {
        Path { variables: FxHashMap::default(), tightened: self.tightened.clone() }
    }

    pub(super) fn forget_conditions(&mut self) {
        self.tightened = FxHashMap::default();
    }

    pub(super) fn size(&self) -> usize {
        self.variables.len() + self.tightened.len()
    }
}

impl Analysis<'_> {
    pub(super) fn range(&self, path: &Path, value: Value) -> Interval {
        self.look(path, value, LOOK_DEPTH)
    }

    fn look(&self, path: &Path, value: Value, depth: u32) -> Interval {
        let known = path.tightened.get(&value).copied().unwrap_or(self.defined[value]);
        let dtype = self.function.dtype(value);
        if depth == 0 || path.tightened.is_empty() || !dtype.is_integer() {
            return known;
        }
        // A sum that was computed before a condition is still bounded by it.
        let again = match self.definitions[value] {
            Some(&Op::Cast(a)) if self.function.dtype(a).is_integer() => self.look(path, a, depth - 1).wrapped(dtype),
            Some(&Op::Binary(op, a, b)) => {
                self.look(path, a, depth - 1).binary(op, self.look(path, b, depth - 1), dtype)
            }
            _ => known,
        };
        known.meet(again).unwrap_or(known)
    }

    pub(super) fn variable_range(&self, path: &Path, variable: Variable) -> Interval {
        match path.variables.get(&variable) {
            Some(&Held { range, value: Some(value) }) => range.meet(self.range(path, value)).unwrap_or(range),
            Some(held) => held.range,
            None => Interval::exactly(0),
        }
    }

    /// What is known where two paths meet. `None` is a path that nobody takes.
    pub(super) fn join(&self, a: Option<Path>, b: Option<Path>) -> Option<Path> {
        let (a, b) = match (a, b) {
            (Some(a), Some(b)) => (a, b),
            (a, b) => return a.or(b),
        };
        let mut both = Path::default();
        for &variable in a.variables.keys().chain(b.variables.keys()) {
            let [first, second] = [&a, &b].map(|path| path.variables.get(&variable).and_then(|held| held.value));
            let range = self.variable_range(&a, variable).hull(self.variable_range(&b, variable));
            both.variables.insert(variable, Held { range, value: first.filter(|_| first == second) });
        }
        both.tightened = a
            .tightened
            .iter()
            .filter_map(|(value, range)| Some((*value, range.hull(*b.tightened.get(value)?))))
            .collect();
        Some(both)
    }

    /// `path`, given that `condition` has this truth; `None` if it cannot.
    pub(super) fn given(&self, mut path: Path, condition: Value, truth: bool) -> Option<Path> {
        self.tighten(&mut path, condition, Interval::exactly(truth.into()), CONDITION_DEPTH)?;
        Some(path)
    }

    fn tighten(&self, path: &mut Path, value: Value, bound: Interval, depth: u32) -> Option<()> {
        let before = self.range(path, value);
        let range = before.meet(bound)?;
        if range == before {
            return Some(());
        }
        path.tightened.insert(value, range);
        let (dtype, truth) = (self.function.dtype(value), range.low != 0);
        let (Some(op), Some(depth)) = (self.definitions[value], depth.checked_sub(1)) else { return Some(()) };
        let is_exact = |exact: Interval| exact.within(Interval::of(dtype));
        match *op {
            Op::Unary(UnaryOp::Not, a) if dtype == DType::Bool => {
                self.tighten(path, a, Interval::exactly((!truth).into()), depth)
            }
            Op::Binary(op @ (BinaryOp::And | BinaryOp::Or), a, b) if dtype == DType::Bool => {
                for (one, other) in [(a, b), (b, a)] {
                    let other_is_no_cause = self.range(path, other).meet(range).is_none();
                    if truth == (op == BinaryOp::And) || other_is_no_cause {
                        self.tighten(path, one, range, depth)?;
                    }
                }
                Some(())
            }
            Op::Compare(op, a, b) if self.function.dtype(a).is_integer() => {
                let op = if truth { op } else { op.negated() };
                let (left, right) = (self.range(path, a), self.range(path, b));
                self.tighten(path, a, left.satisfying(op, right)?, depth)?;
                self.tighten(path, b, right.satisfying(op.mirrored(), left)?, depth)
            }
            Op::Cast(a)
                if dtype.is_integer() && self.function.dtype(a).is_integer() && is_exact(self.range(path, a)) =>
            {
                self.tighten(path, a, range, depth)
            }
            Op::Binary(op @ (BinaryOp::Add | BinaryOp::Sub), a, b) => {
                let signed = |range: Interval| if op == BinaryOp::Sub { range.negated() } else { range };
                let (left, right) = (self.range(path, a), signed(self.range(path, b)));
                if is_exact(left.plus(right)) {
                    self.tighten(path, a, range.plus(right.negated()), depth)?;
                    self.tighten(path, b, signed(range.plus(left.negated())), depth)?;
                }
                Some(())
            }
            _ => Some(()),
        }
    }
}
