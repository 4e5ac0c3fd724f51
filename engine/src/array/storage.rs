//! One allocation of bytes, current on the host, on a device or on both, and moved only when it must be.
//!
//! NumPy arrays and USM share this type, because `np.ndarray(buffer=usm)` aliases them. It knows devices only as a
//! [`Replica`], and queues only as a [`Custodian`].

use std::any::Any;
use std::cell::{Cell, OnceCell, Ref, RefCell, RefMut};
use std::fmt;
use std::ops::Range;
use std::rc::{Rc, Weak};

use super::byte_set::ByteSet;
use super::host_bytes::HostBytes;
use super::pending::{LocalFuture, Pending};
use super::seal::Seal;
use crate::source::{self, Code, Diagnostic, Span, limits};

/// Who may touch an allocation, as the program sees it. Where the bytes are now is its [`Residence`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, serde::Serialize, serde::Deserialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum MemoryKind {
    /// Ordinary host memory, such as a NumPy array's. Not USM.
    Plain,
    /// Host memory that devices can reach: host USM, or CUDA's pinned memory.
    Host,
    /// Migrates between the host and a device.
    Shared,
    /// For kernels and explicit copies only.
    Device,
}

/// Where the current bytes of an allocation are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Residence {
    /// Untouched: all zeros on every side.
    Nowhere,
    Host,
    Device,
    Both,
}

/// Receives downloaded bytes piece by piece, each with its offset from the start of the requested range.
pub type Sink = Box<dyn FnMut(usize, &[u8])>;

/// A device's copy of an allocation.
pub trait Replica: Any {
    /// Reads `bytes` as all the work submitted so far leaves them.
    fn download(self: Rc<Self>, bytes: Range<usize>, sink: Sink) -> LocalFuture<source::Result<()>>;
}

/// The runtime's record of an allocation: it hears of each access by host code, and may interrupt it.
pub trait Custodian: Any {
    /// `bytes` is `None` when the caller did not say which part it touches.
    fn host_access(&self, bytes: Option<Range<usize>>, writes: bool) -> Result<(), Pending>;
}

/// A shared handle to an allocation. Its host bytes are aligned to 8.
#[derive(Clone)]
pub struct Storage(Rc<Allocation>);

/// A handle that does not keep the allocation alive.
#[derive(Clone)]
pub struct WeakStorage(Weak<Allocation>);

struct Allocation {
    id: u64,
    len: usize,
    kind: MemoryKind,
    version: Cell<u64>,
    residence: Cell<Residence>,
    host: RefCell<HostBytes>,
    replica: RefCell<Option<Rc<dyn Replica>>>,
    /// What the replica lacks while only the host is current.
    stale: Cell<(usize, usize)>,
    written: RefCell<ByteSet>,
    custodian: OnceCell<Rc<dyn Custodian>>,
    seal: OnceCell<Seal>,
    awaits_overwrite: Cell<bool>,
}

thread_local! {
    static NEXT_ID: Cell<u64> = const { Cell::new(1) };
}

impl Storage {
    /// `len` bytes of zeros. Device memory is taken at the first use, on the side that uses it.
    pub fn zeroed(len: usize, kind: MemoryKind) -> source::Result<Self> {
        if len as u64 > limits::ARRAY_BYTES {
            let (wanted, limit) = (describe_bytes(len as u64), describe_bytes(limits::ARRAY_BYTES));
            let message = format!("an array of {wanted} is larger than the limit of {limit}");
            return Err(
                Diagnostic::error(Code::Limit, Span::NONE, message).help("use fewer elements or a narrower dtype")
            );
        }
        let storage = Self(Rc::new(Allocation {
            id: NEXT_ID.replace(NEXT_ID.get() + 1),
            len,
            kind,
            version: Cell::new(0),
            residence: Cell::new(Residence::Nowhere),
            host: RefCell::default(),
            replica: RefCell::new(None),
            stale: Cell::new((0, 0)),
            written: RefCell::new(ByteSet::all(len)),
            custodian: OnceCell::new(),
            seal: OnceCell::new(),
            awaits_overwrite: Cell::new(false),
        }));
        // A failure belongs to the line that makes the array, not to the first one that uses it.
        if kind != MemoryKind::Device {
            storage.reserve_host()?;
        }
        Ok(storage)
    }

