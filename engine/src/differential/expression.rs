//! Random expressions, as Python text.
//!
//! Whatever can reach a variable or a branch has one right answer on every device. So no product feeds a sum, which
//! might fuse, and division and the math library appear only in [`Generator::approximate`].

use super::generator::{FLOATS, GROUP_SIZE, Generator, INTEGERS, Kind};

const BOUNDARIES: [&str; 14] = [
    "255",
    "65536",
    "16777217",
    "2147483647",
    "2147483648",
    "-2147483648",
    "-2147483649",
    "4294967295",
    "4294967296",
    "1000000007",
    "-4000000000",
    "6364136223846793005",
    "9223372036854775807",
    "-9223372036854775807",
];

impl Generator {
    fn literal(&mut self) -> String {
        match self.below(6) {
            0 => self.pick(&BOUNDARIES).into(),
            1 => self.pick(&["16", "31", "32", "33", "63", "64", "1024"]).into(),
            _ => (self.below(13) as i32 - 3).to_string(),
        }
    }

    /// A Python int that is the same throughout a group.
    pub(super) fn uniform(&mut self) -> String {
        let leaves = ["cuda.blockIdx.x", "n", "shift", "int(in_int32[cuda.blockIdx.x])", "cuda.gridDim.x", "3"];
        format!("({} {} {})", self.pick(&leaves), self.pick(&["+", "-", "*", "^"]), self.pick(&leaves))
    }

    /// A Python int made of ids, counters and arguments, whose range the compiler can follow.
    pub(super) fn weak(&mut self, depth: u32) -> String {
        if depth == 0 || self.below(4) == 0 {
            return match self.below(6) {
                0 => self.literal(),
                1 | 2 => self.pick(&["i", "t", "n", "shift", "large"]).into(),
                _ => self.variable(Kind::Weak),
            };
        }
        let a = self.weak(depth - 1);
        match self.below(9) {
            0 => format!("{}({a}, {})", self.pick(&["min", "max"]), self.weak(depth - 1)),
            1 => format!("{}({a})", self.pick(&["abs", "-", "~"])),
            2 => format!("({a} if {} else {})", self.condition(depth - 1), self.weak(depth - 1)),
            3..=5 => self.with_literal(&a),
            _ => {
                format!("({a} {} {})", self.pick(&["+", "+", "-", "*", "//", "%", "&", "|", "^"]), self.weak(depth - 1))
            }
        }
    }

    fn with_literal(&mut self, operand: &str) -> String {
        match self.below(4) {
            0 => format!("({operand} {} {})", self.pick(&["<<", ">>"]), self.pick(&[1, 3, 8, 24, 31, 32, 40, 63, 64])),
            _ => format!("({operand} {} {})", self.pick(&["+", "-", "*", "//", "%", "&"]), self.literal()),
        }
    }

    pub(super) fn integer(&mut self, depth: u32) -> String {
        let dtype = self.pick(&INTEGERS);
        if depth == 0 || self.below(5) == 0 {
            return match self.below(6) {
                0 => self.weak(depth.min(2)),
                1 | 2 => self.element(dtype, depth),
                _ => self.variable(Kind::Integer),
            };
        }
        let depth = depth - 1;
        match self.below(14) {
            0 => format!("{dtype}({})", self.integer(depth)),
            1 => format!(
                "{}({dtype}({}), {dtype}({}))",
                self.pick(&["min", "max"]),
                self.integer(depth),
                self.integer(0)
            ),
            2 => {
                let (yes, no) = (self.integer(depth), self.integer(0));
                format!("({dtype}({yes}) if {} else {dtype}({no}))", self.condition(depth))
            }
            3 => format!(
                "{}({})",
                self.pick(&["abs", "-", "~", "cuda.popc", "cuda.clz", "cuda.brev"]),
                self.typed(depth)
            ),
            4 => format!("({} {} ({} & 71))", self.integer(depth), self.pick(&["<<", ">>"]), self.integer(depth)),
            5 if self.has_floats => format!("{dtype}({})", self.float(depth)),
            5 => format!("int({})", self.condition(depth)),
            6 => format!("scratch[{} & 3]", self.integer(depth)),
            7..=9 => {
                let operand = self.integer(depth);
                self.with_literal(&operand)
            }
            _ => {
                let op = self.pick(&["+", "+", "-", "-", "*", "*", "//", "%", "&", "|", "^"]);
                format!("({} {op} {})", self.integer(depth), self.integer(depth))
            }
        }
    }

