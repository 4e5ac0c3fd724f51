//! Devices, their parts, and their peers.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use strum::IntoEnumIterator;

use super::system::{System, filter_string};
use super::{Aspect, Backend, DeviceType, Limits, Platform};
use crate::device::{DeviceInfo, Executor};
use crate::source::{Code, Diagnostic, Result, Span};

/// Something that runs kernels: a GPU, or one of the simulator's devices.
///
/// Only the simulator's devices can be partitioned, form a composite device, or reach each other's memory.
#[derive(Clone)]
pub struct Device {
    pub(super) system: Rc<System>,
    pub(super) node: Node,
}

/// A device, without the handle to its system.
#[derive(Clone)]
pub(super) struct Node {
    /// The root device whose executor does the work.
    pub root: usize,
    role: Role,
    /// Whether the user asked for this very device. Such a device is never swapped for another.
    pub named: bool,
}

#[derive(Clone)]
enum Role {
    Root,
    Composite,
    Part(Rc<Part>),
}

struct Part {
    id: u64,
    parent: Node,
    compute_units: u32,
}

impl Node {
    /// What equality and hashing go by.
    pub fn identity(&self) -> (usize, bool, Option<u64>) {
        match &self.role {
            Role::Root => (self.root, false, None),
            Role::Composite => (self.root, true, None),
            Role::Part(part) => (self.root, false, Some(part.id)),
        }
    }
}

/// How to divide a device's compute units among sub-devices.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Partition {
    /// As many sub-devices as fit, each with this many units.
    Equally(u32),
    /// One sub-device for each count.
    Counts(Vec<u32>),
    /// Along the device's own structure: into two halves.
    Affinity,
}

impl Device {
    pub(super) fn root(system: &Rc<System>, root: usize, named: bool) -> Self {
        Self { system: Rc::clone(system), node: Node { root, role: Role::Root, named } }
    }

    pub(super) fn of(system: &Rc<System>, node: &Node) -> Self {
        Self { system: Rc::clone(system), node: node.clone() }
    }

    pub(crate) fn info(&self) -> &DeviceInfo {
        self.system.info(self.node.root)
    }

    pub(crate) fn executor(&self) -> &Rc<dyn Executor> {
        &self.system.executors[self.node.root]
    }

    pub fn name(&self) -> &str {
        &self.info().name
    }

    pub fn vendor(&self) -> &str {
        &self.info().vendor
    }

    pub fn driver_version(&self) -> &str {
        &self.info().driver
    }

    pub fn backend(&self) -> Backend {
        self.info().backend
    }

    pub fn device_type(&self) -> DeviceType {
        self.info().device_type
    }

    pub fn platform(&self) -> Platform {
        Platform { system: Rc::clone(&self.system), backend: self.backend() }
    }

    pub fn limits(&self) -> Limits {
        let compute_units = match &self.node.role {
            Role::Root => self.info().limits.compute_units,
            Role::Composite => self.components().iter().map(|component| component.limits().compute_units).sum(),
            Role::Part(part) => part.compute_units,
        };
        Limits { compute_units, ..self.info().limits }
    }

    pub fn has(&self, aspect: Aspect) -> bool {
        let info = self.info();
        match aspect {
            Aspect::Cpu => info.device_type == DeviceType::Cpu,
            Aspect::Gpu => info.device_type == DeviceType::Gpu,
            Aspect::Accelerator => info.device_type == DeviceType::Accelerator,
            Aspect::Fp16
            | Aspect::Fp64
            | Aspect::OnlineCompiler
            | Aspect::UsmDeviceAllocations
            | Aspect::UsmHostAllocations
            | Aspect::UsmSharedAllocations
            | Aspect::UsmSystemAllocations => true,
            Aspect::Custom
            | Aspect::Image
            | Aspect::OnlineLinker
            | Aspect::UsmAtomicHostAllocations
            | Aspect::UsmAtomicSharedAllocations => false,
            Aspect::QueueProfiling => info.is_simulated() || info.native.timestamps,
            Aspect::Atomic64 => info.is_simulated() || info.native.int64_atomics,
            Aspect::HostDebuggable | Aspect::Emulated => info.is_simulated(),
            Aspect::IsComponent => self.composite().is_some(),
            Aspect::IsComposite => matches!(self.node.role, Role::Composite),
        }
    }

    pub fn aspects(&self) -> Vec<Aspect> {
        Aspect::iter().filter(|&aspect| self.has(aspect)).collect()
    }

    /// How much the default selector likes it. The default device has the highest score.
    pub fn score(&self) -> i32 {
        self.system.score(self.node.root)
    }

    /// Its position in [`Runtime::devices`](super::Runtime::devices). Sub-devices and composite devices have none.
    pub fn id(&self) -> Option<usize> {
        matches!(self.node.role, Role::Root).then_some(self.node.root)
    }

    /// The string that selects it, such as `sim:gpu:0`; for a sub-device or composite, the root device that runs it.
    pub fn filter_string(&self) -> String {
        self.partial_filter_string(true, true)
    }

    pub(crate) fn partial_filter_string(&self, backend: bool, device_type: bool) -> String {
        filter_string(&self.system.executors, self.node.root, backend, device_type)
    }

