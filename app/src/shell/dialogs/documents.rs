//! Naming, opening, downloading and deleting documents.

use js_sys::Date;
use leptos::prelude::*;

use crate::persist::StoredDocument;
use crate::state::playground;
use crate::widgets::{Button, FilePicker, Icon, IconButton, aria};
use crate::wording::counted;

const STARTER: &str = "import numpy as np\nfrom numba import cuda\n\n\n";

#[component]
pub fn DocumentList() -> impl IntoView {
    let playground = playground();
    let documents = playground.documents;
    let close = move || playground.layout.dialog.set(None);
    let create = move || {
        playground.create_document("untitled.py", STARTER);
        close();
    };
    let take = move |files| {
        playground.take_files(files);
        close();
    };
    view! {
        <div class="row">
            <label>
                "Name"
                <input
                    type="text"
                    spellcheck="false"
                    prop:value=documents.name
                    on:change=move |event| documents.rename(&event_target_value(&event))
                />
            </label>
            <Button label="Download" glyph=Icon::Download action=move || playground.download_document() />
        </div>
        <div class="row">
            <Button label="New document" glyph=Icon::Plus action=create />
            <FilePicker label="Open a file…" chosen=take />
        </div>
        <h3>"In this browser"</h3>
        <ul class="documents">
            <For
                each=move || documents.library()
                key=|(id, document)| (id.clone(), document.name.clone())
                children=|(id, document)| view! { <Entry id document /> }
            />
        </ul>
        <p class="muted">"Whatever you edit is kept here as you type, and never leaves your machine."</p>
    }
}

#[component]
fn Entry(id: String, document: StoredDocument) -> impl IntoView {
    let playground = playground();
    let id = StoredValue::new(id);
    let open = move |_| {
        playground.open_saved(&id.get_value());
        playground.layout.dialog.set(None);
    };
    let question = format!("Delete {}? This cannot be undone.", document.name);
    let delete = move || {
        if window().confirm_with_message(&question) == Ok(true) {
            playground.documents.delete(&id.get_value());
        }
    };
    let delete_label = format!("Delete {}", document.name);
    view! {
        <li>
            <button
                class="quiet open"
                aria-current=move || aria(playground.documents.is_open(&id.read_value()))
                on:click=open
            >
                <span>{document.name}</span>
                <span class="muted">{age(document.modified)}</span>
            </button>
            <IconButton glyph=Icon::Trash label=delete_label action=delete />
        </li>
    }
}

fn age(modified: f64) -> String {
    match ((Date::now() - modified) / 60_000.0) as u64 {
        0 => "just now".to_owned(),
        minutes @ ..60 => counted(minutes, "minute ago", "minutes ago"),
        minutes @ ..1440 => counted(minutes / 60, "hour ago", "hours ago"),
        minutes => counted(minutes / 1440, "day ago", "days ago"),
    }
}
