//! The built-in functions of OpenCL C and CUDA. Those that C can express are in `prelude/library.cl`.

mod atomic;
mod library;
mod math;
mod printf;
mod vector;
mod work_item;

use super::Lowerer;
use super::operand::Operand;
use crate::front::c::ast::Expr;
use crate::front::c::types::{AddressSpace, Type};
use crate::ir::Value;
use crate::scalar::DType;
use crate::source::Result;

/// How a name starts, what is not supported, and the way forward.
const MISSING: [(&[&str], &str, &str); 4] = [
    (
        &["read_image", "write_image", "get_image_", "tex1D", "tex2D", "tex3D"],
        "images are",
        "pass the pixels as a `global` pointer, and index it by row and column",
    ),
    (&["malloc", "calloc", "free"], "allocation in a kernel is", "declare an array of a fixed size, or pass one in"),
    (
        &["sub_group_", "get_sub_group_"],
        "sub-groups are",
        "use local memory and a barrier, or the `work_group_` functions",
    ),
    (&["enqueue_kernel", "get_default_queue"], "launching from a kernel is", "launch each kernel from the host"),
];

impl<'a> Lowerer<'a> {
    /// `None` if there is no such function.
    pub(super) fn built_in(&mut self, site: &Expr, name: &str, arguments: &[Operand]) -> Result<Option<Operand>> {
        match name {
            "printf" => return self.printf(arguments).map(Some),
            "__assert" => return self.assertion(arguments).map(Some),
            "async_work_group_strided_copy" => return self.strided_copy(site, name, arguments).map(Some),
            _ => {}
        }
        for family in [Self::work_item, Self::collective, Self::atomic, Self::on_vectors] {
            if let Some(result) = family(self, name, arguments)? {
                return Ok(Some(result));
            }
        }
        if let Some((_, what, help)) =
            MISSING.iter().find(|(starts, ..)| starts.iter().any(|start| name.starts_with(start)))
        {
            return Err(self.unsupported(format!("{what} not supported"), help));
        }
        self.mathematical(site, name, arguments)
    }

    /// The stride belongs to whichever side is in global memory.
    fn strided_copy(&mut self, site: &Expr, name: &str, arguments: &[Operand]) -> Result<Operand> {
        let [to, from, count, stride, _event] = self.exactly(name, arguments)?.clone();
        let scatters = matches!(&to.ty, Type::Pointer(target) if target.space == Some(AddressSpace::Global));
        let [to_stride, from_stride] = if scatters { [stride, self.constant(1)] } else { [self.constant(1), stride] };
        self.library_call(site, name, "__strided_copy", &[to, to_stride, from, from_stride, count])
    }

    /// For suggestions.
    pub(super) fn built_in_names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let library = self.sources.library.functions.iter().map(|function| &*function.name.text);
        let own = "printf barrier __syncthreads mem_fence atomic_add atomic_sub atomic_inc atomic_min atomic_max atomic_xchg \
            atomic_cmpxchg atomicAdd atomicMin atomicMax atomicCAS sqrt rsqrt exp log log2 pow sin cos tan tanh atan2 floor \
            ceil round fabs fmod fmin fmax min max";
        library.chain(own.split(' ')).chain(work_item::QUERIES.iter().map(|(name, ..)| *name))
    }

    fn exactly<'o, const N: usize>(&self, name: &str, arguments: &'o [Operand]) -> Result<&'o [Operand; N]> {
        arguments.try_into().map_err(|_| self.wrong_count(name, N, arguments.len()))
    }

    fn scalar_as(&mut self, operand: &Operand, dtype: DType) -> Result<Value> {
        Ok(self.convert(operand, &Type::Scalar(dtype))?.numbers()[0])
    }
}
