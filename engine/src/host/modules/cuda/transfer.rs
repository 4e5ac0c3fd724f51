//! Copies between arrays of any layout, on either side, as commands of a stream.

use super::streams::Stream;
use crate::array::{Array, MemoryKind, Storage};
use crate::front::python::refused_by_cuda;
use crate::host::modules::numpy::ArrayObject;
use crate::host::{Error, Result, Value, Vm};
use crate::runtime::Submission;
use crate::scalar::DType;
use crate::source::{Code, Span};

/// A stream, and the host line that gives it a command.
#[derive(Clone, Copy)]
pub struct Copier<'a> {
    pub stream: &'a Stream,
    pub span: Span,
}

/// An array in the storage that `allocate` makes, in C order or else Fortran's.
pub fn allocate(
    dtype: DType,
    shape: &[usize],
    fortran: bool,
    allocate: impl FnOnce(usize) -> crate::source::Result<Storage>,
) -> Result<Array> {
    if !fortran {
        return Ok(Array::allocate(dtype, shape, allocate)?);
    }
    let turned: Vec<usize> = shape.iter().rev().copied().collect();
    Ok(Array::allocate(dtype, &turned, allocate)?.transpose())
}

/// Numba moves a NumPy array as one run of bytes.
pub fn warn_if_scattered(vm: &mut Vm, value: &Value) {
    let is_scattered =
        |array: &Array| !(array.is_c_contiguous() || array.is_f_contiguous() || array.strides().contains(&0));
    if value.downcast::<ArrayObject>().is_some_and(|object| is_scattered(&object.borrow())) {
        let warning = refused_by_cuda(Code::Value, "to copy a NumPy array that is not contiguous");
        vm.report(warning.help("use `np.ascontiguousarray(a)`, or slice the array once it is on the device"));
    }
}

impl Copier<'_> {
    /// A copy of `source` in a new allocation.
    pub fn duplicate(self, source: &Array, kind: MemoryKind) -> Result<Array> {
        let target = self.allocate(source.dtype(), source.shape(), source.is_column_major(), kind)?;
        self.copy(&target, source)?;
        Ok(target)
    }

    pub fn allocate(self, dtype: DType, shape: &[usize], fortran: bool, kind: MemoryKind) -> Result<Array> {
        allocate(dtype, shape, fortran, |bytes| match kind {
            MemoryKind::Plain => Storage::zeroed(bytes, kind),
            _ => self.stream.queue.allocate(bytes, kind),
        })
    }

    /// Copies between arrays of one dtype and, axes of length 1 aside, one shape.
    pub fn copy(self, target: &Array, source: &Array) -> Result<()> {
        if target.dtype() != source.dtype() {
            return Err(Error::type_error(format!("incompatible dtype: {} vs. {}", target.dtype(), source.dtype()))
                .help("a copy does not convert; use `astype` on the host"));
        }
        let long_axes = |array: &Array| array.shape().iter().copied().filter(|&extent| extent != 1).collect::<Vec<_>>();
        let Some(source) = source.reshape_view(target.shape()).filter(|_| long_axes(source) == long_axes(target))
        else {
            let [target, source] = [target, source].map(|array| crate::array::shape::show_tuple(array.shape()));
            return Err(Error::value_error(format!("incompatible shape: {target} vs. {source}")));
        };
        if target.is_c_contiguous() && source.is_c_contiguous() || target.is_f_contiguous() && source.is_f_contiguous()
        {
            return self.copy_span(target, &source);
        }
        self.assign(target, &self.reachable(&source)?)
    }

    /// `target[...] = source`, for a source on the host.
    pub fn assign(self, target: &Array, source: &Array) -> Result<()> {
        if target.storage().kind() != MemoryKind::Device {
            return Ok(target.assign(source)?);
        }
        // The gaps between the elements of a view must keep their bytes.
        let packed = target.is_c_contiguous() || target.is_f_contiguous();
        let staged = if packed { Self::stage(target)? } else { self.reachable(target)? };
        staged.assign(source)?;
        self.copy_span(target, &staged)
    }

    /// `array` itself if the host may read it, else a copy with the same strides.
    pub fn reachable(self, array: &Array) -> Result<Array> {
        if array.storage().kind() != MemoryKind::Device {
            return Ok(array.clone());
        }
        let staged = Self::stage(array)?;
        self.copy_span(&staged, array)?;
        Ok(staged)
    }

    fn stage(like: &Array) -> Result<Array> {
        let bytes = like.byte_range();
        let (storage, offset) =
            (Storage::zeroed(bytes.len(), MemoryKind::Plain)?, like.offset().saturating_sub(bytes.start));
        Ok(Array::from_parts(storage, like.dtype(), offset, like.shape().to_vec(), like.strides().to_vec())?)
    }

    /// Copies all the bytes from the first element to the last, between arrays of one layout.
    fn copy_span(self, target: &Array, source: &Array) -> Result<()> {
        // As in CUDA, a copy to or from ordinary host memory is finished when its call returns.
        let pageable = [target, source].iter().any(|array| array.storage().kind() == MemoryKind::Plain);
        let submission =
            Submission { span: self.span, after: &[], blocking: pageable || !self.stream.is_asynchronous() };
        let (offset, bytes) = (target.byte_range().start, source.byte_range());
        self.stream.queue.submit_copy(target.storage(), offset, source.storage(), bytes, submission)?;
        Ok(())
    }
}
