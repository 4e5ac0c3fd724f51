//! One lesson: its text, its hints one at a time, and its solution on request.

use leptos::prelude::*;

use super::{solved_mark, spelling_choice};
use crate::browser::address::site;
use crate::persist::link;
use crate::state::{Listing, Shown, playground};
use crate::widgets::{Button, CopyButton, Icon, IconButton};

#[component]
pub fn LessonView() -> impl IntoView {
    let course = playground().course;
    let has_choice =
        Memo::new(move |_| course.shown.get().is_some_and(|shown| shown.loaded.lesson.has_both_spellings()));
    let spelling = Signal::derive(move || course.shown.get().map(|shown| shown.spelling).unwrap_or_default());
    let id = Memo::new(move |_| course.shown.get().map(|shown| shown.loaded.id.clone()));
    // Keyed, so that each lesson starts at its top with its solution closed. A change of spelling keeps both.
    let scroller = move |_| {
        view! {
            <div class="lesson-text" role="region" aria-label="Lesson text" tabindex="0">
                {move || course.shown.get().map(|shown| view! { <Body shown /> })}
            </div>
        }
    };
    view! {
        <div class="bar lesson-bar">
            <Steps />
            <span class="spacer"></span>
            {move || has_choice.get().then(|| spelling_choice(spelling))}
        </div>
        <For each=move || id.get() key=Clone::clone children=scroller />
    }
}

#[component]
fn Steps() -> impl IntoView {
    let playground = playground();
    let step = move |listing: Option<Listing>, glyph, word: &str| {
        let Listing { id, title, .. } = listing?;
        Some(
            view! { <IconButton glyph label=format!("{word}: {title}") action=move || playground.open_lesson(id.clone()) /> },
        )
    };
    move || {
        let (number, before, after) = playground.course.place()?;
        Some(view! {
            {step(before, Icon::Back, "Previous lesson")}
            <span class="muted">{format!("Lesson {number}")}</span>
            {step(after, Icon::Forward, "Next lesson")}
        })
    }
}

#[component]
fn Body(shown: Shown) -> impl IntoView {
    let playground = playground();
    let (id, edition) = (shown.loaded.id.clone(), shown.edition().clone());
    let progress = Memo::new(move |_| playground.course.progress(&id));
    let link = match shown.loaded.is_own() {
        true => link::to_lesson_fragment(&shown.loaded.text).unwrap_or_default(),
        false => format!("lesson={}", shown.loaded.id),
    };
    let (hints, asked) = (edition.hints_html, Signal::derive(move || progress.get().hints));
    let solution =
        edition.solution.map(|solution| view! { <SolutionView html=solution.html program=solution.program /> });
    view! {
        <h2>{shown.loaded.lesson.title.clone()} {move || progress.get().solved.then(solved_mark)}</h2>
        <div class="prose" inner_html=edition.text_html></div>
        <Hints hints asked />
        {solution}
        <div class="row wrapping lesson-foot">
            <Button
                label="Start again"
                title="Put the starter back; undo brings your text back"
                action=move || playground.documents.edit(edition.starter.clone())
            />
            <CopyButton label="Copy link to lesson" text=format!("{}#{link}", site()) />
        </div>
    }
}

#[component]
fn Hints(hints: Vec<String>, asked: Signal<usize>) -> impl IntoView {
    let (course, count) = (playground().course, hints.len());
    let hint = move |(index, html): (usize, String)| {
        view! { <li class="prose" hidden=move || asked.get() <= index inner_html=html></li> }
    };
    let label = move || match asked.get() {
        asked if asked < count => format!("Show hint {} of {count}", asked + 1),
        _ => "No more hints".to_owned(),
    };
    // The button stays enabled at the end, so that the keyboard's focus is not lost.
    let ask = move |_| {
        if asked.get_untracked() < count {
            course.show_another_hint();
        }
    };
    (count > 0).then(|| {
        view! {
            <ol class="hints" aria-label="Hints" aria-live="polite">
                {hints.into_iter().enumerate().map(hint).collect_view()}
            </ol>
            <button type="button" aria-disabled=move || (asked.get() >= count).then_some("true") on:click=ask>
                {label}
            </button>
        }
    })
}

#[component]
fn SolutionView(html: String, program: String) -> impl IntoView {
    let playground = playground();
    view! {
        <details class="solution">
            <summary>"Solution"</summary>
            <div class="prose" inner_html=html></div>
            <Button
                label="Put it in the editor"
                title="Undo brings your text back"
                action=move || playground.documents.edit(program.clone())
            />
        </details>
    }
}