    /// Like [`Storage::zeroed`], but the checker reports a kernel that reads a byte before anything has written it.
    pub fn uninitialized(len: usize, kind: MemoryKind) -> source::Result<Self> {
        let storage = Self::zeroed(len, kind)?;
        storage.0.written.replace(ByteSet::none(len));
        Ok(storage)
    }

    pub fn from_bytes(bytes: &[u8], kind: MemoryKind) -> source::Result<Self> {
        let storage = Self::zeroed(bytes.len(), kind)?;
        storage.reserve_host()?;
        storage.0.host.borrow_mut().bytes_mut(bytes.len()).copy_from_slice(bytes);
        storage.0.residence.set(Residence::Host);
        Ok(storage)
    }

    /// Unique among all the allocations of this thread, dead or alive.
    pub fn id(&self) -> u64 {
        self.0.id
    }

    pub fn len(&self) -> usize {
        self.0.len
    }

    pub fn is_empty(&self) -> bool {
        self.0.len == 0
    }

    pub fn kind(&self) -> MemoryKind {
        self.0.kind
    }

    pub fn residence(&self) -> Residence {
        self.0.residence.get()
    }

    /// Rises whenever the bytes may have changed, on either side.
    pub fn version(&self) -> u64 {
        self.0.version.get()
    }

    pub fn same_allocation(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    pub fn downgrade(&self) -> WeakStorage {
        WeakStorage(Rc::downgrade(&self.0))
    }

    /// Host code reads some of the bytes. Prefer [`Storage::read_within`] where the part is known.
    pub fn read(&self) -> Result<Ref<'_, [u8]>, Pending> {
        self.announce(None, false)?;
        self.peek()
    }

