//! Everything that a program can import.

pub mod dpctl;

use super::Module;

/// The top-level modules. A submodule is a row of its parent.
pub static MODULES: &[&Module] = &[&dpctl::DPCTL];

/// Other names under which a module is imported, each with its canonical path.
pub static MODULE_ALIASES: &[(&str, &str)] = &[];
