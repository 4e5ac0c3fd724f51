//! Buttons and fields.

use std::time::Duration;

use leptos::html::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::{File, HtmlInputElement};

use super::{Icon, aria, icon};
use crate::browser::{copy_text, files};

#[component]
pub fn Button(
    label: &'static str,
    #[prop(into)] action: Callback<()>,
    #[prop(optional)] glyph: Option<Icon>,
    #[prop(optional)] class: &'static str,
    #[prop(optional)] title: Option<&'static str>,
    /// On a narrow screen the icon alone shows.
    #[prop(optional)]
    shrinks: bool,
    #[prop(optional, into)] disabled: Signal<bool>,
) -> impl IntoView {
    view! {
        <button type="button" class=class title=title disabled=disabled on:click=move |_| action.run(())>
            {glyph.map(icon)}
            <span class:optional-label=shrinks>{label}</span>
        </button>
    }
}

#[component]
pub fn IconButton(glyph: Icon, #[prop(into)] label: String, #[prop(into)] action: Callback<()>) -> impl IntoView {
    let title = label.clone();
    view! {
        <button type="button" class="quiet square" aria-label=label title=title on:click=move |_| action.run(())>
            {icon(glyph)}
        </button>
    }
}

/// Copies text, and says for a moment whether it could.
#[component]
pub fn CopyButton(label: &'static str, #[prop(into)] text: Signal<String>) -> impl IntoView {
    let shown = RwSignal::new(label);
    let copy = move |_| {
        let text = text.get_untracked();
        spawn_local(async move {
            shown.try_set(if copy_text(&text).await { "Copied" } else { "Select and copy it by hand" });
            set_timeout(move || _ = shown.try_set(label), Duration::from_secs(2));
        });
    };
    view! {
        <button type="button" aria-live="polite" on:click=copy>
            {shown}
        </button>
    }
}

#[component]
pub fn FilePicker(label: &'static str, #[prop(into)] chosen: Callback<(Vec<File>,)>) -> impl IntoView {
    let input = NodeRef::<Input>::new();
    let take = move |event: web_sys::Event| {
        let input: HtmlInputElement = event_target(&event);
        let files = files::listed(input.files());
        // So that the same file can be chosen again.
        input.set_value("");
        chosen.run((files,));
    };
    view! {
        <Button label action=move || _ = input.get_untracked().map(|input| input.click()) />
        <input type="file" multiple hidden node_ref=input on:change=take />
    }
}

/// Options are (value, text).
#[component]
pub fn Select(
    #[prop(into)] label: String,
    #[prop(into)] options: Signal<Vec<(String, String)>>,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] chosen: Callback<(String,)>,
) -> impl IntoView {
    let options = Memo::new(move |_| options.get());
    let option = move |(key, text): (String, String)| {
        let own = key.clone();
        view! {
            <option value=key prop:selected=move || value.with(|value| *value == own)>
                {text}
            </option>
        }
    };
    view! {
        <select aria-label=label on:change=move |event| chosen.run((event_target_value(&event),))>
            <For each=move || options.get() key=Clone::clone children=option />
        </select>
    }
}

#[component]
pub fn TextField(
    #[prop(into)] label: String,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] typed: Callback<(String,)>,
    #[prop(optional)] class: &'static str,
    #[prop(optional)] placeholder: Option<&'static str>,
    /// Asks a touch screen for its number pad.
    #[prop(optional)]
    numeric: bool,
    #[prop(optional, into)] invalid: Signal<bool>,
) -> impl IntoView {
    view! {
        <input
            type="text"
            class=format!("mono {class}")
            aria-label=label
            aria-invalid=move || aria(invalid.get())
            placeholder=placeholder
            inputmode=numeric.then_some("numeric")
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            prop:value=value
            on:input=move |event| typed.run((event_target_value(&event),))
        />
    }
}

/// A row of buttons, one of which is pressed.
pub fn segments<T: Copy + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    options: Vec<(T, &'static str)>,
    value: Signal<T>,
    choose: impl Fn(T) + Copy + 'static,
) -> AnyView {
    let segment = move |(option, text)| {
        view! {
            <button type="button" aria-pressed=move || aria(value.get() == option) on:click=move |_| choose(option)>
                {text}
            </button>
        }
    };
    view! {
        <div class="segments" role="group" aria-label=label>
            {options.into_iter().map(segment).collect_view()}
        </div>
    }
    .into_any()
}
