//! What the check found: a pass, or the smallest input that fails beside what was expected.

use leptos::prelude::*;
use ndlab::session::{Budget, Entry, Excerpt, Rejection, Verdict};

use crate::panels::findings;
use crate::state::{EditorCommand, Phase, playground};
use crate::widgets::{Button, empty, prose, records};
use crate::wording::{counted, sentence};

#[component]
pub fn VerdictView() -> impl IntoView {
    let playground = playground();
    let course = playground.course;
    let is_grading = Memo::new(move |_| playground.run.phase.get() == Phase::Grading);
    let under_way = move || {
        let (done, all) = (move || course.inputs_done.get().0, move || course.inputs_done.get().1);
        view! { <p class="empty"><strong>"Checking…"</strong> <progress aria-label="Inputs tried" value=done max=all></progress></p> }
    };
    move || match course.verdict.get() {
        Some(verdict) => view! { <Report verdict /> }.into_any(),
        None if is_grading.get() => under_way().into_any(),
        None => empty("Not checked yet", "Check tries your `solve` on inputs of many sizes, and looks for races."),
    }
}

#[component]
fn Report(verdict: Verdict) -> impl IntoView {
    let is_current = playground().course.is_verdict_current;
    let Verdict { inputs, rejection, budgets, .. } = verdict;
    let outcome = match rejection {
        None => view! { <Passed inputs /> }.into_any(),
        Some(rejection) => view! { <Rejected rejection /> }.into_any(),
    };
    view! {
        <div class="stack verdict">
            {move || (!is_current.get()).then(|| view! { <p class="muted">"From the last check, before your edits:"</p> })}
            {outcome}
            {(!budgets.is_empty()).then(|| budget_table(&budgets))}
        </div>
    }
}

#[component]
fn Passed(inputs: u32) -> impl IntoView {
    let playground = playground();
    let next = move || {
        let next = playground.course.place()?.2?;
        let label = format!("Next: {}", next.title);
        Some(
            view! { <button class="primary" on:click=move |_| playground.open_lesson(next.id.clone())>{label}</button> },
        )
    };
    view! {
        <div class="row wrapping">
            <p class="finding success">
                <span class="finding-kind">"Solved"</span>
                {format!("Right on {}, with no fault found.", counted(u64::from(inputs), "input", "inputs"))}
            </p>
            <span class="spacer"></span>
            {next}
        </div>
    }
}

#[component]
fn Rejected(rejection: Rejection) -> impl IntoView {
    let is_current = playground().course.is_verdict_current;
    let Rejection { reason, message, finding, inputs, expected, actual, example, output, .. } = rejection;
    let headline = match finding {
        Some(finding) => {
            (move || view! { <findings::Entry finding=finding.clone() is_placed=is_current.get() /> }).into_any()
        }
        None => {
            let (tone, kind) = if reason == "budget" { ("warning", "Nearly") } else { ("error", "Not yet") };
            view! {
                <p class=format!("finding {tone}")>
                    <span class="finding-kind">{kind}</span>
                    <span>{prose(&sentence(&message))}</span>
                </p>
            }
            .into_any()
        }
    };
    let arrays =
        |excerpts: Vec<Excerpt>| view! { <div class="excerpts">{excerpts.into_iter().map(table).collect_view()}</div> };
    let case = (!inputs.is_empty()).then(|| {
        view! {
            <div class="row wrapping">
                <p class="muted">"The smallest input that fails:"</p>
                {example.map(|code| view! { <Reproduce code /> })}
            </div>
            {arrays(inputs.into_iter().chain(expected).chain(actual).collect())}
        }
    });
    let printed =
        (!output.is_empty()).then(|| view! { <p class="muted">"Your program printed:"</p> <pre>{output}</pre> });
    (headline, case, printed)
}

#[component]
fn Reproduce(code: String) -> impl IntoView {
    let playground = playground();
    let add = move || {
        if !playground.documents.text.read_untracked().contains(&code) {
            playground.editor_command.set(Some(EditorCommand::Append(code.clone())));
        }
    };
    view! { <Button label="Add it to the program" class="link" title="So that Run and Debug try it too" action=add /> }
}

fn table(excerpt: Excerpt) -> AnyView {
    let title = excerpt.title();
    let cell = |Entry { text, differs, .. }| {
        view! {
            <td class:differs=differs>
                {text} {differs.then(|| view! { <span class="unseen">" (differs)"</span> })}
            </td>
        }
    };
    let row = move |entries: Vec<Entry>| view! { <tr>{entries.into_iter().map(cell).collect_view()}</tr> };
    view! {
        <table class="excerpt">
            <caption>{title}</caption>
            <tbody>{excerpt.rows.into_iter().map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

fn budget_table(budgets: &[Budget]) -> AnyView {
    let row = |budget: &Budget| {
        let bound = format!("at {} {}", if budget.is_minimum { "least" } else { "most" }, budget.bound);
        let state = if budget.is_met() { "met" } else { "missed" };
        vec![budget.description.clone(), budget.used.to_string(), bound, state.to_owned()]
    };
    let columns = [("Count", false), ("Yours", true), ("Budget", true), ("Result", false)];
    records("Budgets", &columns, budgets.iter().map(row).collect())
}
