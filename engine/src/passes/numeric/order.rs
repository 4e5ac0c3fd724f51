//! Finds the float operations that a driver could simplify to something else, as `(a + b) - a` to `b` or `x * 0` to 0.
//!
//! Each value is seen as a signed sum of terms, followed through variables and memory. An addition is at risk if one
//! term meets itself with the other sign, or two constants meet. An ordinary accumulation has neither.

use std::hash::{BuildHasher, Hash};
use std::mem::discriminant;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::ir::{self, Action, Function, MemoryId, Op, Table, Value, ValueInfo, Variable};
use crate::scalar::{BinaryOp, UnaryOp, float_value};

/// For each operation at risk, which of its two operands to hide from the driver.
#[derive(Default)]
pub(super) struct Shields {
    hidden: FxHashMap<Value, [bool; 2]>,
    quiet: FxHashSet<Value>,
}

impl Shields {
    pub(super) fn of(function: &Function) -> Shields {
        let mut analysis = Analysis {
            function,
            shapes: function.values.map(|info| hash(info.constant)),
            sums: function
                .values
                .map(|info| Sum { has_constant: info.constant.is_some_and(|bits| bits != 0), ..Sum::default() }),
            stored: FxHashMap::default(),
            term_numbers: FxHashMap::default(),
            factors: FxHashMap::default(),
            has_grown: true,
            shields: Shields::default(),
        };
        let is_number = |info: &ValueInfo| {
            info.dtype.is_float() && info.constant.is_some_and(|bits| !float_value(info.dtype, bits).is_nan())
        };
        analysis
            .shields
            .quiet
            .extend(function.values.iter().filter(|(_, info)| is_number(info)).map(|(value, _)| value));
        // Stored sums only grow, and have few bits, so this ends.
        while std::mem::take(&mut analysis.has_grown) {
            ir::walk(&function.body, &mut |statement| analysis.visit(&statement.action));
        }
        analysis.shields
    }

    pub(super) fn around(&self, value: Value) -> [bool; 2] {
        self.hidden.get(&value).copied().unwrap_or_default()
    }

    /// Whether a float is a number or comes straight from arithmetic, which never gives a signalling NaN.
    pub(super) fn is_quiet(&self, value: Value) -> bool {
        self.quiet.contains(&value)
    }
}

/// The terms that a value may be made of. Terms that share a bit cost a needless shield, no more.
#[derive(Clone, Copy, Default, PartialEq)]
struct Sum {
    added: u128,
    subtracted: u128,
    has_constant: bool,
    is_compound: bool,
}

impl Sum {
    fn union(self, other: Sum) -> Sum {
        Sum {
            added: self.added | other.added,
            subtracted: self.subtracted | other.subtracted,
            has_constant: self.has_constant || other.has_constant,
            is_compound: self.is_compound || other.is_compound,
        }
    }

    fn negated(self) -> Sum {
        Sum { added: self.subtracted, subtracted: self.added, ..self }
    }

    fn shares_term(self, other: Sum) -> bool {
        (self.added | self.subtracted) & (other.added | other.subtracted) != 0
    }

    fn may_cancel(self, other: Sum) -> bool {
        self.added & other.subtracted != 0
            || self.subtracted & other.added != 0
            || self.has_constant && other.has_constant
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Variable(Variable),
    Memory(MemoryId),
}

struct Analysis<'a> {
    function: &'a Function,
    /// Equal for values that a driver might find equal: it ignores addresses, and when a variable is read.
    shapes: Table<ValueInfo, u64>,
    sums: Table<ValueInfo, Sum>,
    stored: FxHashMap<Place, Sum>,
    term_numbers: FxHashMap<u64, usize>,
    /// The operator and the operands' shapes of each product and quotient.
    factors: FxHashMap<Value, (BinaryOp, [u64; 2])>,
    has_grown: bool,
    shields: Shields,
}

