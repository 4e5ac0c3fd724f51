//! Random Numba CUDA kernels that are free of races and faults, and that end.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub(super) const INTEGERS: [&str; 8] = ["int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64"];
pub(super) const FLOATS: [&str; 2] = ["float32", "float64"];
pub(super) const GROUP_SIZE: usize = 8;
pub(super) const WORK_ITEMS: usize = 3 * GROUP_SIZE;
/// Each work-item has this many cells of each output array.
pub(super) const OUTPUT_ROWS: usize = 6;
const NESTING: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// A Python int.
    Weak,
    Integer,
    Float,
}

#[derive(Clone)]
struct Variable {
    name: String,
    kind: Kind,
    /// The cast that keeps its type; `None` for a loop's counter, which is never assigned.
    cast: Option<&'static str>,
}

/// Where a statement stands.
#[derive(Clone, Copy)]
struct Place {
    depth: usize,
    /// Whether the whole group comes here together, so that a barrier may.
    is_uniform: bool,
    /// Whether the innermost loop, if any, may hold a barrier.
    loop_is_uniform: Option<bool>,
}

pub(super) struct Generator {
    random: Pcg64,
    pub has_floats: bool,
    variables: Vec<Variable>,
    lines: Vec<String>,
    statements_left: u32,
}

/// The text of a function. Its parameters are `n`, `shift` and `large`, which are ints; `counters`, which is int32;
/// `in_DTYPE`, which are read; and `out_DTYPE` and `near_DTYPE`, which have a column for each work-item.
pub(super) fn kernel(seed: u64) -> String {
    let mut random = Pcg64::seed_from_u64(seed);
    let has_floats = random.next_u32().is_multiple_of(3);
    let statements_left = 4 + random.next_u32() % 8;
    let mut generator = Generator { random, has_floats, variables: vec![], lines: vec![], statements_left };
    generator.body();
    let body = generator.lines.join("\n");
    let arrays = ["in", "out", "near"]
        .iter()
        .flat_map(|role| INTEGERS.iter().chain(&FLOATS).map(move |it| format!("{role}_{it}")));
    let arrays: Vec<_> = arrays.filter(|name| body.contains(&format!("{name}["))).collect();
    format!("def kernel(n, shift, large, counters, {}):\n{body}\n", arrays.join(", "))
}

