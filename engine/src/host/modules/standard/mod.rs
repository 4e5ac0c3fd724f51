//! The part of Python's standard library that GPU programs use, with `pytest` and `tqdm`.

mod cmath;
mod files;
mod math;
mod operator;
mod random;
mod system;

use crate::host::builtins::BUILTINS;
use crate::host::{Member, Module, Value, alias, constant, function, submodule};

macro_rules! in_python {
    ($name:literal, $doc:literal) => {
        in_python!($name, $doc, &[])
    };
    ($name:literal, $doc:literal, $rows:expr) => {
        Module::new($name, $doc, $rows).with_python(&[include_str!(concat!($name, ".py"))])
    };
}

pub static MODULES: &[&Module] = &[
    &BUILTINS,
    &MAIN,
    &Module::new("__future__", "Accepted; each feature is always on.", &[FUTURE_FEATURES]),
    &in_python!("abc", "Abstract base classes."),
    &in_python!("argparse", "Command-line arguments."),
    &in_python!("bisect", "Binary search."),
    &cmath::CMATH,
    &in_python!("collections", "More containers.", &[&[submodule("abc", &COLLECTIONS_ABC)]]),
    &in_python!("contextlib", "Helpers for `with`."),
    &in_python!("copy", "Copies of values."),
    &in_python!("dataclasses", "Classes that mostly hold fields."),
    &in_python!("datetime", "Times in UTC, and their differences."),
    &in_python!("enum", "Named constants."),
    &in_python!("functools", "Functions on functions."),
    &Module::new("gc", "Accepted; a value is freed when nothing refers to it.", &[COLLECTOR]),
    &in_python!("heapq", "A list as a priority queue."),
    &files::IO,
    &in_python!("itertools", "Iterators."),
    &in_python!("json", "JSON."),
    &in_python!("logging", "Messages by level, on standard error."),
    &math::MATH,
    &in_python!("numbers", "Kinds of number, for `isinstance`."),
    &operator::OPERATOR,
    &files::OS,
    &in_python!("pytest", "Checks. Test functions are not collected: call them."),
    &random::RANDOM,
    &Module::new("re", "Regular expressions.", &[]).with_python(&[include_str!("re.py"), include_str!("re_engine.py")]),
    &in_python!("statistics", "Averages and spreads."),
    &in_python!("string", "Sets of characters."),
    &in_python!("struct", "Numbers as bytes."),
    &system::SYS,
    &in_python!("textwrap", "Indenting and wrapping text."),
    &system::TIME,
    &in_python!("timeit", "Timing small pieces of code."),
    &in_python!("tqdm", "Accepted; no progress bar is drawn.", &[&[alias("auto", "tqdm"), alias("notebook", "tqdm")]]),
    &in_python!("types", "Names for built-in classes."),
    &in_python!("typing", "Type hints, which nothing checks."),
    &system::WARNINGS,
];

pub static MAIN: Module = Module::new("__main__", "The program's own top-level names.", &[]);

static COLLECTIONS_ABC: Module = Module::new("collections.abc", "Kinds of container, for hints and `isinstance`.", &[])
    .with_python(&[include_str!("collections_abc.py")]);

const fn future(name: &'static str) -> Member {
    constant(name, "", |_| Ok(Value::None))
}

const FUTURE_FEATURES: &[Member] = &[
    future("absolute_import"),
    future("annotations"),
    future("division"),
    future("generator_stop"),
    future("print_function"),
    future("unicode_literals"),
    future("with_statement"),
];

const COLLECTOR: &[Member] = &[
    function("collect(generation=2)", "Gives 0. Cycles are freed when the run ends.", |_, _| Ok(0.into())),
    function("disable()", "Does nothing.", |_, _| Ok(Value::None)),
    function("enable()", "Does nothing.", |_, _| Ok(Value::None)),
];
