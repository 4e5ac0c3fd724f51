//! The program's arrays. A view asks the engine only for what fits on the screen.

mod cell_bar;
mod heat_map;
mod plot;
mod scrolling;
mod subject;
mod table;

use leptos::prelude::*;
use ndlab::session::{ArraySummary, Request};

use super::filled_or;
use crate::state::{Answer, Phase, Rendition, playground};
use crate::widgets::{Button, Icon, aria, empty, keep_in_view, segments};
use crate::wording;
use subject::Subject;

#[component]
pub fn Buffers() -> impl IntoView {
    let playground = playground();
    let run = playground.run;
    // Only another name, type or shape rebuilds the view, so a launch keeps the scroll position.
    let chosen = Memo::new(move |_| {
        let (arrays, name) = (run.arrays.read(), playground.selection.array.get());
        let array = arrays.iter().find(|array| Some(&array.name) == name.as_ref())?;
        Some((array.name.clone(), array.dtype.clone(), array.shape.clone()))
    });
    let inspector = move || {
        let (name, dtype, shape) = chosen.get()?;
        Some(untrack(|| view! { <Inspector subject=Subject::new(name, dtype, shape) /> }))
    };
    let nothing = move || match (run.phase.get(), run.summary.read().is_some()) {
        (Phase::Running, _) => empty("Running…", ""),
        (_, true) => empty("No arrays", "Arrays kept in top-level variables, or made by the launch form, appear here."),
        (_, false) => empty("Nothing has run yet", "Press Run to see the program's arrays."),
    };
    filled_or(move || !run.arrays.read().is_empty(), move || view! { <ArrayList /> {inspector} }.into_any(), nothing)
}

#[component]
fn ArrayList() -> impl IntoView {
    let (arrays, chosen, list) = (playground().run.arrays, playground().selection.array, NodeRef::new());
    keep_in_view(list, move || arrays.read().iter().position(|array| Some(&array.name) == chosen.read().as_ref()));
    let names = move || arrays.read().iter().map(|array| array.name.clone()).collect::<Vec<_>>();
    view! {
        <div class="array-list" role="group" aria-label="Arrays" node_ref=list>
            <For each=names key=Clone::clone children=|name| view! { <ArrayButton name /> } />
        </div>
    }
}

fn summary_of(name: String) -> Memo<Option<ArraySummary>> {
    let arrays = playground().run.arrays;
    Memo::new(move |_| arrays.read().iter().find(|array| array.name == name).cloned())
}

#[component]
fn ArrayButton(name: String) -> impl IntoView {
    let selection = playground().selection;
    let array = summary_of(name.clone());
    let name = StoredValue::new(name);
    let details = move || array.get().map(|array| format!("{} · {}", array.dtype, wording::shape(&array.shape)));
    view! {
        <button
            aria-pressed=move || aria(selection.array.read().as_ref() == Some(&*name.read_value()))
            on:click=move |_| selection.pick(name.get_value())
        >
            <span class="mono">{name.get_value()}</span>
            <span class="muted">{details}</span>
        </button>
    }
}

#[component]
fn Inspector(subject: Subject) -> impl IntoView {
    let selection = playground().selection;
    let mut options = vec![(Rendition::Table, "Table"), (Rendition::Plot, "Plot"), (Rendition::HeatMap, "Heat map")];
    options.extend(subject.is_picture().then_some((Rendition::Picture, "Picture")));
    let rendition = Memo::new(move |_| {
        let possible = |rendition: &Rendition| *rendition != Rendition::Picture || subject.is_picture();
        selection.rendition.get().filter(possible).unwrap_or_else(|| subject.natural_rendition())
    });
    let drawing = move || {
        let rendition = rendition.get();
        untrack(|| match rendition {
            _ if subject.is_empty() => empty("This array has no elements", ""),
            Rendition::Table => view! { <table::Table subject /> }.into_any(),
            Rendition::Plot => view! { <plot::LinePlot subject /> }.into_any(),
            Rendition::HeatMap => view! { <heat_map::HeatMapView subject /> }.into_any(),
            Rendition::Picture => view! { <heat_map::PictureView subject /> }.into_any(),
        })
    };
    let array = summary_of(subject.name());
    let whereabouts = move || {
        array.get().map(|array| format!("{}, {}", wording::allocation(array.usm), wording::residence(array.residence)))
    };
    let is_complex = subject.dtype().starts_with("complex");
    let caveat = move || {
        (is_complex && rendition.get() != Rendition::Table)
            .then(|| view! { <span class="legend">"Absolute values"</span> })
    };
    let pickers = move || {
        let axes = if rendition.get() == Rendition::Picture { 0 } else { subject.leading_axes() };
        (0..axes).map(|axis| view! { <LeadingIndex subject axis /> }).collect_view()
    };
    view! {
        <div class="bar">
            {segments("View", options, rendition.into(), move |chosen| selection.rendition.set(Some(chosen)))}
            {pickers}
            {caveat}
            <span class="legend spacer">{whereabouts}</span>
            <Downloads subject />
        </div>
        {drawing}
    }
}

/// Chooses the plane of an array that has more than two axes.
#[component]
fn LeadingIndex(subject: Subject, axis: usize) -> impl IntoView {
    let change = move |event| {
        let mut cell = subject.cell.get_untracked();
        if let (Some(index), Ok(typed)) = (cell.get_mut(axis), event_target_value(&event).parse()) {
            *index = typed;
            subject.select(cell);
        }
    };
    view! {
        <label class="muted">
            {format!("Axis {axis}")}
            <input
                type="number"
                class="axis-index"
                min="0"
                max=subject.shape().get(axis).map(|size| size.saturating_sub(1))
                prop:value=move || subject.cell.read().get(axis).map(u64::to_string)
                on:input=change
            />
        </label>
    }
}

#[component]
fn Downloads(subject: Subject) -> impl IntoView {
    let playground = playground();
    let npy = move || playground.export(Request::Export { array: Some(subject.name()) });
    let csv = move || playground.export(Request::ExportCsv { array: subject.name() });
    let all = move || playground.export(Request::Export { array: None });
    let has_planes = subject.leading_axes() > 0;
    view! {
        <div role="group" aria-label="Download" class="toolbar-group">
            <Button label=".npy" glyph=Icon::Download class="quiet" title="Download this array" action=npy />
            <Button label=".csv" class="quiet" title="Download this array as text" disabled=has_planes action=csv />
            <Button label=".npz" class="quiet" title="Download all the arrays" action=all />
        </div>
    }
}

/// Why the engine would not show an array, if it would not.
fn refusal<T: Send + Sync + 'static>(answer: Answer<T>) -> AnyView {
    let reason = Memo::new(move |_| answer.read().as_ref().and_then(|answer| answer.as_ref().err().cloned()));
    let shown = |reason: String| view! { <p class="problem">{wording::sentence(&reason)}</p> };
    (move || reason.get().map(shown)).into_any()
}

fn changed_legend() -> AnyView {
    view! { <span class="legend"><span class="swatch changed"></span>"changed by the last launch"</span> }.into_any()
}
