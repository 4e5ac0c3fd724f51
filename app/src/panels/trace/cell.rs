//! Who touched one cell, and what its last value came from.

use leptos::prelude::*;
use ndlab::session::{CellTrace, Element, Event, MemorySpace, MemorySummary, Probe, Use};

use super::origins::origin_tree;
use super::{access_list, by_item};
use crate::panels::recorded::answered;
use crate::state::{Study, playground, watch};
use crate::widgets::{Select, TextField, empty};
use crate::wording::{joined, read_index};

/// The picked cell; until there is one, the first of the last argument, which is most often the result.
fn element(study: Study) -> Memo<Option<(Element, MemorySummary)>> {
    let launch = study.launch();
    Memo::new(move |_| {
        let launch = launch.read();
        let memories = &launch.as_ref()?.memories;
        let exists = |element: &Element| {
            memories.get(element.memory as usize).is_some_and(|memory| element.number < memory.shape.iter().product())
        };
        let last = memories.iter().rposition(|memory| memory.space == MemorySpace::Global);
        let element = study.element.get().filter(exists).or(Some(Element { memory: last? as u32, number: 0 }))?;
        Some((element, memories[element.memory as usize].clone()))
    })
}

#[component]
pub fn CellPicker() -> impl IntoView {
    let study = playground().study;
    let (launch, element) = (study.launch(), element(study));
    let options = Signal::derive(move || {
        let launch = launch.read();
        let memories = launch.iter().flat_map(|launch| &launch.memories).enumerate();
        memories.map(|(number, memory)| (number.to_string(), memory.name.clone())).collect::<Vec<_>>()
    });
    let value =
        Signal::derive(move || element.get().map(|(element, _)| element.memory.to_string()).unwrap_or_default());
    let chosen =
        move |memory: String| study.element.set(memory.parse().ok().map(|memory| Element { memory, number: 0 }));

    let text = RwSignal::new(String::new());
    let typed_element = move || {
        let (element, memory) = element.get()?;
        let index = read_index(&text.read(), &memory.shape)?;
        Some(Element { number: memory.number_of(&index), ..element })
    };
    Effect::new(move || {
        if let Some((element, memory)) = element.get().filter(|(element, _)| untrack(typed_element) != Some(*element)) {
            text.set(joined(&memory.index_of(element.number), ", "));
        }
    });
    let typed = move |typed: String| {
        text.set(typed);
        if let Some(element) = untrack(typed_element) {
            study.element.set(Some(element));
        }
    };
    let invalid = Signal::derive(move || typed_element().is_none());
    view! {
        <Select label="Memory" options value chosen />
        <TextField label="Index of the cell" class="count" value=text typed invalid />
        <span class="legend">"Or click a cell in the debugger."</span>
    }
}

#[component]
pub fn History() -> impl IntoView {
    let study = playground().study;
    let (group, element) = (study.group(), element(study));
    let trace = watch(
        move || study.probe(Probe::Cell { moment: group.get(), item: study.item.get(), element: element.get()?.0 }),
        |event| if let Event::CellTrace(trace) = event { Some(trace) } else { None },
    );
    answered(trace, |trace: &CellTrace| {
        let is_written = trace.accesses.iter().any(|access| access.kind != Use::Read);
        let tree = match (trace.origins.is_empty(), is_written || !trace.is_complete) {
            (false, _) => untrack(|| origin_tree(trace.origins.clone())),
            (true, true) => empty("Too long to follow", "Try a smaller size, to see what this value came from."),
            (true, false) => empty("Nothing wrote it", &format!("The launch leaves `{}` as it was.", trace.cell)),
        };
        let list = access_list(&trace.accesses, trace.access_count, trace.is_complete, by_item);
        view! { <div class="trace">{tree} {list}</div> }.into_any()
    })
}
