//! The one message shown above the panes.

use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Note,
    Error,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Notice {
    pub tone: Tone,
    pub text: String,
}

#[derive(Clone, Copy)]
pub struct Notices(RwSignal<Option<Notice>>);

impl Notices {
    pub fn new() -> Self {
        Self(RwSignal::new(None))
    }

    pub fn current(self) -> Option<Notice> {
        self.0.get()
    }

    pub fn note(self, text: impl Into<String>) {
        self.0.set(Some(Notice { tone: Tone::Note, text: text.into() }));
    }

    pub fn error(self, text: impl Into<String>) {
        self.0.set(Some(Notice { tone: Tone::Error, text: text.into() }));
    }

    pub fn dismiss(self) {
        self.0.set(None);
    }
}
