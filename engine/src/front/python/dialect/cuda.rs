//! Numba, and Numba CUDA.

use super::{Allocation, Bits, Builtin, Collective, Grid, Intrinsic, Member, Namespace, Numeric, Table};
use super::{collective, grid, library, module};
use crate::ir::{GridValue, WarpOp};
use crate::scalar::DType::{self, Float32, Float64, Int32, Int64, UInt32, UInt64};
use crate::scalar::{AtomicOp, MathFn};
use crate::syntax::BinaryOperator;

pub const NUMBA: Table = &[
    ("cuda", module(Namespace::Cuda)),
    ("types", module(Namespace::NumbaTypes)),
    ("core", module(Namespace::NumbaTypes)),
    ("prange", Member::Function(Intrinsic::Builtin(Builtin::Range))),
    ("literal_unroll", Member::Function(Intrinsic::Identity)),
];

const fn bits(what: Bits) -> Member {
    Member::Function(Intrinsic::Bits(what))
}

const fn atomic(op: AtomicOp) -> Member {
    Member::Function(Intrinsic::Atomic(op))
}

pub const CUDA: Table = &[
    ("types", module(Namespace::NumbaTypes)),
    ("shared", module(Namespace::CudaShared)),
    ("local", module(Namespace::CudaLocal)),
    ("const", module(Namespace::CudaConstant)),
    ("atomic", module(Namespace::CudaAtomic)),
    ("cg", module(Namespace::CudaGroups)),
    ("random", module(Namespace::CudaRandom)),
    ("libdevice", module(Namespace::Libdevice)),
    ("threadIdx", module(Namespace::Axes(GridValue::LocalId))),
    ("blockIdx", module(Namespace::Axes(GridValue::GroupId))),
    ("blockDim", module(Namespace::Axes(GridValue::LocalSize))),
    ("gridDim", module(Namespace::Axes(GridValue::GroupCount))),
    ("grid", grid(Grid::Axes(GridValue::GlobalId))),
    ("gridsize", grid(Grid::Axes(GridValue::GlobalSize))),
    ("laneid", Member::Property(Intrinsic::Grid(Grid::Lane))),
    ("warpsize", Member::Property(Intrinsic::Grid(Grid::WarpSize))),
    ("lanemask_lt", grid(Grid::LowerLanes)),
    ("syncthreads", collective(Collective::Barrier)),
    ("syncthreads_count", collective(Collective::BarrierCount)),
    ("syncthreads_and", collective(Collective::BarrierAll)),
    ("syncthreads_or", collective(Collective::BarrierAny)),
    ("threadfence", collective(Collective::Fence)),
    ("threadfence_block", collective(Collective::Fence)),
    ("threadfence_system", collective(Collective::Fence)),
    ("syncwarp", collective(Collective::WarpBarrier)),
    ("shfl_sync", collective(Collective::Warp(WarpOp::Shuffle))),
    ("shfl_up_sync", collective(Collective::Warp(WarpOp::ShuffleUp))),
    ("shfl_down_sync", collective(Collective::Warp(WarpOp::ShuffleDown))),
    ("shfl_xor_sync", collective(Collective::Warp(WarpOp::ShuffleXor))),
    ("ballot_sync", collective(Collective::Warp(WarpOp::Ballot))),
    ("match_any_sync", collective(Collective::Warp(WarpOp::MatchAny))),
    ("activemask", collective(Collective::Warp(WarpOp::ActiveMask))),
    ("all_sync", collective(Collective::VoteAll)),
    ("any_sync", collective(Collective::VoteAny)),
    ("eq_sync", collective(Collective::VoteEqual)),
    ("match_all_sync", collective(Collective::MatchAll)),
    ("popc", bits(Bits::PopCount(None))),
    ("clz", bits(Bits::LeadingZeros(None))),
    ("ffs", bits(Bits::FirstSet(None))),
    ("brev", bits(Bits::Reverse(None))),
    ("fma", Member::Function(Intrinsic::Python(Numeric::Math(MathFn::Fma)))),
    ("cbrt", Member::Function(Intrinsic::Python(Numeric::Math(MathFn::Cbrt)))),
    ("selp", library("where")),
    ("nanosleep", Member::Function(Intrinsic::Sleep)),
    ("literal_unroll", Member::Function(Intrinsic::Identity)),
];

pub const SHARED: Table = &[("array", Member::Function(Intrinsic::Allocate(Allocation::Shared)))];

pub const PRIVATE: Table = &[("array", Member::Function(Intrinsic::Allocate(Allocation::Private)))];

pub const CONSTANT: Table = &[("array_like", Member::Function(Intrinsic::Allocate(Allocation::Constant)))];

pub const ATOMIC: Table = &[
    ("add", atomic(AtomicOp::Add)),
    ("sub", atomic(AtomicOp::Sub)),
    ("min", atomic(AtomicOp::Min)),
    ("max", atomic(AtomicOp::Max)),
    ("nanmin", atomic(AtomicOp::NanMin)),
    ("nanmax", atomic(AtomicOp::NanMax)),
    ("and_", atomic(AtomicOp::And)),
    ("or_", atomic(AtomicOp::Or)),
    ("xor", atomic(AtomicOp::Xor)),
    ("inc", atomic(AtomicOp::Increment)),
    ("dec", atomic(AtomicOp::Decrement)),
    ("exch", atomic(AtomicOp::Exchange)),
    ("cas", atomic(AtomicOp::CompareExchange)),
    ("compare_and_swap", Member::Function(Intrinsic::CompareAndSwap)),
];

