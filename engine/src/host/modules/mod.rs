//! Everything that a program can import.

use super::Module;

/// The top-level modules. A submodule is a row of its parent.
pub static MODULES: &[&Module] = &[];

/// Other names under which a module is imported, each with its canonical path.
pub static MODULE_ALIASES: &[(&str, &str)] = &[];
