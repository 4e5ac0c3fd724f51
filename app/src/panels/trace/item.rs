//! The cells that one work-item reads and writes, among those of its group.

use leptos::prelude::*;
use ndlab::session::{Event, ItemTrace, Patch, Probe};

use super::{access_list, by_cell};
use crate::panels::patch::patch_view;
use crate::panels::recorded::{answered, use_legend};
use crate::state::{playground, watch};

const PATCH_WIDTH: f64 = 190.0;

#[component]
pub fn Footprint() -> impl IntoView {
    let study = playground().study;
    let (group, launch) = (study.group(), study.launch());
    let trace = watch(
        move || study.probe(Probe::Item { moment: group.get(), item: study.item.get() }),
        |event| if let Event::ItemTrace(trace) = event { Some(trace) } else { None },
    );
    answered(trace, move |trace: &ItemTrace| {
        let launch = launch.read();
        let patch = |patch: &Patch| {
            Some(patch_view(patch, launch.as_ref()?.memories.get(patch.memory as usize)?, PATCH_WIDTH, None))
        };
        view! {
            <div class="trace">
                <div class="patches" tabindex="0" aria-label=format!("The cells of {}", trace.who)>
                    {trace.memories.iter().filter_map(patch).collect_view()}
                    <p class="legends">{use_legend(Some("The rest of its group"))}</p>
                </div>
                {access_list(&trace.accesses, trace.access_count, trace.is_complete, by_cell)}
            </div>
        }
        .into_any()
    })
}
