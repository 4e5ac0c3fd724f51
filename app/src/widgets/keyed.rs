//! A list that is drawn again often, and changes little.

use leptos::prelude::*;
use leptos::tachys::view::keyed::keyed;

/// One view of a list. `key` must say all that it shows.
pub struct Entry {
    key: String,
    view: Box<dyn FnOnce() -> AnyView + Send>,
}

impl Entry {
    pub fn new(key: String, view: impl FnOnce() -> AnyView + Send + 'static) -> Self {
        Self { key, view: Box::new(view) }
    }
}

/// Leaves alone the elements whose place and key are as before. Leptos would otherwise set each attribute again, and so
/// make the browser style and lay out all of them.
pub fn changed_only(entries: Vec<Entry>) -> AnyView {
    let entries: Vec<_> = entries.into_iter().enumerate().collect();
    keyed(entries, |(place, entry)| format!("{place} {}", entry.key), |_, (_, entry)| (|_| {}, (entry.view)()))
        .into_any()
}
