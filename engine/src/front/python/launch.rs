//! What a launch tells the front end, and what it gets back.

use std::rc::Rc;

use super::{Capture, Fields};
use crate::ir::Kernel;
use crate::scalar::DType;
use crate::source::{Diagnostic, Span};

/// The type of one argument of a kernel.
///
/// The IR kernel has one parameter for each `Scalar`, `Array` and `RandomStates`, in order, with tuples flattened.
/// The other kinds take none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ArgumentType {
    /// A Python `int`, `float` or `complex` is weak, and is passed as int64, float64 or complex128.
    Scalar {
        dtype: DType,
        weak: bool,
    },
    Array {
        dtype: DType,
        rank: usize,
    },
    Tuple(Vec<ArgumentType>),
    NamedTuple(Fields, Vec<ArgumentType>),
    /// The states of `numba.cuda.random`, passed as a uint64 array of shape `(n, 2)` that holds `s0` and `s1`.
    RandomStates,
    /// A dpex `LocalAccessor`.
    LocalArray {
        dtype: DType,
        shape: Vec<usize>,
    },
    /// The first argument of a kernel that `call_kernel` launches on a `Range`.
    Item,
    /// The same, on an `NdRange`.
    NdItem,
    /// A value that is compiled in: `None`, a string, a dtype or a function.
    Constant(Capture),
}

/// A number known at launch on which the IR itself may depend, as when it sizes a local array.
///
/// Axes are the hardware's, where 0 is fastest. Parameters are counted as in the IR kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    /// How many dimensions the launch has. In a kernel that takes an item, dimension `d` is axis `rank - 1 - d`.
    Rank,
    LocalSize(usize),
    GroupCount(usize),
    GlobalSize(usize),
    Extent {
        parameter: usize,
        axis: usize,
    },
    /// The value of an integer or bool argument.
    Integer {
        parameter: usize,
    },
    /// The fourth entry of a CUDA launch configuration; 0 if there is none.
    DynamicSharedBytes,
}

/// Answers for one launch. `None` means that the launch leaves it open, as `DEFAULT_LOCAL_SIZE` does.
pub type Facts<'a> = &'a dyn Fn(Fact) -> Option<i64>;

/// A kernel in full IR, with what the editor shows about it.
#[derive(Clone, Debug)]
pub struct Lowered {
    pub kernel: Rc<Kernel>,
    /// Warnings and notes.
    pub diagnostics: Vec<Diagnostic>,
    pub hovers: Vec<Hover>,
    pub float64_uses: Vec<Float64Use>,
    pub shared_work: Vec<SharedWork>,
    pub(super) assumptions: Vec<(Fact, Option<i64>)>,
}

/// A statement on whole arrays that writes one argument and reads another, and takes them to be apart.
#[derive(Clone, Debug, PartialEq)]
pub struct SharedWork {
    pub span: Span,
    pub arguments: [usize; 2],
}

impl Lowered {
    /// Whether this IR also serves another launch with the same function and argument types.
    pub fn serves(&self, facts: Facts) -> bool {
        self.assumptions.iter().all(|&(fact, answer)| answer.is_some() && facts(fact) == answer)
    }
}

/// The type of a variable at one place where it is named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    pub span: Span,
    /// As in `total: float32`.
    pub text: String,
}

/// The first operation of a statement that runs in float64.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Float64Use {
    pub span: Span,
    /// Why it does, and how to avoid that.
    pub advice: String,
}
