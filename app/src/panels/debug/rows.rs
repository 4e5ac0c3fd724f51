//! A row for each work-item, with its line and variables. Only the rows in view exist.

use leptos::html::Div;
use leptos::prelude::*;
use ndlab::session::{ItemRow, ItemState, Snapshot};

use super::{WARP, class_of, part};
use crate::state::{Answer, playground};
use crate::widgets::{Entry, aria, changed_only, measure};

/// In pixels, as in `study.css`. The headings are as high.
const ROW_HEIGHT: usize = 22;

/// Rows come and go this many at a time.
const BATCH: usize = 8;

#[component]
pub fn Rows(snapshot: Answer<Snapshot>) -> impl IntoView {
    let item = playground().study.item;
    let frame = NodeRef::<Div>::new();
    let (room, scrolled) = (measure(frame), RwSignal::new(0));
    let count = part(snapshot, |snapshot| snapshot.rows.len());
    let visible = Memo::new(move |_| {
        let first = (scrolled.get() / ROW_HEIGHT).min(count.get()) / BATCH * BATCH;
        first..(first + room.get().height as usize / ROW_HEIGHT + 2 * BATCH).min(count.get())
    });
    Effect::new(move |_| {
        let (frame, top) = (frame.get().filter(|_| count.get() > 0)?, (item.get() as usize * ROW_HEIGHT) as i32);
        let height = room.get().height as i32 - 2 * ROW_HEIGHT as i32;
        (!(0..=height).contains(&(top - frame.scroll_top()))).then(|| frame.set_scroll_top(top - height / 2))
    });
    let variables = part(snapshot, |snapshot| snapshot.variables.clone());
    let pixels = |rows: usize| format!("{}px", rows * ROW_HEIGHT);
    let scroll = move |event| scrolled.set(event_target::<web_sys::Element>(&event).scroll_top().max(0) as usize);
    view! {
        <div class="item-rows" node_ref=frame tabindex="0" on:scroll=scroll>
            <div style:height=move || pixels(count.get() + 1)>
                <table aria-label="Work-items" aria-rowcount=move || count.get() + 1>
                    <thead>
                        <tr>
                            <th scope="col">"Item"</th>
                            <th scope="col">"Line"</th>
                            {move || variables.get().into_iter().map(|name| view! { <th scope="col" class="variable">{name}</th> }).collect_view()}
                            <th scope="col" class="doing">"Coming step"</th>
                        </tr>
                    </thead>
                    <tbody>
                        <tr aria-hidden="true" style:height=move || pixels(visible.get().start)></tr>
                        <For each=move || visible.get() key=|number| *number children=move |number| row_view(number, snapshot, item) />
                    </tbody>
                </table>
            </div>
        </div>
    }
}

/// A row stays while it is in view, so that a step touches only the cells that it changes.
fn row_view(number: usize, snapshot: Answer<Snapshot>, item: RwSignal<u32>) -> AnyView {
    let row = Memo::new(move |_| snapshot.read().as_ref()?.as_ref().ok()?.rows.get(number).cloned());
    let warp = if number.is_multiple_of(WARP) && number > 0 { " new-warp" } else { "" };
    view! {
        <tr
            class=move || format!("{}{warp}", row.read().as_ref().map_or("", |row| class_of(row.state)))
            aria-rowindex=number + 2
            aria-current=move || aria(item.get() as usize == number)
            on:click=move |_| item.set(number as u32)
        >
            {move || changed_only(row.read().as_ref().map(cells).unwrap_or_default())}
        </tr>
    }
    .into_any()
}

fn cells(row: &ItemRow) -> Vec<Entry> {
    let doing = match row.state {
        ItemState::Running => &row.accesses,
        ItemState::Idle => "idle",
        ItemState::Waiting => "waits for others",
        ItemState::Returned => "has returned",
        ItemState::Failed => "has failed",
        _ => "has finished",
    };
    let cell = |text: String, is_assigned: bool| {
        Entry::new(format!("{is_assigned} {text}"), move || {
            view! { <td class:assigned=is_assigned>{text}</td> }.into_any()
        })
    };
    let (id, doing) = (row.id.clone(), doing.to_owned());
    let mut cells = vec![
        Entry::new(id.clone(), move || view! { <th scope="row">{id}</th> }.into_any()),
        cell(row.line.map(|line| line.to_string()).unwrap_or_default(), false),
    ];
    cells.extend(row.values.iter().enumerate().map(|(at, value)| cell(value.clone(), row.assigned >> at & 1 == 1)));
    cells.push(Entry::new(doing.clone(), move || {
        view! { <td class="doing" title=doing.clone()>{doing.clone()}</td> }.into_any()
    }));
    cells
}
