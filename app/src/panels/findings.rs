//! Errors, warnings and notes, each with a way to its line.

use leptos::prelude::*;
use ndlab::session::{Finding, Label, Place, Severity};

use crate::state::{EditorCommand, Phase, Playground, playground};
use crate::widgets::{Button, Icon, empty, prose};
use crate::wording::joined;

pub fn class_of(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    }
}

#[component]
pub fn Findings() -> impl IntoView {
    let playground = playground();
    let run = playground.run;
    let current = Memo::new(move |_| playground.current_findings());
    let earlier = Memo::new(move |_| {
        let mut earlier = if run.is_current.get() { Vec::new() } else { run.findings.get() };
        earlier.retain(|old| current.read().iter().all(|finding| finding.message != old.message));
        earlier
    });
    let float64_lines = Memo::new(move |_| playground.checker.analysis.read().float64_lines.clone());
    move || {
        let (current, earlier, lines) = (current.get(), earlier.get(), float64_lines.get());
        if current.is_empty() && earlier.is_empty() && lines.is_empty() {
            return nothing_found(playground);
        }
        let heading =
            (!earlier.is_empty()).then(|| view! { <p class="muted">"From the last run, before your edits:"</p> });
        view! {
            <div class="stack">
                {current.into_iter().map(|finding| view! { <Entry finding is_placed=true /> }).collect_view()}
                {(!lines.is_empty()).then(|| view! { <Float64Note lines /> })}
                {heading}
                {earlier.into_iter().map(|finding| view! { <Entry finding is_placed=false /> }).collect_view()}
            </div>
        }
        .into_any()
    }
}

fn nothing_found(playground: Playground) -> AnyView {
    let run = playground.run;
    let hint = match (run.phase.get(), run.is_current.get(), run.checked_fully.get()) {
        (Phase::Running | Phase::Checking, ..) => "The run is still being checked.",
        (_, false, _) => "Run the program to check it for races, stray indices and divergent barriers.",
        (_, true, Some(false)) => "The run was too long to check in full. Choose the simulator to check all of it.",
        (_, true, _) => "Races, stray indices and other faults would be listed here.",
    };
    empty("Nothing found", hint)
}

/// `is_placed` says whether its offsets still fit the text.
#[component]
pub fn Entry(finding: Finding, is_placed: bool) -> impl IntoView {
    let label = move |Label { place, message, .. }| view! { <p>{line_link(place, is_placed)} {prose(&message)}</p> };
    let aside = |kind: &'static str, text: &str| {
        let text = prose(text);
        view! { <p class="muted">{kind} {text}</p> }
    };
    let (kind, actions) = (class_of(finding.severity), actions(finding.clone(), is_placed));
    view! {
        <article class=format!("finding {kind}")>
            <p>
                <span class="finding-kind">{format!("{kind}: {}", finding.code)}</span>
                {finding.place.map(|place| line_link(place, is_placed))}
                {prose(&finding.message)}
            </p>
            {actions}
            {finding.labels.into_iter().map(label).collect_view()}
            {finding.help.map(|help| aside("Help: ", &help))}
            {finding.notes.iter().map(|note| aside("Note: ", note)).collect_view()}
        </article>
    }
}

/// The ways to look into a finding.
fn actions(finding: Finding, is_placed: bool) -> AnyView {
    let playground = playground();
    let (study, is_race) = (playground.study, finding.code == "data-race");
    let code = finding.code.clone();
    let explain = move || playground.explain(code.clone());
    let replay = move || {
        let (launch, number, incident) = playground.incident_of(&finding).filter(|_| is_placed)?;
        let show = move || playground.show_incident(launch, number, &incident);
        let shuffle = move || playground.reschedule(Some(study.schedule.get_untracked().map_or(1, |seed| seed + 1)));
        Some(view! {
            <Button label="Show the moment" glyph=Icon::Bug action=show />
            {is_race.then(|| view! { <Button label="Try another schedule" action=shuffle /> })}
        })
    };
    view! { <div class="finding-actions">{replay} <Button label="Explain" class="quiet" glyph=Icon::Help action=explain /></div> }.into_any()
}

fn line_link(place: Place, is_placed: bool) -> AnyView {
    let command = playground().editor_command;
    let select = move |_| command.set(Some(EditorCommand::Select { from: place.from, to: place.to }));
    view! {
        <button class="link" disabled=!is_placed on:click=select>
            {format!("line {}", place.line)}
        </button>
    }
    .into_any()
}

#[component]
fn Float64Note(lines: Vec<u32>) -> impl IntoView {
    let playground = playground();
    let subject = match lines.as_slice() {
        [line] => format!("Line {line} computes in float64."),
        lines => format!("Lines {} compute in float64.", joined(lines, ", ")),
    };
    let advice = move || {
        let mut distinct: Vec<(u32, String)> = Vec::new();
        for (line, advice) in lines.iter().map(|&line| (line, playground.float64_advice(line))) {
            if distinct.iter().all(|(_, known)| *known != advice) {
                distinct.push((line, advice));
            }
        }
        let paragraph = |(line, advice)| view! { <p class="muted">{prose(&format!("Line {line}: {advice}"))}</p> };
        distinct.into_iter().map(paragraph).collect_view()
    };
    view! {
        <article class="finding note">
            <p>
                <span class="finding-kind">"float64"</span>
                {subject}
            </p>
            <p class="muted">{move || playground.float64_cost()}</p>
            {advice}
        </article>
    }
}
