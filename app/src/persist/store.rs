//! JSON values in the browser's storage, which may be full or blocked.

use leptos::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::Storage;

use crate::browser::json::{from_json, to_json};

/// Starts every key. The digit is the version of the stored formats.
const PREFIX: &str = "ndlab.1.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Store {
    /// Shared by all tabs, and kept.
    Profile,
    /// Kept while this tab is open.
    Tab,
    /// Keeps nothing, as suits a view embedded in another's page.
    Nowhere,
}

impl Store {
    fn storage(self) -> Option<Storage> {
        match self {
            Self::Profile => window().local_storage().ok().flatten(),
            Self::Tab => window().session_storage().ok().flatten(),
            Self::Nowhere => None,
        }
    }

    pub fn read<T: DeserializeOwned>(self, key: &str) -> Option<T> {
        from_json(&self.storage()?.get_item(&format!("{PREFIX}{key}")).ok()??).ok()
    }

    /// Whether the value was kept.
    pub fn write(self, key: &str, value: &impl Serialize) -> bool {
        let (Some(storage), Ok(json)) = (self.storage(), to_json(value)) else { return false };
        storage.set_item(&format!("{PREFIX}{key}"), &json).is_ok()
    }

    pub fn remove(self, key: &str) {
        if let Some(storage) = self.storage() {
            storage.remove_item(&format!("{PREFIX}{key}")).ok();
        }
    }

    /// What follows `prefix` in each key that starts with it.
    pub fn keys_after(self, prefix: &str) -> Vec<String> {
        let Some(storage) = self.storage() else { return Vec::new() };
        (0..storage.length().unwrap_or(0))
            .filter_map(|index| Some(storage.key(index).ok()??.strip_prefix(PREFIX)?.strip_prefix(prefix)?.to_owned()))
            .collect()
    }

    /// A signal whose value is kept between visits, if it can be.
    pub fn preference<T>(self, key: &'static str, default: T) -> RwSignal<T>
    where
        T: Serialize + DeserializeOwned + Send + Sync + 'static,
    {
        let value = RwSignal::new(self.read(key).unwrap_or(default));
        Effect::watch(move || value.track(), move |(), _, _| self.write(key, &*value.read_untracked()), false);
        value
    }
}
