use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::context::ContextState;
use super::system::System;
use super::{Backend, Context, Device};

/// The devices that one backend reaches.
#[derive(Clone)]
pub struct Platform {
    pub(super) system: Rc<System>,
    pub(super) backend: Backend,
}

impl Platform {
    pub fn name(&self) -> &'static str {
        match self.backend {
            Backend::WebGpu => "WebGPU",
            Backend::Vulkan => "Vulkan",
            Backend::Metal => "Metal",
            Backend::Dx12 => "Direct3D 12",
            Backend::Sim => "ndlab simulator",
        }
    }

    /// Who implements the platform, which is not who made its devices.
    pub fn vendor(&self) -> &'static str {
        "ndlab"
    }

    pub fn version(&self) -> &'static str {
        env!("CARGO_PKG_VERSION")
    }

    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Its root devices. There is at least one.
    pub fn devices(&self) -> Vec<Device> {
        let roots = (0..self.system.executors.len()).filter(|&root| self.system.info(root).backend == self.backend);
        roots.map(|root| Device::root(&self.system, root, true)).collect()
    }

    pub fn composite_devices(&self) -> Vec<Device> {
        self.devices().iter().find_map(Device::composite).into_iter().collect()
    }

    /// The context of all its devices, which queues use unless they are given another.
    pub fn default_context(&self) -> Context {
        let mut contexts = self.system.default_contexts.borrow_mut();
        let known = contexts.iter().find(|(backend, _)| *backend == self.backend).map(|(_, state)| Rc::clone(state));
        let state = known.unwrap_or_else(|| {
            let state = ContextState::new(&self.system, &self.devices());
            contexts.push((self.backend, Rc::clone(&state)));
            state
        });
        Context { system: Rc::clone(&self.system), state }
    }
}

impl PartialEq for Platform {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.system, &other.system) && self.backend == other.backend
    }
}

impl Eq for Platform {}

impl Hash for Platform {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.backend.hash(hasher);
    }
}

impl fmt::Debug for Platform {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Platform({})", self.backend)
    }
}
