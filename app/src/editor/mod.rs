//! The editor, kept in step with the state, and a read-only view of generated code.
//!
//! Only `facade` knows that it is CodeMirror.

mod facade;
mod gutters;
mod help;

use std::rc::Rc;

use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::closure::Closure;

pub use facade::Language;

use crate::state::{EditorCommand, Playground, playground};
use facade::{CodeMirror, Hooks};
use gutters::GUTTERS;

/// Set once the view exists, and notified whenever it starts afresh and so has lost its marks.
type Mounted = RwSignal<Option<Rc<CodeMirror>>, LocalStorage>;

#[component]
pub fn ProgramEditor() -> impl IntoView {
    let playground = playground();
    let host = NodeRef::<Div>::new();
    let mounted: Mounted = RwSignal::new_local(None);
    let documents = playground.documents;

    Effect::new(move |shown: Option<Option<u32>>| {
        let host = host.get()?;
        let create = || Rc::new(CodeMirror::new(&host, "Program", Some(hooks(playground))));
        let editor = mounted.get_untracked().unwrap_or_else(create);
        let language = if documents.is_c() { Language::C } else { Language::Python };
        let wanted = Some(documents.openings.get());
        if shown.flatten() == wanted {
            editor.set_text(&documents.text.get());
            editor.set_language(language);
        } else {
            editor.open(&documents.text.get(), language);
            mounted.set(Some(editor));
        }
        wanted
    });
    Effect::new(move || match (mounted.get_untracked(), playground.editor_command.get()) {
        (Some(editor), Some(EditorCommand::Select { from, to })) => editor.select(from, to),
        (Some(editor), Some(EditorCommand::Reveal(line))) => editor.reveal(line),
        (Some(editor), Some(EditorCommand::Append(lines))) => untrack(|| editor.append(&lines)),
        _ => {}
    });
    show_marks(playground, mounted);

    view! {
        <section class="pane" aria-label="Editor">
            <div class="editor" node_ref=host></div>
        </section>
    }
}

/// Marks of text that has changed since are left as they are: the editor moves them with the text.
fn show_marks(playground: Playground, mounted: Mounted) {
    let decorate = move |apply: Box<dyn Fn(&CodeMirror)>| {
        Effect::new(move |_| mounted.get().map(|editor| apply(&editor)));
    };
    decorate(Box::new(move |editor| {
        if playground.checker.is_current.get() || playground.run.is_current.get() {
            editor.set_underlines(&help::underlines(playground.current_findings()));
        }
    }));
    decorate(Box::new(move |editor| {
        if playground.checker.is_current.get() {
            editor.set_hovers(&help::hovers(&playground.checker.analysis.read()));
        }
    }));
    for gutter in GUTTERS {
        decorate(Box::new(move |editor| {
            if let Some(marks) = (gutter.marks)(playground) {
                editor.set_gutter(gutter.name, &marks);
            }
        }));
    }
}

fn hooks(playground: Playground) -> Hooks {
    Hooks {
        edited: Closure::new(move |text| playground.documents.edit(text)),
        gutter_clicked: Closure::new(move |name: String, line| {
            if let Some(gutter) = GUTTERS.iter().find(|gutter| gutter.name == name) {
                untrack(|| (gutter.clicked)(playground, line));
            }
        }),
        complete: Closure::new(move |offset| {
            wasm_bindgen_futures::future_to_promise(async move {
                Ok(facade::to_js(&help::complete(playground, offset).await))
            })
        }),
    }
}

/// Code that can be read, searched and copied.
#[component]
pub fn CodeViewer(label: &'static str, code: Memo<(String, Language)>) -> impl IntoView {
    let host = NodeRef::<Div>::new();
    Effect::new(move |viewer: Option<Option<CodeMirror>>| {
        let host = host.get()?;
        let viewer = viewer.flatten().unwrap_or_else(|| CodeMirror::new(&host, label, None));
        code.with(|(text, language)| viewer.open(text, *language));
        Some(viewer)
    });
    view! { <div class="editor" node_ref=host></div> }
}
