//! Moving through a group's life.

use leptos::ev;
use leptos::prelude::*;
use ndlab::session::{Goal, Moment, Snapshot, WarpOrder};

use super::part;
use crate::panels::recorded::{GroupPicker, LaunchPicker};
use crate::state::{Answer, playground};
use crate::widgets::{Icon, IconButton, Select};
use crate::wording::grouped;

#[component]
pub fn Controls(snapshot: Answer<Snapshot>) -> impl IntoView {
    let playground = playground();
    let study = playground.study;
    let steps = part(snapshot, |snapshot| snapshot.steps);
    let step = move || study.moment.get().step.min(steps.get());
    let go = move |step: u32| study.moment.write().step = step.min(steps.get_untracked());
    let by_line = move |backwards| go(untrack(step).saturating_add_signed(if backwards { -1 } else { 1 }));
    let by_barrier = move |backwards| playground.seek(Goal::Barrier { backwards });
    let by_breakpoint =
        move |backwards| playground.seek(Goal::Breakpoint { lines: study.breakpoints.get_untracked(), backwards });

    let keys = window_event_listener(ev::keydown, move |event| {
        match event.key().as_str() {
            "F8" => by_breakpoint(event.shift_key()),
            "F9" => by_barrier(event.shift_key()),
            "F10" => by_line(event.shift_key()),
            _ => return,
        }
        event.prevent_default();
    });
    on_cleanup(move || keys.remove());

    view! {
        <div class="bar">
            <LaunchPicker />
            <GroupPicker />
            <OrderPicker />
            <span class="spacer"></span>
            <div class="segments transport" role="group" aria-label="Steps">
                <IconButton glyph=Icon::Rewind label="Back to a breakpoint (Shift+F8)" action=move || by_breakpoint(true) />
                <IconButton glyph=Icon::BackToBar label="Back to a barrier (Shift+F9)" action=move || by_barrier(true) />
                <IconButton glyph=Icon::Back label="Step back (Shift+F10)" action=move || by_line(true) />
                <IconButton glyph=Icon::Forward label="Step (F10)" action=move || by_line(false) />
                <IconButton glyph=Icon::ForwardToBar label="On to a barrier (F9)" action=move || by_barrier(false) />
                <IconButton glyph=Icon::FastForward label="On to a breakpoint (F8)" action=move || by_breakpoint(false) />
            </div>
        </div>
        <div class="scrubber">
            <input
                type="range"
                aria-label="Time"
                min="0"
                max=steps
                prop:value=step
                on:input=move |event| go(event_target_value(&event).parse().unwrap_or(0))
            />
            <span class="legend">{move || format!("Step {} of {}", grouped(step().into()), grouped(steps.get().into()))}</span>
        </div>
    }
}

#[component]
fn OrderPicker() -> impl IntoView {
    const ORDERS: [(WarpOrder, &str); 2] =
        [(WarpOrder::Together, "Warps together"), (WarpOrder::AsRun, "Warps as in the run")];
    let study = playground().study;
    let options = ORDERS.map(|(_, name)| (name.to_owned(), name.to_owned())).to_vec();
    let value = Signal::derive(move || ORDERS[usize::from(study.moment.get().order == WarpOrder::AsRun)].1.to_owned());
    let chosen = move |name: String| {
        let (order, _) = ORDERS[usize::from(name == ORDERS[1].1)];
        study.go_to(Moment { order, step: 0, ..study.moment.get_untracked() });
    };
    view! { <Select label="Order of warps" options value chosen /> }
}