    /// Host code writes some of the bytes. No other borrow of this allocation may be alive.
    pub fn write(&self) -> Result<RefMut<'_, [u8]>, Pending> {
        self.announce(None, true)?;
        self.overwrite(0..self.len())
    }

    /// Borrows *all* the bytes, promising to read only `touched`.
    pub fn read_within(&self, touched: Range<usize>) -> Result<Ref<'_, [u8]>, Pending> {
        self.announce(Some(touched), false)?;
        self.peek()
    }

    /// Borrows *all* the bytes, promising to write only `touched`: a device then needs only that part again.
    pub fn write_within(&self, touched: Range<usize>) -> Result<RefMut<'_, [u8]>, Pending> {
        self.announce(Some(touched.clone()), true)?;
        self.overwrite(touched)
    }

    /// Makes the host bytes current, so that no borrow has to wait for a device.
    pub fn fetch(&self) -> Result<(), Pending> {
        match self.residence() {
            Residence::Host | Residence::Both => Ok(()),
            Residence::Nowhere => {
                self.reserve_host().map_err(Pending::failed)?;
                self.0.residence.set(Residence::Host);
                Ok(())
            }
            Residence::Device => {
                let storage = self.clone();
                Err(Pending::new(move || storage.clone().download()))
            }
        }
    }

    /// Reads on behalf of an executor or an inspector: not an access by the program's host code.
    pub fn peek(&self) -> Result<Ref<'_, [u8]>, Pending> {
        self.fetch()?;
        let host = self.0.host.try_borrow().map_err(|_| already_borrowed())?;
        Ok(Ref::map(host, |host| host.bytes(self.len())))
    }

    /// Lends the bytes to an executor, which records what it writes in [`Storage::written`].
    pub fn lend(&self) -> Result<RefMut<'_, [u8]>, Pending> {
        self.borrow_for_change(0..self.len())
    }

    /// Like [`Storage::write_within`], on behalf of a command and not of host code.
    pub fn overwrite(&self, touched: Range<usize>) -> Result<RefMut<'_, [u8]>, Pending> {
        let bytes = self.borrow_for_change(touched.clone())?;
        self.written().insert(touched);
        Ok(bytes)
    }

    /// The bytes that anything has written so far. Let go of it before calling any other method.
    pub fn written(&self) -> RefMut<'_, ByteSet> {
        self.0.written.borrow_mut()
    }

    fn announce(&self, touched: Option<Range<usize>>, writes: bool) -> Result<(), Pending> {
        self.0.seal.get().map_or(Ok(()), Seal::admit_host)?;
        self.0.custodian.get().map_or(Ok(()), |custodian| custodian.host_access(touched, writes))
    }

    fn borrow_for_change(&self, touched: Range<usize>) -> Result<RefMut<'_, [u8]>, Pending> {
        self.fetch()?;
        let host = self.0.host.try_borrow_mut().map_err(|_| already_borrowed())?;
        let (start, end) = match self.0.residence.replace(Residence::Host) {
            Residence::Both => (touched.start, touched.end),
            Residence::Nowhere | Residence::Host | Residence::Device => self.0.stale.get(),
        };
        self.0.stale.set((start.min(touched.start), end.max(touched.end).min(self.len())));
        self.0.version.set(self.version() + 1);
        Ok(RefMut::map(host, |host| host.bytes_mut(self.len())))
    }

    fn reserve_host(&self) -> source::Result<()> {
        if self.0.host.try_borrow().is_ok_and(|host| host.is_empty()) && !self.is_empty() {
            self.0.host.replace(HostBytes::zeroed(self.len())?);
        }
        Ok(())
    }

    async fn download(self) -> source::Result<()> {
        let Some(replica) = self.replica().filter(|_| self.residence() == Residence::Device) else { return Ok(()) };
        self.reserve_host()?;
        let version = self.version();
        replica.download(0..self.len(), self.sink()).await?;
        if self.version() == version {
            self.0.residence.set(Residence::Both);
        }
        Ok(())
    }

    fn sink(&self) -> Sink {
        let target = self.clone();
        Box::new(move |offset: usize, piece: &[u8]| {
            if let Ok(mut host) = target.0.host.try_borrow_mut()
                && let Some(place) = host.bytes_mut(target.len()).get_mut(offset..offset + piece.len())
            {
                place.copy_from_slice(piece);
            }
        })
    }
}

/// The side that executors with memory of their own, and the runtime, see.
impl Storage {
    pub fn replica(&self) -> Option<Rc<dyn Replica>> {
        self.0.replica.borrow().clone()
    }

    /// Promises that the first kernel to use this writes every byte, so that a device need not clear it first.
    pub fn promise_overwrite(&self) {
        self.0.awaits_overwrite.set(true);
    }

    /// Whether a new replica must start as zeros.
    pub fn needs_clearing(&self) -> bool {
        self.residence() == Residence::Nowhere && !self.0.awaits_overwrite.get()
    }

    /// Adopts a zero-filled replica in place of any other. The residence must not be [`Residence::Device`].
    pub fn set_replica(&self, replica: Rc<dyn Replica>) {
        self.0.replica.replace(Some(replica));
        self.0.stale.set((0, self.len()));
        if self.residence() == Residence::Both {
            self.0.residence.set(Residence::Host);
        }
    }

    /// The bytes that the replica must be sent before it is current.
    pub fn stale_on_device(&self) -> Option<Range<usize>> {
        let (start, end) = self.0.stale.get();
        (self.residence() == Residence::Host).then_some(start..end.max(start))
    }

    /// The replica now equals the host bytes.
    pub fn mark_uploaded(&self) {
        self.0.residence.set(Residence::Both);
    }

