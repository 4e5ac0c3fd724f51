//! The arrays that a kernel declares: local, private and constant.

use std::hash::Hash;
use std::rc::Rc;

use super::arguments::Arguments;
use super::conversion::dtype_named;
use super::{Lowering, error, type_error};
use crate::front::python::dialect::Allocation;
use crate::front::python::value::{Dimension, Value, View};
use crate::front::python::{ConstantArray, Fact};
use crate::ir::{self, Dialect, Memory, MemoryId, Space};
use crate::scalar::{BinaryOp, DType};
use crate::source::{Code, Diagnostic, Result, limits};

/// CUDA gives a block more only on a request that Numba does not make.
const CUDA_SHARED_BYTES: u64 = 48 << 10;

impl Lowering<'_> {
    pub(super) fn allocate(&mut self, what: Allocation, name: &str, arguments: Arguments) -> Result<Value> {
        if what == Allocation::Constant {
            let [array] = arguments.bind(name, ["array"], 1)?;
            let is_constant = |&memory: &MemoryId| matches!(self.inference.memories[memory].space, Space::Constant(_));
            if !self.array(&array)?.memories.iter().all(is_constant) {
                return Err(type_error(format!("`{name}` needs an array that is known when the kernel is compiled"))
                    .help("give it a NumPy array from the code around the kernel, not an argument"));
            }
            return Ok(array);
        }
        let is_cuda = what == Allocation::Shared || self.dialect == Dialect::Cuda;
        let third = if is_cuda { "alignment" } else { "fill_zeros" };
        let [shape, dtype, third] = arguments.bind(name, ["shape", "dtype", third], 2)?;
        let fill_zeros = if is_cuda { Value::NONE } else { third };
        let dtype = dtype_named(&dtype)?;
        let extents = shape.items().iter().map(|extent| self.declared_extent(extent)).collect::<Result<Vec<_>>>()?;
        if shape.items().iter().any(|extent| self.constant_integer(extent).is_none()) {
            self.beyond_cuda(
                Code::Type,
                "an array whose size is not a constant",
                "size it by a global, such as `TPB = 16`",
            );
        }
        if what == Allocation::Shared && extents == [0] {
            return Ok(self.dynamic_shared_array(dtype)?.into());
        }
        if let Some(extent) = extents.iter().find(|&&extent| extent < 1) {
            return Err(error(Code::Value, format!("an array cannot have an axis of length {extent}"))
                .help("each extent must be at least 1"));
        }
        let extents: Vec<usize> = extents.into_iter().map(|extent| extent.try_into().unwrap_or(usize::MAX)).collect();
        // As in CUDA, every call of a function sees the same local array, but has its own private one.
        let (space, instance) =
            if what == Allocation::Private { (Space::Private, self.frame.instance) } else { (Space::Local, 0) };
        let owner = (self.call, instance, dtype, extents.clone());
        let view = self.declare_array(owner, "".into(), dtype, &extents, space)?;
        if what == Allocation::Shared {
            self.check_shared_total();
        }
        let fills = self.truth(&fill_zeros)?;
        let zero = self.python_number(0i64);
        let mut fill = |this: &mut Self| this.fill(&view, &zero).map(|()| Value::NONE);
        self.choose(fills, "these", &mut fill, &mut |_| Ok(Value::NONE))?;
        Ok(view.into())
    }

    fn check_shared_total(&mut self) {
        let memories = self.memories.iter().map(|&memory| &self.inference.memories[memory]);
        let bytes: u64 = memories.filter(|memory| memory.space == Space::Local).map(Memory::bytes).sum();
        if bytes > CUDA_SHARED_BYTES {
            let what = format!("{bytes} bytes of shared memory in a block");
            self.beyond_cuda(Code::Launch, &what, &format!("keep it to {CUDA_SHARED_BYTES}, with smaller tiles"));
        }
    }

    /// Every `cuda.shared.array(0, ...)` is a view of the same bytes.
    fn dynamic_shared_array(&mut self, dtype: DType) -> Result<View> {
        let bytes = self.fact(Fact::DynamicSharedBytes, 1024).unwrap_or(0).clamp(0, i32::MAX.into()) as usize;
        let memory = match self.dynamic_shared {
            Some(memory) => memory,
            None => {
                let extent = bytes.div_ceil(dtype.size()).max(1);
                self.declare_array("dynamic", "".into(), dtype, &[extent], Space::Local)?.memories[0]
            }
        };
        self.dynamic_shared = Some(memory);
        self.check_shared_total();
        if bytes == 0 {
            let message = "this array takes the launch's dynamic shared memory, and the launch gives none";
            let warning = Diagnostic::warning(Code::Launch, self.builder.span, message);
            self.diagnostics.push(warning.help("give its size in bytes: `kernel[blocks, threads, 0, nbytes](...)`"));
        }
        Ok(self.packed_view(memory, "".into(), dtype, &[bytes / dtype.size()]))
    }

    pub(super) fn constant_array(&mut self, name: &Rc<str>, array: &ConstantArray) -> Result<View> {
        self.inference.steps += array.bytes.len() / 4096;
        let space = Space::Constant(array.bytes.clone());
        self.declare_array(array, name.clone(), array.dtype, &array.shape, space)
    }

    pub(super) fn declare_array(
        &mut self,
        owner: impl Hash,
        name: Rc<str>,
        dtype: DType,
        extents: &[usize],
        space: Space,
    ) -> Result<View> {
        let cells = extents.iter().fold(2u64, |cells, &extent| cells.saturating_mul(extent.max(1) as u64));
        if cells > limits::KERNEL_EXTENT || extents.len() > limits::ARRAY_AXES {
            return Err(error(Code::Limit, "this array is far too large to be declared in a kernel")
                .help("make it in the host code, and pass it as an argument"));
        }
        let shape = extents.iter().map(|&extent| extent as u32).collect();
        let memory =
            self.declare_memory(owner, Memory { name: name.clone(), span: self.builder.span, dtype, shape, space });
        Ok(self.packed_view(memory, name, dtype, extents))
    }

    pub(super) fn declare_memory(&mut self, owner: impl Hash, memory: Memory) -> MemoryId {
        let memory = self.inference.memory(owner, memory);
        if !self.memories.contains(&memory) {
            self.memories.push(memory);
        }
        memory
    }

    fn packed_view(&mut self, memory: MemoryId, name: Rc<str>, dtype: DType, extents: &[usize]) -> View {
        let extents: Vec<_> = extents.iter().map(|&extent| self.builder.constant(extent as i32)).collect();
        let innermost = self.builder.constant(1 + i32::from(dtype.is_complex()));
        let dimensions = self.packed_axes(&extents, innermost);
        self.view_of(memory, name, dtype, dimensions)
    }

    /// Axes in C order, whose last has the stride `innermost`.
    pub(super) fn packed_axes(&mut self, extents: &[ir::Value], innermost: ir::Value) -> Vec<Dimension> {
        let mut stride = innermost;
        let mut axes = Vec::new();
        for &extent in extents.iter().rev() {
            axes.insert(0, Dimension { extent, stride, index: None });
            stride = self.builder.binary(BinaryOp::Mul, stride, extent);
        }
        axes
    }

    pub(super) fn view_of(
        &mut self,
        memory: MemoryId,
        name: Rc<str>,
        dtype: DType,
        dimensions: Vec<Dimension>,
    ) -> View {
        let (selector, base) = (self.builder.constant(memory.index() as i32), self.builder.constant(0i32));
        View { name, dtype, holds_states: false, memories: vec![memory], selector, base, dimensions }
    }
}
