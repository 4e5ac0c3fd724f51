//! The names that mean something only in a CUDA kernel. They are here to be imported, completed and explained.

use crate::host::modules::numba::{in_kernel, kernel_only};
use crate::host::{Member, Module, property, submodule};

pub static ROWS: &[Member] = &[
    submodule("threadIdx", &THREAD_INDEX),
    submodule("blockIdx", &BLOCK_INDEX),
    submodule("blockDim", &BLOCK_SIZE),
    submodule("gridDim", &GRID_SIZE),
    submodule("shared", &SHARED),
    submodule("local", &LOCAL),
    submodule("const", &CONSTANT),
    submodule("atomic", &ATOMIC),
    submodule("cg", &GROUPS),
    submodule("libdevice", &LIBDEVICE),
    in_kernel("grid(ndim)", "The thread's position in the whole grid: a number, or a tuple of `ndim`."),
    in_kernel("gridsize(ndim)", "The number of threads in the whole grid: a number, or a tuple of `ndim`."),
    in_kernel("laneid", "The thread's position in its warp."),
    in_kernel("warpsize", "The number of threads in a warp: 32."),
    in_kernel("lanemask_lt()", "A bit for each lane below this one."),
    in_kernel("syncthreads()", "Waits for every thread of the block, and makes their writes visible."),
    in_kernel("syncthreads_count(predicate)", "A barrier that counts the threads whose predicate is true."),
    in_kernel("syncthreads_and(predicate)", "A barrier that tells whether every thread's predicate is true."),
    in_kernel("syncthreads_or(predicate)", "A barrier that tells whether any thread's predicate is true."),
    in_kernel("threadfence()", "Orders this thread's writes, as the whole grid sees them."),
    in_kernel("threadfence_block()", "Orders this thread's writes, as its block sees them."),
    in_kernel("threadfence_system()", "The same as `threadfence`."),
    in_kernel("syncwarp(mask=-1)", "Waits for the lanes of the mask."),
    in_kernel("shfl_sync(mask, value, src_lane)", "The value that another lane holds."),
    in_kernel("shfl_up_sync(mask, value, delta)", "The value that the lane `delta` below holds."),
    in_kernel("shfl_down_sync(mask, value, delta)", "The value that the lane `delta` above holds."),
    in_kernel("shfl_xor_sync(mask, value, lane_mask)", "The value that the lane `laneid ^ lane_mask` holds."),
    in_kernel("ballot_sync(mask, predicate)", "An int32 with a bit for each lane whose predicate is true."),
    in_kernel("all_sync(mask, predicate)", "Whether every lane's predicate is true."),
    in_kernel("any_sync(mask, predicate)", "Whether any lane's predicate is true."),
    in_kernel("eq_sync(mask, predicate)", "Whether the lanes agree."),
    in_kernel("match_any_sync(mask, value)", "A bit for each lane that holds the same value."),
    in_kernel("match_all_sync(mask, value)", "The mask and true if every lane holds the same value."),
    in_kernel("activemask()", "A bit for each lane that is running this line."),
    in_kernel("popc(x)", "The number of bits that are set."),
    in_kernel("clz(x)", "The number of leading zero bits."),
    in_kernel("ffs(x)", "The position of the lowest set bit, from 1; 0 if there is none."),
    in_kernel("brev(x)", "The low 32 bits in reverse order, or all 64 of a uint64."),
    in_kernel("fma(a, b, c)", "`a * b + c`, rounded once."),
    in_kernel("cbrt(x)", "The cube root."),
    in_kernel("selp(test, a, b)", "`a` if the test is true, else `b`."),
    in_kernel("nanosleep(ns)", "Does nothing."),
];

static AXES: &[Member] = &[
    property("x", "Along the first axis, which is the fastest.", kernel_only),
    property("y", "Along the second axis.", kernel_only),
    property("z", "Along the third axis.", kernel_only),
];

static THREAD_INDEX: Module = Module::new("numba.cuda.threadIdx", "The thread's position in its block.", &[AXES]);
static BLOCK_INDEX: Module = Module::new("numba.cuda.blockIdx", "The block's position in the grid.", &[AXES]);
static BLOCK_SIZE: Module = Module::new("numba.cuda.blockDim", "The number of threads in a block.", &[AXES]);
static GRID_SIZE: Module = Module::new("numba.cuda.gridDim", "The number of blocks in the grid.", &[AXES]);

static SHARED: Module = Module::new(
    "numba.cuda.shared",
    "Memory that the threads of a block share.",
    &[&[in_kernel("array(shape, dtype)", "An array for each block. A shape of 0 takes the launch's shared bytes.")]],
);

static LOCAL: Module = Module::new(
    "numba.cuda.local",
    "Memory of one thread.",
    &[&[in_kernel("array(shape, dtype)", "An array for each thread.")]],
);