pub const GROUPS: Table = &[("this_grid", Member::Function(Intrinsic::Object(Namespace::GridGroup)))];

pub const GRID_GROUP: Table = &[("sync", collective(Collective::GridBarrier))];

pub const RANDOM: Table = &[
    ("xoroshiro128p_uniform_float32", library("xoroshiro128p_uniform_float32")),
    ("xoroshiro128p_uniform_float64", library("xoroshiro128p_uniform_float64")),
    ("xoroshiro128p_normal_float32", library("xoroshiro128p_normal_float32")),
    ("xoroshiro128p_normal_float64", library("xoroshiro128p_normal_float64")),
    ("xoroshiro128p_next", library("xoroshiro128p_next")),
    ("xoroshiro128p_jump", library("xoroshiro128p_jump")),
    ("init_xoroshiro128p_state", library("init_xoroshiro128p_state")),
];

const fn typed(what: Numeric, dtype: DType) -> Member {
    Member::Function(Intrinsic::Libdevice(what, dtype, false))
}

/// What is not named by the pattern of [`libdevice_math`].
pub const LIBDEVICE: Table = &[
    ("popc", bits(Bits::PopCount(Some(Int32)))),
    ("popcll", bits(Bits::PopCount(Some(Int64)))),
    ("clz", bits(Bits::LeadingZeros(Some(Int32)))),
    ("clzll", bits(Bits::LeadingZeros(Some(Int64)))),
    ("ffs", bits(Bits::FirstSet(Some(Int32)))),
    ("ffsll", bits(Bits::FirstSet(Some(Int64)))),
    ("brev", bits(Bits::Reverse(Some(Int32)))),
    ("brevll", bits(Bits::Reverse(Some(Int64)))),
    ("mulhi", bits(Bits::MulHigh(Int32))),
    ("umulhi", bits(Bits::MulHigh(UInt32))),
    ("mul64hi", bits(Bits::MulHigh(Int64))),
    ("umul64hi", bits(Bits::MulHigh(UInt64))),
    ("float_as_int", bits(Bits::Reinterpret { from: Float32, to: Int32 })),
    ("int_as_float", bits(Bits::Reinterpret { from: Int32, to: Float32 })),
    ("double_as_longlong", bits(Bits::Reinterpret { from: Float64, to: Int64 })),
    ("longlong_as_double", bits(Bits::Reinterpret { from: Int64, to: Float64 })),
    ("abs", typed(Numeric::Abs, Int32)),
    ("llabs", typed(Numeric::Abs, Int64)),
    ("min", typed(Numeric::Library("minimum", 2), Int32)),
    ("max", typed(Numeric::Library("maximum", 2), Int32)),
    ("umin", typed(Numeric::Library("minimum", 2), UInt32)),
    ("umax", typed(Numeric::Library("maximum", 2), UInt32)),
    ("llmin", typed(Numeric::Library("minimum", 2), Int64)),
    ("llmax", typed(Numeric::Library("maximum", 2), Int64)),
    ("isnand", typed(Numeric::Math(MathFn::IsNan), Float64)),
    ("isinfd", typed(Numeric::Math(MathFn::IsInf), Float64)),
    ("isfinited", typed(Numeric::Math(MathFn::IsFinite), Float64)),
    ("finitef", typed(Numeric::Math(MathFn::IsFinite), Float32)),
    ("signbitd", typed(Numeric::Math(MathFn::SignBit), Float64)),
];

/// C's names: `sin` for float64, `sinf` for float32, and `fast_sinf` for the hardware's own.
pub fn libdevice_math(name: &str) -> Option<Member> {
    let (fast, name) = name.strip_prefix("fast_").map_or((false, name), |rest| (true, rest));
    let double = c_function(name).map(|what| (what, Float64));
    let (what, dtype) = double.or_else(|| Some((c_function(name.strip_suffix('f')?)?, Float32)))?;
    Some(Member::Function(Intrinsic::Libdevice(what, dtype, fast)))
}

fn c_function(name: &str) -> Option<Numeric> {
    Some(match name {
        "fabs" => Numeric::Abs,
        "frexp" => Numeric::Frexp,
        "modf" => Numeric::Modf,
        "tgamma" => Numeric::Math(MathFn::Gamma),
        "nearbyint" => Numeric::Math(MathFn::Rint),
        "scalbn" => Numeric::Math(MathFn::Ldexp),
        "fdivide" => Numeric::Binary(BinaryOperator::Divide),
        "saturate" => Numeric::Library("saturate", 1),
        "fdim" => Numeric::Library("positive_difference", 2),
        "sincos" => Numeric::Library("sine_and_cosine", 1),
        "sinpi" => Numeric::Library("sine_of_half_turns", 1),
        "cospi" => Numeric::Library("cosine_of_half_turns", 1),
        "normcdf" => Numeric::Library("normal_cdf", 1),
        "rcbrt" => Numeric::Library("reciprocal_cbrt", 1),
        "rhypot" => Numeric::Library("reciprocal_hypot", 2),
        "mantissa" | "exponent" => return None,
        _ => Numeric::Math(name.parse().ok()?),
    })
}
