//! A pane of tabs. Only the front panel exists, so a panel keeps in `state` whatever should outlast it.

use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use crate::state::{Dock, Panel, playground};
use crate::widgets::{aria, keep_in_view};

#[component]
pub fn TabbedPane(dock: Dock) -> impl IntoView {
    let playground = playground();
    let layout = playground.layout;
    let tabs =
        Memo::new(move |_| dock.panels().into_iter().filter(|panel| panel.has_tab(playground)).collect::<Vec<Panel>>());
    let front = Memo::new(move |_| layout.front(&tabs.read()));
    let list = NodeRef::<Div>::new();
    keep_in_view(list, move || tabs.read().iter().position(|panel| *panel == front.get()));
    let step = move |event: KeyboardEvent| {
        let tabs = tabs.get_untracked();
        let at = tabs.iter().position(|panel| *panel == front.get_untracked()).unwrap_or(0);
        let next = match event.key().as_str() {
            "ArrowRight" => at + 1,
            "ArrowLeft" => at + tabs.len() - 1,
            "Home" => 0,
            "End" => tabs.len() - 1,
            _ => return,
        };
        event.prevent_default();
        let next = next % tabs.len();
        layout.show(tabs[next]);
        let button = list.get_untracked().and_then(|list| list.children().item(next as u32));
        button.map(|button| button.unchecked_into::<HtmlElement>().focus());
    };
    view! {
        <div class="pane">
            <div class="tabs" role="tablist" node_ref=list on:keydown=step>
                <For each=move || tabs.get() key=|panel| panel.title() children=move |panel| view! { <Tab panel front /> } />
            </div>
            <div class="tab-panel" role="tabpanel" tabindex="0" aria-label=move || front.get().title()>
                {move || {
                    let panel = front.get();
                    untrack(|| panel.view())
                }}
            </div>
        </div>
    }
}

#[component]
fn Tab(panel: Panel, front: Memo<Panel>) -> impl IntoView {
    let playground = playground();
    let is_front = move || front.get() == panel;
    let badge = Memo::new(move |_| panel.badge(playground));
    let badge = move || badge.get().map(|(count, tone)| view! { <span class=format!("badge {tone}")>{count}</span> });
    view! {
        <button
            role="tab"
            aria-selected=move || aria(is_front())
            tabindex=move || if is_front() { "0" } else { "-1" }
            on:click=move |_| playground.layout.show(panel)
        >
            {panel.title()}
            {badge}
        </button>
    }
}
