//! A row for each work-item, with its line and variables. Only the rows in view exist.

use leptos::html::Div;
use leptos::prelude::*;
use ndlab::session::{ItemRow, ItemState, Snapshot};

use super::{WARP, class_of, draw_from, part};
use crate::state::{Answer, playground};
use crate::widgets::{aria, measure};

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
    let rows = move |snapshot: &Snapshot| {
        let shown = snapshot.rows.iter().enumerate().take(visible.get().end).skip(visible.get().start);
        shown.map(|(number, row)| row_view(number, row, item)).collect_view().into_any()
    };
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
                        {draw_from(snapshot, rows)}
                    </tbody>
                </table>
            </div>
        </div>
    }
}

fn row_view(number: usize, row: &ItemRow, item: RwSignal<u32>) -> AnyView {
    let doing = match row.state {
        ItemState::Running => &row.accesses,
        ItemState::Idle => "idle",
        ItemState::Waiting => "waits for others",
        ItemState::Returned => "has returned",
        ItemState::Failed => "has failed",
        _ => "has finished",
    };
    let value = |(index, value): (usize, &String)| {
        view! { <td class:assigned={row.assigned >> index & 1 == 1}>{value.clone()}</td> }
    };
    let warp = if number.is_multiple_of(WARP) && number > 0 { " new-warp" } else { "" };
    view! {
        <tr
            class=format!("{}{warp}", class_of(row.state))
            aria-rowindex=number + 2
            aria-current=aria(item.get() as usize == number)
            on:click=move |_| item.set(number as u32)
        >
            <th scope="row">{row.id.clone()}</th>
            <td>{row.line}</td>
            {row.values.iter().enumerate().map(value).collect_view()}
            <td class="doing" title=doing.to_owned()>{doing.to_owned()}</td>
        </tr>
    }
    .into_any()
}
