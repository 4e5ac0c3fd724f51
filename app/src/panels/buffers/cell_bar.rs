//! The selected cell's index and exact value, both of which can be typed.

use leptos::html::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;
use ndlab::session::{Event, Region, Request};
use web_sys::{KeyboardEvent, SubmitEvent};

use super::changed_legend;
use super::subject::Subject;
use crate::state::{playground, watch};
use crate::widgets::{Button, aria};
use crate::wording::{joined, read_index, sentence};

#[component]
pub fn CellBar(
    subject: Subject,
    value_field: NodeRef<Input>,
    /// Called when a person has finished typing.
    #[prop(into)]
    done: Callback<()>,
) -> impl IntoView {
    let playground = playground();
    let request = move || {
        let (row, column) = subject.selected_at(1);
        Some(Request::Window { plane: subject.plane(1), region: Region { row, column, rows: 1, columns: 1 } })
    };
    let cell = watch(request, |event| if let Event::Window(mut window) = event { window.cells.pop() } else { None });
    let (typed, problem) = (RwSignal::new(String::new()), RwSignal::new(None::<String>));
    let revert = move || {
        typed.set(cell.get().and_then(Result::ok).map(|cell| cell.text).unwrap_or_default());
        problem.set(None);
    };
    Effect::new(revert);
    let store = move |event: SubmitEvent| {
        event.prevent_default();
        let storing = playground.set_element(subject.name(), subject.cell.get(), typed.get());
        spawn_local(async move {
            match storing.await {
                Ok(()) => _ = done.try_run(()),
                Err(reason) => _ = problem.try_set(Some(reason)),
            }
        });
    };
    let cancel = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            revert();
            done.run(());
        }
    };
    let aside = move || match problem.get() {
        Some(reason) => view! { <span class="problem" role="alert">{sentence(&reason)}</span> }.into_any(),
        None => changed_legend(),
    };
    let trace = move || {
        let (launch, element) = playground.find_cell(&subject.name(), &subject.cell.get())?;
        let action = move || {
            playground.study.choose_launch(launch);
            playground.trace_cell(element);
        };
        Some(view! { <Button label="Who touched it?" class="link" action /> })
    };
    view! {
        <div class="bar cell-bar">
            <IndexField subject />
            <form class="mono" on:submit=store>
                <input
                    type="text"
                    class="cell-value"
                    aria-label="Cell value"
                    autocomplete="off"
                    node_ref=value_field
                    aria-invalid=move || aria(problem.read().is_some())
                    bind:value=typed
                    on:keydown=cancel
                />
            </form>
            {trace}
            <span class="spacer"></span>
            {aside}
        </div>
    }
}

#[component]
fn IndexField(subject: Subject) -> impl IntoView {
    let typed = RwSignal::new(String::new());
    let index = Memo::new(move |_| read_index(&typed.read(), &subject.shape()));
    Effect::new(move || {
        let cell = subject.cell.get();
        if index.get_untracked().as_ref() != Some(&cell) {
            typed.set(joined(&cell, ", "));
        }
    });
    let go = move |event| {
        typed.set(event_target_value(&event));
        if let Some(index) = index.get_untracked() {
            subject.select(index);
        }
    };
    view! {
        <span class="mono">
            {format!("{}[", subject.name())}
            <input
                type="text"
                class="cell-index"
                aria-label="Cell index"
                autocomplete="off"
                aria-invalid=move || aria(index.read().is_none())
                prop:value=typed
                on:input=go
            />
            "] ="
        </span>
    }
}
