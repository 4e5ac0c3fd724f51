//! The part of Python's standard library that GPU programs use, and `pytest`.

mod math;
mod system;

use crate::host::Module;

pub static MODULES: &[&Module] = &[
    &crate::host::builtins::BUILTINS,
    &math::MATH,
    &system::SYS,
    &system::TIME,
    &system::WARNINGS,
];