static CONSTANT: Module = Module::new(
    "numba.cuda.const",
    "Memory that is compiled into the kernel.",
    &[&[in_kernel("array_like(ary)", "A read-only copy of a NumPy array.")]],
);

static ATOMIC: Module = Module::new(
    "numba.cuda.atomic",
    "Updates that no other thread can interrupt. Each gives the old value.",
    &[&[
        in_kernel("add(array, idx, val)", "`array[idx] += val`"),
        in_kernel("sub(array, idx, val)", "`array[idx] -= val`"),
        in_kernel("min(array, idx, val)", "Keeps the lesser."),
        in_kernel("max(array, idx, val)", "Keeps the greater."),
        in_kernel("nanmin(array, idx, val)", "Keeps the lesser, taking NaN as missing."),
        in_kernel("nanmax(array, idx, val)", "Keeps the greater, taking NaN as missing."),
        in_kernel("and_(array, idx, val)", "`array[idx] &= val`"),
        in_kernel("or_(array, idx, val)", "`array[idx] |= val`"),
        in_kernel("xor(array, idx, val)", "`array[idx] ^= val`"),
        in_kernel("inc(array, idx, val)", "Adds 1, going back to 0 after `val`."),
        in_kernel("dec(array, idx, val)", "Takes 1 away, going back to `val` after 0."),
        in_kernel("exch(array, idx, val)", "`array[idx] = val`"),
        in_kernel("cas(array, idx, old, val)", "Stores `val` if `array[idx]` is `old`."),
        in_kernel("compare_and_swap(array, old, val)", "Stores `val` if `array[0]` is `old`."),
    ]],
);

static GROUPS: Module = Module::new(
    "numba.cuda.cg",
    "Cooperative groups.",
    &[&[in_kernel("this_grid()", "The whole grid, whose `sync()` waits for every thread.")]],
);

/// The front end knows more of them, by pattern; those are reached as `libdevice.name`.
macro_rules! c_functions {
    ($($name:literal $parameters:literal),*) => {
        &[$(
            in_kernel(concat!($name, $parameters), "In float64."),
            in_kernel(concat!($name, "f", $parameters), "In float32."),
            in_kernel(concat!("fast_", $name, "f", $parameters), "In float32, as the hardware has it."),
        )*]
    };
}

const HARDWARE: &str = "In float32, with the hardware's own accuracy.";

static LIBDEVICE: Module = Module::new(
    "numba.cuda.libdevice",
    "C's math functions.",
    &[
        c_functions! {
            "sin" "(x)", "cos" "(x)", "tan" "(x)", "exp" "(x)", "exp2" "(x)", "log" "(x)", "log2" "(x)", "sqrt" "(x)",
            "rsqrt" "(x)", "tanh" "(x)", "erf" "(x)", "fabs" "(x)", "floor" "(x)", "ceil" "(x)", "pow" "(x, y)",
            "fmin" "(x, y)", "fmax" "(x, y)", "fma" "(x, y, z)", "asin" "(x)", "acos" "(x)", "atan" "(x)",
            "atan2" "(y, x)", "sinh" "(x)", "cosh" "(x)", "cbrt" "(x)", "exp10" "(x)", "expm1" "(x)", "log10" "(x)",
            "log1p" "(x)", "erfc" "(x)", "lgamma" "(x)", "tgamma" "(x)", "hypot" "(x, y)", "fmod" "(x, y)", "rint" "(x)",
            "round" "(x)", "trunc" "(x)", "copysign" "(x, y)", "sincos" "(x)", "sinpi" "(x)", "cospi" "(x)", "normcdf" "(x)"
        },
        &[
            in_kernel("fast_sinf(x)", HARDWARE),
            in_kernel("fast_cosf(x)", HARDWARE),
            in_kernel("fast_tanf(x)", HARDWARE),
            in_kernel("fast_expf(x)", HARDWARE),
            in_kernel("fast_logf(x)", HARDWARE),
            in_kernel("fast_log2f(x)", HARDWARE),
            in_kernel("fast_powf(x, y)", HARDWARE),
            in_kernel("fast_fdividef(x, y)", HARDWARE),
            in_kernel("saturatef(x)", "Clamps to the range from 0 to 1."),
            in_kernel("popc(x)", "The number of set bits in an int32."),
            in_kernel("clz(x)", "The number of leading zero bits in an int32."),
            in_kernel("mulhi(x, y)", "The high half of the product of two int32."),
            in_kernel("umulhi(x, y)", "The high half of the product of two uint32."),
            in_kernel("float_as_int(x)", "The bits of a float32, as an int32."),
            in_kernel("int_as_float(x)", "The float32 with the bits of an int32."),
        ],
    ],
);
