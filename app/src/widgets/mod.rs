//! Small views that several parts of the page use. They must not know the playground's state.

mod controls;
mod drawing;
mod icon;
mod keyed;
mod measure;
mod split;

use leptos::prelude::*;

pub use controls::{Button, CopyButton, FilePicker, IconButton, Select, TextField, segments};
pub use drawing::{Drawing, Point, point_of};
pub use icon::{Icon, icon};
pub use keyed::{Entry, changed_only};
pub use measure::{Size, keep_in_view, measure, pointer_in};
pub use split::Split;

/// Says why a panel has nothing to show, and how to change that.
pub fn empty(title: &str, hint: &str) -> AnyView {
    let (title, hint) = (title.to_owned(), prose(hint));
    view! {
        <p class="empty">
            <strong>{title}</strong>
            {hint}
        </p>
    }
    .into_any()
}

/// Text in which backticks mark code.
pub fn prose(text: &str) -> Vec<AnyView> {
    let piece = |(index, piece): (usize, &str)| {
        let piece = piece.to_owned();
        if index % 2 == 1 { view! { <code>{piece}</code> }.into_any() } else { piece.into_any() }
    };
    text.split('`').enumerate().map(piece).collect()
}

/// A table whose columns are (heading, whether it holds numbers).
pub fn records(label: &'static str, columns: &[(&'static str, bool)], rows: Vec<Vec<String>>) -> AnyView {
    let heading =
        |&(title, is_number): &(&'static str, bool)| view! { <th scope="col" class:number=is_number>{title}</th> };
    let cell = |(text, &(_, is_number)): (String, &(&str, bool))| view! { <td class:number=is_number>{text}</td> };
    let row = |cells: Vec<String>| view! { <tr>{cells.into_iter().zip(columns).map(cell).collect_view()}</tr> };
    let (headings, rows) = (columns.iter().map(heading).collect_view(), rows.into_iter().map(row).collect_view());
    view! {
        <table class="records" aria-label=label>
            <thead>
                <tr>{headings}</tr>
            </thead>
            <tbody>{rows}</tbody>
        </table>
    }
    .into_any()
}

/// ARIA wants the words, where a plain `bool` would make the attribute come and go.
pub fn aria(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}
