//! A link to the open document, and the HTML that embeds it.

use leptos::prelude::*;
use web_sys::{FocusEvent, HtmlInputElement};

use crate::browser::address::{EMBED_QUERY, site};
use crate::persist::link;
use crate::state::playground;
use crate::widgets::CopyButton;

#[component]
pub fn ShareLinks() -> impl IntoView {
    let fragment = match link::to_fragment(&playground().documents.current()) {
        Ok(fragment) => fragment,
        Err(error) => return view! { <p>{error.to_string()}</p> }.into_any(),
    };
    let site = site();
    let link = format!("{site}#{fragment}");
    let source = format!("{site}{EMBED_QUERY}#{fragment}");
    let frame = format!(r#"<iframe src="{source}" title="ndlab" width="100%" height="680"></iframe>"#);
    view! {
        <p class="muted">
            "The link holds the whole program as it is now, so nothing is uploaded. Dropped files are not in it."
        </p>
        <Copyable label="Link" button="Copy link" text=link />
        <h3>"Embed in a page"</h3>
        <Copyable label="Embedding HTML" button="Copy HTML" text=frame />
    }
    .into_any()
}

#[component]
fn Copyable(label: &'static str, button: &'static str, text: String) -> impl IntoView {
    let value = text.clone();
    let select_all = |event: FocusEvent| event_target::<HtmlInputElement>(&event).select();
    view! {
        <div class="row">
            <input
                type="text"
                class="mono"
                readonly
                aria-label=label
                prop:value=value
                on:focus=select_all
            />
            <CopyButton label=button text />
        </div>
    }
}