    /// An integer of 32 or 64 bits.
    fn typed(&mut self, depth: u32) -> String {
        format!("{}({})", self.pick(&INTEGERS[4..]), self.integer(depth))
    }

    /// An element of an input array, at an index that is in range.
    fn element(&mut self, dtype: &str, depth: u32) -> String {
        let index = match self.below(if depth == 0 { 3 } else { 6 }) {
            0 => "i".into(),
            1 => "n - 1 - i".into(),
            2 => "-1 - t".into(),
            3 => format!("{} % n", self.weak(1)),
            _ => format!("{} & {}", self.integer(depth - 1), GROUP_SIZE - 1),
        };
        format!("in_{dtype}[{index}]")
    }

    pub(super) fn condition(&mut self, depth: u32) -> String {
        let op = self.pick(&["<", "<=", ">", ">=", "==", "!="]);
        let inner = depth.saturating_sub(1);
        match self.below(10) {
            0 | 1 if depth > 0 => {
                format!("({} {} {})", self.condition(inner), self.pick(&["and", "or"]), self.condition(inner))
            }
            2 if depth > 0 => format!("(not {})", self.condition(inner)),
            3 | 4 if self.has_floats => format!("({} {op} {})", self.float(inner), self.float(inner)),
            5 => format!("({} % 3 {op} 1)", self.integer(inner)),
            6 => format!("({} {op} {} < {})", self.literal(), self.weak(inner), self.weak(inner)),
            7 => format!("({} {op} {})", self.weak(inner), self.weak(0)),
            _ => format!("({} {op} {})", self.integer(inner), self.integer(inner)),
        }
    }

    pub(super) fn float(&mut self, depth: u32) -> String {
        let dtype = self.pick(&FLOATS);
        if depth == 0 || self.below(4) == 0 {
            return if self.below(2) == 0 { self.element(dtype, depth) } else { self.variable(Kind::Float) };
        }
        let depth = depth - 1;
        if self.below(6) == 0 {
            return format!("{dtype}({})", self.integer(depth));
        }
        let a = self.float(depth);
        match self.below(9) {
            0 => format!("{}({a})", self.pick(&["abs", "-", "float32", "float64"])),
            1 => format!("{}({a})", self.pick(&["np.floor", "np.ceil", "np.trunc", "np.rint"])),
            2 => format!("{}({a}, {})", self.pick(&["min", "max"]), self.float(depth)),
            3 => format!("({a} if {} else {})", self.condition(depth), self.float(depth)),
            4 => format!("({a} {} {})", self.pick(&["+", "-"]), self.pick(&["0.0", "0.1", "1.5", "8388608.0", "1e30"])),
            5 => format!("({a} * {})", self.pick(&["2.0", "0.0", "-1.0"])),
            6 => format!("({a} {} {})", self.pick(&["%", "%", "//"]), self.float(0)),
            _ => format!("({a} {} {})", self.pick(&["+", "-"]), self.float(depth)),
        }
    }

    /// One operation that may be off by a few ULPs, on exact operands of type `dtype`.
    pub(super) fn approximate(&mut self, dtype: &str) -> String {
        let a = format!("{dtype}({})", self.float(1));
        let functions = ["sqrt", "exp", "log", "sin", "cos", "tanh", "atan", "log1p", "cbrt"];
        match self.below(2) {
            0 => format!("{a} {} {dtype}({})", self.pick(&["*", "/"]), self.float(1)),
            _ => format!("math.{}({a})", self.pick(&functions)),
        }
    }
}
