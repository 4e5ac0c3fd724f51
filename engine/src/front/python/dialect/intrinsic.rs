//! What the functions in the tables do, whatever they are called.

use super::Namespace;
use crate::ir::{GridValue, WarpOp};
use crate::scalar::{AtomicOp, DType, MathFn};
use crate::syntax::{BinaryOperator, CompareOperator, UnaryOperator};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Intrinsic {
    Builtin(Builtin),
    /// A function of `math`, or another that keeps Python scalars weak.
    Python(Numeric),
    /// A function of `cmath`: its arguments become complex first.
    Complex(Numeric),
    /// A NumPy ufunc: its result is a NumPy scalar, and it can fill an array given last.
    Ufunc(Numeric),
    /// A libdevice function: its arguments become this type first. The flag asks for the hardware's version.
    Libdevice(Numeric, DType, bool),
    /// A function of `prelude/python`, by name.
    Library(&'static str),
    Bits(Bits),
    Grid(Grid),
    Collective(Collective),
    Allocate(Allocation),
    /// `atomic.add(array, index, value)` and its kin.
    Atomic(AtomicOp),
    /// CUDA's older `compare_and_swap(array, old, value)`, on the first element.
    CompareAndSwap,
    AtomicRef,
    /// `np.finfo` and `np.iinfo`.
    TypeLimits,
    /// Gives an object that has only methods, such as a group.
    Object(Namespace),
    /// Gives its first argument: a hint that changes no result.
    Identity,
    /// `nanosleep`, which does nothing.
    Sleep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    Range,
    Len,
    Enumerate,
    Zip,
    Reversed,
    Tuple,
    Min,
    Max,
    Round,
    Pow,
    Bool,
    Int,
    Float,
    Complex,
    IsInstance,
    Ord,
    Print,
}

/// A function of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Numeric {
    Math(MathFn),
    /// A rounding function whose result is a Python `int`.
    Whole(MathFn),
    /// `log(x)` or `log(x, base)`.
    Logarithm,
    Frexp,
    Modf,
    Abs,
    Divmod,
    Unary(UnaryOperator),
    Binary(BinaryOperator),
    Compare(CompareOperator),
    /// A function of `prelude/python`, with how many arguments it takes as a ufunc.
    Library(&'static str, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bits {
    /// With no type given, these work at the width that Numba gives their argument.
    /// `Reverse` has only two: a uint64's, and 32 bits for all else.
    PopCount(Option<DType>),
    LeadingZeros(Option<DType>),
    FirstSet(Option<DType>),
    Reverse(Option<DType>),
    MulHigh(DType),
    Reinterpret {
        from: DType,
        to: DType,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Grid {
    /// `threadIdx.x`
    Axis(GridValue, usize),
    /// `cuda.grid(2)`
    Axes(GridValue),
    /// `get_global_id(0)`
    Dimension(GridValue),
    /// The position within the given sizes, counted along all axes.
    LinearId(GridValue, GridValue),
    /// The product of the sizes along all axes.
    LinearSize(GridValue),
    Rank,
    IsGroupLeader,
    Lane,
    IsWarpLeader,
    LowerLanes,
    Warp,
    WarpCount,
    /// The lanes of this warp: fewer than 32 in the last warp of a ragged group.
    WarpLanes,
    WarpSize,
}

/// Something that work-items do together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Collective {
    Barrier,
    BarrierCount,
    BarrierAll,
    BarrierAny,
    Fence,
    GridBarrier,
    WarpBarrier,
    SubGroupBarrier,
    Warp(WarpOp),
    VoteAll,
    VoteAny,
    VoteEqual,
    MatchAll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Allocation {
    Local,
    /// As `Local`, but a shape of 0 stands for the launch's dynamic shared memory.
    Shared,
    Private,
    Constant,
}
