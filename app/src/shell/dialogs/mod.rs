//! Modal dialogs. The browser's `<dialog>` holds the focus, and closes on Escape.

mod documents;
mod examples;
mod explanation;
mod help;
mod share;

use leptos::html;
use leptos::prelude::*;
use web_sys::{Element, MouseEvent};

use crate::state::{Dialog, playground};
use crate::widgets::{Icon, IconButton};

fn content(dialog: &Dialog) -> (&str, AnyView) {
    match dialog {
        Dialog::Examples => ("Examples", examples::ExampleMenu().into_any()),
        Dialog::Lessons => ("Lessons", crate::lessons::LessonList().into_any()),
        Dialog::Documents => ("Documents", documents::DocumentList().into_any()),
        Dialog::Share => ("Share", share::ShareLinks().into_any()),
        Dialog::Explanation { code, page } => (code, explanation::explanation(code, page)),
        Dialog::Help => ("Help", help::Help().into_any()),
    }
}

#[component]
pub fn Dialogs() -> impl IntoView {
    let wanted = playground().layout.dialog;
    let element = NodeRef::<html::Dialog>::new();
    Effect::new(move || match (element.get(), wanted.get()) {
        // A frame later, when there is content to take the focus.
        (Some(element), Some(_)) => request_animation_frame(move || _ = element.show_modal()),
        (Some(element), None) => element.close(),
        (None, _) => {}
    });
    let close_from_backdrop = move |event: MouseEvent| {
        if event_target::<Element>(&event).tag_name() == "DIALOG" {
            wanted.set(None);
        }
    };
    let framed = move |dialog: Dialog| {
        let (title, body) = untrack(|| content(&dialog));
        let title = title.to_owned();
        view! {
            <div class="dialog-head">
                <h2 id="dialog-title">{title}</h2>
                <IconButton glyph=Icon::Close label="Close" action=move || wanted.set(None) />
            </div>
            <div class="dialog-body">{body}</div>
        }
    };
    view! {
        <dialog
            node_ref=element
            aria-labelledby="dialog-title"
            on:cancel=move |_: web_sys::Event| wanted.set(None)
            on:mousedown=close_from_backdrop
        >
            {move || wanted.get().map(framed)}
        </dialog>
    }
}
