//! The playground page.
//!
//! `bridge` talks to the engine's worker and the reader, and `persist` to the browser's storage. `state` joins them, and the rest
//! draws that state: `shell` is the frame, around `editor` and `panels`. Of the engine, the page knows only the plain
//! data of `ndlab::session`, and borrows `sorting`.

mod bridge;
mod browser;
mod editor;
mod examples;
mod language;
mod lessons;
mod loading;
mod panels;
mod persist;
mod shell;
#[path = "../../engine/src/sorting.rs"]
mod sorting;
mod state;
mod widgets;
mod wording;

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(shell::Shell);
}
