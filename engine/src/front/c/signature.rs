//! What a C kernel asks of a launch.

use std::rc::Rc;

use crate::scalar::DType;
use crate::source::Span;

#[derive(Clone, Debug)]
pub(crate) struct Signature {
    pub name: Rc<str>,
    /// Of its name.
    pub span: Span,
    pub parameters: Vec<Parameter>,
    /// How many axes its text asks about.
    pub axes: usize,
    /// Whether it has an `extern __shared__` array, whose size the launch gives.
    pub has_dynamic_memory: bool,
    /// The size that its groups must have, by axis. Empty if any will do.
    pub required_group: Vec<u64>,
    pub(super) reads_rank: bool,
    pub(super) function: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub name: Rc<str>,
    pub span: Span,
    /// Its type in C.
    pub spelling: String,
    pub kind: ParameterKind,
}

#[derive(Clone, Debug)]
pub(crate) enum ParameterKind {
    /// A pointer to global memory. The IR takes one contiguous array of `dtype`: of shape `(n, width)` where an element
    /// is a vector or a struct, else `(n,)`.
    Array { dtype: DType, width: Option<usize>, is_plain: bool, is_const: bool },
    /// A pointer to local memory, whose size is one of [`LaunchFacts::local_bytes`]. The IR takes nothing.
    Local { dtype: DType },
    /// A value of `bytes` bytes. The IR takes a scalar for each part, which has this offset and type.
    Value { bytes: usize, parts: Vec<(usize, DType)> },
}

/// What the IR may depend on. With the default, it serves to check the text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct LaunchFacts {
    pub rank: usize,
    /// One for each [`ParameterKind::Local`].
    pub local_bytes: Vec<u64>,
    pub dynamic_bytes: u64,
}

impl Signature {
    /// Without what this kernel ignores, so that more launches share their IR.
    pub(super) fn relevant(&self, facts: &LaunchFacts) -> LaunchFacts {
        LaunchFacts {
            rank: if self.reads_rank { facts.rank } else { 0 },
            local_bytes: facts.local_bytes.clone(),
            dynamic_bytes: if self.has_dynamic_memory { facts.dynamic_bytes } else { 0 },
        }
    }
}
