//! Contexts, and the kernels that each has compiled.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::device::Node;
use super::system::System;
use super::{Device, Platform};
use crate::device::Program;
use crate::ir::{Action, Effects, Kernel, walk};
use crate::source::{Code, Diagnostic, Result, Span, limits};

/// A set of devices of one platform. Its queues share one cache of compiled kernels.
#[derive(Clone)]
pub struct Context {
    pub(super) system: Rc<System>,
    pub(super) state: Rc<ContextState>,
}

pub(super) struct ContextState {
    id: u64,
    devices: Vec<Node>,
    /// By the kernel's address and the root device.
    kernels: RefCell<FxHashMap<(*const Kernel, usize), Rc<LoadedKernel>>>,
}

/// A kernel as one context has it for one device.
pub(super) struct LoadedKernel {
    pub id: u64,
    pub name: Rc<str>,
    pub program: Rc<dyn Program>,
    /// For each parameter.
    pub writes: Vec<bool>,
    pub prints: bool,
    /// How many of its launches on a GPU the simulator has repeated.
    pub checked_launches: Cell<u32>,
    /// Keeps the address in the cache's key from being reused.
    _kernel: Rc<Kernel>,
}

impl ContextState {
    pub fn new(system: &System, devices: &[Device]) -> Rc<Self> {
        let devices = devices.iter().map(|device| device.node.clone()).collect();
        Rc::new(Self { id: system.next_id(), devices, kernels: RefCell::default() })
    }

    pub fn load(&self, system: &System, kernel: &Rc<Kernel>, root: usize) -> Rc<LoadedKernel> {
        let mut kernels = self.kernels.borrow_mut();
        let key = (Rc::as_ptr(kernel), root);
        if let Some(loaded) = kernels.get(&key) {
            return Rc::clone(loaded);
        }
        if kernels.len() >= limits::CACHED_KERNELS
            && let Some((&oldest, _)) = kernels.iter().min_by_key(|(_, loaded)| loaded.id)
        {
            kernels.remove(&oldest);
        }
        let effects = Effects::of(kernel);
        let mut prints = false;
        walk(&kernel.entry.body, &mut |statement| prints |= matches!(statement.action, Action::Print(_)));
        let loaded = Rc::new(LoadedKernel {
            id: system.next_id(),
            name: Rc::clone(&kernel.name),
            program: Rc::clone(&system.executors[root]).load(kernel),
            writes: (0..kernel.parameters.len()).map(|index| effects.on_argument(kernel, index).writes()).collect(),
            prints,
            checked_launches: Cell::new(0),
            _kernel: Rc::clone(kernel),
        });
        kernels.insert(key, Rc::clone(&loaded));
        loaded
    }
}

impl Context {
    /// A new context, with an empty cache.
    pub fn new(devices: &[Device]) -> Result<Self> {
        let refuse = |message| Diagnostic::error(Code::Value, Span::NONE, message);
        let first = devices.first().ok_or_else(|| refuse("a context needs at least one device"))?;
        if devices.iter().any(|device| device.platform() != first.platform()) {
            return Err(refuse("the devices of a context must belong to one platform"));
        }
        Ok(Self { system: Rc::clone(&first.system), state: ContextState::new(&first.system, devices) })
    }

    pub fn devices(&self) -> Vec<Device> {
        self.state.devices.iter().map(|node| Device::of(&self.system, node)).collect()
    }

    pub fn platform(&self) -> Platform {
        Device::of(&self.system, &self.state.devices[0]).platform()
    }

    /// Whether `device`, or one that it is a part or a composite of, belongs here.
    pub(super) fn covers(&self, device: &Device) -> bool {
        let members = self.devices();
        std::iter::successors(Some(device.clone()), Device::parent).any(|whole| {
            let components = whole.components();
            members.contains(&whole) || !components.is_empty() && components.iter().all(|part| members.contains(part))
        })
    }

    /// How many kernels its queues have compiled, counting each device and each set of argument types apart.
    pub fn cached_kernels(&self) -> usize {
        self.state.kernels.borrow().len()
    }
}

impl PartialEq for Context {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.state, &other.state)
    }
}

impl Eq for Context {}

impl Hash for Context {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.id.hash(hasher);
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Context").field(&self.devices()).finish()
    }
}