    pub(crate) fn can_be_partitioned(&self) -> bool {
        self.info().is_simulated() && self.limits().compute_units > 1
    }

    /// Divides the device. The sub-devices share its memory.
    pub fn partition(&self, partition: &Partition) -> Result<Vec<Device>> {
        let units = self.limits().compute_units;
        if !self.can_be_partitioned() {
            return Err(refuse(format!("{self} cannot be partitioned"))
                .help("partition one of the simulator's devices, such as `sim:cpu:0`, with at least 2 compute units"));
        }
        let counts = match partition {
            Partition::Equally(each) => vec![*each; units.checked_div(*each).unwrap_or(0) as usize],
            Partition::Counts(counts) => counts.clone(),
            Partition::Affinity => vec![units.div_ceil(2), units / 2],
        };
        let total: u64 = counts.iter().copied().map(u64::from).sum();
        if counts.is_empty() || counts.contains(&0) || total > units.into() {
            return Err(refuse(format!("the {units} compute units of {self} cannot be divided like this"))
                .help(format!("give each sub-device at least 1, and all of them together at most {units}")));
        }
        let part = |compute_units| {
            let part = Part { id: self.system.next_id(), parent: self.node.clone(), compute_units };
            Self::of(&self.system, &Node { root: self.node.root, role: Role::Part(Rc::new(part)), named: true })
        };
        Ok(counts.into_iter().map(part).collect())
    }

    /// The device that this one was partitioned from.
    pub fn parent(&self) -> Option<Device> {
        match &self.node.role {
            Role::Part(part) => Some(Self::of(&self.system, &part.parent)),
            Role::Root | Role::Composite => None,
        }
    }

    pub(crate) fn unpartitioned(&self) -> Device {
        std::iter::successors(Some(self.clone()), Device::parent).last().unwrap_or_else(|| self.clone())
    }

    /// The composite device that this one is a component of.
    pub fn composite(&self) -> Option<Device> {
        let gpus = self.simulated_gpus();
        let first = gpus.first().filter(|_| gpus.len() > 1 && gpus.contains(self))?;
        Some(Self::of(&self.system, &Node { root: first.node.root, role: Role::Composite, named: true }))
    }

    /// The root devices that a composite device is made of. Any other device has none.
    pub fn components(&self) -> Vec<Device> {
        if self.has(Aspect::IsComposite) { self.simulated_gpus() } else { Vec::new() }
    }

    fn simulated_gpus(&self) -> Vec<Device> {
        let mut devices = self.platform().devices();
        devices.retain(|device| device.info().is_simulated() && device.device_type() == DeviceType::Gpu);
        devices
    }

    /// Whether this device's kernels could be allowed to use the device memory of `peer`.
    pub fn can_access_peer(&self, peer: &Device) -> bool {
        let (own, other) = (self.unpartitioned(), peer.unpartitioned());
        own != other && own.composite().is_some() && own.composite() == other.composite()
    }

    /// Lets this device's kernels use the device memory of `peer`. It is not mutual.
    pub fn enable_peer_access(&self, peer: &Device) -> Result<()> {
        let pair = self.peer_pair(peer)?;
        let mut peers = self.system.peers.borrow_mut();
        if peers.contains(&pair) {
            return Err(refuse(format!("{self} already has peer access to {peer}")));
        }
        peers.push(pair);
        Ok(())
    }

    pub fn disable_peer_access(&self, peer: &Device) -> Result<()> {
        let pair = self.peer_pair(peer)?;
        let mut peers = self.system.peers.borrow_mut();
        let position = peers.iter().position(|&enabled| enabled == pair);
        peers.swap_remove(position.ok_or_else(|| refuse(format!("{self} has no peer access to {peer}")))?);
        Ok(())
    }

    fn peer_pair(&self, peer: &Device) -> Result<(usize, usize)> {
        if !self.can_access_peer(peer) {
            return Err(refuse(format!("{self} and {peer} cannot be peers"))
                .help("peer access works between the simulator's GPUs, such as `sim:gpu:0` and `sim:gpu:1`"));
        }
        Ok((self.node.root, peer.node.root))
    }

    /// Whether a kernel here may use device memory that was allocated on `owner`.
    pub(super) fn reaches(&self, owner: &Device) -> bool {
        let pair = (self.node.root, owner.node.root);
        let spans = |whole: &Device, part: &Device| whole.unpartitioned().components().contains(&part.unpartitioned());
        pair.0 == pair.1 || self.system.peers.borrow().contains(&pair) || spans(self, owner) || spans(owner, self)
    }
}

fn refuse(message: String) -> Diagnostic {
    Diagnostic::error(Code::Value, Span::NONE, message)
}

impl PartialEq for Device {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.system, &other.system) && self.node.identity() == other.node.identity()
    }
}

impl Eq for Device {}

impl Hash for Device {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.node.identity().hash(hasher);
    }
}

/// How a message names it: `` `sim:gpu:0` ``, or `` a sub-device of `sim:cpu:0` ``.
impl fmt::Display for Device {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let role = match self.node.role {
            Role::Root => "",
            Role::Composite => "the composite device of ",
            Role::Part(_) => "a sub-device of ",
        };
        write!(formatter, "{role}`{}`", self.filter_string())
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Device({self}, {:?})", self.name())
    }
}
