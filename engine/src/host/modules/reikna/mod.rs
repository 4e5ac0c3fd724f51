//! Reikna 0.9: CLUDA's threads, templates and C kernels, and computations with transformations.
//!
//! Rust renders templates, compiles and launches. What builds C from Python objects is in `python/`.

mod arguments;
mod array;
mod locate;
mod program;
mod template;

pub use arguments::LocalMemory;
pub use array::DeviceArray;
pub use program::{Kernel, Library, load_document};

use crate::host::{Member, Module, alias, class, constant, submodule, unsupported};

const WRITE_A_KERNEL: &str = "write the kernel in C, and build it with `Thread.compile`";

pub static REIKNA: Module = Module::new(
    "reikna",
    "Kernels in C, built from templates.",
    &[&[
        submodule("cluda", &CLUDA),
        submodule("core", &CORE),
        submodule("algorithms", &ALGORITHMS),
        submodule("transformations", &TRANSFORMATIONS),
        submodule("helpers", &HELPERS),
        submodule("_native", &NATIVE),
        constant("__version__", "The release of Reikna that ndlab follows.", |_| Ok("0.9.0".into())),
        unsupported("fft", "use `numpy.fft`, or write the kernel in C"),
        unsupported("linalg", WRITE_A_KERNEL),
        unsupported("cbrng", "make random numbers with `numpy.random`, and copy them with `to_device`"),
    ]],
);

static NATIVE: Module = Module::new("reikna._native", "", &[template::ROWS, program::ROWS, array::FUNCTIONS]);

static CLUDA: Module = Module::new(
    "reikna.cluda",
    "One way to write and launch kernels for OpenCL and CUDA.",
    &[&[
        submodule("api", &API),
        submodule("ocl", &OCL),
        submodule("cuda", &CUDA),
        submodule("dtypes", &DTYPES),
        submodule("functions", &FUNCTIONS),
        submodule("kernel", &KERNEL),
        alias("Module", "reikna.cluda.kernel.Module"),
        alias("Snippet", "reikna.cluda.kernel.Snippet"),
    ]],
)
.with_python(&[include_str!("python/discovery.py")]);

static API: Module =
    Module::new("reikna.cluda.api", "Threads, programs and kernels.", &[&[class("Array", &array::ARRAY)]])
        .with_python(&[include_str!("python/thread.py"), include_str!("python/static_kernel.py")]);

const SHARED_BY_APIS: &[Member] = &[class("Array", &array::ARRAY), alias("get_platforms", "dpctl.get_platforms")];

static OCL: Module = Module::new("reikna.cluda.ocl", "CLUDA with OpenCL's rules.", &[SHARED_BY_APIS])
    .with_python(&[include_str!("python/ocl.py")]);

static CUDA: Module = Module::new("reikna.cluda.cuda", "CLUDA with CUDA's rules.", &[SHARED_BY_APIS])
    .with_python(&[include_str!("python/cuda.py")]);

const NO_STRUCTS: &str = "declare the struct in C, and pass its fields as arrays of their own or as one array of bytes";

static DTYPES: Module = Module::new(
    "reikna.cluda.dtypes",
    "NumPy's types as C's.",
    &[&[
        unsupported("align", NO_STRUCTS),
        unsupported("flatten_dtype", NO_STRUCTS),
        unsupported("extract_field", NO_STRUCTS),
    ]],
)
.with_python(&[include_str!("python/dtypes.py")]);

static FUNCTIONS: Module =
    Module::new("reikna.cluda.functions", "Arithmetic for any mix of real and complex types.", &[])
        .with_python(&[include_str!("python/functions.py")]);

static KERNEL: Module = Module::new("reikna.cluda.kernel", "Pieces of C that templates share.", &[])
    .with_python(&[include_str!("python/rendering.py")]);

static CORE: Module = Module::new(
    "reikna.core",
    "Computations, and the transformations that are fused into them.",
    &[&[alias("signature", "reikna.core")]],
)
.with_python(&[
    include_str!("python/signature.py"),
    include_str!("python/transformation.py"),
    include_str!("python/fusion.py"),
    include_str!("python/computation.py"),
]);

static ALGORITHMS: Module = Module::new(
    "reikna.algorithms",
    "Ready computations.",
    &[&[
        unsupported("Reduce", WRITE_A_KERNEL),
        unsupported("Scan", WRITE_A_KERNEL),
        unsupported("Transpose", "use a `PureParallel` that swaps the indices"),
        unsupported("Predicate", WRITE_A_KERNEL),
        unsupported("predicate_sum", WRITE_A_KERNEL),
    ]],
)
.with_python(&[include_str!("python/pure_parallel.py")]);

static TRANSFORMATIONS: Module = Module::new("reikna.transformations", "Ready transformations.", &[])
    .with_python(&[include_str!("python/transformations.py")]);

static HELPERS: Module =
    Module::new("reikna.helpers", "Sizes and templates.", &[]).with_python(&[include_str!("python/helpers.py")]);

const USE_REIKNA: &str =
    "use Reikna, which takes the same C: `thr = reikna.cluda.ocl_api().Thread.create()`, then `thr.compile(source)`";

/// Reikna passes this one class of PyOpenCL's through.
pub static PYOPENCL: Module = Module::new(
    "pyopencl",
    "Only the size of a `__local` argument, for kernels that Reikna launches.",
    &[&[
        class("LocalMemory", &arguments::LOCAL_MEMORY),
        unsupported("create_some_context", USE_REIKNA),
        unsupported("get_platforms", USE_REIKNA),
        unsupported("Context", USE_REIKNA),
        unsupported("CommandQueue", USE_REIKNA),
        unsupported("Program", USE_REIKNA),
        unsupported("Buffer", USE_REIKNA),
        unsupported("array", USE_REIKNA),
    ]],
);
