//! What the debugger, the traces and the profile share: choosing a launch, and the colours of reads and writes.

use leptos::prelude::*;
use ndlab::session::{Moment, Use};

use super::filled_or;
use crate::state::{Answer, Phase, playground};
use crate::widgets::{Select, empty};
use crate::wording::{grouped, sentence};

/// Shows `filled` while there is a launch to study. `purpose` ends a sentence about what that is for.
pub fn with_launch(purpose: &'static str, filled: fn() -> AnyView) -> AnyView {
    let (study, run) = (playground().study, playground().run);
    let otherwise = move || match (run.phase.get(), run.launches.read().is_empty()) {
        (Phase::Idle, true) => {
            empty("No launch to study", &format!("Run a program that launches a kernel, {purpose}."))
        }
        (Phase::Idle, false) => {
            empty("No launch was recorded", "Only kernels in this file are, and only if their arrays fit in 256 MiB.")
        }
        _ => empty("Running…", "Its launches appear here when the simulator has been through them."),
    };
    filled_or(move || !study.launches.read().is_empty(), filled, otherwise)
}

#[component]
pub fn LaunchPicker() -> impl IntoView {
    let study = playground().study;
    let options = Signal::derive(move || {
        let launches = study.launches.read();
        let is_repeated = |kernel: &str| launches.iter().any(|other| other.kernel == kernel && other.ordinal > 1);
        let named = launches.iter().map(|launch| match is_repeated(&launch.kernel) {
            true => (launch.number.to_string(), format!("{}, launch {}", launch.kernel, launch.ordinal)),
            false => (launch.number.to_string(), launch.kernel.clone()),
        });
        named.collect::<Vec<_>>()
    });
    let value = Signal::derive(move || study.moment.get().launch.to_string());
    view! { <Select label="Launch to study" options value chosen=move |number: String| study.choose_launch(number.parse().unwrap_or(0)) /> }
}

#[component]
pub fn GroupPicker() -> impl IntoView {
    let study = playground().study;
    let launch = study.launch();
    let count = Signal::derive(move || launch.read().as_ref().map_or(1, |launch| launch.groups));
    let choose = move |group| study.go_to(Moment { group, step: 0, ..study.moment.get_untracked() });
    number_field("Group", Signal::derive(move || study.moment.get().group), count, Callback::new(choose))
}

/// Picks a number below `count`.
pub fn number_field(label: &'static str, value: Signal<u64>, count: Signal<u64>, choose: Callback<u64>) -> AnyView {
    let typed = move |event| {
        if let Ok(number) = event_target_value(&event).parse::<u64>() {
            choose.run(number.min(count.get_untracked().saturating_sub(1)));
        }
    };
    let last = move || count.get().saturating_sub(1);
    view! {
        <label class="muted" title=move || format!("0 to {}", grouped(last()))>
            {label}
            <input type="number" class="mono count" min="0" max=last prop:value=move || value.get().to_string() on:input=typed />
        </label>
    }
    .into_any()
}

/// Draws an answer, or says why there is none.
pub fn answered<T: Send + Sync + 'static>(answer: Answer<T>, draw: impl Fn(&T) -> AnyView + Send + 'static) -> AnyView {
    let shown = move || match &*answer.read() {
        Some(Ok(answer)) => draw(answer),
        Some(Err(reason)) => empty("Nothing to show", &sentence(reason)),
        None => ().into_any(),
    };
    shown.into_any()
}

pub fn class_of(kind: Use) -> &'static str {
    match kind {
        Use::None => "untouched",
        Use::Other => "other",
        Use::Read => "read",
        Use::Write => "write",
        Use::ReadWrite => "read-write",
    }
}

pub fn verb(kind: Use) -> &'static str {
    match kind {
        Use::Write => "writes",
        Use::ReadWrite => "updates",
        Use::Read | Use::Other | Use::None => "reads",
    }
}

/// `other` says what [`Use::Other`] means here, if anything.
pub fn use_legend(other: Option<&'static str>) -> AnyView {
    let named =
        [(Use::Read, Some("Read")), (Use::Write, Some("Write")), (Use::ReadWrite, Some("Both")), (Use::Other, other)];
    let entry = |(kind, name): (Use, Option<&'static str>)| {
        let class = format!("swatch {}", class_of(kind));
        name.map(|name| view! { <span class="legend"><span class=class></span>{name}</span> })
    };
    named.map(entry).into_any()
}
