//! What the runtime knows about a storage: whose it is, who is using it, and where it would be on a real device.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::{Rc, Weak};
use std::time::Duration;

use web_time::Instant;

use super::hazard::Uses;
use super::queue::QueueState;
use super::system::System;
use crate::array::{Custodian, MemoryKind, Pending, Residence, Storage};
use crate::device::Transfer;

pub(super) struct Allocation {
    pub system: Weak<System>,
    pub len: usize,
    pub kind: MemoryKind,
    pub owner: RefCell<Option<Rc<QueueState>>>,
    pub uses: RefCell<Uses>,
    /// The last part that was read from a device without fetching the whole.
    pub download: RefCell<Option<Download>>,
    /// The simulator works on host bytes. This is what a device with memory of its own would hold.
    simulated: Cell<Option<SimulatedCopy>>,
}

pub(super) struct Download {
    /// The version of the storage that was read.
    pub version: u64,
    pub bytes: Range<usize>,
    /// Taken by the copy that asked for it.
    pub contents: Option<Storage>,
}

#[derive(Clone, Copy)]
struct SimulatedCopy {
    root: usize,
    queue: u64,
    host_is_current: bool,
}

impl Allocation {
    pub fn of(storage: &Storage) -> Option<&Self> {
        (storage.custodian()?.as_ref() as &dyn Any).downcast_ref()
    }

    pub fn of_or_new<'a>(system: &Rc<System>, storage: &'a Storage) -> Option<&'a Self> {
        storage.custodian_or_init(|| {
            Rc::new(Self {
                system: Rc::downgrade(system),
                len: storage.len(),
                kind: storage.kind(),
                owner: RefCell::default(),
                uses: RefCell::default(),
                download: RefCell::default(),
                simulated: Cell::new(None),
            })
        });
        Self::of(storage)
    }

    /// Draws the transfer that a launch on the simulator would have needed.
    pub fn simulate_use(&self, root: usize, queue: u64, writes: bool) {
        let before = self.simulated.get().filter(|copy| copy.root == root);
        let host_is_current = !writes && before.is_none_or(|copy| copy.host_is_current);
        let copy = SimulatedCopy { root, queue, host_is_current };
        self.simulated.set(Some(copy));
        if before.is_none() {
            self.draw_transfer(copy, true);
        }
    }

    /// The same for an access on the host's side.
    pub fn simulate_host_access(&self, writes: bool) {
        let Some(copy) = self.simulated.get() else { return };
        if !copy.host_is_current {
            self.draw_transfer(copy, false);
        }
        self.simulated.set((!writes).then_some(SimulatedCopy { host_is_current: true, ..copy }));
    }

    pub fn forget_simulated_copy(&self) {
        self.simulated.set(None);
    }

    fn draw_transfer(&self, copy: SimulatedCopy, to_device: bool) {
        if let Some(system) = self.system.upgrade().filter(|_| self.kind != MemoryKind::Device) {
            let transfer =
                Transfer { to_device, bytes: self.len as u64, start: Instant::now(), elapsed: Duration::ZERO };
            system.journal.borrow_mut().moved(copy.root, copy.queue, transfer);
        }
    }
}

impl Custodian for Allocation {
    fn host_access(&self, bytes: Option<Range<usize>>, writes: bool) -> Result<(), Pending> {
        self.simulate_host_access(writes);
        self.check_host_access(bytes, writes)
    }
}

/// Where the program's user should think of the current bytes as being, on the simulator too.
pub(crate) fn residence(storage: &Storage) -> Residence {
    let simulated = Allocation::of(storage).and_then(|allocation| allocation.simulated.get());
    match (storage.kind(), storage.residence(), simulated) {
        (MemoryKind::Device, ..) => Residence::Device,
        (_, Residence::Host | Residence::Nowhere, Some(copy)) if copy.host_is_current => Residence::Both,
        (_, Residence::Host | Residence::Nowhere, Some(_)) => Residence::Device,
        (_, Residence::Nowhere, None) => Residence::Host,
        (_, residence, _) => residence,
    }
}
