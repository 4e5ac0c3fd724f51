//! What the program and its kernels printed.

use leptos::html::Pre;
use leptos::prelude::*;

use super::filled_or;
use crate::state::playground;
use crate::widgets::{Button, Icon, empty};

/// More text than this makes the browser slow to lay out, so only the end is shown.
const SHOWN_BYTES: usize = 100_000;

/// Within this many pixels of the end, the view follows new output.
const FOLLOW_MARGIN: i32 = 24;

#[component]
pub fn Output() -> impl IntoView {
    let output = playground().run.output;
    filled_or(
        move || !output.read().is_empty(),
        || Printed().into_any(),
        || empty("No output", "Whatever `print` writes, on the host or in a kernel, appears here."),
    )
}

#[component]
fn Printed() -> impl IntoView {
    let playground = playground();
    let output = playground.run.output;
    let element = NodeRef::<Pre>::new();
    let follows = StoredValue::new(true);
    Effect::new(move |_| {
        let element = element.get()?;
        element.set_text_content(Some(tail(&output.read())));
        follows.get_value().then(|| element.set_scroll_top(element.scroll_height()))
    });
    let scrolled = move |_| {
        if let Some(element) = element.get_untracked() {
            follows.set_value(element.scroll_height() - element.scroll_top() - element.client_height() < FOLLOW_MARGIN);
        }
    };
    let download = move || playground.download("output.txt", output.read_untracked().as_bytes());
    view! {
        <div class="bar muted" hidden=move || output.read().len() <= SHOWN_BYTES>
            "Only the end is shown."
            <Button label="Download all" glyph=Icon::Download class="quiet" action=download />
        </div>
        <pre class="output" tabindex="0" node_ref=element on:scroll=scrolled></pre>
    }
}

fn tail(text: &str) -> &str {
    match text.len().checked_sub(SHOWN_BYTES) {
        None | Some(0) => text,
        Some(excess) => {
            let end = &text[text.ceil_char_boundary(excess)..];
            end.split_once('\n').map(|(_, lines)| lines).filter(|lines| !lines.is_empty()).unwrap_or(end)
        }
    }
}
