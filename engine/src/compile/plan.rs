//! What an executor must do to run one launch.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use super::Actual;
use crate::passes::{Lowered, Piece, Slot, UniformInputs};
use crate::shader::Module;
use crate::source::Result;

/// One specialisation of a kernel. Its bind group has the uniforms at binding 0 and buffer `k` at binding `k + 1`.
pub(crate) struct Shader {
    pub lowered: Lowered,
    pub module: Module,
    pub(super) wgsl: OnceCell<Result<String>>,
}

impl Shader {
    pub(crate) fn wgsl(&self) -> Result<&str> {
        self.wgsl.get_or_init(|| self.module.wgsl()).as_deref().map_err(Clone::clone)
    }

    /// The size of the uniform buffer, a multiple of 16.
    pub(crate) fn uniform_bytes(&self) -> usize {
        self.module.uniform_bytes
    }
}

/// A storage buffer of a launch.
#[derive(Clone, Debug)]
pub(crate) struct Binding {
    pub contents: Contents,
    pub writable: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Contents {
    /// The whole allocation of the argument with this index.
    Allocation(usize),
    /// A buffer of this size. Each piece's allocation is copied in before the launch, and back out if it is written.
    Packed { bytes: u64, pieces: Vec<Piece> },
    /// These bytes, a multiple of 4.
    Constant(Rc<[u8]>),
    /// The device's status buffer, of [`STATUS_BYTES`](super::STATUS_BYTES).
    Status,
    /// A buffer of this size that starts as zeros. Each launch leaves it ready for the next.
    Scratch { bytes: u64 },
}

pub(crate) struct Dispatch {
    pub shader: Rc<Shader>,
    pub groups: [u32; 3],
    /// The launch's groups that this covers, numbered with axis 0 fastest.
    pub(super) covers: Range<u32>,
}

/// It serves every launch with the same grid, integer arguments and array layouts, whichever allocations they are.
pub(crate) struct Plan {
    /// The same for each dispatch.
    pub bindings: Vec<Binding>,
    /// To be run in order; never empty. The first one's shader is the kernel's own.
    pub dispatches: Vec<Dispatch>,
    pub(super) global: [u32; 3],
    pub(super) group: [u32; 3],
    pub(super) slots: Vec<Option<Slot>>,
}

impl Plan {
    /// Appends the uniform buffer of `dispatch`. Faults and printed text come back under `tag`.
    pub(crate) fn uniforms(&self, dispatch: &Dispatch, arguments: &[Actual], tag: u32, words: &mut Vec<u32>) {
        let end = words.len() + dispatch.shader.uniform_bytes() / 4;
        let inputs = UniformInputs {
            global: self.global,
            group: self.group,
            arguments,
            slots: &self.slots,
            groups: dispatch.covers.clone(),
            tag,
        };
        dispatch.shader.lowered.uniforms.write(&inputs, words);
        words.resize(end, 0);
    }
}
