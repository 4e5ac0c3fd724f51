//! Two panes, and a divider that moves by pointer or by arrow keys.

use leptos::html::Div;
use leptos::prelude::*;
use web_sys::{Element, KeyboardEvent, PointerEvent};

use super::pointer_in;

/// Percentages of the whole.
const LEAST_SHARE: f64 = 12.0;
const KEY_STEP: f64 = 3.0;

#[component]
pub fn Split(
    label: &'static str,
    /// The first pane's percentage.
    share: RwSignal<f64>,
    #[prop(into)] stacked: Signal<bool>,
    /// Gives the first pane all the room, without building it again.
    #[prop(optional, into)]
    collapsed: Signal<bool>,
    /// The same for the second pane.
    #[prop(optional, into)]
    first_collapsed: Signal<bool>,
    first: AnyView,
    second: AnyView,
) -> impl IntoView {
    let frame = NodeRef::<Div>::new();
    let limited = |share: f64| share.clamp(LEAST_SHARE, 100.0 - LEAST_SHARE);
    let current = move || limited(share.get());
    let grab = |event: PointerEvent| {
        event.prevent_default();
        event_target::<Element>(&event).set_pointer_capture(event.pointer_id()).ok();
    };
    let drag = move |event: PointerEvent| {
        let is_held = event_target::<Element>(&event).has_pointer_capture(event.pointer_id());
        let Some(frame) = frame.get_untracked().filter(|_| is_held) else { return };
        let (x, y) = pointer_in(&frame, &event);
        let (at, length) = if stacked.get() { (y, frame.client_height()) } else { (x, frame.client_width()) };
        share.set(limited(100.0 * at / f64::from(length.max(1))));
    };
    let nudge = move |event: KeyboardEvent| {
        let step = match event.key().as_str() {
            "ArrowLeft" | "ArrowUp" => -KEY_STEP,
            "ArrowRight" | "ArrowDown" => KEY_STEP,
            _ => return,
        };
        event.prevent_default();
        share.set(limited(current() + step));
    };
    view! {
        <div class="split" class:stacked=stacked node_ref=frame>
            <div class="split-side" hidden=first_collapsed style:flex-grow=move || current().to_string()>
                {first}
            </div>
            <div
                class="divider"
                role="separator"
                tabindex="0"
                hidden=move || collapsed.get() || first_collapsed.get()
                aria-label=label
                aria-orientation=move || if stacked.get() { "horizontal" } else { "vertical" }
                aria-valuenow=move || format!("{:.0}", current())
                on:pointerdown=grab
                on:pointermove=drag
                on:keydown=nudge
            ></div>
            <div class="split-side" hidden=collapsed style:flex-grow=move || (100.0 - current()).to_string()>
                {second}
            </div>
        </div>
    }
}
