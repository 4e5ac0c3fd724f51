//! The devices on offer, and the one chosen.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ndlab::session::{DeviceSummary, Event, Request};

use super::Playground;
use crate::persist::Store;

#[derive(Clone, Copy)]
pub struct Devices {
    /// Empty until the engine has looked.
    pub all: RwSignal<Vec<DeviceSummary>>,
    /// A filter string; `None` lets the engine choose.
    pub chosen: RwSignal<Option<String>>,
}

impl Devices {
    pub fn new(store: Store) -> Self {
        Self { all: RwSignal::default(), chosen: store.preference("device", None) }
    }

    /// The device that the next run will use.
    pub fn effective(self) -> Option<DeviceSummary> {
        let chosen = self.chosen.get();
        let is_it = |device: &&DeviceSummary| chosen.as_ref().map_or(device.default, |filter| *filter == device.filter);
        self.all.read().iter().find(is_it).cloned()
    }

    pub fn name_of(self, filter: &str) -> String {
        let all = self.all.read();
        all.iter().find(|device| device.filter == filter).map_or(filter, |device| &device.name).to_owned()
    }

    pub fn lacks_webgpu(self) -> bool {
        let all = self.all.read();
        !all.is_empty() && all.iter().all(|device| device.backend != "webgpu")
    }

    pub fn emulates_float64(self) -> bool {
        self.effective().is_some_and(|device| {
            device.backend != "sim" && !device.features.iter().any(|feature| feature == "float64")
        })
    }
}

impl Playground {
    pub(super) fn find_devices(self) {
        spawn_local(async move {
            let Ok(Event::Devices(all)) = self.engine.ask(Request::Devices).await else { return };
            let is_gone = |filter: &String| all.iter().all(|device| device.filter != *filter);
            if let Some(filter) = self.devices.chosen.get_untracked().filter(is_gone) {
                self.devices.chosen.set(None);
                self.notices
                    .note(format!("The device that you chose, {filter}, is gone. The choice is automatic now."));
            }
            self.devices.all.set(all);
        });
    }
}
