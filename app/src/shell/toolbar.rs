//! The row of controls at the top.

use leptos::prelude::*;

use crate::browser::address;
use crate::persist::link;
use crate::state::{Dialog, playground};
use crate::widgets::{Button, Icon, IconButton, Select, icon};

#[component]
pub fn Toolbar() -> impl IntoView {
    let embedded = playground().layout.embedded;
    view! {
        <header class="toolbar">
            <h1>
                <img src="icon.svg" alt="" width="20" height="20" />
                "ndlab"
            </h1>
            {(!embedded).then(Opening)}
            <span class="spacer"></span>
            <Running />
            {if embedded { FullView().into_any() } else { Extras().into_any() }}
        </header>
    }
}

#[component]
fn Opening() -> impl IntoView {
    let playground = playground();
    let open = move |dialog| playground.layout.dialog.set(Some(dialog));
    view! {
        <div class="toolbar-group">
            <button class="quiet" title="Your documents" on:click=move |_| open(Dialog::Documents)>
                {icon(Icon::Document)}
                <span class="unseen">"Documents: "</span>
                <span class="document-name">{playground.documents.name}</span>
            </button>
            <Button label="Examples" glyph=Icon::Grid class="quiet" shrinks=true action=move || playground.list_examples() />
            <Button label="Lessons" glyph=Icon::Book class="quiet" shrinks=true action=move || playground.list_lessons() />
        </div>
    }
}

#[component]
fn Running() -> impl IntoView {
    let playground = playground();
    let check = move || {
        let title = "Try the program on the lesson's inputs";
        view! { <Button label="Check" glyph=Icon::Tick class="primary" title action=move || playground.check_answer() /> }
    };
    view! {
        <div class="toolbar-group running">
            <Schedule />
            {(!playground.layout.embedded).then(DevicePicker)}
            <Button
                label="Run"
                glyph=Icon::Play
                class="primary"
                title="Run the program (Ctrl+Enter)"
                action=move || playground.run_program()
            />
            {move || playground.layout.has_lesson.get().then(check)}
            <Button
                label="Debug"
                glyph=Icon::Bug
                shrinks=true
                title="Step through a launch, from its first breakpoint"
                action=move || playground.debug()
            />
            <Button
                label="Stop"
                glyph=Icon::Stop
                title="Stop the program (Ctrl+.)"
                disabled=Signal::derive(move || !playground.run.is_busy())
                action=move || playground.stop()
            />
        </div>
    }
}

/// Shown while the simulator's order is shuffled.
#[component]
fn Schedule() -> impl IntoView {
    let playground = playground();
    let shown = move |seed: u64| {
        view! {
            <button class="quiet" title="Run on the simulator in yet another order" on:click=move |_| playground.reschedule(Some(seed + 1))>
                {format!("Schedule {seed}")}
            </button>
            <IconButton glyph=Icon::Close label="Back to the usual schedule" action=move || playground.reschedule(None) />
        }
    };
    move || playground.study.schedule.get().map(shown)
}

#[component]
fn DevicePicker() -> impl IntoView {
    let devices = playground().devices;
    let options = Signal::derive(move || {
        let all = devices.all.read();
        let default = all.iter().find(|device| device.default);
        let automatic = default.map_or("Automatic".to_owned(), |device| format!("Automatic: {}", device.name));
        let named = all.iter().map(|device| (device.filter.clone(), device.name.clone()));
        std::iter::once((String::new(), automatic)).chain(named).collect::<Vec<_>>()
    });
    let value = Signal::derive(move || devices.chosen.get().unwrap_or_default());
    let chosen = move |filter: String| devices.chosen.set(Some(filter).filter(|filter| !filter.is_empty()));
    view! { <Select label="Device" options value chosen /> }
}

#[component]
fn Extras() -> impl IntoView {
    let layout = playground().layout;
    let open = move |dialog| layout.dialog.set(Some(dialog));
    view! {
        <div class="toolbar-group">
            <Button label="Share" glyph=Icon::Link class="quiet" shrinks=true action=move || open(Dialog::Share) />
            <IconButton glyph=Icon::Contrast label="Switch light and dark" action=move || layout.switch_theme() />
            <IconButton glyph=Icon::Help label="Help" action=move || open(Dialog::Help) />
        </div>
    }
}

/// Carries an embedded document, edits included, to the whole playground.
#[component]
fn FullView() -> impl IntoView {
    let documents = playground().documents;
    let address = move || {
        documents.text.track();
        format!("{}#{}", address::site(), link::to_fragment(&documents.current()).unwrap_or_default())
    };
    view! {
        <a class="button quiet" href=address target="_blank" rel="noopener">
            {icon(Icon::Link)}
            <span class="optional-label">"Open in ndlab"</span>
        </a>
    }
}
