//! The menu of examples.

use leptos::prelude::*;

use crate::examples::{Example, SHELVES};
use crate::state::playground;

#[component]
pub fn ExampleMenu() -> impl IntoView {
    let shelf = |&(heading, examples): &(&'static str, &'static [Example])| {
        view! {
            <h3>{heading}</h3>
            <ul class="examples">{examples.iter().map(|example| view! { <Card example /> }).collect_view()}</ul>
        }
    };
    SHELVES.iter().map(shelf).collect_view()
}

#[component]
fn Card(example: &'static Example) -> impl IntoView {
    let playground = playground();
    let open = move |_| {
        playground.layout.dialog.set(None);
        playground.open_example(example);
    };
    let summary = move || {
        playground.examples_fetched.track();
        example.summary()
    };
    view! {
        <li>
            <button on:click=open>
                <strong>{example.title}</strong>
                <span class="tag">{example.library}</span>
                <span class="muted">{summary}</span>
            </button>
        </li>
    }
}
