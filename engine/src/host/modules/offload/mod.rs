//! Automatic offload: array expressions, reductions, `prange` loops and user-defined ufuncs become kernels.
//!
//! The kernels are generated as Python, and go through the same front end and launch as a user's. Knows no executor.

mod deferred;
mod expression;
mod generalized;
mod home;
mod intercept;
mod jit;
mod kernels;
mod liveness;
mod loop_variables;
mod parallel_loop;
mod reduction;
mod vectorize;

pub use intercept::intercept;
pub use vectorize::device_function_of;

use crate::host::{Member, Module, alias, function, submodule};

/// Rows of `numba`.
pub static NUMBA_ROWS: &[Member] = &[
    function(
        "jit(signature_or_function=None, *, parallel=False, fastmath=False, **options)",
        "Offloads a function's array expressions and `prange` loops, in a device context or on dpnp arrays.",
        jit::decorate,
    ),
    alias("njit", "numba.jit"),
    function(
        "prange(*args)",
        "A `range` whose rounds become work-items, where `njit` offloads.",
        parallel_loop::prange,
    ),
    function(
        "vectorize(ftylist_or_function=None, target='cpu', fastmath=False, **options)",
        "Makes a ufunc that runs on the device, from a function of numbers.",
        vectorize::decorate,
    ),
    function(
        "guvectorize(ftylist, signature=None, target='cpu', fastmath=False, **options)",
        "Makes a ufunc that runs on the device, from a function of arrays and a layout such as `(n),(n)->()`.",
        generalized::decorate,
    ),
];

/// Rows of `numba.cuda`.
pub static CUDA_ROWS: &[Member] = &[
    function(
        "reduce(functor)",
        "Makes a reduction of a whole array from a function of two numbers.",
        reduction::decorate,
    ),
    alias("Reduce", "numba.cuda.reduce"),
];

/// Rows of `numba_dpex`.
pub static DPEX_ROWS: &[Member] = &[
    alias("dpjit", "numba.jit"),
    alias("prange", "numba.prange"),
    alias("vectorize", "numba.vectorize"),
    alias("assert_auto_offloading", "numba_dpex.testing.assert_auto_offloading"),
    submodule("testing", &TESTING),
    submodule("tests", &TESTS),
];

static TESTING: Module = Module::new(
    "numba_dpex.testing",
    "Checks that code is offloaded.",
    &[&[function("_take_counts()", "", jit::take_counts)]],
)
.with_python(&[include_str!("testing.py")]);

static TESTS: Module =
    Module::new("numba_dpex.tests", "Another name for `numba_dpex.testing`.", &[&[submodule("_helper", &TESTING)]]);
