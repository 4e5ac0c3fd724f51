//! What the page says of itself: notices at the top, and the status line at the foot.

use std::time::Duration;

use leptos::prelude::*;
use ndlab::session::{Outcome, RunSummary, Severity};

use crate::state::{Notice, Origin, Panel, Phase, Playground, Tone, playground};
use crate::widgets::{Button, Icon, IconButton};
use crate::wording::{counted, duration};

#[component]
pub fn Notices() -> impl IntoView {
    let playground = playground();
    let notice = move |Notice { tone, text }| {
        view! {
            <div class=if tone == Tone::Error { "notice error" } else { "notice note" }>
                <p>{text}</p>
                <IconButton glyph=Icon::Close label="Dismiss" action=move || playground.notices.dismiss() />
            </div>
        }
    };
    let at_risk = Memo::new(move |_| playground.documents.at_risk());
    let unsaved = move || {
        view! {
            <div class="notice warning">
                <p>"This browser's storage is full or blocked, so your text will last only as long as this tab."</p>
                <Button label="Download" class="quiet" action=move || playground.download_document() />
            </div>
        }
    };
    view! {
        <div role="alert">
            {move || at_risk.get().then(unsaved)}
            {move || playground.notices.current().map(notice)}
        </div>
    }
}

#[component]
pub fn StatusLine() -> impl IntoView {
    let playground = playground();
    let status = Memo::new(move |_| status(playground));
    let lacks_webgpu = Memo::new(move |_| playground.devices.lacks_webgpu());
    let explain = move || {
        view! { <Button label="No WebGPU here" class="link" action=move || playground.layout.show(Panel::Devices) /> }
    };
    view! {
        <footer class="status" class:busy=move || !matches!(playground.run.phase.get(), Phase::Idle | Phase::Live)>
            <span role="status" class=move || status.get().0>
                {move || status.get().1}
            </span>
            <Elapsed />
            <span class="spacer"></span>
            {move || lacks_webgpu.get().then(explain)}
        </footer>
    }
}

/// Counts on the page's own clock, which goes on however busy the worker is. It stays out of the status that screen
/// readers announce.
#[component]
fn Elapsed() -> impl IntoView {
    let run = playground().run;
    let seconds = RwSignal::new(0u32);
    let is_running = Memo::new(move |_| run.phase.get() == Phase::Running);
    Effect::new(move |ticking: Option<Option<IntervalHandle>>| {
        if let Some(clock) = ticking.flatten() {
            clock.clear();
        }
        run.serial.track();
        seconds.set(0);
        let tick = move || *seconds.write() += 1;
        is_running.get().then(|| set_interval_with_handle(tick, Duration::from_secs(1)).ok()).flatten()
    });
    let text = move || match (seconds.get(), run.launches_so_far.get()) {
        (0, _) => String::new(),
        (seconds, 0) => format!("{seconds} s"),
        (seconds, launches) => format!("{seconds} s · {}", counted(launches, "launch", "launches")),
    };
    view! { <span>{text}</span> }
}

/// A class for the dot, and the words.
fn status(playground: Playground) -> (&'static str, String) {
    let run = playground.run;
    let idle = || match playground.documents.origin.get() {
        Origin::Link => "This program came from a link. Read it, then press Run.",
        Origin::Example | Origin::Saved { .. } => "Ready. Press Run, or Ctrl+Enter.",
    };
    let graded = playground.course.verdict.read().as_ref().map(|verdict| verdict.rejection.is_none());
    match (run.phase.get(), run.summary.get()) {
        _ if playground.is_opening.get() => ("note", "Opening…".to_owned()),
        (Phase::Idle, _) if playground.course.is_verdict_latest(run) => match graded {
            Some(true) => ("success", "Checked: solved".to_owned()),
            _ => ("warning", "Checked: not solved yet".to_owned()),
        },
        (Phase::Running, _) if !playground.engine_ready.get() => ("note", "Loading the engine…".to_owned()),
        (Phase::Running, _) => ("note", "Running…".to_owned()),
        (Phase::Live, summary) => {
            let device = summary.map(|summary| playground.devices.name_of(&summary.device)).unwrap_or_default();
            ("note", format!("Playing on {device}"))
        }
        (Phase::Grading, _) => ("note", "Checking your answer…".to_owned()),
        (Phase::Stopping, _) => ("note", "Stopping…".to_owned()),
        (Phase::Checking, Some(summary)) => {
            ("note", format!("{} · checking for races…", outcome(playground, &summary)))
        }
        (Phase::Idle, Some(summary)) => {
            let (tone, verdict) = verdict(playground, &summary);
            let (tone, edited) = if run.is_current.get() { (tone, "") } else { ("", " · edited since") };
            (tone, format!("{}{verdict}{edited}", outcome(playground, &summary)))
        }
        (Phase::Idle | Phase::Checking, None) => ("", idle().to_owned()),
    }
}

fn outcome(playground: Playground, summary: &RunSummary) -> String {
    let word = match summary.outcome {
        Outcome::Completed => "Finished in",
        Outcome::Stopped => "Stopped after",
        _ => "Failed after",
    };
    let time = duration(summary.seconds * 1000.0);
    match summary.launches {
        0 => format!("{word} {time}"),
        launches => {
            let device = playground.devices.name_of(&summary.device);
            format!("{word} {time} · {} on {device}", counted(launches, "launch", "launches"))
        }
    }
}

fn verdict(playground: Playground, summary: &RunSummary) -> (&'static str, String) {
    let findings = playground.run.findings.read();
    let count = |severity| findings.iter().filter(|finding| finding.severity == severity).count() as u64;
    // The simulator checks as it runs, and says with a `limit` note if it has left something out.
    let was_simulated = summary.launches > 0 && summary.device.starts_with("sim:");
    let as_it_ran = was_simulated.then(|| findings.iter().all(|finding| finding.code != "limit"));
    match (count(Severity::Error), count(Severity::Warning), playground.run.checked_fully.get().or(as_it_ran)) {
        (errors @ 1.., _, _) => ("error", format!(" · {}", counted(errors, "error", "errors"))),
        (0, warnings @ 1.., _) => ("warning", format!(" · {}", counted(warnings, "warning", "warnings"))),
        _ if summary.outcome != Outcome::Completed => ("", String::new()),
        (0, 0, Some(true)) => ("success", " · checked, no faults found".to_owned()),
        (0, 0, Some(false)) => ("success", " · no faults in the part that was checked".to_owned()),
        (0, 0, None) => ("success", String::new()),
    }
}
