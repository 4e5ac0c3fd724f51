//! The debugger: one group of a launch, just before a step.

mod controls;
mod rows;

use leptos::html::Div;
use leptos::prelude::*;
use ndlab::session::{Event, ItemState, Patch, Probe, Snapshot};

use super::patch::patch_view;
use super::recorded::{use_legend, with_launch};
use crate::state::{Answer, EditorCommand, playground, watch};
use crate::widgets::{Drawing, measure, point_of, prose};
use crate::wording::{counted, grouped, sentence};

/// The lanes of a warp.
const WARP: usize = 32;

/// Follows one part of the latest snapshot.
fn part<T: Default + PartialEq + Send + Sync + 'static>(
    snapshot: Answer<Snapshot>,
    read: fn(&Snapshot) -> T,
) -> Memo<T> {
    Memo::new(move |_| snapshot.read().as_ref().and_then(|answer| answer.as_ref().ok()).map(read).unwrap_or_default())
}

fn draw_from(snapshot: Answer<Snapshot>, draw: impl Fn(&Snapshot) -> AnyView + Send + 'static) -> AnyView {
    (move || snapshot.read().as_ref().and_then(|answer| answer.as_ref().ok()).map(&draw)).into_any()
}

#[component]
pub fn Debugger() -> impl IntoView {
    with_launch("then step through it here, forwards and backwards", || Stepper().into_any())
}

#[component]
fn Stepper() -> impl IntoView {
    let playground = playground();
    let study = playground.study;
    let snapshot = watch(
        move || study.probe(Probe::Snapshot { moment: study.moment.get(), item: study.item.get() }),
        |event| if let Event::Snapshot(snapshot) = event { Some(snapshot) } else { None },
    );
    let line = part(snapshot, |snapshot| snapshot.line);
    Effect::new(move || {
        study.line.set(line.get());
        if let Some(line) = line.get().filter(|_| playground.run.is_current.get_untracked()) {
            playground.editor_command.set(Some(EditorCommand::Reveal(line)));
        }
    });
    on_cleanup(move || _ = study.line.try_set(None));
    let status = move || {
        let text = match snapshot.read().as_ref()? {
            Ok(snapshot) => describe(snapshot),
            Err(reason) => sentence(reason),
        };
        let edited = if playground.run.is_current.get() { "" } else { " The text has been edited since." };
        Some(prose(&(text + edited)))
    };
    let side = NodeRef::<Div>::new();
    let (room, launch) = (measure(side), study.launch());
    let memories = move |snapshot: &Snapshot| {
        let (launch, room, picked) = (launch.read(), room.get().width - 22.0, study.element.get());
        let view = |patch: &Patch| {
            Some(patch_view(patch, launch.as_ref()?.memories.get(patch.memory as usize)?, room, picked))
        };
        snapshot.memories.iter().filter_map(view).collect_view().into_any()
    };
    view! {
        <controls::Controls snapshot />
        <p class="step-status" aria-label="Coming step" aria-live="polite">{status}</p>
        <div class="debugger">
            <rows::Rows snapshot />
            <div class="memories" tabindex="0" node_ref=side>
                {draw_from(snapshot, move |snapshot| lane_map(snapshot, room.get().width - 22.0))}
                {draw_from(snapshot, memories)}
                <p class="legends">{use_legend(None)}</p>
            </div>
        </div>
    }
}

fn describe(snapshot: &Snapshot) -> String {
    let count = |state| snapshot.rows.iter().filter(|row| row.state == state).count() as u64;
    let (group, all) = (&snapshot.group_id, counted(snapshot.rows.len() as u64, "work-item", "work-items"));
    let mut text = match (snapshot.line, &snapshot.ending) {
        (Some(line), _) => match count(ItemState::Running) {
            running @ 2.. if running == snapshot.rows.len() as u64 => {
                format!("Line {line} is next, for all {all} of group {group}.")
            }
            running => format!("Line {line} is next, for {} of the {all} of group {group}.", grouped(running)),
        },
        (None, Some(ending)) => format!("Stopped: {ending}."),
        (None, None) => format!("Group {group} has finished."),
    };
    if snapshot.barriers_passed > 0 {
        text += &format!(" {} passed.", counted(snapshot.barriers_passed.into(), "barrier", "barriers"));
    }
    if snapshot.runs_alone {
        text += " It runs as if it came first: the groups before it take too long, or fail.";
    }
    text
}

fn class_of(state: ItemState) -> &'static str {
    match state {
        ItemState::Running => "running",
        ItemState::Idle => "idle",
        ItemState::Waiting => "waiting",
        ItemState::Failed => "failed",
        _ => "done",
    }
}

/// The whole group at a glance: a row for each warp.
fn lane_map(snapshot: &Snapshot, room: f64) -> AnyView {
    let (item, count) = (playground().study.item, snapshot.rows.len());
    let pitch = (room / count.clamp(1, WARP) as f64).floor().clamp(4.0, 16.0);
    let height = if count > 8 * WARP { 4.0 } else { pitch };
    let corner = |lane: usize| (1.0 + (lane % WARP) as f64 * pitch, 1.0 + (lane / WARP) as f64 * height);
    let mut drawing = Drawing::default();
    for (lane, row) in snapshot.rows.iter().enumerate() {
        drawing.rectangle(class_of(row.state), corner(lane), (pitch - 1.0, height - 1.0));
    }
    drawing.rectangle("picked", corner(item.get() as usize), (pitch - 1.0, height - 1.0));
    let pick = move |event| {
        let lane = point_of(&event).map(|(x, y)| (y / height) as usize * WARP + ((x / pitch) as usize).min(WARP - 1));
        if let Some(lane) = lane.filter(|&lane| lane < count) {
            item.set(lane as u32);
        }
    };
    let size = (2.0 + count.min(WARP) as f64 * pitch, 2.0 + count.div_ceil(WARP) as f64 * height);
    view! {
        <figure class="patch" on:click=pick>
            <figcaption class="legend">"Work-items, a warp to a row"</figcaption>
            {drawing.view("Which work-items take part in the coming step", size)}
        </figure>
    }
    .into_any()
}
