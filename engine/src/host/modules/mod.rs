//! Everything that a program can import.

pub mod cuda;
pub mod dpctl;
pub mod dpex;
pub mod numba;
pub mod numpy;
pub mod offload;
pub mod pyplot;
pub mod reikna;
pub mod standard;
pub mod tensor;

use super::Module;

/// The top-level modules. A submodule is a row of its parent.
pub static MODULES: &[&Module] = &[
    &dpctl::DPCTL,
    &dpex::MODULE,
    &numba::MODULE,
    &numpy::NUMPY,
    &pyplot::MATPLOTLIB,
    &reikna::PYOPENCL,
    &reikna::REIKNA,
    &tensor::DPNP,
];

/// Other names under which a module is imported, each with its canonical path.
pub static MODULE_ALIASES: &[(&str, &str)] = &[("numba_dppy", "numba_dpex"), ("pylab", "matplotlib.pyplot")];
