//! The views of the course: the list of lessons, one lesson, and the verdict of its check.
//!
//! They must not know the lesson format: the engine hands them safe HTML and plain data.

mod list;
mod reading;
mod verdict;

use leptos::prelude::*;
use ndlab::session::lesson::Spelling;

pub use list::LessonList;
pub use reading::LessonView;
pub use verdict::VerdictView;

use crate::state::playground;
use crate::widgets::{Icon, icon, segments};

fn spelling_choice(value: Signal<Spelling>) -> AnyView {
    let playground = playground();
    let options = vec![(Spelling::Cuda, "CUDA"), (Spelling::Sycl, "SYCL")];
    segments("Spelling", options, value, move |spelling| playground.choose_spelling(spelling))
}

fn solved_mark() -> AnyView {
    view! {
        <span class="solved">
            {icon(Icon::Tick)}
            "Solved"
        </span>
    }
    .into_any()
}
