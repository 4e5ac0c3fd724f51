//! The page of a diagnostic code, from `docs/codes/`, with examples that can be opened.

use leptos::prelude::*;

use crate::state::playground;
use crate::widgets::{Button, prose};

/// Pages have a title, and then only headings, paragraphs and fenced programs.
pub fn explanation(code: &str, page: &str) -> AnyView {
    let playground = playground();
    let paragraph = |text: &str| match text.strip_prefix("## ") {
        Some(heading) => view! { <h3>{heading.to_owned()}</h3> }.into_any(),
        None => view! { <p>{prose(text)}</p> }.into_any(),
    };
    let part = move |(index, text): (usize, &str)| {
        if index % 2 == 0 {
            let paragraphs =
                text.split("\n\n").map(str::trim).filter(|text| !text.is_empty() && !text.starts_with("# "));
            return paragraphs.map(paragraph).collect_view().into_any();
        }
        let program = text.split_once('\n').map_or(text, |(_, program)| program).to_owned();
        let (name, text) = (format!("{code}.py"), program.clone());
        let open = move || {
            playground.layout.dialog.set(None);
            playground.create_document(&name, &text);
            playground.run_program();
        };
        view! { <div class="listing"><pre tabindex="0">{program}</pre><Button label="Open and run" action=open /></div> }.into_any()
    };
    page.split("```").enumerate().map(part).collect_view().into_any()
}
