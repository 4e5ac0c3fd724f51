//! Typed arrays in unified shared memory, and the commands that move their elements.

use std::marker::PhantomData;

use super::{Event, Interrupt, Queue, Submission};
use crate::array::{self, Array, MemoryKind, Storage};
use crate::scalar::DType;
use crate::source::{Code, Diagnostic, Result, Span};

/// Where an allocation lives. Whatever the kind, its bytes move only when the other side needs them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum UsmKind {
    /// Host memory that kernels can reach.
    Host,
    /// Memory that moves to whichever side uses it.
    Shared,
    /// Memory for one device's kernels, and for explicit copies.
    Device,
}

/// A Rust type that an array can hold: an integer of 8 to 64 bits, `f32` or `f64`.
pub trait Element: sealed::Plain {
    const DTYPE: DType;
}

mod sealed {
    pub trait Plain: bytemuck::Pod {}
}

macro_rules! elements {
    ($($rust:ty => $dtype:ident),*) => {$(
        impl sealed::Plain for $rust {}
        impl Element for $rust {
            const DTYPE: DType = DType::$dtype;
        }
    )*};
}
elements!(i8 => Int8, i16 => Int16, i32 => Int32, i64 => Int64, f32 => Float32);
elements!(u8 => UInt8, u16 => UInt16, u32 => UInt32, u64 => UInt64, f64 => Float64);

/// An array in unified shared memory, in C order. Clones share the elements.
///
/// ```
/// use ndlab::runtime::{Queue, Runtime, Usm, UsmKind};
///
/// # pollster::block_on(async {
/// let queue = Queue::new(&Runtime::simulator().default_device());
/// let source = Usm::from_slice(&queue, UsmKind::Host, &[1_u16, 2, 3]).await?;
/// let target = Usm::<u16>::new(&queue, UsmKind::Device, &[3])?;
/// let filled = queue.memset(&target, 0xFF, &[]).await?;
/// assert_eq!(target.to_vec().await?, [0xFFFF; 3]);
/// queue.copy(&target, &source, &[filled]).await?;
/// assert_eq!(target.to_vec().await?, [1, 2, 3]);
/// # Ok::<(), ndlab::Diagnostic>(()) }).unwrap();
/// ```
#[derive(Clone, Debug)]
pub struct Usm<T> {
    pub(crate) array: Array,
    kind: UsmKind,
    queue: Queue,
    element: PhantomData<T>,
}

impl<T: Element> Usm<T> {
    /// An array that nothing has written yet. It reads as zeros, but the simulator reports a kernel that relies on that.
    pub fn new(queue: &Queue, kind: UsmKind, shape: &[usize]) -> Result<Self> {
        let memory = match kind {
            UsmKind::Host => MemoryKind::Host,
            UsmKind::Shared => MemoryKind::Shared,
            UsmKind::Device => MemoryKind::Device,
        };
        let array = Array::allocate(T::DTYPE, shape, |bytes| queue.allocate(bytes, memory)).map_err(refusal)?;
        Ok(Self { array, kind, queue: queue.clone(), element: PhantomData })
    }

    /// An array of one axis that holds a copy of `elements`.
    pub async fn from_slice(queue: &Queue, kind: UsmKind, elements: &[T]) -> Result<Self> {
        let usm = Self::new(queue, kind, &[elements.len()])?;
        usm.write(elements).await?;
        Ok(usm)
    }

    /// The same elements under another shape of the same size.
    pub fn reshape(&self, shape: &[usize]) -> Result<Self> {
        let size = shape.iter().try_fold(1, |size: usize, &extent| size.checked_mul(extent));
        check_sizes(size.unwrap_or(usize::MAX), self.array.size())?;
        Ok(Self { array: self.array.reshape(shape).map_err(refusal)?, ..self.clone() })
    }

    pub fn shape(&self) -> &[usize] {
        self.array.shape()
    }

    pub fn kind(&self) -> UsmKind {
        self.kind
    }

    /// The queue that it was allocated on.
    pub fn queue(&self) -> &Queue {
        &self.queue
    }

    /// Replaces every element, after the earlier commands of its queue.
    pub async fn write(&self, elements: &[T]) -> Result<()> {
        check_sizes(self.array.size(), elements.len())?;
        let staged = Storage::from_bytes(bytemuck::cast_slice(elements), MemoryKind::Plain)?;
        self.queue.copy_all(self.array.storage(), &staged, Submission::blocking(Span::NONE)).await.map(drop)
    }

    /// A copy of the elements, after the earlier commands of its queue. The error may be a fault of one of those.
    pub async fn to_vec(&self) -> Result<Vec<T>> {
        let staged = Storage::zeroed(self.array.nbytes(), MemoryKind::Plain)?;
        self.queue.copy_all(&staged, self.array.storage(), Submission::blocking(Span::NONE)).await?;
        array::Pending::retry(|| staged.peek().map(|bytes| bytemuck::pod_collect_to_vec(&bytes))).await
    }
}

impl Queue {
    /// Starts to set every byte of `target`, once the events have finished.
    pub async fn memset<T: Element>(&self, target: &Usm<T>, byte: u8, after: &[Event]) -> Result<Event> {
        let (storage, submission) = (target.array.storage(), Submission::asynchronous(Span::NONE, after));
        Interrupt::retry(|| self.submit_fill(storage, 0..storage.len(), byte, submission)).await
    }

    /// Starts to copy between two arrays of one size, once the events have finished.
    pub async fn copy<T: Element>(&self, target: &Usm<T>, source: &Usm<T>, after: &[Event]) -> Result<Event> {
        check_sizes(target.array.size(), source.array.size())?;
        let submission = Submission::asynchronous(Span::NONE, after);
        self.copy_all(target.array.storage(), source.array.storage(), submission).await
    }

    async fn copy_all(&self, target: &Storage, source: &Storage, submission: Submission<'_>) -> Result<Event> {
        Interrupt::retry(|| self.submit_copy(target, 0, source, 0..source.len(), submission)).await
    }
}

fn check_sizes(room: usize, given: usize) -> Result<()> {
    if room == given {
        return Ok(());
    }
    Err(Diagnostic::error(Code::Value, Span::NONE, format!("{given} elements cannot fill an array of {room}")))
}

fn refusal(error: array::Error) -> Diagnostic {
    error.into_diagnostic().unwrap_or_else(|_| Diagnostic::internal("laying out an array waited for a device"))
}
