//! Where an array lives, and copies to and from there.

use crate::array::{Array, MemoryKind, Residence, Storage};
use crate::host::modules::dpctl::runtime;
use crate::host::modules::numpy::{Order, new_array};
use crate::host::{Error, FromValue, Result, Value, Vm};
use crate::runtime::{Queue, Submission};

#[derive(Clone, PartialEq)]
pub struct Placement {
    pub queue: Queue,
    pub kind: MemoryKind,
}

/// A `usm_type` argument.
impl FromValue for MemoryKind {
    fn from_value(vm: &mut Vm, value: &Value) -> Result<Self> {
        match &*String::from_value(vm, value)? {
            "device" => Ok(Self::Device),
            "shared" => Ok(Self::Shared),
            "host" => Ok(Self::Host),
            other => Err(Error::value_error(format!("usm_type must be 'device', 'shared' or 'host', not '{other}'"))),
        }
    }
}

impl Placement {
    pub fn of(vm: &mut Vm, array: &Array) -> Result<Self> {
        let queue = Queue::owning(array.storage()).map_or_else(|| runtime(vm).map(|all| all.current_queue()), Ok)?;
        Ok(Self { queue, kind: array.storage().kind() })
    }

    /// Where a result of these operands belongs: compute follows data.
    pub fn following(vm: &mut Vm, operands: &[Array]) -> Result<Self> {
        let Some(first) = operands.first() else {
            return Ok(Self { queue: runtime(vm)?.current_queue(), kind: MemoryKind::Device });
        };
        let mut common = Self::of(vm, first)?;
        for operand in operands {
            let Self { queue, kind } = Self::of(vm, operand)?;
            if queue != common.queue {
                return Err(different_queues(vm)?);
            }
            if queue.is_named() {
                common.queue = queue;
            }
            if kind == MemoryKind::Device || common.kind == MemoryKind::Host {
                common.kind = kind;
            }
        }
        Ok(common)
    }

    /// Whether `array` is here already. If so, and the program has named this device, it stays bound to it.
    pub fn claim(&self, vm: &mut Vm, array: &Array) -> Result<bool> {
        let is_here = Self::of(vm, array)? == *self;
        if is_here && self.queue.is_named() {
            self.queue.adopt(array.storage());
        }
        Ok(is_here)
    }

    /// A new array here with the elements of `source`. Those of a fresh `empty` stay unwritten.
    pub fn copy_in(&self, vm: &mut Vm, source: &Array) -> Result<Array> {
        let source = if source.is_column_major() { source.clone() } else { source.packed(source.dtype())? };
        let (order, from) = (Order::Kept.for_array(&source), source.storage());
        let target = new_array(source.dtype(), source.shape(), order, |bytes| self.queue.allocate(bytes, self.kind))?;
        let submission = Submission::blocking(vm.span());
        if source.size() == 0 || from.written().is_none() {
            return Ok(target);
        }
        if from.residence() == Residence::Nowhere {
            self.queue.submit_fill(target.storage(), target.byte_range(), 0, submission)?;
        } else {
            self.queue.submit_copy(target.storage(), 0, from, source.byte_range(), submission)?;
        }
        Ok(target)
    }

    /// A C-ordered copy in plain host memory.
    pub fn copy_out(&self, vm: &mut Vm, source: &Array) -> Result<Array> {
        let bytes = source.byte_range();
        if bytes.is_empty() {
            return Ok(Array::zeros(source.dtype(), source.shape())?);
        }
        let (host, offset) = (Storage::zeroed(bytes.len(), MemoryKind::Plain)?, source.offset() - bytes.start);
        self.queue.submit_copy(&host, 0, source.storage(), bytes, Submission::blocking(vm.span()))?;
        let view = Array::from_parts(host, source.dtype(), offset, source.shape().to_vec(), source.strides().to_vec())?;
        Ok(view.packed(view.dtype())?)
    }
}

fn different_queues(vm: &mut Vm) -> Result<Error> {
    let class = vm.import("dpctl.utils.ExecutionPlacementError")?;
    let message = "Execution placement can not be unambiguously inferred: the arrays live on different queues";
    match vm.call(&class, [message.into()])? {
        Value::Instance(exception) => Ok(Error::Raised(exception).help("move one with `x.to_device(y.device)`")),
        other => Err(Error::expected("an exception", &other)),
    }
}
