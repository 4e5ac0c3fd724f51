//! `numba`: its types and settings, and in [`kernel`] what the kernels of all its GPU dialects share.
//!
//! Knows no executor, and nothing of a kernel's meaning, which is the front end's.

pub mod compiled;
pub mod decorator;
pub mod kernel;
pub mod types;

use crate::host::{
    Args, Error, Member, Module, NativeClass, Result, Value, Vm, alias, class, classes, constant, function, submodule,
    unsupported,
};

use super::{cuda, offload};

pub static MODULE: Module = Module::new(
    "numba",
    "Numba's types, and its CUDA dialect.",
    &[ROWS, offload::NUMBA_ROWS, types::NAMES, types::OTHER_NAMES],
)
.with_python(&[include_str!("settings.py"), include_str!("ufunc_methods.py")]);

/// Stands in the tables for a name that has a meaning only to the front end.
pub fn kernel_only(_: &mut Vm, _: &Args) -> Result<Value> {
    Err(Error::runtime_error("this can only be used inside a kernel")
        .help("is the function decorated, and launched with its sizes rather than called?"))
}

pub const fn in_kernel(signature: &'static str, doc: &'static str) -> Member {
    function(signature, doc, kernel_only)
}

static ROWS: &[Member] = &[
    constant("__version__", "The release of Numba whose behaviour ndlab follows.", |_| Ok("0.61.0".into())),
    submodule("cuda", &cuda::MODULE),
    submodule("types", &types::MODULE),
    submodule("core", &CORE),
    submodule("errors", &ERRORS),
    submodule("misc", &MISC),
    function("typeof(val)", "The Numba type of a value.", |vm, args| types::type_of(vm, &args[0])),
    function("from_dtype(dtype)", "The Numba type for a NumPy dtype.", |vm, args| {
        let dtype = types::dtype_argument(vm, &args[0])?;
        types::scalar_type(vm, dtype)
    }),
    function("get_num_threads()", "Host code has one thread.", |_, _| Ok(1.into())),
    function("set_num_threads(n)", "Does nothing.", |_, _| Ok(Value::None)),
    function("literal_unroll(container)", "Gives its argument.", |_, args| Ok(args[0].clone())),
    alias("NumbaWarning", "numba.errors.NumbaWarning"),
    alias("NumbaPerformanceWarning", "numba.errors.NumbaPerformanceWarning"),
    alias("NumbaDeprecationWarning", "numba.errors.NumbaDeprecationWarning"),
    alias("NumbaPendingDeprecationWarning", "numba.errors.NumbaPendingDeprecationWarning"),
    alias("TypingError", "numba.errors.TypingError"),
    unsupported("autojit", "write `jit`, which infers types too"),
    unsupported("stencil", "write a kernel that reads each element's neighbours"),
    unsupported("typed", "use NumPy arrays; kernels have no lists or dicts"),
    unsupported("experimental", "keep each field of a class in an array of its own"),
    unsupported("extending", "write a device function"),
    unsupported("cfunc", "write a device function"),
];

static CORE: Module = Module::new(
    "numba.core",
    "Other names for parts of `numba`.",
    &[&[submodule("types", &types::MODULE), submodule("errors", &ERRORS), alias("config", "numba.config")]],
);

static MISC: Module =
    Module::new("numba.misc", "Other names for parts of `numba`.", &[&[submodule("special", &SPECIAL)]]);

static SPECIAL: Module = Module::new(
    "numba.misc.special",
    "Other names for parts of `numba`.",
    &[&[alias("typeof", "numba.typeof"), alias("prange", "numba.prange")]],
);

static WARNING: NativeClass = NativeClass::exception("numba.errors.NumbaWarning", "", &[&classes::WARNING]);
static PERFORMANCE_WARNING: NativeClass =
    NativeClass::exception("numba.errors.NumbaPerformanceWarning", "", &[&WARNING]);
static DEPRECATION_WARNING: NativeClass =
    NativeClass::exception("numba.errors.NumbaDeprecationWarning", "", &[&WARNING]);

static ERRORS: Module = Module::new(
    "numba.errors",
    "Numba's exceptions and warnings.",
    &[&[
        class("NumbaWarning", &WARNING),
        class("NumbaPerformanceWarning", &PERFORMANCE_WARNING),
        class("NumbaDeprecationWarning", &DEPRECATION_WARNING),
        class("NumbaPendingDeprecationWarning", &DEPRECATION_WARNING),
        class("NumbaExperimentalFeatureWarning", &WARNING),
        class("TypingError", &classes::TYPE_ERROR),
        class("NumbaTypeError", &classes::TYPE_ERROR),
        class("NumbaError", &classes::EXCEPTION),
    ]],
);
