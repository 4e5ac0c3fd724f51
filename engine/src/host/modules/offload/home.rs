//! Where generated kernels run, and whose arrays their results are.

use std::rc::Rc;

use crate::array::{Array, MemoryKind};
use crate::device::Argument;
use crate::front::python::FrozenFunction;
use crate::host::modules::cuda::{DeviceArray, Stream};
use crate::host::modules::dpctl::runtime;
use crate::host::modules::numba::kernel::{Described, Geometry, Placement, launch};
use crate::host::modules::numpy::{ArrayObject, Flavour, array_or_scalar};
use crate::host::modules::tensor::{self, usm_object};
use crate::host::{Result, Value, Vm};
use crate::runtime::Queue;
use crate::scalar::DType;

#[derive(Clone)]
pub struct Home {
    pub queue: Queue,
    library: Library,
    /// Whether the program may go on before the kernels have finished.
    is_asynchronous: bool,
}

#[derive(Clone)]
enum Library {
    NumPy,
    Usm(&'static Flavour, MemoryKind),
    Cuda(Rc<Stream>),
}

impl Home {
    /// Compute follows data; NumPy arrays go to the current queue.
    pub fn following(vm: &mut Vm, values: &[Value]) -> Result<Self> {
        let objects: Vec<_> = values.iter().filter_map(usm_object).collect();
        let Some(first) = objects.first() else {
            return Ok(Self { queue: runtime(vm)?.current_queue(), library: Library::NumPy, is_asynchronous: false });
        };
        let arrays: Vec<_> = objects.iter().map(|object| object.array()).collect();
        let tensor::Placement { queue, kind } = tensor::Placement::following(vm, &arrays)?;
        Ok(Self { queue, library: Library::Usm(first.flavour, kind), is_asynchronous: false })
    }

    /// The result stays on the device if any of `values` is there.
    pub fn on_stream(vm: &mut Vm, stream: &Value, values: &[Value]) -> Result<Self> {
        let stream = Stream::given(vm, stream)?;
        let (queue, is_asynchronous) = (stream.queue.clone(), stream.is_asynchronous());
        let stays = values.iter().any(|value| value.downcast::<DeviceArray>().is_some());
        Ok(Self { queue, library: if stays { Library::Cuda(stream) } else { Library::NumPy }, is_asynchronous })
    }

    /// The same queue, for a result that the host reads at once.
    pub fn on_host(&self) -> Self {
        Self { queue: self.queue.clone(), library: Library::NumPy, is_asynchronous: false }
    }

    pub fn launch(&self, vm: &mut Vm, kernel: &FrozenFunction, arguments: Described, geometry: Geometry) -> Result<()> {
        // A lesson asks for the learner's own kernel, and this one is ndlab's.
        let arrays = arguments.values.iter().filter_map(Argument::as_array);
        arrays.filter_map(|array| array.storage().seal()).try_for_each(|seal| seal.admit_host())?;
        let placement = Placement { queue: &self.queue, after: self.is_asynchronous.then_some(&[]) };
        launch(vm, kernel, arguments, geometry, placement).map(drop)
    }

    pub fn allocate(&self, dtype: DType, shape: &[usize]) -> Result<Array> {
        match self.library {
            Library::NumPy => Ok(Array::zeros(dtype, shape)?),
            Library::Usm(_, kind) => Ok(Array::allocate(dtype, shape, |bytes| self.queue.allocate(bytes, kind))?),
            Library::Cuda(_) => self.scratch(dtype, shape),
        }
    }

    /// An array that only kernels see.
    pub fn scratch(&self, dtype: DType, shape: &[usize]) -> Result<Array> {
        Ok(Array::allocate(dtype, shape, |bytes| self.queue.allocate(bytes, MemoryKind::Device))?)
    }

    pub fn value(&self, array: Array) -> Result<Value> {
        match &self.library {
            Library::NumPy => array_or_scalar(array),
            Library::Usm(flavour, _) => Ok(ArrayObject::value(array, flavour)),
            Library::Cuda(stream) => Ok(Value::object(DeviceArray::new(array, stream.clone()))),
        }
    }
}