impl Generator {
    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }

    pub(super) fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    pub(super) fn variable(&mut self, kind: Kind) -> String {
        let names: Vec<_> = self.variables.iter().filter(|it| it.kind == kind).map(|it| it.name.clone()).collect();
        self.pick(&names)
    }

    fn line(&mut self, place: Place, text: impl AsRef<str>) {
        self.lines.push("    ".repeat(place.depth + 1) + text.as_ref());
    }

    fn body(&mut self) {
        let top = Place { depth: 0, is_uniform: true, loop_is_uniform: None };
        let (tile, scratch) = (self.pick(&INTEGERS), self.pick(&INTEGERS));
        self.line(top, "i = cuda.grid(1)");
        self.line(top, "t = cuda.threadIdx.x");
        self.line(top, format!("tile = cuda.shared.array({GROUP_SIZE}, {tile})"));
        self.line(top, "tile[t] = i");
        self.line(top, format!("scratch = cuda.local.array(4, {scratch})"));
        self.line(top, "scratch[0], scratch[1], scratch[2], scratch[3] = i, -t, large, 77");
        let floats = if self.has_floats { 2 } else { 0 };
        for kind in [Kind::Weak, Kind::Weak, Kind::Integer, Kind::Integer].into_iter().chain(vec![Kind::Float; floats])
        {
            let name = format!("v{}", self.variables.len());
            let cast = match kind {
                Kind::Weak => "",
                Kind::Integer => self.pick(&INTEGERS),
                Kind::Float => self.pick(&FLOATS),
            };
            let first = if cast.is_empty() { self.pick(&["0", "1", "i", "n"]).into() } else { format!("in_{cast}[i]") };
            self.line(top, format!("{name} = {first}"));
            self.variables.push(Variable { name, kind, cast: Some(cast) });
        }
        while self.statements_left > 0 {
            self.statement(top);
        }
        for (row, Variable { name, kind, .. }) in self.variables.clone().into_iter().enumerate() {
            let dtype = if kind == Kind::Float { "float64" } else { self.pick(&["int64", "int64", "int32", "uint8"]) };
            self.line(top, format!("out_{dtype}[{row}, i] = {name}"));
        }
    }

    fn block(&mut self, place: Place) {
        for _ in 0..=self.below(3) {
            self.statement(place);
        }
    }

    fn statement(&mut self, place: Place) {
        self.statements_left = self.statements_left.saturating_sub(1);
        let nests = place.depth < NESTING && self.statements_left > 0;
        match self.below(16) {
            0 | 1 if nests => self.branch(place),
            2..=4 if nests => self.repeat(place),
            5 | 6 if place.is_uniform => self.exchange(place),
            7 | 8 => self.jump(place),
            9 | 10 => self.store(place),
            11 => {
                let cell = self.below(5);
                let (op, value) = (["add", "min", "max", "xor", "or_"][cell], self.integer(2));
                self.line(place, format!("cuda.atomic.{op}(counters, {cell}, int32({value}))"));
            }
            _ => self.assignment(place),
        }
    }

    fn assignment(&mut self, place: Place) {
        let assignable: Vec<_> = self.variables.iter().filter_map(|it| Some((it.clone(), it.cast?))).collect();
        let (Variable { name, kind, .. }, cast) = self.pick(&assignable);
        let value = match kind {
            Kind::Weak => self.weak(2),
            Kind::Integer => self.integer(3),
            Kind::Float => self.float(2),
        };
        let op = self.pick(if kind == Kind::Float { &["+", "-"] } else { &["+", "+", "-", "*", "^"] });
        let value = if self.below(2) == 0 { format!("{name} {op} {value}") } else { value };
        self.line(place, format!("{name} = {cast}({value})"));
    }

    fn store(&mut self, place: Place) {
        let (row, integer, float) = (self.below(OUTPUT_ROWS), self.pick(&INTEGERS), self.pick(&FLOATS));
        let text = match self.below(5) {
            0 | 1 if self.has_floats => format!("near_{float}[{row}, i] = {}", self.approximate(float)),
            2 if self.has_floats => format!("out_{float}[{row}, i] = {}", self.float(2)),
            3 => format!("scratch[{} & 3] = {}", self.weak(1), self.integer(2)),
            _ => format!("out_{integer}[{row}, i] {} {}", self.pick(&["=", "+="]), self.integer(3)),
        };
        self.line(place, text);
    }

    /// Passes values around the group through shared memory.
    fn exchange(&mut self, place: Place) {
        let (value, index, row) = (self.integer(2), self.weak(1), self.below(OUTPUT_ROWS));
        self.line(place, format!("tile[t] = {value}"));
        self.line(place, "cuda.syncthreads()");
        self.line(place, format!("out_int64[{row}, i] += tile[{index} % {GROUP_SIZE}]"));
        self.line(place, "cuda.syncthreads()");
    }

    fn jump(&mut self, place: Place) {
        let rarely = format!("{} % 7 == 3", self.integer(1));
        let (condition, jump) = match place.loop_is_uniform {
            Some(false) if self.below(4) > 0 => (self.condition(1), self.pick(&["break", "continue"])),
            Some(true) if place.is_uniform && self.below(2) > 0 => {
                (format!("{} % 3 == 0", self.uniform()), self.pick(&["break", "continue"]))
            }
            _ => (rarely, "return"),
        };
        self.line(place, format!("if {condition}:"));
        self.line(Place { depth: place.depth + 1, ..place }, jump);
    }

    fn branch(&mut self, place: Place) {
        let inner = Place { depth: place.depth + 1, is_uniform: place.is_uniform && self.below(3) == 0, ..place };
        let arms = 1 + self.below(3);
        for arm in 0..arms {
            let condition = if inner.is_uniform { format!("{} % 3 > 0", self.uniform()) } else { self.condition(2) };
            let header = match arm {
                0 => format!("if {condition}:"),
                _ if arm + 1 == arms => "else:".into(),
                _ => format!("elif {condition}:"),
            };
            self.line(place, header);
            self.block(inner);
        }
    }

    fn repeat(&mut self, place: Place) {
        let is_uniform = place.is_uniform && self.below(2) == 0;
        let inner = Place { depth: place.depth + 1, is_uniform, loop_is_uniform: Some(is_uniform) };
        let name = format!("k{}", place.depth);
        let bound = if is_uniform { self.uniform() } else { self.weak(1) };
        let start = self.pick(&["0", "-2", "n", "2147483645", "-2147483647", "large"]);
        let (step, sign) = self.pick(&[("1", "+"), ("2", "+"), ("-1", "-"), ("-3", "-"), ("(n - 22)", "+")]);
        match self.below(4) {
            0 => {
                let also = if is_uniform { String::new() } else { format!(" and {}", self.condition(0)) };
                self.line(place, format!("{name} = 0"));
                self.line(place, format!("while {name} < {bound} % 5{also}:"));
                self.line(inner, format!("{name} += 1"));
            }
            1 => self.line(place, format!("for {name} in range({start}, {start} {sign} {bound} % 7, {step}):")),
            2 if !is_uniform => self.line(place, format!("for {name} in range(i, n * 2, cuda.gridsize(1)):")),
            _ => self.line(place, format!("for {name} in range({bound} % 5):")),
        }
        self.variables.push(Variable { name, kind: Kind::Weak, cast: None });
        self.block(inner);
        self.variables.pop();
    }
}
