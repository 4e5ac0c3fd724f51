//! Launches and transfers over time, the time of each launch, and where each array is now.

use std::collections::BTreeMap;

use leptos::prelude::*;
use ndlab::session::{Activity, ActivityKind, LaunchSummary};

use super::filled_or;
use crate::state::{Playground, playground};
use crate::widgets::{empty, records};
use crate::wording::{self, bytes, counted, duration, shape};

const LISTED_LAUNCHES: usize = 50;

/// A class for each kind of bar, and its name in the legend.
const KINDS: [(&str, &str); 4] =
    [("kernel", "Kernels"), ("to-device", "To device"), ("to-host", "To host"), ("on-device", "Copies and fills")];

fn kind_of(activity: &Activity) -> (&'static str, &'static str) {
    match activity.kind {
        ActivityKind::Launch => KINDS[0],
        ActivityKind::ToDevice => KINDS[1],
        ActivityKind::ToHost => KINDS[2],
        _ => KINDS[3],
    }
}

#[component]
pub fn Timeline() -> impl IntoView {
    let playground = playground();
    let run = playground.run;
    let content = move || {
        view! {
            <div class="bar">{move || legend(&run.timeline.read())}</div>
            <div class="timeline">{move || lanes(playground, &run.timeline.read())}</div>
            {move || launch_times(playground)}
            {move || residences(playground)}
        }
        .into_any()
    };
    filled_or(
        move || !run.timeline.read().is_empty() || !run.launches.read().is_empty(),
        content,
        || {
            empty(
                "No launches or transfers",
                "Each queue's work appears here after a run, with the bytes that it moved.",
            )
        },
    )
}

fn legend(activities: &[Activity]) -> Vec<AnyView> {
    let entry = |kind: (&'static str, &'static str)| {
        let of_kind = || activities.iter().filter(|activity| kind_of(activity) == kind);
        let total = match of_kind().next()?.kind {
            ActivityKind::Launch => counted(of_kind().count() as u64, "launch", "launches"),
            _ => bytes(of_kind().map(|activity| activity.bytes).sum()),
        };
        let (class, text) = (format!("swatch {}", kind.0), format!("{}: {total}", kind.1));
        Some(view! { <span class="legend"><span class=class></span>{text}</span> }.into_any())
    };
    KINDS.into_iter().filter_map(entry).collect()
}

fn lanes(playground: Playground, activities: &[Activity]) -> Option<AnyView> {
    let start = activities.iter().map(|activity| activity.start_ms).reduce(f64::min)?;
    let end = activities.iter().map(|activity| activity.start_ms + activity.duration_ms).reduce(f64::max)?;
    let percent = |milliseconds: f64| format!("{:.2}%", 100.0 * milliseconds / (end - start).max(1e-6));
    let mut queues: BTreeMap<(u64, &str), Vec<AnyView>> = BTreeMap::new();
    for activity in activities {
        let (class, name) = kind_of(activity);
        let title = match activity.kind {
            ActivityKind::Launch => format!("{}, {}", activity.name, duration(activity.duration_ms)),
            _ => format!("{name}: {}, {}", bytes(activity.bytes), duration(activity.duration_ms)),
        };
        let (left, width) = (percent(activity.start_ms - start), percent(activity.duration_ms));
        let bar = view! { <div class=class title=title style:left=left style:width=width></div> };
        queues.entry((activity.queue, &activity.device)).or_default().push(bar.into_any());
    }
    let lane = |(((_, device), bars), number): (((u64, &str), Vec<AnyView>), u32)| {
        let (name, device) = (format!("Queue {number}"), playground.devices.name_of(device));
        let label = format!("{name} on {device}: {}", counted(bars.len() as u64, "command", "commands"));
        view! {
            <span title=device>{name}</span>
            <div class="lane" role="img" aria-label=label>{bars}</div>
        }
    };
    let lanes = queues.into_iter().zip(1..).map(lane).collect_view();
    let ticks = [start, f64::midpoint(start, end), end].map(|time| view! { <span>{duration(time)}</span> });
    Some(view! { {lanes} <div class="time-axis">{ticks}</div> }.into_any())
}

fn launch_times(playground: Playground) -> Option<AnyView> {
    let row = |launch: &LaunchSummary| {
        vec![
            format!("{}. {}", launch.number + 1, launch.kernel),
            shape(&launch.global),
            launch.local.as_deref().map_or("automatic".to_owned(), shape),
            playground.devices.name_of(&launch.device),
            if launch.compile_ms > 0.0 { duration(launch.compile_ms) } else { "cached".to_owned() },
            launch.run_ms.map_or("–".to_owned(), duration),
        ]
    };
    let columns = [
        ("Launch, latest first", false),
        ("Global", false),
        ("Local", false),
        ("Device", false),
        ("Compile", true),
        ("Run", true),
    ];
    let rows: Vec<_> = playground.run.launches.read().iter().rev().take(LISTED_LAUNCHES).map(row).collect();
    (!rows.is_empty()).then(|| records("Launch times", &columns, rows))
}

fn residences(playground: Playground) -> Option<AnyView> {
    let arrays = playground.run.arrays.get().into_iter();
    let rows: Vec<_> = arrays
        .map(|array| {
            vec![array.name, wording::allocation(array.usm).to_owned(), wording::residence(array.residence).to_owned()]
        })
        .collect();
    let columns = [("Array", false), ("Allocation", false), ("Current values", false)];
    (!rows.is_empty()).then(|| records("Where each array lives", &columns, rows))
}