    /// The replica has been, or is about to be, changed within `bytes`, and is now the only current copy.
    pub fn mark_changed_on_device(&self, bytes: Range<usize>) {
        self.0.version.set(self.version() + 1);
        self.written().insert(bytes);
        if self.0.residence.replace(Residence::Device) != Residence::Device
            && self.kind() == MemoryKind::Device
            && let Ok(mut host) = self.0.host.try_borrow_mut()
        {
            *host = HostBytes::default();
        }
    }

    /// Declares that the host is about to replace every byte, so that a device's copy need not be fetched.
    pub fn discard_device_contents(&self) -> source::Result<()> {
        self.reserve_host()?;
        self.0.stale.set((0, self.len()));
        self.0.residence.set(Residence::Host);
        Ok(())
    }

    /// A new storage that holds `bytes` of a replica.
    pub async fn download_part(replica: Rc<dyn Replica>, bytes: Range<usize>) -> source::Result<Self> {
        let part = Self::zeroed(bytes.len(), MemoryKind::Plain)?;
        replica.download(bytes, part.sink()).await?;
        part.0.residence.set(Residence::Host);
        Ok(part)
    }

    /// Replaces every byte by those of `donor` without copying them, if the two are of one length and not borrowed.
    /// The donor must be current on the host, and must not be used again.
    pub fn take_contents(&self, donor: &Self) -> bool {
        let (Ok(mut own), Ok(mut theirs)) = (self.0.host.try_borrow_mut(), donor.0.host.try_borrow_mut()) else {
            return false;
        };
        if self.len() != donor.len() {
            return false;
        }
        std::mem::swap(&mut *own, &mut *theirs);
        self.0.stale.set((0, self.len()));
        self.0.residence.set(Residence::Host);
        self.0.version.set(self.version() + 1);
        self.written().insert_all();
        true
    }

    /// A copy on the host, in which the same bytes count as never written.
    pub fn duplicate(&self) -> Result<Self, Pending> {
        let copy = Self::from_bytes(&self.peek()?, self.kind()).map_err(Pending::failed)?;
        copy.written().clone_from(&self.written());
        Ok(copy)
    }

    pub fn seal(&self) -> Option<Seal> {
        self.0.seal.get().cloned()
    }

    /// A storage keeps its first seal.
    pub fn set_seal(&self, seal: Seal) {
        self.0.seal.get_or_init(|| seal);
    }

    pub fn custodian(&self) -> Option<&Rc<dyn Custodian>> {
        self.0.custodian.get()
    }

    pub fn custodian_or_init(&self, make: impl FnOnce() -> Rc<dyn Custodian>) -> &Rc<dyn Custodian> {
        self.0.custodian.get_or_init(make)
    }
}

impl WeakStorage {
    pub fn upgrade(&self) -> Option<Storage> {
        self.0.upgrade().map(Storage)
    }
}

impl fmt::Debug for Storage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Storage#{}({} {} bytes, {:?})", self.id(), self.len(), self.kind(), self.residence())
    }
}

fn already_borrowed() -> Pending {
    let message = "this operation reads and writes one array in a way that ndlab does not support";
    Pending::failed(Diagnostic::error(Code::Unsupported, Span::NONE, message).help("copy the input array first"))
}

/// A size for people to read, such as `1.5 MiB`.
pub fn describe_bytes(bytes: u64) -> String {
    let units = [("GiB", 1u64 << 30), ("MiB", 1 << 20), ("KiB", 1 << 10)];
    match units.into_iter().find(|&(_, size)| bytes >= size) {
        Some((unit, size)) if bytes.is_multiple_of(size) => format!("{} {unit}", bytes / size),
        Some((unit, size)) => format!("{:.1} {unit}", bytes as f64 / size as f64),
        None if bytes == 1 => "1 byte".to_owned(),
        None => format!("{bytes} bytes"),
    }
}
