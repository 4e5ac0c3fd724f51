//! The array and the cell that a person is looking at, and what they can do to them.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ndlab::session::{ArraySummary, Event, Request};

use super::Playground;
use crate::wording::sentence;

/// A way to draw an array.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rendition {
    Table,
    Plot,
    HeatMap,
    Picture,
}

#[derive(Clone, Copy)]
pub struct Selection {
    pub array: RwSignal<Option<String>>,
    /// An index for each axis. Missing ones are 0, and views clamp it to their array.
    pub cell: RwSignal<Vec<u64>>,
    /// `None` leaves it to the array's shape.
    pub rendition: RwSignal<Option<Rendition>>,
    /// Whether a person picked the array, so that it should stay.
    is_picked: StoredValue<bool>,
}

impl Selection {
    pub fn new() -> Self {
        Self {
            array: RwSignal::default(),
            cell: RwSignal::default(),
            rendition: RwSignal::default(),
            is_picked: StoredValue::new(false),
        }
    }

    pub fn pick(self, array: String) {
        self.is_picked.set_value(true);
        self.array.set(Some(array));
    }

    /// Unless a person has picked one, shows what the last launch wrote.
    pub(super) fn follow(self, arrays: &[ArraySummary]) {
        let current = self.array.get_untracked();
        let current = arrays.iter().find(|array| Some(&array.name) == current.as_ref());
        let kept = current.filter(|array| array.written || self.is_picked.get_value());
        if let Some(array) = kept.or(arrays.iter().find(|array| array.written)).or(current).or(arrays.last()) {
            self.array.set(Some(array.name.clone()));
        }
    }

    pub(super) fn forget(self) {
        self.is_picked.set_value(false);
        self.array.set(None);
        self.cell.write().clear();
        self.rendition.set(None);
    }
}

impl Playground {
    pub async fn set_element(self, array: String, index: Vec<u64>, value: String) -> Result<(), String> {
        if let Event::Arrays(arrays) = self.engine.ask(Request::SetElement { array, index, value }).await? {
            self.run.arrays.set(arrays);
        }
        self.run.data_changed.notify();
        Ok(())
    }

    /// Downloads the file that answers a request.
    pub fn export(self, request: Request) {
        spawn_local(async move {
            match self.engine.ask(request).await {
                Ok(Event::File { name, bytes }) => self.download(&name, &bytes),
                Ok(_) => {}
                Err(reason) => self.notices.error(sentence(&reason)),
            }
        });
    }
}
