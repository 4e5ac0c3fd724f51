//! The form that launches a kernel on the last run's arrays.

mod arguments;
mod ndrange;
mod tiling;

use leptos::prelude::*;
use ndlab::session::Dialect;
use web_sys::SubmitEvent;

use super::filled_or;
use crate::state::form::{Draft, read_size};
use crate::state::{Phase, playground};
use crate::widgets::{Button, Icon, Select, TextField, empty, icon, prose, segments};
use crate::wording::sentence;

/// Follows one part of the form.
fn field<T: Default + PartialEq + Send + Sync + 'static>(
    read: impl Fn(&Draft) -> T + Send + Sync + 'static,
) -> Memo<T> {
    let draft = playground().form.draft;
    Memo::new(move |_| draft.read().as_ref().map(&read).unwrap_or_default())
}

#[component]
pub fn Launch() -> impl IntoView {
    let draft = playground().form.draft;
    filled_or(
        move || draft.read().is_some(),
        || LaunchFields().into_any(),
        || {
            empty(
                "No kernel to launch",
                "Run a program that defines a kernel of its own, then launch it from here as often as you like.",
            )
        },
    )
}

#[component]
fn LaunchFields() -> impl IntoView {
    let playground = playground();
    let launch = move |event: SubmitEvent| {
        event.prevent_default();
        if playground.run.phase.get() != Phase::Running {
            playground.launch();
        }
    };
    let count = field(|draft| draft.arguments.len());
    let rows = move || (0..count.get()).map(|index| view! { <arguments::ArgumentRow index /> }).collect_view();
    let problem = |problem: String| view! { <p class="problem" role="alert">{prose(&sentence(&problem))}</p> };
    view! {
        <form class="launch" on:submit=launch>
            <Heading />
            {move || playground.form.problem.get().map(problem)}
            <div class="launch-body">
                <div class="launch-fields">
                    <Sizes is_local=false />
                    <Sizes is_local=true />
                    <hr />
                    {rows}
                </div>
                <ndrange::NdRange />
            </div>
        </form>
    }
}

#[component]
fn Heading() -> impl IntoView {
    let playground = playground();
    let (form, run) = (playground.form, playground.run);
    let value = field(|draft| draft.kernel.clone());
    let options = Signal::derive(move || {
        let mut names: Vec<String> = run.kernels.read().iter().map(|kernel| kernel.name.clone()).collect();
        if names.is_empty() {
            names.push(value.get());
        }
        names.into_iter().map(|name| (name.clone(), name)).collect::<Vec<_>>()
    });
    let chosen = move |name: String| {
        if let Some(kernel) = run.kernels.read().iter().find(|kernel| kernel.name == name) {
            form.choose(kernel, &run.arrays.read());
        }
    };
    let dimensions = field(|draft| draft.global.len());
    let resize = move |count| form.change(|draft| draft.set_dimensions(count));
    view! {
        <div class="bar">
            <Select label="Kernel" options value chosen />
            {segments("Dimensions", vec![(1, "1-D"), (2, "2-D"), (3, "3-D")], dimensions.into(), resize)}
            <span class="spacer"></span>
            <Show when=move || !playground.documents.is_c()>
                <Button
                    label="Copy into the file"
                    class="quiet"
                    title="Add this launch to the end of the program"
                    action=move || playground.copy_launch_as_code()
                />
            </Show>
            <button type="submit" title="Launch the kernel once more (Ctrl+Shift+Enter)">
                {icon(Icon::Play)}
                "Launch"
            </button>
        </div>
    }
}

#[component]
fn Sizes(is_local: bool) -> impl IntoView {
    let form = playground().form;
    let name = if is_local { "Local size" } else { "Global size" };
    let is_cuda = field(|draft| draft.dialect == Dialect::Cuda);
    let meaning = move || match (is_local, is_cuda.get()) {
        (false, true) => "Threads in all: blocks times threads per block",
        (true, true) => "Threads per block",
        (false, false) => "Work-items in all",
        (true, false) => "Work-items per group",
    };
    let input = move |axis: usize| {
        let value = field(move |draft| {
            let sizes = if is_local { &draft.local } else { &draft.global };
            sizes.get(axis).cloned().unwrap_or_default()
        });
        let typed = move |text| {
            form.change(|draft| {
                let sizes = if is_local { &mut draft.local } else { &mut draft.global };
                if let Some(size) = sizes.get_mut(axis) {
                    *size = text;
                }
            });
        };
        let invalid =
            Signal::derive(move || value.with(|text| read_size(text).is_none() && !(is_local && text.is_empty())));
        let (label, placeholder) = (format!("{name} {axis}"), if is_local { "auto" } else { "" });
        view! {
            {(axis > 0).then_some("×")}
            <TextField label value typed placeholder numeric=true invalid />
        }
    };
    let dimensions = field(|draft| draft.global.len());
    view! {
        <span class="muted" title=meaning>{name}</span>
        <div class="fields">{move || (0..dimensions.get()).map(input).collect_view()}</div>
    }
}
