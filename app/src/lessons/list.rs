//! The course, part by part, and the lessons that a teacher has given.

use leptos::prelude::*;

use super::{solved_mark, spelling_choice};
use crate::state::{Listing, playground};
use crate::widgets::{FilePicker, Icon, IconButton, empty};

#[component]
pub fn LessonList() -> impl IntoView {
    let playground = playground();
    let course = playground.course;
    let take = move |files| {
        playground.layout.dialog.set(None);
        playground.take_files(files);
    };
    let own = move || {
        let own = course.own_lessons();
        let rows = own.into_iter().map(|(id, title)| view! { <OwnLesson id title /> }).collect_view();
        (!rows.is_empty()).then(|| view! { <h3>"From files and links"</h3> <ul class="documents">{rows}</ul> })
    };
    let listed = move || match course.listings.get() {
        None => empty("Loading the course…", ""),
        Some(Err(reason)) => empty("The course could not be loaded", &crate::wording::sentence(&reason)),
        Some(Ok(listings)) => parts(&listings),
    };
    let tally = move || {
        let listings = course.listings.get()?.ok()?;
        let solved = listings.iter().filter(|listing| course.progress(&listing.id).solved).count();
        Some(format!("{solved} of {} solved", listings.len()))
    };
    view! {
        <p class="muted">
            "From adding two vectors to a tiled matrix product. You need some Python and no GPU. If you have no "
            "preference, choose CUDA: the ideas are the same, and you can switch at any time."
        </p>
        <div class="row wrapping">
            {spelling_choice(course.spelling.into())} <span class="muted">{tally}</span> <span class="spacer"></span>
            <FilePicker label="Open a lesson file" chosen=take />
        </div>
        {own}
        {listed}
    }
}

fn parts(listings: &[Listing]) -> AnyView {
    let mut numbers = 1..;
    let part = |part: &[Listing]| {
        let cards = part.iter().cloned().zip(&mut numbers).map(|(listing, number)| view! { <Card listing number /> });
        let (heading, cards) = (part[0].part.clone(), cards.collect_view());
        view! {
            <h3>{heading}</h3>
            <ul class="examples">{cards}</ul>
        }
    };
    listings.chunk_by(|one, next| one.part == next.part).map(part).collect_view().into_any()
}

#[component]
fn Card(listing: Listing, number: usize) -> impl IntoView {
    let playground = playground();
    let Listing { id, title, summary, .. } = listing;
    let is_open = playground.course.shown.get_untracked().is_some_and(|shown| shown.loaded.id == id);
    let opened = id.clone();
    view! {
        <li>
            <button aria-current=is_open.then_some("true") on:click=move |_| playground.open_lesson(opened.clone())>
                <strong>{format!("{number}. {title}")}</strong>
                {move || playground.course.progress(&id).solved.then(solved_mark)}
                <span class="muted">{summary}</span>
            </button>
        </li>
    }
}

#[component]
fn OwnLesson(id: String, title: String) -> impl IntoView {
    let playground = playground();
    let (opened, removed, label) = (id.clone(), id.clone(), format!("Remove {title}"));
    view! {
        <li>
            <button class="open quiet" on:click=move |_| playground.open_lesson(opened.clone())>
                <span>{title}</span>
                {move || playground.course.progress(&id).solved.then(solved_mark)}
            </button>
            <IconButton glyph=Icon::Trash label action=move || playground.course.remove_lesson(&removed) />
        </li>
    }
}
