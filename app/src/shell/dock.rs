//! A pane of tabs. Only the front panel exists, so a panel keeps in `state` whatever should outlast it.

use leptos::html::Button;
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use crate::state::{Dock, Panel, playground};
use crate::widgets::aria;

#[component]
pub fn TabbedPane(dock: Dock) -> impl IntoView {
    let layout = playground().layout;
    let front = Memo::new(move |_| layout.front(dock));
    let tabs: Vec<(Panel, NodeRef<Button>)> = dock.panels().into_iter().map(|panel| (panel, NodeRef::new())).collect();
    let buttons = tabs.iter().map(|&(panel, node)| view! { <Tab panel front node /> }).collect_view();
    let step = move |event: KeyboardEvent| {
        let at = tabs.iter().position(|(panel, _)| *panel == front.get_untracked()).unwrap_or(0);
        let next = match event.key().as_str() {
            "ArrowRight" => at + 1,
            "ArrowLeft" => at + tabs.len() - 1,
            "Home" => 0,
            "End" => tabs.len() - 1,
            _ => return,
        };
        event.prevent_default();
        let (panel, node) = tabs[next % tabs.len()];
        layout.show(panel);
        node.get_untracked().map(|button| button.focus());
    };
    view! {
        <div class="pane">
            <div class="tabs" role="tablist" on:keydown=step>
                {buttons}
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
fn Tab(panel: Panel, front: Memo<Panel>, node: NodeRef<Button>) -> impl IntoView {
    let playground = playground();
    let is_front = move || front.get() == panel;
    let badge = Memo::new(move |_| panel.badge(playground));
    let badge = move || badge.get().map(|(count, tone)| view! { <span class=format!("badge {tone}")>{count}</span> });
    view! {
        <button
            role="tab"
            node_ref=node
            aria-selected=move || aria(is_front())
            tabindex=move || if is_front() { "0" } else { "-1" }
            on:click=move |_| playground.layout.show(panel)
        >
            {panel.title()}
            {badge}
        </button>
    }
}
