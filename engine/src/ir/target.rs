//! Target IR: the part of the IR that a GPU does directly, with the IR's own meaning.

use std::ops::Deref;

use rustc_hash::FxHashSet;

use super::*;
use crate::scalar::{AtomicOp, BinaryOp, CompareOp, DType, MathFn, UnaryOp};
use crate::source::{Diagnostic, Result};

/// What a device has beyond WebGPU's core. The default has nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Capabilities {
    pub int64: bool,
    /// Used only together with `int64`, which reaches a float64's bits.
    pub float64: bool,
    /// Every atomic operation on 64-bit integers.
    pub atomic_int64: bool,
    /// Atomic add, subtract and exchange of float32 in global memory.
    pub atomic_float32: bool,
    /// A memory fence that need not be reached by the whole group. WGSL has none.
    pub fence: bool,
    /// Float sums and products are computed as written, neither regrouped nor fused. WGSL cannot ask for that.
    pub exact_floats: bool,
    /// The device's own float32 `exp2` is within 2 ULP, and its `fma` rounds once. Vulkan and WGSL promise less.
    pub fine_exp2: bool,
}

impl Capabilities {
    /// Whether values of `dtype` may appear in target IR.
    pub(crate) fn has(self, dtype: DType) -> bool {
        match dtype {
            DType::Bool | DType::Int32 | DType::UInt32 | DType::Float32 => true,
            DType::Int64 | DType::UInt64 => self.int64,
            DType::Float64 => self.int64 && self.float64,
            _ => false,
        }
    }

    pub(crate) fn has_atomic(self, op: AtomicOp, dtype: DType) -> bool {
        use AtomicOp::*;
        match dtype {
            DType::Float32 => self.atomic_float32 && matches!(op, Add | Sub | Exchange),
            DType::Int64 | DType::UInt64 if !self.atomic_int64 => false,
            _ => dtype.is_integer() && !matches!(op, NanMin | NanMax | Increment | Decrement),
        }
    }

    /// Whether the device does `op`, on operands of type `operand`, with a result of type `result`.
    ///
    /// Drivers leave three things open, which whoever builds target IR must not rely on: a float comparison or a cast
    /// from a float when a NaN is involved, a cast from a float that is out of range, and the accuracy of native math.
    pub(crate) fn does(self, op: &Op, operand: DType, result: DType) -> bool {
        use BinaryOp::*;
        match op {
            Op::Input(Input::Argument { .. }) => result.size() == 4,
            Op::Input(Input::Grid(which, _)) => {
                matches!(which, GridValue::GlobalId | GridValue::LocalId | GridValue::GroupId)
            }
            Op::Input(Input::Extent { .. } | Input::Stride { .. }) | Op::Warp { .. } => false,
            Op::Unary(UnaryOp::Neg | UnaryOp::Not | UnaryOp::Abs | UnaryOp::Opaque, _) => true,
            Op::Unary(UnaryOp::PopCount | UnaryOp::LeadingZeros | UnaryOp::TrailingZeros | UnaryOp::ReverseBits, _) => {
                result.size() == 4
            }
            Op::Binary(Add | Sub | Mul | Div | Rem | And | Or | Xor | ShlMasked | ShrMasked, ..) => true,
            Op::Binary(Min | Max, ..) => result.is_integer(),
            Op::Binary(MulHigh | FloorDiv | FloorMod | Shl | Shr, ..) => false,
            Op::Compare(op, ..) => operand != DType::Bool || matches!(op, CompareOp::Eq | CompareOp::Ne),
            Op::Math { function, native, .. } => *native && has_native(*function, operand),
            Op::Atomic { op, .. } => self.has_atomic(*op, result),
            Op::Get(_) | Op::Select(..) | Op::Cast(_) | Op::Bitcast(_) | Op::Join(..) | Op::Half { .. } => true,
            Op::Lookup(..) | Op::Load(_) | Op::GroupCount(_) => true,
        }
    }
}

/// Whether WGSL has a built-in for `function`. Its `Fma` need not fuse.
fn has_native(function: MathFn, dtype: DType) -> bool {
    use MathFn::*;
    match function {
        Sqrt | Fma | Floor | Ceil | Trunc | Rint => true,
        Rsqrt | Exp | Exp2 | Log | Log2 | Pow | Sin | Cos | Tan | Asin | Acos | Atan | Atan2 => dtype == DType::Float32,
        Sinh | Cosh | Tanh | Asinh | Acosh | Atanh | Fmin | Fmax => dtype == DType::Float32,
        _ => false,
    }
}

/// A kernel that [`verify_target`] has accepted.
#[derive(Debug)]
pub(crate) struct Target {
    kernel: std::rc::Rc<Kernel>,
    pub capabilities: Capabilities,
}

impl Deref for Target {
    type Target = std::rc::Rc<Kernel>;

    fn deref(&self) -> &Self::Target {
        &self.kernel
    }
}

/// Accepts a valid kernel whose types and operations the device has; whose accesses have no axes and their memory's
/// own type; and whose control flow is WGSL's: `If`, `Loop`, and jumps that name the innermost loop.
pub(crate) fn verify_target(kernel: Kernel, capabilities: Capabilities) -> Result<Target> {
    verify(&kernel)?;
    let mut verifier = TargetVerifier { kernel: &kernel, capabilities, checked: FxHashSet::default() };
    verifier.block(&kernel.entry, &kernel.entry.body, None)?;
    Ok(Target { kernel: kernel.into(), capabilities })
}

struct TargetVerifier<'a> {
    kernel: &'a Kernel,
    capabilities: Capabilities,
    checked: FxHashSet<*const Function>,
}

impl TargetVerifier<'_> {
    fn block(&mut self, function: &Function, block: &Block, innermost: Option<Label>) -> Result<()> {
        for Statement { action, span } in block {
            if !self.accepts(function, action, innermost) {
                let text = print::headline(function, action);
                return Err(Diagnostic::internal(format!("`{text}` in `{}` is not target IR", function.name)).at(*span));
            }
            let innermost = if let Action::Loop { label, .. } = action { Some(*label) } else { innermost };
            action.blocks().try_for_each(|inner| self.block(function, inner, innermost))?;
            if let Action::Call { function, .. } = action
                && self.checked.insert(&**function)
            {
                self.block(function, &function.body, None)?;
            }
        }
        Ok(())
    }

    fn accepts(&self, function: &Function, action: &Action, innermost: Option<Label>) -> bool {
        let (mut first, mut has_types) = (None, true);
        action.operands(&mut |value| {
            first.get_or_insert(function.dtype(value));
            has_types &= self.capabilities.has(function.dtype(value));
        });
        let is_flat =
            |access: &Access| access.axes.is_empty() && access.dtype == self.kernel.memories[access.memory].dtype;
        has_types
            && action.access().is_none_or(is_flat)
            && match action {
                Action::Let(value, op) => {
                    let result = function.dtype(*value);
                    self.capabilities.has(result) && self.capabilities.does(op, first.unwrap_or(result), result)
                }
                Action::Break(label) | Action::Continue(label) => innermost == Some(*label),
                Action::Sync(Sync::Fence) => self.capabilities.fence,
                Action::For { .. } | Action::Scope { .. } | Action::Trap(_) | Action::Print(_) => false,
                Action::Sync(Sync::Warp(_) | Sync::Grid) => false,
                Action::Assign(..)
                | Action::Store(..)
                | Action::Call { .. }
                | Action::If { .. }
                | Action::Loop { .. } => true,
                Action::Return(_) | Action::Sync(Sync::Barrier) => true,
            }
    }
}