impl Analysis<'_> {
    fn visit(&mut self, action: &Action) {
        let (place, value) = match action {
            Action::Let(value, op) => return self.define(*value, op),
            Action::Assign(variable, value) => (Place::Variable(*variable), *value),
            Action::Store(access, value) => (Place::Memory(access.memory), *value),
            _ => return,
        };
        let stored = self.stored.entry(place).or_default();
        let grown = stored.union(self.sums[value]);
        self.has_grown |= grown != std::mem::replace(stored, grown);
    }

    fn define(&mut self, value: Value, op: &Op) {
        let place = match op {
            Op::Get(variable) => Some(Place::Variable(*variable)),
            Op::Load(access) => Some(Place::Memory(access.memory)),
            _ => None,
        };
        let mut shape = match op {
            Op::Binary(op, ..) => hash(op),
            Op::Input(input) => hash(input),
            _ => hash((discriminant(op), place)),
        };
        if place.is_none() {
            op.operands(&mut |operand| shape = hash((shape, self.shapes[operand])));
        }
        self.shapes[value] = shape;

        let is_float = self.function.dtype(value).is_float();
        let inherited = match *op {
            Op::Binary(op, a, b) if is_float => self.arithmetic(value, op, [a, b]),
            Op::Unary(UnaryOp::Neg, a) if is_float => self.sums[a].negated(),
            Op::Compare(_, a, b) if self.function.dtype(a).is_float() => {
                // `x - a < x - b` could lose its `x`.
                let sides = [self.sums[a], self.sums[b].negated()];
                if sides[0].may_cancel(sides[1]) && sides.iter().any(|side| side.is_compound) {
                    self.shields.hidden.insert(value, sides.map(|side| side.is_compound));
                }
                Sum::default()
            }
            Op::Bitcast(a) => self.sums[a],
            Op::Cast(a) if is_float => self.sums[a],
            Op::Select(_, yes, no) => self.sums[yes].union(self.sums[no]),
            _ => place.and_then(|place| self.stored.get(&place).copied()).unwrap_or_default(),
        };
        self.sums[value] = if is_float { inherited.union(self.term(shape)) } else { inherited };
    }

    fn term(&mut self, shape: u64) -> Sum {
        let next = self.term_numbers.len();
        Sum { added: 1 << (*self.term_numbers.entry(shape).or_insert(next) % 128), ..Sum::default() }
    }

    fn arithmetic(&mut self, value: Value, op: BinaryOp, operands: [Value; 2]) -> Sum {
        let [a, b] = operands;
        let constants = operands.map(|it| Some(float_value(self.function.dtype(it), self.function.constant(it)?)));
        // Drivers simplify these as if there were no NaN, infinity or negative zero.
        let is_special = |constant: Option<f64>| constant.is_some_and(|number| number == 0.0 || !number.is_finite());
        let mut shields = constants.map(is_special);
        shields[1] |= a == b && matches!(op, BinaryOp::Sub | BinaryOp::Div);
        // `x / x` is not always 1.
        shields[0] |= op == BinaryOp::Div && a != b && self.sums[a].shares_term(self.sums[b]);
        let mut sum = Sum::default();
        match op {
            BinaryOp::Add | BinaryOp::Sub => {
                let sides = [self.sums[a], if op == BinaryOp::Sub { self.sums[b].negated() } else { self.sums[b] }];
                if sides[0].may_cancel(sides[1]) {
                    shields = [0, 1].map(|side| shields[side] || sides[side].is_compound);
                    // Two loads of one cell are one value to a driver.
                    shields[1] |= shields == [false; 2];
                    // And so are two hidden copies of one value.
                    shields[0] &= a != b;
                }
                sum = Sum { is_compound: true, ..sides[0].union(sides[1]) };
            }
            BinaryOp::Mul | BinaryOp::Div => {
                self.factors.insert(value, (op, operands.map(|it| self.shapes[it])));
                shields[0] |= self.undoes(op, a, b);
                shields[1] |= match op {
                    BinaryOp::Mul => self.undoes(op, b, a),
                    // Or it becomes a product with a rounded reciprocal.
                    _ => constants[1].is_some_and(|divisor| libm::frexp(divisor).0.abs() != 0.5),
                };
                sum = match (constants, op) {
                    ([_, Some(1.0)], _) => self.sums[a],
                    ([_, Some(-1.0)], _) => self.sums[a].negated(),
                    ([Some(1.0), _], BinaryOp::Mul) => self.sums[b],
                    ([Some(-1.0), _], BinaryOp::Mul) => self.sums[b].negated(),
                    _ => sum,
                };
            }
            BinaryOp::Min | BinaryOp::Max => return self.sums[a].union(self.sums[b]),
            _ => return sum,
        }
        self.shields.quiet.insert(value);
        if shields != [false; 2] {
            self.shields.hidden.insert(value, shields);
        }
        sum
    }

    /// Whether `inner op other` is `(x * y) / y` or `(x / y) * y`.
    fn undoes(&self, op: BinaryOp, inner: Value, other: Value) -> bool {
        self.factors.get(&inner).is_some_and(|&(inner_op, [first, second])| {
            inner_op != op && (second == self.shapes[other] || op == BinaryOp::Div && first == self.shapes[other])
        })
    }
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
