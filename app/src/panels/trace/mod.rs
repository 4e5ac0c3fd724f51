//! Pictures of who touched what: a group against time, one work-item's cells, and one cell's history.

mod cell;
mod chart;
mod item;
mod origins;

use leptos::prelude::*;
use ndlab::session::{Goal, Moment, TracedAccess};

use super::recorded::{GroupPicker, class_of, number_field, verb, with_launch};
use crate::state::{Panel, Picture, Playground, playground};
use crate::widgets::segments;
use crate::wording::counted;

#[component]
pub fn Trace() -> impl IntoView {
    with_launch("to see which work-item touched which cell, and when", || Pictures().into_any())
}

#[component]
fn Pictures() -> impl IntoView {
    let study = playground().study;
    let options = vec![(Picture::Time, "Time"), (Picture::Item, "Work-item"), (Picture::Cell, "Cell")];
    let (launch, picture) = (study.launch(), Memo::new(move |_| study.picture.get()));
    let size = Signal::derive(move || launch.read().as_ref().map_or(1, |launch| launch.group_size.into()));
    let item_picker = move || {
        let choose = Callback::new(move |item: u64| study.item.set(item as u32));
        number_field("Work-item", Signal::derive(move || study.item.get().into()), size, choose)
    };
    let controls = move || match picture.get() {
        Picture::Time => chart::Legend().into_any(),
        Picture::Item => (GroupPicker(), item_picker()).into_any(),
        Picture::Cell => cell::CellPicker().into_any(),
    };
    let body = move || match picture.get() {
        Picture::Time => untrack(chart::Charts).into_any(),
        Picture::Item => untrack(item::Footprint).into_any(),
        Picture::Cell => untrack(cell::History).into_any(),
    };
    view! {
        <div class="bar">
            {segments("Picture", options, picture.into(), move |picture| study.picture.set(picture))}
            {controls}
        </div>
        {body}
    }
}

/// Opens the debugger at an access.
fn visit(playground: Playground, access: &TracedAccess) {
    let (study, &TracedAccess { group, item, line, element, .. }) = (playground.study, access);
    study.go_to(Moment { group, ..study.moment.get_untracked() });
    study.item.set(item);
    playground.layout.show(Panel::Debug);
    playground.seek(Goal::Access { item, line, element });
}

/// The first of `count` accesses, each of which leads to its moment. `subject` gives the words before its value.
fn access_list(
    accesses: &[TracedAccess],
    count: u64,
    is_complete: bool,
    subject: fn(&TracedAccess) -> String,
) -> AnyView {
    let playground = playground();
    let entry = |access: &TracedAccess| {
        let own = access.clone();
        view! {
            <li>
                <span class=format!("swatch {}", class_of(access.kind))></span>
                <button class="link" on:click=move |_| visit(playground, &own)>{format!("line {}", access.line)}</button>
                {format!(" {} ", subject(access))}
                <code>{access.value.clone()}</code>
            </li>
        }
    };
    let mut heading = counted(count, "access", "accesses");
    if !is_complete {
        heading += " in the part that could be replayed";
    }
    if (accesses.len() as u64) < count {
        heading += &format!("; the first {}", accesses.len());
    }
    view! {
        <div class="accesses" tabindex="0">
            <p class="legend">{heading}</p>
            <ul aria-label="Accesses">{accesses.iter().map(entry).collect_view()}</ul>
        </div>
    }
    .into_any()
}

fn by_cell(access: &TracedAccess) -> String {
    format!("{} {}:", verb(access.kind), access.cell)
}

fn by_item(access: &TracedAccess) -> String {
    format!("{} {}", access.who, verb(access.kind))
}
