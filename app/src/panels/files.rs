//! The files that programs can open, and those that they wrote.

use leptos::prelude::*;

use crate::state::{DataFile, EditorCommand, playground};
use crate::widgets::{Button, FilePicker, Icon, IconButton};
use crate::{loading, wording};

#[component]
pub fn FileList() -> impl IntoView {
    let playground = playground();
    let entries = move || playground.files.all.get().into_iter().map(|file| view! { <Entry file /> }).collect_view();
    view! {
        <div class="stack">
            <div class="row">
                <FilePicker label="Add files…" chosen=move |files| playground.take_files(files) />
                <p class="muted">"Or drop .npy, .npz, CSV or picture files on the page. They stay until you reload."</p>
            </div>
            <ul>{entries}</ul>
        </div>
    }
}

#[component]
fn Entry(file: DataFile) -> impl IntoView {
    let playground = playground();
    let name = file.name.clone();
    let origin = if file.is_written { ", written by the program" } else { "" };
    let details = format!("{}{origin}", wording::bytes(file.bytes.len() as u64));
    let (download_label, remove_label) = (format!("Download {name}"), format!("Remove {name}"));
    let file = StoredValue::new(file);
    let code = move || file.with_value(|file| loading::code(&file.name, &file.bytes));
    let insert = move || playground.editor_command.set(Some(EditorCommand::Append(code())));
    let download = move || file.with_value(|file| playground.download(&file.name, &file.bytes));
    view! {
        <li class="row">
            <span class="mono">{name}</span>
            <span class="muted spacer">{details}</span>
            <Button label="Add code to load it" class="link" action=insert />
            <IconButton glyph=Icon::Download label=download_label action=download />
            <IconButton glyph=Icon::Trash label=remove_label action=move || playground.remove_file(file.get_value().name) />
        </li>
    }
}
