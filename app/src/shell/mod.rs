//! The frame of the page: toolbar, panes, status line and dialogs, and the events of the window.
//!
//! It must not know what any panel shows.

mod dialogs;
mod dock;
mod drop_zone;
mod status;
mod toolbar;

use leptos::ev;
use leptos::prelude::*;

use crate::editor::ProgramEditor;
use crate::lessons::LessonView;
use crate::state::{Dock, Playground, Theme, playground};
use crate::widgets::Split;
use dock::TabbedPane;

#[component]
pub fn Shell() -> impl IntoView {
    let playground = Playground::start();
    listen_to_window(playground);
    dress_document(playground);
    view! {
        <div class="playground" class:embedded=playground.layout.embedded>
            <toolbar::Toolbar />
            <status::Notices />
            <Workspace />
            <status::StatusLine />
            <dialogs::Dialogs />
            <drop_zone::DropZone />
        </div>
    }
}

/// The editor keeps its place in this tree in every layout, and so keeps its history.
#[component]
fn Workspace() -> impl IntoView {
    let layout = playground().layout;
    let single = Memo::new(move |_| layout.has_single_dock());
    let pane = |dock| view! { <TabbedPane dock /> }.into_any();
    let columns = layout.store.preference("split.columns", 50.0);
    let left_rows = layout.store.preference("split.left", 72.0);
    let right_rows = layout.store.preference("split.right", 61.0);

    let editor = view! { <ProgramEditor /> }.into_any();
    let under_editor = (move || (!single.get()).then(|| pane(Dock::UnderEditor))).into_any();
    let left = view! {
        <Split label="Editor height" share=left_rows stacked=true collapsed=single first=editor second=under_editor />
    };
    let right = move || {
        if single.get() {
            return pane(Dock::Single);
        }
        let (first, second) = (pane(Dock::Upper), pane(Dock::Lower));
        view! { <Split label="Results height" share=right_rows stacked=true first second /> }.into_any()
    };
    let (first, second) = (left.into_any(), right.into_any());
    let stacked = Signal::derive(move || layout.narrow.get() || layout.has_lesson.get());
    let second = view! { <Split label="Editor size" share=columns stacked first second /> }.into_any();
    let first_collapsed = Memo::new(move |_| !layout.has_lesson_column());
    let lesson = || view! { <section class="pane" aria-label="Lesson"><LessonView /></section> };
    let first = (move || (!first_collapsed.get()).then(lesson)).into_any();
    let share = layout.store.preference("split.lesson", 40.0);
    view! {
        <main class="workspace">
            <Split label="Lesson width" share stacked=false first_collapsed first second />
        </main>
    }
}

fn listen_to_window(playground: Playground) {
    let documents = playground.documents;
    window_event_listener(ev::keydown, move |event| {
        if !(event.ctrl_key() || event.meta_key()) || event.alt_key() {
            return;
        }
        match event.key().as_str() {
            "Enter" if event.repeat() => {}
            "Enter" if event.shift_key() => playground.launch(),
            "Enter" => playground.run_program(),
            "." => playground.stop(),
            "s" => playground.download_document(),
            _ => return,
        }
        event.prevent_default();
    });
    window_event_listener(ev::hashchange, move |_| _ = playground.follow_link());
    window_event_listener(ev::storage, move |_| {
        documents.follow_other_tabs();
        playground.course.follow_other_tabs();
    });
    // A tab that was frozen has missed the storage events.
    window_event_listener(ev::focus, move |_| documents.follow_other_tabs());
    window_event_listener(ev::beforeunload, move |event| {
        if documents.at_risk() {
            event.prevent_default();
        }
    });
}

/// Sets the title and the theme, which lie outside the mounted tree.
fn dress_document(playground: Playground) {
    Effect::new(move || document().set_title(&format!("{} · ndlab", playground.documents.name.get())));
    Effect::new(move |_| {
        let theme = if playground.layout.theme() == Theme::Dark { "dark" } else { "light" };
        document().document_element().map(|root| root.set_attribute("data-theme", theme))
    });
}
