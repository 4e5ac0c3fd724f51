//! Takes files dropped anywhere on the page.

use leptos::ev;
use leptos::prelude::*;
use web_sys::DragEvent;

use crate::browser::files;
use crate::state::playground;

/// Text dragged within the editor is not for us.
fn carries_files(event: &DragEvent) -> bool {
    event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0))
}

#[component]
pub fn DropZone() -> impl IntoView {
    let playground = playground();
    let is_hovering = RwSignal::new(false);
    window_event_listener(ev::dragover, move |event| {
        if carries_files(&event) {
            event.prevent_default();
            is_hovering.set(true);
        }
    });
    window_event_listener(ev::dragleave, move |event| {
        if event.related_target().is_none() {
            is_hovering.set(false);
        }
    });
    window_event_listener(ev::drop, move |event| {
        is_hovering.set(false);
        if carries_files(&event) {
            event.prevent_default();
            playground.take_files(files::listed(event.data_transfer().and_then(|data| data.files())));
        }
    });
    view! {
        <div class="drop-zone" hidden=move || !is_hovering.get()>
            <strong>"Drop files here"</strong>
            <span class="muted">"Programs and notebooks open. Arrays, CSV and pictures wait for your code to load."</span>
        </div>
    }
}
