use std::rc::Rc;

use super::{Arena, Block, Id};
use crate::scalar::DType;
use crate::source::Span;

pub(crate) type Value = Id<ValueInfo>;
pub(crate) type Variable = Id<VariableInfo>;
pub(crate) type MemoryId = Id<Memory>;

/// What every work-item of a launch runs.
#[derive(Clone, Debug)]
pub(crate) struct Kernel {
    pub name: Rc<str>,
    pub span: Span,
    pub dialect: Dialect,
    /// One for each argument of a launch. Items and local accessors are not arguments.
    pub parameters: Vec<Parameter>,
    pub memories: Arena<Memory>,
    /// Has no parameters or results: it reads arguments through [`Input`](super::Input).
    pub entry: Function,
}

/// The spelling that a kernel was written in, so that advice can use it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dialect {
    Cuda,
    /// numba-dppy, and numba-dpex to 0.21.
    Dppy,
    /// numba-dpex 0.23, whose last dimension is the hardware's axis 0.
    Dpex,
    /// OpenCL C and CLUDA.
    C,
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub name: Rc<str>,
    /// May be complex.
    pub dtype: DType,
    /// The number of axes of an array; `None` for a scalar.
    pub rank: Option<usize>,
}

/// Bytes that a kernel can reach. An [`Access`](super::Access) says how it reads them.
#[derive(Clone, Debug)]
pub(crate) struct Memory {
    pub name: Rc<str>,
    pub span: Span,
    /// The declared element type, which may be complex.
    pub dtype: DType,
    /// The declared shape, in C order. Empty for global memory, whose shape comes with the launch.
    pub shape: Vec<u32>,
    pub space: Space,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Space {
    /// The array argument with this index. Two arguments may overlap.
    Global(usize),
    /// Shared by a group, and unwritten when the group starts.
    Local,
    /// A work-item's own, and unwritten when it starts.
    Private,
    /// Read-only, with these little-endian contents.
    Constant(Rc<[u8]>),
}

impl Memory {
    /// The declared size; not for global memory.
    pub(crate) fn bytes(&self) -> u64 {
        self.shape.iter().fold(self.dtype.size() as u64, |bytes, &extent| bytes.saturating_mul(extent.into()))
    }
}

/// A kernel's entry, or a library function on scalars.
///
/// A called function never recurses, and never waits for other work-items. One with results is pure. One without may
/// use the kernel's global memories and arguments.
#[derive(Clone, Debug, Default)]
pub(crate) struct Function {
    pub name: Rc<str>,
    pub parameters: Vec<Value>,
    pub results: Vec<DType>,
    pub values: Arena<ValueInfo>,
    pub variables: Arena<VariableInfo>,
    /// How many labels have been handed out.
    pub labels: u32,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub(crate) struct ValueInfo {
    pub dtype: DType,
    /// The bits of a constant, which no statement defines and which is visible everywhere.
    pub constant: Option<u64>,
    /// What the source calls it, for people who read the WGSL.
    pub name: Option<Rc<str>>,
}

/// A mutable scalar of one work-item. It is zero when its function starts.
#[derive(Clone, Debug)]
pub(crate) struct VariableInfo {
    pub dtype: DType,
    /// As the debugger shows it: `total`, `z.real`, `pair[0]`.
    pub name: Rc<str>,
    /// The definition of the user's function that has this variable; [`Span::NONE`] for a compiler's temporary.
    pub owner: Span,
}

impl Function {
    pub(crate) fn dtype(&self, value: Value) -> DType {
        self.values[value].dtype
    }

    pub(crate) fn constant(&self, value: Value) -> Option<u64> {
        self.values[value].constant
    }
}

/// A list of constants that library code indexes.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct ConstantTable {
    pub name: Rc<str>,
    pub dtype: DType,
    pub bits: Vec<u64>,
}
